/* A YAML document as a tree, in which each node knows where it was written. */
#ifndef TG_SCENARIO_NODE_H
#define TG_SCENARIO_NODE_H

#include "base/error.h"
#include "base/memory.h"

enum {
    TG_MAX_SCENARIO_BYTES = 16 << 20,
    TG_MAX_YAML_DEPTH = 32,
    TG_MAX_YAML_KEYS = 10000 /* of one map; also the most anchors */
};

/* A list of conditions becomes one text. */
#define TG_CONDITION_SEPARATOR ", "

typedef enum tg_node_type {
    TG_NODE_NULL, /* nothing, "~" or "null" */
    TG_NODE_SCALAR,
    TG_NODE_LIST,
    TG_NODE_MAP
} tg_node_type;

/* Where some YAML came from. */
typedef struct tg_node_origin {
    const char *path;
    const char *override; /* "KEY=VALUE", or NULL for the file itself */
} tg_node_origin;

typedef struct tg_entry {
    const struct tg_node *key; /* a scalar; NULL in a list */
    const struct tg_node *value;
} tg_entry;

/* Aliases share nodes, so a finished node never changes. */
typedef struct tg_node {
    tg_node_type type;
    bool is_implied;   /* it exists only because an override's key runs through it */
    int8_t text_shift; /* of its text from `column`; -1 unless that stands there as it is */
    uint32_t line, column;
    uint32_t count;
    size_t weight; /* about how many nodes it would have, with its aliases written out */
    const tg_node_origin *origin;
    const char *text; /* "" for a list or a map */
    const tg_entry *entries;
} tg_node;

static inline bool tg_node_is_collection(const tg_node *node) {
    return node->type == TG_NODE_LIST || node->type == TG_NODE_MAP;
}

/* The node to point at in a message about an entry. */
static inline const tg_node *tg_entry_place(tg_entry entry) {
    const bool is_spread = entry.key && entry.value->type != TG_NODE_SCALAR &&
                           entry.key->origin == entry.value->origin;
    return is_spread ? entry.key : entry.value;
}

/* The entry that the start of a dotted key names, or NULL. `rest` is what follows its dot, or the
 * end of the key. A name may itself hold dots: the longest that fits wins. */
const tg_entry *tg_node_step(const tg_node *node, const char *key, const char **rest);

/* Starts the message of a described failure with where the node was written. */
void tg_node_locate(const tg_node *node, throng_error *error);

/* The same, for a fault so many bytes into its text, or into the conditions that it lists. */
void tg_node_locate_within(const tg_node *node, size_t offset, throng_error *error);

#define TG_FAIL_NODE(node, error, ...)                                                             \
    (tg_error_set(error, THRONG_ERROR_INPUT, __VA_ARGS__), tg_node_locate(node, error),            \
     THRONG_ERROR_INPUT)

/* Parses decoded text, which it changes, into nodes in the arena. */
throng_status tg_node_parse(char *text, const tg_node_origin *origin, tg_arena *arena,
                            const tg_node **root, throng_error *error);

/* Refuses a key that a parsed map has twice, and replaces "<<" by the entries that it brings in. */
throng_status tg_node_finish_map(tg_node *map, tg_arena *arena, throng_error *error);

/* Replaces the root by one in which "KEY=VALUE" holds. */
throng_status tg_node_override(const tg_node **root, const char *path, const char *override,
                               tg_arena *arena, throng_error *error);

#endif
