/* Throng: crowds of NPCs that decide, navigate, flock and fight on the GPU.
 *
 * Units. Length is in map cells: x runs right, y down, z up, and cell (i, j) covers
 * [i, i+1) x [j, j+1). Times are simulated seconds, speeds are cells per second, and angles are
 * degrees from +x toward +y. Lengths are rounded once, on the way in, to 1/65536 of a cell, and
 * health to 1/1000. From there on the simulation is all integers, so the same definition and calls
 * give the same bits on every back end and thread count.
 *
 * Errors. A call that can fail returns a throng_status and, unless `error` is NULL, describes the
 * cause there. A NULL that a call's comment does not allow is THRONG_ERROR_INPUT; a call that
 * cannot fail gives zero for a NULL handle. The library never prints and never exits, and has no
 * global state but the choice of its allocator.
 *
 * Threads. Use an object from one thread at a time, unless its comment says more. Different objects
 * are independent. Paths are UTF-8 on every system.
 *
 * Definitions. Start every *_def from its throng_default_*() function, which records the size that
 * your program was compiled with, so that later releases can add members. The library copies what
 * it needs: a definition may be freed as soon as the call that takes it returns. */
#ifndef THRONG_H
#define THRONG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* On Windows the DLL's build lists its exports, so one header serves both libraries. */
#if defined(__GNUC__) && !defined(_WIN32)
#define THRONG_API __attribute__((visibility("default")))
#else
#define THRONG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_VERSION "0.2.0"

/* That of the library that is running, which may be later than this header's. */
THRONG_API const char *throng_version(void);

/* ---- Errors ---------------------------------------------------------------------------------- */

typedef enum throng_status {
    THRONG_OK = 0,
    THRONG_ERROR_INPUT = 1,  /* a bad argument, definition or file, or one past a stated limit */
    THRONG_ERROR_MEMORY = 2, /* an allocation failed */
    THRONG_ERROR_SYSTEM = 3, /* a file could not be written, or a thread not started */
    THRONG_ERROR_GL = 4,     /* OpenGL 4.3 is missing, failed, or is too small for this work */
    THRONG_ERROR_STALE = 5,  /* no NPC that is present has this id */
    THRONG_ERROR_FULL = 6    /* the simulation has no room for more NPCs */
} throng_status;

typedef struct throng_error {
    throng_status status;
    char key[256];      /* the scenario key at fault, such as "events.2.block", or "" */
    char message[1024]; /* what is wrong, and what would be right; UTF-8 */
} throng_error;

/* ---- Memory ---------------------------------------------------------------------------------- */

/* As realloc: `block` is NULL for a new one, the result is aligned as malloc's, and NULL means
 * failure, with the block unharmed. A size of 0 frees the block. Several threads may call at once.
 */
typedef void *(*throng_resize_fn)(void *user, void *block, size_t size);

/* Takes all of the library's memory from `resize`, in the whole process; NULL goes back to malloc.
 * Refused while any object exists. No other thread may be in the library. What libyaml, expat, zlib
 * and the OpenGL driver need for themselves still comes from malloc. */
THRONG_API throng_status throng_set_allocator(throng_resize_fn resize, void *user,
                                              throng_error *error);

/* ---- Geometry -------------------------------------------------------------------------------- */

/* In a flat world z and d are ignored. */
typedef struct throng_vec {
    double x, y, z;
} throng_vec;

typedef struct throng_rect {
    double x, y, z, w, h, d;
} throng_rect;

typedef struct throng_circle {
    double x, y, z, radius;
} throng_circle;

typedef enum throng_place_type {
    THRONG_PLACE_NONE = 0,
    THRONG_PLACE_POINT = 1,
    THRONG_PLACE_POINTS = 2,
    THRONG_PLACE_RECT = 3,
    THRONG_PLACE_NAME = 4,  /* a zone, a group, or "anywhere", "random", "home" or "last_seen" */
    THRONG_PLACE_NAMES = 5, /* zones */
    THRONG_PLACE_RANDOM = 6 /* a goal: for each NPC, a point of its own in the zone `name` */
} throng_place_type;

/* Where NPCs spawn, or where they go. Only the members that `type` names are read. As a goal, a
 * list of points has one for each NPC. */
typedef struct throng_place {
    throng_place_type type;
    uint32_t count; /* of points or names */
    throng_vec point;
    throng_rect rect;
    const char *name;
    const throng_vec *points;
    const char *const *names;
} throng_place;

/* ---- Definitions ----------------------------------------------------------------------------- */
/* These mirror the scenario file; docs/scenario.md gives every range. */

/* For languages that cannot call an inline function: fills `size` bytes as throng_default_NAME()
 * would in a header whose struct has that size. Names are such as "sim", "one_way" and "options".
 */
THRONG_API throng_status throng_get_default(const char *name, void *def, size_t size,
                                            throng_error *error);

/* The size of that struct in the library that is running; 0 for a name that it lacks. */
THRONG_API size_t throng_get_default_size(const char *name);

#define THRONG_DEFAULT_DEF(type, def)                                                              \
    type def;                                                                                      \
    memset(&def, 0, sizeof def);                                                                   \
    def.size = sizeof def

/* A cost is from 1 to 15: NPCs are so many times slower there, and their ways weigh it. Or it is
 * this, for ground that they cannot enter, though sight and shots pass. */
#define THRONG_NEVER (-1.0)

typedef struct throng_zone_def {
    uint32_t size;
    const char *name;
    throng_rect rect;
    double cost; /* where zones overlap, the highest counts */
} throng_zone_def;

static inline throng_zone_def throng_default_zone(void) {
    THRONG_DEFAULT_DEF(throng_zone_def, def);
    def.cost = 1;
    return def;
}

/* The cost of a zone to one kind or group. */
typedef struct throng_cost_def {
    uint32_t size;
    const char *zone;
    double cost;
} throng_cost_def;

static inline throng_cost_def throng_default_cost(void) {
    THRONG_DEFAULT_DEF(throng_cost_def, def);
    def.cost = 1;
    return def;
}

/* In this zone nobody moves against the heading. Moving across it is allowed. */
typedef struct throng_one_way_def {
    uint32_t size;
    const char *zone;
    double heading;
} throng_one_way_def;

static inline throng_one_way_def throng_default_one_way(void) {
    THRONG_DEFAULT_DEF(throng_one_way_def, def);
    return def;
}

/* Stairs, a ladder or a portal, which any number may be on at once. One who is on it has no body
 * and stays at the end that it came to, until it steps off at the other. */
typedef struct throng_link_def {
    uint32_t size;
    throng_vec from, to;
    double time;
    bool one_way;
} throng_link_def;

static inline throng_link_def throng_default_link(void) {
    THRONG_DEFAULT_DEF(throng_link_def, def);
    return def;
}

