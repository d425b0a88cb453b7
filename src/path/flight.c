#include "path/flight.h"

enum {
    TIGHTEN_ROUNDS = 4,
    WIDEN_ROUNDS = 3,
    PUSHES = 3,      /* of one point in a round */
    HALVINGS = 4,    /* of a move that fails */
    LONGEST_RUN = 64 /* points that one leg may replace */
};

/* Covers the rounding of points to fixed point. */
static const double SLACK = 2.0 / TG_ONE;

double tg_flight_clearance(const tg_flight *flight, tg_vec3 a, tg_vec3 b, double most) {
    const tg_sky *sky = flight->known.sky;
    const double border = tg_lesser(tg_sky_border_gap(sky, a), tg_sky_border_gap(sky, b));
    return tg_sky_gap(&flight->known, a, b, tg_lesser(most, border));
}

static double clearance_at(const tg_flight *flight, tg_vec3 point, double most) {
    return tg_flight_clearance(flight, point, point, most);
}

static bool is_end(const tg_flight *flight, tg_vec3 point) {
    return tg_vec3_distance(point, flight->start) == 0 ||
           tg_vec3_distance(point, flight->goal) == 0;
}

bool tg_flight_allows(const tg_flight *flight, tg_vec3 a, tg_vec3 b, double clearance) {
    const double kept = tg_flight_clearance(flight, a, b, clearance);
    if (kept < flight->radius - SLACK) {
        return false;
    }
    return kept >= clearance - SLACK ||
           (is_end(flight, a) && kept >= clearance_at(flight, a, clearance) - SLACK) ||
           (is_end(flight, b) && kept >= clearance_at(flight, b, clearance) - SLACK);
}

/* As much of a clearance as can be asked for at a point: it grows away from the ends. */
static double demand_at(const tg_flight *flight, tg_vec3 point, double clearance) {
    const double from_start = flight->start_clearance + tg_vec3_distance(point, flight->start) / 2;
    const double from_goal = flight->goal_clearance + tg_vec3_distance(point, flight->goal) / 2;
    return tg_lesser(clearance, tg_lesser(from_start, from_goal));
}

/* How far along a leg to look next: finely where it is tight, and far where nothing is near. */
static double stride(const tg_flight *flight, double clearance) {
    const double near = (tg_lesser(clearance, flight->wanted) - flight->radius) / 2;
    return tg_greater(tg_greater(near, flight->cell / 2), clearance - flight->wanted);
}

static bool leg_is_roomy(const tg_flight *flight, tg_vec3 a, tg_vec3 b, double clearance,
                         double share) {
    const double radius = flight->radius;
    const double enough = radius + (clearance - radius) * share;
    if (tg_flight_clearance(flight, a, b, enough) >= enough) {
        return true;
    }
    const double length = tg_vec3_distance(a, b);
    for (double along = 0; along < length;) {
        const tg_vec3 point = tg_vec3_mix(a, b, along / length);
        const double found = clearance_at(flight, point, flight->wanted + length);
        if (found - radius < (demand_at(flight, point, clearance) - radius) * share) {
            return false;
        }
        along += stride(flight, found);
    }
    return true;
}

bool tg_way_is_roomy(const tg_flight *flight, const tg_way *way, double clearance) {
    for (size_t i = 1; i < way->count; i++) {
        if (!leg_is_roomy(flight, way->items[i - 1], way->items[i], clearance, 0.7)) {
            return false;
        }
    }
    return true;
}

double tg_way_length(const tg_way *way) {
    double length = 0;
    for (size_t i = 1; i < way->count; i++) {
        length += tg_vec3_distance(way->items[i - 1], way->items[i]);
    }
    return length;
}

void tg_way_reverse(tg_way *way) {
    for (size_t i = 0; i < way->count / 2; i++) {
        const tg_vec3 point = way->items[i];
        way->items[i] = way->items[way->count - 1 - i];
        way->items[way->count - 1 - i] = point;
    }
}

/* ---- Tightening ---- */

static bool allows_turn(const tg_flight *flight, tg_vec3 a, tg_vec3 turn, tg_vec3 b,
                        double clearance) {
    return tg_flight_allows(flight, a, turn, clearance) &&
           tg_flight_allows(flight, turn, b, clearance);
}

