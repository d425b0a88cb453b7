/* Reading the conditions of a `when`, and making them the columns of a row. */
#ifndef TG_FSM_CONDITION_H
#define TG_FSM_CONDITION_H

#include "fsm/compiler.h"

/* One test between the commas of a `when`. Its condition may be empty (low > high). */
typedef struct tg_test {
    tg_condition condition;
    bool negated;      /* the test holds when its condition does not */
    const char *words; /* for the condition */
} tg_test;

/* condition.c: reads the test at the cursor, and moves that to the next one, or to NULL after the
 * last. Signals are added to the FSM. The draw of a `chance` is left for the caller to number. */
throng_status tg_test_parse(tg_compiler *c, tg_cursor *cursor, tg_test *test);

/* condition.c: makes a test of a comparison. Equal words are one condition, unless they draw. */
throng_status tg_test_compare(tg_compiler *c, tg_comparison wanted, tg_test *test);

/* fsm.c: finds a signal, or adds it. */
throng_status tg_fsm_add_signal(tg_fsm *fsm, const char *name, uint32_t *index,
                                throng_error *error);

/* row.c: a row while its rules are being read. */
typedef struct tg_row_builder {
    tg_fsm_row row;
    tg_fsm_origin origin;
    tg_fsm_rule rules[TG_MAX_TRANSITIONS];
    uint32_t draws;
} tg_row_builder;

throng_status tg_row_add_rule(tg_compiler *c, tg_row_builder *d, const char *when);

/* Has a rule wait for room in the state that it leads to. */
throng_status tg_row_add_room(tg_compiler *c, tg_row_builder *d, tg_fsm_rule *rule,
                              const throng_state_def *to, int32_t quota);

/* Puts the comparisons after the other conditions, and gives their program. */
int32_t tg_row_finish(tg_compiler *c, tg_row_builder *d);

#endif
