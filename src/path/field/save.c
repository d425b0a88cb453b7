/* A flow field as words: a header, the goals, the queue, the tiles, their pages, and the tolls. */
#include "path/field/state.h"

enum {
    BOX_WORDS = 6,
    BYTES_PER_WORD = 4
};

static bool save_header(const tg_field *field, tg_words *words) {
    const uint32_t header[] = {(uint32_t)field->width,
                               (uint32_t)field->height,
                               (uint32_t)tg_navmap_radius(field->map),
                               field->goals_moved,
                               field->settled,
                               field->urgent,
                               (uint32_t)field->goals.count};
    bool ok = tg_words_append(words, header, TG_COUNT_OF(header));
    for (size_t i = 0; ok && i < field->goals.count; i++) {
        ok = tg_words_append_point(words, field->goals.items[i].low) &&
             tg_words_append_point(words, field->goals.items[i].high);
    }
    return ok;
}

static bool load_header(tg_field *field, tg_word_reader *reader) {
    reader->bad |= tg_words_read(reader) != (uint32_t)field->width;
    reader->bad |= tg_words_read(reader) != (uint32_t)field->height;
    reader->bad |= tg_words_read(reader) != (uint32_t)tg_navmap_radius(field->map);
    field->goals_moved = tg_words_read_up_to(reader, 1);
    field->settled = tg_words_read_up_to(reader, 1);
    field->urgent = tg_words_read_up_to(reader, 1);
    for (uint32_t left = tg_words_read_count(reader, BOX_WORDS); left; left--) {
        tg_box box;
        box.low = tg_words_read_point(reader);
        box.high = tg_words_read_point(reader);
        if (!TG_PUSH(field->goals, box)) {
            return false;
        }
    }
    return true;
}

static bool save_entry(tg_words *words, uint32_t rank, uint32_t node) {
    return TG_PUSH(*words, rank) && TG_PUSH(*words, node);
}

static bool save_queue(const tg_field_queue *queue, tg_words *words) {
    bool ok = TG_PUSH(*words, queue->rank) && TG_PUSH(*words, (uint32_t)queue->waiting);
    for (uint32_t ahead = 0; ahead < TG_FIELD_BUCKETS; ahead++) {
        const tg_words *bucket = &queue->buckets[(queue->rank + ahead) % TG_FIELD_BUCKETS];
        for (size_t i = ahead ? 0 : queue->taken; ok && i < bucket->count; i++) {
            ok = save_entry(words, queue->rank + ahead, bucket->items[i]);
        }
    }
    ok = ok && TG_PUSH(*words, (uint32_t)queue->far.count);
    for (size_t i = 0; ok && i < queue->far.count; i++) {
        ok = save_entry(words, (uint32_t)queue->far.items[i].key, queue->far.items[i].node);
    }
    return ok;
}

static bool load_entries(tg_field *field, tg_word_reader *reader, bool far) {
    for (uint32_t left = tg_words_read_count(reader, 2); left; left--) {
        const uint32_t rank = tg_words_read(reader);
        const uint32_t node = tg_words_read(reader);
        reader->bad |= rank < field->queue.rank || tg_node_x(node) >= field->width ||
                       tg_node_y(node) >= field->height;
        if (!(far ? tg_heap_push(&field->queue.far, (tg_heap_entry){rank, 0, node})
                  : tg_field_queue_add(&field->queue, rank, node))) {
            return false;
        }
    }
    return true;
}

static bool load_queue(tg_field *field, tg_word_reader *reader) {
    field->queue.rank = tg_words_read(reader);
    return load_entries(field, reader, false) && load_entries(field, reader, true);
}

static bool save_bytes(const uint8_t *bytes, int32_t count, tg_words *words) {
    bool ok = true;
    for (int32_t first = 0; ok && first < count; first += BYTES_PER_WORD) {
        uint32_t packed = 0;
        for (int32_t i = 0; i < tg_min(BYTES_PER_WORD, count - first); i++) {
            packed |= (uint32_t)bytes[first + i] << (8 * i);
        }
        ok = TG_PUSH(*words, packed);
    }
    return ok;
}

