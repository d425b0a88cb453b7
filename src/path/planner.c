/* The public planner: checks what it is given, and converts to and from fixed point. */
#include "path/planner.h"

#include "base/assert.h"
#include "base/error.h"
#include "base/text.h"
#include "def/planners.h"
#include "path/centres.h"
#include "path/flight/window_trip.h"

/* ---- Making one ------------------------------------------------------------------------------ */

/* One of an earlier release has no speed. */
static throng_status read_def(const throng_planner_def *given, throng_planner_def *def,
                              throng_error *error) {
    *def = throng_default_planner();
    if (given && given->size != sizeof *def && given->size != offsetof(throng_planner_def, speed)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a throng_planner_def has a size of %u, where this library's is %zu; start "
                       "it from throng_default_planner()",
                       given->size, sizeof *def);
    }
    if (given) {
        memcpy(def, given, given->size);
    }
    if (!(def->speed >= 0 && def->speed <= TG_MOST_PLANNER_SPEED)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "speed is %s; it must be from 0 to %d",
                       tg_number(def->speed).text, TG_MOST_PLANNER_SPEED);
    }
    if ((unsigned)def->type >= TG_PLANNER_COUNT) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%d is no throng_planner_type", (int)def->type);
    }
    if ((unsigned)def->heuristic >= TG_HEURISTIC_COUNT) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%d is no throng_heuristic", (int)def->heuristic);
    }
    if (!(def->radius >= 0 && def->radius <= TG_MAX_CLEARANCE)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "radius is %s; it must be from 0 to %d",
                       tg_number(def->radius).text, TG_MAX_CLEARANCE);
    }
    return THRONG_OK;
}

static throng_planner_type type_for(const throng_world *world, const throng_planner_def *def) {
    if (def->type != THRONG_PLANNER_AUTO) {
        return def->type;
    }
    if (world->depth) {
        return THRONG_PLANNER_WINDOW;
    }
    return world->costs || world->one_way || world->links.count ||
                   def->heuristic != THRONG_HEURISTIC_OCTILE
               ? THRONG_PLANNER_ASTAR
               : THRONG_PLANNER_JPS;
}

static throng_status check_suits(const throng_world *world, throng_planner_type type,
                                 throng_error *error) {
    if (world->depth && !tg_planner_has(type, TG_PLANS_3D)) {
        tg_error_set(error, THRONG_ERROR_INPUT,
                     "this planner needs a flat world; in a 3D world use %s",
                     tg_planners_with(TG_PLANS_3D).text);
        tg_error_set_key(error, "world.size");
        return THRONG_ERROR_INPUT;
    }
    if (!world->depth && !tg_planner_has(type, TG_PLANS_FLAT)) {
        tg_error_set(error, THRONG_ERROR_INPUT,
                     "the planner '%s' needs a 3D world; give world.size a depth, or use "
                     "another planner",
                     tg_planner_names[type]);
        tg_error_set_key(error, "world");
        return THRONG_ERROR_INPUT;
    }
    if (world->costs && !tg_planner_has(type, TG_WEIGHS_COSTS)) {
        tg_error_set(error, THRONG_ERROR_INPUT, "this planner cannot weigh world.costs; use %s",
                     tg_planners_with(TG_WEIGHS_COSTS).text);
        tg_error_set_key(error, "world.costs");
        return THRONG_ERROR_INPUT;
    }
    if ((world->one_way || world->links.count) && !tg_planner_has(type, TG_WEIGHS_COSTS)) {
        const char *key = world->links.count ? "links" : "one_way";
        tg_error_set(error, THRONG_ERROR_INPUT, "this planner cannot follow world.%s; use %s", key,
                     tg_planners_with(TG_WEIGHS_COSTS).text);
        tg_error_set_key(error, "world.%s", key);
        return THRONG_ERROR_INPUT;
    }
    return THRONG_OK;
}

static bool equip(throng_planner *planner) {
    if (tg_planner_has(planner->type, TG_PLANS_3D)) {
        planner->sky = tg_sky_create(planner->world);
        planner->window = planner->sky ? tg_window_create(planner->sky) : NULL;
        return planner->window != NULL;
    }
    planner->map = tg_navmap_create(planner->world, planner->radius);
    planner->search = tg_search_create();
    if (!planner->map || !planner->search) {
        return false;
    }
    if (planner->type != THRONG_PLANNER_HIERARCHY && !planner->world->links.count) {
        return true;
    }
    planner->hierarchy = tg_hierarchy_create(planner->map, planner->speed);
    return planner->hierarchy && tg_hierarchy_sync(planner->hierarchy, NULL);
}

