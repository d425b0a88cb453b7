#include "path/map/regions.h"

enum {
    TILE = TG_WORD_BITS,
    MAX_RUNS = TILE * TILE / 2
};

typedef struct part {
    uint32_t size;
    uint32_t first; /* its first bit by rows, as y * TG_MAX_WORLD_SIDE + x */
} part;

/* Two parts that touch: one of a tile, and one of the tile to its east or south. */
typedef struct contact {
    uint16_t own, other;
    bool south;
} contact;

typedef struct tile {
    uint16_t runs_above[TILE];    /* how many runs of clear bits the rows above each one hold */
    TG_ARRAY(uint16_t) run_parts; /* kept only where there are several parts */
    TG_ARRAY(part) parts;
    TG_ARRAY(contact) contacts;
    uint32_t base; /* the number of its first part among those of all tiles */
    bool labelled, bordered;
} tile;

struct tg_regions {
    const tg_bitgrid *grid;
    int32_t height, across, down;
    tile *tiles;
    TG_ARRAY(uint32_t) roots; /* for each part of every tile */
    TG_ARRAY(part) totals;    /* likewise; a root's is that of its whole region */
    uint32_t largest;
    bool current;
};

static size_t tile_count(const tg_regions *regions) {
    return (size_t)regions->across * (size_t)regions->down;
}

static tile *tile_at(const tg_regions *regions, int32_t column, int32_t row) {
    return &regions->tiles[row * regions->across + column];
}

tg_regions *tg_regions_create(const tg_bitgrid *grid, int32_t height) {
    tg_regions *regions = tg_allocate(1, sizeof *regions);
    if (!regions) {
        return NULL;
    }
    *regions = (tg_regions){
        .grid = grid, .height = height, .across = grid->words, .down = (height + TILE - 1) / TILE};
    regions->tiles = tg_allocate(tile_count(regions), sizeof(tile));
    if (!regions->tiles) {
        tg_free(regions);
        return NULL;
    }
    return regions;
}

void tg_regions_destroy(tg_regions *regions) {
    if (!regions) {
        return;
    }
    for (size_t i = 0; i < tile_count(regions); i++) {
        tg_free(regions->tiles[i].run_parts.items);
        tg_free(regions->tiles[i].parts.items);
        tg_free(regions->tiles[i].contacts.items);
    }
    tg_free(regions->tiles);
    tg_free(regions->roots.items);
    tg_free(regions->totals.items);
    tg_free(regions);
}

void tg_regions_touch(tg_regions *regions, int32_t word, int32_t y) {
    const int32_t row = y / TILE;
    tile_at(regions, word, row)->labelled = false;
    tile_at(regions, word, row)->bordered = false;
    tile_at(regions, tg_max(word - 1, 0), row)->bordered = false;
    tile_at(regions, word, tg_max(row - 1, 0))->bordered = false;
    regions->current = false;
}

static uint32_t find_root(uint32_t *roots, uint32_t item) {
    while (roots[item] != item) {
        roots[item] = roots[roots[item]];
        item = roots[item];
    }
    return item;
}

/* The lower number leads, so an item never points at a later one. */
static void unite(uint32_t *roots, uint32_t a, uint32_t b) {
    a = find_root(roots, a);
    b = find_root(roots, b);
    roots[a > b ? a : b] = a > b ? b : a;
}

/* Which of a word's runs, counted from 0, holds a set bit. */
static uint32_t run_of(uint64_t clear, int32_t bit) {
    return tg_count_bits(clear & ~(clear << 1) & tg_bit_range(0, bit)) - 1;
}

/* The runs of one tile, in order by rows. */
typedef struct run_table {
    uint32_t count;
    uint32_t roots[MAX_RUNS];
    part runs[MAX_RUNS];
} run_table;

static void gather_runs(const tg_regions *regions, int32_t column, int32_t row, run_table *table) {
    uint16_t *runs_above = tile_at(regions, column, row)->runs_above;
    uint64_t above = 0;
    table->count = 0;
    for (int32_t i = 0, y = row * TILE; i < TILE && y < regions->height; i++, y++) {
        const uint64_t clear = ~tg_bitgrid_word(regions->grid, column, y);
        runs_above[i] = (uint16_t)table->count;
        for (uint64_t left = clear; left; left ^= tg_lowest_run(left)) {
            const int32_t bit = tg_lowest_bit(left);
            table->roots[table->count] = table->count;
            table->runs[table->count++] =
                (part){(uint32_t)(tg_highest_bit(tg_lowest_run(left)) - bit + 1),
                       (uint32_t)(y * TG_MAX_WORLD_SIDE + column * TILE + bit)};
        }
        for (uint64_t both = clear & above; both; both ^= tg_lowest_run(both)) {
            const int32_t bit = tg_lowest_bit(both);
            unite(table->roots, runs_above[i - 1] + run_of(above, bit),
                  runs_above[i] + run_of(clear, bit));
        }
        above = clear;
    }
}

static bool label_tile(tg_regions *regions, int32_t column, int32_t row) {
    tile *own = tile_at(regions, column, row);
    run_table table;
    gather_runs(regions, column, row, &table);
    own->parts.count = 0;
    /* Each run's entry changes from an earlier run of its part to the part's number. */
    for (uint32_t run = 0; run < table.count; run++) {
        if (table.roots[run] != run) {
            table.roots[run] = table.roots[table.roots[run]];
            own->parts.items[table.roots[run]].size += table.runs[run].size;
            continue;
        }
        table.roots[run] = (uint32_t)own->parts.count;
        if (!TG_PUSH(own->parts, table.runs[run])) {
            return false;
        }
    }
    const size_t kept = own->parts.count > 1 ? table.count : 0;
    if (!TG_RESERVE(own->run_parts, kept)) {
        return false;
    }
    for (size_t run = 0; run < kept; run++) {
        own->run_parts.items[run] = (uint16_t)table.roots[run];
    }
    own->labelled = true;
    return true;
}

