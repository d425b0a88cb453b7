/* Counts the cells that are wall. A 3D world has only boxes, which may overlap. */
#include "app/check/check.h"

/* Where a box starts or ends along y. */
typedef struct edge {
    int32_t y, change;
    const tg_box *box;
} edge;

static int by_y(const void *first, const void *second) {
    const edge *a = first;
    const edge *b = second;
    return a->y != b->y ? a->y - b->y : b->change - a->change;
}

static int32_t cell_of(tg_fixed value) {
    return value >> TG_FIXED_BITS;
}

/* Sweeps down one slice, and keeps in `cover` how many boxes lie over each x. */
static uint64_t slice_area(const edge *edges, size_t count, int32_t z, int32_t *cover) {
    uint64_t area = 0;
    int64_t covered = 0;
    for (size_t i = 0; i < count; i++) {
        const tg_box *box = edges[i].box;
        area += i ? (uint64_t)(covered * (edges[i].y - edges[i - 1].y)) : 0;
        if (z < cell_of(box->low.z) || z >= cell_of(box->high.z)) {
            continue;
        }
        for (int32_t x = cell_of(box->low.x); x < cell_of(box->high.x); x++) {
            covered -= cover[x] > 0;
            cover[x] += edges[i].change;
            covered += cover[x] > 0;
        }
    }
    return area;
}

static uint64_t volume_of_boxes(const throng_world *world, edge *edges) {
    bool differs[TG_MAX_WORLD_SIDE + 1] = {false}; /* from the slice below */
    int32_t cover[TG_MAX_WORLD_SIDE] = {0};
    for (size_t i = 0; i < world->boxes.count; i++) {
        const tg_box *box = &world->boxes.items[i];
        edges[2 * i] = (edge){cell_of(box->low.y), 1, box};
        edges[2 * i + 1] = (edge){cell_of(box->high.y), -1, box};
        differs[cell_of(box->low.z)] = differs[cell_of(box->high.z)] = true;
    }
    qsort(edges, 2 * world->boxes.count, sizeof *edges, by_y);
    uint64_t volume = 0;
    uint64_t area = 0;
    for (int32_t z = 0; z < world->depth; z++) {
        area = differs[z] ? slice_area(edges, 2 * world->boxes.count, z, cover) : area;
        volume += area;
    }
    return volume;
}

throng_status tg_count_blocked(const throng_world *world, uint64_t *blocked, throng_error *error) {
    *blocked = 0;
    if (world->depth == 0) {
        for (size_t i = 0; i < tg_world_index(world, 0, world->height); i++) {
            *blocked += world->cells[i] & TG_CELL_WALL;
        }
        return THRONG_OK;
    }
    edge *edges = tg_allocate(2 * world->boxes.count, sizeof *edges);
    if (!edges) {
        return TG_FAIL_MEMORY(error, "the walls");
    }
    *blocked = volume_of_boxes(world, edges);
    tg_free(edges);
    return THRONG_OK;
}
