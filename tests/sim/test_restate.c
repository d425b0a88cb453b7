/* Replacing state machines while a simulation runs. */
#include "sim/rig.h"

static const char BEFORE[] =
    "tick_rate: 10\n"
    "world: {size: [40, 20], zones: {exit: [36, 0, 4, 20]}}\n"
    "kinds:\n"
    "  cat:\n"
    "    speed: 5\n"
    "    sight: 30\n"
    "    states:\n"
    "      sit: {transitions: [{when: health < 1, to: limp}, {when: signal old, to: sit}]}\n"
    "      limp: {transitions: [{when: signal kept, to: limp}]}\n"
    "  mouse: {states: {hide: {transitions: [{when: always, to: nibble}]}, nibble: {}}}\n"
    "groups:\n"
    "  cats: {kind: cat, spawn: [[4, 4], [4, 14]]}\n"
    "  mice: {kind: mouse, spawn: [20, 4]}\n";

/* Gives the cats these states, in a simulation that has the same places. */
static throng_status replace(throng_sim *sim, const char *states) {
    text setting = {0};
    throng_scenario *scenario = NULL;
    add_text(&setting, "kinds.cat={speed: 30, states: {%s}}", states);
    const char *overrides[] = {setting.items};
    OK(throng_scenario_parse(BEFORE, strlen(BEFORE), "after.yaml", overrides, 1, &scenario, &why));
    const throng_status status =
        throng_sim_replace_states(sim, throng_scenario_def(scenario)->kinds, 1, &why);
    throng_scenario_destroy(scenario);
    free(setting.items);
    return status;
}

TEST(an_npc_keeps_a_state_of_the_same_name_and_its_time_there) {
    throng_sim *sim = start(BEFORE);
    OK(throng_sim_damage(sim, 1, 0.5, &why));
    step(sim, 10);
    assert_string_equal(state_of(sim, 1), "limp");
    OK(replace(sim, "new: {transitions: [{when: time_in_state >= 2, to: done}]}, done: {}, "
                    "sit: {transitions: [{when: time_in_state >= 2, to: done}]}"));
    assert_string_equal(state_of(sim, 0), "sit");
    assert_string_equal(state_of(sim, 1), "new");
    assert_string_equal(state_of(sim, 2), "nibble");
    assert_int_equal(summary_of(sim, 0).states[2], 1);
    OK(throng_sim_spawn(sim, 0, 1, NULL, NULL, &why));
    assert_string_equal(state_of(sim, 3), "new");
    assert_int_equal(step_until(sim, 0, "done", 99), 20);
    assert_int_equal(step_until(sim, 1, "done", 99), 30);
    assert_string_equal(state_of(sim, 2), "nibble");
    throng_sim_destroy(sim);
}

TEST(new_states_bring_new_goals_and_targets_and_the_body_stays) {
    throng_sim *sim = start(BEFORE);
    step(sim, 3);
    OK(replace(sim, "sit: {do: goto, goal: exit}"));
    step(sim, 10);
    assert_close(npc_of(sim, 0).velocity.x, 5, 0.5);
    OK(replace(sim, "sit: {do: goto, goal: mice}"));
    step(sim, 50);
    const throng_vec mouse = npc_of(sim, 2).position;
    assert_true(distance_to(sim, 1, mouse.x, mouse.y) < 2.5);
    OK(replace(sim, "sit: {do: flee, target: mice}"));
    step(sim, 20);
    assert_true(distance_to(sim, 1, mouse.x, mouse.y) > 4);
    throng_sim_destroy(sim);
}

TEST(signals_reports_and_delayed_frames_follow_the_names) {
    throng_options options = present_options();
    options.delayed_reads = true;
    throng_sim *sim = start_with(BEFORE, options);
    OK(throng_sim_set_signal(sim, "kept", true, &why));
    OK(throng_sim_damage(sim, 1, 0.5, &why));
    step(sim, 1);
    OK(replace(
        sim,
        "a: {signal: new}, limp: {}, b: {transitions: [{when: signal kept, to: a}]}, sit: {}"));
    assert_true(throng_sim_signal(sim, "kept") && !throng_sim_signal(sim, "new"));
    REFUSED(throng_sim_set_signal(sim, "old", true, &why), THRONG_ERROR_INPUT, "'old'");
    step(sim, 2);
    const throng_report *reports = NULL;
    const throng_npc *npcs = NULL;
    throng_frame *frame = NULL;
    size_t count = 0;
    OK(throng_sim_reports(sim, THRONG_DELAYED, &reports, &count, &why));
    assert_true(count == 2 && reports[0].from == 3 && reports[0].to == 1);
    assert_true(reports[1].from == 0 && reports[1].to == 1);
    OK(throng_sim_frame(sim, THRONG_DELAYED, &frame, &why));
    OK(throng_frame_npcs(frame, &npcs, &count, &why));
    assert_true(count == 3 && npcs[0].state == 3 && npcs[1].state == 1 && npcs[2].state == 1);
    throng_sim_destroy(sim);
}

TEST(refused_states_and_the_same_states_change_nothing) {
    throng_sim *sims[] = {start(BEFORE), start(BEFORE)};
    throng_kind_def kind = throng_default_kind();
    throng_state_def state = throng_default_state();
    throng_transition_def transition = throng_default_transition();
    const throng_status input = THRONG_ERROR_INPUT;
    step(sims[0], 1);
    kind.name = "dog";
    REFUSED(throng_sim_replace_states(sims[0], &kind, 1, &why), input, "dog");
    REFUSED(throng_sim_replace_states(sims[0], NULL, 1, &why), input, "");
    kind.name = "cat";
    kind.states = &state;
    kind.state_count = state.transition_count = 1;
    state.name = transition.to = "sit";
    state.transitions = &transition;
    transition.when = "helth < 1";
    REFUSED(throng_sim_replace_states(sims[0], &kind, 1, &why), input, "helth");
    transition.when = "always";
    transition.to = "nap";
    REFUSED(throng_sim_replace_states(sims[0], &kind, 1, &why), input, "nap");
    transition.to = "sit";
    const char *exits[1025];
    for (size_t i = 0; i < TG_COUNT_OF(exits); i++) {
        exits[i] = "exit";
    }
    state.goal = (throng_place){THRONG_PLACE_NAMES, .count = TG_COUNT_OF(exits), .names = exits};
    REFUSED(throng_sim_replace_states(sims[0], &kind, 1, &why), input, "1025 zones");
    OK(throng_sim_replace_states(sims[0], throng_sim_get_def(sims[0])->kinds, 2, &why));
    step(sims[0], 9);
    step(sims[1], 10);
    assert_same(sims[0], sims[1]);
    throng_sim_destroy(sims[0]);
    throng_sim_destroy(sims[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npc_keeps_a_state_of_the_same_name_and_its_time_there),
        cmocka_unit_test(new_states_bring_new_goals_and_targets_and_the_body_stays),
        cmocka_unit_test(signals_reports_and_delayed_frames_follow_the_names),
        cmocka_unit_test(refused_states_and_the_same_states_change_nothing)};
    return run_on_both_back_ends(tests);
}
