/* What the tests' support needs of the system. posix/ and windows/ each have it. */
#ifndef TEST_SUPPORT_SYSTEM_H
#define TEST_SUPPORT_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

size_t system_heap_in_use(void);
bool system_make_folder(const char *path);

/* Opens a file for writing, by a path in UTF-8. */
FILE *system_create_file(const char *path);

/* Gives its status, or 128 and the signal. Windows has no sh, so there it skips the test. */
int system_run_sh(const char *command);

/* Makes a new folder among the temporary files, and gives its path. */
bool system_make_scratch(char *path, size_t room);

/* Visits each path that a glob pattern matches, and gives their number. */
size_t system_glob(const char *pattern, void (*visit)(const char *path));

/* Takes up a Turkish locale for numbers and letters, if there is one. */
bool system_enter_turkish(void);

#endif
