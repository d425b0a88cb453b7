/* Formations: their slots, the march, gaps, walls and losses. */
#include "examples/army.h"

#include <math.h>

static const char PLAIN[] = "world: {size: [90, 44]}\n"
                            "kinds:\n"
                            "  foot: {radius: 0.35, speed: 3, transitions: [{when: health <= 0, "
                            "to: dead}], states: {go: {do: goto}, dead: {do: die}}}\n"
                            "  rider: {radius: 0.4, speed: 7, states: {go: {do: goto}}}\n"
                            "groups:\n"
                            "  foot: {kind: foot, count: 48, spawn: [2, 10, 14, 20]}\n"
                            "  riders: {kind: rider, count: 12, spawn: [2, 10, 14, 20]}\n";

enum {
    ARMY = 60
};

static throng_formation_def formation_of(throng_shape shape, uint32_t columns) {
    throng_formation_def formation = throng_default_formation();
    formation.shape = shape;
    formation.columns = columns;
    formation.spacing = 1;
    return formation;
}

static throng_order_def march_to(double x, double y, double facing,
                                 const throng_formation_def *formation) {
    throng_order_def order = order_to(x, y);
    order.formation = formation;
    order.has_facing = true;
    order.facing = facing;
    return order;
}

static double gap_to_nearest(throng_sim *sim, throng_vec point) {
    size_t count;
    const throng_npc *npcs = all_npcs(sim, &count);
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = npcs[i].health > 0 ? fmin(least, distance_between(npcs[i].position, point)) : least;
    }
    return least;
}

static void assert_block(throng_sim *sim, double x, double y, int across, int down) {
    for (int i = 0; i < across; i++) {
        for (int j = 0; j < down; j++) {
            assert_true(gap_to_nearest(sim, (throng_vec){x + i, y + j, 0}) < 0.2);
        }
    }
}

static void march_as_one(throng_sim *sim) {
    const throng_formation_def block = formation_of(THRONG_SHAPE_BLOCK, 10);
    give(sim, 0, ARMY, march_to(80, 20, 0, &block));
    play_to(sim, 12);
    const double before = box_of(sim, 0).x;
    for (; seconds(sim) < 20; step(sim)) {
        assert_true(box_of(sim, 0).w < 5.6 && box_of(sim, 0).h < 9.4);
        assert_true(fabs(box_of(sim, 1).x - box_of(sim, 0).x) < 5.6 &&
                    speed_of(npc_of(sim, ARMY - 1)) < 3.5);
    }
    assert_true(box_of(sim, 0).x - before > 0.85 * 3 * 8);
    play_out_orders(sim, 31);
    assert_block(sim, 77.5, 15.5, 6, 10);
    for (uint32_t id = 0; id < ARMY; id++) {
        assert_true(fabs(remainder(npc_of(sim, id).heading, 360)) < 1);
    }
}

TEST(a_block_keeps_its_shape_at_the_pace_of_the_slowest) {
    at_every_rate(PLAIN, NULL, march_as_one);
}

static void pass_the_gap(throng_sim *sim) {
    const throng_formation_def block = formation_of(THRONG_SHAPE_BLOCK, 12);
    give(sim, 0, ARMY, march_to(75, 20, 90, &block));
    play_out_orders(sim, 55);
    assert_block(sim, 69.5, 18, 12, 5);
}

TEST(it_squeezes_through_and_forms_up_again) {
    at_every_rate(PLAIN, SET("world.walls=[[44, 0, 3, 30], [44, 32, 3, 12]]"), pass_the_gap);
    at_every_rate(
        PLAIN,
        SET("world.generate=scatter", "world.density=0.04", "events=[{open: [66, 14, 18, 12]}]"),
        pass_the_gap);
}

