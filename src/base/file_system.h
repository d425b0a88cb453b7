/* What file.c needs from the operating system. Each call sets errno when it fails. */
#ifndef TG_BASE_FILE_SYSTEM_H
#define TG_BASE_FILE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

bool tg_system_is_absolute(const char *path);

/* Opens a file for reading. `size` is 0 where it is not known, as for a pipe. */
FILE *tg_system_open(const char *path, uint64_t *size);

/* Prepares to write `path`. Gives either the stream of something that cannot be replaced, such as
 * a device, or the `target` to replace, for tg_free(). */
bool tg_system_resolve(const char *path, FILE **stream, char **target);

/* Creates a file that does not exist yet, with the permissions of `model` if that exists. The file
 * is held until the stream is closed, or the process ends in any way. */
FILE *tg_system_create(const char *path, const char *model);

/* Waits until a flushed stream is on disk. */
bool tg_system_sync(FILE *stream);

/* Each takes the open stream of a file that was created as `path`. */
bool tg_system_replace(FILE *stream, const char *path, const char *target);
void tg_system_remove(FILE *stream, const char *path);

/* Removes a file unless some process holds it. False if there was none. */
bool tg_system_remove_unheld(const char *path);

#endif
