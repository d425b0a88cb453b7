/* Where the portals are. One stands for all the crossings of a border that are alike, and that can
 * reach each other close to it on both sides. So no way is lost, and none grows much longer. */
#include "path/hierarchy/state.h"

enum {
    FIRST_LINK = 1 << 30 /* among the numbers of portals */
};

/* Between two leaves. A crossing is a bit, counted along it. */
typedef struct border {
    const tg_navmap *map;
    int32_t direction; /* of a crossing: east or south */
    tg_node first;     /* the node that the first crossing leaves */
    int32_t length;
    uint64_t bands[2][TG_BORDER_BAND]; /* on each side, the nodes that are open and two-way */
} border;

static tg_node node_along(const border *line, int32_t bit) {
    return line->first + (line->direction == TG_EAST ? tg_node_at(0, bit) : tg_node_at(bit, 0));
}

/* Of the line so many steps beyond the one that crossings leave. */
static uint64_t open_bits(const border *line, int32_t beyond) {
    const throng_world *world = line->map->world;
    const bool east = line->direction == TG_EAST;
    const int32_t at = (east ? tg_node_x(line->first) : tg_node_y(line->first)) + beyond;
    if (at >= (east ? world->width : world->height)) {
        return 0;
    }
    const tg_bitplane *plane = east ? &line->map->closed.columns : &line->map->closed.rows;
    return ~tg_bits_from(tg_bitplane_line(plane, at),
                         east ? tg_node_y(line->first) : tg_node_x(line->first)) &
           tg_bit_range(0, line->length - 1);
}

static size_t cell_beyond(const border *line, int32_t bit, int32_t beyond) {
    const tg_node node = node_along(line, bit);
    return tg_world_index(line->map->world, tg_node_x(node) + beyond * tg_step_x[line->direction],
                          tg_node_y(node) + beyond * tg_step_y[line->direction]);
}

/* The open nodes from which a body may go both ways along the border and, unless they are beside
 * it, across. */
static uint64_t band_bits(const border *line, int32_t beyond) {
    const uint8_t *one_way = line->map->world->one_way;
    const uint32_t along = 5U << (line->direction == TG_EAST ? TG_SOUTH : TG_EAST);
    const uint32_t needed = beyond == 0 || beyond == 1 ? along : UINT8_MAX;
    uint64_t bits = open_bits(line, beyond);
    for (uint64_t left = one_way ? bits : 0; left; left &= left - 1) {
        const int32_t bit = tg_lowest_bit(left);
        if ((line->map->allowed[one_way[cell_beyond(line, bit, beyond)]] & needed) != needed) {
            bits ^= (uint64_t)1 << bit;
        }
    }
    return bits;
}

/* The nodes beside the border that one of them reaches within its band. */
static uint64_t reach_in_band(const uint64_t *band, int32_t depth, uint64_t seed) {
    uint64_t reached[TG_BORDER_BAND + 2] = {0, seed & band[0]};
    for (uint64_t grown = 1; grown;) {
        grown = 0;
        for (int32_t i = 1; i <= depth; i++) {
            const uint64_t own = reached[i];
            reached[i] =
                (own | own << 1 | own >> 1 | reached[i - 1] | reached[i + 1]) & band[i - 1];
            grown |= reached[i] ^ own;
        }
    }
    return reached[1];
}

static uint32_t ground_of(const border *line, int32_t bit) {
    const throng_world *world = line->map->world;
    uint32_t ground = 0;
    for (int32_t side = 0; side < 2; side++) {
        const size_t cell = cell_beyond(line, bit, side);
        ground = ground << 16 | (world->costs ? world->costs[cell] : (uint32_t)TG_COST_ONE) << 8 |
                 (world->one_way ? world->one_way[cell] : 0U);
    }
    return ground;
}

/* The crossings that one portal stands for, with the first of these. */
static uint64_t first_group(const border *line, uint64_t crossings) {
    const throng_world *world = line->map->world;
    const int32_t first = tg_lowest_bit(crossings);
    const uint64_t seed = (uint64_t)1 << first;
    uint64_t alike = crossings;
    bool two_way = true;
    for (uint64_t left = world->costs || world->one_way ? crossings : 0; left; left &= left - 1) {
        const uint32_t ground = ground_of(line, tg_lowest_bit(left));
        alike &= ground == ground_of(line, first) ? UINT64_MAX : ~left;
    }
    for (int32_t bit = 0; world->one_way && bit < line->length; bit++) {
        two_way &= !world->one_way[cell_beyond(line, bit, 0)] &&
                   !world->one_way[cell_beyond(line, bit, 1)];
    }
    const int32_t depth = two_way ? TG_BORDER_BAND : 1;
    return seed | (alike & reach_in_band(line->bands[0], depth, seed) &
                   reach_in_band(line->bands[1], depth, seed));
}

