#include "sim/snapshot/parts.h"

static bool is_sound_goal(const throng_sim *sim, tg_goal goal, size_t index) {
    const bool has_items = tg_goal_has(goal, GOAL_HAS_POINTS | GOAL_HAS_BOXES);
    return ((goal.type == GOAL_NONE && goal.group == 0) || index > 0) &&
           has_items == (goal.count > 0) &&
           (size_t)goal.first + (size_t)tg_goal_item_count(goal) <= sim->model.goals.items.count &&
           (goal.type != GOAL_GROUP || (uint32_t)goal.group < sim->model.def->group_count);
}

void tg_part_goals(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    tg_goals *goals = &snapshot->sim->model.goals;
    const uint32_t items = tg_archive_count(archive, goals->items.count, 3);
    archive->full |= !TG_RESERVE(goals->items, items);
    archive->size = tg_model_bounds(&snapshot->sim->model).high;
    for (uint32_t i = 0; i < items && !archive->full; i++) {
        goals->items.items[i] =
            tg_archive_point(archive, archive->loading ? (tg_point){0} : goals->items.items[i]);
        goals->items.count += archive->loading;
    }
    archive->size.z = snapshot->sim->model.world->depth * TG_ONE;
    const uint32_t count = tg_archive_index(archive, (uint32_t)goals->list.count, TG_MAX_GOALS + 1);
    archive->full |= !TG_RESERVE(goals->list, count);
    for (uint32_t i = 0; i < count && tg_archive_is_sound(archive); i++) {
        tg_goal goal = archive->loading ? (tg_goal){0} : goals->list.items[i];
        goal.type = (GoalType)tg_archive_index(archive, goal.type, GOAL_TYPE_COUNT);
        goal.first = tg_archive_int(archive, goal.first, 0, (int32_t)items);
        goal.count = tg_archive_int(archive, goal.count, 0,
                                    goal.type == GOAL_POINTS ? TG_MAX_NPCS : TG_MAX_ROUTE);
        goal.group = tg_archive_int(archive, goal.group, 0, TG_MAX_GROUPS);
        tg_archive_require(archive, is_sound_goal(snapshot->sim, goal, i));
        for (int32_t z = 0; tg_goal_has(goal, GOAL_HAS_BOXES) && z < goal.count && !archive->in.bad;
             z++) {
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
    const uint32_t count = tg_archive_count(archive, sim->model.fsm.signal_count, 3);
    for (uint32_t i = 0; i < count && tg_archive_is_sound(archive); i++) {
        int32_t signal = (int32_t)i;
        if (archive->loading) {
            size_t size;
            const char *name = (const char *)tg_archive_get_bytes(archive, &snapshot->arena, &size);
            signal = name ? tg_fsm_find_signal(&sim->model.fsm, name) : -1;
        } else {
            tg_archive_put_bytes(archive, sim->model.fsm.signals[i],
                                 strlen(sim->model.fsm.signals[i]));
        }
        tg_set_signal(&sim->mirror, signal,
                      tg_archive_flag(archive, tg_has_signal(&sim->mirror, signal)));
    }
}

void tg_part_progress(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    sim->mirror.tick = tg_archive_index(archive, sim->mirror.tick, TG_LAST_TICK + 1);
    sim->mirror.params.tick = (int32_t)sim->mirror.tick + 1;
    sim->frames.first_tick = archive->loading ? sim->mirror.tick : sim->frames.first_tick;
    sim->spawner.placings = tg_archive_word(archive, sim->spawner.placings);
    sim->mirror.roster.next_id = tg_archive_index(archive, sim->mirror.roster.next_id, NEVER);
    move_signals(snapshot);
    for (uint32_t i = 0; i < sim->model.def->event_count; i++) {
        sim->progress[i].fired = tg_archive_word(archive, sim->progress[i].fired);
        sim->progress[i].owed =
            (uint32_t)tg_archive_int(archive, (int32_t)sim->progress[i].owed, 0, NEVER);
    }
    for (uint32_t group = 0; group < sim->model.def->group_count; group++) {
        tg_totals *totals = &sim->mirror.roster.totals[group];
        uint32_t *const counts[] = {&totals->count, &totals->dead, &totals->left, &totals->arrived};
        uint64_t *const sums[] = {&totals->travel_ticks, &totals->gone_distance, &totals->plans,
                                  &totals->expanded};
        for (int i = 0; i < 4; i++) {
            *counts[i] = tg_archive_word(archive, *counts[i]);
            *sums[i] = tg_archive_long(archive, *sums[i]);
        }
        if (snapshot->format >= 2) {
            totals->longest_travel = tg_archive_word(archive, totals->longest_travel);
            totals->slips = tg_archive_long(archive, totals->slips);
        }
    }
}

void tg_snapshot_request(tg_snapshot *snapshot, tg_request *request) {
    tg_archive *archive = &snapshot->archive;
    const throng_sim *sim = snapshot->sim;
    request->id = tg_archive_word(archive, request->id);
    request->slot = tg_roster_find(&sim->mirror.roster, request->id);
    request->what = (uint8_t)tg_archive_index(archive, request->what, 256);
    request->serial = (uint8_t)tg_archive_index(archive, request->serial, 256);
    request->goal = (uint16_t)tg_archive_index(archive, request->goal, sim->model.goals.list.count);
    request->position = tg_archive_point(archive, request->position);
    if (tg_goal_at(&sim->model, request->goal).type == GOAL_LAST_SEEN) {
        request->seen = tg_archive_point(archive, request->seen);
    } else {
        request->cursor = tg_archive_int(archive, request->cursor, INT32_MIN, NEVER - 1);
        request->leg = tg_archive_int(archive, request->leg, 0, TG_MAX_ROUTE);
        request->draw = tg_archive_int(archive, request->draw, -1, NEVER);
    }
    tg_archive_require(archive, request->slot != TG_NO_SLOT);
}

static void move_place(tg_snapshot *snapshot, tg_packed_place *place) {
    for (size_t i = 0; i < TG_COUNT_OF(place->words); i++) {
        place->words[i] = (int32_t)tg_archive_word(&snapshot->archive, (uint32_t)place->words[i]);
    }
    tg_archive_require(&snapshot->archive,
                       tg_is_in_world(&snapshot->sim->mirror, tg_unpack_place(*place)));
}

static void move_outcome(tg_snapshot *snapshot, tg_npc_event *event) {
    tg_archive *archive = &snapshot->archive;
    const tg_model *model = &snapshot->sim->model;
    move_place(snapshot, &event->place);
    move_place(snapshot, &event->other_place);
    event->child_group =
        (uint8_t)tg_archive_index(archive, event->child_group, model->def->group_count);
    event->new_group =
        (uint8_t)tg_archive_index(archive, event->new_group, model->def->group_count);
    event->new_state = (uint8_t)tg_archive_index(
        archive, event->new_state, tg_archetype_of(model, event->new_group)->kind->state_count);
}

static void move_event(tg_snapshot *snapshot, tg_npc_event *event, bool pending) {
    tg_archive *archive = &snapshot->archive;
    const throng_sim *sim = snapshot->sim;
    event->id = tg_archive_word(archive, event->id);
    event->group = (uint8_t)tg_archive_index(archive, event->group, sim->model.def->group_count);
    if (!tg_archive_is_sound(archive)) {
        return;
    }
    const uint32_t states = tg_archetype_of(&sim->model, event->group)->kind->state_count;
    event->what = (uint16_t)tg_archive_index(archive, event->what,
                                             snapshot->format < 2 ? 256 : 1 << TG_EVENT_BITS);
    event->from = (uint8_t)tg_archive_index(archive, event->from, states);
    event->to = (uint8_t)tg_archive_index(archive, event->to, states);
    event->rule = (uint8_t)tg_archive_index(archive, event->rule, 256);
    event->other = tg_archive_word(archive, event->other);
    event->covered = tg_archive_word(archive, event->covered);
    bool has_slot = true;
    if (snapshot->format >= 2) {
        has_slot = tg_archive_flag(archive, event->slot != TG_NO_SLOT);
        tg_archive_require(archive, has_slot || !(event->what & ~(EVENT_HIT | TG_EVENT_OVERFLOW)));
        move_outcome(snapshot, event);
    }
    event->slot = has_slot ? event->slot : TG_NO_SLOT;
    if (archive->loading && pending && has_slot) {
        event->slot = tg_roster_find(&sim->mirror.roster, event->id);
        const bool gone = event->what & (EVENT_LEFT | EVENT_REMOVED);
        tg_archive_require(archive, event->slot != TG_NO_SLOT &&
                                        !(gone && snapshot->rows[event->slot].flags));
    }
}

/* The pending reports must take each NPC from the group on the roster to that of its row. */
static void follow_groups(tg_snapshot *snapshot) {
    const throng_sim *sim = snapshot->sim;
    const uint32_t tick = sim->mirror.tick;
    for (uint32_t age = TG_DELAY; age-- > 0;) {
        const tg_tick_reports *received = &sim->inbox.received[(tick - age) % TG_COPIES];
        for (size_t i = 0; age < tick && i < received->events.count; i++) {
            const tg_npc_event *event = &received->events.items[i];
            if (event->slot != TG_NO_SLOT) {
                uint8_t *group = &tg_info_of(&sim->mirror, event->slot)->latest_group;
                tg_archive_require(&snapshot->archive, *group == event->group);
                *group = event->what & TG_EVENT_BECAME ? event->new_group : *group;
            }
        }
    }
    for (uint32_t slot = 0; slot < sim->mirror.roster.used; slot++) {
        tg_archive_require(&snapshot->archive, tg_info_of(&sim->mirror, slot)->latest_group ==
                                                   snapshot->rows[slot].group);
    }
}

void tg_part_reports(tg_snapshot *snapshot) {
    tg_archive *archive = &snapshot->archive;
    throng_sim *sim = snapshot->sim;
    sim->inbox.given_tick = tg_archive_index(archive, sim->inbox.given_tick, sim->mirror.tick + 1);
    for (uint32_t age = 0; age < TG_COPIES && age < sim->mirror.tick; age++) {
        tg_tick_reports *received = &sim->inbox.received[(sim->mirror.tick - age) % TG_COPIES];
        const bool pending = age < TG_DELAY;
        const uint32_t events = tg_archive_count(archive, received->events.count, 8);
        const uint32_t requests =
            tg_archive_count(archive, pending ? received->requests.count : 0, 10);
        archive->full |=
            !TG_RESERVE(received->events, events) || !TG_RESERVE(received->requests, requests);
        received->fetched = true;
        for (uint32_t i = 0; i < events && tg_archive_is_sound(archive); i++) {
            if (archive->loading) {
                received->events.items[received->events.count++] = (tg_npc_event){0};
            }
            move_event(snapshot, &received->events.items[i], pending);
        }
        for (uint32_t i = 0; i < requests && tg_archive_is_sound(archive); i++) {
            if (archive->loading) {
                received->requests.items[received->requests.count++] = (tg_request){0};
            }
            tg_snapshot_request(snapshot, &received->requests.items[i]);
        }
    }
    if (archive->loading && tg_archive_is_sound(archive)) {
        follow_groups(snapshot);
    }
}
