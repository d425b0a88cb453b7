/* Work in a process of its own, so that a crash, a hang or a lack of memory ends only that work,
 * and each run meets a fresh driver and heap. */
#ifndef TG_APP_SWEEP_ISOLATE_H
#define TG_APP_SWEEP_ISOLATE_H

#include <stdio.h>

#include "throng.h"

typedef struct tg_job {
    /* Runs in the new process. The caller must not have opened an OpenGL context. */
    throng_status (*work)(void *user, FILE *channel, throng_error *error);
    /* Runs in the caller's, for each value that the work sends. Returns false without memory. */
    bool (*receive)(void *user, const char *name, const char *value);
    void *user;
    double timeout;     /* seconds; 0 for none */
    const char *ticket; /* names the work to a process that starts afresh: see platform/process.h */
} tg_job;

/* Does the work of the tg_job at `user` in this process, and ends that. */
void tg_job_work(const void *user, FILE *channel);

/* Ends the work's process if the caller's has gone. */
void tg_job_send(FILE *channel, const char *name, const char *value);

/* How the work ended goes in `outcome`. This itself fails only if the caller should stop: when no
 * process starts, or the work was told to end by a signal. */
throng_status tg_job_run(const tg_job *job, throng_error *outcome, throng_error *error);

#endif
