/* Files of other programs that people take for maps, and that no reader here reads. */
#include <string.h>

#include "base/text.h"
#include "world/image.h"
#include "world/map.h"

enum {
    LONGEST_NAME = 300
};

/* What follows a key that starts a line, or NULL. */
static const char *find_value(const char *text, const char *key) {
    const size_t length = strlen(key);
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line = tg_skip_spaces(line);
        if (strncmp(line, key, length) == 0) {
            return line + length + strspn(line + length, " \t\"'");
        }
    }
    return NULL;
}

/* Every scenario has this key, in any of YAML's spellings. */
static bool has_world_key(const char *text) {
    for (const char *at = strstr(text, "world"); at; at = strstr(at + 1, "world")) {
        const char *after = at + strlen("world");
        if (after[strspn(after, "\"' \t\n")] == ':') {
            return true;
        }
    }
    return false;
}

throng_status tg_refuse_foreign_text(const char *text, const char *path, throng_error *error) {
    const char first = *tg_skip_spaces(text);
    if (first == '<' || strstr(text, "\"tilewidth\"") || has_world_key(text)) {
        return THRONG_OK;
    }
    if (first == '{' && (strstr(text, "\"jsonVersion\"") || strstr(text, "\"layerInstances\""))) {
        return TG_FAIL(
            error, THRONG_ERROR_INPUT,
            "%s: this is an LDtk project or level; turn on its export to Tiled, and give "
            "a level's .tmx file as the map",
            path);
    }
    const char *image = find_value(text, "image:");
    if (image && find_value(text, "resolution:")) {
        size_t length = strcspn(image, "\"'#\n");
        while (length && tg_is_space(image[length - 1])) {
            length--;
        }
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "%s: this is the description of a ROS map; give its image, '%.*s', as the "
                       "map. A pixel is a cell, and world.threshold says which are walls",
                       path, (int)(length < LONGEST_NAME ? length : LONGEST_NAME), image);
    }
    return THRONG_OK;
}

throng_status tg_refuse_foreign_file(const uint8_t *bytes, size_t size, const char *path,
                                     throng_error *error) {
    if (tg_is_tga(bytes, size)) {
        const tg_image_file file = {bytes, size, path, error};
        return tg_image_refuse(&file, "TGA");
    }
    char *text = NULL;
    const throng_status decoded = tg_text_decode(bytes, size, path, &text, NULL);
    if (decoded == THRONG_ERROR_MEMORY) {
        return TG_FAIL_MEMORY(error, path);
    }
    const throng_status status = text ? tg_refuse_foreign_text(text, path, error) : THRONG_OK;
    tg_free(text);
    return status;
}
