/* The events of the definition. */
#include "sim/sim.h"

static bool is_due(const throng_sim *sim, const throng_event_def *event, uint32_t fired) {
    const uint32_t times = event->every > 0 ? event->times : 1;
    const double seconds = event->at + fired * event->every;
    return (!times || fired < times) &&
           tg_round(seconds * sim->model.def->tick_rate) <= sim->mirror.tick;
}

static throng_status change_costs(throng_sim *sim, const throng_event_def *event,
                                  throng_error *error) {
    const tg_group_set walkers = tg_groups_of_event(sim->model.def, event);
    for (uint32_t i = 0; i < event->cost_count; i++) {
        const int32_t zone = tg_def_find_zone(sim->model.def, event->costs[i].zone);
        TG_TRY(tg_sim_paint(sim, sim->model.world->zones.items[zone], event->costs[i].cost,
                            &walkers, error));
    }
    return THRONG_OK;
}

static throng_status fire(throng_sim *sim, const throng_event_def *event,
                          tg_event_progress *progress, throng_error *error) {
    switch (event->type) {
    case THRONG_EVENT_BLOCK:
    case THRONG_EVENT_OPEN:
        return tg_sim_set_walls(sim, event->rect, event->type == THRONG_EVENT_BLOCK, error);
    case THRONG_EVENT_SIGNAL:
    case THRONG_EVENT_CLEAR:
        tg_set_signal(&sim->mirror, tg_fsm_find_signal(&sim->model.fsm, event->name),
                      event->type == THRONG_EVENT_SIGNAL);
        return THRONG_OK;
    case THRONG_EVENT_SPAWN:
        progress->owed +=
            event->count < NEVER - progress->owed ? event->count : NEVER - progress->owed;
        return THRONG_OK;
    case THRONG_EVENT_ORDER:
        return tg_sim_order_groups(sim, event, error);
    case THRONG_EVENT_COSTS:
        return change_costs(sim, event, error);
    default:
        return tg_move_group(&sim->spawner,
                             (uint32_t)tg_def_find_group(sim->model.def, event->name), &event->to,
                             error);
    }
}

/* What there is no room for now comes when others have left. */
static throng_status spawn_owed(throng_sim *sim, const throng_event_def *event,
                                tg_event_progress *progress, throng_error *error) {
    const uint32_t room = tg_roster_room(&sim->mirror);
    const uint32_t count = progress->owed < room ? progress->owed : room;
    if (!count || event->type != THRONG_EVENT_SPAWN) {
        return THRONG_OK;
    }
    const uint32_t group = (uint32_t)tg_def_find_group(sim->model.def, event->name);
    const throng_place *where = event->to.type ? &event->to : &sim->model.def->groups[group].spawn;
    const throng_status status = tg_spawn(&sim->spawner, group, count, where, true, error);
    /* A spawn that is walled up waits too. */
    progress->owed -= status == THRONG_OK ? count : 0;
    return status == THRONG_ERROR_INPUT ? THRONG_OK : status;
}

throng_status tg_sim_fire_events(throng_sim *sim, throng_error *error) {
    enum {
        MOST_REPEATS = 1000 /* in one tick; the rest follow in later ones */
    };
    for (uint32_t i = 0; i < sim->model.def->event_count; i++) {
        const throng_event_def *event = &sim->model.def->events[i];
        tg_event_progress *progress = &sim->progress[i];
        for (int repeat = 0; repeat < MOST_REPEATS && is_due(sim, event, progress->fired);
             repeat++) {
            progress->fired++;
            TG_TRY(fire(sim, event, progress, error));
        }
        TG_TRY(spawn_owed(sim, event, progress, error));
    }
    return THRONG_OK;
}

throng_status tg_sim_give_birth(throng_sim *sim, throng_error *error) {
    const tg_tick_reports *due = tg_inbox_due(&sim->inbox);
    for (size_t i = 0; due && sim->inbox.has_births && i < due->events.count; i++) {
        const tg_npc_event *event = &due->events.items[i];
        if (event->what & TG_EVENT_SPAWNS) {
            const tg_circle parent = {tg_unpack_place(event->place),
                                      tg_archetype_of(&sim->model, event->group)->words.radius};
            TG_TRY(tg_spawn_beside(&sim->spawner, event->child_group, parent, error));
        }
    }
    return THRONG_OK;
}
