/* Numbers, flags, names and paths. Quotes make no difference to any. */
#include "base/file.h"
#include "base/text.h"
#include "scenario/reader.h"

#define COMMA_ADVICE "write a decimal point, as in 1.5, and no commas between thousands"

bool tg_node_number(const tg_node *node, double *number) {
    char digits[64];
    const char *text = node->text;
    if (!strchr(text, '_') || strlen(text) >= sizeof digits) {
        return tg_parse_number(text, number);
    }
    size_t length = 0;
    for (size_t i = 0; text[i]; i++) {
        if (text[i] != '_' || !i || !tg_is_digit(text[i - 1]) || !tg_is_digit(text[i + 1])) {
            digits[length++] = text[i];
        }
    }
    digits[length] = '\0';
    return tg_parse_number(digits, number);
}

throng_status tg_fail_on_comma(const tg_value *tail, const tg_node *head) {
    const tg_value whole = {tail->reader, tail->parent->parent, tail->parent->key, head,
                            tail->parent->index};
    return TG_FAIL_ABOUT(&whole, false,
                         "'%.60s,%.60s' seems to have a decimal comma; " COMMA_ADVICE "%s",
                         head->text, (tail->key ? tail->key : tail->node)->text,
                         tail->key ? "" : ", or put a space after each comma of the list");
}

bool tg_has_comma_in_number(const char *text) {
    double head = 0;
    const char *end = tg_scan_number(tg_skip_spaces(text), &head);
    return end && end[0] == ',' && tg_is_digit(end[1]);
}

throng_status tg_read_number(const tg_value *value, void *out) {
    if (tg_node_number(value->node, out)) {
        return THRONG_OK;
    }
    if (tg_has_comma_in_number(value->node->text)) {
        return TG_FAIL_VALUE(value,
                             "is '%.60s', which seems to have a decimal comma; " COMMA_ADVICE,
                             value->node->text);
    }
    return TG_FAIL_EXPECTED(value, "a number");
}

throng_status tg_read_value(const tg_value *value, void *out) {
    if (!*value->node->text) {
        return TG_FAIL_EXPECTED(value, "a number, or a value such as '2 * var.size'");
    }
    *(const char **)out = value->node->text;
    return THRONG_OK;
}

throng_status tg_read_number_or_value(const tg_value *value, double *number, const char **text) {
    if (!*value->node->text || tg_has_comma_in_number(value->node->text)) {
        return tg_read_number(value, number);
    }
    return tg_node_number(value->node, number) ? THRONG_OK : tg_read_value(value, (void *)text);
}

throng_status tg_read_whole(const tg_value *value, void *out) {
    double number = 0;
    TG_TRY(tg_read_number(value, &number));
    if (number > UINT32_MAX) {
        return TG_FAIL_VALUE(value, "is %.60s, which is too large", value->node->text);
    }
    if (number < 0 || number != (uint32_t)number) {
        return TG_FAIL_EXPECTED(value, "a whole number, 0 or more");
    }
    /* "10.000" is ten to some, and ten thousand to others. */
    const char *point = strchr(value->node->text, '.');
    if (number > 0 && point && strcmp(point, ".000") == 0) {
        return TG_FAIL_VALUE(value, "is '%.60s', which is ambiguous; write it with no point",
                             value->node->text);
    }
    *(uint32_t *)out = (uint32_t)number;
    return THRONG_OK;
}

throng_status tg_read_flag(const tg_value *value, void *out) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < TG_COUNT_OF(words); i++) {
        if (tg_same_ignoring_case(value->node->text, words[i])) {
            *(bool *)out = i % 2 == 1;
            return THRONG_OK;
        }
    }
    return TG_FAIL_EXPECTED(value, "true or false");
}

throng_status tg_read_name(const tg_value *value, void *out) {
    if (!*value->node->text) {
        return TG_FAIL_EXPECTED(value, "a name");
    }
    *(const char **)out = value->node->text;
    return THRONG_OK;
}

throng_status tg_read_path(const tg_value *value, void *out) {
    const tg_node *node = value->node;
    if (!*node->text) {
        return TG_FAIL_EXPECTED(value, "the path of a file");
    }
    char *path = tg_path_beside(value->reader->arena, node->origin->path, node->text);
    if (!path) {
        return TG_FAIL_READER_MEMORY(value);
    }
    /* A scenario written on Windows works everywhere. */
    if (strchr(node->text, '\\') && !tg_file_exists(path)) {
        for (char *at = path + strlen(path) - strlen(node->text); *at; at++) {
            *at = (char)(*at == '\\' ? '/' : *at);
        }
    }
    /* On a command line, people complete paths from the folder that they are in. */
    const bool is_from_here =
        node->origin->override && !tg_file_exists(path) && tg_file_exists(node->text);
    *(const char **)out = is_from_here ? node->text : path;
    return THRONG_OK;
}

throng_status tg_read_choice(const tg_value *value, const char *const *names, void *out) {
    tg_suggestion suggestion = {.name = NULL};
    TG_TRY(tg_read_name(value, (void *)&suggestion.name));
    for (uint32_t i = 0; names[i]; i++) {
        if (tg_same_ignoring_case(suggestion.name, names[i])) {
            memcpy(out, &i, sizeof i);
            return THRONG_OK;
        }
        tg_suggestion_offer(&suggestion, names[i]);
    }
    return TG_FAIL_VALUE(value, "cannot be '%.60s'; %s", suggestion.name,
                         tg_suggestion_text(&suggestion));
}
