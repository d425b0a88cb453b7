/* The last few transitions of every NPC, so that one can be asked after the fact. */
#ifndef TG_APP_VIEW_HISTORY_H
#define TG_APP_VIEW_HISTORY_H

#include "app/output/sink.h"
#include "app/view/draw/instances.h"

enum {
    TG_HISTORY_DEPTH = 4
};

/* What matters of a report, in less room. */
typedef struct tg_past_transition {
    uint32_t tick; /* 0 for none */
    uint8_t type, group, from, to, rule, new_group;
} tg_past_transition;

typedef struct tg_recent_transitions {
    tg_past_transition transitions[TG_HISTORY_DEPTH]; /* the latest is the last */
} tg_recent_transitions;

/* Zero is empty. */
typedef struct tg_history {
    TG_ARRAY(tg_recent_transitions) recent; /* by id */
    bool keeps_shots;
    tg_shots shots;
} tg_history;

void tg_history_free(tg_history *history);

/* Takes the simulation's reports. Call it after every step. */
throng_status tg_history_collect(tg_history *history, throng_sim *sim, throng_timing timing,
                                 throng_error *error);

/* A line for each, as `throng run --trace` prints them. */
void tg_history_print(const tg_history *history, tg_sink *sink, const throng_sim_def *def,
                      uint32_t id);

#endif
