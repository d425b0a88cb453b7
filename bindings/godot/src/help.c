/* The editor's help page, written from the tables so that it cannot fall behind them. */
#include "members.h"

static const char BRIEF[] = "Simulates a crowd of NPCs that decide, navigate, flock and fight.";

static const char DESCRIPTION[] =
    "Runs a Throng [member scenario] on the CPU, at the scenario's own tick rate. A child "
    "[MultiMeshInstance2D] or [MultiMeshInstance3D] that is named after a group draws that group.\n"
    "Points, lengths and velocities are in Godot's global units. Vectors are [Vector2] or "
    "[Vector3], as [member space] says; so are the packed arrays of them, and an area is a [Rect2] "
    "or an [AABB]. The scenario itself, layers and speeds in conditions stay in cells. Angles are "
    "degrees, from +X toward +Y in 2D and toward +Z in 3D.\n"
    "An NPC has an id, which counts from 0 in order of spawning and is never used again. Commands "
    "act in the order given, before the next tick. One that is refused changes nothing, shows its "
    "cause in the debugger, and leaves it in [method get_error].\n"
    "[codeblock]\n"
    "var scouts := sim.spawn(\"scouts\", 50, Rect2(0, 0, 200, 200))\n"
    "sim.order(scouts, get_global_mouse_position(), {formation = \"wedge\"})\n"
    "sim.arrived.connect(func(ids, _points): print(ids.size(), \" have arrived\"))\n"
    "[/codeblock]";

typedef struct page {
    gd_pool *pool;
    gd_value *lines;
} page;

static void add(page *to, const char *line) {
    GD_CALL(to->pool, to->lines, "append", gd_string(to->pool, line));
}

static void add_text(page *to, const char *tag, const char *attributes, const char *text) {
    gd_pool *pool = to->pool;
    add(to, gd_format(pool, "<%s%s>%s</%s>", tag, attributes,
                      gd_text(pool, GD_ASK(pool, gd_string(pool, text), "xml_escape")), tag));
}

static const char *empty_value(gd_pool *pool, const parameter *of) {
    switch (of->type) {
    case GD(NIL):
        return "null";
    case GD(STRING):
        return "&quot;&quot;";
    case GD(DICTIONARY):
        return "{}";
    case GD(BOOL):
    case GD(INT):
    case GD(FLOAT):
        return gd_text(pool, gd_empty(pool, of->type));
    default:
        return gd_format(pool, "%s()", of->type_name);
    }
}

static void add_function(page *to, const char *tag, const signature *declared, const char *help) {
    gd_pool *pool = to->pool;
    const char *result = declared->result.type_name;
    add(to, gd_format(pool, "<%s name=\"%s\">", tag, declared->name));
    add(to, strcmp(result, "Error") == 0 ? "<return type=\"int\" enum=\"Error\"/>"
                                         : gd_format(pool, "<return type=\"%s\"/>", result));
    for (size_t i = 0; i < declared->count; i++) {
        const parameter *one = &declared->parameters[i];
        add(to,
            gd_format(pool, "<param index=\"%d\" name=\"%s\" type=\"%s\"%s/>", (int)i, one->name,
                      one->type_name,
                      one->is_optional ? gd_format(pool, " default=\"%s\"", empty_value(pool, one))
                                       : ""));
    }
    add_text(to, "description", "", help);
    add(to, gd_format(pool, "</%s>", tag));
}

static void add_property(page *to, const property_row *row) {
    add_text(to, "member",
             gd_format(to->pool, " name=\"%s\" type=\"%s\" setter=\"set_%s\" getter=\"get_%s\"",
                       row->name, gd_type_name(to->pool, row->type), row->name, row->name),
             row->help);
}

const char *write_help(gd_pool *pool, const method *methods) {
    page to = {pool, gd_empty(pool, GD(PACKED_STRING_ARRAY))};
    add(&to, "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>");
    add(&to, "<class name=\"" CLASS_NAME "\" inherits=\"Node\">");
    add_text(&to, "brief_description", "", BRIEF);
    add_text(&to, "description", "", DESCRIPTION);
    add(&to, "<methods>");
    for (const method *one = methods; one; one = one->next) {
        if (one->run) {
            add_function(&to, "method", &one->signature, one->help);
        }
    }
    add(&to, "</methods><members>");
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        add_property(&to, &PROPERTIES[i]);
    }
    add(&to, "</members><signals>");
    for (const signal_row *row = SIGNALS; row->signature; row++) {
        const signature declared = parse_signature(pool, row->signature);
        add_function(&to, "signal", &declared, row->help);
    }
    add(&to, "</signals></class>");
    return gd_text(pool, GD_CALL(pool, gd_string(pool, "\n"), "join", to.lines));
}
