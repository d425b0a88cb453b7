/* What --trace prints about one NPC. */
#ifndef TG_APP_RUN_TRACE_H
#define TG_APP_RUN_TRACE_H

#include <stdio.h>

#include "throng.h"

typedef struct tg_trace {
    FILE *file; /* NULL for no trace */
    uint32_t id;
} tg_trace;

/* Refuses an id that no NPC will ever have. */
throng_status tg_trace_check(tg_trace trace, throng_sim *sim, throng_error *error);

/* Call it after every step. */
throng_status tg_trace_step(tg_trace trace, throng_sim *sim, throng_error *error);

/* Prints the last reports, and how the NPC stands. */
throng_status tg_trace_end(tg_trace trace, throng_sim *sim, throng_error *error);

#endif
