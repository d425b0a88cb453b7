#include "base/random.h"
#include "sim/mirror/mirror.h"
#include "world/shape.h"

void tg_ground_walk(tg_walk *walk, tg_ground *ground, const throng_world *world) {
    const size_t cells = tg_world_index(world, 0, world->height);
    TG_WALK_ITEMS(walk, ground->clearance, cells);
    TG_WALK_ITEMS(walk, ground->touched, cells);
    TG_WALK_ITEMS(walk, ground->built, cells);
    TG_WALK_ARRAY(walk, ground->new_walls);
    tg_walk_fixed(walk, world->layers, cells * world->layer_count);
}

static int32_t first_layer_plane(const throng_world *world) {
    return world->depth ? 0 : 1;
}

void tg_ground_measure(const throng_world *world, tg_backend_def *def) {
    const int32_t planes =
        first_layer_plane(world) + (int32_t)world->layer_count + (world->one_way != NULL);
    def->width = planes ? world->width : 1;
    def->height = planes ? world->height : 1;
    def->planes = tg_max(planes, 1);
}

static uint8_t *layer_plane(const throng_world *world, uint32_t layer) {
    return world->layers + layer * tg_world_index(world, 0, world->height);
}

/* A sum, so that a change costs only its own cells. Plane 0 stands for the walls. */
static uint64_t hash_cells(const throng_world *world, uint32_t plane, tg_cells cells) {
    const uint8_t *values = plane ? layer_plane(world, plane - 1) : world->cells;
    uint64_t sum = 0;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (size_t i = tg_world_index(world, cells.x0, y); i < tg_world_index(world, cells.x1, y);
             i++) {
            sum += values[i] ? tg_mix64(plane * ((uint64_t)1 << 40) + (uint64_t)i * 256 + values[i])
                             : 0;
        }
    }
    return sum;
}

static uint64_t hash_boxes(const throng_world *world) {
    uint64_t sum = 0;
    for (size_t i = 0; i < world->boxes.count; i++) {
        const tg_box box = world->boxes.items[i];
        const tg_fixed edges[] = {box.low.x,  box.low.y,  box.low.z,
                                  box.high.x, box.high.y, box.high.z};
        uint64_t hash = 1;
        for (size_t edge = 0; edge < TG_COUNT_OF(edges); edge++) {
            hash = tg_mix64(hash ^ (uint32_t)edges[edge]);
        }
        sum += hash;
    }
    return sum;
}

static void mark_touched(const throng_world *world, tg_circle circle, uint8_t *touched) {
    const tg_point centre = circle.centre;
    const tg_cells cells = tg_world_clip(
        world, (tg_cells){centre.x >> 16, centre.y >> 16, centre.x >> 16, centre.y >> 16},
        (circle.radius >> 16) + 2);
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            const tg_point nearest = {tg_clamp(centre.x, x * TG_ONE, (x + 1) * TG_ONE),
                                      tg_clamp(centre.y, y * TG_ONE, (y + 1) * TG_ONE), centre.z};
            touched[tg_world_index(world, x, y)] |=
                tg_distance_squared(centre, nearest) <= (int64_t)circle.radius * circle.radius;
        }
    }
}

static void refresh_clearance(tg_mirror *mirror, tg_cells changed) {
    tg_clearance_refresh(mirror, PLANE_CLEARANCE, mirror->ground.clearance, NULL, changed);
}

static bool build_flat(tg_mirror *mirror) {
    const throng_world *world = mirror->model->world;
    tg_ground *ground = &mirror->ground;
    ground->clearance = tg_allocate((size_t)world->width, (size_t)world->height);
    if (world->circles.count) {
        ground->touched = tg_allocate((size_t)world->width, (size_t)world->height);
    }
    if (!ground->clearance || (world->circles.count && !ground->touched)) {
        return false;
    }
    for (size_t i = 0; i < world->circles.count; i++) {
        mark_touched(world, world->circles.items[i], ground->touched);
    }
    refresh_clearance(mirror, tg_world_all(world));
    return true;
}

throng_status tg_ground_build(tg_mirror *mirror, throng_error *error) {
    const throng_world *world = mirror->model->world;
    if (!world->depth && !build_flat(mirror)) {
        return TG_FAIL_MEMORY(error, "the world");
    }
    mirror->ground.hash =
        world->depth ? hash_boxes(world) : hash_cells(world, 0, tg_world_all(world));
    /* Where there are walls, a shader compiled for ways round them saves compiling it again. */
    if (mirror->ground.hash || world->circles.count || world->one_way || world->links.count) {
        mirror->params.features |= FEATURE_ROUTES | (world->depth ? 0 : FEATURE_FIELDS);
    }
    mirror->params.features |= world->zones.count ? FEATURE_ZONES : 0;
    mirror->params.features |= world->links.count ? FEATURE_LINKS : 0;
    mirror->params.features |= world->one_way ? FEATURE_ONE_WAY : 0;
    mirror->params.one_way_plane =
        world->one_way ? first_layer_plane(world) + (int32_t)world->layer_count : 0;
    mirror->params.first_layer_plane = first_layer_plane(world);
    for (uint32_t layer = 0; layer < world->layer_count; layer++) {
        mirror->ground.hash += hash_cells(world, layer + 1, tg_world_all(world));
    }
    TG_TRY(tg_terrains_build(mirror, error));
    return tg_shapes_build(mirror, error);
}

