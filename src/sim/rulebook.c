#include "sim/sim.h"

_Static_assert(TG_SOURCE_CHANCE == SOURCE_CHANCE && THRONG_DO_LEAVE == DO_LEAVE,
               "the rules number sources and actions as the definitions do");

void tg_rulebook_free(tg_rulebook *rulebook) {
    free(rulebook->breeds);
    free(rulebook->states);
    free(rulebook->layers.items);
}

static throng_status compile_states(throng_sim *sim, uint32_t kind, throng_error *error) {
    const throng_kind_def *def = &sim->def->kinds[kind];
    const uint32_t first_row = sim->fsm.first_rows[kind];
    for (uint32_t i = 0; i < def->state_count; i++) {
        const tg_fsm_row *row = &sim->fsm.rows[first_row + i];
        tg_state_words *state = &sim->rulebook.states[first_row + i];
        state->action = (int32_t)def->states[i].action;
        state->pace = (int32_t)tg_round(def->states[i].speed * UNIT);
        state->target = tg_def_find_group(sim->def, def->states[i].target);
        state->first_row = (int32_t)first_row;
        state->condition_count = (int32_t)row->condition_count;
        for (uint32_t c = 0; c < row->condition_count; c++) {
            state->counts_allies |= row->conditions[c].source == TG_SOURCE_ALLIES;
        }
        TG_TRY(tg_goal_of_place(sim, &def->states[i].goal, &state->goal, error));
    }
    return THRONG_OK;
}

static int32_t features_of(const throng_sim *sim, uint32_t group) {
    const tg_breed *breed = tg_sim_breed(sim, group);
    const tg_kind_words *kind = &breed->words;
    return (kind->sight ? FEATURE_SIGHT : 0) | (kind->flock_range ? FEATURE_FLOCK : 0) |
           (kind->weapon_damage || kind->self_damage ? FEATURE_HARM : 0) |
           (kind->acceleration ? FEATURE_INERTIA : 0) | (breed->roams ? FEATURE_ROAM : 0) |
           (kind->flags & KIND_FRAGILE ? FEATURE_FRAGILE | FEATURE_HARM : 0) |
           (sim->def->groups[group].leaders ? FEATURE_QUARRY : 0);
}

throng_status tg_rulebook_compile(throng_sim *sim, throng_error *error) {
    tg_rulebook *book = &sim->rulebook;
    tg_rulebook_free(book);
    *book = (tg_rulebook){.breeds = tg_allocate(sim->def->group_count, sizeof *book->breeds),
                          .states = tg_allocate(sim->fsm.row_count, sizeof *book->states),
                          .stale = true};
    if (!book->breeds || !book->states) {
        return TG_FAIL_MEMORY(error, "the kinds");
    }
    int32_t none;
    TG_TRY(tg_goal_of_type(sim, GOAL_NONE, &none, error));
    for (uint32_t kind = 0; kind < sim->def->kind_count; kind++) {
        TG_TRY(compile_states(sim, kind, error));
    }
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        TG_TRY(tg_breed_compile(sim, group, &book->breeds[group], error));
        sim->params.features |= features_of(sim, group);
    }
    if (!tg_layers_choose(sim)) {
        return TG_FAIL_MEMORY(error, "the kinds");
    }
    return sim->backend->calls->write_fsm(sim->backend, sim->fsm.table, sim->fsm.column_count,
                                          sim->fsm.row_count, error);
}

/* The CPU needs to know where those are that it plans toward, or around. */
static void mark_tracked(throng_sim *sim) {
    for (size_t i = 0; i < sim->goals.list.count; i++) {
        const tg_goal goal = sim->goals.list.items[i];
        sim->params.features |= goal.type >= GOAL_GROUP ? FEATURE_QUARRY : 0;
        if (goal.type == GOAL_GROUP) {
            sim->rulebook.breeds[goal.group].words.flags |= KIND_TRACKED;
        }
    }
    for (uint32_t group = 0; group < sim->def->group_count && sim->dims == 2; group++) {
        tg_kind_words *kind = &sim->rulebook.breeds[group].words;
        kind->flags |= kind->flags & KIND_SOLID ? KIND_TRACKED : 0;
    }
}

static size_t table_size(const throng_sim *sim) {
    return 1 + (size_t)sim->def->group_count * KIND_SIZE + sim->rulebook.layers.count * LAYER_SIZE +
           (size_t)sim->fsm.row_count * (STATE_SIZE + TG_MAX_CONDITIONS) + sim->goals.list.count +
           sim->goals.items.count + 2 * sim->world->zones.count;
}

static void put(tg_quad *table, int32_t *at, const void *words, int32_t quads) {
    memcpy(table + *at, words, (size_t)quads * sizeof *table);
    *at += quads;
}

static void put_states(throng_sim *sim, tg_quad *table, int32_t *at) {
    for (uint32_t row = 0; row < sim->fsm.row_count; row++) {
        sim->rulebook.states[row].conditions_at = *at;
        for (uint32_t i = 0; i < sim->fsm.rows[row].condition_count; i++) {
            const tg_condition c = sim->fsm.rows[row].conditions[i];
            table[(*at)++] = (tg_quad){(int32_t)c.source, (int32_t)c.argument, c.low, c.high};
        }
    }
    sim->params.states_at = *at;
    put(table, at, sim->rulebook.states, (int32_t)sim->fsm.row_count * STATE_SIZE);
}

static void put_places(throng_sim *sim, tg_quad *table, int32_t *at) {
    const int32_t items_at = *at;
    for (size_t i = 0; i < sim->goals.items.count; i++) {
        table[(*at)++] = tg_quad_of(sim->goals.items.items[i], 0);
    }
    sim->params.goals_at = *at;
    for (size_t i = 0; i < sim->goals.list.count; i++) {
        const tg_goal goal = sim->goals.list.items[i];
        table[(*at)++] = (tg_quad){goal.type, items_at + goal.first, goal.count, goal.group};
    }
    sim->params.zones_at = *at;
    for (size_t i = 0; i < sim->world->zones.count; i++) {
        table[(*at)++] = tg_quad_of(sim->world->zones.items[i].low, 0);
        table[(*at)++] = tg_quad_of(sim->world->zones.items[i].high, 0);
    }
}

throng_status tg_rulebook_send(throng_sim *sim, throng_error *error) {
    tg_rulebook *book = &sim->rulebook;
    if (!book->stale) {
        return THRONG_OK;
    }
    const size_t size = table_size(sim);
    TG_TRY(tg_layers_lay_out(sim, error));
    TG_TRY(sim->backend->calls->reserve(sim->backend, TG_BUFFER_tables, size, error));
    tg_quad *table = tg_allocate(size, sizeof *table);
    if (!table) {
        return TG_FAIL_MEMORY(error, "the tables");
    }
    mark_tracked(sim);
    int32_t at = 0;
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        put(table, &at, &book->breeds[group].words, KIND_SIZE);
    }
    sim->params.layers_at = at;
    for (size_t i = 0; i < book->layers.count; i++) {
        put(table, &at, &book->layers.items[i], LAYER_SIZE);
    }
    put_states(sim, table, &at);
    put_places(sim, table, &at);
    sim->backend->calls->write(sim->backend, TG_BUFFER_tables, 0, (size_t)at, table);
    free(table);
    book->stale = false;
    return THRONG_OK;
}
