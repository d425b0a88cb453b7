#include "scenario/reader.h"

bool tg_value_find(const tg_value *map, const char *key, tg_value *found) {
    const size_t length = strcspn(key, ".");
    for (uint32_t i = 0; map->node->type == TG_NODE_MAP && i < map->node->count; i++) {
        const tg_value item = tg_value_item(map, i);
        if (strncmp(item.key->text, key, length) == 0 && !item.key->text[length] &&
            item.node->type != TG_NODE_NULL) {
            if (found) {
                *found = item;
            }
            return true;
        }
    }
    return false;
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
static bool has_no_value(const tg_value *item) {
    return item->node->type == TG_NODE_NULL && !*item->node->text;
}

static const tg_entry *split_from(const tg_value *item) {
    const tg_entry *before = item->index ? &item->parent->node->entries[item->index - 1] : NULL;
    return before && has_no_value(item) && before->value->line == item->key->line ? before : NULL;
}

static bool has_open_bracket(const char *text) {
    int open = 0;
    for (; *text; text++) {
        open += (*text == '(') - (*text == ')');
    }
    return open > 0;
}

throng_status tg_check_split_value(const tg_value *item) {
    const tg_entry *before = split_from(item);
    if (before && has_open_bracket(before->value->text)) {
        const tg_value head = tg_value_item(item->parent, item->index - 1);
        return TG_FAIL_ABOUT(
            &head, false,
            "YAML ends '%.100s' at the comma after it; between braces, put a value "
            "that has a comma in quotes",
            before->value->text);
    }
    return before && *before->value->text && tg_is_digit(item->key->text[0])
               ? tg_fail_on_comma(item, before->value)
               : THRONG_OK;
}

throng_status tg_fail_on_key(const tg_value *item, tg_suggestion *suggestion) {
    TG_TRY(tg_check_split_value(item));
    const char *name = item->key->text;
    const tg_entry *before = split_from(item);
    const char *advice = tg_suggestion_text(suggestion);
    if (before && strcmp(before->key->text, TG_KEY_OF(transition, when)) == 0 &&
        !suggestion->best) {
        advice = "put several conditions in a list: {when: [a, b], to: c}";
    } else if (strchr(name, ':')) {
        advice = "put a space after the ':'";
    }
    tg_value key = *item;
    key.node = item->key;
    return TG_FAIL_ABOUT(&key, false, "unknown key '%.100s'; %s", name, advice);
}
