/* What the navigator knows of groups: who may be chased, and who stands in the way. */
#include "sim/navigator/trip.h"

static int32_t action_of(const throng_sim *sim, const tg_dossier *dossier) {
    const int32_t row = tg_sim_breed(sim, dossier->group)->words.first_row + dossier->state;
    return sim->rulebook.states[row].action;
}

static bool has_body(const throng_sim *sim, const tg_dossier *dossier) {
    return dossier->standing == TG_PRESENT && action_of(sim, dossier) < DO_DIE;
}

bool tg_is_quarry(const throng_sim *sim, uint32_t slot, uint32_t id) {
    const tg_dossier *dossier = tg_sim_dossier(sim, slot);
    return dossier->id == id && !dossier->dead && has_body(sim, dossier);
}

tg_nearest *tg_troop_members(throng_sim *sim, uint32_t group) {
    tg_troop *troop = &sim->navigator.troops[group];
    tg_nearest *members = &troop->members;
    const tg_keyed_list *ids = &sim->roster.ids;
    if (members->arranged) {
        return members;
    }
    size_t first = ids->count;
    while (first && ids->items[first - 1].key >= troop->next_id) {
        first--;
    }
    for (size_t i = first; i < ids->count; i++) {
        const tg_spot spot = {.id = ids->items[i].key, .slot = ids->items[i].value};
        if (spot.slot != TG_NO_SLOT && tg_sim_dossier(sim, spot.slot)->group == group &&
            !TG_PUSH(members->spots, spot)) {
            return NULL;
        }
    }
    troop->next_id = sim->roster.next_id;
    size_t kept = 0;
    for (size_t i = 0; i < members->spots.count; i++) {
        const tg_spot spot = members->spots.items[i];
        const tg_dossier *dossier = tg_sim_dossier(sim, spot.slot);
        if (dossier->id == spot.id && dossier->standing == TG_PRESENT && !dossier->dead) {
            members->spots.items[kept++] = (tg_spot){dossier->last, spot.id, spot.slot};
        }
    }
    members->spots.count = kept;
    return members;
}

/* Routes are broken for a building, which stays. Moving obstacles are dodged, and planned round. */
static bool stamp(throng_sim *sim, const tg_kind_words *kind, tg_point at, bool stands) {
    tg_cells cells;
    if (!tg_atlas_stamp(sim, (tg_circle){at, kind->radius}, stands, &cells)) {
        return true;
    }
    sim->params.changed_tick = sim->params.tick;
    return kind->step > 0 || tg_ways_break(sim, cells, stands);
}

static throng_status restamp(throng_sim *sim, tg_dossier *dossier, tg_point at,
                             throng_error *error) {
    const tg_kind_words *kind = &tg_sim_breed(sim, dossier->group)->words;
    const bool stood = dossier->stamped;
    const tg_point before = dossier->last;
    dossier->last = at;
    dossier->stamped = sim->dims == 2 && (kind->flags & KIND_SOLID) && has_body(sim, dossier);
    if (stood == dossier->stamped && (!stood || tg_same_point(before, at))) {
        return THRONG_OK;
    }
    const bool fine = (!dossier->stamped || stamp(sim, kind, at, true)) &&
                      (!stood || stamp(sim, kind, before, false));
    return fine ? THRONG_OK : TG_FAIL_MEMORY(error, "a map");
}

throng_status tg_navigator_note_position(throng_sim *sim, uint32_t slot, tg_point position,
                                         throng_error *error) {
    tg_dossier *dossier = tg_sim_dossier(sim, slot);
    tg_troop *troop = &sim->navigator.troops[dossier->group];
    troop->moved = true;
    troop->members.arranged = false;
    TG_TRY(restamp(sim, dossier, position, error));
    if (dossier->pilot && dossier->pilot->leads) {
        tg_leader_moved(sim, slot);
    }
    return THRONG_OK;
}

throng_status tg_navigator_note_change(throng_sim *sim, uint32_t slot, bool arrived,
                                       throng_error *error) {
    tg_dossier *dossier = tg_sim_dossier(sim, slot);
    tg_troop *troop = &sim->navigator.troops[dossier->group];
    const bool active = tg_is_quarry(sim, slot, dossier->id);
    troop->moved |= !active;
    if (dossier->pilot && dossier->pilot->leads) {
        const int32_t action = action_of(sim, dossier);
        const int32_t goal = dossier->pilot->goal;
        const bool landed = arrived && sim->goals.list.items[goal].type != GOAL_ROUTE;
        troop->landed_goal = landed ? goal : troop->landed_goal;
        if (landed || !active || (action != DO_GOTO && action != DO_PATROL)) {
            tg_leader_resign(sim, slot);
        }
    }
    return restamp(sim, dossier, dossier->last, error);
}

static void locate(throng_sim *sim, const tg_row *row, uint32_t slot, void *context) {
    tg_dossier *dossier = tg_sim_dossier(sim, slot);
    if ((row->flags & NPC_PRESENT) && row->group == *(const int32_t *)context &&
        !dossier->stamped) {
        dossier->last = tg_row_position(row);
    }
}

throng_status tg_navigator_track_new_goals(throng_sim *sim, size_t first, throng_error *error) {
    for (size_t i = first; i < sim->goals.list.count; i++) {
        tg_goal goal = sim->goals.list.items[i];
        if (goal.type == GOAL_GROUP) {
            TG_TRY(tg_sim_flush(sim, error));
            tg_visit_rows(sim, TG_LIVE, sim->roster.used, locate, &goal.group);
            sim->navigator.troops[goal.group].leaders.arranged = false;
        }
    }
    return THRONG_OK;
}
