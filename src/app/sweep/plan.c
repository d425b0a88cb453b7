#include "app/sweep/plan.h"

#include <stdio.h>

#include "app/run/start.h"
#include "app/sweep/fingerprint.h"
#include "base/file.h"
#include "base/text.h"

/* A tick costs about as much, before any NPC, as this many add. */
static const double IDLE_TICK_NPCS = 1000;

const tg_axis *tg_plan_axis(const tg_plan *plan, const char *name) {
    for (size_t i = 0; i < plan->axes.count; i++) {
        if (strcmp(plan->axes.items[i].name, name) == 0) {
            return &plan->axes.items[i];
        }
    }
    return NULL;
}

static const char *value_on(const tg_axis *axis, size_t case_index) {
    return axis->values[tg_axis_index(axis, case_index)];
}

const char *tg_plan_value(const tg_plan *plan, size_t case_index, const char *name) {
    const tg_axis *axis = tg_plan_axis(plan, name);
    return axis ? value_on(axis, case_index) : NULL;
}

static throng_status add_axis(tg_plan *plan, const char *name, const char *list,
                              throng_error *error) {
    if (!list) {
        return THRONG_OK;
    }
    if (tg_plan_axis(plan, name)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: %s is varied twice; give all its values in one list", name);
    }
    tg_axis axis;
    TG_TRY(tg_axis_parse(&axis, name, list, &plan->arena, error));
    return TG_PUSH(plan->axes, axis) ? THRONG_OK : TG_FAIL_MEMORY(error, "the sweep");
}

static throng_status add_varied(tg_plan *plan, const char *option, throng_error *error) {
    const char *key = tg_skip_spaces(option);
    const char *equals = strchr(key, '=');
    if (!equals || equals == key) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: --vary takes KEY=A,B,C, such as groups.red.count=10,100; not '%s'",
                       option);
    }
    size_t length = (size_t)(equals - key);
    while (tg_is_space(key[length - 1])) {
        length--;
    }
    const char *name = tg_arena_text(&plan->arena, key, length);
    return name ? add_axis(plan, name, equals + 1, error) : TG_FAIL_MEMORY(error, "the sweep");
}

static throng_status check_conflicts(const tg_plan *plan, throng_error *error) {
    const tg_sweep_settings *settings = plan->settings;
    const char *const conflicts[][2] = {
        {"seed", settings->repeat > 1 ? "--repeat" : NULL},
        {"ticks", settings->ticks != TG_UNSET ? "--ticks" : NULL},
        {"backend", settings->backend != TG_UNSET ? "--backend" : NULL},
        {"threads", settings->threads ? "--threads" : NULL},
    };
    for (size_t i = 0; i < TG_COUNT_OF(conflicts); i++) {
        if (conflicts[i][1] && tg_plan_axis(plan, conflicts[i][0])) {
            return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s and --vary both set %s; give one",
                           conflicts[i][1], conflicts[i][0]);
        }
    }
    return THRONG_OK;
}

static throng_status add_axes(tg_plan *plan, const tg_texts *scenarios, throng_error *error) {
    const tg_sweep_settings *settings = plan->settings;
    const tg_axis first = {TG_AXIS_SCENARIO, "scenario", scenarios->items, scenarios->count, 1};
    if (!TG_PUSH(plan->axes, first)) {
        return TG_FAIL_MEMORY(error, "the sweep");
    }
    TG_TRY(add_axis(plan, "npcs", settings->npcs, error));
    TG_TRY(add_axis(plan, "map_size", settings->map_size, error));
    for (size_t i = 0; i < settings->vary.count; i++) {
        TG_TRY(add_varied(plan, settings->vary.items[i], error));
    }
    return check_conflicts(plan, error);
}

