/* Tests that are driven by the files in a folder. */
#ifndef TEST_SUPPORT_FOLDER_H
#define TEST_SUPPORT_FOLDER_H

#include "base/file.h"

/* Visits each path that a glob pattern matches, and fails if there is none. */
void for_each_file(const char *pattern, void (*visit)(const char *path));

/* For free(). */
tg_bytes file_content(const char *path);

#endif
