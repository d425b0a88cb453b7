/* Bringing NPCs into the world. Places have been checked. */
#ifndef TG_SIM_SPAWN_SPAWN_H
#define TG_SIM_SPAWN_SPAWN_H

#include "sim/navigator/navigator.h"

typedef struct tg_spawner {
    const tg_model *model;
    tg_mirror *mirror;
    tg_navigator *navigator;
    uint32_t placings; /* so far; each has its own random numbers */
} tg_spawner;

/* The groups of the definition. */
throng_status tg_spawn_groups(tg_spawner *spawner, throng_error *error);

/* The roster must have room. A place where no body fits is THRONG_ERROR_INPUT, and changes nothing.
 * Keeping clear of others in an area waits for the GPU. */
throng_status tg_spawn(tg_spawner *spawner, uint32_t group, uint32_t count,
                       const throng_place *where, bool avoids_others, throng_error *error);

/* Adds one beside a body of this radius, unless the roster is full. */
throng_status tg_spawn_beside(tg_spawner *spawner, uint32_t group, tg_circle body,
                              throng_error *error);

/* Puts a group's living NPCs somewhere else. They stay if no body fits there. */
throng_status tg_move_group(tg_spawner *spawner, uint32_t group, const throng_place *to,
                            throng_error *error);

/* Sends one to a point, in room that the outbox has. */
throng_status tg_put(tg_spawner *spawner, uint32_t slot, tg_point point, throng_error *error);

#endif
