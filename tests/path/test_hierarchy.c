/* The hierarchy, and the planners that follow costs, one-way cells and links, against Dijkstra. */
#include "def/planners.h"
#include "path/common/heap.h"
#include "path/grids.h"
#include "path/planner.h"
#include "path/stretch.h"

enum {
    SPEED = 2
};

static tg_cells random_cells(tg_random *random, const throng_world *world, int32_t most) {
    const int32_t x = random_int(random, world->width);
    const int32_t y = random_int(random, world->height);
    const int32_t width = 1 + random_int(random, most);
    return tg_world_clip(world, (tg_cells){x, y, x + width, y + 1 + random_int(random, most)}, 0);
}

static void fill(const throng_world *world, uint8_t *plane, tg_cells cells, int value) {
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        memset(&plane[tg_world_index(world, cells.x0, y)], value, (size_t)(cells.x1 - cells.x0));
    }
}

/* The bits of the seed choose what it has. */
static throng_world *town(tg_random *random, uint64_t seed, uint32_t most) {
    throng_world *world = rubble_world(random, most, seed % 7 == 0);
    if (seed & 1) {
        add_mud(random, world);
    }
    world->one_way = seed & 2 ? tg_allocate(tg_world_index(world, 0, world->height), 1) : NULL;
    for (int i = 0; world->one_way && i < 10; i++) {
        const int32_t heading = random_int(random, 8) * TG_HEADINGS / (i ? 4 : 8) % TG_HEADINGS;
        fill(world, world->one_way, random_cells(random, world, 40), 1 + heading);
    }
    for (int i = 0; seed & 4 && i < 5; i++) {
        tg_link link = {.seconds = random_int(random, 8 * TG_ONE), .one_way = i == 0};
        for (int end = 0; end < 2; end++) {
            link.ends[end].x = random_int(random, world->width * TG_ONE);
            link.ends[end].y = random_int(random, world->height * TG_ONE);
        }
        assert_true(TG_PUSH(world->links, link));
    }
    return world;
}

/* Walls come and go, and so do costs, even all at once. */
static void disturb(tg_random *random, throng_world *world, bool has_costs) {
    change_a_patch(random, world);
    const int32_t kind = has_costs ? random_int(random, 8) : -1;
    if (kind == 0 && world->costs) {
        free(world->costs);
        world->costs = NULL;
        tg_world_log(world, tg_world_all(world));
    } else if (kind > 0 && !world->costs) {
        add_mud(random, world);
        tg_world_log(world, tg_world_all(world));
    } else if (kind > 0) {
        const tg_cells cells = random_cells(random, world, 9);
        fill(world, world->costs, cells, kind > 4 ? TG_COST_NEVER : TG_COST_ONE * kind);
        tg_world_log(world, cells);
    }
}

static bool may_step(const tg_navmap *map, int32_t x, int32_t y, int32_t dx, int32_t dy) {
    const throng_world *world = map->world;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t column = x + i % 2 * dx;
        const int32_t row = y + i / 2 * dy;
        if (!tg_lattice_is_open(map, column, row)) {
            return false;
        }
        const uint8_t way = world->one_way ? world->one_way[tg_world_index(world, column, row)] : 0;
        if ((dx && tg_one_way_bars(way, dx > 0 ? 0 : TG_HEADINGS / 2)) ||
            (dy && tg_one_way_bars(way, (dy > 0 ? 1 : 3) * TG_HEADINGS / 4))) {
            return false;
        }
    }
    return true;
}

static tg_node node_of(const tg_navmap *map, tg_point point) {
    return tg_node_at(tg_lattice_line(map, point.x), tg_lattice_line(map, point.y));
}

static void offer(tg_heap *heap, int64_t cost, tg_node node) {
    assert_true(tg_heap_push(heap, (tg_heap_entry){cost, 0, node}));
}

