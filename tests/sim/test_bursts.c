/* Crowds that are large enough for the host's work to be shared among threads. */
#include "sim/rig.h"

#include "base/sort.h"
#include "sim/navigator/trip.h"
#include "sim/sim.h"

/* In one tick thousands change state, fire and ask for a way, and then they die in droves. */
#define BURST(weapon)                                                                              \
    "tick_rate: 10\n"                                                                              \
    "world: {size: [200, 200], walls: [[100, 95, 1, 10]]}\n"                                       \
    "kinds:\n"                                                                                     \
    "  soldier:\n"                                                                                 \
    "    {health: 2, sight: 2, weapon: {cooldown: 0.2" weapon "}, vars: {luck: 3},\n"              \
    "     transitions: [{when: health <= 0, to: gone}], states: {\n"                               \
    "      wait: {transitions: [{when: enemies > 0, to: fire}, {when: time_in_state > 0.1, to: "   \
    "walk}]},\n"                                                                                   \
    "      fire: {do: attack}, walk: {do: goto, signal: off_we_go}, gone: {do: leave}}}\n"         \
    "groups:\n"                                                                                    \
    "  red: {kind: soldier, team: red, count: 7000, goal: random}\n"                               \
    "  blue: {kind: soldier, team: blue, count: 3000, goal: [20, 20]}\n"

static const char *const BURSTS[] = {BURST(""), BURST(", splash: 1.5")};

enum {
    TICKS = 8,
    REPORT_TYPES = THRONG_REPORT_OVERFLOW + 1
};

/* Takes the reports of some ticks, which must be in order, and counts each type. */
static void tally(throng_sim *sim, uint32_t *counts) {
    for (int tick = 0; tick < TICKS; tick++) {
        const throng_report *reports = NULL;
        size_t count = 0;
        step(sim, 1);
        OK(throng_sim_reports(sim, THRONG_NOW, &reports, &count, &why));
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || reports[i - 1].id <= reports[i].id);
            counts[reports[i].type]++;
        }
    }
}

TEST(a_burst_of_reports_adds_up_and_is_the_same_on_any_threads) {
    for (size_t i = 0; i < TG_COUNT_OF(BURSTS); i++) {
        throng_sim *sim = start_lean(BURSTS[i], present_options());
        throng_sim *alone = start_lean(BURSTS[i], cpu_options(1));
        uint32_t counts[2][REPORT_TYPES] = {{0}};
        tally(sim, counts[0]);
        tally(alone, counts[1]);
        assert_memory_equal(counts[0], counts[1], sizeof *counts);
        assert_same(sim, alone);
        const throng_group_summary red = summary_of(sim, 0);
        const throng_group_summary blue = summary_of(sim, 1);
        assert_true(counts[0][THRONG_REPORT_HIT] > 4096 && blue.dead > 1024);
        assert_int_equal(counts[0][THRONG_REPORT_DIED], red.dead + blue.dead);
        assert_int_equal(counts[0][THRONG_REPORT_LEFT], red.left + blue.left);
        assert_true(sim->mirror.roster.totals[1].dead > 1024);
        assert_true(throng_sim_signal(sim, "off_we_go"));
        throng_sim_destroy(sim);
        throng_sim_destroy(alone);
    }
}

TEST(muted_reports_are_not_given_and_change_no_result) {
    for (size_t i = 0; i < TG_COUNT_OF(BURSTS); i++) {
        throng_options options = present_options();
        options.muted_reports = 1U << THRONG_REPORT_HIT | 1U << THRONG_REPORT_STATE;
        throng_sim *muted = start_lean(BURSTS[i], options);
        throng_sim *plain = start_lean(BURSTS[i], cpu_options(2));
        uint32_t counts[2][REPORT_TYPES] = {{0}};
        tally(muted, counts[0]);
        tally(plain, counts[1]);
        assert_true(counts[1][THRONG_REPORT_HIT] && counts[1][THRONG_REPORT_STATE]);
        counts[1][THRONG_REPORT_HIT] = counts[1][THRONG_REPORT_STATE] = 0;
        assert_memory_equal(counts[0], counts[1], sizeof *counts);
        assert_same(muted, plain);
        void *bytes = NULL;
        size_t size = 0;
        OK(throng_sim_save_bytes(muted, &bytes, &size, &why));
        throng_sim_destroy(muted);
        OK(throng_sim_load_bytes(bytes, size, NULL, &muted, &why));
        step(muted, 3);
        step(plain, 3);
        assert_same(muted, plain);
        throng_sim_destroy(muted);
        options.muted_reports = THRONG_ALL_REPORTS + 1;
        REFUSED(throng_sim_load_bytes(bytes, size, &options, &muted, &why), THRONG_ERROR_INPUT,
                "muted reports");
        throng_bytes_free(bytes);
        throng_sim_destroy(plain);
    }
}

