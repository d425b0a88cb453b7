/* What `set`, `add`, `rates` and `become` compile to. */
#include "fsm/compiler.h"

/* One entry, read. */
typedef struct effect {
    int32_t target; /* ADD_TO_COLUMN, ADD_TO_HEALTH, ADD_TO_GLOBAL or ADD_TO_LAYER */
    int32_t index;  /* with no kind to own it, a variable is known by its number in the scenario */
    const tg_term *term;
} effect;

#define REFUSE(c, ...) TG_FAIL((c)->error, THRONG_ERROR_INPUT, __VA_ARGS__)

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) ? NULL : text + strlen(prefix);
}

static throng_status find_variable(tg_compiler *c, const throng_kind_def *owner, const char *name,
                                   int32_t *index) {
    const int32_t variable = tg_program_find_variable(c->program, name);
    *index = owner ? tg_kind_find_variable(owner, name) : variable;
    if (*index >= 0) {
        c->program->variable_used[variable] = true;
        return THRONG_OK;
    }
    tg_suggestion suggestion = {.name = name};
    for (uint32_t i = 0; i < (owner ? owner->variable_count : c->program->variable_count); i++) {
        tg_suggestion_offer(&suggestion,
                            owner ? owner->variables[i].name : c->program->variables[i]);
    }
    return owner ? REFUSE(c, "kind '%s' has no variable '%s'; %s", owner->name, name,
                          tg_suggestion_text(&suggestion))
                 : REFUSE(c, "unknown variable '%s'; %s", name, tg_suggestion_text(&suggestion));
}

static throng_status find_layer(const tg_compiler *c, const char *name, int32_t *plane) {
    TG_TRY(tg_check_layer_name(c->def, name, c->error));
    *plane = tg_living_plane(c->def->world, (uint32_t)tg_def_find_layer(c->def, name));
    return *plane >= 0 ? THRONG_OK
                       : REFUSE(c,
                                "layer '%s' is a fixed image; to add to it, write it as "
                                "{start: IMAGE}",
                                name);
}

static throng_status find_target(tg_compiler *c, const throng_kind_def *owner, const char *name,
                                 effect *found) {
    const char *rest;
    if (!strcmp(name, "health")) {
        found->target = ADD_TO_HEALTH;
        c->program->features |= FEATURE_HARM;
        return THRONG_OK;
    }
    if ((rest = after(name, "var.")) != NULL) {
        found->target = ADD_TO_COLUMN;
        return find_variable(c, owner, rest, &found->index);
    }
    if ((rest = after(name, "layer.")) != NULL) {
        found->target = ADD_TO_LAYER;
        return find_layer(c, rest, &found->index);
    }
    if ((rest = after(name, "global.")) != NULL) {
        TG_TRY(tg_check_global_name(c->def, rest, c->error));
        found->target = ADD_TO_GLOBAL;
        found->index = tg_def_find_global(c->def, rest);
        c->program->global_used[found->index] = true;
        return THRONG_OK;
    }
    const char *meant = tg_def_find_layer(c->def, name) >= 0 ? "layer" : NULL;
    meant = tg_def_find_global(c->def, name) >= 0 ? "global" : meant;
    meant = tg_program_find_variable(c->program, name) >= 0 ? "var" : meant;
    return meant ? REFUSE(c, "unknown name '%s'; did you mean '%s.%s'?", name, meant, name)
                 : REFUSE(c,
                          "'%s' cannot be changed; expected var.NAME, health, global.NAME or "
                          "layer.NAME",
                          name);
}

static throng_status blame_name(const tg_compiler *c, const throng_effect_def *def,
                                throng_status status) {
    if (status == THRONG_ERROR_INPUT) {
        c->fsm->fault = (tg_fault){TG_FAULT_IN_NAME, 0};
    }
    return tg_blame(c, status, def);
}

static throng_status read_effect(tg_compiler *c, const throng_kind_def *owner,
                                 const throng_effect_def *def, effect *found) {
    *found = (effect){.term = tg_term_constant(c, 0)};
    if (!def->name || !def->value) {
        return tg_blame(c, REFUSE(c, "an effect needs a name and a value"), def);
    }
    TG_TRY(blame_name(c, def, find_target(c, owner, def->name, found)));
    return tg_value_of(c, &def->value, 0, &found->term);
}

