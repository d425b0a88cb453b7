/* Searches that were too long for a batch. A few at a time share part of each tick's budget, and
 * the rest wait in a backlog. When one ends, its request is answered anew, as things then stand. */
#include "sim/navigator/trip.h"

void tg_long_searches_walk(tg_walk *walk, tg_navigator *nav) {
    for (size_t i = 0; i < TG_LONG_SEARCHES; i++) {
        tg_errand_walk(walk, &nav->long_searches[i].errand);
        tg_search_walk(walk, &nav->long_searches[i].search);
    }
    TG_WALK_ARRAY(walk, nav->backlog.list);
}

bool tg_long_searches_have_work(const tg_navigator *nav) {
    bool any = nav->backlog.head < nav->backlog.list.count;
    for (size_t i = 0; i < TG_LONG_SEARCHES; i++) {
        any |= nav->long_searches[i].search != NULL;
    }
    return any;
}

/* The memory of one that is idle is no part of a checkpoint. */
static void release(tg_navigator *nav, size_t index) {
    tg_search_destroy(nav->batch->spare_searches[index]);
    nav->batch->spare_searches[index] = nav->long_searches[index].search;
    nav->long_searches[index].search = NULL;
}

static throng_status begin(tg_navigator *nav, size_t index, const tg_trip *trip,
                           const tg_way_key *key) {
    tg_long_search *own = &nav->long_searches[index];
    tg_search **spare = &nav->batch->spare_searches[index];
    own->search = *spare ? *spare : tg_search_create();
    *spare = NULL;
    own->waiting = trip->waiting;
    tg_errand_set(&own->errand, trip, key);
    return tg_allocated(own->search != NULL);
}

/* A quarry will have moved on, and its hunter asks again soon. */
static bool still_serves(const tg_errand *errand, const tg_trip *trip, const tg_way_key *key) {
    tg_way_key moved = *key;
    moved.block = errand->key.block;
    if (tg_goal_has(trip->goal, GOAL_HUNTS) &&
        tg_distance(key->point, errand->key.point) <= tg_distance(trip->from, key->point) / 2) {
        moved.point = errand->key.point;
    }
    return memcmp(&moved, &errand->key, sizeof moved) == 0;
}

throng_status tg_search_at_length(tg_navigator *nav, const tg_trip *trip, const tg_way_key *key) {
    tg_batch *batch = nav->batch;
    if (batch->finished && still_serves(batch->finished, trip, key)) {
        TG_TRY(tg_serve_errand(nav, trip, batch->finished));
        return trip->info->way ? tg_ways_check(nav, trip->info->way) : THRONG_OK;
    }
    size_t idle = TG_LONG_SEARCHES;
    for (size_t i = TG_LONG_SEARCHES; i-- > 0;) {
        const tg_long_search *other = &nav->long_searches[i];
        idle = other->search ? idle : i;
        batch->must_wait |= other->search && memcmp(&other->errand.key, key, sizeof *key) == 0;
    }
    batch->must_wait |= idle == TG_LONG_SEARCHES;
    return batch->must_wait ? THRONG_OK : begin(nav, idle, trip, key);
}

static bool any_is_idle(const tg_navigator *nav) {
    bool any = false;
    for (size_t i = 0; i < TG_LONG_SEARCHES; i++) {
        any |= !nav->long_searches[i].search;
    }
    return any;
}

/* One whose route is being sought for another holds the rest up, and then shares it. */
static throng_status take_from_backlog(tg_navigator *nav) {
    tg_request_queue *backlog = &nav->backlog;
    nav->batch->must_wait = false;
    while (backlog->head < backlog->list.count && any_is_idle(nav) && !nav->batch->must_wait &&
           tg_batch_has_room(nav)) {
        const tg_waiting waiting = backlog->list.items[backlog->head];
        if (tg_navigator_is_awaited(nav, &waiting)) {
            TG_TRY(tg_answer(nav, &waiting));
        }
        backlog->head += !nav->batch->must_wait;
    }
    return THRONG_OK;
}

typedef struct round_of_work {
    tg_navigator *nav;
    uint64_t share;
    uint32_t count;
    size_t indices[TG_LONG_SEARCHES];
    const tg_navmap *maps[TG_LONG_SEARCHES];
    bool fits[TG_LONG_SEARCHES];
} round_of_work;

static void run_one(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    round_of_work *work = context;
    tg_long_search *own = &work->nav->long_searches[work->indices[item]];
    const tg_npc_info *info = tg_info_of(work->nav->mirror, own->waiting.request.slot);
    work->fits[item] = tg_errand_run(&own->errand, work->maps[item], own->search,
                                     tg_private_search(info, &own->errand.key), work->share);
}

/* Where regions tell for sure that there is a way, only a change of the map can have hidden it. */
static throng_status conclude(tg_navigator *nav, size_t index) {
    tg_long_search *own = &nav->long_searches[index];
    const throng_world *world = nav->model->world;
    tg_waiting waiting = own->waiting;
    tg_batch *batch = nav->batch;
    throng_status status = THRONG_OK;
    if (own->errand.route.points.count || world->one_way || world->links.count) {
        batch->finished = &own->errand;
        batch->must_wait = false;
        status = tg_answer(nav, &waiting);
        batch->finished = NULL;
        if (batch->must_wait && !TG_PUSH(nav->backlog.list, waiting)) {
            status = THRONG_ERROR_MEMORY;
        }
    } else {
        waiting.is_lengthy = false;
        status = tg_allocated(TG_PUSH(batch->deferred, waiting));
    }
    release(nav, index);
    return status;
}

throng_status tg_long_searches_advance(tg_navigator *nav, int64_t budget) {
    for (size_t i = 0; i < TG_LONG_SEARCHES; i++) {
        const tg_long_search *own = &nav->long_searches[i];
        if (own->search && !tg_navigator_is_awaited(nav, &own->waiting)) {
            release(nav, i);
        }
    }
    TG_TRY(take_from_backlog(nav));
    round_of_work work = {.nav = nav};
    for (size_t i = 0; i < TG_LONG_SEARCHES; i++) {
        if (nav->long_searches[i].search) {
            work.indices[work.count] = i;
            work.maps[work.count] = tg_map_of(nav, nav->long_searches[i].errand.key.map);
            TG_TRY(tg_allocated(work.maps[work.count++] != NULL));
        }
    }
    work.share = (uint64_t)budget / (work.count + !work.count);
    tg_thread_pool_run(nav->threads, run_one, &work, work.count);
    for (uint32_t i = 0; i < work.count; i++) {
        const tg_long_search *own = &nav->long_searches[work.indices[i]];
        TG_TRY(tg_allocated(work.fits[i]));
        tg_pay_for_errand(nav, tg_info_of(nav->mirror, own->waiting.request.slot), &own->errand);
        if (tg_errand_is_done(&own->errand)) {
            TG_TRY(conclude(nav, work.indices[i]));
        }
    }
    return THRONG_OK;
}
