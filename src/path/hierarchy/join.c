/* A region from its children. */
#include "path/hierarchy/state.h"

enum {
    IS_OUTER = 1 << 30 /* marks a place while the inner portals are still being counted */
};

/* Goes through the outer portals of two regions in order. */
typedef struct merge {
    tg_region *children[2];
    size_t taken[2];
} merge;

static uint32_t next_of(const merge *both, int child) {
    const tg_region *region = both->children[child];
    return region && both->taken[child] < region->outer.count
               ? region->outer.items[both->taken[child]]
               : UINT32_MAX;
}

static uint32_t next_portal(const merge *both) {
    return next_of(both, 0) < next_of(both, 1) ? next_of(both, 0) : next_of(both, 1);
}

static uint32_t *take_place(merge *both) {
    const int child = next_of(both, 1) < next_of(both, 0);
    return &both->children[child]->places.items[both->taken[child]++];
}

/* A portal that comes twice has both its doors here. */
static bool list_portals(tg_region *region, tg_region **children) {
    merge both = {{children[0], children[1]}, {0, 0}};
    region->inner = 0;
    region->outer.count = 0;
    for (uint32_t portal; (portal = next_portal(&both)) != UINT32_MAX;) {
        uint32_t *place = take_place(&both);
        if (next_portal(&both) == portal) {
            *place = *take_place(&both) = region->inner++;
            continue;
        }
        *place = IS_OUTER + (uint32_t)region->outer.count;
        if (!TG_PUSH(region->outer, portal)) {
            return false;
        }
    }
    return true;
}

static void add_child(int32_t *matrix, const tg_region *region, tg_region *child, bool directed) {
    const size_t count = child->outer.count;
    const size_t stride = region->stride;
    uint32_t *places = child->places.items;
    for (size_t i = 0; i < count; i++) {
        places[i] = places[i] & IS_OUTER ? places[i] - IS_OUTER + region->inner : places[i];
    }
    for (size_t from = 0; from < count; from++) {
        const size_t first = places[from];
        const int32_t *own = child->across.items + from * count;
        for (size_t to = directed ? 0 : from; to < count; to++) {
            const size_t second = places[to];
            const bool swaps = !directed && second < first;
            int32_t *cost = &matrix[swaps ? second * stride + first : first * stride + second];
            *cost = tg_min(*cost, own[to]);
        }
    }
}

/* The costs between each inner portal and later ones, which are `step` apart in the matrix. */
static bool keep_rows(const tg_region *region, const int32_t *matrix, size_t step, tg_costs *rows) {
    const size_t stride = region->stride;
    const size_t count = region->inner + region->outer.count;
    if (!TG_RESERVE(*rows, region->inner * stride)) {
        return false;
    }
    rows->count = region->inner * stride;
    for (size_t i = 0; i < region->inner; i++) {
        const int32_t *first = matrix + i * (stride + 1 - step);
        int32_t *row = rows->items + i * stride;
        for (size_t k = 0; k < stride; k++) {
            row[k] = TG_COARSE_FAR;
        }
        for (size_t k = i + 1; k < count; k++) {
            row[k] = first[k * step];
        }
    }
    return true;
}

static bool keep_across(tg_region *region, const int32_t *matrix, bool directed) {
    const size_t count = region->outer.count;
    const size_t stride = region->stride;
    if (!TG_RESERVE(region->across, count * count)) {
        return false;
    }
    region->across.count = count * count;
    for (size_t from = 0; from < count; from++) {
        const int32_t *corner = matrix + region->inner * (stride + 1);
        int32_t *row = region->across.items + from * count;
        const size_t first = directed ? 0 : from;
        memset(row, 0, first * sizeof *row);
        memcpy(row + first, corner + from * stride + first, (count - first) * sizeof *row);
    }
    return true;
}

bool tg_join_region(tg_hierarchy *hierarchy, tg_region *region) {
    tg_region *children[2] = {NULL, NULL};
    for (int i = 0; i < 2 && region->children[i] >= 0; i++) {
        children[i] = &hierarchy->regions[region->children[i]];
        if (!TG_RESERVE(children[i]->places, children[i]->outer.count)) {
            return false;
        }
        children[i]->places.count = children[i]->outer.count;
    }
    if (!list_portals(region, children)) {
        return false;
    }
    const uint32_t count = region->inner + (uint32_t)region->outer.count;
    region->stride = (count + TG_ROW_LANES - 1) / TG_ROW_LANES * TG_ROW_LANES;
    const size_t size = (size_t)count * region->stride;
    if (!TG_RESERVE(hierarchy->matrix, size)) {
        return false;
    }
    int32_t *matrix = hierarchy->matrix.items;
    for (size_t i = 0; i < size; i++) {
        matrix[i] = TG_COARSE_FAR;
    }
    for (int i = 0; i < 2 && children[i]; i++) {
        add_child(matrix, region, children[i], hierarchy->is_directed);
    }
    const bool directed = hierarchy->is_directed;
    tg_rows_eliminate(matrix, count, region->stride, region->inner, directed);
    if (!keep_rows(region, matrix, 1, &region->to_later)) {
        return false;
    }
    tg_rows_close(region);
    return (!directed || keep_rows(region, matrix, region->stride, &region->from_later)) &&
           keep_across(region, matrix, directed);
}
