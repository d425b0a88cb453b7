/* What the files that find warnings share. */
#ifndef TG_APP_CHECK_LINTER_H
#define TG_APP_CHECK_LINTER_H

#include "app/check/check.h"

typedef struct tg_linter {
    tg_checked *checked;
    const throng_sim_def *def;
    const tg_fsm *fsm;
    bool raised[TG_MAX_SIGNALS], warned[TG_MAX_SIGNALS];
    tg_group_set ordered; /* by some event */
    bool out_of_memory;
} tg_linter;

/* warnings.c */
void tg_warn(tg_linter *l, tg_key key, const char *format, ...) TG_PRINTF(3);

/* warn_places.c: of spawns, goals, routes and links that are in walls or on shut ground. */
void tg_lint_places(tg_linter *l);

/* warn_orders.c: of orders that nobody can follow. */
void tg_lint_orders(tg_linter *l);

/* warn_orders.c: the groups that some event orders. */
tg_group_set tg_ordered_groups(const throng_sim_def *def);

#endif
