/* Throng: crowds of NPCs that decide, navigate, flock and fight on the GPU.
 *
 * Units. Length is in map cells: x runs right, y down, z up, and cell (i, j) covers
 * [i, i+1) x [j, j+1). Times are simulated seconds, speeds are cells per second, and angles are
 * degrees from +x toward +y. Lengths are rounded once, on the way in, to 1/65536 of a cell, and
 * health to 1/1000. From there on the simulation is all integers, so the same definition and calls
 * give the same bits on every back end and thread count.
 *
 * Errors. A call that can fail returns a throng_status and, unless `error` is NULL, describes the
 * cause there. The library has no global state, never prints and never exits.
 *
 * Threads. Use an object from one thread at a time, unless its comment says more. Different objects
 * are independent.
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

#if defined(_WIN32) && defined(THRONG_BUILDING_SHARED)
#define THRONG_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define THRONG_API __attribute__((visibility("default")))
#else
#define THRONG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_VERSION "0.1.0"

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
    THRONG_PLACE_NAME = 4, /* a zone, a group, or "anywhere", "random", "home" or "last_seen" */
    THRONG_PLACE_NAMES = 5 /* zones */
} throng_place_type;

/* Where NPCs spawn, or where they go. Only the members that `type` names are read. */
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

#define THRONG_DEFAULT_DEF(type, def)                                                              \
    type def;                                                                                      \
    memset(&def, 0, sizeof def);                                                                   \
    def.size = sizeof def

typedef struct throng_zone_def {
    uint32_t size;
    const char *name;
    throng_rect rect;
    double cost; /* NPCs here are this many times slower, and routes weigh it; 1 to 15 */
} throng_zone_def;

static inline throng_zone_def throng_default_zone(void) {
    THRONG_DEFAULT_DEF(throng_zone_def, def);
    def.cost = 1;
    return def;
}

/* A grey image, stretched over the world. Give a file or pixels. */
typedef struct throng_layer_def {
    uint32_t size;
    const char *name;
    const char *file;
    const uint8_t *pixels; /* width * height, by rows */
    uint32_t width, height;
} throng_layer_def;

static inline throng_layer_def throng_default_layer(void) {
    THRONG_DEFAULT_DEF(throng_layer_def, def);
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
    const char *collision; /* the Tiled layer that holds the walls; NULL for "collision" */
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
    THRONG_DO_LEAVE = 9   /* be removed */
} throng_action;

typedef struct throng_transition_def {
    uint32_t size;
    const char
        *when;      /* conditions that must all hold, with commas between: "health < 2, arrived" */
    const char *to; /* a state of the same kind */
} throng_transition_def;

static inline throng_transition_def throng_default_transition(void) {
    THRONG_DEFAULT_DEF(throng_transition_def, def);
    return def;
}

typedef struct throng_state_def {
    uint32_t size;
    const char *name;
    throng_action action;
    const throng_transition_def *transitions; /* the first that holds wins */
    uint32_t transition_count;
    double speed;       /* a fraction of the kind's; 0 to 1 */
    throng_place goal;  /* in place of the group's */
    const char *target; /* sense only this group as enemies; may be NULL */
    const char *signal; /* raised on entering the state; may be NULL */
} throng_state_def;

static inline throng_state_def throng_default_state(void) {
    THRONG_DEFAULT_DEF(throng_state_def, def);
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
} throng_kind_def;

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
    THRONG_PLANNER_WINDOW = 8
} throng_planner_type;

/* For A* and D* Lite. Manhattan overestimates, so its routes may be longer than the shortest. */
typedef enum throng_heuristic {
    THRONG_HEURISTIC_OCTILE = 0,
    THRONG_HEURISTIC_EUCLIDEAN = 1,
    THRONG_HEURISTIC_MANHATTAN = 2
} throng_heuristic;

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
} throng_group_def;

static inline throng_group_def throng_default_group(void) {
    THRONG_DEFAULT_DEF(throng_group_def, def);
    def.count = 1;
    def.window_size = 10;
    return def;
}

typedef enum throng_event_type {
    THRONG_EVENT_BLOCK = 0,  /* rect */
    THRONG_EVENT_OPEN = 1,   /* rect */
    THRONG_EVENT_SIGNAL = 2, /* name */
    THRONG_EVENT_CLEAR = 3,  /* name */
    THRONG_EVENT_SPAWN = 4,  /* name of a group, and count */
    THRONG_EVENT_MOVE = 5    /* name of a group, and to */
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

/* Owned by the scenario. */
THRONG_API const throng_sim_def *throng_scenario_def(const throng_scenario *scenario);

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
    double length;
    uint64_t expanded; /* nodes */
    double cost;       /* the length, weighed by the costs of zones */
} throng_path;

/* A planner needs no OpenGL. `def` may be NULL. Its world must outlive it. Planners of one world
 * may run side by side on threads, and each follows the changes made to the world between its
 * queries. Only `astar`, `dstar` and `field` weigh the costs of zones: the others refuse a world
 * that has any. */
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

