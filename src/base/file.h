/* Reading and writing files. Paths are UTF-8 on every system. */
#ifndef TG_BASE_FILE_H
#define TG_BASE_FILE_H

#include <stdio.h>

#include "base/memory.h"
#include "throng.h"

/* For tg_free(). A zero byte, which `size` does not count, follows the data. */
typedef struct tg_bytes {
    uint8_t *data;
    size_t size;
} tg_bytes;

/* Reads a whole file or pipe. One that is missing, or longer than `limit`, is an input error, whose
 * message starts with "PATH: ". On failure there is nothing to free. */
throng_status tg_file_read(const char *path, size_t limit, tg_bytes *bytes, throng_error *error);

bool tg_file_exists(const char *path);

/* A file being written. What goes to `stream` lands in a temporary file beside the real one, which
 * it replaces only once all of it is safe on disk. A device, a pipe and standard output are written
 * directly. Zero is closed. */
typedef struct tg_output {
    FILE *stream;
    char *path;      /* as it was given */
    char *target;    /* with links followed */
    char *temporary; /* NULL when writing directly */
} tg_output;

/* On failure the output is closed. */
throng_status tg_output_open(tg_output *output, const char *path, throng_error *error);

/* Fails if any write to the stream has, so that long work can stop early. */
throng_status tg_output_check(const tg_output *output, throng_error *error);

/* Puts the file in place. The output is closed afterwards, even on failure. */
throng_status tg_output_commit(tg_output *output, throng_error *error);

/* Drops what was written. Does nothing to a closed output. */
void tg_output_abandon(tg_output *output);

/* Opens, writes and commits. */
throng_status tg_file_write(const char *path, const void *data, size_t size, throng_error *error);

/* '/', and on Windows '\\' too. */
bool tg_path_is_separator(char c);

/* What follows the last separator. */
const char *tg_path_name(const char *path);

/* Whether the path ends in `extension`, such as ".png", in any case. */
bool tg_path_has_extension(const char *path, const char *extension);

/* The path of a file that `owner` names as `name`: relative to the owner's folder, unless it is
 * absolute. NULL without memory. */
char *tg_path_beside(tg_arena *arena, const char *owner, const char *name);

#endif
