/* The world as planners see it: a map for each radius and terrain, on which NPCs that are never
 * pushed stand as obstacles. Those NPCs plan on maps of the walls alone. */
#ifndef TG_SIM_NAVIGATOR_MAPS_H
#define TG_SIM_NAVIGATOR_MAPS_H

#include "base/walk.h"
#include "path/flight/sky.h"
#include "path/hierarchy/hierarchy.h"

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

/* Which map. It is compared as bytes. */
typedef struct tg_map_key {
    tg_fixed radius;
    uint16_t terrain;  /* a walker of def/costs.h */
    uint16_t stamping; /* a tg_stamping */
} tg_map_key;

/* The cells of one stamping with the costs of one terrain. It owns neither, and has a log of its
 * own. */
typedef struct tg_world_view {
    throng_world world;
    uint16_t terrain, stamping;
    uint64_t seen; /* the revision of the world that has the cells */
} tg_world_view;

/* Zero is empty. */
typedef struct tg_maps {
    tg_sky *sky;                            /* of a 3D world */
    tg_stamped_world stamped[TG_STAMPINGS]; /* empty for TG_STAMP_NONE, and with nobody to stamp */
    TG_ARRAY(tg_world_view *) views;
    TG_ARRAY(tg_navmap *) navmaps;
    TG_ARRAY(tg_hierarchy *) hierarchies;
} tg_maps;

throng_status tg_maps_create(tg_navigator *nav);
void tg_maps_free(tg_maps *maps);

/* Only the stamps. The maps follow their worlds, which world/rewind.h takes back. */
void tg_maps_walk(tg_walk *walk, tg_maps *maps);

/* A map that is in step with its world; NULL without memory. */
const tg_navmap *tg_map_of(tg_navigator *nav, tg_map_key key);

/* Zero for NULL. */
tg_map_key tg_key_of_map(const tg_navmap *map);

static inline tg_stamping tg_stamping_of(const tg_navmap *map) {
    return (tg_stamping)tg_key_of_map(map).stamping;
}

/* A group's map with some stamping, and the one that it plans on. */
const tg_navmap *tg_map_with(tg_navigator *nav, uint32_t group, tg_stamping stamping);
const tg_navmap *tg_map_for_group(tg_navigator *nav, uint32_t group);

/* hierarchies.c: in cells a second, of a group, and of a step in each tick. */
tg_fixed tg_speed_of(const tg_navigator *nav, uint32_t group);
tg_fixed tg_speed_of_step(const tg_navigator *nav, tg_fixed step);

/* hierarchies.c: that of a map which is in step; NULL without memory. */
const tg_hierarchy *tg_hierarchy_of(tg_navigator *nav, const tg_navmap *map, tg_fixed speed);

/* hierarchies.c: whether a planner asks the hierarchy for ways that are long. */
bool tg_plans_coarsely(const tg_navigator *nav, throng_planner_type planner);

/* hierarchies.c: builds those that groups are likely to need, so that no tick has to. */
throng_status tg_hierarchies_prepare(tg_navigator *nav);

throng_status tg_maps_set_walls(tg_navigator *nav, tg_cells cells, bool blocked);

/* Follows a change of the terrains within these cells, which may be none. */
void tg_maps_note_costs(tg_navigator *nav, tg_cells cells);

/* Adds a body to the obstacles, or takes it away. Gives whether that changed any of `cells`. */
bool tg_maps_stamp(tg_navigator *nav, tg_circle body, bool stands, tg_cells *cells);

/* Moves a point to the nearest place where one of this group fits, if there is any. */
throng_status tg_maps_nearest_free(tg_navigator *nav, uint32_t group, tg_point *point);

/* rescue.c: the same for one that a wall was built on. If it can, it keeps to where it could have
 * walked before. */
throng_status tg_maps_way_out(tg_navigator *nav, uint32_t group, tg_point *point);

/* Whether a body at this point is within two cells of an `obstacle`, in a world that has some. */
bool tg_maps_is_by_obstacle(const tg_navigator *nav, tg_point point, tg_fixed radius);

#endif
