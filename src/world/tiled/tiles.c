/* Tile layers: any tile is a wall. */
#define ZLIB_CONST
#include <zlib.h>

#include "base/assert.h"
#include "base/text.h"
#include "world/tiled/tiled.h"

enum {
    ANY_ZLIB_HEADER = 32 + MAX_WBITS
};

/* Takes the tiles of one rectangle, by rows. */
typedef struct tile_cursor {
    tg_tiled_map *map;
    const tg_element *data;
    tg_cells area;
    int32_t x, y;
    uint32_t tile; /* the bytes so far of a binary one */
    uint32_t byte_count;
} tile_cursor;

#define FAIL(out, ...) TG_FAIL_ELEMENT((out)->map->document, (out)->data, __VA_ARGS__)

static throng_status fail_on_count(const tile_cursor *out, const char *comparison) {
    return FAIL(out, "the layer holds %s tiles than its size of %d by %d", comparison,
                out->area.x1 - out->area.x0, out->area.y1 - out->area.y0);
}

static throng_status put_tile(tile_cursor *out, uint32_t tile) {
    throng_world *world = out->map->world;
    TG_ASSERT(out->x < out->area.x1 && out->y <= out->area.y1);
    if (out->y == out->area.y1) {
        return fail_on_count(out, "more");
    }
    const bool is_wall = tile & TG_TILED_GID_MASK;
    if (is_wall && !world) {
        out->map->bounds =
            tg_tiled_union(out->map->bounds, (tg_cells){out->x, out->y, out->x + 1, out->y + 1});
    } else if (is_wall && tg_world_contains(world, out->x, out->y)) {
        world->cells[tg_world_index(world, out->x, out->y)] = TG_CELL_WALL;
    }
    if (++out->x == out->area.x1) {
        out->x = out->area.x0;
        out->y++;
    }
    return THRONG_OK;
}

static throng_status put_bytes(tile_cursor *out, const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        out->tile = out->tile >> 8 | (uint32_t)bytes[i] << 24;
        if (++out->byte_count % 4 == 0) {
            TG_TRY(put_tile(out, out->tile));
        }
    }
    return THRONG_OK;
}

/* Gives where the number ends, or NULL. Exporters other than Tiled write "7" in quotes, or 7.0. */
static const char *scan_tile(const char *at, uint32_t *tile) {
    const bool is_quoted = *at == '"';
    at += is_quoted;
    const char *start = at;
    uint64_t number = 0;
    for (; tg_is_digit(*at) && number <= UINT32_MAX; at++) {
        number = number * 10 + (uint64_t)(*at - '0');
    }
    if (at == start || number > UINT32_MAX) {
        return NULL;
    }
    *tile = (uint32_t)number;
    at += *at == '.' ? 1 + strspn(at + 1, "0") : 0;
    return tg_is_digit(*at) || is_quoted != (*at == '"') ? NULL : at + is_quoted;
}

static throng_status read_csv(tile_cursor *out) {
    for (const char *at = tg_skip_spaces(out->data->text); *at;) {
        uint32_t tile = 0;
        at = scan_tile(at, &tile);
        if (!at) {
            return FAIL(out, "row %d of the layer holds something that is not the number of a tile",
                        out->y - out->area.y0 + 1);
        }
        TG_TRY(put_tile(out, tile));
        at = tg_skip_spaces(at);
        at = tg_skip_spaces(at + (*at == ','));
    }
    return THRONG_OK;
}

static int base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return 26 + c - 'a';
    }
    if (tg_is_digit(c)) {
        return 52 + c - '0';
    }
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static throng_status decode_base64(const tile_cursor *out, uint8_t *bytes, size_t *count) {
    uint32_t bits = 0;
    int bit_count = 0;
    const char *at = out->data->text;
    for (; base64_digit(*at) >= 0 || tg_is_space(*at); at++) {
        if (tg_is_space(*at)) {
            continue;
        }
        bits = bits << 6 | (uint32_t)base64_digit(*at);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*count)++] = (uint8_t)(bits >> bit_count);
        }
    }
    return at[strspn(at, "= \t\n")] ? FAIL(out, "the layer's data is not base64") : THRONG_OK;
}

/* A piece at a time, so that data which inflates without end is refused at the first extra tile. */
static throng_status inflate_tiles(tile_cursor *out, z_stream *stream) {
    uint8_t piece[1 << 14];
    int result = Z_OK;
    throng_status status = THRONG_OK;
    while (result == Z_OK && status == THRONG_OK) {
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        result = inflate(stream, Z_NO_FLUSH);
        status = put_bytes(out, piece, sizeof piece - stream->avail_out);
    }
    stream->next_out = NULL;
    if (status != THRONG_OK || result == Z_STREAM_END) {
        return status;
    }
    return result == Z_MEM_ERROR ? TG_FAIL_DOCUMENT_MEMORY(out->map->document)
                                 : FAIL(out, "the layer's compressed data is damaged or cut off");
}

