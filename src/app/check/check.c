/* throng check: validates a scenario or a map, and describes it. */
#include "app/check/check.h"

#include "app/cli/destination.h"
#include "app/commands.h"
#include "base/file.h"
#include "throng_internal.h"

typedef struct check_settings {
    tg_texts overrides;
    bool json, dot;
    const char *fsm;
} check_settings;

static throng_status validate(tg_checked *checked, const char *path, const tg_texts *overrides,
                              throng_error *error) {
    const tg_input *input = &checked->input;
    TG_TRY(tg_input_load(&checked->input, path, overrides, error));
    TG_TRY(tg_input_world(input, &checked->world, error));
    TG_TRY(tg_input_locate(input, tg_def_check(input->def, checked->world, error), error));
    TG_TRY(tg_input_locate(input, tg_fsm_compile(input->def, &checked->fsm, error), error));
    if (!input->is_map) {
        TG_TRY(tg_input_locate(input, tg_debug_try_start(input->def, error), error));
    }
    TG_TRY(tg_count_blocked(checked->world, &checked->blocked, error));
    return tg_find_warnings(checked, error);
}

/* `kind` is NULL for all of them. */
static throng_status print_dot(const tg_checked *checked, const char *kind, throng_error *error) {
    const throng_sim_def *def = checked->input.def;
    if (!kind) {
        tg_write_dot(checked, 0, def->kind_count, stdout);
        return THRONG_OK;
    }
    if (tg_check_kind_name(def, kind, &(tg_key){"kinds"}, error) != THRONG_OK) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: %s", checked->input.path, error->message);
    }
    const uint32_t index = (uint32_t)tg_def_find_kind(def, kind);
    tg_write_dot(checked, index, index + 1, stdout);
    return THRONG_OK;
}

static throng_status report(const tg_checked *checked, const check_settings *settings,
                            const char *kind, throng_error *error) {
    if ((settings->dot || settings->fsm) && checked->fsm.row_count == 0) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: it has no kinds, so %s has nothing to draw",
                       checked->input.path, settings->dot ? "--dot" : "--fsm");
    }
    for (size_t i = 0; i < checked->warnings.count; i++) {
        (void)fprintf(stderr, "%s\n", checked->warnings.items[i]);
    }
    if (settings->fsm) {
        TG_TRY(tg_check_destinations(checked->input.path, &settings->fsm, 1, error));
        TG_TRY(tg_save_fsm_picture(checked, settings->fsm, error));
    }
    if (settings->dot) {
        return print_dot(checked, kind, error);
    }
    (settings->json ? tg_describe_json : tg_describe_text)(checked, stdout);
    return THRONG_OK;
}

static throng_status run_check(tg_call *call, throng_error *error) {
    const check_settings *settings = call->settings;
    const char *const *operands = call->operands.items;
    const bool has_kind = call->operands.count == 2;
    if (has_kind && !settings->dot) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: '%s' is one argument too many: check takes one file", operands[1]);
    }
    if (settings->dot && settings->json) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: --dot and --json both write to standard output; give one");
    }
    /* Options may come first, as in: check --dot KIND FILE */
    const bool kind_first = has_kind && !tg_file_exists(operands[0]) && tg_file_exists(operands[1]);
    tg_checked checked = {0};
    throng_status status = validate(&checked, operands[kind_first], &settings->overrides, error);
    if (status == THRONG_OK) {
        status = report(&checked, settings, has_kind ? operands[!kind_first] : NULL, error);
    }
    tg_input_free(&checked.input);
    throng_world_destroy(checked.world);
    tg_fsm_free(&checked.fsm);
    tg_free((void *)checked.warnings.items);
    tg_arena_free(&checked.arena);
    return status;
}

static const tg_option OPTIONS[] = {
    TG_SET_OPTION(check_settings, overrides),
    {"--json", NULL, "Describe it as one JSON object", TG_FLAG(check_settings, json)},
    {"--fsm", "FILE.png", "Write the lookup texture as a picture", TG_TEXT(check_settings, fsm)},
    {"--dot", NULL, "Print the state machines for Graphviz, or only that of KIND",
     TG_FLAG(check_settings, dot)},
    {0}};

static const check_settings DEFAULTS = {0};

const tg_subcommand tg_check_command = {
    .name = "check",
    .operands = "FILE [--dot [KIND]]",
    .summary = "Validate a scenario or a map, and describe it",
    .details = "Likely mistakes, such as a state that nothing reaches, are warnings on standard\n"
               "error, and leave the exit status 0. To draw a state machine:\n"
               "  throng check tanks.yaml --dot tank | dot -Tsvg -o tank.svg",
    .min_operands = 1,
    .max_operands = 2,
    .options = OPTIONS,
    .defaults = &DEFAULTS,
    .settings_size = sizeof DEFAULTS,
    .run = run_check};
