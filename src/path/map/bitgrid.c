#include "path/map/bitgrid.h"

static bool init_plane(tg_bitplane *plane, int32_t length, int32_t lines) {
    /* A word of padding before a line, and two after it for a window that starts at its end. */
    const size_t stride = ((size_t)(length + TG_WORD_BITS - 1) / TG_WORD_BITS + 3) * 8;
    const size_t size = stride * (size_t)(lines + 2);
    plane->block = tg_resize(NULL, size);
    if (!plane->block) {
        return false;
    }
    memset(plane->block, 0xff, size);
    plane->stride = (ptrdiff_t)stride;
    plane->origin = plane->block + stride + 8;
    for (int32_t i = 0; i < lines; i++) {
        uint8_t *line = plane->origin + i * plane->stride;
        memset(line, 0, (size_t)length / 8);
        line[length / 8] = (uint8_t)(0xff << (length % 8));
    }
    return true;
}

bool tg_bitgrid_init(tg_bitgrid *grid, int32_t width, int32_t height) {
    *grid = (tg_bitgrid){.words = (width + TG_WORD_BITS - 1) / TG_WORD_BITS};
    return init_plane(&grid->rows, width, height) && init_plane(&grid->columns, height, width);
}

void tg_bitgrid_free(tg_bitgrid *grid) {
    tg_free(grid->rows.block);
    tg_free(grid->columns.block);
}

uint64_t tg_bitgrid_put(tg_bitgrid *grid, int32_t word, int32_t y, uint64_t bits) {
    const uint64_t changed = tg_bitgrid_word(grid, word, y) ^ bits;
    if (!changed) {
        return 0;
    }
    uint8_t *bytes = grid->rows.origin + y * grid->rows.stride + (ptrdiff_t)word * 8;
    for (int i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(bits >> (8 * i));
    }
    const ptrdiff_t stride = grid->columns.stride;
    uint8_t *column = grid->columns.origin + stride * word * TG_WORD_BITS + y / 8;
    for (uint64_t left = changed; left; left &= left - 1) {
        column[tg_lowest_bit(left) * stride] ^= (uint8_t)(1 << (y % 8));
    }
    return changed;
}
