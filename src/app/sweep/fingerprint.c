#include "app/sweep/fingerprint.h"

#include "base/assert.h"
#include "base/file.h"
#include "base/random.h"
#include "throng_internal.h"

enum {
    LARGEST_RECORD = 512,
    FIRST_UNTAGGED = 256
};

uint64_t tg_fold(uint64_t hash, uint64_t value) {
    return tg_mix64(tg_mix64(hash + 1) ^ value);
}

static uint64_t fold_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t start = 0; start < size; start += 8) {
        uint64_t word = 0;
        for (size_t i = start; i < size && i < start + 8; i++) {
            word = word << 8 | bytes[i];
        }
        hash = tg_fold(hash, word);
    }
    return tg_fold(hash, size);
}

uint64_t tg_fold_text(uint64_t hash, const char *text) {
    return fold_bytes(hash, (const uint8_t *)text, strlen(text));
}

/* A file that cannot be read counts as empty; the run says what is wrong with it. */
static uint64_t hash_of_file(const char *path) {
    tg_bytes bytes = {0};
    (void)tg_file_read(path, TG_MAX_MAP_BYTES, &bytes, NULL);
    const uint64_t hash = fold_bytes(0, bytes.data, bytes.size);
    tg_free(bytes.data);
    return hash;
}

static bool names_a_file(const tg_record *record, const tg_member *member) {
    return (strcmp(record->noun ? record->noun : "", "layer") == 0 && !member->tag) ||
           (member->key && strcmp(member->key, "map") == 0);
}

static uint64_t hash_of_record(const tg_record *record, const char *from);

static uint64_t hash_of_member(const tg_record *record, const tg_member *member, const char *from) {
    uint64_t hash = 0;
    switch (member->type) {
    case TG_MEMBER_WHOLE:
        return tg_load_whole(from, member->offset);
    case TG_MEMBER_FLAG:
        return from[member->offset] != 0;
    case TG_MEMBER_NUMBER:
        memcpy(&hash, from + member->offset, sizeof hash);
        return hash;
    case TG_MEMBER_RECORD:
        return hash_of_record(member->record, from + member->offset);
    case TG_MEMBER_IMAGE: /* see tg_fold_images */
        return 0;
    default:
        break;
    }
    const char *pointer = tg_load_pointer(from, member->offset);
    if (pointer && member->type == TG_MEMBER_TEXT) {
        return names_a_file(record, member) ? hash_of_file(pointer) : tg_fold_text(0, pointer);
    }
    for (size_t i = 0; pointer && i < tg_member_count(member, from); i++) {
        hash = tg_fold(hash, hash_of_record(member->record, pointer + i * member->record->size));
    }
    return hash;
}

static uint64_t hash_of_record(const tg_record *record, const char *from) {
    _Alignas(max_align_t) char defaults[LARGEST_RECORD] = {0};
    _Static_assert(sizeof(throng_kind_def) <= LARGEST_RECORD &&
                       sizeof(throng_group_def) <= LARGEST_RECORD,
                   "the largest defs fit");
    TG_ASSERT(record->size <= sizeof defaults);
    if (record->set_defaults) {
        record->set_defaults(defaults);
    }
    uint64_t hash = 0;
    uint64_t untagged = FIRST_UNTAGGED;
    for (size_t i = 0; i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        const uint64_t name = member->tag ? member->tag : untagged++;
        if (!tg_member_applies(member, from)) {
            continue;
        }
        const uint64_t value = hash_of_member(record, member, from);
        if (value != hash_of_member(record, member, defaults)) {
            hash = tg_fold(tg_fold(hash, name), value);
        }
    }
    return hash;
}

uint64_t tg_fold_def(uint64_t hash, const throng_sim_def *def) {
    return tg_fold(hash, hash_of_record(&tg_sim_record, (const char *)def));
}

static uint64_t fold_image(uint64_t hash, const uint8_t *pixels, size_t width, size_t height) {
    return pixels ? fold_bytes(hash, pixels, width * height) : hash;
}

uint64_t tg_fold_images(uint64_t hash, const throng_world_def *world) {
    hash = fold_image(hash, world->cells, world->width, world->height);
    for (uint32_t i = 0; i < world->layer_count; i++) {
        const throng_layer_def *layer = &world->layers[i];
        hash = fold_image(hash, layer->pixels, layer->width, layer->height);
    }
    return hash;
}
