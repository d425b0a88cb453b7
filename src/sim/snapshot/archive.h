/* Saving and loading through the same code: each call moves one value, whichever way that is. A
 * value that is out of range marks a loading archive as damaged, and loads as the least allowed. */
#ifndef TG_SIM_SNAPSHOT_ARCHIVE_H
#define TG_SIM_SNAPSHOT_ARCHIVE_H

#include "path/common/words.h"

typedef struct tg_archive {
    bool loading;
    bool full; /* memory ran out */
    tg_words out;
    tg_word_reader in;
    tg_point size; /* of the world */
    tg_fixed
        slack; /* a point that is loaded may lie so far outside that, and is moved onto its edge */
} tg_archive;

static inline bool tg_archive_is_sound(const tg_archive *archive) {
    return !archive->full && !archive->in.bad;
}

static inline void tg_archive_require(tg_archive *archive, bool holds) {
    archive->in.bad |= archive->loading && !holds;
}

/* Each takes the value to save, and gives the value saved or loaded. They are inline, since an NPC
 * takes dozens. */
static inline uint32_t tg_archive_word(tg_archive *archive, uint32_t value) {
    if (archive->loading) {
        return tg_words_read(&archive->in);
    }
    if (!TG_PUSH(archive->out, value)) {
        archive->full = true;
    }
    return value;
}

static inline int32_t tg_archive_int(tg_archive *archive, int32_t value, int32_t least,
                                     int32_t most) {
    value = (int32_t)tg_archive_word(archive, (uint32_t)value);
    if (archive->loading && (value < least || value > most)) {
        archive->in.bad = true;
        return least;
    }
    return value;
}

static inline uint32_t tg_archive_index(tg_archive *archive, uint32_t value, size_t count) {
    return (uint32_t)tg_archive_int(archive, (int32_t)value, 0, (int32_t)count - 1);
}

static inline bool tg_archive_flag(tg_archive *archive, bool value) {
    return tg_archive_int(archive, value, 0, 1);
}

static inline tg_fixed tg_archive_coordinate(tg_archive *archive, tg_fixed value, tg_fixed size) {
    value = tg_archive_int(archive, value, -archive->slack, size + archive->slack);
    return archive->loading ? tg_clamp(value, 0, size) : value;
}

/* In the world, or on its edge. */
static inline tg_point tg_archive_point(tg_archive *archive, tg_point value) {
    value.x = tg_archive_coordinate(archive, value.x, archive->size.x);
    value.y = tg_archive_coordinate(archive, value.y, archive->size.y);
    value.z = tg_archive_coordinate(archive, value.z, archive->size.z);
    return value;
}

uint64_t tg_archive_long(tg_archive *archive, uint64_t value);

/* The length of a list whose items take at least this many words each. */
uint32_t tg_archive_count(tg_archive *archive, size_t count, size_t item_words);

/* Of little-endian words. */
static inline uint32_t tg_word_at(const uint8_t *bytes, size_t index) {
    bytes += 4 * index;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

void tg_archive_put_bytes(tg_archive *archive, const void *bytes, size_t size);

/* Gives them in an arena, with a zero after them; NULL on failure. */
uint8_t *tg_archive_get_bytes(tg_archive *archive, tg_arena *arena, size_t *size);

/* A run of words that others write and read, after its length. Closing it sets that. */
size_t tg_archive_open_run(tg_archive *archive);
void tg_archive_close_run(tg_archive *archive, size_t opened);
tg_word_reader tg_archive_take_run(tg_archive *archive);

#endif
