/* The ways inside one leaf. */
#include "path/hierarchy/state.h"

enum {
    STRIDE = TG_MOST_LEAF_SIDE,
    MOST_NODES = STRIDE * STRIDE,
    QUEUED = 8,      /* beside the direction of the step that arrived */
    EASTWARD = 0x91, /* the moves that go that way */
    SOUTHWARD = 0x32,
    WESTWARD = 0x64,
    NORTHWARD = 0xc8
};

static int32_t width_of(const tg_leaf *leaf) {
    return leaf->nodes.x1 - leaf->nodes.x0;
}

static int32_t index_in(const tg_leaf *leaf, tg_node node, int32_t stride) {
    return (tg_node_y(node) - leaf->nodes.y0) * stride + tg_node_x(node) - leaf->nodes.x0;
}

/* The moves that do not leave a leaf, from each of so many columns or rows. */
static void list_moves_within(uint8_t *moves, int32_t count, uint8_t backward, uint8_t forward) {
    memset(moves, UINT8_MAX, STRIDE);
    moves[0] ^= backward;
    moves[count - 1] ^= forward;
}

static int32_t even_step(const tg_leaf *leaf, int32_t direction) {
    return (direction < TG_FIRST_DIAGONAL ? TG_COARSE_CELL : TG_COARSE_DIAGONAL) * leaf->cost /
           TG_COST_ONE;
}

static void clear(const tg_leaf *leaf, int32_t *costs) {
    const int32_t width = width_of(leaf);
    const int32_t end = (leaf->nodes.y1 - leaf->nodes.y0) * STRIDE;
    for (int32_t row = 0; row < end; row += STRIDE) {
        for (int32_t x = 0; x < width; x++) {
            costs[row + x] = TG_COARSE_FAR;
        }
    }
}

/* First in, first out: a node that is improved goes round again, which in a leaf is cheaper than
 * sorting. On even ground it tries only one of the ways that differ in the order of their steps. */
TG_ALWAYS_INLINE void spread(const tg_navmap *map, tg_flood *flood, bool toward, bool even) {
    static const int32_t offsets[] = {1,          STRIDE,     -1,          -STRIDE,
                                      STRIDE + 1, STRIDE - 1, -STRIDE - 1, 1 - STRIDE};
    const tg_leaf *leaf = flood->leaf;
    const tg_cells nodes = leaf->nodes;
    const int32_t steps[] = {even_step(leaf, TG_EAST), even_step(leaf, TG_FIRST_DIAGONAL)};
    uint16_t queue[MOST_NODES] = {0};
    uint8_t marks[MOST_NODES] = {0};
    uint8_t within[2][STRIDE];
    int32_t *costs = flood->costs;
    list_moves_within(within[0], nodes.x1 - nodes.x0, WESTWARD, EASTWARD);
    list_moves_within(within[1], nodes.y1 - nodes.y0, NORTHWARD, SOUTHWARD);
    clear(leaf, costs);
    queue[0] = (uint16_t)index_in(leaf, flood->source, STRIDE);
    costs[queue[0]] = 0;
    for (uint32_t head = 0, tail = 1; head != tail; head++) {
        const int32_t index = queue[head % MOST_NODES];
        const tg_node node = tg_node_at(nodes.x0 + index % STRIDE, nodes.y0 + index / STRIDE);
        const int32_t here = costs[index];
        marks[index] &= QUEUED - 1;
        uint32_t moves =
            even && head ? map->onward[marks[index]]
                                      [tg_lattice_around(map, tg_node_x(node), tg_node_y(node))]
                         : (toward ? tg_lattice_entries(map, node) : tg_lattice_exits(map, node));
        moves &= within[0][index % STRIDE] & within[1][index / STRIDE];
        for (; moves; moves &= moves - 1) {
            const int32_t direction = tg_lowest_bit(moves);
            const int32_t next = index + offsets[direction];
            const int32_t cost = here + (even ? steps[direction / TG_FIRST_DIAGONAL]
                                              : tg_coarse_step(map->world, node, direction));
            if (cost < costs[next]) {
                costs[next] = cost;
                queue[tail % MOST_NODES] = (uint16_t)next;
                tail += !(marks[next] & QUEUED);
                marks[next] = (uint8_t)(QUEUED | direction);
            }
        }
    }
}

void tg_flood_leaf(const tg_hierarchy *hierarchy, tg_node source, bool toward, tg_flood *flood) {
    flood->leaf = &hierarchy->leaves[tg_leaf_of(hierarchy, source)];
    flood->source = source;
    if (!flood->leaf->cost) {
        spread(hierarchy->map, flood, toward, false);
    } else if (!tg_leaf_is_plain(flood->leaf)) {
        spread(hierarchy->map, flood, false, true);
    }
}

