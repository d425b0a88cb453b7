/* Searches, which run side by side on the thread pool. Each reads only what stays still during
 * its batch, and their answers go out in the order of their requests. */
#include "sim/navigator/trip.h"

enum {
    NODES_A_CELL = 16, /* a guess at a search's work, from its distance */
    MOST_PRIVATE_SEARCHES = 4096,
    MOST_PRIVATE_CELLS = 1 << 26 /* in all of those; hunters past that use A* */
};

static throng_status give_private_planner(tg_navigator *nav, const tg_trip *trip, int32_t planner) {
    const uint32_t slot = trip->waiting.request.slot;
    if (planner == THRONG_PLANNER_WINDOW) {
        return tg_allocated(tg_nav_state_of(nav, slot));
    }
    const size_t cells = tg_world_index(nav->model->world, 0, nav->model->world->height);
    if (planner != THRONG_PLANNER_DSTAR ||
        (trip->info->nav_state && trip->info->nav_state->search) ||
        nav->private_searches >= MOST_PRIVATE_SEARCHES ||
        nav->private_searches * cells > MOST_PRIVATE_CELLS) {
        return THRONG_OK;
    }
    tg_nav_state *nav_state = tg_nav_state_of(nav, slot);
    if (!nav_state || !(nav_state->search = tg_search_create())) {
        return THRONG_ERROR_MEMORY;
    }
    nav->private_searches++;
    return THRONG_OK;
}

throng_status tg_add_task(tg_navigator *nav, const tg_trip *trip, const tg_way_key *key) {
    tg_batch *batch = nav->batch;
    TG_ASSERT(batch->count < TG_BATCH && trip->end_count > 0);
    tg_task *task = &batch->tasks[batch->count++];
    task->trip = *trip;
    task->key = *key;
    task->estimate =
        trip->map
            ? (int64_t)(tg_distance(trip->from, trip->ends[0]) >> TG_FIXED_BITS) * NODES_A_CELL
            : 0;
    nav->credit -= task->estimate;
    return give_private_planner(nav, trip, key->planner);
}

/* Drops the turns that a straight line does without. */
static void pull_taut(const tg_navmap *map, tg_route *route) {
    tg_point *points = route->points.items;
    size_t kept = 1;
    for (size_t i = 1; i < route->points.count; i++) {
        if (i + 1 == route->points.count ||
            !tg_maps_is_straight(map, points[kept - 1], points[i + 1])) {
            points[kept++] = points[i];
        }
    }
    route->points.count = kept;
}

static throng_status search_on_foot(tg_task *task, tg_search **shared) {
    const tg_trip *trip = &task->trip;
    /* A private search keeps to its group's map. */
    const bool keeps = trip->info->nav_state && task->key.planner == THRONG_PLANNER_DSTAR &&
                       task->key.map.stamping != TG_STAMP_COVERED;
    tg_search *own = keeps ? trip->info->nav_state->search : NULL;
    if (!own && !*shared && !(*shared = tg_search_create())) {
        return THRONG_ERROR_MEMORY;
    }
    tg_query query = {
        (throng_planner_type)task->key.planner, trip->group->heuristic, trip->start, {0}};
    if (query.planner == THRONG_PLANNER_AUTO) {
        query.planner =
            tg_navmap_world(trip->map)->costs ? THRONG_PLANNER_ASTAR : THRONG_PLANNER_JPS;
    } else if (query.planner == THRONG_PLANNER_DSTAR && !own) {
        query.planner = THRONG_PLANNER_ASTAR;
    }
    uint64_t expanded = 0;
    task->route.status = THRONG_PATH_UNREACHABLE;
    for (uint32_t i = 0; i < trip->end_count; i++) {
        const bool found = task->route.status == THRONG_PATH_OK;
        query.to = trip->ends[i];
        if (found && tg_distance(query.from, query.to) >= task->route.cost) {
            break;
        }
        if (!tg_search_find(own ? own : *shared, trip->map, &query, &task->other)) {
            return THRONG_ERROR_MEMORY;
        }
        expanded += task->other.expanded;
        if (task->other.status == THRONG_PATH_OK &&
            (!found || task->other.cost < task->route.cost)) {
            const tg_route worse = task->route;
            task->route = task->other;
            task->other = worse;
            task->target = query.to;
        }
    }
    task->route.expanded = expanded;
    if (task->route.status == THRONG_PATH_OK && task->key.planner == THRONG_PLANNER_AUTO) {
        pull_taut(trip->map, &task->route);
    }
    return THRONG_OK;
}

/* A leader leaves room for its flock. */
static tg_window_query window_query(const tg_navigator *nav, const tg_trip *trip) {
    const Kind *kind = &trip->archetype->words;
    const throng_kind_def *def = trip->archetype->kind;
    const tg_fixed flock = trip->info->nav_state->leads ? tg_flock_radius(nav, trip) : 0;
    const tg_fixed cell = trip->group->window_cell > 0
                              ? tg_max(tg_to_fixed(trip->group->window_cell), 1)
                              : tg_window_suited_cell(trip->group->window_size, def->radius,
                                                      def->speed, def->acceleration);
    return (tg_window_query){trip->from,   trip->ends[0],
                             kind->radius, flock + kind->wall_margin / 2,
                             cell,         trip->group->window_size};
}

