/* A fault in the behaviour language gets its line, its column and its cause. */
#include "support/test.h"

#include <stdio.h>

#include "scenario/loading.h"

/* `keys` start at line 7, column 5. */
#define KIND(keys)                                                                                 \
    "world: {size: [9, 9], layers: {scent: {}, map: [[1]]}}\n"                                     \
    "globals: {gold: 1}\n"                                                                         \
    "groups: {g: {kind: k}}\n"                                                                     \
    "kinds:\n"                                                                                     \
    "  k:\n"                                                                                       \
    "    vars: {hunger: 0}\n"                                                                      \
    "    " keys "\n"

/* The value starts at line 8, column 19. */
#define RATE(value) KIND("rates:\n      var.hunger: " value)

TEST(a_fault_is_found_within_its_value) {
    assert_refused(RATE("1 + var.hungre"),
                   "8:27: kind 'k' has no variable 'hungre'; did you mean 'hunger'?");
    assert_refused(RATE("'1 + global.god'"), "8:31: unknown global 'god'; did you mean 'gold'?");
    assert_refused(RATE("2 * hunger"), "8:23: unknown name 'hunger'; did you mean 'var.hunger'?");
    assert_refused(RATE("2 * helth"), "did you mean 'health'?");
    assert_refused(RATE("2 * (1 + x"), "8:23: the bracket of '(1 + x' is never closed");
    assert_refused(RATE("2 x"), "8:21: expected one of + - * /, but found 'x'");
    assert_refused(RATE("2 *"), "expected a number or a name at the end");
    assert_refused(RATE("x * 0,5"), "8:23: '0,5' has a decimal comma");
    assert_refused(RATE("random(1)"), "8:19: random has 1 value here; write random(low, high)");
    assert_refused(RATE("other.health"), "only a weapon has an `other`");
    assert_refused(KIND("transitions: [{when: [arrived, x < layer.sent], add: {health: 1}}]"),
                   "7:46: unknown layer 'sent'; did you mean 'scent'?");
}

TEST(a_value_may_be_pasted_from_a_page) {
    (void)load_text(RATE("var.hunger\xC2\xA0*\xC2\xA0(x\xC2\xA0+ 2\xC2\xA0)"), NULL);
    (void)load_text(KIND("transitions: [{when: var.hunger\xC2\xA0>\xC2\xA0y, add: {health: 1}}]"),
                    NULL);
    assert_refused(RATE("2 – x"), "8:21: '–' is a typeset dash; write a plain -");
    assert_refused(RATE("x * −2"), "8:23: '−' is a typeset dash");
}

TEST(a_comma_in_braces_is_explained) {
    assert_refused(KIND("rates: {var.hunger: min(1, x)}"), "quotes");
    assert_refused(KIND("weapon: {damage: max(1, x)}"), "quotes");
}

TEST(an_effect_needs_something_that_it_can_change) {
    assert_refused(KIND("rates: {hunger: 1}"),
                   "7:13: unknown name 'hunger'; did you mean 'var.hunger'?");
    assert_refused(KIND("rates: {layer.map: 1}"), "layer 'map' is a fixed image");
    assert_refused(KIND("transitions: [{when: always, set: {global.gold: 1}}]"), "use `add`");
    assert_refused(KIND("transitions: [{when: always, become: gg}]"), "did you mean 'g'?");
    assert_refused(KIND("states: {s: {do: climb}}"), "needs `layer`");
}

TEST(a_sense_needs_a_range_and_may_not_sense_in_turn) {
    assert_refused(KIND("senses: {s: {who: allies}}"), "reaches nowhere");
    assert_refused(KIND("senses: {s: {range: 1, who: alies}}"), "did you mean 'allies'?");
    assert_refused(KIND("senses: {s: {range: 1, state: idel}}"), "did you mean 'idle'?");
    assert_refused(KIND("senses: {s: {range: 1, when: enemies > 0}}"), "nothing has been sensed");
}

static const char *repeated(int count, const char *before, const char *after) {
    static char yaml[1024];
    int used = snprintf(yaml, sizeof yaml, "%s", KIND("rates:") "      var.hunger: ");
    for (int i = 0; i <= 2 * count; i++) {
        used += snprintf(yaml + used, sizeof yaml - (size_t)used, "%s",
                         i == count ? "x" : (i < count ? before : after));
    }
    return yaml;
}

TEST(length_and_nesting_are_bounded_as_the_manual_says) {
    (void)load_text(repeated(62, "x+", ""), NULL);
    assert_refused(repeated(63, "x+", ""), "the most is 63 numbers and names");
    (void)load_text(repeated(32, "(x*", ")"), NULL);
    assert_refused(repeated(33, "(x*", ")"), "nested too deeply here; the most is 32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_may_be_pasted_from_a_page),

        cmocka_unit_test(a_fault_is_found_within_its_value),
        cmocka_unit_test(a_comma_in_braces_is_explained),
        cmocka_unit_test(an_effect_needs_something_that_it_can_change),
        cmocka_unit_test(a_sense_needs_a_range_and_may_not_sense_in_turn),
        cmocka_unit_test(length_and_nesting_are_bounded_as_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
