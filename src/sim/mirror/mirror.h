/* The host's side of all that a back end holds: what it has, and what is still to be sent. */
#ifndef TG_SIM_MIRROR_MIRROR_H
#define TG_SIM_MIRROR_MIRROR_H

#include "sim/mirror/ground.h"
#include "sim/mirror/outbox.h"
#include "sim/mirror/pool.h"
#include "sim/mirror/roster.h"
#include "sim/mirror/terrain.h"
#include "sim/model/model.h"
#include "state/row.h"

/* The rows of the FSM texture that each group's states have. */
typedef struct tg_state_rows {
    struct {
        uint16_t first, count;
    } of[TG_MAX_GROUPS];
} tg_state_rows;

/* Where the rows of the host's frame of THRONG_NOW are. */
typedef enum tg_lending {
    TG_LENDS_NONE,
    TG_LENDS_LIVE,
    TG_LENDS_ASIDE
} tg_lending;

struct tg_mirror {
    tg_model *model;
    tg_backend *backend;
    tg_thread_pool *threads;
    tg_rows *rows;
    tg_params params; /* of the coming step */

    uint32_t tick;
    uint32_t signals[TG_MAX_SIGNALS / 32];
    uint64_t edition; /* counts steps and commands, so that what was read before them is stale */
    bool failed;      /* it no longer agrees with the back end */
    bool compiled;    /* its passes have been, for the back end's range of features */
    bool started;     /* it has been set up */
    bool expects_commands;
    tg_state_rows state_rows, kept_state_rows[TG_ALL_COPIES];
    tg_lending lending;

    TG_ARRAY(Quad) tables;
    tg_ground ground;
    tg_terrains terrains;
    tg_pool pool;
    tg_roster roster;
    tg_outbox outbox;
};

/* It takes the back end. Free it on failure too. */
throng_status tg_mirror_init(tg_mirror *mirror, tg_model *model, tg_backend *backend,
                             throng_error *error);
void tg_mirror_free(tg_mirror *mirror);
void tg_mirror_walk(tg_walk *walk, tg_mirror *mirror);

/* Follows tg_model_compile. */
throng_status tg_mirror_take_model(tg_mirror *mirror, throng_error *error);

/* Sends the back end all that has changed. */
throng_status tg_mirror_flush(tg_mirror *mirror, throng_error *error);

/* rows.c: the way that whole rows come back, of empty slots too. Each has been checked, so that its
 * fields may be used as indices. */
typedef void tg_row_visitor(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context);
throng_status tg_visit_rows(tg_mirror *mirror, int copy, uint32_t slots, tg_row_visitor *visit,
                            void *context, throng_error *error);

/* rows.c: the same on all threads, in batches that the visitor may overwrite. */
typedef struct tg_row_batch {
    tg_row rows[TG_ROW_BATCH]; /* those past the count have no flags */
    uint32_t first, count;
    uint32_t share; /* below TG_MOST_SHARES; no two calls at once have the same */
} tg_row_batch;
typedef void tg_batch_visitor(const tg_mirror *mirror, tg_row_batch *batch, void *context);
throng_status tg_visit_batches(tg_mirror *mirror, int copy, uint32_t slots, tg_batch_visitor *visit,
                               void *context, throng_error *error);

/* rows.c: records that the back end gave a row that no NPC could have. */
throng_status tg_refuse_rows(tg_mirror *mirror, throng_error *error);

/* rows.c: reads one, into the start of `rows->items`. */
throng_status tg_read_row(tg_mirror *mirror, int copy, uint32_t slot, throng_error *error);

/* rows.c: reads all, and writes them back as they are edited. */
typedef void tg_row_editor(tg_mirror *mirror, tg_row *row, uint32_t slot, void *context);
throng_status tg_edit_rows(tg_mirror *mirror, tg_row_editor *edit, void *context,
                           throng_error *error);

/* rows.c: sets all aside as a copy, without waiting. */
throng_status tg_keep_rows(tg_mirror *mirror, int copy, throng_error *error);

/* rows.c: comes before any change of the rows between steps, so that a frame outlasts it. */
throng_status tg_set_rows_aside(tg_mirror *mirror, throng_error *error);

/* rows.c: waits for the back end, and fails unless it has done all its work. */
throng_status tg_mirror_wait(tg_mirror *mirror, throng_error *error);

