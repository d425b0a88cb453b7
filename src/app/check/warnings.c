/* What a scenario may do, but seldom means to. */
#include <stdarg.h>

#include "app/check/linter.h"
#include "throng_internal.h"

/* A kind, with its part of the table. */
typedef struct machine {
    const throng_kind_def *kind;
    uint32_t first_row, initial;
    tg_key key;
    bool reached[TG_MAX_STATES];
} machine;

void tg_warn(tg_linter *l, tg_key key, const char *format, ...) {
    throng_error warning = {THRONG_ERROR_INPUT, .message = "warning: "};
    const size_t start = strlen(warning.message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(warning.message + start, sizeof warning.message - start, format, arguments);
    va_end(arguments);
    tg_error_set_key(&warning, "%s", key.text);
    throng_scenario_locate(l->checked->input.scenario, &warning);
    const char *text = tg_arena_text(&l->checked->arena, warning.message, strlen(warning.message));
    l->out_of_memory |= !text || !TG_PUSH(l->checked->warnings, text);
}

static tg_key child(tg_key parent, const char *name) {
    return tg_key_child(&parent, name);
}

static tg_key item(tg_key parent, const char *list, uint32_t index) {
    parent = child(parent, list);
    return tg_key_index(&parent, index);
}

static tg_key state_key(const machine *m, uint32_t state) {
    return child(child(m->key, "states"), m->kind->states[state].name);
}

static const uint16_t *cells_of(const tg_linter *l, const machine *m, uint32_t state) {
    return l->fsm->table + (size_t)(m->first_row + state) * l->fsm->column_count;
}

/* Gives the number of states reached from this one, itself included. */
static uint32_t reach(const tg_linter *l, machine *m, uint32_t state) {
    if (m->reached[state]) {
        return 0;
    }
    m->reached[state] = true;
    uint32_t count = 1;
    const bool removed = tg_state_does(&m->kind->states[state], ACTION_LEAVES);
    for (uint32_t column = 0; !removed && column < l->fsm->column_count; column++) {
        count += reach(l, m, cells_of(l, m, state)[column] & UINT8_MAX);
    }
    return count;
}

static void lint_reach(tg_linter *l, machine *m) {
    const throng_kind_def *kind = m->kind;
    uint32_t reached = reach(l, m, m->initial);
    for (uint32_t row = 0; row < l->fsm->row_count; row++) {
        const tg_fsm_origin *origin = &l->fsm->origins[row];
        for (uint32_t i = 0; i < origin->rule_count; i++) {
            const tg_fsm_rule *rule = &origin->rules[i];
            if (rule->become >= 0 && tg_def_kind_of(l->def, (uint32_t)rule->become) == kind) {
                reached += reach(l, m, rule->to);
            }
        }
    }
    if (reached == 1 && kind->state_count > 1) {
        tg_warn(
            l, state_key(m, m->initial),
            "'%s', the initial state of kind '%s', has no way out; give it a transition, or name "
            "another as `initial`",
            kind->states[m->initial].name, kind->name);
    }
    for (uint32_t i = 0; i < kind->state_count; i++) {
        if (!m->reached[i]) {
            tg_warn(l, state_key(m, i),
                    "state '%s' of kind '%s' is unreachable: nothing reaches it from '%s'",
                    kind->states[i].name, kind->name, kind->states[m->initial].name);
        }
    }
}

/* Whether `value`, of what condition `index` looks at, gives `bits` to the conditions in `mask`. */
static bool fits(const tg_fsm_row *row, uint32_t index, int64_t value, uint32_t mask,
                 uint32_t bits) {
    for (uint32_t i = 0; i < row->condition_count; i++) {
        const tg_condition *c = &row->conditions[i];
        if ((mask >> i & 1) && c->source == row->conditions[index].source &&
            c->argument == row->conditions[index].argument &&
            (c->low <= value && value <= c->high) != (bits >> i & 1)) {
            return false;
        }
    }
    return value >= 0 && value <= INT32_MAX;
}

/* The table has columns that never occur, such as health both under 2 and over 3. If any value
 * fits, then one at an end of a condition's range does. */
static bool can_occur(const tg_fsm_row *row, uint32_t mask, uint32_t bits) {
    for (uint32_t i = 0; i < row->condition_count; i++) {
        bool found = false;
        for (uint32_t j = 0; !found && j < row->condition_count; j++) {
            const int64_t low = row->conditions[j].low;
            const int64_t high = row->conditions[j].high;
            found = fits(row, i, low - 1, mask, bits) || fits(row, i, low, mask, bits) ||
                    fits(row, i, high, mask, bits) || fits(row, i, high + 1, mask, bits);
        }
        if (!found) {
            return false;
        }
    }
    return true;
}

static void lint_rules(tg_linter *l, const machine *m, uint32_t state) {
    const tg_fsm_origin *origin = &l->fsm->origins[m->first_row + state];
    const tg_fsm_row *row = &l->fsm->rows[m->first_row + state];
    const uint32_t shared = m->kind->transition_count;
    bool fires[TG_MAX_TRANSITIONS + 1] = {false};
    for (uint32_t column = 0; column < 1U << row->condition_count; column++) {
        bool *fired = &fires[cells_of(l, m, state)[column] >> 8];
        *fired = *fired || can_occur(row, UINT32_MAX, column);
    }
    for (uint32_t i = state == 0 ? 0 : shared; i < origin->rule_count; i++) {
        const tg_fsm_rule *rule = &origin->rules[i];
        const tg_key key = i < shared ? item(m->key, "transitions", i)
                                      : item(state_key(m, state), "transitions", i - shared);
        if (rule->impossible || !can_occur(row, rule->mask, rule->bits)) {
            tg_warn(l, key, "'%s' can never hold", rule->when);
        } else if (i >= shared && !fires[i + 1]) {
            tg_warn(l, key, "'%s' never fires, since an earlier transition always wins",
                    rule->when);
        }
    }
}

static bool needs_enemies(const tg_linter *l, const machine *m, uint32_t state) {
    const tg_fsm_row *row = &l->fsm->rows[m->first_row + state];
    return row->behaviour.target < 0 &&
           (tg_state_does(&m->kind->states[state], ACTION_NEEDS_ENEMY) ||
            row->tests & CONDITION_SEES_ENEMIES);
}

static void lint_sight(tg_linter *l, const machine *m) {
    for (uint32_t i = 0; m->kind->sight == 0 && i < m->kind->state_count; i++) {
        if (needs_enemies(l, m, i) ||
            l->fsm->rows[m->first_row + i].tests & CONDITION_COUNTS_ALLIES) {
            tg_warn(l, state_key(m, i),
                    "state '%s' looks for other NPCs, but kind '%s' has no sight; give it `sight`",
                    m->kind->states[i].name, m->kind->name);
            return;
        }
    }
}

static void lint_signal(tg_linter *l, uint32_t signal, tg_key key) {
    if (!l->raised[signal] && !l->warned[signal]) {
        tg_warn(l, key, "signal '%s' is never raised by a state or an event",
                l->fsm->signals[signal]);
        l->warned[signal] = true;
    }
}

static void lint_state(tg_linter *l, const machine *m, uint32_t index) {
    const throng_state_def *state = &m->kind->states[index];
    const tg_fsm_row *row = &l->fsm->rows[m->first_row + index];
    lint_rules(l, m, index);
    for (uint32_t i = 0; i < row->condition_count; i++) {
        if (tg_source_flags(row->conditions[i].source) & CONDITION_OF_SIGNAL) {
            lint_signal(l, row->conditions[i].argument, state_key(m, index));
        }
    }
    if (state->layer && !tg_state_does(state, ACTION_CLIMBS)) {
        tg_warn(l, child(state_key(m, index), TG_KEY_OF(state, layer)),
                "only `climb` and `descend` follow a layer, so this has no effect");
    }
    if (state->weapon && !tg_state_does(state, ACTION_FIRES)) {
        tg_warn(l, child(state_key(m, index), TG_KEY_OF(state, weapon)),
                "only `attack` fires, so this has no effect");
    }
    if (tg_state_does(state, ACTION_FIRES) && !state->weapon && m->kind->weapon_damage == 0 &&
        !m->kind->weapon_damage_value && !m->kind->weapon_add_count && m->kind->weapon_push == 0) {
        tg_warn(l, state_key(m, index),
                "state '%s' attacks, but kind '%s' has no weapon with damage", state->name,
                m->kind->name);
    }
}

static bool has_enemies(const throng_sim_def *def, const throng_group_def *group) {
    for (uint32_t i = 0; group->team && i < def->group_count; i++) {
        if (def->groups[i].team && strcmp(def->groups[i].team, group->team) != 0) {
            return true;
        }
    }
    return false;
}

static bool needs_an_order(const tg_fsm_row *row, const tg_fsm_rule *rule) {
    bool needs = false;
    for (uint32_t i = 0; i < row->condition_count; i++) {
        needs |= row->conditions[i].source == TG_SOURCE_ORDERED &&
                 !fits(row, i, 0, rule->mask, rule->bits);
    }
    return needs;
}

static bool is_entered_unordered(const tg_linter *l, const machine *m, uint32_t state) {
    bool entered = state == m->initial;
    for (uint32_t row = 0; row < l->fsm->row_count; row++) {
        const tg_fsm_origin *origin = &l->fsm->origins[row];
        for (uint32_t i = 0; i < origin->rule_count; i++) {
            const tg_fsm_rule *rule = &origin->rules[i];
            const bool of_kind = rule->become < 0
                                     ? row - m->first_row < m->kind->state_count
                                     : tg_def_kind_of(l->def, (uint32_t)rule->become) == m->kind;
            entered |= of_kind && rule->to == state && !rule->stays &&
                       !needs_an_order(&l->fsm->rows[row], rule);
        }
    }
    return entered;
}

static void lint_group(tg_linter *l, const machine *m, const throng_group_def *group) {
    const tg_key key = child((tg_key){"groups"}, group->name);
    const bool ordered = tg_set_has(&l->ordered, tg_walker_of((uint32_t)(group - l->def->groups)));
    const char *aimless = NULL;
    const char *hostile = NULL;
    for (uint32_t i = m->kind->state_count; i-- > 0;) {
        const throng_state_def *state = &m->kind->states[i];
        const bool has_goal = state->goal.type || group->goal.type || ordered;
        const bool needs_goal =
            tg_state_does(state, ACTION_TRAVELS) && !tg_state_does(state, ACTION_PATROLS);
        aimless = needs_goal && !has_goal && is_entered_unordered(l, m, i) ? state->name : aimless;
        hostile = needs_enemies(l, m, i) && !state->target ? state->name : hostile;
    }
    if (aimless) {
        tg_warn(l, key,
                "group '%s' has no goal, so it stands in state '%s' unless a host orders it",
                group->name, aimless);
    }
    if (hostile && !has_enemies(l->def, group)) {
        tg_warn(l, key, "state '%s' looks for enemies, but group '%s' has none, since %s", hostile,
                group->name, group->team ? "no group is on another team" : "it has no `team`");
    }
    if (group->has_congestion && group->congestion > 0 && l->checked->world->depth) {
        tg_warn(l, child(key, TG_KEY_OF(group, congestion)),
                "only ways in a flat world weigh crowds, so this has no effect");
    }
}

static void lint_kind(tg_linter *l, uint32_t index) {
    const throng_kind_def *kind = &l->def->kinds[index];
    machine m = {kind, l->fsm->first_rows[index], l->fsm->initial[index],
                 .key = child((tg_key){"kinds"}, kind->name)};
    lint_reach(l, &m);
    lint_sight(l, &m);
    if (kind->headway > 0 && kind->min_speed > 0) {
        tg_warn(l, child(m.key, TG_KEY_OF(kind, headway)),
                "a kind with a `min_speed` cannot slow for others, so this has no effect");
    }
    for (uint32_t i = 0; i < kind->state_count; i++) {
        lint_state(l, &m, i);
    }
    for (uint32_t i = 0; i < l->def->group_count; i++) {
        if (strcmp(l->def->groups[i].kind, kind->name) == 0) {
            lint_group(l, &m, &l->def->groups[i]);
        }
    }
}

static void lint_unused(tg_linter *l) {
    const tg_program *program = &l->fsm->program;
    for (uint32_t k = 0; k < l->def->kind_count; k++) {
        const throng_kind_def *kind = &l->def->kinds[k];
        for (uint32_t i = 0; i < kind->variable_count; i++) {
            const char *name = kind->variables[i].name;
            if (!program->variable_used[tg_program_find_variable(program, name)]) {
                tg_warn(l, tg_def_key(l->def, &kind->variables[i]),
                        "nothing reads or writes variable '%s'", name);
            }
        }
    }
    for (uint32_t i = 0; i < l->def->global_count; i++) {
        if (!program->global_used[i]) {
            tg_warn(l, tg_def_key(l->def, &l->def->globals[i]),
                    "nothing reads or writes global '%s'", l->def->globals[i].name);
        }
    }
}

static void find_raised_signals(tg_linter *l) {
    for (uint32_t i = 0; i < l->fsm->row_count; i++) {
        if (l->fsm->rows[i].signal >= 0) {
            l->raised[l->fsm->rows[i].signal] = true;
        }
    }
    for (uint32_t i = 0; i < l->def->event_count; i++) {
        if (l->def->events[i].type == THRONG_EVENT_SIGNAL) {
            l->raised[tg_fsm_find_signal(l->fsm, l->def->events[i].name)] = true;
        }
    }
}

static void lint_timeline(tg_linter *l) {
    const throng_sim_def *def = l->def;
    const double end = (double)def->ticks / def->tick_rate;
    if (def->until) {
        lint_signal(l, (uint32_t)tg_fsm_find_signal(l->fsm, def->until), (tg_key){"until"});
    }
    for (uint32_t i = 0; i < def->event_count; i++) {
        if (def->events[i].at > end) {
            tg_warn(l, item((tg_key){""}, "events", i),
                    "this event is at %g s, but the run's %u ticks end at %g s", def->events[i].at,
                    def->ticks, end);
        }
    }
}

throng_status tg_find_warnings(tg_checked *checked, throng_error *error) {
    tg_linter l = {.checked = checked, .def = checked->input.def, .fsm = &checked->fsm};
    l.ordered = tg_ordered_groups(l.def);
    find_raised_signals(&l);
    for (uint32_t i = 0; i < l.def->kind_count; i++) {
        lint_kind(&l, i);
    }
    tg_lint_places(&l);
    tg_lint_orders(&l);
    lint_unused(&l);
    lint_timeline(&l);
    return l.out_of_memory ? TG_FAIL_MEMORY(error, "the warnings") : THRONG_OK;
}
