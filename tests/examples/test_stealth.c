/* The story of examples/stealth.yaml. */
#include "examples/play.h"

#include "support/shell.h"
#include "support/summary.h"

#define SCENARIO EXAMPLES "stealth.yaml"

enum {
    THIEF,
    PORTER,
    CLERK,
    SENTRY
};

TEST(the_thief_reaches_the_vault_unseen_by_guards_at_their_posts) {
    throng_sim *sim = play_file(SCENARIO, NULL);
    const throng_npc posts[] = {npc_of(sim, PORTER), npc_of(sim, CLERK), npc_of(sim, SENTRY)};
    play_to_state(sim, THIEF, "slip_out", 30);
    assert_true(is_in_zone(sim, npc_of(sim, THIEF).position, "vault"));
    assert_false(throng_sim_signal(sim, "alarm"));
    for (size_t i = 0; i < sizeof posts / sizeof *posts; i++) {
        const throng_npc guard = npc_of(sim, posts[i].id);
        assert_string_equal(state_of(sim, guard.id), "watch");
        assert_close(distance_between(guard.position, posts[i].position), 0, 0);
        assert_close(guard.heading, posts[i].heading, 0);
    }
    throng_sim_destroy(sim);
}

TEST(the_porter_would_see_it_if_it_turned_round) {
    throng_sim *sim = play_file(SCENARIO, SET("groups.porter.facing=270"));
    play_to_state(sim, PORTER, "pursue", 5);
    throng_sim_destroy(sim);
}

TEST(the_clerk_would_see_it_but_for_the_wall) {
    throng_sim *sim = play_file(SCENARIO, SET("events=[{open: [11, 6, 7, 1]}]"));
    play_to_state(sim, CLERK, "pursue", 10);
    assert_string_equal(state_of(sim, PORTER), "watch");
    throng_sim_destroy(sim);
}

TEST(the_sentry_raises_the_alarm_runs_searches_and_walks_home) {
    throng_sim *sim = play_file(SCENARIO, NULL);
    const throng_vec post = npc_of(sim, SENTRY).position;
    const double seen = play_to_state(sim, SENTRY, "pursue", 40);
    const throng_vec first_seen = npc_of(sim, THIEF).position;
    assert_true(play_to_state(sim, THIEF, "bolt", 40) - seen < 0.1);
    assert_true(throng_sim_signal(sim, "alarm"));

    const double searching = play_to_state(sim, SENTRY, "search", 50);
    const throng_vec spot = npc_of(sim, SENTRY).position;
    assert_true(distance_between(post, spot) / (searching - seen) > 2.5);
    /* The thief ran on, and was lost to sight behind the end of the wall. */
    assert_true(distance_between(spot, first_seen) > 2);
    assert_true(distance_between(spot, (throng_vec){36.5, 17, 0}) < 1.5);

    const double returning = play_to_state(sim, SENTRY, "return", 60);
    const throng_vec given_up = npc_of(sim, SENTRY).position;
    assert_close(returning - searching, 4, 0.05);
    assert_true(distance_between(given_up, spot) > 0.2);

    const double home = play_to_state(sim, SENTRY, "watch", 80);
    assert_close(distance_between(npc_of(sim, SENTRY).position, post), 0, 0.1);
    assert_true(summary_of(sim, "sentry").mean_distance < 40);
    assert_true(distance_between(given_up, post) / (home - returning) < 1.25);
    assert_close(summary_of(sim, "porter").mean_distance, 0, 0);
    assert_close(summary_of(sim, "clerk").mean_distance, 0, 0);
    throng_sim_destroy(sim);
}

TEST(the_thief_leaves_by_the_exit) {
    throng_sim *sim = play_file(SCENARIO, NULL);
    throng_vec last = {0};
    while (summary_of(sim, "thief").present && seconds(sim) < 60) {
        last = npc_of(sim, THIEF).position;
        step(sim);
    }
    assert_int_equal(summary_of(sim, "thief").left, 1);
    assert_true(is_in_zone(sim, last, "exit"));
    throng_sim_destroy(sim);
}

TEST(the_graph_of_a_guard_shows_the_parameters_of_its_states) {
    const char *graph = shell_ok("throng check " SCENARIO " --dot guard");
    assert_contains(graph, "pursue\\ndo: goto\\ngoal: last_seen\\nsignal: alarm");
    assert_contains(graph, "return\\ndo: goto\\nspeed: 0.4\\ngoal: home");
}

TEST(the_back_ends_agree) {
    assert_verifies(SCENARIO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_thief_reaches_the_vault_unseen_by_guards_at_their_posts),
        cmocka_unit_test(the_porter_would_see_it_if_it_turned_round),
        cmocka_unit_test(the_clerk_would_see_it_but_for_the_wall),
        cmocka_unit_test(the_sentry_raises_the_alarm_runs_searches_and_walks_home),
        cmocka_unit_test(the_thief_leaves_by_the_exit),
        cmocka_unit_test(the_graph_of_a_guard_shows_the_parameters_of_its_states),
        cmocka_unit_test(the_back_ends_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
