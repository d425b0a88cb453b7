#include "sim/snapshot/parts.h"

static bool is_sound_goal(const throng_sim *sim, tg_goal goal, size_t index) {
    const bool has_items = goal.type >= GOAL_POINT && goal.type <= GOAL_ZONES;
    return (goal.type == GOAL_NONE) == (index == 0) && has_items == (goal.count > 0) &&
           (size_t)goal.first + (size_t)tg_goal_item_count(goal) <= sim->goals.items.count &&
           (goal.type != GOAL_GROUP || (uint32_t)goal.group < sim->def->group_count);
}

void tg_part_goals(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    tg_goals *goals = &snapshot->sim->goals;
    const uint32_t items = tg_archive_count(archive, goals->items.count, 3);
    archive->full |= !TG_RESERVE(goals->items, items);
    archive->size = tg_sim_bounds(snapshot->sim).high;
    for (uint32_t i = 0; i < items && !archive->full; i++) {
        goals->items.items[i] =
            tg_archive_point(archive, archive->loading ? (tg_point){0} : goals->items.items[i]);
        goals->items.count += archive->loading;
    }
    archive->size.z = snapshot->sim->world->depth * TG_ONE;
    const uint32_t count = tg_archive_index(archive, (uint32_t)goals->list.count, TG_MAX_GOALS + 1);
    archive->full |= !TG_RESERVE(goals->list, count);
    for (uint32_t i = 0; i < count && tg_archive_is_sound(archive); i++) {
        tg_goal goal = archive->loading ? (tg_goal){0} : goals->list.items[i];
        goal.type = tg_archive_int(archive, goal.type, GOAL_NONE, GOAL_ORDERED_NPC);
        goal.first = tg_archive_int(archive, goal.first, 0, (int32_t)items);
        goal.count = tg_archive_int(archive, goal.count, 0, TG_MAX_ROUTE);
        goal.group = tg_archive_int(archive, goal.group, 0, TG_MAX_GROUPS);
        tg_archive_require(archive, is_sound_goal(snapshot->sim, goal, i));
        for (int32_t z = 0; goal.type == GOAL_ZONES && z < goal.count && !archive->in.bad; z++) {
            const tg_box zone = tg_goal_zone(goals, goal, z);
            tg_archive_require(archive, zone.low.x < zone.high.x && zone.low.y < zone.high.y &&
                                            zone.low.z < zone.high.z);
        }
        goals->list.items[i] = goal;
        goals->list.count += archive->loading;
    }
}

/* By name, since a later release may number them otherwise. */
static void move_signals(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    const uint32_t count = tg_archive_count(archive, sim->fsm.signal_count, 3);
    for (uint32_t i = 0; i < count && tg_archive_is_sound(archive); i++) {
        int32_t signal = (int32_t)i;
        if (archive->loading) {
            size_t size;
            const char *name = (const char *)tg_archive_get_bytes(archive, &snapshot->arena, &size);
            signal = name ? tg_fsm_find_signal(&sim->fsm, name) : -1;
        } else {
            tg_archive_put_bytes(archive, sim->fsm.signals[i], strlen(sim->fsm.signals[i]));
        }
        tg_sim_set_signal(sim, signal, tg_archive_flag(archive, tg_sim_has_signal(sim, signal)));
    }
}

void tg_part_progress(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    sim->tick = tg_archive_index(archive, sim->tick, TG_LAST_TICK + 1);
    sim->params.tick = (int32_t)sim->tick + 1;
    sim->first_tick = archive->loading ? sim->tick : sim->first_tick;
    sim->placings = tg_archive_word(archive, sim->placings);
    sim->roster.next_id = tg_archive_index(archive, sim->roster.next_id, NEVER);
    move_signals(snapshot);
    for (uint32_t i = 0; i < sim->def->event_count; i++) {
        sim->cues[i].fired = tg_archive_word(archive, sim->cues[i].fired);
        sim->cues[i].owed = (uint32_t)tg_archive_int(archive, (int32_t)sim->cues[i].owed, 0, NEVER);
    }
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        tg_totals *totals = &sim->roster.totals[group];
        uint32_t *const counts[] = {&totals->count, &totals->dead, &totals->left, &totals->arrived};
        uint64_t *const sums[] = {&totals->travel_ticks, &totals->gone_distance, &totals->plans,
                                  &totals->expanded};
        for (int i = 0; i < 4; i++) {
            *counts[i] = tg_archive_word(archive, *counts[i]);
            *sums[i] = tg_archive_long(archive, *sums[i]);
        }
    }
}

