#include "support/test.h"

#include "base/random.h"
#include "path/field/state.h"

#define TWO_PI 6.283185307179586

typedef struct scene {
    throng_world *world;
    tg_navmap *map;
    tg_field *field;
    tg_box goal;
} scene;

static tg_box cell_box(int32_t x, int32_t y, int32_t width, int32_t height) {
    return (tg_box){{x * TG_ONE, y * TG_ONE, 0}, {(x + width) * TG_ONE, (y + height) * TG_ONE, 0}};
}

static scene open_scene(int32_t width, int32_t height, double radius, tg_box goal) {
    scene s = {.world = tg_world_allocate(width, height, 0), .goal = goal};
    assert_non_null(s.world);
    s.map = tg_navmap_create(s.world, tg_to_fixed(radius));
    assert_non_null(s.map);
    return s;
}

static void close_scene(scene *s) {
    tg_field_destroy(s->field);
    tg_navmap_destroy(s->map);
    throng_world_destroy(s->world);
}

static size_t node_count(const scene *s) {
    return tg_world_index(s->world, 0, s->world->height);
}

static uint64_t advance(scene *s, uint64_t budget) {
    assert_true(tg_navmap_sync(s->map));
    s->field = s->field ? s->field : tg_field_create(s->map, &s->goal, 1);
    assert_non_null(s->field);
    assert_true(tg_field_cover(s->field, tg_world_all(s->world)));
    uint64_t expanded = 0;
    assert_true(tg_field_advance(s->field, budget, &expanded));
    return expanded;
}

static uint64_t settle(scene *s) {
    const uint64_t expanded = advance(s, UINT64_MAX);
    assert_true(tg_field_is_settled(s->field));
    return expanded;
}

static void move_goal(scene *s, tg_box goal) {
    s->goal = goal;
    assert_true(tg_field_set_goals(s->field, &goal, 1));
}

static void set_cost(scene *s, tg_cells cells, int32_t cost) {
    if (!s->world->costs) {
        s->world->costs = tg_allocate(node_count(s), 1);
        assert_non_null(s->world->costs);
        memset(s->world->costs, TG_COST_ONE, node_count(s));
    }
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        memset(&s->world->costs[tg_world_index(s->world, cells.x0, y)], cost,
               (size_t)(cells.x1 - cells.x0));
    }
}

static uint32_t word_at(const scene *s, int32_t x, int32_t y) {
    return tg_field_word(s->field, x, y);
}

static void assert_same_words(const scene *a, const scene *b) {
    assert_int_equal(tg_field_page_count(a->field), tg_field_page_count(b->field));
    assert_memory_equal(tg_field_words(a->field), tg_field_words(b->field),
                        (size_t)tg_field_page_count(a->field) * TG_FIELD_PAGE * sizeof(uint32_t));
}

static double distance_at(const scene *s, int32_t x, int32_t y) {
    return (double)(word_at(s, x, y) >> TG_FIELD_ANGLE_BITS) / TG_FIELD_UNITS;
}

static double angle_at(const scene *s, int32_t x, int32_t y) {
    return (word_at(s, x, y) & 0xff) * TWO_PI / 256;
}

static int32_t below(tg_random *random, int32_t limit) {
    return (int32_t)tg_random_below(random, (uint32_t)limit);
}

static tg_box random_goal(tg_random *random) {
    const int32_t side = below(random, 4);
    tg_box box = cell_box(below(random, 37), below(random, 27), side, side);
    if (!side) {
        box.low.x = box.high.x += below(random, TG_ONE);
        box.low.y = box.high.y += below(random, TG_ONE);
    }
    return box;
}

static void change_cells(scene *s, tg_random *random) {
    tg_cells cells = {.x0 = below(random, 40)};
    cells.y0 = below(random, 30);
    cells.x1 = cells.x0 + 1 + below(random, 6);
    cells.y1 = cells.y0 + 1 + below(random, 6);
    const uint8_t bit = below(random, 4) ? TG_CELL_WALL : TG_CELL_OCCUPIED;
    tg_world_mark(s->world, cells, bit, below(random, 4) == 0);
}

/* Equal seeds give equal scenes. */
static scene random_scene(uint64_t seed) {
    static const double radii[] = {0, 0.4, 0.8, 1.3};
    tg_random random = {seed};
    scene s = open_scene(40, 30, radii[seed % 4], random_goal(&random));
    for (int i = 0; i < 60; i++) {
        change_cells(&s, &random);
    }
    if (seed % 3 == 0) {
        set_cost(&s, (tg_cells){10, 5, 25, 20}, TG_COST_ONE + below(&random, 225));
    }
    return s;
}