/* Each stands on a slot of the preview, and none of those is behind the wall or on another. */
static void stand_by_the_wall(throng_sim *sim) {
    for (throng_shape shape = THRONG_SHAPE_BLOCK; shape <= THRONG_SHAPE_RING; shape++) {
        const throng_formation_def formation =
            formation_of(shape, shape == THRONG_SHAPE_RING ? 12 : 0);
        const throng_order_def order = march_to(28.5, 20, 30 + 70 * shape, &formation);
        uint32_t ids[ARMY];
        throng_vec slots[ARMY];
        for (uint32_t id = 0; id < ARMY; id++) {
            ids[id] = id;
        }
        assert_int_equal(throng_sim_formation_slots(sim, ids, ARMY, &order, slots, NULL),
                         THRONG_OK);
        give(sim, 0, ARMY, order);
        play_out_orders(sim, seconds(sim) + 25);
        play_to(sim, seconds(sim) + 2);
        for (uint32_t i = 0; i < ARMY; i++) {
            assert_true(slots[i].x < 29.7 && gap_to_nearest(sim, slots[i]) < 0.3);
            for (uint32_t other = 0; other < i; other++) {
                assert_true(distance_between(slots[i], slots[other]) > 0.9);
            }
        }
    }
}

TEST(every_shape_fits_itself_beside_a_wall) {
    at_every_rate(PLAIN, SET("world.walls=[[30, 0, 1, 40]]"), stand_by_the_wall);
}

static void strike_down(throng_sim *sim, uint32_t first, uint32_t count) {
    for (uint32_t id = first; id < first + count; id++) {
        assert_int_equal(throng_sim_damage(sim, id, 9, NULL), THRONG_OK);
    }
}

static void close_ranks(throng_sim *sim) {
    const throng_formation_def block = formation_of(THRONG_SHAPE_BLOCK, 10);
    give(sim, 0, ARMY, march_to(50, 20, 0, &block));
    play_to(sim, 8);
    strike_down(sim, 0, 10);
    play_out_orders(sim, 22);
    assert_block(sim, 48, 15.5, 5, 10);
    strike_down(sim, 10, 20);
    play_to(sim, seconds(sim) + 6);
    assert_block(sim, 49, 15.5, 3, 10);
    assert_false(npc_of(sim, ARMY - 1).ordered);
}

TEST(ranks_close_on_the_march_and_after_it) {
    at_every_rate(PLAIN, NULL, close_ranks);
}

/* A line that goes forward and turns about would have every track cross, were slots kept. */
static void turn_about(throng_sim *sim) {
    const throng_formation_def line = formation_of(THRONG_SHAPE_BLOCK, 30);
    give(sim, 0, ARMY, march_to(20, 20, 0, &line));
    play_out_orders(sim, 20);
    double ys[ARMY];
    for (uint32_t id = 0; id < ARMY; id++) {
        ys[id] = npc_of(sim, id).position.y;
    }
    give(sim, 0, ARMY, march_to(30, 20, 180, &line));
    play_out_orders(sim, seconds(sim) + 7);
    for (uint32_t id = 0; id < ARMY; id++) {
        assert_true(fabs(npc_of(sim, id).position.y - ys[id]) < 0.2);
    }
}

TEST(tracks_do_not_cross) {
    at_every_rate(PLAIN, NULL, turn_about);
}

static void drag_it_along(throng_sim *sim) {
    const throng_formation_def block = formation_of(THRONG_SHAPE_BLOCK, 10);
    for (; seconds(sim) < 15; step(sim)) {
        give(sim, 0, ARMY, march_to(80, 20 + 0.01 * (throng_sim_tick(sim) % 5), 0, &block));
    }
    assert_true(box_of(sim, 0).x > 36 && box_of(sim, 0).w < 6.5 && box_of(sim, 0).h < 10);
}

TEST(it_may_be_ordered_anew_in_every_tick) {
    at_every_rate(PLAIN, NULL, drag_it_along);
}

