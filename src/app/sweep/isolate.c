/* The channel is a pipe of names and values, each of which ends with a zero byte. */
#include "app/sweep/isolate.h"

#include <math.h>

#include "app/cli/clock.h"
#include "app/platform/process.h"
#include "base/error.h"
#include "base/memory.h"

enum {
    CHUNK = 4096,
    LONGEST_WAIT_S = 60
};

/* The name of the last value, which is a digit for the status and then the message. */
static const char END[] = "\n";

typedef struct listener {
    const tg_job *job;
    tg_process worker;
    TG_ARRAY(char) unread;
    throng_error *outcome;
    bool ended, timed_out;
} listener;

void tg_job_send(FILE *channel, const char *name, const char *value) {
    if (fprintf(channel, "%s%c%s%c", name, 0, value, 0) < 0 || fflush(channel) != 0) {
        _Exit(EXIT_FAILURE);
    }
}

void tg_job_work(const void *user, FILE *channel) {
    const tg_job *job = user;
    throng_error error = {0};
    char ending[sizeof error.message + 1];
    const throng_status status = job->work(job->user, channel, &error);
    (void)snprintf(ending, sizeof ending, "%c%s", '0' + (int)status, error.message);
    tg_job_send(channel, END, ending);
    _Exit(EXIT_SUCCESS);
}

static bool deliver(listener *l) {
    const char *name = l->unread.items;
    const char *end = name + l->unread.count;
    for (;;) {
        const char *gap = memchr(name, 0, (size_t)(end - name));
        const char *last = gap ? memchr(gap + 1, 0, (size_t)(end - gap - 1)) : NULL;
        if (!last) {
            break;
        }
        if (strcmp(name, END) == 0) {
            tg_error_set(l->outcome, (throng_status)(gap[1] - '0'), "%s", gap + 2);
            l->ended = true;
        } else if (!l->job->receive(l->job->user, name, gap + 1)) {
            return false;
        }
        name = last + 1;
    }
    l->unread.count = (size_t)(end - name);
    memmove(l->unread.items, name, l->unread.count);
    return true;
}

/* Until the work ends, dies or runs out of time. False without memory. */
static bool listen_to(listener *l) {
    const double deadline = l->job->timeout > 0 ? tg_clock() + l->job->timeout : INFINITY;
    while (!l->ended) {
        const double left = fmin(deadline - tg_clock(), LONGEST_WAIT_S);
        l->timed_out = left <= 0;
        if (l->timed_out || !TG_RESERVE(l->unread, l->unread.count + CHUNK)) {
            return l->timed_out;
        }
        const ptrdiff_t size =
            tg_process_read(&l->worker, l->unread.items + l->unread.count, CHUNK, left);
        if (size < 0) {
            break;
        }
        l->unread.count += (size_t)size;
        if (!deliver(l)) {
            return false;
        }
    }
    return true;
}

static throng_status explain_death(const listener *l, const tg_process_end *end,
                                   throng_error *error) {
    if (end->interrupted) {
        return TG_FAIL(error, THRONG_ERROR_SYSTEM,
                       "throng: the sweep was interrupted; the same command goes on with it");
    }
    if (l->timed_out) {
        tg_error_set(l->outcome, THRONG_ERROR_SYSTEM, "it ran past the --timeout of %g s",
                     l->job->timeout);
    } else {
        tg_error_set(l->outcome, THRONG_ERROR_SYSTEM, "it ended %s", end->cause);
    }
    return THRONG_OK;
}

throng_status tg_job_run(const tg_job *job, throng_error *outcome, throng_error *error) {
    listener l = {job, .outcome = outcome};
    const int failure = tg_process_start_worker(&l.worker, tg_job_work, job, job->ticket);
    if (failure) {
        return TG_FAIL(error, THRONG_ERROR_SYSTEM, "throng: cannot start a process for a run: %s",
                       strerror(failure));
    }
    const bool listened = listen_to(&l);
    if (!listened || l.timed_out) {
        tg_process_kill(&l.worker);
    }
    const tg_process_end end = tg_process_finish(&l.worker);
    tg_free(l.unread.items);
    if (!listened) {
        return TG_FAIL_MEMORY(error, "a run's results");
    }
    return l.ended ? THRONG_OK : explain_death(&l, &end, error);
}
