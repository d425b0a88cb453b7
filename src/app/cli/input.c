#include "app/cli/input.h"

#include <stdio.h>

#include "app/cli/file_type.h"
#include "app/files.h"
#include "base/text.h"

static const char BUILTIN[] = "builtin:";

/* Going through a scenario lets --set change a map's threshold, or add walls to it. */
static throng_status wrap_map(tg_input *input, const tg_texts *overrides, throng_error *error) {
    const char *slash = strrchr(input->path, '/');
    const char *name = slash ? slash + 1 : input->path;
    char text[1024] = "world: {map: '";
    size_t length = strlen(text);
    if (2 * strlen(name) + length + sizeof "'}" > sizeof text) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: the file's name is too long", input->path);
    }
    if (!tg_is_utf8(name)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: the file's name is not UTF-8; rename it",
                       input->path);
    }
    for (; *name; name++) {
        if (*name == '\'') {
            text[length++] = '\'';
        }
        text[length++] = *name;
    }
    text[length++] = '\'';
    text[length++] = '}';
    return throng_scenario_parse(text, length, input->path, overrides->items, overrides->count,
                                 &input->scenario, error);
}

static throng_status load_builtin(tg_input *input, const tg_texts *overrides, throng_error *error) {
    char name[128];
    (void)snprintf(name, sizeof name, "src/app/builtin/%s.yaml", input->path + strlen(BUILTIN));
    const tg_embedded_file *file = tg_embedded_find(tg_app_files, name);
    if (!file) {
        return TG_FAIL(
            error, THRONG_ERROR_INPUT,
            "%s: the built-in scenarios are battle, city, flight, million, open-field and war",
            input->path);
    }
    return throng_scenario_parse(file->content, file->size, input->path, overrides->items,
                                 overrides->count, &input->scenario, error);
}

throng_status tg_input_load(tg_input *input, const char *path, const tg_texts *overrides,
                            throng_error *error) {
    *input = (tg_input){.path = path, .is_map = tg_is_map_file(path)};
    if (input->is_map) {
        TG_TRY(wrap_map(input, overrides, error));
    } else if (strncmp(path, BUILTIN, strlen(BUILTIN)) == 0) {
        TG_TRY(load_builtin(input, overrides, error));
    } else {
        TG_TRY(throng_scenario_load(path, overrides->items, overrides->count, &input->scenario,
                                    error));
    }
    input->def = throng_scenario_def(input->scenario);
    return THRONG_OK;
}

void tg_input_free(tg_input *input) {
    throng_scenario_destroy(input->scenario);
    *input = (tg_input){0};
}

throng_status tg_input_locate(const tg_input *input, throng_status status, throng_error *error) {
    if (status == THRONG_ERROR_INPUT && !input->is_map) {
        throng_scenario_locate(input->scenario, error);
    }
    return status;
}

throng_status tg_input_world(const tg_input *input, throng_world **world, throng_error *error) {
    return tg_input_locate(input, throng_world_create(input->def->world, world, error), error);
}
