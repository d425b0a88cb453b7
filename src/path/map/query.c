#include "path/map/query.h"

enum {
    HAIR = TG_ONE / 16 /* how far inside a circle an end may be */
};

static bool is_on_map(const throng_world *world, tg_point point) {
    return tg_world_contains(world, point.x >> TG_FIXED_BITS, point.y >> TG_FIXED_BITS);
}

/* An end that is in no obstacle, but too near one for the body, moves out if that is not far. */
static bool place_end(const tg_navmap *map, tg_point end, tg_node *node) {
    tg_point place = {end.x, end.y, 0};
    if (!tg_navmap_region(map, end)) {
        const tg_point from = place;
        if (throng_world_is_blocked(map->world, end.x >> TG_FIXED_BITS, end.y >> TG_FIXED_BITS) ||
            tg_sight_in_circle(&map->obstacles, end, HAIR) || !tg_navmap_enter(map, end, &place) ||
            tg_distance(from, place) / 3 > map->radius / 2 + TG_ONE) {
            return false;
        }
    }
    *node = tg_node_at(tg_lattice_line(map, place.x), tg_lattice_line(map, place.y));
    TG_ASSERT(tg_lattice_is_open(map, tg_node_x(*node), tg_node_y(*node)));
    return true;
}

throng_path_status tg_query_snap(const tg_navmap *map, const tg_query *query,
                                 tg_node_query *snapped) {
    TG_ASSERT(tg_lattice_is_in_step(map));
    *snapped = (tg_node_query){.map = map,
                               .heuristic = query->heuristic,
                               .budget = UINT64_MAX,
                               .within = tg_world_all(map->world)};
    if (!is_on_map(map->world, query->from) || !is_on_map(map->world, query->to)) {
        return THRONG_PATH_OFF_MAP;
    }
    if (!place_end(map, query->from, &snapped->start) ||
        !place_end(map, query->to, &snapped->goal)) {
        return THRONG_PATH_BLOCKED;
    }
    return tg_navmap_region(map, tg_lattice_point(map, snapped->start)) ==
                   tg_navmap_region(map, tg_lattice_point(map, snapped->goal))
               ? THRONG_PATH_OK
               : THRONG_PATH_UNREACHABLE;
}