static void march_round_a_corner(throng_sim *sim) {
    const throng_formation_def block = formation_of(THRONG_SHAPE_BLOCK, 10);
    throng_order_def second = march_to(40, 38, 0, &block);
    second.queue = true;
    give(sim, 0, ARMY, march_to(40, 18, 0, &block));
    give(sim, 0, ARMY, second);
    int slow_ticks = 0;
    for (play_to(sim, 6); box_of(sim, 0).y < 30; step(sim)) {
        double speeds = 0;
        for (uint32_t id = 0; id < ARMY; id++) {
            speeds += speed_of(npc_of(sim, id));
        }
        /* Bodies this close check each other for a tick as they turn. */
        slow_ticks += speeds / ARMY < 1.5;
        assert_true(slow_ticks <= 1 && seconds(sim) < 21);
        assert_true(box_of(sim, 0).x > 35 || box_of(sim, 0).y < 16);
    }
    play_out_orders(sim, 25);
    assert_block(sim, 37.5, 33.5, 6, 10);
}

TEST(queued_marches_follow_with_no_halt) {
    at_every_rate(PLAIN, NULL, march_round_a_corner);
}

static void face_front_again(throng_sim *sim) {
    const throng_formation_def block = formation_of(THRONG_SHAPE_BLOCK, 10);
    give(sim, 0, ARMY, march_to(20, 20, 90, &block));
    play_out_orders(sim, 15);
    assert_int_equal(throng_sim_place(sim, 0, (throng_vec){40, 20, 0}, NULL), THRONG_OK);
    play_to(sim, seconds(sim) + 25);
    assert_true(npc_of(sim, 0).arrived && fabs(npc_of(sim, 0).heading - 90) < 1);
}

TEST(one_who_comes_back_faces_front_again) {
    at_every_rate(PLAIN, NULL, face_front_again);
}

static void end_in_slots(throng_sim *sim) {
    play_out_orders(sim, 60);
    play_to(sim, seconds(sim) + 2);
    assert_block(sim, 67.5, 15.5, 6, 10);
}

#define MARCH                                                                                      \
    "{order: [foot, riders], to: [70, 20], facing: 0, formation: {columns: 10, spacing: 1}"

TEST(mud_and_inertia_do_not_keep_it_from_its_slots) {
    at_every_rate(
        PLAIN,
        SET("events=[" MARCH "}]", "world.zones={mud: [35, 0, 8, 44]}", "world.costs={mud: 3}"),
        end_in_slots);
    at_every_rate(
        PLAIN,
        SET("events=[" MARCH "}]", "kinds.foot.acceleration=6", "kinds.rider.acceleration=6"),
        end_in_slots);
}

static void keep_going(throng_sim *sim) {
    play_to(sim, 18);
    assert_true(box_of(sim, 0).x > 48 && box_of(sim, 0).w < 6.5);
}

TEST(an_event_may_order_it_again_and_again) {
    at_every_rate(PLAIN, SET("events=[" MARCH ", every: 0.1}]"), keep_going);
    at_every_rate(PLAIN, SET("events=[" MARCH ", every: 1}]"), keep_going);
}

static void wait_for_the_door(throng_sim *sim) {
    play_to(sim, 14);
    assert_true(fabs(box_of(sim, 1).x - box_of(sim, 0).x) < 7 && box_of(sim, 0).x > 12);
    end_in_slots(sim);
}

TEST(one_that_was_cut_off_marches_when_a_way_opens) {
    at_every_rate(
        PLAIN,
        SET("events=[" MARCH "}, {at: 6, open: [50, 10, 1, 20]}]", "world.walls=[[50, 0, 1, 44]]"),
        wait_for_the_door);
}

static void stay_ahead(throng_sim *sim) {
    for (; seconds(sim) < 15; step(sim)) {
        assert_true(box_of(sim, 1).x > 63);
    }
    end_in_slots(sim);
}

TEST(nobody_turns_back_to_join_the_march) {
    at_every_rate(PLAIN, SET("events=[" MARCH "}]", "groups.riders.spawn=[66, 16, 8, 8]"),
                  stay_ahead);
}