static tg_vec3 pull(const tg_flight *flight, tg_vec3 a, tg_vec3 turn, tg_vec3 b, tg_vec3 toward,
                    double clearance) {
    const double length = tg_vec3_distance(a, turn) + tg_vec3_distance(turn, b);
    for (int i = 0; i < HALVINGS; i++) {
        const tg_vec3 moved = tg_vec3_snap(tg_vec3_mix(turn, toward, 1.0 / (1 << i)));
        if (tg_vec3_distance(a, moved) + tg_vec3_distance(moved, b) < length - flight->cell / 64 &&
            allows_turn(flight, a, moved, b, clearance)) {
            return moved;
        }
    }
    return turn;
}

/* A turn slides along the edge of a box, which is an axis, or along one of its legs. */
static tg_vec3 tighten_turn(const tg_flight *flight, tg_vec3 a, tg_vec3 turn, tg_vec3 b,
                            double clearance) {
    for (int axis = 0; axis < 3; axis++) {
        const double before = tg_vec3_distance(a, turn);
        const double share = before > 0 ? before / (before + tg_vec3_distance(turn, b)) : 0;
        tg_vec3 toward = turn;
        toward.on[axis] = tg_vec3_mix(a, b, share).on[axis];
        turn = pull(flight, a, turn, b, toward, clearance);
    }
    turn = pull(flight, a, turn, b, tg_vec3_project(turn, a, b), clearance);
    turn = pull(flight, a, turn, b, a, clearance);
    return pull(flight, a, turn, b, b, clearance);
}

static void drop_needless_turns(const tg_flight *flight, tg_way *way, double clearance) {
    size_t kept = 1;
    for (size_t i = 1; i < way->count; i++) {
        while (kept > 1 &&
               tg_flight_allows(flight, way->items[kept - 2], way->items[i], clearance)) {
            kept--;
        }
        way->items[kept++] = way->items[i];
    }
    way->count = kept;
}

void tg_way_tighten(const tg_flight *flight, tg_way *way, double clearance) {
    drop_needless_turns(flight, way, clearance);
    for (int round = 0; round < TIGHTEN_ROUNDS; round++) {
        for (size_t i = 1; i + 1 < way->count; i++) {
            way->items[i] = tighten_turn(flight, way->items[i - 1], way->items[i],
                                         way->items[i + 1], clearance);
        }
        drop_needless_turns(flight, way, clearance);
    }
}

/* ---- Widening ---- */

/* How much the things within a clearance of a point crowd it. The nearest weigh by far the most. */
typedef struct crowding {
    const tg_flight *flight;
    tg_vec3 point;
    double clearance;
    double total;
    double shortfall; /* of the nearest */
    tg_vec3 push;
} crowding;

static void add_pressure(crowding *c, tg_vec3 foot, double rounding) {
    const double distance = tg_vec3_distance(foot, c->point);
    const double gap = distance - rounding;
    if (gap >= c->clearance) {
        return;
    }
    const double spare = tg_greater(gap - c->flight->radius, 0) + c->flight->cell / 8;
    const double pressure = (c->clearance - gap) / spare;
    c->total += pressure * pressure;
    c->shortfall = tg_greater(c->shortfall, c->clearance - gap);
    if (distance > 0) {
        c->push = tg_vec3_step(c->push, tg_vec3_between(foot, c->point),
                               pressure / (spare * spare * distance));
    }
}

static bool add_solid(void *user, uint32_t id) {
    crowding *c = user;
    const tg_solid *solid = &c->flight->known.sky->solids[id];
    add_pressure(c, tg_extent_clamp(&solid->core, c->point), solid->rounding);
    return true;
}

static crowding crowding_at(const tg_flight *flight, tg_vec3 point, double clearance) {
    crowding c = {.flight = flight, .point = point, .clearance = clearance};
    tg_sky_visit(&flight->known, &(tg_extent){point, point}, clearance, add_solid, &c);
    for (int face = 0; face < 6; face++) {
        tg_vec3 foot = point;
        foot.on[face / 2] = face % 2 ? flight->known.sky->whole.high.on[face / 2] : 0;
        add_pressure(&c, foot, 0);
    }
    return c;
}

