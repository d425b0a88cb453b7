/* Definitions as bytes, for snapshots. All numbers are little-endian.
 *
 * A record is its members, each a tag byte and a value, in ascending order of tag, and then a zero
 * byte. A whole number takes 4 bytes, a flag 1 and an IEEE 754 double 8. A text is its length plus
 * one in 4 bytes (0 for NULL) and its bytes; a list is its count in 4 bytes and its records. A
 * member that is absent, as in the bytes of a release that lacked it, keeps its default. */
#include "base/assert.h"
#include "def/members.h"

typedef struct def_encoder {
    tg_def_bytes *bytes;
    bool failed;
} def_encoder;

static void put_bytes(def_encoder *out, const void *bytes, size_t size) {
    out->failed = out->failed || !TG_RESERVE(*out->bytes, out->bytes->count + size);
    if (!out->failed && size) {
        memcpy(out->bytes->items + out->bytes->count, bytes, size);
        out->bytes->count += size;
    }
}

static void put(def_encoder *out, uint64_t value, size_t size) {
    uint8_t bytes[sizeof value];
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
    put_bytes(out, bytes, size);
}

static void put_text(def_encoder *out, const char *text) {
    put(out, text ? strlen(text) + 1 : 0, sizeof(uint32_t));
    put_bytes(out, text, text ? strlen(text) : 0);
}

static void put_record(def_encoder *out, const tg_record *record, const char *from);

static void put_items(def_encoder *out, const tg_member *member, const char *from) {
    TG_ASSERT(member->type == TG_MEMBER_POINTER || member->type == TG_MEMBER_LIST);
    const char *items = tg_load_pointer(from, member->offset);
    const uint32_t count = tg_member_count(member, from);
    put(out, count, sizeof count);
    for (size_t i = 0; i < count; i++) {
        put_record(out, member->record, items + i * member->record->size);
    }
}

static void put_value(def_encoder *out, const tg_member *member, const char *from) {
    uint64_t bits = 0;
    switch (member->type) {
    case TG_MEMBER_WHOLE:
        put(out, tg_load_whole(from, member->offset), sizeof(uint32_t));
        break;
    case TG_MEMBER_FLAG:
        put(out, from[member->offset] != 0, 1);
        break;
    case TG_MEMBER_NUMBER:
        memcpy(&bits, from + member->offset, sizeof bits);
        put(out, bits, sizeof bits);
        break;
    case TG_MEMBER_TEXT:
        put_text(out, tg_load_pointer(from, member->offset));
        break;
    case TG_MEMBER_RECORD:
        put_record(out, member->record, from + member->offset);
        break;
    default:
        put_items(out, member, from);
    }
}

static void put_record(def_encoder *out, const tg_record *record, const char *from) {
    for (size_t i = 0; i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        if (member->tag && tg_member_applies(member, from)) {
            put(out, member->tag, 1);
            put_value(out, member, from);
        }
    }
    put(out, 0, 1);
}

static throng_rect rect_of(tg_box box) {
    return (throng_rect){tg_from_fixed(box.low.x),
                         tg_from_fixed(box.low.y),
                         tg_from_fixed(box.low.z),
                         tg_from_fixed(box.high.x - box.low.x),
                         tg_from_fixed(box.high.y - box.low.y),
                         tg_from_fixed(box.high.z - box.low.z)};
}

throng_status tg_def_write(const throng_sim_def *def, const throng_world *world,
                           tg_def_bytes *bytes, throng_error *error) {
    throng_world_def sized = *def->world;
    sized.width = (uint32_t)world->width;
    sized.height = (uint32_t)world->height;
    /* The walls as they stand now. Those of a flat world are in its cells, and it has no boxes. */
    throng_rect *walls = tg_allocate(world->boxes.count, sizeof *walls);
    if (!walls) {
        return TG_FAIL_MEMORY(error, "the snapshot");
    }
    for (size_t i = 0; i < world->boxes.count; i++) {
        walls[i] = rect_of(world->boxes.items[i]);
    }
    sized.walls = walls;
    sized.wall_count = (uint32_t)world->boxes.count;
    throng_sim_def saved = *def;
    saved.world = &sized;
    def_encoder out = {bytes, false};
    put_record(&out, &tg_sim_record, (const char *)&saved);
    tg_free(walls);
    return out.failed ? TG_FAIL_MEMORY(error, "the snapshot") : THRONG_OK;
}

typedef struct def_decoder {
    const uint8_t *at;
    size_t left;
    tg_arena *arena;
    throng_error *error;
} def_decoder;

