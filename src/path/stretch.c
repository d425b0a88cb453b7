#include "path/stretch.h"

#include "path/map/query.h"

enum {
    /* A portal may lie a leaf aside from the best way. So the search goes to one that is well
     * ahead, and the last of its steps, which swerve to meet that, are left out. */
    LEAST_REACH = 40,
    REACH_QUARTERS = 10, /* of a leaf's side */
    TAIL_QUARTERS = 3,
    NODES_A_STAGE = 12,
    NODES_A_JUMP = 3
};

/* A walk along the coarse way. */
typedef struct scout {
    tg_guide *guide;
    const tg_navmap *map;
    tg_node start;
    tg_stage stage;
    int64_t gone;   /* as the crow flies from stage to stage */
    tg_cells box;   /* holds them all */
    uint64_t nodes; /* its price so far */
    int32_t end_of_aim[TG_MOST_AIMS];
    throng_path_status status;
} scout;

static bool set_out(scout *self, tg_search *search, const tg_far_query *query) {
    const tg_navmap *map = tg_hierarchy_map(query->hierarchy);
    *self = (scout){.guide = tg_search_guide(search), .map = map, .stage = {.left = -1}};
    tg_node aims[TG_MOST_AIMS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < query->end_count; i++) {
        tg_node_query snapped;
        self->status =
            tg_query_snap(map, &(tg_query){.from = query->from, .to = query->ends[i]}, &snapped);
        if (self->status == THRONG_PATH_OK) {
            self->start = snapped.start;
            self->end_of_aim[count] = (int32_t)i;
            self->nodes += tg_guide_price(query->hierarchy, snapped.goal);
            aims[count++] = snapped.goal;
        }
    }
    if (!count) {
        return true;
    }
    const int32_t x = tg_node_x(self->start);
    const int32_t y = tg_node_y(self->start);
    self->box = (tg_cells){x, y, x + 1, y + 1};
    self->nodes += tg_guide_price(query->hierarchy, self->start);
    const bool fits = self->guide && tg_guide_aim(self->guide, query->hierarchy, aims, count) &&
                      tg_guide_start(self->guide, self->start, &self->stage);
    self->status = self->stage.left < 0 ? THRONG_PATH_UNREACHABLE : THRONG_PATH_OK;
    return fits;
}

static bool has_ended(const scout *self) {
    return self->stage.aim >= 0 || self->stage.link >= 0;
}

static bool step_on(scout *self) {
    const tg_node before = self->stage.node;
    if (!tg_guide_next(self->guide, &self->stage)) {
        return false;
    }
    const int32_t x = tg_node_x(self->stage.node);
    const int32_t y = tg_node_y(self->stage.node);
    self->box = (tg_cells){tg_min(self->box.x0, x), tg_min(self->box.y0, y),
                           tg_max(self->box.x1, x + 1), tg_max(self->box.y1, y + 1)};
    self->gone += tg_estimate(THRONG_HEURISTIC_OCTILE, before, self->stage.node);
    self->nodes += NODES_A_STAGE;
    return true;
}

/* It leaves no short stretch for the last. */
static bool go_as_far_as(scout *self, int64_t reach, int64_t least_left) {
    while (!has_ended(self) && (self->gone < reach || self->stage.left < least_left)) {
        if (!step_on(self)) {
            return false;
        }
    }
    return true;
}

static void report(const scout *self, tg_onward *onward) {
    onward->left = self->stage.left;
    onward->link = self->stage.link;
    onward->end = self->stage.aim < 0 ? -1 : self->end_of_aim[self->stage.aim];
}

static bool sees_stage(const scout *self) {
    return tg_navmap_is_straight(self->map, tg_lattice_point(self->map, self->start),
                                 tg_lattice_point(self->map, self->stage.node));
}

