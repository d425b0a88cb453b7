/* A line is a checksum of the rest, the run's key, its status, and its fields, each followed by a
 * tab. A line that a kill or a full disk cut short fails its checksum, and that run is made again.
 */
#include "app/sweep/store.h"

#include <errno.h>
#include <inttypes.h>

#include "app/platform/system.h"
#include "app/sweep/fingerprint.h"
#include "base/assert.h"
#include "base/file.h"
#include "base/file_system.h"

enum {
    HASH_WIDTH = 17, /* with its tab */
    HEAD_WIDTH = 2 * HASH_WIDTH + 2
};

/* Each byte of the first is written as a backslash and its fellow in the second. */
static const char SPECIAL[] = "\t\n\r\\";
static const char ESCAPED[] = "tnr\\";

typedef struct keyed_run {
    uint64_t key;
    size_t run;
} keyed_run;

typedef struct store_loader {
    tg_store *store;
    tg_rank rank;
    keyed_run *index, *released_index; /* sorted */
    tg_texts others;                   /* the files of other ranks */
} store_loader;

char *tg_path_in(tg_arena *arena, const char *folder, const char *name) {
    const size_t length = strlen(folder);
    const size_t size = length + strlen(name) + sizeof "/";
    char *path = tg_arena_allocate(arena, size, 1);
    if (path) {
        (void)snprintf(path, size, "%s%s%s", folder,
                       tg_path_is_separator(folder[length - 1]) ? "" : "/", name);
    }
    return path;
}

static throng_status fail_on(const char *path, const char *verb, throng_error *error) {
    const bool is_misnamed = errno == ENOTDIR || errno == ENAMETOOLONG || errno == EISDIR;
    return TG_FAIL(error, is_misnamed ? THRONG_ERROR_INPUT : THRONG_ERROR_SYSTEM,
                   "%s: cannot %s: %s", path, verb, strerror(errno));
}

/* The start of a path, such as a drive or a server, may be no folder at all. */
static throng_status make_folders(char *path, throng_error *error) {
    throng_status status = THRONG_OK;
    for (char *end = path + 1; *end; end++) {
        const char separator = *end;
        if (tg_path_is_separator(separator)) {
            *end = '\0';
            if (tg_make_folder(path) || tg_file_exists(path)) {
                status = THRONG_OK;
            } else if (status == THRONG_OK) {
                status = fail_on(path, "make this folder", error);
            }
            *end = separator;
        }
    }
    return status;
}

/* A success stands; a failure gives way to whatever came later. */
static throng_status keep(tg_store *store, size_t run, tg_result result, throng_error *error) {
    if (store->results[run].ended && store->results[run].status == THRONG_OK) {
        return THRONG_OK;
    }
    char *fields = tg_arena_allocate(&store->arena, result.size + 1, 1);
    if (!fields) {
        return TG_FAIL_MEMORY(error, "the sweep's results");
    }
    memcpy(fields, result.fields, result.size);
    store->results[run] = (tg_result){true, result.status, fields, result.size};
    return THRONG_OK;
}

static void escape(tg_result result, char *out) {
    for (const char *in = result.fields; in < result.fields + result.size; in++) {
        if (!*in) {
            *out++ = '\t';
        } else if (strchr(SPECIAL, *in)) {
            *out++ = '\\';
            *out++ = ESCAPED[strchr(SPECIAL, *in) - SPECIAL];
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
}

/* In place. Gives the size of the whole pairs of a name and a value. */
static size_t unescape(char *text) {
    size_t size = 0;
    size_t ends = 0;
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '\t') {
            *out++ = '\0';
            size = ++ends % 2 ? size : (size_t)(out - text);
        } else if (*in == '\\' && in[1] && strchr(ESCAPED, in[1])) {
            *out++ = SPECIAL[strchr(ESCAPED, *++in) - ESCAPED];
        } else {
            *out++ = *in;
        }
    }
    return size;
}

