#include "support/test.h"

#include "scenario/loading.h"

#define KIND(keys) WORLD "kinds:\n  k: {" keys "}\n"
#define GROUP(keys) WORLD "kinds: {tank: }\ngroups:\n  g: {kind: tank, " keys "}\n"
#define EVENT(keys) GROUP("") "events: [{" keys "}]\n"
#define RULE(keys) KIND("states: {rest: {transitions: [{" keys "}]}}")

TEST(an_unknown_name_is_located_with_the_nearest_known_one) {
    assert_refused("wrold: {size: [1, 1]}",
                   "s.yaml:1:1: unknown key 'wrold'; did you mean 'world'?");
    assert_refused(KIND("sped: 1"), "s.yaml:3:7: unknown key 'sped'; did you mean 'speed'?");
    assert_refused(KIND("weapon: {rnage: 1}"), "3:16: unknown key 'rnage'; did you mean 'range'?");
    assert_refused(KIND("states: {s: {do: atack}}"),
                   "3:24: kinds.k.states.s.do cannot be 'atack'; did you mean 'attack'?");
    assert_refused(GROUP("planner: fast"), "4:28: groups.g.planner cannot be 'fast'; expected one");
    assert_refused(WORLD "kinds: {tank: }\ngroups: {g: {kind: tnak}}",
                   "3:20: unknown kind 'tnak'; did you mean 'tank'?");
    assert_refused(GROUP("goal: randon"), "4:25: 'randon' is not a zone");
    assert_refused(RULE("when: helth < 1, to: rest"), "3:44: unknown condition 'helth'; did you");
    assert_refused(RULE("when: arrived, to: rets"), "3:57: ");
    assert_refused("world: {size: [9, 9], zones: {mud: [0, 0, 1, 1]}, costs: {mudd: 2}}",
                   "unknown zone 'mudd'; did you mean 'mud'?");
}

TEST(columns_count_characters) {
    assert_refused(WORLD "kinds: {戦車: {sped: 1}}", "s.yaml:2:14: ");
}

TEST(a_wrong_type_says_what_would_be_right) {
    assert_refused("", "1:1: a scenario needs a world");
    assert_refused("- a", "a scenario must be a map");
    assert_refused("world: {seed: 1}", "world needs a map, or a size");
    assert_refused("world: {size: 5}", "world.size must be [w, h]");
    assert_refused(WORLD "ticks: soon", "2:8: ticks must be a number, not 'soon'");
    assert_refused(WORLD "ticks:", "ticks is empty");
    assert_refused(KIND("states: {s: {do: }}"), "kinds.k.states.s.do is empty");
    assert_refused(GROUP("goal: "), "groups.g.goal is empty");
    assert_refused(WORLD "ticks: -1", "a whole number");
    assert_refused(WORLD "ticks: 4294967296", "too large");
    assert_refused(KIND("speed: .nan"), "must be a number");
    assert_refused(KIND("fragile: maybe"), "true or false");
    assert_refused(GROUP("spawn: [1, 2, 3]"), "a point [x, y] or a rect [x, y, w, h]");
    assert_refused("world: {size: [9, 9, 9], walls: [[0, 0, 1, 1]]}", "[x, y, z, w, h, d]");
    assert_refused("world: {cells: ['..', '.']}", "is 1 wide, but the first row is 2");
    assert_refused("world: {size: [1, 1], layers: {a: [[256]]}}", "0 to 255");
    assert_refused(RULE("when: arrived"), "needs `to`, the next state, or an effect");
    assert_refused(EVENT("at: 1"), "needs one of: block");
    assert_refused(EVENT("move: g"), "needs 'to'");
    assert_refused(EVENT("signal: a, count: 2"), "no effect without 'spawn'");
    assert_refused(EVENT("signal: a, times: 2"), "no effect without 'every'");
}

TEST(errors_of_later_stages_are_located) {
    assert_refused(KIND("radius: -1"), "s.yaml:3:15: radius is -1; it must be from");
    assert_refused(GROUP("route: [[1, 1], [25, 1]]"), "s.yaml:4:35: this point is outside");
    assert_refused("world:\n  size: [9, 9]\n  walls:\n  - [0, 0, 1, 1]\n  - [0, 0, 1.5, 1]",
                   "s.yaml:5:5: the rect has an edge at x = 1.5");
    assert_refused("world:\n  map: absent.map", "s.yaml:2:8: absent.map: cannot read it");
}

