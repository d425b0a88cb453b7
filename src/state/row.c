#include "state/row.h"

#include "base/error.h"
#include "base/random.h"

#define NAME_FIELDS(a, b, c, d) #a, #b, #c, #d,
#define NAME_QUAD(store, a, b, c, d) NAME_FIELDS(a, b, c, d)
#define NAME_STORE(store, QUADS, binding) QUADS(NAME_QUAD)
const char *const tg_row_field_names[] = {AGENT_QUAD(NAME_FIELDS) ALL_STORES(NAME_STORE)};

/* In the order in which their quads stand in a row. */
#define LIST_STORE(store, QUADS, binding) {TG_BUFFER_##store, store##_stride, false},
static const tg_slot_store stores[] = {{TG_BUFFER_agent, 1, false}, ALL_STORES(LIST_STORE)};

static size_t store_count(const tg_rows *rows) {
    return rows->dims == 3 ? TG_COUNT_OF(stores) : 1 STORES_2D(TG_COUNT_STORE);
}

int tg_row_find_field(const char *name) {
    int field = TG_ROW_FIELDS - 1;
    while (field >= 0 && strcmp(tg_row_field_names[field], name) != 0) {
        field--;
    }
    return field;
}

int32_t tg_row_field(const tg_row *row, int field) {
    TG_ASSERT(field >= 0 && field < TG_ROW_FIELDS);
    int32_t value;
    memcpy(&value, (const char *)row + (size_t)field * sizeof value, sizeof value);
    return value;
}

void tg_row_set_field(tg_row *row, int field, int32_t value) {
    TG_ASSERT(field >= 0 && field < TG_ROW_FIELDS);
    memcpy((char *)row + (size_t)field * sizeof value, &value, sizeof value);
}

uint64_t tg_row_hash(const tg_row *row) {
    tg_row portable = *row;
    portable.cursor = is_among(tg_row_mode(row), MODES_AFTER_LEADER) ? row->cursor : 0;
    portable.quarry = row->quarry < -1 ? row->quarry : row->quarry >= 0;
    uint64_t hash = 0;
    for (int field = 0; field < TG_ROW_FIELDS; field += 2) {
        const uint64_t pair = (uint64_t)(uint32_t)tg_row_field(&portable, field) << 32 |
                              (uint32_t)tg_row_field(&portable, field + 1);
        hash = (hash ^ pair) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return tg_mix64(hash);
}

void tg_rows_list_stores(tg_rows *rows) {
    memcpy(rows->stores, stores, sizeof stores);
    rows->store_count = store_count(rows);
    if (rows->variable_stride) {
        rows->stores[rows->store_count++] =
            (tg_slot_store){TG_BUFFER_variables, rows->variable_stride, false};
    }
    if (rows->global_quads) {
        rows->stores[rows->store_count++] =
            (tg_slot_store){TG_BUFFER_globals, rows->global_quads, true};
    }
}

tg_slice tg_rows_slice(const tg_rows *rows, size_t first, size_t count) {
    return (tg_slice){rows->stores, rows->store_count, first, count};
}

throng_status tg_rows_reserve(tg_rows *rows, size_t slots, throng_error *error) {
    tg_backend *backend = rows->backend;
    for (size_t i = 0; i < rows->store_count; i++) {
        const tg_slot_store store = rows->stores[i];
        TG_TRY(backend->calls->reserve(backend, store.buffer, tg_store_quads(store, slots), error));
    }
    return THRONG_OK;
}

throng_status tg_rows_keep(tg_rows *rows, int copy, size_t slots, throng_error *error) {
    const tg_slice slice = tg_rows_slice(rows, 0, slots);
    return rows->backend->calls->keep(rows->backend, copy, slice, error);
}

throng_status tg_rows_fetch(tg_rows *rows, int copy, size_t first, size_t count,
                            throng_error *error) {
    TG_ASSERT(count <= TG_ROW_BLOCK);
    TG_TRY(tg_backend_check(rows->backend, error));
    const tg_slice slice = tg_rows_slice(rows, first, count);
    rows->block_start = first;
    return rows->backend->calls->view(rows->backend, copy, slice, rows->block, error);
}

void tg_rows_unpack(tg_rows *rows, size_t first, size_t count) {
    TG_ASSERT(count <= TG_ROW_CHUNK);
    for (size_t i = 0, offset = 0; i < store_count(rows);
         offset += stores[i++].stride * sizeof(Quad)) {
        const size_t quads = stores[i].stride;
        const Quad *from = rows->block[i] + first * quads;
        for (size_t row = 0; row < count; row++) {
            for (size_t part = 0; part < quads; part++) {
                memcpy((char *)&rows->items[row] + offset + part * sizeof(Quad), from++,
                       sizeof(Quad));
            }
        }
    }
}

void tg_rows_write(tg_rows *rows, size_t first, size_t count) {
    TG_ASSERT(count <= TG_ROW_CHUNK);
    for (size_t i = 0, offset = 0; i < store_count(rows);
         offset += stores[i++].stride * sizeof(Quad)) {
        const size_t quads = stores[i].stride;
        for (size_t row = 0; row < count; row++) {
            memcpy(&rows->scratch[row * quads], (const char *)&rows->items[row] + offset,
                   quads * sizeof(Quad));
        }
        rows->backend->calls->write(rows->backend, stores[i].buffer, first * quads, count * quads,
                                    rows->scratch);
    }
}