static void disturb(scene *s, tg_random *random) {
    if (below(random, 8) == 0) {
        move_goal(s, random_goal(random));
    }
    for (int32_t left = below(random, 50) ? below(random, 3) : 1200; left; left--) {
        change_cells(s, random);
    }
}

TEST(directions_in_the_open_point_at_the_goal_from_every_side) {
    scene s = open_scene(301, 301, 0.3, cell_box(150, 150, 1, 1));
    settle(&s);
    for (int32_t y = 0; y < 301; y++) {
        for (int32_t x = 0; x < 301; x++) {
            const double distance = hypot(150 - x, 150 - y);
            if (distance >= 50) {
                const double error =
                    remainder(angle_at(&s, x, y) - atan2(150 - y, 150 - x), TWO_PI);
                assert_true(fabs(error) < TWO_PI * 3 / 360);
                assert_true(fabs(distance_at(&s, x, y) / distance - 1) < 0.025);
            }
        }
    }
    close_scene(&s);
}

static bool is_open(const scene *s, int32_t x, int32_t y) {
    return tg_world_contains(s->world, x, y) &&
           tg_navmap_open_nodes(s->map)[tg_world_index(s->world, x, y)];
}

/* Follows the field from node to node, as a point that moves exactly along each direction. */
static void assert_leads_to_goal(const scene *s, int32_t x, int32_t y) {
    double within[2] = {0.1, -0.2};
    for (size_t steps = 0; word_at(s, x, y); steps++) {
        assert_true(steps < node_count(s) && word_at(s, x, y) != TG_FIELD_NO_WAY);
        const double dx = cos(angle_at(s, x, y));
        const double dy = sin(angle_at(s, x, y));
        const int32_t step_x = (dx > 1e-9) - (dx < -1e-9);
        const int32_t step_y = (dy > 1e-9) - (dy < -1e-9);
        assert_true(!is_open(s, x, y) || (is_open(s, x + step_x, y) && is_open(s, x, y + step_y) &&
                                          is_open(s, x + step_x, y + step_y)));
        const double time_x = step_x ? (step_x * 0.5 - within[0]) / dx : INFINITY;
        const double time_y = step_y ? (step_y * 0.5 - within[1]) / dy : INFINITY;
        const int32_t moved_x = time_x <= time_y ? step_x : 0;
        const int32_t moved_y = time_x <= time_y ? 0 : step_y;
        within[0] += dx * fmin(time_x, time_y) - moved_x;
        within[1] += dy * fmin(time_x, time_y) - moved_y;
        x += moved_x;
        y += moved_y;
        assert_false(tg_world_cell(s->world, x, y) & TG_CELL_WALL);
    }
}

TEST(every_way_ends_in_a_goal_and_cuts_no_corner) {
    size_t walks = 0;
    for (uint64_t seed = 0; seed < 24; seed++) {
        scene s = random_scene(seed);
        settle(&s);
        for (int32_t y = 0; y < 30; y++) {
            for (int32_t x = 0; x < 40; x++) {
                if (word_at(&s, x, y) != TG_FIELD_NO_WAY) {
                    assert_leads_to_goal(&s, x, y);
                    walks++;
                } else if (is_open(&s, x, y)) {
                    assert_true(!is_open(&s, x + 1, y) || word_at(&s, x + 1, y) == TG_FIELD_NO_WAY);
                }
            }
        }
        close_scene(&s);
    }
    assert_true(walks > 10000);
}

TEST(no_way_leads_into_a_nook_that_leads_back) {
    scene s = open_scene(12, 12, 0.3, cell_box(11, 11, 1, 1));
    tg_world_mark(s.world, (tg_cells){6, 5, 8, 8}, TG_CELL_WALL, true);
    tg_world_mark(s.world, (tg_cells){5, 6, 8, 8}, TG_CELL_WALL, true);
    settle(&s);
    assert_true(distance_at(&s, 5, 5) > distance_at(&s, 5, 4));
    assert_true(fabs(sin(2 * angle_at(&s, 4, 4))) < 1e-9);
    close_scene(&s);
}