void tg_ground_send(tg_mirror *mirror) {
    const throng_world *world = mirror->model->world;
    tg_backend *backend = mirror->backend;
    if (!world->depth) {
        backend->calls->write_world(backend, PLANE_CLEARANCE, tg_world_all(world),
                                    mirror->ground.clearance);
    }
    for (uint32_t layer = 0; layer < world->layer_count; layer++) {
        backend->calls->write_world(backend, first_layer_plane(world) + (int32_t)layer,
                                    tg_world_all(world), layer_plane(world, layer));
    }
    if (world->one_way) {
        backend->calls->write_world(backend, mirror->params.one_way_plane, tg_world_all(world),
                                    world->one_way);
    }
    tg_terrains_send(mirror);
}

/* Blocking it again would add a box each time, for ever. */
static bool is_in_a_box(const throng_world *world, tg_box box) {
    bool found = false;
    for (size_t i = 0; i < world->boxes.count && !found; i++) {
        const tg_box wall = world->boxes.items[i];
        found = wall.low.x <= box.low.x && wall.low.y <= box.low.y && wall.low.z <= box.low.z &&
                wall.high.x >= box.high.x && wall.high.y >= box.high.y && wall.high.z >= box.high.z;
    }
    return found;
}

static bool reserve_new_wall(tg_mirror *mirror) {
    const throng_world *world = mirror->model->world;
    tg_ground *ground = &mirror->ground;
    if (!ground->built) {
        ground->built = tg_allocate(tg_world_index(world, 0, world->height), sizeof *ground->built);
    }
    return ground->built && TG_RESERVE(ground->new_walls, ground->new_walls.count + 1);
}

/* While the clearance is still that of the walls before. */
static void date_new_wall(tg_mirror *mirror, tg_cells cells) {
    const throng_world *world = mirror->model->world;
    tg_ground *ground = &mirror->ground;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (size_t i = tg_world_index(world, cells.x0, y); i < tg_world_index(world, cells.x1, y);
             i++) {
            if (ground->clearance[i] && world->cells[i]) {
                ground->built[i] = (uint32_t)mirror->params.tick;
            }
        }
    }
    ground->new_walls.items[ground->new_walls.count++] = cells;
}

bool tg_ground_recall_wall(tg_mirror *mirror, size_t cell, uint32_t tick) {
    tg_ground *ground = &mirror->ground;
    if (!reserve_new_wall(mirror)) {
        return false;
    }
    ground->built[cell] = tick;
    if (tick == (uint32_t)mirror->params.tick && !ground->new_walls.count) {
        ground->new_walls.items[ground->new_walls.count++] = tg_world_all(mirror->model->world);
    }
    return true;
}

void tg_ground_mark_new_walls(tg_mirror *mirror, bool marked) {
    const throng_world *world = mirror->model->world;
    tg_ground *ground = &mirror->ground;
    for (size_t wall = 0; wall < ground->new_walls.count; wall++) {
        const tg_cells cells = ground->new_walls.items[wall];
        for (int32_t y = cells.y0; y < cells.y1; y++) {
            for (size_t i = tg_world_index(world, cells.x0, y);
                 i < tg_world_index(world, cells.x1, y); i++) {
                if (world->cells[i] && ground->built[i] == (uint32_t)mirror->params.tick) {
                    ground->clearance[i] = marked ? NEW_WALL : 0;
                }
            }
        }
        mirror->backend->calls->write_world(mirror->backend, PLANE_CLEARANCE, cells,
                                            ground->clearance);
    }
    ground->new_walls.count = marked ? ground->new_walls.count : 0;
    mirror->params.has_new_walls = ground->new_walls.count > 0;
}

throng_status tg_ground_set_blocked(tg_mirror *mirror, throng_rect cells, bool blocked,
                                    tg_cells *changed_cells, throng_error *error) {
    throng_world *world = mirror->model->world;
    const uint64_t revision = world->revision;
    tg_box box;
    *changed_cells = (tg_cells){0};
    TG_TRY(tg_world_wall_box(world, cells, &box, error));
    if (blocked && is_in_a_box(world, box)) {
        return THRONG_OK;
    }
    if (blocked && !world->depth && !reserve_new_wall(mirror)) {
        return TG_FAIL_MEMORY(error, "the world");
    }
    const tg_cells changed = tg_box_cells(box);
    const uint64_t before = world->depth ? hash_boxes(world) : hash_cells(world, 0, changed);
    TG_TRY(throng_world_set_blocked(world, cells, blocked, error));
    if (world->revision == revision) {
        return THRONG_OK;
    }
    mirror->ground.hash +=
        (world->depth ? hash_boxes(world) : hash_cells(world, 0, changed)) - before;
    if (world->depth) {
        TG_TRY(tg_or_fail(mirror, tg_shapes_build(mirror, error)));
    } else {
        if (blocked) {
            date_new_wall(mirror, changed);
        }
        refresh_clearance(mirror, changed);
        tg_terrains_follow_walls(mirror, changed);
    }
    *changed_cells = changed;
    return THRONG_OK;
}

void tg_ground_set_layer(tg_mirror *mirror, uint32_t layer, tg_cells cells, const uint8_t *values) {
    const throng_world *world = mirror->model->world;
    const size_t width = (size_t)(cells.x1 - cells.x0);
    mirror->ground.hash -= hash_cells(world, layer + 1, cells);
    for (int32_t y = cells.y0; y < cells.y1; y++, values += width) {
        memcpy(layer_plane(world, layer) + tg_world_index(world, cells.x0, y), values, width);
    }
    mirror->ground.hash += hash_cells(world, layer + 1, cells);
    mirror->backend->calls->write_world(mirror->backend, first_layer_plane(world) + (int32_t)layer,
                                        cells, layer_plane(world, layer));
}
