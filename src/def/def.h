/* Copying, checking and searching definitions. */
#ifndef TG_DEF_DEF_H
#define TG_DEF_DEF_H

#include "world/world.h"

enum {
    TG_MAX_NPCS = 1 << 24,
    TG_MAX_KINDS = 255,
    TG_MAX_GROUPS = 255,
    TG_MAX_TEAMS = 32,
    TG_MAX_TICK_RATE = 1000,
    TG_MAX_RADIUS = 64,
    TG_MAX_MOVING_RADIUS = 16,
    TG_MAX_STEP = 32,   /* cells in a tick */
    TG_MAX_SIGHT = 256, /* and weapon and flock range */
    TG_MAX_HEALTH = 2000000
};

/* Copies a definition and all that it points to into an arena, in this release's layout. */
throng_status tg_def_copy(const throng_sim_def *def, tg_arena *arena, throng_sim_def **copy,
                          throng_error *error);

/* Checks every range and name in a copied definition, except those of its world and its state
 * machines' transitions, which throng_world_create and tg_fsm_compile check. With a world, it
 * checks too that places lie in it and that planners suit it. Errors name their key. */
throng_status tg_def_check(const throng_sim_def *def, const throng_world *world,
                           throng_error *error);

/* Each gives an index, or -1 for an unknown or NULL name. */
int32_t tg_def_find_kind(const throng_sim_def *def, const char *name);
int32_t tg_def_find_group(const throng_sim_def *def, const char *name);
int32_t tg_def_find_zone(const throng_sim_def *def, const char *name);

#endif