static void load_bytes(uint8_t *bytes, int32_t count, tg_word_reader *reader) {
    uint32_t packed = 0;
    for (int32_t i = 0; i < count; i++) {
        packed = i % BYTES_PER_WORD ? packed >> 8 : tg_words_read(reader);
        bytes[i] = (uint8_t)packed;
    }
}

static void load_words(uint32_t *words, int32_t count, tg_word_reader *reader) {
    for (int32_t i = 0; i < count; i++) {
        words[i] = tg_words_read(reader);
    }
}

static bool save_nodes(const tg_words *nodes, tg_words *words) {
    return TG_PUSH(*words, (uint32_t)nodes->count) &&
           tg_words_append(words, nodes->items, nodes->count);
}

static bool save_tiles(const tg_field *field, tg_words *words) {
    const uint32_t counts[] = {field->page_count, field->next_page, field->end_page,
                               (uint32_t)field->sweep_page, (uint32_t)field->sweep_end};
    return save_nodes(&field->cover, words) && save_nodes(&field->tiles, words) &&
           tg_words_append(words, counts, TG_COUNT_OF(counts));
}

static tg_cells load_node(const tg_field *field, tg_word_reader *reader) {
    const tg_node node = tg_words_read(reader);
    const int32_t x = tg_node_x(node);
    const int32_t y = tg_node_y(node);
    reader->bad |= x >= field->width || y >= field->height;
    return reader->bad ? (tg_cells){0, 0, 1, 1} : (tg_cells){x, y, x + 1, y + 1};
}

static bool load_tiles(tg_field *field, tg_word_reader *reader) {
    bool ok = true;
    for (uint32_t left = tg_words_read_count(reader, 1); ok && left; left--) {
        const tg_cells node = load_node(field, reader);
        field->is_covered[tg_world_index(field->map->world, node.x0, node.y0)] = 1;
        ok = TG_PUSH(field->cover, tg_node_at(node.x0, node.y0));
    }
    const bool settled = field->settled;
    for (uint32_t left = tg_words_read_count(reader, 1); ok && left; left--) {
        ok = tg_field_cover(field, load_node(field, reader));
    }
    field->settled = settled;
    const uint32_t pages = tg_words_read_up_to(reader, field->tiles.count);
    reader->bad |= pages > reader->left / TG_FIELD_PAGE;
    while (ok && !reader->bad && field->page_count < pages) {
        ok = tg_field_add_page(field);
    }
    field->next_page = tg_words_read_up_to(reader, pages);
    field->end_page = tg_words_read_up_to(reader, field->tiles.count);
    field->sweep_page = (int32_t)tg_words_read_up_to(reader, field->tiles.count);
    field->sweep_end = (int32_t)tg_words_read_up_to(reader, pages);
    return ok;
}

static bool save_pages(const tg_field *field, tg_words *words) {
    const size_t count = tg_field_slot_count(field) - TG_FIELD_PAGE;
    return tg_words_append(words, field->words + TG_FIELD_PAGE, count) &&
           tg_words_append(words, field->values + TG_FIELD_PAGE, count) &&
           save_bytes(field->ground + TG_FIELD_PAGE, (int32_t)count, words) &&
           save_bytes(field->costs + TG_FIELD_PAGE, (int32_t)count, words);
}

/* What lies beyond the map's edge must stay solid. */
static bool is_sound_page(const tg_field *field, uint32_t page) {
    const tg_cells nodes = tg_field_page_nodes(field, page);
    const ptrdiff_t first = tg_field_slot(field, nodes.x0, nodes.y0);
    bool sound = true;
    for (int32_t i = 0; i < TG_FIELD_PAGE; i++) {
        const uint8_t ground = field->ground[first + i];
        const bool inside =
            nodes.x0 + i % TG_FIELD_TILE < nodes.x1 && nodes.y0 + i / TG_FIELD_TILE < nodes.y1;
        sound &= inside
                     ? ground <= TG_GROUND_GOAL && field->costs[first + i] >= TG_COST_ONE
                     : ground == TG_GROUND_SOLID && field->values[first + i] == TG_FIELD_UNREACHED;
    }
    return sound;
}

