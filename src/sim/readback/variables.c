/* Reading variables and globals from a frame. */
#include "base/text.h"
#include "def/names.h"
#include "sim/readback/frame.h"

enum {
    MOST_READ_ALONE = 8 /* for more NPCs than this, reading them all at once is quicker */
};

throng_status tg_find_variable(const tg_model *model, const char *name, int32_t *variable,
                               throng_error *error) {
    const tg_program *program = &model->fsm.program;
    *variable = tg_program_find_variable(program, name);
    if (*variable >= 0) {
        return THRONG_OK;
    }
    tg_suggestion suggestion = {.name = name ? name : ""};
    for (uint32_t i = 0; i < program->variable_count; i++) {
        tg_suggestion_offer(&suggestion, program->variables[i]);
    }
    return TG_FAIL(error, THRONG_ERROR_INPUT, "no kind has a variable '%s'; %s", suggestion.name,
                   tg_suggestion_text(&suggestion));
}

typedef struct reading {
    int32_t variable;
    struct {
        bool present;
        uint32_t id;
        double value;
    } * slots;
} reading;

/* Of the block that was fetched. */
static double value_in_slot(const tg_mirror *mirror, const tg_row *row, uint32_t slot,
                            int32_t variable) {
    const int32_t column = tg_column_of(mirror->model, (uint32_t)row->group, variable);
    return column < 0
               ? (double)NAN
               : tg_from_wide(tg_wide_at(tg_rows_variables(mirror->rows, slot), (size_t)column));
}

static void read_slot(tg_mirror *mirror, const tg_row *row, uint32_t slot, void *context) {
    const reading *all = context;
    if (row->flags & NPC_PRESENT) {
        all->slots[slot].present = true;
        all->slots[slot].id = (uint32_t)row->id;
        all->slots[slot].value = value_in_slot(mirror, row, slot, all->variable);
    }
}

static throng_status read_alone(const throng_frame *frame, int32_t variable, uint32_t id,
                                double *value, throng_error *error) {
    tg_mirror *mirror = frame->frames->mirror;
    const throng_status status = tg_frame_read(frame, id, error);
    if (status == THRONG_OK) {
        *value = value_in_slot(mirror, mirror->rows->items, (uint32_t)mirror->rows->block_start,
                               variable);
    }
    return tg_mirror_leave(mirror, status);
}

static bool holds(const throng_frame *frame, const reading *all, tg_keyed npc) {
    return npc.value < frame->slot_count && all->slots[npc.value].present &&
           all->slots[npc.value].id == npc.key;
}

static throng_status pick(const throng_frame *frame, const reading *all, const uint32_t *ids,
                          size_t count, double *values, throng_error *error) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = tg_roster_find(&frame->frames->mirror->roster, ids[i]);
        if (!holds(frame, all, (tg_keyed){ids[i], slot})) {
            return read_alone(frame, all->variable, ids[i], &values[i], error);
        }
        values[i] = all->slots[slot].value;
    }
    return THRONG_OK;
}

static throng_status list(const throng_frame *frame, const reading *all, size_t count,
                          double *values, throng_error *error) {
    const tg_keyed_list *ids = &frame->frames->mirror->roster.ids;
    size_t found = 0;
    for (size_t i = 0; i < ids->count; i++) {
        if (holds(frame, all, ids->items[i]) && found++ < count) {
            values[found - 1] = all->slots[ids->items[i].value].value;
        }
    }
    return found == count
               ? THRONG_OK
               : TG_FAIL(error, THRONG_ERROR_INPUT,
                         "with no ids, the count must be that of all %zu NPCs, and it is %zu",
                         found, count);
}

throng_status throng_frame_variable(throng_frame *frame, const char *name, const uint32_t *ids,
                                    size_t count, double *values, throng_error *error) {
    TG_REQUIRE(frame);
    TG_REQUIRE(values || !count);
    reading all;
    TG_TRY(tg_find_variable(frame->frames->model, name, &all.variable, error));
    if (ids && count <= MOST_READ_ALONE) {
        for (size_t i = 0; i < count; i++) {
            TG_TRY(read_alone(frame, all.variable, ids[i], &values[i], error));
        }
        return THRONG_OK;
    }
    all.slots = tg_allocate(frame->slot_count, sizeof *all.slots);
    throng_status status = all.slots ? tg_frame_visit(frame, read_slot, &all, error)
                                     : TG_FAIL_MEMORY(error, "reading a variable");
    if (status == THRONG_OK) {
        status = ids ? pick(frame, &all, ids, count, values, error)
                     : list(frame, &all, count, values, error);
    }
    tg_free(all.slots);
    return status;
}

throng_status throng_frame_global(throng_frame *frame, const char *name, double *value,
                                  throng_error *error) {
    TG_REQUIRE(frame);
    TG_REQUIRE(value);
    const throng_sim_def *def = frame->frames->model->def;
    tg_wide globals[TG_MAX_GLOBALS];
    TG_TRY(tg_check_global_name(def, name, error));
    TG_TRY(tg_frame_globals(frame, globals, error));
    *value = tg_from_wide(globals[tg_def_find_global(def, name)]);
    return THRONG_OK;
}
