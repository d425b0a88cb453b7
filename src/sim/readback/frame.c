#include "sim/readback/frame.h"

#include "base/random.h"
#include "cpu/rules.h"
#include "sim/navigator/ways.h"

#define NO_ID UINT32_MAX

enum {
    FRAME_COUNT = TG_COPIES + 2
};

#define FRAME_AT(frames, i)                                                                        \
    ((i) < TG_COPIES ? &(frames)->kept[i] : (i) == TG_COPIES ? &(frames)->now : &(frames)->glance)

void tg_frames_free(tg_frames *frames) {
    for (int i = 0; i < FRAME_COUNT; i++) {
        throng_frame *frame = FRAME_AT(frames, i);
        tg_free(frame->npcs.items);
        tg_free(frame->near.items);
        tg_free(frame->slots.items);
        tg_ray_tree_free(&frame->bodies);
    }
    tg_ray_tree_free(&frames->shapes);
}

void tg_frames_follow_restore(tg_frames *frames, const tg_frames *before) {
    for (int i = 0; i < FRAME_COUNT; i++) {
        throng_frame *frame = FRAME_AT(frames, i);
        const throng_frame *own = FRAME_AT(before, i);
        frame->npcs = own->npcs;
        frame->near = own->near;
        frame->slots = own->slots;
        frame->bodies = own->bodies;
        frame->counted = frame->listed = frame->indexed = false;
        frame->frames = frames;
    }
    frames->shapes = before->shapes;
    frames->shapes_revision = before->shapes_revision;
}

void tg_frames_restate(tg_frames *frames, const uint8_t *states) {
    const tg_model *model = frames->model;
    for (int i = 0; i < FRAME_COUNT; i++) {
        throng_frame *frame = FRAME_AT(frames, i);
        for (uint32_t row = 0, kind = 0; row < frame->row_count; row++) {
            kind += row > 0 && frame->starts_kind[row];
            frame->states[row] = states[model->fsm.first_rows[kind] + frame->states[row]];
        }
        for (size_t at = 0; frame->listed && at < frame->npcs.count; at++) {
            throng_npc *npc = &frame->npcs.items[at];
            npc->state =
                states[(uint32_t)tg_archetype_of(model, npc->group)->words.first_row + npc->state];
        }
    }
}

void tg_make_portable(const tg_mirror *mirror, tg_row *row, uint32_t slot) {
    const tg_way *way = tg_info_of(mirror, slot)->way;
    const int mode = tg_row_mode(row);
    if (!is_among(mode, MODES_AFTER_LEADER)) {
        row->cursor = is_among(mode, MODES_IN_POOL) && way ? row->cursor - way->at : 0;
    }
    if ((uint32_t)row->quarry < mirror->roster.used) {
        row->quarry = (int32_t)tg_info_of(mirror, (uint32_t)row->quarry)->id;
    }
}

static void keep_row(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context) {
    tg_row *kept = (tg_row *)context + slot;
    *kept = *row;
    tg_make_portable(mirror, kept, slot);
}

throng_status tg_read_portable_rows(tg_mirror *mirror, tg_row **rows, throng_error *error) {
    *rows = NULL;
    TG_TRY(tg_mirror_enter(mirror, error));
    TG_TRY(tg_mirror_leave(mirror, tg_mirror_flush(mirror, error)));
    *rows = tg_allocate(mirror->roster.used, sizeof **rows);
    if (!*rows) {
        return TG_FAIL_MEMORY(error, "reading the NPCs back");
    }
    const throng_status status =
        tg_visit_rows(mirror, TG_LIVE, mirror->roster.used, keep_row, *rows, error);
    if (status != THRONG_OK) {
        tg_free(*rows);
        *rows = NULL;
    }
    return tg_mirror_leave(mirror, status);
}

static void open_frame(tg_frames *frames, throng_frame *frame, int copy) {
    frame->frames = frames;
    frame->copy = copy;
    frame->tick = frames->mirror->tick;
    frame->slot_count = frames->mirror->roster.used;
    frame->edition = frames->mirror->edition;
    frame->hashed = frame->counted = frame->listed = frame->indexed = false;
    frame->hash =
        tg_mix64(frames->mirror->ground.hash ^
                 tg_mix64((uint64_t)frames->mirror->tick << 32 | frames->model->def->seed));
    for (size_t i = 0; i < TG_COUNT_OF(frames->mirror->signals); i++) {
        frame->hash = tg_mix64(frame->hash + frames->mirror->signals[i]);
    }
    for (uint32_t row = 0; row < frames->model->fsm.row_count; row++) {
        frame->states[row] = (uint8_t)(row - (uint32_t)frames->model->states[row].first_row);
        frame->starts_kind[row] = frame->states[row] == 0;
    }
    frame->row_count = frames->model->fsm.row_count;
}

