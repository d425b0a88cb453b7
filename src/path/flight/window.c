/* Steering a leader: when to fly straight, how far along its route it is, and when to plan. A route
 * always runs to the goal, clear of all that is known, so only fresh solids can undo it. */
#include "path/flight/window_state.h"

enum {
    LEGS_AHEAD = 16 /* that a leader may have flown between two calls */
};

tg_window *tg_window_create(const tg_sky *sky) {
    tg_window *window = tg_allocate(1, sizeof *window);
    if (!window) {
        return NULL;
    }
    window->sky = sky;
    window->is_fresh = tg_allocate(sky->count, sizeof *window->is_fresh);
    if (!window->is_fresh) {
        tg_free(window);
        return NULL;
    }
    return window;
}

void tg_window_destroy(tg_window *window) {
    if (window) {
        tg_window_grid_free(&window->grid);
        tg_detour_free(&window->detour);
        tg_free(window->way.items);
        tg_free(window->other.items);
        tg_free(window->spare.items);
        tg_free(window->fresh.items);
        tg_free(window->is_fresh);
        tg_free(window);
    }
}

tg_fixed tg_window_suited_cell(uint32_t size, double radius, double speed, double acceleration) {
    /* Half a second's flight until the next plan acts, and then the distance to brake. */
    const double ahead = speed / 2 + (acceleration > 0 ? speed * speed / (2 * acceleration) : 0);
    const double cell = tg_greater(tg_greater(1, 2 * radius), 2 * ahead / size);
    return tg_to_fixed(tg_lesser(cell, 256));
}

static void set_start(tg_flight *flight, tg_vec3 start) {
    flight->start = start;
    flight->start_clearance = tg_flight_clearance(flight, start, start, flight->wanted);
}

/* All but what is known, and the clearance of the ends. */
static tg_flight flight_of(const tg_sky *sky, const tg_window_query *query, tg_point start,
                           tg_point goal) {
    tg_flight flight = {.start = tg_vec3_of(start), .goal = tg_vec3_of(goal)};
    const tg_vec3 size = sky->whole.high;
    const double narrowest = tg_lesser(size.on[0], tg_lesser(size.on[1], size.on[2]));
    flight.radius = tg_from_fixed(tg_max(query->radius, TG_WINDOW_LEAST_RADIUS));
    flight.cell = tg_from_fixed(tg_max(query->cell, TG_WINDOW_LEAST_CELL));
    flight.least = flight.radius + tg_from_fixed(tg_to_fixed(flight.cell / 8));
    const double room = tg_greater(tg_from_fixed(query->room), flight.cell / 2);
    flight.wanted = tg_greater(flight.least, tg_lesser(flight.radius + room, 0.4 * narrowest));
    return flight;
}

static tg_vec3 route_at(const tg_window_memory *memory, size_t index) {
    return tg_vec3_of(memory->route.items[index]);
}

static void drop_route(tg_window_memory *memory) {
    memory->route.count = 0;
    memory->stale = false;
    memory->cut_off = false;
}

/* Whether a leg has about all the room that is wanted, from solids alone. */
static bool is_wide_open(const tg_flight *flight, const tg_sky_view *view, tg_vec3 a, tg_vec3 b) {
    const double enough =
        tg_greater(flight->least, flight->radius + 0.9 * (flight->wanted - flight->radius));
    return tg_sky_gap(view, a, b, enough) >= enough;
}

/* Whether a point has moved only within the air that a failed search has covered. */
static bool is_same_air(const tg_flight *flight, tg_vec3 before, tg_vec3 now) {
    const double wide = flight->radius + flight->cell / 2;
    return tg_flight_clearance(flight, before, now, wide) >= wide;
}

static bool follow_end(const tg_flight *flight, tg_point *before, tg_vec3 now) {
    if (is_same_air(flight, tg_vec3_of(*before), now)) {
        *before = tg_vec3_point(now);
    }
    return tg_vec3_distance(tg_vec3_of(*before), now) < flight->cell;
}

static bool is_still_cut_off(tg_window_memory *memory, const tg_flight *flight) {
    return follow_end(flight, &memory->route.items[0], flight->start) &&
           follow_end(flight, &memory->goal, flight->goal);
}

/* A goal that has moved a little takes the end of the route with it. */
static void follow_goal(tg_window_memory *memory, const tg_flight *flight, double side) {
    const size_t last = memory->route.count - 1;
    if (tg_vec3_distance(route_at(memory, last), flight->goal) == 0) {
        return;
    }
    const double far = tg_greater(side, tg_vec3_distance(flight->start, flight->goal) / 2);
    const bool is_near = tg_vec3_distance(tg_vec3_of(memory->goal), flight->goal) <= far;
    if (is_near &&
        tg_flight_allows(flight, route_at(memory, last - 1), flight->goal, flight->least)) {
        memory->route.items[last] = tg_vec3_point(flight->goal);
    } else if (is_near && last > 1) {
        memory->stale = true;
    } else {
        drop_route(memory);
    }
}

static bool sees(const tg_flight *flight, tg_vec3 point) {
    return tg_flight_allows(flight, flight->start, point, flight->radius);
}

/* Drops the legs that are flown, or can be cut short. Returns whether the next point is in sight.
 */