int32_t tg_flood_cost(const tg_flood *flood, tg_node node) {
    const tg_leaf *leaf = flood->leaf;
    if (!tg_leaf_is_plain(leaf)) {
        return flood->costs[index_in(leaf, node, STRIDE)];
    }
    const int32_t x = abs(tg_node_x(node) - tg_node_x(flood->source));
    const int32_t y = abs(tg_node_y(node) - tg_node_y(flood->source));
    return abs(x - y) * even_step(leaf, TG_EAST) +
           tg_min(x, y) * even_step(leaf, TG_FIRST_DIAGONAL);
}

void tg_measure_doors(const tg_hierarchy *hierarchy, tg_node node, bool toward, tg_flood *flood,
                      int32_t *costs) {
    const tg_leaf *leaf = &hierarchy->leaves[tg_leaf_of(hierarchy, node)];
    const size_t count = leaf->doors.count;
    if (leaf->table.count) {
        const uint16_t *row =
            leaf->table.items + (size_t)index_in(leaf, node, width_of(leaf)) * count;
        for (size_t i = 0; i < count; i++) {
            costs[i] = row[i] == UINT16_MAX ? TG_COARSE_FAR : row[i];
        }
        return;
    }
    tg_flood_leaf(hierarchy, node, toward, flood);
    for (size_t i = 0; i < count; i++) {
        costs[i] = tg_flood_cost(flood, leaf->doors.items[i].node);
    }
}

static size_t table_size(const tg_hierarchy *hierarchy, const tg_leaf *leaf) {
    const bool has_one = tg_hierarchy_side(hierarchy) <= TG_MOST_TABLED_SIDE &&
                         leaf->cost == TG_COST_ONE && !tg_leaf_is_plain(leaf);
    return has_one ? (size_t)width_of(leaf) * (size_t)(leaf->nodes.y1 - leaf->nodes.y0) *
                         leaf->doors.count
                   : 0;
}

static void tabulate(tg_leaf *leaf, size_t door, const tg_flood *flood) {
    for (size_t at = door, row = 0; at < leaf->table.count; row += STRIDE) {
        for (size_t x = 0; x < (size_t)width_of(leaf); x++, at += leaf->doors.count) {
            leaf->table.items[at] = (uint16_t)tg_min(flood->costs[row + x], UINT16_MAX);
        }
    }
}

static void read_ground(const tg_navmap *map, tg_leaf *leaf) {
    const throng_world *world = map->world;
    const tg_cells nodes = leaf->nodes;
    int32_t cost = -1;
    leaf->is_empty = true;
    for (int32_t y = nodes.y0; y < nodes.y1; y++) {
        leaf->is_empty &=
            !tg_bits_any(tg_bitplane_line(&map->closed.rows, y), nodes.x0, width_of(leaf));
        for (int32_t x = nodes.x0; (world->costs || world->one_way) && x < nodes.x1; x++) {
            const size_t cell = tg_world_index(world, x, y);
            const int32_t own = world->costs ? world->costs[cell] : TG_COST_ONE;
            const bool two_way = !world->one_way || !world->one_way[cell];
            if (map->open[cell] || !two_way) {
                cost = two_way && (cost < 0 || cost == own) ? own : 0;
            }
        }
    }
    leaf->cost = (uint8_t)(cost < 0 ? TG_COST_ONE : cost);
}

/* Each way from door to door costs a little extra, so that none is free, and none turns back at a
 * portal. */
bool tg_survey_leaf(tg_hierarchy *hierarchy, int32_t index) {
    tg_leaf *leaf = &hierarchy->leaves[index];
    tg_region *region = &hierarchy->regions[index];
    read_ground(hierarchy->map, leaf);
    if (!tg_find_doors(hierarchy, leaf)) {
        return false;
    }
    const size_t count = leaf->doors.count;
    if (!TG_RESERVE(region->outer, count) || !TG_RESERVE(region->across, count * count) ||
        !TG_RESERVE(leaf->table, table_size(hierarchy, leaf))) {
        return false;
    }
    region->outer.count = count;
    leaf->table.count = table_size(hierarchy, leaf);
    tg_flood flood = {0};
    for (size_t from = 0; from < count; from++) {
        const tg_door *door = &leaf->doors.items[from];
        region->outer.items[from] = door->portal;
        tg_flood_leaf(hierarchy, door->node, false, &flood);
        tabulate(leaf, from, &flood);
        for (size_t to = 0; to < count; to++) {
            const tg_door *exit = &leaf->doors.items[to];
            region->across.items[from * count + to] = tg_coarse_sum(
                tg_coarse_sum(door->in, exit->out), tg_flood_cost(&flood, exit->node) + 1);
        }
    }
    return true;
}
