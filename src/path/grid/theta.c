/* Theta* (Nash, Daniel, Koenig and Felner, 2007) and Lazy Theta* (Nash, Koenig and Tovey, 2010): A*
 * over corners, in which a corner takes its neighbour's parent when it can see it. Theta* looks as
 * it queues a corner; Lazy Theta* assumes so, and looks as it expands it. */
#include "path/grid/corners.h"
#include "path/grid/planners.h"

/* A corner or the start, with the cost of getting there. */
typedef struct waypoint {
    tg_node corner;
    uint32_t shape;
    tg_point point;
    int64_t cost;
} waypoint;

typedef struct theta {
    tg_frontier *frontier;
    tg_corners corners;
    const tg_obstacles *obstacles;
    tg_node goal_node;
    tg_point start, goal;
    int64_t best;        /* the cost of the best route so far */
    tg_node best_parent; /* and its last bend */
} theta;

TG_ALWAYS_INLINE int64_t span_of(tg_point a, tg_point b) {
    return (int64_t)sqrt((double)tg_distance_squared(a, b));
}

TG_ALWAYS_INLINE uint64_t *mark_at(const theta *search, tg_node corner) {
    return &search->frontier->marks[tg_frontier_index(search->frontier, corner)];
}

TG_ALWAYS_INLINE tg_node *parent_at(const theta *search, tg_node corner) {
    return &search->frontier->parents[tg_frontier_index(search->frontier, corner)];
}

TG_ALWAYS_INLINE waypoint waypoint_at(const theta *search, tg_node corner) {
    if (corner == TG_FROM_START) {
        return (waypoint){TG_FROM_START, 0, search->start, 0};
    }
    const uint32_t shape = tg_corner_shape(&search->corners, corner);
    return (waypoint){corner, shape, tg_corner_point(&search->corners, corner, shape),
                      tg_mark_cost(search->frontier, *mark_at(search, corner))};
}

/* Whether a corner is known to see a parent. The direction bits of a mark are free to say so. */
enum {
    SEEN = 1
};

enum {
    MOST_PAIRS = 8 /* past which it is quicker to sweep the whole line */
};

TG_ALWAYS_INLINE bool is_known_to_see(const theta *search, tg_node corner, tg_node parent) {
    const uint64_t mark = *mark_at(search, corner);
    return (mark & SEEN) & tg_mark_is_current(search->frontier, mark) &
           (*parent_at(search, corner) == parent);
}

/* The line back from a corner in the open passes between pairs of corners. If both of a pair see
 * the parent so does the line from there, since no cell fits in the sliver between their lines. */
TG_ALWAYS_INLINE bool is_flanked_by_sight(const theta *search, const waypoint *parent,
                                          const waypoint *to) {
    const tg_fixed x = parent->point.x - to->point.x;
    const tg_fixed y = parent->point.y - to->point.y;
    const tg_node across = tg_node_at(x < 0 ? -1 : 1, 0);
    const tg_node down = tg_node_at(0, y < 0 ? -1 : 1);
    const tg_node along = abs(x) > abs(y) ? across : down;
    const tg_node aside = across + down - along;
    const tg_fixed run = tg_max(abs(x), abs(y));
    const tg_fixed rise = tg_min(abs(x), abs(y));
    tg_node flank = to->corner;
    tg_fixed drift = 0;
    for (int32_t pairs = tg_min((run - 1) / TG_ONE, MOST_PAIRS); pairs > 0; pairs--) {
        drift += rise;
        const bool crosses = drift > run;
        drift -= crosses ? run : 0;
        flank += along + (crosses ? aside : 0);
        const bool one_sees = is_known_to_see(search, flank, parent->corner);
        const bool both_see = is_known_to_see(search, flank + aside, parent->corner) & one_sees;
        if (both_see && !search->corners.inset) {
            return true;
        }
        if (tg_corner_shape(&search->corners, flank) |
            tg_corner_shape(&search->corners, flank + aside)) {
            return false;
        }
        if (both_see) {
            return true;
        }
    }
    return false;
}

