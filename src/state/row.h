/* Everything that a back end stores of one NPC, side by side. */
#ifndef TG_STATE_ROW_H
#define TG_STATE_ROW_H

#include "state/backend.h"

typedef struct tg_row {
    int state, entered_tick, id, group; /* its texel of the agent texture */
    NPC_QUADS(DECLARE_NPC_QUAD)
    NPC_DEPTH_QUAD(DECLARE_NPC_QUAD)
} tg_row;

enum {
    TG_ROW_FIELDS = sizeof(tg_row) / sizeof(int),
    TG_ROW_CHUNK = 2048 /* the most rows that one call moves */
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
    return ((uint32_t)row->state & 0xffff) - 1;
}

static inline int tg_row_mode(const tg_row *row) {
    return (row->flags & NPC_MODE_MASK) >> NPC_MODE_SHIFT;
}

/* The same on every back end, whatever its slot and wherever its way is stored. */
uint64_t tg_row_hash(const tg_row *row);

/* A vector in one word, as the rules store it. */
int32_t tg_pack(tg_point vector, int32_t dims);
tg_point tg_unpack(int32_t word, int32_t dims);

/* A window on a back end's rows. */
typedef struct tg_rows {
    tg_backend *backend;
    int32_t dims;
    tg_row items[TG_ROW_CHUNK];
    tg_quad scratch[2 * TG_ROW_CHUNK];
} tg_rows;

throng_status tg_rows_reserve(tg_rows *rows, size_t slots, throng_error *error);
throng_status tg_rows_keep(tg_rows *rows, int copy, size_t slots, throng_error *error);

/* These move rows between the slots from `first` on, and the start of `items`. */
void tg_rows_read(tg_rows *rows, int copy, size_t first, size_t count);
void tg_rows_write(tg_rows *rows, size_t first, size_t count);

#endif
