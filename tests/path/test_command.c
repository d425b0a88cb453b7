/* `throng path`, from the command line. */
#include "support/test.h"

#include "base/file.h"
#include "support/shell.h"
#include "world/image.h"

#define NO_TIMES " | cut -d, -f1-3,6"

/* A wall with a gap at the bottom, and a sealed cell at the top right. */
static int write_files(void **state) {
    (void)state;
    write_text("gap.map",
               "type octile\nheight 4\nwidth 7\nmap\n..@..@.\n..@..@@\n..@....\n.......\n");
    write_text("gap.scen", "version 1\n"
                           "0\tgap.map\t7\t4\t1\t0\t3\t0\t8\n"
                           "0\tgap.map\t7\t4\t1\t0\t6\t0\t0\n"
                           "0\tgap.map\t7\t4\t2\t0\t1\t0\t0\n"
                           "0\tgap.map\t7\t4\t1\t1\t1\t1\t0\n");
    write_text("mud.yaml", "world: {size: [9, 3], zones: {mud: [3, 0, 3, 2]}, costs: {mud: 4}}\n");
    write_text("sky.yaml", "world: {size: [20, 20, 20], circles: [[10, 10, 10, 3]]}\n");
    return 0;
}

TEST(every_row_of_a_scen_file_is_answered) {
    static const char *const planners[] = {"auto", "astar", "jps", "dstar", "field"};
    for (size_t i = 0; i < TG_COUNT_OF(planners); i++) {
        assert_string_equal(
            shell_ok("throng path gap.map --scen gap.scen --planner %s" NO_TIMES, planners[i]),
            "row,status,length,path\n"
            "0,ok,8,1.5 0.5;1.5 3.5;3.5 3.5;3.5 0.5\n"
            "1,unreachable,,\n2,blocked,,\n3,ok,0,1.5 1.5\n");
    }
    assert_contains(shell_ok("throng path gap.map --scen gap.scen --row 1"),
                    "row,status,length,expanded,microseconds,path\n1,unreachable,,0,");
}

TEST(any_angle_routes_bend_at_corners) {
    for (int lazy = 0; lazy < 2; lazy++) {
        assert_contains(
            shell_ok("throng path gap.map --from 1,0 --to 3.9,0.2 --planner %s" NO_TIMES,
                     lazy ? "lazy-theta" : "theta"),
            "0,ok,6.09901,1.5 0.5;2 3;3 3;3.5 0.5\n");
    }
}

TEST(one_query_with_no_route_says_why) {
    assert_fails(shell("throng path gap.map --from 0,0 --to 6,0"), 1,
                 "no way leads from 0,0 to 6,0");
    assert_fails(shell("throng path gap.map --from 2,0 --to 0,0"), 1,
                 "--from 2,0 is in an obstacle");
    assert_fails(shell("throng path gap.map --from 0,0 --to 2,0"), 1, "--to 2,0 is in an obstacle");
    assert_fails(shell("throng path gap.map --from 1,1 --to 4,1 --radius 0.6"), 1,
                 "for a body of this radius");
    assert_fails(shell("throng path gap.map --from 0,0 --to 7,0"), 2, "--to 7,0 is off the map");
}

TEST(costs_are_weighed_or_refused) {
    const char *json = shell_ok("throng path mud.yaml --from 0,0 --to 8,0 --json");
    assert_contains(json, "\"planner\": \"astar\"");
    assert_contains(json, "\"length\": 9.656");
    assert_contains(shell_ok("throng path mud.yaml --from 3,0 --to 5,0 --json --planner dstar"),
                    "\"length\": 2, \"cost\": 8,");
    static const char *const planners[] = {"jps", "theta", "lazy-theta", "dp"};
    for (size_t i = 0; i < TG_COUNT_OF(planners); i++) {
        assert_fails(shell("throng path mud.yaml --from 0,0 --to 8,0 --planner %s", planners[i]), 2,
                     "cannot weigh world.costs; use 'astar', 'dstar', 'field' or 'hierarchy'");
    }
}

TEST(a_3d_world_is_flown) {
    const char *csv = shell_ok("throng path sky.yaml --from 2,10,10 --to 18,10,10 --png sky.png");
    assert_contains(csv, ",2 10 10;");
    assert_contains(csv, ";18 10 10\n");
    assert_fails(shell("throng path sky.yaml --from 2,10 --to 18,10"), 2, "X,Y,Z");
    assert_fails(shell("throng path sky.yaml --from 2,2,2 --to 3,3,3 --planner jps"), 2,
                 "use 'window'");
}

TEST(bad_usage_is_named) {
    assert_fails(shell("throng path gap.map --from 0,0"), 2, "needs both --from X,Y and --to");
    assert_fails(shell("throng path gap.map --from 0,0 --scen gap.scen"), 2, "either");
    assert_fails(shell("throng path gap.map --from '0;0' --to 1,1"), 2, "--from takes X,Y");
    assert_fails(shell("throng path gap.map --scen gap.scen --row 4"), 2, "there is no row 4");
    assert_fails(shell("throng path gap.map --scen gap.map"), 2, "gap.map:1:1: this is no .scen");
    assert_fails(shell("throng path mud.yaml --scen gap.scen --set 'world.size=[6,3]'"), 2,
                 "gap.scen:3:1: this row is for a map of 7 x 4 cells");
    assert_fails(shell("throng path gap.map --scen gap.scen --png gap.scen"), 2, "gap.scen");
    assert_contains(read_text("gap.scen"), "version 1");
}

static uint8_t grey_at(const tg_image *image, double x, double y) {
    const double scale = image->width / 7.0;
    return image->pixels[(size_t)(y * scale) * image->width + (size_t)(x * scale)];
}

TEST(the_picture_shows_the_map_the_search_and_the_route) {
    shell_ok("throng path gap.map --from 1,0 --to 3,0 --planner astar --png route.png");
    tg_bytes bytes;
    tg_image image;
    assert_int_equal(tg_file_read("route.png", 1 << 24, &bytes, NULL), THRONG_OK);
    const tg_image_file file = {bytes.data, bytes.size, "route.png", NULL};
    assert_int_equal(tg_image_decode(&file, 0, &image), THRONG_OK);
    const uint8_t untouched = grey_at(&image, 6.5, 3.5);
    const uint8_t wall = grey_at(&image, 2.5, 1.5);
    const uint8_t expanded = grey_at(&image, 1.2, 1.5);
    const uint8_t route = grey_at(&image, 1.5, 1.5);
    assert_true(untouched < wall && untouched < expanded && wall != expanded && expanded < route);
    free(image.pixels);
    free(bytes.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_of_a_scen_file_is_answered),
        cmocka_unit_test(any_angle_routes_bend_at_corners),
        cmocka_unit_test(one_query_with_no_route_says_why),
        cmocka_unit_test(costs_are_weighed_or_refused),
        cmocka_unit_test(a_3d_world_is_flown),
        cmocka_unit_test(bad_usage_is_named),
        cmocka_unit_test(the_picture_shows_the_map_the_search_and_the_route),
    };
    return cmocka_run_group_tests(tests, write_files, NULL);
}
