#include "scenario/reader.h"

#include <stdio.h>

#include "base/text.h"

bool tg_value_find(const tg_value *map, const char *key, tg_value *found) {
    const tg_entry *entry = tg_node_find(map->node, key);
    if (!entry || entry->value->type == TG_NODE_NULL) {
        return false;
    }
    if (found) {
        *found = tg_value_item(map, (uint32_t)(entry - map->node->entries));
    }
    return true;
}

static void write_key(const tg_value *value, throng_error *error) {
    if (!value->parent) {
        return;
    }
    write_key(value->parent, error);
    char parent[sizeof error->key];
    memcpy(parent, error->key, strlen(error->key) + 1);
    const char *dot = *parent ? "." : "";
    if (value->key) {
        tg_error_set_key(error, "%s%s%s", parent, dot, value->key->text);
    } else {
        tg_error_set_key(error, "%s%s%u", parent, dot, value->index);
    }
}

void tg_value_blame(const tg_value *value, bool is_subject) {
    throng_error *error = value->reader->error;
    if (!error) {
        return;
    }
    if (is_subject) {
        write_key(value, error);
        tg_error_set(error, error->status, "%s %s", value->parent ? error->key : "a scenario",
                     error->message);
    }
    write_key(value, error);
    tg_node_locate(tg_entry_place((tg_entry){value->key, value->node}), error);
}

void tg_value_expected(const tg_value *value, const char *expected) {
    const tg_node *node = value->node;
    if (node->type == TG_NODE_LIST) {
        (void)TG_FAIL_VALUE(value, "must be %s, not a list of %u", expected, node->count);
    } else if (node->type == TG_NODE_MAP) {
        (void)TG_FAIL_VALUE(value, "must be %s, not a map", expected);
    } else if (!*node->text) {
        (void)TG_FAIL_VALUE(value, "is empty; it must be %s", expected);
    } else {
        (void)TG_FAIL_VALUE(value, "must be %s, not '%.60s'", expected, node->text);
    }
}

/* Between braces, YAML reads what follows a stray comma as a key with no value. */
static bool is_bare(const tg_value *item) {
    return item->node->type == TG_NODE_NULL && !*item->node->text;
}

static const tg_entry *split_from(const tg_value *item) {
    const tg_entry *before = item->index ? &item->parent->node->entries[item->index - 1] : NULL;
    return before && is_bare(item) && before->value->line == item->key->line ? before : NULL;
}

throng_status tg_check_split_number(const tg_value *item) {
    const tg_entry *before = split_from(item);
    return before && tg_is_digit(item->key->text[0]) ? tg_fail_on_comma(item, before->value)
                                                     : THRONG_OK;
}

static throng_status fail_on_key(const tg_value *item, const tg_field *fields) {
    TG_TRY(tg_check_split_number(item));
    const char *name = item->key->text;
    const tg_entry *before = split_from(item);
    tg_suggestion suggestion = {.name = name};
    for (const tg_field *field = fields; field->key; field++) {
        tg_suggestion_offer(&suggestion, field->key);
    }
    const char *advice = tg_suggestion_text(&suggestion);
    if (before && strcmp(before->key->text, "when") == 0 && !suggestion.best) {
        advice = "put several conditions in a list: {when: [a, b], to: c}";
    } else if (strchr(name, ':')) {
        advice = "put a space after the ':'";
    }
    tg_value key = *item;
    key.node = item->key;
    return TG_FAIL_ABOUT(&key, false, "unknown key '%.100s'; %s", name, advice);
}

/* "null" asks for the default. A value that was just left out goes to its reader, which takes it
 * for an empty list or map, or else for a mistake. */
static bool is_unset(const tg_value *item) {
    return item->node->type == TG_NODE_NULL && !is_bare(item);
}

throng_status tg_read_fields(const tg_value *map, const tg_field *fields, void *def) {
    if (map->node->type != TG_NODE_MAP && map->node->type != TG_NODE_NULL) {
        char expected[100];
        (void)snprintf(expected, sizeof expected, "a map of keys such as '%s: ...'", fields->key);
        return TG_FAIL_EXPECTED(map, expected);
    }
    for (uint32_t i = 0; i < map->node->count; i++) {
        const tg_value item = tg_value_item(map, i);
        const tg_field *field = fields;
        while (field->key && strcmp(field->key, item.key->text) != 0) {
            field++;
        }
        if (!field->key) {
            return fail_on_key(&item, fields);
        }
        if (field->read && !is_unset(&item)) {
            TG_TRY(field->read(&item, (char *)def + field->offset));
        }
    }
    return THRONG_OK;
}

static throng_status check_named_item(const tg_value *item, const tg_items *items) {
    if (!*item->key->text) {
        return TG_FAIL_ABOUT(item, false, "a name may not be empty");
    }
    const bool is_unproven =
        item->node->is_implied && items->proof && !tg_value_find(item, items->proof, NULL);
    const bool removes_nothing = item->key->is_implied && item->node->type == TG_NODE_NULL;
    if (!is_unproven && !removes_nothing) {
        return THRONG_OK;
    }
    const tg_node *all = item->parent->node;
    tg_suggestion suggestion = {.name = item->key->text};
    for (uint32_t i = 0; i < all->count; i++) {
        if (!all->entries[i].key->is_implied) {
            tg_suggestion_offer(&suggestion, all->entries[i].key->text);
        }
    }
    return TG_FAIL_VALUE(item, "is not in the scenario; %s", tg_suggestion_text(&suggestion));
}

/* An override of null removes an item. */
static bool is_removed(const tg_value *item) {
    return item->node->type == TG_NODE_NULL && item->node->origin->override && item->key &&
           item->key->origin != item->node->origin;
}

throng_status tg_read_items(const tg_value *value, const tg_items *items, void *array,
                            uint32_t *count) {
    if (value->node->type != items->type && value->node->type != TG_NODE_NULL) {
        return TG_FAIL_EXPECTED(value, items->expected);
    }
    char *made = tg_arena_allocate(value->reader->arena, value->node->count, items->size);
    if (!made) {
        return TG_FAIL_READER_MEMORY(value);
    }
    memcpy(array, (const void *)&made, sizeof made);
    *count = 0;
    for (uint32_t i = 0; i < value->node->count; i++) {
        const tg_value item = tg_value_item(value, i);
        if (is_removed(&item)) {
            continue;
        }
        if (item.key) {
            TG_TRY(check_named_item(&item, items));
        }
        TG_TRY(items->read(&item, made + (*count)++ * items->size));
    }
    return THRONG_OK;
}
