/* Draws the numbers and places that every part of a scenario has. */
#include "sim/dice_draft.h"

uint32_t draw_choice(draft *d, const char *const *names) {
    uint32_t count = 0;
    while (names[count]) {
        count++;
    }
    return below(&d->random, count);
}

double add_value(draft *d, const char *key, double least, double low, double high, double most) {
    const double far[] = {least, most, between(&d->random, high, most)};
    const double drawn =
        d->extreme && one_in(d, 4) ? ONE_OF(d, far) : between(&d->random, low, high);
    const double value = fmin(round(drawn * 1e4) / 1e4, most);
    add_text(&d->yaml, "%s: %.4f, ", key, value);
    return value;
}

/* Some lie on the lines between cells, where ties are broken. */
void add_point(draft *d, const char *end) {
    const bool whole = one_in(d, 6);
    for (uint32_t axis = 0; axis < d->dims && axis < 3; axis++) {
        const double at = between(&d->random, 0, d->size[axis] - .01);
        add_text(&d->yaml, "%s%.2f", axis ? ", " : "[", whole ? floor(at) : at);
    }
    add_text(&d->yaml, "%s", end);
}

void add_points(draft *d, uint32_t count) {
    add_text(&d->yaml, "[");
    for (uint32_t i = 1; i <= count; i++) {
        add_point(d, i < count ? "], " : "]]");
    }
}

void add_rect(draft *d, uint32_t longest) {
    uint32_t sides[3] = {0};
    for (uint32_t axis = 0; axis < d->dims && axis < 3; axis++) {
        sides[axis] = from_to(d, 1, longest < d->size[axis] ? longest : d->size[axis]);
        add_text(&d->yaml, "%s%u", axis ? ", " : "[", from_to(d, 0, d->size[axis] - sides[axis]));
    }
    add_text(&d->yaml, d->dims == 3 ? ", %u, %u, %u]" : ", %u, %u]", sides[0], sides[1], sides[2]);
}

static void add_formation(draft *d) {
    const char *const *shapes = TG_MEMBER_OF(formation, shape)->choices;
    add_text(&d->yaml, "formation: {shape: %s, ", shapes[draw_choice(d, shapes)]);
    add_text(&d->yaml, "columns: %u, ", one_in(d, 2) ? 0 : from_to(d, 1, d->extreme ? 400 : 9));
    add_value(d, "spacing", 0, 0.3, 3, TG_MAX_SIGHT);
    add_text(&d->yaml, "}, ");
}

void add_goal(draft *d, const char *key, uint32_t npcs, bool may_form) {
    static const char *const names[] = {"z0",     "z1",   "[z0, z2]",  "g0", "g1",
                                        "random", "home", "last_seen", "z2", "{random: z0}"};
    const bool forms = may_form && one_in(d, 4);
    if (forms) {
        add_formation(d);
    }
    add_text(&d->yaml, "%s: ", key);
    if (one_in(d, 3)) {
        add_point(d, "], ");
    } else if (!forms && npcs < 40 && one_in(d, 6)) {
        add_points(d, npcs + from_to(d, 1, 3));
        add_text(&d->yaml, ", ");
    } else {
        add_text(&d->yaml, "%s, ", forms ? "z1" : ONE_OF(d, names));
    }
}

void add_costs(draft *d) {
    static const char *const costs[] = {"never", "never", "1", "2.5", "15"};
    add_text(&d->yaml, "costs: {");
    if (d->has_costs) {
        add_text(&d->yaml, "z%u: ", from_to(d, 1, ZONES - 1));
        add_text(&d->yaml, "%s", ONE_OF(d, costs));
    }
    add_text(&d->yaml, "}, ");
}