static void close_for_the_gone(throng_sim *sim) {
    end_in_slots(sim);
    const uint32_t ids[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    assert_int_equal(throng_sim_remove(sim, ids, 10, NULL), THRONG_OK);
    play_to(sim, seconds(sim) + 6);
    assert_block(sim, 68, 15.5, 5, 10);
    assert_int_equal(
        throng_sim_set_blocked(sim, (throng_rect){.x = 71, .y = 5, .w = 9, .h = 30}, true, NULL),
        THRONG_OK);
    play_to(sim, seconds(sim) + 10);
    for (uint32_t id = 10; id < ARMY; id++) {
        throng_vec slot;
        size_t count;
        assert_int_equal(throng_sim_orders(sim, id, &slot, 1, &count, NULL), THRONG_OK);
        assert_true(slot.x < 70.7 && distance_between(npc_of(sim, id).position, slot) < 1.6);
    }
}

TEST(halted_ranks_follow_losses_and_new_walls) {
    at_every_rate(PLAIN, SET("events=[" MARCH "}]"), close_for_the_gone);
}

static void take_in_a_wave(throng_sim *sim) {
    play_to(sim, 14);
    assert_true(box_of(sim, 0).w < 4.5 && box_of(sim, 0).x > 25);
    play_to(sim, 55);
    assert_block(sim, 58, 14.5, 5, 12);
}

TEST(a_group_has_one_for_its_goal_which_newcomers_join) {
    at_every_rate(PLAIN,
                  SET("groups.riders=null", "groups.foot.goal=[60, 20]",
                      "groups.foot.formation={columns: 12, spacing: 1}",
                      "groups.foot.spawn=[[3, 15], [3, 25], [9, 15], [9, 25]]",
                      "events=[{at: 25, spawn: foot, count: 12}]"),
                  take_in_a_wave);
}

TEST(five_thousand_form_up_in_one_order) {
    throng_sim *sim =
        play_text(PLAIN, SET("tick_rate=10", "world.size=[160, 130]", "groups.riders=null",
                             "groups.foot.count=5000", "groups.foot.spawn=[2, 2, 70, 120]"));
    const throng_formation_def block = formation_of(THRONG_SHAPE_BLOCK, 100);
    give(sim, 0, 5000, march_to(110, 65, 0, &block));
    play_out_orders(sim, 60);
    play_to(sim, seconds(sim) + 2);
    for (uint32_t id = 0; id < 5000; id++) {
        throng_vec slot;
        size_t count;
        assert_int_equal(throng_sim_orders(sim, id, &slot, 1, &count, NULL), THRONG_OK);
        assert_true(distance_between(npc_of(sim, id).position, slot) < 0.3);
    }
    assert_true(fabs(box_of(sim, 0).w - 49) < 0.3 && fabs(box_of(sim, 0).h - 99) < 0.3);
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mud_and_inertia_do_not_keep_it_from_its_slots),
        cmocka_unit_test(an_event_may_order_it_again_and_again),
        cmocka_unit_test(one_that_was_cut_off_marches_when_a_way_opens),
        cmocka_unit_test(nobody_turns_back_to_join_the_march),
        cmocka_unit_test(halted_ranks_follow_losses_and_new_walls),

        cmocka_unit_test(one_who_comes_back_faces_front_again),

        cmocka_unit_test(a_block_keeps_its_shape_at_the_pace_of_the_slowest),
        cmocka_unit_test(it_squeezes_through_and_forms_up_again),
        cmocka_unit_test(every_shape_fits_itself_beside_a_wall),
        cmocka_unit_test(ranks_close_on_the_march_and_after_it),
        cmocka_unit_test(tracks_do_not_cross),
        cmocka_unit_test(it_may_be_ordered_anew_in_every_tick),
        cmocka_unit_test(queued_marches_follow_with_no_halt),
        cmocka_unit_test(a_group_has_one_for_its_goal_which_newcomers_join),
        cmocka_unit_test(five_thousand_form_up_in_one_order),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
