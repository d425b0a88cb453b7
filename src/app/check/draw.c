/* State machines as a graph, and as the lookup texture. */
#include "app/check/check.h"
#include "app/output/bitmap.h"

enum {
    PICTURE_SIDE = 1024, /* unless a texel would then be under a pixel */
    LARGEST_TEXEL = 64,
    SMALLEST_FRAMED_TEXEL = 8
};

static void write_escaped(FILE *file, const char *text) {
    for (; *text; text++) {
        if (*text == '&') {
            (void)fputs("&amp;", file);
        } else if (*text == '"' || *text == '\\') {
            (void)fprintf(file, "\\%c", *text);
        } else {
            (void)fputc((unsigned char)*text < ' ' ? ' ' : *text, file);
        }
    }
}

static void write_name(const char *key, const char *name, FILE *file) {
    if (name) {
        (void)fprintf(file, "\\n%s: ", key);
        write_escaped(file, name);
    }
}

static void write_goal(const throng_place *goal, bool is_deep, FILE *file) {
    if (goal->type == THRONG_PLACE_POINT) {
        (void)fprintf(file, "\\ngoal: %g, %g", goal->point.x, goal->point.y);
        if (is_deep) {
            (void)fprintf(file, ", %g", goal->point.z);
        }
    } else if (goal->type == THRONG_PLACE_NAME) {
        write_name("goal", goal->name, file);
    } else if (goal->type == THRONG_PLACE_NAMES) {
        for (uint32_t i = 0; i < goal->count; i++) {
            (void)fputs(i ? ", " : "\\ngoal: ", file);
            write_escaped(file, goal->names[i]);
        }
    }
}

static void write_state(const throng_state_def *state, uint32_t row, bool is_deep, FILE *file) {
    const bool ends = tg_state_does(state, ACTION_BODILESS);
    (void)fprintf(file, "    s%u [label=\"", row);
    write_escaped(file, state->name);
    (void)fprintf(file, "\\ndo: %s", tg_action_names[state->action]);
    if (state->speed != 1) {
        (void)fprintf(file, "\\nspeed: %g", state->speed);
    }
    write_goal(&state->goal, is_deep, file);
    write_name("speed", state->speed_value, file);
    write_name("layer", state->layer, file);
    if (state->limit != THRONG_NO_LIMIT) {
        (void)fprintf(file, "\\nlimit: %u", state->limit);
    }
    write_name("target", state->target, file);
    write_name("signal", state->signal, file);
    (void)fprintf(file, "\"%s];\n", ends ? ", peripheries=2" : "");
}

static void write_effects(const char *key, const throng_effect_def *effects, uint32_t count,
                          FILE *file) {
    for (uint32_t i = 0; i < count; i++) {
        (void)fprintf(file, "\\n%s ", key);
        write_escaped(file, effects[i].name);
        (void)fputs(": ", file);
        write_escaped(file, effects[i].value);
    }
}

/* Edges are numbered as traces number their rules: in the order that they are tried. One that
 * leaves the kind ends in a node for its new group. */
static void write_rules(const tg_fsm_origin *origin, uint32_t first,
                        const throng_transition_def *transitions, uint32_t count, const char *from,
                        uint32_t first_row, FILE *file) {
    for (uint32_t i = first; i < first + count; i++) {
        const tg_fsm_rule *rule = &origin->rules[i];
        const throng_transition_def *def = &transitions[i - first];
        if (def->become) {
            (void)fprintf(file, "    %s_%u [shape=plaintext, label=\"", from, i);
            write_escaped(file, def->become);
            (void)fprintf(file, "\"];\n    %s -> %s_%u", from, from, i);
        } else if (rule->stays) {
            (void)fprintf(file, "    %s -> %s", from, from);
        } else {
            (void)fprintf(file, "    %s -> s%u", from, first_row + rule->to);
        }
        (void)fprintf(file, " [label=\" %u: ", i + 1);
        write_escaped(file, rule->when);
        write_effects("set", def->set, def->set_count, file);
        write_effects("add", def->add, def->add_count, file);
        write_name("spawn", def->spawn, file);
        (void)fputs(" \"];\n", file);
    }
}

static void write_kind(const tg_checked *checked, uint32_t index, FILE *file) {
    const throng_kind_def *kind = &checked->input.def->kinds[index];
    const uint32_t first = checked->fsm.first_rows[index];
    const tg_fsm_origin *origins = &checked->fsm.origins[first];
    char node[sizeof "any4294967295"];
    (void)fprintf(file, "  subgraph cluster_%u {\n    label=\"", index);
    write_escaped(file, kind->name);
    (void)fprintf(file, "\";\n    start%u [shape=point];\n    start%u -> s%u;\n", index, index,
                  first + checked->fsm.initial[index]);
    if (kind->transition_count) {
        (void)snprintf(node, sizeof node, "any%u", index);
        (void)fprintf(file, "    %s [label=\"any state\", style=\"rounded,dashed\"];\n", node);
        write_rules(origins, 0, kind->transitions, kind->transition_count, node, first, file);
    }
    for (uint32_t i = 0; i < kind->state_count; i++) {
        (void)snprintf(node, sizeof node, "s%u", first + i);
        write_state(&kind->states[i], first + i, checked->input.def->world->depth > 0, file);
        write_rules(&origins[i], kind->transition_count, kind->states[i].transitions,
                    kind->states[i].transition_count, node, first, file);
    }
    (void)fputs("  }\n", file);
}

void tg_write_dot(const tg_checked *checked, uint32_t first, uint32_t end, FILE *file) {
    (void)fputs("digraph throng {\n"
                "  graph [fontname=Helvetica, color=gray, style=rounded];\n"
                "  node [fontname=Helvetica, shape=box, style=rounded];\n"
                "  edge [fontname=Helvetica, fontsize=11];\n",
                file);
    for (uint32_t i = first; i < end; i++) {
        write_kind(checked, i, file);
    }
    (void)fputs("}\n", file);
}

throng_status tg_save_fsm_picture(const tg_checked *checked, const char *path,
                                  throng_error *error) {
    const tg_fsm *fsm = &checked->fsm;
    const int32_t rows = (int32_t)fsm->row_count;
    const int32_t columns = (int32_t)fsm->column_count;
    const int32_t width = tg_clamp(PICTURE_SIDE / columns, 1, LARGEST_TEXEL);
    const int32_t height = tg_clamp(PICTURE_SIDE / rows, 1, LARGEST_TEXEL);
    const int32_t frame = tg_min(width, height) >= SMALLEST_FRAMED_TEXEL;
    tg_bitmap bitmap;
    throng_status status =
        tg_bitmap_create(&bitmap, columns * width, rows * height, TG_COLOUR_OUTSIDE, error);
    for (int32_t i = 0; status == THRONG_OK && i < rows * columns; i++) {
        const tg_colour next = tg_colour_of_index(fsm->table[i] & UINT8_MAX);
        const int32_t x = i % columns * width + frame;
        const int32_t y = i / columns * height + frame;
        tg_bitmap_rect(
            &bitmap, (throng_rect){x, y, .w = width - 2 * frame, .h = height - 2 * frame},
            fsm->table[i] > UINT8_MAX ? next : tg_colour_mix(next, TG_COLOUR_OUTSIDE, 0.6));
    }
    if (status == THRONG_OK) {
        status = tg_bitmap_save(&bitmap, path, error);
    }
    tg_bitmap_free(&bitmap);
    return status;
}
