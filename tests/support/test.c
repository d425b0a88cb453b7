#include "support/test.h"

#include <stdio.h>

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
