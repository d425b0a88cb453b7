/* Each key reaches its member, and has the default that docs/scenario.md gives. */
#include "support/test.h"

#include "def/def.h"
#include "def/events.h"
#include "scenario/loading.h"
#include "support/folder.h"
#include "support/scratch.h"

static const throng_sim_def *every_key(void) {
    return load_file(SCENARIO_FILES "every_key.yaml", NULL);
}

static void assert_rect(throng_rect rect, throng_rect expected) {
    assert_memory_equal(&rect, &expected, sizeof rect);
}

TEST(the_keys_of_the_run_and_its_world) {
    const throng_sim_def *def = every_key();
    assert_true(def->seed == 7 && def->tick_rate == 30 && def->ticks == 900);
    assert_int_equal(def->capacity, 500);
    assert_string_equal(def->until, "victory");
    const throng_world_def *world = def->world;
    assert_true(world->width == 48 && world->height == 32 && world->depth == 0);
    assert_true(world->generate == THRONG_GENERATE_ROOMS && world->seed == 9);
    assert_true(world->corridor == 3 && world->room == 10 && world->density == 0.25);
    assert_true(world->wall_count == 1 && world->circle_count == 1 && world->zone_count == 2);
    assert_rect(world->walls[0], (throng_rect){4, 5, 0, 2, 3, 0});
    assert_true(world->circles->x == 20.5 && world->circles->y == 10);
    assert_true(world->circles->radius == 1.5);
    assert_string_equal(world->zones[1].name, "mud");
    assert_true(world->zones[0].cost == 1 && world->zones[1].cost == 2.5);
    assert_true(world->layers->width == 2 && world->layers->height == 2);
    assert_memory_equal(world->layers->pixels, "\0\xFF\x40\x80", 4);
}

TEST(the_keys_of_a_kind) {
    const throng_kind_def *tank = every_key()->kinds;
    assert_true(tank->radius == 0.45 && tank->speed == 3 && tank->min_speed == 0.5);
    assert_true(tank->acceleration == 12 && tank->health == 5);
    assert_true(tank->sight == 8 && tank->fov == 120);
    assert_true(tank->fragile && !tank->obstacle && tank[1].obstacle && !tank[1].fragile);
    assert_true(tank->weapon_damage == 2 && tank->weapon_range == 6);
    assert_true(tank->weapon_cooldown == 0.5 && tank->weapon_self_damage == 0.25);
    assert_true(tank->flock_range == 4 && tank->flock_separation == 3);
    assert_true(tank->flock_cohesion == 2 && tank->flock_alignment == 0.5);
    assert_string_equal(tank->initial, "patrol");
    assert_string_equal(tank->transitions->when, "health <= 0");
    const throng_state_def *states = tank->states;
    assert_string_equal(states[0].signal, "victory");
    assert_true(states[1].action == THRONG_DO_PATROL && states[1].speed == 0.5);
    assert_string_equal(states[1].transitions->when, "enemy_distance < 8, not in_zone base");
    assert_string_equal(states[1].transitions->to, "attack");
    assert_string_equal(states[2].goal.name, "last_seen");
    assert_string_equal(states[2].target, "blue");
}

TEST(the_keys_of_a_group) {
    const throng_group_def *red = every_key()->groups;
    assert_string_equal(red->kind, "tank");
    assert_string_equal(red->team, "north");
    assert_true(red->count == 15 && red->leaders == 2 && red->has_facing && red->facing == 90);
    assert_true(red->has_congestion && red->congestion == 0.5);
    assert_true(red->spawn.type == THRONG_PLACE_RECT && red->goal.type == THRONG_PLACE_NAMES);
    assert_rect(red->spawn.rect, (throng_rect){1, 1, 0, 8, 30, 0});
    assert_string_equal(red->goal.names[1], "mud");
    assert_true(red->route_count == 2 && red->route[1].x == 34.5 && red->route[1].y == 24);
    assert_int_equal(red->planner, THRONG_PLANNER_ASTAR);
    assert_int_equal(red->heuristic, THRONG_HEURISTIC_EUCLIDEAN);
    const throng_group_def *blue = red + 1;
    assert_true(blue->spawn.type == THRONG_PLACE_POINTS && blue->count == 2);
    assert_true(blue->goal.type == THRONG_PLACE_POINT && blue->goal.point.y == 3);
}

TEST(the_keys_of_events) {
    const throng_event_def *events = every_key()->events;
    for (int i = 0; tg_event_names[i]; i++) {
        assert_true(events[i].at == i + 1 && (int)events[i].type == i);
    }
    assert_rect(events[0].rect, (throng_rect){10, 10, 0, 2, 2, 0});
    assert_rect(events[1].rect, (throng_rect){12, 12, 0, 4, 6, 0});
    assert_string_equal(events[3].name, "alarm");
    assert_true(events[4].count == 3 && events[4].every == 2.5 && events[4].times == 4);
    assert_string_equal(events[5].to.name, "base");
    const throng_formation_def *formation = events[6].formation;
    assert_true(events[6].group_count == 2 && events[6].queue && events[6].has_facing &&
                events[6].facing == 45);
    assert_string_equal(events[6].groups[1], "blue");
    assert_true(formation->shape == THRONG_SHAPE_WEDGE && formation->columns == 5 &&
                formation->spacing == 1.5);
    assert_true(events[7].cost_count == 2 && events[7].costs[1].cost == THRONG_NEVER &&
                events[7].group_count == 1);
}