/* Values, and so variables, globals and living layers, saturate at plus and minus this. A value is
 * written as in a scenario, such as "max(1, 10 - other.var.armour)": see docs/behaviour.md. */
#define THRONG_MOST_VALUE 2000000

/* A grey image, stretched over the world. Give a file or pixels. A living layer starts as that
 * image or, with neither, at `start`. It holds fractions, and NPCs may add to it. */
typedef struct throng_layer_def {
    uint32_t size;
    const char *name;
    const char *file;
    const uint8_t *pixels; /* width * height, by rows */
    uint32_t width, height;
    double start;
    double rate;      /* its gain in a second */
    double half_life; /* in seconds; 0 for no decay */
    double spread;    /* diffusion, in square cells a second, which walls stop */
    double min, max;
    bool living; /* implied by a start, rate, half_life or spread other than 0 */
} throng_layer_def;

static inline throng_layer_def throng_default_layer(void) {
    THRONG_DEFAULT_DEF(throng_layer_def, def);
    def.max = THRONG_MOST_VALUE;
    return def;
}

typedef enum throng_generator {
    THRONG_GENERATE_NONE = 0,
    THRONG_GENERATE_MAZE = 1,
    THRONG_GENERATE_ROOMS = 2,
    THRONG_GENERATE_SCATTER = 3
} throng_generator;

/* Give `map`, or `width` and `height`. Outside the world is wall. */
typedef struct throng_world_def {
    uint32_t size;
    const char *map;       /* a Moving AI map, an image (dark is wall) or a Tiled map */
    const char *collision; /* the Tiled layer that holds the walls; NULL for "collision[s]" */
    uint32_t threshold;    /* a pixel darker than this is a wall; 0 to 255 */
    uint32_t width, height;
    uint32_t depth;       /* 0 for a flat world */
    const uint8_t *cells; /* NULL, or width * height by rows, where nonzero is a wall */
    throng_generator generate;
    uint32_t seed;            /* of the generator */
    uint32_t corridor;        /* the width of a maze's corridors, and of the doors of rooms */
    uint32_t room;            /* the side of a room */
    double density;           /* the share of cells that `scatter` blocks */
    const throng_rect *walls; /* whole cells */
    uint32_t wall_count;
    const throng_circle *circles;
    uint32_t circle_count;
    const throng_zone_def *zones;
    uint32_t zone_count;
    const throng_layer_def *layers;
    uint32_t layer_count;
    const throng_one_way_def *one_way; /* where zones overlap, the last counts */
    const throng_link_def *links;
    uint32_t one_way_count, link_count;
} throng_world_def;

static inline throng_world_def throng_default_world(void) {
    THRONG_DEFAULT_DEF(throng_world_def, def);
    def.threshold = 128;
    def.seed = 1;
    def.corridor = 2;
    def.room = 12;
    def.density = 0.1;
    return def;
}

typedef enum throng_action {
    THRONG_DO_IDLE = 0,   /* stand, but make way */
    THRONG_DO_GOTO = 1,   /* go to the goal */
    THRONG_DO_PATROL = 2, /* follow the group's route in a loop; wander, given none */
    THRONG_DO_WANDER = 3,
    THRONG_DO_FLOCK = 4,  /* cruise at the kind's speed */
    THRONG_DO_CHASE = 5,  /* the nearest enemy seen */
    THRONG_DO_FLEE = 6,   /* the nearest enemy seen */
    THRONG_DO_ATTACK = 7, /* close in to weapon range, and fire */
    THRONG_DO_DIE = 8,    /* stay as a wreck that nothing collides with */
    THRONG_DO_LEAVE = 9,  /* be removed */
    THRONG_DO_CLIMB = 10, /* go up the state's layer */
    THRONG_DO_DESCEND = 11
} throng_action;

/* A number that all NPCs share. */
typedef struct throng_global_def {
    uint32_t size;
    const char *name;
    double start;
} throng_global_def;

static inline throng_global_def throng_default_global(void) {
    THRONG_DEFAULT_DEF(throng_global_def, def);
    return def;
}

/* A number that each NPC of a kind has. One name is one variable in all kinds. */
typedef struct throng_variable_def {
    uint32_t size;
    const char *name;
    double start;
    const char *start_value; /* a value in place of `start`; may be NULL */
    double min, max;
} throng_variable_def;

static inline throng_variable_def throng_default_variable(void) {
    THRONG_DEFAULT_DEF(throng_variable_def, def);
    def.min = -THRONG_MOST_VALUE;
    def.max = THRONG_MOST_VALUE;
    return def;
}

/* One entry of a `set`, an `add` or `rates`. */
typedef struct throng_effect_def {
    uint32_t size;
    const char *name; /* "var.NAME" or "health"; unless it is set, "global.NAME" or "layer.NAME" */
    const char *value;
} throng_effect_def;

static inline throng_effect_def throng_default_effect(void) {
    THRONG_DEFAULT_DEF(throng_effect_def, def);
    return def;
}

typedef struct throng_sense_def {
    uint32_t size;
    const char *name;
    const char *who;   /* "enemies" or NULL, "allies", "anyone" or a group */
    const char *state; /* that the other must be in; may be NULL */
    const char *when;  /* conditions that the other must meet; may be NULL */
    double range;      /* 0 for the kind's sight */
} throng_sense_def;

static inline throng_sense_def throng_default_sense(void) {
    THRONG_DEFAULT_DEF(throng_sense_def, def);
    return def;
}

/* A state's weapon. A kind has the same members, each as weapon_NAME. */
typedef struct throng_weapon_def {
    uint32_t size;
    double damage; /* negative to heal */
    double range;  /* 0 for the kind's sight */
    double cooldown, self_damage;
    const char *damage_value, *cooldown_value; /* values in place of those; may be NULL */
    double speed;  /* of a shot that flies to where its target stood; 0 to hit at once */
    double splash; /* it hits all its targets within this radius */
    double push;   /* and throws them outward at this speed */
    const throng_effect_def *add; /* on each one who is hit */
    uint32_t add_count;
} throng_weapon_def;

static inline throng_weapon_def throng_default_weapon(void) {
    THRONG_DEFAULT_DEF(throng_weapon_def, def);
    def.damage = 1;
    def.cooldown = 1;
    return def;
}

typedef struct throng_transition_def {
    uint32_t size;
    const char
        *when; /* conditions that must all hold, with commas between: "health < 2, arrived" */
    /* A state of the same kind; NULL to stay, while its time there runs on. With `become`, one of
     * the new kind; NULL for the initial one. */
    const char *to;
    const throng_effect_def *set, *add;
    uint32_t set_count, add_count;
    const char *become; /* a group that it joins; may be NULL */
    const char *spawn;  /* a group that gains one NPC beside it; may be NULL */
} throng_transition_def;

static inline throng_transition_def throng_default_transition(void) {
    THRONG_DEFAULT_DEF(throng_transition_def, def);
    return def;
}

