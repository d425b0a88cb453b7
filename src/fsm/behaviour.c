/* Variables, and the Behaviour of each row. */
#include "fsm/compiler.h"

int32_t tg_program_find_variable(const tg_program *program, const char *name) {
    int32_t index = (int32_t)program->variable_count - 1;
    while (index >= 0 && !(name && !strcmp(program->variables[index], name))) {
        index--;
    }
    return index;
}

static throng_status name_variable(tg_compiler *c, const throng_variable_def *variable) {
    tg_program *program = c->program;
    if (tg_program_find_variable(program, variable->name) >= 0) {
        return THRONG_OK;
    }
    if (program->variable_count == TG_MAX_VARIABLES) {
        tg_error_set(c->error, THRONG_ERROR_INPUT,
                     "'%s' is one variable too many; all kinds together may name %d",
                     variable->name, TG_MAX_VARIABLES);
        return tg_blame(c, THRONG_ERROR_INPUT, variable);
    }
    const char *name = tg_arena_text(&c->fsm->arena, variable->name, strlen(variable->name));
    program->variables[program->variable_count] = name;
    program->variable_count += name != NULL;
    return name ? THRONG_OK : TG_FAIL_COMPILING(c);
}

static throng_status read_start(tg_compiler *c, const throng_variable_def *variable,
                                const tg_term **start) {
    const tg_term *term;
    TG_TRY(tg_value_of(c, &variable->start_value, variable->start, &term));
    if (variable->min > -THRONG_MOST_VALUE) {
        term = tg_term_join(c, OP_MAX, term, tg_term_constant(c, variable->min));
    }
    if (variable->max < THRONG_MOST_VALUE) {
        term = tg_term_join(c, OP_MIN, term, tg_term_constant(c, variable->max));
    }
    *start = term;
    return THRONG_OK;
}

/* What all the rows of a kind share. */
static throng_status compile_columns(tg_compiler *c, uint32_t index) {
    const throng_kind_def *kind = c->kind = &c->def->kinds[index];
    int32_t columns[TG_MAX_VARIABLES];
    memset(columns, -1, sizeof columns);
    tg_effects starts = {0};
    for (uint32_t i = 0; i < kind->variable_count; i++) {
        columns[tg_program_find_variable(c->program, kind->variables[i].name)] = (int32_t)i;
        TG_TRY(read_start(c, &kind->variables[i], &c->starts[index][i]));
        tg_emit_effect(c, &starts, SET_COLUMN, (int32_t)i, c->starts[index][i]);
    }
    const int32_t at = tg_emit(c, columns, (c->program->variable_count + 3) / 4);
    for (uint32_t i = 0; i < kind->state_count; i++) {
        const throng_state_def *state = &kind->states[i];
        c->fsm->rows[c->fsm->first_rows[index] + i].behaviour =
            (Behaviour){.pair_count = (int32_t)(kind->variable_count + 1) / 2,
                        .quota = state->limit == THRONG_NO_LIMIT ? -1 : c->program->quota_count++,
                        .starts = starts.first,
                        .columns = at};
    }
    return THRONG_OK;
}

throng_status tg_begin_behaviour(tg_compiler *c) {
    const throng_sim_def *def = c->def;
    tg_program *program = c->program;
    tg_arena *arena = &c->fsm->arena;
    program->variables = tg_arena_allocate(arena, TG_MAX_VARIABLES, sizeof *program->variables);
    program->variable_used = tg_arena_allocate(arena, TG_MAX_VARIABLES, sizeof(bool));
    program->global_used = tg_arena_allocate(arena, def->global_count, sizeof(bool));
    c->starts = tg_arena_allocate(&c->scratch, def->kind_count, sizeof *c->starts);
    if (!program->variables || !program->variable_used || !program->global_used || !c->starts) {
        return TG_FAIL_COMPILING(c);
    }
    (void)tg_emit(c, NULL, 1 + (size_t)c->fsm->row_count * Behaviour_quads);
    for (uint32_t k = 0; k < def->kind_count; k++) {
        const throng_kind_def *kind = &def->kinds[k];
        for (uint32_t i = 0; i < kind->variable_count; i++) {
            TG_TRY(name_variable(c, &kind->variables[i]));
        }
        program->variable_stride =
            tg_max(program->variable_stride, (int32_t)(kind->variable_count + 1) / 2);
        program->sense_count = tg_max(program->sense_count, (int32_t)kind->sense_count);
    }
    program->hit_stride = 1;
    program->features = (program->variable_count ? FEATURE_VARIABLES : 0) |
                        (def->global_count ? FEATURE_GLOBALS : 0);
    c->setting = TG_IN_START;
    for (uint32_t i = 0; i < def->kind_count; i++) {
        TG_TRY(compile_columns(c, i));
    }
    tg_compile_layers(c);
    return tg_compile_senses(c);
}

