/* The goal nodes of a flow field. Each goal is a box with a reach: 0 if it holds an open node, and
 * otherwise half as many steps again as the nearest one needs. That goes all the way round a disc,
 * so that a crowd surrounds a building instead of queueing at four points. A node is covered if it
 * is within the reach of some box, through no wall, and is a goal if it is also open.
 *
 * The boxes share each flood, so a packed group costs its area once, and not once for each box. */
#include "base/sort.h"
#include "path/field/state.h"

enum {
    /* In steps. Most boxes have an open node close by, so the search for one widens in rounds. */
    FIRST_LIMIT = 7,
    LIMIT_GROWTH = 4,
    MOST_REACH = FIRST_LIMIT * LIMIT_GROWTH * LIMIT_GROWTH
};

/* A breadth-first flood. Its queue and its marks are the field's cover. */
typedef struct goal_flood {
    tg_field *field;
    const throng_world *world;
    const uint8_t *open;
    size_t taken;           /* of the queue */
    tg_words buried;        /* the boxes whose nearest open node is yet to be found */
    tg_keyed_list reaching; /* the boxes that it has been found for, by MOST_REACH - reach */
    bool failed;
} goal_flood;

/* ---- Boxes ----------------------------------------------------------------------------------- */

/* The nodes of one axis that stand in [low, high), or else the one nearest its middle. */
static void span_nodes(int64_t low, int64_t high, int64_t origin, int32_t *first, int32_t *end) {
    *first = (int32_t)((low - origin + TG_ONE - 1) >> TG_FIXED_BITS);
    *end = (int32_t)((high - origin + TG_ONE - 1) >> TG_FIXED_BITS);
    if (*first >= *end) {
        *first = (int32_t)(((low + high) / 2 - origin + TG_HALF) >> TG_FIXED_BITS);
        *end = *first + 1;
    }
}

static tg_cells box_nodes(const goal_flood *f, size_t goal) {
    TG_ASSERT(goal < f->field->goals.count);
    const tg_box box = f->field->goals.items[goal];
    const tg_fixed origin = f->field->map->origin;
    tg_cells cells;
    span_nodes(box.low.x, box.high.x, origin, &cells.x0, &cells.x1);
    span_nodes(box.low.y, box.high.y, origin, &cells.y0, &cells.y1);
    /* On a lattice of corners, the node nearest a point may belong to a wall beside it. */
    if (!origin && cells.x1 - cells.x0 == 1 && cells.y1 - cells.y0 == 1 &&
        (tg_world_cell(f->world, cells.x0, cells.y0) & TG_CELL_WALL)) {
        const int32_t x = box.low.x >> TG_FIXED_BITS;
        const int32_t y = box.low.y >> TG_FIXED_BITS;
        cells = (tg_cells){x, y, x + 1, y + 1};
    }
    return tg_world_clip(f->world, cells, 0);
}

/* Whether it has nodes, and all of them are closed. */
static bool is_buried(const goal_flood *f, tg_cells box) {
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            f->field->nodes_surveyed++;
            if (f->open[tg_world_index(f->world, x, y)]) {
                return false;
            }
        }
    }
    return box.x0 < box.x1 && box.y0 < box.y1;
}

/* ---- Floods ---------------------------------------------------------------------------------- */

static void visit(goal_flood *f, int32_t x, int32_t y, int32_t mark) {
    TG_ASSERT(tg_world_contains(f->world, x, y) && mark > 0 && mark <= UINT8_MAX);
    uint8_t *known = &f->field->is_covered[tg_world_index(f->world, x, y)];
    f->field->nodes_surveyed++;
    if (!*known) {
        *known = (uint8_t)mark;
        f->failed |= !TG_PUSH(f->field->cover, tg_node_at(x, y));
    }
}

static void visit_box(goal_flood *f, size_t goal) {
    const tg_cells box = box_nodes(f, goal);
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            visit(f, x, y, 1);
        }
    }
}

/* Takes the front one step on. */
static void spread(goal_flood *f, int32_t mark, bool into_open) {
    for (const size_t end = f->field->cover.count; f->taken < end; f->taken++) {
        const tg_node node = f->field->cover.items[f->taken];
        for (int32_t side = 0; side < TG_FIRST_DIAGONAL; side++) {
            const int32_t x = tg_node_x(node) + tg_step_x[side];
            const int32_t y = tg_node_y(node) + tg_step_y[side];
            if (!(tg_world_cell(f->world, x, y) & TG_CELL_WALL) &&
                (into_open || !f->open[tg_world_index(f->world, x, y)])) {
                visit(f, x, y, mark);
            }
        }
    }
}

/* Starts a new flood, and gives the nodes of the last one, for the caller to free. */
static tg_words drain(goal_flood *f) {
    const tg_words nodes = f->field->cover;
    for (size_t i = 0; i < nodes.count; i++) {
        const tg_node node = nodes.items[i];
        f->field->is_covered[tg_world_index(f->world, tg_node_x(node), tg_node_y(node))] = 0;
    }
    f->field->cover = (tg_words){0};
    f->taken = 0;
    return nodes;
}

