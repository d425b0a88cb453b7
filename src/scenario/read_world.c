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

/* A picture that is written out in the scenario, as a list of rows. */
typedef struct picture {
    const char *expected;
    size_t (*row_width)(const tg_node *row);
    tg_read_fn *read_row;
} picture;

static throng_status read_picture(const tg_value *value, const picture *form, uint32_t *width,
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
    *width = (uint32_t)first_width;
    const tg_items rows = {TG_NODE_LIST, form->expected, first_width, form->read_row, NULL};
    return tg_read_items(value, &rows, (void *)bytes, height);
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
    static const picture form = {"a list of rows in quotes, such as '..##..'", text_width,
                                 read_cell_row};
    return read_picture(value, &form, &world->width, &world->height, &world->cells);
}

static throng_status read_map(const tg_value *value, throng_world_def *world) {
    return tg_read_path(value, (void *)&world->map);
}

/* Exactly one key gives the ground. One from an override displaces the file's. */
static throng_status read_ground(const tg_value *value, throng_world_def *world) {
    static const char *const keys[] = {"map", "size", "cells"};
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

static throng_status read_generator(const tg_value *value, void *out) {
    static const char *const names[] = {"none", "maze", "rooms", "scatter", NULL};
    return tg_read_choice(value, names, out);
}

static throng_status read_walls(const tg_value *value, void *out) {
    static const tg_items items = {TG_NODE_LIST, "a list of rects", sizeof(throng_rect),
                                   tg_read_rect, NULL};
    throng_world_def *world = out;
    return tg_read_items(value, &items, (void *)&world->walls, &world->wall_count);
}

static throng_status read_circles(const tg_value *value, void *out) {
    static const tg_items items = {TG_NODE_LIST, "a list of circles", sizeof(throng_circle),
                                   tg_read_circle, NULL};
    throng_world_def *world = out;
    return tg_read_items(value, &items, (void *)&world->circles, &world->circle_count);
}

static throng_status read_zone(const tg_value *value, void *out) {
    throng_zone_def *zone = out;
    *zone = throng_default_zone();
    zone->name = value->key->text;
    return tg_read_rect(value, &zone->rect);
}

static throng_status read_zones(const tg_value *value, void *out) {
    static const tg_items items = {TG_NODE_MAP, "a map of names to rects", sizeof(throng_zone_def),
                                   read_zone, NULL};
    throng_world_def *world = out;
    return tg_read_items(value, &items, (void *)&world->zones, &world->zone_count);
}

static throng_status read_layer(const tg_value *value, void *out) {
    static const picture form = {"an image file, or a list of rows such as [[0, 255], [64, 128]]",
                                 list_width, read_grey_row};
    throng_layer_def *layer = out;
    *layer = throng_default_layer();
    layer->name = value->key->text;
    return value->node->type == TG_NODE_SCALAR
               ? tg_read_path(value, (void *)&layer->file)
               : read_picture(value, &form, &layer->width, &layer->height, &layer->pixels);
}

static throng_status read_layers(const tg_value *value, void *out) {
    static const tg_items items = {TG_NODE_MAP, "a map of names to images",
                                   sizeof(throng_layer_def), read_layer, NULL};
    throng_world_def *world = out;
    return tg_read_items(value, &items, (void *)&world->layers, &world->layer_count);
}

static throng_status read_costs(const tg_value *value, throng_zone_def *zones) {
    if (value->node->type != TG_NODE_MAP) {
        return TG_FAIL_EXPECTED(value, "a map of zones to factors, such as {mud: 3}");
    }
    for (uint32_t i = 0; i < value->node->count; i++) {
        const tg_value cost = tg_value_item(value, i);
        TG_TRY(tg_check_split_number(&cost));
        uint32_t zone = 0;
        TG_TRY(tg_find_zone(&cost, cost.key->text, &zone));
        if (cost.node->type != TG_NODE_NULL || !*cost.node->text) {
            TG_TRY(tg_read_number(&cost, &zones[zone].cost));
        }
    }
    return THRONG_OK;
}

#define AT(member) offsetof(throng_world_def, member)
static const tg_field world_fields[] = {{"size", NULL, 0},
                                        {"map", NULL, 0},
                                        {"cells", NULL, 0},
                                        {"collision", tg_read_name, AT(collision)},
                                        {"threshold", tg_read_whole, AT(threshold)},
                                        {"generate", read_generator, AT(generate)},
                                        {"seed", tg_read_whole, AT(seed)},
                                        {"corridor", tg_read_whole, AT(corridor)},
                                        {"room", tg_read_whole, AT(room)},
                                        {"density", tg_read_number, AT(density)},
                                        {"walls", read_walls, 0},
                                        {"circles", read_circles, 0},
                                        {"zones", read_zones, 0},
                                        {"layers", read_layers, 0},
                                        {"costs", NULL, 0},
                                        {0}};

throng_status tg_read_world(const tg_value *value, void *out) {
    throng_world_def *world = tg_arena_allocate(value->reader->arena, 1, sizeof *world);
    if (!world) {
        return TG_FAIL_READER_MEMORY(value);
    }
    *world = throng_default_world();
    ((throng_sim_def *)out)->world = value->reader->world = world;
    TG_TRY(read_ground(value, world));
    TG_TRY(tg_read_fields(value, world_fields, world));
    if (!world->map && !world->width) {
        return TG_FAIL_VALUE(value, "needs a map, or a size such as [64, 48]");
    }
    tg_value costs;
    return tg_value_find(value, "costs", &costs)
               ? read_costs(&costs, (throng_zone_def *)world->zones)
               : THRONG_OK;
}
