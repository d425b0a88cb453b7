/* Other processes, each with one pipe. */
#ifndef TG_APP_PLATFORM_PROCESS_H
#define TG_APP_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct tg_process {
    intptr_t handle;
    FILE *input;     /* to a program */
    intptr_t output; /* from a worker */
} tg_process;

long tg_process_number(void);

/* Starts a program from the PATH, which outlasts a Ctrl-C. Gives 0, or an errno. */
int tg_process_start(tg_process *process, char *const *words);

/* It ends its process. */
typedef void tg_worker_fn(const void *user, FILE *channel);

/* Starts a copy of this process, which does `work`. Windows cannot copy one: there this program
 * starts again with the same arguments, and finds `ticket` in tg_process_ticket. Gives 0, or an
 * errno. */
int tg_process_start_worker(tg_process *process, tg_worker_fn *work, const void *user,
                            const char *ticket);

/* NULL unless this is a worker that has started again. Its channel is standard output. */
const char *tg_process_ticket(void);

/* Waits up to `seconds` for what a worker writes. Gives its size, or -1 once there is no more. */
ptrdiff_t tg_process_read(const tg_process *process, void *bytes, size_t room, double seconds);

void tg_process_kill(const tg_process *process);

typedef struct tg_process_end {
    bool succeeded;
    bool interrupted; /* it was told to end, as by Ctrl-C */
    char cause[160];  /* such as "on signal 11 (Segmentation fault)" */
} tg_process_end;

/* Closes the pipe, and waits. */
tg_process_end tg_process_finish(const tg_process *process);

#endif
