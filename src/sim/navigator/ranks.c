/* The slots of a march, and who has which. */
#include "sim/navigator/trip.h"

static uint32_t slot_of(const tg_navigator *nav, const tg_marcher *member) {
    return tg_roster_find(&nav->mirror->roster, member->id);
}

static uint32_t widest_group(const tg_navigator *nav, const tg_march *march) {
    uint32_t widest = 0;
    tg_fixed most = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const uint32_t group =
            tg_info_of(nav->mirror, slot_of(nav, &march->members.items[i]))->group;
        const tg_fixed radius = tg_archetype_of(nav->model, group)->words.radius;
        widest = radius > most ? group : widest;
        most = tg_max(most, radius);
    }
    return widest;
}

throng_status tg_ranks_map(tg_navigator *nav, const tg_march *march, const tg_navmap **map) {
    *map = nav->model->dims == 2 ? tg_map_for_group(nav, widest_group(nav, march)) : NULL;
    return tg_allocated(*map || nav->model->dims == 3);
}

throng_status tg_ranks_lay_out(tg_navigator *nav, tg_march *march, tg_point *offsets,
                               tg_point *slots) {
    tg_formation *formation = &march->formation;
    const uint32_t count = (uint32_t)march->members.count;
    const tg_fixed radius = tg_archetype_of(nav->model, widest_group(nav, march))->words.radius;
    const tg_box bounds = tg_model_bounds(nav->model);
    const tg_navmap *map;
    TG_TRY(tg_ranks_map(nav, march, &map));
    formation->spacing =
        formation->spacing ? tg_max(formation->spacing, 2 * radius + radius / 8) : 3 * radius;
    if (map && !tg_navmap_line_is_clear(map, formation->centre, formation->centre)) {
        tg_point place;
        formation->centre = tg_navmap_nearest(map, formation->centre, bounds, 0, &place)
                                ? place
                                : formation->centre;
    }
    tg_slots_shape(formation, offsets, count);
    nav->credit -= 4 * (int64_t)count;
    return tg_allocated(tg_slots_fit(formation, map, bounds, offsets, slots, count));
}

/* One who has halted is called to its new slot. The others hear of it when they next ask. */
static throng_status give_slot(tg_navigator *nav, tg_march *march, tg_marcher *member,
                               tg_point offset, tg_point place) {
    const bool moved = member->placed && !tg_same_point(member->slot, place);
    const uint32_t slot = slot_of(nav, member);
    const tg_npc_info *info = tg_info_of(nav->mirror, slot);
    member->offset = offset;
    member->slot = place;
    member->placed = true;
    if (!moved || march->phase != TG_MARCH_HALTED || tg_march_of(nav, info) != march) {
        return THRONG_OK;
    }
    return tg_orders_amend(nav, slot, (AmendCommand){.raised = BID_INTERIM, .quarry = -1});
}

/* The arrays that matching needs, in one block. */
typedef struct muster_roll {
    tg_point *places, *offsets, *slots, *wanted;
    uint32_t *taken;
} muster_roll;

static bool open_roll(const tg_march *march, muster_roll *roll) {
    const size_t count = march->members.count;
    roll->places = tg_allocate(count, 4 * sizeof(tg_point) + sizeof(uint32_t));
    if (!roll->places) {
        return false;
    }
    roll->offsets = roll->places + count;
    roll->slots = roll->offsets + count;
    roll->wanted = roll->slots + count;
    roll->taken = (uint32_t *)(roll->wanted + count);
    for (size_t i = 0; i < count; i++) {
        const tg_marcher *member = &march->members.items[i];
        const bool stands = march->phase == TG_MARCH_HALTED && member->placed;
        roll->places[i] = stands ? tg_point_sub(member->slot, march->anchor) : member->at;
        roll->offsets[i] = member->offset;
        roll->slots[i] = member->slot;
    }
    return true;
}

static bool match_roll(const tg_march *march, muster_roll *roll) {
    const uint32_t count = (uint32_t)march->members.count;
    for (uint32_t i = 0; i < count; i++) {
        roll->wanted[i] = march->phase >= TG_MARCH_SETTLING
                              ? tg_point_sub(roll->slots[i], march->anchor)
                              : roll->offsets[i];
    }
    return tg_slots_match(roll->places, roll->wanted, count, roll->taken);
}

static throng_status give_slots(tg_navigator *nav, tg_march *march, const muster_roll *roll) {
    for (size_t i = 0; i < march->members.count; i++) {
        TG_TRY(give_slot(nav, march, &march->members.items[i], roll->offsets[roll->taken[i]],
                         roll->slots[roll->taken[i]]));
    }
    return THRONG_OK;
}

throng_status tg_ranks_form(tg_navigator *nav, tg_march *march) {
    muster_roll roll;
    TG_TRY(tg_allocated(open_roll(march, &roll)));
    throng_status status = tg_ranks_lay_out(nav, march, roll.offsets, roll.slots);
    status = status == THRONG_OK ? tg_allocated(match_roll(march, &roll)) : status;
    status = status == THRONG_OK ? give_slots(nav, march, &roll) : status;
    march->radius = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        march->radius = tg_max(march->radius, tg_distance(roll.offsets[i], (tg_point){0}));
    }
    march->reshapes = false;
    tg_free(roll.places);
    return status;
}

/* What it saves is set against the spacing, since a crowd that lags as one gains little in all. */
static bool is_much_shorter(const tg_march *march, const muster_roll *roll) {
    int64_t saved = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        saved += (tg_distance_squared(roll->places[i], roll->wanted[i]) >> 24) -
                 (tg_distance_squared(roll->places[i], roll->wanted[roll->taken[i]]) >> 24);
    }
    return saved > ((int64_t)march->formation.spacing * march->formation.spacing >> 24) / 2;
}

throng_status tg_ranks_dress(tg_navigator *nav, tg_march *march) {
    muster_roll roll;
    TG_TRY(tg_allocated(open_roll(march, &roll)));
    throng_status status = tg_allocated(match_roll(march, &roll));
    const uint32_t count = (uint32_t)march->members.count;
    if (status == THRONG_OK && !is_much_shorter(march, &roll)) {
        for (uint32_t i = 0; i < count; i++) {
            roll.taken[i] = i;
        }
    }
    tg_slots_mend(roll.places, roll.wanted, status == THRONG_OK ? count : 0, roll.taken,
                  march->formation.spacing, (uint32_t)nav->mirror->params.tick * 2654435761U);
    if (status == THRONG_OK && is_much_shorter(march, &roll)) {
        status = give_slots(nav, march, &roll);
    }
    nav->credit -= 4 * (int64_t)march->members.count;
    tg_free(roll.places);
    return status;
}
