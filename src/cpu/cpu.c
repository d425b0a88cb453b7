#include "cpu/cpu.h"

#include <stdio.h>

#include "base/error.h"
#include "cpu/allot.h"

typedef struct cpu_buffer {
    Quad *quads;
    size_t size;
} cpu_buffer;

typedef struct cpu {
    tg_backend base;
    tg_thread_pool *threads;
    int32_t dims;
    tg_env env;
    cpu_buffer buffers[TG_BUFFER_reports];
    cpu_buffer reports[TG_DELAY];
    cpu_buffer copies[TG_ALL_COPIES][TG_BUFFER_reports];
    const uint8_t *planes[MOST_PLANES];
} cpu;

static cpu *cpu_of(tg_backend *backend) {
    return (cpu *)backend;
}

static void destroy(tg_backend *backend) {
    cpu *self = cpu_of(backend);
    for (int buffer = 0; buffer < TG_BUFFER_reports; buffer++) {
        tg_free(self->buffers[buffer].quads);
        for (int copy = 0; copy < TG_ALL_COPIES; copy++) {
            tg_free(self->copies[copy][buffer].quads);
        }
    }
    for (int i = 0; i < TG_DELAY; i++) {
        tg_free(self->reports[i].quads);
    }
    tg_free(self);
}

static void release(tg_backend *backend) {
    (void)backend;
}

/* Fresh zeroed memory costs nothing until it is touched, which realloc and memset would do. */
static throng_status grow(cpu_buffer *buffer, size_t size, size_t kept, throng_error *error) {
    if (size <= buffer->size) {
        return THRONG_OK;
    }
    Quad *quads = tg_allocate(size + TG_SPARE_QUADS, sizeof *quads);
    if (!quads) {
        return TG_FAIL_MEMORY(error, "the NPCs");
    }
    if (kept) {
        memcpy(quads, buffer->quads, kept * sizeof *quads);
    }
    tg_free(buffer->quads);
    *buffer = (cpu_buffer){quads, size};
    return THRONG_OK;
}

static throng_status reserve(tg_backend *backend, tg_buffer buffer, size_t quads,
                             throng_error *error) {
    cpu *self = cpu_of(backend);
    if (buffer != TG_BUFFER_reports) {
        return grow(&self->buffers[buffer], quads, self->buffers[buffer].size, error);
    }
    for (int i = 0; i < TG_DELAY; i++) {
        cpu_buffer *reports = &self->reports[i];
        TG_TRY(grow(reports, quads, reports->size ? 1 + (size_t)reports->quads->x : 0, error));
    }
    return THRONG_OK;
}

static size_t size_of(const tg_backend *backend, tg_buffer buffer) {
    return ((const cpu *)backend)->buffers[buffer].size;
}

static void write_quads(tg_backend *backend, tg_buffer buffer, size_t first, size_t count,
                        const Quad *quads) {
    TG_ASSERT(first + count <= cpu_of(backend)->buffers[buffer].size);
    memcpy(cpu_of(backend)->buffers[buffer].quads + first, quads, count * sizeof *quads);
}

static throng_status view(tg_backend *backend, int copy, tg_slice slice, const Quad **quads,
                          throng_error *error) {
    (void)error;
    const cpu *self = cpu_of(backend);
    const cpu_buffer *buffers = copy == TG_LIVE ? self->buffers : self->copies[copy];
    for (size_t i = 0; i < slice.store_count; i++) {
        const tg_slot_store store = slice.stores[i];
        if (tg_store_quads(store, slice.count)) {
            TG_ASSERT(tg_store_quads(store, slice.first + slice.count) <=
                      buffers[store.buffer].size);
            quads[i] = buffers[store.buffer].quads + tg_store_start(store, slice.first);
        }
    }
    return THRONG_OK;
}

static throng_status keep(tg_backend *backend, int copy, tg_slice slice, throng_error *error) {
    cpu *self = cpu_of(backend);
    for (size_t i = 0; i < slice.store_count; i++) {
        const cpu_buffer *live = &self->buffers[slice.stores[i].buffer];
        cpu_buffer *kept = &self->copies[copy][slice.stores[i].buffer];
        const size_t quads = tg_store_quads(slice.stores[i], slice.count);
        if (quads) {
            TG_TRY(grow(kept, live->size, 0, error));
            memcpy(kept->quads, live->quads, quads * sizeof(Quad));
        }
    }
    return THRONG_OK;
}

static throng_status reserve_planes(tg_backend *backend, int32_t planes, throng_error *error) {
    (void)backend;
    (void)planes;
    (void)error;
    return THRONG_OK;
}

static void write_world(tg_backend *backend, int32_t plane, tg_cells cells, const uint8_t *texels) {
    (void)cells;
    cpu_of(backend)->planes[plane] = texels;
}

static throng_status write_fsm(tg_backend *backend, const uint16_t *table, uint32_t columns,
                               uint32_t rows, throng_error *error) {
    (void)rows;
    (void)error;
    cpu_of(backend)->env.fsm = table;
    cpu_of(backend)->env.fsm_columns = columns;
    return THRONG_OK;
}

static const cpu_buffer *buffer_of(const cpu *self, tg_buffer buffer, uint32_t tick) {
    return buffer == TG_BUFFER_reports ? &self->reports[tick % TG_DELAY] : &self->buffers[buffer];
}

