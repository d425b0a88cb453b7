/* From a goal to the places that an NPC can go to for it. */
#include "sim/navigator/trip.h"

enum {
    END_SLACK = 2 * TG_ONE /* how much further than the nearest place an end may be */
};

static tg_box box_around(tg_point centre, tg_fixed reach) {
    return (tg_box){{centre.x - reach, centre.y - reach, 0},
                    {centre.x + reach, centre.y + reach, TG_ONE}};
}

static const tg_navmap *walls_for(tg_navigator *nav, const tg_trip *trip) {
    return tg_map_with(nav, trip->info->group, TG_STAMP_NONE);
}

/* A point so far from another, on the side that the trip comes from. A crowd keeps to four sides,
 * so that it shares ways, and gathers. */
static tg_point on_own_side(const tg_trip *trip, tg_point point, tg_fixed far) {
    tg_point back = {trip->from.x - point.x, trip->from.y - point.y, 0};
    if (tg_goal_has(trip->goal, GOAL_GATHERS) && !tg_goal_has(trip->goal, GOAL_PERSONAL)) {
        back = abs(back.x) < abs(back.y) ? (tg_point){0, back.y, 0} : (tg_point){back.x, 0, 0};
    }
    const tg_fixed size = tg_max(tg_distance(back, (tg_point){0}), 1);
    return (tg_point){point.x + (tg_fixed)((int64_t)back.x * far / size),
                      point.y + (tg_fixed)((int64_t)back.y * far / size), 0};
}

/* A point where the body does not fit stands for the nearest place that it can reach, if that is
 * hardly further than the nearest where it fits. Under a building, the place is on its own side. */
static bool find_end_near(tg_navigator *nav, const tg_trip *trip, tg_point point,
                          bool under_obstacle, tg_point *end) {
    if (!tg_navmap_nearest(trip->map, point, tg_model_bounds(nav->model), 0, end)) {
        return false;
    }
    const tg_fixed depth = tg_distance(point, *end);
    const tg_fixed reach = depth + END_SLACK;
    const uint32_t region = tg_region_entered(trip->map, trip->start);
    nav->credit -= (int64_t)(reach >> TG_FIXED_BITS) * (reach >> TG_FIXED_BITS) / 4;
    return region &&
           tg_navmap_nearest(trip->map, under_obstacle ? on_own_side(trip, point, depth) : point,
                             box_around(point, reach), region, end);
}

/* For a point that only stamps keep the body from. */
static throng_status add_point_by_obstacle(tg_navigator *nav, tg_trip *trip, const tg_navmap *walls,
                                           tg_point point) {
    const tg_fixed radius = trip->archetype->words.radius;
    tg_point *end = &trip->ends[0];
    bool under;
    bool touches;
    TG_TRY(tg_touches_obstacle(nav, point, 0, &under));
    TG_TRY(tg_touches_obstacle(nav, point, radius + radius / 8, &touches));
    if (under) {
        /* Its own side may be behind a wall. */
        trip->end_count = (find_end_near(nav, trip, point, true, end) &&
                           tg_navmap_line_is_clear(walls, *end, point)) ||
                          find_end_near(nav, trip, point, false, end);
        return THRONG_OK;
    }
    TG_TRY(tg_step_out(nav, trip, end));
    const bool covered = tg_world_cell(nav->maps.stamped[TG_STAMP_COVERED].world,
                                       point.x >> TG_FIXED_BITS, point.y >> TG_FIXED_BITS);
    trip->end_count = !tg_same_point(*end, point) || (!touches && !covered) ||
                      find_end_near(nav, trip, point, false, end);
    return THRONG_OK;
}

static throng_status add_point(tg_navigator *nav, tg_trip *trip, tg_point point) {
    tg_point *end = &trip->ends[0];
    *end = trip->wanted = point;
    if (!trip->map) {
        const Kind *kind = &trip->archetype->words;
        trip->end_count = tg_sky_nearest_free(nav->maps.sky, point, 2 * kind->radius, end);
        return THRONG_OK;
    }
    const bool fits = tg_navmap_line_is_clear(trip->map, point, point);
    if (!fits && tg_stamping_of(trip->map) != TG_STAMP_NONE) {
        const tg_navmap *walls = walls_for(nav, trip);
        TG_TRY(tg_allocated(walls));
        if (tg_navmap_line_is_clear(walls, point, point)) {
            return add_point_by_obstacle(nav, trip, walls, point);
        }
    }
    trip->end_count = fits || find_end_near(nav, trip, point, false, end);
    return THRONG_OK;
}

