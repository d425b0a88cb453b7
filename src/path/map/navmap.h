/* A flat world as a body of one radius finds it: where it can stand, and what is connected.
 *
 * Its nodes form a lattice of the world's width and height. Node (i, j) stands at
 * (i, j) * TG_ONE + origin, where the origin is TG_HALF (cell centres), or 0 (cell corners) for a
 * body that is an even number of cells wide. A body can walk between two open nodes that are side
 * by side, and diagonally where all four are open. Walls, occupied cells and circles all count.
 *
 * Any number of threads may use the const functions at once. */
#ifndef TG_PATH_MAP_NAVMAP_H
#define TG_PATH_MAP_NAVMAP_H

#include "path/common/route.h"
#include "world/world.h"

typedef struct tg_navmap tg_navmap;

static inline tg_fixed tg_navmap_origin_for(tg_fixed radius) {
    const int32_t cells_wide = (radius + TG_HALF - 1) / TG_HALF;
    return cells_wide > 0 && cells_wide % 2 == 0 ? 0 : TG_HALF;
}

/* NULL without memory. The world must outlive the map. */
tg_navmap *tg_navmap_create(const throng_world *world, tg_fixed radius);
void tg_navmap_destroy(tg_navmap *map);

/* Catches up with the world's changes, at a cost that follows them. False without memory. */
bool tg_navmap_sync(tg_navmap *map);

const throng_world *tg_navmap_world(const tg_navmap *map);
tg_fixed tg_navmap_radius(const tg_navmap *map);
tg_fixed tg_navmap_origin(const tg_navmap *map);

/* A byte for each node, by rows: nonzero where the body fits. A change to the world alters only
 * nodes within ceil(radius) + 1 cells of it. */
const uint8_t *tg_navmap_open_nodes(const tg_navmap *map);

/* The connected region of the node nearest a point; 0 where that is not open. The numbers mean
 * nothing beyond being equal or not. Links join regions and one-way cells part none, so there may
 * be no way between two nodes of one region. */
uint32_t tg_navmap_region(const tg_navmap *map, tg_point point);

/* The region with the most nodes, and of those the one whose first node comes first; 0 for none. */
uint32_t tg_navmap_largest_region(const tg_navmap *map);

/* Finds the open node nearest `point` among those that stand in `within` and, unless `region` is
 * 0, belong to that region. Ties go to the first by rows. The cost follows the distance. */
bool tg_navmap_nearest(const tg_navmap *map, tg_point point, tg_box within, uint32_t region,
                       tg_point *node);

/* Finds the open node at which a body at `point` joins the lattice: a near one that is not behind
 * a wall, even if the body is a hair inside an obstacle, or amid occupied cells. */
bool tg_navmap_enter(const tg_navmap *map, tg_point point, tg_point *node);

/* Whether the body can go straight between any two points. Exact, the same in both directions,
 * and quick across open ground, however wide. */
bool tg_navmap_line_is_clear(const tg_navmap *map, tg_point from, tg_point to);

/* Whether that line is also cheap, and goes against no one-way cell. */
bool tg_navmap_is_straight(const tg_navmap *map, tg_point from, tg_point to);

/* Drops the turns of a route that such a line does without. */
void tg_navmap_pull_taut(const tg_navmap *map, tg_route *route);

/* The length of a route between nodes, at any angle, weighed by the ground under it. */
int64_t tg_navmap_weigh(const tg_navmap *map, const tg_route *route);

#endif
