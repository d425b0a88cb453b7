#include "support/folder.h"

#include "support/system.h"
#include "support/test.h"

void for_each_file(const char *pattern, void (*visit)(const char *path)) {
    if (system_glob(pattern, visit) == 0) {
        fail_msg("nothing matches %s", pattern);
    }
}

tg_bytes file_content(const char *path) {
    tg_bytes bytes;
    throng_error error;
    if (tg_file_read(path, 1 << 26, &bytes, &error) != THRONG_OK) {
        fail_msg("%s", error.message);
    }
    return bytes;
}
