/* `throng check`, from the command line. */
#include "support/test.h"

#include "base/file.h"
#include "base/random.h"
#include "support/shell.h"
#include "world/image.h"

static const char TANKS[] = "world: {size: [20, 10], walls: [[4, 0, 2, 5], [5, 4, 3, 1]]}\n"
                            "kinds:\n"
                            "  tank:\n"
                            "    sight: 8\n"
                            "    weapon: {damage: 1, range: 6}\n"
                            "    states:\n"
                            "      patrol:\n"
                            "        do: patrol\n"
                            "        transitions:\n"
                            "          - {when: health <= 0, to: dead}\n"
                            "          - {when: enemy_distance < 8, to: attack}\n"
                            "      attack:\n"
                            "        do: attack\n"
                            "        transitions:\n"
                            "          - {when: health <= 0, to: dead}\n"
                            "          - {when: enemy_distance >= 8, to: patrol}\n"
                            "      dead: {do: die}\n"
                            "groups:\n"
                            "  red: {kind: tank, team: red, count: 3}\n"
                            "  blue: {kind: tank, team: blue, count: 4}\n";

static int write_tanks(void **state) {
    (void)state;
    write_text("tanks.yaml", TANKS);
    return 0;
}

TEST(a_scenario_is_described) {
    const shell_result text = shell("throng check tanks.yaml");
    assert_int_equal(text.status, 0);
    assert_string_equal(text.err, "");
    assert_contains(text.out, "20 x 10 cells, 12 blocked (6.0%)");
    assert_contains(text.out, "states patrol (initial), attack, dead");
    assert_contains(
        shell_ok("throng check tanks.yaml --set kinds.tank.mass=4 --set kinds.tank.headway=people"),
        ", mass 4, headway 0.7; states");
    const char *json = shell_ok("throng check tanks.yaml --json --set groups.red.count=30");
    assert_contains(json, "\"size\": [20, 10], \"blocked\": 12,");
    assert_contains(json, "\"npcs\": 34,");
    assert_contains(json, "\"fsm\": {\"rows\": 3, \"columns\": 4}, \"warnings\": []}\n");
}

TEST(a_map_is_described) {
    write_text("it's.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n");
    assert_contains(shell_ok("throng check \"it's.map\" --json"),
                    "{\"type\": \"map\", \"size\": [3, 2], \"blocked\": 2,");
    assert_fails(shell("throng check \"it's.map\" --dot"), 2, "it has no kinds");
}

TEST(overlapping_boxes_are_counted_once) {
    tg_random random = {7};
    for (int round = 0; round < 10; round++) {
        bool solid[8 * 8 * 8] = {false};
        char text[1024] = "world: {size: [8, 8, 8], walls: [";
        for (int box = 0; box < 6; box++) {
            uint32_t at[3];
            uint32_t size[3];
            for (int axis = 0; axis < 3; axis++) {
                at[axis] = tg_random_below(&random, 8);
                size[axis] = 1 + tg_random_below(&random, 8 - at[axis]);
            }
            for (uint32_t i = 0; i < 8 * 8 * 8; i++) {
                solid[i] |= i % 8 - at[0] < size[0] && i / 8 % 8 - at[1] < size[1] &&
                            i / 64 - at[2] < size[2];
            }
            (void)sprintf(text + strlen(text), "[%u, %u, %u, %u, %u, %u]%s", at[0], at[1], at[2],
                          size[0], size[1], size[2], box < 5 ? ", " : "]}");
        }
        write_text("sky.yaml", text);
        int count = 0;
        for (size_t i = 0; i < TG_COUNT_OF(solid); i++) {
            count += solid[i];
        }
        (void)sprintf(text, "\"size\": [8, 8, 8], \"blocked\": %d,", count);
        assert_contains(shell_ok("throng check sky.yaml --json"), text);
    }
}

TEST(a_fault_has_its_place_and_status_2) {
    assert_fails(shell("sed 's/to: attack/to: atack/' tanks.yaml >a.yaml; throng check a.yaml"), 2,
                 "a.yaml:11:44: ");
    assert_fails(shell("throng check a.yaml"), 2, "did you mean 'attack'?");
    assert_fails(shell("sed 's/count: 4/spawn: [25, 1]/' tanks.yaml >b.yaml; throng check b.yaml"),
                 2, "b.yaml:20:34: this point is outside the world");
    assert_fails(shell("throng check missing.yaml"), 2, "missing.yaml: cannot read it");
    assert_fails(shell("throng check tanks.yaml tanks.yaml"), 2, "one argument too many");
    assert_fails(shell("throng check tanks.yaml --dot --json"), 2, "give one");
}

