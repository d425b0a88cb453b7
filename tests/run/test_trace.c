/* `throng run --trace`, from the command line. */
#include "support/test.h"

#include "support/scenes.h"
#include "support/shell.h"
#include "support/summary.h"

TEST(it_names_the_tick_the_transition_and_the_rule) {
    const char *text = shell_ok("throng run duel.yaml --trace 0");
    assert_contains(text, "tick 1: watch -> fire, when enemy_distance < 9 (rule 1 of watch)\n"
                          "tick 1: hits NPC 1\n"
                          "tick 11: hits NPC 1\n"
                          "tick 21: hits NPC 1\n"
                          "tick 22: fire -> rest, when enemies == 0 (rule 2 of fire)\n"
                          "NPC 0: gun of red\n"
                          "state: rest");
}

TEST(it_tells_of_hits_taken_and_of_the_rules_of_a_kind) {
    const char *text = shell_ok("throng run duel.yaml --trace 1 --backend cpu");
    assert_contains(text, "tick 11: is hit by NPC 0\n");
    assert_contains(text, "tick 21: has no health left\n");
    assert_contains(text, "tick 22: stand -> wreck, when health <= 0 (rule 1 of target)\n");
    assert_null(strstr(text, "watch ->"));
}

TEST(the_last_tick_is_told_with_the_conditions_as_they_stand) {
    const char *text = shell_ok("throng run duel.yaml --trace 0 --ticks 1 --backend cpu");
    assert_contains(text, "tick 1: watch -> fire");
    assert_contains(text, "  no  health <= 0\n  no  enemies == 0\n");
}

TEST(it_is_the_same_on_both_back_ends_and_leaves_json_alone) {
    const shell_result gl = shell("throng run melee.yaml --trace 7 --json --backend gl");
    const shell_result cpu = shell("throng run melee.yaml --trace 7 --json --backend cpu");
    assert_fails(gl, 0, "advance -> attack");
    assert_string_equal(gl.err, cpu.err);
    assert_same_hash(gl.out, cpu.out);
}

TEST(it_shows_effects_and_variables_as_summaries_and_dumps_do) {
    write_text("mine.yaml",
               "world: {size: [9, 9]}\nglobals: {bank: 0}\n"
               "kinds:\n  rock: {}\n  miner:\n    vars: {cargo: 4}\n"
               "    transitions: [{when: var.cargo > 3, add: {var.cargo: -1.5, global.bank: 1}}]\n"
               "groups: {crew: {kind: miner, count: 2}, rocks: {kind: rock}}\n");
    const shell_result run =
        shell("throng run mine.yaml --backend cpu --trace 1 --json --ticks 2 --dump mine.csv");
    assert_contains(run.err, "add {var.cargo: -1.5, global.bank: 1}");
    assert_contains(run.err, "var.cargo 2.5");
    assert_summary(run.out, "globals.bank", "2");
    assert_summary(run.out, "groups.crew.vars.cargo.mean", "2.5");
    assert_string_equal(shell_ok("sed -n '1p; 9,10p' mine.csv | sed 's/.*,//'"),
                        "var.cargo\n2.5\n\n");
}

TEST(an_id_may_be_spawned_later_but_not_never) {
    assert_fails(shell("throng run duel.yaml --trace 2 --backend cpu"), 2, "there are 2");
    const char *later = "--backend cpu --set 'events=[{at: 4, spawn: blue}]'";
    assert_contains(shell_ok("throng run duel.yaml --trace 2 %s", later), "NPC 2: target of blue");
    assert_contains(shell_ok("throng run duel.yaml --trace 3 %s", later), "NPC 3 is not present");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_effects_and_variables_as_summaries_and_dumps_do),

        cmocka_unit_test(it_names_the_tick_the_transition_and_the_rule),
        cmocka_unit_test(it_tells_of_hits_taken_and_of_the_rules_of_a_kind),
        cmocka_unit_test(the_last_tick_is_told_with_the_conditions_as_they_stand),
        cmocka_unit_test(it_is_the_same_on_both_back_ends_and_leaves_json_alone),
        cmocka_unit_test(an_id_may_be_spawned_later_but_not_never),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
