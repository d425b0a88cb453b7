/* What the navigator knows of groups: who may be chased, and who stands in the way. */
#include "sim/navigator/trip.h"

static bool does(const tg_navigator *nav, const tg_npc_info *info, int32_t flags) {
    return any_of(tg_state_of(nav->model, info->group, info->state)->does, flags);
}

static bool is_embodied(const tg_navigator *nav, const tg_npc_info *info) {
    return info->standing == TG_PRESENT && !does(nav, info, ACTION_BODILESS);
}

bool tg_is_quarry(const tg_navigator *nav, uint32_t slot, uint32_t id) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    return info->id == id && !info->dead && is_embodied(nav, info);
}

tg_nearest *tg_tracked_members(tg_navigator *nav, uint32_t group) {
    tg_group_tracker *tracker = &nav->trackers[group];
    tg_nearest *members = &tracker->members;
    const tg_keyed_list *ids = &nav->mirror->roster.ids;
    if (members->arranged) {
        return members;
    }
    size_t first = ids->count;
    while (first && ids->items[first - 1].key >= tracker->next_id) {
        first--;
    }
    for (size_t i = first; i < ids->count; i++) {
        const tg_spot spot = {.id = ids->items[i].key, .slot = ids->items[i].value};
        if (spot.slot != TG_NO_SLOT && tg_info_of(nav->mirror, spot.slot)->group == group &&
            !TG_PUSH(members->spots, spot)) {
            return NULL;
        }
    }
    tracker->next_id = nav->mirror->roster.next_id;
    size_t kept = 0;
    for (size_t i = 0; i < members->spots.count; i++) {
        const tg_spot spot = members->spots.items[i];
        const tg_npc_info *info = tg_info_of(nav->mirror, spot.slot);
        if (info->id == spot.id && info->standing == TG_PRESENT && !info->dead) {
            members->spots.items[kept++] = (tg_spot){info->last, spot.id, spot.slot};
        }
    }
    members->spots.count = kept;
    return members;
}

/* Routes are broken for a building, which stays. Moving obstacles are dodged, and planned round. */
static throng_status stamp(tg_navigator *nav, const Kind *kind, tg_point at, bool stands) {
    tg_cells cells;
    if (!tg_maps_stamp(nav, (tg_circle){at, kind->radius}, stands, &cells)) {
        return THRONG_OK;
    }
    nav->mirror->params.changed_tick = nav->mirror->params.tick;
    return kind->step > 0 ? THRONG_OK : tg_ways_break(nav, cells, stands);
}

static throng_status restamp(tg_navigator *nav, tg_npc_info *info, tg_point at,
                             throng_error *error) {
    const Kind *kind = &tg_archetype_of(nav->model, info->group)->words;
    const bool stood = info->stamped;
    const tg_point before = info->last;
    info->last = at;
    info->stamped = nav->model->dims == 2 && (kind->flags & KIND_SOLID) && is_embodied(nav, info);
    if (stood == info->stamped && (!stood || tg_same_point(before, at))) {
        return THRONG_OK;
    }
    if (info->stamped) {
        TG_TRY(tg_explain(stamp(nav, kind, at, true), error, "a map"));
    }
    return stood ? tg_explain(stamp(nav, kind, before, false), error, "a map") : THRONG_OK;
}

throng_status tg_navigator_note_position(tg_navigator *nav, uint32_t slot, tg_point position,
                                         throng_error *error) {
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    tg_group_tracker *tracker = &nav->trackers[info->group];
    tracker->moved = true;
    tracker->members.arranged = false;
    TG_TRY(restamp(nav, info, position, error));
    if (info->nav_state && info->nav_state->leads) {
        tg_leader_moved(nav, slot);
    }
    return THRONG_OK;
}

bool tg_navigator_is_loner(const tg_navigator *nav, uint32_t slot) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    return !info->nav_state && !info->agenda && !info->stamped &&
           !(tg_archetype_of(nav->model, info->group)->words.flags & KIND_SOLID);
}

throng_status tg_navigator_note_change(tg_navigator *nav, uint32_t slot, bool arrived,
                                       throng_error *error) {
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    tg_group_tracker *tracker = &nav->trackers[info->group];
    const bool active = tg_is_quarry(nav, slot, info->id);
    tracker->moved |= !active;
    tg_marches_note_change(nav, slot, arrived);
    if (info->nav_state && info->nav_state->leads) {
        const int32_t goal = info->nav_state->goal;
        const bool landed = arrived && tg_goal_at(nav->model, goal).type != GOAL_ROUTE;
        tracker->landed_goal = landed ? goal : tracker->landed_goal;
        if (landed || !active || !does(nav, info, ACTION_TRAVELS)) {
            tg_leader_resign(nav, slot);
        }
    }
    return restamp(nav, info, info->last, error);
}

/* Its members are listed anew when they are next wanted. */
static void forget_members(tg_group_tracker *tracker) {
    tracker->members.spots.count = tracker->next_id = 0;
    tracker->members.arranged = false;
}

void tg_navigator_note_revival(tg_navigator *nav, uint32_t slot) {
    tg_group_tracker *tracker = &nav->trackers[tg_info_of(nav->mirror, slot)->group];
    tracker->moved = true;
    forget_members(tracker);
}

throng_status tg_navigator_regroup(tg_navigator *nav, uint32_t slot, uint32_t group, uint32_t state,
                                   tg_point position, throng_error *error) {
    tg_npc_info *info = tg_info_of(nav->mirror, slot);
    const uint8_t standing = info->standing;
    info->standing = TG_REMOVED;
    TG_TRY(tg_navigator_note_change(nav, slot, false, error));
    tg_navigator_forget(nav, slot);
    forget_members(&nav->trackers[info->group]);
    forget_members(&nav->trackers[group]);
    info->standing = standing;
    tg_roster_regroup(&nav->mirror->roster, slot, group);
    info->state = (uint8_t)state;
    info->ticket++;
    info->ordinal = nav->mirror->roster.totals[group].count - 1;
    info->random_draw = TG_NOT_DRAWN;
    return tg_navigator_note_position(nav, slot, position, error);
}

static void locate(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context) {
    tg_npc_info *info = tg_info_of(mirror, slot);
    if ((row->flags & NPC_PRESENT) && row->group == *(const int32_t *)context && !info->stamped) {
        info->last = tg_row_position(row);
    }
}

throng_status tg_navigator_track_new_goals(tg_navigator *nav, size_t first, throng_error *error) {
    for (size_t i = first; i < nav->model->goals.list.count; i++) {
        tg_goal goal = nav->model->goals.list.items[i];
        if (goal.type == GOAL_GROUP) {
            TG_TRY(tg_mirror_flush(nav->mirror, error));
            TG_TRY(tg_visit_rows(nav->mirror, TG_LIVE, nav->mirror->roster.used, locate,
                                 &goal.group, error));
            nav->trackers[goal.group].leaders.arranged = false;
        }
    }
    return THRONG_OK;
}