static tg_fixed inside(tg_fixed value, tg_fixed low, tg_fixed high, tg_fixed depth) {
    depth = tg_min(depth, (high - low) / 2);
    return tg_clamp(value, low + depth, high - depth);
}

static bool find_zone_end(tg_navigator *nav, const tg_trip *trip, tg_box zone, tg_point *end) {
    const Kind *kind = &trip->archetype->words;
    const tg_fixed depth =
        kind->radius + (kind->flags & KIND_FLIES ? 2 * kind->wall_margin : TG_ONE / 8);
    *end = (tg_point){inside(trip->from.x, zone.low.x, zone.high.x, depth),
                      inside(trip->from.y, zone.low.y, zone.high.y, depth),
                      trip->map ? 0 : inside(trip->from.z, zone.low.z, zone.high.z, depth)};
    if (!trip->map) {
        return tg_sky_nearest_free(nav->maps.sky, *end, 2 * kind->radius, end);
    }
    const uint32_t region = tg_region_entered(trip->map, trip->start);
    const bool fits = tg_navmap_line_is_clear(trip->map, *end, *end);
    return (fits && (tg_planner_has(trip->group->planner, TG_KEEPS_ENDS) ||
                     tg_region_entered(trip->map, *end) == region)) ||
           (region && tg_navmap_nearest(trip->map, *end, zone, region, end));
}

static void add_zones(tg_navigator *nav, tg_trip *trip) {
    for (int32_t zone = 0; zone < trip->goal.count; zone++) {
        tg_point end;
        nav->credit -= 8;
        if (!find_zone_end(nav, trip, tg_goal_zone(&nav->model->goals, trip->goal, zone), &end)) {
            continue;
        }
        const int64_t far = tg_distance_squared(trip->from, end);
        uint32_t i = trip->end_count;
        trip->end_count += i < TG_MOST_ENDS;
        for (; i > 0 && tg_distance_squared(trip->from, trip->ends[i - 1]) > far; i--) {
            if (i < TG_MOST_ENDS) {
                trip->ends[i] = trip->ends[i - 1];
            }
        }
        if (i < TG_MOST_ENDS) {
            trip->ends[i] = end;
        }
    }
}

typedef struct hunter {
    const tg_navigator *nav;
    const tg_trip *trip;
    const tg_navmap *walls;
    tg_fixed reach; /* from a quarry's centre to the furthest place that counts as beside it */
} hunter;

static bool may_be_chased(const tg_spot *spot, const void *context) {
    const hunter *self = context;
    return spot->id != self->trip->info->id && tg_is_quarry(self->nav, spot->slot, spot->id);
}

/* No wall parts the two, and the hunter has a way to some place beside it. */
static bool can_be_reached(const tg_spot *spot, const void *context) {
    const hunter *self = context;
    const tg_trip *trip = self->trip;
    const uint32_t region = tg_region_entered(trip->map, trip->start);
    tg_point node;
    return region && may_be_chased(spot, context) &&
           tg_shares_region(self->walls, trip->from, spot->at) &&
           tg_navmap_nearest(trip->map, spot->at, box_around(spot->at, self->reach), region,
                             &node) &&
           (!tg_navmap_line_is_clear(trip->map, spot->at, spot->at) ||
            tg_region_entered(trip->map, spot->at) == region);
}

/* It asks again the sooner, the nearer its quarry is. */
static throng_status add_quarry(tg_navigator *nav, tg_trip *trip, uint32_t slot) {
    const tg_npc_info *quarry = tg_info_of(nav->mirror, slot);
    const bool moves = tg_archetype_of(nav->model, quarry->group)->words.step > 0;
    trip->quarry = (int32_t)slot;
    trip->renew = tg_tick_after(nav, trip, tg_distance(trip->from, quarry->last) / 4,
                                moves ? 2 : 20, moves ? 30 : 60);
    return add_point(nav, trip, quarry->last);
}