#define THRONG_NO_LIMIT UINT32_MAX

typedef struct throng_state_def {
    uint32_t size;
    const char *name;
    throng_action action;
    const throng_transition_def *transitions; /* the first that holds wins */
    uint32_t transition_count;
    double speed;                    /* a fraction of the kind's; 0 to 1 */
    throng_place goal;               /* in place of the group's */
    const char *target;              /* a sense, or a group, in place of its enemies; may be NULL */
    const char *signal;              /* raised on entering the state; may be NULL */
    double mass;                     /* in place of the kind's; 0 for none */
    const char *speed_value;         /* a value in place of `speed`; may be NULL */
    const char *layer;               /* to climb or descend */
    const throng_weapon_def *weapon; /* in place of the kind's; may be NULL */
    const throng_effect_def *rates;  /* in place of the kind's, name by name */
    uint32_t rate_count;
    uint32_t limit; /* transitions bring at most so many of the kind into it */
} throng_state_def;

static inline throng_state_def throng_default_state(void) {
    THRONG_DEFAULT_DEF(throng_state_def, def);
    def.limit = THRONG_NO_LIMIT;
    def.speed = 1;
    return def;
}

typedef struct throng_kind_def {
    uint32_t size;
    const char *name;
    double radius;
    double speed; /* 0 for a building */
    double min_speed;
    double acceleration; /* cells per second squared; 0 for no limit */
    double health;
    double sight;  /* from its centre to the other's edge */
    double fov;    /* the width of the vision cone */
    bool obstacle; /* never pushed, and stops rather than crush; others go around */
    bool fragile;  /* any contact takes all its health */
    double weapon_damage, weapon_range, weapon_cooldown, weapon_self_damage;
    double flock_range; /* 0 for a kind that does not flock */
    double flock_separation, flock_cohesion, flock_alignment;
    const throng_state_def *states;
    uint32_t state_count;
    const char *initial;                      /* NULL for the first state */
    const throng_transition_def *transitions; /* tried first, in every state */
    uint32_t transition_count;
    double mass;    /* of two that meet, the lighter gives more way; 0 for (radius / 0.3) squared */
    double headway; /* seconds that it keeps behind the one ahead, or THRONG_HEADWAY_PEOPLE */
    const throng_variable_def *variables;
    const throng_effect_def *rates; /* added in each second */
    const throng_sense_def *senses;
    const throng_effect_def *weapon_add;
    uint32_t variable_count, rate_count, sense_count, weapon_add_count;
    const char *weapon_damage_value, *weapon_cooldown_value;
    double weapon_speed, weapon_splash, weapon_push;
    const throng_cost_def *costs; /* in place of the world's, zone by zone */
    uint32_t cost_count;
} throng_kind_def;

/* The headway with which crowds move as measured pedestrians do. */
#define THRONG_HEADWAY_PEOPLE 0.7

static inline throng_kind_def throng_default_kind(void) {
    THRONG_DEFAULT_DEF(throng_kind_def, def);
    def.radius = 0.3;
    def.speed = 1;
    def.health = 1;
    def.fov = 360;
    def.weapon_cooldown = 1;
    def.flock_separation = 1.5;
    def.flock_cohesion = 1;
    def.flock_alignment = 1;
    return def;
}

typedef enum throng_planner_type {
    THRONG_PLANNER_AUTO = 0, /* the fastest that suits */
    THRONG_PLANNER_ASTAR = 1,
    THRONG_PLANNER_THETA = 2,
    THRONG_PLANNER_LAZY_THETA = 3,
    THRONG_PLANNER_JPS = 4,
    THRONG_PLANNER_DSTAR = 5,
    THRONG_PLANNER_DP = 6,
    THRONG_PLANNER_FIELD = 7,
    THRONG_PLANNER_WINDOW = 8,
    THRONG_PLANNER_HIERARCHY = 9
} throng_planner_type;

/* For A* and D* Lite. Manhattan overestimates, so its routes may be longer than the shortest. */
typedef enum throng_heuristic {
    THRONG_HEURISTIC_OCTILE = 0,
    THRONG_HEURISTIC_EUCLIDEAN = 1,
    THRONG_HEURISTIC_MANHATTAN = 2
} throng_heuristic;

typedef enum throng_shape {
    THRONG_SHAPE_BLOCK = 0, /* ranks of `columns` abreast */
    THRONG_SHAPE_WEDGE = 1, /* one in front, and one more in each rank, up to `columns` */
    THRONG_SHAPE_RING = 2   /* `columns` in a circle, and the rest in circles round it */
} throng_shape;

/* Slots round a point. Their NPCs march there in the same shape, at the pace of the slowest. */
typedef struct throng_formation_def {
    uint32_t size;
    throng_shape shape;
    uint32_t columns; /* 0 to suit their number */
    double spacing;   /* between centres; 0 to suit the largest, whose width is the least */
} throng_formation_def;

static inline throng_formation_def throng_default_formation(void) {
    THRONG_DEFAULT_DEF(throng_formation_def, def);
    return def;
}

/* What an NPC does while there is no way to its goal. */
typedef enum throng_cut_off {
    THRONG_CUT_OFF_WAIT = 0,
    /* It takes a way that only `obstacle` NPCs shut, up to them, or else goes as near as it can. */
    THRONG_CUT_OFF_APPROACH = 1
} throng_cut_off;

typedef struct throng_group_def {
    uint32_t size;
    const char *name;
    const char *kind;
    uint32_t count;
    const char *team;   /* NULL for nobody's enemy */
    throng_place spawn; /* none means anywhere */
    bool has_facing;
    double facing;
    throng_place goal;
    const throng_vec *route; /* patrolled in a loop */
    uint32_t route_count;
    throng_planner_type planner;
    throng_heuristic heuristic;
    uint32_t leaders;     /* only this many plan, and the rest follow; 0 for all */
    uint32_t window_size; /* cells along a side of the `window` planner's grid */
    double window_cell;   /* the side of one of them; 0 to suit the kind */
    /* How much its ways weigh crowds, from 0, for not at all, to 16. A group that names its planner
     * weighs none unless this is set: by a value other than 1, or by `has_congestion`. */
    double congestion;
    bool has_congestion;
    const throng_cost_def *costs; /* in place of its kind's and the world's, zone by zone */
    uint32_t cost_count;
    throng_cut_off if_cut_off;
    const throng_formation_def *formation; /* at its goal, a point or a zone; may be NULL */
} throng_group_def;

static inline throng_group_def throng_default_group(void) {
    THRONG_DEFAULT_DEF(throng_group_def, def);
    def.count = 1;
    def.window_size = 10;
    def.congestion = 1;
    return def;
}

