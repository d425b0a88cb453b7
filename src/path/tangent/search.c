#include "path/tangent/search.h"

#define KEYS_PER_CELL 16777216.0
#define FIRST_DETOUR 0.004
#define DETOUR_GROWTH 3

typedef struct dp_query {
    tg_dp_search *search;
    const tg_scene *scene;
    tg_xy from, to;
    double bound; /* ways longer than this are not looked at */
    bool bound_reached;
} dp_query;

static tg_rim rim_of(const dp_query *q, const tg_arrival *arrival) {
    if (arrival->obstacle == TG_DP_END) {
        return (tg_rim){q->to, 0, arrival->heading, 1};
    }
    TG_ASSERT(arrival->obstacle < q->scene->obstacles.count);
    const tg_obstacle *o = &q->scene->obstacles.items[arrival->obstacle];
    return (tg_rim){o->low, o->radius, arrival->heading, arrival->side};
}

static tg_rim reversed(tg_rim rim) {
    return (tg_rim){rim.centre, rim.radius, tg_xy_scale(rim.heading, -1), -rim.side};
}

static bool offer(dp_query *q, uint32_t before, const tg_tangent *tangent) {
    tg_dp_search *search = q->search;
    TG_ASSERT(before < search->solved.count && tangent->length >= 0);
    const tg_solved *from = &search->solved.items[before];
    tg_arrival arrival = {tangent->heading, from->arrival.cost + tangent->length, tangent->obstacle,
                          tangent->side, before};
    const tg_rim rim = rim_of(q, &arrival);
    const double rest = tg_xy_distance(tg_rim_point(&rim), q->to);
    if (arrival.cost + rest > q->bound) {
        q->bound_reached = true;
        return true;
    }
    arrival.cost += from->rim.radius * tg_turn_angle(tangent->turn);
    const tg_heap_entry entry = {(int64_t)((arrival.cost + rest) * KEYS_PER_CELL), 0,
                                 (uint32_t)search->arrivals.count};
    return search->arrivals.count < UINT32_MAX && tg_heap_push(&search->open, entry) &&
           TG_PUSH(search->arrivals, arrival);
}

/* Draws a line from a state to the goal, and to each side of all that it can see. */
static bool expand(dp_query *q, uint32_t index) {
    tg_dp_search *search = q->search;
    const tg_solved *state = &search->solved.items[index];
    tg_horizon horizon = {state->free_ahead, q->to, q->bound - state->arrival.cost, false};
    tg_tangent home = {.obstacle = TG_DP_END};
    search->expanded++;
    if (tg_rim_tangent(&state->rim, q->to, 0, 1, &home) && home.turn <= horizon.turn &&
        !offer(q, index, &home)) {
        return false;
    }
    bool ok = tg_sight_look(&search->sight, q->scene, &state->rim, &horizon);
    q->bound_reached |= horizon.reached;
    for (size_t i = 0; ok && i < search->sight.tangents.count; i++) {
        ok = offer(q, index, &search->sight.tangents.items[i]);
    }
    return ok;
}

/* Whether going along the rim from a solved state gets to this place as cheaply. A tie counts only
 * if that state goes the same way, since it then has every way on that this one has. */
static bool is_beaten_by(const tg_solved *rival, const tg_rim *rim, double cost) {
    const bool same_way = rival->rim.side == rim->side;
    const double turn = tg_rim_turn(&rival->rim, same_way ? rim->heading : reversed(*rim).heading);
    const double lead = cost - rival->arrival.cost + (same_way ? TG_DP_TOUCH : -TG_DP_TOUCH);
    if (turn <= rival->free_ahead && rim->radius * tg_turn_angle(turn) <= lead) {
        return true;
    }
    return TG_FULL_TURN - turn <= rival->free_behind &&
           rim->radius * tg_turn_angle(TG_FULL_TURN - turn) < lead - 2 * TG_DP_TOUCH;
}

static bool is_beaten(const dp_query *q, const tg_arrival *arrival, const tg_rim *rim) {
    const tg_solved *solved = q->search->solved.items;
    for (uint32_t i = q->search->latest.items[arrival->obstacle]; i; i = solved[i].sibling) {
        if (is_beaten_by(&solved[i], rim, arrival->cost)) {
            return true;
        }
    }
    return false;
}

static double free_turn(const dp_query *q, const tg_obstacle *o, tg_rim rim) {
    const double turn = tg_rim_free_turn(q->scene, &rim);
    if (!o->facing_x) {
        return turn;
    }
    /* A corner's rim ends where the heading runs along its next face. */
    const tg_xy face = o->facing_x * o->facing_y * rim.side > 0 ? (tg_xy){-o->facing_x, 0}
                                                                : (tg_xy){0, -o->facing_y};
    return tg_lesser(turn, tg_rim_turn(&rim, face) + TG_DP_STRAIGHT);
}