/* The nearest that it can reach; with none, it sets `sealed` and takes the nearest of all. */
static throng_status add_nearest_member(tg_navigator *nav, tg_trip *trip, bool *sealed) {
    const uint32_t group = (uint32_t)trip->goal.group;
    const int dims = nav->model->dims;
    tg_nearest *members = tg_tracked_members(nav, group);
    const hunter self = {nav, trip, trip->map ? walls_for(nav, trip) : NULL,
                         tg_archetype_of(nav->model, group)->words.radius +
                             trip->archetype->words.radius + END_SLACK};
    TG_TRY(tg_allocated(members && (self.walls || !trip->map)));
    const tg_spot *spot = tg_nearest_find(members, dims, trip->from, may_be_chased, &self);
    nav->credit -= 16;
    if (spot && trip->map && !can_be_reached(spot, &self)) {
        /* It pays as if all were tried, since how many are follows the shape of the tree. */
        nav->credit -= nav->mirror->roster.present_in[group];
        const tg_spot *other = tg_nearest_find(members, dims, trip->from, can_be_reached, &self);
        *sealed = !other;
        spot = other ? other : spot;
    }
    return spot ? add_quarry(nav, trip, spot->slot) : THRONG_OK;
}

bool tg_find_point(const tg_navigator *nav, const tg_trip *trip, tg_point *point) {
    const tg_request *request = &trip->waiting.request;
    const tg_point *items = nav->model->goals.items.items;
    const tg_goal goal = trip->goal;
    switch (goal.type) {
    case GOAL_POINT:
    case GOAL_ROUTE:
        *point = items[goal.first + tg_clamp(request->leg, 0, goal.count - 1)];
        return true;
    case GOAL_POINTS:
        *point = items[(uint32_t)goal.first + trip->info->ordinal % (uint32_t)goal.count];
        return true;
    case GOAL_RANDOM:
    case GOAL_RANDOM_IN:
        *point = tg_random_goal(nav, trip);
        return true;
    case GOAL_HOME:
        *point = trip->info->home;
        return true;
    case GOAL_LAST_SEEN:
        *point = request->seen;
        return true;
    case GOAL_ORDERED_POINT:
    case GOAL_OWN_POINT:
        /* A later order to chase may have put an id there. */
        *point = trip->own_point;
        point->x = tg_min(point->x, tg_model_bounds(nav->model).high.x);
        return true;
    case GOAL_ZONES:
    case GOAL_GROUP:
    case GOAL_ORDERED_NPC:
    case GOAL_NONE:
        break;
    }
    return false;
}

static throng_status add_ends(tg_navigator *nav, tg_trip *trip, bool *sealed) {
    trip->start = trip->from;
    if (tg_stamping_of(trip->map) != TG_STAMP_NONE) {
        TG_TRY(tg_step_out(nav, trip, &trip->start));
    }
    tg_point point;
    if (tg_find_point(nav, trip, &point)) {
        return add_point(nav, trip, point);
    }
    if (trip->goal.type == GOAL_GROUP) {
        return add_nearest_member(nav, trip, sealed);
    }
    if (trip->goal.type == GOAL_ZONES) {
        add_zones(nav, trip);
    } else if (trip->goal.type == GOAL_ORDERED_NPC) {
        const uint32_t id = (uint32_t)trip->info->order.x;
        const uint32_t slot = tg_roster_find(&nav->mirror->roster, id);
        if (slot != TG_NO_SLOT && tg_is_quarry(nav, slot, id)) {
            return add_quarry(nav, trip, slot);
        }
    }
    return THRONG_OK;
}

static bool has_way(const tg_trip *trip, bool sealed) {
    return !sealed && trip->end_count && tg_shares_region(trip->map, trip->start, trip->ends[0]);
}

throng_status tg_find_ends_on_map(tg_navigator *nav, tg_trip *trip) {
    bool sealed = false;
    return add_ends(nav, trip, &sealed);
}

throng_status tg_find_ends(tg_navigator *nav, tg_trip *trip) {
    tg_trip squeezed = *trip;
    bool sealed = false;
    TG_TRY(add_ends(nav, trip, &sealed));
    if (tg_stamping_of(trip->map) == TG_STAMP_NONE || has_way(trip, sealed)) {
        return THRONG_OK;
    }
    /* The stamps may have closed a gap that a body can squeeze through. */
    squeezed.map = tg_map_with(nav, trip->info->group, TG_STAMP_COVERED);
    TG_TRY(tg_allocated(squeezed.map));
    sealed = false;
    TG_TRY(add_ends(nav, &squeezed, &sealed));
    if (has_way(&squeezed, sealed)) {
        *trip = squeezed;
    }
    return THRONG_OK;
}
