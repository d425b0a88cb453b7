/* Draws what a scenario has of the behaviour language. Every kind has the variables a and b, and
 * the senses n0 and n1. Some have the variable c. */
#include "sim/dice_draft.h"

static void add_term(draft *d, uint32_t depth, bool in_weapon) {
    static const char *const names[] = {"var.a",
                                        "var.b",
                                        "var.a",
                                        "health",
                                        "global.u",
                                        "layer.scent",
                                        "x",
                                        "y",
                                        "z",
                                        "time",
                                        "count.n0",
                                        "distance.n1",
                                        "enemies",
                                        "allies",
                                        "1",
                                        "0",
                                        "0.37",
                                        "-2.5",
                                        "enemy_distance",
                                        "time_in_state",
                                        "1e6",
                                        "layer.heat",
                                        "global.v",
                                        "layer.moss"};
    static const char *const others[] = {"other.health", "other.var.a", "other.var.c"};
    static const char *const forms[][3] = {
        {"(", " + ", ")"},      {"(", " - ", ")"},      {"(", " * ", ")"},
        {"(", " / ", ")"},      {"min(", ", ", ")"},    {"max(", ", ", ")"},
        {"random(", ", ", ")"}, {"normal(", ", ", ")"}, {"abs(", " - ", ")"}};
    if (!depth || one_in(d, 3)) {
        add_text(&d->yaml, "%s", in_weapon && one_in(d, 3) ? ONE_OF(d, others) : ONE_OF(d, names));
        return;
    }
    const char *const *form = ONE_OF(d, forms);
    add_text(&d->yaml, "%s", form[0]);
    add_term(d, depth - 1, in_weapon);
    add_text(&d->yaml, "%s", form[1]);
    add_term(d, depth - 1, in_weapon);
    add_text(&d->yaml, "%s", form[2]);
}

static void add_worked_value(draft *d, const char *key, bool in_weapon) {
    add_text(&d->yaml, "%s: '(", key);
    add_term(d, in_weapon ? 1 : 3, in_weapon);
    add_text(&d->yaml, ")', ");
}

void add_comparison(draft *d) {
    static const char *const signs[] = {" < ", " <= ", " > ", " >= ", " == ", " != "};
    const bool chance = one_in(d, 5);
    add_text(&d->yaml, chance ? "'chance 0.5 + var.a * " : "'");
    add_term(d, 2, false);
    if (!chance) {
        add_text(&d->yaml, "%s", ONE_OF(d, signs));
        add_term(d, 1, false);
    }
    add_text(&d->yaml, "'");
}

/* The first two of those may be set. */
static void add_list(draft *d, const char *key, uint32_t choices, bool in_weapon) {
    static const char *const names[] = {"var.a",    "health",      "var.b",
                                        "global.u", "layer.scent", "layer.moss"};
    const uint32_t first = below(&d->random, choices);
    add_text(&d->yaml, "%s: {", key);
    add_worked_value(d, names[first], in_weapon);
    if (one_in(d, 2)) {
        add_value(d, names[(first + 1) % choices], -THRONG_MOST_VALUE, -2, 3, THRONG_MOST_VALUE);
    }
    add_text(&d->yaml, "}, ");
}

void add_effects(draft *d) {
    if (one_in(d, 3)) {
        add_list(d, "set", 3, false);
    }
    if (one_in(d, 8)) {
        add_text(&d->yaml, "spawn: g%u, ", below(&d->random, d->groups));
    }
    add_list(d, "add", 6, false);
}

void add_weapon_behaviour(draft *d) {
    if (one_in(d, 2)) {
        add_worked_value(d, "damage", true);
    } else {
        add_value(d, "damage", -TG_MAX_HEALTH, -1, 2, TG_MAX_HEALTH);
    }
    if (one_in(d, 3)) {
        add_worked_value(d, "cooldown", true);
    } else {
        add_value(d, "cooldown", 0, 0.1, 1, TG_MAX_SECONDS);
    }
    static const struct {
        const char *key;
        double high, most;
    } numbers[] = {{"range", 6, TG_MAX_SIGHT},
                   {"self_damage", 0.1, TG_MAX_HEALTH},
                   {"speed", 20, 32000},
                   {"splash", 3, TG_MAX_RADIUS},
                   {"push", 9, 32000}};
    for (size_t i = 0; i < TG_COUNT_OF(numbers); i++) {
        if (one_in(d, 2)) {
            add_value(d, numbers[i].key, 0, 0, numbers[i].high, numbers[i].most);
        }
    }
    if (one_in(d, 2)) {
        add_list(d, "add", 6, true);
    }
}

void add_state_behaviour(draft *d, uint32_t state) {
    if (one_in(d, 4)) {
        add_list(d, "rates", 6, false);
    }
    if (one_in(d, 5)) {
        add_worked_value(d, "speed", false);
    }
    if (state > 0 && one_in(d, 2)) {
        add_text(&d->yaml, "limit: %u, ", below(&d->random, 12));
    }
    if (one_in(d, 4)) {
        add_text(&d->yaml, "target: n%u, ", below(&d->random, 2));
    }
    if (one_in(d, 8)) {
        add_text(&d->yaml, "weapon: {");
        add_weapon_behaviour(d);
        add_text(&d->yaml, "}, ");
    }
}

static void add_sense(draft *d, uint32_t index) {
    static const char *const whom[] = {"enemies", "allies", "anyone", "g0", "g2"};
    static const char *const filters[] = {"",
                                          "",
                                          "state: s0, ",
                                          "when: health < 2, ",
                                          "when: [var.c >= var.a, not in_zone z0], ",
                                          "state: s0, when: chance 0.99, "};
    add_text(&d->yaml, "n%u: {who: %s, ", index, ONE_OF(d, whom));
    add_text(&d->yaml, "%s", ONE_OF(d, filters));
    add_value(d, "range", 0.001, 1, 12, TG_MAX_SIGHT);
    add_text(&d->yaml, "}, ");
}

void add_kind_behaviour(draft *d, uint32_t kind) {
    static const char *const starts[] = {"0", "2.5", "{start: 'normal(x, global.u)', min: -3}",
                                         "{start: 'random(0, layer.heat)', max: 40}",
                                         "{start: 1, min: 0, max: 5}"};
    add_text(&d->yaml, "\n    vars: {%s", kind == 0 || one_in(d, 2) ? "c: 1, " : "");
    add_text(&d->yaml, "%s: %s, ", kind % 2 ? "a" : "b", ONE_OF(d, starts));
    add_text(&d->yaml, "%s: %s},\n    senses: {", kind % 2 ? "b" : "a", ONE_OF(d, starts));
    add_sense(d, 0);
    add_sense(d, 1);
    add_text(&d->yaml, "}, ");
    if (one_in(d, 2)) {
        add_list(d, "rates", 6, false);
    }
}

void add_living_layers(draft *d) {
    add_text(&d->yaml, "    scent: {start: [[0, 9], [200, 3]], ");
    add_value(d, "spread", 0, 0.1, 1.5, 2);
    add_value(d, "half_life", 0, 0.5, 9, TG_MAX_SECONDS);
    add_text(&d->yaml, "}\n    moss: {start: 1.5, ");
    add_value(d, "rate", -THRONG_MOST_VALUE, -1, 2, THRONG_MOST_VALUE);
    add_value(d, "min", -THRONG_MOST_VALUE, -5, 0, 1);
    add_value(d, "max", 2, 3, 50, THRONG_MOST_VALUE);
    add_text(&d->yaml, "}\nglobals: {u: 0.5, v: -7}\n");
}
