/* From nodes to definitions. The readers check types and shapes; src/def checks ranges and names.
 */
#ifndef TG_SCENARIO_READER_H
#define TG_SCENARIO_READER_H

#include "scenario/node.h"

typedef struct tg_reader {
    tg_arena *arena;
    throng_error *error;
    const throng_world_def *world; /* which is read first, since it tells the shape of a point */
} tg_reader;

/* A node, and the way to it from the root. */
typedef struct tg_value {
    tg_reader *reader;
    const struct tg_value *parent;
    const tg_node *key; /* NULL in a list */
    const tg_node *node;
    uint32_t index;
} tg_value;

static inline tg_value tg_value_item(const tg_value *parent, uint32_t index) {
    const tg_entry entry = parent->node->entries[index];
    return (tg_value){parent->reader, parent, entry.key, entry.value, index};
}

/* Whether a map gives this key a value. `found` may be NULL. */
bool tg_value_find(const tg_value *map, const char *key, tg_value *found);

/* Gives a described failure the value's key and place. A subject puts the key before the message.
 */
void tg_value_blame(const tg_value *value, bool is_subject);

#define TG_FAIL_ABOUT(value, is_subject, ...)                                                      \
    (tg_error_set((value)->reader->error, THRONG_ERROR_INPUT, __VA_ARGS__),                        \
     tg_value_blame(value, is_subject), THRONG_ERROR_INPUT)

/* The message goes on from the key: "needs a kind". */
#define TG_FAIL_VALUE(value, ...) TG_FAIL_ABOUT(value, true, __VA_ARGS__)

/* "KEY must be EXPECTED, not what it is". Always an input error. */
void tg_value_expected(const tg_value *value, const char *expected);
#define TG_FAIL_EXPECTED(value, expected) (tg_value_expected(value, expected), THRONG_ERROR_INPUT)

#define TG_FAIL_READER_MEMORY(value) TG_FAIL_MEMORY((value)->reader->error, "the scenario")

/* Each reader of a value has this shape, and says what `out` points to. */
typedef throng_status tg_read_fn(const tg_value *value, void *out);

/* ---- scalars.c ---- */

bool tg_node_number(const tg_node *node, double *number);

tg_read_fn tg_read_number; /* double */
tg_read_fn tg_read_whole;  /* uint32_t */
tg_read_fn tg_read_flag;   /* bool */
tg_read_fn tg_read_name;   /* const char * */
tg_read_fn tg_read_path;   /* const char *, made relative to the current folder */

/* The index of one of `names`, which ends with NULL, into an enum. */
throng_status tg_read_choice(const tg_value *value, const char *const *names, void *out);

/* Explains "1,5" where `tail` is the "5" that YAML split off. Always an input error. */
throng_status tg_fail_on_comma(const tg_value *tail, const tg_node *head);

/* ---- reader.c ---- */

typedef struct tg_field {
    const char *key;
    tg_read_fn *read; /* NULL for a key that is read some other way */
    size_t offset;    /* of what it fills; 0 hands it the whole definition */
} tg_field;

/* Reads a map into a definition. `fields` ends with a NULL key. A null leaves the default. */
throng_status tg_read_fields(const tg_value *map, const tg_field *fields, void *def);

/* Fails on the "5" of "{speed: 1,5}", which YAML takes for a key. */
throng_status tg_check_split_number(const tg_value *item);

typedef struct tg_items {
    tg_node_type type;    /* a list, or a map of named items */
    const char *expected; /* the whole, for messages */
    size_t size;
    tg_read_fn *read;
    const char
        *proof; /* a key that an override must give, to add an item instead of mistyping one */
} tg_items;

/* Reads each item into a new array. `array` is the address of a pointer to the item's type. */
throng_status tg_read_items(const tg_value *value, const tg_items *items, void *array,
                            uint32_t *count);

/* ---- places.c ---- */

/* Fails on a list that would have `meant` numbers if its commas with no space after them were
 * inside numbers, as "[1,5, 2]" would have two. */
throng_status tg_check_commas(const tg_value *list, uint32_t meant);

tg_read_fn tg_read_rect;   /* throng_rect */
tg_read_fn tg_read_circle; /* throng_circle */
tg_read_fn tg_read_place;  /* throng_place */
throng_status tg_read_points(const tg_value *value, const throng_vec **points, uint32_t *count);

/* The index of the world's zone with this name, of which `value` is the place. */
throng_status tg_find_zone(const tg_value *value, const char *name, uint32_t *index);

/* ---- The sections of a scenario; each fills its part of a throng_sim_def ---- */

tg_read_fn tg_read_world;
tg_read_fn tg_read_kinds;
tg_read_fn tg_read_groups;
tg_read_fn tg_read_events;

#endif
