#include "path/grid/dstar.h"

enum {
    SPARE_PAGES = 8 /* that a search may grow to, beyond twice its first size */
};

/* ---- The queue ------------------------------------------------------------------------------- */

/* Among equal keys, a node whose g is too low goes first, and then the nearest to the start. Those
 * whose g is too low never use Manhattan: were one left on the route, it could lead in a circle. */
static tg_heap_entry entry_of(const tg_dstar *dstar, tg_node node, tg_dstar_node values) {
    if (values.g < values.rhs) {
        const throng_heuristic sure = dstar->heuristic == THRONG_HEURISTIC_MANHATTAN
                                          ? THRONG_HEURISTIC_OCTILE
                                          : dstar->heuristic;
        return (tg_heap_entry){values.g + tg_estimate(sure, node, dstar->start) + dstar->km, 0,
                               node};
    }
    const int64_t left = tg_estimate(dstar->heuristic, node, dstar->start);
    return (tg_heap_entry){values.rhs + left + dstar->km, (uint32_t)left + 1, node};
}

static void enqueue(tg_dstar *dstar, tg_node node, tg_dstar_node values) {
    if (values.g != values.rhs && !tg_heap_push(&dstar->queue, entry_of(dstar, node, values))) {
        dstar->out_of_memory = true;
    }
}

/* Entries are never moved or taken out of the queue, so now and then it is made anew. */
static void rebuild_queue(tg_dstar *dstar) {
    dstar->queue.count = 0;
    dstar->km = 0;
    for (size_t i = 0; i < dstar->pages_used; i++) {
        const tg_dstar_page *page = dstar->pages.items[i];
        for (int32_t k = 0; k < TG_PAGE_NODES; k++) {
            enqueue(dstar, tg_page_node(page, k), page->nodes[k]);
        }
    }
    dstar->queue_limit = 2 * dstar->queue.count;
}

static bool queue_is_cluttered(const tg_dstar *dstar) {
    return dstar->queue.count > dstar->queue_limit + dstar->pages_used * (TG_PAGE_NODES / 4);
}

/* ---- Keeping rhs in step --------------------------------------------------------------------- */

typedef struct step_choice {
    int64_t value;
    int32_t direction;
} step_choice;

/* The best step toward the goal. A tie goes to `preferred`. */
static step_choice best_step(const tg_dstar *dstar, tg_node node, int32_t preferred) {
    step_choice best = {TG_DSTAR_FAR, 0};
    for (uint32_t moves = tg_lattice_exits(dstar->map, node); moves; moves &= moves - 1) {
        const int32_t direction = tg_lowest_bit(moves);
        const int64_t value = tg_dstar_g(dstar, tg_node_step(node, direction)) +
                              tg_lattice_cost(dstar->map, node, direction);
        if (value < best.value + (direction == preferred)) {
            best = (step_choice){value, direction};
        }
    }
    return best;
}

static void set_rhs(tg_dstar *dstar, tg_node node, tg_dstar_node *values, int64_t rhs) {
    if (rhs == (values ? values->rhs : TG_DSTAR_FAR)) {
        return;
    }
    values = values ? values : tg_dstar_add(dstar, node);
    if (values) {
        values->rhs = rhs;
        enqueue(dstar, node, *values);
    }
}

static void update_node(tg_dstar *dstar, tg_node node) {
    const int64_t rhs =
        node == dstar->memo.goal ? dstar->memo.base : best_step(dstar, node, -1).value;
    set_rhs(dstar, node, tg_dstar_at(dstar, node), rhs);
}

/* Updates the nodes of a rectangle that lie in or beside a page: no other can have an rhs. */
static void update_nodes(tg_dstar *dstar, tg_cells nodes, size_t page_count) {
    for (size_t i = 0; i < page_count; i++) {
        const int32_t left = tg_node_x(dstar->pages.items[i]->first);
        const int32_t top = tg_node_y(dstar->pages.items[i]->first);
        const tg_cells both = {tg_max(left - 1, nodes.x0), tg_max(top - 1, nodes.y0),
                               tg_min(left + TG_PAGE_SIDE + 1, nodes.x1),
                               tg_min(top + TG_PAGE_SIDE + 1, nodes.y1)};
        for (int32_t y = both.y0; both.x0 < both.x1 && y < both.y1; y++) {
            for (int32_t x = both.x0; x < both.x1; x++) {
                update_node(dstar, tg_node_at(x, y));
            }
        }
    }
}

