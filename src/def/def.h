/* Copying, checking and searching definitions. */
#ifndef TG_DEF_DEF_H
#define TG_DEF_DEF_H

#include "def/planners.h"
#include "def/vocabulary.h"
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
    TG_MAX_MASS = 1000000,
    TG_MAX_HEALTH = 2000000,
    TG_MAX_SECONDS = 1000000, /* so that any time, in ticks, fits an int32_t */
    TG_MAX_NAME = 255,        /* bytes */
    TG_MAX_ROUTE = 4096,      /* points */
    TG_MAX_GLOBALS = 1024,
    TG_MAX_SPREAD = 50, /* square cells in a tick */
    TG_MAX_WINDOW = 64  /* cells along a side */
};

/* Copies a definition and all that it points to into an arena, in this release's layout. A kind
 * with no states gets one, "idle". */
throng_status tg_def_copy(const throng_sim_def *def, tg_arena *arena, throng_sim_def **copy,
                          throng_error *error);

/* Checks every range and name in a copied definition, except those of its world and its state
 * machines' transitions, which throng_world_create and tg_fsm_compile check. With a world, it
 * checks too that places lie in it. Errors name their key.
 *
 * What passes: a spawn, and the `to` of an event, is a point, points, a rect, a zone or "anywhere";
 * a goal is any place but a rect or "anywhere"; the rect of an event is whole cells. */
throng_status tg_def_check(const throng_sim_def *def, const throng_world *world,
                           throng_error *error);

/* Each gives an index, or -1 for an unknown or NULL name. */
int32_t tg_def_find_kind(const throng_sim_def *def, const char *name);
int32_t tg_def_find_group(const throng_sim_def *def, const char *name);
int32_t tg_def_find_zone(const throng_sim_def *def, const char *name);
int32_t tg_def_find_layer(const throng_sim_def *def, const char *name);
int32_t tg_def_find_global(const throng_sim_def *def, const char *name);
int32_t tg_kind_find_state(const throng_kind_def *kind, const char *name);
int32_t tg_kind_find_variable(const throng_kind_def *kind, const char *name);
int32_t tg_kind_find_sense(const throng_kind_def *kind, const char *name);
int32_t tg_state_find_rate(const throng_state_def *state, const char *name);

/* The kind of a group, in a definition that has been checked. */
static inline const throng_kind_def *tg_def_kind_of(const throng_sim_def *def, uint32_t group) {
    return &def->kinds[tg_def_find_kind(def, def->groups[group].kind)];
}

/* Whom a sense's `who` names: a group, or one of the WHO_ of rules/schema/behaviour.h. */
bool tg_def_find_who(const throng_sim_def *def, const char *name, int32_t *who);

typedef enum tg_named_type {
    TG_NAMED_NOTHING,
    TG_NAMED_ZONE,
    TG_NAMED_GROUP,
    TG_NAMED_ANYWHERE,
    TG_NAMED_GOAL /* a keyword, such as "home" */
} tg_named_type;

typedef struct tg_named {
    tg_named_type type;
    uint32_t index; /* of the zone or group, or a GoalType */
} tg_named;

/* What the name of a place stands for. A zone or group may be called "home", and then hides that
 * keyword. */
tg_named tg_def_find_place(const throng_sim_def *def, const char *name);

typedef TG_ARRAY(uint8_t) tg_def_bytes;

/* Appends a copied definition to `bytes`, in a form that every later release reads. Of the world it
 * keeps the size, circles, zones, the names of the layers, and the walls of a 3D world. */
throng_status tg_def_write(const throng_sim_def *def, const throng_world *world,
                           tg_def_bytes *bytes, throng_error *error);

/* Before it makes the world, the caller sets `world->cells` (when flat) and each layer's `pixels`.
 * A layer is as large as the world. */
typedef struct tg_saved_def {
    throng_sim_def *def;
    throng_world_def *world;  /* def->world */
    throng_layer_def *layers; /* world->layers */
} tg_saved_def;

/* Reads exactly what tg_def_write appended, into an arena, and checks it as tg_def_check does. */
throng_status tg_def_read(const uint8_t *bytes, size_t size, tg_arena *arena, tg_saved_def *saved,
                          throng_error *error);

#endif
