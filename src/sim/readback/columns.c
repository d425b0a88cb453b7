/* Reading NPCs by column, into the host's arrays. Only the stores that are wanted come back, and
 * each thread takes them from there a run of NPCs at a time. */
#include "sim/readback/frame.h"

enum {
    RUN = 256 /* NPCs, whose quads stay in the cache from one column to the next */
};

#define FIELD(word, fractions, stored)                                                             \
    [THRONG_FIELD_##word] = {#word, fractions, offsetof(tg_row, stored)}

static const struct column_field {
    const char *name;
    bool has_fractions;
    size_t offset; /* of the word of a row that it is worked out from */
} FIELDS[] = {
    FIELD(ID, false, id),
    FIELD(GROUP, false, group),
    FIELD(STATE, false, state),
    FIELD(ARRIVED, false, flags),
    FIELD(ORDERED, false, leg),
    FIELD(CUT_OFF, false, leg),
    FIELD(ON_LINK, false, flags),
    FIELD(X, true, x),
    FIELD(Y, true, y),
    FIELD(Z, true, z),
    FIELD(VX, true, vx),
    FIELD(VY, true, vy),
    FIELD(VZ, true, vz),
    FIELD(HEALTH, true, health),
    FIELD(HEADING, true, heading),
    FIELD(VARIABLE, true, group),
};

static const size_t TYPE_SIZES[] = {[THRONG_DOUBLE] = sizeof(double),
                                    [THRONG_FLOAT] = sizeof(float),
                                    [THRONG_UINT32] = sizeof(uint32_t)};

typedef struct column_reader {
    throng_frame *frame;
    const throng_column *columns;
    size_t column_count, count;
    const uint32_t *slots; /* of each NPC that is read */
    int32_t refusals;
} column_reader;

/* One column of some NPCs, on its way from their words to the host's type. */
typedef struct column_run {
    const uint32_t *slots;
    size_t first, count;
    int32_t words[RUN];
    double numbers[RUN];
} column_run;

#define EACH(run) for (size_t i = 0, end = (run)->count; i < end; i++)

static throng_status check_column(const column_reader *reader, const throng_column *column,
                                  size_t index, throng_error *error) {
    if ((size_t)column->field >= TG_COUNT_OF(FIELDS) ||
        (size_t)column->type >= TG_COUNT_OF(TYPE_SIZES)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "column %zu has field %d and type %d; use a THRONG_FIELD_*, and "
                       "THRONG_DOUBLE, THRONG_FLOAT or THRONG_UINT32",
                       index, (int)column->field, (int)column->type);
    }
    if (column->type == THRONG_UINT32 && FIELDS[column->field].has_fractions) {
        return TG_FAIL(
            error, THRONG_ERROR_INPUT,
            "column %zu: THRONG_FIELD_%s has fractions; use THRONG_DOUBLE or THRONG_FLOAT", index,
            FIELDS[column->field].name);
    }
    if (column->stride && column->stride < TYPE_SIZES[column->type]) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "column %zu has a stride of %zu bytes, and each of its numbers takes %zu",
                       index, column->stride, TYPE_SIZES[column->type]);
    }
    if (!column->first && reader->count) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "column %zu has NULL for `first`", index);
    }
    int32_t variable;
    return column->field == THRONG_FIELD_VARIABLE
               ? tg_find_variable(reader->frame->frames->model, column->variable, &variable, error)
               : THRONG_OK;
}

/* A GPU that has failed may give anything. A field with no limit here may be any word. */
static bool are_possible(const throng_frame *frame, throng_field field, const column_run *run) {
    const tg_mirror *mirror = frame->frames->mirror;
    const uint32_t groups = mirror->model->def->group_count;
    const uint32_t limits[TG_COUNT_OF(FIELDS)] = {
        [THRONG_FIELD_ID] = mirror->roster.next_id,
        [THRONG_FIELD_GROUP] = groups,
        [THRONG_FIELD_VARIABLE] = groups,
        [THRONG_FIELD_X] = (uint32_t)mirror->params.width * CELL + 1,
        [THRONG_FIELD_Y] = (uint32_t)mirror->params.height * CELL + 1,
        [THRONG_FIELD_Z] = (uint32_t)mirror->params.depth * CELL + 1,
        [THRONG_FIELD_HEALTH] = NEVER,
        [THRONG_FIELD_HEADING] = (TG_MOST_HEADING_SCALE + 1U) << 28};
    const uint32_t most = limits[field] - 1;
    uint32_t faults = 0;
    EACH(run) {
        faults |= (uint32_t)run->words[i] > most;
    }
    if (field == THRONG_FIELD_STATE) {
        EACH(run) {
            faults |= (uint32_t)row_in(run->words[i]) >= frame->row_count;
        }
    }
    return !faults;
}

static void read_variable(const tg_mirror *mirror, const char *name, column_run *run) {
    const int32_t variable = tg_program_find_variable(&mirror->model->fsm.program, name);
    EACH(run) {
        const int32_t column = tg_column_of(mirror->model, (uint32_t)run->words[i], variable);
        run->numbers[i] =
            column < 0 ? (double)NAN
                       : tg_from_wide(tg_wide_at(tg_rows_variables(mirror->rows, run->slots[i]),
                                                 (size_t)column));
    }
}

