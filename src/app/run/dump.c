#include "app/run/dump.h"

#include <math.h>

#include "app/output/csv.h"
#include "app/output/look.h"
#include "base/error.h"
#include "throng_internal.h"

enum {
    FLUSH_SIZE = 1 << 16,
    FIXED_NUMBERS = 10 /* in a row, before its variables */
};

static char *make_label(const char *group, const char *state) {
    char *first = tg_csv_cell(group);
    char *second = tg_csv_cell(state);
    const size_t size = first && second ? strlen(first) + strlen(second) + sizeof ",," : 0;
    char *label = size > 0 ? tg_resize(NULL, size) : NULL;
    if (label) {
        (void)snprintf(label, size, ",%s,%s", first, second);
    }
    tg_free(first);
    tg_free(second);
    return label;
}

static bool allocate(tg_dump *dump, const throng_sim_def *def) {
    size_t longest = 0;
    dump->first_labels = tg_allocate(def->group_count, sizeof *dump->first_labels);
    if (!dump->first_labels) {
        return false;
    }
    for (uint32_t group = 0; group < def->group_count; group++) {
        const throng_kind_def *kind = tg_kind_of_group(def, group);
        dump->first_labels[group] = dump->labels.count;
        for (uint32_t state = 0; state < kind->state_count; state++) {
            char *label = make_label(def->groups[group].name, kind->states[state].name);
            if (!label || !TG_PUSH(dump->labels, label)) {
                tg_free(label);
                return false;
            }
            longest = strlen(label) > longest ? strlen(label) : longest;
        }
    }
    const size_t numbers = (size_t)FIXED_NUMBERS + dump->variable_count;
    dump->buffer = tg_resize(NULL, FLUSH_SIZE + numbers * (TG_CSV_NUMBER_SIZE + 1) + longest);
    return dump->buffer != NULL;
}

static void write_header(FILE *file, const throng_sim *sim) {
    (void)fputs("tick,id,group,state,x,y,z,vx,vy,vz,health,heading", file);
    for (uint32_t i = 0; i < throng_sim_variable_count(sim); i++) {
        char name[sizeof "var." + TG_MAX_NAME];
        (void)snprintf(name, sizeof name, "var.%s", throng_sim_variable_name(sim, i));
        (void)fputc(',', file);
        tg_csv_text(file, name);
    }
    (void)fputc('\n', file);
}

throng_status tg_dump_open(tg_dump *dump, const char *path, const throng_sim *sim,
                           throng_error *error) {
    *dump = (tg_dump){.variable_count = throng_sim_variable_count(sim)};
    if (!allocate(dump, throng_sim_get_def(sim))) {
        return TG_FAIL_MEMORY(error, "the dump");
    }
    TG_TRY(tg_output_open(&dump->output, path, error));
    write_header(dump->output.stream, sim);
    return THRONG_OK;
}

static throng_status read_variables(tg_dump *dump, throng_sim *sim, size_t count,
                                    throng_error *error) {
    if (!TG_RESERVE(dump->values, count * dump->variable_count)) {
        return TG_FAIL_MEMORY(error, "the dump");
    }
    for (uint32_t i = 0; count > 0 && i < dump->variable_count; i++) {
        throng_frame *frame = NULL;
        TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
        TG_TRY(throng_frame_variable(frame, throng_sim_variable_name(sim, i), NULL, count,
                                     dump->values.items + i * count, error));
    }
    return THRONG_OK;
}

static char *put_variables(const tg_dump *dump, char *at, size_t npc, size_t count) {
    for (size_t i = 0; i < dump->variable_count; i++) {
        const double value = dump->values.items[i * count + npc];
        *at++ = ',';
        at = isnan(value) ? at : tg_csv_put_number(at, value);
    }
    return at;
}

static char *put_row(const tg_dump *dump, char *at, uint32_t tick, const throng_npc *npc) {
    const double numbers[] = {npc->position.x, npc->position.y, npc->position.z, npc->velocity.x,
                              npc->velocity.y, npc->velocity.z, npc->health,     npc->heading};
    at = tg_csv_put_whole(at, tick);
    *at++ = ',';
    at = tg_csv_put_whole(at, npc->id);
    for (const char *label = dump->labels.items[dump->first_labels[npc->group] + npc->state];
         *label;) {
        *at++ = *label++;
    }
    for (size_t i = 0; i < TG_COUNT_OF(numbers); i++) {
        *at++ = ',';
        at = tg_csv_put_number(at, numbers[i]);
    }
    return at;
}

throng_status tg_dump_tick(tg_dump *dump, throng_sim *sim, throng_error *error) {
    const uint32_t tick = throng_sim_tick(sim);
    const throng_npc *npcs = NULL;
    size_t count = 0;
    TG_TRY(throng_sim_read_npcs(sim, &npcs, &count, error));
    TG_TRY(read_variables(dump, sim, count, error));
    char *at = dump->buffer;
    for (size_t i = 0; i < count; i++) {
        at = put_variables(dump, put_row(dump, at, tick, &npcs[i]), i, count);
        *at++ = '\n';
        if (at - dump->buffer >= FLUSH_SIZE || i + 1 == count) {
            (void)fwrite(dump->buffer, 1, (size_t)(at - dump->buffer), dump->output.stream);
            at = dump->buffer;
        }
    }
    return tg_output_check(&dump->output, error);
}

void tg_dump_close(tg_dump *dump) {
    tg_output_abandon(&dump->output);
    for (size_t i = 0; i < dump->labels.count; i++) {
        tg_free(dump->labels.items[i]);
    }
    tg_free((void *)dump->labels.items);
    tg_free(dump->first_labels);
    tg_free(dump->buffer);
    tg_free(dump->values.items);
    *dump = (tg_dump){0};
}
