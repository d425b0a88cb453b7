/* Taking requests in. */
#include "sim/navigator/trip.h"

throng_status tg_navigator_accept(tg_navigator *nav, const tg_request *request,
                                  throng_error *error) {
    if (request->what & REQUEST_TRACK) {
        TG_TRY(tg_navigator_note_position(nav, request->slot, request->position, error));
    }
    if (request->what & REQUEST_SLOWED) {
        TG_TRY(tg_explain(tg_congestion_note(nav, request), error, "the density of crowds"));
    }
    tg_waiting waiting = {.request = *request};
    TG_TRY(tg_explain(tg_orders_note(nav, &waiting.request), error, "orders"));
    if (!(waiting.request.what & (REQUEST_WAY | REQUEST_RESCUE))) {
        return THRONG_OK;
    }
    TG_ASSERT(request->goal < nav->model->goals.list.count);
    waiting.ticket = ++tg_info_of(nav->mirror, request->slot)->ticket;
    return TG_PUSH(nav->queue.list, waiting) ? THRONG_OK : TG_FAIL_MEMORY(error, "requests");
}

typedef struct intake {
    const tg_navigator *nav;
    const tg_request *requests;
    bool only_queues[TG_MOST_SHARES];
    size_t queued_at[TG_MOST_SHARES];
} intake;

/* Whether accepting it does no more than put it in the queue. */
static bool only_queues(const tg_navigator *nav, const tg_request *request) {
    return (request->what & ~REQUEST_BIDDABLE) == REQUEST_WAY &&
           tg_is_on_roster(nav->mirror, request->slot, request->id) &&
           tg_goal_at(nav->model, tg_goal_of_request(nav, request)).type != GOAL_OWN_POINT;
}

static void look_at_share(void *context, tg_share share) {
    intake *job = context;
    size_t i = share.first;
    while (i < share.end && only_queues(job->nav, &job->requests[i])) {
        i++;
    }
    job->only_queues[share.index] = i == share.end;
}

static void queue_share(void *context, tg_share share) {
    const intake *job = context;
    if (!job->only_queues[share.index]) {
        return;
    }
    tg_waiting *next = job->nav->queue.list.items + job->queued_at[share.index];
    for (const tg_request *request = job->requests + share.first;
         request < job->requests + share.end; request++) {
        *next++ = (tg_waiting){.request = *request,
                               .ticket = ++tg_info_of(job->nav->mirror, request->slot)->ticket};
    }
}

static throng_status accept_in_turn(tg_navigator *nav, const tg_request *requests, tg_share share,
                                    throng_error *error) {
    for (size_t i = share.first; i < share.end; i++) {
        if (tg_is_on_roster(nav->mirror, requests[i].slot, requests[i].id)) {
            TG_TRY(tg_navigator_accept(nav, &requests[i], error));
        }
    }
    return THRONG_OK;
}

/* A share whose requests only join the queue has its room there set aside, for any thread to fill.
 */
throng_status tg_navigator_accept_all(tg_navigator *nav, const tg_request *requests, size_t count,
                                      throng_error *error) {
    intake job = {.nav = nav, .requests = requests};
    if (tg_share_count(count) < 2) {
        return accept_in_turn(nav, requests, tg_share_at(count, 0), error);
    }
    tg_thread_pool_split(nav->threads, look_at_share, &job, count);
    for (uint32_t i = 0; i < tg_share_count(count); i++) {
        const tg_share share = tg_share_at(count, i);
        job.queued_at[i] = nav->queue.list.count;
        if (!job.only_queues[i]) {
            TG_TRY(accept_in_turn(nav, requests, share, error));
        } else if (TG_RESERVE(nav->queue.list, nav->queue.list.count + count - share.first)) {
            nav->queue.list.count += share.end - share.first;
        } else {
            return TG_FAIL_MEMORY(error, "requests");
        }
    }
    tg_thread_pool_split(nav->threads, queue_share, &job, count);
    return THRONG_OK;
}