throng_status tg_store_add(tg_store *store, size_t run, tg_result result, throng_error *error) {
    TG_ASSERT(run < store->plan->run_count);
    TG_ASSERT(result.size == 0 || result.fields[result.size - 1] == 0);
    char *line = tg_resize(NULL, HEAD_WIDTH + 2 * result.size + 1);
    if (!line) {
        return TG_FAIL_MEMORY(error, "the sweep's results");
    }
    const int head = snprintf(line, HEAD_WIDTH, "%016" PRIx64 "\t%d\t",
                              tg_plan_key(store->plan, run), (int)result.status);
    escape(result, line + head);
    const bool saved =
        fprintf(store->file, "%016" PRIx64 "\t%s\n", tg_fold_text(0, line), line) > 0 &&
        fflush(store->file) == 0 && tg_system_sync(store->file);
    const throng_status status =
        saved ? keep(store, run, result, error) : fail_on(store->path, "write", error);
    tg_free(line);
    return status;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t first = ((const keyed_run *)a)->key;
    const uint64_t second = ((const keyed_run *)b)->key;
    return (first > second) - (first < second);
}

/* NULL for a key that names no run, or that could name either of two. */
static const keyed_run *find_run(const keyed_run *index, size_t count, uint64_t key) {
    const keyed_run wanted = {.key = key};
    const keyed_run *found = bsearch(&wanted, index, count, sizeof wanted, compare_keys);
    const bool shared = found && ((found > index && found[-1].key == key) ||
                                  (found + 1 < index + count && found[1].key == key));
    return shared ? NULL : found;
}

static throng_status read_line(const store_loader *r, char *line, throng_error *error) {
    line[strcspn(line, "\r\n")] = '\0';
    if (strlen(line) < HEAD_WIDTH ||
        strtoull(line, NULL, 16) != tg_fold_text(0, line + HASH_WIDTH)) {
        return THRONG_OK;
    }
    const uint64_t key = strtoull(line + HASH_WIDTH, NULL, 16);
    const size_t runs = r->store->plan->run_count;
    const keyed_run *found = find_run(r->index, runs, key);
    found = found ? found : find_run(r->released_index, runs, key);
    if (!found) {
        r->store->unrelated++;
        return THRONG_OK;
    }
    const tg_result result = {true, (throng_status)(line[HEAD_WIDTH - 2] - '0'), line + HEAD_WIDTH,
                              unescape(line + HEAD_WIDTH)};
    return keep(r->store, found->run, result, error);
}

static throng_status read_lines(const store_loader *r, FILE *file, const char *path,
                                throng_error *error) {
    TG_ARRAY(char) line = {0};
    throng_status status = THRONG_OK;
    for (int c = 0; status == THRONG_OK && c != EOF;) {
        c = getc(file);
        const bool ends = c == EOF || c == '\n';
        if (!TG_PUSH(line, (char)(ends ? 0 : c))) {
            status = TG_FAIL_MEMORY(error, "the sweep's results");
        } else if (ends) {
            status = read_line(r, line.items, error);
            line.count = 0;
        }
    }
    if (status == THRONG_OK && ferror(file)) {
        status = fail_on(path, "read", error);
    }
    tg_free(line.items);
    return status;
}

static throng_status check_lock(FILE *file, const char *path, bool take, throng_error *error) {
    if (!tg_file_is_free(file, take)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "%s: a sweep that is still running writes here; wait until it ends, or "
                       "give another --out",
                       path);
    }
    return THRONG_OK;
}

/* A process on its own would repeat the work of a rank that has not ended. */
static throng_status read_other(const store_loader *r, const char *path, throng_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail_on(path, "read", error);
    }
    throng_status status = r->rank.count == 1 ? check_lock(file, path, false, error) : THRONG_OK;
    if (status == THRONG_OK) {
        status = read_lines(r, file, path, error);
    }
    (void)fclose(file);
    return status;
}

