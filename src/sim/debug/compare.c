/* The calls of throng_debug.h that compare simulations and show their textures. */
#include "base/random.h"
#include "sim/sim.h"

static void compare_rows(const tg_row *first, const tg_row *second, uint32_t id,
                         tg_difference *difference) {
    const tg_row absent = {0};
    first = first && first->flags & NPC_PRESENT ? first : &absent;
    second = second && second->flags & NPC_PRESENT ? second : &absent;
    if (id >= difference->id || !memcmp(first, second, sizeof *first)) {
        return;
    }
    int field = 0;
    while (tg_row_field(first, field) == tg_row_field(second, field)) {
        field++;
    }
    *difference = (tg_difference){
        true,
        difference->tick,
        id,
        tg_row_field_names[field],
        {(uint32_t)tg_row_field(first, field), (uint32_t)tg_row_field(second, field)}};
}

static void compare_npcs(throng_sim *const sims[2], tg_row *const rows[2],
                         tg_difference *difference) {
    for (int side = 0; side < 2; side++) {
        const tg_keyed_list *ids = &sims[side]->mirror.roster.ids;
        const tg_keyed_list *others = &sims[!side]->mirror.roster.ids;
        for (size_t i = 0, j = 0; i < ids->count; i++) {
            const tg_keyed own = ids->items[i];
            while (j < others->count && others->items[j].key < own.key) {
                j++;
            }
            const bool paired = j < others->count && others->items[j].key == own.key &&
                                others->items[j].value != TG_NO_SLOT;
            const tg_row *pair[2];
            pair[side] = own.value == TG_NO_SLOT ? NULL : &rows[side][own.value];
            pair[!side] = paired ? &rows[!side][others->items[j].value] : NULL;
            if (side == 0 || !paired || !pair[side]) {
                compare_rows(pair[0], pair[1], own.key, difference);
            }
        }
    }
}

static void compare_word(const char *field, uint64_t first, uint64_t second,
                         tg_difference *difference) {
    if (!difference->found && first != second) {
        *difference = (tg_difference){
            true, difference->tick, UINT32_MAX, field, {(uint32_t)first, (uint32_t)second}};
    }
}

/* The same for two that hold the same, whatever their slots. */
typedef struct digest {
    uint64_t variables, globals, layers;
} digest;

static void digest_variables(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context) {
    if (row->flags & NPC_PRESENT) {
        *(uint64_t *)context += tg_mix_variables(mirror, row, slot, (uint32_t)row->id);
    }
}

static throng_status digest_values(throng_sim *sim, digest *found, throng_error *error) {
    tg_mirror *mirror = &sim->mirror;
    throng_frame *frame;
    TG_TRY(tg_frame_glance(&sim->frames, &frame, error));
    TG_TRY(mirror->rows->variable_stride
               ? tg_frame_visit(frame, digest_variables, &found->variables, error)
               : THRONG_OK);
    TG_TRY(tg_frame_mix_globals(frame, &found->globals, error));
    for (int32_t plane = 0; plane < mirror->params.layer_count; plane++) {
        const Quad *cells;
        TG_TRY(tg_layer_view(mirror, plane, 0, mirror->params.height, &cells, error));
        for (int32_t i = 0; i < mirror->params.living_cells; i++) {
            found->layers = tg_mix64(found->layers + (uint64_t)tg_wide_at(cells + i, 0));
        }
    }
    return THRONG_OK;
}

