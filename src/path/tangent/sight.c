/* Shadow casting. Bins are visited from near to far, while some open tangent passes through them,
 * and each obstacle closes a fan of tangents once the visit has gone beyond it. */
#include "path/tangent/sight.h"

#define HALF_DIAGONAL 0.70711

/* What is due. At one distance, bins come first. */
enum {
    BIN,
    SHADOW
};

typedef struct observer {
    tg_sight *sight;
    const tg_scene *scene;
    const tg_rim *rim;
    tg_horizon *horizon;
    tg_xy start;
    bool failed;
} observer;

/* Where a point lies from the centre, for one who heads along +x and turns toward +y. */
static tg_xy seen_at(const observer *v, tg_xy point) {
    return tg_xy_local(v->rim->heading, v->rim->side, tg_xy_minus(point, v->rim->centre));
}

/* The turn to the tangent that leaves a point this far to its inner side, or comes nearest that. */
static double turn_past(const observer *v, tg_xy seen, double aside) {
    double along = 0;
    return tg_turn(tg_xy_aim(seen, aside - v->rim->radius, &along));
}

/* The tangents that meet a disc. A fan whose end is below its start runs through turn 0. */
static tg_fan disc_fan(const observer *v, tg_xy seen, double radius) {
    return (tg_fan){turn_past(v, seen, radius), turn_past(v, seen, -radius)};
}

static bool is_open(const observer *v, tg_fan fan) {
    for (size_t i = 0; i < v->sight->open.count; i++) {
        const bool ends_after = v->sight->open.items[i].to >= fan.from;
        const bool starts_before = v->sight->open.items[i].from <= fan.to;
        if (fan.from <= fan.to ? ends_after && starts_before : ends_after || starts_before) {
            return true;
        }
    }
    return false;
}

/* The edges of a shadow stay open. */
static void close_turns(observer *v, double from, double to) {
    tg_sight *sight = v->sight;
    if (!TG_RESERVE(sight->open, sight->open.count + 1)) {
        v->failed = true;
        return;
    }
    tg_fan *open = sight->open.items;
    size_t first = 0;
    while (first < sight->open.count && open[first].to <= from) {
        first++;
    }
    size_t end = first;
    while (end < sight->open.count && open[end].from < to) {
        end++;
    }
    if (first == end) {
        return;
    }
    const tg_fan before = {open[first].from, from};
    const tg_fan after = {to, open[end - 1].to};
    const size_t kept = (size_t)(before.from <= before.to) + (size_t)(after.from <= after.to);
    memmove(&open[first + kept], &open[end], (sight->open.count - end) * sizeof *open);
    sight->open.count += first + kept - end;
    if (before.from <= before.to) {
        open[first++] = before;
    }
    if (after.from <= after.to) {
        open[first] = after;
    }
}

static void close_fan(observer *v, tg_fan fan) {
    if (fan.from < fan.to) {
        close_turns(v, fan.from, fan.to);
    } else if (fan.from > fan.to) {
        close_turns(v, fan.from, TG_FULL_TURN + 1);
        close_turns(v, -1, fan.to);
    }
}

/* `square` is that of a distance along the tangents. */
static void add_due(observer *v, double square, uint32_t kind, uint32_t index) {
    const tg_heap_entry entry = {(int64_t)(square * TG_ONE) + kind, kind, index};
    v->failed |= !tg_heap_push(&v->sight->due, entry);
}

static void add_shadow(observer *v, tg_fan fan, double square) {
    /* No shadow is wider than half a turn, unless rounding has crossed the edges of a thin one. */
    const double width = fan.to - fan.from + (fan.to < fan.from ? TG_FULL_TURN : 0);
    if (width < 3 && is_open(v, fan)) {
        add_due(v, square, SHADOW, (uint32_t)v->sight->shadows.count);
        v->failed |= !TG_PUSH(v->sight->shadows, fan);
    }
}

/* A little thinner than the obstacle, so that a tangent which grazes it stays open. */
static double shadow_radius(const tg_obstacle *o) {
    return o->radius - 8 * TG_DP_TOUCH;
}

static void add_disc_shadow(observer *v, const tg_obstacle *o, tg_xy centre) {
    const tg_xy seen = seen_at(v, centre);
    const double inside = v->rim->radius - shadow_radius(o);
    if (tg_xy_square(seen) > 0 && (inside < 0 || tg_xy_square(seen) > inside * inside)) {
        add_shadow(v, disc_fan(v, seen, shadow_radius(o)), tg_xy_square(seen));
    }
}

static bool comes_before(double turn, double other) {
    return (other > turn) == (fabs(other - turn) < TG_FULL_TURN / 2);
}

static void add_face_shadow(observer *v, const tg_obstacle *o) {
    const tg_xy centre = v->rim->centre;
    const tg_xy low = seen_at(v, o->low);
    const tg_xy high = seen_at(v, o->high);
    const double gap = tg_xy_distance(centre, tg_xy_clamp(centre, o->low, o->high));
    if (gap <= v->rim->radius + 2 * o->radius) {
        add_disc_shadow(v, o, o->low);
        add_disc_shadow(v, o, o->high);
    }
    if (gap > v->rim->radius + TG_DP_STRAIGHT) {
        const tg_fan a = disc_fan(v, low, shadow_radius(o));
        const tg_fan b = disc_fan(v, high, shadow_radius(o));
        const tg_fan both = {comes_before(a.from, b.from) ? a.from : b.from,
                             comes_before(a.to, b.to) ? b.to : a.to};
        add_shadow(v, both, tg_greater(tg_xy_square(low), tg_xy_square(high)));
    }
}

