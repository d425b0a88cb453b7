/* A temporary folder for one test program, removed when it exits. */
#ifndef TEST_SUPPORT_SCRATCH_H
#define TEST_SUPPORT_SCRATCH_H

#include <stddef.h>

/* The path of a file in it, which lasts until the program exits. */
const char *scratch_path(const char *name);

/* Writes that file, and gives its path. */
const char *scratch_write(const char *name, const void *bytes, size_t size);
const char *scratch_text(const char *name, const char *text);

#endif
