/* A* with eight moves. Where all cells cost the same, it tries only one of the routes that differ
 * just in the order of their steps (Sturtevant and Rabin, "Canonical Orderings on Grids", 2016). */
#include "path/grid/planners.h"

/* What each copy of the search is compiled for. */
typedef struct variant {
    throng_heuristic heuristic;
    bool canonical;
} variant;

/* Manhattan overestimates, so its keys fall as well as rise: it needs the heap, and takes the
 * first way to each node that it expands. */
static bool is_greedy(variant how) {
    return how.heuristic == THRONG_HEURISTIC_MANHATTAN;
}

TG_ALWAYS_INLINE void enqueue(tg_frontier *frontier, variant how, tg_node node, int64_t cost,
                              tg_node goal) {
    const int64_t left = tg_estimate(how.heuristic, node, goal);
    if (is_greedy(how)) {
        const tg_heap_entry entry = {cost + left, (uint32_t)left, node};
        frontier->out_of_memory |= !tg_heap_push(&frontier->later, entry);
    } else {
        tg_frontier_push(frontier, node, cost + left);
    }
}

TG_ALWAYS_INLINE bool dequeue(tg_frontier *frontier, variant how, int64_t bound, tg_node *node) {
    if (!is_greedy(how)) {
        return tg_frontier_pop(frontier, bound, node);
    }
    if (bound != INT64_MAX || !frontier->later.count) {
        return false;
    }
    *node = tg_heap_pop(&frontier->later).node;
    return true;
}

TG_ALWAYS_INLINE void expand(tg_frontier *frontier, const tg_node_query *query, variant how,
                             tg_node node, uint64_t mark) {
    const tg_navmap *map = query->map;
    const uint32_t around = tg_lattice_around(map, tg_node_x(node), tg_node_y(node));
    uint32_t moves = how.canonical && node != query->start
                         ? map->onward[mark & TG_MARK_DIRECTION][around]
                         : map->moves[around];
    if (!how.canonical) {
        moves = tg_node_is_within(query->within, node) ? tg_lattice_exits(map, node) : 0;
    }
    const int64_t cost_here = tg_mark_cost(frontier, mark);
    for (; moves; moves &= moves - 1) {
        const int32_t direction = tg_lowest_bit(moves);
        const tg_node next = tg_node_step(node, direction);
        const int64_t cost = cost_here + (how.canonical ? tg_step_length(direction)
                                                        : tg_lattice_cost(map, node, direction));
        uint64_t *known = &frontier->marks[tg_frontier_index(frontier, next)];
        const uint64_t offered = tg_mark_of(frontier, cost);
        if (offered > *known && !(is_greedy(how) && tg_mark_is_expanded(frontier, *known))) {
            *known = offered | (uint32_t)direction;
            enqueue(frontier, how, next, cost, query->goal);
        }
    }
}

TG_ALWAYS_INLINE uint64_t run(tg_frontier *frontier, tg_node_query query, variant how) {
    uint64_t expanded = 0;
    int64_t best = frontier->best;
    if (!query.resumes) {
        frontier->marks[tg_frontier_index(frontier, query.start)] = frontier->free_mark;
        enqueue(frontier, how, query.start, 0, query.goal);
    }
    for (tg_node node = 0; expanded < query.budget && dequeue(frontier, how, best, &node);) {
        uint64_t *mark = &frontier->marks[tg_frontier_index(frontier, node)];
        if (node == query.goal) {
            best = tg_mark_cost(frontier, *mark);
        } else if (!(*mark & TG_MARK_EXPANDED) &&
                   (best == INT64_MAX ||
                    tg_mark_cost(frontier, *mark) + tg_estimate(how.heuristic, node, query.goal) <
                        best)) {
            *mark |= TG_MARK_EXPANDED;
            expanded++;
            expand(frontier, &query, how, node, *mark);
        }
    }
    frontier->best = best;
    return expanded;
}

static bool trace_back(const tg_frontier *frontier, const tg_node_query *query, tg_route *route) {
    int32_t heading = -1;
    for (tg_node node = query->goal; node != query->start;) {
        const int32_t direction =
            (int32_t)(frontier->marks[tg_frontier_index(frontier, node)] & TG_MARK_DIRECTION);
        if (direction != heading && !TG_PUSH(route->points, tg_lattice_point(query->map, node))) {
            return false;
        }
        heading = direction;
        const tg_node before = tg_node_step(node, tg_opposite(direction));
        if (!tg_frontier_precedes(frontier, before, node)) {
            route->points.count = 0;
            return true;
        }
        node = before;
    }
    if (!TG_PUSH(route->points, tg_lattice_point(query->map, query->start))) {
        return false;
    }
    tg_route_reverse(route);
    return true;
}

bool tg_astar_find(tg_frontier *frontier, const tg_node_query *query, tg_route *route) {
    const throng_heuristic heuristic = query->heuristic;
    if (!query->resumes &&
        !tg_frontier_begin(frontier, query->within,
                           tg_estimate(heuristic, query->start, query->goal), false)) {
        return false;
    }
    if (query->map->world->costs || query->map->world->one_way ||
        heuristic == THRONG_HEURISTIC_MANHATTAN) {
        route->expanded = run(frontier, *query, (variant){heuristic, false});
    } else if (heuristic == THRONG_HEURISTIC_EUCLIDEAN) {
        route->expanded = run(frontier, *query, (variant){THRONG_HEURISTIC_EUCLIDEAN, true});
    } else {
        route->expanded = run(frontier, *query, (variant){THRONG_HEURISTIC_OCTILE, true});
    }
    route->is_unfinished = route->expanded >= query->budget;
    if (frontier->out_of_memory || route->is_unfinished || frontier->best == INT64_MAX) {
        return !frontier->out_of_memory;
    }
    route->cost = tg_mark_cost(frontier, frontier->marks[tg_frontier_index(frontier, query->goal)]);
    return trace_back(frontier, query, route);
}
