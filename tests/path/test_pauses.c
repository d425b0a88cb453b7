/* Searches that pause, are saved, and go on. */
#include "path/grids.h"

static const throng_planner_type PLANNERS[] = {THRONG_PLANNER_ASTAR, THRONG_PLANNER_JPS,
                                               THRONG_PLANNER_THETA, THRONG_PLANNER_LAZY_THETA,
                                               THRONG_PLANNER_DSTAR};

static tg_query random_query(tg_random *random, const tg_navmap *map, uint64_t seed) {
    tg_query query = {.planner = PLANNERS[seed % TG_COUNT_OF(PLANNERS)],
                      .heuristic = (throng_heuristic)(seed % 3)};
    query.from = random_node(random, map);
    query.to = random_node(random, map);
    return query;
}

static void save_and_load(grid_fixture *on) {
    tg_words paused = {0};
    tg_words kept = {0};
    assert_true(tg_search_save_paused(on->search, &paused) && tg_search_save(on->search, &kept));
    tg_search_destroy(on->search);
    on->search = tg_search_create();
    tg_word_reader reader = {paused.items, paused.count, false};
    assert_int_equal(tg_search_load(on->search, on->world, kept.items, kept.count, NULL),
                     THRONG_OK);
    assert_true(tg_search_load_paused(on->search, on->world, &reader));
    assert_true(!reader.bad && !reader.left);
    free(paused.items);
    free(kept.items);
}

static void assert_same_route(const tg_route *a, const tg_route *b) {
    assert_int_equal(a->status, b->status);
    assert_int_equal(a->cost, b->cost);
    assert_int_equal(a->points.count, b->points.count);
    for (size_t i = 0; i < a->points.count; i++) {
        assert_int_equal(tg_distance_squared(a->points.items[i], b->points.items[i]), 0);
    }
}

static grid_fixture seeded(uint64_t seed, tg_random *random) {
    *random = (tg_random){seed};
    return set_up(rubble_world(random, 60, seed % 4 == 0), (tg_fixed)(seed % 7) * TG_ONE / 6);
}

TEST(a_search_in_pieces_is_the_same_search) {
    int pauses = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        tg_random random;
        grid_fixture whole = seeded(seed, &random);
        grid_fixture cut = seeded(seed, &random);
        const tg_query query = random_query(&random, whole.map, seed);
        assert_true(tg_search_find(whole.search, whole.map, &query, &whole.route));
        uint64_t expanded = 0;
        do {
            const uint64_t budget = 1 + (uint64_t)random_int(&random, 40);
            assert_true(tg_search_resume(cut.search, cut.map, &query, budget, &cut.route));
            assert_true(cut.route.expanded <= budget);
            expanded += cut.route.expanded;
            pauses += cut.route.is_unfinished;
            save_and_load(&cut);
        } while (cut.route.is_unfinished);
        assert_int_equal(expanded, whole.route.expanded);
        assert_same_route(&whole.route, &cut.route);
        tear_down(&whole);
        tear_down(&cut);
    }
    assert_true(pauses > 300);
}

TEST(one_that_outlasts_changes_ends_and_does_the_same_when_saved) {
    for (uint64_t seed = 0; seed < 600; seed++) {
        tg_random random;
        grid_fixture twins[] = {seeded(seed, &random), seeded(seed, &random)};
        const tg_query query = random_query(&random, twins[0].map, seed);
        do {
            const tg_random same = random;
            for (grid_fixture *on = twins; on < twins + 2; on++) {
                assert_true(tg_search_resume(on->search, on->map, &query, 20, &on->route));
                random = same;
                for (int i = 0; on->route.is_unfinished && i < 4; i++) {
                    change_a_patch(&random, on->world);
                }
                assert_true(tg_navmap_sync(on->map));
            }
            assert_int_equal(twins[0].route.expanded, twins[1].route.expanded);
            save_and_load(&twins[1]);
        } while (twins[0].route.is_unfinished);
        assert_same_route(&twins[0].route, &twins[1].route);
        tear_down(&twins[0]);
        tear_down(&twins[1]);
    }
}

TEST(damaged_words_are_refused_or_harmless) {
    int refused = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        tg_random random;
        grid_fixture on = seeded(seed, &random);
        const tg_query query = random_query(&random, on.map, seed);
        tg_words words = {0};
        assert_true(tg_search_begin(on.search, on.map, &query, 6, &on.route) &&
                    tg_search_save_paused(on.search, &words));
        for (size_t at = 0; at < words.count; at++) {
            const uint32_t kept = words.items[at];
            words.items[at] = (uint32_t)tg_random_next(&random) >> random_int(&random, 32);
            tg_word_reader reader = {words.items, words.count, false};
            assert_true(tg_search_load_paused(on.search, on.world, &reader));
            assert_true(reader.bad || tg_search_resume(on.search, on.map, &query, 500, &on.route));
            refused += reader.bad;
            words.items[at] = kept;
        }
        free(words.items);
        tear_down(&on);
    }
    assert_true(refused > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_in_pieces_is_the_same_search),
        cmocka_unit_test(one_that_outlasts_changes_ends_and_does_the_same_when_saved),
        cmocka_unit_test(damaged_words_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
