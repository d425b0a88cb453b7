/* The costs from portals to some aims. They are handed up the tree from each aim, and then down to
 * whichever leaves a way passes, each region once. */
#include "path/hierarchy/state.h"

enum {
    MOST_DEPTH = 32,
    FLOODED_A_NODE = 2, /* that take as long as one node of a search */
    COSTS_A_LINE = 16,
    FETCHED_COSTS = 8 * COSTS_A_LINE
};

/* What is known of a region's portals. */
typedef struct memo {
    uint64_t edition; /* it is void unless that is the guide's */
    uint32_t at;      /* among the costs */
    bool is_final;
} memo;

typedef struct aim {
    tg_node node;
    int32_t leaf;
    uint32_t at; /* of the costs from the doors of that leaf */
} aim;

/* The best way on from some place in a leaf. */
typedef struct choice {
    int32_t cost;
    int32_t door, aim; /* one of them, or -1 for both */
    int32_t beyond;    /* the cost from the door's node */
} choice;

struct tg_guide {
    const tg_hierarchy *hierarchy; /* NULL while it is not aimed */
    uint64_t revision, edition;
    aim aims[TG_MOST_AIMS];
    uint32_t aim_count;
    TG_ARRAY(memo) memos;
    tg_costs costs, scratch;
    tg_flood flood;
    choice first; /* from the last start */
};

tg_guide *tg_guide_create(void) {
    return tg_allocate(1, sizeof(tg_guide));
}

void tg_guide_destroy(tg_guide *guide) {
    if (guide) {
        tg_free(guide->memos.items);
        tg_free(guide->costs.items);
        tg_free(guide->scratch.items);
        tg_free(guide);
    }
}

static bool take_costs(tg_guide *guide, size_t count, uint32_t *at) {
    if (!TG_RESERVE(guide->costs, guide->costs.count + count + 1)) {
        return false;
    }
    int32_t *costs = guide->costs.items + guide->costs.count;
    for (size_t i = 0; i < count; i++) {
        costs[i] = TG_COARSE_FAR;
    }
    *at = (uint32_t)guide->costs.count;
    guide->costs.count += count;
    return true;
}

/* Those of a region's portals, which last until more are taken. NULL without memory. */
static int32_t *costs_of(tg_guide *guide, int32_t region) {
    memo *known = &guide->memos.items[region];
    if (known->edition != guide->edition) {
        if (!take_costs(guide, guide->hierarchy->regions[region].stride, &known->at)) {
            return NULL;
        }
        known->edition = guide->edition;
        known->is_final = false;
    }
    return guide->costs.items + known->at;
}

/* The memory of a region is seldom in the cache, and the next one's can be fetched meanwhile. */
static void fetch(const tg_region *region) {
    TG_PREFETCH(region->places.items);
    for (size_t i = 0; i < region->to_later.count && i < FETCHED_COSTS; i += COSTS_A_LINE) {
        TG_PREFETCH(region->to_later.items + i);
    }
}

static bool rise_from(tg_guide *guide, const aim *from) {
    const tg_region *regions = guide->hierarchy->regions;
    for (int32_t i = from->leaf; i >= 0; i = regions[i].parent) {
        fetch(&regions[i]);
    }
    uint32_t outer = from->at;
    for (const tg_region *child = &regions[from->leaf]; child->parent >= 0;
         child = &regions[child->parent]) {
        int32_t *costs = costs_of(guide, child->parent);
        if (!costs) {
            return false;
        }
        const uint32_t *places = child->places.items;
        const int32_t *below = guide->costs.items + outer;
        for (size_t i = 0, count = child->places.count; i < count; i++) {
            costs[places[i]] = tg_min(costs[places[i]], below[i]);
        }
        tg_rows_rise(&regions[child->parent], costs);
        outer = guide->memos.items[child->parent].at + regions[child->parent].inner;
    }
    return true;
}