/* A circle might fit in a sliver. */
TG_ALWAYS_INLINE bool sees(const theta *search, const waypoint *parent, const waypoint *to) {
    return (!to->shape && !search->obstacles->circles && is_flanked_by_sight(search, parent, to)) ||
           tg_sight_joins(search->obstacles, parent->point, to->point);
}

TG_ALWAYS_INLINE void adopt(theta *search, const waypoint *child, tg_node parent, int64_t cost,
                            bool seen) {
    *mark_at(search, child->corner) = tg_mark_of(search->frontier, cost) | (seen ? SEEN : 0);
    *parent_at(search, child->corner) = parent;
    tg_frontier_push(search->frontier, child->corner, cost + span_of(child->point, search->goal));
}

TG_ALWAYS_INLINE void relax(theta *search, const waypoint *parent, const waypoint *here,
                            const waypoint *next, bool lazy) {
    const int64_t direct = parent->cost + span_of(parent->point, next->point);
    if (direct >= next->cost) {
        return;
    }
    if (lazy || sees(search, parent, next)) {
        adopt(search, next, parent->corner, direct, !lazy);
        return;
    }
    const int64_t bent = here->cost + span_of(here->point, next->point);
    if (bent < next->cost) {
        adopt(search, next, here->corner, bent, true);
    }
}

/* For a corner that cannot see the parent it assumed: takes the best neighbour that is expanded. */
static void fall_back(theta *search, const waypoint *here) {
    tg_node parent = TG_FROM_START;
    int64_t best = INT64_MAX;
    for (uint32_t moves = search->corners.moves[here->shape]; moves; moves &= moves - 1) {
        const tg_node corner = tg_node_step(here->corner, tg_lowest_bit(moves));
        if (!tg_mark_is_expanded(search->frontier, *mark_at(search, corner))) {
            continue;
        }
        const waypoint other = waypoint_at(search, corner);
        const int64_t cost = other.cost + span_of(other.point, here->point);
        if (cost < best &&
            tg_corners_join(&search->corners, here->shape, tg_lowest_bit(moves), other.shape)) {
            parent = corner;
            best = cost;
        }
    }
    /* A change of the map while the search was paused may have left it none. */
    if (best != INT64_MAX) {
        adopt(search, here, parent, best, true);
    }
}

static void try_goal(theta *search, const waypoint *parent, const waypoint *here) {
    const waypoint *last =
        tg_sight_joins(search->obstacles, parent->point, search->goal) ? parent : here;
    const int64_t cost = last->cost + span_of(last->point, search->goal);
    if (cost < search->best) {
        search->best = cost;
        search->best_parent = last->corner;
    }
}

/* A bit for each neighbour that is expanded, or has this parent already. Branches here would be
 * mispredicted, so there are none. */
TG_ALWAYS_INLINE uint32_t settled_neighbours(const theta *search, tg_node corner, tg_node parent) {
    const tg_frontier *frontier = search->frontier;
    const size_t index = tg_frontier_index(frontier, corner);
    uint32_t settled = 0;
    for (int32_t direction = 0; direction < TG_DIRECTIONS; direction++) {
        const size_t other =
            index + (size_t)tg_step_y[direction] * frontier->stride + (size_t)tg_step_x[direction];
        const uint64_t mark = frontier->marks[other];
        const uint32_t has_no_use =
            ((mark & TG_MARK_EXPANDED) != 0) | (frontier->parents[other] == parent);
        settled |= (has_no_use & tg_mark_is_current(frontier, mark)) << direction;
    }
    return settled;
}

