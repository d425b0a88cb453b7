#include "base/file.h"

#include <errno.h>

#include "base/assert.h"
#include "base/error.h"
#include "base/file_system.h"
#include "base/text.h"

enum {
    READ_CHUNK = 1 << 16,
    TEMPORARY_ROOM = 32,
    MAX_TEMPORARIES = 1000, /* being written in one folder at once */
    MAX_GAP = 32            /* unused numbers in a row, after which no temporary is looked for */
};

static throng_status fail_with_errno(throng_status status, const char *verb, const char *path,
                                     throng_error *error) {
    const int cause = errno ? errno : EIO;
    if (cause == ENOMEM) {
        return TG_FAIL_MEMORY(error, path);
    }
    return TG_FAIL(error, status, "%s: cannot %s it: %s", path, verb, strerror(cause));
}

static throng_status fail_to_write(const char *path, throng_error *error) {
    return fail_with_errno(THRONG_ERROR_SYSTEM, "write", path, error);
}

static throng_status fail_too_long(const char *path, size_t limit, throng_error *error) {
    const bool large = limit >= 1U << 20;
    return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: the file is over the limit of %zu %s", path,
                   large ? limit >> 20 : limit, large ? "MiB" : "bytes");
}

/* `expected` is a guess at the size. */
static throng_status read_stream(FILE *stream, const char *path, size_t expected, size_t limit,
                                 tg_bytes *bytes, throng_error *error) {
    size_t capacity = 0;
    size_t wanted = expected ? expected + 1 : READ_CHUNK;
    while (!feof(stream)) {
        if (!tg_grow((void *)&bytes->data, &capacity, bytes->size + wanted + 1, 1)) {
            return TG_FAIL_MEMORY(error, path);
        }
        const size_t room = capacity - bytes->size - 1;
        const size_t allowed = limit - bytes->size;
        bytes->size +=
            fread(bytes->data + bytes->size, 1, room > allowed ? allowed + 1 : room, stream);
        bytes->data[bytes->size] = 0;
        if (ferror(stream)) {
            return fail_with_errno(THRONG_ERROR_INPUT, "read", path, error);
        }
        if (bytes->size > limit) {
            return fail_too_long(path, limit, error);
        }
        wanted = READ_CHUNK;
    }
    return THRONG_OK;
}

throng_status tg_file_read(const char *path, size_t limit, tg_bytes *bytes, throng_error *error) {
    *bytes = (tg_bytes){0};
    uint64_t size = 0;
    FILE *stream = tg_system_open(path, &size);
    if (!stream) {
        return fail_with_errno(THRONG_ERROR_INPUT, "read", path, error);
    }
    const throng_status status = size > limit
                                     ? fail_too_long(path, limit, error)
                                     : read_stream(stream, path, (size_t)size, limit, bytes, error);
    (void)fclose(stream);
    if (status != THRONG_OK) {
        tg_free(bytes->data);
        *bytes = (tg_bytes){0};
    }
    return status;
}

const char *tg_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !tg_path_is_separator(name[-1])) {
        name--;
    }
    return name;
}

static size_t folder_length(const char *path) {
    return (size_t)(tg_path_name(path) - path);
}

/* Not ".throng-N.tmp", which release 0.1.0 writes without holding it. */
static void name_temporary(char *name, int number) {
    (void)snprintf(name, TEMPORARY_ROOM, ".throng-part-%d.tmp", number);
}

/* Removes those of processes that were killed while they wrote. */
static void remove_stale_temporaries(char *path, size_t folder) {
    for (int number = 0, gap = 0; number < MAX_TEMPORARIES && gap < MAX_GAP; number++) {
        name_temporary(path + folder, number);
        gap = tg_system_remove_unheld(path) ? 0 : gap + 1;
    }
}

/* The name is short and not the target's own, which may be as long as names can be. */
static bool create_temporary(tg_output *output) {
    const size_t folder = folder_length(output->target);
    char *path = tg_resize(NULL, folder + TEMPORARY_ROOM);
    if (!path) {
        errno = ENOMEM;
        return false;
    }
    memcpy(path, output->target, folder);
    remove_stale_temporaries(path, folder);
    for (int attempt = 0; attempt < MAX_TEMPORARIES; attempt++) {
        name_temporary(path + folder, attempt);
        output->stream = tg_system_create(path, output->target);
        if (output->stream) {
            output->temporary = path;
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    tg_free(path);
    return false;
}

throng_status tg_output_open(tg_output *output, const char *path, throng_error *error) {
    const size_t size = strlen(path) + 1;
    *output = (tg_output){.path = tg_resize(NULL, size)};
    if (!output->path) {
        return TG_FAIL_MEMORY(error, path);
    }
    memcpy(output->path, path, size);
    if (!tg_system_resolve(path, &output->stream, &output->target) ||
        (output->target && !create_temporary(output))) {
        const throng_status status = fail_to_write(path, error);
        tg_output_abandon(output);
        return status;
    }
    return THRONG_OK;
}

throng_status tg_output_check(const tg_output *output, throng_error *error) {
    return ferror(output->stream) ? fail_to_write(output->path, error) : THRONG_OK;
}

/* A temporary file stays open, and so held, for as long as it has its name. */
static bool finish(tg_output *output) {
    if (fflush(output->stream) != 0 || ferror(output->stream)) {
        return false;
    }
    if (!output->temporary) {
        const bool closed = fclose(output->stream) == 0;
        output->stream = NULL;
        return closed;
    }
    if (!tg_system_sync(output->stream) ||
        !tg_system_replace(output->stream, output->temporary, output->target)) {
        return false;
    }
    tg_free(output->temporary);
    output->temporary = NULL;
    return true;
}

throng_status tg_output_commit(tg_output *output, throng_error *error) {
    const throng_status status = finish(output) ? THRONG_OK : fail_to_write(output->path, error);
    tg_output_abandon(output);
    return status;
}

void tg_output_abandon(tg_output *output) {
    if (output->temporary) {
        TG_ASSERT(output->stream);
        tg_system_remove(output->stream, output->temporary);
    }
    if (output->stream) {
        (void)fclose(output->stream);
    }
    tg_free(output->path);
    tg_free(output->target);
    tg_free(output->temporary);
    *output = (tg_output){0};
}

throng_status tg_file_write(const char *path, const void *data, size_t size, throng_error *error) {
    tg_output output;
    TG_TRY(tg_output_open(&output, path, error));
    if (size) {
        (void)fwrite(data, 1, size, output.stream); /* The commit sees a failure. */
    }
    return tg_output_commit(&output, error);
}

bool tg_path_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path);
    const size_t tail = strlen(extension);
    return length >= tail && tg_same_ignoring_case(path + length - tail, extension);
}

char *tg_path_beside(tg_arena *arena, const char *owner, const char *name) {
    const size_t folder = tg_system_is_absolute(name) ? 0 : folder_length(owner);
    const size_t size = strlen(name) + 1;
    char *path = tg_arena_allocate(arena, folder + size, 1);
    if (path) {
        memcpy(path, owner, folder);
        memcpy(path + folder, name, size);
    }
    return path;
}
