/* The channel is a pipe of names and values, each of which ends with a zero byte. */
#include "app/sweep/isolate.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/cli/clock.h"
#include "base/error.h"
#include "base/memory.h"

enum {
    CHUNK = 4096,
    LONGEST_WAIT_MS = 60000
};

/* The name of the last value, which is a digit for the status and then the message. */
static const char END[] = "\n";

typedef struct listener {
    const tg_job *job;
    int pipe;
    TG_ARRAY(char) unread;
    throng_error *outcome;
    bool ended, timed_out;
} listener;

void tg_job_send(FILE *channel, const char *name, const char *value) {
    if (fprintf(channel, "%s%c%s%c", name, 0, value, 0) < 0 || fflush(channel) != 0) {
        _exit(EXIT_FAILURE);
    }
}

static _Noreturn void do_work(const tg_job *job, int pipe) {
    FILE *channel = fdopen(pipe, "wb");
    if (!channel) {
        _exit(EXIT_FAILURE);
    }
    throng_error error = {0};
    char ending[sizeof error.message + 1];
    const throng_status status = job->work(job->user, channel, &error);
    (void)snprintf(ending, sizeof ending, "%c%s", '0' + (int)status, error.message);
    tg_job_send(channel, END, ending);
    _exit(EXIT_SUCCESS);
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
        const double left_ms = fmin((deadline - tg_clock()) * 1000, LONGEST_WAIT_MS);
        struct pollfd waiting = {.fd = l->pipe, .events = POLLIN};
        l->timed_out = left_ms <= 0;
        if (l->timed_out || !TG_RESERVE(l->unread, l->unread.count + CHUNK)) {
            return l->timed_out;
        }
        if (poll(&waiting, 1, (int)ceil(left_ms)) <= 0) {
            continue;
        }
        const ssize_t size = read(l->pipe, l->unread.items + l->unread.count, CHUNK);
        if (size == 0 || (size < 0 && errno != EINTR)) {
            break;
        }
        l->unread.count += size > 0 ? (size_t)size : 0;
        if (!deliver(l)) {
            return false;
        }
    }
    return true;
}

static throng_status explain_death(const listener *l, int status, throng_error *error) {
    const int cause = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (cause == SIGINT || cause == SIGTERM || cause == SIGHUP) {
        return TG_FAIL(error, THRONG_ERROR_SYSTEM,
                       "throng: the sweep was interrupted; the same command goes on with it");
    }
    if (l->timed_out) {
        tg_error_set(l->outcome, THRONG_ERROR_SYSTEM, "it ran past the --timeout of %g s",
                     l->job->timeout);
    } else if (cause) {
        tg_error_set(l->outcome, THRONG_ERROR_SYSTEM, "it ended on signal %d (%s)%s", cause,
                     strsignal(cause), cause == SIGKILL ? ", as when memory runs out" : "");
    } else {
        tg_error_set(l->outcome, THRONG_ERROR_SYSTEM, "it ended early, with exit status %d",
                     WEXITSTATUS(status));
    }
    return THRONG_OK;
}

static throng_status supervise(listener *l, pid_t child, throng_error *error) {
    const bool listened = listen_to(l);
    if (!listened || l->timed_out) {
        (void)kill(child, SIGKILL);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    free(l->unread.items);
    if (!listened) {
        return TG_FAIL_MEMORY(error, "a run's results");
    }
    return l->ended ? THRONG_OK : explain_death(l, status, error);
}

static throng_status fail_to_start(throng_error *error) {
    return TG_FAIL(error, THRONG_ERROR_SYSTEM, "throng: cannot start a process for a run: %s",
                   strerror(errno));
}

throng_status tg_job_run(const tg_job *job, throng_error *outcome, throng_error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        return fail_to_start(error);
    }
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        (void)close(ends[0]);
        do_work(job, ends[1]);
    }
    throng_status status = child < 0 ? fail_to_start(error) : THRONG_OK;
    (void)close(ends[1]);
    if (child > 0) {
        status = supervise(&(listener){job, ends[0], .outcome = outcome}, child, error);
    }
    (void)close(ends[0]);
    return status;
}