static void take_changes(tg_dstar *dstar) {
    const throng_world *world = dstar->map->world;
    const size_t page_count = dstar->pages_used;
    if (!dstar->is_derived || world->revision - dstar->revision > TG_WORLD_LOG) {
        update_nodes(dstar, (tg_cells){0, 0, world->width, world->height}, page_count);
    } else {
        /* A node that opens or closes alters the moves of those beside it. */
        const int32_t margin = tg_lattice_margin(dstar->map) + 1;
        for (uint64_t change = dstar->revision; change < world->revision; change++) {
            update_nodes(dstar, tg_world_clip(world, world->log[change % TG_WORLD_LOG], margin),
                         page_count);
        }
    }
    dstar->revision = world->revision;
}

/* ---- The search ------------------------------------------------------------------------------ */

static void lower(tg_dstar *dstar, tg_node node, tg_dstar_node *values) {
    values->g = values->rhs;
    for (uint32_t moves = tg_lattice_entries(dstar->map, node); moves; moves &= moves - 1) {
        const tg_node next = tg_node_step(node, tg_lowest_bit(moves));
        const int64_t offered = values->g + tg_lattice_cost(dstar->map, node, tg_lowest_bit(moves));
        tg_dstar_node *known = tg_dstar_at(dstar, next);
        if ((!known || offered < known->rhs) && next != dstar->memo.goal) {
            set_rhs(dstar, next, known, offered);
        }
    }
}

static void raise_node(tg_dstar *dstar, tg_node node, tg_dstar_node *values) {
    const int64_t old = values->g;
    values->g = TG_DSTAR_FAR;
    enqueue(dstar, node, *values);
    for (uint32_t moves = tg_lattice_entries(dstar->map, node); moves; moves &= moves - 1) {
        const tg_node next = tg_node_step(node, tg_lowest_bit(moves));
        const tg_dstar_node *known = tg_dstar_at(dstar, next);
        if (known && known->rhs == old + tg_lattice_cost(dstar->map, node, tg_lowest_bit(moves))) {
            update_node(dstar, next);
        }
    }
}

static bool start_is_settled(const tg_dstar *dstar) {
    const tg_dstar_node *start = tg_dstar_at(dstar, dstar->start);
    return start && start->g == start->rhs &&
           !tg_heap_precedes(dstar->queue.items[0], (tg_heap_entry){start->g + dstar->km, 1, 0});
}

static uint64_t repair(tg_dstar *dstar, uint64_t budget) {
    uint64_t expanded = 0;
    while (expanded < budget && dstar->queue.count && !dstar->out_of_memory &&
           !start_is_settled(dstar)) {
        const tg_heap_entry top = tg_heap_pop(&dstar->queue);
        tg_dstar_node *values = tg_dstar_at(dstar, top.node);
        TG_ASSERT(values);
        if (values->g == values->rhs) {
            continue;
        }
        if (tg_heap_precedes(top, entry_of(dstar, top.node, *values))) {
            enqueue(dstar, top.node, *values);
            continue;
        }
        (values->g > values->rhs ? lower : raise_node)(dstar, top.node, values);
        expanded++;
        if (queue_is_cluttered(dstar)) {
            rebuild_queue(dstar);
        }
    }
    return expanded;
}

/* ---- Moving the ends ------------------------------------------------------------------------- */

/* What a route would cost if it met no obstacle, and no ground but that under the goal. */
static int64_t direct_cost(const tg_dstar *dstar, tg_node from, tg_node goal) {
    const throng_world *world = dstar->map->world;
    const int64_t ground =
        world->costs ? world->costs[tg_world_index(world, tg_node_x(goal), tg_node_y(goal))]
                     : TG_COST_ONE;
    return tg_estimate(THRONG_HEURISTIC_OCTILE, from, goal) * ground / TG_COST_ONE;
}

/* When the goal moves, the cost of every node changes; but behind the anchor, all by one amount.
 * Taking that off the base leaves their g as it is, and only the nodes near the goal to repair. */
static int64_t base_for(const tg_dstar *dstar, tg_node goal) {
    const tg_dstar_memo *memo = &dstar->memo;
    return memo->base + direct_cost(dstar, memo->anchor, memo->goal) -
           direct_cost(dstar, memo->anchor, goal);
}