static void offer_moves(const tg_navmap *map, tg_heap *heap, tg_heap_entry at) {
    for (int32_t i = 0; i < TG_DIRECTIONS; i++) {
        if (may_step(map, tg_node_x(at.node), tg_node_y(at.node), tg_step_x[i], tg_step_y[i])) {
            offer(heap, at.key + tg_lattice_cost(map, at.node, i), tg_node_step(at.node, i));
        }
    }
    for (size_t end = 0; end < 2 * map->world->links.count; end++) {
        const tg_link *link = &map->world->links.items[end / 2];
        tg_node nodes[2];
        if (!(end % 2 && link->one_way) && tg_lattice_link(map, link, nodes) &&
            nodes[end % 2] == at.node) {
            offer(heap, at.key + (int64_t)link->seconds * SPEED, nodes[!(end % 2)]);
        }
    }
}

/* -1 for no way. */
static int64_t dijkstra(const tg_navmap *map, tg_point from, tg_point to) {
    bool *done = tg_allocate(tg_world_index(map->world, 0, map->world->height), sizeof *done);
    tg_heap heap = {0};
    int64_t found = -1;
    offer(&heap, 0, node_of(map, from));
    while (heap.count && found < 0) {
        const tg_heap_entry at = tg_heap_pop(&heap);
        bool *known = &done[tg_world_index(map->world, tg_node_x(at.node), tg_node_y(at.node))];
        found = at.node == node_of(map, to) ? at.key : -1;
        if (!*known) {
            offer_moves(map, &heap, at);
        }
        *known = true;
    }
    free(heap.items);
    free(done);
    return found;
}

static bool is_link(const tg_navmap *map, tg_point from, tg_point to) {
    for (size_t end = 0; end < 2 * map->world->links.count; end++) {
        const tg_link *link = &map->world->links.items[end / 2];
        tg_node nodes[2];
        if (!(end % 2 && link->one_way) && tg_lattice_link(map, link, nodes) &&
            nodes[end % 2] == node_of(map, from) && nodes[!(end % 2)] == node_of(map, to)) {
            return true;
        }
    }
    return false;
}

static bool is_steps(const tg_navmap *map, tg_point from, tg_point to) {
    const int32_t dx = tg_clamp(to.x - from.x, -1, 1);
    const int32_t dy = tg_clamp(to.y - from.y, -1, 1);
    tg_node at = node_of(map, from);
    while (at != node_of(map, to) && may_step(map, tg_node_x(at), tg_node_y(at), dx, dy)) {
        at += tg_node_at(dx, dy);
    }
    return at == node_of(map, to);
}

static void assert_lawful(const tg_navmap *map, const tg_route *route, const tg_query *query) {
    const tg_point *points = route->points.items;
    assert_int_equal(node_of(map, points[0]), node_of(map, query->from));
    assert_int_equal(node_of(map, points[route->points.count - 1]), node_of(map, query->to));
    for (size_t i = 1; i < route->points.count; i++) {
        assert_true(is_steps(map, points[i - 1], points[i]) ||
                    is_link(map, points[i - 1], points[i]) ||
                    (query->planner == THRONG_PLANNER_HIERARCHY &&
                     tg_navmap_is_straight(map, points[i - 1], points[i])));
    }
}

static throng_planner *planner_for(const throng_world *world, throng_planner_type type,
                                   double radius) {
    throng_planner_def def = throng_default_planner();
    def.type = type;
    def.radius = radius;
    def.speed = SPEED;
    throng_planner *planner;
    assert_int_equal(throng_planner_create(world, &def, &planner, NULL), THRONG_OK);
    return planner;
}

/* Gives the route's cost over the least; 0 if there is none. */
static double check_route(throng_planner *planner, tg_point from, tg_point to, int64_t least) {
    const tg_query query = {planner->type, THRONG_HEURISTIC_OCTILE, from, to};
    assert_true(tg_navmap_sync(planner->map) && tg_planner_join_nodes(planner, &query));
    const tg_route *route = &planner->route;
    assert_int_equal(route->status, least < 0 ? THRONG_PATH_UNREACHABLE : THRONG_PATH_OK);
    if (least <= 0) {
        return 0;
    }
    assert_lawful(planner->map, route, &query);
    if (tg_planner_has(planner->type, TG_TAKES_HEURISTIC) && !planner->world->links.count) {
        assert_int_equal(route->cost, least);
    }
    return (double)route->cost / (double)least;
}

