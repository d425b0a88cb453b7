/* The connected regions of the clear bits of a grid, joined side to side.
 *
 * The grid is cut into tiles one word wide. A tile's clear bits fall into parts, and parts that
 * touch across a border form a region. A change labels its own tile again, and then joins the
 * parts anew, without reading any other cell. */
#ifndef TG_PATH_MAP_REGIONS_H
#define TG_PATH_MAP_REGIONS_H

#include "path/map/bitgrid.h"

typedef struct tg_regions tg_regions;

/* NULL without memory. The grid must outlive it. Update it before the first question. */
tg_regions *tg_regions_create(const tg_bitgrid *grid, int32_t height);
void tg_regions_destroy(tg_regions *regions);

/* Notes that a word of the grid has changed. */
void tg_regions_touch(tg_regions *regions, int32_t word, int32_t y);

/* Gives two clear bits, as y << 16 | x, that one of some bridges joins; false if that is shut. */
typedef bool tg_bridge_fn(const void *context, size_t bridge, uint32_t *bits);

/* False without memory; it may then be tried again. */
bool tg_regions_update(tg_regions *regions, tg_bridge_fn *bridge, const void *context,
                       size_t bridge_count);

/* The region of a clear bit; never 0. */
uint32_t tg_regions_at(const tg_regions *regions, int32_t x, int32_t y);
uint32_t tg_regions_largest(const tg_regions *regions);

#endif
