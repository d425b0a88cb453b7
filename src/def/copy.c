/* Deep copies of definitions, from the layout of whichever release the caller was compiled with. */
#include "base/assert.h"
#include "def/layouts.h"
#include "def/members.h"

enum {
    MAX_DEF_SIZE = 1 << 12,
    MAX_IMAGE_SIDE = 2 * TG_MAX_WORLD_SIDE
};

typedef struct copier {
    tg_arena *arena;
    throng_error *error;
} copier;

/* One record on its way from the caller's memory, where it has `size` bytes, to ours. */
typedef struct transfer {
    const char *from;
    size_t size;
    char *to;
} transfer;

static throng_status copy_record(const copier *c, const tg_record *record, transfer t,
                                 const tg_key *key);

static bool is_within(const tg_member *member, size_t size) {
    return member->offset + tg_member_size(member) <= size &&
           member->count_offset + sizeof(uint32_t) <= size;
}

/* `stride` is the size that the first def of its array gave. */
static throng_status check_size(const copier *c, const tg_record *record, const char *def,
                                size_t stride, const tg_key *key) {
    if (stride < 2 * sizeof(uint32_t) || stride > MAX_DEF_SIZE || tg_load_whole(def, 0) != stride) {
        return TG_FAIL_AT(c->error, key,
                          "this definition has the wrong size; start it from throng_default_%s()",
                          record->noun);
    }
    for (size_t i = record->size; i < stride; i++) {
        if (def[i]) {
            return TG_FAIL_AT(c->error, key,
                              "this definition sets members that Throng " THRONG_VERSION
                              " lacks; link with the release whose header you compiled with");
        }
    }
    return THRONG_OK;
}

static throng_status copy_text(const copier *c, const tg_member *member, transfer t) {
    const char *text = tg_load_pointer(t.from, member->offset);
    const char *copy = text ? tg_arena_text(c->arena, text, strlen(text)) : NULL;
    tg_store_pointer(t.to, member->offset, copy);
    return text && !copy ? TG_FAIL_MEMORY(c->error, "the definition") : THRONG_OK;
}

static throng_status copy_image(const copier *c, const tg_member *member, transfer t,
                                const tg_key *key) {
    const void *image = tg_load_pointer(t.from, member->offset);
    if (!image) {
        return THRONG_OK;
    }
    const size_t width = tg_load_whole(t.to, member->count_offset);
    const size_t height = tg_load_whole(t.to, member->count_offset + sizeof(uint32_t));
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE) {
        return TG_FAIL_AT(c->error, key, "%zu by %zu is too large; a world's side is at most %d",
                          width, height, TG_MAX_WORLD_SIDE);
    }
    void *copy = tg_arena_allocate(c->arena, width, height);
    if (!copy) {
        return TG_FAIL_MEMORY(c->error, "the definition");
    }
    tg_store_pointer(t.to, member->offset, memcpy(copy, image, width * height));
    return THRONG_OK;
}

static throng_status copy_item(const copier *c, const tg_member *member, transfer t, uint32_t index,
                               const tg_key *list) {
    const tg_record *record = member->record;
    if (!record->set_defaults) {
        return copy_record(c, record, t, list);
    }
    tg_key key = member->type == TG_MEMBER_LIST ? tg_key_index(list, index) : *list;
    TG_TRY(check_size(c, record, t.from, t.size, &key));
    if (record->name_offset && record->name_offset + sizeof(char *) <= t.size) {
        key = tg_key_item(list, record, t.from, index);
    }
    return copy_record(c, record, t, &key);
}

static throng_status copy_items(const copier *c, const tg_member *member, transfer t,
                                const tg_key *key) {
    const tg_record *record = member->record;
    const char *from = tg_load_pointer(t.from, member->offset);
    const uint32_t count = tg_member_count(member, t.from);
    if (count == 0) {
        return THRONG_OK;
    }
    if (count > member->high) {
        return TG_FAIL_AT(c->error, key, "%s has %u entries; the most is %u", key->text,
                          (unsigned)count, (unsigned)member->high);
    }
    if (!from) {
        return TG_FAIL_AT(c->error, key, "%s is NULL, but its count is %u", key->text,
                          (unsigned)count);
    }
    char *to = tg_record_allocate(record, count, c->arena);
    if (!to) {
        return TG_FAIL_MEMORY(c->error, "the definition");
    }
    const size_t stride = record->set_defaults ? tg_load_whole(from, 0) : record->size;
    for (uint32_t i = 0; i < count; i++) {
        const transfer item = {from + i * stride, stride, to + i * record->size};
        TG_TRY(copy_item(c, member, item, i, key));
    }
    tg_member_set_items(member, t.to, to, count);
    return THRONG_OK;
}

