/* Draws a scenario's groups and events. */
#include "def/events.h"
#include "sim/dice_draft.h"

static void add_area(draft *d) {
    if (one_in(d, 4)) {
        add_text(&d->yaml, "z%u", below(&d->random, ZONES));
    } else {
        add_rect(d, 14);
    }
}

/* It takes one draw whether it is tight or not, so that the rest of the scenario stays the same. */
static void add_spawn(draft *d, bool tight) {
    const uint32_t seed = below(&d->random, UINT32_MAX);
    const tg_random rest = d->random;
    d->random = (tg_random){seed};
    if (one_in(d, 8)) {
        add_point(d, "]");
    } else if (tight || one_in(d, 8)) {
        add_points(d, from_to(d, 1, 8));
    } else if (one_in(d, 3)) {
        add_text(&d->yaml, "anywhere");
    } else {
        add_area(d);
    }
    d->random = rest;
}

static void add_planner(draft *d) {
    throng_planner_type planner;
    do {
        planner = (throng_planner_type)draw_choice(d, tg_planner_names);
    } while (!tg_planner_has(planner, d->dims == 3 ? TG_PLANS_3D : TG_PLANS_FLAT) ||
             (d->has_costs && !tg_planner_has(planner, TG_WEIGHS_COSTS)));
    add_text(&d->yaml, "planner: %s, ", tg_planner_names[planner]);
    if (tg_planner_has(planner, TG_TAKES_HEURISTIC)) {
        add_text(&d->yaml, "heuristic: %s, ",
                 tg_heuristic_names[draw_choice(d, tg_heuristic_names)]);
    }
    if (d->dims == 3 && one_in(d, 3)) {
        const uint32_t most = d->extreme && one_in(d, 8) ? TG_MAX_WINDOW : 14;
        add_text(&d->yaml, "window: {size: %u, ", from_to(d, 3, most));
        add_value(d, "cell", 0, 0.3, 4, TG_MAX_SIGHT);
        add_text(&d->yaml, "}, ");
    }
}

/* Threads share out work only where there are hundreds. */
static uint32_t draw_count(draft *d) {
    if (d->open || one_in(d, 6 * d->groups)) {
        return below(&d->random, !d->open && one_in(d, 6) ? 900 : 300);
    }
    return below(&d->random, 3 + 120 / d->groups);
}

static void add_group(draft *d, uint32_t group) {
    const uint32_t count = draw_count(d);
    d->npcs += count;
    d->counts[group] = count;
    add_text(&d->yaml, "  g%u: {kind: k%u, count: %u, ", group, group % d->kinds, count);
    if (!one_in(d, 5)) {
        add_text(&d->yaml, "team: t%u, ", one_in(d, 4) ? 0 : group % d->teams);
    }
    if (!one_in(d, 6)) {
        add_goal(d, "goal", count, true);
    }
    if (one_in(d, 4)) {
        add_costs(d);
    }
    if (one_in(d, 3)) {
        add_text(&d->yaml, "if_cut_off: approach, ");
    }
    if (one_in(d, 2)) {
        add_text(&d->yaml, "route: ");
        add_points(d, from_to(d, 1, 4));
        add_text(&d->yaml, ", ");
    }
    if (one_in(d, 4)) {
        add_text(&d->yaml, "leaders: %u, ", from_to(d, 1, 3));
    }
    if (one_in(d, 4)) {
        add_value(d, "facing", -360, -360, 360, 360);
    }
    if (one_in(d, 3)) {
        add_value(d, "congestion", 0, 0.1, 4, 16);
    }
    add_planner(d);
    add_text(&d->yaml, "spawn: ");
    add_spawn(d, d->tight[group]);
    add_text(&d->yaml, "}\n");
}

void add_groups(draft *d) {
    add_text(&d->yaml, "groups:\n");
    for (uint32_t group = 0; group < d->groups; group++) {
        add_group(d, group);
    }
}

static void add_order(draft *d) {
    const uint32_t first = below(&d->random, d->groups);
    const uint32_t second = below(&d->random, d->groups);
    add_text(&d->yaml, "order: [g%u, g%u], queue: %d, ", first, second, one_in(d, 2));
    add_goal(d, "to", d->counts[first] + d->counts[second], true);
    if (one_in(d, 2)) {
        add_value(d, "facing", -360, -360, 360, 360);
    }
}

static void add_cost_change(draft *d) {
    add_costs(d);
    if (one_in(d, 2)) {
        add_text(&d->yaml, "for: g%u", below(&d->random, d->groups));
    }
}

static void add_event(draft *d, throng_event_type type) {
    add_text(&d->yaml, "  - {at: %.4f, ", between(&d->random, 0, 50) / d->rate);
    if (one_in(d, 2)) {
        const double ticks = d->extreme && one_in(d, 8) ? 1 : between(&d->random, 8, 30);
        add_text(&d->yaml, "every: %.4f, ", ticks / d->rate);
        if (ticks == 1 || one_in(d, 3)) {
            add_text(&d->yaml, "times: %u, ", from_to(d, 1, 5));
        }
    }
    if (tg_event_has(type, TG_EVENT_ORDERS | TG_EVENT_ON_COSTS)) {
        (d->has_costs && tg_event_has(type, TG_EVENT_ON_COSTS) ? add_cost_change : add_order)(d);
        add_text(&d->yaml, "}\n");
        return;
    }
    add_text(&d->yaml, "%s: ", tg_event_names[type]);
    if (tg_event_has(type, TG_EVENT_ON_CELLS)) {
        add_area(d);
    } else if (tg_event_has(type, TG_EVENT_ON_SIGNAL)) {
        add_text(&d->yaml, "%s", one_in(d, 2) ? "alarm" : "other");
    } else {
        add_text(&d->yaml, "g%u", below(&d->random, d->groups));
    }
    if (tg_event_has(type, TG_EVENT_TAKES_COUNT)) {
        add_text(&d->yaml, ", count: %u", below(&d->random, 16));
    }
    if (tg_event_has(type, TG_EVENT_NEEDS_TO)) {
        add_text(&d->yaml, ", to: ");
        add_spawn(d, false);
    }
    add_text(&d->yaml, "}\n");
}

void add_events(draft *d) {
    add_text(&d->yaml, "events:\n");
    for (uint32_t i = below(&d->random, 9); i > 0; i--) {
        add_event(d, (throng_event_type)draw_choice(d, tg_event_names));
    }
}
