/* The conditions of a row, and the columns in which each of its rules holds. */
#include <stdio.h>

#include "fsm/condition.h"

static bool same_condition(tg_condition a, tg_condition b) {
    return a.source == b.source && a.argument == b.argument && a.low == b.low && a.high == b.high;
}

static throng_status add_test(const tg_compiler *c, tg_row_builder *d, tg_fsm_rule *rule,
                              tg_test test) {
    if (test.condition.low > test.condition.high) {
        rule->impossible |= !test.negated;
        return THRONG_OK;
    }
    if (tg_source_flags(test.condition.source) & CONDITION_DRAWN) {
        test.condition.argument = d->draws++;
    }
    uint32_t index = 0;
    while (index < d->row.condition_count &&
           !same_condition(d->row.conditions[index], test.condition)) {
        index++;
    }
    if (index == TG_MAX_CONDITIONS) {
        return TG_FAIL(c->error, THRONG_ERROR_INPUT,
                       "'%s' is one condition too many; a state may test %d, with those of its "
                       "kind's transitions, so split it in two",
                       test.words, TG_MAX_CONDITIONS);
    }
    if (index == d->row.condition_count) {
        d->row.conditions[d->row.condition_count++] = test.condition;
        d->row.tests |= tg_source_flags(test.condition.source);
        d->origin.conditions[index] = test.words;
    }
    const uint32_t bit = 1U << index;
    const uint32_t wanted = test.negated ? 0 : bit;
    rule->impossible |= (rule->mask & bit) && (rule->bits & bit) != wanted;
    rule->mask |= bit;
    rule->bits |= wanted;
    return THRONG_OK;
}

throng_status tg_row_add_rule(tg_compiler *c, tg_row_builder *d, const char *when) {
    if (d->origin.rule_count == TG_MAX_TRANSITIONS) {
        return TG_FAIL(c->error, THRONG_ERROR_INPUT,
                       "a state may have at most %d transitions, with those of its kind",
                       TG_MAX_TRANSITIONS);
    }
    if (!when) {
        return TG_FAIL(c->error, THRONG_ERROR_INPUT,
                       "a transition needs `when`: a condition such as 'arrived', or 'always'");
    }
    tg_fsm_rule *rule = &d->rules[d->origin.rule_count++];
    *rule = (tg_fsm_rule){.when = tg_arena_text(&c->fsm->arena, when, strlen(when))};
    if (!rule->when) {
        return TG_FAIL_COMPILING(c);
    }
    for (tg_cursor cursor = {when, when}; cursor.at;) {
        tg_test test;
        TG_TRY(tg_test_parse(c, &cursor, &test));
        TG_TRY(add_test(c, d, rule, test));
    }
    return THRONG_OK;
}

throng_status tg_row_add_room(tg_compiler *c, tg_row_builder *d, tg_fsm_rule *rule,
                              const throng_state_def *to, int32_t quota) {
    const double unit = 1.0 / 16; /* so that a count of all NPCs is within the range of values */
    char words[2 * TG_MAX_NAME];
    (void)snprintf(words, sizeof words, "room in %s%s%s", to->name, rule->become < 0 ? "" : " of ",
                   rule->become < 0 ? "" : c->def->groups[rule->become].kind);
    const tg_term *term = tg_term_join(c, OP_LESS, tg_term_leaf(c, FROM_OCCUPANCY, quota, unit),
                                       tg_term_constant(c, to->limit * unit));
    tg_test test = {0};
    TG_TRY(tg_test_compare(c, (tg_comparison){term, words, false}, &test));
    const uint32_t before = rule->mask;
    TG_TRY(add_test(c, d, rule, test));
    rule->room = rule->mask & ~before;
    c->program->features |= FEATURE_LIMITS;
    return THRONG_OK;
}

static uint32_t reordered(uint32_t bits, const uint32_t *order, uint32_t count) {
    uint32_t moved = 0;
    for (uint32_t i = 0; i < count; i++) {
        moved |= (bits >> order[i] & 1) << i;
    }
    return moved;
}

int32_t tg_row_finish(tg_compiler *c, tg_row_builder *d) {
    const tg_fsm_row row = d->row;
    const tg_fsm_origin origin = d->origin;
    const tg_term *terms[TG_MAX_CONDITIONS];
    uint32_t order[TG_MAX_CONDITIONS];
    uint32_t count = 0;
    for (int compared = 0; compared < 2; compared++) {
        d->row.plain_count = count;
        for (uint32_t i = 0; i < row.condition_count; i++) {
            if ((row.conditions[i].source == TG_SOURCE_VALUES) == compared) {
                terms[count] =
                    compared ? c->comparisons.items[row.conditions[i].argument].term : NULL;
                d->row.conditions[count] = row.conditions[i];
                d->origin.conditions[count] = origin.conditions[i];
                order[count++] = i;
            }
        }
    }
    for (tg_fsm_rule *rule = d->rules; rule < d->rules + origin.rule_count; rule++) {
        rule->mask = reordered(rule->mask, order, count);
        rule->bits = reordered(rule->bits, order, count);
        rule->room = reordered(rule->room, order, count);
    }
    return tg_emit_comparisons(c, terms + d->row.plain_count, count - d->row.plain_count);
}
