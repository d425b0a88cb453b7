#include "support/test.h"

#include "base/random.h"
#include "def/def.h"
#include "fsm/fsm.h"
#include "support/sample.h"

static const throng_world FLAT = {.width = 40, .height = 30};

static throng_status check(const sample *s, throng_error *error) {
    tg_arena arena = {0};
    throng_sim_def *copy = NULL;
    const throng_world world = {.width = 40, .height = 30, .depth = (int32_t)s->world.depth};
    throng_status status = tg_def_copy(&s->sim, &arena, &copy, error);
    if (status == THRONG_OK) {
        status = tg_def_check(copy, &world, error);
    }
    tg_arena_free(&arena);
    return status;
}

/* Each changes a fresh sample, `s`, and checks it. */
#define REFUSED(change, key, words)                                                                \
    (sample_make(&s), change, assert_refused_at(check(&s, &error), &error, key, words))
#define ACCEPTED(change) (sample_make(&s), change, assert_int_equal(check(&s, NULL), THRONG_OK))

static sample s;
static throng_error error;

static throng_place named(const char *name) {
    return (throng_place){THRONG_PLACE_NAME, .name = name};
}

TEST(a_copy_owns_all_that_it_points_to) {
    char name[] = "tank";
    tg_arena arena = {0};
    throng_sim_def *copy = NULL;
    sample_make(&s);
    s.kinds[0].name = name;
    s.groups[0].spawn.name = "not read, for a rect";
    assert_int_equal(tg_def_copy(&s.sim, &arena, &copy, NULL), THRONG_OK);
    memset(&s, 0xff, sizeof s);
    name[0] = 'b';
    assert_string_equal(copy->kinds[0].name, "tank");
    assert_string_equal(copy->kinds[0].states[1].transitions[1].to, "patrol");
    assert_string_equal(copy->groups[1].goal.names[1], "the, yard");
    assert_true(copy->groups[0].route[1].x == 30.25);
    assert_int_equal(copy->world->layers[0].pixels[3], 255);
    assert_null(copy->groups[0].spawn.name);
    assert_int_equal(copy->kinds[1].state_count, 1);
    assert_int_equal(copy->kinds[1].states[0].action, THRONG_DO_IDLE);
    assert_int_equal(tg_def_check(copy, &FLAT, NULL), THRONG_OK);
    tg_arena_free(&arena);
}

TEST(shorter_defs_of_an_earlier_release_get_defaults) {
    const uint32_t size = offsetof(throng_state_def, speed);
    sample_make(&s);
    char *old = malloc((size_t)3 * size);
    assert_non_null(old);
    for (size_t i = 0; i < 3; i++) {
        s.states[i].size = size;
        memcpy(old + i * size, &s.states[i], size);
    }
    s.kinds[0].states = (const void *)old;
    tg_arena arena = {0};
    throng_sim_def *copy = NULL;
    assert_int_equal(tg_def_copy(&s.sim, &arena, &copy, NULL), THRONG_OK);
    free(old);
    const throng_state_def *states = copy->kinds[0].states;
    assert_string_equal(states[2].name, "dead");
    assert_int_equal(states[1].transition_count, 2);
    assert_int_equal(states[2].size, sizeof *states);
    assert_true(states[2].speed == 1);
    tg_arena_free(&arena);
}

TEST(longer_defs_pass_unless_they_use_what_is_unknown) {
    struct {
        throng_group_def known;
        uint64_t added;
    } groups[2] = {0};
    sample_make(&s);
    for (size_t i = 0; i < 2; i++) {
        groups[i].known = s.groups[i];
        groups[i].known.size = sizeof groups[i];
    }
    s.sim.groups = &groups[0].known;
    assert_int_equal(check(&s, NULL), THRONG_OK);
    groups[1].added = 1;
    assert_refused_at(check(&s, &error), &error, "groups.1", "lacks");
}

TEST(malformed_defs_are_refused) {
    REFUSED(s.sim.size = 0, "", "throng_default_sim()");
    REFUSED(s.states[1].size = 0, "kinds.tank.states.1", "throng_default_state()");
    REFUSED(s.sim.world = NULL, "world", "no world");
    REFUSED(s.groups[0].route = NULL, "groups.red.route", "NULL");
    REFUSED(s.sim.kind_count = UINT32_MAX, "kinds", "the most is 255");
    REFUSED(s.layer.width = UINT32_MAX, "world.layers.food", "too large");
}