/* As tg_frame_describe does. */
static void work_out(const throng_frame *frame, const throng_column *column, column_run *run) {
#define GIVE(number)                                                                               \
    EACH(run) {                                                                                    \
        const int32_t word = run->words[i];                                                        \
        run->numbers[i] = number;                                                                  \
    }                                                                                              \
    break
    const tg_model *model = frame->frames->model;
    const double rate = model->def->tick_rate;
    switch (column->field) {
    case THRONG_FIELD_ID:
    case THRONG_FIELD_GROUP:
        GIVE(word);
    case THRONG_FIELD_STATE:
        GIVE(frame->states[row_in(word)]);
    case THRONG_FIELD_ARRIVED:
        GIVE(any_of(word, NPC_ARRIVED));
    case THRONG_FIELD_ORDERED:
        GIVE(is_ordered((Npc){.leg = word}));
    case THRONG_FIELD_CUT_OFF:
        GIVE(any_of(word, BID_CUT_OFF));
    case THRONG_FIELD_ON_LINK:
        GIVE(mode_of(word) == MODE_LINK);
    case THRONG_FIELD_X:
    case THRONG_FIELD_Y:
    case THRONG_FIELD_Z:
        GIVE(tg_from_fixed(word));
    case THRONG_FIELD_VX:
    case THRONG_FIELD_VY:
    case THRONG_FIELD_VZ:
        GIVE(tg_from_fixed(word) * rate);
    case THRONG_FIELD_HEALTH:
        GIVE((double)word / TG_HEALTH_ONE);
    case THRONG_FIELD_HEADING:
        GIVE(tg_degrees_of(model, word));
    case THRONG_FIELD_VARIABLE:
        read_variable(frame->frames->mirror, column->variable, run);
        break;
    }
}

static void store(const throng_column *column, const column_run *run) {
    const size_t stride = column->stride ? column->stride : TYPE_SIZES[column->type];
    char *first = (char *)column->first + run->first * stride;
    if (column->type == THRONG_DOUBLE) {
        EACH(run) {
            memcpy(first + i * stride, &run->numbers[i], sizeof(double));
        }
    } else if (column->type == THRONG_FLOAT) {
        EACH(run) {
            memcpy(first + i * stride, &(float){(float)run->numbers[i]}, sizeof(float));
        }
    } else {
        EACH(run) {
            memcpy(first + i * stride, &(uint32_t){(uint32_t)run->numbers[i]}, sizeof(uint32_t));
        }
    }
}

static bool fill(const throng_frame *frame, const throng_column *column, column_run *run) {
    const tg_mirror *mirror = frame->frames->mirror;
    const tg_field_view view = tg_rows_view_field(mirror->rows, FIELDS[column->field].offset);
    EACH(run) {
        run->words[i] = tg_field_in(view, run->slots[i]);
    }
    if (mirror->backend->fallible && !are_possible(frame, column->field, run)) {
        return false;
    }
    work_out(frame, column, run);
    store(column, run);
    return true;
}

static void fill_share(void *context, tg_share share) {
    column_reader *reader = context;
    column_run run;
    for (run.first = share.first; run.first < share.end; run.first += RUN) {
        run.slots = reader->slots + run.first;
        run.count = share.end - run.first < RUN ? share.end - run.first : RUN;
        for (size_t i = 0; i < reader->column_count; i++) {
            if (!fill(reader->frame, &reader->columns[i], &run)) {
                TG_ATOMIC_ADD(&reader->refusals, 1);
            }
        }
    }
}

static throng_status take_all(column_reader *reader, throng_error *error) {
    const throng_frame *frame = reader->frame;
    TG_TRY(tg_frame_count(reader->frame, error));
    reader->slots = frame->slots.items;
    return frame->slots.count == reader->count
               ? THRONG_OK
               : TG_FAIL(error, THRONG_ERROR_INPUT,
                         "with no ids, the count must be that of all %zu NPCs, and it is %zu",
                         frame->slots.count, reader->count);
}

/* `slots` has room for those of `ids`. */
static throng_status read_columns(column_reader *reader, const uint32_t *ids, uint32_t *slots,
                                  throng_error *error) {
    tg_mirror *mirror = reader->frame->frames->mirror;
    tg_store_set stores = 0;
    for (size_t i = 0; i < reader->column_count; i++) {
        const throng_field field = reader->columns[i].field;
        stores |= field == THRONG_FIELD_VARIABLE ? tg_rows_variable_store(mirror->rows)
                                                 : tg_store_at(FIELDS[field].offset);
    }
    TG_TRY(tg_frame_fetch(reader->frame, stores, error));
    reader->slots = slots;
    TG_TRY(ids ? tg_frame_find(reader->frame, ids, reader->count, slots, error)
               : take_all(reader, error));
    tg_thread_pool_split(mirror->threads, fill_share, reader, reader->count);
    return reader->refusals ? tg_refuse_rows(mirror, error) : THRONG_OK;
}

throng_status throng_frame_columns(throng_frame *frame, const uint32_t *ids, size_t count,
                                   const throng_column *columns, size_t column_count,
                                   throng_error *error) {
    TG_REQUIRE(frame);
    TG_REQUIRE(columns || !column_count);
    column_reader reader = {frame, columns, column_count, count, NULL, 0};
    for (size_t i = 0; i < column_count; i++) {
        TG_TRY(check_column(&reader, &columns[i], i, error));
    }
    uint32_t *slots = ids ? tg_allocate(count, sizeof *slots) : NULL;
    if (ids && !slots) {
        return TG_FAIL_MEMORY(error, "reading columns");
    }
    const throng_status status = read_columns(&reader, ids, slots, error);
    tg_free(slots);
    return tg_mirror_leave(frame->frames->mirror, status);
}