/* Takes some steps off the end of a route of eight moves, and gives their length. */
static int64_t trim(tg_route *route, int32_t steps) {
    const int64_t before = route->length;
    while (steps > 0) {
        tg_point *last = &route->points.items[route->points.count - 1];
        const tg_point back = {last[-1].x - last->x, last[-1].y - last->y, 0};
        const int32_t leg = tg_max(abs(back.x), abs(back.y)) / TG_ONE;
        const int32_t taken = tg_min(leg, steps);
        last->x += back.x / leg * taken;
        last->y += back.y / leg * taken;
        route->points.count -= taken == leg;
        steps -= taken;
    }
    return before - tg_route_measure(route);
}

static bool go_straight(const scout *self, tg_route *route) {
    return tg_route_extend(route, tg_lattice_point(self->map, self->start)) &&
           tg_route_extend(route, tg_lattice_point(self->map, self->stage.node));
}

/* Between two stages the way keeps to a leaf, or steps into the next. The search has a little more
 * room, so that it can do better than the portals. */
static tg_cells leaves_around(const throng_world *world, tg_cells box, int32_t side) {
    const tg_cells leaves = {box.x0 & -side, box.y0 & -side, (box.x1 + side - 1) & -side,
                             (box.y1 + side - 1) & -side};
    return tg_world_clip(world, leaves, side / 4);
}

static bool search_to_stage(scout *self, tg_search *search, const tg_hierarchy *hierarchy,
                            tg_route *route) {
    const throng_world *world = self->map->world;
    const tg_cells box = leaves_around(world, self->box, tg_hierarchy_side(hierarchy));
    const bool is_even = (!world->costs && !world->one_way) || tg_hierarchy_is_even(hierarchy, box);
    const tg_node_query query = {.map = self->map,
                                 .start = self->start,
                                 .goal = self->stage.node,
                                 .budget = UINT64_MAX,

                                 .within = box};
    if (!tg_search_nodes(search, is_even ? THRONG_PLANNER_JPS : THRONG_PLANNER_ASTAR, &query,
                         route)) {
        return false;
    }
    TG_ASSERT(route->status == THRONG_PATH_OK);
    self->nodes += route->expanded * (is_even ? NODES_A_JUMP : 1);
    return true;
}

bool tg_find_stretch(tg_search *search, const tg_far_query *query, tg_reach reach, tg_route *route,
                     tg_onward *onward) {
    const int32_t side = tg_hierarchy_side(query->hierarchy);
    const int64_t far = (int64_t)tg_max(side * REACH_QUARTERS / 4, LEAST_REACH) * TG_ONE *
                        (reach == TG_REACH_FAR ? 2 : 1);
    scout self;
    bool fits = set_out(&self, search, query);
    tg_route_clear(route, self.status);
    *onward = (tg_onward){self.stage.left, -1, -1, -1};
    route->expanded = self.nodes;
    if (!fits || self.status != THRONG_PATH_OK) {
        return fits;
    }
    fits = go_as_far_as(&self, far, far / 2);
    const bool straight = fits && sees_stage(&self);
    if (!fits || !(straight ? go_straight(&self, route)
                            : search_to_stage(&self, search, query->hierarchy, route))) {
        return false;
    }
    report(&self, onward);
    if (!straight && !has_ended(&self) && reach != TG_REACH_PORTAL) {
        onward->left +=
            trim(route, tg_min(side * TAIL_QUARTERS / 4, (int32_t)(route->length / TG_ONE / 4)));
    }
    tg_navmap_pull_taut(self.map, route);
    route->expanded = self.nodes;
    route->cost = onward->whole > onward->left ? onward->whole - onward->left : 0;
    return true;
}

bool tg_follow_coarse_way(tg_search *search, const tg_far_query *query, tg_stage_fn *on_stage,
                          void *context, tg_onward *onward, uint64_t *nodes) {
    scout self;
    bool fits = set_out(&self, search, query);
    *onward = (tg_onward){self.stage.left, -1, -1, -1};
    for (bool goes_on = self.status == THRONG_PATH_OK; fits && goes_on;) {
        fits = step_on(&self);
        report(&self, onward);
        goes_on = (!on_stage || on_stage(context, &self.stage)) && !has_ended(&self);
    }
    *nodes += self.nodes;
    return fits;
}
