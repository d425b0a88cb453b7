/* Reading the conditions of a transition's `when`. */
#ifndef TG_FSM_CONDITION_H
#define TG_FSM_CONDITION_H

#include "fsm/fsm.h"

/* One test between the commas of a `when`. Its condition may be empty (low > high). */
typedef struct tg_test {
    tg_condition condition;
    bool negated;      /* the test holds when its condition does not */
    const char *words; /* for the condition */
} tg_test;

/* Reads the test at the cursor, and moves that to the next one, or to NULL after the last. Signals
 * are added to `fsm`. The draw of a `chance` is left for the caller to number. */
throng_status tg_test_parse(const throng_sim_def *def, tg_fsm *fsm, const char **cursor,
                            tg_test *test, throng_error *error);

/* Finds a signal, or adds it. */
throng_status tg_fsm_add_signal(tg_fsm *fsm, const char *name, uint32_t *index,
                                throng_error *error);

#endif
