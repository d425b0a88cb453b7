/* Ways at scale, and ways that follow one-way zones, links and changing costs. */
#include "sim/rig.h"
#include "sim/sim.h"
#include "support/scratch.h"

#define UNIT_KIND                                                                                  \
    "kinds:\n"                                                                                     \
    "  unit: {speed: %g, states: {walk: {do: goto, transitions: [{when: arrived, to: done}]},\n"   \
    "                             done: {do: die}}}\n"                                             \
    "  post: {}\n"

static const char *const PLANNERS[] = {"auto", "astar", "dstar", "field", "hierarchy"};

/* `rest` has the world and the groups, and a %s for the planner. */
static throng_sim *start_scene(uint32_t rate, double speed, const char *rest, const char *planner) {
    text yaml = {0};
    const char *gap = strstr(rest, "%s");
    add_text(&yaml, "tick_rate: %u\n" UNIT_KIND "%.*s%s%s", rate, speed, (int)(gap - rest), rest,
             planner, gap + 2);
    throng_sim *sim = start_lean(yaml.items, cpu_options(2));
    free(yaml.items);
    return sim;
}

static bool have_arrived(throng_sim *sim, uint32_t group) {
    return summary_of(sim, group).arrived == summary_of(sim, group).count;
}

/* Gives the seconds that the last of group 0 took. */
static double finish(throng_sim *sim, uint32_t most_ticks) {
    while (!have_arrived(sim, 0) && throng_sim_tick(sim) < most_ticks) {
        step(sim, 10);
    }
    assert_true(have_arrived(sim, 0));
    const double seconds = summary_of(sim, 0).last_travel_s;
    throng_sim_destroy(sim);
    return seconds;
}

static uint32_t count_strayed(throng_sim *sim, uint32_t ticks, double least) {
    const uint32_t count = (uint32_t)npc_count(sim);
    throng_vec *starts = tg_allocate(count, sizeof *starts);
    for (uint32_t id = 0; id < count; id++) {
        starts[id] = npc_of(sim, id).position;
    }
    step(sim, ticks);
    uint32_t strayed = 0;
    for (uint32_t id = 0; id < count; id++) {
        strayed += distance_between(starts[id], npc_of(sim, id).position) > least;
    }
    free(starts);
    return strayed;
}

TEST(each_crowd_takes_the_passage_that_runs_its_way) {
    for (size_t i = 0; i < TG_COUNT_OF(PLANNERS); i++) {
        throng_sim *sim = start_scene(
            20, 3,
            "world:\n"
            "  size: [40, 20]\n"
            "  walls: [[15, 3, 10, 14]]\n"
            "  zones: {north: [15, 0, 10, 3], south: [15, 17, 10, 3], east: [38, 0, 2, 20]}\n"
            "  one_way: {north: 180, south: 0}\n"
            "groups: {a: {kind: unit, count: 20, spawn: [3, 0, 10, 6], goal: east, planner: %s}}\n",
            PLANNERS[i]);
        for (int round = 0; round < 30; round++) {
            step(sim, 10);
            for (uint32_t id = 0; id < 20; id++) {
                const throng_vec at = npc_of(sim, id).position;
                assert_false(fabs(at.x - 20) < 3 && at.y < 10);
            }
        }
        finish(sim, 800);
    }
}

TEST(one_who_would_have_to_go_against_the_way_is_cut_off) {
    for (size_t i = 0; i < TG_COUNT_OF(PLANNERS); i++) {
        throng_sim *sim = start_scene(
            20, 3,
            "world: {size: [30, 9], zones: {slide: [12, 0, 4, 9]}, one_way: {slide: 180}}\n"
            "groups: {a: {kind: unit, spawn: [3, 4], goal: [27, 4], planner: %s}}\n",
            PLANNERS[i]);
        step(sim, 40);
        assert_true(npc_of(sim, 0).cut_off && distance_to(sim, 0, 3, 4) < 1);
        throng_sim_destroy(sim);
    }
}

TEST(stairs_join_floors_and_take_their_time) {
    for (size_t i = 0; i < TG_COUNT_OF(PLANNERS); i++) {
        const double seconds =
            finish(start_scene(20, 2.5,
                               "world:\n"
                               "  size: [62, 20]\n"
                               "  walls: [[20, 0, 1, 20], [41, 0, 1, 20]]\n"
                               "  zones: {street: [60, 0, 2, 20]}\n"
                               "  links: [{from: [18, 10], to: [23, 10], time: 4},\n"
                               "          {from: [44, 10], to: [39, 10], time: 4}]\n"
                               "groups:\n"
                               "  a: {kind: unit, count: 20, spawn: [1, 1, 8, 18], goal: street,\n"
                               "      planner: %s}\n",
                               PLANNERS[i]),
                   2000);
        assert_true(seconds > 25 && seconds < 45);
    }
}

