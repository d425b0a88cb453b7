#include "app/cli/source.h"

#include "base/file.h"

static bool names_a_map(const char *path) {
    static const char *const EXTENSIONS[] = {".map",  ".png", ".pgm", ".bmp", ".jpg",
                                             ".jpeg", ".tmx", ".tmj", ".json"};
    for (size_t i = 0; i < TG_COUNT_OF(EXTENSIONS); i++) {
        if (tg_path_has_extension(path, EXTENSIONS[i])) {
            return true;
        }
    }
    return false;
}

/* Going through a scenario lets --set change a map's threshold, or add walls to it. */
static throng_status wrap_map(tg_source *source, const tg_texts *overrides, throng_error *error) {
    const char *slash = strrchr(source->path, '/');
    const char *name = slash ? slash + 1 : source->path;
    char text[1024] = "world: {map: '";
    size_t length = strlen(text);
    if (2 * strlen(name) + length + sizeof "'}" > sizeof text) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: the file's name is too long", source->path);
    }
    for (; *name; name++) {
        if (*name == '\'') {
            text[length++] = '\'';
        }
        text[length++] = *name;
    }
    text[length++] = '\'';
    text[length++] = '}';
    return throng_scenario_parse(text, length, source->path, overrides->items, overrides->count,
                                 &source->scenario, error);
}

throng_status tg_source_load(tg_source *source, const char *path, const tg_texts *overrides,
                             throng_error *error) {
    *source = (tg_source){.path = path, .is_map = names_a_map(path)};
    if (source->is_map) {
        TG_TRY(wrap_map(source, overrides, error));
    } else {
        TG_TRY(throng_scenario_load(path, overrides->items, overrides->count, &source->scenario,
                                    error));
    }
    source->def = throng_scenario_def(source->scenario);
    return THRONG_OK;
}

void tg_source_free(tg_source *source) {
    throng_scenario_destroy(source->scenario);
    *source = (tg_source){0};
}

throng_status tg_source_locate(const tg_source *source, throng_status status, throng_error *error) {
    if (status == THRONG_ERROR_INPUT && !source->is_map) {
        throng_scenario_locate(source->scenario, error);
    }
    return status;
}

throng_status tg_source_world(const tg_source *source, throng_world **world, throng_error *error) {
    return tg_source_locate(source, throng_world_create(source->def->world, world, error), error);
}
