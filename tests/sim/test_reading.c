/* Reports, frames and summaries. */
#include "sim/dice.h"

/* The gun fires in ticks 1 and 11. The runner arrives in tick 1. */
static const char RANGE[] =
    "tick_rate: 10\n"
    "world: {size: [40, 20], zones: {exit: [30, 0, 10, 20]}}\n"
    "kinds:\n"
    "  target:\n"
    "    health: 2\n"
    "    speed: 0\n"
    "    transitions: [{when: health <= 0, to: wreck}]\n"
    "    states: {stand: {}, wreck: {do: die}}\n"
    "  gun:\n"
    "    {sight: 9, weapon: {}, transitions: [{when: signal never, to: watch}], states: {\n"
    "      watch: {transitions: [{when: arrived, to: watch}, {when: enemies > 0, to: fire}]},\n"
    "      fire: {do: attack}}}\n"
    "  runner:\n"
    "    states: {run: {do: goto, transitions: [{when: arrived, to: gone}]}, gone: {do: leave}}\n"
    "groups:\n"
    "  runner: {kind: runner, spawn: [35, 10], goal: exit}\n"
    "  target: {kind: target, team: blue, spawn: [16, 10]}\n"
    "  gun: {kind: gun, team: red, spawn: [10, 10]}\n";

static const throng_report STORY[] = {
    {THRONG_REPORT_ARRIVED, 1, .id = 0, .group = 0},
    {THRONG_REPORT_STATE, 1, .id = 2, .group = 2, .to = 1, .rule = 3},
    {THRONG_REPORT_HIT, 1, .id = 2, .group = 2, .to = 1, .rule = 3, .other = 1},
    {THRONG_REPORT_STATE, 2, .id = 0, .group = 0, .to = 1, .rule = 1},
    {THRONG_REPORT_LEFT, 2, .id = 0, .group = 0, .to = 1, .rule = 1},
    {THRONG_REPORT_DIED, 11, .id = 1, .group = 1},
    {THRONG_REPORT_HIT, 11, .id = 2, .group = 2, .from = 1, .to = 1, .other = 1},
    {THRONG_REPORT_STATE, 12, .id = 1, .group = 1, .to = 1, .rule = 1}};

/* Takes the reports, which must go on with the story up to the tick that the timing allows. */
static void hear(throng_sim *sim, throng_timing timing, size_t *told) {
    const throng_report *reports = NULL;
    size_t count = 0;
    OK(throng_sim_reports(sim, timing, &reports, &count, &why));
    const uint32_t delay = timing == THRONG_DELAYED ? 2 : 0;
    size_t heard = 0;
    for (; *told < TG_COUNT_OF(STORY) && STORY[*told].tick + delay <= throng_sim_tick(sim);
         ++*told) {
        assert_true(heard < count);
        assert_memory_equal(&reports[heard++], &STORY[*told], sizeof *reports);
    }
    assert_int_equal(count, heard);
}

TEST(reports_come_once_at_once_or_two_ticks_late) {
    static const throng_timing timings[][3] = {{THRONG_NOW, THRONG_NOW, THRONG_NOW},
                                               {THRONG_DELAYED, THRONG_DELAYED, THRONG_DELAYED},
                                               {THRONG_NOW, THRONG_DELAYED, THRONG_DELAYED}};
    for (size_t i = 0; i < TG_COUNT_OF(timings); i++) {
        throng_sim *sim = start(RANGE);
        size_t told = 0;
        for (int tick = 0; tick < 30; tick++) {
            hear(sim, timings[i][tick % 3], &told);
            hear(sim, timings[i][tick % 3], &told);
            step(sim, 1);
        }
        assert_int_equal(told, TG_COUNT_OF(STORY));
        throng_sim_destroy(sim);
    }
}

TEST(reports_that_are_not_taken_are_not_kept) {
    throng_sim *sim = start(RANGE);
    size_t told = 5;
    step(sim, 13);
    hear(sim, THRONG_NOW, &told);
    throng_sim_destroy(sim);
}

static const char MELEE[] =
    "tick_rate: 10\n"
    "world: {size: [60, 40]}\n"
    "kinds:\n"
    "  tank:\n"
    "    {speed: 4, health: 2, sight: 5, weapon: {cooldown: 0.3},\n"
    "     transitions: [{when: health <= 0, to: gone}], states: {\n"
    "      march: {do: goto, transitions: [{when: enemy_distance < 5, to: fire}]},\n"
    "      fire: {do: attack, transitions: [{when: enemy_distance >= 5, to: march}]},\n"
    "      gone: {do: leave}}}\n"
    "groups:\n"
    "  red: {kind: tank, team: red, count: 150, spawn: [10, 1, 20, 38], goal: [50, 20]}\n"
    "  blue: {kind: tank, team: blue, count: 150, spawn: [30, 1, 20, 38], goal: [10, 20]}\n"
    "events: [{spawn: red, count: 10, every: 0.3}, {spawn: blue, count: 10, every: 0.4}]\n";

static uint64_t rank_of(const throng_report *report) {
    return (uint64_t)report->tick << 40 | (uint64_t)report->id << 8 | report->type;
}