/* Yields whether the corner was expanded, and not queued again. */
TG_ALWAYS_INLINE bool expand(theta *search, tg_node corner, bool lazy) {
    const waypoint here = waypoint_at(search, corner);
    const waypoint parent = waypoint_at(search, *parent_at(search, corner));
    if (search->best != INT64_MAX &&
        here.cost + span_of(here.point, search->goal) >= search->best) {
        return false;
    }
    if (lazy && !(*mark_at(search, corner) & SEEN) && !sees(search, &parent, &here)) {
        fall_back(search, &here);
        return false;
    }
    *mark_at(search, corner) |= TG_MARK_EXPANDED | SEEN;
    if (((corner - search->goal_node) & ~tg_node_at(1, 1)) == 0) {
        try_goal(search, &parent, &here);
    }
    uint32_t moves = search->corners.moves[here.shape];
    for (moves &= ~settled_neighbours(search, corner, parent.corner); moves; moves &= moves - 1) {
        const int32_t direction = tg_lowest_bit(moves);
        const waypoint next = waypoint_at(search, tg_node_step(corner, direction));
        if (tg_corners_join(&search->corners, here.shape, direction, next.shape)) {
            relax(search, &parent, &here, &next, lazy);
        }
    }
    return true;
}

TG_ALWAYS_INLINE uint64_t run(theta *search, bool lazy, uint64_t budget) {
    uint64_t expanded = 0;
    for (tg_node corner = 0;
         expanded < budget && tg_frontier_pop(search->frontier, search->best, &corner);) {
        expanded += !(*mark_at(search, corner) & TG_MARK_EXPANDED) && expand(search, corner, lazy);
    }
    return expanded;
}

static void leave_start(theta *search, tg_node start) {
    for (int32_t i = 0; i < 4; i++) {
        const waypoint first = waypoint_at(search, start + tg_node_at(i % 2, i / 2));
        if (search->corners.moves[first.shape]) {
            adopt(search, &first, TG_FROM_START, span_of(search->start, first.point), true);
        }
    }
}

/* Draws each bend in to touch its wall, where the search kept further off and there is room. */
static bool trace_back(const theta *search, tg_route *route) {
    const tg_navmap *map = search->corners.map;
    const tg_corners tight = tg_corners_of(map, tg_corners_tight_inset(map));
    tg_point last = search->goal;
    bool fits = tg_route_extend(route, last);
    size_t most_bends = search->frontier->node_count; /* a damaged snapshot may hold a circle */
    for (tg_node corner = search->best_parent; fits && corner != TG_FROM_START && most_bends--;) {
        const waypoint bend = waypoint_at(search, corner);
        const tg_point nearer = tg_corner_point(&tight, corner, bend.shape);
        corner = *parent_at(search, corner);
        const bool has_room =
            tight.inset != search->corners.inset && tg_navmap_line_is_clear(map, last, nearer) &&
            tg_navmap_line_is_clear(map, nearer, waypoint_at(search, corner).point);
        last = has_room ? nearer : bend.point;
        fits = tg_route_extend(route, last);
    }
    fits = fits && tg_route_extend(route, search->start);
    tg_route_reverse(route);
    return fits;
}

bool tg_theta_find(tg_frontier *frontier, const tg_node_query *query, bool lazy, tg_route *route) {
    const tg_navmap *map = query->map;
    theta search = {.frontier = frontier,
                    .corners = tg_corners_of(map, tg_corners_safe_inset(map)),
                    .obstacles = &map->obstacles,
                    .goal_node = query->goal,
                    .start = tg_lattice_point(map, query->start),
                    .goal = tg_lattice_point(map, query->goal)};
    if (!query->resumes) {
        if (!tg_frontier_begin(frontier, tg_world_all(map->world),
                               span_of(search.start, search.goal), true)) {
            return false;
        }
        if (tg_sight_joins(search.obstacles, search.start, search.goal)) {
            frontier->best = 0;
        } else {
            leave_start(&search, query->start);
        }
    }
    search.best = frontier->best;
    search.best_parent = frontier->best_parent;
    route->expanded = lazy ? run(&search, true, query->budget) : run(&search, false, query->budget);
    frontier->best = search.best;
    frontier->best_parent = search.best_parent;
    route->is_unfinished = route->expanded >= query->budget;
    if (frontier->out_of_memory || route->is_unfinished || search.best == INT64_MAX) {
        return !frontier->out_of_memory;
    }
    const bool fits = trace_back(&search, route);
    route->cost = tg_route_measure(route);
    return fits;
}
