/* The world as planners see it: a map for each radius, on which NPCs that are never pushed stand as
 * obstacles. Those NPCs plan on maps of the walls alone. */
#ifndef TG_SIM_NAVIGATOR_MAPS_H
#define TG_SIM_NAVIGATOR_MAPS_H

#include "base/walk.h"
#include "path/flight/sky.h"
#include "path/map/navmap.h"

typedef struct tg_navigator tg_navigator;

/* The navigator's only failure is a lack of memory. That is a status or a NULL, and never a false:
 * a bool always answers a question. This turns the result of an allocation into a status. */
static inline throng_status tg_allocated(bool done) {
    return done ? THRONG_OK : THRONG_ERROR_MEMORY;
}

/* Which cells an obstacle or a building is stamped on. Snapshots hold these numbers. */
typedef enum tg_stamping {
    TG_STAMP_NONE,
    TG_STAMP_OVERLAPPED, /* all that it reaches into, so that a body fits every way that is left */
    TG_STAMP_COVERED,    /* only those whose centres it covers, where the other leaves no way */
    TG_STAMPINGS
} tg_stamping;

typedef struct tg_stamped_world {
    throng_world *world;
    uint32_t *stamps; /* how many stand on each of its cells */
} tg_stamped_world;

/* Zero is empty. */
typedef struct tg_maps {
    tg_sky *sky;                            /* of a 3D world */
    tg_stamped_world stamped[TG_STAMPINGS]; /* empty for TG_STAMP_NONE, and with nobody to stamp */
    TG_ARRAY(tg_navmap *) navmaps;
} tg_maps;

throng_status tg_maps_create(tg_navigator *nav);
void tg_maps_free(tg_maps *maps);

/* Only the stamps. The maps follow their worlds, which world/rewind.h takes back. */
void tg_maps_walk(tg_walk *walk, tg_maps *maps);

/* A map that is in step with its world; NULL without memory. */
const tg_navmap *tg_map_for_radius(tg_navigator *nav, tg_fixed radius, tg_stamping stamping);
tg_stamping tg_stamping_of(const tg_navigator *nav, const tg_navmap *map);

/* The one that a group plans on. */
const tg_navmap *tg_map_for_group(tg_navigator *nav, uint32_t group);

throng_status tg_maps_set_walls(tg_navigator *nav, tg_cells cells, bool blocked);

/* Adds a body to the obstacles, or takes it away. Gives whether that changed any of `cells`. */
bool tg_maps_stamp(tg_navigator *nav, tg_circle body, bool stands, tg_cells *cells);

/* Moves a point to the nearest place where one of this group fits, if there is any. */
throng_status tg_maps_nearest_free(tg_navigator *nav, uint32_t group, tg_point *point);

/* rescue.c: the same for one that a wall was built on. If it can, it keeps to where it could have
 * walked before. */
throng_status tg_maps_way_out(tg_navigator *nav, uint32_t group, tg_point *point);

/* Whether a straight line is clear, and no way is cheaper. */
bool tg_maps_is_straight(const tg_navmap *map, tg_point from, tg_point to);

/* Whether a body at this point is within two cells of an `obstacle`, in a world that has some. */
bool tg_maps_is_by_obstacle(const tg_navigator *nav, tg_point point, tg_fixed radius);

#endif
