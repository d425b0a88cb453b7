#define _POSIX_C_SOURCE 200809L

#include "support/folder.h"

#include <glob.h>

#include "support/test.h"

void for_each_file(const char *pattern, void (*visit)(const char *path)) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        fail_msg("nothing matches %s", pattern);
    }
    for (size_t i = 0; i < found.gl_pathc; i++) {
        visit(found.gl_pathv[i]);
    }
    globfree(&found);
}

tg_bytes file_content(const char *path) {
    tg_bytes bytes;
    throng_error error;
    if (tg_file_read(path, 1 << 26, &bytes, &error) != THRONG_OK) {
        fail_msg("%s", error.message);
    }
    return bytes;
}
