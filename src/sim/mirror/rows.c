/* Reading rows back, and checking them: a GPU that has failed may give anything. */
#include "sim/mirror/mirror.h"

enum {
    FASTEST = 2 * TG_MAX_STEP * TG_ONE
};

static bool is_slow(int32_t speed) {
    return speed >= -FASTEST && speed <= FASTEST;
}

/* A copy's ways and goals may have gone since, and nothing looks them up. */
static bool has_known_way(const tg_mirror *mirror, const tg_row *row) {
    const size_t goals = mirror->model->goals.list.count;
    const int mode = tg_row_mode(row);
    return (size_t)current_goal(*row) < goals && (size_t)ordered_goal(*row) < goals &&
           mode < MODE_COUNT &&
           row->quarry > quarry_for_link(2 * (int32_t)mirror->model->world->links.count) &&
           row->quarry < (int32_t)mirror->roster.used &&
           (!is_among(mode, MODES_IN_POOL) || (size_t)row->cursor < mirror->pool.quads.count);
}

static bool is_possible(const tg_mirror *mirror, const tg_row *row, uint32_t slot, int copy) {
    const tg_npc_info *info = tg_info_of(mirror, slot);
    const int32_t standing = row->flags & (NPC_PRESENT | NPC_REMOVED);
    if (!standing && (copy != TG_LIVE || info->standing == TG_VACANT)) {
        return !row->flags;
    }
    const tg_state_rows *states =
        copy == TG_LIVE ? &mirror->state_rows : &mirror->kept_state_rows[copy];
    const bool may_become = any_of(mirror->params.features, FEATURE_BECOME) &&
                            (uint32_t)row->group < mirror->model->def->group_count;
    const int32_t group = may_become ? row->group : info->group;
    const bool in_state = tg_row_state(row) - states->of[group].first < states->of[group].count;
    return info->standing != TG_VACANT && (uint32_t)row->id == info->id && row->group == group &&
           standing != (NPC_PRESENT | NPC_REMOVED) &&
           (standing ? in_state : !row->flags && (in_state || !row->state)) &&
           tg_is_in_world(mirror, tg_row_position(row)) &&
           tg_is_in_world(mirror, (tg_point){row->seen_x, row->seen_y, row->seen_z}) &&
           is_slow(row->vx) && is_slow(row->vy) && is_slow(row->vz) &&
           (uint32_t)row->heading >> 28 <= TG_MOST_HEADING_SCALE &&
           (row->health | row->entered_tick | row->progress_tick) >= 0 && row->shot_tick >= -1 &&
           (copy != TG_LIVE || !standing || has_known_way(mirror, row));
}

/* False if any cannot be. */
static bool unpack_checked(const tg_mirror *mirror, int copy, uint32_t first, uint32_t count,
                           tg_row *rows) {
    tg_rows_unpack(mirror->rows, first, count, rows);
    for (uint32_t i = 0; i < count && mirror->backend->fallible; i++) {
        if (!is_possible(mirror, &rows[i], first + i, copy)) {
            return false;
        }
    }
    return true;
}

throng_status tg_refuse_rows(tg_mirror *mirror, throng_error *error) {
    return tg_backend_fail(mirror->backend, "it gave back an NPC that cannot be", error);
}

static throng_status unpack(tg_mirror *mirror, int copy, uint32_t first, uint32_t count,
                            throng_error *error) {
    return unpack_checked(mirror, copy, first, count, mirror->rows->items)
               ? THRONG_OK
               : tg_refuse_rows(mirror, error);
}

/* Puts the chunk that starts at slot `first` in `rows->items`. Take them in order. */
static throng_status read_chunk(tg_mirror *mirror, int copy, uint32_t first, uint32_t slots,
                                uint32_t *count, throng_error *error) {
    const uint32_t left = slots - first;
    *count = left < TG_ROW_CHUNK ? left : TG_ROW_CHUNK;
    if (first % TG_ROW_BLOCK == 0) {
        TG_TRY(tg_rows_fetch(mirror->rows, copy, first, left < TG_ROW_BLOCK ? left : TG_ROW_BLOCK,
                             error));
    }
    return unpack(mirror, copy, first, *count, error);
}

