#include "sim/mirror/mirror.h"

static tg_params first_params(const tg_model *model) {
    const int32_t rate = (int32_t)model->def->tick_rate;
    tg_params params = {.tick = 1,
                        .seed = (int32_t)model->def->seed,
                        .tick_rate = rate,
                        .width = model->world->width,
                        .height = model->world->height,
                        .depth = model->world->depth,
                        .firmness = tg_min(10 * UNIT / rate, UNIT),
                        .agility = tg_min(4 * UNIT / rate, UNIT)};
    while (params.look_mask + 1 <= rate / 4) {
        params.look_mask = 2 * params.look_mask + 1;
    }
    return params;
}

throng_status tg_mirror_init(tg_mirror *mirror, tg_model *model, tg_backend *backend,
                             throng_error *error) {
    const uint32_t groups = model->def->group_count;
    *mirror = (tg_mirror){
        .model = model, .backend = backend, .params = first_params(model), .edition = 1};
    mirror->rows = tg_allocate(1, sizeof *mirror->rows);
    mirror->roster.totals = tg_allocate(groups, sizeof *mirror->roster.totals);
    mirror->roster.present_in = tg_allocate(groups, sizeof *mirror->roster.present_in);
    if (!mirror->rows || !mirror->roster.totals || !mirror->roster.present_in) {
        return TG_FAIL_MEMORY(error, "the simulation");
    }
    mirror->rows->backend = backend;
    mirror->rows->dims = model->dims;
    mirror->rows->variable_stride = (size_t)model->fsm.program.variable_stride;
    mirror->rows->global_quads = (size_t)model->def->global_count * GLOBAL_QUADS;
    tg_rows_list_stores(mirror->rows);
    return THRONG_OK;
}

void tg_mirror_walk(tg_walk *walk, tg_mirror *mirror) {
    tg_outbox_walk(walk, &mirror->outbox);
    tg_roster_walk(walk, &mirror->roster, mirror->model->def->group_count);
    tg_pool_walk(walk, &mirror->pool);
    tg_ground_walk(walk, &mirror->ground, mirror->model->world);
    tg_terrains_walk(walk, &mirror->terrains, mirror->model->world);
    TG_WALK_ARRAY(walk, mirror->tables);
}

void tg_mirror_free(tg_mirror *mirror) {
    if (mirror->backend) {
        mirror->backend->calls->destroy(mirror->backend);
        tg_mirror_walk(TG_FREEING, mirror);
        tg_free(mirror->rows);
    }
}

throng_status tg_mirror_take_model(tg_mirror *mirror, throng_error *error) {
    const tg_fsm *fsm = &mirror->model->fsm;
    mirror->params.features |= tg_model_features(mirror->model);
    tg_values_take_program(mirror);
    for (uint32_t group = 0; group < mirror->model->def->group_count; group++) {
        const tg_archetype *archetype = tg_archetype_of(mirror->model, group);
        mirror->state_rows.of[group].first = (uint16_t)archetype->words.first_row;
        mirror->state_rows.of[group].count = (uint16_t)archetype->kind->state_count;
    }
    return mirror->backend->calls->write_fsm(mirror->backend, fsm->table, fsm->column_count,
                                             fsm->row_count, error);
}

throng_status tg_mirror_flush(tg_mirror *mirror, throng_error *error) {
    tg_params *params = &mirror->params;
    params->slot_count = (int32_t)mirror->roster.used;
    params->last_id = (int32_t)mirror->roster.next_id;
    params->last_in_pool = tg_max((int32_t)mirror->pool.quads.count - 1, 0);
    params->signals_0 = (int32_t)mirror->signals[0];
    params->signals_1 = (int32_t)mirror->signals[1];
    params->signals_2 = (int32_t)mirror->signals[2];
    params->signals_3 = (int32_t)mirror->signals[3];
    const bool has_new_tables = mirror->model->stale;
    TG_TRY(tg_or_fail(mirror, tg_tables_send(mirror, error)));
    TG_TRY(tg_or_fail(mirror, tg_pool_send(&mirror->pool, mirror->backend, error)));
    tg_features_foresee(mirror, has_new_tables);
    return tg_or_fail(mirror, tg_outbox_send(mirror, error));
}
