/* The story of examples/fountain.yaml. */
#include "examples/play.h"

#include "support/system.h"

#define SCENARIO EXAMPLES "fountain.yaml"

static void play_to_tick(throng_sim *sim, uint32_t tick) {
    while (throng_sim_tick(sim) < tick) {
        step(sim);
    }
}

TEST(drops_come_and_go_for_a_hundred_thousand_ticks_in_the_same_memory) {
    throng_sim *sim = play_file(SCENARIO, NULL);
    size_t warm = 0;
    for (uint32_t tick = 5000; tick <= 100000; tick += 5000) {
        play_to_tick(sim, tick);
        const throng_group_summary water = summary_of(sim, "water");
        assert_int_equal(water.count, tick);
        assert_int_equal(water.left + water.present, water.count);
        assert_in_range(water.present, 30, 120);
        assert_int_equal(water.stuck, 0);
        warm = warm ? warm : system_heap_in_use();
        /* A byte kept for each drop would be past this. */
        assert_in_range(system_heap_in_use(), 0, warm + 65536);
    }
    throng_sim_destroy(sim);
}

TEST(the_back_ends_agree) {
    assert_verifies(SCENARIO " --ticks 1000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drops_come_and_go_for_a_hundred_thousand_ticks_in_the_same_memory),
        cmocka_unit_test(the_back_ends_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
