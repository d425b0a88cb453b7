/* Staged dynamic programming: the shortest way of tangents and arcs around circles and walls. */
#ifndef TG_PATH_DP_H
#define TG_PATH_DP_H

#include "path/route.h"
#include "world/world.h"

/* The working memory of one thread. It follows changes of the world and the radius by itself. */
typedef struct tg_dp tg_dp;

/* NULL without memory. */
tg_dp *tg_dp_create(void);
void tg_dp_destroy(tg_dp *dp);

/* The points are a polyline that stays clear, and the length is that of the exact curve. False
 * without memory. */
bool tg_dp_find(tg_dp *dp, const throng_world *world, tg_fixed radius, tg_point from, tg_point to,
                tg_route *route);

#endif