/* values.c: tells the passes of the compiled behaviour. */
void tg_values_take_program(tg_mirror *mirror);

/* values.c: gives the globals and the living layers their starting values. */
throng_status tg_values_start(tg_mirror *mirror, throng_error *error);

/* values.c: makes room for the behaviour of so many slots. */
throng_status tg_values_fit_buffers(tg_mirror *mirror, size_t slots, throng_error *error);

/* values.c: a living layer, by its plane, in whole cells and by rows. Reading waits for the GPU,
 * and its result lasts until the next call of the back end: each cell's value starts a quad. */
throng_status tg_layer_view(tg_mirror *mirror, int32_t plane, int32_t first_row, int32_t rows,
                            const Quad **cells, throng_error *error);
typedef tg_wide tg_cell_source(size_t index, void *context);
void tg_layer_write(tg_mirror *mirror, uint32_t layer, tg_cells cells, tg_cell_source *source,
                    void *context);
void tg_global_write(tg_mirror *mirror, uint32_t global, tg_wide value);

/* outbox.c: runs a blast on every slot, once all else has been sent. */
throng_status tg_outbox_blast(tg_mirror *mirror, BlastCommand blast, throng_error *error);

/* features.c: tells the back end what its passes must be ready for, unless they are. */
void tg_features_foresee(tg_mirror *mirror, bool has_new_tables);

/* known.c: whether passes should be tailored, and if they are, to what, given the features that may
 * be used. */
bool tg_is_worth_tailoring(const tg_mirror *mirror);
tg_known tg_known_of(const tg_mirror *mirror, int32_t features);

/* tables.c: sends them, if they are stale. */
throng_status tg_tables_send(tg_mirror *mirror, throng_error *error);

/* bins.c: sets the TABLE_FEATURES as they will be once there are so many slots. */
void tg_bins_foresee(tg_mirror *mirror, size_t slots);

/* bins.c: lays out the table of bins for the slots that there are, and makes room for it. */
throng_status tg_bins_lay_out(tg_mirror *mirror, throng_error *error);

/* Every public call that may reach the back end starts and ends with these. */
static inline throng_status tg_mirror_enter(const tg_mirror *mirror, throng_error *error) {
    TG_TRY(tg_backend_check(mirror->backend, error));
    return mirror->failed ? TG_FAIL(error, THRONG_ERROR_INPUT,
                                    "the simulation has failed, and can only be destroyed")
                          : THRONG_OK;
}

static inline throng_status tg_mirror_leave(tg_mirror *mirror, throng_status status) {
    mirror->backend->calls->release(mirror->backend);
    return status;
}

/* For work that cannot be taken back once it has begun. */
static inline throng_status tg_or_fail(tg_mirror *mirror, throng_status status) {
    mirror->failed |= status != THRONG_OK;
    return status;
}

static inline void tg_set_signal(tg_mirror *mirror, int32_t signal, bool raised) {
    TG_ASSERT(signal < TG_MAX_SIGNALS);
    if (signal >= 0) {
        const uint32_t bit = 1U << (signal % 32);
        uint32_t *word = &mirror->signals[signal / 32];
        *word = raised ? *word | bit : *word & ~bit;
    }
}

static inline bool tg_has_signal(const tg_mirror *mirror, int32_t signal) {
    return signal >= 0 && (mirror->signals[signal / 32] >> (signal % 32) & 1);
}

/* Its far edges count as in it. */
static inline bool tg_is_in_world(const tg_mirror *mirror, tg_point at) {
    const tg_params *params = &mirror->params;
    return (uint32_t)at.x <= (uint32_t)params->width * CELL &&
           (uint32_t)at.y <= (uint32_t)params->height * CELL &&
           (uint32_t)at.z <= (uint32_t)params->depth * CELL;
}

static inline tg_npc_info *tg_info_of(const tg_mirror *mirror, uint32_t slot) {
    TG_ASSERT(slot < mirror->roster.used);
    return &mirror->roster.infos[slot];
}

static inline bool tg_is_on_roster(const tg_mirror *mirror, uint32_t slot, uint32_t id) {
    return slot != TG_NO_SLOT && tg_info_of(mirror, slot)->standing != TG_VACANT &&
           tg_info_of(mirror, slot)->id == id;
}

#endif
