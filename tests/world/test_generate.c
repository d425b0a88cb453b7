#include "support/test.h"

#include "world/generate.h"

enum {
    WIDTH = 61,
    HEIGHT = 47,
    CELLS = WIDTH * HEIGHT
};

static throng_world_def define(throng_generator generator, uint32_t corridor, uint32_t seed) {
    throng_world_def def = throng_default_world();
    def.generate = generator;
    def.corridor = corridor;
    def.seed = seed;
    return def;
}

static throng_world *generate(throng_world_def def) {
    throng_world *world = tg_world_allocate(WIDTH, HEIGHT, 0);
    assert_non_null(world);
    assert_int_equal(tg_world_generate(world, &def, NULL), THRONG_OK);
    return world;
}

static bool block_fits(const throng_world *world, int32_t x, int32_t y, int32_t w, int32_t h) {
    for (int32_t i = 0; i < w * h; i++) {
        if (tg_world_cell(world, x + i % w, y + i / w)) {
            return false;
        }
    }
    return true;
}

static int32_t count_fits(const throng_world *world, int32_t w, int32_t h) {
    int32_t count = 0;
    for (int32_t i = 0; i < CELLS; i++) {
        count += block_fits(world, i % WIDTH, i / WIDTH, w, h);
    }
    return count;
}

/* The places that a square body can slide to from the top left corner. */
static int32_t count_reached(const throng_world *world, int32_t side) {
    static const int32_t steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    bool seen[CELLS] = {true};
    int32_t found[CELLS] = {0};
    int32_t count = 1;
    for (int32_t i = 0; i < count * 4; i++) {
        const int32_t x = found[i / 4] % WIDTH + steps[i % 4][0];
        const int32_t y = found[i / 4] / WIDTH + steps[i % 4][1];
        if (block_fits(world, x, y, side, side) && !seen[y * WIDTH + x]) {
            seen[y * WIDTH + x] = true;
            found[count++] = y * WIDTH + x;
        }
    }
    return count;
}

/* Of a connected map, by Euler's formula. */
static int32_t count_loops(const throng_world *world) {
    return 1 - count_fits(world, 1, 1) + count_fits(world, 2, 1) + count_fits(world, 1, 2) -
           count_fits(world, 2, 2);
}

TEST(a_body_as_wide_as_the_corridor_gets_everywhere_and_a_wider_one_does_not) {
    for (int32_t i = 0; i < 12; i++) {
        const int32_t width = 1 + i / 2;
        const throng_generator generator = i % 2 ? THRONG_GENERATE_MAZE : THRONG_GENERATE_ROOMS;
        throng_world *world = generate(define(generator, (uint32_t)width, (uint32_t)i));
        assert_int_equal(count_reached(world, width), count_fits(world, width, width));
        assert_int_equal(count_reached(world, 1), count_fits(world, 1, 1));
        assert_true(count_reached(world, width + 1) < 12 * 12);
        assert_int_equal(count_loops(world) == 0, generator == THRONG_GENERATE_MAZE);
        throng_world_destroy(world);
    }
}

TEST(scatter_blocks_exactly_its_share) {
    throng_world_def def = define(THRONG_GENERATE_SCATTER, 2, 1);
    for (int32_t quarters = 0; quarters <= 4; quarters++) {
        def.density = quarters / 4.0;
        throng_world *world = generate(def);
        assert_int_equal(CELLS - count_fits(world, 1, 1), (CELLS * quarters + 2) / 4);
        throng_world_destroy(world);
    }
}

TEST(the_seed_decides_the_map) {
    for (int generator = THRONG_GENERATE_MAZE; generator <= THRONG_GENERATE_SCATTER; generator++) {
        throng_world *first = generate(define((throng_generator)generator, 2, 7));
        for (uint32_t seed = 7; seed <= 8; seed++) {
            throng_world *second = generate(define((throng_generator)generator, 2, seed));
            assert_int_equal(memcmp(first->cells, second->cells, CELLS) == 0, seed == 7);
            throng_world_destroy(second);
        }
        throng_world_destroy(first);
    }
}

static void assert_refused(throng_world_def def, int32_t depth, const char *key) {
    throng_world *world = tg_world_allocate(WIDTH, HEIGHT, depth);
    throng_error error;
    assert_int_equal(tg_world_generate(world, &def, &error), THRONG_ERROR_INPUT);
    assert_string_equal(error.key, key);
    throng_world_destroy(world);
}

TEST(a_bad_setting_is_named) {
    assert_refused(define(THRONG_GENERATE_MAZE, 0, 1), 0, "world.corridor");
    assert_refused(define(THRONG_GENERATE_MAZE, HEIGHT + 1, 1), 0, "world.corridor");
    assert_refused(define(THRONG_GENERATE_ROOMS, 13, 1), 0, "world.corridor");
    assert_refused(define(THRONG_GENERATE_MAZE, 2, 1), 10, "world.generate");
    throng_world_def def = define(THRONG_GENERATE_ROOMS, 2, 1);
    def.room = UINT32_MAX;
    assert_refused(def, 0, "world.room");
    def.generate = THRONG_GENERATE_SCATTER;
    def.density = NAN;
    assert_refused(def, 0, "world.density");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_as_wide_as_the_corridor_gets_everywhere_and_a_wider_one_does_not),
        cmocka_unit_test(scatter_blocks_exactly_its_share),
        cmocka_unit_test(the_seed_decides_the_map),
        cmocka_unit_test(a_bad_setting_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
