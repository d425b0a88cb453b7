/* The maps in the folder of shared material, against the answers that come with them, and against
 * counts of walls that Python and Pillow made. */
#include "support/test.h"

#include "base/text.h"
#include "support/folder.h"
#include "world/maps.h"
#include "world/world.h"

static const struct {
    const char *name;
    int32_t width, height;
    size_t walls;
} maps[] = {{"maps/bg512/AR0011SR.map", 512, 512, 141686},
            {"maps/crlf/Berlin_0_256.map", 256, 256, 17389},
            {"maps/dao/arena.map", 49, 49, 347},
            {"maps/dao/brc000d.map", 257, 261, 38114},
            {"maps/dao/den312d.map", 65, 81, 2820},
            {"maps/dao/den520d.map", 256, 257, 37614},
            {"maps/mapf/random-32-32-10.map", 32, 32, 102},
            {"maps/mazes/maze512-8-0.map", 512, 512, 29213},
            {"maps/random/random512-10-0.map", 512, 512, 26244},
            {"maps/rooms/32room_000.map", 512, 512, 21473},
            {"maps/sc1/Aftershock.map", 512, 512, 96068},
            {"maps/street/Berlin_0_256.map", 256, 256, 17389},
            {"maps/wc3/icecrown.map", 512, 512, 85578},
            {"maps/images/depot.pgm", 604, 307, 5947},
            {"maps/images/turtlebot3.pgm", 384, 384, 795},
            {"maps/tiled/tmw-009-1-2013-csv.tmx", 117, 75, 7398},
            {"maps/tiled/tmw-009-1-2013-gzip.tmx", 117, 75, 7398}};

TEST(each_has_its_size_and_its_walls) {
    for (size_t i = 0; i < TG_COUNT_OF(maps); i++) {
        throng_world *world = map_load(shared_file(maps[i].name));
        assert_int_equal(world->width, maps[i].width);
        assert_int_equal(world->height, maps[i].height);
        assert_int_equal(map_count_walls(world), maps[i].walls);
        throng_world_destroy(world);
    }
}

static void assert_same(const char *first, const char *second) {
    (void)shared_file(second);
    throng_world *a = map_load(shared_file(first));
    throng_world *b = map_load(shared_file(second));
    assert_true(a->width == b->width && a->height == b->height);
    assert_memory_equal(a->cells, b->cells, tg_world_index(a, 0, a->height));
    throng_world_destroy(a);
    throng_world_destroy(b);
}

TEST(one_map_in_two_forms_is_one_world) {
    assert_same("maps/crlf/Berlin_0_256.map", "maps/street/Berlin_0_256.map");
    assert_same("maps/tiled/tmw-009-1-2013-csv.tmx", "maps/tiled/tmw-009-1-2013-gzip.tmx");
    assert_same("maps/tiled/melonjs-map1.tmx", "maps/tiled/melonjs-map1.json");
}

/* Worked out from the objects' coordinates, at 35 pixels a tile. */
TEST(the_shapes_of_a_platform_game_are_where_they_were_drawn) {
    throng_world *world = map_load(shared_file("maps/tiled/melonjs-map1.tmx"));
    assert_true(world->width == 54 && world->height == 30);
    static const char *const floor_rows[] = {
        "#...........##......##..##...............#############",
        "#...........##..........##..............##############",
        "##############....########..##..######################",
        "############........######......######################"};
    for (int32_t y = 0; y < 4; y++) {
        for (int32_t x = 0; x < world->width; x++) {
            assert_int_equal(throng_world_is_blocked(world, x, 26 + y), floor_rows[y][x] == '#');
        }
    }
    throng_world_destroy(world);
}

/* The ends of every benchmark's queries are free, but for three starts that are known not to be. */
static void check_queries(const char *path) {
    char queries[4200];
    char *text = NULL;
    (void)snprintf(queries, sizeof queries, "%.*s%s", (int)strlen(path) - 4, path,
                   strstr(path, "/mapf/") ? "-random-1.scen" : ".map.scen");
    assert_int_equal(tg_text_read(queries, 1 << 20, &text, NULL), THRONG_OK);
    throng_world *world = map_load(path);
    int blocked_starts = 0;
    char *cursor = text;
    (void)tg_text_next_line(&cursor);
    for (char *row = tg_text_next_line(&cursor); row && *row; row = tg_text_next_line(&cursor)) {
        row = strstr(row, ".map") + 4;
        int32_t n[6];
        for (size_t i = 0; i < TG_COUNT_OF(n); i++) {
            n[i] = (int32_t)strtol(row, &row, 10);
        }
        assert_true(n[0] == world->width && n[1] == world->height);
        const bool starts_blocked = throng_world_is_blocked(world, n[2], n[3]);
        blocked_starts += starts_blocked;
        assert_true(starts_blocked || !throng_world_is_blocked(world, n[4], n[5]));
    }
    assert_int_equal(blocked_starts, strstr(path, "icecrown") ? 3 : 0);
    throng_world_destroy(world);
    free(text);
}

TEST(queries_start_and_end_on_free_cells) {
    (void)shared_file("maps/README.md");
    for_each_file(TEST_SOURCE_DIR "/../shared/maps/*/*.map", check_queries);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_has_its_size_and_its_walls),
        cmocka_unit_test(one_map_in_two_forms_is_one_world),
        cmocka_unit_test(the_shapes_of_a_platform_game_are_where_they_were_drawn),
        cmocka_unit_test(queries_start_and_end_on_free_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
