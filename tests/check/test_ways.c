/* What `throng check` says of orders, costs, one-way zones and links. */
#include "support/test.h"

#include "base/memory.h"
#include "support/shell.h"

static const char FORD[] =
    "world:\n"
    "  size: [40, 20]\n"
    "  walls: [[10, 0, 2, 5]]\n"
    "  zones: {moat: [18, 0, 4, 20], gate: [30, 0, 2, 4], lane: [0, 18, 9, 2]}\n"
    "  costs: {moat: never}\n"
    "  one_way: {lane: 180}\n"
    "  links: [{from: [16, 10], to: [24, 10], one_way: true}]\n"
    "kinds:\n"
    "  foot: {states: {go: {do: goto}}}\n"
    "  boat: {costs: {moat: 2}, states: {go: {do: goto}}}\n"
    "groups:\n"
    "  army: {kind: foot, spawn: [2, 8], costs: {gate: never}}\n"
    "  guard: {kind: foot, spawn: [4, 8], goal: [11, 1], formation: {shape: ring, columns: 6}}\n"
    "  fleet: {kind: boat, spawn: moat, goal: {random: moat}, if_cut_off: approach}\n"
    "  pair: {kind: foot, count: 2, spawn: lane, goal: [[31, 1], [5, 5]]}\n"
    "events:\n"
    "  - {order: army, to: [35, 10]}\n";

static int write_ford(void **state) {
    (void)state;
    write_text("ford.yaml", FORD);
    return 0;
}

TEST(they_are_described) {
    static const char *const TEXT[] = {"costs   moat never\n",
                                       "one way lane at 180 degrees\n",
                                       "links   1 (1 one-way)\n",
                                       "states go; costs moat 2\n",
                                       "army: 1 of foot; costs gate never\n",
                                       "in a ring of 6 columns\n",
                                       "to random points of moat, approaches if cut off\n",
                                       "to 2 points\n",
                                       "events  1; 1 order\n"};
    const char *text = shell_ok("throng check ford.yaml");
    for (size_t i = 0; i < TG_COUNT_OF(TEXT); i++) {
        assert_contains(text, TEXT[i]);
    }
    const char *json = shell_ok("throng check ford.yaml --json");
    assert_contains(json,
                    "\"costs\": {\"moat\": \"never\"}, \"one_way\": {\"lane\": 180}, \"links\": 1");
    assert_contains(json, "\"formation\": \"ring\", \"if_cut_off\": \"wait\"");
    assert_contains(json, "\"events\": 1, \"orders\": 1");
}

#define WAITS_UNTIL(condition)                                                                     \
    "kinds.foot.states={wait: {do: idle, transitions: [{when: " condition                          \
    ", to: go}]}, go: {do: goto}}"

TEST(likely_mistakes_are_warnings) {
    static const char *const CASES[][2] = {
        {"kinds.foot.states.go.do=wander", "17:13: warning: group 'army' cannot follow this order"},
        {"kinds.foot.states.go.goal=lane", "without a goal of its own"},
        {"kinds.foot.speed=0", "kind 'foot' has no speed"},
        {"world.links.0.from=[10, 1]", "(10, 1) is inside a wall, so nobody can use this link"},
        {"world.links.0.to=[11, 2]", "(11, 2) is inside a wall, so nobody can use this link"},
        {"events.0.to=[10, 2]", "(10, 2) is inside a wall"},
        {"groups.pair.goal.1=[10, 3]", "(10, 3) is inside a wall"},
        {"events.0.to=gate", "zone 'gate', which group 'army' cannot enter"},
        {"groups.army.spawn=[30.5, 1]", "zone 'gate', which group 'army' cannot enter"},
        {"groups.army.route=[[1, 1], [19, 1]]", "zone 'moat', which group 'army' cannot enter"},
        {"groups.pair.goal={random: moat}", "zone 'moat', which group 'pair' cannot enter"},
        {"groups.pair.goal=[lane, moat]", "zone 'moat', which group 'pair' cannot enter"},
        {"groups.pair.costs={gate: never}", "zone 'gate', which group 'pair' cannot enter"},
        {"events=[]", "group 'army' has no goal"},
        {"events=[]' --set '" WAITS_UNTIL("not ordered"), "group 'army' has no goal"},
    };
    for (size_t i = 0; i < TG_COUNT_OF(CASES); i++) {
        assert_fails(shell("throng check ford.yaml --set '%s'", CASES[i][0]), 0, CASES[i][1]);
    }
}

TEST(what_is_meant_is_not_warned_of) {
    static const char *const CASES[] = {
        "",
        "--set events.0.to=gate --set 'events.1={at: 1, costs: {gate: 1}, for: army}'",
        "--set events.0.to=gate --set groups.army.if_cut_off=approach",
        "--set 'groups.army.spawn=[16, 0, 4, 4]'",
        "--set events=[] --set '" WAITS_UNTIL("ordered") "'",
        "--set 'world.links.0.from=[10, 1]' --set 'events.1={open: [10, 0, 2, 5]}'"};
    for (size_t i = 0; i < TG_COUNT_OF(CASES); i++) {
        assert_contains(shell_ok("throng check ford.yaml --json %s", CASES[i]), "\"warnings\": []");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_are_described),
        cmocka_unit_test(likely_mistakes_are_warnings),
        cmocka_unit_test(what_is_meant_is_not_warned_of),
    };
    return cmocka_run_group_tests(tests, write_ford, NULL);
}
