/* Why an NPC does what it does, in the words that --trace and the viewer share. */
#ifndef TG_APP_OUTPUT_EXPLAIN_H
#define TG_APP_OUTPUT_EXPLAIN_H

#include "app/output/sink.h"
#include "throng_internal.h"

typedef struct tg_point_text {
    char text[96];
} tg_point_text;

/* "(x, y)", with z in a 3D world. */
tg_point_text tg_explain_point(const throng_sim_def *def, throng_vec point);

/* One line: the tick and what happened, with the rule that fired and its effects. */
void tg_explain_report(tg_sink *sink, const throng_sim_def *def, const throng_report *report);

/* Each of its variables as it is now, such as "var.cargo 5", between `before` and `after`. */
throng_status tg_explain_variables(tg_sink *sink, throng_sim *sim, const throng_npc *npc,
                                   const char *before, const char *after, throng_error *error);

/* A few lines: its state, place, body, variables, rates, conditions and route. */
throng_status tg_explain_npc(tg_sink *sink, throng_sim *sim, const tg_inspection *inspection,
                             throng_error *error);

#endif
