/* The hash of a frame. Its NPCs' hashes are added up, so their order does not matter. */
#include "base/random.h"
#include "sim/readback/frame.h"

enum {
    SUM_STRIDE = 8 /* so that each share's sum has a line of the cache to itself */
};

_Static_assert((int)TG_MAX_GROUPS <= (int)TG_HASH_GROUPS, "a back end is told of every group");

uint64_t tg_mix_variables(const tg_mirror *mirror, const tg_row *row, uint32_t slot,
                          uint64_t hash) {
    const uint32_t count =
        mirror->rows->variable_stride
            ? tg_archetype_of(mirror->model, (uint32_t)row->group)->kind->variable_count
            : 0;
    for (uint32_t i = 0; i < count; i++) {
        hash = tg_mix64(hash + (uint64_t)tg_wide_at(tg_rows_variables(mirror->rows, slot), i));
    }
    return hash;
}

static void add_hashes(const tg_mirror *mirror, tg_row_batch *batch, void *context) {
    uint64_t hashes[TG_ROW_BATCH];
    uint64_t sum = 0;
    tg_row_hashes(batch->rows, hashes);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->rows[i].flags & NPC_PRESENT) {
            sum += tg_mix_variables(mirror, &batch->rows[i], batch->first + i, hashes[i]);
        }
    }
    ((uint64_t *)context)[(size_t)batch->share * SUM_STRIDE] += sum;
}

static throng_status sum_on_threads(tg_mirror *mirror, int copy, uint32_t slots, uint64_t *sum,
                                    throng_error *error) {
    uint64_t sums[TG_MOST_SHARES * SUM_STRIDE] = {0};
    TG_TRY(tg_visit_batches(mirror, copy, slots, add_hashes, sums, error));
    for (size_t i = 0; i < TG_COUNT_OF(sums); i += SUM_STRIDE) {
        *sum += sums[i];
    }
    return THRONG_OK;
}

static throng_status sum_in_pass(tg_mirror *mirror, uint32_t slots, uint64_t *sum,
                                 throng_error *error) {
    int32_t variables[TG_HASH_GROUPS] = {0};
    for (uint32_t group = 0; group < mirror->model->def->group_count; group++) {
        variables[group] = (int32_t)tg_archetype_of(mirror->model, group)->kind->variable_count;
    }
    tg_params params = mirror->params;
    params.slot_count = (int32_t)slots;
    TG_TRY(tg_backend_check(mirror->backend, error));
    return mirror->backend->calls->hash(mirror->backend, &params, variables, sum, error);
}

/* A copy is where the CPU can read it already. */
static throng_status sum_npcs(const throng_frame *frame, uint64_t *sum, throng_error *error) {
    tg_mirror *mirror = frame->frames->mirror;
    int copy;
    TG_TRY(tg_frame_rows(frame, &copy, error));
    return copy == TG_LIVE && mirror->backend->calls->hash
               ? sum_in_pass(mirror, frame->slot_count, sum, error)
               : sum_on_threads(mirror, copy, frame->slot_count, sum, error);
}

throng_status tg_frame_mix_globals(const throng_frame *frame, uint64_t *hash, throng_error *error) {
    tg_wide globals[TG_MAX_GLOBALS] = {0};
    TG_TRY(tg_frame_globals(frame, globals, error));
    for (uint32_t i = 0; i < frame->frames->model->def->global_count; i++) {
        *hash = tg_mix64(*hash + (uint64_t)globals[i]);
    }
    return THRONG_OK;
}

throng_status tg_frame_hash(throng_frame *frame, uint64_t *hash, throng_error *error) {
    if (!frame->hashed) {
        uint64_t sum = 0;
        TG_TRY(tg_mirror_leave(frame->frames->mirror, sum_npcs(frame, &sum, error)));
        TG_TRY(tg_frame_mix_globals(frame, &sum, error));
        frame->hash += sum;
        frame->hashed = true;
    }
    *hash = frame->hash;
    return THRONG_OK;
}

/* With no status to return, it leaves any failure for the next call to give. */
uint64_t throng_frame_hash(const throng_frame *frame) {
    if (!frame) {
        return 0;
    }
    tg_frames *frames = frame->frames;
    throng_frame *own = frame->copy == TG_LIVE ? &frames->now : &frames->kept[frame->copy];
    uint64_t hash = 0;
    throng_error error;
    if (tg_frame_hash(own, &hash, &error) != THRONG_OK) {
        frames->mirror->backend->fault = error;
    }
    return hash;
}