typedef enum throng_event_type {
    THRONG_EVENT_BLOCK = 0,  /* rect */
    THRONG_EVENT_OPEN = 1,   /* rect */
    THRONG_EVENT_SIGNAL = 2, /* name */
    THRONG_EVENT_CLEAR = 3,  /* name */
    THRONG_EVENT_SPAWN = 4,  /* name of a group, and count */
    THRONG_EVENT_MOVE = 5,   /* name of a group, and to */
    THRONG_EVENT_ORDER = 6,  /* groups, to, and the rest of a throng_order_def */
    THRONG_EVENT_COSTS = 7   /* costs, for the groups; with none, for all */
} throng_event_type;

typedef struct throng_event_def {
    uint32_t size;
    double at;
    throng_event_type type;
    throng_rect rect;
    const char *name;
    uint32_t count;
    throng_place to;
    double every;   /* repeat after this long; 0 for once */
    uint32_t times; /* how often in all; 0 for ever */
    const char *const *groups;
    const throng_cost_def *costs;
    uint32_t group_count, cost_count;
    const throng_formation_def *formation;
    bool queue, has_facing;
    double facing;
} throng_event_def;

static inline throng_event_def throng_default_event(void) {
    THRONG_DEFAULT_DEF(throng_event_def, def);
    def.count = 1;
    return def;
}

typedef struct throng_sim_def {
    uint32_t size;
    uint32_t seed;
    uint32_t tick_rate; /* 1 to 1,000 */
    uint32_t ticks;     /* how long the command line runs it */
    const char *until;  /* a signal that ends the run early; may be NULL */
    uint32_t capacity;  /* the most NPCs present at once; 0 for as many as are needed */
    const throng_world_def *world;
    const throng_kind_def *kinds;
    uint32_t kind_count;
    const throng_group_def *groups;
    uint32_t group_count;
    const throng_event_def *events;
    uint32_t event_count;
    const throng_global_def *globals;
    uint32_t global_count;
} throng_sim_def;

static inline throng_sim_def throng_default_sim(void) {
    THRONG_DEFAULT_DEF(throng_sim_def, def);
    def.seed = 1;
    def.tick_rate = 60;
    def.ticks = 600;
    return def;
}

/* ---- Scenario files -------------------------------------------------------------------------- */

typedef struct throng_scenario throng_scenario;

/* Reads and checks a YAML scenario. Each override is "KEY=VALUE", with the value in YAML. An error
 * message starts with FILE:LINE:COLUMN. */
THRONG_API throng_status throng_scenario_load(const char *path, const char *const *overrides,
                                              size_t override_count, throng_scenario **scenario,
                                              throng_error *error);

/* The same from memory. `path` names it in messages, and its files are relative to that. */
THRONG_API throng_status throng_scenario_parse(const char *text, size_t length, const char *path,
                                               const char *const *overrides, size_t override_count,
                                               throng_scenario **scenario, throng_error *error);
THRONG_API void throng_scenario_destroy(throng_scenario *scenario);

/* Owned by the scenario. Defs grow, so the calls that give one have a name for each layout, and a
 * macro picks this header's. The plain names are for programs built with release 0.1.0. */
THRONG_API const throng_sim_def *throng_scenario_def(const throng_scenario *scenario);
THRONG_API const throng_sim_def *throng_scenario_def_v2(const throng_scenario *scenario);
#define throng_scenario_def throng_scenario_def_v2

/* Starts the message of an error from a later call with the FILE:LINE:COLUMN of its key. */
THRONG_API void throng_scenario_locate(const throng_scenario *scenario, throng_error *error);

/* ---- Worlds ---------------------------------------------------------------------------------- */

typedef struct throng_world throng_world;

THRONG_API throng_status throng_world_create(const throng_world_def *def, throng_world **world,
                                             throng_error *error);
THRONG_API void throng_world_destroy(throng_world *world);

/* In cells; z is 0 for a flat world. */
THRONG_API throng_vec throng_world_size(const throng_world *world);

/* Whether a cell of a flat world is a wall. Circles are not walls. */
THRONG_API bool throng_world_is_blocked(const throng_world *world, int32_t x, int32_t y);

/* Blocks or opens whole cells. No planner of this world may be running. */
THRONG_API throng_status throng_world_set_blocked(throng_world *world, throng_rect cells,
                                                  bool blocked, throng_error *error);

/* ---- Planners -------------------------------------------------------------------------------- */

typedef struct throng_planner throng_planner;

typedef struct throng_planner_def {
    uint32_t size;
    throng_planner_type type; /* `window` for a 3D world, and any other for a flat one */
    throng_heuristic heuristic;
    double radius; /* the clearance that routes keep from walls and circles; 0 to 64 */
    double speed;  /* cells a second, or 0 for 1. A link costs what this covers in its time */
} throng_planner_def;

static inline throng_planner_def throng_default_planner(void) {
    THRONG_DEFAULT_DEF(throng_planner_def, def);
    return def;
}

typedef enum throng_path_status {
    THRONG_PATH_OK = 0,
    THRONG_PATH_UNREACHABLE = 1,
    THRONG_PATH_BLOCKED = 2, /* an end is in an obstacle */
    THRONG_PATH_OFF_MAP = 3  /* an end is outside the world */
} throng_path_status;

typedef struct throng_path {
    throng_path_status status;
    uint32_t point_count;
    const throng_vec *points; /* both ends, and the turns between; none unless the status is OK */
    double length;     /* on foot. The two ends of a link are points that follow each other */
    uint64_t expanded; /* nodes */
    double cost;       /* the length, weighed by the costs of zones, and the links taken */
} throng_path;

/* A planner needs no OpenGL. `def` may be NULL. Its world must outlive it. Planners of one world
 * may run side by side on threads, and each follows the changes made to the world between its
 * queries. Only `astar`, `dstar`, `field` and `hierarchy` weigh the costs of zones, and follow
 * one-way zones and links: the others refuse a world that has any. */
THRONG_API throng_status throng_planner_create(const throng_world *world,
                                               const throng_planner_def *def,
                                               throng_planner **planner, throng_error *error);
THRONG_API void throng_planner_destroy(throng_planner *planner);

/* Every planner but `dp` and `window` moves the ends to the centres of their cells or, where the
 * body does not fit there, to a place close by. That there is no way is a status of the path, and
 * no error. D* Lite repairs its last search instead of starting again. The path belongs to the
 * planner, and lasts until its next query. Once warm, only `field` allocates in a query. */
THRONG_API throng_status throng_planner_find(throng_planner *planner, throng_vec from,
                                             throng_vec to, const throng_path **path,
                                             throng_error *error);

/* One way from a state of one stage to a state of a later one. */
typedef struct throng_stage_edge {
    uint32_t from, to; /* any numbers that name the states */
    double cost;       /* 0 or more; costs within a billionth of each other tie */
} throng_stage_edge;

