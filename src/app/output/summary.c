#include "app/output/summary.h"

#include <inttypes.h>
#include <math.h>

#include "app/cli/engine.h"
#include "app/output/json.h"
#include "app/output/look.h"
#include "throng_internal.h"

static throng_status add_fields(tg_summary *summary, const tg_summary_field *fields, size_t count,
                                throng_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!TG_PUSH(summary->fields, fields[i])) {
            return TG_FAIL_MEMORY(error, "the summary");
        }
    }
    return THRONG_OK;
}

static throng_status add_variables(tg_summary *summary, const char *name,
                                   const throng_kind_def *kind, const throng_group_summary *group,
                                   throng_error *error) {
    for (uint32_t i = 0; i < kind->variable_count; i++) {
        const char *variable = kind->variables[i].name;
        const throng_variable_summary of =
            group->present ? group->variables[i] : (throng_variable_summary){NAN, NAN, NAN};
        const tg_summary_field fields[] = {
            {{"groups", name, "vars", variable, "mean"}, .number = of.mean},
            {{"groups", name, "vars", variable, "min"}, .number = of.min},
            {{"groups", name, "vars", variable, "max"}, .number = of.max},
        };
        TG_TRY(add_fields(summary, fields, TG_COUNT_OF(fields), error));
    }
    return THRONG_OK;
}

throng_status tg_global_now(throng_sim *sim, const char *name, double *value, throng_error *error) {
    throng_frame *frame = NULL;
    TG_TRY(throng_sim_frame(sim, THRONG_NOW, &frame, error));
    return throng_frame_global(frame, name, value, error);
}

static throng_status add_globals(tg_summary *summary, throng_sim *sim, throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    for (uint32_t i = 0; i < def->global_count; i++) {
        tg_summary_field field = {.path = {"globals", def->globals[i].name}};
        TG_TRY(tg_global_now(sim, def->globals[i].name, &field.number, error));
        TG_TRY(add_fields(summary, &field, 1, error));
    }
    return THRONG_OK;
}

static throng_status add_group(tg_summary *summary, throng_sim *sim, uint32_t index,
                               throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const char *name = def->groups[index].name;
    const throng_group_summary *group = NULL;
    TG_TRY(throng_sim_summary(sim, index, &group, error));
    const throng_vec stuck_at = group->stuck > 0 ? group->stuck_at : (throng_vec){NAN, NAN, NAN};
    const tg_summary_field fields[] = {
        {{"groups", name, "count"}, .number = group->count},
        {{"groups", name, "present"}, .number = group->present},
        {{"groups", name, "dead"}, .number = group->dead},
        {{"groups", name, "left"}, .number = group->left},
        {{"groups", name, "arrived"}, .number = group->arrived},
        {{"groups", name, "stuck"}, .number = group->stuck},
        {{"groups", name, "stuck_at", "x"}, .number = stuck_at.x},
        {{"groups", name, "stuck_at", "y"}, .number = stuck_at.y},
        {{"groups", name, "stuck_at", "z"}, .number = stuck_at.z},
        {{"groups", name, "mean_travel_s"}, .number = group->arrived ? group->mean_travel_s : NAN},
        {{"groups", name, "last_travel_s"},
         .number = group->last_travel_s > 0 ? group->last_travel_s : NAN},
        {{"groups", name, "slips"}, .number = (double)group->slips},
        {{"groups", name, "mean_distance"}, .number = group->mean_distance},
        {{"groups", name, "plans"}, .number = (double)group->plans},
        {{"groups", name, "expanded"}, .number = (double)group->expanded},
    };
    TG_TRY(add_fields(summary, fields, TG_COUNT_OF(fields), error));
    const throng_kind_def *kind = tg_kind_of_group(def, index);
    for (uint32_t i = 0; i < kind->state_count; i++) {
        const tg_summary_field state = {{"groups", name, "states", kind->states[i].name},
                                        .number = group->states[i]};
        TG_TRY(add_fields(summary, &state, 1, error));
    }
    return add_variables(summary, name, kind, group, error);
}

throng_status tg_census_take(throng_sim *sim, tg_census *census, throng_error *error) {
    *census = (tg_census){.spawned = tg_debug_spawned(sim)};
    for (uint32_t i = 0; i < throng_sim_get_def(sim)->group_count; i++) {
        const throng_group_summary *group = NULL;
        TG_TRY(throng_sim_summary(sim, i, &group, error));
        census->present += group->present;
    }
    return THRONG_OK;
}

throng_status tg_summary_collect(tg_summary *summary, throng_sim *sim, tg_run_facts facts,
                                 throng_error *error) {
    *summary = (tg_summary){0};
    const throng_sim_def *def = throng_sim_get_def(sim);
    uint64_t hash = 0;
    tg_census census;
    TG_TRY(throng_sim_hash(sim, &hash, error));
    TG_TRY(tg_census_take(sim, &census, error));
    (void)snprintf(summary->hash, sizeof summary->hash, "%016" PRIx64, hash);
    const tg_summary_field fields[] = {
        {{"ticks"}, .number = throng_sim_tick(sim)},
        {{"npcs"}, .number = census.spawned},
        {{"present"}, .number = census.present},
        {{"ended_by"}, .text = throng_sim_ended(sim) ? def->until : NULL, .number = NAN},
        {{"backend"}, .text = tg_backend_names[facts.backend]},
        {{"renderer"}, .text = throng_sim_renderer(sim)},
        {{"hash"}, .text = summary->hash},
        {{"setup_ms"}, .number = facts.setup_ms},
        {{"ms_per_tick"}, .number = facts.ms_per_tick},
    };
    TG_TRY(add_fields(summary, fields, TG_COUNT_OF(fields), error));
    TG_TRY(add_globals(summary, sim, error));
    for (uint32_t i = 0; i < def->group_count; i++) {
        TG_TRY(add_group(summary, sim, i, error));
    }
    return THRONG_OK;
}

void tg_summary_free(tg_summary *summary) {
    tg_free(summary->fields.items);
    *summary = (tg_summary){0};
}

/* How many objects a field lies in. */
static size_t depth_of(const tg_summary_field *field) {
    size_t depth = 0;
    while (depth + 1 < TG_SUMMARY_DEPTH && field->path[depth + 1]) {
        depth++;
    }
    return depth;
}

static size_t shared_depth(const tg_summary_field *a, const tg_summary_field *b) {
    size_t depth = 0;
    while (depth < depth_of(a) && depth < depth_of(b) &&
           strcmp(a->path[depth], b->path[depth]) == 0) {
        depth++;
    }
    return depth;
}

static void close_to(tg_json *json, size_t depth) {
    while (json->depth > depth) {
        tg_json_close(json);
    }
}

void tg_summary_write_json(const tg_summary *summary, FILE *file) {
    tg_json json = {.file = file};
    tg_json_object(&json, NULL);
    for (size_t i = 0; i < summary->fields.count; i++) {
        const tg_summary_field *field = &summary->fields.items[i];
        size_t depth = i > 0 ? shared_depth(field - 1, field) : 0;
        close_to(&json, depth + 1);
        for (; depth < depth_of(field); depth++) {
            tg_json_object(&json, field->path[depth]);
        }
        if (field->text) {
            tg_json_text(&json, field->path[depth], field->text);
        } else {
            tg_json_number(&json, field->path[depth], field->number);
        }
    }
    if (strcmp(summary->fields.items[summary->fields.count - 1].path[0], "groups") != 0) {
        close_to(&json, 1);
        tg_json_object(&json, "groups");
    }
    close_to(&json, 0);
}
