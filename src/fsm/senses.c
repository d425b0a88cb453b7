/* Named senses, and the filters that say whom they count. */
#include "fsm/condition.h"

enum {
    FILTER_DRAWS = 256 /* each filter's `chance`s are numbered from a multiple of this */
};

/* Equal senses share one. */
typedef struct filters {
    const throng_sense_def *senses[TG_MAX_FILTERS];
    int32_t count;
} filters;

static bool same_text(const char *a, const char *b) {
    return a && b ? !strcmp(a, b) : a == b;
}

static throng_status compile_when(tg_compiler *c, const char *when, int32_t number,
                                  bool *possible) {
    tg_row_builder tests = {.draws = FILTER_DRAWS * (uint32_t)(1 + number)};
    c->comparisons.count = 0;
    TG_TRY(tg_row_add_rule(c, &tests, when ? when : "always"));
    if (tests.row.tests & (CONDITION_SEES_ENEMIES | CONDITION_COUNTS_ALLIES)) {
        return TG_FAIL(
            c->error, THRONG_ERROR_INPUT,
            "a sense cannot test whom the other sees, since nothing has been sensed yet");
    }
    Filter filter = {.comparisons = tg_row_finish(c, &tests)};
    filter.conditions = (int32_t)c->code.count;
    filter.condition_count = (int32_t)tests.row.plain_count;
    filter.bits = (int32_t)tests.rules[0].bits;
    for (uint32_t i = 0; i < tests.row.plain_count; i++) {
        const Quad condition = tg_condition_quad(tests.row.conditions[i]);
        (void)tg_emit(c, &condition, 1);
    }
    if (!c->full) {
        c->code.items[c->program->filters_at + number] = sense_filter_quad(filter);
    }
    *possible = !tests.rules[0].impossible;
    return THRONG_OK;
}

/* Marks the rows in which an NPC may pass. */
static throng_status mark_rows(tg_compiler *c, const throng_sense_def *sense, int32_t marks) {
    int32_t who = WHO_ANYONE;
    (void)tg_def_find_who(c->def, sense->who, &who);
    tg_suggestion suggestion = {.name = sense->state ? sense->state : ""};
    bool found = false;
    for (uint32_t k = 0; k < c->def->kind_count; k++) {
        const throng_kind_def *kind = &c->def->kinds[k];
        const bool sought = who < 0 || kind == tg_def_kind_of(c->def, (uint32_t)who);
        for (uint32_t i = 0; sought && i < kind->state_count; i++) {
            const bool fits = !sense->state || !strcmp(sense->state, kind->states[i].name);
            c->fsm->rows[c->fsm->first_rows[k] + i].behaviour.marks |= fits ? marks : 0;
            found |= fits;
            if (!found) {
                tg_suggestion_offer(&suggestion, kind->states[i].name);
            }
        }
    }
    return found ? THRONG_OK
                 : TG_FAIL(c->error, THRONG_ERROR_INPUT, "none that it senses has a state '%s'; %s",
                           sense->state, tg_suggestion_text(&suggestion));
}

static throng_status find_filter(tg_compiler *c, filters *known, const throng_sense_def *sense,
                                 int32_t *marks) {
    int32_t number = 0;
    while (number < known->count && !(same_text(known->senses[number]->state, sense->state) &&
                                      same_text(known->senses[number]->when, sense->when))) {
        number++;
    }
    if (number == TG_MAX_FILTERS) {
        tg_error_set(c->error, THRONG_ERROR_INPUT,
                     "too many different senses have a `state` or a `when`; the most is %d",
                     TG_MAX_FILTERS);
        return tg_blame(c, THRONG_ERROR_INPUT, sense);
    }
    known->senses[number] = sense;
    known->count += number == known->count;
    *marks = 1 << number;
    bool possible = false;
    TG_TRY(
        tg_blame(c, compile_when(c, sense->when, number, &possible), (const void *)&sense->when));
    return tg_blame(c, mark_rows(c, sense, possible ? *marks : 0), (const void *)&sense->state);
}

throng_status tg_compile_senses(tg_compiler *c) {
    filters known = {0};
    c->program->features |= c->program->sense_count ? FEATURE_SENSES : 0;
    c->program->filters_at = tg_emit(c, NULL, c->program->sense_count ? TG_MAX_FILTERS : 0);
    c->setting = TG_IN_FILTER;
    for (uint32_t k = 0; k < c->def->kind_count; k++) {
        const throng_kind_def *kind = c->kind = &c->def->kinds[k];
        Quad senses[MOST_SENSES] = {{0}};
        for (uint32_t i = 0; i < kind->sense_count; i++) {
            const throng_sense_def *def = &kind->senses[i];
            Sense sense = {.range =
                               tg_max(tg_to_fixed(def->range > 0 ? def->range : kind->sight), 1)};
            (void)tg_def_find_who(c->def, def->who, &sense.who);
            TG_TRY(def->state || def->when ? find_filter(c, &known, def, &sense.marks) : THRONG_OK);
            senses[i] = sense_quad(sense);
        }
        const int32_t at = tg_emit(c, senses, (size_t)c->program->sense_count);
        for (uint32_t i = 0; i < kind->state_count; i++) {
            Behaviour *behaviour = &c->fsm->rows[c->fsm->first_rows[k] + i].behaviour;
            behaviour->senses = at;
            behaviour->target = tg_kind_find_sense(kind, kind->states[i].target);
        }
    }
    c->setting = TG_IN_STATE;
    return THRONG_OK;
}