throng_status tg_frame_keep(tg_frames *frames, throng_error *error) {
    if (!frames->delayed_reads) {
        return THRONG_OK;
    }
    const int copy = (int)(frames->mirror->tick % TG_COPIES);
    open_frame(frames, &frames->kept[copy], copy);
    return tg_keep_rows(frames->mirror, copy, error);
}

static throng_status renew(tg_frames *frames, throng_frame *frame, throng_error *error) {
    TG_TRY(tg_mirror_enter(frames->mirror, error));
    if (frame->edition != frames->mirror->edition) {
        TG_TRY(tg_mirror_flush(frames->mirror, error));
        open_frame(frames, frame, TG_LIVE);
    }
    return THRONG_OK;
}

throng_status tg_frame_now(tg_frames *frames, throng_frame **frame, throng_error *error) {
    frames->mirror->lending = TG_LENDS_NONE;
    TG_TRY(renew(frames, &frames->now, error));
    frames->mirror->lending = TG_LENDS_LIVE;
    *frame = &frames->now;
    return THRONG_OK;
}

throng_status tg_frame_glance(tg_frames *frames, throng_frame **frame, throng_error *error) {
    *frame = frames->now.edition == frames->mirror->edition ? &frames->now : &frames->glance;
    return renew(frames, *frame, error);
}

/* After a command the roster may be ahead of the rows, even before that has been sent. */
throng_status tg_frame_rows(const throng_frame *frame, int *copy, throng_error *error) {
    tg_mirror *mirror = frame->frames->mirror;
    *copy = frame->copy;
    if (frame == &frame->frames->now && frame->edition != mirror->edition) {
        TG_TRY(tg_set_rows_aside(mirror, error));
        *copy = mirror->lending == TG_LENDS_ASIDE ? TG_ASIDE : TG_LIVE;
    }
    return THRONG_OK;
}

throng_status tg_frame_visit(const throng_frame *frame, tg_row_visitor *visit, void *context,
                             throng_error *error) {
    tg_mirror *mirror = frame->frames->mirror;
    int copy;
    throng_status status = tg_frame_rows(frame, &copy, error);
    if (status == THRONG_OK) {
        status = tg_visit_rows(mirror, copy, frame->slot_count, visit, context, error);
    }
    return tg_mirror_leave(mirror, status);
}

uint32_t throng_frame_tick(const throng_frame *frame) {
    return frame ? frame->tick : 0;
}

throng_status tg_frame_globals(const throng_frame *frame, tg_wide *values, throng_error *error) {
    tg_mirror *mirror = frame->frames->mirror;
    const uint32_t count = mirror->model->def->global_count;
    int copy;
    throng_status status = count ? tg_frame_rows(frame, &copy, error) : THRONG_OK;
    if (count && status == THRONG_OK) {
        status = tg_rows_fetch(mirror->rows, copy, 0, 0, error);
    }
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        values[i] = tg_wide_at(tg_rows_globals(mirror->rows), (size_t)2 * GLOBAL_QUADS * i);
    }
    return tg_mirror_leave(mirror, status);
}

double tg_degrees_of(const tg_model *model, int32_t heading) {
    const tg_point facing = tg_rules_for(model->dims)->unpack(heading);
    const double degrees = atan2(facing.y, facing.x) * (180 / 3.141592653589793);
    return degrees < 0 ? degrees + 360 : degrees;
}

throng_npc tg_frame_describe(const throng_frame *frame, const tg_row *row) {
    const double rate = frame->frames->model->def->tick_rate;
    return (throng_npc){.id = (uint32_t)row->id,
                        .group = (uint32_t)row->group,
                        .state = frame->states[tg_row_state(row)],
                        .arrived = row->flags & NPC_ARRIVED,
                        .ordered = is_ordered(*row),
                        .cut_off = row->leg & BID_CUT_OFF,
                        .on_link = tg_row_mode(row) == MODE_LINK,
                        .position = tg_vec_of(tg_row_position(row)),
                        .velocity = {tg_from_fixed(row->vx) * rate, tg_from_fixed(row->vy) * rate,
                                     tg_from_fixed(row->vz) * rate},
                        .health = (double)row->health / TG_HEALTH_ONE,
                        .heading = tg_degrees_of(frame->frames->model, row->heading)};
}

typedef struct listing {
    throng_frame *frame;
    uint32_t *ranks; /* of each slot, in order of id */
} listing;

static void list_batch(const tg_mirror *mirror, tg_row_batch *batch, void *context) {
    const listing *list = context;
    for (uint32_t i = 0, slot = batch->first; i < batch->count; i++, slot++) {
        if (batch->rows[i].flags & NPC_PRESENT) {
            list->frame->npcs.items[list->ranks[slot]] =
                tg_frame_describe(list->frame, &batch->rows[i]);
        } else if (tg_info_of(mirror, slot)->standing != TG_VACANT) {
            list->frame->npcs.items[list->ranks[slot]].id = NO_ID;
        }
    }
}