static bool add_aim(tg_guide *guide, tg_node node) {
    const tg_hierarchy *hierarchy = guide->hierarchy;
    aim *added = &guide->aims[guide->aim_count++];
    *added = (aim){node, tg_leaf_of(hierarchy, node), 0};
    const tg_leaf *leaf = &hierarchy->leaves[added->leaf];
    if (!take_costs(guide, leaf->doors.count, &added->at)) {
        return false;
    }
    int32_t *costs = guide->costs.items + added->at;
    tg_measure_doors(hierarchy, node, true, &guide->flood, costs);
    for (size_t i = 0; i < leaf->doors.count; i++) {
        costs[i] = tg_coarse_sum(leaf->doors.items[i].in, costs[i] + 1);
    }
    return rise_from(guide, added);
}

static bool is_aimed(const tg_guide *guide, const tg_hierarchy *hierarchy, const tg_node *aims,
                     uint32_t count) {
    bool same = guide->hierarchy == hierarchy && guide->revision == hierarchy->revision &&
                guide->aim_count == count;
    for (uint32_t i = 0; same && i < count; i++) {
        same = guide->aims[i].node == aims[i];
    }
    return same;
}

bool tg_guide_aim(tg_guide *guide, const tg_hierarchy *hierarchy, const tg_node *aims,
                  uint32_t count) {
    TG_ASSERT(hierarchy->is_current && count <= TG_MOST_AIMS);
    if (is_aimed(guide, hierarchy, aims, count)) {
        return true;
    }
    bool fits = true;
    while (fits && guide->memos.count < (size_t)hierarchy->region_count) {
        fits = TG_PUSH(guide->memos, (memo){0});
    }
    guide->hierarchy = hierarchy;
    guide->revision = hierarchy->revision;
    guide->edition++;
    guide->aim_count = 0;
    guide->costs.count = 0;
    for (uint32_t i = 0; fits && i < count; i++) {
        fits = add_aim(guide, aims[i]);
    }
    guide->hierarchy = fits ? hierarchy : NULL;
    return fits;
}

static void hand_down(const tg_region *region, const int32_t *from, int32_t *restrict outer) {
    const uint32_t *places = region->places.items;
    for (size_t i = 0, count = region->places.count; i < count; i++) {
        outer[i] = from[places[i]];
    }
}

/* Its parent's costs must be final. */
static bool make_final(tg_guide *guide, int32_t index) {
    const tg_region *region = &guide->hierarchy->regions[index];
    memo *memos = guide->memos.items;
    const bool holds_aim = memos[index].edition == guide->edition;
    int32_t *costs = costs_of(guide, index);
    if (!costs || !TG_RESERVE(guide->scratch, region->stride + 1)) {
        return false;
    }
    if (region->parent >= 0) {
        hand_down(region, guide->costs.items + memos[region->parent].at, costs + region->inner);
    }
    tg_rows_fall(region, costs, holds_aim ? 0 : region->inner, guide->scratch.items);
    memcpy(costs, guide->scratch.items, region->inner * sizeof *costs);
    memos[index].is_final = true;
    return true;
}

/* The final costs of the portals of a leaf's parent. NULL without memory. */
static const int32_t *fall_to(tg_guide *guide, int32_t leaf) {
    const tg_region *regions = guide->hierarchy->regions;
    const memo *memos = guide->memos.items;
    int32_t chain[MOST_DEPTH];
    size_t depth = 0;
    for (int32_t i = regions[leaf].parent;
         i >= 0 && !(memos[i].edition == guide->edition && memos[i].is_final);
         i = regions[i].parent) {
        chain[depth++] = i;
        fetch(&regions[i]);
    }
    while (depth--) {
        if (!make_final(guide, chain[depth])) {
            return NULL;
        }
    }
    return guide->costs.items + memos[regions[leaf].parent].at;
}

static int64_t in_cells(int32_t cost) {
    return cost < TG_COARSE_FAR ? (int64_t)cost * TG_ONE / TG_COARSE_CELL : -1;
}

static void offer_door(choice *best, const tg_door *doors, size_t door, int32_t way,
                       int32_t onward) {
    if (way + onward < best->cost) {
        *best = (choice){way + onward, (int32_t)door, -1, doors[door].out + onward};
    }
}

static void offer_aim(choice *best, uint32_t index, int32_t way) {
    if (way < best->cost) {
        *best = (choice){way, -1, (int32_t)index, 0};
    }
}