/* The straight way takes 45 s. */
TEST(a_link_is_taken_just_when_it_is_quicker) {
    static const char *const goals[] = {"[95, 5]", "far", "mark"};
    for (size_t i = 0; i < 2 * TG_COUNT_OF(goals); i++) {
        text rest = {0};
        add_text(&rest,
                 "world: {size: [100, 30], zones: {far: [95, 0, 5, 30]},\n"
                 "        links: [{from: [8, 12], to: [90, 12], time: %d}]}\n"
                 "groups:\n"
                 "  a: {kind: unit, count: 3, spawn: [3, 3, 4, 4], goal: %s, planner: %%s}\n"
                 "  mark: {kind: post, spawn: [95, 5]}\n",
                 i % 2 ? 50 : 2, goals[i / 2]);
        const double seconds = finish(start_scene(10, 2, rest.items, "auto"), 700);
        assert_true(i % 2 ? seconds > 40 && seconds < 50 : seconds < 15);
        free(rest.items);
    }
}

TEST(ways_follow_a_change_of_cost) {
    for (size_t i = 0; i < 2 * TG_COUNT_OF(PLANNERS); i++) {
        throng_sim *sim =
            start_scene(10, 4,
                        "world: {size: [60, 30], walls: [[25, 4, 10, 20]]}\n"
                        "groups: {a: {kind: unit, spawn: [3, 6], goal: [57, 6], planner: %s}}\n",
                        PLANNERS[i / 2]);
        const throng_rect north = {.x = 25, .w = 10, .h = 4};
        step(sim, 3);
        OK(throng_sim_set_cost(sim, north, 12, NULL, 0, &why));
        step(sim, 10);
        if (i % 2) {
            OK(throng_sim_set_cost(sim, north, 1, NULL, 0, &why));
        }
        while (npc_of(sim, 0).position.x < 30 && throng_sim_tick(sim) < 300) {
            step(sim, 2);
        }
        assert_true(i % 2 ? npc_of(sim, 0).position.y < 4 : npc_of(sim, 0).position.y > 24);
        finish(sim, 300);
    }
}

TEST(thousands_who_each_want_a_route_soon_set_off) {
    throng_sim *sim = start_scene(30, 1.4,
                                  "world: {size: [300, 300], generate: rooms}\n"
                                  "groups: {a: {kind: unit, count: 0, goal: random, planner: %s}}\n"
                                  "events: [{spawn: a, count: 5000}]\n",
                                  "auto");
    step(sim, 1);
    assert_in_range(count_strayed(sim, 40, 0.3), 4950, 5000);
    throng_sim_destroy(sim);
}

TEST(stretch_after_stretch_leads_to_the_goal) {
    throng_sim *sim =
        start_scene(10, 6,
                    "world: {size: [200, 200], generate: rooms, seed: 3}\n"
                    "groups: {a: {kind: unit, count: 40, goal: random, planner: %s}}\n"
                    "events: [{at: 1, every: 2, times: 5, block: [90, 90, 20, 1]},\n"
                    "         {at: 2, every: 2, times: 5, open: [90, 90, 20, 1]}]\n",
                    "auto");
    assert_int_equal(sim->navigator.maps.hierarchies.count, 1);
    finish(sim, 3000);
}

static const char FAR_GOAL[] =
    "world: {size: [1024, 1024], generate: rooms, room: 30, corridor: 4}\n"
    "groups: {a: {kind: unit, count: 300, spawn: [2, 2, 60, 60], goal: [420.5, 420.5],\n"
    "             planner: %s}}\n";

TEST(a_crowd_sets_off_at_once_and_its_field_covers_only_its_way) {
    throng_sim *sim = start_scene(20, 12, FAR_GOAL, "auto");
    const tg_way *way = sim->navigator.ways.fields.items[0];
    assert_in_range(count_strayed(sim, 4, 0.5), 270, 300);
    assert_int_equal(way->users, 0);
    step(sim, 80);
    assert_int_equal(way->users, 300);
    assert_in_range(tg_field_page_count(way->field), 20, 1024 / 4);
    finish(sim, 6000);
}