TEST(a_body_pressed_into_an_obstacle_is_led_out_by_the_near_side) {
    scene s = open_scene(30, 40, 0.3, cell_box(28, 0, 2, 2));
    tg_world_mark(s.world, (tg_cells){10, 0, 14, 38}, TG_CELL_OCCUPIED, true);
    settle(&s);
    assert_true(cos(angle_at(&s, 10, 3)) < -0.99);
    assert_true(cos(angle_at(&s, 13, 3)) > 0.99);
    close_scene(&s);
}

TEST(a_goal_in_a_building_is_reached_from_all_round_but_not_through_a_wall) {
    scene s = open_scene(40, 40, 0.3, cell_box(20, 20, 0, 0));
    tg_world_mark(s.world, (tg_cells){15, 15, 26, 26}, TG_CELL_OCCUPIED, true);
    tg_world_mark(s.world, (tg_cells){0, 24, 40, 25}, TG_CELL_WALL, true);
    settle(&s);
    assert_int_equal(word_at(&s, 14, 20) | word_at(&s, 26, 20) | word_at(&s, 22, 14), 0);
    assert_int_equal(word_at(&s, 20, 26), TG_FIELD_NO_WAY);
    close_scene(&s);
}

TEST(mud_is_crossed_only_when_that_is_quicker) {
    for (int32_t factor = 2; factor <= 12; factor += 10) {
        scene s = open_scene(40, 40, 0.3, cell_box(39, 0, 1, 4));
        set_cost(&s, (tg_cells){18, 0, 22, 25}, factor * TG_COST_ONE);
        settle(&s);
        assert_true(factor == 2 ? distance_at(&s, 0, 1) == 43 : distance_at(&s, 0, 1) < 66);
        assert_int_equal(sin(angle_at(&s, 0, 1)) > 0.5, factor == 12);
        close_scene(&s);
    }
}

TEST(a_way_too_long_to_measure_still_leads_to_the_goal) {
    scene s = open_scene(400, 401, 0, cell_box(0, 0, 1, 1));
    for (int32_t y = 1; y < 401; y += 2) {
        tg_world_mark(s.world, (tg_cells){y % 4 / 2, y, 399 + y % 4 / 2, y + 1}, TG_CELL_WALL,
                      true);
    }
    set_cost(&s, (tg_cells){0, 0, 400, 401}, 15 * TG_COST_ONE);
    settle(&s);
    assert_int_equal(word_at(&s, 399, 400) >> TG_FIELD_ANGLE_BITS, TG_FIELD_FAR);
    assert_leads_to_goal(&s, 399, 400);
    close_scene(&s);
}

static void copy_changes(const scene *s, uint32_t *copy) {
    size_t count = 0;
    const uint32_t *changes = tg_field_changes(s->field, &count);
    for (size_t i = 0; i < count; i++) {
        copy[changes[i]] = tg_field_words(s->field)[changes[i]];
    }
}

TEST(a_repair_equals_a_fresh_build_and_reports_every_change) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        tg_random random = {~seed};
        scene s = random_scene(seed);
        uint32_t copy[2 * TG_FIELD_PAGE];
        memset(copy, 0xff, sizeof copy);
        for (int round = 0; round < 120; round++) {
            advance(&s, (uint64_t)below(&random, 1500));
            copy_changes(&s, copy);
            assert_memory_equal(copy, tg_field_words(s.field),
                                (size_t)tg_field_page_count(s.field) * TG_FIELD_PAGE *
                                    sizeof *copy);
            if (tg_field_is_settled(s.field)) {
                scene fresh = {s.world, s.map, NULL, s.goal};
                settle(&fresh);
                assert_memory_equal(copy, tg_field_words(fresh.field), sizeof copy);
                tg_field_destroy(fresh.field);
            }
            disturb(&s, &random);
        }
        close_scene(&s);
    }
}

TEST(a_small_change_costs_a_small_repair) {
    scene s = open_scene(200, 200, 0.3, cell_box(0, 0, 2, 200));
    const uint64_t build = settle(&s);
    tg_world_mark(s.world, (tg_cells){170, 100, 172, 102}, TG_CELL_WALL, true);
    assert_in_range(settle(&s), 1, build / 20);
    assert_int_equal(settle(&s), 0);
    close_scene(&s);
}

