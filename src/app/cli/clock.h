/* Wall-clock time, for timings and animation. It never reaches a simulation. */
#ifndef TG_APP_CLI_CLOCK_H
#define TG_APP_CLI_CLOCK_H

/* Seconds since some fixed moment; never runs back. */
double tg_clock(void);

#endif
