#include "sim/navigator/navigator.h"

enum {
    STAMP_GRACE = TG_ONE / 64 /* a body may reach this far into a cell that stays free */
};

static throng_status copy_world(const throng_world *world, tg_stamped_world *copy) {
    const size_t cells = tg_world_index(world, 0, world->height);
    copy->stamps = tg_allocate(cells, sizeof *copy->stamps);
    copy->world = tg_world_allocate(world->width, world->height, 0);
    if (!copy->stamps || !copy->world) {
        return THRONG_ERROR_MEMORY;
    }
    memcpy(copy->world->cells, world->cells, cells);
    return THRONG_OK;
}

throng_status tg_maps_create(tg_navigator *nav) {
    tg_maps *maps = &nav->maps;
    const throng_world *world = nav->model->world;
    if (world->depth) {
        maps->sky = tg_sky_create(world);
        return tg_allocated(maps->sky != NULL);
    }
    bool any_solid = false;
    for (uint32_t group = 0; group < nav->model->def->group_count; group++) {
        any_solid |= tg_archetype_of(nav->model, group)->words.flags & KIND_SOLID;
    }
    if (!any_solid) {
        return THRONG_OK;
    }
    nav->mirror->params.has_obstacles = 1;
    TG_TRY(copy_world(world, &maps->stamped[TG_STAMP_OVERLAPPED]));
    return copy_world(world, &maps->stamped[TG_STAMP_COVERED]);
}

void tg_maps_walk(tg_walk *walk, tg_maps *maps) {
    for (int i = 0; i < TG_STAMPINGS; i++) {
        const throng_world *world = maps->stamped[i].world;
        if (world) {
            tg_walk_fixed(walk, maps->stamped[i].stamps,
                          tg_world_index(world, 0, world->height) * sizeof(uint32_t));
        }
    }
}

void tg_maps_free(tg_maps *maps) {
    for (size_t i = 0; i < maps->hierarchies.count; i++) {
        tg_hierarchy_destroy(maps->hierarchies.items[i]);
    }
    tg_free(maps->hierarchies.items);
    for (size_t i = 0; i < maps->navmaps.count; i++) {
        tg_navmap_destroy(maps->navmaps.items[i]);
    }
    for (size_t i = 0; i < maps->views.count; i++) {
        tg_free(maps->views.items[i]);
    }
    for (int i = 0; i < TG_STAMPINGS; i++) {
        throng_world_destroy(maps->stamped[i].world);
        tg_free(maps->stamped[i].stamps);
    }
    tg_sky_destroy(maps->sky);
    tg_free(maps->navmaps.items);
    tg_free(maps->views.items);
}

static const throng_world *cells_of(const tg_navigator *nav, uint32_t stamping) {
    return stamping == TG_STAMP_NONE ? nav->model->world : nav->maps.stamped[stamping].world;
}

/* NOLINTBEGIN(bugprone-sizeof-expression): the items are pointers */
static tg_world_view *view_of(tg_navigator *nav, tg_map_key key) {
    tg_maps *maps = &nav->maps;
    const throng_world *base = cells_of(nav, key.stamping);
    for (size_t i = 0; i < maps->views.count; i++) {
        tg_world_view *view = maps->views.items[i];
        if (view->terrain == key.terrain && view->stamping == key.stamping) {
            for (tg_cells cells; tg_world_next_change(base, &view->seen, &cells);) {
                tg_world_log(&view->world, cells);
            }
            return view;
        }
    }
    tg_world_view *view = tg_allocate(1, sizeof *view);
    if (!view || !TG_PUSH(maps->views, view)) {
        tg_free(view);
        return NULL;
    }
    *view = (tg_world_view){*nav->model->world, key.terrain, key.stamping, base->revision};
    view->world.cells = base->cells;
    view->world.costs = tg_terrain_of(&nav->mirror->terrains, key.terrain)->costs;
    return view;
}

const tg_navmap *tg_map_of(tg_navigator *nav, tg_map_key key) {
    tg_maps *maps = &nav->maps;
    key.stamping = maps->stamped[key.stamping].world ? key.stamping : TG_STAMP_NONE;
    const tg_world_view *view = view_of(nav, key);
    for (size_t i = 0; view && i < maps->navmaps.count; i++) {
        tg_navmap *map = maps->navmaps.items[i];
        if (tg_navmap_radius(map) == key.radius && tg_navmap_world(map) == &view->world) {
            return tg_navmap_sync(map) ? map : NULL;
        }
    }
    tg_navmap *map = view ? tg_navmap_create(&view->world, key.radius) : NULL;
    if (map && !TG_PUSH(maps->navmaps, map)) {
        tg_navmap_destroy(map);
        return NULL;
    }
    return map;
}
/* NOLINTEND(bugprone-sizeof-expression) */

tg_map_key tg_key_of_map(const tg_navmap *map) {
    if (!map) {
        return (tg_map_key){0};
    }
    const tg_world_view *view = (const tg_world_view *)tg_navmap_world(map);
    return (tg_map_key){tg_navmap_radius(map), view->terrain, view->stamping};
}

const tg_navmap *tg_map_with(tg_navigator *nav, uint32_t group, tg_stamping stamping) {
    return tg_map_of(nav, (tg_map_key){tg_archetype_of(nav->model, group)->plan_radius,
                                       nav->mirror->terrains.like[tg_walker_of(group)],
                                       (uint16_t)stamping});
}