TEST(the_keys_of_ways) {
    const throng_sim_def *def = every_key();
    const throng_link_def *link = def->world->links;
    assert_true(def->world->one_way_count == 1 && def->world->one_way->heading == -90);
    assert_true(link->from.x == 2 && link->to.y == 30.5 && link->time == 4 && link->one_way);
    assert_true(def->kinds->cost_count == 1 && def->kinds->costs->cost == THRONG_NEVER);
    assert_string_equal(def->groups->costs->zone, "base");
    assert_true(def->groups->costs->cost == 3 &&
                def->groups->if_cut_off == THRONG_CUT_OFF_APPROACH);
    assert_int_equal(def->groups[1].formation->shape, THRONG_SHAPE_RING);
    assert_int_equal(def->groups[2].goal.type, THRONG_PLACE_RANDOM);
    assert_string_equal(def->groups[2].goal.name, "base");
}

TEST(a_3d_world_has_3d_shapes) {
    const throng_sim_def *def = load_file(SCENARIO_FILES "sky.yaml", NULL);
    assert_int_equal(def->world->depth, 20);
    assert_rect(def->world->walls[0], (throng_rect){10, 0, 2, 2, 20, 12});
    assert_true(def->world->circles->z == 10 && def->world->circles->radius == 2.5);
    assert_true(def->groups->spawn.point.z == 4 && def->groups->planner == THRONG_PLANNER_WINDOW);
    assert_true(def->groups->window_size == 12 && def->groups->window_cell == 2);
}

TEST(a_world_can_be_drawn) {
    const throng_world_def *world = load_file(SCENARIO_FILES "drawn.yaml", NULL)->world;
    assert_true(world->width == 4 && world->height == 2);
    assert_memory_equal(world->cells, "\0\0\1\0\1\0\0\0", 8);
}

TEST(the_defaults) {
    assert_same_def(
        load_text(WORLD "kinds: {a: , b: {radius: 0.5, sight: 4, weapon: {}, flock: {}}}\n"
                        "groups: {g: {kind: a}}\nevents: [{spawn: g}]",
                  NULL),
        load_text(WORLD "seed: 1\ntick_rate: 60\nticks: 600\ncapacity: 0\nkinds:\n"
                        "  a: {radius: 0.3, speed: 1, min_speed: 0, acceleration: 0, health: 1,\n"
                        "      sight: 0, fov: 360, obstacle: false, fragile: false,\n"
                        "      states: {idle: {do: idle, speed: 1}}}\n"
                        "  b: {radius: 0.5, sight: 4,\n"
                        "      weapon: {damage: 1, range: 4, cooldown: 1, self_damage: 0},\n"
                        "      flock: {range: 5, separation: 1.5, cohesion: 1, alignment: 1}}\n"
                        "groups: {g: {kind: a, count: 1, planner: auto, heuristic: octile,\n"
                        "             leaders: 0, window: {size: 10, cell: 0}}}\n"
                        "events: [{at: 0, spawn: g, count: 1}]",
                  NULL));
}

TEST(files_are_relative_to_the_scenario) {
    const char *map = scratch_text("地図.PGM", "P2 2 1 255 0 255");
    const throng_world_def *world =
        load_file(scratch_text("s.yaml", "world: {map: 地図.PGM, threshold: 9, collision: Walls,"
                                         " layers: {heat: '.\\地図.PGM'}}"),
                  NULL)
            ->world;
    assert_string_equal(world->map, map);
    assert_string_equal(world->layers->file, scratch_path("./地図.PGM"));
    assert_string_equal(world->collision, "Walls");
    assert_int_equal(world->threshold, 9);
}

static void check_scenario(const char *path) {
    if (tg_path_has_extension(path, "/expect.yaml")) {
        return; /* the limits of the others */
    }
    const throng_sim_def *def = load_file(path, NULL);
    throng_world *world = NULL;
    throng_error error;
    if (throng_world_create(def->world, &world, &error) || tg_def_check(def, world, &error)) {
        fail_msg("%s: %s", path, error.message);
    }
    assert_true(def->group_count > 0);
    throng_world_destroy(world);
}

TEST(every_shared_scenario_loads) {
    (void)shared_file("scenarios/tanks.yaml");
    for_each_file(TEST_SOURCE_DIR "/../shared/scenarios/*.yaml", check_scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keys_of_ways),

        cmocka_unit_test(the_keys_of_the_run_and_its_world),
        cmocka_unit_test(the_keys_of_a_kind),
        cmocka_unit_test(the_keys_of_a_group),
        cmocka_unit_test(the_keys_of_events),
        cmocka_unit_test(a_3d_world_has_3d_shapes),
        cmocka_unit_test(a_world_can_be_drawn),
        cmocka_unit_test(the_defaults),
        cmocka_unit_test(files_are_relative_to_the_scenario),
        cmocka_unit_test(every_shared_scenario_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
