#include "path/flight/window_grid.h"

#define NO_PARENT UINT32_MAX

typedef struct grid_search {
    tg_window_grid *grid;
    const tg_flight *flight;
    int32_t size;
} grid_search;

typedef struct grid_cell {
    int32_t on[3];
} grid_cell;

static grid_cell cell_of(const grid_search *s, uint32_t node) {
    const int32_t index = (int32_t)node;
    return (grid_cell){{index % s->size, index / s->size % s->size, index / s->size / s->size}};
}

static tg_vec3 centre_of(const grid_search *s, grid_cell at) {
    tg_vec3 centre = s->flight->start;
    for (int axis = 0; axis < 3; axis++) {
        centre.on[axis] += (at.on[axis] - (s->size - 1) / 2.0) * s->flight->cell;
    }
    return tg_vec3_snap(centre);
}

static bool is_within(const grid_search *s, grid_cell at, int32_t margin) {
    return tg_min(at.on[0], tg_min(at.on[1], at.on[2])) >= margin &&
           tg_max(at.on[0], tg_max(at.on[1], at.on[2])) < s->size - margin;
}

/* Offers a cell the move from a point, which is the start or the centre of `parent`. */
static bool relax(const grid_search *s, uint32_t parent, tg_vec3 from, grid_cell to) {
    TG_ASSERT(is_within(s, to, 0));
    const tg_flight *flight = s->flight;
    const uint32_t index = (uint32_t)((to.on[2] * s->size + to.on[1]) * s->size + to.on[0]);
    tg_window_node *node = &s->grid->nodes.items[index];
    if (node->closed) {
        return true;
    }
    const tg_vec3 centre = centre_of(s, to);
    if (node->clearance < 0) {
        node->clearance =
            tg_flight_clearance(flight, centre, centre, flight->least + 2 * flight->cell);
        node->closed = node->clearance < flight->least;
    }
    const double length = tg_vec3_distance(from, centre);
    const double cost = length + (parent == NO_PARENT ? 0 : s->grid->nodes.items[parent].cost);
    if (node->closed || cost >= node->cost ||
        (node->clearance < flight->least + length &&
         !tg_flight_allows(flight, from, centre, flight->least))) {
        return true;
    }
    node->cost = cost;
    node->parent = parent;
    const double total = cost + tg_vec3_distance(centre, flight->goal);
    return tg_heap_push(&s->grid->open, (tg_heap_entry){tg_round(total * TG_ONE), 0, index});
}

static bool relax_around(const grid_search *s, uint32_t parent, tg_vec3 from, grid_cell middle) {
    for (int32_t i = 0; i < 27; i++) {
        const grid_cell to = {
            {middle.on[0] + i % 3 - 1, middle.on[1] + i / 3 % 3 - 1, middle.on[2] + i / 9 - 1}};
        if (is_within(s, to, 0) && !relax(s, parent, from, to)) {
            return false;
        }
    }
    return true;
}

static bool trace(const grid_search *s, uint32_t last, tg_polyline *way) {
    bool ok = TG_PUSH(*way, s->flight->goal);
    for (uint32_t node = last; ok && node != NO_PARENT; node = s->grid->nodes.items[node].parent) {
        ok = TG_PUSH(*way, centre_of(s, cell_of(s, node)));
    }
    ok = ok && TG_PUSH(*way, s->flight->start);
    tg_polyline_reverse(way);
    return ok;
}

bool tg_window_grid_find(tg_window_grid *grid, const tg_flight *flight, uint32_t size,
                         tg_polyline *way, uint64_t *expanded) {
    const grid_search s = {grid, flight, (int32_t)size};
    const size_t count = (size_t)size * size * size;
    way->count = 0;
    grid->open.count = 0;
    if (!TG_RESERVE(grid->nodes, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        grid->nodes.items[i] = (tg_window_node){INFINITY, -1, NO_PARENT, false};
    }
    const int32_t middle = s.size / 2;
    bool ok = relax_around(&s, NO_PARENT, flight->start, (grid_cell){{middle, middle, middle}});
    while (ok && grid->open.count) {
        const uint32_t node = tg_heap_pop(&grid->open).node;
        if (grid->nodes.items[node].closed) {
            continue;
        }
        grid->nodes.items[node].closed = true;
        ++*expanded;
        const grid_cell at = cell_of(&s, node);
        const tg_vec3 centre = centre_of(&s, at);
        const bool may_leave =
            !is_within(&s, at, 1) || tg_vec3_distance(centre, flight->goal) < 2 * flight->cell;
        if (may_leave && tg_flight_allows(flight, centre, flight->goal, flight->least)) {
            return trace(&s, node, way);
        }
        ok = relax_around(&s, node, centre, at);
    }
    return ok;
}

void tg_window_grid_free(tg_window_grid *grid) {
    tg_free(grid->nodes.items);
    tg_free(grid->open.items);
}