static void load_pages(tg_field *field, tg_word_reader *reader) {
    const int32_t count = (int32_t)(tg_field_slot_count(field) - TG_FIELD_PAGE);
    load_words(field->words + TG_FIELD_PAGE, count, reader);
    load_words(field->values + TG_FIELD_PAGE, count, reader);
    load_bytes(field->ground + TG_FIELD_PAGE, count, reader);
    load_bytes(field->costs + TG_FIELD_PAGE, count, reader);
    for (uint32_t page = 0; page < field->page_count; page++) {
        reader->bad |= !is_sound_page(field, page);
    }
}

static bool save_tolls(const tg_field *field, tg_words *words) {
    const tg_field_tolls *tolls = &field->tolls;
    bool ok = TG_PUSH(*words, tolls->wanted) && TG_PUSH(*words, tolls->in_tile != NULL);
    if (!tolls->in_tile) {
        return ok;
    }
    ok = ok && TG_PUSH(*words, tolls->tiles_left) && TG_PUSH(*words, tolls->last_rank);
    for (size_t slot = TG_FIELD_PAGE; ok && slot < tg_field_slot_count(field); slot++) {
        ok = TG_PUSH(*words, tolls->paid[slot]) && TG_PUSH(*words, tolls->nodes[slot]);
    }
    return ok;
}

static void load_page_of_tolls(tg_field *field, uint32_t page, tg_word_reader *reader) {
    tg_field_tolls *tolls = &field->tolls;
    const tg_cells nodes = tg_field_page_nodes(field, page);
    const ptrdiff_t first = tg_field_slot(field, nodes.x0, nodes.y0);
    for (int32_t i = 0; i < TG_FIELD_PAGE; i++) {
        const int32_t x = nodes.x0 + i % TG_FIELD_TILE;
        const int32_t y = nodes.y0 + i / TG_FIELD_TILE;
        tolls->paid[first + i] = tg_words_read(reader);
        tolls->nodes[first + i] =
            (uint16_t)tg_words_read_up_to(reader, x < nodes.x1 && y < nodes.y1 ? TG_MOST_TOLL : 0);
        if (tolls->nodes[first + i]) {
            uint8_t *in_tile =
                &tolls->in_tile[(size_t)y / TG_DENSITY_TILE * tg_tile_columns(field->map->world) +
                                (size_t)x / TG_DENSITY_TILE];
            tolls->tile_count += !*in_tile;
            *in_tile = 1;
        }
    }
}

/* False without memory. */
static bool load_tolls(tg_field *field, tg_word_reader *reader) {
    tg_field_tolls *tolls = &field->tolls;
    tolls->wanted = tg_words_read_up_to(reader, 1);
    if (!tg_words_read_up_to(reader, 1) || !tg_field_make_tolls(field)) {
        return !field->failed;
    }
    tolls->tiles_left = tg_words_read_up_to(reader, tg_tile_count(field->map->world));
    tolls->last_rank = tg_words_read(reader);
    for (uint32_t page = 0; page < field->page_count; page++) {
        load_page_of_tolls(field, page, reader);
    }
    return true;
}

bool tg_field_save(const tg_field *field, tg_words *words) {
    return save_header(field, words) && save_queue(&field->queue, words) &&
           save_tiles(field, words) && save_pages(field, words) && save_tolls(field, words);
}

throng_status tg_field_load(const tg_navmap *map, const uint32_t *words, size_t count,
                            tg_field **field) {
    tg_word_reader reader = {words, count, false};
    tg_field *loaded = tg_field_create(map, NULL, 0);
    *field = NULL;
    if (!loaded || !load_header(loaded, &reader) || !load_queue(loaded, &reader) ||
        !load_tiles(loaded, &reader)) {
        tg_field_destroy(loaded);
        return THRONG_ERROR_MEMORY;
    }
    load_pages(loaded, &reader);
    const bool fits = load_tolls(loaded, &reader);
    if (!fits || reader.bad || reader.left) {
        tg_field_destroy(loaded);
        return fits ? THRONG_ERROR_INPUT : THRONG_ERROR_MEMORY;
    }
    *field = loaded;
    return THRONG_OK;
}