/* Moves only across the way, or a point would slide out of the gap that it marks. */
static tg_vec3 push_aside(const tg_flight *flight, tg_vec3 a, tg_vec3 point, tg_vec3 b,
                          tg_vec3 heading) {
    crowding here = crowding_at(flight, point, demand_at(flight, point, flight->wanted));
    const double heading_squared = tg_vec3_dot(heading, heading);
    for (int push = 0; push < PUSHES && heading_squared > 0; push++) {
        const tg_vec3 across =
            tg_vec3_step(here.push, heading, -tg_vec3_dot(here.push, heading) / heading_squared);
        const double strength = tg_vec3_length(across);
        if (strength <= tg_vec3_length(here.push) / 16) {
            break;
        }
        bool moved = false;
        for (int i = 0; i <= HALVINGS && !moved; i++) {
            const double step = here.shortfall / (1 << i) / strength;
            const crowding there = crowding_at(
                flight, tg_vec3_snap(tg_vec3_step(here.point, across, step)), here.clearance);
            moved =
                there.total < here.total && allows_turn(flight, a, there.point, b, flight->least);
            here = moved ? there : here;
        }
        if (!moved) {
            break;
        }
    }
    return here.point;
}

/* Adds points wherever the way is short of room. */
static bool subdivide(const tg_flight *flight, const tg_way *way, tg_way *fine) {
    fine->count = 0;
    for (size_t i = 0; i + 1 < way->count; i++) {
        const tg_vec3 a = way->items[i];
        const tg_vec3 b = way->items[i + 1];
        const double length = tg_vec3_distance(a, b);
        if (!TG_PUSH(*fine, a)) {
            return false;
        }
        for (double along = stride(flight, clearance_at(flight, a, flight->wanted));
             along < length;) {
            const tg_vec3 point = tg_vec3_snap(tg_vec3_mix(a, b, along / length));
            const double found = clearance_at(flight, point, flight->wanted + length);
            if (found < flight->wanted && !TG_PUSH(*fine, point)) {
                return false;
            }
            along += stride(flight, found);
        }
    }
    return TG_PUSH(*fine, way->items[way->count - 1]);
}

static void push_all_aside(const tg_flight *flight, tg_way *way) {
    tg_vec3 before = way->items[0]; /* as it was */
    for (size_t i = 1; i + 1 < way->count; i++) {
        const tg_vec3 heading = tg_vec3_between(before, way->items[i + 1]);
        before = way->items[i];
        way->items[i] = push_aside(flight, way->items[i - 1], before, way->items[i + 1], heading);
    }
}

/* Whether one leg can stand for a run of points, with little loss of room. */
static bool can_join(const tg_flight *flight, const tg_vec3 *run, size_t last) {
    if (!tg_flight_allows(flight, run[0], run[last], flight->least)) {
        return false;
    }
    bool stays_close = true;
    for (size_t i = 1; i < last && stays_close; i++) {
        const double lost = tg_vec3_offset(run[i], run[0], run[last]);
        const double needed = flight->radius + 6 * lost;
        stays_close = lost < SLACK ||
                      (needed <= flight->wanted && clearance_at(flight, run[i], needed) >= needed);
    }
    return stays_close || leg_is_roomy(flight, run[0], run[last], flight->wanted, 0.9);
}

static bool simplify(const tg_flight *flight, const tg_way *fine, tg_way *way) {
    way->count = 0;
    for (size_t i = 0; i < fine->count;) {
        if (!TG_PUSH(*way, fine->items[i])) {
            return false;
        }
        size_t run = 1;
        while (i + run + 1 < fine->count && run < LONGEST_RUN &&
               can_join(flight, fine->items + i, run + 1)) {
            run++;
        }
        i += run;
    }
    return true;
}

bool tg_way_widen(const tg_flight *flight, tg_way *way, tg_way *spare) {
    for (int round = 0; round < WIDEN_ROUNDS; round++) {
        if (!subdivide(flight, way, spare)) {
            return false;
        }
        push_all_aside(flight, spare);
        if (!simplify(flight, spare, way)) {
            return false;
        }
    }
    return true;
}
