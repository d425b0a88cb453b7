#include "support/test.h"

#include "scenario/loading.h"

static const char base[] = "world: {size: [20, 10], walls: [[1, 1, 2, 2]]}\n"
                           "kinds: {tank: &tank {speed: 3, weapon: {damage: 2}}, mk.2: *tank}\n"
                           "groups: {red: {kind: tank, count: 5}, blue: {kind: tank}}\n";

TEST(a_value_is_replaced_or_added_and_the_last_wins) {
    const throng_sim_def *def =
        load_text(base, SET("groups.red.count=1", "groups.red.count = 5000", "seed=4",
                            "world.size=[200,300]", "kinds.tank.flock.range=2.5"));
    assert_true(def->groups->count == 5000 && def->seed == 4 && def->world->height == 300);
    assert_true(def->kinds->flock_range == 2.5 && def->kinds->speed == 3);
}

TEST(an_override_leaves_the_other_users_of_an_anchor_alone) {
    const throng_sim_def *def = load_text(base, SET("kinds.mk.2.weapon.damage=7"));
    assert_true(def->kinds[0].weapon_damage == 2 && def->kinds[1].weapon_damage == 7);
}

TEST(a_list_is_indexed_and_grows_at_its_end) {
    const throng_world_def *world =
        load_text(base, SET("world.walls.0.2=9", "world.walls.1=[5, 5, 1, 1]"))->world;
    assert_true(world->wall_count == 2 && world->walls[0].w == 9 && world->walls[1].x == 5);
    assert_int_equal(load_text(base, SET("events.0={at: 1, signal: a}"))->event_count, 1);
    assert_refused_with(base, SET("world.walls.2=[5, 5, 1, 1]"), "add an item as 1");
}

TEST(null_removes_an_item_or_restores_a_default) {
    const throng_sim_def *def =
        load_text(base, SET("groups.red=null", "kinds.tank.speed=null", "kinds.tank.weapon=null"));
    assert_int_equal(def->group_count, 1);
    assert_string_equal(def->groups->name, "blue");
    assert_true(def->kinds->speed == 1 && def->kinds->weapon_damage == 0);
    def = load_text(base, SET("world.walls.1=[5, 5, 1, 1]", "world.walls.0=null"));
    assert_true(def->world->wall_count == 1 && def->world->walls->x == 5);
}

TEST(a_map_displaces_a_size) {
    const throng_world_def *world = load_text(base, SET("world.map=a.png"))->world;
    assert_string_equal(world->map, "a.png");
    assert_int_equal(world->width, 0);
}

TEST(a_group_is_added_only_on_purpose) {
    assert_refused_with(base, SET("groups.rde.count=5"), "did you mean 'red'?");
    assert_refused_with(base, SET("kinds.tnak.speed=5"), "did you mean 'tank'?");
    assert_refused_with(base, SET("groups.rde=null"), "did you mean 'red'?");
    assert_int_equal(load_text(base, SET("groups.new.kind=tank"))->group_count, 3);
}

TEST(a_bad_override_is_quoted) {
    assert_refused_with(base, SET("seed"), "s.yaml: --set seed: expected KEY=VALUE");
    assert_refused_with(base, SET("a..b=1"), "expected KEY=VALUE");
    assert_refused_with(base, SET("sede=1"), "--set sede=1: unknown key 'sede'; did you mean");
    assert_refused_with(base, SET("seed="), "the value is empty");
    assert_refused_with(base, SET("groups.red="), "--set groups.red=: ");
    assert_refused_with(base, SET("world.size=[1"), "--set world.size=[1: ");
    assert_refused_with(base, SET("groups.red.count.x=1"), "a single value");
    assert_refused_with(base, SET("kinds.tank.speed=1,5"), "decimal comma");
    assert_refused_with(base, SET("tick_rate=0"), "--set tick_rate=0: tick_rate is 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_replaced_or_added_and_the_last_wins),
        cmocka_unit_test(an_override_leaves_the_other_users_of_an_anchor_alone),
        cmocka_unit_test(a_list_is_indexed_and_grows_at_its_end),
        cmocka_unit_test(null_removes_an_item_or_restores_a_default),
        cmocka_unit_test(a_map_displaces_a_size),
        cmocka_unit_test(a_group_is_added_only_on_purpose),
        cmocka_unit_test(a_bad_override_is_quoted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