typedef struct job {
    const tg_env *env;
    tg_pass_fn *pass;
    int count, share;
} job;

static void run_share(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const job *work = context;
    const int first = (int)item * work->share;
    work->pass(work->env, first, tg_min(first + work->share, work->count));
}

/* A share is about as much work as is worth handing to another thread. */
enum {
    CLEAR_SHARE = 16384,
    LIGHT_SHARE = 2048,
    HEAVY_SHARE = 128
};

static void spread(cpu *self, const tg_env *env, tg_pass_fn *pass, int count, int share) {
    job work = {env, pass, count,
                tg_max(share, count / 64 / (int)tg_thread_pool_size(self->threads))};
    tg_thread_pool_run(self->threads, run_share, &work,
                       (uint32_t)((count + work.share - 1) / work.share));
}

static void clear_first_buffer(const tg_env *env, int first, int end) {
    memset(env->buffers[0] + first, 0, (size_t)(end - first) * sizeof(Quad));
}

static void clear(tg_backend *backend, tg_buffer buffer, uint32_t tick, size_t quads) {
    const cpu_buffer *cleared = buffer_of(cpu_of(backend), buffer, tick);
    TG_ASSERT(quads <= cleared->size);
    spread(cpu_of(backend), &(tg_env){.buffers = {cleared->quads}}, clear_first_buffer, (int)quads,
           CLEAR_SHARE);
}

#if defined(TG_AVX2)
static bool has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#endif

/* What the back end's name says of a build that is slower than it could be. */
static const char *handicap(void) {
#if defined(TG_AVX2) && !defined(TG_LANES)
    return has_avx2() ? ", built without its vector code" : "";
#else
    return "";
#endif
}

static const tg_rules *fastest_rules(int32_t dims, int32_t features) {
#if defined(TG_AVX2)
    if (has_avx2()) {
        if (dims == 3) {
            return &tg_avx2_rules_3d;
        }
        return features & ~TG_WALKING_FEATURES ? &tg_avx2_rules_2d : &tg_avx2_rules_walking;
    }
#endif
    (void)features;
    return tg_rules_for(dims);
}

static throng_status run(tg_backend *backend, tg_pass pass, int32_t count, const tg_params *params,
                         throng_error *error) {
#define LIST_SHARE(name, stage, needs, work, count) work##_SHARE,
    static const int shares[] = {ALL_PASSES(LIST_SHARE)};
    (void)error;
    cpu *self = cpu_of(backend);
    self->env.params = *params;
    self->env.by_the_rules = backend->by_the_rules;
    self->env.params.report_room = (int32_t)self->reports[0].size - 1;
    for (int buffer = 0; buffer < TG_BUFFER_COUNT; buffer++) {
        const cpu_buffer *held = buffer_of(self, (tg_buffer)buffer, (uint32_t)params->tick);
        self->env.buffers[buffer] = held->quads;
        self->env.sizes[buffer] = held->size;
    }
    if (pass == TG_PASS_bin_allot && !any_of(params->features, FEATURE_UNORDERED)) {
        tg_allot_in_order(self->threads, self->buffers[TG_BUFFER_bins].quads, params->bin_count);
        return THRONG_OK;
    }
    const tg_rules *rules = backend->by_the_rules ? tg_rules_for(self->dims)
                                                  : fastest_rules(self->dims, params->features);
    spread(self, &self->env, rules->passes[pass], count, shares[pass]);
    return THRONG_OK;
}

static throng_status end_tick(tg_backend *backend, uint32_t tick, throng_error *error) {
    (void)backend;
    (void)tick;
    (void)error;
    return THRONG_OK;
}

static throng_status give_reports(tg_backend *backend, uint32_t tick, const Quad **quads,
                                  size_t *count, throng_error *error) {
    (void)error;
    const Quad *reports = cpu_of(backend)->reports[tick % TG_DELAY].quads;
    *quads = reports + 1;
    *count = (size_t)reports->x;
    return THRONG_OK;
}

static throng_status wait_for_passes(tg_backend *backend, throng_error *error) {
    (void)backend;
    (void)error;
    return THRONG_OK;
}

static const tg_backend_calls calls = {.destroy = destroy,
                                       .release = release,
                                       .reserve = reserve,
                                       .size = size_of,
                                       .write = write_quads,
                                       .view = view,
                                       .keep = keep,
                                       .reserve_planes = reserve_planes,
                                       .write_world = write_world,
                                       .write_fsm = write_fsm,
                                       .clear = clear,
                                       .run = run,
                                       .end_tick = end_tick,
                                       .reports = give_reports,
                                       .wait = wait_for_passes};

throng_status tg_cpu_create(const tg_backend_def *def, tg_backend **backend, throng_error *error) {
    cpu *self = tg_allocate(1, sizeof *self);
    if (!self) {
        return TG_FAIL_MEMORY(error, "the back end");
    }
    const uint32_t threads = tg_thread_pool_size(def->threads);
    (void)snprintf(self->base.renderer, sizeof self->base.renderer, "CPU, %u thread%s%s", threads,
                   threads == 1 ? "" : "s", handicap());
    self->base.calls = &calls;
    self->base.ordered_bins_a_slot = def->dims == 3 ? 192 : 8; /* in 3D a search reads more */
    self->threads = def->threads;
    self->dims = def->dims;
    self->env.planes = self->planes;
    *backend = &self->base;
    return THRONG_OK;
}