static void run_task(void *context, uint32_t item, uint32_t worker) {
    tg_batch *batch = context;
    tg_task *task = &batch->tasks[item];
    if (task->trip.map) {
        task->status = search_on_foot(task, &batch->searches[worker]);
        return;
    }
    tg_window **window = &batch->windows[worker];
    const tg_window_query query = window_query(batch->nav, &task->trip);
    *window = *window ? *window : tg_window_create(batch->nav->maps.sky);
    task->status =
        tg_allocated(*window && tg_window_steer(*window, &task->trip.info->nav_state->memory,
                                                &query, &task->plan));
}

static throng_status finish_on_foot(tg_navigator *nav, const tg_task *task) {
    const tg_trip *trip = &task->trip;
    const tg_point *points = task->route.points.items;
    size_t count = task->route.points.count;
    tg_totals *totals = &nav->mirror->roster.totals[trip->info->group];
    totals->plans++;
    totals->expanded += task->route.expanded;
    /* A node of these costs several of A*'s. */
    const bool dear = task->key.planner != THRONG_PLANNER_ASTAR && !nav->model->world->costs;
    nav->credit += task->estimate - (int64_t)task->route.expanded * (dear ? 3 : 1) - 64;
    if (task->route.status != THRONG_PATH_OK || !count) {
        return tg_serve(nav, trip, MODE_WAIT, NULL, 0, trip->from);
    }
    count -= count > 1 && (tg_same_point(points[count - 1], task->target) ||
                           tg_navmap_line_is_clear(trip->map, points[count - 2], task->target));
    const bool shared = !tg_goal_has(trip->goal, GOAL_UNIQUE);
    tg_way *way = tg_ways_add_route(nav, &task->key, points, count, task->target, shared);
    TG_TRY(tg_allocated(way));
    return tg_serve_route(nav, trip, way,
                          count > 1 && tg_maps_is_straight(trip->map, trip->from, points[1]));
}

static throng_status finish_in_flight(tg_navigator *nav, tg_task *task) {
    tg_trip *trip = &task->trip;
    const tg_window_plan *plan = &task->plan;
    const tg_window_query query = window_query(nav, trip);
    tg_totals *totals = &nav->mirror->roster.totals[trip->info->group];
    totals->plans += plan->expanded > 0;
    totals->expanded += plan->expanded;
    nav->credit -= 8 * (int64_t)plan->expanded + 64;
    if (plan->status != THRONG_PATH_OK || !plan->count) {
        return tg_serve(nav, trip, MODE_WAIT, NULL, 0, trip->from);
    }
    const int64_t quarter = (int64_t)query.cell * query.size / 4;
    const int32_t renew =
        tg_tick_after(nav, trip, (tg_fixed)(quarter < NEVER ? quarter : NEVER), 0, 20);
    trip->renew = tg_min(trip->renew, renew - TG_DELAY);
    const size_t count = plan->count - plan->ends;
    const tg_point target = plan->ends ? plan->points[count] : trip->ends[0];
    if (!count) {
        return tg_serve(nav, trip, MODE_DIRECT, NULL, 0, target);
    }
    tg_way *way = tg_ways_add_route(nav, &task->key, plan->points, count, target, false);
    TG_TRY(tg_allocated(way));
    return tg_serve_route(nav, trip, way, 0);
}

throng_status tg_run_batch(tg_navigator *nav) {
    tg_batch *batch = nav->batch;
    const uint32_t count = batch->count;
    batch->count = 0;
    for (uint32_t i = 0; i < count && nav->model->dims == 2; i++) {
        if (!tg_map_of(nav, batch->tasks[i].key.map)) {
            return THRONG_ERROR_MEMORY;
        }
    }
    tg_thread_pool_run(nav->threads, run_task, batch, count);
    for (uint32_t i = 0; i < count; i++) {
        tg_task *task = &batch->tasks[i];
        TG_TRY(task->status);
        TG_TRY(task->trip.map ? finish_on_foot(nav, task) : finish_in_flight(nav, task));
    }
    return THRONG_OK;
}

void tg_batch_drop_windows(tg_batch *batch) {
    for (int worker = 0; worker < TG_MAX_WORKERS; worker++) {
        tg_window_destroy(batch->windows[worker]);
        batch->windows[worker] = NULL;
    }
}

void tg_batch_free(tg_batch *batch) {
    if (!batch) {
        return;
    }
    tg_batch_drop_windows(batch);
    for (int worker = 0; worker < TG_MAX_WORKERS; worker++) {
        tg_search_destroy(batch->searches[worker]);
    }
    for (int i = 0; i < TG_BATCH; i++) {
        free(batch->tasks[i].route.points.items);
        free(batch->tasks[i].other.points.items);
    }
    free(batch);
}