void tg_snapshot_request(tg_snapshot *snapshot, tg_request *request) {
    tg_archive *archive = &snapshot->archive;
    const throng_sim *sim = snapshot->sim;
    request->id = tg_archive_word(archive, request->id);
    request->slot = tg_roster_find(&sim->roster, request->id);
    request->what = (uint8_t)tg_archive_index(archive, request->what, 256);
    request->serial = (uint8_t)tg_archive_index(archive, request->serial, 256);
    request->goal = (uint16_t)tg_archive_index(archive, request->goal, sim->goals.list.count);
    request->position = tg_archive_point(archive, request->position);
    if (sim->goals.list.items[request->goal].type == GOAL_LAST_SEEN) {
        request->details = tg_archive_point(archive, request->details);
    } else {
        request->details.x = tg_archive_int(archive, request->details.x, INT32_MIN, NEVER - 1);
        request->details.y = tg_archive_int(archive, request->details.y, 0, TG_MAX_ROUTE);
        request->details.z = tg_archive_int(archive, request->details.z, -1, NEVER);
    }
    tg_archive_require(archive, request->slot != TG_NO_SLOT);
}

static void move_event(tg_snapshot *snapshot, tg_event *event, bool pending) {
    tg_archive *archive = &snapshot->archive;
    const throng_sim *sim = snapshot->sim;
    event->id = tg_archive_word(archive, event->id);
    event->group = (uint8_t)tg_archive_index(archive, event->group, sim->def->group_count);
    if (!tg_archive_is_sound(archive)) {
        return;
    }
    const uint32_t states = tg_sim_breed(sim, event->group)->kind->state_count;
    event->what = (uint8_t)tg_archive_index(archive, event->what, 256);
    event->from = (uint8_t)tg_archive_index(archive, event->from, states);
    event->to = (uint8_t)tg_archive_index(archive, event->to, states);
    event->rule = (uint8_t)tg_archive_index(archive, event->rule, 256);
    event->other = tg_archive_word(archive, event->other);
    event->covered = tg_archive_word(archive, event->covered);
    if (archive->loading && pending) {
        event->slot = tg_roster_find(&sim->roster, event->id);
        const bool gone = event->what & (EVENT_LEFT | EVENT_REMOVED);
        tg_archive_require(archive, event->slot != TG_NO_SLOT &&
                                        tg_sim_dossier(sim, event->slot)->group == event->group &&
                                        !(gone && snapshot->rows[event->slot].flags));
    }
}

void tg_part_mail(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    sim->inbox.given_tick = tg_archive_index(archive, sim->inbox.given_tick, sim->tick + 1);
    for (uint32_t age = 0; age < TG_COPIES && age < sim->tick; age++) {
        tg_mail *mail = &sim->inbox.mail[(sim->tick - age) % TG_COPIES];
        const bool pending = age < TG_DELAY;
        const uint32_t events = tg_archive_count(archive, mail->events.count, 8);
        const uint32_t requests = tg_archive_count(archive, pending ? mail->requests.count : 0, 10);
        archive->full |= !TG_RESERVE(mail->events, events) || !TG_RESERVE(mail->requests, requests);
        mail->fetched = true;
        for (uint32_t i = 0; i < events && tg_archive_is_sound(archive); i++) {
            if (archive->loading) {
                mail->events.items[mail->events.count++] = (tg_event){0};
            }
            move_event(snapshot, &mail->events.items[i], pending);
        }
        for (uint32_t i = 0; i < requests && tg_archive_is_sound(archive); i++) {
            if (archive->loading) {
                mail->requests.items[mail->requests.count++] = (tg_request){0};
            }
            tg_snapshot_request(snapshot, &mail->requests.items[i]);
        }
    }
}
