/* The marches, and who is in each. */
#include "sim/navigator/trip.h"

void tg_marches_walk(tg_walk *walk, tg_marches *marches) {
    if (TG_WALK_OPEN_ARRAY(walk, *marches)) {
        for (size_t i = 0; i < marches->count; i++) {
            TG_WALK_ARRAY(walk, marches->items[i].way.points);
            TG_WALK_ARRAY(walk, marches->items[i].members);
        }
        tg_walk_close(walk, marches->items);
    }
}

void tg_march_vacate(tg_march *march) {
    tg_free(march->members.items);
    tg_free(march->way.points.items);
    *march = (tg_march){0};
}

tg_march *tg_march_of(const tg_navigator *nav, const tg_npc_info *info) {
    return info->agenda && info->agenda->march ? &nav->marches.items[info->agenda->march - 1]
                                               : NULL;
}

/* Where a member with this id is, or would go. */
static size_t member_index(const tg_march *march, uint32_t id) {
    size_t low = 0;
    for (size_t high = march->members.count; low < high;) {
        const size_t middle = (low + high) / 2;
        const bool before = march->members.items[middle].id < id;
        low = before ? middle + 1 : low;
        high = before ? high : middle;
    }
    return low;
}

tg_marcher *tg_marcher_of(const tg_march *march, uint32_t id) {
    const size_t at = march ? member_index(march, id) : 0;
    return march && at < march->members.count && march->members.items[at].id == id
               ? &march->members.items[at]
               : NULL;
}

static tg_point centre_of(const tg_navigator *nav, const throng_place *goal) {
    if (goal->type == THRONG_PLACE_POINT) {
        return tg_model_point(nav->model, goal->point);
    }
    const tg_box zone =
        nav->model->world->zones.items[tg_def_find_zone(nav->model->def, goal->name)];
    return tg_box_middle(zone, nav->model->dims);
}

/* Where it will set out from, as far as that is known: from its last order, or its last march. */
static bool guess_start(const tg_navigator *nav, const tg_npc_info *info, bool queued,
                        tg_point *at) {
    const tg_march *march = tg_march_of(nav, info);
    const tg_marcher *member = tg_marcher_of(march, info->id);
    if (!member || !member->located || (queued && info->ordered_goal)) {
        return false;
    }
    *at = march->phase == TG_MARCH_HALTED && member->placed
              ? member->slot
              : tg_point_add(march->anchor, member->at);
    return true;
}

static throng_status describe(tg_navigator *nav, const tg_march_def *def, tg_march *march) {
    const tg_point facing = tg_direction_at(def->facing ? *def->facing : 0);
    march->phase = TG_MARCH_MUSTERING;
    march->group = march->way.link = -1;
    march->has_facing = def->facing != NULL;
    march->formation = (tg_formation){def->formation->shape,
                                      def->formation->columns,
                                      tg_to_fixed(def->formation->spacing),
                                      centre_of(nav, def->goal),
                                      {facing.x * (TG_ONE / UNIT), facing.y * (TG_ONE / UNIT), 0}};
    TG_TRY(tg_allocated(TG_RESERVE(march->members, def->count)));
    for (size_t i = 0; i < def->count; i++) {
        tg_marcher *member = &march->members.items[march->members.count++];
        *member = (tg_marcher){.id = def->ids[i]};
        member->located = guess_start(
            nav, tg_info_of(nav->mirror, tg_roster_find(&nav->mirror->roster, member->id)),
            def->queued, &member->at);
        member->heard = member->located ? nav->mirror->params.tick : 0;
    }
    return THRONG_OK;
}

throng_status tg_marches_add(tg_navigator *nav, const tg_march_def *def, uint32_t *march) {
    tg_marches *marches = &nav->marches;
    size_t at = 0;
    while (at < marches->count && marches->items[at].phase != TG_MARCH_VACANT) {
        at++;
    }
    TG_TRY(tg_allocated(at < marches->count || TG_PUSH(*marches, (tg_march){0})));
    *march = (uint32_t)at + 1;
    return describe(nav, def, &marches->items[at]);
}

throng_status tg_marches_preview(tg_navigator *nav, const tg_march_def *def, tg_point *slots) {
    const int64_t credit = nav->credit;
    tg_march march = {0};
    tg_point *offsets = tg_allocate(def->count, sizeof *offsets);
    throng_status status = offsets ? describe(nav, def, &march) : THRONG_ERROR_MEMORY;
    status = status == THRONG_OK ? tg_ranks_lay_out(nav, &march, offsets, slots) : status;
    nav->credit = credit;
    tg_free(offsets);
    tg_march_vacate(&march);
    return status;
}

/* It is made when the first of the group asks for its way. */
static throng_status find_group_march(tg_navigator *nav, uint32_t group, uint32_t *march) {
    for (*march = 1; *march <= nav->marches.count; ++*march) {
        const tg_march *other = &nav->marches.items[*march - 1];
        if (other->phase != TG_MARCH_VACANT && other->group == (int32_t)group) {
            return THRONG_OK;
        }
    }
    const throng_group_def *def = &nav->model->def->groups[group];
    TG_TRY(tg_marches_add(nav, &(tg_march_def){.formation = def->formation, .goal = &def->goal},
                          march));
    nav->marches.items[*march - 1].group = (int32_t)group;
    return THRONG_OK;
}

static throng_status join_group(tg_navigator *nav, uint32_t slot) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    tg_agenda *agenda = tg_agenda_of(nav, slot);
    TG_TRY(tg_allocated(agenda));
    TG_TRY(find_group_march(nav, info->group, &agenda->march));
    tg_march *march = tg_march_of(nav, info);
    if (tg_marcher_of(march, info->id)) {
        return THRONG_OK;
    }
    const size_t at = member_index(march, info->id);
    TG_TRY(tg_allocated(TG_RESERVE(march->members, march->members.count + 1)));
    tg_marcher *member = march->members.items + at;
    memmove(member + 1, member, (march->members.count++ - at) * sizeof *member);
    *member = (tg_marcher){.id = info->id};
    march->reshapes = true;
    return THRONG_OK;
}

void tg_march_hear(const tg_navigator *nav, tg_march *march, tg_marcher *member,
                   tg_point position) {
    member->heard = nav->mirror->params.tick;
    member->located = true;
    member->at = tg_point_sub(position, march->anchor);
    march->review_tick = member->placed ? march->review_tick : 0;
}

throng_status tg_marches_hear(tg_navigator *nav, uint32_t slot, tg_point position) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    if (!info->ordered_goal && nav->model->def->groups[info->group].formation &&
        !tg_march_of(nav, info) && tg_is_quarry(nav, slot, info->id)) {
        TG_TRY(join_group(nav, slot));
    }
    tg_march *march = tg_march_of(nav, info);
    tg_marcher *member = tg_marcher_of(march, info->id);
    if (member) {
        tg_march_hear(nav, march, member, position);
    }
    return THRONG_OK;
}

/* Ranks that have halted close for those who fall or go, but not for those who are sent elsewhere,
 * nor for those whose states end on arriving. */
void tg_marches_note_change(tg_navigator *nav, uint32_t slot, bool arrived) {
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    tg_march *march = tg_march_of(nav, info);
    tg_marcher *member = tg_marcher_of(march, info->id);
    if (!member) {
        return;
    }
    const int32_t tick = nav->mirror->params.tick;
    member->arrived = arrived ? tick : member->arrived;
    const bool is_done = member->arrived && tick - member->arrived <= 1 && !info->dead;
    march->reshapes |= !is_done && !tg_is_quarry(nav, slot, info->id);
}
