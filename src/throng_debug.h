/* What the program and the tests may see beyond throng.h. Not installed, and free to change. */
#ifndef THRONG_DEBUG_H
#define THRONG_DEBUG_H

#include "throng.h"

typedef struct tg_difference {
    bool found;
    uint32_t tick;
    uint32_t id;        /* the lowest that differs; UINT32_MAX for a difference outside the NPCs */
    const char *field;  /* such as "x" or "health" */
    uint32_t values[2]; /* as stored, in the first and the second simulation */
} tg_difference;

/* Reads two simulations of one definition back, and compares every field of every NPC. */
throng_status tg_debug_compare(throng_sim *first, throng_sim *second, tg_difference *difference,
                               throng_error *error);

/* Adds to one stored field of one NPC in the back end, to plant a difference. From then on what
 * comes back is not checked, since it may be what no NPC could be. */
throng_status tg_debug_nudge(throng_sim *sim, uint32_t id, const char *field, int32_t amount,
                             throng_error *error);

enum {
    TG_DEBUG_CONDITIONS = 12,
    TG_DEBUG_ROUTE = 256,
    TG_DEBUG_TEXT = 128
};

/* Why an NPC does what it does. */
typedef struct tg_inspection {
    throng_npc npc;
    double seconds_in_state;
    const char *navigation; /* such as "on a route" */
    uint32_t condition_count;
    struct {
        char text[TG_DEBUG_TEXT];
        bool holds;
    } conditions[TG_DEBUG_CONDITIONS]; /* of its state, as they stand */
    uint32_t route_count;
    throng_vec route[TG_DEBUG_ROUTE]; /* what lies ahead of it */
} tg_inspection;

/* Reads only this NPC back. */
throng_status tg_debug_inspect(throng_sim *sim, uint32_t id, tg_inspection *inspection,
                               throng_error *error);

/* Fills `ends` with two points for each leg of the routes in use, and gives the number of legs. */
size_t tg_debug_routes(const throng_sim *sim, throng_vec *ends, size_t most_legs);

/* The flow field (path/field/field.h) with this index; NULL past the last. */
const struct tg_field *tg_debug_field(const throng_sim *sim, uint32_t index);

/* Stands for what all cells now cost a group, or THRONG_NOBODY: while it is the same, so are they.
 * It is 0 if none has a cost. */
uint64_t tg_debug_terrain(const throng_sim *sim, uint32_t group);

typedef enum tg_debug_texture_name {
    TG_DEBUG_WORLD, /* 0 for a wall, or else the distance to one, in cells */
    TG_DEBUG_AGENT, /* 0 for no NPC, or else 1 + the row of its state */
    TG_DEBUG_FSM    /* the next state, with the rule that fires in the high byte */
} tg_debug_texture_name;

/* Gives the texels of one of the decision's textures, by rows, for throng_bytes_free(). */
throng_status tg_debug_texture(throng_sim *sim, tg_debug_texture_name name, uint16_t **texels,
                               uint32_t *width, uint32_t *height, throng_error *error);

enum {
    TG_DEBUG_PASSES = 6
};

typedef struct tg_pass_times {
    const char *names[TG_DEBUG_PASSES]; /* command, bin, sense, decide, move, report */
    double ms[TG_DEBUG_PASSES];         /* of the last step */
} tg_pass_times;

/* While it is on, each step waits for every pass to end, which slows a GPU a little. */
void tg_debug_time_passes(throng_sim *sim, bool on);
tg_pass_times tg_debug_pass_times(const throng_sim *sim);

/* The time that it has spent so far in work that its threads share. */
double tg_debug_shared_ms(const throng_sim *sim);

/* The ids given so far. The groups' counts add up to more, once some have become others. */
uint32_t tg_debug_spawned(const throng_sim *sim);

/* Whether any transition has a `spawn`. */
bool tg_debug_breeds(const throng_sim *sim);

/* Finds the faults of a definition that only starting it shows, with one NPC in each group. */
throng_status tg_debug_try_start(const throng_sim_def *def, throng_error *error);

/* Part of the message of a THRONG_ERROR_GL that is no fault of the work that was asked for. */
#define TG_GPU_STOPPED "has stopped working"

#endif
