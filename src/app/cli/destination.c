#include "app/cli/destination.h"

#include "app/platform/system.h"
#include "base/error.h"
#include "base/file.h"

static bool same_file(const char *path, const char *other) {
    if (!other) {
        return false;
    }
    const tg_path_facts a = tg_facts_of(path);
    const tg_path_facts b = tg_facts_of(other);
    return strcmp(path, other) == 0 ||
           (a.type && b.type && a.device == b.device && a.number == b.number);
}

throng_status tg_check_destinations(const char *input, const char *const *paths, size_t count,
                                    throng_error *error) {
    for (size_t i = 0; i < count; i++) {
        /* Opening a stream only to try it would end its reader's input. */
        if (!paths[i] || tg_facts_of(paths[i]).type == TG_PATH_TO_STREAM) {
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
