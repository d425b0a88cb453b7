/* What the simulation asks of a back end: to hold buffers and textures, and to run the passes. */
#ifndef TG_STATE_BACKEND_H
#define TG_STATE_BACKEND_H

#include "base/assert.h"
#include "base/threads.h"
#include "base/walk.h"
#include "state/known.h"
#include "world/world.h"

#define TG_NAME_BUFFER(name, unit) TG_BUFFER_##name,
typedef enum tg_buffer {
    BUFFERS(TG_NAME_BUFFER) TG_BUFFER_agent, /* the agent texture that was last written, by rows */
    TG_BUFFER_reports,                       /* one for odd ticks and one for even; only resized */
    TG_BUFFER_COUNT
} tg_buffer;

#define TG_NAME_PASS(name, stage, needs, work, count) TG_PASS_##name,
typedef enum tg_pass {
    ALL_PASSES(TG_NAME_PASS) TG_PASS_COUNT
} tg_pass;

enum {
    TG_DELAY = 2, /* the ticks after which the CPU sees a tick's reports */
    TG_COPIES = TG_DELAY + 1,
    TG_ASIDE = TG_COPIES, /* one more copy, of the rows as they were before a command */
    TG_ALL_COPIES,
    TG_LIVE = -1 /* in place of a copy */
};

/* A buffer with so many quads for each slot, or if it is `shared`, for all together. */
typedef struct tg_slot_store {
    tg_buffer buffer;
    size_t stride;
    bool shared;
} tg_slot_store;

/* Where a slot's quads start, and how many so many slots have. */
static inline size_t tg_store_start(tg_slot_store store, size_t slot) {
    return store.shared ? 0 : slot * store.stride;
}

static inline size_t tg_store_quads(tg_slot_store store, size_t slots) {
    return store.shared ? store.stride : slots * store.stride;
}

/* The same slots of some stores. Of the agent texture, take one slot or start at a row of it. */
typedef struct tg_slice {
    const tg_slot_store *stores;
    size_t store_count, first, count;
} tg_slice;

/* What passes must be ready for, from now on. */
typedef struct tg_feature_range {
    int32_t certain, possible; /* the second includes the first */
    int32_t tailored;          /* 1 for a crowd so large that they have shaders of their own */
    tg_known known;
} tg_feature_range;

enum {
    TG_HASH_GROUPS = 256
};

typedef struct tg_backend tg_backend;

typedef struct tg_backend_calls {
    void (*destroy)(tg_backend *backend);

    /* Ends a run of calls, and gives the host its state back. */
    void (*release)(tg_backend *backend);

    /* Grows a buffer to at least this size. What it held stays, and the rest is zero. */
    throng_status (*reserve)(tg_backend *backend, tg_buffer buffer, size_t quads,
                             throng_error *error);

    /* Of a buffer of BUFFERS, in quads. */
    size_t (*size)(const tg_backend *backend, tg_buffer buffer);
    void (*write)(tg_backend *backend, tg_buffer buffer, size_t first, size_t count,
                  const Quad *quads);

    /* Points at a slice's quads in each of its stores, until the next such call or the release.
     * It waits for the device, and fails unless that has done all that came before. */
    throng_status (*view)(tg_backend *backend, int copy, tg_slice slice, const Quad **quads,
                          throng_error *error);

    /* Sets a slice that starts at slot 0 aside as a copy, without waiting. */
    throng_status (*keep)(tg_backend *backend, int copy, tg_slice slice, throng_error *error);

    /* Gives the world texture so many planes at least. All must then be written again. */
    throng_status (*reserve_planes)(tg_backend *backend, int32_t planes, throng_error *error);

    /* Rewrites part of a plane of the world texture. `texels` is the whole plane. It must last, and
     * change only just before such a call. */
    void (*write_world)(tg_backend *backend, int32_t plane, tg_cells cells, const uint8_t *texels);

    /* `table` must last until the next such call. */
    throng_status (*write_fsm)(tg_backend *backend, const uint16_t *table, uint32_t columns,
                               uint32_t rows, throng_error *error);

    /* Zeroes the start of a buffer: for TG_BUFFER_reports, that of this tick. */
    void (*clear)(tg_backend *backend, tg_buffer buffer, uint32_t tick, size_t quads);

    /* Starts so many invocations of a pass. */
    throng_status (*run)(tg_backend *backend, tg_pass pass, int32_t count, const tg_params *params,
                         throng_error *error);

    /* Follows the last pass of a tick. */
    throng_status (*end_tick)(tg_backend *backend, uint32_t tick, throng_error *error);

    /* Waits for the reports of one of the last two ticks. They last until the next call. */
    throng_status (*reports)(tg_backend *backend, uint32_t tick, const Quad **quads, size_t *count,
                             throng_error *error);

    /* For timing: it takes the device's word that the passes have ended. */
    throng_status (*wait)(tg_backend *backend, throng_error *error);

    /* The sum of the hashes of those present, given how many variables each of TG_HASH_GROUPS
     * groups has. It waits, as `view` does. NULL for a back end whose rows are as quick to read. */
    throng_status (*hash)(tg_backend *backend, const tg_params *params, const int32_t *variables,
                          uint64_t *sum, throng_error *error);

    /* NULL for a back end with nothing to lend. */
    throng_status (*instances)(tg_backend *backend, const tg_params *params, uint32_t *buffer,
                               throng_error *error);
} tg_backend_calls;

struct tg_backend {
    const tg_backend_calls *calls;
    char renderer[256];
    tg_feature_range features;
    size_t ordered_bins_a_slot; /* the most that it is worth its while to put in order */
    bool by_the_rules;  /* for tests: the CPU runs the passes as they are written, with no short cut
                         */
    bool fallible;      /* what it gives back may be anything, and must be checked */
    throng_error fault; /* why it can do no more, if its status says so */
};

/* Records that the device has failed for good, with this sign of it. Gives THRONG_ERROR_GL. */
throng_status tg_backend_fail(tg_backend *backend, const char *sign, throng_error *error);

/* Gives that failure again, if there has been one. */
throng_status tg_backend_check(const tg_backend *backend, throng_error *error);

/* What stays the same for the life of a back end. */
typedef struct tg_backend_def {
    int32_t dims;
    int32_t width, height, planes; /* of the world texture, which may gain planes */
    tg_thread_pool *threads;
    throng_gl_loader gl_loader;
    bool saves_gl_state;
} tg_backend_def;

#endif
