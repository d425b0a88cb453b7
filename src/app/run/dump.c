#include "app/run/dump.h"

#include "app/output/csv.h"
#include "app/output/look.h"
#include "base/error.h"

enum {
    FLUSH_SIZE = 1 << 16,
    NUMBERS_SIZE = 10 * (TG_CSV_NUMBER_SIZE + 1) /* of one row */
};

static char *make_label(const char *group, const char *state) {
    char *first = tg_csv_cell(group);
    char *second = tg_csv_cell(state);
    const size_t size = first && second ? strlen(first) + strlen(second) + sizeof ",," : 0;
    char *label = size > 0 ? malloc(size) : NULL;
    if (label) {
        (void)snprintf(label, size, ",%s,%s", first, second);
    }
    free(first);
    free(second);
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
                free(label);
                return false;
            }
            longest = strlen(label) > longest ? strlen(label) : longest;
        }
    }
    dump->buffer = malloc(FLUSH_SIZE + NUMBERS_SIZE + longest);
    return dump->buffer != NULL;
}

throng_status tg_dump_open(tg_dump *dump, const char *path, const throng_sim_def *def,
                           throng_error *error) {
    *dump = (tg_dump){0};
    if (!allocate(dump, def)) {
        return TG_FAIL_MEMORY(error, "the dump");
    }
    TG_TRY(tg_output_open(&dump->output, path, error));
    (void)fputs("tick,id,group,state,x,y,z,vx,vy,vz,health,heading\n", dump->output.stream);
    return THRONG_OK;
}

static char *put_row(const tg_dump *dump, char *at, uint32_t tick, const throng_npc *npc) {
    const double numbers[] = {npc->position.x, npc->position.y, npc->position.z, npc->velocity.x,
                              npc->velocity.y, npc->velocity.z, npc->health,     npc->heading};
    at = tg_csv_put_whole(at, tick);
    *at++ = ',';
    at = tg_csv_put_whole(at, npc->id);
    at = stpcpy(at, dump->labels.items[dump->first_labels[npc->group] + npc->state]);
    for (size_t i = 0; i < TG_COUNT_OF(numbers); i++) {
        *at++ = ',';
        at = tg_csv_put_number(at, numbers[i]);
    }
    *at++ = '\n';
    return at;
}

throng_status tg_dump_tick(tg_dump *dump, throng_sim *sim, throng_error *error) {
    const uint32_t tick = throng_sim_tick(sim);
    const throng_npc *npcs = NULL;
    size_t count = 0;
    TG_TRY(throng_sim_read_npcs(sim, &npcs, &count, error));
    char *at = dump->buffer;
    for (size_t i = 0; i < count; i++) {
        at = put_row(dump, at, tick, &npcs[i]);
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
        free(dump->labels.items[i]);
    }
    free((void *)dump->labels.items);
    free(dump->first_labels);
    free(dump->buffer);
    *dump = (tg_dump){0};
}