static throng_status copy_member(const copier *c, const tg_record *record, const tg_member *member,
                                 transfer t, const tg_key *parent) {
    const transfer part = {t.from + member->offset, tg_member_size(member), t.to + member->offset};
    TG_ASSERT(member->offset + part.size <= record->size);
    tg_key key;
    switch (member->type) {
    case TG_MEMBER_WHOLE:
    case TG_MEMBER_FLAG:
    case TG_MEMBER_NUMBER:
        memcpy(part.to, part.from, part.size);
        break;
    case TG_MEMBER_TEXT:
        return copy_text(c, member, t);
    case TG_MEMBER_IMAGE:
        key = tg_key_child(parent, tg_member_at(record, member->count_offset)->key);
        return copy_image(c, member, t, &key);
    case TG_MEMBER_RECORD:
        key = tg_key_child(parent, member->key);
        return copy_record(c, member->record, part, &key);
    case TG_MEMBER_POINTER:
    case TG_MEMBER_LIST:
        key = tg_key_child(parent, member->key);
        return copy_items(c, member, t, &key);
    }
    return THRONG_OK;
}

/* A member that the caller's release lacked keeps its default. */
static throng_status copy_record(const copier *c, const tg_record *record, transfer t,
                                 const tg_key *key) {
    for (size_t i = 0; i < record->member_count; i++) {
        const tg_member *member = &record->members[i];
        if (is_within(member, t.size) && tg_member_applies(member, t.from)) {
            TG_TRY(copy_member(c, record, member, t, key));
        }
    }
    return THRONG_OK;
}

throng_status tg_record_copy(const tg_record *record, const void *def, tg_arena *arena, void *copy,
                             throng_error *error) {
    const copier c = {arena, error};
    const tg_key root = {""};
    const size_t size = tg_load_whole(def, 0);
    TG_TRY(check_size(&c, record, def, size, &root));
    record->set_defaults(copy);
    return copy_record(&c, record, (transfer){def, size, copy}, &root);
}

static throng_status add_idle_states(const copier *c, throng_sim_def *def) {
    throng_state_def *idle = tg_arena_allocate(c->arena, 1, sizeof *idle);
    if (!idle) {
        return TG_FAIL_MEMORY(c->error, "the definition");
    }
    *idle = throng_default_state();
    idle->name = "idle";
    throng_kind_def *kinds = (throng_kind_def *)def->kinds;
    for (uint32_t i = 0; i < def->kind_count; i++) {
        if (kinds[i].state_count == 0) {
            kinds[i].states = idle;
            kinds[i].state_count = 1;
        }
    }
    return THRONG_OK;
}

throng_status tg_def_copy(const throng_sim_def *def, tg_arena *arena, throng_sim_def **copy,
                          throng_error *error) {
    const copier c = {arena, error};
    *copy = NULL;
    if (!def) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the definition is NULL");
    }
    tg_def_layouts *layouts = tg_arena_allocate(arena, 1, sizeof *layouts);
    if (!layouts) {
        return TG_FAIL_MEMORY(error, "the definition");
    }
    throng_sim_def *made = &layouts->present;
    TG_TRY(tg_record_copy(&tg_sim_record, def, arena, made, error));
    if (!made->world) {
        const tg_key key = tg_def_key(made, (const void *)&made->world);
        return TG_FAIL_AT(error, &key, "there is no world; give one with a size or a map");
    }
    TG_TRY(add_idle_states(&c, made));
    if (!tg_def_lay_out(layouts, arena)) {
        return TG_FAIL_MEMORY(error, "the definition");
    }
    *copy = made;
    return THRONG_OK;
}
