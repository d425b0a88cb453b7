/* The library opens maps by path, and the files of an exported pack have none. So it is given
 * copies in a temporary folder; in the editor too, so that an export holds no surprise. */
#include "node.h"

static const char PROJECT[] = "res://";

static bool is_in_project(const char *path) {
    return strncmp(path, PROJECT, strlen(PROJECT)) == 0;
}

throng_status read_file(request *call, const char *path, const gd_value **bytes) {
    gd_pool *pool = call->pool;
    enum {
        READ = 1
    };
    const gd_value *file =
        GD_STATIC(pool, "FileAccess", "open", gd_string(pool, path), gd_int(pool, READ));
    if (!gd_is_a(pool, file, "FileAccess")) {
        return FAIL(call, "%s: the file is missing, or cannot be read%s", path,
                    is_in_project(path) ? ". An export holds it only if the preset's filter for "
                                          "other files matches it, and an image only if it is "
                                          "imported as 'Keep File'"
                                        : "");
    }
    *bytes = GD_CALL(pool, file, "get_buffer", GD_ASK(pool, file, "get_length"));
    GD_ASK(pool, file, "close");
    return THRONG_OK;
}

static throng_status write_file(request *call, const char *path, const gd_value *bytes) {
    gd_pool *pool = call->pool;
    enum {
        WRITE = 2
    };
    const gd_value *name = gd_string(pool, path);
    GD_STATIC(pool, "DirAccess", "make_dir_recursive_absolute", GD_ASK(pool, name, "get_base_dir"));
    const gd_value *file = GD_STATIC(pool, "FileAccess", "open", name, gd_int(pool, WRITE));
    if (!gd_is_a(pool, file, "FileAccess") ||
        gd_number(GD_CALL(pool, file, "store_buffer", bytes)) == 0) {
        return FAIL(call, "a map cannot be copied into the system's temporary folder");
    }
    GD_ASK(pool, file, "close");
    return THRONG_OK;
}

/* The engine removes the folder when the pool lets go of it. */
static throng_status make_folder(request *call, const char **folder) {
    gd_pool *pool = call->pool;
    const gd_value *made = GD_STATIC(pool, "DirAccess", "create_temp", gd_string(pool, "throng"));
    if (!gd_is_a(pool, made, "DirAccess")) {
        return FAIL(call, "no temporary folder can be made for the scenario's maps");
    }
    *folder = gd_format(pool, "%s/", gd_text(pool, GD_ASK(pool, made, "get_current_dir")));
    return THRONG_OK;
}

static throng_status unpack(request *call, const char **path, const char **folder) {
    gd_pool *pool = call->pool;
    if (!*path) {
        return THRONG_OK;
    }
    /* The library takes "res://" for a relative path, and puts the scenario's folder before it. */
    const char *rooted = **path ? strstr(*path + 1, PROJECT) : NULL;
    const gd_value *name = GD_ASK(pool, gd_string(pool, rooted ? rooted : *path), "simplify_path");
    *path = gd_text(pool, name);
    if (!is_in_project(*path)) {
        *path = gd_text(
            pool, GD_CALL(pool, gd_singleton(pool, "ProjectSettings"), "globalize_path", name));
        return THRONG_OK;
    }
    if (strstr(*path, "/../")) {
        return FAIL(call, "%s: the file is outside the project", *path);
    }
    const gd_value *bytes = NULL;
    TRY(read_file(call, *path, &bytes));
    if (!*folder) {
        TRY(make_folder(call, folder));
    }
    *path = gd_format(pool, "%s%s", *folder, *path + strlen(PROJECT));
    return write_file(call, *path, bytes);
}

/* `extensions` has a space on each side of each. */
static bool has_extension(gd_pool *pool, const char *path, const char *extensions) {
    const gd_value *own =
        GD_ASK(pool, GD_ASK(pool, gd_string(pool, path), "get_extension"), "to_lower");
    return strstr(extensions, gd_format(pool, " %s ", gd_text(pool, own))) != NULL;
}

/* Only the library knows which tilesets and templates a Tiled map needs, so it gets them all. */
static throng_status unpack_tiled(request *call, const char *within, const char **folder) {
    gd_pool *pool = call->pool;
    const gd_value *files = GD_STATIC(pool, "DirAccess", "get_files_at", gd_string(pool, within));
    for (size_t i = 0, count = gd_size(files); i < count; i++) {
        const char *path = gd_format(pool, "%s%s", within, gd_text(pool, gd_at(pool, files, i)));
        if (has_extension(pool, path, " tsx tsj tx tj ")) {
            TRY(unpack(call, &path, folder));
        }
    }
    const gd_value *inner =
        GD_STATIC(pool, "DirAccess", "get_directories_at", gd_string(pool, within));
    for (size_t i = 0, count = gd_size(inner); i < count; i++) {
        TRY(unpack_tiled(
            call, gd_format(pool, "%s%s/", within, gd_text(pool, gd_at(pool, inner, i))), folder));
    }
    return THRONG_OK;
}

throng_status unpack_files(request *call, throng_world_def *world, const char **folder) {
    TRY(unpack(call, &world->map, folder));
    if (*folder && has_extension(call->pool, world->map, " tmx tmj json ")) {
        TRY(unpack_tiled(call, PROJECT, folder));
    }
    throng_layer_def *layers = gd_scratch(call->pool, world->layer_count, sizeof *layers);
    for (uint32_t i = 0; i < world->layer_count; i++) {
        layers[i] = world->layers[i];
        TRY(unpack(call, &layers[i].file, folder));
    }
    world->layers = layers;
    return THRONG_OK;
}
