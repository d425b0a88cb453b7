/* The tree of regions, and keeping it in step with the world. */
#include "path/hierarchy/state.h"

enum {
    /* The work at the root grows with the cube of the portals across the map, so a larger map has
     * larger leaves. */
    USUAL_SHIFT = 4,
    MOST_LEAVES = 4096,
    /* Links compete with short walks, which only close portals measure well. */
    SHIFT_WITH_LINKS = 2,
    MOST_SMALL_LEAVES = 1024,
    COSTS_A_NODE = 128 /* of a row, that take as long as one node of a search */
};

static int32_t leaves_along(int32_t nodes, int32_t shift) {
    return ((nodes - 1) >> shift) + 1;
}

static int32_t shift_for(const throng_world *world) {
    int32_t shift = world->links.count ? SHIFT_WITH_LINKS : USUAL_SHIFT;
    while (1 << shift < TG_MOST_LEAF_SIDE &&
           leaves_along(world->width, shift) * leaves_along(world->height, shift) >
               (shift < USUAL_SHIFT ? MOST_SMALL_LEAVES : MOST_LEAVES)) {
        shift++;
    }
    return shift;
}

static int32_t add_region(tg_hierarchy *hierarchy, int32_t first, int32_t second) {
    const int32_t index = hierarchy->region_count++;
    hierarchy->regions[index] = (tg_region){.parent = -1, .children = {first, second}};
    hierarchy->regions[first].parent = index;
    if (second >= 0) {
        hierarchy->regions[second].parent = index;
    }
    return index;
}

/* Halves a block of leaves across its longer side, and gives its region. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the leaves */
static int32_t divide(tg_hierarchy *hierarchy, tg_cells block) {
    const int32_t width = block.x1 - block.x0;
    const int32_t height = block.y1 - block.y0;
    if (width == 1 && height == 1) {
        return block.y0 * hierarchy->across + block.x0;
    }
    tg_cells rest = block;
    if (width >= height) {
        block.x1 = rest.x0 = block.x0 + width / 2;
    } else {
        block.y1 = rest.y0 = block.y0 + height / 2;
    }
    const int32_t first = divide(hierarchy, block);
    return add_region(hierarchy, first, divide(hierarchy, rest));
}

/* The leaves that hold these nodes, of which there must be some. */
static tg_cells leaves_of(const tg_hierarchy *hierarchy, tg_cells nodes) {
    const int32_t shift = hierarchy->shift;
    return (tg_cells){nodes.x0 >> shift, nodes.y0 >> shift, leaves_along(nodes.x1, shift),
                      leaves_along(nodes.y1, shift)};
}

static tg_cells leaves_of_link_end(const tg_hierarchy *hierarchy, size_t end) {
    const throng_world *world = hierarchy->map->world;
    return leaves_of(hierarchy,
                     tg_lattice_near_link_end(hierarchy->map, tg_world_link_end(world, end)));
}