static throng_status count_runs(tg_plan *plan, throng_error *error) {
    plan->case_count = 1;
    plan->repeats = (size_t)plan->settings->repeat;
    for (size_t i = plan->axes.count; i-- > 0;) {
        tg_axis *axis = &plan->axes.items[i];
        if (axis->count > TG_MAX_RUNS / (plan->case_count * plan->repeats)) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "throng: this sweep has over %d runs; split it into several",
                           TG_MAX_RUNS);
        }
        axis->stride = plan->case_count;
        plan->case_count *= axis->count;
    }
    plan->run_count = plan->case_count * plan->repeats;
    return THRONG_OK;
}

static bool list_overrides(const tg_plan *plan, size_t case_index, tg_arena *arena,
                           tg_texts *overrides) {
    const tg_texts *given = &plan->settings->overrides;
    overrides->items = tg_arena_allocate(arena, given->count + plan->axes.count, sizeof(char *));
    if (!overrides->items) {
        return false;
    }
    for (size_t i = 0; i < given->count; i++) {
        overrides->items[overrides->count++] = given->items[i];
    }
    for (const tg_axis *axis = plan->axes.items; axis < plan->axes.items + plan->axes.count;
         axis++) {
        if (axis->role != TG_AXIS_KEY) {
            continue;
        }
        const size_t size = strlen(axis->name) + strlen(value_on(axis, case_index)) + sizeof "=";
        char *text = tg_arena_allocate(arena, size, 1);
        if (!text) {
            return false;
        }
        (void)snprintf(text, size, "%s=%s", axis->name, value_on(axis, case_index));
        overrides->items[overrides->count++] = text;
    }
    return true;
}

throng_status tg_plan_load(const tg_plan *plan, size_t case_index, tg_input *input,
                           throng_error *error) {
    *input = (tg_input){0};
    tg_arena arena = {0};
    tg_start_settings start = {0};
    const throng_status status =
        list_overrides(plan, case_index, &arena, &start.overrides)
            ? tg_start_read(&start, value_on(plan->axes.items, case_index), input, error)
            : TG_FAIL_MEMORY(error, "the sweep");
    tg_arena_free(&arena);
    return status;
}

/* Neither the order of the axes nor the scenario's folder counts. */
static uint64_t released_fingerprint(const tg_plan *plan, size_t case_index,
                                     const throng_sim_def *def) {
    const tg_sweep_settings *settings = plan->settings;
    uint64_t sum = 0;
    for (size_t i = 0; i < plan->axes.count; i++) {
        const tg_axis *axis = &plan->axes.items[i];
        const char *value = value_on(axis, case_index);
        sum += tg_fold_text(tg_fold_text(0, axis->name), i == 0 ? tg_path_name(value) : value);
    }
    const int64_t options[] = {settings->ticks, settings->warmup, settings->render,
                               settings->backend, settings->threads};
    for (size_t i = 0; i < TG_COUNT_OF(options); i++) {
        sum = tg_fold(sum, (uint64_t)options[i]);
    }
    sum = settings->device ? tg_fold_text(sum, settings->device) : sum;
    return def ? tg_fold_def(sum, def) : sum;
}

static uint64_t fingerprint(const tg_plan *plan, size_t case_index, const throng_sim_def *def) {
    const uint64_t hash = released_fingerprint(plan, case_index, def);
    return def ? tg_fold_images(hash, def->world) : hash;
}

bool tg_plan_holds(const tg_plan *plan, size_t case_index, const throng_sim_def *def) {
    return fingerprint(plan, case_index, def) == plan->cases[case_index].fingerprint;
}

uint64_t tg_plan_key(const tg_plan *plan, size_t run) {
    return tg_fold(plan->cases[run / plan->repeats].fingerprint, run % plan->repeats);
}

uint64_t tg_plan_released_key(const tg_plan *plan, size_t run) {
    return tg_fold(plan->cases[run / plan->repeats].released_fingerprint, run % plan->repeats);
}

