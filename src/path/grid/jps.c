/* Jump point search, scanning a word of nodes at a time, and queueing no node of a diagonal
 * (Harabor and Grastien, "Improving Jump Point Search", 2014). It keeps nothing between queries. */
#include "path/grid/planners.h"

typedef struct jps_search {
    tg_frontier *frontier;
    const tg_bitgrid *closed;
    tg_node goal;
    tg_node parent; /* the node being expanded */
    int64_t best;   /* the cost of the best route so far */
} jps_search;

/* Where a scan along a line stopped. */
typedef struct stop {
    int32_t steps;
    bool blocked; /* at a closed node, and not at one where a way opens to a side */
} stop;

TG_ALWAYS_INLINE stop scan_forward(const uint8_t *line, ptrdiff_t stride, int32_t from) {
    for (int32_t at = from;; at += TG_WINDOW_BITS - 1) {
        const uint64_t ahead = tg_bits_from(line, at);
        const uint64_t left = tg_bits_from(line - stride, at);
        const uint64_t right = tg_bits_from(line + stride, at);
        const uint64_t stops = (ahead | (left << 1 & ~left) | (right << 1 & ~right)) &
                               UINT64_MAX >> (TG_WORD_BITS - TG_WINDOW_BITS);
        if (stops) {
            const int32_t bit = tg_lowest_bit(stops);
            return (stop){at - from + bit, (ahead >> bit) & 1};
        }
    }
}

TG_ALWAYS_INLINE stop scan_backward(const uint8_t *line, ptrdiff_t stride, int32_t from) {
    for (int32_t at = from;; at -= TG_WINDOW_BITS - 1) {
        const uint64_t ahead = tg_bits_until(line, at);
        const uint64_t left = tg_bits_until(line - stride, at);
        const uint64_t right = tg_bits_until(line + stride, at);
        const uint64_t stops = (ahead | (left >> 1 & ~left) | (right >> 1 & ~right)) &
                               UINT64_MAX << (TG_WORD_BITS - TG_WINDOW_BITS);
        if (stops) {
            const int32_t bit = tg_highest_bit(stops);
            return (stop){from - at + 63 - bit, (ahead >> bit) & 1};
        }
    }
}

static void offer(jps_search *search, tg_node node, int64_t cost, int32_t direction) {
    tg_frontier *frontier = search->frontier;
    if (!tg_node_is_within(frontier->nodes, node)) {
        return;
    }
    const size_t index = tg_frontier_index(frontier, node);
    const uint64_t offered = tg_mark_of(frontier, cost);
    if (offered <= frontier->marks[index]) {
        return;
    }
    frontier->marks[index] = offered | (uint32_t)direction;
    frontier->parents[index] = search->parent;
    if (node == search->goal) {
        search->best = cost;
    } else {
        tg_frontier_push(frontier, node,
                         cost + tg_estimate(THRONG_HEURISTIC_OCTILE, node, search->goal));
    }
}

/* `direction` is a constant in each copy. Yields whether the first node that way is open. */
TG_ALWAYS_INLINE bool jump_straight(jps_search *search, int32_t x, int32_t y, int64_t cost,
                                    int32_t direction) {
    const bool level = tg_step_x[direction] != 0;
    const int32_t sign = tg_step_x[direction] + tg_step_y[direction];
    const tg_bitplane *plane = level ? &search->closed->rows : &search->closed->columns;
    const uint8_t *line = tg_bitplane_line(plane, level ? y : x);
    const stop end = sign > 0 ? scan_forward(line, plane->stride, level ? x : y)
                              : scan_backward(line, plane->stride, level ? x : y);
    const int32_t goal_x = tg_node_x(search->goal) - x;
    const int32_t goal_y = tg_node_y(search->goal) - y;
    const int32_t to_goal = sign * (level ? goal_x : goal_y);
    if ((level ? goal_y : goal_x) == 0 && to_goal >= 0 && to_goal <= end.steps) {
        offer(search, search->goal, cost + (int64_t)to_goal * TG_ONE, direction);
    } else if (!end.blocked) {
        offer(
            search,
            tg_node_at(x + end.steps * tg_step_x[direction], y + end.steps * tg_step_y[direction]),
            cost + (int64_t)end.steps * TG_ONE, direction);
    }
    return end.steps > (int32_t)end.blocked;
}

