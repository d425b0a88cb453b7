/* Bringing NPCs into the world. Places have been checked. */
#ifndef TG_SIM_SPAWN_H
#define TG_SIM_SPAWN_H

#include "sim/sim.h"

/* The groups of the definition. */
throng_status tg_spawn_groups(throng_sim *sim, throng_error *error);

/* The roster must have room. A place where no body fits is THRONG_ERROR_INPUT, and changes nothing.
 */
throng_status tg_spawn(throng_sim *sim, uint32_t group, uint32_t count, const throng_place *where,
                       throng_error *error);

/* Puts a group's living NPCs somewhere else. They stay if no body fits there. */
throng_status tg_move_group(throng_sim *sim, uint32_t group, const throng_place *to,
                            throng_error *error);

/* Sends one to a point, in room that the outbox has. */
throng_status tg_put(throng_sim *sim, uint32_t slot, tg_point point, throng_error *error);

#endif