static uint16_t part_at(const tg_regions *regions, int32_t x, int32_t y) {
    const tile *own = tile_at(regions, x / TILE, y / TILE);
    if (own->parts.count == 1) {
        return 0;
    }
    const uint64_t clear = ~tg_bitgrid_word(regions->grid, x / TILE, y);
    return own->run_parts.items[own->runs_above[y % TILE] + run_of(clear, x % TILE)];
}

/* Lists the contacts across a tile's east or south border. */
static bool add_contacts(tg_regions *regions, int32_t column, int32_t row, bool south) {
    tile *own = tile_at(regions, column, row);
    const tg_bitplane *plane = south ? &regions->grid->rows : &regions->grid->columns;
    const int32_t line = (south ? row : column) * TILE + TILE - 1;
    const int32_t start = (south ? column : row) * TILE;
    uint64_t both = ~(tg_bits_from(tg_bitplane_line(plane, line), start) |
                      tg_bits_from(tg_bitplane_line(plane, line + 1), start));
    contact last = {UINT16_MAX, UINT16_MAX, south};
    for (; both; both ^= tg_lowest_run(both)) {
        const int32_t x = south ? start + tg_lowest_bit(both) : line;
        const int32_t y = south ? line : start + tg_lowest_bit(both);
        const contact next = {part_at(regions, x, y), part_at(regions, x + !south, y + south),
                              south};
        if ((next.own != last.own || next.other != last.other) && !TG_PUSH(own->contacts, next)) {
            return false;
        }
        last = next;
    }
    return true;
}

static bool border_tile(tg_regions *regions, int32_t column, int32_t row) {
    tile *own = tile_at(regions, column, row);
    own->contacts.count = 0;
    own->bordered = (column + 1 == regions->across || add_contacts(regions, column, row, false)) &&
                    (row + 1 == regions->down || add_contacts(regions, column, row, true));
    return own->bordered;
}

/* Goes backward, since a tile's borders need the labels of the tiles after it. */
static bool refresh_tiles(tg_regions *regions) {
    for (int32_t row = regions->down - 1; row >= 0; row--) {
        for (int32_t column = regions->across - 1; column >= 0; column--) {
            const tile *own = tile_at(regions, column, row);
            if ((!own->labelled && !label_tile(regions, column, row)) ||
                (!own->bordered && !border_tile(regions, column, row))) {
                return false;
            }
        }
    }
    return true;
}

static bool number_parts(tg_regions *regions) {
    size_t count = 0;
    for (size_t i = 0; i < tile_count(regions); i++) {
        tile *own = &regions->tiles[i];
        own->base = (uint32_t)count;
        if (!TG_RESERVE(regions->roots, count + own->parts.count) ||
            !TG_RESERVE(regions->totals, count + own->parts.count)) {
            return false;
        }
        for (size_t k = 0; k < own->parts.count; k++, count++) {
            regions->roots.items[count] = (uint32_t)count;
            regions->totals.items[count] = own->parts.items[k];
        }
    }
    regions->roots.count = count;
    return true;
}

static void join_parts(tg_regions *regions) {
    for (size_t i = 0; i < tile_count(regions); i++) {
        const tile *own = &regions->tiles[i];
        for (size_t k = 0; k < own->contacts.count; k++) {
            const contact touching = own->contacts.items[k];
            const tile *other = own + (touching.south ? regions->across : 1);
            unite(regions->roots.items, own->base + touching.own, other->base + touching.other);
        }
    }
}

/* Points every part straight at its root, and finds the largest region. */
static void total_regions(tg_regions *regions) {
    uint32_t *roots = regions->roots.items;
    part best = {0, 0};
    regions->largest = 0;
    for (size_t i = 0; i < regions->roots.count; i++) {
        roots[i] = roots[roots[i]];
        const part own = regions->totals.items[i];
        part *total = &regions->totals.items[roots[i]];
        if (roots[i] != i) {
            total->size += own.size;
            total->first = own.first < total->first ? own.first : total->first;
        }
        if (total->size > best.size || (total->size == best.size && total->first < best.first)) {
            best = *total;
            regions->largest = roots[i] + 1;
        }
    }
}

static uint32_t number_of_part(const tg_regions *regions, int32_t x, int32_t y) {
    return tile_at(regions, x / TILE, y / TILE)->base + part_at(regions, x, y);
}

bool tg_regions_update(tg_regions *regions, tg_bridge_fn *bridge, const void *context,
                       size_t bridge_count) {
    if (regions->current) {
        return true;
    }
    if (!refresh_tiles(regions) || !number_parts(regions)) {
        return false;
    }
    join_parts(regions);
    for (size_t i = 0; i < bridge_count; i++) {
        uint32_t bits[2];
        if (bridge(context, i, bits)) {
            unite(
                regions->roots.items,
                number_of_part(regions, (int32_t)(bits[0] & UINT16_MAX), (int32_t)(bits[0] >> 16)),
                number_of_part(regions, (int32_t)(bits[1] & UINT16_MAX), (int32_t)(bits[1] >> 16)));
        }
    }
    total_regions(regions);
    regions->current = true;
    return true;
}

uint32_t tg_regions_at(const tg_regions *regions, int32_t x, int32_t y) {
    TG_ASSERT(!tg_bitgrid_at(regions->grid, x, y));
    return regions->roots.items[number_of_part(regions, x, y)] + 1;
}

uint32_t tg_regions_largest(const tg_regions *regions) {
    return regions->largest;
}