/* One who has a navigator's state, even an empty one, is heard and answered in its turn. */
TEST(drafted_answers_are_those_that_would_come_one_by_one) {
    throng_sim *drafted = start_lean(BURSTS[0], present_options());
    throng_sim *plain = start_lean(BURSTS[0], cpu_options(1));
    for (uint32_t slot = 0; slot < plain->mirror.roster.used; slot++) {
        assert_non_null(tg_nav_state_of(&plain->navigator, slot));
    }
    for (int tick = 0; tick < TICKS; tick++) {
        step(drafted, 1);
        step(plain, 1);
        assert_int_equal(drafted->navigator.credit, plain->navigator.credit);
    }
    assert_non_null(drafted->navigator.batch->drafts);
    assert_same(drafted, plain);
    throng_sim_destroy(drafted);
    throng_sim_destroy(plain);
}

static void assert_columns_match_list(throng_frame *frame) {
    static struct {
        uint32_t id, state;
        double x;
    } table[10000];
    const throng_column columns[] = {
        {THRONG_FIELD_ID, THRONG_UINT32, NULL, &table->id, sizeof *table},
        {THRONG_FIELD_STATE, THRONG_UINT32, NULL, &table->state, sizeof *table},
        {THRONG_FIELD_X, THRONG_DOUBLE, NULL, &table->x, sizeof *table}};
    const throng_npc *npcs = NULL;
    size_t count = 0;
    size_t listed = 0;
    OK(throng_frame_count(frame, &count, &why));
    OK(throng_frame_columns(frame, NULL, count, columns, TG_COUNT_OF(columns), &why));
    OK(throng_frame_npcs(frame, &npcs, &listed, &why));
    assert_int_equal(count, listed);
    for (size_t i = 0; i < count; i++) {
        assert_true(table[i].id == npcs[i].id && table[i].state == npcs[i].state &&
                    table[i].x == npcs[i].position.x);
    }
}

TEST(columns_follow_a_crowd_that_comes_and_goes) {
    throng_options options = present_options();
    options.delayed_reads = true;
    throng_sim *sim = start_lean(BURSTS[0], options);
    for (int tick = 0; tick < TICKS; tick++) {
        step(sim, 1);
        assert_columns_match_list(frame_of(sim, THRONG_NOW));
        OK(throng_sim_scatter(sim, 1, tick > 5 ? 50 : 0, NULL, NULL, &why));
        assert_columns_match_list(frame_of(sim, THRONG_DELAYED));
        assert_columns_match_list(frame_of(sim, THRONG_NOW));
    }
    assert_true(npc_count(sim) < 9000);
    throng_sim_destroy(sim);
}

TEST(spawning_in_a_rect_keeps_clear_of_a_body_that_reaches_in_and_scattering_does_not) {
    throng_sim *sim = start_lean("world: {size: [60, 60]}\n"
                                 "kinds: {small: {}, giant: {radius: 10}}\n"
                                 "groups: {giant: {kind: giant, spawn: [20, 30]},\n"
                                 "         small: {kind: small, count: 0}}\n",
                                 cpu_options(2));
    const throng_place rect = {THRONG_PLACE_RECT, .rect = {.x = 25, .y = 25, .w = 10, .h = 10}};
    uint32_t overlaps[2] = {0};
    OK(throng_sim_spawn(sim, 1, 30, &rect, NULL, &why));
    OK(throng_sim_scatter(sim, 1, 30, &rect, NULL, &why));
    for (uint32_t id = 1; id <= 60; id++) {
        assert_in_range(npc_of(sim, id).position.x, 25, 34);
        overlaps[id > 30] += distance_to(sim, id, 20, 30) < 10.29;
    }
    assert_true(overlaps[0] == 0 && overlaps[1] > 0);
    throng_sim_destroy(sim);
}

TEST(sorting_on_threads_is_sorting) {
    const throng_options options = cpu_options(3);
    tg_thread_pool *threads = NULL;
    tg_random random = {1};
    OK(tg_thread_pool_create(&options, &threads, &why));
    for (uint32_t bits = 4; bits <= 32; bits += 7) {
        tg_keyed_list list = {0};
        for (uint32_t i = 0; i < 20011; i++) {
            const tg_keyed item = {(uint32_t)(tg_random_next(&random) >> (64 - bits)), i};
            assert_true(TG_PUSH(list, item));
        }
        assert_true(tg_sort_keyed_on(threads, &list));
        for (const tg_keyed *item = list.items + 1; item < list.items + list.count; item++) {
            assert_true(item[-1].key < item->key ||
                        (item[-1].key == item->key && item[-1].value < item->value));
        }
        tg_free(list.items);
    }
    tg_thread_pool_destroy(threads);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_of_reports_adds_up_and_is_the_same_on_any_threads),
        cmocka_unit_test(muted_reports_are_not_given_and_change_no_result),
        cmocka_unit_test(drafted_answers_are_those_that_would_come_one_by_one),
        cmocka_unit_test(columns_follow_a_crowd_that_comes_and_goes),
        cmocka_unit_test(
            spawning_in_a_rect_keeps_clear_of_a_body_that_reaches_in_and_scattering_does_not),
        cmocka_unit_test(sorting_on_threads_is_sorting)};
    return run_on_both_back_ends(tests);
}