TEST(numbers_are_checked_against_their_ranges) {
    REFUSED(s.sim.tick_rate = 0, "tick_rate", "from 1 to 1000");
    REFUSED(s.kinds[0].radius = NAN, "kinds.tank.radius", "nan");
    REFUSED(s.kinds[0].weapon_range = 256.5, "kinds.tank.weapon.range", "256.5");
    REFUSED(s.states[1].speed = -0.1, "kinds.tank.states.attack.speed", "from 0 to 1");
    REFUSED(s.states[1].action = (throng_action)99, "kinds.tank.states.attack.do", "99");
    REFUSED(s.events[2].at = INFINITY, "events.2.at", "inf");
    REFUSED(s.kinds[0].min_speed = 2, "kinds.tank.min_speed", "at most the speed");
    ACCEPTED(s.kinds[0].speed = 60 * TG_MAX_STEP);
    REFUSED(s.kinds[0].speed = 60 * TG_MAX_STEP + 1, "kinds.tank.speed", "the most is 1920");
    REFUSED(s.kinds[1].radius = 17, "kinds.rock.radius", "a kind that moves");
    ACCEPTED((s.kinds[1].radius = 17, s.kinds[1].speed = 0));
    REFUSED(s.groups[0].count = TG_MAX_NPCS, "groups.blue.count", "16777217");
    REFUSED(s.sim.capacity = 1, "groups.blue.count", "capacity is 1");
    REFUSED(s.events[2].times = 3, "events.2.times", "needs `every`");
    REFUSED(s.events[2].every = 0.001, "events.2.every", "one tick");
}

TEST(unknown_names_get_the_nearest_known_one) {
    REFUSED(s.groups[1].kind = "tnak", "groups.blue.kind", "did you mean 'tank'?");
    REFUSED(s.groups[1].kind = NULL, "groups.blue.kind", "needs a kind");
    REFUSED(s.groups[0].goal = named("radom"), "groups.red.goal", "did you mean 'random'?");
    REFUSED(s.goals[1] = "exits", "groups.blue.goal.1", "did you mean 'exit'?");
    REFUSED(s.states[1].target = "bleu", "kinds.tank.states.attack.target", "'blue'?");
    REFUSED(s.events[2].name = "exit", "events.2.spawn", "is a zone, but this must be a group");
    REFUSED(s.groups[0].spawn = named("blue"), "groups.red.spawn", "is a group");
    REFUSED(s.groups[0].goal = named("anywhere"), "groups.red.goal", "is a keyword");
}

TEST(zones_groups_and_keywords_share_their_names) {
    REFUSED(s.groups[1].name = "exit", "groups.exit", "a zone is called 'exit' too");
    REFUSED(s.zones[0].name = "random", "world.zones.random", "keyword");
    REFUSED(s.states[2].name = "patrol", "kinds.tank.states.patrol", "two states");
    REFUSED(s.kinds[1].name = "", "kinds.1", "needs a name");
    assert_int_equal(tg_def_find_place(&s.sim, "home").type, TG_NAMED_GOAL);
    ACCEPTED(s.zones[1].name = s.goals[1] = "home");
    assert_int_equal(tg_def_find_place(&s.sim, "home").type, TG_NAMED_ZONE);
    assert_int_equal(tg_def_find_place(&s.sim, "blue").index, 1);
}

TEST(places_must_lie_in_the_world) {
    ACCEPTED(s.route[1].x = 39.999);
    REFUSED(s.route[1].x = 40, "groups.red.route.1", "under 40");
    REFUSED(s.route[0].y = NAN, "groups.red.route.0", "outside the world");
    ACCEPTED(s.groups[0].spawn.rect.h = 30);
    REFUSED(s.groups[0].spawn.rect.h = 31, "groups.red.spawn", "from 0 to 31");
    REFUSED(s.groups[0].spawn.rect.w = 0, "groups.red.spawn", "more than 0");
    REFUSED(s.events[0].rect.x = 5.5, "events.0.block", "whole cells");
    REFUSED(s.events[2].type = THRONG_EVENT_MOVE, "events.2.move", "needs `to`");
}

TEST(planners_must_suit_the_world) {
    REFUSED(s.groups[0].planner = THRONG_PLANNER_WINDOW, "groups.red.planner", "needs a 3D world");
    REFUSED((s.world.depth = 9, s.groups[0].spawn.rect.d = 2,
             s.groups[0].planner = THRONG_PLANNER_ASTAR),
            "groups.red.planner", "needs a flat world");
    ACCEPTED((s.zones[0].cost = 3, s.groups[0].planner = THRONG_PLANNER_DSTAR));
    REFUSED((s.zones[0].cost = 3, s.groups[0].planner = THRONG_PLANNER_JPS), "groups.red.planner",
            "cannot weigh world.costs");
}

static tg_def_bytes write_sample(void) {
    tg_arena arena = {0};
    throng_sim_def *copy = NULL;
    tg_def_bytes bytes = {0};
    assert_int_equal(tg_def_copy(&s.sim, &arena, &copy, NULL), THRONG_OK);
    assert_int_equal(tg_def_write(copy, &FLAT, &bytes, NULL), THRONG_OK);
    tg_arena_free(&arena);
    return bytes;
}

