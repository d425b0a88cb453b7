/* The world that NPCs and planners share: walls, round obstacles, zones and layers. */
#ifndef TG_WORLD_WORLD_H
#define TG_WORLD_WORLD_H

#include "base/fixed.h"
#include "base/memory.h"
#include "throng.h"

enum {
    TG_MAX_WORLD_SIDE = 8192,
    TG_MAX_LINKS = 4096,
    TG_WORLD_LOG = 256,  /* changes that are remembered */
    TG_COST_ONE = 16,    /* a cell's cost is in sixteenths */
    TG_COST_NEVER = 255, /* no body may enter, though sight passes */
    TG_HEADINGS = 128    /* in a turn, for one-way cells */
};

/* The bits of a cell. */
enum {
    TG_CELL_WALL = 1,
    TG_CELL_OCCUPIED = 2 /* under an NPC of an obstacle kind: a wall to planners only */
};

/* Whole cells, from (x0, y0) up to, but not including, (x1, y1). */
typedef struct tg_cells {
    int32_t x0, y0, x1, y1;
} tg_cells;

static inline bool tg_cells_overlap(tg_cells a, tg_cells b) {
    return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;
}

typedef struct tg_circle {
    tg_point centre;
    tg_fixed radius;
} tg_circle;

/* Stairs, a ladder or a portal. A body that comes to one end is at the other after a time. */
typedef struct tg_link {
    tg_point ends[2];
    tg_fixed seconds;
    bool one_way; /* from the first end only */
} tg_link;

struct throng_world {
    int32_t width, height;
    int32_t depth;    /* 0 for a flat world */
    uint8_t *cells;   /* width * height by rows; NULL in a 3D world */
    uint8_t *costs;   /* likewise, TG_COST_ONE or more; NULL where no zone has a cost */
    uint8_t *one_way; /* likewise, 1 + a heading or else 0; NULL where no zone is one-way. Fixed */
    TG_ARRAY(tg_link) links;     /* fixed once the world is made */
    TG_ARRAY(tg_box) boxes;      /* the walls of a 3D world */
    TG_ARRAY(tg_circle) circles; /* fixed once the world is made */
    TG_ARRAY(tg_box) zones;      /* in the definition's order */
    uint8_t *layers;             /* layer_count planes of width * height */
    uint32_t layer_count;

    /* Change number n, counted from 0, touched log[n % TG_WORLD_LOG]. A reader that has fallen
     * further behind than that starts again. */
    uint64_t revision;
    tg_cells log[TG_WORLD_LOG];
};

static inline bool tg_layer_lives(const throng_layer_def *layer) {
    return layer->living || layer->start != 0 || layer->rate != 0 || layer->half_life != 0 ||
           layer->spread != 0;
}

/* An empty world, for throng_world_destroy. The sides must be in range. NULL without memory. */
throng_world *tg_world_allocate(int32_t width, int32_t height, int32_t depth);

/* A cost as cells hold it. It fails, with no key, on one that such a world cannot have. */
throng_status tg_cost_units(double cost, uint32_t depth, uint8_t *units, throng_error *error);

/* Sets or clears one bit in the cells of a flat world, and logs it if any changed. */
void tg_world_mark(throng_world *world, tg_cells cells, uint8_t bit, bool set);

static inline void tg_world_log(throng_world *world, tg_cells changed) {
    world->log[world->revision++ % TG_WORLD_LOG] = changed;
}

static inline bool tg_world_contains(const throng_world *world, int32_t x, int32_t y) {
    return (uint32_t)x < (uint32_t)world->width && (uint32_t)y < (uint32_t)world->height;
}

static inline size_t tg_world_index(const throng_world *world, int32_t x, int32_t y) {
    return (size_t)y * (size_t)world->width + (size_t)x;
}

/* The bits of a cell of a flat world. */
static inline uint8_t tg_world_cell(const throng_world *world, int32_t x, int32_t y) {
    return tg_world_contains(world, x, y) ? world->cells[tg_world_index(world, x, y)]
                                          : (uint8_t)TG_CELL_WALL;
}

/* Whether a cell's `one_way` bars a step with this heading. Steps across it are allowed. */
static inline bool tg_one_way_bars(uint8_t one_way, int32_t heading) {
    const int32_t turn = (heading - (one_way - 1)) & (TG_HEADINGS - 1);
    return one_way && turn > TG_HEADINGS / 4 && turn < 3 * TG_HEADINGS / 4;
}

static inline tg_cells tg_world_all(const throng_world *world) {
    return (tg_cells){0, 0, world->width, world->height};
}

/* Takes the next change after revision `seen`, and moves that on; false if there is none. A reader
 * that has fallen behind the log gets the whole world, once. */
static inline bool tg_world_next_change(const throng_world *world, uint64_t *seen,
                                        tg_cells *cells) {
    if (*seen == world->revision) {
        return false;
    }
    const bool is_lost = world->revision - *seen > TG_WORLD_LOG;
    *cells = is_lost ? tg_world_all(world) : world->log[*seen % TG_WORLD_LOG];
    *seen = is_lost ? world->revision : *seen + 1;
    return true;
}

/* The ends of all links are numbered together, so that the other of each is at `end ^ 1`. */
static inline tg_point tg_world_link_end(const throng_world *world, size_t end) {
    return world->links.items[end / 2].ends[end % 2];
}

/* The part of `cells`, grown by `margin` on every side, that is inside the world. */
static inline tg_cells tg_world_clip(const throng_world *world, tg_cells cells, int32_t margin) {
    return (tg_cells){tg_max(cells.x0 - margin, 0), tg_max(cells.y0 - margin, 0),
                      tg_min(cells.x1 + margin, world->width),
                      tg_min(cells.y1 + margin, world->height)};
}

#endif
