/* KEY=VALUE on top of a document. The nodes along the key are copied, since aliases may share them.
 */
#include "base/text.h"
#include "scenario/node.h"

typedef struct assignment {
    const char *key;
    const tg_node *value;
    tg_node blank; /* a null, from this override */
    tg_arena *arena;
    throng_error *error;
} assignment;

static throng_status fail_memory(const assignment *c) {
    return TG_FAIL_MEMORY(c->error, "an override");
}

/* The name of an effect, such as "var.hunger", has a dot in it. `key` follows a dot. */
static bool names_an_effect(const assignment *c, const char *key) {
    static const char *const lists[] = {".set.", ".add.", ".rates."};
    bool found = false;
    for (size_t i = 0; i < TG_COUNT_OF(lists); i++) {
        const size_t length = strlen(lists[i]);
        found |= (size_t)(key - c->key) >= length && strncmp(key - length, lists[i], length) == 0;
    }
    return found && (strncmp(key, "var.", strlen("var.")) == 0 ||
                     strncmp(key, "global.", strlen("global.")) == 0 ||
                     strncmp(key, "layer.", strlen("layer.")) == 0);
}

/* The entry for a part of the key that the node lacks. A list grows by its next index. */
static throng_status new_entry(const assignment *c, const tg_node *node, const char *key,
                               tg_entry *entry, const char **rest) {
    const size_t length = names_an_effect(c, key) ? strlen(key) : strcspn(key, ".");
    *rest = key + length + (key[length] == '.');
    tg_node *name = tg_arena_allocate(c->arena, 1, sizeof *name);
    const char *text = tg_arena_text(c->arena, key, length);
    if (!name || !text) {
        return fail_memory(c);
    }
    *name = c->blank;
    name->type = TG_NODE_SCALAR;
    name->text = text;
    *entry = (tg_entry){node->type == TG_NODE_MAP ? name : NULL, &c->blank};
    double index = 0;
    if (node->type == TG_NODE_LIST && (!tg_parse_number(text, &index) || index != node->count)) {
        return TG_FAIL_NODE(
            name, c->error,
            "'%s' is no index of this list of %u; count from 0, or add an item as %u", text,
            node->count, node->count);
    }
    return THRONG_OK;
}

/* A copy of the node, with `entry` at `index`, which may be one past its last. A null takes the
 * item out of a list. */
static throng_status copy_with(const assignment *c, const tg_node *old, uint32_t index,
                               tg_entry entry, const tg_node **node) {
    const bool removes = !entry.key && entry.value->type == TG_NODE_NULL && index < old->count;
    const uint32_t count = old->count + (index == old->count) - removes;
    tg_node *copy = tg_arena_allocate(c->arena, 1, sizeof *copy);
    tg_entry *entries = tg_arena_allocate(c->arena, count, sizeof *entries);
    if (!copy || !entries) {
        return fail_memory(c);
    }
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = i == index && !removes ? entry : old->entries[i + (removes && i >= index)];
    }
    *copy = *old;
    copy->entries = entries;
    copy->count = count;
    *node = copy;
    return THRONG_OK;
}

static throng_status apply(const assignment *c, const tg_node **node, const char *key, int depth) {
    if (!*key) {
        *node = c->value;
        return THRONG_OK;
    }
    if (depth == TG_MAX_YAML_DEPTH) {
        return TG_FAIL_NODE(&c->blank, c->error, "the key has over %d parts", TG_MAX_YAML_DEPTH);
    }
    if ((*node)->type == TG_NODE_SCALAR) {
        return TG_FAIL_NODE(&c->blank, c->error, "'%.60s' is a single value, so it has no '%s'",
                            (*node)->text, key);
    }
    tg_node empty = c->blank;
    empty.type = key[0] == '0' && strcspn(key, ".") == 1 ? TG_NODE_LIST : TG_NODE_MAP;
    const tg_node *parent = (*node)->type == TG_NODE_NULL ? &empty : *node;
    const char *rest = NULL;
    const tg_entry *found = tg_node_step(parent, key, &rest);
    tg_entry entry = found ? *found : (tg_entry){0};
    if (!found) {
        TG_TRY(new_entry(c, parent, key, &entry, &rest));
    }
    TG_TRY(apply(c, &entry.value, rest, depth + 1));
    const uint32_t index = found ? (uint32_t)(found - parent->entries) : parent->count;
    return copy_with(c, parent, index, entry, node);
}

static bool is_key(const char *key) {
    return *key && *key != '.' && key[strlen(key) - 1] != '.' && !strstr(key, "..");
}

throng_status tg_node_override(const tg_node **root, const char *path, const char *override,
                               tg_arena *arena, throng_error *error) {
    const size_t length = strlen(override);
    tg_node_origin *origin = tg_arena_allocate(arena, 1, sizeof *origin);
    const char *kept = tg_arena_text(arena, override, length);
    char *key = tg_arena_text(arena, override, length);
    assignment c = {
        .key = key,
        .blank = {.type = TG_NODE_NULL, .is_implied = true, .origin = origin, .text = ""},
        .arena = arena,
        .error = error};
    if (!origin || !kept || !key) {
        return fail_memory(&c);
    }
    *origin = (tg_node_origin){path, kept};
    char *equals = strchr(key, '=');
    if (equals) {
        char *end = equals;
        while (end > key && end[-1] == ' ') {
            end--;
        }
        *end = '\0';
    }
    if (!equals || !is_key(key)) {
        return TG_FAIL_NODE(&c.blank, error, "expected KEY=VALUE, such as groups.red.count=5000");
    }
    TG_TRY(tg_node_parse(equals + 1, origin, arena, &c.value, error));
    if (c.value->type == TG_NODE_NULL && !*c.value->text) {
        return TG_FAIL_NODE(&c.blank, error, "the value is empty; to remove the key, write null");
    }
    return apply(&c, root, key, 0);
}
