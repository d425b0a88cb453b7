#include "path/grids.h"

static const tg_fixed radii[] = {0, 19661, TG_HALF, 39322, TG_ONE, 91750, 170394, 3 * TG_ONE};

static tg_point at(double x, double y) {
    return (tg_point){tg_to_fixed(x), tg_to_fixed(y), 0};
}

static double gap_to_box(double x, double y, double left, double top, double side) {
    return hypot(fmax(fmax(left - x, x - left - side), 0), fmax(fmax(top - y, y - top - side), 0));
}

/* The distance from a line to a square, which is convex along the line. */
static double line_gap(tg_point a, tg_point b, double left, double top, double side) {
    double low = 0;
    double high = 1;
    double gap[2] = {0};
    for (int i = 0; i < 70; i++) {
        const double t[2] = {(2 * low + high) / 3, (low + 2 * high) / 3};
        for (int k = 0; k < 2; k++) {
            gap[k] =
                gap_to_box(a.x + t[k] * (b.x - a.x), a.y + t[k] * (b.y - a.y), left, top, side);
        }
        *(gap[0] < gap[1] ? &high : &low) = t[gap[0] < gap[1]];
    }
    return gap[0];
}

static bool is_far_from_line(tg_point a, tg_point b, tg_point point, double reach) {
    const double side =
        (double)(b.x - a.x) * (point.y - a.y) - (double)(b.y - a.y) * (point.x - a.x);
    return fabs(side) > reach * (tg_distance(a, b) + 1);
}