static bool list_link_ends(tg_hierarchy *hierarchy) {
    const throng_world *world = hierarchy->map->world;
    for (uint32_t end = 0; end < 2 * world->links.count; end++) {
        const tg_cells block = leaves_of_link_end(hierarchy, end);
        hierarchy->is_directed |= world->links.items[end / 2].one_way;
        for (int32_t y = block.y0; y < block.y1; y++) {
            for (int32_t x = block.x0; x < block.x1; x++) {
                if (!TG_PUSH(hierarchy->leaves[y * hierarchy->across + x].link_ends, end)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static void mark_leaves(tg_hierarchy *hierarchy, tg_cells block) {
    hierarchy->is_current = false;
    for (int32_t y = block.y0; y < block.y1; y++) {
        for (int32_t x = block.x0; x < block.x1; x++) {
            hierarchy->regions[y * hierarchy->across + x].stale = true;
        }
    }
}

static void plant(tg_hierarchy *hierarchy) {
    const int32_t side = tg_hierarchy_side(hierarchy);
    for (int32_t i = 0; i < hierarchy->leaf_count; i++) {
        const int32_t x = i % hierarchy->across * side;
        const int32_t y = i / hierarchy->across * side;
        hierarchy->leaves[i].nodes =
            tg_world_clip(hierarchy->map->world, (tg_cells){x, y, x + side, y + side}, 0);
    }
    const tg_cells all = {0, 0, hierarchy->across, hierarchy->down};
    hierarchy->region_count = hierarchy->leaf_count;
    if (divide(hierarchy, all) == 0) {
        add_region(hierarchy, 0, -1);
    }
    mark_leaves(hierarchy, all);
}

tg_hierarchy *tg_hierarchy_create(const tg_navmap *map, tg_fixed speed) {
    const throng_world *world = map->world;
    tg_hierarchy *hierarchy = tg_allocate(1, sizeof *hierarchy);
    if (!hierarchy) {
        return NULL;
    }
    const int32_t shift = shift_for(world);
    *hierarchy = (tg_hierarchy){.map = map,
                                .speed = speed,
                                .shift = shift,
                                .across = leaves_along(world->width, shift),
                                .down = leaves_along(world->height, shift),
                                .is_directed = world->one_way != NULL,
                                .revision = world->revision};
    const size_t count = (size_t)hierarchy->across * (size_t)hierarchy->down;
    hierarchy->leaves = tg_allocate(count, sizeof(tg_leaf));
    hierarchy->regions = tg_allocate(2 * count, sizeof(tg_region));
    if (hierarchy->leaves && hierarchy->regions) {
        hierarchy->leaf_count = (int32_t)count;
        plant(hierarchy);
    }
    if (!hierarchy->leaf_count || !list_link_ends(hierarchy)) {
        tg_hierarchy_destroy(hierarchy);
        return NULL;
    }
    return hierarchy;
}

void tg_hierarchy_destroy(tg_hierarchy *hierarchy) {
    if (!hierarchy) {
        return;
    }
    for (int32_t i = 0; i < hierarchy->leaf_count; i++) {
        tg_free(hierarchy->leaves[i].doors.items);
        tg_free(hierarchy->leaves[i].table.items);
        tg_free(hierarchy->leaves[i].link_ends.items);
    }
    for (int32_t i = 0; i < hierarchy->region_count; i++) {
        const tg_region *region = &hierarchy->regions[i];
        tg_free(region->outer.items);
        tg_free(region->places.items);
        tg_free(region->across.items);
        tg_free(region->to_later.items);
        tg_free(region->from_later.items);
    }
    tg_free(hierarchy->leaves);
    tg_free(hierarchy->regions);
    tg_free(hierarchy->matrix.items);
    tg_free(hierarchy->work.items);
    tg_free(hierarchy->descriptions.items);
    tg_free(hierarchy);
}

/* A change moves the doors of the borders near it, and opens or shuts links at both their ends. */
static void mark_change(tg_hierarchy *hierarchy, tg_cells cells) {
    const tg_navmap *map = hierarchy->map;
    const throng_world *world = map->world;
    const tg_cells nodes = tg_world_clip(world, cells, tg_lattice_margin(map) + TG_BORDER_BAND);
    mark_leaves(hierarchy, leaves_of(hierarchy, nodes));
    for (size_t end = 0; end < 2 * world->links.count; end++) {
        if (tg_cells_overlap(nodes, tg_lattice_near_link_end(map, tg_world_link_end(world, end)))) {
            mark_leaves(hierarchy, leaves_of_link_end(hierarchy, end));
            mark_leaves(hierarchy, leaves_of_link_end(hierarchy, end ^ 1));
        }
    }
}

static void survey_one(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    tg_hierarchy *hierarchy = context;
    const int32_t index = hierarchy->work.items[item];
    hierarchy->leaves[index].failed = !tg_survey_leaf(hierarchy, index);
}

static bool survey_stale_leaves(tg_hierarchy *hierarchy, tg_thread_pool *threads) {
    hierarchy->work.count = 0;
    for (int32_t i = 0; i < hierarchy->leaf_count; i++) {
        if (hierarchy->regions[i].stale && !TG_PUSH(hierarchy->work, i)) {
            return false;
        }
    }
    const uint32_t count = (uint32_t)hierarchy->work.count;
    if (threads) {
        tg_thread_pool_run(threads, survey_one, hierarchy, count);
    }
    for (uint32_t item = 0; item < count; item++) {
        if (!threads) {
            survey_one(hierarchy, item, 0);
        }
        if (hierarchy->leaves[hierarchy->work.items[item]].failed) {
            return false;
        }
        tg_region *region = &hierarchy->regions[hierarchy->work.items[item]];
        region->stale = false;
        hierarchy->regions[region->parent].stale = true;
    }
    hierarchy->redone = count;
    return true;
}

/* What its parent knows of it. */
static bool describe(const tg_region *region, tg_words *words) {
    const size_t count = region->outer.count;
    return tg_words_append(words, region->outer.items, count) &&
           tg_words_append(words, (const uint32_t *)region->across.items, region->across.count);
}

/* A change that alters no way across it goes no further. */
static bool redo_region(tg_hierarchy *hierarchy, tg_region *region) {
    tg_words *both = &hierarchy->descriptions;
    both->count = 0;
    bool fits = TG_RESERVE(*both, 1) && describe(region, both);
    const size_t size = both->count;
    fits = fits && tg_join_region(hierarchy, region) && describe(region, both);
    const bool same = fits && region->was_joined && both->count == 2 * size &&
                      memcmp(both->items, both->items + size, size * sizeof *both->items) == 0;
    if (region->parent >= 0 && !same) {
        hierarchy->regions[region->parent].stale = true;
    }
    region->was_joined = fits;
    region->stale = !fits;
    hierarchy->redone++;
    return fits;
}

/* Going by the regions that hold the middle leaf. */
static uint64_t price_of_sweep(const tg_hierarchy *hierarchy) {
    uint64_t costs = 0;
    for (int32_t i = hierarchy->down / 2 * hierarchy->across + hierarchy->across / 2; i >= 0;
         i = hierarchy->regions[i].parent) {
        costs += hierarchy->regions[i].to_later.count;
    }
    return costs / COSTS_A_NODE;
}

bool tg_hierarchy_sync(tg_hierarchy *hierarchy, tg_thread_pool *threads) {
    TG_ASSERT(tg_lattice_is_in_step(hierarchy->map));
    for (tg_cells cells;
         tg_world_next_change(hierarchy->map->world, &hierarchy->revision, &cells);) {
        mark_change(hierarchy, cells);
    }
    if (hierarchy->is_current) {
        return true;
    }
    if (!survey_stale_leaves(hierarchy, threads)) {
        return false;
    }
    for (int32_t i = hierarchy->leaf_count; i < hierarchy->region_count; i++) {
        tg_region *region = &hierarchy->regions[i];
        if (region->stale && !redo_region(hierarchy, region)) {
            return false;
        }
    }
    hierarchy->is_current = true;
    hierarchy->price = price_of_sweep(hierarchy);
    return true;
}

const tg_navmap *tg_hierarchy_map(const tg_hierarchy *hierarchy) {
    return hierarchy->map;
}

tg_fixed tg_hierarchy_speed(const tg_hierarchy *hierarchy) {
    return hierarchy->speed;
}

int32_t tg_hierarchy_side(const tg_hierarchy *hierarchy) {
    return 1 << hierarchy->shift;
}

bool tg_hierarchy_is_even(const tg_hierarchy *hierarchy, tg_cells nodes) {
    const tg_cells block = leaves_of(hierarchy, nodes);
    const uint8_t cost = hierarchy->leaves[block.y0 * hierarchy->across + block.x0].cost;
    bool even = cost != 0;
    for (int32_t y = block.y0; y < block.y1; y++) {
        for (int32_t x = block.x0; x < block.x1; x++) {
            even &= hierarchy->leaves[y * hierarchy->across + x].cost == cost;
        }
    }
    return even;
}

uint32_t tg_hierarchy_redone(const tg_hierarchy *hierarchy) {
    return hierarchy->redone;
}
