/* What the ground allows, beyond being open: one-way cells, links, and lines that need no plan. */
#include "path/map/lattice.h"

enum {
    SAMPLE_SHIFT = TG_FIXED_BITS - 1, /* a line is looked at in every half cell */
    FEW_SAMPLES = 4,                  /* so short a line is cheap on any ground */
    ACROSS = 16 /* a line that goes against the way by one part in so many goes across it */
};

void tg_lattice_tabulate_one_way(tg_navmap *map) {
    for (uint32_t one_way = 0; one_way <= TG_HEADINGS; one_way++) {
        uint32_t straight = 0;
        for (int32_t side = 0; side < TG_FIRST_DIAGONAL; side++) {
            straight |= (uint32_t)!tg_one_way_bars((uint8_t)one_way, side * TG_HEADINGS / 4)
                        << side;
        }
        const uint32_t diagonal = straight & (straight >> 1 | straight << 3);
        map->allowed[one_way] = (uint8_t)(straight | diagonal << TG_FIRST_DIAGONAL);
    }
}

uint32_t tg_lattice_with_the_way(const tg_navmap *map, tg_node node, uint32_t moves,
                                 bool reversed) {
    const throng_world *world = map->world;
    const uint8_t *own = &world->one_way[tg_world_index(world, tg_node_x(node), tg_node_y(node))];
    for (uint32_t left = moves; left; left &= left - 1) {
        const int32_t direction = tg_lowest_bit(left);
        const ptrdiff_t x = tg_step_x[direction];
        const ptrdiff_t y = (ptrdiff_t)tg_step_y[direction] * world->width;
        const uint32_t allowed = map->allowed[*own] & map->allowed[own[x]] & map->allowed[own[y]] &
                                 map->allowed[own[x + y]];
        moves ^= (~allowed >> (reversed ? tg_opposite(direction) : direction) & 1) << direction;
    }
    return moves;
}

tg_cells tg_lattice_near_link_end(const tg_navmap *map, tg_point end) {
    const int32_t x = tg_min((end.x - map->origin) >> TG_FIXED_BITS, map->world->width - 1);
    const int32_t y = tg_min((end.y - map->origin) >> TG_FIXED_BITS, map->world->height - 1);
    return tg_world_clip(map->world, (tg_cells){x, y, x + 2, y + 2}, 0);
}

static bool place_link_end(const tg_navmap *map, tg_point end, tg_node *node) {
    const tg_cells near = tg_lattice_near_link_end(map, end);
    int64_t least = INT64_MAX;
    for (int32_t y = near.y0; y < near.y1; y++) {
        for (int32_t x = near.x0; x < near.x1; x++) {
            const int64_t far = tg_distance_squared(end, tg_lattice_point(map, tg_node_at(x, y)));
            if (far <= least && tg_lattice_is_open(map, x, y)) {
                least = far;
                *node = tg_node_at(x, y);
            }
        }
    }
    return least != INT64_MAX &&
           !tg_bitgrid_at(&map->obstacles.solid, end.x >> TG_FIXED_BITS, end.y >> TG_FIXED_BITS);
}

bool tg_lattice_link(const tg_navmap *map, const tg_link *link, tg_node *nodes) {
    return place_link_end(map, link->ends[0], &nodes[0]) &&
           place_link_end(map, link->ends[1], &nodes[1]);
}

/* A bit for each straight direction that a line goes in. */
static uint32_t sides_of(int64_t x, int64_t y) {
    const int64_t least = (llabs(x) > llabs(y) ? llabs(x) : llabs(y)) / ACROSS;
    return (uint32_t)(x > least) << TG_EAST | (uint32_t)(y > least) << TG_SOUTH |
           (uint32_t)(-x > least) << TG_WEST | (uint32_t)(-y > least) << TG_NORTH;
}

static bool ground_suits(const tg_navmap *map, tg_point from, tg_point to) {
    const throng_world *world = map->world;
    const int64_t x = (int64_t)to.x - from.x;
    const int64_t y = (int64_t)to.y - from.y;
    const int64_t samples = (tg_max(abs(to.x - from.x), abs(to.y - from.y)) >> SAMPLE_SHIFT) + 1;
    const uint8_t *costs = samples > FEW_SAMPLES ? world->costs : NULL;
    const uint32_t sides = sides_of(x, y);
    for (int64_t i = 0; i <= samples; i++) {
        const int32_t column = (int32_t)(from.x + x * i / samples) >> TG_FIXED_BITS;
        const int32_t row = (int32_t)(from.y + y * i / samples) >> TG_FIXED_BITS;
        const size_t cell = tg_world_index(world, column, row);
        if (tg_world_contains(world, column, row) &&
            ((costs && costs[cell] != TG_COST_ONE) ||
             (world->one_way && sides & ~(uint32_t)map->allowed[world->one_way[cell]]))) {
            return false;
        }
    }
    return true;
}

bool tg_navmap_is_straight(const tg_navmap *map, tg_point from, tg_point to) {
    return tg_navmap_line_is_clear(map, from, to) &&
           (!(map->world->costs || map->world->one_way) || ground_suits(map, from, to));
}

void tg_navmap_pull_taut(const tg_navmap *map, tg_route *route) {
    tg_point *points = route->points.items;
    size_t kept = 1;
    for (size_t i = 1; i < route->points.count; i++) {
        if (i + 1 == route->points.count ||
            !tg_navmap_is_straight(map, points[kept - 1], points[i + 1])) {
            points[kept++] = points[i];
        }
    }
    route->points.count = kept;
    route->length = tg_route_measure(route);
}

int64_t tg_navmap_weigh(const tg_navmap *map, const tg_route *route) {
    const throng_world *world = map->world;
    int64_t cost = world->costs ? 0 : tg_route_measure(route);
    for (size_t i = 1; world->costs && i < route->points.count; i++) {
        const tg_point from = route->points.items[i - 1];
        const tg_point leg = {route->points.items[i].x - from.x, route->points.items[i].y - from.y,
                              0};
        const int64_t samples = tg_max(tg_max(abs(leg.x), abs(leg.y)) >> SAMPLE_SHIFT, 1);
        int64_t sum = 0;
        for (int64_t k = 1; k < 2 * samples; k += 2) {
            const int32_t x = tg_lattice_line(map, from.x + (tg_fixed)(leg.x * k / (2 * samples)));
            const int32_t y = tg_lattice_line(map, from.y + (tg_fixed)(leg.y * k / (2 * samples)));
            const uint8_t ground = world->costs[tg_world_index(world, x, y)];
            sum += ground == TG_COST_NEVER ? TG_COST_ONE : ground; /* a corner that it grazes */
        }
        cost += tg_distance(from, route->points.items[i]) * sum / (samples * TG_COST_ONE);
    }
    return cost;
}