static bool advance(tg_window_memory *memory, const tg_flight *flight) {
    const size_t count = memory->route.count;
    size_t next = 0;
    double nearest = INFINITY;
    for (size_t i = 1; i < count && i <= LEGS_AHEAD; i++) {
        const double offset =
            tg_vec3_offset(flight->start, route_at(memory, i - 1), route_at(memory, i));
        if (offset <= nearest && sees(flight, route_at(memory, i))) {
            nearest = offset;
            next = i;
        }
    }
    if (!next) {
        return false;
    }
    for (; next + 1 < count; next++) {
        const tg_vec3 after = route_at(memory, next + 1);
        const bool is_reached =
            tg_vec3_distance(flight->start, route_at(memory, next)) < flight->cell / 4;
        if (is_reached && sees(flight, after)) {
            continue;
        }
        if (!is_wide_open(flight, &flight->known, flight->start, after)) {
            break;
        }
        memory->route.items[next] = tg_vec3_point(flight->start);
    }
    memory->route.count -= next - 1;
    memmove(memory->route.items, memory->route.items + next - 1,
            memory->route.count * sizeof *memory->route.items);
    return true;
}

static bool is_crowded_by_fresh_solids(const tg_window *window, const tg_window_memory *memory,
                                       const tg_flight *flight) {
    const tg_sky_view fresh = {window->sky, false, window->fresh.items, window->fresh.count};
    for (size_t i = 1; fresh.count && i < memory->route.count; i++) {
        const tg_vec3 from = i == 1 ? flight->start : route_at(memory, i - 1);
        if (!is_wide_open(flight, &fresh, from, route_at(memory, i))) {
            return true;
        }
    }
    return false;
}

static bool plan_route(tg_window *window, tg_window_memory *memory, tg_flight flight, uint32_t size,
                       uint64_t *expanded) {
    const tg_point start = tg_vec3_point(flight.start);
    const bool can_go_back = memory->route.count && sees(&flight, route_at(memory, 0));
    flight.goal_clearance = tg_flight_clearance(&flight, flight.goal, flight.goal, flight.wanted);
    set_start(&flight, flight.start);
    bool ok = tg_window_find_way(window, &flight, size, expanded);
    /* A gap may be too narrow to search from; the way out is then the way in. */
    const bool goes_back = ok && !window->way.count && can_go_back &&
                           !is_same_air(&flight, route_at(memory, 0), flight.start);
    if (goes_back) {
        set_start(&flight, route_at(memory, 0));
        ok = tg_window_find_way(window, &flight, size, expanded);
    }
    if (!ok || !TG_RESERVE(memory->route, window->way.count + 1)) {
        return false;
    }
    drop_route(memory);
    memory->goal = tg_vec3_point(flight.goal);
    memory->cut_off = !window->way.count;
    memory->route.items[memory->route.count++] = start;
    for (size_t i = goes_back ? 0 : 1; i < window->way.count; i++) {
        memory->route.items[memory->route.count++] = tg_vec3_point(window->way.items[i]);
    }
    return true;
}

/* Brings the route up to date. It may search only if the window touches a solid. */
static bool update_route(tg_window *window, tg_window_memory *memory, const tg_flight *flight,
                         uint32_t size, bool touches, uint64_t *expanded) {
    if (memory->cut_off) {
        if (is_still_cut_off(memory, flight)) {
            return true;
        }
        drop_route(memory);
    }
    if ((!touches && !memory->route.count) ||
        is_wide_open(flight, &flight->known, flight->start, flight->goal)) {
        drop_route(memory);
        return true;
    }
    if (memory->route.count) {
        follow_goal(memory, flight, size * flight->cell);
    }
    const bool is_sound = memory->route.count && advance(memory, flight) && !memory->stale &&
                          !is_crowded_by_fresh_solids(window, memory, flight);
    return is_sound || !touches || plan_route(window, memory, *flight, size, expanded);
}

static void add_point(tg_window_plan *plan, tg_point point, tg_point goal) {
    TG_ASSERT(plan->count < TG_WINDOW_POINTS);
    plan->points[plan->count++] = point;
    plan->ends = tg_distance_squared(point, goal) == 0;
}

bool tg_window_steer(tg_window *window, tg_window_memory *memory, const tg_window_query *query,
                     tg_window_plan *plan) {
    *plan = (tg_window_plan){.status = THRONG_PATH_UNREACHABLE};
    tg_point start;
    tg_point goal;
    const tg_fixed radius = tg_max(query->radius, TG_WINDOW_LEAST_RADIUS);
    if (!tg_sky_nearest_free(window->sky, query->position, radius, &start) ||
        !tg_sky_nearest_free(window->sky, query->goal, radius, &goal)) {
        return true;
    }
    tg_flight flight = flight_of(window->sky, query, start, goal);
    const tg_extent box = tg_extent_around(flight.start, query->size * flight.cell / 2);
    bool touches;
    if (!tg_window_look(window, memory, box, flight.radius, 2 * (flight.radius + flight.cell),
                        &touches)) {
        return false;
    }
    flight.known = (tg_sky_view){window->sky, false, memory->known.items, memory->known.count};
    if (!update_route(window, memory, &flight, query->size, touches, &plan->expanded)) {
        return false;
    }
    if (memory->cut_off) {
        return true;
    }
    TG_ASSERT(memory->route.count != 1); /* only a leader that is cut off has such a route */
    plan->status = THRONG_PATH_OK;
    /* A body that only brushes an obstacle needs no step out of it. */
    if (tg_distance(start, query->position) > radius) {
        add_point(plan, start, goal);
    }
    if (!memory->route.count) {
        add_point(plan, goal, goal);
    }
    for (size_t i = 1; i < memory->route.count && plan->count < TG_WINDOW_POINTS; i++) {
        add_point(plan, memory->route.items[i], goal);
    }
    return true;
}
