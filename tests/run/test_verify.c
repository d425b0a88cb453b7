/* `throng verify`: from the command line, and with differences planted. */
#include "support/test.h"

#include "app/run/verify.h"
#include "support/gl.h"
#include "support/scenes.h"
#include "support/shell.h"
#include "support/summary.h"

TEST(the_back_ends_agree) {
    const char *json = shell_ok("throng verify melee.yaml --json");
    assert_summary(json, "identical", "true");
    assert_summary(json, "ticks", "120");
    assert_same_hash(json, shell_ok("throng run melee.yaml --backend cpu --json"));
    assert_contains(shell_ok("throng verify sky.yaml --ticks 20"),
                    "identical in every field of 2 NPCs, up to tick 20");
}

TEST(it_goes_on_from_a_snapshot) {
    shell_ok("throng run melee.yaml --backend cpu --ticks 100 --save late.snapshot");
    assert_contains(shell_ok("throng verify --resume late.snapshot"), "40 NPCs, up to tick 120");
}

static throng_sim *create_melee(throng_options options) {
    throng_scenario *scenario = NULL;
    throng_sim *sim = NULL;
    assert_int_equal(throng_scenario_load("melee.yaml", NULL, 0, &scenario, NULL), THRONG_OK);
    assert_int_equal(throng_sim_create(throng_scenario_def(scenario), &options, &sim, NULL),
                     THRONG_OK);
    throng_scenario_destroy(scenario);
    return sim;
}

static const char *verdict(throng_sim *gl, const tg_difference *difference, bool json) {
    FILE *file = fopen("verdict", "w");
    assert_non_null(file);
    assert_int_equal(tg_verify_print(file, gl, difference, json, NULL), THRONG_OK);
    assert_int_equal(fclose(file), 0);
    return read_text("verdict");
}

TEST(a_planted_difference_is_named_by_tick_npc_and_field) {
    throng_sim *gl = create_melee(test_gl_options());
    throng_sim *cpu = create_melee(throng_default_options());
    tg_difference difference;
    assert_int_equal(tg_verify(gl, cpu, 17, &difference, NULL), THRONG_OK);
    assert_false(difference.found);

    assert_int_equal(tg_debug_nudge(gl, 31, "y", 1, NULL), THRONG_OK);
    assert_int_equal(tg_debug_nudge(gl, 23, "health", 1, NULL), THRONG_OK);
    assert_int_equal(tg_verify(gl, cpu, 120, &difference, NULL), THRONG_OK);
    assert_contains(verdict(gl, &difference, false), "differ at tick 17, NPC 23, field health: ");
    const char *json = verdict(gl, &difference, true);
    assert_summary(json, "identical", "false");
    assert_summary(json, "difference.tick", "17");
    assert_summary(json, "difference.npc", "23");
    assert_summary(json, "difference.field", "health");
    assert_true(summary_number(json, "difference.gl") ==
                summary_number(json, "difference.cpu") + 1);
    throng_sim_destroy(gl);
    throng_sim_destroy(cpu);
}

TEST(it_stops_at_the_first_tick_that_differs) {
    throng_sim *gl = create_melee(test_gl_options());
    throng_sim *cpu = create_melee(throng_default_options());
    tg_difference difference;
    assert_int_equal(tg_verify(gl, cpu, 5, &difference, NULL), THRONG_OK);
    assert_int_equal(throng_sim_damage(cpu, 9, 1, NULL), THRONG_OK);
    assert_int_equal(tg_verify(gl, cpu, 120, &difference, NULL), THRONG_OK);
    assert_true(difference.found);
    assert_int_equal(difference.id, 9);
    assert_in_range(difference.tick, 5, 6);
    assert_int_equal(throng_sim_tick(gl), difference.tick);
    throng_sim_destroy(gl);
    throng_sim_destroy(cpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_back_ends_agree),
        cmocka_unit_test(it_goes_on_from_a_snapshot),
        cmocka_unit_test(a_planted_difference_is_named_by_tick_npc_and_field),
        cmocka_unit_test(it_stops_at_the_first_tick_that_differs),
    };
    return cmocka_run_group_tests(tests, write_scenes, NULL);
}
