/* The queue of requests, and the budget. */
#include "sim/navigator/trip.h"

/* In nodes. A larger crowd has a longer tick, and so may plan more in it. */
enum {
    SEARCH_NODES_A_SECOND = 3000000,
    FIELD_NODES_A_SECOND = 300000,
    CROWD_NODES_A_SECOND = 20000, /* for weighing crowds, which goes on all the time */
    NPCS_A_CROWD_NODE = 64,
    SEARCH_NODES_AT_SET_UP = 10000000,
    SET_UP_NODES_AN_NPC = 32,
    /* And a route for each, up to about a second's work. */
    SET_UP_NODES_A_ROUTE = 512,
    MOST_SET_UP_ROUTES = 65536,
    SEARCH_NODES_AN_NPC = 2, /* in a tick: about as long as it takes to move it */
    FIELD_NODES_AT_SET_UP = 4000000,
    CELLS_A_REPAIR_NODE = 128
};

enum {
    LEAST_DONE_FOR_EACH_MOVED = 32 /* when a queue is packed, so that this makes no tick long */
};

throng_status tg_navigator_create(tg_navigator *nav, tg_mirror *mirror, tg_thread_pool *threads,
                                  throng_error *error) {
    *nav = (tg_navigator){.model = mirror->model, .mirror = mirror, .threads = threads};
    tg_congestion_init(nav);
    nav->trackers = tg_allocate(nav->model->def->group_count, sizeof *nav->trackers);
    nav->batch = tg_allocate(1, sizeof *nav->batch);
    if (!nav->trackers || !nav->batch) {
        return TG_FAIL_MEMORY(error, "the navigator");
    }
    nav->batch->nav = nav;
    return tg_explain(tg_maps_create(nav), error, "the navigator");
}

static void walk_nav_state(tg_walk *walk, tg_nav_state **owner) {
    if (TG_WALK_OPEN(walk, *owner, 1)) {
        tg_search_walk(walk, &(*owner)->search);
        tg_window_memory_walk(walk, &(*owner)->memory);
        tg_walk_close(walk, *owner);
    }
}

void tg_navigator_walk(tg_walk *walk, tg_navigator *nav) {
    const uint32_t groups = nav->model->def->group_count;
    for (uint32_t slot = 0; slot < nav->mirror->roster.used; slot++) {
        tg_npc_info *info = tg_info_of(nav->mirror, slot);
        tg_walk_link(walk, &info->way);
        if (info->nav_state) {
            walk_nav_state(walk, &info->nav_state);
        }
        if (info->agenda) {
            tg_agenda_walk(walk, &info->agenda);
        }
    }
    if (TG_WALK_OPEN(walk, nav->trackers, groups)) {
        for (uint32_t group = 0; group < groups; group++) {
            TG_WALK_ARRAY(walk, nav->trackers[group].members.spots);
            TG_WALK_ARRAY(walk, nav->trackers[group].leaders.spots);
        }
        tg_walk_close(walk, nav->trackers);
    }
    tg_ways_walk(walk, &nav->ways);
    tg_marches_walk(walk, &nav->marches);
    tg_density_walk(walk, &nav->density);
    tg_maps_walk(walk, &nav->maps);
    TG_WALK_ARRAY(walk, nav->queue.list);
    tg_long_searches_walk(walk, nav);
}

void tg_navigator_destroy(tg_navigator *nav) {
    if (nav->mirror) {
        tg_navigator_walk(TG_FREEING, nav);
        tg_batch_free(nav->batch);
        tg_maps_free(&nav->maps);
    }
}

throng_status tg_navigator_follow_restore(tg_navigator *nav, bool walls_changed, bool costs_changed,
                                          throng_error *error) {
    tg_maps_note_costs(nav, costs_changed ? tg_world_all(nav->model->world) : (tg_cells){0});
    if (nav->model->dims == 2 || !walls_changed) {
        return THRONG_OK;
    }
    tg_batch_drop_windows(nav->batch);
    return tg_explain(tg_maps_set_walls(nav, (tg_cells){0}, true), error, "a map");
}

tg_nav_state *tg_nav_state_of(tg_navigator *nav, uint32_t slot) {
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    if (!info->nav_state) {
        info->nav_state = tg_allocate(1, sizeof *info->nav_state);
    }
    return info->nav_state;
}

void tg_navigator_forget(tg_navigator *nav, uint32_t slot) {
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    tg_ways_assign(nav, &info->way, NULL);
    nav->private_searches -= info->nav_state && info->nav_state->search;
    walk_nav_state(TG_FREEING, &info->nav_state);
    info->nav_state = NULL;
    tg_orders_forget(nav, slot);
}

bool tg_navigator_is_awaited(const tg_navigator *nav, const tg_waiting *waiting) {
    const tg_npc_info *info = tg_info_of(nav->mirror, waiting->request.slot);
    return info->id == waiting->request.id && info->standing == TG_PRESENT &&
           info->ticket == waiting->ticket;
}

/* Maps are repaired in one piece, so searches make room for that: at most half of a tick's budget.
 */
static void pay_for_repairs(tg_navigator *nav) {
    const throng_world *world = nav->model->world;
    const int32_t nodes = tg_min(world->width * world->height / CELLS_A_REPAIR_NODE,
                                 SEARCH_NODES_A_SECOND / 2 / nav->mirror->params.tick_rate);
    if (nav->model->dims == 2 && nav->mirror->params.changed_tick != nav->mirror->params.tick) {
        nav->credit = (nav->credit < 0 ? nav->credit : 0) - nodes;
    }
}