static int32_t middle_of(uint64_t group) {
    const int32_t middle = (tg_lowest_bit(group) + tg_highest_bit(group) + 1) / 2;
    const int32_t after = tg_lowest_bit(group & UINT64_MAX << middle);
    const int32_t before = tg_highest_bit(group & tg_bit_range(0, middle));
    return after - middle <= middle - before ? after : before;
}

static int32_t crossing_cost(const tg_navmap *map, tg_node from, int32_t direction) {
    return tg_lattice_exits(map, from) >> direction & 1
               ? tg_coarse_step(map->world, from, direction)
               : TG_COARSE_FAR;
}

/* `leaves` is whether the leaf is the one that crossings leave. */
static bool add_border(tg_leaf *leaf, border line, bool leaves) {
    for (int32_t i = 0; i < TG_BORDER_BAND; i++) {
        line.bands[0][i] = band_bits(&line, -i);
        line.bands[1][i] = band_bits(&line, i + 1);
    }
    for (uint64_t crossings = open_bits(&line, 0) & open_bits(&line, 1); crossings;) {
        const uint64_t group = first_group(&line, crossings);
        const tg_node near = node_along(&line, middle_of(group));
        const tg_node far = tg_node_step(near, line.direction);
        tg_door door = {2 * near + (uint32_t)line.direction, near, far, 0, 0, -1};
        if (!leaves) {
            door = (tg_door){door.portal,
                             far,
                             near,
                             crossing_cost(line.map, near, line.direction),
                             crossing_cost(line.map, far, tg_opposite(line.direction)),
                             -1};
        }
        if (!TG_PUSH(leaf->doors, door)) {
            return false;
        }
        crossings &= ~group;
    }
    return true;
}

static bool add_borders(const tg_navmap *map, tg_leaf *leaf) {
    const tg_cells at = leaf->nodes;
    const border upright = {.map = map, .direction = TG_EAST, .length = at.y1 - at.y0};
    const border level = {.map = map, .direction = TG_SOUTH, .length = at.x1 - at.x0};
    border sides[] = {upright, level, upright, level};
    sides[TG_EAST].first = tg_node_at(at.x1 - 1, at.y0);
    sides[TG_SOUTH].first = tg_node_at(at.x0, at.y1 - 1);
    sides[TG_WEST].first = tg_node_at(at.x0 - 1, at.y0);
    sides[TG_NORTH].first = tg_node_at(at.x0, at.y0 - 1);
    const bool exists[] = {at.x1 < map->world->width, at.y1 < map->world->height, at.x0 != 0,
                           at.y0 != 0};
    for (int32_t side = 0; side < TG_FIRST_DIAGONAL; side++) {
        if (exists[side] && !add_border(leaf, sides[side], side < TG_WEST)) {
            return false;
        }
    }
    return true;
}

static bool add_link(const tg_hierarchy *hierarchy, tg_leaf *leaf, uint32_t end) {
    const tg_link *link = &hierarchy->map->world->links.items[end / 2];
    tg_node nodes[2];
    if (!tg_lattice_link(hierarchy->map, link, nodes) || nodes[0] == nodes[1] ||
        &hierarchy->leaves[tg_leaf_of(hierarchy, nodes[end % 2])] != leaf) {
        return true;
    }
    const int64_t whole = tg_link_cost(link, hierarchy->speed) * TG_COARSE_CELL >> TG_FIXED_BITS;
    const int32_t cost = (int32_t)(whole < TG_COARSE_FAR / 4 ? whole : TG_COARSE_FAR / 4);
    tg_door door = {FIRST_LINK + end / 2, nodes[end % 2], nodes[!(end % 2)], 0, 0, (int32_t)end};
    if (end % 2) {
        door.in = cost;
        door.out = link->one_way ? TG_COARSE_FAR : cost;
    }
    return TG_PUSH(leaf->doors, door);
}

bool tg_find_doors(const tg_hierarchy *hierarchy, tg_leaf *leaf) {
    leaf->doors.count = 0;
    bool fits = add_borders(hierarchy->map, leaf);
    for (size_t i = 0; fits && i < leaf->link_ends.count; i++) {
        fits = add_link(hierarchy, leaf, leaf->link_ends.items[i]);
    }
    tg_door *doors = leaf->doors.items;
    for (size_t i = 1; i < leaf->doors.count; i++) {
        const tg_door door = doors[i];
        size_t hole = i;
        for (; hole > 0 && doors[hole - 1].portal > door.portal; hole--) {
            doors[hole] = doors[hole - 1];
        }
        doors[hole] = door;
    }
    return fits;
}
