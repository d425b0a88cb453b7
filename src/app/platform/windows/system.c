/* The program's manifest makes the calls that take `char` read it as UTF-8. */
#include "app/platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

enum {
    PATH_ROOM = 4096
};

static UINT console_code_page;

static void restore_console(void) {
    (void)SetConsoleOutputCP(console_code_page);
}

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

void tg_start_program(void) {
    DWORD mode = 0;
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    if (GetConsoleMode(handle_of(stderr), &mode)) {
        (void)SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    console_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        (void)atexit(restore_console);
    }
}

/* _isatty takes any device for one, even NUL. */
bool tg_is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

static bool succeeds(BOOL outcome) {
    if (!outcome) {
        const DWORD cause = GetLastError();
        errno = cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ? ENOENT
                : cause == ERROR_INVALID_NAME                                  ? EINVAL
                : cause == ERROR_DISK_FULL                                     ? ENOSPC
                                                                               : EACCES;
    }
    return outcome;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

tg_path_facts tg_facts_of(const char *path) {
    const HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (!succeeds(file != INVALID_HANDLE_VALUE)) {
        return (tg_path_facts){0};
    }
    tg_path_facts entry = {.type = TG_PATH_TO_STREAM};
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &facts)) {
        entry = (tg_path_facts){
            facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? TG_PATH_TO_FOLDER : TG_PATH_TO_FILE,
            facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow),
            joined(facts.nFileSizeHigh, facts.nFileSizeLow),
            joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)};
    }
    (void)CloseHandle(file);
    return entry;
}

bool tg_make_folder(const char *path) {
    return succeeds(CreateDirectoryA(path, NULL) || GetLastError() == ERROR_ALREADY_EXISTS);
}

bool tg_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    char pattern[PATH_ROOM];
    if (snprintf(pattern, sizeof pattern, "%s/*", path) >= PATH_ROOM) {
        errno = ENAMETOOLONG;
        return false;
    }
    WIN32_FIND_DATAA found;
    const HANDLE search = FindFirstFileA(pattern, &found);
    if (!succeeds(search != INVALID_HANDLE_VALUE)) {
        return false;
    }
    bool visited;
    do {
        visited = visit(user, found.cFileName);
    } while (visited && FindNextFileA(search, &found));
    errno = ENOMEM;
    visited = visited && succeeds(GetLastError() == ERROR_NO_MORE_FILES);
    (void)FindClose(search);
    return visited;
}

bool tg_move_file(const char *from, const char *to) {
    return succeeds(MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING));
}

bool tg_empty_file(FILE *file) {
    return _chsize(_fileno(file), 0) == 0;
}

/* A lock bars readers, so it is on a byte far past the end. */
bool tg_file_is_free(FILE *file, bool claim) {
    const DWORD far_out = 1 << 30;
    if (!LockFile(handle_of(file), 0, far_out, 1, 0)) {
        return GetLastError() != ERROR_LOCK_VIOLATION;
    }
    return claim || UnlockFile(handle_of(file), 0, far_out, 1, 0);
}
