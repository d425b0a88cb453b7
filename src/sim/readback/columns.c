/* Reading NPCs by column, into the host's arrays. */
#include "sim/readback/frame.h"

typedef enum member_type {
    MEMBER_WHOLE,
    MEMBER_FLAG,
    MEMBER_FRACTION
} member_type;

#define FIELD(word, type, member)                                                                  \
    [THRONG_FIELD_##word] = {#word, MEMBER_##type, offsetof(throng_npc, member)}

static const struct npc_member {
    const char *name;
    member_type type;
    size_t offset;
} FIELDS[] = {
    FIELD(ID, WHOLE, id),
    FIELD(GROUP, WHOLE, group),
    FIELD(STATE, WHOLE, state),
    FIELD(ARRIVED, FLAG, arrived),
    FIELD(ORDERED, FLAG, ordered),
    FIELD(CUT_OFF, FLAG, cut_off),
    FIELD(ON_LINK, FLAG, on_link),
    FIELD(X, FRACTION, position.x),
    FIELD(Y, FRACTION, position.y),
    FIELD(Z, FRACTION, position.z),
    FIELD(VX, FRACTION, velocity.x),
    FIELD(VY, FRACTION, velocity.y),
    FIELD(VZ, FRACTION, velocity.z),
    FIELD(HEALTH, FRACTION, health),
    FIELD(HEADING, FRACTION, heading),
    [THRONG_FIELD_VARIABLE] = {"VARIABLE", MEMBER_FRACTION, 0},
};

static const size_t TYPE_SIZES[] = {[THRONG_DOUBLE] = sizeof(double),
                                    [THRONG_FLOAT] = sizeof(float),
                                    [THRONG_UINT32] = sizeof(uint32_t)};

typedef struct column_reader {
    throng_frame *frame;
    const uint32_t *ids;
    size_t count;
    uint32_t *ranks; /* of each of `ids` among the frame's NPCs; NULL for all in order */
} column_reader;

static throng_status check_column(const column_reader *reader, const throng_column *column,
                                  size_t index, throng_error *error) {
    if ((size_t)column->field >= TG_COUNT_OF(FIELDS) ||
        (size_t)column->type >= TG_COUNT_OF(TYPE_SIZES)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "column %zu has field %d and type %d; use a THRONG_FIELD_*, and "
                       "THRONG_DOUBLE, THRONG_FLOAT or THRONG_UINT32",
                       index, (int)column->field, (int)column->type);
    }
    if (column->type == THRONG_UINT32 && FIELDS[column->field].type == MEMBER_FRACTION) {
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

static int compare_id(const void *id, const void *npc) {
    const uint32_t wanted = *(const uint32_t *)id;
    const uint32_t found = ((const throng_npc *)npc)->id;
    return (wanted > found) - (wanted < found);
}

static throng_status find_npcs(column_reader *reader, throng_error *error) {
    const throng_npc *npcs;
    size_t present;
    TG_TRY(throng_frame_npcs(reader->frame, &npcs, &present, error));
    if (!reader->ids) {
        return present == reader->count
                   ? THRONG_OK
                   : TG_FAIL(error, THRONG_ERROR_INPUT,
                             "with no ids, the count must be that of all %zu NPCs, and it is %zu",
                             present, reader->count);
    }
    reader->ranks = tg_allocate(reader->count, sizeof *reader->ranks);
    if (!reader->ranks) {
        return TG_FAIL_MEMORY(error, "reading columns");
    }
    for (size_t i = 0; i < reader->count; i++) {
        const throng_npc *npc = bsearch(&reader->ids[i], npcs, present, sizeof *npcs, compare_id);
        if (!npc) {
            return TG_FAIL(error, THRONG_ERROR_STALE, "NPC %u is not present at tick %u",
                           reader->ids[i], reader->frame->tick);
        }
        reader->ranks[i] = (uint32_t)(npc - npcs);
    }
    return THRONG_OK;
}

static double number_of(const throng_npc *npc, const struct npc_member *member) {
    const void *place = (const char *)npc + member->offset;
    if (member->type == MEMBER_FRACTION) {
        return *(const double *)place;
    }
    return member->type == MEMBER_WHOLE ? *(const uint32_t *)place : *(const bool *)place;
}

static void store(throng_column column, size_t index, double number) {
    const size_t stride = column.stride ? column.stride : TYPE_SIZES[column.type];
    char *place = (char *)column.first + index * stride;
    if (column.type == THRONG_DOUBLE) {
        memcpy(place, &number, sizeof number);
    } else if (column.type == THRONG_FLOAT) {
        memcpy(place, &(float){(float)number}, sizeof(float));
    } else {
        memcpy(place, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
    }
}

static throng_status fill_variable(const column_reader *reader, throng_column column,
                                   throng_error *error) {
    double *values = tg_allocate(reader->count, sizeof *values);
    const throng_status status =
        values ? throng_frame_variable(reader->frame, column.variable, reader->ids, reader->count,
                                       values, error)
               : TG_FAIL_MEMORY(error, "reading a variable");
    for (size_t i = 0; status == THRONG_OK && i < reader->count; i++) {
        store(column, i, values[i]);
    }
    tg_free(values);
    return status;
}

static throng_status fill(const column_reader *reader, throng_column column, throng_error *error) {
    if (column.field == THRONG_FIELD_VARIABLE) {
        return fill_variable(reader, column, error);
    }
    const throng_npc *npcs = reader->frame->npcs.items;
    for (size_t i = 0; i < reader->count; i++) {
        store(column, i,
              number_of(&npcs[reader->ranks ? reader->ranks[i] : i], &FIELDS[column.field]));
    }
    return THRONG_OK;
}

throng_status throng_frame_columns(throng_frame *frame, const uint32_t *ids, size_t count,
                                   const throng_column *columns, size_t column_count,
                                   throng_error *error) {
    TG_REQUIRE(frame);
    TG_REQUIRE(columns || !column_count);
    column_reader reader = {frame, ids, count, NULL};
    for (size_t i = 0; i < column_count; i++) {
        TG_TRY(check_column(&reader, &columns[i], i, error));
    }
    throng_status status = find_npcs(&reader, error);
    for (size_t i = 0; status == THRONG_OK && i < column_count; i++) {
        status = fill(&reader, columns[i], error);
    }
    tg_free(reader.ranks);
    return status;
}