TEST(a_restless_goal_does_not_starve_far_nodes) {
    scene s = open_scene(60, 60, 0.3, cell_box(0, 0, 1, 1));
    for (int32_t round = 0; round < 40; round++) {
        assert_in_range(advance(&s, 100), 100, 160);
        move_goal(&s, cell_box(1 + round % 5, 0, 1, 1));
    }
    assert_leads_to_goal(&s, 59, 59);
    close_scene(&s);
}

/* The steps from a box to every node, through no wall, by a search of its own. */
static int32_t *steps_from(const scene *s, tg_cells box) {
    int32_t *steps = tg_allocate(node_count(s), sizeof *steps);
    tg_node *queue = tg_allocate(node_count(s), sizeof *queue);
    assert_true(steps && queue);
    size_t count = 0;
    for (int32_t y = 0; y < s->world->height; y++) {
        for (int32_t x = 0; x < s->world->width; x++) {
            const bool inside = x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1;
            steps[tg_world_index(s->world, x, y)] = inside ? 0 : INT16_MAX;
            if (inside) {
                queue[count++] = tg_node_at(x, y);
            }
        }
    }
    for (size_t i = 0; i < 4 * count; i++) {
        const tg_node from = queue[i / 4];
        const int32_t x = tg_node_x(from) + tg_step_x[i % 4];
        const int32_t y = tg_node_y(from) + tg_step_y[i % 4];
        if (!(tg_world_cell(s->world, x, y) & TG_CELL_WALL) &&
            steps[tg_world_index(s->world, x, y)] == INT16_MAX) {
            steps[tg_world_index(s->world, x, y)] =
                steps[tg_world_index(s->world, tg_node_x(from), tg_node_y(from))] + 1;
            queue[count++] = tg_node_at(x, y);
        }
    }
    free(queue);
    return steps;
}

static void add_goal_nodes(const scene *s, tg_cells box, bool *is_goal) {
    const uint8_t *open = tg_navmap_open_nodes(s->map);
    int32_t *steps = steps_from(s, box);
    int32_t nearest = INT16_MAX;
    for (size_t i = 0; i < node_count(s); i++) {
        nearest = open[i] ? tg_min(nearest, steps[i]) : nearest;
    }
    for (size_t i = 0; i < node_count(s); i++) {
        is_goal[i] |= open[i] && steps[i] <= tg_min(nearest * 3 / 2, 112);
    }
    free(steps);
}

TEST(many_boxes_have_the_goals_that_each_has_alone) {
    enum {
        WIDTH = 160,
        HEIGHT = 30,
        BOXES = 8
    };
    for (uint64_t seed = 0; seed < 40; seed++) {
        tg_random random = {seed};
        scene s = open_scene(WIDTH, HEIGHT, seed % 2 ? 0.3 : 1.3, cell_box(0, 0, 1, 1));
        settle(&s);
        const tg_cells building = {below(&random, 30), 0, WIDTH, HEIGHT};
        tg_world_mark(s.world, building, TG_CELL_OCCUPIED, true);
        tg_cells cells[BOXES];
        tg_box boxes[BOXES];
        for (int round = 0; round < 6; round++) {
            for (int i = 0; i < BOXES && round % 3 == 0; i++) {
                const int32_t x = below(&random, i % 4 ? 40 : WIDTH - 3);
                const int32_t y = below(&random, HEIGHT - 3);
                cells[i] = (tg_cells){x, y, x + 1 + i % 3, y + 1 + i % 2};
                boxes[i] = cell_box(x, y, 1 + i % 3, 1 + i % 2);
            }
            assert_true(round % 3 || tg_field_set_goals(s.field, boxes, BOXES));
            for (int i = 0; i < 4; i++) {
                change_cells(&s, &random);
            }
            settle(&s);
            bool is_goal[WIDTH * HEIGHT] = {0};
            for (int i = 0; i < BOXES; i++) {
                add_goal_nodes(&s, cells[i], is_goal);
            }
            for (size_t i = 0; i < node_count(&s); i++) {
                assert_int_equal(
                    word_at(&s, (int32_t)i % s.world->width, (int32_t)i / s.world->width) == 0,
                    is_goal[i]);
            }
        }
        close_scene(&s);
    }
}

