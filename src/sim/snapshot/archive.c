#include "sim/snapshot/archive.h"

uint64_t tg_archive_long(tg_archive *archive, uint64_t value) {
    const uint64_t low = tg_archive_word(archive, (uint32_t)value);
    return low | (uint64_t)tg_archive_word(archive, (uint32_t)(value >> 32)) << 32;
}

uint32_t tg_archive_count(tg_archive *archive, size_t count, size_t item_words) {
    return archive->loading ? tg_words_read_count(&archive->in, item_words)
                            : tg_archive_word(archive, (uint32_t)count);
}

void tg_archive_put_bytes(tg_archive *archive, const void *bytes, size_t size) {
    tg_archive_long(archive, size);
    const uint8_t *from = bytes;
    const size_t words = (size + 3) / 4;
    archive->full |= !TG_RESERVE(archive->out, archive->out.count + words);
    if (archive->full || !size) {
        return;
    }
    uint32_t *to = archive->out.items + archive->out.count;
    to[words - 1] = 0;
    for (size_t i = 0; i < size / 4; i++) {
        to[i] = tg_word_at(from, i);
    }
    for (size_t i = size - size % 4; i < size; i++) {
        to[words - 1] |= (uint32_t)from[i] << (8 * (i % 4));
    }
    archive->out.count += words;
}

uint8_t *tg_archive_get_bytes(tg_archive *archive, tg_arena *arena, size_t *size) {
    const uint64_t claimed = tg_archive_long(archive, 0);
    tg_archive_require(archive, claimed <= 4 * (uint64_t)archive->in.left);
    *size = archive->in.bad ? 0 : (size_t)claimed;
    uint8_t *bytes = archive->in.bad ? NULL : tg_arena_allocate(arena, *size + 1, 1);
    archive->full |= !bytes && !archive->in.bad;
    uint32_t word = 0;
    for (size_t i = 0; bytes && i < *size; i++) {
        word = i % 4 ? word >> 8 : tg_words_read(&archive->in);
        bytes[i] = (uint8_t)word;
    }
    return bytes;
}

size_t tg_archive_open_run(tg_archive *archive) {
    tg_archive_word(archive, 0);
    return archive->out.count;
}

void tg_archive_close_run(tg_archive *archive, size_t opened) {
    if (!archive->full) {
        archive->out.items[opened - 1] = (uint32_t)(archive->out.count - opened);
    }
}

tg_word_reader tg_archive_take_run(tg_archive *archive) {
    const uint32_t length = tg_words_read(&archive->in);
    tg_archive_require(archive, length <= archive->in.left);
    const tg_word_reader run = {archive->in.next, archive->in.bad ? 0 : length, archive->in.bad};
    archive->in.next += run.left;
    archive->in.left -= run.left;
    return run;
}
