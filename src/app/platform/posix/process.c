#include "app/platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

long tg_process_number(void) {
    return (long)getpid();
}

/* A Ctrl-C does not reach a process group of its own. */
static int spawn(pid_t *child, char *const *words, int input) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&actions) != 0) {
        return ENOMEM;
    }
    int failure = posix_spawnattr_init(&attributes);
    if (failure == 0) {
        (void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        failure = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
        if (failure == 0) {
            failure = posix_spawnp(child, words[0], &actions, &attributes, words, environ);
        }
        (void)posix_spawnattr_destroy(&attributes);
    }
    (void)posix_spawn_file_actions_destroy(&actions);
    return failure;
}

int tg_process_start(tg_process *process, char *const *words) {
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    (void)signal(SIGPIPE, SIG_IGN);
    pid_t child = 0;
    FILE *stream = fdopen(ends[1], "wb");
    const int failure = stream ? spawn(&child, words, ends[0]) : ENOMEM;
    (void)close(ends[0]);
    if (failure == 0) {
        *process = (tg_process){child, .input = stream};
    } else {
        (void)(stream ? fclose(stream) : close(ends[1]));
    }
    return failure;
}

int tg_process_start_worker(tg_process *process, tg_worker_fn *work, const void *user,
                            const char *ticket) {
    (void)ticket;
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        (void)close(ends[0]);
        FILE *channel = fdopen(ends[1], "wb");
        if (channel) {
            work(user, channel);
        }
        _exit(EXIT_FAILURE);
    }
    const int failure = child < 0 ? errno : 0;
    (void)close(ends[1]);
    if (failure) {
        (void)close(ends[0]);
    }
    *process = (tg_process){child, .output = ends[0]};
    return failure;
}

const char *tg_process_ticket(void) {
    return NULL;
}

ptrdiff_t tg_process_read(const tg_process *process, void *bytes, size_t room, double seconds) {
    struct pollfd waiting = {.fd = (int)process->output, .events = POLLIN};
    if (poll(&waiting, 1, (int)ceil(seconds * 1000)) <= 0) {
        return 0;
    }
    const ssize_t size = read(waiting.fd, bytes, room);
    if (size < 0 && errno == EINTR) {
        return 0;
    }
    return size > 0 ? size : -1;
}

void tg_process_kill(const tg_process *process) {
    (void)kill((pid_t)process->handle, SIGKILL);
}

tg_process_end tg_process_finish(const tg_process *process) {
    const bool closed =
        (process->input ? fclose(process->input) : close((int)process->output)) == 0;
    int status = -1;
    while (waitpid((pid_t)process->handle, &status, 0) < 0 && errno == EINTR) {
    }
    const int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    tg_process_end end = {closed && status == 0,
                          .interrupted = number == SIGINT || number == SIGTERM || number == SIGHUP};
    if (number) {
        (void)snprintf(end.cause, sizeof end.cause, "on signal %d (%s)%s", number,
                       strsignal(number), number == SIGKILL ? ", as when memory runs out" : "");
    } else {
        (void)snprintf(end.cause, sizeof end.cause, "early, with exit status %d",
                       WEXITSTATUS(status));
    }
    return end;
}
