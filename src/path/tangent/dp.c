#include "path/tangent/dp.h"

#include "path/tangent/search.h"

enum {
    KEPT_SCENES = 4 /* so that bodies of a few sizes can alternate */
};

#define START_HAIR 0.125
#define GOAL_HAIR (1.0 / 1024)
#define WIDEST_HALF_TANGENT 0.0875 /* the polyline bends by at most ten degrees at a point */
#define UNSEEN_BULGE 1e-6          /* far below the precision of a point */

struct tg_dp {
    tg_scene scenes[KEPT_SCENES];
    size_t scenes_made;
    const tg_scene *scene; /* of the last query */
    tg_dp_search search;
};

tg_dp *tg_dp_create(void) {
    return tg_allocate(1, sizeof(tg_dp));
}

void tg_dp_destroy(tg_dp *dp) {
    if (!dp) {
        return;
    }
    for (size_t i = 0; i < KEPT_SCENES; i++) {
        tg_scene_free(&dp->scenes[i]);
    }
    tg_dp_search_free(&dp->search);
    tg_free(dp);
}

/* NULL without memory. */
static tg_scene *current_scene(tg_dp *dp, const throng_world *world, tg_fixed radius) {
    size_t i = 0;
    while (i < KEPT_SCENES && !(dp->scenes[i].world == world && dp->scenes[i].radius == radius)) {
        i++;
    }
    if (i < KEPT_SCENES && dp->scenes[i].revision == world->revision) {
        return &dp->scenes[i];
    }
    tg_scene *scene = &dp->scenes[i < KEPT_SCENES ? i : dp->scenes_made++ % KEPT_SCENES];
    return tg_scene_build(scene, world, radius) ? scene : NULL;
}

static bool add_point(tg_route *route, tg_xy at) {
    const tg_point point = tg_xy_point(at);
    const bool repeats = route->points.count &&
                         !tg_distance_squared(point, route->points.items[route->points.count - 1]);
    return repeats || TG_PUSH(route->points, point);
}

/* Goes round a rim on its tangents, in steps short enough that their corners hit nothing. */
static bool add_arc(const tg_scene *scene, tg_rim rim, tg_xy last_heading, tg_route *route) {
    double step = WIDEST_HALF_TANGENT;
    while (tg_rim_turn(&rim, last_heading) > TG_DP_STRAIGHT) {
        const tg_xy left = tg_xy_local(rim.heading, rim.side, last_heading);
        step = left.x > 0 && left.y > 0 ? tg_lesser(step, left.y / (1 + left.x)) : step;
        tg_rim next = rim;
        next.heading = tg_xy_rotate(rim.heading, rim.side * step);
        const tg_xy corner = tg_xy_step(tg_rim_point(&rim), rim.heading, rim.radius * step);
        if (rim.radius * step * step > UNSEEN_BULGE &&
            !(tg_scene_line_is_clear(scene, tg_rim_point(&rim), corner) &&
              tg_scene_line_is_clear(scene, corner, tg_rim_point(&next)))) {
            step /= 2;
            continue;
        }
        if (!add_point(route, corner)) {
            return false;
        }
        rim = next;
        step = tg_lesser(2 * step, WIDEST_HALF_TANGENT);
    }
    return true;
}

static bool add_arcs(tg_dp *dp, tg_route *route) {
    tg_solved *solved = dp->search.solved.items;
    const uint32_t goal = (uint32_t)dp->search.solved.count - 1;
    TG_ASSERT(solved[goal].arrival.obstacle == TG_DP_END);
    for (uint32_t i = goal; i; i = solved[i].arrival.before) {
        TG_ASSERT(solved[i].arrival.before < i);
        solved[solved[i].arrival.before].next = i;
    }
    for (uint32_t i = solved[0].next; i != goal; i = solved[i].next) {
        if (!add_arc(dp->scene, solved[i].rim, solved[solved[i].next].rim.heading, route)) {
            return false;
        }
    }
    return true;
}

static bool is_on_map(const throng_world *world, tg_point point) {
    return tg_world_contains(world, point.x >> TG_FIXED_BITS, point.y >> TG_FIXED_BITS);
}

/* Occupied cells cover more than their NPC does, so others may stand deep in them, as it does. */
static double start_reach(const throng_world *world, tg_point start, tg_fixed radius) {
    const int32_t x0 = start.x >> TG_FIXED_BITS;
    const int32_t y0 = start.y >> TG_FIXED_BITS;
    const tg_cells near = tg_world_clip(world, (tg_cells){x0, y0, x0 + 1, y0 + 1},
                                        (radius + TG_ONE - 1) >> TG_FIXED_BITS);
    for (int32_t y = near.y0; y < near.y1; y++) {
        for (int32_t x = near.x0; x < near.x1; x++) {
            if (tg_world_cell(world, x, y) == TG_CELL_OCCUPIED &&
                !(tg_world_cell(world, x0, y0) & TG_CELL_WALL)) {
                return 3 * tg_from_fixed(radius) + 3;
            }
        }
    }
    return START_HAIR + tg_from_fixed(radius) / 2;
}

static bool find_route(tg_dp *dp, tg_scene *scene, tg_point from, tg_point to, tg_route *route) {
    tg_xy start = tg_xy_of(from);
    tg_xy goal = tg_xy_of(to);
    route->status = THRONG_PATH_BLOCKED;
    if (!tg_scene_step_out(scene, &goal, GOAL_HAIR) ||
        !tg_scene_step_out(scene, &start, start_reach(scene->world, from, scene->radius))) {
        return true;
    }
    route->status = THRONG_PATH_UNREACHABLE;
    const bool ok = tg_dp_search_run(&dp->search, scene, start, goal);
    route->expanded = dp->search.expanded;
    if (!ok || !dp->search.found) {
        return ok;
    }
    const double length = tg_xy_distance(tg_xy_of(from), start) +
                          dp->search.solved.items[dp->search.solved.count - 1].arrival.cost +
                          tg_xy_distance(goal, tg_xy_of(to));
    route->status = THRONG_PATH_OK;
    route->cost = route->length = tg_round(length * TG_ONE);
    return add_point(route, tg_xy_of(from)) && add_point(route, start) && add_arcs(dp, route) &&
           add_point(route, goal) && add_point(route, tg_xy_of(to));
}

bool tg_dp_find(tg_dp *dp, const throng_world *world, tg_fixed radius, tg_point from, tg_point to,
                tg_route *route) {
    tg_dp_search_reset(&dp->search);
    *route = (tg_route){.status = THRONG_PATH_OFF_MAP, .points = route->points};
    route->points.count = 0;
    if (!is_on_map(world, from) || !is_on_map(world, to)) {
        return true;
    }
    tg_scene *scene = current_scene(dp, world, radius);
    dp->scene = scene;
    return scene && find_route(dp, scene, from, to, route);
}

size_t tg_dp_state_count(const tg_dp *dp) {
    return dp->search.solved.count;
}

tg_dp_state tg_dp_get_state(const tg_dp *dp, size_t index) {
    TG_ASSERT(index < dp->search.solved.count);
    const tg_solved *state = &dp->search.solved.items[index];
    const uint32_t obstacle = state->arrival.obstacle;
    return (tg_dp_state){
        .from = tg_xy_point(tg_dp_departure(&dp->search, &state->arrival)),
        .to = tg_xy_point(tg_rim_point(&state->rim)),
        .stage = state->stage,
        .cluster = obstacle == TG_DP_END ? TG_DP_END : dp->scene->obstacles.items[obstacle].cluster,
        .on_route = state->next || obstacle == TG_DP_END};
}
