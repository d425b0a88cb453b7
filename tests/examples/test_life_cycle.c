/* Events that spawn, move and signal, and runs that end on a signal. */
#include "examples/play.h"

#include "support/shell.h"
#include "support/summary.h"

/* Visitors stay for two seconds. */
static const char HALL[] =
    "tick_rate: 10\n"
    "ticks: 100\n"
    "world: {size: [30, 20], zones: {lobby: [1, 1, 8, 8], garden: [20, 10, 8, 8]}}\n"
    "kinds:\n"
    "  visitor:\n"
    "    states:\n"
    "      stay: {do: goto, transitions: [{when: time_in_state >= 2, to: go}]}\n"
    "      go: {do: leave, signal: bye}\n"
    "groups:\n"
    "  visitors: {kind: visitor, count: 0, spawn: lobby}\n";

#define FOR_GOOD "kinds.visitor.states.stay.transitions=[]"

TEST(a_wave_repeats_on_time_as_often_as_it_is_told) {
    throng_sim *sim =
        play_text(HALL, SET("events=[{at: 1, spawn: visitors, count: 7, every: 1.5, times: 3}]"));
    for (uint32_t tick = 1; tick <= 100; tick++) {
        step(sim);
        assert_int_equal(summary_of(sim, "visitors").count,
                         7 * ((tick > 10) + (tick > 25) + (tick > 40)));
    }
    assert_int_equal(summary_of(sim, "visitors").left, 21);
    throng_sim_destroy(sim);
}

TEST(a_period_that_is_no_whole_number_of_ticks_does_not_drift) {
    throng_sim *sim = play_text(HALL, SET("events=[{spawn: visitors, every: 0.25}]"));
    play_to(sim, 100);
    assert_int_equal(summary_of(sim, "visitors").count, 400);
    throng_sim_destroy(sim);
}

TEST(a_wave_lands_clear_of_those_who_are_there) {
    throng_sim *sim =
        play_text(HALL, SET(FOR_GOOD, "events=[{spawn: visitors, count: 10, every: 1, times: 5}]"));
    play_to(sim, 4.1);
    for (uint32_t id = 40; id < 50; id++) {
        const throng_vec position = npc_of(sim, id).position;
        assert_true(is_in_zone(sim, position, "lobby"));
        for (uint32_t other = 0; other < id; other++) {
            assert_true(distance_between(position, npc_of(sim, other).position) > 0.59);
        }
    }
    throng_sim_destroy(sim);
}

TEST(a_wave_past_the_capacity_waits_for_room) {
    throng_sim *sim = play_text(HALL, SET("capacity=10", "events=[{spawn: visitors, count: 35}]"));
    while (seconds(sim) < 12) {
        step(sim);
        assert_in_range(summary_of(sim, "visitors").present, 0, 10);
    }
    assert_int_equal(summary_of(sim, "visitors").left, 35);
    throng_sim_destroy(sim);
}

TEST(a_wave_whose_place_is_walled_up_waits_for_it_to_open) {
    throng_sim *sim = play_text(
        HALL,
        SET("events=[{block: lobby}, {at: 1, spawn: visitors, count: 5}, {at: 3, open: lobby}]"));
    play_to(sim, 3);
    assert_int_equal(summary_of(sim, "visitors").count, 0);
    play_to(sim, 3.2);
    assert_int_equal(summary_of(sim, "visitors").count, 5);
    throng_sim_destroy(sim);
}

TEST(a_moved_group_goes_on_to_its_goal) {
    throng_sim *sim =
        play_text(HALL, SET(FOR_GOOD, "groups.visitors.count=12", "groups.visitors.goal=lobby",
                            "kinds.visitor.speed=3", "world.walls=[[14, 4, 1, 16]]",
                            "events=[{at: 1, move: visitors, to: garden}]"));
    play_to(sim, 1.1);
    for (uint32_t id = 0; id < 12; id++) {
        assert_true(npc_of(sim, id).position.x > 19.5);
        assert_false(npc_of(sim, id).arrived);
    }
    play_to(sim, 25);
    for (uint32_t id = 0; id < 12; id++) {
        assert_true(npc_of(sim, id).position.x < 9.5);
    }
    throng_sim_destroy(sim);
}

TEST(a_signal_can_blink) {
    throng_sim *sim = play_text(
        HALL, SET("events=[{at: 1, signal: green, every: 2}, {at: 2, clear: green, every: 2}]"));
    for (int second = 0; second < 9; second++) {
        play_to(sim, second + 0.5);
        assert_int_equal(throng_sim_signal(sim, "green"), second % 2);
    }
    throng_sim_destroy(sim);
}

TEST(a_run_ends_on_its_signal_or_else_at_its_last_tick) {
    write_text("hall.yaml", HALL);
    const char *run = "throng run hall.yaml --backend cpu --json --set until=bye";
    const char *json = shell_ok("%s --set groups.visitors.count=1", run);
    assert_summary(json, "ended_by", "bye");
    assert_close(summary_number(json, "ticks"), 22, 1);
    json = shell_ok("%s", run);
    assert_summary(json, "ended_by", "null");
    assert_summary(json, "ticks", "100");
}

TEST(the_back_ends_agree_on_every_event) {
    write_text("hall.yaml", HALL);
    assert_verifies("hall.yaml --set capacity=25 --set groups.visitors.goal=home --set 'events=["
                    "{spawn: visitors, count: 9, every: 0.5}, {at: 1, clear: bye, every: 1},"
                    "{at: 1, move: visitors, to: garden, every: 3}]'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wave_repeats_on_time_as_often_as_it_is_told),
        cmocka_unit_test(a_period_that_is_no_whole_number_of_ticks_does_not_drift),
        cmocka_unit_test(a_wave_lands_clear_of_those_who_are_there),
        cmocka_unit_test(a_wave_past_the_capacity_waits_for_room),
        cmocka_unit_test(a_wave_whose_place_is_walled_up_waits_for_it_to_open),
        cmocka_unit_test(a_moved_group_goes_on_to_its_goal),
        cmocka_unit_test(a_signal_can_blink),
        cmocka_unit_test(a_run_ends_on_its_signal_or_else_at_its_last_tick),
        cmocka_unit_test(the_back_ends_agree_on_every_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