TEST(only_those_who_need_a_hierarchy_have_one) {
    static const char *const scenes[][2] = {{"none", "auto"}, {"rooms", "jps"}};
    for (size_t i = 0; i < TG_COUNT_OF(scenes); i++) {
        text rest = {0};
        add_text(&rest,
                 "world: {size: [200, 200], generate: %s}\n"
                 "groups: {a: {kind: unit, count: 20, goal: random, planner: %%s}}\n",
                 scenes[i][0]);
        throng_sim *sim = start_scene(10, 2, rest.items, scenes[i][1]);
        step(sim, 10);
        assert_int_equal(sim->navigator.maps.hierarchies.count, 0);
        throng_sim_destroy(sim);
        free(rest.items);
    }
}

static throng_sim *saved_and_loaded(throng_sim *sim) {
    const char *path = scratch_path("ways.throng");
    const throng_options options = cpu_options(1);
    OK(throng_sim_save(sim, path, &why));
    throng_sim_destroy(sim);
    OK(throng_sim_load(path, &options, &sim, &why));
    return sim;
}

static void go_on_and_back(throng_sim *sim) {
    throng_checkpoint *checkpoint;
    OK(throng_sim_checkpoint(sim, &checkpoint, &why));
    step(sim, 5);
    OK(throng_sim_restore(sim, checkpoint, &why));
    throng_checkpoint_destroy(checkpoint);
}

/* At this rate a tick has some 3,000 nodes, and a search needs several times that. */
TEST(long_searches_are_split_and_outlast_saves_walls_and_their_npcs) {
    static const char *const planners[] = {"astar", "dstar", "jps", "theta", "lazy-theta"};
    static const char scene[] = "world: {size: [150, 150], generate: maze, corridor: 1}\n"
                                "groups: {a: {kind: unit, count: 0, goal: random, planner: %s}}\n"
                                "events: [{spawn: a, count: 12},\n"
                                "         {at: 0.007, every: 0.014, open: [71, 71, 3, 3]},\n"
                                "         {at: 0.014, every: 0.014, block: [71, 71, 1, 1]}]\n";
    for (size_t i = 0; i < TG_COUNT_OF(planners); i++) {
        throng_sim *whole = start_scene(1000, 20, scene, planners[i]);
        throng_sim *copy = start_scene(1000, 20, scene, planners[i]);
        uint32_t paused = 0;
        for (uint32_t tick = 0; tick < 160; tick++) {
            const uint64_t before = summary_of(whole, 0).expanded;
            const tg_long_search *first = &whole->navigator.long_searches[0];
            const uint32_t id = first->waiting.request.id;
            if (first->search && ++paused == 3) {
                OK(throng_sim_remove(whole, &id, 1, &why));
                OK(throng_sim_remove(copy, &id, 1, &why));
            } else if (first->search && paused % 8 == 1) {
                go_on_and_back(copy);
                copy = paused % 16 == 1 ? saved_and_loaded(copy) : copy;
            }
            step(whole, 1);
            step(copy, 1);
            assert_in_range(summary_of(whole, 0).expanded - before, 0, 4 * 4096);
        }
        assert_true(paused > 3 && summary_of(whole, 0).plans > 5);
        assert_same(whole, copy);
        throng_sim_destroy(whole);
        throng_sim_destroy(copy);
    }
}

TEST(a_field_that_is_still_spreading_over_tiles_goes_on_from_a_save) {
    throng_sim *whole = start_scene(200, 12, FAR_GOAL, "auto");
    throng_sim *copy = start_scene(200, 12, FAR_GOAL, "auto");
    for (int round = 0; round < 3; round++) {
        step(whole, 4);
        step(copy, 4);
        go_on_and_back(copy);
        copy = round == 1 ? copy : saved_and_loaded(copy);
    }
    step(whole, 300);
    step(copy, 300);
    assert_true(whole->navigator.ways.fields.items[0]->users > 0);
    assert_same(whole, copy);
    throng_sim_destroy(whole);
    throng_sim_destroy(copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_crowd_takes_the_passage_that_runs_its_way),
        cmocka_unit_test(one_who_would_have_to_go_against_the_way_is_cut_off),
        cmocka_unit_test(stairs_join_floors_and_take_their_time),
        cmocka_unit_test(a_link_is_taken_just_when_it_is_quicker),
        cmocka_unit_test(ways_follow_a_change_of_cost),
        cmocka_unit_test(thousands_who_each_want_a_route_soon_set_off),
        cmocka_unit_test(stretch_after_stretch_leads_to_the_goal),
        cmocka_unit_test(a_crowd_sets_off_at_once_and_its_field_covers_only_its_way),
        cmocka_unit_test(only_those_who_need_a_hierarchy_have_one),
        cmocka_unit_test(long_searches_are_split_and_outlast_saves_walls_and_their_npcs),
        cmocka_unit_test(a_field_that_is_still_spreading_over_tiles_goes_on_from_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
