/* What the navigator asks of the hierarchy at once, and pays for from the credit: which link to
 * take, where a field must reach, and the way of something that is no NPC. */
#include "sim/navigator/trip.h"

enum {
    LINKS_A_NODE = 4,
    /* A way that has kept so long to a field's tiles has most likely joined an earlier one. */
    STAGES_TO_JOIN = 8
};

static tg_search *own_search(tg_navigator *nav) {
    tg_search **search = &nav->batch->searches[0];
    *search = *search ? *search : tg_search_create();
    return *search;
}

/* Whether the straight line serves, since no link is even near enough to beat it. */
static bool is_plainly_straight(tg_navigator *nav, const tg_navmap *map, tg_fixed speed,
                                tg_point from, tg_point to) {
    const throng_world *world = nav->model->world;
    const tg_fixed far = tg_distance(from, to);
    nav->credit -= (int64_t)world->links.count / LINKS_A_NODE;
    for (size_t end = 0; end < 2 * world->links.count; end++) {
        const tg_link *link = &world->links.items[end / 2];
        if (tg_distance(from, link->ends[end % 2]) + tg_link_cost(link, speed) < far) {
            return false;
        }
    }
    return tg_navmap_is_straight(map, from, to);
}

static throng_status follow_way(tg_navigator *nav, const tg_trip *trip, tg_stage_fn *on_stage,
                                void *context, tg_onward *onward) {
    const tg_far_query query = {
        tg_hierarchy_of(nav, trip->map, tg_speed_of(nav, trip->info->group)), trip->start,
        trip->ends, trip->end_count};
    uint64_t nodes = 0;
    const bool fits =
        query.hierarchy && own_search(nav) &&
        tg_follow_coarse_way(own_search(nav), &query, on_stage, context, onward, &nodes);
    nav->credit -= (int64_t)nodes;
    return tg_allocated(fits);
}

/* The hierarchy measures a walk too long rather than too short. */
static bool beats_link(const tg_navmap *map, tg_point from, tg_point to, const tg_onward *onward) {
    return tg_distance(from, to) <= onward->whole && tg_navmap_is_straight(map, from, to);
}

throng_status tg_choose_link(tg_navigator *nav, tg_trip *trip, bool *has_way) {
    *has_way = true;
    if (is_plainly_straight(nav, trip->map, tg_speed_of(nav, trip->info->group), trip->from,
                            trip->ends[0])) {
        return THRONG_OK;
    }
    tg_onward onward;
    TG_TRY(follow_way(nav, trip, NULL, NULL, &onward));
    *has_way = onward.whole >= 0;
    if (onward.end >= 0) {
        trip->ends[0] = trip->ends[onward.end];
        trip->end_count = 1;
    } else if (onward.link >= 0 && !beats_link(trip->map, trip->from, trip->ends[0], &onward)) {
        tg_trip_redirect(trip, tg_world_link_end(nav->model->world, (size_t)onward.link));
        trip->quarry = quarry_for_link(onward.link);
    }
    return THRONG_OK;
}

typedef struct corridor {
    tg_field *field;
    int32_t margin;
    int32_t joined; /* stages in a row that were in its tiles */
    bool may_join, fits;
} corridor;

static bool cover_around(corridor *self, int32_t x, int32_t y) {
    self->fits =
        tg_field_cover(self->field, (tg_cells){x - self->margin, y - self->margin,
                                               x + self->margin + 1, y + self->margin + 1});
    return self->fits;
}

static bool cover_stage(void *context, const tg_stage *stage) {
    corridor *self = context;
    const int32_t x = tg_node_x(stage->node);
    const int32_t y = tg_node_y(stage->node);
    const size_t tiles = tg_field_tile_count(self->field);
    const bool fits = cover_around(self, x, y);
    self->joined = tiles == tg_field_tile_count(self->field) ? self->joined + 1 : 0;
    return fits && tg_field_word(self->field, x, y) == TG_FIELD_NO_WAY &&
           !(self->may_join && self->joined >= STAGES_TO_JOIN);
}

/* A margin of a leaf holds the steps between two stages. Until the field is settled nobody can tell
 * where it leads, so a way is taken to have joined it on trust. */
throng_status tg_widen_field(tg_navigator *nav, const tg_trip *trip, tg_way *way) {
    const int32_t x = tg_node_x(tg_cell_of(nav, trip->from));
    const int32_t y = tg_node_y(tg_cell_of(nav, trip->from));
    corridor self = {.field = way->field, .may_join = !tg_field_is_settled(way->field)};
    if (tg_field_covers_all(way->field) || (self.may_join && tg_field_covers(way->field, x, y)) ||
        !tg_fields_may_grow(nav)) {
        return THRONG_OK;
    }
    const tg_hierarchy *hierarchy =
        tg_hierarchy_of(nav, trip->map, tg_speed_of(nav, trip->info->group));
    TG_TRY(tg_allocated(hierarchy != NULL));
    self.margin = tg_max(tg_hierarchy_side(hierarchy), TG_FIELD_TILE);
    TG_TRY(tg_allocated(cover_around(&self, x, y)));
    tg_onward onward;
    TG_TRY(follow_way(nav, trip, cover_stage, &self, &onward));
    return tg_allocated(self.fits);
}

static throng_status keep_stretch(tg_navigator *nav, const tg_navmap *map, tg_route *route,
                                  tg_point from, tg_point to, tg_stretch *stretch) {
    nav->credit -= (int64_t)route->expanded;
    bool fits = TG_PUSH(stretch->points, from);
    for (size_t i = 0; fits && i < route->points.count; i++) {
        const tg_point last = stretch->points.items[stretch->points.count - 1];
        const tg_point next = i + 1 < route->points.count ? route->points.items[i + 1] : to;
        fits = tg_navmap_is_straight(map, last, next) ||
               TG_PUSH(stretch->points, route->points.items[i]);
    }
    return tg_allocated(fits && TG_PUSH(stretch->points, to));
}

throng_status tg_plan_stretch(tg_navigator *nav, const tg_navmap *map, tg_fixed speed,
                              tg_point from, tg_point to, tg_stretch *stretch) {
    tg_route *route = &nav->batch->stretch;
    tg_route_clear(route, THRONG_PATH_OK);
    stretch->points.count = 0;
    stretch->link = -1;
    if (is_plainly_straight(nav, map, speed, from, to)) {
        return keep_stretch(nav, map, route, from, to, stretch);
    }
    const tg_far_query query = {tg_hierarchy_of(nav, map, speed), from, &to, 1};
    tg_onward onward;
    TG_TRY(tg_allocated(query.hierarchy && own_search(nav) &&
                        tg_find_stretch(own_search(nav), &query, TG_REACH_FAR, route, &onward)));
    if (!route->points.count) {
        return THRONG_OK;
    }
    if (beats_link(map, from, to, &onward)) {
        route->points.count = 0;
    } else if (onward.link >= 0) {
        stretch->link = onward.link;
        to = tg_world_link_end(nav->model->world, (size_t)onward.link);
    } else if (onward.end < 0) {
        to = route->points.items[route->points.count - 1];
    }
    return keep_stretch(nav, map, route, from, to, stretch);
}