/* Gets one best route, as its states from first to last. Returns whether to go on. */
typedef bool (*throng_stage_route_fn)(void *user, const uint32_t *states, size_t count);

/* Solves stages of your own as `dp` does: gives the least cost from `start` to `goal`, and calls
 * `on_route` (which may be NULL) with every route that ties for it. With no route, the cost is
 * infinite. Edges that form a cycle are an error. */
THRONG_API throng_status throng_solve_stages(const throng_stage_edge *edges, size_t edge_count,
                                             uint32_t start, uint32_t goal,
                                             throng_stage_route_fn on_route, void *user,
                                             double *cost, throng_error *error);

/* ---- Simulations ----------------------------------------------------------------------------- */

typedef struct throng_sim throng_sim;

typedef enum throng_backend {
    THRONG_BACKEND_CPU = 0,
    THRONG_BACKEND_GL = 1
} throng_backend;

/* glfwGetProcAddress and eglGetProcAddress have this shape. */
typedef void (*throng_gl_function)(void);
typedef throng_gl_function (*throng_gl_loader)(const char *name);

/* What a host may do without, for speed. */
typedef enum throng_waiver {
    /* It will give no commands, so shaders hold only what the definition and its events need. A
     * command still works, but may then wait seconds for the shader compiler. */
    THRONG_WAIVE_COMMANDS = 1,
    /* Its GL state need not be saved, so a step asks the driver nothing, unless a buffer grows.
     * After any call on the simulation or a frame, this may be as in a new context: the program,
     * vertex array, framebuffers and active texture; the textures and samplers of units 0 to 23;
     * images 0 and 1; the copy, pixel, dispatch, uniform and storage buffers, with uniform binding
     * 0 and storage bindings 0 to 7; the pixel store; the polygon mode; colour mask 0; and all that
     * glEnable does to a triangle. Viewport 0 is undefined. Transform feedback must be off or
     * paused, the render mode GL_RENDER, and no display list open. */
    THRONG_WAIVE_GL_STATE = 2
} throng_waiver;

/* A host's job system. It calls task(work, i) once for each i below `count`, and returns when all
 * have ended, with what they wrote visible to the caller. They may run on any threads, the caller's
 * included, in any order, and at once or one by one: none waits for another, or needs OpenGL. */
typedef void (*throng_task_fn)(void *work, uint32_t index);
typedef void (*throng_run_tasks_fn)(void *user, throng_task_fn task, void *work, uint32_t count);

/* How to run a simulation. Nothing here changes a result. */
typedef struct throng_options {
    uint32_t size;
    throng_backend backend;
    /* For THRONG_BACKEND_GL. The host owns an OpenGL 4.3 context, which must be current in every
     * call on the simulation, with conditional rendering off. The host's GL state is left as it
     * was found. All shaders are compiled by the call that creates or loads the simulation. If the
     * GPU stops or is reset, the step or read that finds out is THRONG_ERROR_GL, as is every call
     * after it. */
    throng_gl_loader gl_loader;
    uint32_t threads;   /* 0 for one on each core */
    bool delayed_reads; /* copy the NPCs out in every step, for frames that are THRONG_DELAYED */
    uint32_t waivers;   /* throng_waiver bits */
    /* With this the library starts no thread, and `threads` is the most tasks that it gives at a
     * time. It is called on the thread of a call on the simulation, several times in a step. */
    throng_run_tasks_fn run_tasks;
    void *tasks_user;
    /* A bit, 1 << type, for each throng_report_type that the host does not want. Hits then cost it
     * nothing, never overflow, and are left out of snapshots. The simulation still needs the others
     * for itself. */
    uint32_t muted_reports;
} throng_options;

static inline throng_options throng_default_options(void) {
    THRONG_DEFAULT_DEF(throng_options, options);
    return options;
}

/* `options` may be NULL, for the CPU back end. */
THRONG_API throng_status throng_sim_create(const throng_sim_def *def, const throng_options *options,
                                           throng_sim **sim, throng_error *error);
THRONG_API void throng_sim_destroy(throng_sim *sim);

/* Advances one tick. On a GPU it may return before the tick's work has ended. After a failure the
 * simulation can only be destroyed. */
THRONG_API throng_status throng_sim_step(throng_sim *sim, throng_error *error);

/* Waits until the work of every step so far has ended, and makes sure that a GPU did it. */
THRONG_API throng_status throng_sim_wait(throng_sim *sim, throng_error *error);

/* The number of steps taken. */
THRONG_API uint32_t throng_sim_tick(const throng_sim *sim);

/* Whether the signal that `until` names has been raised. */
THRONG_API bool throng_sim_ended(const throng_sim *sim);

/* These belong to the simulation. The definition, and every name in it, lasts until the next
 * throng_sim_replace_states. */
THRONG_API const throng_sim_def *throng_sim_get_def(const throng_sim *sim);
THRONG_API const throng_sim_def *throng_sim_get_def_v2(const throng_sim *sim);
#define throng_sim_get_def throng_sim_get_def_v2
THRONG_API const throng_world *throng_sim_world(const throng_sim *sim);
THRONG_API const char *throng_sim_renderer(const throng_sim *sim);

/* ---- Commands -------------------------------------------------------------------------------- */
/* Commands act in the order given, before the next step. One that is refused changes nothing. The
 * same commands between the same steps give the same bits. A group is an index into the
 * definition's groups. An id is THRONG_ERROR_STALE once its NPC has been removed, or has been
 * reported to have left. */

/* Adds NPCs, with ids that count up from `first_id` (which may be NULL). `where` may be NULL, for
 * the group's own spawn. In an area they land clear of other bodies, so it waits for the GPU. */
THRONG_API throng_status throng_sim_spawn(throng_sim *sim, uint32_t group, uint32_t count,
                                          const throng_place *where, uint32_t *first_id,
                                          throng_error *error);

/* The same, but it never waits, and its cost does not follow the crowd's size. They land clear of
 * walls and of each other. Those who land on someone else are pushed apart, or crash if fragile. */
THRONG_API throng_status throng_sim_scatter(throng_sim *sim, uint32_t group, uint32_t count,
                                            const throng_place *where, uint32_t *first_id,
                                            throng_error *error);
THRONG_API throng_status throng_sim_remove(throng_sim *sim, const uint32_t *ids, size_t count,
                                           throng_error *error);

#define THRONG_NOBODY UINT32_MAX

typedef struct throng_order_def {
    uint32_t size;
    throng_place goal; /* a list of points has one for each id. With none, orders are taken back */
    /* In place of a goal, an NPC to go after, and to fire at whenever that is in view. The next
     * order follows once it is dead or gone. */
    uint32_t target;
    bool queue; /* after the orders that they have, and not in their place; at most 255 may wait */
    bool has_facing;
    double facing; /* their heading at its end. With none, a formation faces the way that it went */
    const throng_formation_def *formation; /* at a point or a zone; may be NULL */
} throng_order_def;

