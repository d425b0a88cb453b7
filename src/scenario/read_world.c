/* The `world` of a scenario. */
#include "scenario/reader.h"
#include "world/map.h"

static throng_status read_size(const tg_value *value, throng_world_def *world) {
    uint32_t *sides[] = {&world->width, &world->height, &world->depth};
    const uint32_t count = value->node->count;
    if (value->node->type == TG_NODE_LIST) {
        TG_TRY(tg_check_commas(value, 2));
        TG_TRY(tg_check_commas(value, 3));
    }
    if (value->node->type != TG_NODE_LIST || count < 2 || count > 3) {
        return TG_FAIL_EXPECTED(value, "[w, h], or [w, h, d] for a 3D world");
    }
    for (uint32_t i = 0; i < count; i++) {
        const tg_value side = tg_value_item(value, i);
        TG_TRY(tg_read_whole(&side, sides[i]));
        if (*sides[i] < 1 || *sides[i] > TG_MAX_WORLD_SIDE) {
            return TG_FAIL_ABOUT(&side, false,
                                 "the world has a side of %u cells; each must be 1 to %d",
                                 *sides[i], TG_MAX_WORLD_SIDE);
        }
    }
    return THRONG_OK;
}

/* An image that is written out in the scenario, as a list of rows. */
typedef struct image_syntax {
    const char *expected;
    size_t (*row_width)(const tg_node *row);
    tg_read_fn *read_row;
} image_syntax;

static throng_status read_image(const tg_value *value, const image_syntax *form, uint32_t *width,
                                uint32_t *height, const uint8_t **bytes) {
    if (value->node->type != TG_NODE_LIST || !value->node->count) {
        return TG_FAIL_EXPECTED(value, form->expected);
    }
    const size_t first_width = form->row_width(value->node->entries[0].value);
    for (uint32_t y = 0; y < value->node->count; y++) {
        const tg_value row = tg_value_item(value, y);
        const size_t row_width = form->row_width(row.node);
        if (!row_width) {
            return TG_FAIL_EXPECTED(value, form->expected);
        }
        if (row_width != first_width) {
            return TG_FAIL_VALUE(&row, "is %zu wide, but the first row is %zu", row_width,
                                 first_width);
        }
    }
    uint8_t *rows = tg_arena_allocate(value->reader->arena, value->node->count, first_width);
    if (!rows) {
        return TG_FAIL_READER_MEMORY(value);
    }
    *width = (uint32_t)first_width;
    *height = value->node->count;
    *bytes = rows;
    for (uint32_t y = 0; y < value->node->count; y++) {
        const tg_value row = tg_value_item(value, y);
        TG_TRY(form->read_row(&row, rows + y * first_width));
    }
    return THRONG_OK;
}

static size_t text_width(const tg_node *row) {
    return strlen(row->text);
}

static throng_status read_cell_row(const tg_value *row, void *out) {
    uint8_t *cells = out;
    const char *text = row->node->text;
    for (size_t x = 0; text[x]; x++) {
        if (!strchr(".#@", text[x])) {
            return TG_FAIL_EXPECTED(row, "a row of '.' for free cells and '#' or '@' for walls");
        }
        cells[x] = text[x] != '.';
    }
    return THRONG_OK;
}

static size_t list_width(const tg_node *row) {
    return row->type == TG_NODE_LIST ? row->count : 0;
}

static throng_status read_grey_row(const tg_value *row, void *out) {
    uint8_t *pixels = out;
    for (uint32_t x = 0; x < row->node->count; x++) {
        const tg_value pixel = tg_value_item(row, x);
        uint32_t grey = 0;
        TG_TRY(tg_read_whole(&pixel, &grey));
        if (grey > UINT8_MAX) {
            return TG_FAIL_EXPECTED(&pixel, "0 to 255");
        }
        pixels[x] = (uint8_t)grey;
    }
    return THRONG_OK;
}

static throng_status read_cells(const tg_value *value, throng_world_def *world) {
    static const image_syntax form = {"a list of rows in quotes, such as '..##..'", text_width,
                                      read_cell_row};
    return read_image(value, &form, &world->width, &world->height, &world->cells);
}

static throng_status read_map(const tg_value *value, throng_world_def *world) {
    return tg_read_member(value, TG_MEMBER_OF(world, map), world);
}

