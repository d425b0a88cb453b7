/* What the program needs of files and terminals beyond standard C. Each system has a folder beside
 * this file. Paths are UTF-8, and a call that fails sets errno. */
#ifndef TG_APP_PLATFORM_SYSTEM_H
#define TG_APP_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Call it first. Output is then the same bytes on every system. */
void tg_start_program(void);

bool tg_is_terminal(FILE *stream);

typedef enum tg_path_type {
    TG_PATH_TO_NOTHING,
    TG_PATH_TO_FILE,
    TG_PATH_TO_FOLDER,
    TG_PATH_TO_STREAM /* a device or a pipe */
} tg_path_type;

typedef struct tg_path_facts {
    tg_path_type type;
    uint64_t device, number; /* together they tell it from every other */
    uint64_t size, changed;
} tg_path_facts;

/* What a path names, with links followed. */
tg_path_facts tg_facts_of(const char *path);

/* Also true if there is something of that name already. */
bool tg_make_folder(const char *path);

/* Gives the name of each entry to `visit`, in no order, and fails if that does. */
bool tg_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user);

/* Replaces any file at `to`. */
bool tg_move_file(const char *from, const char *to);
bool tg_empty_file(FILE *file);

/* Whether no other process has claimed the file. With `claim` this one then has, until it closes
 * the file by any stream. Where the file system has no locks, none ever has. */
bool tg_file_is_free(FILE *file, bool claim);

#endif