/* A corner is round only in the quadrant that it juts into. */
static bool is_on_rim(const tg_obstacle *o, const tg_tangent *tangent) {
    const tg_xy outward = tg_xy_scale(tg_xy_normal(tangent->heading), -tangent->side);
    return outward.x * o->facing_x >= -TG_DP_TOUCH && outward.y * o->facing_y >= -TG_DP_TOUCH;
}

static void add_tangents(observer *v, uint32_t index) {
    const tg_obstacle *o = &v->scene->obstacles.items[index];
    for (int32_t side = -1; side <= 1; side += 2) {
        tg_tangent tangent = {.obstacle = index};
        if (tg_rim_tangent(v->rim, o->low, o->radius, side, &tangent) && is_on_rim(o, &tangent) &&
            is_open(v, (tg_fan){tangent.turn, tangent.turn})) {
            v->failed |= !TG_PUSH(v->sight->tangents, tangent);
        }
    }
}

static bool is_new(const observer *v, size_t mark) {
    const bool fresh = v->sight->marks.items[mark] != v->sight->look;
    v->sight->marks.items[mark] = v->sight->look;
    return fresh;
}

static void meet_obstacle(observer *v, uint32_t index) {
    const tg_obstacle *o = &v->scene->obstacles.items[index];
    if (o->is_face) {
        add_face_shadow(v, o);
        return;
    }
    add_tangents(v, index);
    if (!o->facing_x) {
        add_disc_shadow(v, o, o->low);
    }
}

static double square_to_bin(const observer *v, tg_xy point, int32_t column, int32_t row) {
    const double side = v->scene->bin_side;
    const tg_xy low = {column * side, row * side};
    const tg_xy high = {low.x + side, low.y + side};
    return tg_xy_square(tg_xy_minus(point, tg_xy_clamp(point, low, high)));
}

static void reach_bin(observer *v, int32_t column, int32_t row) {
    const tg_scene *scene = v->scene;
    if (column < 0 || column >= scene->columns || row < 0 || row >= scene->rows ||
        !is_new(v,
                scene->obstacles.count + (size_t)row * (size_t)scene->columns + (size_t)column)) {
        return;
    }
    if (sqrt(square_to_bin(v, v->start, column, row)) +
            sqrt(square_to_bin(v, v->horizon->goal, column, row)) >
        v->horizon->length) {
        v->horizon->reached = true;
        return;
    }
    add_due(v, square_to_bin(v, v->rim->centre, column, row) - v->rim->radius * v->rim->radius, BIN,
            (uint32_t)(row * scene->columns + column));
}

static bool bin_is_in_sight(const observer *v, int32_t column, int32_t row) {
    const double side = v->scene->bin_side;
    const tg_xy seen = seen_at(v, (tg_xy){(column + 0.5) * side, (row + 0.5) * side});
    const double near = v->rim->radius + side * HALF_DIAGONAL;
    return tg_xy_square(seen) <= near * near || is_open(v, disc_fan(v, seen, side * HALF_DIAGONAL));
}

static void visit_bin(observer *v, int32_t column, int32_t row) {
    if (!bin_is_in_sight(v, column, row)) {
        return;
    }
    const uint32_t *end = NULL;
    for (const uint32_t *i = tg_scene_bin(v->scene, column, row, &end); i < end; i++) {
        if (is_new(v, *i)) {
            meet_obstacle(v, *i);
        }
    }
    reach_bin(v, column - 1, row);
    reach_bin(v, column + 1, row);
    reach_bin(v, column, row - 1);
    reach_bin(v, column, row + 1);
}

static bool start_look(tg_sight *sight, const tg_scene *scene, double turn) {
    const size_t marks = scene->obstacles.count + (size_t)scene->columns * (size_t)scene->rows;
    if (!TG_RESERVE(sight->marks, marks)) {
        return false;
    }
    if (!++sight->look) {
        sight->look = 1;
        sight->marks.count = 0;
    }
    while (sight->marks.count < marks) {
        sight->marks.items[sight->marks.count++] = 0;
    }
    sight->tangents.count = sight->open.count = sight->shadows.count = sight->due.count = 0;
    return TG_PUSH(sight->open, ((tg_fan){0, turn}));
}

bool tg_sight_look(tg_sight *sight, const tg_scene *scene, const tg_rim *rim, tg_horizon *horizon) {
    if (!start_look(sight, scene, horizon->turn)) {
        return false;
    }
    observer v = {sight, scene, rim, horizon, tg_rim_point(rim), false};
    const tg_cells first = tg_scene_bins(scene, v.start, v.start, 0);
    reach_bin(&v, first.x0, first.y0);
    while (sight->due.count && sight->open.count && !v.failed) {
        const tg_heap_entry due = tg_heap_pop(&sight->due);
        if (due.tie == SHADOW) {
            close_fan(&v, sight->shadows.items[due.node]);
        } else {
            visit_bin(&v, (int32_t)due.node % scene->columns, (int32_t)due.node / scene->columns);
        }
    }
    return !v.failed;
}

void tg_sight_free(tg_sight *sight) {
    tg_free(sight->tangents.items);
    tg_free(sight->open.items);
    tg_free(sight->shadows.items);
    tg_free(sight->due.items);
    tg_free(sight->marks.items);
}
