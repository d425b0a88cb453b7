#define _XOPEN_SOURCE 700

#include "support/scratch.h"

#include <ftw.h>
#include <stdio.h>

#include "base/file.h"
#include "support/system.h"
#include "support/test.h"

static char folder[4096];
static tg_arena paths;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    (void)nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    tg_arena_free(&paths);
}

const char *scratch_path(const char *name) {
    if (!*folder) {
        assert_true(system_make_scratch(folder, sizeof folder - 1));
        folder[strlen(folder)] = '/';
        assert_int_equal(atexit(remove_folder), 0);
    }
    const char *path = tg_path_beside(&paths, folder, name);
    assert_non_null(path);
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = system_create_file(path);
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}
