#include "sim/spawn/survey.h"

typedef struct survey {
    const tg_mirror *mirror;
    tg_box box;
    int32_t without;
    struct {
        tg_bodies bodies;
        bool full, impossible;
    } of[TG_MOST_SHARES];
} survey;

static bool is_within(tg_fixed value, tg_fixed low, tg_fixed high) {
    return (uint32_t)value - (uint32_t)low <= (uint32_t)high - (uint32_t)low;
}

static bool is_possible(const tg_mirror *mirror, tg_point at, uint32_t group, uint32_t row) {
    return group < mirror->model->def->group_count && row < mirror->model->fsm.row_count &&
           tg_is_in_world(mirror, at);
}

static void survey_share(void *context, tg_share share) {
    survey *found = context;
    const tg_mirror *mirror = found->mirror;
    const tg_box box = found->box;
    const tg_field_view xs = TG_VIEW_FIELD(mirror->rows, x);
    const tg_field_view ys = TG_VIEW_FIELD(mirror->rows, y);
    const tg_field_view zs = TG_VIEW_FIELD(mirror->rows, z);
    const tg_field_view flags = TG_VIEW_FIELD(mirror->rows, flags);
    const tg_field_view groups = TG_VIEW_FIELD(mirror->rows, group);
    const tg_field_view states = TG_VIEW_FIELD(mirror->rows, state);
    tg_bodies bodies = {0};
    for (size_t slot = share.first; slot < share.end; slot++) {
        if (!is_within(tg_field_in(xs, slot), box.low.x, box.high.x) ||
            !is_within(tg_field_in(ys, slot), box.low.y, box.high.y) ||
            !(tg_field_in(flags, slot) & NPC_PRESENT)) {
            continue;
        }
        const tg_point at = {tg_field_in(xs, slot), tg_field_in(ys, slot), tg_field_in(zs, slot)};
        const int32_t group = tg_field_in(groups, slot);
        const int32_t row = row_in(tg_field_in(states, slot));
        if (!is_possible(mirror, at, (uint32_t)group, (uint32_t)row)) {
            found->of[share.index].impossible = true;
        } else if (is_within(at.z, box.low.z, box.high.z) && group != found->without &&
                   has_body(mirror->model->states[row])) {
            const tg_fixed radius = tg_archetype_of(mirror->model, (uint32_t)group)->words.radius;
            if (!TG_PUSH(bodies, ((tg_circle){at, radius}))) {
                found->of[share.index].full = true;
            }
        }
    }
    found->of[share.index].bodies = bodies;
}

throng_status tg_survey_bodies(tg_mirror *mirror, tg_box box, int32_t without, tg_bodies *bodies,
                               throng_error *error) {
    const tg_store_set stores = TG_STORE_OF(x) | TG_STORE_OF(y) | TG_STORE_OF(z) |
                                TG_STORE_OF(flags) | TG_STORE_OF(group) | TG_STORE_OF(state);
    TG_TRY(tg_rows_fetch_stores(mirror->rows, TG_LIVE, mirror->roster.used, stores, error));
    survey found = {.mirror = mirror, .box = box, .without = without};
    tg_thread_pool_split(mirror->threads, survey_share, &found, mirror->roster.used);
    bool full = false;
    bool impossible = false;
    for (size_t i = 0; i < TG_MOST_SHARES; i++) {
        const tg_bodies *own = &found.of[i].bodies;
        impossible |= found.of[i].impossible;
        full |= found.of[i].full || !TG_RESERVE(*bodies, bodies->count + own->count);
        for (size_t k = 0; k < own->count && !full; k++) {
            bodies->items[bodies->count++] = own->items[k];
        }
        tg_free(own->items);
    }
    TG_TRY(impossible ? tg_refuse_rows(mirror, error) : THRONG_OK);
    return full ? TG_FAIL_MEMORY(error, "placing NPCs") : THRONG_OK;
}
