/* What the files of the hierarchy share.
 *
 * The lattice is cut into square leaves, and these are joined two by two into a tree of regions. A
 * portal joins two leaves, across a border or by a link, and is a door of each. It is inner to the
 * smallest region that holds both, and outer to those below. Each region eliminates its inner
 * portals, as nested dissection does in a linear system, but with sums and minima (Dibbelt,
 * Strasser and Wagner, "Customizable Contraction Hierarchies", 2016). A query is then one sweep up
 * the tree and one down, over rows of numbers, with no queue. */
#ifndef TG_PATH_HIERARCHY_STATE_H
#define TG_PATH_HIERARCHY_STATE_H

#include "path/common/words.h"
#include "path/hierarchy/hierarchy.h"

enum {
    TG_MOST_LEAF_SIDE = 64,
    /* A leaf up to this size keeps the cost from each node to each door, which spares a query its
     * floods. Larger leaves are on maps where that would take too much memory. */
    TG_MOST_TABLED_SIDE = 16,
    TG_BORDER_BAND = 3,      /* lines of nodes on each side of a border, that its doors depend on */
    TG_COARSE_CELL = 24,     /* the cost of a straight step */
    TG_COARSE_DIAGONAL = 34, /* and of a diagonal one */
    TG_COARSE_FAR = 0x3fffffff, /* no way; two of it add up without overflow */
    TG_ROW_LANES = 8            /* rows are padded to a multiple of this */
};

typedef TG_ARRAY(int32_t) tg_costs;

/* A portal stands on the node of one of its doors, and the other pays for the crossing. */
typedef struct tg_door {
    uint32_t portal;
    tg_node node, other;
    int32_t in, out; /* the costs from the portal to the node, and back */
    int32_t link;    /* the end of a link that it is, or -1 */
} tg_door;

/* One that is no leaf has inner portals, which come before the outer. Each has a row of costs to
 * those after it and, where ways differ by direction, one of costs from them. What a query reads
 * comes first. */
typedef struct tg_region {
    int32_t parent; /* -1 for none */
    uint32_t inner, stride;
    TG_ARRAY(uint32_t) places; /* of each outer portal, among its parent's portals */
    tg_costs to_later, from_later;

    /* From each outer portal to each, without leaving it. Where ways are alike in both directions,
     * only a leaf has those to earlier ones. */
    tg_costs across;
    TG_ARRAY(uint32_t) outer; /* in order */
    int32_t children[2];
    bool stale, was_joined;
} tg_region;

typedef struct tg_leaf {
    tg_cells nodes;
    TG_ARRAY(tg_door) doors;      /* one for each outer portal of its region */
    TG_ARRAY(uint32_t) link_ends; /* that may be in it */
    TG_ARRAY(uint16_t) table;     /* of some: for each node by rows, its cost to each door */
    uint8_t cost;                 /* of all its ground; 0 if that varies, or is one-way */
    bool is_empty;                /* every node is open */
    bool failed;
} tg_leaf;

struct tg_hierarchy {
    const tg_navmap *map;
    tg_fixed speed;
    int32_t shift, across, down; /* of leaves */
    bool is_directed;
    tg_leaf *leaves;
    tg_region *regions; /* first those of the leaves, and each after its children */
    int32_t leaf_count, region_count;
    bool is_current;   /* no region is stale */
    uint64_t revision; /* of the world, when stale regions were last marked */
    uint32_t redone;
    uint64_t price;  /* of a sweep, in the nodes of a search */
    tg_costs matrix; /* working memory */
    TG_ARRAY(int32_t) work;
    tg_words descriptions;
};

static inline bool tg_leaf_is_plain(const tg_leaf *leaf) {
    return leaf->is_empty && leaf->cost;
}

static inline int32_t tg_leaf_of(const tg_hierarchy *hierarchy, tg_node node) {
    return (tg_node_y(node) >> hierarchy->shift) * hierarchy->across +
           (tg_node_x(node) >> hierarchy->shift);
}

static inline int32_t tg_coarse_step(const throng_world *world, tg_node from, int32_t direction) {
    const int32_t length = direction < TG_FIRST_DIAGONAL ? TG_COARSE_CELL : TG_COARSE_DIAGONAL;
    if (!world->costs) {
        return length;
    }
    const uint8_t *cost = &world->costs[tg_world_index(world, tg_node_x(from), tg_node_y(from))];
    return length * (*cost + cost[tg_step_y[direction] * world->width + tg_step_x[direction]]) /
           (2 * TG_COST_ONE);
}

static inline int32_t tg_coarse_sum(int32_t a, int32_t b) {
    return tg_min(a + b, TG_COARSE_FAR);
}

/* doors.c: lists a leaf's doors, in the order of their portals. False without memory. */
bool tg_find_doors(const tg_hierarchy *hierarchy, tg_leaf *leaf);

/* leaf.c: the costs between one node and the others of its leaf, without leaving that. */
typedef struct tg_flood {
    const tg_leaf *leaf;
    tg_node source;
    int32_t costs[TG_MOST_LEAF_SIDE * TG_MOST_LEAF_SIDE];
} tg_flood;

void tg_flood_leaf(const tg_hierarchy *hierarchy, tg_node source, bool toward, tg_flood *flood);
int32_t tg_flood_cost(const tg_flood *flood, tg_node node);

/* leaf.c: the costs from a node to that of each door of its leaf, or else `toward` it from those.
 */
void tg_measure_doors(const tg_hierarchy *hierarchy, tg_node node, bool toward, tg_flood *flood,
                      int32_t *costs);

/* leaf.c: makes a leaf and its region anew. False without memory. */
bool tg_survey_leaf(tg_hierarchy *hierarchy, int32_t index);

/* join.c: makes a region anew from its children. False without memory. */
bool tg_join_region(tg_hierarchy *hierarchy, tg_region *region);

/* rows.c: eliminates the first `inner` of `count` portals from the costs between them all. Unless
 * `directed`, only the costs to later portals are kept right. */
void tg_rows_eliminate(int32_t *matrix, uint32_t count, uint32_t stride, uint32_t inner,
                       bool directed);

/* rows.c: has the rows to later portals go by way of any later inner ones. */
void tg_rows_close(tg_region *region);

/* rows.c: `costs` are those from each of a region's portals to the aims. Rising hands them on from
 * inner portals to later ones. Falling, once the outer ones are final, gives the final ones of the
 * inner; those before `first` must have no way yet. */
void tg_rows_rise(const tg_region *region, int32_t *costs);
void tg_rows_fall(const tg_region *region, const int32_t *costs, size_t first, int32_t *finals);

#endif