/* How to run a simulation. Nothing here changes a result. */
typedef struct throng_options {
    uint32_t size;
    throng_backend backend;
    /* For THRONG_BACKEND_GL. The host owns an OpenGL 4.3 context, which must be current in every
     * call on the simulation. The host's GL state is left as it was found. */
    throng_gl_loader gl_loader;
    uint32_t threads;   /* 0 for one on each core */
    bool delayed_reads; /* copy the NPCs out in every step, for frames that are THRONG_DELAYED */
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

/* Waits until the work of every step so far has ended. */
THRONG_API throng_status throng_sim_wait(throng_sim *sim, throng_error *error);

/* The number of steps taken. */
THRONG_API uint32_t throng_sim_tick(const throng_sim *sim);

/* Whether the signal that `until` names has been raised. */
THRONG_API bool throng_sim_ended(const throng_sim *sim);

/* These belong to the simulation. The definition, and every name in it, lasts until the next
 * throng_sim_replace_states. */
THRONG_API const throng_sim_def *throng_sim_get_def(const throng_sim *sim);
THRONG_API const throng_world *throng_sim_world(const throng_sim *sim);
THRONG_API const char *throng_sim_renderer(const throng_sim *sim);

/* ---- Commands -------------------------------------------------------------------------------- */
/* Commands act in the order given, before the next step. One that is refused changes nothing. The
 * same commands between the same steps give the same bits. A group is an index into the
 * definition's groups. An id is THRONG_ERROR_STALE once its NPC has been removed, or has been
 * reported to have left. */

/* Adds NPCs, with ids that count up from `first_id` (which may be NULL). `where` may be NULL, for
 * the group's own spawn. */
THRONG_API throng_status throng_sim_spawn(throng_sim *sim, uint32_t group, uint32_t count,
                                          const throng_place *where, uint32_t *first_id,
                                          throng_error *error);
THRONG_API throng_status throng_sim_remove(throng_sim *sim, const uint32_t *ids, size_t count,
                                           throng_error *error);

/* Gives NPCs a goal in place of their group's goal and route; NULL takes it back. They go there in
 * states that do `goto` or `patrol` and have no goal of their own. */
THRONG_API throng_status throng_sim_order(throng_sim *sim, const uint32_t *ids, size_t count,
                                          const throng_place *goal, throng_error *error);

/* The same, to chase one NPC. */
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

/* Blocks or opens whole cells of a flat world. */
THRONG_API throng_status throng_sim_set_blocked(throng_sim *sim, throng_rect cells, bool blocked,
                                                throng_error *error);

/* Rewrites whole cells of a layer, from cells.w * cells.h values by rows. */
THRONG_API throng_status throng_sim_set_layer(throng_sim *sim, const char *name, throng_rect cells,
                                              const uint8_t *values, throng_error *error);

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
    THRONG_REPORT_STATE = 0, /* it took a transition */
    THRONG_REPORT_HIT = 1,   /* it hit `other` */
    THRONG_REPORT_ARRIVED = 2,
    THRONG_REPORT_DIED = 3, /* its health reached 0 */
    THRONG_REPORT_LEFT = 4
} throng_report_type;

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

typedef struct throng_npc {
    uint32_t id;    /* counts from 0 in order of spawning, and is never used again */
    uint32_t group; /* an index into the definition's groups */
    uint32_t state; /* an index into the states of the group's kind */
    bool arrived;   /* at its current goal */
    throng_vec position, velocity;
    double health;
    double heading; /* 0 to 360 */
} throng_npc;

/* Every NPC that was present at one tick. It belongs to the simulation. It and what it gives last
 * until the next step or command. */
typedef struct throng_frame throng_frame;

/* THRONG_DELAYED needs the option `delayed_reads`. Before two steps have been taken it gives the
 * first tick. */
THRONG_API throng_status throng_sim_frame(throng_sim *sim, throng_timing timing,
                                          throng_frame **frame, throng_error *error);
THRONG_API uint32_t throng_frame_tick(const throng_frame *frame);

/* A hash of the whole state, equal on every back end: compare it to detect a desync. */
THRONG_API uint64_t throng_frame_hash(const throng_frame *frame);

/* All of them, in order of id. */
THRONG_API throng_status throng_frame_npcs(throng_frame *frame, const throng_npc **npcs,
                                           size_t *count, throng_error *error);
THRONG_API throng_status throng_frame_npc(throng_frame *frame, uint32_t id, throng_npc *npc,
                                          throng_error *error);

/* Those whose centre is within the circle, in order of id; good until the next such call. */
THRONG_API throng_status throng_frame_near(throng_frame *frame, throng_circle circle,
                                           const throng_npc **npcs, size_t *count,
                                           throng_error *error);

/* Short for the same calls on the frame of THRONG_NOW. */
THRONG_API throng_status throng_sim_hash(throng_sim *sim, uint64_t *hash, throng_error *error);
THRONG_API throng_status throng_sim_read_npcs(throng_sim *sim, const throng_npc **npcs,
                                              size_t *count, throng_error *error);

typedef struct throng_group_summary {
    uint32_t count;   /* spawned so far */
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
 * simulation, and holds until the next such call. Needs THRONG_BACKEND_GL. */
THRONG_API throng_status throng_sim_gl_instances(throng_sim *sim, uint32_t *buffer, size_t *count,
                                                 throng_error *error);

/* ---- Snapshots ------------------------------------------------------------------------------- */

/* Writes the whole simulation, its definition and world included. A failure leaves any file that
 * was at `path` as it was. */
THRONG_API throng_status throng_sim_save(throng_sim *sim, const char *path, throng_error *error);

/* Goes on from a snapshot, on either back end. The release that wrote it goes on bit for bit; a
 * later one keeps the world and every NPC, and plans again. */
THRONG_API throng_status throng_sim_load(const char *path, const throng_options *options,
                                         throng_sim **sim, throng_error *error);

#ifdef __cplusplus
}
#endif

#endif