/* The first step is known to be open. */
TG_ALWAYS_INLINE void jump_diagonally(jps_search *search, int32_t x, int32_t y, int64_t cost,
                                      int32_t direction) {
    const tg_cells nodes = search->frontier->nodes;
    int32_t room = tg_min(tg_step_x[direction] > 0 ? nodes.x1 - 1 - x : x - nodes.x0,
                          tg_step_y[direction] > 0 ? nodes.y1 - 1 - y : y - nodes.y0);
    for (bool open = true; open && room > 0; room--) {
        x += tg_step_x[direction];
        y += tg_step_y[direction];
        cost += TG_DIAGONAL;
        const bool one_side = jump_straight(search, x, y, cost, direction % 4);
        const bool other_side = jump_straight(search, x, y, cost, (direction + 1) % 4);
        open = one_side & other_side &
               !tg_bitgrid_at(search->closed, x + tg_step_x[direction], y + tg_step_y[direction]);
    }
}

/* Jumps in a straight direction and in the diagonal after it, if they are among the moves. */
TG_ALWAYS_INLINE void jump_quarter(jps_search *search, int64_t cost, uint32_t moves,
                                   int32_t straight) {
    const int32_t x = tg_node_x(search->parent);
    const int32_t y = tg_node_y(search->parent);
    if (moves >> straight & 1) {
        jump_straight(search, x, y, cost, straight);
    }
    if (moves >> (TG_FIRST_DIAGONAL + straight) & 1) {
        jump_diagonally(search, x, y, cost, TG_FIRST_DIAGONAL + straight);
    }
}

static void expand(jps_search *search, tg_node node, int64_t cost, uint32_t moves) {
    search->parent = node;
    jump_quarter(search, cost, moves, TG_EAST);
    jump_quarter(search, cost, moves, TG_SOUTH);
    jump_quarter(search, cost, moves, TG_WEST);
    jump_quarter(search, cost, moves, TG_NORTH);
}

/* A jump is a diagonal and then a straight line, and either may have no length. */
static tg_node elbow_between(tg_node from, tg_node to) {
    const int32_t x = tg_node_x(to) - tg_node_x(from);
    const int32_t y = tg_node_y(to) - tg_node_y(from);
    const int32_t steps = tg_min(abs(x), abs(y));
    return from + tg_node_at(x < 0 ? -steps : steps, y < 0 ? -steps : steps);
}

static bool trace_back(const tg_frontier *frontier, const tg_node_query *query, tg_route *route) {
    bool fits = tg_route_extend(route, tg_lattice_point(query->map, query->goal));
    for (tg_node node = query->goal; fits && node != query->start;) {
        const tg_node parent = frontier->parents[tg_frontier_index(frontier, node)];
        if (!tg_frontier_precedes(frontier, parent, node)) {
            route->points.count = 0;
            return true;
        }
        fits = tg_route_extend(route, tg_lattice_point(query->map, elbow_between(parent, node))) &&
               tg_route_extend(route, tg_lattice_point(query->map, parent));
        node = parent;
    }
    tg_route_reverse(route);
    return fits;
}

bool tg_jps_find(tg_frontier *frontier, const tg_node_query *query, tg_route *route) {
    const tg_navmap *map = query->map;
    if (!query->resumes &&
        !tg_frontier_begin(frontier, query->within,
                           tg_estimate(THRONG_HEURISTIC_OCTILE, query->start, query->goal), true)) {
        return false;
    }
    jps_search search = {frontier, &map->closed, query->goal, query->start, frontier->best};
    if (!query->resumes) {
        frontier->marks[tg_frontier_index(frontier, query->start)] =
            frontier->free_mark | TG_MARK_EXPANDED;
        expand(&search, query->start, 0, tg_lattice_moves(map, query->start));
        route->expanded = 1;
    }
    for (tg_node node = 0;
         route->expanded < query->budget && tg_frontier_pop(frontier, search.best, &node);) {
        uint64_t *mark = &frontier->marks[tg_frontier_index(frontier, node)];
        const int64_t cost = tg_mark_cost(frontier, *mark);
        if (!(*mark & TG_MARK_EXPANDED) &&
            (search.best == INT64_MAX ||
             cost + tg_estimate(THRONG_HEURISTIC_OCTILE, node, query->goal) < search.best)) {
            const uint32_t around = tg_lattice_around(map, tg_node_x(node), tg_node_y(node));
            *mark |= TG_MARK_EXPANDED;
            route->expanded++;
            expand(&search, node, cost, map->onward[*mark & TG_MARK_DIRECTION][around]);
        }
    }
    frontier->best = search.best;
    route->is_unfinished = route->expanded >= query->budget;
    if (frontier->out_of_memory || route->is_unfinished || search.best == INT64_MAX) {
        return !frontier->out_of_memory;
    }
    route->cost = search.best;
    return trace_back(frontier, query, route);
}