throng_status throng_planner_create(const throng_world *world, const throng_planner_def *def,
                                    throng_planner **planner, throng_error *error) {
    if (planner) {
        *planner = NULL;
    }
    if (!world || !planner) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng_planner_create was given a NULL %s",
                       world ? "planner" : "world");
    }
    throng_planner_def whole;
    TG_TRY(read_def(def, &whole, error));
    def = &whole;
    const throng_planner_type type = type_for(world, def);
    TG_TRY(check_suits(world, type, error));
    throng_planner *made = tg_allocate(1, sizeof *made);
    if (made) {
        *made = (throng_planner){.world = world,
                                 .type = type,
                                 .heuristic = def->heuristic,
                                 .radius = tg_to_fixed(def->radius),
                                 .speed = def->speed > 0 ? tg_to_fixed(def->speed) : TG_ONE};
    }
    if (!made || !equip(made)) {
        throng_planner_destroy(made);
        return TG_FAIL_MEMORY(error, "a planner");
    }
    *planner = made;
    return THRONG_OK;
}

void throng_planner_destroy(throng_planner *planner) {
    if (!planner) {
        return;
    }
    tg_window_forget(&planner->met);
    tg_window_destroy(planner->window);
    tg_sky_destroy(planner->sky);
    tg_field_destroy(planner->field);
    tg_search_destroy(planner->search);
    tg_hierarchy_destroy(planner->hierarchy);
    tg_navmap_destroy(planner->map);
    tg_free(planner->leg.points.items);
    tg_free(planner->walk.points.items);
    tg_free(planner->route.points.items);
    tg_free(planner->points.items);
    tg_free(planner);
}

/* ---- Routes ---------------------------------------------------------------------------------- */

static bool fly(throng_planner *planner, tg_point from, tg_point to) {
    const uint32_t size = throng_default_group().window_size;
    const tg_window_query query = {
        .position = from,
        .goal = to,
        .radius = planner->radius,
        .cell = tg_window_suited_cell(size, tg_from_fixed(planner->radius), 0, 0),
        .size = size};
    return tg_window_trip(planner->window, &planner->met, query, &planner->route);
}

static bool plan(throng_planner *planner, tg_point from, tg_point to) {
    tg_navmap *map = planner->map;
    if (tg_planner_has(planner->type, TG_PLANS_3D)) {
        return fly(planner, from, to);
    }
    tg_query query = {planner->type, planner->heuristic, from, to};
    if (tg_planner_has(planner->type, TG_KEEPS_ENDS)) {
        return tg_search_find(planner->search, map, &query, &planner->route);
    }
    if (!tg_navmap_sync(map)) {
        return false;
    }
    const tg_query centred = tg_centres_of(map, query);
    query = tg_centres_on_lattice(map, centred);
    return tg_planner_join_nodes(planner, &query) &&
           (planner->stops_short || tg_centres_reach(map, &centred, &planner->route));
}

/* ---- Queries --------------------------------------------------------------------------------- */

/* Rounding never takes it into the next cell. False if it is outside. */
static bool convert_axis(double value, int32_t side, tg_fixed *position) {
    if (!(value >= 0 && value < side)) {
        return false;
    }
    *position = tg_min(tg_to_fixed(value), ((int32_t)value + 1) * TG_ONE - 1);
    return true;
}

static bool convert(const throng_world *world, throng_vec vec, tg_point *point) {
    point->z = 0;
    return convert_axis(vec.x, world->width, &point->x) &&
           convert_axis(vec.y, world->height, &point->y) &&
           (!world->depth || convert_axis(vec.z, world->depth, &point->z));
}

static bool has_nan(const throng_world *world, throng_vec vec) {
    return isnan(vec.x) || isnan(vec.y) || (world->depth && isnan(vec.z));
}

static bool publish(throng_planner *planner) {
    const tg_route *route = &planner->route;
    const size_t count = route->points.count;
    TG_ASSERT((route->status == THRONG_PATH_OK) == (count > 0));
    TG_ASSERT(route->length >= 0 && route->cost >= 0);
    if (!TG_RESERVE(planner->points, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const tg_point point = route->points.items[i];
        planner->points.items[i] =
            (throng_vec){tg_from_fixed(point.x), tg_from_fixed(point.y), tg_from_fixed(point.z)};
    }
    /* Where nothing is weighed, the length is the more exact of the two. */
    const int64_t cost =
        planner->world->costs || planner->world->links.count ? route->cost : route->length;
    planner->path = (throng_path){.status = route->status,
                                  .point_count = (uint32_t)count,
                                  .points = planner->points.items,
                                  .length = tg_from_fixed(route->length),
                                  .expanded = route->expanded,
                                  .cost = tg_from_fixed(cost)};
    return true;
}

throng_status throng_planner_find(throng_planner *planner, throng_vec from, throng_vec to,
                                  const throng_path **path, throng_error *error) {
    if (path) {
        *path = NULL;
    }
    if (!planner || !path) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng_planner_find was given a NULL %s",
                       planner ? "path" : "planner");
    }
    const throng_world *world = planner->world;
    if (has_nan(world, from) || has_nan(world, to)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "a coordinate of '%s' is not a number",
                       has_nan(world, from) ? "from" : "to");
    }
    tg_point start;
    tg_point goal;
    tg_route_clear(&planner->route, THRONG_PATH_OFF_MAP);
    const bool on_map = convert(world, from, &start) && convert(world, to, &goal);
    if ((on_map && !plan(planner, start, goal)) || !publish(planner)) {
        return TG_FAIL_MEMORY(error, "a route");
    }
    *path = &planner->path;
    return THRONG_OK;
}
