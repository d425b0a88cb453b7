#include "state/row.h"

#include "base/error.h"
#include "base/random.h"

#define NAME_FIELDS(store, stride, part, a, b, c, d) #a, #b, #c, #d,
const char *const tg_row_field_names[] = {"state", "entered_tick", "id", "group",
                                          NPC_QUADS(NAME_FIELDS) NPC_DEPTH_QUAD(NAME_FIELDS)};

/* Where a buffer's quads go in a row. The last is stored only in 3D. */
static const struct {
    tg_buffer buffer;
    size_t quads, offset;
} stores[] = {{TG_BUFFER_agent, 1, offsetof(tg_row, state)},
              {TG_BUFFER_body, 2, offsetof(tg_row, x)},
              {TG_BUFFER_course, 2, offsetof(tg_row, target_x)},
              {TG_BUFFER_record, 2, offsetof(tg_row, distance_low)},
              {TG_BUFFER_depth, 1, offsetof(tg_row, z)}};

static size_t store_count(const tg_rows *rows) {
    return TG_COUNT_OF(stores) - (rows->dims == 2);
}

int tg_row_find_field(const char *name) {
    int field = TG_ROW_FIELDS - 1;
    while (field >= 0 && strcmp(tg_row_field_names[field], name) != 0) {
        field--;
    }
    return field;
}

int32_t tg_row_field(const tg_row *row, int field) {
    int32_t value;
    memcpy(&value, (const char *)row + (size_t)field * sizeof value, sizeof value);
    return value;
}

void tg_row_set_field(tg_row *row, int field, int32_t value) {
    memcpy((char *)row + (size_t)field * sizeof value, &value, sizeof value);
}

uint64_t tg_row_hash(const tg_row *row) {
    tg_row plain = *row;
    plain.cursor = tg_row_mode(row) >= MODE_VIA ? row->cursor : 0;
    plain.quarry = row->quarry >= 0;
    uint64_t hash = 0;
    for (int field = 0; field < TG_ROW_FIELDS; field += 2) {
        const uint64_t pair = (uint64_t)(uint32_t)tg_row_field(&plain, field) << 32 |
                              (uint32_t)tg_row_field(&plain, field + 1);
        hash = (hash ^ pair) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return tg_mix64(hash);
}

int32_t tg_pack(tg_point vector, int32_t dims) {
    const int32_t bits = 28 / dims;
    const int32_t parts[] = {vector.x, vector.y, vector.z};
    uint32_t exponent = 0;
    while ((abs(vector.x) | abs(vector.y) | abs(vector.z)) >> exponent >= 1 << (bits - 1)) {
        exponent++;
    }
    uint32_t word = exponent << 28;
    for (int32_t i = 0; i < dims && i < 3; i++) {
        word |= ((uint32_t)(parts[i] / (1 << exponent)) & ((1U << bits) - 1)) << (bits * i);
    }
    return (int32_t)word;
}

tg_point tg_unpack(int32_t word, int32_t dims) {
    const int32_t bits = 28 / dims;
    int32_t parts[3] = {0};
    for (int32_t i = 0; i < dims && i < 3; i++) {
        const int32_t part = (int32_t)((uint32_t)word << (32 - bits * (i + 1))) >> (32 - bits);
        parts[i] = part * (1 << ((uint32_t)word >> 28));
    }
    return (tg_point){parts[0], parts[1], parts[2]};
}

throng_status tg_rows_reserve(tg_rows *rows, size_t slots, throng_error *error) {
    tg_backend *backend = rows->backend;
    for (size_t i = 0; i < store_count(rows); i++) {
        TG_TRY(backend->calls->reserve(backend, stores[i].buffer, slots * stores[i].quads, error));
    }
    return THRONG_OK;
}

throng_status tg_rows_keep(tg_rows *rows, int copy, size_t slots, throng_error *error) {
    tg_backend *backend = rows->backend;
    for (size_t i = 0; i < store_count(rows) && slots; i++) {
        TG_TRY(
            backend->calls->keep(backend, stores[i].buffer, copy, slots * stores[i].quads, error));
    }
    return THRONG_OK;
}

void tg_rows_read(tg_rows *rows, int copy, size_t first, size_t count) {
    for (size_t i = 0; i < store_count(rows); i++) {
        const size_t quads = stores[i].quads;
        rows->backend->calls->read(rows->backend, stores[i].buffer, copy, first * quads,
                                   count * quads, rows->scratch);
        for (size_t row = 0; row < count; row++) {
            for (size_t part = 0; part < quads; part++) {
                memcpy((char *)&rows->items[row] + stores[i].offset + part * sizeof(tg_quad),
                       &rows->scratch[row * quads + part], sizeof(tg_quad));
            }
        }
    }
}

void tg_rows_write(tg_rows *rows, size_t first, size_t count) {
    for (size_t i = 0; i < store_count(rows); i++) {
        const size_t quads = stores[i].quads;
        for (size_t row = 0; row < count; row++) {
            memcpy(&rows->scratch[row * quads], (const char *)&rows->items[row] + stores[i].offset,
                   quads * sizeof(tg_quad));
        }
        rows->backend->calls->write(rows->backend, stores[i].buffer, first * quads, count * quads,
                                    rows->scratch);
    }
}