/* The hits are filled in when all weapons are known. */
static int32_t emit_pairs(tg_compiler *c, const tg_wide *steps) {
    static const throng_variable_def absent = {0};
    const int32_t at = (int32_t)c->code.count;
    for (uint32_t i = 0; i < c->kind->variable_count; i += 2) {
        const throng_variable_def *first = &c->kind->variables[i];
        const throng_variable_def *second = i + 1 < c->kind->variable_count ? first + 1 : &absent;
        const Quad pair[PAIR_QUADS] = {
            [PAIR_STEPS] = tg_wide_pair(steps[i], steps[i + 1]),
            [PAIR_LEAST] = tg_wide_pair(tg_to_wide(first->min), tg_to_wide(second->min)),
            [PAIR_MOST] = tg_wide_pair(tg_to_wide(first->max), tg_to_wide(second->max))};
        (void)tg_emit(c, pair, PAIR_QUADS);
    }
    return at;
}

static throng_status compile_state(tg_compiler *c, const throng_state_def *state, tg_fsm_row *row) {
    tg_wide steps[MOST_COLUMNS] = {0};
    TG_TRY(tg_compile_rates(c, state, steps, &row->behaviour.effects));
    row->behaviour.pairs = emit_pairs(c, steps);
    const bool climbs = tg_state_does(state, ACTION_CLIMBS);
    if (climbs) {
        const int32_t layer = tg_def_find_layer(c->def, state->layer);
        const int32_t plane = tg_living_plane(c->def->world, (uint32_t)layer);
        row->behaviour.layer_source = plane < 0 ? FROM_IMAGE : FROM_LAYER;
        row->behaviour.layer = plane < 0 ? layer : plane;
    }
    row->computed = climbs || state->speed_value || row->behaviour.weapon;
    c->program->features |= row->computed ? FEATURE_EFFECTS : 0;
    return THRONG_OK;
}

/* An NPC acts in a state from the tick of its entry, on what it sensed in the one before. So what
 * any rate, speed or weapon needs is sensed in all of the kind's states. */
throng_status tg_compile_behaviour(tg_compiler *c) {
    tg_fsm_row *rows = &c->fsm->rows[c->fsm->first_rows[tg_kind_index(c, c->kind)]];
    c->needs = (tg_needs){0};
    TG_TRY(tg_compile_weapons(c));
    for (uint32_t i = 0; i < c->kind->state_count; i++) {
        TG_TRY(compile_state(c, &c->kind->states[i], &rows[i]));
    }
    for (uint32_t i = 0; i < c->kind->state_count; i++) {
        rows[i].tests |= c->needs.tests;
        rows[i].behaviour.sensing |= c->needs.sensing;
    }
    return THRONG_OK;
}

static void fill_in_hits(tg_compiler *c, const throng_kind_def *kind, const Behaviour *behaviour) {
    for (uint32_t i = 0; i < kind->variable_count; i++) {
        Quad *hits = &c->code.items[(uint32_t)behaviour->pairs + i / 2 * PAIR_QUADS + PAIR_HITS];
        *(i % 2 ? &hits->y : &hits->x) =
            c->hits[tg_program_find_variable(c->program, kind->variables[i].name)];
    }
}

throng_status tg_end_behaviour(tg_compiler *c) {
    Quad *code = c->full ? NULL : tg_arena_allocate(&c->fsm->arena, c->code.count, sizeof *code);
    if (!code) {
        return TG_FAIL_COMPILING(c);
    }
    for (uint32_t kind = 0, row = 0; kind < c->def->kind_count; kind++) {
        for (uint32_t i = 0; i < c->def->kinds[kind].state_count; i++, row++) {
            const Behaviour *behaviour = &c->fsm->rows[row].behaviour;
            fill_in_hits(c, &c->def->kinds[kind], behaviour);
            memcpy(c->code.items + (size_t)row * Behaviour_quads, behaviour, sizeof *behaviour);
        }
    }
    memcpy(code, c->code.items, c->code.count * sizeof *code);
    c->program->code = code;
    c->program->size = (int32_t)c->code.count;
    return THRONG_OK;
}
