#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "base/file_system.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

enum {
    WIDE_PATH_ROOM = 4096
};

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
    *target = _strdup(path);
    return *target != NULL;
}

FILE *tg_system_create(const char *path, const char *model) {
    (void)model; /* A new file takes its folder's permissions. */
    return open_wide(path, L"wbx");
}

bool tg_system_sync(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

bool tg_system_replace(const char *from, const char *to) {
    wchar_t wide_from[WIDE_PATH_ROOM];
    wchar_t wide_to[WIDE_PATH_ROOM];
    errno = EACCES;
    return widen(from, wide_from) && widen(to, wide_to) &&
           MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

void tg_system_remove(const char *path) {
    wchar_t wide[WIDE_PATH_ROOM];
    if (widen(path, wide)) {
        (void)_wremove(wide);
    }
}

#else

#include <unistd.h>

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
        *target = errno == ENOENT ? strdup(path) : NULL;
    } else if (stat(path, &status) != 0) {
        *stream = fopen(path, "wb"); /* A link to nothing: there is no file to harm. */
    } else if (standard_descriptor(&status) >= 0) {
        *stream = stream_of(dup(standard_descriptor(&status)));
    } else if (!S_ISREG(status.st_mode) || names_descriptor(path)) {
        *stream = fopen(path, "ab");
    } else if (access(path, W_OK) == 0) {
        *target = realpath(path, NULL);
    }
    return *stream || *target;
}

FILE *tg_system_create(const char *path, const char *model) {
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    struct stat status;
    if (descriptor >= 0 && stat(model, &status) == 0) {
        (void)fchmod(descriptor, status.st_mode & 0777);
    }
    FILE *stream = stream_of(descriptor);
    if (!stream && descriptor >= 0) {
        tg_system_remove(path);
        errno = ENOMEM;
    }
    return stream;
}

bool tg_system_sync(FILE *stream) {
    /* Some file systems cannot, and say so with EINVAL. */
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

bool tg_system_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void tg_system_remove(const char *path) {
    (void)unlink(path);
}

#endif
