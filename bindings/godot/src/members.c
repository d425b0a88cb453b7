#include "members.h"

static const char *next_word(gd_pool *pool, const char **text) {
    static const char PUNCTUATION[] = " (),:->?";
    *text += strspn(*text, PUNCTUATION);
    const size_t length = strcspn(*text, PUNCTUATION);
    *text += length;
    return gd_format(pool, "%.*s", (int)length, *text - length);
}

static gd_type type_named(gd_pool *pool, const char *name) {
    if (strcmp(name, "Variant") == 0 || strcmp(name, "void") == 0) {
        return GD(NIL);
    }
    for (gd_type type = GD(BOOL); type < GD(VARIANT_MAX); type++) {
        if (strcmp(name, gd_type_name(pool, type)) == 0) {
            return type;
        }
    }
    return strcmp(name, "Error") == 0 ? GD(INT) : GD(OBJECT);
}

static parameter typed(const char *name, const char *type_name, bool is_optional) {
    gd_pool pool = {0};
    const parameter made = {name, type_name, type_named(&pool, type_name), is_optional};
    gd_drain(&pool);
    return made;
}

signature parse_signature(gd_pool *pool, const char *text) {
    signature parsed = {.name = next_word(pool, &text)};
    while (strchr(text, ':') && parsed.count < MOST_PARAMETERS) {
        const char *name = next_word(pool, &text);
        const char *type_name = next_word(pool, &text);
        parsed.parameters[parsed.count++] = typed(name, type_name, *text == '?');
    }
    parsed.result = typed("", strchr(text, '>') ? next_word(pool, &text) : "void", false);
    return parsed;
}

size_t required_count(const signature *of) {
    size_t count = 0;
    while (count < of->count && !of->parameters[count].is_optional) {
        count++;
    }
    return count;
}

bool has_result(const signature *of) {
    return strcmp(of->result.type_name, "void") != 0;
}

static method *append(gd_pool *pool, method ***end, const char *text) {
    method *added = gd_scratch(pool, 1, sizeof *added);
    added->signature = parse_signature(pool, text);
    **end = added;
    *end = &added->next;
    return added;
}

method *list_methods(gd_pool *pool) {
    static const method_row *const TABLES[] = {NODE_METHODS,  CLOCK_METHODS, COMMAND_METHODS,
                                               WORLD_METHODS, NPC_METHODS,   READ_METHODS,
                                               MESH_METHODS,  SAVE_METHODS,  NULL};
    method *first = NULL;
    method **end = &first;
    for (size_t i = 0; TABLES[i]; i++) {
        for (const method_row *row = TABLES[i]; row->signature; row++) {
            method *added = append(pool, &end, row->signature);
            added->run = row->run;
            added->help = row->help;
            added->needs_sim = TABLES[i] != NODE_METHODS;
        }
    }
    for (property_index i = 0; i < PROPERTY_COUNT; i++) {
        const char *name = PROPERTIES[i].name;
        const char *type = gd_type_name(pool, PROPERTIES[i].type);
        append(pool, &end, gd_format(pool, "set_%s(value: %s)", name, type))->property = i;
        append(pool, &end, gd_format(pool, "get_%s() -> %s", name, type))->property = i;
    }
    return first;
}