static inline throng_order_def throng_default_order(void) {
    THRONG_DEFAULT_DEF(throng_order_def, def);
    def.target = THRONG_NOBODY;
    return def;
}

/* Gives NPCs a goal in place of their group's goal and route. They go there in states that do
 * `goto` or `patrol` and have no goal of their own, and keep to their old way until the new one
 * comes. It never waits for the GPU, but to find a target or a group that is new as a goal. */
THRONG_API throng_status throng_sim_give_order(throng_sim *sim, const uint32_t *ids, size_t count,
                                               const throng_order_def *order, throng_error *error);

/* Short for an order that has only a goal; NULL takes orders back. */
THRONG_API throng_status throng_sim_order(throng_sim *sim, const uint32_t *ids, size_t count,
                                          const throng_place *goal, throng_error *error);

/* Short for an order that has only a target. */
THRONG_API throng_status throng_sim_order_chase(throng_sim *sim, const uint32_t *ids, size_t count,
                                                uint32_t target, throng_error *error);

/* Puts an NPC at a point, or at the nearest free place to it. */
THRONG_API throng_status throng_sim_place(throng_sim *sim, uint32_t id, throng_vec position,
                                          throng_error *error);

/* Hands a body to the player: it keeps to this velocity, up to its kind's speed, until the next
 * call. Walls and other bodies still stop it, and it still decides and fires. NULL hands it back.
 */
THRONG_API throng_status throng_sim_drive(throng_sim *sim, uint32_t id, const throng_vec *velocity,
                                          throng_error *error);

/* A negative amount heals the living, up to the kind's health. */
THRONG_API throng_status throng_sim_damage(throng_sim *sim, uint32_t id, double amount,
                                           throng_error *error);

/* Damages every NPC whose body reaches into the circle, as throng_sim_damage does, and throws them
 * outward at the speed `push`. Walls shelter nobody. */
THRONG_API throng_status throng_sim_blast(throng_sim *sim, throng_circle circle, double damage,
                                          double push, throng_error *error);

/* Throws each NPC at its own velocity, on top of its walking. That fades, so that it carries the
 * NPC as far as it would in a quarter of a second. Walls stop it, and obstacles are never thrown.
 */
THRONG_API throng_status throng_sim_push(throng_sim *sim, const uint32_t *ids, size_t count,
                                         const throng_vec *velocities, throng_error *error);

/* Puts NPCs in the state with this name, which each one's kind must have, whatever its `limit`. It
 * makes no report, and it waits for the GPU. */
THRONG_API throng_status throng_sim_set_state(throng_sim *sim, const uint32_t *ids, size_t count,
                                              const char *state, throng_error *error);

/* Gives each NPC its own of `values`, within the variable's bounds. One whose kind lacks the
 * variable is passed over. */
THRONG_API throng_status throng_sim_set_variable(throng_sim *sim, const char *name,
                                                 const uint32_t *ids, size_t count,
                                                 const double *values, throng_error *error);
THRONG_API throng_status throng_sim_set_global(throng_sim *sim, const char *name, double value,
                                               throng_error *error);

/* Blocks or opens whole cells of a flat world. */
THRONG_API throng_status throng_sim_set_blocked(throng_sim *sim, throng_rect cells, bool blocked,
                                                throng_error *error);

/* Gives whole cells of a flat world a cost, or THRONG_NEVER, for some groups; with NULL, for all.
 * The latest counts, and a cost of 0 gives them back to the definition. One who stands on ground
 * that is shut to it steps off. It is refused for a group whose planner weighs no costs. */
THRONG_API throng_status throng_sim_set_cost(throng_sim *sim, throng_rect cells, double cost,
                                             const uint32_t *groups, size_t group_count,
                                             throng_error *error);

/* Rewrites whole cells of a layer, from cells.w * cells.h values by rows. */
THRONG_API throng_status throng_sim_set_layer(throng_sim *sim, const char *name, throng_rect cells,
                                              const uint8_t *values, throng_error *error);

/* The same with fractions, for a living layer. They are kept within its bounds. */
THRONG_API throng_status throng_sim_write_layer(throng_sim *sim, const char *name,
                                                throng_rect cells, const double *values,
                                                throng_error *error);

/* Raises or clears a signal that the definition mentions. */
THRONG_API throng_status throng_sim_set_signal(throng_sim *sim, const char *name, bool raised,
                                               throng_error *error);

/* A signal that a state raises is seen here, and by conditions, two ticks later. */
THRONG_API bool throng_sim_signal(const throng_sim *sim, const char *name);

/* Replaces the `states`, `initial` and `transitions` of the kinds with these names; their other
 * members are ignored. An NPC stays in the state of the same name, or else enters the initial one.
 */
THRONG_API throng_status throng_sim_replace_states(throng_sim *sim, const throng_kind_def *kinds,
                                                   size_t count, throng_error *error);

/* ---- Reading back ---------------------------------------------------------------------------- */

typedef enum throng_timing {
    THRONG_NOW = 0,    /* waits for the GPU if need be */
    THRONG_DELAYED = 1 /* as of two ticks ago, which a GPU has normally long finished */
} throng_timing;

typedef enum throng_report_type {
    THRONG_REPORT_STATE = 0, /* it took a transition into a state */
    THRONG_REPORT_HIT = 1,   /* it hit `other` */
    THRONG_REPORT_ARRIVED = 2,
    THRONG_REPORT_DIED = 3, /* its health reached 0 */
    THRONG_REPORT_LEFT = 4,
    THRONG_REPORT_STAYED = 5, /* it took a transition that has no `to` */
    THRONG_REPORT_BECAME = 6, /* it left `group` for the group `other`, whose state `to` is */
    /* Splashes hit too many in this tick to report: see docs/behaviour.md. Its id is UINT32_MAX. */
    THRONG_REPORT_OVERFLOW = 7
} throng_report_type;

#define THRONG_ALL_REPORTS 255 /* for throng_options.muted_reports */

typedef struct throng_report {
    throng_report_type type;
    uint32_t tick; /* the step in which it happened; the first is 1 */
    uint32_t id, group;
    uint32_t from, to; /* states; equal unless it took a transition in that step */
    uint32_t rule;     /* which one: from 1, through the kind's transitions and then the state's */
    uint32_t other;    /* an id */
} throng_report;

/* Gives what happened, by tick, then id, then type. Call it after every step: it gives each report
 * once, and keeps none past the step after its delay. The array belongs to the simulation, and
 * lasts until the next step or the next such call. */
THRONG_API throng_status throng_sim_reports(throng_sim *sim, throng_timing timing,
                                            const throng_report **reports, size_t *count,
                                            throng_error *error);

/* Where each of the reports that were given last happened, to 1/256 of a cell: for a hit, where
 * `other` was. The array is in their order, and lasts as long. */