/* It is born anew, with the variables that both kinds have. */
static void emit_rebirth(tg_compiler *c, const throng_kind_def *next, tg_effects *list) {
    tg_emit_effect(c, list, SET_HEALTH, 0, tg_term_constant(c, next->health));
    for (uint32_t i = 0; i < next->variable_count; i++) {
        const int32_t column = tg_kind_find_variable(c->kind, next->variables[i].name);
        tg_emit_effect(c, list, SET_COLUMN, (int32_t)i,
                       column >= 0 ? tg_term_leaf(c, FROM_COLUMN, column, 0)
                                   : c->starts[tg_kind_index(c, next)][i]);
    }
    c->program->features |= FEATURE_BECOME;
}

throng_status tg_compile_transition(tg_compiler *c, const throng_transition_def *transition,
                                    tg_fsm_rule *rule) {
    const throng_kind_def *owner =
        rule->become >= 0 ? tg_def_kind_of(c->def, (uint32_t)rule->become) : c->kind;
    tg_effects list = {0};
    effect found;
    if (rule->become >= 0) {
        emit_rebirth(c, owner, &list);
    }
    for (uint32_t i = 0; i < transition->set_count; i++) {
        const throng_effect_def *def = &transition->set[i];
        TG_TRY(read_effect(c, owner, def, &found));
        if (found.target == ADD_TO_GLOBAL || found.target == ADD_TO_LAYER) {
            return blame_name(c, def,
                              REFUSE(c,
                                     "many may change '%s' at once, so it cannot be "
                                     "set; use `add`",
                                     def->name));
        }
        tg_emit_effect(c, &list, found.target == ADD_TO_HEALTH ? SET_HEALTH : SET_COLUMN,
                       found.index, found.term);
    }
    for (uint32_t i = 0; i < transition->add_count; i++) {
        TG_TRY(read_effect(c, owner, &transition->add[i], &found));
        tg_emit_effect(c, &list, found.target, found.index, found.term);
    }
    rule->effects = list.first;
    c->program->features |= list.first || rule->stays ? FEATURE_EFFECTS : 0;
    c->program->spawns |= rule->spawn >= 0;
    return THRONG_OK;
}

throng_status tg_compile_hits(tg_compiler *c, const throng_effect_def *effects, uint32_t count,
                              tg_effects *list) {
    for (uint32_t i = 0; i < count; i++) {
        effect found;
        TG_TRY(read_effect(c, NULL, &effects[i], &found));
        if (found.target == ADD_TO_COLUMN) {
            int32_t *hit = &c->hits[found.index];
            *hit = *hit ? *hit : c->program->hit_stride++;
            found = (effect){ADD_TO_HIT, *hit, found.term};
        }
        tg_emit_effect(c, list, found.target, found.index, found.term);
    }
    return THRONG_OK;
}

throng_status tg_compile_rates(tg_compiler *c, const throng_state_def *state, tg_wide *steps,
                               int32_t *effects) {
    const uint32_t of_kind = c->kind->rate_count;
    tg_effects list = {0};
    for (uint32_t i = 0; i < of_kind + state->rate_count; i++) {
        const throng_effect_def *def =
            i < of_kind ? &c->kind->rates[i] : &state->rates[i - of_kind];
        effect found;
        TG_TRY(read_effect(c, c->kind, def, &found));
        const tg_term *step =
            tg_term_join(c, OP_DIVIDE, found.term, tg_term_constant(c, c->def->tick_rate));
        const bool constant = tg_term_is_constant(step);
        if ((i < of_kind && tg_state_find_rate(state, def->name) >= 0) ||
            (constant && step->number == 0)) {
            continue;
        }
        if (constant && found.target == ADD_TO_COLUMN && !steps[found.index]) {
            steps[found.index] = tg_to_wide(step->number);
        } else {
            tg_emit_effect(c, &list, found.target, found.index, step);
        }
    }
    if (state->speed_value) {
        const tg_term *pace;
        TG_TRY(tg_value_of(c, &state->speed_value, 0, &pace));
        tg_emit_effect(c, &list, SET_PACE, 0, pace);
    }
    *effects = list.first;
    c->program->features |= list.first ? FEATURE_EFFECTS : 0;
    return THRONG_OK;
}
