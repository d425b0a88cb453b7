/* The file: its head, its parts in order, and its checksum. */
#include "sim/snapshot/snapshot.h"

#include "base/checksum.h"
#include "base/file.h"
#include "sim/snapshot/parts.h"

static const char magic[8] = {'T', 'H', 'R', 'O', 'N', 'G', '\r', '\n'};

enum {
    MORE_WORDS_AN_NPC = 32, /* than its fields, in all the parts, with some to spare */
    HEAD_WORDS = 6          /* the magic, the format, the rules version, and the length in words */
};

typedef void part_fn(tg_snapshot *snapshot);

static void move_part(tg_snapshot *snapshot, part_fn *move) {
    tg_archive *archive = &snapshot->archive;
    if (!tg_snapshot_is_sound(snapshot)) {
        return;
    }
    if (!archive->loading) {
        const size_t run = tg_archive_open_run(archive);
        move(snapshot);
        tg_archive_close_run(archive, run);
        return;
    }
    const tg_word_reader part = tg_archive_take_run(archive);
    const tg_word_reader rest = archive->in;
    archive->in = part;
    move(snapshot);
    const bool bad = archive->in.bad || (archive->in.left && tg_snapshot_is_sound(snapshot));
    archive->in = rest;
    archive->in.bad |= bad;
}

static void save_world(tg_snapshot *snapshot) {
    const throng_world *world = snapshot->sim->model.world;
    const size_t cells = tg_world_index(world, 0, world->height);
    tg_def_bytes bytes = {0};
    tg_snapshot_try(snapshot,
                    tg_def_write(snapshot->sim->model.def, world, &bytes, snapshot->error));
    tg_archive_put_bytes(&snapshot->archive, bytes.items, bytes.count);
    tg_free(bytes.items);
    tg_archive_put_bytes(&snapshot->archive, world->cells, world->cells ? cells : 0);
    tg_archive_put_bytes(&snapshot->archive, world->layers, cells * world->layer_count);
}

static void make_little_endian(uint32_t *words, size_t count) {
    const uint32_t one = 1;
    for (size_t i = 0; i < count && tg_word_at((const uint8_t *)&one, 0) != one; i++) {
        const uint8_t bytes[] = {(uint8_t)words[i], (uint8_t)(words[i] >> 8),
                                 (uint8_t)(words[i] >> 16), (uint8_t)(words[i] >> 24)};
        memcpy(&words[i], bytes, sizeof bytes);
    }
}

/* So that the block seldom has to grow. */
static size_t likely_words(const throng_sim *sim) {
    const throng_world *world = sim->model.world;
    const size_t for_each =
        TG_ROW_FIELDS + MORE_WORDS_AN_NPC + 4 * sim->mirror.rows->variable_stride;
    return HEAD_WORDS + sim->mirror.roster.used * for_each +
           tg_world_index(world, 0, world->height) * (1 + world->layer_count) / 4;
}

static throng_status write_snapshot(tg_snapshot *snapshot) {
    static part_fn *const parts[] = {
        save_world,      tg_part_goals,  tg_part_progress, tg_part_costs,  tg_part_npcs,
        tg_part_reports, tg_part_values, tg_part_orders,   tg_part_routes, tg_part_working};
    tg_archive *archive = &snapshot->archive;
    tg_words *words = &archive->out;
    const uint32_t head[HEAD_WORDS] = {tg_word_at((const uint8_t *)magic, 0),
                                       tg_word_at((const uint8_t *)magic, 1), TG_SNAPSHOT_FORMAT,
                                       TG_RULES_VERSION};
    archive->full = !TG_RESERVE(*words, likely_words(snapshot->sim)) ||
                    !tg_words_append(words, head, HEAD_WORDS);
    tg_expect_to_fill(words->items, words->capacity * sizeof *words->items);
    for (size_t i = 0; i < TG_COUNT_OF(parts); i++) {
        move_part(snapshot, parts[i]);
    }
    tg_archive_word(archive, 0);
    TG_TRY(snapshot->status);
    if (archive->full) {
        return TG_FAIL_MEMORY(snapshot->error, "the snapshot");
    }
    const size_t last = words->count - 1;
    words->items[4] = (uint32_t)words->count;
    words->items[5] = (uint32_t)((uint64_t)words->count >> 32);
    make_little_endian(words->items, last);
    words->items[last] = tg_crc32(words->items, 4 * last);
    make_little_endian(words->items + last, 1);
    return THRONG_OK;
}