THRONG_API const throng_vec *throng_sim_report_positions(const throng_sim *sim);

/* A shot of a weapon that has a `speed`. */
typedef struct throng_shot {
    uint32_t id, group, state;     /* of the one who fired, as it was then */
    uint32_t fired, lands;         /* ticks */
    throng_vec from, to, position; /* it flies straight, and is now at `position` */
} throng_shot;

/* Those in flight, by the tick of their firing and then by id. THRONG_DELAYED does not wait for the
 * GPU, and so lacks those of the last two ticks. The array belongs to the simulation, and lasts
 * until the next step or the next such call. */
THRONG_API throng_status throng_sim_shots(throng_sim *sim, throng_timing timing,
                                          const throng_shot **shots, size_t *count,
                                          throng_error *error);

typedef struct throng_npc {
    uint32_t id;           /* counts from 0 in order of spawning, and is never used again */
    uint32_t group;        /* an index into the definition's groups */
    uint32_t state;        /* an index into the states of the group's kind */
    bool arrived;          /* at its current goal */
    bool ordered, cut_off; /* as the conditions of these names */
    bool on_link;
    throng_vec position, velocity; /* a tick ago it was at position - velocity / tick_rate */
    double health;
    double heading; /* 0 to 360 */
} throng_npc;

/* Every NPC that was present at one tick. It belongs to the simulation. It and what it gives last
 * until the next step, whatever commands are given meanwhile. There is one frame of THRONG_NOW:
 * asking for it again after a command brings it up to date. */
typedef struct throng_frame throng_frame;

/* THRONG_DELAYED needs the option `delayed_reads`. Before two steps have been taken it gives the
 * first tick. */
THRONG_API throng_status throng_sim_frame(throng_sim *sim, throng_timing timing,
                                          throng_frame **frame, throng_error *error);
THRONG_API uint32_t throng_frame_tick(const throng_frame *frame);

/* A hash of the whole state, equal on every back end: compare it to detect a desync. It is 0 if
 * the NPCs cannot be read back; the simulation has then failed, and its next call says why. */
THRONG_API uint64_t throng_frame_hash(const throng_frame *frame);

/* How many there are. It is far quicker than listing them. */
THRONG_API throng_status throng_frame_count(throng_frame *frame, size_t *count,
                                            throng_error *error);

/* All of them, in order of id. */
THRONG_API throng_status throng_frame_npcs(throng_frame *frame, const throng_npc **npcs,
                                           size_t *count, throng_error *error);
THRONG_API throng_status throng_frame_npc(throng_frame *frame, uint32_t id, throng_npc *npc,
                                          throng_error *error);

/* Those whose centre is within the circle, in order of id; good until the next such call. */
THRONG_API throng_status throng_frame_near(throng_frame *frame, throng_circle circle,
                                           const throng_npc **npcs, size_t *count,
                                           throng_error *error);

/* The variables of all kinds, in the order in which they are first named; NULL past the last. The
 * globals are in the definition. */
THRONG_API uint32_t throng_sim_variable_count(const throng_sim *sim);
THRONG_API const char *throng_sim_variable_name(const throng_sim *sim, uint32_t index);

/* Fills `values` with one variable of `count` NPCs, or NaN where the kind lacks it. With NULL for
 * `ids`, they are those of throng_frame_npcs, and `count` must be theirs. */
THRONG_API throng_status throng_frame_variable(throng_frame *frame, const char *name,
                                               const uint32_t *ids, size_t count, double *values,
                                               throng_error *error);
THRONG_API throng_status throng_frame_global(throng_frame *frame, const char *name, double *value,
                                             throng_error *error);

/* One number of a throng_npc, or a variable. A flag is 0 or 1. */
typedef enum throng_field {
    THRONG_FIELD_ID = 0,
    THRONG_FIELD_GROUP = 1,
    THRONG_FIELD_STATE = 2,
    THRONG_FIELD_ARRIVED = 3,
    THRONG_FIELD_ORDERED = 4,
    THRONG_FIELD_CUT_OFF = 5,
    THRONG_FIELD_ON_LINK = 6,
    THRONG_FIELD_X = 7,
    THRONG_FIELD_Y = 8,
    THRONG_FIELD_Z = 9,
    THRONG_FIELD_VX = 10,
    THRONG_FIELD_VY = 11,
    THRONG_FIELD_VZ = 12,
    THRONG_FIELD_HEALTH = 13,
    THRONG_FIELD_HEADING = 14,
    THRONG_FIELD_VARIABLE = 15 /* NaN where the kind lacks it */
} throng_field;

typedef enum throng_number_type {
    THRONG_DOUBLE = 0,
    THRONG_FLOAT = 1,
    THRONG_UINT32 = 2 /* for ids, groups, states and flags */
} throng_number_type;

/* Where one field of many NPCs goes, in the host's memory. */
typedef struct throng_column {
    throng_field field;
    throng_number_type type;
    const char *variable; /* its name, for THRONG_FIELD_VARIABLE */
    void *first;          /* the first NPC's number, at any alignment */
    size_t stride;        /* bytes from one NPC's to the next; 0 for a packed array */
} throng_column;

/* Fills each column for `count` NPCs, and touches no byte between its numbers. With NULL for `ids`,
 * they are all, in order of id, and `count` must be that of throng_frame_count. It is the quickest
 * way to read many. A refused call writes nothing. */
THRONG_API throng_status throng_frame_columns(throng_frame *frame, const uint32_t *ids,
                                              size_t count, const throng_column *columns,
                                              size_t column_count, throng_error *error);

/* Fills `values` with whole cells of any layer: cells.w * cells.h, by rows. For a living one it
 * waits for the GPU. */
THRONG_API throng_status throng_sim_read_layer(throng_sim *sim, const char *name, throng_rect cells,
                                               double *values, throng_error *error);

/* Fills `slots` with the `count` places that an order with a formation would give, in no promised
 * order, and changes nothing. It must have a facing. Buildings take none, so with those some places
 * come twice. */
THRONG_API throng_status throng_sim_formation_slots(throng_sim *sim, const uint32_t *ids,
                                                    size_t count, const throng_order_def *order,
                                                    throng_vec *slots, throng_error *error);

/* Where an NPC's orders lead, from the present one on: a point, its slot, the middle of a zone, or
 * where its target was last heard of. Those to other goals are left out. It fills at most `room` of
 * `points`, and gives how many there are. */
THRONG_API throng_status throng_sim_orders(throng_sim *sim, uint32_t id, throng_vec *points,
                                           size_t room, size_t *count, throng_error *error);

/* What a cell now costs a group; for THRONG_NOBODY, one with no costs of its own. It is 0 for no
 * such cell or group. */
THRONG_API double throng_sim_cost(const throng_sim *sim, uint32_t group, int32_t x, int32_t y);