/* A goal that has leapt, rather than moved, leaves nothing that is worth repairing. */
static bool is_worth_repairing(const tg_dstar *dstar, const tg_node_query *query) {
    const tg_dstar_memo *memo = &dstar->memo;
    const tg_navmap *map = query->map;
    if (memo->width != map->world->width || memo->height != map->world->height ||
        memo->radius != map->radius) {
        return false;
    }
    return query->goal == memo->goal ||
           (tg_estimate(THRONG_HEURISTIC_OCTILE, query->goal, memo->goal) <=
                (int64_t)TG_PAGE_SIDE * TG_ONE &&
            llabs(base_for(dstar, query->goal)) <= TG_DSTAR_MOST_BASE);
}

static void follow_query(tg_dstar *dstar, const tg_node_query *query) {
    const bool keys_hold = dstar->is_derived && dstar->heuristic == query->heuristic;
    const tg_node old_goal = dstar->memo.goal;
    if (query->start != dstar->start) {
        /* No heuristic falls by as much, so an old entry is strictly below its node's key. */
        const throng_heuristic most = query->heuristic == THRONG_HEURISTIC_MANHATTAN
                                          ? THRONG_HEURISTIC_MANHATTAN
                                          : THRONG_HEURISTIC_OCTILE;
        dstar->km += tg_estimate(most, dstar->start, query->start) + 2;
    }
    dstar->start = query->start;
    dstar->heuristic = query->heuristic;
    dstar->memo.base = base_for(dstar, query->goal);
    dstar->memo.goal = query->goal;
    take_changes(dstar);
    update_node(dstar, old_goal);
    update_node(dstar, query->goal);
    if (!keys_hold || queue_is_cluttered(dstar) || dstar->km > TG_DSTAR_MOST_BASE) {
        rebuild_queue(dstar);
    }
    dstar->is_derived = true;
}

/* Walks down the g values, and finds the new anchor on the way. */
static bool trace(tg_dstar *dstar, tg_route *route) {
    tg_dstar_memo *memo = &dstar->memo;
    int32_t heading = -1;
    memo->anchor = memo->goal;
    for (tg_node node = dstar->start; node != memo->goal;) {
        const step_choice next = best_step(dstar, node, heading);
        TG_ASSERT(next.value < TG_DSTAR_FAR);
        if (memo->anchor == memo->goal &&
            next.value - memo->base == direct_cost(dstar, node, memo->goal)) {
            memo->anchor = node;
        }
        if (next.direction != heading &&
            !TG_PUSH(route->points, tg_lattice_point(dstar->map, node))) {
            return false;
        }
        heading = next.direction;
        route->cost += tg_lattice_cost(dstar->map, node, heading);
        node = tg_node_step(node, heading);
    }
    return TG_PUSH(route->points, tg_lattice_point(dstar->map, memo->goal));
}

/* Counts only pages that hold a value, since a loaded copy has no others. */
static void limit_memory(tg_dstar *dstar) {
    tg_dstar_memo *memo = &dstar->memo;
    if (!memo->most_pages) {
        memo->most_pages = 2 * tg_dstar_count_pages(dstar) + SPARE_PAGES;
    } else if (dstar->pages_used > memo->most_pages) {
        tg_dstar_drop_blank_pages(dstar);
        rebuild_queue(dstar);
    }
    if (dstar->pages_used > memo->most_pages) {
        memo->width = 0;
    }
}

bool tg_dstar_find(tg_dstar *dstar, const tg_node_query *query, tg_route *route) {
    const tg_navmap *map = query->map;
    const tg_dstar_memo fresh = {.width = map->world->width,
                                 .height = map->world->height,
                                 .radius = map->radius,
                                 .goal = query->goal,
                                 .anchor = query->goal};
    /* The log of one map says nothing of another. */
    dstar->is_derived = dstar->is_derived && dstar->map == map;
    dstar->map = map;
    if (!is_worth_repairing(dstar, query) && !tg_dstar_reset(dstar, fresh)) {
        return false;
    }
    follow_query(dstar, query);
    route->expanded = repair(dstar, query->budget);
    route->is_unfinished = route->expanded >= query->budget;
    const bool has_way = !route->is_unfinished && tg_dstar_g(dstar, query->start) != TG_DSTAR_FAR;
    if (!route->is_unfinished) {
        limit_memory(dstar);
    }
    if (dstar->out_of_memory || (has_way && !trace(dstar, route))) {
        dstar->memo.width = 0;
        return false;
    }
    return true;
}
