/* Answering the queue. Where many ask at once and a straight line serves them, all threads draft
 * those answers first. Each is still sent, and paid for, in its turn, so no result changes. */
#include "sim/navigator/trip.h"

enum {
    /* A round drafts no more than it has answered so far, so that it wastes little when it ends. */
    LEAST_DRAFTS = 512,
    MOST_DRAFTS = 32768,
    DRAFTS_AN_ITEM = 128
};

/* Nothing but the map stands between these and their goals. */
static bool world_suits_drafts(const tg_navigator *nav) {
    return nav->model->dims == 2 && !nav->model->world->links.count &&
           !nav->mirror->params.has_obstacles;
}

/* What tg_answer would do, on a copy of what is known of the NPC. */
static tg_draft draft_answer(const tg_navigator *nav, const tg_waiting *waiting) {
    tg_npc_info info = *tg_info_of(nav->mirror, waiting->request.slot);
    if (!tg_navigator_is_awaited(nav, waiting) || waiting->request.what & REQUEST_RESCUE ||
        info.nav_state || info.agenda || !nav->batch->maps[info.group]) {
        return (tg_draft){0};
    }
    tg_trip trip;
    tg_point end;
    tg_trip_begin(nav, waiting, &info, &trip);
    trip.map = nav->batch->maps[info.group];
    trip.start = trip.from;
    if (trip.group->leaders || trip.goal.type == GOAL_OWN_POINT ||
        tg_trip_weighs_crowds(nav, &trip) || !tg_find_point(nav, &trip, &end) ||
        !tg_navmap_line_is_clear(trip.map, end, end) ||
        !tg_navmap_is_straight(trip.map, trip.from, end)) {
        return (tg_draft){0};
    }
    return (tg_draft){TG_REQUEST_COST + tg_cost_of_line(nav, trip.from, end), info.random_draw,
                      info.random_goal, tg_command_to_serve(nav, &trip, MODE_DIRECT, 0, end)};
}

static void draft_some(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const tg_navigator *nav = context;
    const tg_waiting *waiting = nav->queue.list.items + nav->queue.head;
    for (size_t i = (size_t)item * DRAFTS_AN_ITEM; i < (size_t)(item + 1) * DRAFTS_AN_ITEM; i++) {
        nav->batch->drafts.items[i] = draft_answer(nav, &waiting[i]);
    }
}

/* Gives how many it has tried, from the head of the queue on. */
static size_t draft_ahead(tg_navigator *nav, size_t answered) {
    const size_t limits[] = {answered, nav->queue.list.count - nav->queue.head,
                             (size_t)nav->credit / TG_REQUEST_COST};
    size_t count = MOST_DRAFTS;
    for (size_t i = 0; i < TG_COUNT_OF(limits); i++) {
        count = limits[i] < count ? limits[i] : count;
    }
    count -= count % DRAFTS_AN_ITEM;
    if (count < LEAST_DRAFTS || !world_suits_drafts(nav)) {
        return 0;
    }
    tg_thread_pool_run(nav->threads, draft_some, nav, (uint32_t)(count / DRAFTS_AN_ITEM));
    return count;
}

static void send_draft(tg_navigator *nav, const tg_draft *draft) {
    const uint32_t slot = (uint32_t)slot_in(draft->command.address);
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    nav->credit -= draft->cost;
    info->random_draw = draft->random_draw;
    info->random_goal = draft->random_goal;
    if (info->way) {
        tg_ways_assign(nav, &info->way, NULL);
    }
    tg_outbox_add(&nav->mirror->outbox, slot, COMMAND_SERVE, (tg_point){0})->serve = draft->command;
}

throng_status tg_answer_queue(tg_navigator *nav, throng_error *error) {
    tg_request_queue *queue = &nav->queue;
    tg_batch *batch = nav->batch;
    if (queue->list.count - queue->head > LEAST_DRAFTS && !TG_RESERVE(batch->drafts, MOST_DRAFTS)) {
        return TG_FAIL_MEMORY(error, "planning");
    }
    memset(batch->maps, 0, sizeof batch->maps);
    for (size_t answered = 0, next = 0, drafted = 0;
         queue->head < queue->list.count && tg_batch_has_room(nav); answered++) {
        if (next >= drafted) {
            drafted = draft_ahead(nav, answered);
            next = 0;
        }
        const tg_draft *draft = drafted ? &batch->drafts.items[next++] : NULL;
        const tg_waiting *waiting = &queue->list.items[queue->head++];
        TG_TRY(tg_outbox_make_room(nav->mirror, error));
        if (draft && draft->cost) {
            send_draft(nav, draft);
        } else if (tg_navigator_is_awaited(nav, waiting)) {
            TG_TRY(tg_explain(tg_answer(nav, waiting), error, "planning"));
        }
    }
    return THRONG_OK;
}
