/* A sweep's line of progress on standard error, shown only on a terminal. */
#ifndef TG_APP_SWEEP_METER_H
#define TG_APP_SWEEP_METER_H

#include "app/sweep/plan.h"

/* The time left goes by the guesses at each run's work, since runs differ a millionfold. */
typedef struct tg_meter {
    size_t runs, runs_done;
    double work, work_done;
    double start;
    bool on_terminal, shown;
} tg_meter;

/* For the runs that are still to be made. */
tg_meter tg_meter_start(size_t runs, double work);

/* `work_so_far` is that of the present run. */
void tg_meter_show(tg_meter *meter, const char *label, double work_so_far);
void tg_meter_end_run(tg_meter *meter, double work);

/* Wipes the line: call it at the end, and before printing anything else. */
void tg_meter_clear(tg_meter *meter);

#endif