TEST(four_planners_find_a_lawful_way_just_where_there_is_one) {
    static const throng_planner_type types[] = {THRONG_PLANNER_HIERARCHY, THRONG_PLANNER_ASTAR,
                                                THRONG_PLANNER_DSTAR, THRONG_PLANNER_FIELD};
    static const double radii[] = {0, 0.4, 0.9};
    double sums[TG_COUNT_OF(types)] = {0};
    int found = 0;
    int barred = 0;
    for (uint64_t seed = 0; seed < 64; seed++) {
        tg_random random = {seed};
        throng_world *world = town(&random, seed, 110);
        throng_planner *planners[TG_COUNT_OF(types)];
        for (size_t i = 0; i < TG_COUNT_OF(types); i++) {
            planners[i] = planner_for(world, types[i], radii[seed % TG_COUNT_OF(radii)]);
        }
        tg_navmap *map = planners[0]->map;
        tg_point to = random_node(&random, map);
        for (int round = 0; round < 10; round++) {
            disturb(&random, world, seed & 1);
            assert_true(tg_navmap_sync(map));
            const tg_point from = random_node(&random, map);
            to = round % 4 ? to : random_node(&random, map);
            if (!tg_navmap_region(map, from) || !tg_navmap_region(map, to)) {
                continue;
            }
            const int64_t least = dijkstra(map, from, to);
            found += least > 0;
            barred += least < 0 && tg_navmap_region(map, from) == tg_navmap_region(map, to);
            for (size_t i = 0; i < TG_COUNT_OF(types); i++) {
                sums[i] += check_route(planners[i], from, to, least);
            }
        }
        for (size_t i = 0; i < TG_COUNT_OF(types); i++) {
            throng_planner_destroy(planners[i]);
        }
        throng_world_destroy(world);
    }
    assert_true(found > 300 && barred > 10);
    for (size_t i = 0; i < TG_COUNT_OF(types); i++) {
        assert_true(sums[i] / found > 0.9 && sums[i] / found < 1.03);
    }
}

static throng_world *generated(throng_generator generate, uint32_t side) {
    throng_world_def def = throng_default_world();
    def.width = def.height = side;
    def.generate = generate;
    throng_world *world;
    assert_int_equal(throng_world_create(&def, &world, NULL), THRONG_OK);
    return world;
}

TEST(walked_routes_are_close_to_the_shortest) {
    static const throng_generator kinds[] = {THRONG_GENERATE_ROOMS, THRONG_GENERATE_MAZE,
                                             THRONG_GENERATE_SCATTER};
    for (size_t kind = 0; kind < TG_COUNT_OF(kinds); kind++) {
        grid_fixture on = set_up(generated(kinds[kind], 200), 0);
        throng_planner *planner = planner_for(on.world, THRONG_PLANNER_HIERARCHY, 0);
        tg_random random = {kind};
        double sum = 0;
        int found = 0;
        for (int round = 0; round < 100; round++) {
            const tg_point from = random_node(&random, on.map);
            const tg_point to = random_node(&random, on.map);
            const tg_route *best = ask(&on, THRONG_PLANNER_JPS, THRONG_HEURISTIC_OCTILE, from, to);
            const double ratio = best->cost ? check_route(planner, from, to, best->cost) : 0;
            assert_true(ratio <= 1.1);
            sum += ratio;
            found += ratio > 0;
        }
        assert_true(found > 50 && sum / found <= 1.03);
        throng_planner_destroy(planner);
        tear_down(&on);
    }
}

static bool mix_stage(void *context, const tg_stage *stage) {
    uint64_t *hash = context;
    *hash = tg_mix64(*hash ^ stage->node) + (uint64_t)stage->left;
    return true;
}

static uint64_t coarse_way(const tg_hierarchy *hierarchy, const tg_point *places) {
    const tg_far_query query = {hierarchy, places[0], places + 1, 2};
    tg_search *search = tg_search_create();
    uint64_t hash = 0;
    uint64_t nodes = 0;
    tg_onward onward;
    assert_true(tg_follow_coarse_way(search, &query, mix_stage, &hash, &onward, &nodes));
    tg_search_destroy(search);
    return hash ^ nodes;
}