const tg_navmap *tg_map_for_group(tg_navigator *nav, uint32_t group) {
    const bool solid = tg_archetype_of(nav->model, group)->words.flags & KIND_SOLID;
    return tg_map_with(nav, group, solid ? TG_STAMP_NONE : TG_STAMP_OVERLAPPED);
}

void tg_maps_note_costs(tg_navigator *nav, tg_cells cells) {
    for (size_t i = 0; i < nav->maps.views.count; i++) {
        tg_world_view *view = nav->maps.views.items[i];
        view->world.costs = tg_terrain_of(&nav->mirror->terrains, view->terrain)->costs;
        if (cells.x1 > cells.x0) {
            tg_world_log(&view->world, cells);
        }
    }
}

throng_status tg_maps_set_walls(tg_navigator *nav, tg_cells cells, bool blocked) {
    tg_maps *maps = &nav->maps;
    for (int i = 0; i < TG_STAMPINGS; i++) {
        if (maps->stamped[i].world) {
            tg_world_mark(maps->stamped[i].world, cells, TG_CELL_WALL, blocked);
        }
    }
    if (nav->model->dims == 2) {
        return THRONG_OK;
    }
    tg_sky_destroy(maps->sky);
    maps->sky = tg_sky_create(nav->model->world);
    return tg_allocated(maps->sky != NULL);
}

/* A body always stands on the cell of its centre. */
static bool stands_on(tg_circle body, tg_stamping stamping, int32_t x, int32_t y) {
    const tg_fixed inset = stamping == TG_STAMP_COVERED ? TG_HALF : STAMP_GRACE;
    const tg_point nearest = {tg_clamp(body.centre.x, x * TG_ONE + inset, (x + 1) * TG_ONE - inset),
                              tg_clamp(body.centre.y, y * TG_ONE + inset, (y + 1) * TG_ONE - inset),
                              0};
    return (x == body.centre.x >> TG_FIXED_BITS && y == body.centre.y >> TG_FIXED_BITS) ||
           tg_distance_squared(nearest, body.centre) <= (int64_t)body.radius * body.radius;
}

static bool stamp_cells(const tg_maps *maps, tg_stamping stamping, tg_circle body, bool stands,
                        tg_cells cells) {
    throng_world *world = maps->stamped[stamping].world;
    uint32_t *stamps = maps->stamped[stamping].stamps;
    bool changed = false;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            if (!stands_on(body, stamping, x, y)) {
                continue;
            }
            const size_t i = tg_world_index(world, x, y);
            TG_ASSERT(stands || stamps[i] > 0);
            if (stands ? stamps[i]++ == 0 : --stamps[i] == 0) {
                world->cells[i] ^= TG_CELL_OCCUPIED;
                changed = true;
            }
        }
    }
    if (changed) {
        tg_world_log(world, cells);
    }
    return changed;
}

bool tg_maps_stamp(tg_navigator *nav, tg_circle body, bool stands, tg_cells *cells) {
    const tg_point at = body.centre;
    *cells = tg_world_clip(nav->model->world,
                           (tg_cells){(at.x - body.radius) >> TG_FIXED_BITS,
                                      (at.y - body.radius) >> TG_FIXED_BITS,
                                      ((at.x + body.radius) >> TG_FIXED_BITS) + 1,
                                      ((at.y + body.radius) >> TG_FIXED_BITS) + 1},
                           0);
    const bool overlapped = stamp_cells(&nav->maps, TG_STAMP_OVERLAPPED, body, stands, *cells);
    return stamp_cells(&nav->maps, TG_STAMP_COVERED, body, stands, *cells) || overlapped;
}

bool tg_maps_is_by_obstacle(const tg_navigator *nav, tg_point point, tg_fixed radius) {
    const uint32_t *stamps = nav->maps.stamped[TG_STAMP_OVERLAPPED].stamps;
    const int32_t column = point.x >> TG_FIXED_BITS;
    const int32_t row = point.y >> TG_FIXED_BITS;
    const tg_cells near =
        tg_world_clip(nav->model->world, (tg_cells){column, row, column + 1, row + 1},
                      (radius >> TG_FIXED_BITS) + 2);
    for (int32_t y = near.y0; y < near.y1; y++) {
        for (int32_t x = near.x0; x < near.x1; x++) {
            if (stamps[tg_world_index(nav->model->world, x, y)]) {
                return true;
            }
        }
    }
    return false;
}

throng_status tg_maps_nearest_free(tg_navigator *nav, uint32_t group, tg_point *point) {
    const tg_fixed radius = tg_archetype_of(nav->model, group)->plan_radius;
    tg_point place;
    if (nav->model->dims == 3) {
        if (tg_sky_nearest_free(nav->maps.sky, *point, radius + radius / 64, &place)) {
            *point = place;
        }
        return THRONG_OK;
    }
    const tg_navmap *map = tg_map_with(nav, group, TG_STAMP_NONE);
    if (map && !tg_navmap_line_is_clear(map, *point, *point) &&
        tg_navmap_nearest(map, *point, tg_model_bounds(nav->model), 0, &place)) {
        *point = place;
    }
    return tg_allocated(map != NULL);
}