static throng_status check_path(const char *path, throng_error *error) {
    return path ? THRONG_OK : TG_FAIL(error, THRONG_ERROR_INPUT, "the snapshot's path is NULL");
}

throng_status throng_sim_save_bytes(throng_sim *sim, void **bytes, size_t *size,
                                    throng_error *error) {
    TG_REQUIRE(bytes);
    TG_REQUIRE(size);
    *bytes = NULL;
    *size = 0;
    TG_REQUIRE(sim);
    tg_snapshot snapshot = {.format = TG_SNAPSHOT_FORMAT, .sim = sim, .error = error};
    TG_TRY(tg_sim_enter(sim, error));
    TG_TRY(tg_sim_leave(sim, tg_inbox_fetch_pending(&sim->inbox, error)));
    TG_TRY(tg_sim_leave(sim, tg_mirror_flush(&sim->mirror, error)));
    const throng_status status = tg_sim_leave(sim, write_snapshot(&snapshot));
    if (status != THRONG_OK) {
        tg_free(snapshot.archive.out.items);
        return status;
    }
    *bytes = snapshot.archive.out.items;
    *size = sizeof(uint32_t) * snapshot.archive.out.count;
    return THRONG_OK;
}

void throng_bytes_free(void *bytes) {
    tg_free(bytes);
}

throng_status throng_sim_save(throng_sim *sim, const char *path, throng_error *error) {
    TG_REQUIRE(sim);
    TG_TRY(check_path(path, error));
    void *bytes;
    size_t size;
    TG_TRY(throng_sim_save_bytes(sim, &bytes, &size, error));
    const throng_status status = tg_file_write(path, bytes, size, error);
    tg_free(bytes);
    return status;
}

static throng_status check_file(const uint8_t *bytes, size_t size, const char *path,
                                throng_error *error) {
    if (!size || memcmp(bytes, magic, size < sizeof magic ? size : sizeof magic) != 0) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: this is not a Throng snapshot", path);
    }
    const size_t words = size / 4;
    if (words > HEAD_WORDS && tg_word_at(bytes, 2) > TG_SNAPSHOT_FORMAT) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "%s: this snapshot has format %u, and this release reads up to %d; use a "
                       "later release",
                       path, tg_word_at(bytes, 2), TG_SNAPSHOT_FORMAT);
    }
    if (words <= HEAD_WORDS ||
        words < (tg_word_at(bytes, 4) | (uint64_t)tg_word_at(bytes, 5) << 32)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s: the snapshot is cut off after %zu bytes",
                       path, size);
    }
    if (size % 4 || tg_crc32(bytes, size - 4) != tg_word_at(bytes, words - 1)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "%s: the snapshot is damaged; its checksum does not match", path);
    }
    return THRONG_OK;
}

/* Makes the simulation, from the first part. */
static void init_sim(tg_snapshot *snapshot, const throng_options *options) {
    tg_archive part = {.loading = true, .in = tg_archive_take_run(&snapshot->archive)};
    size_t sizes[3];
    const uint8_t *blocks[3];
    for (int i = 0; i < 3; i++) {
        blocks[i] = tg_archive_get_bytes(&part, &snapshot->arena, &sizes[i]);
    }
    tg_saved_def saved;
    const throng_status status =
        tg_archive_is_sound(&part)
            ? tg_def_read(blocks[0], sizes[0], &snapshot->arena, &saved, NULL)
            : THRONG_ERROR_INPUT;
    const size_t cells = status == THRONG_OK ? (size_t)saved.world->width * saved.world->height : 0;
    snapshot->archive.full = part.full || status == THRONG_ERROR_MEMORY;
    if (status != THRONG_OK || sizes[1] != (saved.world->depth ? 0 : cells) ||
        sizes[2] != cells * saved.world->layer_count) {
        snapshot->archive.in.bad = true;
        return;
    }
    saved.world->cells = sizes[1] ? blocks[1] : NULL;
    for (uint32_t i = 0; i < saved.world->layer_count; i++) {
        saved.layers[i].pixels = blocks[2] + i * cells;
    }
    tg_snapshot_try(snapshot, tg_sim_init(saved.def, options, &snapshot->sim, snapshot->error));
}

