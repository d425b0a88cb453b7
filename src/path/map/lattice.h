/* The inside of a navmap, and the moves between its nodes, for the planners that search it. */
#ifndef TG_PATH_MAP_LATTICE_H
#define TG_PATH_MAP_LATTICE_H

#include "path/map/navmap.h"
#include "path/map/regions.h"
#include "path/map/sight.h"

/* Four straight directions, then four diagonal. Diagonal 4 + d lies between d and (d + 1) % 4. */
enum {
    TG_EAST,
    TG_SOUTH,
    TG_WEST,
    TG_NORTH,
    TG_FIRST_DIAGONAL,
    TG_DIRECTIONS = 8
};

enum {
    TG_AROUNDS = 512,
    TG_DIAGONAL = 92682 /* the length of a diagonal step */
};

struct tg_navmap {
    const throng_world *world;
    tg_fixed radius, origin;
    uint64_t revision; /* of the world, when it was last read */
    tg_obstacles obstacles;
    tg_bitgrid closed; /* nodes where the body does not fit */
    uint8_t *open;
    uint64_t *near_circles; /* rows of bits: nodes that circles close; NULL with no circles */
    tg_regions *regions;

    /* For each tg_lattice_around, a bit for each direction that is open. Where all cells cost the
     * same, one shortest route takes each diagonal as early as it can: `onward` has only the moves
     * that such a route may make after arriving in a direction. */
    uint8_t moves[TG_AROUNDS];
    uint8_t onward[TG_DIRECTIONS][TG_AROUNDS];
    uint8_t allowed[TG_HEADINGS + 1]; /* the directions, for each value of a cell's `one_way` */
};

/* A node's column and row in one word, as y << 16 | x. Adding two adds both. */
typedef uint32_t tg_node;

static inline tg_node tg_node_at(int32_t x, int32_t y) {
    return (uint32_t)(y * 65536 + x);
}

static inline int32_t tg_node_x(tg_node node) {
    return (int32_t)(node & 0xffff);
}

static inline int32_t tg_node_y(tg_node node) {
    return (int32_t)(node >> 16);
}

static const int32_t tg_step_x[TG_DIRECTIONS] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int32_t tg_step_y[TG_DIRECTIONS] = {0, 1, 0, -1, 1, 1, -1, -1};

static inline tg_node tg_node_step(tg_node node, int32_t direction) {
    return node + tg_node_at(tg_step_x[direction], tg_step_y[direction]);
}

static inline int32_t tg_opposite(int32_t direction) {
    return (direction ^ 2) & 7;
}

static inline int64_t tg_step_length(int32_t direction) {
    return direction < TG_FIRST_DIAGONAL ? TG_ONE : TG_DIAGONAL;
}

static inline tg_point tg_lattice_point(const tg_navmap *map, tg_node node) {
    return (tg_point){tg_node_x(node) * TG_ONE + map->origin,
                      tg_node_y(node) * TG_ONE + map->origin, 0};
}

/* The column or row of the nodes nearest a coordinate, which may be outside the lattice. */
static inline int32_t tg_lattice_line(const tg_navmap *map, tg_fixed position) {
    return (int32_t)(((int64_t)position + TG_HALF - map->origin) >> TG_FIXED_BITS);
}

static inline bool tg_lattice_is_in_step(const tg_navmap *map) {
    return map->revision == map->world->revision;
}

static inline bool tg_lattice_is_open(const tg_navmap *map, int32_t x, int32_t y) {
    return tg_world_contains(map->world, x, y) && !tg_bitgrid_at(&map->closed, x, y);
}

/* Nine bits, by rows: which of a node and its neighbours are closed. */
TG_ALWAYS_INLINE uint32_t tg_lattice_around(const tg_navmap *map, int32_t x, int32_t y) {
    TG_ASSERT(tg_world_contains(map->world, x, y));
    const uint8_t *row = tg_bitplane_line(&map->closed.rows, y);
    const ptrdiff_t stride = map->closed.rows.stride;
    return (uint32_t)((tg_bits_from(row - stride, x - 1) & 7) |
                      (tg_bits_from(row, x - 1) & 7) << 3 |
                      (tg_bits_from(row + stride, x - 1) & 7) << 6);
}

static inline bool tg_around_is_closed(uint32_t around, int32_t x, int32_t y) {
    return (around >> (4 + 3 * y + x)) & 1;
}

/* A bit for each direction in which the body can leave a node; none from a closed one. */
TG_ALWAYS_INLINE uint32_t tg_lattice_moves(const tg_navmap *map, tg_node node) {
    return map->moves[tg_lattice_around(map, tg_node_x(node), tg_node_y(node))];
}

/* A step must be allowed by all the cells that it touches, and a diagonal one in both its parts. */
void tg_lattice_tabulate_one_way(tg_navmap *map);
uint32_t tg_lattice_with_the_way(const tg_navmap *map, tg_node node, uint32_t moves, bool reversed);

/* Those of its moves that one-way cells allow. */
TG_ALWAYS_INLINE uint32_t tg_lattice_exits(const tg_navmap *map, tg_node node) {
    const uint32_t moves = tg_lattice_moves(map, node);
    return map->world->one_way ? tg_lattice_with_the_way(map, node, moves, false) : moves;
}

/* The directions of the neighbours from which they allow a move to it. */
TG_ALWAYS_INLINE uint32_t tg_lattice_entries(const tg_navmap *map, tg_node node) {
    const uint32_t moves = tg_lattice_moves(map, node);
    return map->world->one_way ? tg_lattice_with_the_way(map, node, moves, true) : moves;
}

/* The nodes at which an end of a link may be reached. */
tg_cells tg_lattice_near_link_end(const tg_navmap *map, tg_point end);

/* Finds the two nodes that a link joins. False if the body does not fit at both its ends. */
bool tg_lattice_link(const tg_navmap *map, const tg_link *link, tg_node *nodes);

/* The cost of a step: its length, times the mean of the costs of its ends. */
static inline int64_t tg_lattice_cost(const tg_navmap *map, tg_node from, int32_t direction) {
    const throng_world *world = map->world;
    const int64_t length = tg_step_length(direction);
    if (!world->costs) {
        return length;
    }
    const uint8_t *cost = &world->costs[tg_world_index(world, tg_node_x(from), tg_node_y(from))];
    const int32_t both = *cost + cost[tg_step_y[direction] * world->width + tg_step_x[direction]];
    TG_ASSERT(both >= 2 * TG_COST_ONE); /* or the heuristics would overestimate */
    return length * both / ((int64_t)2 * TG_COST_ONE);
}

TG_ALWAYS_INLINE int64_t tg_estimate(throng_heuristic heuristic, tg_node from, tg_node to) {
    const int64_t x = abs(tg_node_x(from) - tg_node_x(to));
    const int64_t y = abs(tg_node_y(from) - tg_node_y(to));
    if (heuristic == THRONG_HEURISTIC_EUCLIDEAN) {
        return (int64_t)(sqrt((double)(x * x + y * y)) * TG_ONE);
    }
    const int64_t diagonals = heuristic == THRONG_HEURISTIC_MANHATTAN ? 0 : x < y ? x : y;
    return (x + y) * TG_ONE - diagonals * (2 * TG_ONE - TG_DIAGONAL);
}

/* How many nodes beyond a changed cell may open or close. */
static inline int32_t tg_lattice_margin(const tg_navmap *map) {
    return (map->radius + TG_ONE - 1) / TG_ONE;
}

#endif
