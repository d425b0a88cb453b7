/* A line of progress on standard error, shown only on a terminal and only for long work. */
#ifndef TG_APP_CLI_PROGRESS_H
#define TG_APP_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct tg_progress {
    const char *unit; /* such as "tick" */
    uint64_t first, total;
    double start, next_draw;
    bool on_terminal, shown;
} tg_progress;

/* `done` is the work that an earlier run did, which the estimate of the time left leaves out. */
tg_progress tg_progress_start(const char *unit, uint64_t done, uint64_t total);

/* Cheap enough for every step. */
void tg_progress_update(tg_progress *progress, uint64_t done);

/* Wipes the line: call it at the end, and before printing anything else. */
void tg_progress_clear(tg_progress *progress);

#endif
