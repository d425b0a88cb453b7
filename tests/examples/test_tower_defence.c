/* The story of examples/tower-defence.yaml. It is played once, and each test reads its record. */
#include "examples/play.h"

#include "support/summary.h"

#define SCENARIO EXAMPLES "tower-defence.yaml"

enum {
    BASE = 0,
    WAVES = 10,
    WAVE_SECONDS = 30,
    WALLED_AT = 108,
    LONGEST = 400
};

/* Counts of creeps, at the end of a second. */
typedef struct census {
    uint32_t spawned, dead;
    uint32_t in_marsh, past_marsh_ends;
    uint32_t in_bog, beside_bog;
    uint32_t in_gate, past_rampart_ends;
    double base_health;
} census;

static struct {
    census seconds[LONGEST];
    int length;
    uint32_t shots_of_towers, hits_on_base, hits_on_towers;
    double full_health, fell_at, ended_at;
} story;

static census take_census(throng_sim *sim) {
    const throng_group_summary creeps = summary_of(sim, "creeps");
    census now = {.spawned = creeps.count + summary_of(sim, "sappers").count, .dead = creeps.dead};
    now.base_health = npc_of(sim, BASE).health;
    const throng_npc *npcs = NULL;
    size_t count = 0;
    assert_int_equal(throng_sim_read_npcs(sim, &npcs, &count, NULL), THRONG_OK);
    for (size_t i = 0; i < count; i++) {
        const throng_vec at = npcs[i].position;
        const bool level_with_marsh = is_in_zone(sim, (throng_vec){at.x, 48, 0}, "marsh");
        const bool level_with_bog = is_in_zone(sim, (throng_vec){at.x, 48, 0}, "bog");
        const bool level_with_gate = is_in_zone(sim, (throng_vec){at.x, 48, 0}, "gate");
        *(is_in_zone(sim, at, "marsh") ? &now.in_marsh : &now.past_marsh_ends) += level_with_marsh;
        *(is_in_zone(sim, at, "bog") ? &now.in_bog : &now.beside_bog) += level_with_bog;
        *(is_in_zone(sim, at, "gate") ? &now.in_gate : &now.past_rampart_ends) += level_with_gate;
    }
    return now;
}

static void note_reports(throng_sim *sim, uint32_t first_creep) {
    const throng_report *reports = NULL;
    size_t count = 0;
    assert_int_equal(throng_sim_reports(sim, THRONG_NOW, &reports, &count, NULL), THRONG_OK);
    for (size_t i = 0; i < count; i++) {
        const throng_report *report = &reports[i];
        if (report->type == THRONG_REPORT_HIT) {
            story.shots_of_towers += report->id < first_creep;
            story.hits_on_base += report->other == BASE;
            story.hits_on_towers += report->other != BASE && report->other < first_creep;
        } else if (report->type == THRONG_REPORT_DIED && report->id == BASE) {
            story.fell_at = seconds(sim);
        }
    }
}

static int play_story(void **cmocka_state) {
    (void)cmocka_state;
    throng_sim *sim = play_file(SCENARIO, NULL);
    const uint32_t first_creep = 1 + summary_of(sim, "towers").count;
    story.full_health = npc_of(sim, BASE).health;
    while (!throng_sim_ended(sim) && story.length < LONGEST) {
        step(sim);
        note_reports(sim, first_creep);
        if (seconds(sim) >= story.length + 1 || throng_sim_ended(sim)) {
            story.seconds[story.length++] = take_census(sim);
        }
    }
    story.ended_at = seconds(sim);
    throng_sim_destroy(sim);
    return 0;
}

static census total(int from, int to) {
    census sum = {0};
    for (const census *at = story.seconds + from; at < story.seconds + to; at++) {
        sum.in_marsh += at->in_marsh;
        sum.past_marsh_ends += at->past_marsh_ends;
        sum.in_bog += at->in_bog;
        sum.beside_bog += at->beside_bog;
        sum.in_gate += at->in_gate;
        sum.past_rampart_ends += at->past_rampart_ends;
    }
    return sum;
}

TEST(ten_growing_waves_bring_fifty_thousand_creeps) {
    uint32_t before = 0;
    uint32_t last_wave = 0;
    for (int wave = 0; wave < WAVES; wave++) {
        const int end = (wave + 1) * WAVE_SECONDS;
        const uint32_t spawned =
            story.seconds[(end < story.length ? end : story.length) - 1].spawned;
        assert_true(spawned - before > last_wave);
        last_wave = spawned - before;
        before = spawned;
    }
    assert_int_equal(before, 50000);
}

TEST(the_towers_hold_the_first_waves_and_are_ignored) {
    const census *after_four = &story.seconds[4 * WAVE_SECONDS - 1];
    assert_true(after_four->dead >= 3000);
    assert_close(after_four->base_health, story.full_health, 0);
    assert_true(story.shots_of_towers > 10000);
    assert_int_equal(story.hits_on_towers, 0);
}

TEST(creeps_wade_through_the_marsh_and_go_round_the_bog) {
    const census sum = total(0, WALLED_AT);
    assert_true(sum.in_marsh > 1000);
    assert_int_equal(sum.past_marsh_ends, 0);
    /* The bog is a fifth of their front and six times as slow: straight on, most seen were in it.
     */
    assert_true(sum.beside_bog > 1000);
    assert_true(sum.in_bog < sum.beside_bog / 5);
}

TEST(the_wall_sends_a_wave_round_the_ends_of_the_rampart) {
    assert_true(total(WALLED_AT - 3, WALLED_AT).in_gate > 0);
    assert_int_equal(total(0, WALLED_AT).past_rampart_ends, 0);
    assert_int_equal(total(WALLED_AT + 1, story.length).in_gate, 0);
    assert_true(total(WALLED_AT, 4 * WAVE_SECONDS).past_rampart_ends > 50);
}

TEST(the_run_ends_when_the_creeps_bring_the_base_down) {
    assert_true(story.hits_on_base >= story.full_health / 100);
    assert_true(story.fell_at > (WAVES - 1) * WAVE_SECONDS);
    assert_close(story.ended_at - story.fell_at, 0.15, 0.11);
}

/* With the wall and the fall of the base brought forward. */
TEST(the_back_ends_agree) {
    assert_verifies(SCENARIO " --ticks 800 --set events.10.at=14 --set kinds.keep.health=50"
                             " --set kinds.tower.weapon.cooldown=2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_growing_waves_bring_fifty_thousand_creeps),
        cmocka_unit_test(the_towers_hold_the_first_waves_and_are_ignored),
        cmocka_unit_test(creeps_wade_through_the_marsh_and_go_round_the_bog),
        cmocka_unit_test(the_wall_sends_a_wave_round_the_ends_of_the_rampart),
        cmocka_unit_test(the_run_ends_when_the_creeps_bring_the_base_down),
        cmocka_unit_test(the_back_ends_agree),
    };
    return cmocka_run_group_tests(tests, play_story, NULL);
}
