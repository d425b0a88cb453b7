#include "app/cli/file_type.h"

#include "app/platform/system.h"
#include "base/file.h"
#include "base/text.h"
#include "throng_internal.h"

enum {
    MAX_ROS_BYTES = 1 << 16 /* No other map has the extension of YAML. */
};

static bool has_yaml_extension(const char *path) {
    return tg_path_has_extension(path, ".yaml") || tg_path_has_extension(path, ".yml");
}

static bool has_map_extension(const char *path) {
    static const char *const EXTENSIONS[] = {".map", ".png", ".pgm",  ".pbm",  ".ppm",
                                             ".pnm", ".bmp", ".jpg",  ".jpeg", ".tmx",
                                             ".tmj", ".tga", ".ldtk", ".ldtkl"};
    for (size_t i = 0; i < TG_COUNT_OF(EXTENSIONS); i++) {
        if (tg_path_has_extension(path, EXTENSIONS[i])) {
            return true;
        }
    }
    return false;
}

/* Text that shows no sign of either gets the benefit of its extension. */
static bool is_map_text(const char *text, bool is_json) {
    text = tg_skip_spaces(text);
    if (*text == '{') {
        return strstr(text, "\"tilewidth\"") || (is_json && !strstr(text, "\"world\""));
    }
    return is_json || (*text == '<' && text[1] != '<') || strncmp(text, "type octile", 11) == 0;
}

static bool is_map_content(tg_bytes bytes, const char *path, bool is_json) {
    if (tg_refuse_foreign_file(bytes.data, bytes.size, path, NULL) == THRONG_ERROR_INPUT) {
        return true; /* The readers of maps say what it is. */
    }
    if (has_yaml_extension(path)) {
        return false;
    }
    char *text = NULL;
    const bool is_map = tg_is_image(bytes.data, bytes.size) ||
                        (tg_text_decode(bytes.data, bytes.size, path, &text, NULL) == THRONG_OK
                             ? is_map_text(text, is_json)
                             : is_json);
    tg_free(text);
    return is_map;
}

bool tg_is_map_file(const char *path) {
    if (has_map_extension(path)) {
        return true;
    }
    const bool is_json = tg_path_has_extension(path, ".json");
    const size_t limit = has_yaml_extension(path) ? (size_t)MAX_ROS_BYTES : TG_MAX_MAP_BYTES;
    tg_bytes bytes;
    if (tg_facts_of(path).type != TG_PATH_TO_FILE ||
        tg_file_read(path, limit, &bytes, NULL) != THRONG_OK) {
        return is_json;
    }
    const bool is_map = is_map_content(bytes, path, is_json);
    tg_free(bytes.data);
    return is_map;
}
