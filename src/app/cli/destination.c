#include "app/cli/destination.h"

#include <sys/stat.h>

#include "base/error.h"
#include "base/file.h"

static bool same_file(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    if (!other) {
        return false;
    }
    return strcmp(path, other) == 0 || (stat(path, &a) == 0 && stat(other, &b) == 0 &&
                                        a.st_dev == b.st_dev && a.st_ino == b.st_ino);
}

/* Opening one of these only to try it would end its reader's input. */
static bool is_stream(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode);
}

throng_status tg_check_destinations(const char *input, const char *const *paths, size_t count,
                                    throng_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!paths[i] || is_stream(paths[i])) {
            continue;
        }
        bool taken = same_file(paths[i], input);
        for (size_t earlier = 0; earlier < i; earlier++) {
            taken = taken || same_file(paths[i], paths[earlier]);
        }
        if (taken) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "%s: this command already uses that file; give each output its own",
                           paths[i]);
        }
        tg_output output;
        TG_TRY(tg_output_open(&output, paths[i], error));
        tg_output_abandon(&output);
    }
    return THRONG_OK;
}
