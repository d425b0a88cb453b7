#ifndef _WIN32
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE /* for flock */
#define _DARWIN_C_SOURCE
#endif

#include "base/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"

#ifdef _WIN32

#include <io.h>
#include <windows.h>

enum {
    WIDE_PATH_ROOM = 4096
};

bool tg_path_is_separator(char c) {
    return c == '/' || c == '\\';
}

bool tg_system_is_absolute(const char *path) {
    return tg_path_is_separator(path[0]) || (path[0] && path[1] == ':');
}

static bool widen(const char *path, wchar_t wide[WIDE_PATH_ROOM]) {
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, WIDE_PATH_ROOM)) {
        errno = EINVAL;
        return false;
    }
    return true;
}

static FILE *open_wide(const char *path, const wchar_t *mode) {
    wchar_t wide[WIDE_PATH_ROOM];
    return widen(path, wide) ? _wfopen(wide, mode) : NULL;
}

FILE *tg_system_open(const char *path, uint64_t *size) {
    FILE *stream = open_wide(path, L"rb");
    const int64_t length = stream ? _filelengthi64(_fileno(stream)) : 0;
    *size = length > 0 ? (uint64_t)length : 0;
    return stream;
}

bool tg_file_exists(const char *path) {
    wchar_t wide[WIDE_PATH_ROOM];
    return widen(path, wide) && _waccess(wide, 0) == 0;
}

bool tg_system_resolve(const char *path, FILE **stream, char **target) {
    if (!_stricmp(path, "NUL") || !_stricmp(path, "CON") || !strncmp(path, "\\\\.\\", 4)) {
        *stream = open_wide(path, L"wb");
        return *stream != NULL;
    }
    *target = tg_copy_text(path);
    return *target != NULL;
}

FILE *tg_system_create(const char *path, const char *model) {
    (void)model; /* A new file takes its folder's permissions. */
    wchar_t wide[WIDE_PATH_ROOM];
    if (!widen(path, wide)) {
        return NULL;
    }
    /* Sharing deletion lets it be renamed while it is open. */
    const HANDLE file = CreateFileW(wide, GENERIC_WRITE, FILE_SHARE_DELETE, NULL, CREATE_NEW,
                                    FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        const DWORD cause = GetLastError();
        errno = cause == ERROR_FILE_EXISTS      ? EEXIST
                : cause == ERROR_PATH_NOT_FOUND ? ENOENT
                                                : EACCES;
        return NULL;
    }
    const int descriptor = _open_osfhandle((intptr_t)file, _O_WRONLY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (!stream) {
        (void)DeleteFileW(wide);
        (void)(descriptor < 0 ? CloseHandle(file) : _close(descriptor));
        errno = EMFILE;
    }
    return stream;
}

bool tg_system_sync(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

bool tg_system_replace(FILE *stream, const char *path, const char *target) {
    wchar_t wide_path[WIDE_PATH_ROOM];
    wchar_t wide_target[WIDE_PATH_ROOM];
    (void)stream;
    errno = EACCES;
    return widen(path, wide_path) && widen(target, wide_target) &&
           MoveFileExW(wide_path, wide_target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

void tg_system_remove(FILE *stream, const char *path) {
    wchar_t wide[WIDE_PATH_ROOM];
    (void)stream;
    if (widen(path, wide)) {
        (void)DeleteFileW(wide);
    }
}

/* Opening with no sharing fails while a writer has the file open. */
bool tg_system_remove_unheld(const char *path) {
    wchar_t wide[WIDE_PATH_ROOM];
    if (!widen(path, wide)) {
        return false;
    }
    const HANDLE file =
        CreateFileW(wide, DELETE, 0, NULL, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    return file == INVALID_HANDLE_VALUE ? GetLastError() == ERROR_SHARING_VIOLATION
                                        : CloseHandle(file);
}

#else

#include <sys/file.h>
#include <unistd.h>

bool tg_path_is_separator(char c) {
    return c == '/';
}

bool tg_system_is_absolute(const char *path) {
    return path[0] == '/';
}

/* Takes over the descriptor, which may be the -1 of a failed call. */
static FILE *stream_of(int descriptor) {
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream && descriptor >= 0) {
        (void)close(descriptor);
    }
    return stream;
}

FILE *tg_system_open(const char *path, uint64_t *size) {
    FILE *stream = fopen(path, "rb");
    struct stat status;
    const bool sized = stream && fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
    *size = sized ? (uint64_t)status.st_size : 0;
    return stream;
}

bool tg_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

/* Standard output or error if it is this very file, or else -1. */
static int standard_descriptor(const struct stat *file) {
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        struct stat status;
        if (fstat(descriptor, &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino) {
            return descriptor;
        }
    }
    return -1;
}

static bool names_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0;
}

bool tg_system_resolve(const char *path, FILE **stream, char **target) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        *target = errno == ENOENT ? tg_copy_text(path) : NULL;
    } else if (stat(path, &status) != 0) {
        *stream = fopen(path, "wb"); /* A link to nothing: there is no file to harm. */
    } else if (standard_descriptor(&status) >= 0) {
        *stream = stream_of(dup(standard_descriptor(&status)));
    } else if (!S_ISREG(status.st_mode) || names_descriptor(path)) {
        *stream = fopen(path, "ab");
    } else if (access(path, W_OK) == 0) {
        char real[PATH_MAX];
        *target = realpath(path, real) ? tg_copy_text(real) : NULL;
    }
    return *stream || *target;
}

/* Whether the path still names this open file: a name that is removed is soon used again. */
static bool is_named(int descriptor, const char *path) {
    struct stat opened;
    struct stat named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

FILE *tg_system_create(const char *path, const char *model) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return NULL;
    }
    /* Another writer may find it before it is locked. Where there are no locks, none removes it. */
    if ((flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        !is_named(descriptor, path)) {
        (void)close(descriptor);
        errno = EEXIST;
        return NULL;
    }
    struct stat status;
    if (stat(model, &status) == 0) {
        (void)fchmod(descriptor, status.st_mode & 0777);
    }
    FILE *stream = fdopen(descriptor, "wb");
    if (!stream) {
        (void)unlink(path);
        (void)close(descriptor);
        errno = ENOMEM;
    }
    return stream;
}

bool tg_system_sync(FILE *stream) {
    /* Some file systems cannot, and say so with EINVAL. They report failed writes on any close. */
    return fsync(fileno(stream)) == 0 ||
           (errno == EINVAL && close(fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0)) == 0);
}

bool tg_system_replace(FILE *stream, const char *path, const char *target) {
    errno = ENOENT;
    return is_named(fileno(stream), path) && rename(path, target) == 0;
}

void tg_system_remove(FILE *stream, const char *path) {
    if (is_named(fileno(stream), path)) {
        (void)unlink(path);
    }
}

bool tg_system_remove_unheld(const char *path) {
    const int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return tg_file_exists(path);
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_named(descriptor, path)) {
        (void)unlink(path);
    }
    (void)close(descriptor);
    return true;
}

#endif
