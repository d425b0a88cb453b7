/* Reading NPCs back. A frame reads only what it is asked for. */
#ifndef TG_SIM_READBACK_FRAME_H
#define TG_SIM_READBACK_FRAME_H

#include "sim/mirror/mirror.h"
#include "world/ray.h"

typedef struct tg_frames tg_frames;

struct throng_frame {
    tg_frames *frames;
    int copy; /* or TG_LIVE; but see tg_frame_rows */
    uint32_t tick, slot_count;
    uint64_t edition;
    uint64_t hash; /* of all but the NPCs, until `hashed` */
    bool hashed, counted, listed, indexed;
    /* For each row that the FSM texture had then: the state that it is now, and whether it was the
     * first of its kind. */
    uint32_t row_count;
    uint8_t states[TG_MAX_ROWS];
    bool starts_kind[TG_MAX_ROWS];
    TG_ARRAY(uint32_t) slots; /* of those present, in order of id, once `counted` */
    TG_ARRAY(throng_npc) npcs;
    TG_ARRAY(throng_npc) near;
    tg_ray_tree bodies; /* of `npcs`, once `indexed` */
};

struct tg_frames {
    const tg_model *model;
    tg_mirror *mirror;
    bool delayed_reads;
    uint32_t first_tick; /* of this run: 0, or that of its snapshot */
    throng_frame kept[TG_COPIES];
    throng_frame now;         /* the host's, which outlasts commands */
    throng_frame glance;      /* for calls that read the present without giving the host a frame */
    tg_ray_tree shapes;       /* the world's circles and boxes */
    uint64_t shapes_revision; /* 1 + the world's, when that was made */
};

void tg_frames_free(tg_frames *frames);

/* Sets the present tick aside, if delayed reads are wanted. */
throng_status tg_frame_keep(tg_frames *frames, throng_error *error);

/* The frame of the present, with every command carried out. */
throng_status tg_frame_now(tg_frames *frames, throng_frame **frame, throng_error *error);

/* The same, for one call. It leaves the host's frame as it is. */
throng_status tg_frame_glance(tg_frames *frames, throng_frame **frame, throng_error *error);

/* Gives the copy that holds a frame's rows now, or TG_LIVE. Leave the mirror after it. */
throng_status tg_frame_rows(const throng_frame *frame, int *copy, throng_error *error);

/* Comes before a new FSM is taken. `states` has the new state of each of the present rows. */
void tg_frames_restate(tg_frames *frames, const uint8_t *states);

/* Follows a restore, which has overwritten `frames`: it takes back the memory of `before`. */
void tg_frames_follow_restore(tg_frames *frames, const tg_frames *before);

throng_status tg_frame_visit(const throng_frame *frame, tg_row_visitor *visit, void *context,
                             throng_error *error);

/* Fetches the row of one that is present, as tg_read_row does. Leave the mirror after it. */
throng_status tg_frame_read(const throng_frame *frame, uint32_t id, throng_error *error);

/* Gives them all. */
throng_status tg_frame_globals(const throng_frame *frame, tg_wide *values, throng_error *error);

/* hash.c: these fold values into a hash: those of a row that is being visited, and the globals. */
uint64_t tg_mix_variables(const tg_mirror *mirror, const tg_row *row, uint32_t slot, uint64_t hash);
throng_status tg_frame_mix_globals(const throng_frame *frame, uint64_t *hash, throng_error *error);

/* variables.c: the number of a variable in the scenario, or an error that names the nearest. */
throng_status tg_find_variable(const tg_model *model, const char *name, int32_t *variable,
                               throng_error *error);

throng_status tg_frame_hash(throng_frame *frame, uint64_t *hash, throng_error *error);
throng_npc tg_frame_describe(const throng_frame *frame, const tg_row *row);
double tg_degrees_of(const tg_model *model, int32_t heading);

/* present.c: fetches these stores of all its slots, with those that say who is in each. Leave the
 * mirror after it, and after the next two, which read what it fetched. */
throng_status tg_frame_fetch(const throng_frame *frame, tg_store_set stores, throng_error *error);

/* present.c: fills in its `slots`, unless that is done. */
throng_status tg_frame_count(throng_frame *frame, throng_error *error);

/* present.c: gives the slot of each of these, who must be present. */
throng_status tg_frame_find(const throng_frame *frame, const uint32_t *ids, size_t count,
                            uint32_t *slots, throng_error *error);

/* Makes a row as it would be in any slot and with its way anywhere in the pool: its quarry is an
 * id, and its cursor counts from the start of its way. */
void tg_make_portable(const tg_mirror *mirror, tg_row *row, uint32_t slot);

/* Gives such a row for every slot, for tg_free(). */
throng_status tg_read_portable_rows(tg_mirror *mirror, tg_row **rows, throng_error *error);

#endif
