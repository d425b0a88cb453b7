/* Choosing where new bodies stand. */
#ifndef TG_SIM_SPAWN_PLACING_H
#define TG_SIM_SPAWN_PLACING_H

#include "sim/spawn/spatial_hash.h"
#include "sim/spawn/spawn.h"

static inline bool tg_place_is_exact(const throng_place *place) {
    return place->type == THRONG_PLACE_POINT || place->type == THRONG_PLACE_POINTS;
}

/* Fills `points`; the first thousands are in no spatial order. In an area, bodies are clear of
 * walls, and of `others` and each other while there is room. THRONG_ERROR_INPUT, with no key, if
 * none fits there at all. */
throng_status tg_choose_places(tg_spawner *spawner, uint32_t group, const throng_place *place,
                               const tg_bodies *others, tg_point *points, uint32_t count,
                               throng_error *error);

/* Of an area. The others whose centres are outside this make no difference there. */
tg_box tg_reach_of_place(const tg_spawner *spawner, uint32_t group, const throng_place *place);

#endif