/* Whether a body overlaps no obstacle by more than a rounding error. */
static bool body_clears(const throng_world *world, tg_fixed radius, tg_point a, tg_point b) {
    const double limit = radius - 1e-3;
    for (size_t i = 0; i < world->circles.count; i++) {
        const tg_circle circle = world->circles.items[i];
        if (!is_far_from_line(a, b, circle.centre, circle.radius + radius) &&
            line_gap(a, b, circle.centre.x, circle.centre.y, 0) < circle.radius + limit) {
            return false;
        }
    }
    for (int32_t y = (tg_min(a.y, b.y) - radius) / TG_ONE - 1;
         radius && y * TG_ONE <= tg_max(a.y, b.y) + radius; y++) {
        for (int32_t x = (tg_min(a.x, b.x) - radius) / TG_ONE - 1;
             x * TG_ONE <= tg_max(a.x, b.x) + radius; x++) {
            if (tg_world_cell(world, x, y) &&
                !is_far_from_line(a, b, centre_of_cell(x, y), radius + TG_ONE) &&
                line_gap(a, b, x * TG_ONE, y * TG_ONE, TG_ONE) < limit) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the cells that touch a place, given in `parts` of a cell, leave a point no way through.
 */
static bool is_shut(const throng_world *world, int64_t x, int64_t y, int64_t parts) {
    bool solid[4];
    for (int i = 0; i < 4; i++) {
        solid[i] = tg_world_cell(world, (int32_t)((x + parts - i % 2) / parts) - 1,
                                 (int32_t)((y + parts - i / 2) / parts) - 1) != 0;
    }
    return solid[0] == solid[3] && solid[1] == solid[2] && (solid[0] || solid[1]);
}

/* For ends on a grid of half cells: looks at each crossing of a border, and on both sides of it. */
static bool point_clears(const throng_world *world, tg_point a, tg_point b) {
    const int64_t dx = (b.x - a.x) / TG_HALF;
    const int64_t dy = (b.y - a.y) / TG_HALF;
    const int64_t steps = 2 * (dx ? llabs(dx) : 1) * (dy ? llabs(dy) : 1);
    for (int64_t i = 0; i <= steps; i++) {
        if (is_shut(world, a.x / TG_HALF * steps + dx * i, a.y / TG_HALF * steps + dy * i,
                    2 * steps)) {
            return false;
        }
    }
    return true;
}

static tg_point random_point(tg_random *random, const throng_world *world, tg_fixed grain) {
    const tg_fixed x = random_int(random, world->width * (TG_ONE / grain) + 1) * grain;
    return (tg_point){x, random_int(random, world->height * (TG_ONE / grain) + 1) * grain, 0};
}

TEST(sight_is_exact_and_the_same_both_ways) {
    tg_random random = {1};
    int clear_count = 0;
    for (int round = 0; round < 160; round++) {
        const tg_fixed radius = round % 2 ? radii[round / 2 % 8] : 0;
        throng_world *world = rubble_world(&random, round % 7 ? 24 : 170, round % 3 == 0);
        tg_navmap *map = tg_navmap_create(world, radius);
        for (int i = 0; i < 150; i++) {
            const tg_point a = random_point(&random, world, radius && i % 2 ? 1 : TG_HALF);
            tg_point b = random_point(&random, world, radius && i % 2 ? 1 : TG_HALF);
            b.x = i % 5 == 0 ? a.x : b.x;
            b.y = i % 7 == 0 ? a.y : b.y;
            const bool clear =
                (radius || point_clears(world, a, b)) && body_clears(world, radius, a, b);
            assert_int_equal(tg_navmap_line_is_clear(map, a, b), clear);
            assert_int_equal(tg_navmap_line_is_clear(map, b, a), clear);
            clear_count += clear;
        }
        tg_navmap_destroy(map);
        throng_world_destroy(world);
    }
    assert_true(clear_count > 3000);
}

TEST(a_point_grazes_a_corner_but_never_slips_between_two) {
    throng_world *world = drawn_world(".... .#.. ..#. ....");
    tg_navmap *map = tg_navmap_create(world, 0);
    assert_true(tg_navmap_line_is_clear(map, at(0, 2), at(2, 0)));
    assert_false(tg_navmap_line_is_clear(map, at(0.5, 3.5), at(3.5, 0.5)));
    assert_false(tg_navmap_line_is_clear(map, at(0, 2), at(4, 2)));
    assert_false(tg_navmap_line_is_clear(map, at(0.5, 0.5), at(-1, 0.5)));
    tg_navmap_destroy(map);
    throng_world_destroy(world);
}

TEST(sight_across_a_vast_world_finds_one_wall) {
    throng_world *world = tg_world_allocate(TG_MAX_WORLD_SIDE, 1500, 0);
    tg_navmap *map = tg_navmap_create(world, TG_HALF);
    const tg_point from = centre_of_cell(0, 0);
    const tg_point to = centre_of_cell(8190, 1365);
    for (int32_t y = 3; y < 1365; y += 97) {
        for (int blocked = 1; blocked >= 0; blocked--) {
            tg_world_mark(world, (tg_cells){6 * y, y, 6 * y + 1, y + 1}, TG_CELL_WALL, blocked);
            assert_true(tg_navmap_sync(map));
            assert_int_equal(tg_navmap_line_is_clear(map, from, to), !blocked);
        }
    }
    tg_navmap_destroy(map);
    throng_world_destroy(world);
}

/* Marks the open nodes that join the first, checking their regions, and counts them. */
static int32_t flood(const tg_navmap *map, uint8_t *seen, int32_t first) {
    const throng_world *world = tg_navmap_world(map);
    const uint32_t region = tg_navmap_region(map, point_of_node(map, first));
    int32_t *queue = test_malloc(tg_world_index(world, 0, world->height) * sizeof *queue);
    int32_t count = 0;
    seen[queue[count++] = first] = true;
    for (int32_t i = 0; i < count; i++) {
        assert_int_equal(tg_navmap_region(map, point_of_node(map, queue[i])), region);
        for (int32_t way = 1; way < 9; way += 2) {
            const int32_t x = queue[i] % world->width + way % 3 - 1;
            const int32_t y = queue[i] / world->width + way / 3 - 1;
            const int32_t next = y * world->width + x;
            if (tg_world_contains(world, x, y) && tg_navmap_open_nodes(map)[next] && !seen[next]) {
                seen[queue[count++] = next] = true;
            }
        }
    }
    test_free(queue);
    return count;
}

static void assert_regions_match_a_flood(const tg_navmap *map) {
    const int32_t area = tg_navmap_world(map)->width * tg_navmap_world(map)->height;
    uint8_t *seen = test_calloc((size_t)area, 1);
    uint8_t *used = test_calloc((size_t)area + 1, 1);
    uint32_t largest = 0;
    for (int32_t i = 0, most = 0; i < area; i++) {
        const uint32_t region = tg_navmap_region(map, point_of_node(map, i));
        assert_int_equal(region != 0, tg_navmap_open_nodes(map)[i]);
        if (region && !seen[i]) {
            const int32_t size = flood(map, seen, i);
            assert_false(used[region]++);
            largest = size > most ? region : largest;
            most = tg_max(most, size);
        }
    }
    assert_int_equal(tg_navmap_largest_region(map), largest);
    test_free(seen);
    test_free(used);
}

static void assert_nodes_open_where_the_body_fits(const tg_navmap *map) {
    const throng_world *world = tg_navmap_world(map);
    for (int32_t i = 0; i < world->width * world->height; i++) {
        const tg_point node = point_of_node(map, i);
        const bool fits = tg_navmap_line_is_clear(map, node, node);
        const bool open = tg_navmap_open_nodes(map)[i];
        assert_true(open == fits || (fits && world->circles.count));
    }
}

TEST(nodes_and_regions_follow_a_changing_world) {
    tg_random random = {2};
    for (int round = 0; round < 48; round++) {
        throng_world *world = rubble_world(&random, 150, round % 3 == 0);
        tg_navmap *map = tg_navmap_create(world, radii[round % 8]);
        for (int step = 0; step < 4; step++) {
            assert_true(tg_navmap_sync(map));
            assert_nodes_open_where_the_body_fits(map);
            assert_regions_match_a_flood(map);
            for (int i = step == 2 ? 4 * TG_WORLD_LOG : 20; i > 0; i--) {
                change_a_patch(&random, world);
            }
        }
        tg_navmap_destroy(map);
        throng_world_destroy(world);
    }
}

static int32_t nearest_of_all(const tg_navmap *map, tg_point point, tg_box box, uint32_t region) {
    int32_t best = -1;
    for (int32_t i = 0; i < tg_navmap_world(map)->width * tg_navmap_world(map)->height; i++) {
        const tg_point node = point_of_node(map, i);
        if (tg_navmap_open_nodes(map)[i] && node.x >= box.low.x && node.x < box.high.x &&
            node.y >= box.low.y && node.y < box.high.y &&
            (!region || tg_navmap_region(map, node) == region) &&
            (best < 0 || tg_distance_squared(point, node) <
                             tg_distance_squared(point, point_of_node(map, best)))) {
            best = i;
        }
    }
    return best;
}

TEST(the_nearest_node_is_the_first_of_the_nearest) {
    tg_random random = {3};
    for (int round = 0; round < 40; round++) {
        throng_world *world = rubble_world(&random, 90, false);
        tg_navmap *map = tg_navmap_create(world, radii[round % 8]);
        for (int i = 0; i < 40; i++) {
            const tg_point point = random_point(&random, world, i % 2 ? 1 : TG_HALF);
            tg_box box = {at(-5, -5), at(500, 500)};
            box.low = i % 3 ? box.low : random_point(&random, world, TG_HALF);
            box.high = i % 4 ? box.high : random_point(&random, world, TG_HALF);
            const uint32_t region = i % 5 ? tg_navmap_region(map, random_node(&random, map)) : 0;
            const int32_t best = nearest_of_all(map, point, box, region);
            tg_point node = point_of_node(map, best);
            assert_int_equal(tg_navmap_nearest(map, point, box, region, &node), best >= 0);
            assert_int_equal(tg_distance_squared(node, point_of_node(map, best)), 0);
        }
        tg_navmap_destroy(map);
        throng_world_destroy(world);
    }
}

static void assert_enters_at(const tg_navmap *map, tg_point point, tg_point expected) {
    tg_point node = {0};
    assert_true(tg_navmap_enter(map, point, &node));
    assert_int_equal(node.x, expected.x);
    assert_int_equal(node.y, expected.y);
}

TEST(a_body_enters_on_its_own_side_of_a_wall) {
    throng_world *world = drawn_world(".#......... .#......... .#.......## .#.......##");
    tg_navmap *map = tg_navmap_create(world, TG_HALF);
    assert_enters_at(map, at(1.01, 1.5), centre_of_cell(0, 1));
    assert_enters_at(map, at(1.99, 1.5), centre_of_cell(2, 1));
    assert_enters_at(map, at(-0.01, 1.5), centre_of_cell(0, 1));
    tg_world_mark(world, (tg_cells){2, 0, 8, 4}, TG_CELL_OCCUPIED, true);
    assert_true(tg_navmap_sync(map));
    assert_enters_at(map, at(2.5, 1.5), centre_of_cell(8, 1));
    tg_point node;
    assert_false(tg_navmap_enter(map, at(10.5, 3.5), &node));
    tg_world_mark(world, (tg_cells){2, 0, 11, 4}, TG_CELL_OCCUPIED, true);
    assert_true(tg_navmap_sync(map));
    assert_false(tg_navmap_enter(map, at(2.5, 1.5), &node));
    tg_navmap_destroy(map);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_is_exact_and_the_same_both_ways),
        cmocka_unit_test(a_point_grazes_a_corner_but_never_slips_between_two),
        cmocka_unit_test(sight_across_a_vast_world_finds_one_wall),
        cmocka_unit_test(nodes_and_regions_follow_a_changing_world),
        cmocka_unit_test(the_nearest_node_is_the_first_of_the_nearest),
        cmocka_unit_test(a_body_enters_on_its_own_side_of_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
