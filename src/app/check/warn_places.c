/* Warns of places in a flat world where NPCs cannot be. What an event may open is passed over. */
#include "app/check/linter.h"

/* The zones that are shut to one group for the whole run. */
typedef struct outsider {
    tg_linter *linter;
    const char *group;
    TG_ARRAY(uint32_t) zones;
} outsider;

/* Of a list, only the first that is at fault is named. */
static void lint_walled(tg_linter *l, const throng_vec *points, uint32_t count, const void *part,
                        const char *outcome) {
    for (const throng_vec *at = points; at < points + count; at++) {
        if (throng_world_is_blocked(l->checked->world, (int32_t)at->x, (int32_t)at->y)) {
            tg_warn(l, tg_def_key(l->def, part), "the point (%g, %g) is inside a wall, %s", at->x,
                    at->y, outcome);
            return;
        }
    }
}

static uint32_t points_of(const throng_place *place, const throng_vec **points) {
    *points = place->type == THRONG_PLACE_POINTS ? place->points : &place->point;
    return place->type == THRONG_PLACE_POINTS ? place->count : place->type == THRONG_PLACE_POINT;
}

static void lint_walled_goal(tg_linter *l, const throng_place *goal) {
    const throng_vec *points = NULL;
    const uint32_t count = points_of(goal, &points);
    lint_walled(l, points, count, goal, "where no NPC can go");
}

/* A formation fits itself round what is at its centre. */
static void lint_walls(tg_linter *l) {
    const throng_sim_def *def = l->def;
    for (uint32_t i = 0; i < def->kind_count; i++) {
        for (uint32_t j = 0; j < def->kinds[i].state_count; j++) {
            lint_walled_goal(l, &def->kinds[i].states[j].goal);
        }
    }
    for (uint32_t i = 0; i < def->group_count; i++) {
        const throng_group_def *group = &def->groups[i];
        if (!group->formation) {
            lint_walled_goal(l, &group->goal);
        }
        for (uint32_t j = 0; j < group->route_count; j++) {
            lint_walled(l, &group->route[j], 1, &group->route[j], "where no NPC can go");
        }
    }
    for (uint32_t i = 0; i < def->event_count; i++) {
        if (def->events[i].type == THRONG_EVENT_ORDER && !def->events[i].formation) {
            lint_walled_goal(l, &def->events[i].to);
        }
    }
    for (uint32_t i = 0; i < def->world->link_count; i++) {
        const throng_link_def *link = &def->world->links[i];
        lint_walled(l, &link->from, 1, &link->from, "so nobody can use this link");
        lint_walled(l, &link->to, 1, &link->to, "so nobody can use this link");
    }
}

static bool is_for(const throng_sim_def *def, const throng_event_def *event, uint32_t group) {
    const tg_group_set groups = tg_groups_of_event(def, event);
    return tg_set_has(&groups, tg_walker_of(group));
}

static tg_cells cells_of_zone(const tg_linter *l, int32_t zone) {
    return tg_box_cells(l->checked->world->zones.items[zone]);
}

static bool is_ever_opened(const tg_linter *l, tg_cells cells, uint32_t group) {
    for (uint32_t i = 0; i < l->def->event_count; i++) {
        const throng_event_def *event = &l->def->events[i];
        for (uint32_t j = 0; event->type == THRONG_EVENT_COSTS && j < event->cost_count; j++) {
            if (event->costs[j].cost != THRONG_NEVER && is_for(l->def, event, group) &&
                tg_cells_overlap(
                    cells, cells_of_zone(l, tg_def_find_zone(l->def, event->costs[j].zone)))) {
                return true;
            }
        }
    }
    return false;
}

/* Warns, and says so, if the cells all lie in one zone that is shut. */
static bool lint_shut(const outsider *who, tg_cells cells, const void *part) {
    tg_linter *l = who->linter;
    for (size_t i = 0; i < who->zones.count; i++) {
        const tg_cells zone = cells_of_zone(l, (int32_t)who->zones.items[i]);
        if (tg_cells_overlap(cells, zone) && cells.x0 >= zone.x0 && cells.y0 >= zone.y0 &&
            cells.x1 <= zone.x1 && cells.y1 <= zone.y1) {
            tg_warn(l, tg_def_key(l->def, part),
                    "this is in zone '%s', which group '%s' cannot enter: its cost is `never`",
                    l->def->world->zones[who->zones.items[i]].name, who->group);
            return true;
        }
    }
    return false;
}

