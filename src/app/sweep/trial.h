/* One run of a sweep, simulated and timed. */
#ifndef TG_APP_SWEEP_TRIAL_H
#define TG_APP_SWEEP_TRIAL_H

#include <stdio.h>

#include "app/sweep/plan.h"

/* The name under which a trial sends the share of its ticks that is done. */
#define TG_TRIAL_PROGRESS ""

typedef struct tg_sweep_trial {
    const tg_plan *plan;
    size_t run;
    const tg_input *input; /* of its case */
    int backend;           /* unless the sweep varies that */
} tg_sweep_trial;

/* The work of a tg_job: sends each column of the run's results. */
throng_status tg_trial_run(const tg_sweep_trial *trial, FILE *channel, throng_error *error);

/* Finds, in a process of its own, the back end that --backend comes to on this machine. Fails if
 * the sweep needs OpenGL and there is none. */
throng_status tg_trial_backend(const tg_plan *plan, int *backend, throng_error *error);

typedef struct tg_trial_ticket {
    char text[48];
} tg_trial_ticket;

tg_trial_ticket tg_ticket_of_trial(const tg_sweep_trial *trial);

/* Does the work of either job by its ticket, and ends this process. */
void tg_trial_redeem(const tg_plan *plan, const char *ticket);

#endif
