/* Wall-clock time, for timings and animation. It never reaches a simulation. */
#ifndef TG_APP_CLI_CLOCK_H
#define TG_APP_CLI_CLOCK_H

#include "base/threads.h"

/* Seconds since some fixed moment; never runs back. */
static inline double tg_clock(void) {
    return tg_milliseconds() / 1000;
}

#endif
