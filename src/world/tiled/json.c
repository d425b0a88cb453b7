/* TMJ. A layer's millions of tiles stay one text, and every value keeps its line. Of the general
 * parsers, those that take the slips which this does give no lines, and hide duplicate keys. */
#include "base/text.h"
#include "world/tiled/element.h"

typedef struct json_parser {
    tg_document *document;
    const char *at;
    const char *line_start;
    uint32_t line;
    TG_ARRAY(tg_element) keys; /* of the objects that are still open */
} json_parser;

static void advance_to(json_parser *in, const char *end) {
    for (; in->at < end; in->at++) {
        if (*in->at == '\n') {
            in->line++;
            in->line_start = in->at + 1;
        }
    }
}

static char peek(json_parser *in) {
    advance_to(in, tg_skip_spaces(in->at));
    return *in->at;
}

static bool take(json_parser *in, char wanted) {
    const bool is_there = peek(in) == wanted;
    in->at += is_there;
    return is_there;
}

static tg_element here(const json_parser *in, const char *name) {
    return (tg_element){
        .name = name, .line = in->line, .column = (uint32_t)(in->at - in->line_start) + 1};
}

/* What people and other programs write, and JSON forbids. */
static const char *likely_cause(const char *at) {
    static const char *const cases[][2] = {{"//", "comments are not allowed; "},
                                           {"/*", "comments are not allowed; "},
                                           {"NaN", "a number must be finite; "},
                                           {"Infinity", "a number must be finite; "},
                                           {"-Infinity", "a number must be finite; "}};
    for (size_t i = 0; i < TG_COUNT_OF(cases); i++) {
        if (strncmp(at, cases[i][0], strlen(cases[i][0])) == 0) {
            return cases[i][1];
        }
    }
    return *at ? "" : "the file is cut off; ";
}

static throng_status fail_expecting(const json_parser *in, const char *expected) {
    const tg_element place = here(in, "");
    return TG_FAIL_ELEMENT(in->document, &place, "bad JSON: %sexpected %s", likely_cause(in->at),
                           expected);
}

/* Whether a comma leads on to another item. One before the closing bracket is forgiven. */
static bool goes_on(json_parser *in, char bracket) {
    return take(in, ',') && peek(in) != bracket;
}

/* The four digits of "\uXXXX", or -1. */
static int32_t read_code_unit(const char *text) {
    static const char digits[] = "0123456789abcdef";
    int32_t unit = text[0] == '\\' && text[1] == 'u' ? 0 : -1;
    for (int i = 2; i < 6 && unit >= 0; i++) {
        const char *digit = text[i] ? strchr(digits, tg_lower(text[i])) : NULL;
        unit = digit ? unit * 16 + (int32_t)(digit - digits) : -1;
    }
    return unit;
}

static throng_status read_escape(json_parser *in, char **out) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = in->at[1] ? strchr(letters, in->at[1]) : NULL;
    if (letter) {
        *(*out)++ = meanings[letter - letters];
        in->at += 2;
        return THRONG_OK;
    }
    const int32_t unit = read_code_unit(in->at);
    if (unit < 0) {
        return fail_expecting(in, "an escape such as \\n or \\u00e9");
    }
    in->at += 6;
    const int32_t next = read_code_unit(in->at);
    const uint32_t code = tg_utf16_join((uint32_t)unit, (uint32_t)next);
    in->at += code > UINT16_MAX ? 6 : 0;
    *out += tg_utf8_encode(code, *out);
    return THRONG_OK;
}

static throng_status read_string(json_parser *in, const char **text) {
    if (!take(in, '"')) {
        return fail_expecting(in, "a name in double quotes");
    }
    const char *end = in->at;
    while (*end && *end != '"' && *end != '\n') {
        end += 1 + (end[0] == '\\' && end[1]);
    }
    char *out = tg_arena_allocate(&in->document->arena, (size_t)(end - in->at) + 1, 1);
    if (!out) {
        return TG_FAIL_DOCUMENT_MEMORY(in->document);
    }
    *text = out;
    while (in->at < end) {
        if (*in->at == '\\') {
            TG_TRY(read_escape(in, &out));
        } else {
            *out++ = *in->at++;
        }
    }
    return *end == '"' && take(in, '"') ? THRONG_OK : fail_expecting(in, "a closing quote");
}

static throng_status read_text_up_to(json_parser *in, const char *end, tg_element *element) {
    const char *text = tg_arena_text(&in->document->arena, in->at, (size_t)(end - in->at));
    element->text = text ? text : "";
    advance_to(in, end);
    return text ? THRONG_OK : TG_FAIL_DOCUMENT_MEMORY(in->document);
}

