/* From libyaml's events to nodes, within limits that no document can get round. */
#include <yaml.h>

#include "base/text.h"
#include "scenario/node.h"

enum {
    MAX_NODES = 4 << 20,
    MAX_ALIASED_WEIGHT = 1 << 20,
    BYTES_PER_WEIGHT = 16, /* so that a long text, aliased often, counts too */
    MAX_DIRECTIVES = 64    /* libyaml compares each with all before it */
};

typedef struct anchor {
    const char *name;
    const tg_node *node;
} anchor;

typedef struct builder {
    yaml_parser_t yaml;
    yaml_event_t event;
    const char *text;
    const tg_node_origin *origin;
    tg_arena *arena;
    throng_error *error;
    TG_ARRAY(tg_entry) pending; /* the entries of the collections that are still open */
    TG_ARRAY(anchor) anchors;   /* by name */
    size_t node_count, aliased_weight;
} builder;

static tg_node node_at(const builder *b, yaml_mark_t mark) {
    return (tg_node){.line = (uint32_t)mark.line + 1,
                     .column = (uint32_t)mark.column + 1,
                     .weight = 1,
                     .origin = b->origin,
                     .text = ""};
}

static throng_status locate_mark(const builder *b, yaml_mark_t mark) {
    const tg_node place = node_at(b, mark);
    tg_node_locate(&place, b->error);
    return THRONG_ERROR_INPUT;
}

#define FAIL_AT(b, mark, ...)                                                                      \
    (tg_error_set((b)->error, THRONG_ERROR_INPUT, __VA_ARGS__), (void)locate_mark(b, mark),        \
     THRONG_ERROR_INPUT)
#define FAIL_HERE(b, ...) FAIL_AT(b, (b)->event.start_mark, __VA_ARGS__)

static throng_status fail_memory(const builder *b) {
    return TG_FAIL_MEMORY(b->error, b->origin->path);
}

static yaml_mark_t mark_of_offset(const char *text, size_t offset) {
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < offset && text[i]; i++) {
        mark.line += text[i] == '\n';
        mark.column = text[i] == '\n' ? 0 : mark.column + ((text[i] & 0xC0) != 0x80);
    }
    return mark;
}

static const char *line_start(const char *text, size_t line) {
    for (; line && *text; text++) {
        line -= *text == '\n';
    }
    return text;
}

static const char *advice(const char *problem) {
    static const char *const cases[][2] = {
        {"mapping values", "; check the indent, and that a space follows each ':'"},
        {"expected key", "; check that the keys of one map have the same indent"},
        {"expected ':'", "; write 'key: value', with a space after the ':'"},
        {"escape", "; put a path that has backslashes in single quotes"},
        {"hexdecimal", "; put a path that has backslashes in single quotes"},
        {"cannot start any token", "; put text that starts with it in quotes"}};
    for (size_t i = 0; i < TG_COUNT_OF(cases); i++) {
        if (strstr(problem, cases[i][0])) {
            return cases[i][1];
        }
    }
    return "";
}

static throng_status fail_syntax(const builder *b) {
    const yaml_parser_t *yaml = &b->yaml;
    if (yaml->error == YAML_MEMORY_ERROR || !yaml->problem) {
        return fail_memory(b);
    }
    if (yaml->error == YAML_READER_ERROR) {
        return FAIL_AT(b, mark_of_offset(b->text, yaml->problem_offset),
                       "%s; save the file as plain UTF-8 text", yaml->problem);
    }
    const char *line = line_start(b->text, yaml->problem_mark.line);
    if (line[strspn(line, " ")] == '\t' &&
        (strstr(yaml->problem, "tab") || strstr(yaml->problem, "cannot start"))) {
        return FAIL_AT(b, yaml->problem_mark, "this line is indented by a tab; YAML needs spaces");
    }
    if (strncmp(line, "```", 3) == 0) {
        return FAIL_AT(b, yaml->problem_mark, "this line is a Markdown fence; remove it");
    }
    if (!yaml->context) {
        return FAIL_AT(b, yaml->problem_mark, "%s%s", yaml->problem, advice(yaml->problem));
    }
    return FAIL_AT(b, yaml->problem_mark, "%s, %s that starts on line %zu%s", yaml->problem,
                   yaml->context, yaml->context_mark.line + 1, advice(yaml->problem));
}

static throng_status advance(builder *b) {
    yaml_event_delete(&b->event);
    return yaml_parser_parse(&b->yaml, &b->event) ? THRONG_OK : fail_syntax(b);
}

