/* From nodes to definitions. The readers check types and shapes; src/def checks ranges and names.
 * Keys come from the table in def/members.c, and only a special syntax has a reader of its own. */
#ifndef TG_SCENARIO_READER_H
#define TG_SCENARIO_READER_H

#include "base/text.h"
#include "def/members.h"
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

/* Whether a map gives a value to this key, up to its first dot. `found` may be NULL. */
bool tg_value_find(const tg_value *map, const char *key, tg_value *found);

/* "null" asks for the default. A value that was just left out goes to its reader, which takes it
 * for an empty list or map, or else for a mistake. */
static inline bool tg_value_is_default(const tg_value *value) {
    return value->node->type == TG_NODE_NULL && *value->node->text;
}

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

/* Fails on the "5" of "{speed: 1,5}", and the "x)" of "{speed: min(1, x)}", which YAML takes for
 * keys. */
throng_status tg_check_split_value(const tg_value *item);

/* Fails on an item of a map, given a suggestion that has been offered the keys that it may have. */
throng_status tg_fail_on_key(const tg_value *item, tg_suggestion *suggestion);

/* Each reader of a value has this shape, and says what `out` points to. */
typedef throng_status tg_read_fn(const tg_value *value, void *out);

/* ---- scalars.c ---- */

bool tg_node_number(const tg_node *node, double *number);
bool tg_has_comma_in_number(const char *text);

tg_read_fn tg_read_number; /* double */
tg_read_fn tg_read_whole;  /* uint32_t */
tg_read_fn tg_read_flag;   /* bool */
tg_read_fn tg_read_name;   /* const char * */
tg_read_fn tg_read_path;   /* const char *, made relative to the current folder */

/* The text of a value, which src/fsm reads, into a const char *. */
tg_read_fn tg_read_value;
throng_status tg_read_number_or_value(const tg_value *value, double *number, const char **text);

/* The index of one of `names`, which ends with NULL, into an enum. */
throng_status tg_read_choice(const tg_value *value, const char *const *names, void *out);

/* Explains "1,5" where `tail` is the "5" that YAML split off. Always an input error. */
throng_status tg_fail_on_comma(const tg_value *tail, const tg_node *head);

/* ---- members.c ---- */

throng_status tg_read_member(const tg_value *value, const tg_member *member, void *def);

/* ---- keys.c ---- */

/* How the map of a def departs from its table. */
typedef struct tg_syntax {
    const tg_record *record;
    struct {
        size_t offset;    /* of a member; for "weapon", of the first under it */
        tg_read_fn *read; /* gets the whole def; NULL where the caller reads the key itself */
    } special[4];
    const char *extra_key; /* one that is no member, which is left to the caller too */
} tg_syntax;

/* Reads a map into a def. With no def, it only checks the keys. */
throng_status tg_read_keys(const tg_value *map, const tg_syntax *syntax, void *def);

/* Reads the map "weapon", given the key of any member under it. */
throng_status tg_read_section(const tg_value *map, const tg_syntax *syntax, const char *key,
                              void *def);

/* ---- places.c ---- */

/* Fails on a list that would have `meant` numbers if its commas with no space after them were
 * inside numbers, as "[1,5, 2]" would have two. */
throng_status tg_check_commas(const tg_value *list, uint32_t meant);

tg_read_fn tg_read_point;  /* throng_vec */
tg_read_fn tg_read_rect;   /* throng_rect */
tg_read_fn tg_read_circle; /* throng_circle */
tg_read_fn tg_read_place;  /* throng_place */

/* The index of the world's zone with this name, of which `value` is the place. */
throng_status tg_find_zone(const tg_value *value, const char *name, uint32_t *index);

/* ---- Defs with a syntax of their own. Each comes with its defaults, and its name ---- */

tg_read_fn tg_read_world, tg_read_zone, tg_read_layer, tg_read_cost, tg_read_one_way, tg_read_link;
tg_read_fn tg_read_kind, tg_read_transition, tg_read_sense;
tg_read_fn tg_read_global, tg_read_variable, tg_read_effect;
tg_read_fn tg_read_group, tg_read_formation;
tg_read_fn tg_read_event;

#endif