#define FAIL_DAMAGED(in)                                                                           \
    TG_FAIL((in)->error, THRONG_ERROR_INPUT,                                                       \
            "the saved definition is damaged, or comes from a release after " THRONG_VERSION)

static throng_status get(def_decoder *in, size_t size, uint64_t *value) {
    if (in->left < size) {
        return FAIL_DAMAGED(in);
    }
    *value = 0;
    for (size_t i = 0; i < size; i++) {
        *value |= (uint64_t)in->at[i] << (8 * i);
    }
    in->at += size;
    in->left -= size;
    return THRONG_OK;
}

static throng_status get_text(def_decoder *in, const tg_member *member, char *to, size_t length) {
    if (length > in->left || memchr(in->at, 0, length)) {
        return FAIL_DAMAGED(in);
    }
    const char *text = tg_arena_text(in->arena, (const char *)in->at, length);
    tg_store_pointer(to, member->offset, text);
    in->at += length;
    in->left -= length;
    return text ? THRONG_OK : TG_FAIL_MEMORY(in->error, "the definition");
}

static throng_status get_record(def_decoder *in, const tg_record *record, char *to);

static throng_status get_items(def_decoder *in, const tg_member *member, char *to, uint32_t count) {
    if (count > member->high || count > in->left) {
        return FAIL_DAMAGED(in);
    }
    char *items = tg_record_allocate(member->record, count, in->arena);
    if (!items) {
        return TG_FAIL_MEMORY(in->error, "the definition");
    }
    tg_member_set_items(member, to, items, count);
    for (size_t i = 0; i < count; i++) {
        TG_TRY(get_record(in, member->record, items + i * member->record->size));
    }
    return THRONG_OK;
}

static size_t leading_bytes(tg_member_type type) {
    if (type == TG_MEMBER_FLAG) {
        return 1;
    }
    return type == TG_MEMBER_NUMBER ? sizeof(double) : sizeof(uint32_t);
}

static throng_status get_value(def_decoder *in, const tg_member *member, char *to) {
    if (member->type == TG_MEMBER_RECORD) {
        return get_record(in, member->record, to + member->offset);
    }
    uint64_t bits = 0;
    TG_TRY(get(in, leading_bytes(member->type), &bits));
    const uint32_t whole = (uint32_t)bits;
    const bool flag = bits != 0;
    switch (member->type) {
    case TG_MEMBER_WHOLE:
        memcpy(to + member->offset, &whole, sizeof whole);
        return THRONG_OK;
    case TG_MEMBER_FLAG:
        memcpy(to + member->offset, &flag, sizeof flag);
        return THRONG_OK;
    case TG_MEMBER_NUMBER:
        memcpy(to + member->offset, &bits, sizeof bits);
        return THRONG_OK;
    case TG_MEMBER_TEXT:
        return whole ? get_text(in, member, to, whole - 1) : THRONG_OK;
    default:
        return get_items(in, member, to, whole);
    }
}

static throng_status get_record(def_decoder *in, const tg_record *record, char *to) {
    uint64_t tag = 0;
    TG_TRY(get(in, 1, &tag));
    for (size_t i = 0; tag && i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        if (member->tag == tag && tg_member_applies(member, to)) {
            TG_TRY(get_value(in, member, to));
            TG_TRY(get(in, 1, &tag));
        }
    }
    return tag ? FAIL_DAMAGED(in) : THRONG_OK;
}

static bool is_side(uint32_t side) {
    return side >= 1 && side <= TG_MAX_WORLD_SIDE;
}

static throng_status get_def(def_decoder *in, tg_arena *arena, throng_sim_def **def) {
    throng_sim_def read = throng_default_sim();
    TG_TRY(get_record(in, &tg_sim_record, (char *)&read));
    if (in->left || !read.world || !is_side(read.world->width) || !is_side(read.world->height) ||
        read.world->depth > TG_MAX_WORLD_SIDE) {
        return FAIL_DAMAGED(in);
    }
    return tg_def_copy(&read, arena, def, in->error);
}

throng_status tg_def_read(const uint8_t *bytes, size_t size, tg_arena *arena, tg_saved_def *saved,
                          throng_error *error) {
    tg_arena scratch = {0};
    def_decoder in = {bytes, size, &scratch, error};
    const throng_status status = get_def(&in, arena, &saved->def);
    tg_arena_free(&scratch);
    TG_TRY(status);
    saved->world = (throng_world_def *)saved->def->world;
    saved->layers = (throng_layer_def *)saved->world->layers;
    for (uint32_t i = 0; i < saved->world->layer_count; i++) {
        saved->layers[i].width = saved->world->width;
        saved->layers[i].height = saved->world->height;
    }
    return tg_def_check(saved->def, NULL, error);
}