/* Where the name is, or belongs. */
static size_t search_anchors(const builder *b, const char *name, bool *found) {
    size_t low = 0;
    for (size_t high = b->anchors.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (strcmp(b->anchors.items[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *found = low < b->anchors.count && strcmp(b->anchors.items[low].name, name) == 0;
    return low;
}

/* Called once the node is finished, so that no alias can be inside what it refers to. */
static throng_status add_anchor(builder *b, const char *name, const tg_node *node) {
    bool found = false;
    const size_t at = search_anchors(b, name, &found);
    if (!found) {
        if (b->anchors.count == TG_MAX_YAML_KEYS) {
            return TG_FAIL_NODE(node, b->error, "there are over %d anchors", TG_MAX_YAML_KEYS);
        }
        if (!TG_RESERVE(b->anchors, b->anchors.count + 1)) {
            return fail_memory(b);
        }
        memmove(&b->anchors.items[at + 1], &b->anchors.items[at],
                (b->anchors.count++ - at) * sizeof(anchor));
    }
    b->anchors.items[at] = (anchor){name, node};
    return THRONG_OK;
}

static throng_status read_alias(builder *b, const tg_node **node) {
    const char *name = (const char *)b->event.data.alias.anchor;
    bool found = false;
    const size_t at = search_anchors(b, name, &found);
    if (!found) {
        return FAIL_HERE(b, "no anchor '&%s' is complete before this alias", name);
    }
    *node = b->anchors.items[at].node;
    b->aliased_weight += (*node)->weight;
    if (b->aliased_weight > MAX_ALIASED_WEIGHT) {
        return FAIL_HERE(b, "aliases expand to over %d values, which is the limit",
                         MAX_ALIASED_WEIGHT);
    }
    return THRONG_OK;
}

static throng_status read_scalar(builder *b, tg_node *node) {
    const char *text = (const char *)b->event.data.scalar.value;
    const size_t length = b->event.data.scalar.length;
    if (strlen(text) != length) {
        return FAIL_HERE(b, "text may not hold a zero character");
    }
    const bool is_null = b->event.data.scalar.plain_implicit &&
                         (!length || strcmp(text, "~") == 0 || tg_same_ignoring_case(text, "null"));
    node->type = is_null ? TG_NODE_NULL : TG_NODE_SCALAR;
    const bool quoted = b->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    const size_t end = b->event.start_mark.column + tg_utf8_count(text, length) + (quoted ? 2 : 0);
    const bool as_it_is =
        b->event.start_mark.line == b->event.end_mark.line && end == b->event.end_mark.column;
    node->text_shift = (int8_t)(as_it_is ? quoted : -1);
    node->weight += length / BYTES_PER_WEIGHT;
    node->text = tg_arena_text(b->arena, text, length);
    return node->text ? THRONG_OK : fail_memory(b);
}

static throng_status read_node(builder *b, int depth, const tg_node **node);

static throng_status read_entry(builder *b, tg_node *parent, int depth) {
    tg_entry entry = {0};
    if (parent->type == TG_NODE_MAP) {
        TG_TRY(read_node(b, depth, &entry.key));
        if (tg_node_is_collection(entry.key)) {
            return TG_FAIL_NODE(entry.key, b->error, "a key must be a name, not a list or a map");
        }
        parent->weight += entry.key->weight;
        TG_TRY(advance(b));
    }
    TG_TRY(read_node(b, depth, &entry.value));
    parent->weight += entry.value->weight;
    parent->count++;
    return TG_PUSH(b->pending, entry) ? THRONG_OK : fail_memory(b);
}

static throng_status read_collection(builder *b, tg_node *node, int depth) {
    if (depth == TG_MAX_YAML_DEPTH) {
        return FAIL_HERE(b, "lists and maps are nested over %d deep", TG_MAX_YAML_DEPTH);
    }
    node->type = b->event.type == YAML_MAPPING_START_EVENT ? TG_NODE_MAP : TG_NODE_LIST;
    TG_TRY(advance(b));
    while (b->event.type != YAML_MAPPING_END_EVENT && b->event.type != YAML_SEQUENCE_END_EVENT) {
        TG_TRY(read_entry(b, node, depth + 1));
        TG_TRY(advance(b));
    }
    if (!node->count) {
        return THRONG_OK;
    }
    tg_entry *entries = tg_arena_allocate(b->arena, node->count, sizeof *entries);
    if (!entries) {
        return fail_memory(b);
    }
    b->pending.count -= node->count;
    memcpy(entries, b->pending.items + b->pending.count, node->count * sizeof *entries);
    node->entries = entries;
    return node->type == TG_NODE_MAP ? tg_node_finish_map(node, b->arena, b->error) : THRONG_OK;
}

/* Checks the tag of the node that starts here, and keeps its anchor's name. */
static throng_status read_properties(builder *b, const char **name) {
    static const char standard[] = "tag:yaml.org,2002:";
    /* Scalars, lists and maps all start with these two members. */
    const char *anchor_name = (const char *)b->event.data.scalar.anchor;
    const char *tag = (const char *)b->event.data.scalar.tag;
    if (tag && strncmp(tag, standard, sizeof standard - 1) != 0) {
        return FAIL_HERE(b, "YAML reads '%s' as a tag; to negate a condition, write 'not'", tag);
    }
    *name = anchor_name ? tg_arena_text(b->arena, anchor_name, strlen(anchor_name)) : NULL;
    return anchor_name && !*name ? fail_memory(b) : THRONG_OK;
}

/* Starts on the node's first event, and ends on its last. */
static throng_status read_node(builder *b, int depth, const tg_node **node) {
    if (++b->node_count > MAX_NODES) {
        return FAIL_HERE(b, "there are over %d values, which is the limit", MAX_NODES);
    }
    if (b->event.type == YAML_ALIAS_EVENT) {
        return read_alias(b, node);
    }
    const char *name = NULL;
    TG_TRY(read_properties(b, &name));
    tg_node *made = tg_arena_allocate(b->arena, 1, sizeof *made);
    if (!made) {
        return fail_memory(b);
    }
    *made = node_at(b, b->event.start_mark);
    *node = made;
    TG_TRY(b->event.type == YAML_SCALAR_EVENT ? read_scalar(b, made)
                                              : read_collection(b, made, depth));
    return name ? add_anchor(b, name, made) : THRONG_OK;
}

/* Empty documents, as a stray "---" makes, do not count. */
static throng_status read_stream(builder *b, const tg_node **root) {
    TG_TRY(advance(b));
    TG_TRY(advance(b));
    while (b->event.type == YAML_DOCUMENT_START_EVENT) {
        const tg_node *document = NULL;
        TG_TRY(advance(b));
        TG_TRY(read_node(b, 0, &document));
        if ((*root)->type == TG_NODE_NULL) {
            *root = document;
        } else if (document->type != TG_NODE_NULL) {
            return TG_FAIL_NODE(document, b->error,
                                "a second YAML document starts here; remove the '---' above it");
        }
        TG_TRY(advance(b));
        TG_TRY(advance(b));
    }
    return THRONG_OK;
}

/* Drops trailing blanks, since libyaml refuses a tab even on an empty line. Text that was copied
 * from a web page has no-break spaces in its indents and after its punctuation. */
static void tidy_blanks(char *text) {
    char *out = text;
    for (const char *in = text;; in++) {
        if (tg_is_no_break_space(in) && (out == text || strchr("\n :,-", out[-1]))) {
            *out++ = ' ';
            in++;
            continue;
        }
        while ((*in == '\n' || !*in) && out > text && (out[-1] == ' ' || out[-1] == '\t')) {
            out--;
        }
        *out++ = *in;
        if (!*in) {
            return;
        }
    }
}

static throng_status check_directives(const builder *b) {
    size_t count = 0;
    for (const char *at = b->text; *at; at++) {
        if (*at == '%' && strncmp(at, "%TAG", 4) == 0 && ++count > MAX_DIRECTIVES) {
            return FAIL_AT(b, mark_of_offset(b->text, (size_t)(at - b->text)),
                           "there are over %d %%TAG directives", MAX_DIRECTIVES);
        }
    }
    return THRONG_OK;
}

throng_status tg_node_parse(char *text, const tg_node_origin *origin, tg_arena *arena,
                            const tg_node **root, throng_error *error) {
    builder b = {.text = text, .origin = origin, .arena = arena, .error = error};
    tidy_blanks(text);
    TG_TRY(check_directives(&b));
    tg_node *nothing = tg_arena_allocate(arena, 1, sizeof *nothing);
    if (!nothing || !yaml_parser_initialize(&b.yaml)) {
        return fail_memory(&b);
    }
    *nothing = node_at(&b, (yaml_mark_t){0});
    *root = nothing;
    yaml_parser_set_encoding(&b.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&b.yaml, (const unsigned char *)text, strlen(text));
    const throng_status status = read_stream(&b, root);
    yaml_event_delete(&b.event);
    yaml_parser_delete(&b.yaml);
    tg_free(b.pending.items);
    tg_free(b.anchors.items);
    return status;
}
