/* Answering the queue. Where many ask at once and a straight line serves them, all threads draft
 * those answers first. Each is still sent, and paid for, in its turn, so no result changes. */
#include "sim/navigator/trip.h"

enum {
    /* A round drafts no more than it has answered so far, so that it wastes little when it ends. */
    LEAST_DRAFTS = 256,
    PAGE = 128, /* requests */
    MOST_PAGES = 256
};

typedef struct tg_draft {
    int32_t cost; /* in nodes; 0 if it has none, and the request is answered as any other */
    int32_t random_draw;
    tg_point random_goal;
    ServeCommand command;
} tg_draft;

typedef struct tg_draft_page {
    int64_t cost;
    bool is_whole;  /* all have a draft, and none has a way to give up */
    size_t sent_at; /* where its commands go in the outbox, or SIZE_MAX if they went one by one */
    tg_draft drafts[PAGE];
} tg_draft_page;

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

static void draft_page(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const tg_navigator *nav = context;
    const tg_waiting *waiting = nav->queue.list.items + nav->queue.head + (size_t)item * PAGE;
    tg_draft_page *page = &nav->batch->drafts[item];
    page->cost = 0;
    page->is_whole = true;
    page->sent_at = SIZE_MAX;
    for (size_t i = 0; i < PAGE; i++) {
        page->drafts[i] = draft_answer(nav, &waiting[i]);
        page->cost += page->drafts[i].cost;
        page->is_whole &=
            page->drafts[i].cost && !tg_info_of(nav->mirror, waiting[i].request.slot)->way;
    }
}

static tg_npc_info *write_draft(const tg_navigator *nav, const tg_draft *draft, size_t at) {
    tg_npc_info *info = tg_info_of(nav->mirror, (uint32_t)slot_in(draft->command.address));
    info->random_draw = draft->random_draw;
    info->random_goal = draft->random_goal;
    nav->mirror->outbox.commands.items[at].serve = draft->command;
    return info;
}

static void write_page(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const tg_navigator *nav = context;
    const tg_draft_page *page = &nav->batch->drafts[item];
    for (size_t i = 0; i < PAGE && page->sent_at != SIZE_MAX; i++) {
        write_draft(nav, &page->drafts[i], page->sent_at + i);
    }
}

static throng_status answer_next(tg_navigator *nav, const tg_draft *draft) {
    const tg_waiting *waiting = &nav->queue.list.items[nav->queue.head++];
    if (!draft || !draft->cost) {
        return tg_navigator_is_awaited(nav, waiting) ? tg_answer(nav, waiting) : THRONG_OK;
    }
    tg_outbox *outbox = &nav->mirror->outbox;
    TG_TRY(tg_outbox_reserve(outbox, 1, NULL));
    nav->credit -= draft->cost;
    tg_ways_assign(nav, &write_draft(nav, draft, outbox->commands.count++)->way, NULL);
    return THRONG_OK;
}

/* A whole page that the credit covers only has its room in the outbox set aside. */
static throng_status answer_page(tg_navigator *nav, tg_draft_page *page) {
    tg_outbox *outbox = &nav->mirror->outbox;
    if (page->is_whole && nav->credit > page->cost) {
        TG_TRY(tg_outbox_reserve(outbox, PAGE, NULL));
        page->sent_at = outbox->commands.count;
        outbox->commands.count += PAGE;
        nav->queue.head += PAGE;
        nav->credit -= page->cost;
        return THRONG_OK;
    }
    for (size_t i = 0; i < PAGE && tg_batch_has_room(nav); i++) {
        TG_TRY(answer_next(nav, &page->drafts[i]));
    }
    return THRONG_OK;
}

static throng_status answer_pages(tg_navigator *nav, uint32_t pages) {
    tg_batch *batch = nav->batch;
    if (!batch->drafts) {
        batch->drafts = tg_allocate(MOST_PAGES, sizeof *batch->drafts);
        TG_TRY(tg_allocated(batch->drafts));
    }
    tg_thread_pool_run(nav->threads, draft_page, nav, pages);
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < pages && status == THRONG_OK && tg_batch_has_room(nav); i++) {
        status = answer_page(nav, &batch->drafts[i]);
    }
    tg_thread_pool_run(nav->threads, write_page, nav, pages);
    return status;
}

static uint32_t pages_to_draft(const tg_navigator *nav, size_t answered) {
    const size_t limits[] = {answered, nav->queue.list.count - nav->queue.head,
                             (size_t)nav->credit / TG_REQUEST_COST};
    size_t count = (size_t)MOST_PAGES * PAGE;
    for (size_t i = 0; i < TG_COUNT_OF(limits); i++) {
        count = limits[i] < count ? limits[i] : count;
    }
    return count >= LEAST_DRAFTS && world_suits_drafts(nav) ? (uint32_t)(count / PAGE) : 0;
}

throng_status tg_answer_queue(tg_navigator *nav, throng_error *error) {
    const size_t first = nav->queue.head;
    memset(nav->batch->maps, 0, sizeof nav->batch->maps);
    while (nav->queue.head < nav->queue.list.count && tg_batch_has_room(nav)) {
        const uint32_t pages = pages_to_draft(nav, nav->queue.head - first);
        TG_TRY(tg_outbox_make_room(nav->mirror, error));
        TG_TRY(tg_explain(pages ? answer_pages(nav, pages) : answer_next(nav, NULL), error,
                          "planning"));
    }
    return THRONG_OK;
}