throng_status tg_navigator_note_walls(tg_navigator *nav, tg_cells cells, bool blocked,
                                      throng_error *error) {
    pay_for_repairs(nav);
    nav->mirror->params.changed_tick = nav->mirror->params.tick;
    if (nav->model->dims == 3) {
        tg_batch_drop_windows(nav->batch);
        for (uint32_t slot = 0; slot < nav->mirror->roster.used; slot++) {
            tg_nav_state *nav_state = tg_info_of(nav->mirror, slot)->nav_state;
            if (nav_state) {
                tg_window_forget(&nav_state->memory);
            }
        }
    }
    TG_TRY(tg_explain(tg_maps_set_walls(nav, cells, blocked), error, "a map"));
    return nav->model->dims == 3 ? THRONG_OK
                                 : tg_explain(tg_ways_break(nav, cells, blocked), error, "a map");
}

throng_status tg_navigator_find_room(tg_navigator *nav, uint32_t group, tg_point *point,
                                     throng_error *error) {
    return tg_explain(tg_maps_nearest_free(nav, group, point), error, "a map");
}

static bool is_empty(const tg_request_queue *queue) {
    return queue->head == queue->list.count;
}

static throng_status put_back(tg_request_queue *queue, const tg_waiting *items, size_t count) {
    if (queue->head < count) {
        const size_t left = queue->list.count - queue->head;
        TG_TRY(tg_allocated(TG_RESERVE(queue->list, count + left)));
        memmove(queue->list.items + count, queue->list.items + queue->head, left * sizeof *items);
        queue->head = count;
        queue->list.count = count + left;
    }
    while (count) {
        queue->list.items[--queue->head] = items[--count];
    }
    return THRONG_OK;
}

/* Long searches leave half the credit to the queue. Those that a batch defers go back to the front
 * of that. */
static throng_status work_a_round(tg_navigator *nav, throng_error *error) {
    tg_request_queue *queue = &nav->queue;
    tg_batch *batch = nav->batch;
    batch->deferred.count = 0;
    if (tg_long_searches_have_work(nav)) {
        TG_TRY(tg_outbox_make_room(nav->mirror, error));
        TG_TRY(tg_explain(tg_long_searches_advance(nav, nav->credit / (is_empty(queue) ? 1 : 2)),
                          error, "planning"));
    }
    TG_TRY(tg_answer_queue(nav, error));
    TG_TRY(tg_explain(tg_run_batch(nav), error, "planning"));
    return tg_explain(put_back(queue, batch->deferred.items, batch->deferred.count), error,
                      "requests");
}

static void tidy(const tg_navigator *nav, tg_request_queue *queue) {
    const size_t count = queue->list.count;
    const size_t left = count - queue->head;
    const size_t most = 2 * (size_t)nav->mirror->roster.used;
    if (queue->head <= LEAST_DONE_FOR_EACH_MOVED * left && queue->head <= most && left <= most) {
        return;
    }
    size_t kept = 0;
    for (size_t i = queue->head; i < count; i++) {
        if (tg_navigator_is_awaited(nav, &queue->list.items[i])) {
            queue->list.items[kept++] = queue->list.items[i];
        }
    }
    queue->head = 0;
    queue->list.count = kept;
    if (!kept && queue->list.capacity > UINT16_MAX) {
        tg_free(queue->list.items);
        *queue = (tg_request_queue){0};
    }
}

/* Snapshots hold only requests that are awaited, so no others may sway the budget. */
static bool has_requests(tg_navigator *nav) {
    tg_request_queue *queues[] = {&nav->queue, &nav->backlog};
    for (size_t i = 0; i < TG_COUNT_OF(queues); i++) {
        while (!is_empty(queues[i]) &&
               !tg_navigator_is_awaited(nav, &queues[i]->list.items[queues[i]->head])) {
            queues[i]->head++;
        }
    }
    return !is_empty(&nav->queue) || tg_long_searches_have_work(nav);
}

throng_status tg_navigator_work(tg_navigator *nav, bool setting_up, throng_error *error) {
    const int64_t present = nav->mirror->roster.present;
    const int64_t rate = nav->model->def->tick_rate;
    const int64_t routes = present < MOST_SET_UP_ROUTES ? present : MOST_SET_UP_ROUTES;
    const int64_t allowance =
        setting_up
            ? SEARCH_NODES_AT_SET_UP + SET_UP_NODES_AN_NPC * present + SET_UP_NODES_A_ROUTE * routes
            : SEARCH_NODES_A_SECOND / rate + SEARCH_NODES_AN_NPC * present;
    const uint64_t field_budget =
        (uint64_t)(setting_up ? FIELD_NODES_AT_SET_UP : FIELD_NODES_A_SECOND / rate + present / 4);
    nav->credit = (nav->credit < 0 ? nav->credit : 0) + allowance;
    nav->batch->field_budget = field_budget;
    const uint64_t crowd_budget =
        (uint64_t)(CROWD_NODES_A_SECOND / rate + present / NPCS_A_CROWD_NODE);
    nav->nearest_memo.map = NULL;
    TG_TRY(tg_explain(setting_up ? tg_hierarchies_prepare(nav) : THRONG_OK, error, "a map"));
    TG_TRY(tg_explain(tg_marches_advance(nav), error, "a formation"));
    tg_congestion_advance(nav);
    TG_TRY(tg_explain(tg_fields_advance(nav, field_budget, crowd_budget), error, "a flow field"));
    while (nav->credit > 0 && has_requests(nav)) {
        TG_TRY(work_a_round(nav, error));
    }
    nav->credit = setting_up ? 0 : nav->credit;
    tidy(nav, &nav->queue);
    tidy(nav, &nav->backlog);
    return THRONG_OK;
}