TEST(likely_mistakes_are_warnings) {
    static const char *const CASES[][2] = {
        {"kinds.tank.states.lost={do: idle}", "state 'lost' of kind 'tank' is unreachable"},
        {"kinds.tank.initial=dead", "tanks.yaml:17:7: warning: 'dead', the initial state"},
        {"kinds.tank.states.attack.transitions.2={when: health < -1, to: patrol}",
         "'health < -1' "},
        {"kinds.tank.states.attack.transitions.2={when: [health > 3, health < 2], to: dead}",
         "can never hold"},
        {"kinds.tank.states.attack.transitions.2={when: enemy_distance > 9, to: dead}",
         "an earlier transition always wins"},
        {"kinds.jet={min_speed: 1, headway: people}", "cannot slow for others"},
        {"kinds.tank.sight=0", "has no sight"},
        {"kinds.tank.weapon.damage=0", "has no weapon"},
        {"kinds.tank.vars={fuel: 1}", "nothing reads or writes variable 'fuel'"},
        {"globals={gold: 1}", "nothing reads or writes global 'gold'"},
        {"kinds.tank.states.dead.weapon={damage: 2}", "only `attack` fires"},
        {"until=never", "signal 'never' is never raised"},
        {"groups.blue.team=red", "no group is on another team"},
        {"groups.blue.goal=[4.5, 1]", "(4.5, 1) is inside a wall"},
        {"kinds.tank.states.patrol.do=goto", "group 'red' has no goal"},
        {"events=[{at: 11, signal: late}]", "the run's 600 ticks end at 10 s"},
    };
    for (size_t i = 0; i < TG_COUNT_OF(CASES); i++) {
        const shell_result result = shell("throng check tanks.yaml --json --set '%s'", CASES[i][0]);
        assert_int_equal(result.status, 0);
        assert_contains(result.err, CASES[i][1]);
        assert_contains(result.out, CASES[i][1]);
    }
}

TEST(the_graph_has_each_state_and_rule) {
    const char *graph = shell_ok("throng check tanks.yaml --dot");
    assert_contains(graph, "start0 -> s0;");
    assert_contains(graph, "s2 [label=\"dead\\ndo: die\", peripheries=2];");
    assert_contains(graph, "s0 -> s1 [label=\" 2: enemy_distance < 8 \"];");
    assert_contains(graph, "s1 -> s2 [label=\" 1: health <= 0 \"];");
    assert_string_equal(shell_ok("throng check --dot tank tanks.yaml"), graph);
    assert_string_equal(shell_ok("throng check tanks.yaml --dot tank --set 'kinds.rock={}'"),
                        graph);
    assert_contains(shell_ok("throng check tanks.yaml --dot --set 'kinds.a\"b={}'"),
                    "label=\"a\\\"b\";");
    assert_fails(shell("throng check tanks.yaml --dot tnak"), 2, "did you mean 'tank'?");
}

TEST(the_picture_is_the_lookup_table) {
    shell_ok("throng check tanks.yaml --fsm table.png");
    tg_bytes bytes;
    tg_image image;
    assert_int_equal(tg_file_read("table.png", 1 << 20, &bytes, NULL), THRONG_OK);
    const tg_image_file file = {bytes.data, bytes.size, "table.png", NULL};
    assert_int_equal(tg_image_decode(&file, 0, &image), THRONG_OK);
    assert_int_equal(image.width, 4 * 64);
    assert_int_equal(image.height, 3 * 64);
    /* A row that lives has two cells of the colour of `dead`, one that fires and one that stays. */
    for (size_t row = 0; row < 3; row++) {
        int cells_of_shade[256] = {0};
        int shades = 0;
        for (size_t column = 0; column < 4; column++) {
            shades += !cells_of_shade[image.pixels[(row * 64 + 32) * 256 + column * 64 + 32]]++;
        }
        assert_int_equal(shades, row < 2 ? 3 : 1);
    }
    free(image.pixels);
    free(bytes.data);
}

TEST(the_picture_never_replaces_the_scenario) {
    assert_fails(shell("throng check tanks.yaml --fsm tanks.yaml"), 2, "already uses that file");
    assert_string_equal(read_text("tanks.yaml"), TANKS);
    assert_fails(shell("throng check tanks.yaml --fsm no/folder.png"), 3, "cannot write");
}

TEST(what_run_would_refuse_at_its_start_is_refused) {
    write_text("walled.yaml", "world: {size: [20, 20], walls: [[0, 0, 9, 9]]}\nkinds: {k: {}}\n"
                              "groups: {g: {kind: k, count: 9, spawn: [2, 2, 3, 3]}}\n");
    shell_ok("(echo 'kinds: {k: {}}'; echo 'groups: {g: {kind: k}}'; echo 'world:'; "
             "echo '  size: [20, 20]'; echo '  circles:'; yes '  - [5, 5, 1]' | head -n 1025) "
             ">thick.yaml");
    const char *const faults[][2] = {{"walled.yaml", "fits nowhere"}, {"thick.yaml", "too thick"}};
    for (int i = 0; i < 2; i++) {
        const shell_result checked = shell("throng check %s", faults[i][0]);
        assert_fails(checked, 2, faults[i][1]);
        assert_string_equal(checked.err, shell("throng run %s --backend cpu", faults[i][0]).err);
    }
    shell_ok("throng check walled.yaml --set groups.g.count=0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_is_described),
        cmocka_unit_test(a_map_is_described),
        cmocka_unit_test(overlapping_boxes_are_counted_once),
        cmocka_unit_test(a_fault_has_its_place_and_status_2),
        cmocka_unit_test(what_run_would_refuse_at_its_start_is_refused),
        cmocka_unit_test(likely_mistakes_are_warnings),
        cmocka_unit_test(the_graph_has_each_state_and_rule),
        cmocka_unit_test(the_picture_is_the_lookup_table),
        cmocka_unit_test(the_picture_never_replaces_the_scenario),
    };
    return cmocka_run_group_tests(tests, write_tanks, NULL);
}
