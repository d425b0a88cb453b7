/* Fitting a formation among walls. A flood spreads from its centre over a grid of its own spacing
 * and facing. A slot stays if the flood comes to it almost directly, and the rest take the nearest
 * free nodes. */
#include "base/sort.h"
#include "sim/navigator/slots.h"

enum {
    MOST_HALF_SIDE = 1024, /* nodes */
    SPARE_NODES = 32,      /* on every side, beyond twice what the slots would fill */
    DETOUR_STEPS = 4,      /* as round a tree, and not through the next door */
    UNREACHED = 0,
    TAKEN = 1 << 15
};

typedef struct slot_grid {
    const tg_formation *formation;
    const tg_navmap *map;
    tg_point origin; /* the node in the middle */
    int32_t half, side;
    uint16_t *steps; /* 1 + those from the middle; or UNREACHED. With TAKEN by a slot */
    tg_keyed_list reached;
} slot_grid;

static tg_point node_point(const slot_grid *grid, int32_t node) {
    return tg_point_add(grid->origin,
                        tg_formation_offset(grid->formation,
                                            (int64_t)(node / grid->side - grid->half) * TG_ONE,
                                            (int64_t)(node % grid->side - grid->half) * TG_ONE));
}

/* Where a point lies on the grid, in nodes of 16.16. */
static void grid_place(const slot_grid *grid, tg_point point, int64_t *row, int64_t *column) {
    const tg_point off = tg_point_sub(point, grid->origin);
    const tg_point facing = grid->formation->facing;
    *row = ((int64_t)off.x * facing.x + (int64_t)off.y * facing.y) / grid->formation->spacing +
           (int64_t)grid->half * TG_ONE;
    *column = ((int64_t)off.y * facing.x - (int64_t)off.x * facing.y) / grid->formation->spacing +
              (int64_t)grid->half * TG_ONE;
}

/* -1 outside the grid, whose border is never entered. */
static int32_t node_at(const slot_grid *grid, int64_t row, int64_t column) {
    row >>= TG_FIXED_BITS;
    column >>= TG_FIXED_BITS;
    return row > 0 && column > 0 && row < grid->side - 1 && column < grid->side - 1
               ? (int32_t)(row * grid->side + column)
               : -1;
}

static int32_t direct_steps(const slot_grid *grid, int32_t node) {
    return abs(node / grid->side - grid->half) + abs(node % grid->side - grid->half);
}

/* Nodes are keyed by how far they are, with any detour counting double. False without memory. */
static bool reach_node(slot_grid *grid, int32_t node, int32_t steps) {
    const int64_t row = node / grid->side - grid->half;
    const int64_t column = node % grid->side - grid->half;
    const uint32_t far = (uint32_t)tg_sqrt((uint64_t)(256 * (row * row + column * column))) +
                         32 * (uint32_t)(steps - direct_steps(grid, node));
    grid->steps[node] = (uint16_t)(steps + 1);
    return TG_PUSH(grid->reached, ((tg_keyed){far, (uint32_t)node}));
}

/* Until it has gone so many steps, and has reached so many nodes. False without memory. */
static bool flood(slot_grid *grid, int32_t least_steps, size_t least_nodes) {
    const int32_t sides[] = {-grid->side, -1, 1, grid->side};
    bool fine = reach_node(grid, grid->half * grid->side + grid->half, 0);
    for (size_t head = 0; fine && head < grid->reached.count; head++) {
        const int32_t node = (int32_t)grid->reached.items[head].value;
        const int32_t steps = grid->steps[node];
        if ((steps > least_steps && head >= least_nodes) || steps == TAKEN - 1) {
            break;
        }
        for (size_t i = 0; fine && i < TG_COUNT_OF(sides); i++) {
            const int32_t next = node + sides[i];
            if (node_at(grid, (int64_t)(next / grid->side) * TG_ONE,
                        (int64_t)(next % grid->side) * TG_ONE) >= 0 &&
                grid->steps[next] == UNREACHED &&
                tg_navmap_line_is_clear(grid->map, node_point(grid, node),
                                        node_point(grid, next))) {
                fine = reach_node(grid, next, steps);
            }
        }
    }
    return fine;
}

