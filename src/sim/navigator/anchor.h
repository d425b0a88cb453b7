/* Moving the anchor of a march. Its members' places count from it. */
#ifndef TG_SIM_NAVIGATOR_ANCHOR_H
#define TG_SIM_NAVIGATOR_ANCHOR_H

#include "sim/navigator/marches.h"

/* Along its way, and the members with it. */
void tg_anchor_step(tg_march *march, tg_fixed far);

/* The anchor has moved, and the members have not. */
void tg_anchor_leave_members(tg_march *march, tg_point before);

/* It loses its way, and the members stay where they are. */
void tg_anchor_put(tg_march *march, tg_point at);

/* A way starts at the nearest node, which may lie behind. */
void tg_anchor_skip_first_node(tg_march *march, const tg_navmap *map);

/* The middle of those who are located, or if that is no place to stand, the one nearest to it. */
tg_point tg_anchor_middle(const tg_march *march, const tg_navmap *map, tg_fixed *spread);

/* The middle of a wedge's slots is behind its centre. */
void tg_anchor_centre(tg_march *march, const tg_navmap *map);

#endif