static void lint_shut_points(const outsider *who, const throng_vec *points, uint32_t count,
                             const void *part) {
    for (uint32_t i = 0; i < count; i++) {
        const int32_t x = (int32_t)points[i].x;
        const int32_t y = (int32_t)points[i].y;
        if (lint_shut(who, (tg_cells){x, y, x + 1, y + 1}, part)) {
            return;
        }
    }
}

static void lint_shut_zone(const outsider *who, const char *name, const void *part) {
    const int32_t zone = tg_def_find_zone(who->linter->def, name);
    if (zone >= 0) {
        (void)lint_shut(who, cells_of_zone(who->linter, zone), part);
    }
}

static void lint_shut_place(const outsider *who, const throng_place *place) {
    const throng_rect r = place->rect;
    const throng_vec *points = NULL;
    const uint32_t count = points_of(place, &points);
    lint_shut_points(who, points, count, place);
    if (place->type == THRONG_PLACE_RECT) {
        (void)lint_shut(who,
                        (tg_cells){(int32_t)r.x, (int32_t)r.y, (int32_t)ceil(r.x + r.w),
                                   (int32_t)ceil(r.y + r.h)},
                        place);
    } else if (place->type == THRONG_PLACE_NAME || place->type == THRONG_PLACE_RANDOM) {
        lint_shut_zone(who, place->name, place);
    }
    for (uint32_t i = 0; place->type == THRONG_PLACE_NAMES && i < place->count; i++) {
        lint_shut_zone(who, place->names[i], place);
    }
}

static void lint_shut_goals(const outsider *who, uint32_t index) {
    const throng_sim_def *def = who->linter->def;
    const throng_group_def *group = &def->groups[index];
    const throng_kind_def *kind = tg_def_kind_of(def, index);
    if (!group->formation || group->goal.type != THRONG_PLACE_POINT) {
        lint_shut_place(who, &group->goal);
    }
    lint_shut_points(who, group->route, group->route_count, (const void *)&group->route);
    for (uint32_t i = 0; i < kind->state_count; i++) {
        lint_shut_place(who, &kind->states[i].goal);
    }
    for (uint32_t i = 0; i < def->event_count; i++) {
        const throng_event_def *event = &def->events[i];
        if (event->type == THRONG_EVENT_ORDER && is_for(def, event, index) &&
            (!event->formation || event->to.type != THRONG_PLACE_POINT)) {
            lint_shut_place(who, &event->to);
        }
    }
}

/* A building may stand anywhere, and a group that approaches expects goals that it cannot reach. */
static void lint_shut_ground(tg_linter *l, uint32_t index) {
    const throng_group_def *group = &l->def->groups[index];
    outsider who = {.linter = l, .group = group->name};
    for (uint32_t zone = 0; zone < l->def->world->zone_count; zone++) {
        if (tg_zone_cost(l->def, zone, tg_walker_of(index)) == THRONG_NEVER &&
            !is_ever_opened(l, cells_of_zone(l, (int32_t)zone), index)) {
            l->out_of_memory |= !TG_PUSH(who.zones, zone);
        }
    }
    if (who.zones.count && tg_def_kind_of(l->def, index)->speed > 0) {
        lint_shut_place(&who, &group->spawn);
        if (group->if_cut_off != THRONG_CUT_OFF_APPROACH) {
            lint_shut_goals(&who, index);
        }
    }
    tg_free(who.zones.items);
}

void tg_lint_places(tg_linter *l) {
    if (l->checked->world->depth) {
        return;
    }
    if (!tg_count_events(l->def, THRONG_EVENT_OPEN)) {
        lint_walls(l);
    }
    for (uint32_t i = 0; i < l->def->group_count; i++) {
        lint_shut_ground(l, i);
    }
}