TEST(reports_are_in_order_and_add_up_to_the_summaries) {
    throng_sim *sim = start(MELEE);
    uint32_t tallies[2][5] = {{0}};
    uint64_t last = 0;
    for (int tick = 1; tick <= 60; tick++) {
        const throng_report *reports = NULL;
        size_t count = 0;
        step(sim, 1);
        OK(throng_sim_reports(sim, tick % 6 ? THRONG_DELAYED : THRONG_NOW, &reports, &count, &why));
        for (size_t i = 0; i < count; i++) {
            assert_true(rank_of(&reports[i]) > last);
            last = rank_of(&reports[i]);
            tallies[reports[i].group][reports[i].type]++;
        }
    }
    for (uint32_t group = 0; group < 2; group++) {
        const throng_group_summary summary = summary_of(sim, group);
        assert_true(summary.dead > 50 && tallies[!group][THRONG_REPORT_HIT] >= 2 * summary.dead);
        assert_int_equal(summary.dead, tallies[group][THRONG_REPORT_DIED]);
        assert_int_equal(summary.left, tallies[group][THRONG_REPORT_LEFT]);
        assert_int_equal(summary.count, summary.present + summary.left);
        assert_int_equal(summary.present, summary.states[0] + summary.states[1]);
    }
    throng_sim_destroy(sim);
}

static void assert_same_frame(throng_frame *late, throng_frame *now) {
    const throng_npc *npcs[2] = {NULL, NULL};
    size_t counts[2] = {0, 0};
    assert_int_equal(throng_frame_tick(late), throng_frame_tick(now));
    assert_int_equal(throng_frame_hash(late), throng_frame_hash(now));
    OK(throng_frame_npcs(late, &npcs[0], &counts[0], &why));
    OK(throng_frame_npcs(now, &npcs[1], &counts[1], &why));
    assert_int_equal(counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        assert_true(are_alike(npcs[0][i], npcs[1][i]));
        assert_true(i == 0 || npcs[0][i - 1].id < npcs[0][i].id);
    }
    for (uint32_t id = 0, i = 0; id < 700; id++) {
        throng_npc one;
        if (i < counts[0] && npcs[0][i].id == id) {
            OK(throng_frame_npc(late, id, &one, &why));
            assert_true(are_alike(one, npcs[0][i++]));
        } else {
            REFUSED(throng_frame_npc(late, id, &one, &why), THRONG_ERROR_STALE, "not present");
        }
    }
}

static void meddle(throng_sim *sim) {
    const throng_npc *npcs = NULL;
    size_t count = 0;
    OK(throng_sim_read_npcs(sim, &npcs, &count, &why));
    const uint32_t id = npcs[count / 2].id;
    OK(throng_sim_remove(sim, &id, 1, &why));
    OK(throng_sim_spawn(sim, 0, 2, NULL, NULL, &why));
}

TEST(a_delayed_frame_is_that_of_two_ticks_ago) {
    throng_options options = present_options();
    options.delayed_reads = true;
    throng_sim *ahead = start_with(MELEE, options);
    throng_sim *behind = start_with(MELEE, cpu_options(1));
    for (int tick = 0; tick < 25; tick++) {
        if (tick > 2) {
            meddle(behind);
            step(behind, 1);
        }
        meddle(ahead);
        assert_same_frame(frame_of(ahead, THRONG_DELAYED), frame_of(behind, THRONG_NOW));
        step(ahead, 1);
    }
    throng_frame *frame;
    REFUSED(throng_sim_frame(behind, THRONG_DELAYED, &frame, &why), THRONG_ERROR_INPUT,
            "delayed_reads");
    throng_sim_destroy(ahead);
    throng_sim_destroy(behind);
}

TEST(those_near_a_point_are_those_within_the_circle) {
    throng_sim *sim = start(MELEE);
    tg_random random = {1};
    step(sim, 9);
    throng_frame *frame = frame_of(sim, THRONG_NOW);
    const throng_npc *all = NULL;
    const throng_npc *near = NULL;
    size_t count = 0;
    size_t near_count = 0;
    OK(throng_frame_npcs(frame, &all, &count, &why));
    for (int round = 0; round < 50; round++) {
        const throng_vec centre = all[below(&random, (uint32_t)count)].position;
        const throng_circle circle = {centre.x, centre.y, 77, round};
        size_t found = 0;
        OK(throng_frame_near(frame, circle, &near, &near_count, &why));
        for (size_t i = 0; i < count; i++) {
            if (distance_between(all[i].position, centre) <= circle.radius) {
                assert_true(found < near_count && are_alike(near[found++], all[i]));
            }
        }
        assert_int_equal(found, near_count);
    }
    REFUSED(throng_frame_near(frame, (throng_circle){.radius = -1}, &near, &count, &why),
            THRONG_ERROR_INPUT, "radius");
    REFUSED(throng_frame_near(frame, (throng_circle){.x = NAN}, &near, &count, &why),
            THRONG_ERROR_INPUT, "centre");
    throng_sim_destroy(sim);
}

TEST(reading_changes_nothing) {
    throng_sim *watched = start(MELEE);
    throng_sim *unwatched = start(MELEE);
    const throng_group_summary *summary;
    for (int tick = 0; tick < 30; tick++) {
        const throng_report *reports;
        size_t count;
        step(watched, 1);
        OK(throng_sim_reports(watched, THRONG_NOW, &reports, &count, &why));
        OK(throng_sim_summary(watched, 0, &summary, &why));
        assert_true(hash_of(watched) && npc_count(watched));
    }
    REFUSED(throng_sim_summary(watched, 2, &summary, &why), THRONG_ERROR_INPUT, "no group 2");
    step(unwatched, 30);
    assert_same(watched, unwatched);
    throng_sim_destroy(watched);
    throng_sim_destroy(unwatched);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_come_once_at_once_or_two_ticks_late),
        cmocka_unit_test(reports_that_are_not_taken_are_not_kept),
        cmocka_unit_test(reports_are_in_order_and_add_up_to_the_summaries),
        cmocka_unit_test(a_delayed_frame_is_that_of_two_ticks_ago),
        cmocka_unit_test(those_near_a_point_are_those_within_the_circle),
        cmocka_unit_test(reading_changes_nothing)};
    return run_on_both_back_ends(tests);
}
