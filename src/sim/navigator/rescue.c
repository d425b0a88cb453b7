/* A place for one that a wall was built on. It may pass the cells that were blocked with that wall
 * or since, and no older ones, so it comes out where it could have walked before. */
#include "sim/navigator/navigator.h"

typedef struct lattice_node {
    int32_t x, y;
} lattice_node;

typedef struct way_out {
    const throng_world *world;
    const uint32_t *built;
    const tg_navmap *map;
    uint32_t since; /* the tick of the wall */
    int32_t wide;   /* the body, in cells */
} way_out;

static lattice_node node_near(const way_out *out, tg_point point) {
    const tg_fixed shift = TG_HALF - tg_navmap_origin(out->map);
    return (lattice_node){tg_clamp((point.x + shift) >> TG_FIXED_BITS, 0, out->world->width - 1),
                          tg_clamp((point.y + shift) >> TG_FIXED_BITS, 0, out->world->height - 1)};
}

static tg_point point_at(const way_out *out, lattice_node node) {
    const tg_fixed origin = tg_navmap_origin(out->map);
    return (tg_point){node.x * TG_ONE + origin, node.y * TG_ONE + origin, 0};
}

static bool had_room(const way_out *out, lattice_node node) {
    for (int32_t i = 0; i < out->wide * out->wide; i++) {
        const int32_t x = node.x - out->wide / 2 + i % out->wide;
        const int32_t y = node.y - out->wide / 2 + i / out->wide;
        if (tg_world_cell(out->world, x, y) &&
            (!tg_world_contains(out->world, x, y) || !out->built ||
             out->built[tg_world_index(out->world, x, y)] < out->since)) {
            return false;
        }
    }
    return true;
}

/* The tick of the first wall that was built on a body; 0 for one that has always stood. */
static uint32_t buried_since(const way_out *out, tg_point at, tg_fixed radius) {
    uint32_t since = UINT32_MAX;
    for (int32_t y = (at.y - radius) >> TG_FIXED_BITS; y * TG_ONE < at.y + radius; y++) {
        for (int32_t x = (at.x - radius) >> TG_FIXED_BITS; x * TG_ONE < at.x + radius; x++) {
            const tg_point nearest = {tg_clamp(at.x, x * TG_ONE, (x + 1) * TG_ONE),
                                      tg_clamp(at.y, y * TG_ONE, (y + 1) * TG_ONE), 0};
            if (tg_world_contains(out->world, x, y) && tg_world_cell(out->world, x, y) &&
                tg_distance_squared(at, nearest) < (int64_t)radius * radius) {
                const uint32_t built =
                    out->built ? out->built[tg_world_index(out->world, x, y)] : 0;
                since = built < since ? built : since;
            }
        }
    }
    return since;
}

static bool could_walk_straight(const way_out *out, lattice_node at, lattice_node to) {
    const int32_t across = abs(to.x - at.x);
    const int32_t down = abs(to.y - at.y);
    for (int32_t lead = across - down; at.x != to.x || at.y != to.y;) {
        const bool sideways = at.y == to.y || (at.x != to.x && lead > 0);
        at.x += sideways ? (to.x < at.x ? -1 : 1) : 0;
        at.y += sideways ? 0 : (to.y < at.y ? -1 : 1);
        lead += sideways ? -2 * down : 2 * across;
        if (!had_room(out, at)) {
            return false;
        }
    }
    return true;
}

/* A breadth-first search for the first open node. Leaves `place` as it is if there is none. */
static throng_status flood(const way_out *out, lattice_node start, tg_point *place,
                           int64_t *credit) {
    static const lattice_node sides[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const throng_world *world = out->world;
    const uint8_t *open = tg_navmap_open_nodes(out->map);
    uint8_t *seen = tg_allocate(tg_world_index(world, 0, world->height) / 8 + 1, 1);
    TG_ARRAY(lattice_node) queue = {0};
    bool allocated = seen && TG_PUSH(queue, start);
    for (size_t head = 0; allocated && head < queue.count; head++) {
        const lattice_node node = queue.items[head];
        if (open[tg_world_index(world, node.x, node.y)]) {
            *place = point_at(out, node);
            break;
        }
        for (size_t side = 0; allocated && side < TG_COUNT_OF(sides); side++) {
            const lattice_node next = {node.x + sides[side].x, node.y + sides[side].y};
            if (!tg_world_contains(world, next.x, next.y)) {
                continue;
            }
            const size_t i = tg_world_index(world, next.x, next.y);
            if (!(seen[i / 8] >> (i % 8) & 1) && had_room(out, next)) {
                allocated = TG_PUSH(queue, next);
            }
            seen[i / 8] |= (uint8_t)(1U << (i % 8));
        }
    }
    *credit -= (int64_t)queue.count * out->wide / 4;
    tg_free(queue.items);
    tg_free(seen);
    return tg_allocated(allocated);
}

throng_status tg_maps_way_out(tg_navigator *nav, uint32_t group, tg_point *point) {
    const tg_point from = *point;
    TG_TRY(tg_maps_nearest_free(nav, group, point));
    const bool changed = nav->mirror->ground.built || nav->mirror->terrains.painted.count;
    if (!changed || tg_same_point(from, *point)) {
        return THRONG_OK;
    }
    const tg_fixed radius = tg_archetype_of(nav->model, group)->plan_radius;
    way_out out = {.world = nav->model->world,
                   .built = nav->mirror->ground.built,
                   .map = tg_map_with(nav, group, TG_STAMP_NONE),
                   .wide = (radius + TG_HALF - 1) / TG_HALF};
    TG_TRY(tg_allocated(out.map));
    out.since = buried_since(&out, from, radius);
    const lattice_node start = node_near(&out, from);
    return could_walk_straight(&out, start, node_near(&out, *point))
               ? THRONG_OK
               : flood(&out, start, point, &nav->credit);
}