/* Exactly one key gives the terrain. One from an override displaces the file's. */
static throng_status read_terrain(const tg_value *value, throng_world_def *world) {
    const char *const keys[] = {TG_KEY_OF(world, map), TG_KEY_OF(world, width),
                                TG_KEY_OF(world, cells)};
    static throng_status (*const readers[])(const tg_value *,
                                            throng_world_def *) = {read_map, read_size, read_cells};
    tg_value chosen = {0};
    size_t choice = 0;
    for (size_t i = 0; i < TG_COUNT_OF(keys); i++) {
        tg_value other;
        if (!tg_value_find(value, keys[i], &other)) {
            continue;
        }
        if (chosen.node && !chosen.node->origin->override == !other.node->origin->override) {
            return TG_FAIL_ABOUT(&other, false, "the world has both '%s' and '%s'; give one",
                                 keys[choice], keys[i]);
        }
        if (!chosen.node || other.node->origin->override) {
            chosen = other;
            choice = i;
        }
    }
    return chosen.node ? readers[choice](&chosen, world) : THRONG_OK;
}

throng_status tg_read_zone(const tg_value *value, void *out) {
    return tg_read_member(value, TG_MEMBER_OF(zone, rect), out);
}

static throng_status read_picture(const tg_value *value, throng_layer_def *layer) {
    static const image_syntax form = {
        "an image file, or a list of rows such as [[0, 255], [64, 128]]", list_width,
        read_grey_row};
    return value->node->type == TG_NODE_SCALAR
               ? tg_read_member(value, TG_MEMBER_OF(layer, file), layer)
               : read_image(value, &form, &layer->width, &layer->height, &layer->pixels);
}

static throng_status read_layer_start(const tg_value *value, void *out) {
    throng_layer_def *layer = out;
    if (tg_has_comma_in_number(value->node->text)) {
        return tg_read_number(value, &layer->start);
    }
    return tg_node_number(value->node, &layer->start) ? THRONG_OK : read_picture(value, layer);
}

throng_status tg_read_layer(const tg_value *value, void *out) {
    static const tg_syntax syntax = {
        &tg_layer_record, .special = {{offsetof(throng_layer_def, start), read_layer_start}}};
    throng_layer_def *layer = out;
    layer->living = value->node->type == TG_NODE_MAP;
    return layer->living ? tg_read_keys(value, &syntax, layer) : read_picture(value, layer);
}

static throng_status read_factor(const tg_value *value, double *cost) {
    if (tg_same_ignoring_case(value->node->text, "never")) {
        *cost = THRONG_NEVER;
        return THRONG_OK;
    }
    const bool is_word = *value->node->text && !tg_is_digit(*value->node->text) &&
                         !tg_node_number(value->node, cost);
    if (!is_word) {
        TG_TRY(tg_read_number(value, cost));
    }
    return is_word || *cost == THRONG_NEVER
               ? TG_FAIL_EXPECTED(value, "a number from 1 to 15, or 'never'")
               : THRONG_OK;
}

throng_status tg_read_cost(const tg_value *value, void *out) {
    return read_factor(value, &((throng_cost_def *)out)->cost);
}

throng_status tg_read_one_way(const tg_value *value, void *out) {
    return tg_read_member(value, TG_MEMBER_OF(one_way, heading), out);
}

throng_status tg_read_link(const tg_value *value, void *out) {
    TG_TRY(tg_read_keys(value, &(tg_syntax){.record = &tg_link_record}, out));
    const char *const ends[] = {TG_KEY_OF(link, from), TG_KEY_OF(link, to)};
    for (size_t i = 0; i < TG_COUNT_OF(ends); i++) {
        if (!tg_value_find(value, ends[i], NULL)) {
            return TG_FAIL_VALUE(value, "needs '%s', a point", ends[i]);
        }
    }
    return THRONG_OK;
}

static throng_status read_costs(const tg_value *value, throng_zone_def *zones) {
    if (value->node->type != TG_NODE_MAP) {
        return TG_FAIL_EXPECTED(value, "a map of zones to factors, such as {mud: 3}");
    }
    for (uint32_t i = 0; i < value->node->count; i++) {
        const tg_value cost = tg_value_item(value, i);
        TG_TRY(tg_check_split_value(&cost));
        uint32_t zone = 0;
        TG_TRY(tg_find_zone(&cost, cost.key->text, &zone));
        if (!tg_value_is_default(&cost)) {
            TG_TRY(read_factor(&cost, &zones[zone].cost));
        }
    }
    return THRONG_OK;
}

throng_status tg_read_world(const tg_value *value, void *out) {
    static const tg_syntax syntax = {&tg_world_record,
                                     {{offsetof(throng_world_def, map), NULL},
                                      {offsetof(throng_world_def, width), NULL},
                                      {offsetof(throng_world_def, cells), NULL}},
                                     "costs"};
    throng_world_def *world = out;
    value->reader->world = world;
    TG_TRY(read_terrain(value, world));
    TG_TRY(tg_read_keys(value, &syntax, world));
    if (!world->map && !world->width) {
        return TG_FAIL_VALUE(value, "needs a map, or a size such as [64, 48]");
    }
    tg_value costs;
    return tg_value_find(value, syntax.extra_key, &costs)
               ? read_costs(&costs, (throng_zone_def *)world->zones)
               : THRONG_OK;
}
