/* A planner's working state as a flat array of words, for snapshots. */
#ifndef TG_PATH_COMMON_WORDS_H
#define TG_PATH_COMMON_WORDS_H

#include <string.h>

#include "base/fixed.h"
#include "base/memory.h"

/* Zero is empty; release it with tg_free(words.items). */
typedef TG_ARRAY(uint32_t) tg_words;

/* False without memory. */
static inline bool tg_words_append(tg_words *words, const uint32_t *items, size_t count) {
    if (!count) {
        return true;
    }
    if (!TG_RESERVE(*words, words->count + count)) {
        return false;
    }
    memcpy(words->items + words->count, items, count * sizeof *items);
    words->count += count;
    return true;
}

static inline bool tg_words_append_point(tg_words *words, tg_point point) {
    const uint32_t items[] = {(uint32_t)point.x, (uint32_t)point.y, (uint32_t)point.z};
    return tg_words_append(words, items, TG_COUNT_OF(items));
}

/* Past the end it reads zeros, and is marked as bad. */
typedef struct tg_word_reader {
    const uint32_t *next;
    size_t left;
    bool bad;
} tg_word_reader;

static inline uint32_t tg_words_read(tg_word_reader *reader) {
    if (!reader->left) {
        reader->bad = true;
        return 0;
    }
    reader->left--;
    return *reader->next++;
}

/* A word above `most` is bad, and reads as zero. */
static inline uint32_t tg_words_read_up_to(tg_word_reader *reader, size_t most) {
    const uint32_t word = tg_words_read(reader);
    reader->bad |= word > most;
    return word > most ? 0 : word;
}

/* The length of a list whose items take `item_words` each, which must fit in what is left. */
static inline uint32_t tg_words_read_count(tg_word_reader *reader, size_t item_words) {
    return tg_words_read_up_to(reader, reader->left / item_words);
}

static inline tg_point tg_words_read_point(tg_word_reader *reader) {
    tg_point point;
    point.x = (tg_fixed)tg_words_read(reader);
    point.y = (tg_fixed)tg_words_read(reader);
    point.z = (tg_fixed)tg_words_read(reader);
    return point;
}

#endif