throng_status tg_visit_rows(tg_mirror *mirror, int copy, uint32_t slots, tg_row_visitor *visit,
                            void *context, throng_error *error) {
    for (uint32_t first = 0, count; first < slots; first += count) {
        TG_TRY(read_chunk(mirror, copy, first, slots, &count, error));
        for (uint32_t i = 0; i < count; i++) {
            visit(mirror, &mirror->rows->items[i], first + i, context);
        }
    }
    return THRONG_OK;
}

typedef struct batch_visit {
    const tg_mirror *mirror;
    int copy;
    tg_batch_visitor *visit;
    void *context;
    int32_t refusals;
} batch_visit;

static void visit_share(void *context, tg_share share) {
    batch_visit *job = context;
    tg_row_batch batch = {.share = share.index};
    for (size_t at = share.first; at < share.end; at += TG_ROW_BATCH) {
        batch.first = (uint32_t)(job->mirror->rows->block_start + at);
        batch.count = (uint32_t)tg_min((int32_t)(share.end - at), TG_ROW_BATCH);
        if (!unpack_checked(job->mirror, job->copy, batch.first, batch.count, batch.rows)) {
            TG_ATOMIC_ADD(&job->refusals, 1);
            return;
        }
        for (uint32_t i = batch.count; i < TG_ROW_BATCH; i++) {
            batch.rows[i].flags = 0;
        }
        job->visit(job->mirror, &batch, job->context);
    }
}

throng_status tg_visit_batches(tg_mirror *mirror, int copy, uint32_t slots, tg_batch_visitor *visit,
                               void *context, throng_error *error) {
    batch_visit job = {mirror, copy, visit, context, 0};
    for (uint32_t first = 0; first < slots; first += TG_ROW_BLOCK) {
        const size_t count = slots - first < TG_ROW_BLOCK ? slots - first : TG_ROW_BLOCK;
        TG_TRY(tg_rows_fetch(mirror->rows, copy, first, count, error));
        tg_thread_pool_split(mirror->threads, visit_share, &job, count);
        TG_TRY(job.refusals ? tg_refuse_rows(mirror, error) : THRONG_OK);
    }
    return THRONG_OK;
}

throng_status tg_edit_rows(tg_mirror *mirror, tg_row_editor *edit, void *context,
                           throng_error *error) {
    TG_TRY(tg_set_rows_aside(mirror, error));
    for (uint32_t first = 0, count; first < mirror->roster.used; first += count) {
        TG_TRY(read_chunk(mirror, TG_LIVE, first, mirror->roster.used, &count, error));
        for (uint32_t i = 0; i < count; i++) {
            edit(mirror, &mirror->rows->items[i], first + i, context);
        }
        tg_rows_write(mirror->rows, first, count);
    }
    return THRONG_OK;
}

throng_status tg_read_row(tg_mirror *mirror, int copy, uint32_t slot, throng_error *error) {
    TG_TRY(tg_rows_fetch(mirror->rows, copy, slot, 1, error));
    return unpack(mirror, copy, slot, 1, error);
}

throng_status tg_keep_rows(tg_mirror *mirror, int copy, throng_error *error) {
    mirror->kept_state_rows[copy] = mirror->state_rows;
    return tg_rows_keep(mirror->rows, copy, mirror->roster.used, error);
}

throng_status tg_set_rows_aside(tg_mirror *mirror, throng_error *error) {
    if (mirror->lending == TG_LENDS_LIVE) {
        TG_TRY(tg_keep_rows(mirror, TG_ASIDE, error));
        mirror->lending = TG_LENDS_ASIDE;
    }
    return THRONG_OK;
}

/* Reading a row also has a driver compile whatever it needs for that. */
throng_status tg_mirror_wait(tg_mirror *mirror, throng_error *error) {
    return tg_rows_fetch(mirror->rows, TG_LIVE, 0, mirror->roster.used > 0, error);
}