static throng_status visit_to_list(listing *list, throng_error *error) {
    tg_mirror *mirror = list->frame->frames->mirror;
    int copy;
    for (uint32_t slot = list->frame->slot_count; slot < mirror->roster.used; slot++) {
        if (tg_info_of(mirror, slot)->standing != TG_VACANT) {
            list->frame->npcs.items[list->ranks[slot]].id = NO_ID;
        }
    }
    TG_TRY(tg_frame_rows(list->frame, &copy, error));
    return tg_visit_batches(mirror, copy, list->frame->slot_count, list_batch, list, error);
}

/* All who are in a frame are still on the roster, since it lags as far as the oldest frame. */
static throng_status list_npcs(throng_frame *frame, throng_error *error) {
    tg_frames *frames = frame->frames;
    const tg_roster *roster = &frames->mirror->roster;
    listing list = {frame, tg_roster_ranks(roster)};
    if (!list.ranks || !TG_RESERVE(frame->npcs, (size_t)roster->used + 1)) {
        tg_free(list.ranks);
        return TG_FAIL_MEMORY(error, "the list of NPCs");
    }
    const throng_status status = tg_mirror_leave(frames->mirror, visit_to_list(&list, error));
    tg_free(list.ranks);
    TG_TRY(status);
    frame->npcs.count = 0;
    for (size_t i = 0; i < roster->ids.count - roster->gone; i++) {
        if (frame->npcs.items[i].id != NO_ID && frame->npcs.count++ != i) {
            frame->npcs.items[frame->npcs.count - 1] = frame->npcs.items[i];
        }
    }
    frame->listed = true;
    return THRONG_OK;
}

throng_status throng_frame_npcs(throng_frame *frame, const throng_npc **npcs, size_t *count,
                                throng_error *error) {
    TG_REQUIRE(frame);
    TG_REQUIRE(npcs);
    TG_REQUIRE(count);
    if (!frame->listed) {
        TG_TRY(list_npcs(frame, error));
    }
    *npcs = frame->npcs.items;
    *count = frame->npcs.count;
    return THRONG_OK;
}

throng_status tg_frame_read(const throng_frame *frame, uint32_t id, throng_error *error) {
    tg_frames *frames = frame->frames;
    const uint32_t slot = tg_roster_find(&frames->mirror->roster, id);
    const tg_row *row = frames->mirror->rows->items;
    if (slot < frame->slot_count) {
        int copy;
        TG_TRY(tg_frame_rows(frame, &copy, error));
        TG_TRY(tg_read_row(frames->mirror, copy, slot, error));
    }
    if (slot >= frame->slot_count || !(row->flags & NPC_PRESENT) || (uint32_t)row->id != id) {
        return TG_FAIL(error, THRONG_ERROR_STALE, "NPC %u is not present at tick %u", id,
                       frame->tick);
    }
    return THRONG_OK;
}

throng_status throng_frame_npc(throng_frame *frame, uint32_t id, throng_npc *npc,
                               throng_error *error) {
    TG_REQUIRE(frame);
    TG_REQUIRE(npc);
    tg_mirror *mirror = frame->frames->mirror;
    TG_TRY(tg_mirror_leave(mirror, tg_frame_read(frame, id, error)));
    *npc = tg_frame_describe(frame, mirror->rows->items);
    return THRONG_OK;
}

throng_status throng_frame_near(throng_frame *frame, throng_circle circle, const throng_npc **npcs,
                                size_t *count, throng_error *error) {
    TG_REQUIRE(frame);
    TG_REQUIRE(npcs);
    TG_REQUIRE(count);
    const double z = frame->frames->model->dims == 3 ? circle.z : 0;
    if (!(circle.radius >= 0) || !isfinite(circle.x + circle.y + z)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a circle needs a centre that is a number, and a radius of 0 or more");
    }
    TG_TRY(throng_frame_npcs(frame, npcs, count, error));
    frame->near.count = 0;
    for (size_t i = 0; i < frame->npcs.count; i++) {
        const throng_vec at = frame->npcs.items[i].position;
        const throng_vec way = {at.x - circle.x, at.y - circle.y, at.z - z};
        if (way.x * way.x + way.y * way.y + way.z * way.z <= circle.radius * circle.radius &&
            !TG_PUSH(frame->near, frame->npcs.items[i])) {
            return TG_FAIL_MEMORY(error, "the list of NPCs");
        }
    }
    *npcs = frame->near.items;
    *count = frame->near.count;
    return THRONG_OK;
}
