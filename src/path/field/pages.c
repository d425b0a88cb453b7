/* The memory of a flow field: a page for each tile that it covers. */
#include "path/field/state.h"

static bool resize(void *owner, size_t size) {
    void *items;
    memcpy(&items, owner, sizeof items);
    items = tg_resize(items, size);
    if (items) {
        memcpy(owner, &items, sizeof items);
    }
    return items != NULL;
}

static bool reserve_tolls(tg_field_tolls *tolls, size_t slots) {
    return resize(&tolls->nodes, slots * sizeof *tolls->nodes) &&
           resize(&tolls->paid, slots * sizeof *tolls->paid);
}

/* For all that are wanted, so that it seldom moves. */
static bool reserve_pages(tg_field *field) {
    const size_t slots = (field->tiles.capacity + 1) * TG_FIELD_PAGE;
    if (!resize(&field->words, slots * sizeof *field->words) ||
        !resize(&field->values, slots * sizeof *field->values) || !resize(&field->ground, slots) ||
        !resize(&field->costs, slots) ||
        (field->tolls.in_tile && !reserve_tolls(&field->tolls, slots))) {
        return false;
    }
    field->slot_room = slots;
    return true;
}

static void clear_tolls(tg_field_tolls *tolls, size_t first, size_t count) {
    memset(tolls->nodes + first, 0, count * sizeof *tolls->nodes);
    memset(tolls->paid + first, 0, count * sizeof *tolls->paid);
}

static bool add_blank_page(tg_field *field, size_t first) {
    if (first + TG_FIELD_PAGE > field->slot_room && !reserve_pages(field)) {
        return false;
    }
    memset(field->words + first, 0xff, TG_FIELD_PAGE * sizeof *field->words);
    memset(field->values + first, 0xff, TG_FIELD_PAGE * sizeof *field->values);
    memset(field->ground + first, TG_GROUND_SOLID, TG_FIELD_PAGE);
    memset(field->costs + first, TG_COST_ONE, TG_FIELD_PAGE);
    if (field->tolls.in_tile) {
        clear_tolls(&field->tolls, first, TG_FIELD_PAGE);
    }
    return true;
}

static size_t directory_size(const tg_field *field) {
    return (size_t)field->stride * ((size_t)tg_field_tiles_along(field->height) + 2);
}

bool tg_field_begin_pages(tg_field *field) {
    field->stride = tg_field_tiles_along(field->width) + 2;
    field->directory = tg_allocate(directory_size(field), sizeof *field->directory);
    field->is_wanted = tg_allocate(directory_size(field), sizeof *field->is_wanted);
    return field->directory && field->is_wanted && add_blank_page(field, 0);
}

bool tg_field_add_page(tg_field *field) {
    const size_t first = tg_field_slot_count(field);
    if (!add_blank_page(field, first)) {
        return false;
    }
    const tg_cells nodes = tg_field_page_nodes(field, field->page_count++);
    field->directory[tg_field_tile_at(field, nodes.x0, nodes.y0)] = (uint32_t)first;
    return true;
}

bool tg_field_make_tolls(tg_field *field) {
    tg_field_tolls *tolls = &field->tolls;
    if (!tolls->nodes && !tolls->paid) {
        tolls->nodes = tg_allocate(field->slot_room, sizeof *tolls->nodes);
        tolls->paid = tg_allocate(field->slot_room, sizeof *tolls->paid);
    }
    if (!tolls->in_tile && tolls->nodes && tolls->paid) {
        tolls->in_tile = tg_allocate(tg_tile_count(field->map->world), sizeof *tolls->in_tile);
    }
    field->failed |= !tolls->in_tile;
    return !field->failed;
}

void tg_field_walk_pages(tg_walk *walk, tg_field *field) {
    const size_t used = tg_field_slot_count(field);
    const size_t room = field->slot_room;
    tg_walk_block(walk, &field->words, used * sizeof(uint32_t), room * sizeof(uint32_t));
    tg_walk_block(walk, &field->values, used * sizeof(uint32_t), room * sizeof(uint32_t));
    tg_walk_block(walk, &field->ground, used, room);
    tg_walk_block(walk, &field->costs, used, room);
    tg_walk_block(walk, &field->tolls.nodes, used * sizeof(uint16_t), room * sizeof(uint16_t));
    tg_walk_block(walk, &field->tolls.paid, used * sizeof(uint32_t), room * sizeof(uint32_t));
    TG_WALK_ITEMS(walk, field->directory, directory_size(field));
    TG_WALK_ITEMS(walk, field->is_wanted, directory_size(field));
    TG_WALK_ARRAY(walk, field->tiles);
}

bool tg_field_cover(tg_field *field, tg_cells nodes) {
    nodes = tg_world_clip(field->map->world, nodes, 0);
    for (int32_t y = nodes.y0 & -TG_FIELD_TILE; y < nodes.y1; y += TG_FIELD_TILE) {
        for (int32_t x = nodes.x0 & -TG_FIELD_TILE; x < nodes.x1; x += TG_FIELD_TILE) {
            if (tg_field_covers(field, x, y)) {
                continue;
            }
            if (!TG_PUSH(field->tiles, tg_node_at(x, y))) {
                return false;
            }
            field->is_wanted[tg_field_tile_at(field, x, y)] = true;
            field->settled = false;
        }
    }
    return true;
}

bool tg_field_covers(const tg_field *field, int32_t x, int32_t y) {
    return field->is_wanted[tg_field_tile_at(field, x, y)];
}

bool tg_field_covers_all(const tg_field *field) {
    return field->tiles.count ==
           (size_t)tg_field_tiles_along(field->width) * (size_t)tg_field_tiles_along(field->height);
}

size_t tg_field_tile_count(const tg_field *field) {
    return field->tiles.count;
}

uint32_t tg_field_page_count(const tg_field *field) {
    return field->page_count;
}

tg_cells tg_field_page_nodes(const tg_field *field, uint32_t page) {
    const int32_t x = tg_node_x(field->tiles.items[page]);
    const int32_t y = tg_node_y(field->tiles.items[page]);
    return (tg_cells){x, y, tg_min(x + TG_FIELD_TILE, field->width),
                      tg_min(y + TG_FIELD_TILE, field->height)};
}

const uint32_t *tg_field_words(const tg_field *field) {
    return field->words + TG_FIELD_PAGE;
}

uint32_t tg_field_word(const tg_field *field, int32_t x, int32_t y) {
    return field->words[tg_field_slot(field, x, y)];
}