bool tg_guide_start(tg_guide *guide, tg_node from, tg_stage *stage) {
    const tg_hierarchy *hierarchy = guide->hierarchy;
    const int32_t index = tg_leaf_of(hierarchy, from);
    const tg_leaf *leaf = &hierarchy->leaves[index];
    const int32_t *costs = fall_to(guide, index);
    if (!costs || !TG_RESERVE(guide->scratch, leaf->doors.count)) {
        return false;
    }
    choice best = {TG_COARSE_FAR, -1, -1, 0};
    tg_measure_doors(hierarchy, from, false, &guide->flood, guide->scratch.items);
    for (uint32_t i = 0; i < guide->aim_count; i++) {
        if (guide->aims[i].leaf == index) {
            tg_flood_leaf(hierarchy, from, false, &guide->flood);
            offer_aim(&best, i, tg_flood_cost(&guide->flood, guide->aims[i].node));
        }
    }
    for (size_t i = 0; i < leaf->doors.count; i++) {
        const tg_door *door = &leaf->doors.items[i];
        offer_door(&best, leaf->doors.items, i, tg_coarse_sum(guide->scratch.items[i], door->out),
                   costs[hierarchy->regions[index].places.items[i]]);
    }
    *stage = (tg_stage){from, in_cells(best.cost), -1, -1, -1, 0};
    guide->first = best;
    return true;
}

static size_t twin_of(const tg_leaf *leaf, const tg_door *door) {
    size_t twin = 0;
    while (leaf->doors.items[twin].portal != door->portal ||
           leaf->doors.items[twin].node != door->other) {
        twin++;
        TG_ASSERT(twin < leaf->doors.count);
    }
    return twin;
}

/* From the far side of a door. False without memory. */
static bool choose_beyond(tg_guide *guide, const tg_door *door, int32_t index, choice *best) {
    const tg_leaf *leaf = &guide->hierarchy->leaves[index];
    const tg_region *region = &guide->hierarchy->regions[index];
    const int32_t *costs = fall_to(guide, index);
    const size_t twin = twin_of(leaf, door);
    *best = (choice){TG_COARSE_FAR, -1, -1, 0};
    for (uint32_t i = 0; i < guide->aim_count; i++) {
        if (guide->aims[i].leaf == index) {
            offer_aim(best, i, guide->costs.items[guide->aims[i].at + twin]);
        }
    }
    for (size_t i = 0; costs && i < leaf->doors.count; i++) {
        offer_door(best, leaf->doors.items, i, region->across.items[twin * leaf->doors.count + i],
                   costs[region->places.items[i]]);
    }
    return costs != NULL;
}

bool tg_guide_next(tg_guide *guide, tg_stage *stage) {
    TG_ASSERT(stage->left >= 0 && stage->aim < 0);
    const tg_hierarchy *hierarchy = guide->hierarchy;
    choice best = guide->first;
    int32_t leaf = tg_leaf_of(hierarchy, stage->node);
    if (stage->leaf >= 0) {
        const tg_door *door = &hierarchy->leaves[stage->leaf].doors.items[stage->door];
        leaf = tg_leaf_of(hierarchy, door->other);
        if (!choose_beyond(guide, door, leaf, &best)) {
            return false;
        }
    }
    TG_ASSERT(best.cost < TG_COARSE_FAR && in_cells(best.cost) <= stage->left);
    if (best.aim >= 0) {
        *stage = (tg_stage){guide->aims[best.aim].node, 0, -1, best.aim, leaf, -1};
    } else {
        const tg_door *door = &hierarchy->leaves[leaf].doors.items[best.door];
        *stage = (tg_stage){door->node, in_cells(best.beyond), door->link, -1, leaf, best.door};
    }
    return true;
}

uint64_t tg_guide_price(const tg_hierarchy *hierarchy, tg_node node) {
    const tg_leaf *leaf = &hierarchy->leaves[tg_leaf_of(hierarchy, node)];
    const uint64_t flooded =
        leaf->table.count || tg_leaf_is_plain(leaf) ? 0 : (uint64_t)1 << 2 * hierarchy->shift;
    return hierarchy->price + flooded / FLOODED_A_NODE;
}