TEST(a_repair_equals_a_fresh_build) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        tg_random random = {~seed};
        grid_fixture on = set_up(town(&random, seed, 80), (tg_fixed)(seed % 3) * TG_HALF);
        tg_hierarchy *kept = tg_hierarchy_create(on.map, SPEED * TG_ONE);
        for (int round = 0; round < 12; round++) {
            for (int i = 0; i < 4; i++) {
                disturb(&random, on.world, seed & 1);
            }
            tg_hierarchy *fresh = tg_hierarchy_create(on.map, SPEED * TG_ONE);
            assert_true(tg_navmap_sync(on.map) && tg_hierarchy_sync(kept, NULL) &&
                        tg_hierarchy_sync(fresh, NULL));
            for (int i = 0; i < 10; i++) {
                tg_point places[3];
                for (size_t k = 0; k < TG_COUNT_OF(places); k++) {
                    places[k] = random_node(&random, on.map);
                }
                assert_int_equal(coarse_way(kept, places), coarse_way(fresh, places));
            }
            tg_hierarchy_destroy(fresh);
        }
        tg_hierarchy_destroy(kept);
        tear_down(&on);
    }
}

TEST(a_small_change_redoes_only_the_regions_that_hold_it) {
    grid_fixture on = set_up(generated(THRONG_GENERATE_ROOMS, 256), 0);
    tg_hierarchy *hierarchy = tg_hierarchy_create(on.map, TG_ONE);
    assert_true(tg_hierarchy_sync(hierarchy, NULL));
    assert_int_equal(tg_hierarchy_redone(hierarchy), 2 * 256 - 1);
    tg_world_mark(on.world, (tg_cells){70, 70, 74, 74}, TG_CELL_WALL, true);
    assert_true(tg_navmap_sync(on.map) && tg_hierarchy_sync(hierarchy, NULL));
    assert_in_range(tg_hierarchy_redone(hierarchy), 2, 1 + 8);
    tg_hierarchy_destroy(hierarchy);
    tear_down(&on);
}

static throng_world *two_floors(void) {
    throng_world *world = drawn_world(".....#..... .....#..... .....#.....");
    const tg_link stairs = {{centre_of_cell(3, 1), centre_of_cell(7, 1)}, 4 * TG_ONE, true};
    assert_true(TG_PUSH(world->links, stairs));
    return world;
}

TEST(a_link_costs_its_time_and_adds_no_length) {
    throng_world *world = two_floors();
    throng_planner *planner = planner_for(world, THRONG_PLANNER_AUTO, 0.3);
    const throng_vec west = {0.5, 1.5, 0};
    const throng_vec east = {10.5, 1.5, 0};
    const throng_path *path;
    assert_int_equal(throng_planner_find(planner, west, east, &path, NULL), THRONG_OK);
    assert_true(path->point_count == 4 && path->length == 6 && path->cost == 6 + 4 * SPEED);
    assert_int_equal(throng_planner_find(planner, east, west, &path, NULL), THRONG_OK);
    assert_int_equal(path->status, THRONG_PATH_UNREACHABLE);
    throng_planner_destroy(planner);
    throng_world_destroy(world);
}

TEST(other_planners_refuse_links_and_a_def_from_before_speeds_serves) {
    throng_world *world = two_floors();
    throng_planner_def def = throng_default_planner();
    throng_planner *planner;
    throng_error error;
    def.type = THRONG_PLANNER_JPS;
    assert_int_equal(throng_planner_create(world, &def, &planner, &error), THRONG_ERROR_INPUT);
    assert_non_null(strstr(error.message, "cannot follow world.links"));
    def.type = THRONG_PLANNER_ASTAR;
    def.speed = -1;
    assert_int_equal(throng_planner_create(world, &def, &planner, &error), THRONG_ERROR_INPUT);
    def.size = offsetof(throng_planner_def, speed);
    assert_int_equal(throng_planner_create(world, &def, &planner, &error), THRONG_OK);
    throng_planner_destroy(planner);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_planners_find_a_lawful_way_just_where_there_is_one),
        cmocka_unit_test(walked_routes_are_close_to_the_shortest),
        cmocka_unit_test(a_repair_equals_a_fresh_build),
        cmocka_unit_test(a_small_change_redoes_only_the_regions_that_hold_it),
        cmocka_unit_test(a_link_costs_its_time_and_adds_no_length),
        cmocka_unit_test(other_planners_refuse_links_and_a_def_from_before_speeds_serves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
