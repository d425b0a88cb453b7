#include "sim/sim.h"

bool tg_atlas_create(throng_sim *sim) {
    tg_atlas *atlas = &sim->navigator.atlas;
    const throng_world *world = sim->world;
    if (world->depth) {
        atlas->sky = tg_sky_create(world);
        return atlas->sky != NULL;
    }
    bool any_solid = false;
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        any_solid |= tg_sim_breed(sim, group)->words.flags & KIND_SOLID;
    }
    if (!any_solid) {
        return true;
    }
    const size_t cells = tg_world_index(world, 0, world->height);
    atlas->stamps = tg_allocate(cells, sizeof *atlas->stamps);
    atlas->occupied = tg_world_allocate(world->width, world->height, 0);
    if (!atlas->stamps || !atlas->occupied) {
        return false;
    }
    memcpy(atlas->occupied->cells, world->cells, cells);
    atlas->occupied->costs = world->costs;
    atlas->occupied->circles = world->circles;
    return true;
}

void tg_atlas_free(tg_atlas *atlas) {
    for (size_t i = 0; i < atlas->maps.count; i++) {
        tg_navmap_destroy(atlas->maps.items[i]);
    }
    if (atlas->occupied) {
        atlas->occupied->costs = NULL;
        atlas->occupied->circles.items = NULL;
        throng_world_destroy(atlas->occupied);
    }
    tg_sky_destroy(atlas->sky);
    free(atlas->stamps);
    free(atlas->maps.items);
}

const tg_navmap *tg_atlas_map(throng_sim *sim, tg_fixed radius, bool occupied) {
    tg_atlas *atlas = &sim->navigator.atlas;
    const throng_world *world = occupied && atlas->occupied ? atlas->occupied : sim->world;
    for (size_t i = 0; i < atlas->maps.count; i++) {
        tg_navmap *map = atlas->maps.items[i];
        if (tg_navmap_radius(map) == radius && tg_navmap_world(map) == world) {
            return tg_navmap_sync(map) ? map : NULL;
        }
    }
    tg_navmap *map = tg_navmap_create(world, radius);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (map && !TG_PUSH(atlas->maps, map)) {
        tg_navmap_destroy(map);
        return NULL;
    }
    return map;
}

const tg_navmap *tg_atlas_map_for(throng_sim *sim, uint32_t group) {
    const tg_breed *breed = tg_sim_breed(sim, group);
    return tg_atlas_map(sim, breed->plan_radius, !(breed->words.flags & KIND_SOLID));
}

bool tg_atlas_set_walls(throng_sim *sim, tg_cells cells, bool blocked) {
    tg_atlas *atlas = &sim->navigator.atlas;
    if (atlas->occupied) {
        tg_world_mark(atlas->occupied, cells, TG_CELL_WALL, blocked);
    }
    if (sim->dims == 2) {
        return true;
    }
    tg_sky_destroy(atlas->sky);
    atlas->sky = tg_sky_create(sim->world);
    return atlas->sky != NULL;
}

/* A body stands on the cell of its centre, and on those whose centres it covers. */
bool tg_atlas_stamp(throng_sim *sim, tg_circle body, bool stands, tg_cells *cells) {
    const tg_atlas *atlas = &sim->navigator.atlas;
    throng_world *world = atlas->occupied;
    const int32_t home_x = body.centre.x >> TG_FIXED_BITS;
    const int32_t home_y = body.centre.y >> TG_FIXED_BITS;
    *cells = tg_world_clip(world, (tg_cells){home_x, home_y, home_x + 1, home_y + 1},
                           (body.radius + TG_HALF) >> TG_FIXED_BITS);
    bool changed = false;
    for (int32_t y = cells->y0; y < cells->y1; y++) {
        for (int32_t x = cells->x0; x < cells->x1; x++) {
            const tg_point centre = {x * TG_ONE + TG_HALF, y * TG_ONE + TG_HALF, 0};
            if ((x != home_x || y != home_y) &&
                tg_distance_squared(centre, body.centre) > (int64_t)body.radius * body.radius) {
                continue;
            }
            const size_t i = tg_world_index(world, x, y);
            if (stands ? atlas->stamps[i]++ == 0 : --atlas->stamps[i] == 0) {
                world->cells[i] ^= TG_CELL_OCCUPIED;
                changed = true;
            }
        }
    }
    if (changed) {
        world->log[world->revision++ % TG_WORLD_LOG] = *cells;
    }
    return changed;
}

bool tg_atlas_is_by_obstacle(const throng_sim *sim, tg_point point, tg_fixed radius) {
    const tg_atlas *atlas = &sim->navigator.atlas;
    const int32_t column = point.x >> TG_FIXED_BITS;
    const int32_t row = point.y >> TG_FIXED_BITS;
    const tg_cells near = tg_world_clip(sim->world, (tg_cells){column, row, column + 1, row + 1},
                                        (radius >> TG_FIXED_BITS) + 2);
    for (int32_t y = near.y0; y < near.y1; y++) {
        for (int32_t x = near.x0; x < near.x1; x++) {
            if (atlas->stamps[tg_world_index(sim->world, x, y)]) {
                return true;
            }
        }
    }
    return false;
}

bool tg_atlas_nearest_free(throng_sim *sim, uint32_t group, tg_point *point) {
    const tg_fixed radius = tg_sim_breed(sim, group)->plan_radius;
    tg_point place;
    if (sim->dims == 3) {
        if (tg_sky_nearest_free(sim->navigator.atlas.sky, *point, radius + radius / 64, &place)) {
            *point = place;
        }
        return true;
    }
    const tg_navmap *map = tg_atlas_map(sim, radius, false);
    if (map && !tg_navmap_line_is_clear(map, *point, *point) &&
        tg_navmap_nearest(map, *point, tg_sim_bounds(sim), 0, &place)) {
        *point = place;
    }
    return map != NULL;
}

static bool is_cheap(const throng_world *world, tg_point from, tg_point to) {
    const int64_t x = (int64_t)to.x - from.x;
    const int64_t y = (int64_t)to.y - from.y;
    const int64_t samples = (tg_max(abs(to.x - from.x), abs(to.y - from.y)) >> 15) + 1;
    for (int64_t i = 0; i <= samples && samples > 4; i++) {
        const int32_t column = (int32_t)(from.x + x * i / samples) >> TG_FIXED_BITS;
        const int32_t row = (int32_t)(from.y + y * i / samples) >> TG_FIXED_BITS;
        if (tg_world_contains(world, column, row) &&
            world->costs[tg_world_index(world, column, row)] != TG_COST_ONE) {
            return false;
        }
    }
    return true;
}

bool tg_atlas_is_straight(const tg_navmap *map, tg_point from, tg_point to) {
    const throng_world *world = tg_navmap_world(map);
    return tg_navmap_line_is_clear(map, from, to) && (!world->costs || is_cheap(world, from, to));
}