static throng_status decompress(tile_cursor *out, const char *compression, const uint8_t *bytes,
                                size_t count) {
    if (!*compression) {
        return put_bytes(out, bytes, count);
    }
    if (strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0) {
        return FAIL(out,
                    "the layer is compressed with '%.40s'; in Tiled's map properties, set the tile "
                    "layer format to CSV, or to Base64 with zlib or gzip",
                    compression);
    }
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)count};
    if (inflateInit2(&stream, ANY_ZLIB_HEADER) != Z_OK) {
        return TG_FAIL_DOCUMENT_MEMORY(out->map->document);
    }
    const throng_status status = inflate_tiles(out, &stream);
    (void)inflateEnd(&stream);
    return status;
}

static throng_status read_base64(tile_cursor *out, const char *compression) {
    uint8_t *bytes = tg_allocate(strlen(out->data->text), 1);
    if (!bytes) {
        return TG_FAIL_DOCUMENT_MEMORY(out->map->document);
    }
    size_t count = 0;
    throng_status status = decode_base64(out, bytes, &count);
    if (status == THRONG_OK) {
        status = decompress(out, compression, bytes, count);
    }
    tg_free(bytes);
    return status;
}

typedef struct tile_encoding {
    const char *encoding, *compression;
} tile_encoding;

/* `block` is a chunk, or the whole of a layer that has none. */
static throng_status draw_block(tg_tiled_map *map, const tg_element *block, tile_encoding how) {
    const tg_element *data = tg_element_find(block, "data");
    tile_cursor out = {.map = map, .data = data ? data : block};
    tg_cells area;
    TG_TRY(tg_tiled_extent(map->document, block, &area));
    TG_TRY(
        tg_tiled_spend(map, block, (uint64_t)(area.x1 - area.x0) * (uint64_t)(area.y1 - area.y0)));
    const double far = 1 << 28;
    const int32_t x = (int32_t)tg_round(fmax(-far, fmin(map->offset.x, far)));
    const int32_t y = (int32_t)tg_round(fmax(-far, fmin(map->offset.y, far)));
    out.area = (tg_cells){area.x0 + x, area.y0 + y, area.x1 + x, area.y1 + y};
    out.x = out.area.x0;
    out.y = out.area.y0;
    if (data && data->next && strcmp(data->next->name, "data") == 0) {
        return FAIL(&out, "the layer's data must be one list of the numbers of tiles");
    }
    if (strcmp(how.encoding, "base64") == 0) {
        TG_TRY(read_base64(&out, how.compression));
    } else if (!*how.encoding || strcmp(how.encoding, "csv") == 0) {
        TG_TRY(read_csv(&out));
    } else {
        return FAIL(&out, "the layer's encoding is '%.40s'; it must be csv or base64",
                    how.encoding);
    }
    if (out.y < out.area.y1) {
        return fail_on_count(&out, "fewer");
    }
    return out.byte_count % 4 ? fail_on_count(&out, "more") : THRONG_OK;
}

throng_status tg_tiled_extent(const tg_document *document, const tg_element *element,
                              tg_cells *extent) {
    static const char *const names[] = {"x", "y", "width", "height"};
    int32_t values[4];
    for (size_t i = 0; i < TG_COUNT_OF(names); i++) {
        double value = 0;
        TG_TRY(tg_element_number(document, element, names[i], &value));
        values[i] = (int32_t)value;
        if (i >= 2 && (value < 1 || value > TG_MAX_WORLD_SIDE || value != values[i])) {
            return TG_FAIL_ELEMENT(document, element,
                                   "the %s is %s tiles; it must be a whole number from 1 to %d",
                                   names[i], tg_number(value).text, TG_MAX_WORLD_SIDE);
        }
    }
    *extent = (tg_cells){values[0], values[1], values[0] + values[2], values[1] + values[3]};
    return THRONG_OK;
}

const tg_element *tg_tiled_chunk_parent(const tg_element *layer) {
    const tg_element *data = tg_element_find(layer, "data");
    return data && strcmp(layer->name, "layer") == 0 ? data : layer;
}

throng_status tg_tiled_draw_tiles(tg_tiled_map *map, const tg_element *layer) {
    const tg_element *parent = tg_tiled_chunk_parent(layer);
    const tile_encoding how = {tg_element_text(parent, "encoding"),
                               tg_element_text(parent, "compression")};
    if (!map->is_infinite) {
        return draw_block(map, layer, how);
    }
    for (const tg_element *child = parent->first; child; child = child->next) {
        if (tg_element_is_item(child, "chunk")) {
            TG_TRY(draw_block(map, child, how));
        }
    }
    /* Tiled never writes this, but a map whose flag was changed by hand has it. */
    return *tg_skip_spaces(tg_element_text(layer, "data")) ? draw_block(map, layer, how)
                                                           : THRONG_OK;
}
