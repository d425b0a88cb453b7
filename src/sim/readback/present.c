/* Who is present in a frame, and in which slots, found without unpacking any row. */
#include "sim/readback/frame.h"

throng_status tg_frame_fetch(const throng_frame *frame, tg_store_set stores, throng_error *error) {
    int copy;
    TG_TRY(tg_frame_rows(frame, &copy, error));
    return tg_rows_fetch_stores(frame->frames->mirror->rows, copy, frame->slot_count,
                                stores | TG_STORE_OF(id) | TG_STORE_OF(flags), error);
}

typedef struct roll_call {
    throng_frame *frame;
    size_t found[TG_MOST_SHARES];
} roll_call;

/* All who are in a frame are still on the roster, since it lags as far as the oldest frame. */
static void call_share(void *context, tg_share share) {
    roll_call *call = context;
    const tg_mirror *mirror = call->frame->frames->mirror;
    const tg_field_view flags = TG_VIEW_FIELD(mirror->rows, flags);
    const tg_keyed *ids = mirror->roster.ids.items;
    const uint32_t slot_count = call->frame->slot_count;
    uint32_t *slots = call->frame->slots.items + share.first;
    size_t found = 0;
    for (size_t i = share.first; i < share.end; i++) {
        const uint32_t slot = ids[i].value;
        if (slot < slot_count && tg_field_in(flags, slot) & NPC_PRESENT) {
            slots[found++] = slot;
        }
    }
    call->found[share.index] = found;
}

throng_status tg_frame_count(throng_frame *frame, throng_error *error) {
    const tg_mirror *mirror = frame->frames->mirror;
    const size_t listed = mirror->roster.ids.count;
    if (frame->counted) {
        return THRONG_OK;
    }
    if (!TG_RESERVE(frame->slots, listed)) {
        return TG_FAIL_MEMORY(error, "the list of NPCs");
    }
    roll_call call = {.frame = frame};
    tg_thread_pool_split(mirror->threads, call_share, &call, listed);
    frame->slots.count = 0;
    for (uint32_t i = 0; i < tg_share_count(listed); i++) {
        const size_t first = tg_share_at(listed, i).first;
        if (first != frame->slots.count) {
            memmove(frame->slots.items + frame->slots.count, frame->slots.items + first,
                    call.found[i] * sizeof *frame->slots.items);
        }
        frame->slots.count += call.found[i];
    }
    frame->counted = true;
    return THRONG_OK;
}

throng_status tg_frame_find(const throng_frame *frame, const uint32_t *ids, size_t count,
                            uint32_t *slots, throng_error *error) {
    const tg_mirror *mirror = frame->frames->mirror;
    const tg_field_view flags = TG_VIEW_FIELD(mirror->rows, flags);
    const tg_field_view held = TG_VIEW_FIELD(mirror->rows, id);
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = slots[i] = tg_roster_find(&mirror->roster, ids[i]);
        if (slot >= frame->slot_count || !(tg_field_in(flags, slot) & NPC_PRESENT) ||
            (uint32_t)tg_field_in(held, slot) != ids[i]) {
            return TG_FAIL(error, THRONG_ERROR_STALE, "NPC %u is not present at tick %u", ids[i],
                           frame->tick);
        }
    }
    return THRONG_OK;
}

throng_status throng_frame_count(throng_frame *frame, size_t *count, throng_error *error) {
    TG_REQUIRE(frame);
    TG_REQUIRE(count);
    throng_status status = frame->counted ? THRONG_OK : tg_frame_fetch(frame, 0, error);
    if (status == THRONG_OK) {
        status = tg_frame_count(frame, error);
    }
    TG_TRY(tg_mirror_leave(frame->frames->mirror, status));
    *count = frame->slots.count;
    return THRONG_OK;
}
