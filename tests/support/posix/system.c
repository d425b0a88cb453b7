#define _XOPEN_SOURCE 700
#include "support/system.h"

#include <glob.h>
#include <locale.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/test.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#include <sanitizer/allocator_interface.h>
#define HAS_SANITIZER_HEAP
#endif
#endif

size_t system_heap_in_use(void) {
#ifdef HAS_SANITIZER_HEAP
    return __sanitizer_get_current_allocated_bytes();
#else
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0700) == 0;
}

FILE *system_create_file(const char *path) {
    return fopen(path, "wb");
}

int system_run_sh(const char *command) {
    const pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) {
        return -1;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool system_make_scratch(char *path, size_t room) {
    const char *parent = getenv("TMPDIR");
    (void)snprintf(path, room, "%s/throng-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(path) != NULL;
}

size_t system_glob(const char *pattern, void (*visit)(const char *path)) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) {
        return 0;
    }
    const size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        visit(found.gl_pathv[i]);
    }
    globfree(&found);
    return count;
}

bool system_enter_turkish(void) {
    assert_int_equal(setenv("LOCPATH", TEST_LOCALE_DIR, 1), 0);
    return setlocale(LC_NUMERIC, "tr_TR") && setlocale(LC_CTYPE, "tr_TR");
}
