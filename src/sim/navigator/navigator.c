/* The queue of requests, and the budget. */
#include "sim/navigator/trip.h"

/* In nodes. A larger crowd has a longer tick, and so may plan more in it. */
enum {
    SEARCH_NODES_A_SECOND = 3000000,
    FIELD_NODES_A_SECOND = 300000,
    SEARCH_NODES_AT_SET_UP = 10000000,
    SET_UP_NODES_AN_NPC = 32,
    FIELD_NODES_AT_SET_UP = 4000000
};

throng_status tg_navigator_create(throng_sim *sim, throng_error *error) {
    tg_navigator *navigator = &sim->navigator;
    navigator->troops = tg_allocate(sim->def->group_count, sizeof *navigator->troops);
    navigator->batch = tg_allocate(1, sizeof *navigator->batch);
    if (!navigator->troops || !navigator->batch || !tg_atlas_create(sim)) {
        return TG_FAIL_MEMORY(error, "the navigator");
    }
    navigator->batch->sim = sim;
    return THRONG_OK;
}

static void free_pilot(tg_pilot *pilot) {
    if (pilot) {
        tg_search_destroy(pilot->search);
        tg_window_forget(&pilot->memory);
        free(pilot);
    }
}

void tg_navigator_destroy(throng_sim *sim) {
    tg_navigator *navigator = &sim->navigator;
    for (uint32_t slot = 0; slot < sim->roster.used; slot++) {
        free_pilot(tg_sim_dossier(sim, slot)->pilot);
    }
    for (uint32_t group = 0; navigator->troops && group < sim->def->group_count; group++) {
        free(navigator->troops[group].members.spots.items);
        free(navigator->troops[group].leaders.spots.items);
    }
    tg_batch_free(navigator->batch);
    tg_ways_free(&navigator->ways);
    tg_atlas_free(&navigator->atlas);
    free(navigator->troops);
    free(navigator->queue.items);
}

tg_pilot *tg_navigator_pilot(throng_sim *sim, uint32_t slot) {
    tg_dossier *dossier = tg_sim_dossier(sim, slot);
    if (!dossier->pilot) {
        dossier->pilot = tg_allocate(1, sizeof *dossier->pilot);
    }
    return dossier->pilot;
}

void tg_navigator_forget(throng_sim *sim, uint32_t slot) {
    tg_dossier *dossier = tg_sim_dossier(sim, slot);
    tg_ways_assign(sim, &dossier->way, NULL);
    sim->navigator.private_searches -= dossier->pilot && dossier->pilot->search;
    free_pilot(dossier->pilot);
    dossier->pilot = NULL;
}

throng_status tg_navigator_accept(throng_sim *sim, const tg_request *request, throng_error *error) {
    if (request->what & REQUEST_TRACK) {
        TG_TRY(tg_navigator_note_position(sim, request->slot, request->position, error));
    }
    if (!(request->what & (REQUEST_WAY | REQUEST_RESCUE))) {
        return THRONG_OK;
    }
    const tg_waiting waiting = {*request, ++tg_sim_dossier(sim, request->slot)->ticket, false};
    return TG_PUSH(sim->navigator.queue, waiting) ? THRONG_OK : TG_FAIL_MEMORY(error, "requests");
}

bool tg_navigator_is_awaited(const throng_sim *sim, const tg_waiting *waiting) {
    const tg_dossier *dossier = tg_sim_dossier(sim, waiting->request.slot);
    return dossier->id == waiting->request.id && dossier->standing == TG_PRESENT &&
           dossier->ticket == waiting->ticket;
}

throng_status tg_navigator_note_walls(throng_sim *sim, tg_cells cells, bool blocked,
                                      throng_error *error) {
    sim->params.changed_tick = sim->params.tick;
    if (sim->dims == 3) {
        tg_batch_drop_windows(sim->navigator.batch);
        for (uint32_t slot = 0; slot < sim->roster.used; slot++) {
            tg_pilot *pilot = tg_sim_dossier(sim, slot)->pilot;
            if (pilot) {
                tg_window_forget(&pilot->memory);
            }
        }
    }
    const bool fine = tg_atlas_set_walls(sim, cells, blocked) &&
                      (sim->dims == 3 || tg_ways_break(sim, cells, blocked));
    return fine ? THRONG_OK : TG_FAIL_MEMORY(error, "a map");
}

/* Those that wait for one of the batch's routes go back to the front of the queue. */
static throng_status answer_a_batch(throng_sim *sim, throng_error *error) {
    tg_navigator *navigator = &sim->navigator;
    tg_batch *batch = navigator->batch;
    batch->deferred_count = 0;
    while (navigator->head < navigator->queue.count && navigator->credit > 0 &&
           batch->count < TG_BATCH && batch->deferred_count < TG_COUNT_OF(batch->deferred)) {
        const tg_waiting *waiting = &navigator->queue.items[navigator->head++];
        TG_TRY(tg_outbox_make_room(sim, error));
        if (tg_navigator_is_awaited(sim, waiting) && !tg_answer(sim, waiting)) {
            return TG_FAIL_MEMORY(error, "planning");
        }
    }
    navigator->head -= batch->deferred_count;
    memcpy(navigator->queue.items + navigator->head, batch->deferred,
           batch->deferred_count * sizeof *batch->deferred);
    return tg_run_batch(sim) ? THRONG_OK : TG_FAIL_MEMORY(error, "planning");
}

static void tidy_queue(throng_sim *sim) {
    tg_navigator *navigator = &sim->navigator;
    const size_t count = navigator->queue.count;
    if (navigator->head <= count / 2 && count - navigator->head <= 2 * (size_t)sim->roster.used) {
        return;
    }
    size_t kept = 0;
    for (size_t i = navigator->head; i < count; i++) {
        if (tg_navigator_is_awaited(sim, &navigator->queue.items[i])) {
            navigator->queue.items[kept++] = navigator->queue.items[i];
        }
    }
    navigator->head = 0;
    navigator->queue.count = kept;
    if (!kept && navigator->queue.capacity > UINT16_MAX) {
        free(navigator->queue.items);
        memset(&navigator->queue, 0, sizeof navigator->queue);
    }
}

throng_status tg_navigator_work(throng_sim *sim, bool setting_up, throng_error *error) {
    tg_navigator *navigator = &sim->navigator;
    const int64_t present = sim->roster.present;
    const int64_t rate = sim->def->tick_rate;
    const int64_t allowance = setting_up ? SEARCH_NODES_AT_SET_UP + SET_UP_NODES_AN_NPC * present
                                         : SEARCH_NODES_A_SECOND / rate + present / 2;
    const uint64_t field_budget =
        (uint64_t)(setting_up ? FIELD_NODES_AT_SET_UP : FIELD_NODES_A_SECOND / rate + present / 4);
    navigator->credit = (navigator->credit < 0 ? navigator->credit : 0) + allowance;
    navigator->batch->field_budget = field_budget;
    if (!tg_fields_advance(sim, field_budget)) {
        return TG_FAIL_MEMORY(error, "a flow field");
    }
    while (navigator->head < navigator->queue.count && navigator->credit > 0) {
        TG_TRY(answer_a_batch(sim, error));
    }
    navigator->credit = setting_up ? 0 : navigator->credit;
    tidy_queue(sim);
    return THRONG_OK;
}
