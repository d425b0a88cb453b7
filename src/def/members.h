/* One table of the members of every definition, which reading a scenario, copying, checking and
 * saving all walk. */
#ifndef TG_DEF_MEMBERS_H
#define TG_DEF_MEMBERS_H

#include "base/error.h"
#include "def/def.h"

typedef enum tg_member_type {
    TG_MEMBER_WHOLE, /* a uint32_t or an enum */
    TG_MEMBER_FLAG,
    TG_MEMBER_NUMBER,
    TG_MEMBER_TEXT,
    TG_MEMBER_IMAGE,   /* width * height bytes; the height follows the width, at `count_offset` */
    TG_MEMBER_RECORD,  /* held in place */
    TG_MEMBER_POINTER, /* to one record */
    TG_MEMBER_LIST     /* of records, with a uint32_t at `count_offset` */
} tg_member_type;

typedef struct tg_record tg_record;

typedef struct tg_member {
    uint8_t tag; /* names it in snapshots for ever, and ascends in a record; 0 for one not saved */
    tg_member_type type;
    const char *key; /* as in a scenario, "a.b" being b in the map a; NULL for its record's key */
    size_t offset;
    size_t count_offset;
    size_t value_offset; /* of a number: the text that a scenario may give in its place, or 0 */
    const tg_record *record;
    double low, high; /* a number's range, unless both are 0; `high` also limits a list's length */
    const char *const *choices; /* an enum's names, ending with NULL; they give its range */
    throng_place_type only;     /* in a place, the type under which it is read */
    bool is_path;
    bool is_verb;     /* a scenario has the choice as a key, for the members that have none */
    bool adds_item;   /* an override that gives it means a new item, and not a mistyped name */
    uint8_t priority; /* messages list the keys with the highest first */
} tg_member;

struct tg_record {
    size_t size;
    /* Set for a def, which starts with its size. A member that a release adds to one must start at
     * or past its old size, since a caller's trailing padding holds anything. */
    void (*set_defaults)(void *def);
    const char *noun;   /* of a def: throng_default_NOUN */
    size_t name_offset; /* of the name that is its key in a list; 0 where that is its index */
    const tg_member *members;
    size_t member_count;
};

extern const tg_record tg_sim_record, tg_world_record, tg_zone_record, tg_layer_record,
    tg_kind_record, tg_state_record, tg_transition_record, tg_group_record, tg_event_record,
    tg_place_record, tg_vec_record, tg_rect_record, tg_circle_record, tg_text_record,
    tg_global_record, tg_variable_record, tg_effect_record, tg_sense_record, tg_weapon_record,
    tg_cost_record, tg_one_way_record, tg_link_record, tg_formation_record, tg_order_record;

/* The row of the member at an offset, which must have one. */
const tg_member *tg_member_at(const tg_record *record, size_t offset);

/* TG_KEY_OF(state, action) is "do". */
#define TG_MEMBER_OF(noun, name)                                                                   \
    tg_member_at(&tg_##noun##_record, offsetof(throng_##noun##_def, name))
#define TG_KEY_OF(noun, name) (TG_MEMBER_OF(noun, name)->key)

/* The bytes at its offset; a list's count is apart. */
size_t tg_member_size(const tg_member *member);

/* The scenario key of what is being walked, such as "kinds.tank.states". */
typedef struct tg_key {
    char text[sizeof((throng_error *)0)->key];
} tg_key;

tg_key tg_key_child(const tg_key *parent, const char *name);
tg_key tg_key_index(const tg_key *parent, uint32_t index);

/* The key of an item of a list: by its name where it has one. */
tg_key tg_key_item(const tg_key *list, const tg_record *record, const void *item, uint32_t index);

/* Indexed by throng_shape, and ending with NULL. */
extern const char *const tg_shape_names[];

/* The key of a def within `def`, or of a member of one, from its address: "groups.red.spawn" for
 * &def->groups[0].spawn. It searches the definition, so it is for messages. */
tg_key tg_def_key(const throng_sim_def *def, const void *part);

/* The same, within a def of any type. */
tg_key tg_record_key(const tg_record *record, const void *def, const void *part);

/* Passes on a status. An input error gets the key of `part`, before any key that it has. */
throng_status tg_def_blame(const throng_sim_def *def, const void *part, throng_status status,
                           throng_error *error);

/* Refuses the input at a key. */
#define TG_FAIL_AT(error, key, ...)                                                                \
    (tg_error_set(error, THRONG_ERROR_INPUT, __VA_ARGS__),                                         \
     tg_error_set_key(error, "%s", (key)->text), THRONG_ERROR_INPUT)

static inline uint32_t tg_load_whole(const void *record, size_t offset) {
    uint32_t value = 0;
    memcpy(&value, (const char *)record + offset, sizeof value);
    return value;
}

static inline const void *tg_load_pointer(const void *record, size_t offset) {
    const void *pointer = NULL;
    memcpy(&pointer, (const char *)record + offset, sizeof pointer);
    return pointer;
}

static inline void tg_store_pointer(void *record, size_t offset, const void *pointer) {
    memcpy((char *)record + offset, &pointer, sizeof pointer);
}

static inline bool tg_member_applies(const tg_member *member, const void *record) {
    return !member->only || tg_load_whole(record, offsetof(throng_place, type)) == member->only;
}

/* Whether it leads to defs, by a pointer or a list. */
static inline bool tg_member_has_defs(const tg_member *member) {
    return (member->type == TG_MEMBER_POINTER || member->type == TG_MEMBER_LIST) &&
           member->record->set_defaults;
}

/* The number of records behind a pointer or a list. */
static inline uint32_t tg_member_count(const tg_member *member, const void *record) {
    return member->type == TG_MEMBER_LIST ? tg_load_whole(record, member->count_offset)
                                          : tg_load_pointer(record, member->offset) != NULL;
}

/* `count` records in an arena, each with its defaults; NULL without memory. */
char *tg_record_allocate(const tg_record *record, uint32_t count, tg_arena *arena);

/* Hands a member its records, and a list its count too. */
void tg_member_set_items(const tg_member *member, void *record, const void *items, uint32_t count);

/* Copies one def and all that it points to, as tg_def_copy does, into `copy`. */
throng_status tg_record_copy(const tg_record *record, const void *def, tg_arena *arena, void *copy,
                             throng_error *error);

/* Checks every number that has a range, and every choice. */
throng_status tg_check_ranges(const tg_record *record, const void *def, throng_error *error);

#endif