/* The nodes surveyed for each member, when a square of them, two cells apart, takes a step. */
static uint64_t work_of_a_step(int32_t across, int32_t world_side, bool obstacles) {
    scene s = open_scene(world_side, world_side, 0.3, cell_box(0, 0, 1, 1));
    const int32_t count = across * across;
    tg_box *boxes = tg_allocate((size_t)count, sizeof *boxes);
    assert_non_null(boxes);
    const tg_cells block = {10, 10, 12 + 2 * across, 12 + 2 * across};
    tg_world_mark(s.world, block, TG_CELL_OCCUPIED, obstacles);
    settle(&s);
    uint64_t before = 0;
    for (int32_t step = 0; step < 2; step++) {
        for (int32_t i = 0; i < count; i++) {
            const int32_t side = obstacles ? 3 : 1;
            boxes[i] = cell_box(10 + step + i % across * 2, 10 + i / across * 2, side, side);
        }
        before = s.field->nodes_surveyed;
        assert_true(tg_field_set_goals(s.field, boxes, (size_t)count));
        assert_true(settle(&s) > 0 || obstacles);
    }
    const uint64_t work = s.field->nodes_surveyed - before;
    free(boxes);
    close_scene(&s);
    return work / (uint64_t)count;
}

TEST(a_group_as_a_goal_costs_the_same_for_each_member_however_many_and_on_any_map) {
    static const struct {
        int32_t across, world_side;
    } sizes[] = {{25, 80}, {50, 128}, {100, 224}, {25, 224}};
    for (size_t i = 0; i < TG_COUNT_OF(sizes); i++) {
        assert_in_range(work_of_a_step(sizes[i].across, sizes[i].world_side, false), 1, 8);
        assert_in_range(work_of_a_step(sizes[i].across, sizes[i].world_side, true), 1, 400);
    }
}

TEST(a_small_change_surveys_neither_the_map_nor_a_large_goal) {
    scene s = open_scene(200, 200, 0.3, cell_box(0, 0, 100, 200));
    settle(&s);
    const uint64_t before = s.field->nodes_surveyed;
    tg_world_mark(s.world, (tg_cells){99, 100, 101, 102}, TG_CELL_WALL, true);
    settle(&s);
    assert_in_range(s.field->nodes_surveyed - before, 1, node_count(&s) / 20);
    close_scene(&s);
}

static scene resume(const scene *s, uint64_t seed) {
    scene copy = random_scene(seed);
    tg_navmap_destroy(copy.map);
    memcpy(copy.world->cells, s->world->cells, node_count(s));
    copy.map = tg_navmap_create(copy.world, tg_navmap_radius(s->map));
    tg_words words = {0};
    assert_true(tg_field_save(s->field, &words));
    assert_int_equal(tg_field_load(copy.map, words.items, words.count, &copy.field), THRONG_OK);
    free(words.items);
    return copy;
}

TEST(a_saved_field_resumes_bit_for_bit) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        tg_random random = {~seed};
        scene s = random_scene(seed);
        advance(&s, 50);
        scene twin = resume(&s, seed);
        for (int round = 0; round < 100; round++) {
            tg_random same = random;
            disturb(&s, &random);
            disturb(&twin, &same);
            if (round % 3 == 0) {
                const scene next = resume(&twin, seed);
                close_scene(&twin);
                twin = next;
            }
            const uint64_t budget = (uint64_t)below(&random, 600);
            assert_int_equal(advance(&s, budget), advance(&twin, budget));
            assert_int_equal(tg_field_is_settled(s.field), tg_field_is_settled(twin.field));
            assert_same_words(&s, &twin);
        }
        close_scene(&s);
        close_scene(&twin);
    }
}

static void add_crowd(tg_density *density, tg_random *random) {
    const tg_point at = {below(random, 40 * TG_ONE), below(random, 30 * TG_ONE), 0};
    for (int32_t left = below(random, 80); left; left--) {
        assert_true(tg_density_add(density, at, TG_ONE / 3, 256));
    }
}

static void weigh_fully(scene *s, const tg_density *density) {
    tg_field_weigh_crowds(s->field, density, TG_WEIGHT_ONE);
    tg_field_reweigh(s->field);
    settle(s);
    assert_false(tg_field_is_weighing(s->field));
}