TEST(an_error_names_its_key_and_is_located_once) {
    static const char text[] = GROUP("count: x");
    throng_scenario *scenario = NULL;
    throng_error error;
    assert_int_equal(throng_scenario_parse(text, strlen(text), "s", NULL, 0, &scenario, &error),
                     THRONG_ERROR_INPUT);
    assert_string_equal(error.key, "groups.g.count");
    assert_null(scenario);
    assert_int_equal(throng_scenario_parse(WORLD, strlen(WORLD), "\xE9", NULL, 0, &scenario, NULL),
                     THRONG_OK);
    error = (throng_error){THRONG_ERROR_INPUT, "world.size.1", "bad"};
    throng_scenario_locate(scenario, &error);
    throng_scenario_locate(scenario, &error);
    assert_string_equal(error.message, "?:1:20: bad");
    throng_scenario_destroy(scenario);
}

TEST(slips_in_yaml_are_explained) {
    assert_refused("world:\n\tsize: [1, 1]", "2:1: this line is indented by a tab");
    assert_refused("world:\n  map: a\n   seed: 1", "check the indent");
    assert_refused("world: {size: [1, 1}", "that starts on line 1");
    assert_refused("world: {map: \"C:\\maps\\a.map\"}", "single quotes");
    assert_refused(KIND("speed:2"), "put a space after the ':'");
    assert_refused(RULE("when: !arrived , to: rest"), "write 'not'");
    assert_refused(RULE("when: arrived, health < 1, to: rest"), "put several conditions in a list");
    assert_refused(WORLD "# caf\xE9 noir",
                   "s.yaml:2:7: invalid trailing UTF-8 octet; save the file");
    assert_refused("```yaml\n" WORLD "```", "1:1: this line is a Markdown fence");
    assert_refused(WORLD "seed: *a", "no anchor '&a'");
    assert_refused(WORLD "---\nseed: 2", "a second YAML document");
}

TEST(a_decimal_comma_is_named_wherever_it_is) {
    static const char *const texts[] = {WORLD "kinds:\n  k:\n    speed: 1,5",
                                        KIND("speed: 1,5"),
                                        KIND("speed: '1,5'"),
                                        KIND("speed: 1,5, radius: 0,5"),
                                        GROUP("count: 10,000"),
                                        GROUP("spawn: [1,5, 2]"),
                                        GROUP("spawn: [1,5, 2,5]"),
                                        GROUP("route: [[1,5, 2,5]]"),
                                        "world: {size: [1,024, 768]}",
                                        "world: {size: [1,024, 1,024]}",
                                        "world: {size: [9, 9], circles: [[1,5, 2, 0,5]]}",
                                        RULE("when: health < 1,5, to: rest"),
                                        RULE("when: [health < 1,5], to: rest"),
                                        RULE("when: 'health < 1,5', to: rest"),
                                        EVENT("at: 0,5, signal: a")};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_refused(texts[i], "decimal comma");
    }
}

TEST(what_else_is_ambiguous_is_refused) {
    assert_refused(WORLD "seed: 1\n'seed': 2", "3:1: duplicate key 'seed', first given on line 2");
    assert_refused(GROUP("") "  g: {kind: tank}", "duplicate key 'g'");
    assert_refused(GROUP("count: 10.000"), "ambiguous");
    assert_refused("world: {size: [1, 1], map: a.map}", "both 'map' and 'size'");
    assert_refused(EVENT("signal: a, clear: b"), "both 'signal' and 'clear'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_name_is_located_with_the_nearest_known_one),
        cmocka_unit_test(columns_count_characters),
        cmocka_unit_test(a_wrong_type_says_what_would_be_right),
        cmocka_unit_test(errors_of_later_stages_are_located),
        cmocka_unit_test(an_error_names_its_key_and_is_located_once),
        cmocka_unit_test(slips_in_yaml_are_explained),
        cmocka_unit_test(a_decimal_comma_is_named_wherever_it_is),
        cmocka_unit_test(what_else_is_ambiguous_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
