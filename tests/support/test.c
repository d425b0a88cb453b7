#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

const char *shared_file(const char *name) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/../shared/%s", TEST_SOURCE_DIR, name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        print_message("skipped: %s is absent\n", path);
        skip();
        return path;
    }
    (void)fclose(file);
    return path;
}

void skip_if_without_gl(void) {
    if (getenv("THRONG_WITHOUT_GL")) {
        print_message("skipped: THRONG_WITHOUT_GL is set\n");
        skip();
    }
}