TEST(tolls_bend_the_way_but_are_no_part_of_its_length) {
    scene s = open_scene(60, 41, 0.4, cell_box(59, 0, 1, 41));
    tg_density density = {.world = s.world};
    settle(&s);
    for (int i = 0; i < 100; i++) {
        assert_true(
            tg_density_add(&density, (tg_point){30 * TG_ONE, 20 * TG_ONE, 0}, TG_HALF, 256));
    }
    weigh_fully(&s, &density);
    assert_true(sin(angle_at(&s, 24, 22)) > 0.3 && sin(angle_at(&s, 24, 18)) < -0.3);
    assert_true(distance_at(&s, 24, 22) > 35 && distance_at(&s, 24, 22) < 38);
    assert_true(tg_field_toll_ahead(s.field, 30, 20) > 10 * TG_FIELD_UNITS);
    assert_true(distance_at(&s, 30, 20) < 35);
    tg_field_reweigh(s.field);
    assert_true(settle(&s) < 50); /* the crowd is steady */
    tg_density_walk(TG_FREEING, &density);
    close_scene(&s);
}

TEST(waves_that_interrupt_each_other_resume_from_a_save_and_leave_no_trace) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        tg_random random = {~seed};
        scene s = random_scene(seed);
        tg_density density = {.world = s.world};
        settle(&s);
        tg_field_weigh_crowds(s.field, &density, TG_WEIGHT_ONE);
        for (uint32_t round = 0; round < 100; round++) {
            add_crowd(&density, &random);
            tg_density_decay(&density, round, 4);
            tg_field_reweigh(s.field);
            if (round % 7 == 0) {
                disturb(&s, &random);
            }
            advance(&s, (uint64_t)below(&random, 600));
            scene twin = resume(&s, seed);
            tg_field_weigh_crowds(twin.field, &density, TG_WEIGHT_ONE);
            assert_int_equal(advance(&s, 200), advance(&twin, 200));
            assert_same_words(&s, &twin);
            close_scene(&twin);
        }
        for (uint32_t tick = 0; density.used_count; tick++) {
            tg_density_decay(&density, tick, 4);
        }
        weigh_fully(&s, &density);
        scene fresh = {s.world, s.map, NULL, s.goal};
        settle(&fresh);
        assert_same_words(&s, &fresh);
        tg_field_destroy(fresh.field);
        tg_density_walk(TG_FREEING, &density);
        close_scene(&s);
    }
}

TEST(damaged_words_are_refused_or_harmless) {
    scene s = random_scene(1);
    advance(&s, 200);
    tg_words words = {0};
    assert_true(tg_field_save(s.field, &words));
    tg_field *field = NULL;
    assert_int_equal(tg_field_load(s.map, words.items, words.count - 1, &field),
                     THRONG_ERROR_INPUT);
    tg_random random = {1};
    size_t refused = 0;
    for (size_t at = 0; at < words.count; at += 1 + at / 40) {
        const uint32_t kept = words.items[at];
        words.items[at] = (uint32_t)tg_random_next(&random) >> at % 32;
        if (tg_field_load(s.map, words.items, words.count, &field) == THRONG_OK) {
            uint64_t expanded = 0;
            assert_true(tg_field_advance(field, UINT64_MAX, &expanded));
        }
        refused += !field;
        tg_field_destroy(field);
        words.items[at] = kept;
    }
    assert_true(refused > 10);
    free(words.items);
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directions_in_the_open_point_at_the_goal_from_every_side),
        cmocka_unit_test(every_way_ends_in_a_goal_and_cuts_no_corner),
        cmocka_unit_test(no_way_leads_into_a_nook_that_leads_back),
        cmocka_unit_test(a_body_pressed_into_an_obstacle_is_led_out_by_the_near_side),
        cmocka_unit_test(a_goal_in_a_building_is_reached_from_all_round_but_not_through_a_wall),
        cmocka_unit_test(mud_is_crossed_only_when_that_is_quicker),
        cmocka_unit_test(a_way_too_long_to_measure_still_leads_to_the_goal),
        cmocka_unit_test(a_repair_equals_a_fresh_build_and_reports_every_change),
        cmocka_unit_test(a_small_change_costs_a_small_repair),
        cmocka_unit_test(a_restless_goal_does_not_starve_far_nodes),
        cmocka_unit_test(many_boxes_have_the_goals_that_each_has_alone),
        cmocka_unit_test(
            a_group_as_a_goal_costs_the_same_for_each_member_however_many_and_on_any_map),
        cmocka_unit_test(a_small_change_surveys_neither_the_map_nor_a_large_goal),
        cmocka_unit_test(a_saved_field_resumes_bit_for_bit),
        cmocka_unit_test(tolls_bend_the_way_but_are_no_part_of_its_length),
        cmocka_unit_test(waves_that_interrupt_each_other_resume_from_a_save_and_leave_no_trace),
        cmocka_unit_test(damaged_words_are_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