static bool solve(dp_query *q, const tg_arrival *arrival, tg_rim rim) {
    tg_dp_search *search = q->search;
    const tg_solved *before = &search->solved.items[arrival->before];
    const uint32_t index = (uint32_t)search->solved.count;
    tg_solved state = {.arrival = *arrival, .rim = rim, .stage = before->stage};
    search->found = arrival->obstacle == TG_DP_END;
    if (search->found) {
        return TG_PUSH(search->solved, state);
    }
    const tg_obstacle *obstacles = q->scene->obstacles.items;
    const tg_obstacle *o = &obstacles[arrival->obstacle];
    state.free_ahead = free_turn(q, o, rim);
    state.free_behind = free_turn(q, o, reversed(rim));
    state.stage += !arrival->before || obstacles[before->arrival.obstacle].cluster != o->cluster;
    state.sibling = search->latest.items[arrival->obstacle];
    if (!TG_PUSH(search->solved, state)) {
        return false;
    }
    search->latest.items[arrival->obstacle] = index;
    return expand(q, index);
}

static void forget(tg_dp_search *search) {
    for (size_t i = 0; i < search->solved.count; i++) {
        if (search->solved.items[i].arrival.obstacle != TG_DP_END) {
            search->latest.items[search->solved.items[i].arrival.obstacle] = 0;
        }
    }
    search->solved.count = search->arrivals.count = search->open.count = 0;
    search->found = false;
}

static bool add_start(dp_query *q) {
    const tg_solved start = {.arrival = {.heading = {1, 0}, .obstacle = TG_DP_END},
                             .rim = {q->from, 0, {1, 0}, 1},
                             .free_ahead = TG_FULL_TURN};
    forget(q->search);
    return TG_PUSH(q->search->solved, start);
}

/* A tangent is checked only when it leaves the heap, which most never do. */
static bool search_within_bound(dp_query *q) {
    tg_dp_search *search = q->search;
    bool ok = add_start(q) && expand(q, 0);
    while (ok && search->open.count && !search->found) {
        const tg_arrival arrival = search->arrivals.items[tg_heap_pop(&search->open).node];
        const tg_rim rim = rim_of(q, &arrival);
        if (arrival.cost > q->bound) {
            q->bound_reached = true;
        } else if ((arrival.obstacle == TG_DP_END || !is_beaten(q, &arrival, &rim)) &&
                   tg_scene_line_is_clear(q->scene, tg_dp_departure(search, &arrival),
                                          tg_rim_point(&rim))) {
            ok = solve(q, &arrival, rim);
        }
    }
    return ok;
}

static bool go_straight(dp_query *q, double length) {
    const tg_arrival arrival = {{1, 0}, length, TG_DP_END, 1, 0};
    return add_start(q) && solve(q, &arrival, rim_of(q, &arrival));
}

static bool make_room(tg_dp_search *search, size_t obstacle_count) {
    if (!TG_RESERVE(search->latest, obstacle_count)) {
        return false;
    }
    while (search->latest.count < obstacle_count) {
        search->latest.items[search->latest.count++] = 0;
    }
    return true;
}

void tg_dp_search_reset(tg_dp_search *search) {
    forget(search);
    search->expanded = 0;
}

bool tg_dp_search_run(tg_dp_search *search, tg_scene *scene, tg_xy from, tg_xy to) {
    TG_ASSERT(scene->revision == scene->world->revision && !search->solved.count);
    dp_query q = {search, scene, from, to, 0, true};
    const double straight = tg_xy_distance(from, to);
    if (tg_scene_line_is_clear(scene, from, to)) {
        return go_straight(&q, straight);
    }
    if (tg_scene_separates(scene, from, to)) {
        return true;
    }
    /* Looking only where a short detour could lead is so much cheaper that it pays to try again. */
    double detour = straight * FIRST_DETOUR + scene->bin_side / 8;
    bool ok = make_room(search, scene->obstacles.count);
    while (ok && q.bound_reached && !search->found) {
        q.bound = detour < straight / 8 ? straight + detour : INFINITY;
        q.bound_reached = false;
        ok = search_within_bound(&q);
        detour *= DETOUR_GROWTH;
    }
    return ok;
}

void tg_dp_search_free(tg_dp_search *search) {
    tg_free(search->solved.items);
    tg_free(search->arrivals.items);
    tg_free(search->open.items);
    tg_free(search->latest.items);
    tg_sight_free(&search->sight);
}
