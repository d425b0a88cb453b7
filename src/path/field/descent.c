#include "path/field/descent.h"

#include "path/field/state.h"

static int64_t height_of(const tg_field *field, tg_node node) {
    return field->values[tg_field_slot(field, tg_node_x(node), tg_node_y(node))];
}

static int32_t steepest_move(const tg_field *field, tg_node node) {
    int32_t best = 0;
    int64_t best_slope = INT64_MIN;
    for (uint32_t moves = tg_lattice_exits(field->map, node); moves; moves &= moves - 1) {
        const int32_t direction = tg_lowest_bit(moves);
        const int64_t drop =
            height_of(field, node) - height_of(field, tg_node_step(node, direction));
        const int64_t slope = drop * (1 << 30) / tg_lattice_cost(field->map, node, direction);
        if (slope > best_slope) {
            best = direction;
            best_slope = slope;
        }
    }
    TG_ASSERT(best_slope > 0); /* or the descent might never end */
    return best;
}

static bool settle(tg_field **field, const tg_node_query *query, uint64_t *expanded) {
    const tg_point goal = tg_lattice_point(query->map, query->goal);
    const tg_box box = {goal, {goal.x + 1, goal.y + 1, 0}};
    if (!*field) {
        *field = tg_field_create(query->map, &box, 1);
    }
    bool sound = *field && tg_field_cover(*field, tg_world_all(query->map->world)) &&
                 tg_field_set_goals(*field, &box, 1);
    do {
        sound = sound && tg_field_advance(*field, UINT32_MAX, expanded);
    } while (sound && !tg_field_is_settled(*field));
    if (!sound) {
        tg_field_destroy(*field);
        *field = NULL;
    }
    return sound;
}

bool tg_descent_find(tg_field **field, const tg_node_query *query, tg_route *route) {
    bool fits = settle(field, query, &route->expanded);
    if (fits && height_of(*field, query->start) == TG_FIELD_UNREACHED) {
        route->status = THRONG_PATH_UNREACHABLE;
        return true;
    }
    for (tg_node node = query->start; fits && node != query->goal;) {
        const int32_t direction = steepest_move(*field, node);
        fits = tg_route_extend(route, tg_lattice_point(query->map, node));
        route->cost += tg_lattice_cost(query->map, node, direction);
        node = tg_node_step(node, direction);
    }
    return fits && tg_route_extend(route, tg_lattice_point(query->map, query->goal));
}