TEST(a_saved_def_reads_back_without_its_files) {
    sample_make(&s);
    s.world.map = "gone.map";
    s.world.width = s.world.height = 0;
    s.kinds[0].acceleration = 0.1;
    const tg_def_bytes bytes = write_sample();
    tg_arena arena = {0};
    tg_saved_def saved;
    assert_int_equal(tg_def_read(bytes.items, bytes.count, &arena, &saved, NULL), THRONG_OK);
    assert_null(saved.world->map);
    assert_null(saved.layers[0].pixels);
    assert_int_equal(saved.world->wall_count, 0);
    assert_int_equal(saved.world->width, 40);
    assert_int_equal(saved.layers[0].height, 30);
    assert_true(saved.def->kinds[0].acceleration == 0.1 && saved.def->kinds[1].obstacle);
    assert_string_equal(saved.def->groups[1].goal.names[1], "the, yard");
    tg_def_bytes again = {0};
    assert_int_equal(tg_def_write(saved.def, &FLAT, &again, NULL), THRONG_OK);
    assert_int_equal(again.count, bytes.count);
    assert_memory_equal(again.items, bytes.items, bytes.count);
    free(again.items);
    free(bytes.items);
    tg_arena_free(&arena);
}

TEST(members_that_the_bytes_lack_keep_their_defaults) {
    static const char BYTES[] = "\2\x1e\0\0\0"                       /* tick_rate 30 */
                                "\6\1\0\0\0\1\x08\0\0\0\2\0\1\0\0\0" /* a world of 8 by 256 */
                                "\7\1\0\0\0\1\4\0\0\0ant"            /* one kind */
                                "\3\0\0\0\0\0\0\4\x40\0";            /* of speed 2.5 */
    tg_arena arena = {0};
    tg_saved_def saved;
    assert_int_equal(tg_def_read((const uint8_t *)BYTES, sizeof BYTES, &arena, &saved, NULL),
                     THRONG_OK);
    assert_int_equal(saved.def->tick_rate, 30);
    assert_int_equal(saved.def->ticks, 600);
    assert_int_equal(saved.world->height, 256);
    assert_string_equal(saved.def->kinds[0].name, "ant");
    assert_true(saved.def->kinds[0].speed == 2.5 && saved.def->kinds[0].health == 1);
    tg_arena_free(&arena);
}

/* From memory of the exact size, so that a sanitizer sees a read past the end. */
static throng_status read_and_compile(const uint8_t *bytes, size_t size) {
    uint8_t *exact = tg_allocate(size, 1);
    assert_non_null(exact);
    tg_arena arena = {0};
    tg_saved_def saved;
    tg_fsm fsm = {0};
    throng_status status = tg_def_read(memcpy(exact, bytes, size), size, &arena, &saved, &error);
    if (status == THRONG_OK) {
        status = tg_fsm_compile(saved.def, &fsm, &error);
    }
    tg_fsm_free(&fsm);
    tg_arena_free(&arena);
    free(exact);
    return status;
}

TEST(cut_bytes_are_refused_and_damaged_ones_do_no_harm) {
    sample_make(&s);
    tg_def_bytes bytes = write_sample();
    tg_random random = {1};
    for (size_t i = 0; i < bytes.count; i++) {
        assert_int_equal(read_and_compile(bytes.items, i), THRONG_ERROR_INPUT);
        const uint8_t kept = bytes.items[i];
        const uint8_t damage[] = {(uint8_t)(kept + 1), 0, (uint8_t)tg_random_next(&random)};
        for (size_t j = 0; j < sizeof damage; j++) {
            bytes.items[i] = damage[j];
            assert_in_range(read_and_compile(bytes.items, bytes.count), THRONG_OK,
                            THRONG_ERROR_INPUT);
        }
        bytes.items[i] = kept;
    }
    free(bytes.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_owns_all_that_it_points_to),
        cmocka_unit_test(shorter_defs_of_an_earlier_release_get_defaults),
        cmocka_unit_test(longer_defs_pass_unless_they_use_what_is_unknown),
        cmocka_unit_test(malformed_defs_are_refused),
        cmocka_unit_test(numbers_are_checked_against_their_ranges),
        cmocka_unit_test(unknown_names_get_the_nearest_known_one),
        cmocka_unit_test(zones_groups_and_keywords_share_their_names),
        cmocka_unit_test(places_must_lie_in_the_world),
        cmocka_unit_test(planners_must_suit_the_world),
        cmocka_unit_test(a_saved_def_reads_back_without_its_files),
        cmocka_unit_test(members_that_the_bytes_lack_keep_their_defaults),
        cmocka_unit_test(cut_bytes_are_refused_and_damaged_ones_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