/* Whether a slot may stay. If so it takes the nodes that are less than a spacing from it. */
static bool keep_slot(slot_grid *grid, tg_point slot) {
    const int64_t slack = TG_ONE / 16;
    int64_t row;
    int64_t column;
    grid_place(grid, slot, &row, &column);
    int32_t nodes[4];
    bool stays = false;
    for (int corner = 0; corner < 4; corner++) {
        const int32_t node = nodes[corner] =
            node_at(grid, row + (corner & 1 ? TG_ONE - slack : slack),
                    column + (corner & 2 ? TG_ONE - slack : slack));
        const int32_t steps = node < 0 ? UNREACHED : grid->steps[node] & ~TAKEN;
        stays =
            stays || (steps != UNREACHED && steps - 1 <= direct_steps(grid, node) + DETOUR_STEPS &&
                      tg_navmap_line_is_clear(grid->map, node_point(grid, node), slot));
    }
    for (int corner = 0; stays && corner < 4; corner++) {
        if (nodes[corner] >= 0) {
            grid->steps[nodes[corner]] |= TAKEN;
        }
    }
    return stays;
}

/* Where there is no more room, the rest crowd round the centre. */
static bool move_slots(slot_grid *grid, tg_point *slots, uint32_t count, int32_t extent) {
    bool *stays = tg_allocate(count, sizeof *stays);
    grid->steps = tg_allocate((size_t)grid->side * (size_t)grid->side, sizeof *grid->steps);
    const bool fine = stays && grid->steps &&
                      flood(grid, 2 * extent + DETOUR_STEPS, 4 * (size_t)count) &&
                      tg_sort_keyed(&grid->reached);
    for (uint32_t i = 0; fine && i < count; i++) {
        stays[i] = keep_slot(grid, slots[i]);
    }
    size_t next = 0;
    for (uint32_t i = 0; fine && i < count; i++) {
        while (next < grid->reached.count && grid->steps[grid->reached.items[next].value] & TAKEN) {
            next++;
        }
        if (!stays[i]) {
            slots[i] = next < grid->reached.count
                           ? node_point(grid, (int32_t)grid->reached.items[next++].value)
                           : grid->origin;
        }
    }
    tg_free(stays);
    tg_free(grid->steps);
    tg_free(grid->reached.items);
    return fine;
}

/* The slot nearest the centre that is in view of it, so that the grid lines up with the ranks. */
static tg_point choose_origin(const tg_formation *formation, const tg_navmap *map,
                              const tg_point *slots, uint32_t count, uint32_t *hidden) {
    tg_point origin = formation->centre;
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t far = tg_distance_squared(formation->centre, slots[i]);
        if (!tg_navmap_line_is_clear(map, formation->centre, slots[i])) {
            ++*hidden;
        } else if (far < least) {
            least = far;
            origin = slots[i];
        }
    }
    return origin;
}

bool tg_slots_fit(const tg_formation *formation, const tg_navmap *map, tg_box bounds,
                  const tg_point *offsets, tg_point *slots, uint32_t count) {
    int32_t extent = 0;
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = tg_point_add(formation->centre, offsets[i]);
        extent = tg_max(extent, tg_distance(offsets[i], (tg_point){0}) / formation->spacing + 1);
    }
    uint32_t hidden = 0;
    slot_grid grid = {.formation = formation, .map = map};
    grid.origin = map ? choose_origin(formation, map, slots, count, &hidden) : formation->centre;
    grid.half =
        tg_min(extent + (int32_t)tg_sqrt(2 * (uint64_t)count) + SPARE_NODES, MOST_HALF_SIDE);
    grid.side = 2 * grid.half + 1;
    const bool fine = !hidden || move_slots(&grid, slots, count, extent);
    for (uint32_t i = 0; i < count; i++) {
        slots[i].x = tg_clamp(slots[i].x, bounds.low.x, bounds.high.x - 1);
        slots[i].y = tg_clamp(slots[i].y, bounds.low.y, bounds.high.y - 1);
    }
    return fine;
}