/* ---- Reaches --------------------------------------------------------------------------------- */

/* From a node to an open one, by the marks of measure_depths; more than MOST_REACH if unknown. */
static int32_t depth_of(const goal_flood *f, int32_t x, int32_t y) {
    f->field->nodes_surveyed++;
    if (!tg_world_contains(f->world, x, y)) {
        return MOST_REACH + 1;
    }
    const size_t index = tg_world_index(f->world, x, y);
    const uint8_t mark = f->field->is_covered[index];
    return f->open[index] ? 0 : (mark ? mark : MOST_REACH + 1);
}

static int32_t steps_to_open(const goal_flood *f, tg_cells box) {
    int32_t least = MOST_REACH;
    for (int32_t x = box.x0; x < box.x1; x++) {
        least = tg_min(least, tg_min(depth_of(f, x, box.y0 - 1), depth_of(f, x, box.y1)));
    }
    for (int32_t y = box.y0; y < box.y1; y++) {
        least = tg_min(least, tg_min(depth_of(f, box.x0 - 1, y), depth_of(f, box.x1, y)));
    }
    return least + 1;
}

/* Marks closed nodes with their steps to an open one. That is exact along the shortest way out of
 * every buried box that has one of at most `limit` steps, and nowhere too low. */
static void measure_depths(goal_flood *f, int32_t limit) {
    for (size_t i = 0; i < f->buried.count; i++) {
        visit_box(f, f->buried.items[i]);
    }
    for (int32_t step = 1; step < limit; step++) {
        spread(f, 1, false);
    }
    const tg_words near = drain(f);
    for (size_t i = 0; i < near.count; i++) {
        const int32_t x = tg_node_x(near.items[i]);
        const int32_t y = tg_node_y(near.items[i]);
        if (!(tg_world_cell(f->world, x, y) & TG_CELL_WALL) &&
            steps_to_open(f, (tg_cells){x, y, x + 1, y + 1}) == 1) {
            visit(f, x, y, 1);
        }
    }
    tg_free(near.items);
    for (int32_t depth = 2; depth < limit; depth++) {
        spread(f, depth, false);
    }
}

/* Gives a reach to each buried box that is within `limit` steps of an open node. */
static void find_reaches(goal_flood *f, int32_t limit) {
    if (limit > 1) {
        measure_depths(f, limit);
    }
    size_t kept = 0;
    for (size_t i = 0; i < f->buried.count; i++) {
        const uint32_t goal = f->buried.items[i];
        const int32_t steps = steps_to_open(f, box_nodes(f, goal));
        if (steps <= limit) {
            const int32_t reach = tg_min(steps + steps / 2, MOST_REACH);
            f->failed |= !TG_PUSH(f->reaching, ((tg_keyed){(uint32_t)(MOST_REACH - reach), goal}));
        } else {
            f->buried.items[kept++] = goal;
        }
    }
    f->buried.count = kept;
    tg_free(drain(f).items);
}

/* A box joins the flood when just its reach is left to go. */
static void cover_reaches(goal_flood *f) {
    find_reaches(f, 1);
    for (int32_t limit = FIRST_LIMIT; limit <= MOST_REACH; limit *= LIMIT_GROWTH) {
        find_reaches(f, limit);
    }
    f->failed |= !tg_sort_keyed(&f->reaching);
    size_t next = 0;
    for (uint32_t step = 0; step < MOST_REACH; step++) {
        for (; next < f->reaching.count && f->reaching.items[next].key == step; next++) {
            visit_box(f, f->reaching.items[next].value);
        }
        spread(f, 1, true);
    }
    TG_ASSERT(f->failed || next == f->reaching.count);
}

bool tg_field_cover_goals(tg_field *field, tg_words *affected) {
    goal_flood f = {.field = field, .world = field->map->world, .open = field->map->open};
    for (uint32_t goal = 0; goal < field->goals.count; goal++) {
        f.failed |= is_buried(&f, box_nodes(&f, goal)) && !TG_PUSH(f.buried, goal);
    }
    const bool any_buried = f.buried.count > 0;
    if (field->surveyed && !field->goals_moved && !field->had_buried_goals && !any_buried) {
        return !f.failed;
    }
    field->had_buried_goals = any_buried;
    *affected = drain(&f);
    cover_reaches(&f);
    for (size_t goal = 0; goal < field->goals.count; goal++) {
        visit_box(&f, goal);
    }
    tg_free(f.buried.items);
    tg_free(f.reaching.items);
    return !f.failed && tg_words_append(affected, field->cover.items, field->cover.count);
}

bool tg_field_set_goals(tg_field *field, const tg_box *goals, size_t goal_count) {
    if (!TG_RESERVE(field->goals, goal_count)) {
        return false;
    }
    for (size_t i = 0; i < goal_count; i++) {
        field->goals.items[i] = goals[i];
    }
    field->goals.count = goal_count;
    field->goals_moved = true;
    field->settled = false;
    return true;
}
