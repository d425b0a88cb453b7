#include "scenario/node.h"

#include <stdio.h>

#include "base/text.h"

static bool ends_part(char c) {
    return c == '.' || c == '\0';
}

static const tg_entry *step_into_list(const tg_node *list, const char *key, size_t *length) {
    uint64_t index = 0;
    while (tg_is_digit(key[*length]) && index < list->count) {
        index = index * 10 + (uint64_t)(key[(*length)++] - '0');
    }
    return *length && ends_part(key[*length]) && index < list->count ? &list->entries[index] : NULL;
}

static const tg_entry *step_into_map(const tg_node *map, const char *key, size_t *length) {
    const tg_entry *found = NULL;
    for (uint32_t i = 0; i < map->count; i++) {
        const char *name = map->entries[i].key->text;
        const size_t name_length = strlen(name);
        if (name_length > *length && strncmp(key, name, name_length) == 0 &&
            ends_part(key[name_length])) {
            found = &map->entries[i];
            *length = name_length;
        }
    }
    return found;
}

const tg_entry *tg_node_step(const tg_node *node, const char *key, const char **rest) {
    size_t length = 0;
    const tg_entry *entry = node->type == TG_NODE_LIST ? step_into_list(node, key, &length)
                                                       : step_into_map(node, key, &length);
    if (entry) {
        *rest = key + length + (key[length] == '.');
    }
    return entry;
}

void tg_node_locate(const tg_node *node, throng_error *error) {
    if (!error) {
        return;
    }
    const tg_node_origin *origin = node->origin;
    throng_error located;
    if (origin->override) {
        tg_error_set(&located, error->status, "%s: --set %.200s: %s", origin->path,
                     origin->override, error->message);
    } else {
        tg_error_set(&located, error->status, "%s:%u:%u: %s", origin->path, node->line,
                     node->column, error->message);
    }
    memcpy(error->message, located.message, strlen(located.message) + 1);
}

void tg_node_locate_within(const tg_node *node, size_t offset, throng_error *error) {
    const tg_node *list = node;
    for (uint32_t i = 0; list->type == TG_NODE_LIST && i < list->count; i++) {
        node = list->entries[i].value;
        const size_t length = strlen(node->text) + strlen(TG_CONDITION_SEPARATOR);
        if (offset < length) {
            break;
        }
        offset -= length;
    }
    tg_node place = *node;
    if (node->text_shift >= 0) {
        place.column += (uint32_t)node->text_shift + (uint32_t)tg_utf8_count(node->text, offset);
    }
    tg_node_locate(&place, error);
}