static void read_parts(tg_snapshot *snapshot, const throng_options *options, uint32_t rules) {
    const bool same_rules = rules == TG_RULES_VERSION;
    init_sim(snapshot, options);
    move_part(snapshot, tg_part_goals);
    if (tg_snapshot_is_sound(snapshot)) {
        tg_snapshot_try(snapshot, tg_sim_compile(snapshot->sim, snapshot->error));
    }
    move_part(snapshot, tg_part_progress);
    if (snapshot->format >= 2) {
        move_part(snapshot, tg_part_costs);
    }
    snapshot->archive.slack = rules <= TG_LAST_LEAKY_RULES ? TG_FASTEST : 0;
    move_part(snapshot, tg_part_npcs);
    move_part(snapshot, tg_part_reports);
    if (snapshot->format >= 2) {
        move_part(snapshot, tg_part_values);
        move_part(snapshot, tg_part_orders);
    } else if (tg_snapshot_is_sound(snapshot)) {
        tg_snapshot_infer_orders(snapshot);
    }
    if (same_rules) {
        move_part(snapshot, tg_part_routes);
        move_part(snapshot, tg_part_working);
    }
    if (tg_snapshot_is_sound(snapshot)) {
        tg_snapshot_install_npcs(snapshot, same_rules);
    }
    if (tg_snapshot_is_sound(snapshot)) {
        tg_snapshot_try(snapshot, tg_sim_warm_up(snapshot->sim, snapshot->error));
        tg_snapshot_try(snapshot, tg_sim_leave(snapshot->sim, tg_frame_keep(&snapshot->sim->frames,
                                                                            snapshot->error)));
    }
}

throng_status tg_snapshot_parse(const uint8_t *bytes, size_t size, const char *path,
                                const throng_options *options, throng_sim **sim,
                                throng_error *error) {
    *sim = NULL;
    TG_TRY(check_file(bytes, size, path, error));
    const size_t count = size / 4 - HEAD_WORDS - 1;
    uint32_t *words = tg_allocate(count, sizeof *words);
    if (!words) {
        return TG_FAIL_MEMORY(error, "the snapshot");
    }
    for (size_t i = 0; i < count; i++) {
        words[i] = tg_word_at(bytes, HEAD_WORDS + i);
    }
    tg_snapshot snapshot = {.archive = {.loading = true, .in = {words, count, false}},
                            .format = tg_word_at(bytes, 2),
                            .error = error};
    read_parts(&snapshot, options, tg_word_at(bytes, 3));
    tg_free(words);
    tg_free(snapshot.rows);
    tg_arena_free(&snapshot.arena);
    if (tg_snapshot_is_sound(&snapshot)) {
        *sim = snapshot.sim;
        return THRONG_OK;
    }
    throng_sim_destroy(snapshot.sim);
    if (snapshot.status == THRONG_ERROR_INPUT && error) {
        const throng_error cause = *error;
        tg_error_set(error, THRONG_ERROR_INPUT, "%s: %.800s", path, cause.message);
    }
    TG_TRY(snapshot.status);
    return snapshot.archive.full
               ? TG_FAIL_MEMORY(error, "the snapshot")
               : TG_FAIL(error, THRONG_ERROR_INPUT,
                         "%s: the snapshot is damaged; it holds what no simulation could", path);
}

throng_status throng_sim_load(const char *path, const throng_options *options, throng_sim **sim,
                              throng_error *error) {
    TG_REQUIRE(sim);
    const uint64_t most = (uint64_t)1 << 33;
    tg_bytes bytes;
    *sim = NULL;
    TG_TRY(check_path(path, error));
    TG_TRY(tg_file_read(path, most < SIZE_MAX ? (size_t)most : SIZE_MAX / 2, &bytes, error));
    const throng_status status =
        tg_snapshot_parse(bytes.data, bytes.size, path, options, sim, error);
    tg_free(bytes.data);
    return status;
}

throng_status throng_sim_load_bytes(const void *bytes, size_t size, const throng_options *options,
                                    throng_sim **sim, throng_error *error) {
    TG_REQUIRE(sim);
    *sim = NULL;
    TG_REQUIRE(bytes);
    return tg_snapshot_parse(bytes, size, "the bytes", options, sim, error);
}