/* Opening our own file again would drop its lock. */
static bool note_other(void *user, const char *name) {
    store_loader *r = user;
    if (strncmp(name, "rank-", 5) != 0 || !tg_path_has_extension(name, ".tsv") ||
        strcmp(name, tg_path_name(r->store->path)) == 0) {
        return true;
    }
    const char *path = tg_path_beside(&r->store->arena, r->store->path, name);
    return path && TG_PUSH(r->others, path);
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static throng_status read_others(store_loader *r, const char *folder, throng_error *error) {
    if (!tg_list_folder(folder, note_other, r)) {
        return fail_on(folder, "read", error);
    }
    if (r->others.count) {
        qsort((void *)r->others.items, r->others.count, sizeof *r->others.items, compare_paths);
    }
    for (size_t i = 0; i < r->others.count; i++) {
        TG_TRY(read_other(r, r->others.items[i], error));
    }
    return THRONG_OK;
}

static throng_status read_own(const store_loader *r, throng_error *error) {
    FILE *file = r->store->file;
    rewind(file);
    TG_TRY(read_lines(r, file, r->store->path, error));
    const bool is_cut = fseek(file, -1, SEEK_END) == 0 && fgetc(file) != '\n';
    if (fseek(file, 0, SEEK_END) != 0 || (is_cut && fputc('\n', file) == EOF) ||
        fflush(file) != 0) {
        return fail_on(r->store->path, "write", error);
    }
    return THRONG_OK;
}

static throng_status forget_all(const store_loader *r, throng_error *error) {
    tg_store *store = r->store;
    for (size_t i = 0; i < r->others.count; i++) {
        if (remove(r->others.items[i]) != 0) {
            return fail_on(r->others.items[i], "remove", error);
        }
    }
    memset(store->results, 0, store->plan->run_count * sizeof *store->results);
    store->unrelated = 0;
    return tg_empty_file(store->file) ? THRONG_OK : fail_on(store->path, "write", error);
}

throng_status tg_store_open(tg_store *store, const tg_plan *plan, tg_rank rank,
                            throng_error *error) {
    *store = (tg_store){.plan = plan};
    tg_arena *arena = &store->arena;
    char name[32];
    (void)snprintf(name, sizeof name, "rank-%u.tsv", rank.index);
    char *folder = tg_path_in(arena, plan->settings->out, "runs/");
    store_loader r = {store, rank, tg_arena_allocate(arena, plan->run_count, sizeof *r.index),
                      .released_index = tg_arena_allocate(arena, plan->run_count, sizeof *r.index)};
    store->path = folder ? tg_path_in(arena, folder, name) : NULL;
    store->results = tg_arena_allocate(arena, plan->run_count, sizeof *store->results);
    if (!store->path || !store->results || !r.index || !r.released_index) {
        return TG_FAIL_MEMORY(error, "the sweep's results");
    }
    for (size_t run = 0; run < plan->run_count; run++) {
        r.index[run] = (keyed_run){tg_plan_key(plan, run), run};
        r.released_index[run] = (keyed_run){tg_plan_released_key(plan, run), run};
    }
    qsort(r.index, plan->run_count, sizeof *r.index, compare_keys);
    qsort(r.released_index, plan->run_count, sizeof *r.index, compare_keys);

    TG_TRY(make_folders(folder, error));
    store->file = fopen(store->path, "a+b");
    if (!store->file) {
        return fail_on(store->path, "write", error);
    }
    TG_TRY(check_lock(store->file, store->path, true, error));
    throng_status status = read_others(&r, folder, error);
    if (status == THRONG_OK) {
        status = plan->settings->restart ? forget_all(&r, error) : read_own(&r, error);
    }
    tg_free((void *)r.others.items);
    return status;
}

void tg_store_close(tg_store *store) {
    if (store->file) {
        (void)fclose(store->file);
    }
    tg_arena_free(&store->arena);
    *store = (tg_store){0};
}
