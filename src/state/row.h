/* Everything that a back end stores of one NPC, side by side. */
#ifndef TG_STATE_ROW_H
#define TG_STATE_ROW_H

#include "state/backend.h"

typedef union tg_row {
    struct {
        AGENT_QUAD(DECLARE_QUAD)
        ALL_STORES(DECLARE_STORE)
    };
    struct {
        Agent agent;
        Npc npc;
    };
} tg_row;

#define TG_COUNT_STORE(store, QUADS, binding) +1
enum {
    TG_ROW_FIELDS = sizeof(tg_row) / sizeof(int),
    TG_ROW_BATCH = 32,                 /* that a thread unpacks at a time */
    TG_ROW_CHUNK = 2048,               /* the most rows that one call moves */
    TG_ROW_BLOCK = 171 * TG_ROW_CHUNK, /* and one transfer: a third of 2^20, in 40 MB */
    TG_ROW_STORES = 1 ALL_STORES(TG_COUNT_STORE)
};

enum {
    TG_MOST_HEADING_SCALE = 9 /* in the top bits of a packed vector, which is shifted by them */
};

extern const char *const tg_row_field_names[TG_ROW_FIELDS];

/* -1 for an unknown name. */
int tg_row_find_field(const char *name);
int32_t tg_row_field(const tg_row *row, int field);
void tg_row_set_field(tg_row *row, int field, int32_t value);

static inline tg_point tg_row_position(const tg_row *row) {
    return (tg_point){row->x, row->y, row->z};
}

/* The row of the FSM texture that its state has. */
static inline uint32_t tg_row_state(const tg_row *row) {
    return (uint32_t)row_in(row->state);
}

static inline int tg_row_mode(const tg_row *row) {
    return mode_of(row->flags);
}

/* The hash of each of a batch: the same on every back end, whatever its slot and wherever its way
 * is stored. It overwrites the fields that depend on those. shaders/hash.comp is its twin. */
void tg_row_hashes(tg_row rows[TG_ROW_BATCH], uint64_t hashes[TG_ROW_BATCH]);

/* Some of a window's stores, a bit for each. */
typedef uint32_t tg_store_set;
#define TG_EVERY_STORE UINT32_MAX
#define TG_STORE_OF(field) tg_store_at(offsetof(tg_row, field))
tg_store_set tg_store_at(size_t offset);

/* A window on a back end's rows. */
typedef struct tg_rows {
    tg_backend *backend;
    int32_t dims;
    size_t variable_stride, global_quads;
    tg_slot_store stores[TG_ROW_STORES + 2]; /* a row's, and then the variables and the globals */
    size_t store_count;
    const Quad *block[TG_ROW_STORES + 2];
    size_t block_start; /* the slot */
    tg_row items[TG_ROW_CHUNK];
    Quad scratch[TG_ROW_CHUNK * sizeof(Npc) / sizeof(Quad)];
} tg_rows;

/* Fills in the stores, from the members before them. */
void tg_rows_list_stores(tg_rows *rows);

/* The variables of a slot in the block that was fetched, and the globals that came with it. */
static inline const Quad *tg_rows_variables(const tg_rows *rows, size_t slot) {
    TG_ASSERT(rows->variable_stride > 0);
    return rows->block[rows->store_count - 1 - (rows->global_quads > 0)] +
           (slot - rows->block_start) * rows->variable_stride;
}

static inline const Quad *tg_rows_globals(const tg_rows *rows) {
    TG_ASSERT(rows->global_quads > 0);
    return rows->block[rows->store_count - 1];
}

/* These slots of every store. */
tg_slice tg_rows_slice(const tg_rows *rows, size_t first, size_t count);

throng_status tg_rows_reserve(tg_rows *rows, size_t slots, throng_error *error);
throng_status tg_rows_keep(tg_rows *rows, int copy, size_t slots, throng_error *error);

/* Brings a block of rows back. Nothing has checked them. */
throng_status tg_rows_fetch(tg_rows *rows, int copy, size_t first, size_t count,
                            throng_error *error);

/* The same for all slots, in one transfer, but of these stores alone. */
throng_status tg_rows_fetch_stores(tg_rows *rows, int copy, size_t slots, tg_store_set wanted,
                                   throng_error *error);
tg_store_set tg_rows_variable_store(const tg_rows *rows);

/* Fills in rows from these slots of the block that was fetched. Any thread may. */
void tg_rows_unpack(const tg_rows *rows, size_t first, size_t count, tg_row *into);

/* Where one field of every slot of that block is. */
typedef struct tg_field_view {
    const char *first;
    size_t stride;
} tg_field_view;

#define TG_VIEW_FIELD(rows, field) tg_rows_view_field(rows, offsetof(tg_row, field))
tg_field_view tg_rows_view_field(const tg_rows *rows, size_t offset);

static inline int32_t tg_field_in(tg_field_view view, size_t index) {
    int32_t value;
    memcpy(&value, view.first + index * view.stride, sizeof value);
    return value;
}

/* Sends the start of `items` to the slots from `first` on. */
void tg_rows_write(tg_rows *rows, size_t first, size_t count);

#endif
