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

static uint64_t fold(uint64_t hash, const tg_row *row, int field) {
    uint32_t words[2];
    memcpy(words, (const char *)row + (size_t)field * sizeof *words, sizeof words);
    hash = (hash ^ ((uint64_t)words[0] << 32 | words[1])) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

void tg_row_hashes(tg_row rows[TG_ROW_BATCH], uint64_t hashes[TG_ROW_BATCH]) {
    for (tg_row *row = rows; row < rows + TG_ROW_BATCH; row++) {
        row->cursor = is_among(tg_row_mode(row), MODES_AFTER_LEADER) ? row->cursor : 0;
        row->quarry = row->quarry < -1 ? row->quarry : row->quarry >= 0;
    }
    /* Four at a time, since each step waits for the product before it. */
    for (size_t i = 0; i < TG_ROW_BATCH; i += 4) {
        uint64_t four[4] = {0};
        for (int field = 0; field < TG_ROW_FIELDS; field += 2) {
            four[0] = fold(four[0], &rows[i], field);
            four[1] = fold(four[1], &rows[i + 1], field);
            four[2] = fold(four[2], &rows[i + 2], field);
            four[3] = fold(four[3], &rows[i + 3], field);
        }
        for (size_t k = 0; k < 4; k++) {
            hashes[i + k] = tg_mix64(four[k]);
        }
    }
}

/* The store that has this byte of a row. The offset is then from the start of that store's part. */
static size_t find_store(size_t *offset) {
    size_t store = 0;
    for (; *offset >= stores[store].stride * sizeof(Quad); store++) {
        *offset -= stores[store].stride * sizeof(Quad);
    }
    return store;
}

tg_store_set tg_store_at(size_t offset) {
    return 1U << find_store(&offset);
}

tg_store_set tg_rows_variable_store(const tg_rows *rows) {
    return rows->variable_stride ? 1U << store_count(rows) : 0;
}

tg_field_view tg_rows_view_field(const tg_rows *rows, size_t offset) {
    static const int32_t absent = 0;
    const size_t store = find_store(&offset);
    return store < store_count(rows) && rows->block[store]
               ? (tg_field_view){(const char *)rows->block[store] + offset,
                                 stores[store].stride * sizeof(Quad)}
               : (tg_field_view){(const char *)&absent, 0};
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

/* A copy holds every store already, and is laid out by all of them. */
throng_status tg_rows_fetch_stores(tg_rows *rows, int copy, size_t slots, tg_store_set wanted,
                                   throng_error *error) {
    TG_TRY(tg_backend_check(rows->backend, error));
    tg_slot_store some[TG_COUNT_OF(rows->stores)];
    for (size_t i = 0; i < rows->store_count; i++) {
        some[i] = rows->stores[i];
        some[i].stride = copy != TG_LIVE || wanted >> i & 1 ? some[i].stride : 0;
    }
    rows->block_start = 0;
    TG_TRY(rows->backend->calls->view(
        rows->backend, copy, (tg_slice){some, rows->store_count, 0, slots}, rows->block, error));
    for (size_t i = 0; i < rows->store_count; i++) {
        rows->block[i] = some[i].stride ? rows->block[i] : NULL;
    }
    return THRONG_OK;
}

/* Inline, so that each store's copies have a size that the compiler knows. */
static inline void unpack_store(const tg_rows *rows, size_t store, size_t offset, size_t stride,
                                size_t first, size_t count, tg_row *into) {
    static const Quad absent[sizeof(tg_row) / sizeof(Quad)];
    const bool is_held = store < store_count(rows) && count;
    const Quad *from = is_held ? rows->block[store] + (first - rows->block_start) * stride : absent;
    for (size_t i = 0; i < count; i++, from += is_held ? stride : 0) {
        memcpy((char *)&into[i] + offset, from, stride * sizeof(Quad));
    }
}

void tg_rows_unpack(const tg_rows *rows, size_t first, size_t count, tg_row *into) {
#define UNPACK_STORE(name, QUADS, binding)                                                         \
    unpack_store(rows, ++store, offset, name##_stride, first, count, into);                        \
    offset += name##_stride * sizeof(Quad);
    size_t store = 0;
    size_t offset = sizeof(Quad);
    unpack_store(rows, store, 0, 1, first, count, into);
    ALL_STORES(UNPACK_STORE)
    (void)offset;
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
