#include "fsm/fsm.h"

#include "base/assert.h"
#include "fsm/condition.h"

int32_t tg_fsm_find_signal(const tg_fsm *fsm, const char *name) {
    for (uint32_t i = 0; name && i < fsm->signal_count; i++) {
        if (strcmp(fsm->signals[i], name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

throng_status tg_fsm_add_signal(tg_fsm *fsm, const char *name, uint32_t *index,
                                throng_error *error) {
    const int32_t found = tg_fsm_find_signal(fsm, name);
    *index = found < 0 ? fsm->signal_count : (uint32_t)found;
    if (found >= 0) {
        return THRONG_OK;
    }
    if (fsm->signal_count == TG_MAX_SIGNALS) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "'%s' is one signal too many; the most is %d",
                       name, TG_MAX_SIGNALS);
    }
    const char *copy = tg_arena_text(&fsm->arena, name, strlen(name));
    if (!copy) {
        return TG_FAIL_MEMORY(error, "the state machines");
    }
    fsm->signals[fsm->signal_count++] = copy;
    return THRONG_OK;
}

static throng_status find_state(const tg_compiler *c, const throng_kind_def *kind,
                                const char *const *name, uint32_t *index) {
    TG_TRY(tg_blame(c, tg_check_state_name(kind, *name, c->error), (const void *)name));
    *index = (uint32_t)tg_kind_find_state(kind, *name);
    return THRONG_OK;
}

/* The kind that a rule leaves an NPC with. */
static const throng_kind_def *kind_after(const tg_compiler *c, const tg_fsm_rule *rule) {
    return rule->become < 0 ? c->kind : tg_def_kind_of(c->def, (uint32_t)rule->become);
}

static throng_status find_outcome(const tg_compiler *c, const throng_transition_def *transition,
                                  tg_fsm_rule *rule) {
    rule->become = tg_def_find_group(c->def, transition->become);
    rule->spawn = tg_def_find_group(c->def, transition->spawn);
    rule->stays = !transition->to && rule->become < 0;
    rule->to = c->fsm->initial[tg_kind_index(c, kind_after(c, rule))];
    if (rule->stays && !transition->set_count && !transition->add_count && rule->spawn < 0) {
        tg_error_set(c->error, THRONG_ERROR_INPUT,
                     "a transition needs `to`, the next state, or an effect: `set`, `add`, "
                     "`become` or `spawn`");
        return tg_blame(c, THRONG_ERROR_INPUT, (const void *)&transition->to);
    }
    return transition->to ? find_state(c, kind_after(c, rule), &transition->to, &rule->to)
                          : THRONG_OK;
}

static throng_status add_rules(tg_compiler *c, tg_row_builder *d,
                               const throng_transition_def *transitions, uint32_t count) {
    c->needs = (tg_needs){0};
    for (uint32_t i = 0; i < count; i++) {
        const throng_transition_def *transition = &transitions[i];
        TG_TRY(
            tg_blame(c, tg_row_add_rule(c, d, transition->when), (const void *)&transition->when));
        tg_fsm_rule *rule = &d->rules[d->origin.rule_count - 1];
        TG_TRY(find_outcome(c, transition, rule));
        TG_TRY(tg_compile_transition(c, transition, rule));
    }
    d->row.tests |= c->needs.tests;
    d->row.behaviour.sensing |= c->needs.sensing;
    return THRONG_OK;
}

/* All but its `room`, which is known once the row is finished. */
static throng_status lay_out_rule(tg_compiler *c, tg_row_builder *d, uint32_t row,
                                  tg_fsm_rule *rule, Transition *words) {
    const throng_kind_def *kind = kind_after(c, rule);
    const uint32_t first = c->fsm->first_rows[tg_kind_index(c, kind)];
    rule->to = rule->stays ? row - first : rule->to;
    const throng_state_def *to = &kind->states[rule->to];
    *words = (Transition){.effects = rule->effects,
                          .stays = rule->stays,
                          .group = rule->become,
                          .row = (int32_t)(first + rule->to),
                          .quota = c->fsm->rows[first + rule->to].behaviour.quota,
                          .limit = (int32_t)(to->limit < NEVER ? to->limit : NEVER)};
    return words->quota < 0 || first + rule->to == row
               ? THRONG_OK
               : tg_blame(c, tg_row_add_room(c, d, rule, to, words->quota), &to->limit);
}

/* `d` starts as the rules of the kind. */
static throng_status compile_state(tg_compiler *c, tg_row_builder *d, const throng_state_def *state,
                                   uint32_t row) {
    tg_fsm *fsm = c->fsm;
    TG_TRY(add_rules(c, d, state->transitions, state->transition_count));
    if (state->signal) {
        uint32_t signal = 0;
        TG_TRY(tg_blame(c, tg_fsm_add_signal(fsm, state->signal, &signal, c->error),
                        (const void *)&state->signal));
        d->row.signal = (int32_t)signal;
    }
    Transition words[TG_MAX_TRANSITIONS];
    for (uint32_t i = 0; i < d->origin.rule_count; i++) {
        TG_TRY(lay_out_rule(c, d, row, &d->rules[i], &words[i]));
    }
    Behaviour behaviour = fsm->rows[row].behaviour;
    behaviour.sensing = d->row.behaviour.sensing;
    behaviour.comparisons = tg_row_finish(c, d);
    c->program->features |= behaviour.comparisons ? FEATURE_COMPARISONS : 0;
    for (uint32_t i = 0; i < d->origin.rule_count; i++) {
        words[i].room = (int32_t)d->rules[i].room;
    }
    behaviour.rules = tg_emit(c, words, (size_t)d->origin.rule_count * Transition_quads);
    d->row.behaviour = behaviour;

    d->origin.rules = tg_arena_allocate(&fsm->arena, d->origin.rule_count, sizeof *d->rules);
    if (!d->origin.rules) {
        return TG_FAIL_COMPILING(c);
    }
    memcpy(d->origin.rules, d->rules, d->origin.rule_count * sizeof *d->rules);
    fsm->rows[row] = d->row;
    fsm->origins[row] = d->origin;
    if (fsm->column_count < 1U << d->row.condition_count) {
        fsm->column_count = 1U << d->row.condition_count;
    }
    return THRONG_OK;
}

static throng_status compile_kind(tg_compiler *c, uint32_t index) {
    const throng_kind_def *kind = c->kind = &c->def->kinds[index];
    c->comparisons.count = 0;
    tg_row_builder shared = {.row.signal = -1};
    TG_TRY(add_rules(c, &shared, kind->transitions, kind->transition_count));
    for (uint32_t i = 0; i < kind->state_count; i++) {
        tg_row_builder own = shared;
        TG_TRY(compile_state(c, &own, &kind->states[i], c->fsm->first_rows[index] + i));
    }
    return tg_compile_behaviour(c);
}

/* Later rules are written first, so that earlier ones cover them. */
static void fill_row(tg_fsm *fsm, uint32_t row, uint32_t state, uint32_t kind_rules) {
    TG_ASSERT(row < fsm->row_count && 1U << fsm->rows[row].condition_count <= fsm->column_count);
    uint16_t *cells = fsm->table + (size_t)row * fsm->column_count;
    for (uint32_t column = 0; column < fsm->column_count; column++) {
        cells[column] = (uint16_t)state;
    }
    for (uint32_t number = fsm->origins[row].rule_count; number > 0; number--) {
        const tg_fsm_rule *rule = &fsm->origins[row].rules[number - 1];
        const bool is_there =
            number <= kind_rules && rule->to == state && !rule->stays && rule->become < 0;
        const uint16_t cell =
            (uint16_t)((rule->become < 0 ? rule->to : state) | (is_there ? 0 : number << 8));
        for (uint32_t column = 0; !rule->impossible && column < fsm->column_count; column++) {
            cells[column] = (column & rule->mask) == rule->bits ? cell : cells[column];
        }
    }
}

static throng_status fill_table(const tg_compiler *c) {
    tg_fsm *fsm = c->fsm;
    fsm->table = tg_arena_allocate(&fsm->arena, (size_t)fsm->row_count * fsm->column_count,
                                   sizeof *fsm->table);
    if (!fsm->table) {
        return TG_FAIL_COMPILING(c);
    }
    for (uint32_t i = 0; i < c->def->kind_count; i++) {
        const throng_kind_def *kind = &c->def->kinds[i];
        for (uint32_t state = 0; state < kind->state_count; state++) {
            fill_row(fsm, fsm->first_rows[i] + state, state, kind->transition_count);
        }
    }
    return THRONG_OK;
}

static throng_status allocate_rows(tg_compiler *c) {
    tg_fsm *fsm = c->fsm;
    fsm->first_rows = tg_arena_allocate(&fsm->arena, c->def->kind_count, sizeof *fsm->first_rows);
    fsm->initial = tg_arena_allocate(&fsm->arena, c->def->kind_count, sizeof *fsm->initial);
    fsm->signals = tg_arena_allocate(&fsm->arena, TG_MAX_SIGNALS, sizeof *fsm->signals);
    if (!fsm->first_rows || !fsm->initial || !fsm->signals) {
        return TG_FAIL_COMPILING(c);
    }
    for (uint32_t i = 0; i < c->def->kind_count; i++) {
        c->kind = &c->def->kinds[i];
        TG_TRY(c->kind->initial ? find_state(c, c->kind, &c->kind->initial, &fsm->initial[i])
                                : THRONG_OK);
        fsm->first_rows[i] = fsm->row_count;
        fsm->row_count += c->kind->state_count;
        if (fsm->row_count > TG_MAX_ROWS) {
            tg_error_set(c->error, THRONG_ERROR_INPUT,
                         "these states bring all the kinds' to %u; the most is %d",
                         (unsigned)fsm->row_count, TG_MAX_ROWS);
            return tg_blame(c, THRONG_ERROR_INPUT, &c->kind->states);
        }
    }
    fsm->rows = tg_arena_allocate(&fsm->arena, fsm->row_count, sizeof *fsm->rows);
    fsm->origins = tg_arena_allocate(&fsm->arena, fsm->row_count, sizeof *fsm->origins);
    return fsm->rows && fsm->origins ? THRONG_OK : TG_FAIL_COMPILING(c);
}

static throng_status add_outside_signals(const tg_compiler *c) {
    uint32_t index = 0;
    if (c->def->until) {
        TG_TRY(tg_fsm_add_signal(c->fsm, c->def->until, &index, c->error));
    }
    for (uint32_t i = 0; i < c->def->event_count; i++) {
        const throng_event_def *event = &c->def->events[i];
        if (event->type != THRONG_EVENT_SIGNAL && event->type != THRONG_EVENT_CLEAR) {
            continue;
        }
        TG_TRY(tg_blame(c, tg_fsm_add_signal(c->fsm, event->name, &index, c->error), &event->name));
    }
    return THRONG_OK;
}

static throng_status compile(tg_compiler *c) {
    TG_TRY(allocate_rows(c));
    TG_TRY(add_outside_signals(c));
    TG_TRY(tg_begin_behaviour(c));
    for (uint32_t i = 0; i < c->def->kind_count; i++) {
        TG_TRY(compile_kind(c, i));
    }
    TG_TRY(tg_end_behaviour(c));
    return fill_table(c);
}

throng_status tg_fsm_compile(const throng_sim_def *def, tg_fsm *fsm, throng_error *error) {
    *fsm = (tg_fsm){.column_count = 1};
    tg_compiler c = {.def = def, .fsm = fsm, .program = &fsm->program, .error = error};
    const throng_status status = compile(&c);
    tg_free(c.code.items);
    tg_free(c.comparisons.items);
    tg_arena_free(&c.scratch);
    return status;
}

void tg_fsm_free(tg_fsm *fsm) {
    tg_arena_free(&fsm->arena);
    *fsm = (tg_fsm){0};
}

const char *tg_fsm_rule_text(const tg_fsm *fsm, uint32_t row, uint32_t rule) {
    const bool exists = row < fsm->row_count && rule >= 1 && rule <= fsm->origins[row].rule_count;
    return exists ? fsm->origins[row].rules[rule - 1].when : "";
}

const char *tg_fsm_condition_text(const tg_fsm *fsm, uint32_t row, uint32_t condition) {
    const bool exists = row < fsm->row_count && condition < fsm->rows[row].condition_count;
    return exists ? fsm->origins[row].conditions[condition] : "";
}
