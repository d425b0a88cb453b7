/* What crowds add to the cost of a flow field's nodes: the time that they would take from one who
 * went through them (Treuille, Cooper and Popović, Continuum Crowds, 2006). */
#include "path/field/state.h"

enum {
    /* At full density. It goes with the square, so a few that brush past each other cost nothing.
     */
    JAM_TOLL = 8 * TG_TOLL_ONE,
    MOST_DENSITY = 2 * TG_DENSITY_FULL,
    /* A toll must change by one part in so many, and a little more, so a steady crowd is no work.
     */
    TOLERANCE = 8,
    SLACK = TG_TOLL_ONE / 4,
    TILES_PER_NODE = 128, /* empty ones that are passed over for the price of one expansion */
    CELLS_PER_NODE = 16
};

static int32_t density_at(const tg_field *field, int32_t x, int32_t y) {
    const tg_density *density = field->tolls.density;
    const uint16_t *row = &density->cells[tg_world_index(density->world, 0, y)];
    if (field->map->origin) {
        return row[x];
    }
    const uint16_t *above = y ? row - field->width : row;
    const int32_t left = x - (x > 0);
    return (row[x] + row[left] + above[x] + above[left]) / 4;
}

static int32_t toll_at(const tg_field *field, int32_t x, int32_t y) {
    const int64_t density = tg_min(density_at(field, x, y), MOST_DENSITY);
    const int32_t toll =
        (int32_t)(density * density * JAM_TOLL / TG_DENSITY_FULL / TG_DENSITY_FULL);
    return tg_min(toll * field->tolls.weight / TG_WEIGHT_ONE, TG_MOST_TOLL);
}

/* Gives how many nodes it changed. */
static uint32_t weigh_tile(tg_field *field, uint32_t tile, bool crowded) {
    tg_field_tolls *tolls = &field->tolls;
    const tg_cells cells = tg_tile_cells(field->map->world, tile);
    if (!tg_field_has_page(field, cells.x0, cells.y0)) {
        return 0;
    }
    uint32_t changed = 0;
    int32_t any = 0;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            const ptrdiff_t slot = tg_field_slot(field, x, y);
            const int32_t old = tolls->nodes[slot];
            const int32_t now = crowded && !field->ground[slot] ? toll_at(field, x, y) : 0;
            if (abs(now - old) * TOLERANCE > SLACK + old || (old && !now)) {
                tolls->nodes[slot] = (uint16_t)now;
                tg_field_note_toll(field, x, y);
                changed++;
            }
            any |= tolls->nodes[slot];
        }
    }
    tolls->tile_count += (uint32_t)((any != 0) - tolls->in_tile[tile]);
    tolls->in_tile[tile] = any != 0;
    return changed;
}

uint64_t tg_field_weigh_tiles(tg_field *field) {
    tg_field_tolls *tolls = &field->tolls;
    const tg_density *density = tolls->density;
    for (int32_t passed = 0; passed < TILES_PER_NODE && tolls->tiles_left; passed++) {
        const uint32_t tile = --tolls->tiles_left;
        const bool crowded = density && density->used_count && density->is_used[tile];
        if (crowded || tolls->in_tile[tile]) {
            return TG_DENSITY_TILE * TG_DENSITY_TILE / CELLS_PER_NODE +
                   weigh_tile(field, tile, crowded) / 2;
        }
    }
    return 1;
}

void tg_field_weigh_crowds(tg_field *field, const tg_density *density, int32_t weight) {
    TG_ASSERT(weight > 0 && weight <= TG_MOST_FIELD_WEIGHT);
    field->tolls.density = density;
    field->tolls.weight = weight;
}

void tg_field_reweigh(tg_field *field) {
    tg_field_tolls *tolls = &field->tolls;
    tolls->wanted = tolls->density && (tolls->density->used_count || tolls->tile_count);
}

bool tg_field_is_weighing(const tg_field *field) {
    return field->tolls.wanted || (field->settled && tg_field_is_busy(field));
}

uint32_t tg_field_toll_ahead(const tg_field *field, int32_t x, int32_t y) {
    return field->tolls.in_tile
               ? field->tolls.paid[tg_field_slot(field, x, y)] >> TG_FIELD_VALUE_BITS
               : 0;
}