throng_status tg_debug_compare(throng_sim *first, throng_sim *second, tg_difference *difference,
                               throng_error *error) {
    throng_sim *const sims[] = {first, second};
    tg_row *rows[2] = {NULL, NULL};
    *difference = (tg_difference){.tick = first->mirror.tick, .id = UINT32_MAX};
    digest digests[2] = {{0}};
    throng_status status = THRONG_OK;
    for (int side = 0; side < 2 && status == THRONG_OK; side++) {
        status = tg_read_portable_rows(&sims[side]->mirror, &rows[side], error);
        if (status == THRONG_OK) {
            status = tg_sim_leave(sims[side], digest_values(sims[side], &digests[side], error));
        }
    }
    if (status == THRONG_OK) {
        compare_npcs(sims, rows, difference);
        compare_word("tick", first->mirror.tick, second->mirror.tick, difference);
        compare_word("variables", digests[0].variables, digests[1].variables, difference);
        compare_word("globals", digests[0].globals, digests[1].globals, difference);
        compare_word("layers", digests[0].layers, digests[1].layers, difference);
        compare_word("world", first->mirror.ground.hash, second->mirror.ground.hash, difference);
        for (size_t i = 0; i < TG_COUNT_OF(first->mirror.signals); i++) {
            compare_word("signals", first->mirror.signals[i], second->mirror.signals[i],
                         difference);
        }
    }
    tg_free(rows[0]);
    tg_free(rows[1]);
    return status;
}

throng_status tg_debug_nudge(throng_sim *sim, uint32_t id, const char *field, int32_t amount,
                             throng_error *error) {
    const int index = tg_row_find_field(field);
    uint32_t slot;
    if (index < 0) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "an NPC has no field '%s'", field);
    }
    TG_TRY(tg_roster_find_present(&sim->mirror.roster, id, &slot, error));
    TG_TRY(tg_sim_leave(sim, tg_mirror_flush(&sim->mirror, error)));
    tg_row *row = sim->mirror.rows->items;
    TG_TRY(tg_sim_leave(sim, tg_read_row(&sim->mirror, TG_LIVE, slot, error)));
    tg_row_set_field(row, index, (int32_t)((uint32_t)tg_row_field(row, index) + (uint32_t)amount));
    tg_rows_write(sim->mirror.rows, slot, 1);
    sim->mirror.backend->fallible = false;
    sim->mirror.edition++;
    return tg_sim_leave(sim, THRONG_OK);
}

static void draw_agent(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context) {
    (void)mirror;
    ((uint16_t *)context)[slot] = row->flags & NPC_PRESENT ? (uint16_t)row->state : 0;
}

throng_status tg_debug_texture(throng_sim *sim, tg_debug_texture_name name, uint16_t **texels,
                               uint32_t *width, uint32_t *height, throng_error *error) {
    const uint32_t slots = sim->mirror.roster.used;
    const uint32_t sizes[][2] = {
        {(uint32_t)sim->model.world->width, (uint32_t)sim->model.world->height},
        {(uint32_t)tg_clamp((int32_t)slots, 1, AGENT_WIDTH),
         (uint32_t)tg_max((int32_t)slots - 1, 0) / AGENT_WIDTH + 1},
        {sim->model.fsm.column_count, sim->model.fsm.row_count}};
    TG_TRY(tg_sim_enter(sim, error));
    TG_TRY(tg_sim_leave(sim, tg_mirror_flush(&sim->mirror, error)));
    const bool absent = name == TG_DEBUG_WORLD && !sim->mirror.ground.clearance;
    *width = absent ? 1 : sizes[name][0];
    *height = absent ? 1 : sizes[name][1];
    const size_t count = (size_t)*width * *height;
    *texels = tg_allocate(count, sizeof **texels);
    if (!*texels) {
        return TG_FAIL_MEMORY(error, "a texture");
    }
    for (size_t i = 0; i < count && name != TG_DEBUG_AGENT && !absent; i++) {
        (*texels)[i] =
            name == TG_DEBUG_FSM ? sim->model.fsm.table[i] : sim->mirror.ground.clearance[i];
    }
    const throng_status status =
        name == TG_DEBUG_AGENT
            ? tg_visit_rows(&sim->mirror, TG_LIVE, slots, draw_agent, *texels, error)
            : THRONG_OK;
    if (status != THRONG_OK) {
        tg_free(*texels);
        *texels = NULL;
    }
    return tg_sim_leave(sim, status);
}
