/* Searches, which run side by side on the thread pool. Each reads only what stays still during
 * its batch, and their answers go out in the order of their requests. */
#include "sim/navigator/trip.h"

enum {
    /* A search in a batch gives up after so many nodes, and sooner if the hierarchy can take over.
     * The credit lends it a part of that. */
    MOST_NODES = 4096,
    MOST_NODES_NEARBY = 1024,
    LENT_SHARE = 4,
    NEARBY = 32 * TG_ONE,    /* a goal that is tried without the hierarchy */
    LENT_TO_A_FLIGHT = 2048, /* whose window bounds its search */
    ROUTE_COST = 64,         /* of handing one out */
    ASK_AHEAD_TICKS = 16,    /* before the end of a route that stops short */
    LEAST_ASK_AHEAD = 2 * TG_ONE,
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

/* It keeps to its group's map. */
tg_search *tg_private_search(const tg_npc_info *info, const tg_way_key *key) {
    const bool keeps =
        key->planner == THRONG_PLANNER_DSTAR && key->map.stamping != TG_STAMP_COVERED;
    return keeps && info->nav_state ? info->nav_state->search : NULL;
}

void tg_errand_set(tg_errand *errand, const tg_trip *trip, const tg_way_key *key) {
    *errand = (tg_errand){.key = *key,
                          .start = trip->start,
                          .end_count = trip->end_count,
                          .route = errand->route,
                          .other = errand->other};
    memcpy(errand->ends, trip->ends, trip->end_count * sizeof *trip->ends);
    tg_route_clear(&errand->route, THRONG_PATH_UNREACHABLE);
}

bool tg_batch_has_room(const tg_navigator *nav) {
    return nav->credit > 0 && nav->batch->count < TG_MOST_TASKS;
}

static bool has_fallback(const tg_navigator *nav, const tg_trip *trip) {
    return trip->map && tg_plans_coarsely(nav, trip->group->planner);
}

static uint64_t most_nodes(const tg_navigator *nav, const tg_trip *trip) {
    return has_fallback(nav, trip) ? MOST_NODES_NEARBY : MOST_NODES;
}

static throng_status find_hierarchy(tg_navigator *nav, tg_task *task) {
    task->hierarchy =
        tg_hierarchy_of(nav, task->trip.map, tg_speed_of(nav, task->trip.info->group));
    return tg_allocated(task->hierarchy != NULL);
}

static throng_status add_task(tg_navigator *nav, const tg_trip *trip, const tg_way_key *key,
                              bool coarse) {
    tg_batch *batch = nav->batch;
    TG_ASSERT(trip->end_count > 0);
    TG_TRY(tg_allocated(batch->count < batch->tasks.count || TG_PUSH(batch->tasks, (tg_task){0})));
    batch->places[tg_way_key_hash(key) % TG_TASK_PLACES] = (uint16_t)batch->count;
    tg_task *task = &batch->tasks.items[batch->count++];
    task->trip = *trip;
    task->hierarchy = NULL;
    tg_errand_set(&task->errand, trip, key);
    task->estimate = trip->map ? (int64_t)most_nodes(nav, trip) / LENT_SHARE : LENT_TO_A_FLIGHT;
    if (coarse) {
        TG_TRY(find_hierarchy(nav, task));
        task->estimate +=
            2 * (int64_t)tg_guide_price(task->hierarchy, tg_cell_of(nav, trip->start));
    }
    nav->credit -= task->estimate;
    return give_private_planner(nav, trip, key->planner);
}

static bool is_sought_already(const tg_batch *batch, const tg_way_key *key) {
    const uint32_t place = batch->places[tg_way_key_hash(key) % TG_TASK_PLACES];
    return place < batch->count &&
           memcmp(&batch->tasks.items[place].errand.key, key, sizeof *key) == 0;
}

throng_status tg_seek_route(tg_navigator *nav, const tg_trip *trip, const tg_way_key *key) {
    tg_waiting waiting = trip->waiting;
    const bool coarse = has_fallback(nav, trip) &&
                        (waiting.is_lengthy || tg_distance(trip->from, trip->ends[0]) > NEARBY);
    if (waiting.is_lengthy && !coarse) {
        return tg_search_at_length(nav, trip, key);
    }
    if (trip->map && !waiting.deferred && is_sought_already(nav->batch, key)) {
        waiting.deferred = true;
        return tg_allocated(TG_PUSH(nav->batch->deferred, waiting));
    }
    return add_task(nav, trip, key, coarse);
}

static bool search_on_foot(const tg_navigator *nav, tg_task *task, tg_search **shared) {
    *shared = *shared ? *shared : tg_search_create();
    if (!*shared) {
        return false;
    }
    const tg_trip *trip = &task->trip;
    return task->hierarchy ? tg_errand_run_coarsely(&task->errand, task->hierarchy, *shared)
                           : tg_errand_run(&task->errand, trip->map, *shared,
                                           tg_private_search(trip->info, &task->errand.key),
                                           most_nodes(nav, trip));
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
    tg_task *task = &batch->tasks.items[item];
    if (task->trip.map) {
        task->status = tg_allocated(search_on_foot(batch->nav, task, &batch->searches[worker]));
        return;
    }
    tg_window **window = &batch->windows[worker];
    const tg_window_query query = window_query(batch->nav, &task->trip);
    *window = *window ? *window : tg_window_create(batch->nav->maps.sky);
    task->status =
        tg_allocated(*window && tg_window_steer(*window, &task->trip.info->nav_state->memory,
                                                &query, &task->plan));
}

void tg_pay_for_errand(tg_navigator *nav, const tg_npc_info *info, const tg_errand *errand) {
    tg_totals *totals = &nav->mirror->roster.totals[info->group];
    totals->plans += tg_errand_is_done(errand);
    totals->expanded += errand->expanded;
    nav->credit -= (int64_t)errand->price + ROUTE_COST;
}

/* One that may go as near as it can is answered again, since that may take another search. */
static throng_status serve_no_way(tg_navigator *nav, const tg_trip *trip) {
    if (trip->group->if_cut_off != THRONG_CUT_OFF_APPROACH || trip->bidding & BID_CUT_OFF) {
        return tg_serve_cut_off(nav, trip);
    }
    tg_waiting waiting = trip->waiting;
    waiting.is_balked = true;
    waiting.is_lengthy = false;
    return tg_allocated(TG_PUSH(nav->batch->deferred, waiting));
}

throng_status tg_serve_errand(tg_navigator *nav, const tg_trip *trip, const tg_errand *errand) {
    const tg_point *points = errand->route.points.items;
    tg_route_plan plan = {.points = points,
                          .count = errand->route.points.count,
                          .target = errand->ends[errand->best],
                          .cost = errand->route.cost,
                          .left = errand->left,
                          .shared = !tg_goal_has(trip->goal, GOAL_UNIQUE)};
    if (!plan.count) {
        return serve_no_way(nav, trip);
    }
    if (plan.left) {
        plan.ask_ahead =
            tg_max(tg_min(trip->archetype->words.step, TG_ONE) * ASK_AHEAD_TICKS, LEAST_ASK_AHEAD);
    } else if (plan.count > 1) {
        plan.count -= tg_same_point(points[plan.count - 1], plan.target) ||
                      tg_navmap_line_is_clear(trip->map, points[plan.count - 2], plan.target);
    }
    tg_way *way = tg_ways_add_route(nav, &errand->key, &plan);
    TG_TRY(tg_allocated(way));
    return tg_serve_route(
        nav, trip, way, plan.count > 1 && tg_navmap_is_straight(trip->map, trip->from, points[1]));
}

static throng_status finish_on_foot(tg_navigator *nav, const tg_task *task) {
    const tg_trip *trip = &task->trip;
    tg_pay_for_errand(nav, trip->info, &task->errand);
    if (tg_errand_is_done(&task->errand)) {
        return tg_serve_errand(nav, trip, &task->errand);
    }
    tg_waiting waiting = trip->waiting;
    waiting.is_lengthy = true;
    return tg_allocated(has_fallback(nav, trip) ? TG_PUSH(nav->batch->deferred, waiting)
                                                : TG_PUSH(nav->backlog.list, waiting));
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
    tg_way *way = tg_ways_add_route(
        nav, &task->errand.key,
        &(tg_route_plan){.points = plan->points, .count = count, .target = target});
    TG_TRY(tg_allocated(way));
    return tg_serve_route(nav, trip, way, 0);
}

throng_status tg_run_batch(tg_navigator *nav) {
    tg_batch *batch = nav->batch;
    const uint32_t count = batch->count;
    batch->count = 0;
    for (uint32_t i = 0; i < count && nav->model->dims == 2; i++) {
        tg_task *task = &batch->tasks.items[i];
        TG_TRY(tg_allocated(tg_map_of(nav, task->errand.key.map) != NULL));
        TG_TRY(task->hierarchy ? find_hierarchy(nav, task) : THRONG_OK);
    }
    tg_thread_pool_run(nav->threads, run_task, batch, count);
    for (uint32_t i = 0; i < count; i++) {
        tg_task *task = &batch->tasks.items[i];
        nav->credit += task->estimate;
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
    for (size_t i = 0; i < TG_LONG_SEARCHES; i++) {
        tg_search_destroy(batch->spare_searches[i]);
    }
    for (size_t i = 0; i < batch->tasks.count; i++) {
        tg_errand_walk(TG_FREEING, &batch->tasks.items[i].errand);
    }
    tg_free(batch->tasks.items);
    tg_free(batch->deferred.items);
    tg_free(batch->drafts.items);
    tg_free(batch->stretch.points.items);
    tg_free(batch);
}