static double guess_work(const tg_plan *plan, size_t case_index, const throng_sim_def *def) {
    const char *total = tg_plan_value(plan, case_index, "npcs");
    const int64_t ticks = plan->settings->ticks == TG_UNSET ? def->ticks : plan->settings->ticks;
    uint32_t npcs = 0;
    if (!total || !tg_read_npcs(total, &npcs)) {
        for (uint32_t i = 0; i < def->group_count; i++) {
            npcs += def->groups[i].count;
        }
    }
    return (double)(ticks + 1) * (npcs + IDLE_TICK_NPCS);
}

/* A mistyped key spoils every case, and is refused. One bad value only fails its own runs. */
static throng_status load_cases(tg_plan *plan, throng_error *error) {
    throng_status outcome = THRONG_OK;
    for (size_t i = 0; i < plan->case_count; i++) {
        tg_input input;
        const throng_status status =
            tg_plan_load(plan, i, &input, i == 0 ? error : &(throng_error){0});
        const throng_sim_def *def = status == THRONG_OK ? input.def : NULL;
        plan->cases[i] =
            (tg_case){def != NULL, fingerprint(plan, i, def), released_fingerprint(plan, i, def),
                      def ? def->seed : 0, def ? guess_work(plan, i, def) : 0};
        outcome = i == 0 || def ? status : outcome;
        tg_input_free(&input);
    }
    return outcome;
}

static throng_status check_scenarios_differ(const tg_plan *plan, throng_error *error) {
    const tg_axis *axis = plan->axes.items;
    for (size_t i = 0; i < axis->count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            const tg_case *a = &plan->cases[earlier * axis->stride];
            const tg_case *b = &plan->cases[i * axis->stride];
            if (a->fingerprint == b->fingerprint) {
                return TG_FAIL(error, THRONG_ERROR_INPUT,
                               "throng: %s and %s are the same scenario; give it once",
                               axis->values[earlier], axis->values[i]);
            }
        }
    }
    return THRONG_OK;
}

throng_status tg_plan_number(tg_plan *plan, const tg_sweep_settings *settings,
                             const tg_texts *scenarios, throng_error *error) {
    *plan = (tg_plan){.settings = settings};
    TG_TRY(add_axes(plan, scenarios, error));
    return count_runs(plan, error);
}

throng_status tg_plan_make(tg_plan *plan, const tg_sweep_settings *settings,
                           const tg_texts *scenarios, throng_error *error) {
    TG_TRY(tg_plan_number(plan, settings, scenarios, error));
    plan->cases = tg_arena_allocate(&plan->arena, plan->case_count, sizeof *plan->cases);
    if (!plan->cases) {
        return TG_FAIL_MEMORY(error, "the sweep");
    }
    TG_TRY(load_cases(plan, error));
    return check_scenarios_differ(plan, error);
}

void tg_plan_free(tg_plan *plan) {
    tg_free(plan->axes.items);
    tg_arena_free(&plan->arena);
    *plan = (tg_plan){0};
}

/* The scenarios' files alone, unless two of those are alike. */
static const char *scenario_label(const tg_axis *axis, size_t case_index) {
    const size_t index = tg_axis_index(axis, case_index);
    const char *name = tg_path_name(axis->values[index]);
    for (size_t i = 0; i < axis->count; i++) {
        if (i != index && strcmp(tg_path_name(axis->values[i]), name) == 0) {
            return axis->values[index];
        }
    }
    return name;
}

tg_label tg_plan_label(const tg_plan *plan, size_t case_index, const tg_axis *without) {
    tg_label label = {""};
    const char *scenario = scenario_label(plan->axes.items, case_index);
    for (size_t i = 0; i < plan->axes.count; i++) {
        const tg_axis *axis = &plan->axes.items[i];
        const size_t used = strlen(label.text);
        if (axis != without && axis->count > 1) {
            (void)snprintf(label.text + used, sizeof label.text - used, "%s%.200s%s%.200s",
                           used ? ", " : "", i ? axis->name : "", i ? "=" : "",
                           i ? value_on(axis, case_index) : scenario);
        }
    }
    if (!label.text[0]) {
        (void)snprintf(label.text, sizeof label.text, "%s", scenario);
    }
    return label;
}
