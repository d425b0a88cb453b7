#include "app/platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

#define TICKET "THRONG_WORKER_TICKET"

enum {
    COMMAND_ROOM = 32768,
    LOOK_MS = 10 /* a pipe cannot be waited on */
};

long tg_process_number(void) {
    return (long)GetCurrentProcessId();
}

/* The child gets one end of a new pipe, as its standard input if it `reads`, and else as its
 * output. Gives 0, or an errno. */
static int start(const char *program, char *command, bool reads, tg_process *process) {
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], NULL, 0)) {
        return EMFILE;
    }
    const HANDLE given = ends[!reads];
    (void)SetHandleInformation(given, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOA setup = {.cb = sizeof setup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = reads ? given : GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = reads ? GetStdHandle(STD_OUTPUT_HANDLE) : given,
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    const bool started =
        CreateProcessA(program, command, NULL, NULL, TRUE, reads ? CREATE_NEW_PROCESS_GROUP : 0,
                       NULL, NULL, &setup, &child);
    const int failure = GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : ENOEXEC;
    (void)CloseHandle(given);
    if (!started) {
        (void)CloseHandle(ends[reads]);
        return failure;
    }
    (void)CloseHandle(child.hThread);
    *process = (tg_process){(intptr_t)child.hProcess, .output = (intptr_t)ends[reads]};
    return 0;
}

/* No word ends in a backslash, or has a quote, which no file's name may. */
int tg_process_start(tg_process *process, char *const *words) {
    char command[COMMAND_ROOM];
    for (size_t used = 0; *words; words++) {
        used += (size_t)snprintf(command + used, sizeof command - used, "\"%s\" ", *words);
        if (used >= sizeof command) {
            return E2BIG;
        }
    }
    const int failure = start(NULL, command, true, process);
    if (failure) {
        return failure;
    }
    const int descriptor = _open_osfhandle(process->output, _O_WRONLY);
    process->input = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!process->input) {
        (void)tg_process_finish(process);
    }
    return process->input ? 0 : EMFILE;
}

int tg_process_start_worker(tg_process *process, tg_worker_fn *work, const void *user,
                            const char *ticket) {
    (void)work;
    (void)user;
    char program[COMMAND_ROOM];
    (void)GetModuleFileNameA(NULL, program, sizeof program);
    (void)SetEnvironmentVariableA(TICKET, ticket);
    /* A worker inherits this, so that its crash waits for nobody to close a dialog. */
    (void)SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    return start(program, GetCommandLineA(), false, process);
}

const char *tg_process_ticket(void) {
    return getenv(TICKET);
}

ptrdiff_t tg_process_read(const tg_process *process, void *bytes, size_t room, double seconds) {
    const HANDLE pipe = (HANDLE)process->output;
    DWORD size = 0;
    if (!PeekNamedPipe(pipe, NULL, 0, NULL, &size, NULL)) {
        return -1;
    }
    if (size == 0) {
        Sleep(seconds * 1000 < LOOK_MS ? 1 : LOOK_MS);
        return 0;
    }
    return ReadFile(pipe, bytes, (DWORD)room, &size, NULL) ? (ptrdiff_t)size : -1;
}

void tg_process_kill(const tg_process *process) {
    (void)TerminateProcess((HANDLE)process->handle, EXIT_FAILURE);
}

tg_process_end tg_process_finish(const tg_process *process) {
    const HANDLE child = (HANDLE)process->handle;
    const bool closed =
        process->input ? fclose(process->input) == 0 : CloseHandle((HANDLE)process->output) != 0;
    DWORD status = EXIT_FAILURE;
    (void)WaitForSingleObject(child, INFINITE);
    (void)GetExitCodeProcess(child, &status);
    (void)CloseHandle(child);
    tg_process_end end = {closed && status == 0, .interrupted = status == STATUS_CONTROL_C_EXIT};
    (void)snprintf(end.cause, sizeof end.cause, "early, with exit status 0x%lx",
                   (unsigned long)status);
    return end;
}