/* Short for the same calls on the frame of THRONG_NOW. */
THRONG_API throng_status throng_sim_hash(throng_sim *sim, uint64_t *hash, throng_error *error);
THRONG_API throng_status throng_sim_read_npcs(throng_sim *sim, const throng_npc **npcs,
                                              size_t *count, throng_error *error);

/* One variable, over those of a group who are present. With none, all are 0. */
typedef struct throng_variable_summary {
    double mean, min, max;
} throng_variable_summary;

typedef struct throng_group_summary {
    uint32_t count;   /* spawned so far, or come by `become` */
    uint32_t present; /* wrecks included */
    uint32_t dead;    /* health reached 0 */
    uint32_t left;
    uint32_t arrived;       /* at least once */
    uint32_t stuck;         /* have somewhere to go, and have made no progress for 5 seconds */
    throng_vec stuck_at;    /* where most of those are */
    double mean_travel_s;   /* to the first arrival, of those who arrived; 0 for none */
    double mean_distance;   /* covered, of all */
    uint64_t plans;         /* searches made for it */
    uint64_t expanded;      /* nodes, in those */
    const uint32_t *states; /* how many of those present are in each state of the kind */
    double last_travel_s;   /* the longest time to a first arrival; 0 for none */
    uint64_t slips;         /* how often one that was long barred passed through others */
    const throng_variable_summary *variables; /* one for each of the kind's, in its order */
} throng_group_summary;

/* Sums up one group. The summary belongs to the simulation, and lasts until the next step. */
THRONG_API throng_status throng_sim_summary(throng_sim *sim, uint32_t group,
                                            const throng_group_summary **summary,
                                            throng_error *error);

/* One element of the buffer that a renderer borrows. Skip those whose radius is 0. */
typedef struct throng_instance {
    float position[3];
    float radius;
    float velocity[3];
    float heading; /* degrees */
    uint32_t id, group, state;
    float health;
    float aim[3];     /* where the enemy that it sees is; with none, its own position */
    float since_shot; /* seconds since it last fired; huge if it never has */
} throng_instance;

/* Fills an OpenGL buffer with `count` throng_instance, in no promised order and with no trip
 * through the CPU, ready to be read as vertex attributes or storage. The buffer belongs to the
 * simulation, and holds until the next such call. Its name never changes, so it may stay bound.
 * Needs THRONG_BACKEND_GL. */
THRONG_API throng_status throng_sim_gl_instances(throng_sim *sim, uint32_t *buffer, size_t *count,
                                                 throng_error *error);

/* The same, with a variable in place of `health`: NaN where the kind lacks it. */
THRONG_API throng_status throng_sim_gl_variable_instances(throng_sim *sim, const char *name,
                                                          uint32_t *buffer, size_t *count,
                                                          throng_error *error);

/* ---- Rays ------------------------------------------------------------------------------------ */

typedef struct throng_ray {
    throng_vec from, to;
} throng_ray;

/* What stops a ray. */
typedef struct throng_cast_def {
    uint32_t size;
    bool walls;  /* cells, circles and boxes as they are now, and the edge of the world */
    bool bodies; /* but none that the ray starts inside, so a shooter may cast from its centre */
    bool wrecks; /* count as bodies */
    const uint32_t *groups; /* only the bodies of these; NULL for all */
    uint32_t group_count;
} throng_cast_def;

static inline throng_cast_def throng_default_cast(void) {
    THRONG_DEFAULT_DEF(throng_cast_def, def);
    def.walls = def.bodies = true;
    return def;
}

typedef enum throng_ray_hit_type {
    THRONG_RAY_CLEAR = 0,
    THRONG_RAY_WALL = 1,
    THRONG_RAY_NPC = 2
} throng_ray_hit_type;

/* The first thing on a ray. In a tie that is a wall, or else the lowest id. */
typedef struct throng_ray_hit {
    throng_ray_hit_type type;
    uint32_t id;       /* of the NPC */
    double distance;   /* from the ray's start to `point` */
    throng_vec point;  /* the ray's end, if it is clear */
    throng_vec normal; /* of length 1; zero if the ray is clear, or starts in a wall */
} throng_ray_hit;

/* Fills in a hit for each ray, the same on every back end. `def` may be NULL. The first cast at a
 * frame's bodies reads them all, as throng_frame_npcs does. From then on a ray costs only what it
 * passes. */
THRONG_API throng_status throng_frame_cast(throng_frame *frame, const throng_cast_def *def,
                                           const throng_ray *rays, size_t count,
                                           throng_ray_hit *hits, throng_error *error);

/* ---- Snapshots ------------------------------------------------------------------------------- */

/* Writes the whole simulation, its definition and world included. A failure leaves any file that
 * was at `path` as it was. */
THRONG_API throng_status throng_sim_save(throng_sim *sim, const char *path, throng_error *error);

/* Goes on from a snapshot, on either back end. The release that wrote it goes on bit for bit; a
 * later one keeps the world and every NPC, and plans again. */
THRONG_API throng_status throng_sim_load(const char *path, const throng_options *options,
                                         throng_sim **sim, throng_error *error);

/* The same through memory, with the same bytes as a file. Give what is saved to throng_bytes_free,
 * before or after the simulation is destroyed. What is loaded may be freed at once. */
THRONG_API throng_status throng_sim_save_bytes(throng_sim *sim, void **bytes, size_t *size,
                                               throng_error *error);
THRONG_API throng_status throng_sim_load_bytes(const void *bytes, size_t size,
                                               const throng_options *options, throng_sim **sim,
                                               throng_error *error);
THRONG_API void throng_bytes_free(void *bytes);

/* ---- Checkpoints ----------------------------------------------------------------------------- */

/* A simulation as it once was, in memory, for rolling that same simulation back. Hold as many as
 * you like. A call on one counts as a use of its simulation, but needs no GL context. */
typedef struct throng_checkpoint throng_checkpoint;

/* Copies the simulation, with the commands given so far. It waits for the GPU. */
THRONG_API throng_status throng_sim_checkpoint(throng_sim *sim, throng_checkpoint **checkpoint,
                                               throng_error *error);

/* Goes on from a checkpoint bit for bit: ids, reports yet to be given and delayed frames are all as
 * they were then. It ends what a step does, and the definition if states have been replaced in
 * between. Every checkpoint stays good, this one and later ones too. */
THRONG_API throng_status throng_sim_restore(throng_sim *sim, throng_checkpoint *checkpoint,
                                            throng_error *error);
THRONG_API uint32_t throng_checkpoint_tick(const throng_checkpoint *checkpoint);

/* Before or after its simulation is destroyed. That keeps the memory of up to eight for the next
 * ones, so a ring of checkpoints soon stops allocating. */
THRONG_API void throng_checkpoint_destroy(throng_checkpoint *checkpoint);

#ifdef __cplusplus
}
#endif

#endif
