#include "sim/navigator/trip.h"

void tg_agenda_walk(tg_walk *walk, tg_agenda **owner) {
    if (TG_WALK_OPEN(walk, *owner, 1)) {
        TG_WALK_ARRAY(walk, (*owner)->queue);
        tg_walk_close(walk, *owner);
    }
}

tg_agenda *tg_agenda_of(tg_navigator *nav, uint32_t slot) {
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    if (!info->agenda && (info->agenda = tg_allocate(1, sizeof *info->agenda))) {
        info->agenda->since = nav->mirror->params.tick;
    }
    return info->agenda;
}

void tg_orders_forget(tg_navigator *nav, uint32_t slot) {
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    tg_agenda_walk(TG_FREEING, &info->agenda);
    info->agenda = NULL;
    info->ordered_goal = 0;
}

int32_t tg_facing_bits(const tg_navigator *nav, tg_point direction) {
    int32_t best = 0;
    int64_t most = INT64_MIN;
    for (int32_t angle = 0; angle < (int32_t)TG_COUNT_OF(nav->field_steps); angle++) {
        const tg_point step = nav->field_steps[angle];
        const int64_t along = (int64_t)step.x * direction.x + (int64_t)step.y * direction.y;
        best = along > most ? angle : best;
        most = along > most ? along : most;
    }
    return BID_FACES | best << BID_FACING_SHIFT;
}

throng_status tg_orders_amend(tg_navigator *nav, uint32_t slot, AmendCommand amend) {
    TG_TRY(tg_outbox_reserve(&nav->mirror->outbox, 1, NULL));
    tg_command *command = tg_outbox_add(&nav->mirror->outbox, slot, COMMAND_AMEND, (tg_point){0});
    amend.address = command->any.address;
    command->amend = amend;
    return THRONG_OK;
}

static bool has_target(const tg_navigator *nav, const tg_npc_info *info) {
    return tg_goal_at(nav->model, info->ordered_goal).type == GOAL_ORDERED_NPC;
}

/* The slot of its target while that lives; else -1. */
static int32_t target_of_order(const tg_navigator *nav, const tg_npc_info *info) {
    const uint32_t id = (uint32_t)info->order.x;
    const uint32_t slot =
        has_target(nav, info) ? tg_roster_find(&nav->mirror->roster, id) : TG_NO_SLOT;
    return slot != TG_NO_SLOT && tg_is_quarry(nav, slot, id) ? (int32_t)slot : -1;
}

static bool has_more(const tg_npc_info *info) {
    return info->agenda && info->agenda->queue.count;
}

static throng_status start(tg_navigator *nav, uint32_t slot, tg_order order) {
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    TG_TRY(tg_allocated(!order.march || tg_agenda_of(nav, slot)));
    TG_TRY(tg_outbox_reserve(&nav->mirror->outbox, 1, NULL));
    info->ordered_goal = (uint16_t)order.goal;
    info->order = order.point;
    info->order_size = order.size;
    info->order_count++;
    info->random_draw = TG_NOT_DRAWN;
    if (info->agenda) {
        info->agenda->march = order.march;
        info->agenda->since = nav->mirror->params.tick;
    }
    nav->mirror->params.features |= FEATURE_ORDERS;
    OrderCommand *command =
        &tg_outbox_add(&nav->mirror->outbox, slot, COMMAND_ORDER, (tg_point){0})->order;
    command->goal = order.goal;
    command->quarry = target_of_order(nav, info);
    command->bidding = (order.goal ? BID_ORDERED | order.facing : 0) |
                       (has_more(info) ? BID_MORE : 0) | (has_target(nav, info) ? BID_AFTER : 0);
    return THRONG_OK;
}

throng_status tg_orders_give(tg_navigator *nav, uint32_t slot, tg_order order, bool queue) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    if (queue && info->ordered_goal) {
        tg_agenda *agenda = tg_agenda_of(nav, slot);
        TG_TRY(tg_allocated(agenda && TG_PUSH(agenda->queue, order)));
        return tg_orders_amend(nav, slot, (AmendCommand){.raised = BID_MORE, .quarry = -1});
    }
    if (info->agenda) {
        info->agenda->queue.count = 0;
    }
    return start(nav, slot, order);
}

throng_status tg_orders_go_on(tg_navigator *nav, uint32_t slot) {
    tg_agenda *agenda = tg_info_of(nav->mirror, slot)->agenda;
    TG_ASSERT(agenda && agenda->queue.count);
    const tg_order next = agenda->queue.items[0];
    memmove(agenda->queue.items, agenda->queue.items + 1, --agenda->queue.count * sizeof next);
    return start(nav, slot, next);
}

static throng_status note_done(tg_navigator *nav, tg_request *request) {
    const tg_npc_info *info = tg_info_of(nav->mirror, request->slot);
    if (info->agenda && nav->mirror->params.tick - TG_DELAY < info->agenda->since) {
        return THRONG_OK;
    }
    const int32_t target = target_of_order(nav, info);
    if (target >= 0) {
        return tg_orders_amend(nav, request->slot, (AmendCommand){.quarry = target});
    }
    if (has_more(info)) {
        request->what |= request->what & REQUEST_BIDDABLE ? REQUEST_WAY : 0;
        return tg_orders_go_on(nav, request->slot);
    }
    return has_target(nav, info)
               ? tg_orders_amend(nav, request->slot,
                                 (AmendCommand){.cleared = BID_ORDERED | BID_AFTER, .quarry = -1})
               : THRONG_OK;
}

uint16_t tg_goal_of_request(const tg_navigator *nav, const tg_request *request) {
    const uint16_t ordered = tg_info_of(nav->mirror, request->slot)->ordered_goal;
    return request->what & REQUEST_BIDDABLE && ordered &&
                   tg_goal_at(nav->model, ordered).type != GOAL_LAST_SEEN
               ? ordered
               : request->goal;
}

throng_status tg_orders_note(tg_navigator *nav, tg_request *request) {
    if (tg_info_of(nav->mirror, request->slot)->standing != TG_PRESENT) {
        return THRONG_OK;
    }
    if (request->what & REQUEST_NEXT) {
        TG_TRY(note_done(nav, request));
    }
    const bool to_slot =
        request->what & REQUEST_WAY &&
        tg_goal_at(nav->model, tg_goal_of_request(nav, request)).type == GOAL_OWN_POINT;
    return to_slot ? tg_marches_hear(nav, request->slot, request->position) : THRONG_OK;
}
