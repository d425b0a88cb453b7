#include "path/field/density.h"

enum {
    MEMORY = 3, /* periods, in which it decays to about a third */
    DECAYS_A_PERIOD = 4,
    /* A sample is spread as a tent, a few bodies wide. */
    BLUR_RADII = 8,
    LEAST_BLUR = 3 * TG_HALF,
    MOST_BLUR_CELLS = 16,
    BLUR_BITS = 12 /* dropped from the tent's heights */
};

void tg_density_walk(tg_walk *walk, tg_density *density) {
    const throng_world *world = density->world;
    if (world) {
        TG_WALK_ITEMS(walk, density->cells, tg_world_index(world, 0, world->height));
        TG_WALK_ITEMS(walk, density->is_used, tg_tile_count(world));
    }
}

static bool make_room(tg_density *density) {
    const throng_world *world = density->world;
    if (!density->cells) {
        density->cells = tg_allocate(tg_world_index(world, 0, world->height), sizeof(uint16_t));
    }
    if (!density->is_used) {
        density->is_used = tg_allocate(tg_tile_count(world), sizeof *density->is_used);
    }
    return density->cells && density->is_used;
}

static void use_tile(tg_density *density, size_t tile) {
    density->used_count += !density->is_used[tile];
    density->is_used[tile] = 1;
}

static void use_tiles(tg_density *density, tg_cells cells) {
    const size_t columns = tg_tile_columns(density->world);
    for (int32_t y = cells.y0 / TG_DENSITY_TILE; y * TG_DENSITY_TILE < cells.y1; y++) {
        for (int32_t x = cells.x0 / TG_DENSITY_TILE; x * TG_DENSITY_TILE < cells.x1; x++) {
            use_tile(density, (size_t)y * columns + (size_t)x);
        }
    }
}

static uint32_t tent(tg_fixed centre, tg_fixed reach, int32_t cell) {
    return (uint32_t)tg_max(reach - abs(cell * TG_ONE + TG_HALF - centre), 0) >> BLUR_BITS;
}

/* Walls take no share, or a crowd would seem thin in a door. */
bool tg_density_add(tg_density *density, tg_point at, tg_fixed radius, int32_t share_of_body) {
    if (!make_room(density)) {
        return false;
    }
    const throng_world *world = density->world;
    const tg_fixed reach = tg_clamp(BLUR_RADII * radius, LEAST_BLUR, MOST_BLUR_CELLS * TG_ONE);
    const tg_cells cells = {tg_max(at.x - reach + TG_HALF, 0) >> TG_FIXED_BITS,
                            tg_max(at.y - reach + TG_HALF, 0) >> TG_FIXED_BITS,
                            tg_min((at.x + reach + TG_HALF) >> TG_FIXED_BITS, world->width),
                            tg_min((at.y + reach + TG_HALF) >> TG_FIXED_BITS, world->height)};
    uint32_t shares[4 * MOST_BLUR_CELLS * MOST_BLUR_CELLS];
    uint32_t across[2 * MOST_BLUR_CELLS];
    for (int32_t x = cells.x0; x < cells.x1; x++) {
        across[x - cells.x0] = tent(at.x, reach, x);
    }
    size_t count = 0;
    uint64_t total = 1;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            const bool wall = world->cells[tg_world_index(world, x, y)] & TG_CELL_WALL;
            shares[count] = wall ? 0 : across[x - cells.x0] * tent(at.y, reach, y);
            total += shares[count++];
        }
    }
    const uint64_t area = 4 * (uint64_t)radius * (uint64_t)radius >> TG_FIXED_BITS;
    const uint64_t each = area * (uint64_t)share_of_body * (TG_DENSITY_FULL / 256) / MEMORY / total;
    count = 0;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            uint16_t *cell = &density->cells[tg_world_index(world, x, y)];
            const uint64_t sum = *cell + ((each * shares[count++] + TG_HALF) >> TG_FIXED_BITS);
            *cell = (uint16_t)(sum < UINT16_MAX ? sum : UINT16_MAX);
        }
    }
    use_tiles(density, cells);
    return true;
}

static void decay_tile(tg_density *density, uint32_t tile) {
    const tg_cells cells = tg_tile_cells(density->world, tile);
    const size_t width = (size_t)(cells.x1 - cells.x0);
    const uint32_t parts = MEMORY * DECAYS_A_PERIOD;
    uint32_t bits = 0;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        uint16_t *row = &density->cells[tg_world_index(density->world, cells.x0, y)];
        for (size_t x = 0; x < width; x++) {
            row[x] = (uint16_t)(row[x] * (parts - 1) / parts);
            bits |= row[x];
        }
    }
    if (!bits) {
        density->is_used[tile] = 0;
        density->used_count--;
    }
}

/* Each tick takes its share of the tiles. */
void tg_density_decay(tg_density *density, uint32_t tick, uint32_t period) {
    const uint64_t tiles = tg_tile_count(density->world);
    const uint64_t visits = tiles * DECAYS_A_PERIOD;
    uint64_t visit = visits * (tick % period) / period;
    const uint64_t end = visits * (tick % period + 1) / period;
    while (density->used_count && visit < end) {
        const uint64_t first = visit % tiles;
        const uint64_t count = end - visit < tiles - first ? end - visit : tiles - first;
        const uint8_t *from = density->is_used + first;
        const uint8_t *used = memchr(from, 1, (size_t)count);
        visit += used ? (uint64_t)(used - from) + 1 : count;
        if (used) {
            decay_tile(density, (uint32_t)(used - density->is_used));
        }
    }
}

bool tg_density_save(const tg_density *density, tg_words *words) {
    bool ok = TG_PUSH(*words, density->used_count);
    for (uint32_t tile = 0; density->used_count && tile < tg_tile_count(density->world); tile++) {
        if (!density->is_used[tile]) {
            continue;
        }
        const tg_cells cells = tg_tile_cells(density->world, tile);
        ok = ok && TG_PUSH(*words, tile);
        for (int32_t y = cells.y0; y < cells.y1; y++) {
            for (int32_t x = cells.x0; x < cells.x1; x++) {
                ok = ok && TG_PUSH(*words, density->cells[tg_world_index(density->world, x, y)]);
            }
        }
    }
    return ok;
}

bool tg_density_load(tg_density *density, tg_word_reader *reader) {
    for (uint32_t left = tg_words_read_count(reader, 2); left && !reader->bad; left--) {
        if (!make_room(density)) {
            return false;
        }
        const uint32_t tile = tg_words_read_up_to(reader, tg_tile_count(density->world) - 1);
        const tg_cells cells = tg_tile_cells(density->world, tile);
        use_tile(density, tile);
        for (int32_t y = cells.y0; y < cells.y1; y++) {
            for (int32_t x = cells.x0; x < cells.x1; x++) {
                density->cells[tg_world_index(density->world, x, y)] =
                    (uint16_t)tg_words_read_up_to(reader, UINT16_MAX);
            }
        }
    }
    return true;
}
