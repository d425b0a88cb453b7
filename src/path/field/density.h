/* How much of each cell is taken by bodies that are held up, as an average over the recent past.
 * Work follows the tiles that hold something, and not the map. */
#ifndef TG_PATH_FIELD_DENSITY_H
#define TG_PATH_FIELD_DENSITY_H

#include "base/walk.h"
#include "path/common/words.h"
#include "world/world.h"

enum {
    TG_DENSITY_FULL = 1 << 14, /* bodies that touch, and stand still */
    TG_DENSITY_TILE = 8        /* cells along a side */
};

/* Set `world`; the rest is made for the first sample. */
typedef struct tg_density {
    const throng_world *world;
    uint16_t *cells;
    uint8_t *is_used; /* for each tile, by rows: whether it holds anything */
    uint32_t used_count;
} tg_density;

void tg_density_walk(tg_walk *walk, tg_density *density);

/* One sample of a body, of which so many 256ths count. One that is sampled once in each period
 * comes to count for that share of its area. False without memory. */
bool tg_density_add(tg_density *density, tg_point at, tg_fixed radius, int32_t share_of_body);

/* Lets a tick pass, of a period that has so many. */
void tg_density_decay(tg_density *density, uint32_t tick, uint32_t period);

/* False without memory. */
bool tg_density_save(const tg_density *density, tg_words *words);
bool tg_density_load(tg_density *density, tg_word_reader *reader);

static inline size_t tg_tiles_along(int32_t cells) {
    return ((size_t)cells + TG_DENSITY_TILE - 1) / TG_DENSITY_TILE;
}

static inline uint32_t tg_tile_columns(const throng_world *world) {
    return (uint32_t)tg_tiles_along(world->width);
}

static inline uint32_t tg_tile_count(const throng_world *world) {
    return (uint32_t)(tg_tiles_along(world->width) * tg_tiles_along(world->height));
}

static inline tg_cells tg_tile_cells(const throng_world *world, uint32_t tile) {
    const int32_t x = (int32_t)(tile % tg_tile_columns(world)) * TG_DENSITY_TILE;
    const int32_t y = (int32_t)(tile / tg_tile_columns(world)) * TG_DENSITY_TILE;
    return (tg_cells){x, y, tg_min(x + TG_DENSITY_TILE, world->width),
                      tg_min(y + TG_DENSITY_TILE, world->height)};
}

#endif
