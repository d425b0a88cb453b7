/* Frees the goals that nothing refers to any more. Only what a snapshot holds counts as a
 * reference, so that a resumed run frees the same ones. */
#include "sim/sim.h"

static void mark_row(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context) {
    bool *used = context;
    const tg_npc_info *info = tg_info_of(mirror, slot);
    if (row->flags & (NPC_PRESENT | NPC_REMOVED)) {
        used[current_goal(*row)] = used[ordered_goal(*row)] = true;
    }
    used[info->ordered_goal] = true;
    for (size_t i = 0; info->agenda && i < info->agenda->queue.count; i++) {
        used[info->agenda->queue.items[i].goal] = true;
    }
    if (info->nav_state) {
        used[info->nav_state->goal] = true;
    }
}

static void mark_model(const tg_model *model, bool *used) {
    for (uint32_t group = 0; group < model->def->group_count; group++) {
        const Kind *kind = &tg_archetype_of(model, group)->words;
        used[kind->goal] = used[kind->route] = true;
    }
    for (uint32_t row = 0; row < model->fsm.row_count; row++) {
        used[model->states[row].goal] = true;
    }
}

static void mark_queue(const tg_navigator *nav, const tg_request_queue *queue, bool *used) {
    for (size_t i = queue->head; i < queue->list.count; i++) {
        const tg_waiting *waiting = &queue->list.items[i];
        used[waiting->request.goal] |= tg_navigator_is_awaited(nav, waiting);
    }
}

static void mark_navigator(const tg_navigator *nav, bool *used) {
    for (uint32_t group = 0; group < nav->model->def->group_count; group++) {
        used[nav->trackers[group].landed_goal] = true;
    }
    mark_queue(nav, &nav->queue, used);
    mark_queue(nav, &nav->backlog, used);
    for (size_t i = 0; i < TG_LONG_SEARCHES; i++) {
        const tg_long_search *own = &nav->long_searches[i];
        if (own->search && tg_navigator_is_awaited(nav, &own->waiting)) {
            used[own->waiting.request.goal] = used[own->errand.key.goal] = true;
        }
    }
    for (size_t i = 0; i < nav->ways.routes.count; i++) {
        used[nav->ways.routes.items[i]->key.goal] = true;
    }
    for (size_t i = 0; i < nav->ways.fields.count; i++) {
        used[nav->ways.fields.items[i]->key.goal] = true;
    }
}

static void mark_requests(const tg_inbox *inbox, bool *used) {
    const uint32_t tick = inbox->mirror->tick;
    for (uint32_t age = 0; age < TG_DELAY && age < tick; age++) {
        const tg_tick_reports *received = &inbox->received[(tick - age) % TG_COPIES];
        for (size_t i = 0; i < received->requests.count; i++) {
            used[received->requests.items[i].goal] = true;
        }
    }
}

throng_status tg_sim_free_goals(throng_sim *sim, throng_error *error) {
    if (!tg_goals_are_due_for_sweep(&sim->model.goals)) {
        return THRONG_OK;
    }
    TG_TRY(tg_mirror_flush(&sim->mirror, error));
    TG_TRY(tg_inbox_fetch_pending(&sim->inbox, error));
    bool used[TG_MAX_GOALS + 1] = {false};
    TG_TRY(tg_visit_rows(&sim->mirror, TG_LIVE, sim->mirror.roster.used, mark_row, used, error));
    mark_model(&sim->model, used);
    mark_navigator(&sim->navigator, used);
    mark_requests(&sim->inbox, used);
    sim->model.stale = true;
    return tg_goals_sweep(&sim->model.goals, used, error);
}