static throng_status read_literal(json_parser *in, tg_element *element) {
    static const char *const words[] = {"true", "false", "null"};
    double number = 0;
    const char *end = tg_scan_number(in->at, &number);
    for (size_t i = 0; !end && i < TG_COUNT_OF(words); i++) {
        const size_t length = strlen(words[i]);
        end = strncmp(in->at, words[i], length) == 0 ? in->at + length : NULL;
    }
    if (!end) {
        return fail_expecting(in, "a value");
    }
    if (*in->at == 'n') {
        element->is_null = true;
        in->at = end; /* It has no text. */
    }
    return read_text_up_to(in, end, element);
}

static throng_status read_value(json_parser *in, tg_element *parent, const char *name, int depth);

static int by_name_and_place(const void *first, const void *second) {
    const tg_element *a = first;
    const tg_element *b = second;
    const int order = strcmp(a->name, b->name);
    if (order) {
        return order;
    }
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : (a->column > b->column) - (a->column < b->column);
}

/* Takes the keys from `first` on, which are those of one object, off the stack. */
static throng_status close_keys(json_parser *in, size_t first) {
    tg_element *keys = in->keys.items + first;
    const size_t count = in->keys.count - first;
    in->keys.count = first;
    qsort(keys, count, sizeof *keys, by_name_and_place);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(keys[i - 1].name, keys[i].name) == 0) {
            return TG_FAIL_ELEMENT(in->document, &keys[i],
                                   "duplicate key '%.100s', first given on line %u; remove one",
                                   keys[i].name, keys[i - 1].line);
        }
    }
    return THRONG_OK;
}

static throng_status read_key(json_parser *in, const char **name) {
    if (tg_is_digit(peek(in)) && in->at[-1] == ',' && tg_is_digit(in->at[-2])) {
        return fail_expecting(in, "a decimal point, not a decimal comma");
    }
    tg_element key = here(in, NULL);
    TG_TRY(read_string(in, &key.name));
    *name = key.name;
    if (!TG_PUSH(in->keys, key)) {
        return TG_FAIL_DOCUMENT_MEMORY(in->document);
    }
    return take(in, ':') ? THRONG_OK : fail_expecting(in, "':'");
}

static throng_status read_members(json_parser *in, tg_element *object, int depth) {
    if (take(in, '}')) {
        return THRONG_OK;
    }
    const size_t first = in->keys.count;
    do {
        const char *name = NULL;
        TG_TRY(read_key(in, &name));
        TG_TRY(read_value(in, object, name, depth));
    } while (goes_on(in, '}'));
    return take(in, '}') ? close_keys(in, first) : fail_expecting(in, "',' or '}'");
}

/* Where the array ends, if it holds only digits, in quotes or not, or else NULL. */
static const char *end_of_numbers(const char *at) {
    bool is_quoted = false;
    for (; tg_is_digit(*at) || tg_is_space(*at) || (*at && strchr(",.\"", *at)); at++) {
        is_quoted ^= *at == '"';
    }
    return *at == ']' && !is_quoted ? at : NULL;
}

static throng_status read_items(json_parser *in, tg_element *parent, const char *name, int depth) {
    const char *end = end_of_numbers(in->at);
    if (take(in, ']')) {
        /* It counts too, or a file of empty arrays would have no limit on its keys. */
        return tg_document_count(in->document, here(in, name));
    }
    if (end) {
        tg_element *numbers = NULL;
        TG_TRY(tg_element_add(in->document, parent, here(in, name), &numbers));
        TG_TRY(read_text_up_to(in, end, numbers));
    } else {
        do {
            TG_TRY(read_value(in, parent, name, depth));
        } while (goes_on(in, ']'));
    }
    return take(in, ']') ? THRONG_OK : fail_expecting(in, "',' or ']'");
}

static throng_status read_value(json_parser *in, tg_element *parent, const char *name, int depth) {
    const char first = peek(in);
    const tg_element place = here(in, name);
    if (depth > TG_MAX_ELEMENT_DEPTH) {
        return TG_FAIL_ELEMENT(in->document, &place, "values are nested over %d deep",
                               TG_MAX_ELEMENT_DEPTH);
    }
    if (take(in, '[')) {
        return read_items(in, parent, name, depth + 1);
    }
    tg_element *element = NULL;
    TG_TRY(tg_element_add(in->document, parent, place, &element));
    if (take(in, '{')) {
        return read_members(in, element, depth + 1);
    }
    return first == '"' ? read_string(in, &element->text) : read_literal(in, element);
}

throng_status tg_document_read_json(tg_document *document, const char *text) {
    json_parser in = {.document = document, .at = text, .line_start = text, .line = 1};
    const throng_status status = read_value(&in, &document->top, "map", 0);
    tg_free(in.keys.items);
    TG_TRY(status);
    return peek(&in) ? fail_expecting(&in, "the end of the file") : THRONG_OK;
}
