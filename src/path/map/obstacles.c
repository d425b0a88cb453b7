#include "path/map/obstacles.h"

static int32_t cell_within(int64_t position, int32_t side) {
    return tg_clamp((int32_t)(position >> TG_FIXED_BITS), 0, side);
}

tg_cells tg_cells_around(const throng_world *world, tg_point centre, int64_t reach) {
    return (tg_cells){cell_within(centre.x - reach, world->width),
                      cell_within(centre.y - reach, world->height),
                      cell_within(centre.x + reach + TG_ONE, world->width),
                      cell_within(centre.y + reach + TG_ONE, world->height)};
}

static size_t block_count(const tg_obstacles *obstacles) {
    return (size_t)obstacles->across * (size_t)obstacles->down;
}

/* One pass of a counting sort: counts while there is no list, and fills it once there is. */
static void bin_circles(tg_obstacles *obstacles) {
    const throng_world *world = obstacles->world;
    for (size_t i = 0; i < world->circles.count; i++) {
        const tg_circle *circle = &world->circles.items[i];
        const tg_cells blocks = tg_blocks_of(
            tg_cells_around(world, circle->centre, (int64_t)circle->radius + obstacles->radius));
        for (int32_t y = blocks.y0; y < blocks.y1; y++) {
            for (int32_t x = blocks.x0; x < blocks.x1; x++) {
                size_t *start = &obstacles->circle_starts[y * obstacles->across + x];
                if (obstacles->circles) {
                    obstacles->circles[--*start] = (uint32_t)i;
                } else {
                    ++*start;
                }
            }
        }
    }
}

static bool index_circles(tg_obstacles *obstacles) {
    const size_t blocks = block_count(obstacles);
    obstacles->circle_starts = tg_allocate(blocks + 1, sizeof(size_t));
    if (!obstacles->circle_starts) {
        return false;
    }
    bin_circles(obstacles);
    for (size_t i = 1; i <= blocks; i++) {
        obstacles->circle_starts[i] += obstacles->circle_starts[i - 1];
    }
    obstacles->circles = tg_allocate(obstacles->circle_starts[blocks], sizeof(uint32_t));
    if (!obstacles->circles) {
        return false;
    }
    bin_circles(obstacles);
    return true;
}

bool tg_obstacles_init(tg_obstacles *obstacles, const throng_world *world, tg_fixed radius) {
    const tg_cells blocks = tg_blocks_of((tg_cells){0, 0, world->width, world->height});
    *obstacles =
        (tg_obstacles){.world = world, .radius = radius, .across = blocks.x1, .down = blocks.y1};
    obstacles->filled = tg_allocate(block_count(obstacles), 1);
    obstacles->filled_before =
        tg_allocate(((size_t)blocks.x1 + 1) * ((size_t)blocks.y1 + 1), sizeof(uint32_t));
    return obstacles->filled && obstacles->filled_before &&
           tg_bitgrid_init(&obstacles->solid, world->width, world->height) &&
           (!world->circles.count || index_circles(obstacles));
}

void tg_obstacles_free(tg_obstacles *obstacles) {
    tg_bitgrid_free(&obstacles->solid);
    tg_free(obstacles->filled);
    tg_free(obstacles->filled_before);
    tg_free(obstacles->circle_starts);
    tg_free(obstacles->circles);
}

/* A bit for each of up to 64 cells, and set bits after them. */
static uint64_t pack_cells(const uint8_t *cells, int32_t count) {
    _Static_assert((TG_CELL_WALL | TG_CELL_OCCUPIED) == 3, "a cell's two low bits make it solid");
    uint64_t bits = count < TG_WORD_BITS ? UINT64_MAX << count : 0;
    int32_t i = 0;
    for (; i + 8 <= count; i += 8) {
        const uint64_t eight = tg_load_word(cells + i);
        bits |= (((eight | eight >> 1) & 0x0101010101010101U) * 0x0102040810204080U) >> 56 << i;
    }
    for (; i < count; i++) {
        bits |= (uint64_t)((cells[i] & 3) != 0) << i;
    }
    return bits;
}

static bool block_is_filled(const tg_obstacles *obstacles, int32_t column, int32_t row) {
    const size_t *starts = obstacles->circle_starts;
    const int32_t index = row * obstacles->across + column;
    const int32_t x = column * TG_BLOCK;
    const int32_t width = tg_min(TG_BLOCK, obstacles->world->width - x);
    const int32_t bottom = tg_min((row + 1) * TG_BLOCK, obstacles->world->height);
    bool filled = starts && starts[index] != starts[index + 1];
    for (int32_t y = row * TG_BLOCK; y < bottom && !filled; y++) {
        filled = tg_bits_any(tg_bitplane_line(&obstacles->solid.rows, y), x, width);
    }
    return filled;
}

static void read_cells(tg_obstacles *obstacles, tg_cells cells) {
    const throng_world *world = obstacles->world;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0 & -TG_WORD_BITS; x < cells.x1; x += TG_WORD_BITS) {
            const size_t first = tg_world_index(world, x, y);
            const int32_t count = tg_min(TG_WORD_BITS, world->width - x);
            uint64_t solid = pack_cells(world->cells + first, count);
            for (int32_t i = 0; world->costs && i < count; i++) {
                solid |= (uint64_t)(world->costs[first + (size_t)i] == TG_COST_NEVER) << i;
            }
            tg_bitgrid_put(&obstacles->solid, x / TG_WORD_BITS, y, solid);
        }
    }
}

void tg_obstacles_read(tg_obstacles *obstacles, tg_cells cells) {
    read_cells(obstacles, cells);
    const tg_cells blocks = tg_blocks_of(cells);
    for (int32_t row = blocks.y0; row < blocks.y1; row++) {
        for (int32_t column = blocks.x0; column < blocks.x1; column++) {
            uint8_t *filled = &obstacles->filled[row * obstacles->across + column];
            if (*filled != block_is_filled(obstacles, column, row)) {
                *filled = !*filled;
                obstacles->stale_row = tg_min(obstacles->stale_row, row);
            }
        }
    }
}

void tg_obstacles_total(tg_obstacles *obstacles) {
    const ptrdiff_t across = obstacles->across;
    for (int32_t row = obstacles->stale_row; row < obstacles->down; row++) {
        const uint8_t *filled = obstacles->filled + row * across;
        uint32_t *above = obstacles->filled_before + row * (across + 1) + 1;
        uint32_t in_row = 0;
        for (ptrdiff_t column = 0; column < across; column++) {
            in_row += filled[column];
            above[across + 1 + column] = above[column] + in_row;
        }
    }
    obstacles->stale_row = obstacles->down;
}
