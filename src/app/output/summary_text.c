/* The summary of a run, for people. */
#include <inttypes.h>

#include "app/cli/engine.h"
#include "app/output/explain.h"
#include "app/output/look.h"
#include "app/output/summary.h"
#include "base/text.h"

static void print_states(const throng_kind_def *kind, const throng_group_summary *group) {
    printf("  states:");
    for (uint32_t i = 0; i < kind->state_count; i++) {
        printf("%s %s %u", i > 0 ? "," : "", kind->states[i].name, group->states[i]);
    }
    printf("\n");
}

static void print_variables(const throng_kind_def *kind, const throng_group_summary *group) {
    for (uint32_t i = 0; group->present > 0 && i < kind->variable_count; i++) {
        const throng_variable_summary of = group->variables[i];
        printf("  var.%s: mean %s, from %s to %s\n", kind->variables[i].name,
               tg_format_number(of.mean, 3).text, tg_format_number(of.min, 3).text,
               tg_format_number(of.max, 3).text);
    }
}

static throng_status print_globals(throng_sim *sim, throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    for (uint32_t i = 0; i < def->global_count; i++) {
        double value = 0;
        TG_TRY(tg_global_now(sim, def->globals[i].name, &value, error));
        printf("%s%s %s%s", i > 0 ? ", " : "globals   ", def->globals[i].name,
               tg_format_number(value, 3).text, i + 1 == def->global_count ? "\n" : "");
    }
    return THRONG_OK;
}

static throng_status print_group(throng_sim *sim, uint32_t index, throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const throng_group_summary *group = NULL;
    TG_TRY(throng_sim_summary(sim, index, &group, error));
    printf("\n%s: %u spawned, %u dead, %u left, %u arrived", def->groups[index].name, group->count,
           group->dead, group->left, group->arrived);
    if (group->arrived > 0) {
        printf(" (in a mean of %.2f s)", group->mean_travel_s);
    }
    printf("\n");
    print_states(tg_kind_of_group(def, index), group);
    print_variables(tg_kind_of_group(def, index), group);
    printf("  mean distance %.2f, plans %" PRIu64 ", nodes expanded %" PRIu64 "\n",
           group->mean_distance, group->plans, group->expanded);
    if (group->slips > 0) {
        printf("  slips through jams: %" PRIu64 "\n", group->slips);
    }
    if (group->stuck > 0) {
        printf("  stuck: %u, most of them near %s\n", group->stuck,
               tg_explain_point(def, group->stuck_at).text);
    }
    return THRONG_OK;
}

static throng_status print_text(throng_sim *sim, tg_run_facts facts, throng_error *error) {
    const throng_sim_def *def = throng_sim_get_def(sim);
    const uint32_t tick = throng_sim_tick(sim);
    uint64_t hash = 0;
    tg_census census;
    TG_TRY(throng_sim_hash(sim, &hash, error));
    TG_TRY(tg_census_take(sim, &census, error));
    printf("ticks     %u (%.2f s)", tick, (double)tick / def->tick_rate);
    if (throng_sim_ended(sim)) {
        printf(", ended by the signal %s", def->until);
    }
    printf("\nnpcs      %u (%u present)\n", census.spawned, census.present);
    printf("backend   %s\n", tg_backend_names[facts.backend]);
    printf("renderer  %s\n", throng_sim_renderer(sim));
    printf("time      %.1f ms to set up, %.3f ms a tick\n", facts.setup_ms, facts.ms_per_tick);
    printf("hash      %016" PRIx64 "\n", hash);
    TG_TRY(print_globals(sim, error));
    for (uint32_t i = 0; i < def->group_count; i++) {
        TG_TRY(print_group(sim, i, error));
    }
    return THRONG_OK;
}

throng_status tg_summary_print(throng_sim *sim, tg_run_facts facts, bool json,
                               throng_error *error) {
    if (!json) {
        return print_text(sim, facts, error);
    }
    tg_summary summary;
    const throng_status status = tg_summary_collect(&summary, sim, facts, error);
    if (status == THRONG_OK) {
        tg_summary_write_json(&summary, stdout);
    }
    tg_summary_free(&summary);
    return status;
}
