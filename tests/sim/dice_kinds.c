/* Draws a scenario's kinds, with their states. */
#include "sim/dice_draft.h"

static void add_transitions(draft *d, uint32_t count, uint32_t states) {
    static const char *const conditions[] = {"health <= 0",
                                             "health < 2",
                                             "enemy_distance < 4",
                                             "enemy_distance >= 6",
                                             "enemies > 1",
                                             "allies >= 3",
                                             "time_in_state > 0.5",
                                             "layer.heat > 100",
                                             "arrived",
                                             "in_zone z1",
                                             "not in_zone z0",
                                             "signal alarm",
                                             "not signal other",
                                             "chance 0.7",
                                             "enemies == 0",
                                             "time_in_state > 2",
                                             "allies != 1",
                                             "always",
                                             "ordered",
                                             "not ordered",
                                             "cut_off"};
    add_text(&d->yaml, "transitions: [");
    for (uint32_t i = 0; i < count; i++) {
        const bool becomes = d->behaves && one_in(d, 8);
        add_text(&d->yaml, "{when: [");
        if (d->behaves && one_in(d, 2)) {
            add_comparison(d);
        } else {
            add_text(&d->yaml, "%s", ONE_OF(d, conditions));
        }
        if (!becomes && one_in(d, 2)) {
            add_text(&d->yaml, ", %s", ONE_OF(d, conditions));
        }
        add_text(&d->yaml, "], ");
        const bool affects = d->behaves && one_in(d, 2);
        if (affects) {
            add_effects(d);
        }
        if (becomes) {
            add_text(&d->yaml, "become: g%u, ", below(&d->random, d->groups));
            add_text(&d->yaml, "%s", one_in(d, 2) ? "to: s0" : "");
        } else if (!affects || !one_in(d, 3)) {
            add_text(&d->yaml, "to: s%u", below(&d->random, states));
        }
        add_text(&d->yaml, "}, ");
    }
    add_text(&d->yaml, "]");
}

/* Only a last state may have no body, so that most NPCs last for a while. */
static throng_action draw_action(draft *d, bool may_end) {
    if (d->open && !one_in(d, 4)) {
        return one_in(d, 4) ? THRONG_DO_IDLE : THRONG_DO_GOTO;
    }
    if (one_in(d, 3)) {
        return one_in(d, 3) ? THRONG_DO_ATTACK : THRONG_DO_GOTO;
    }
    throng_action action;
    do {
        action = (throng_action)draw_choice(d, tg_action_names);
    } while (
        (any_of(tg_action_flags(action), ACTION_CLIMBS) && !d->behaves) ||
        (any_of(tg_action_flags(action), ACTION_BODILESS) ? !may_end : may_end && one_in(d, 2)));
    return action;
}

static void add_pace_and_target(draft *d) {
    if (one_in(d, 4)) {
        add_value(d, "speed", 0, 0.2, 1, 1);
    }
    if (one_in(d, 6)) {
        add_text(&d->yaml, "target: g%u, ", below(&d->random, d->groups));
    }
}

static void add_state(draft *d, uint32_t state, uint32_t states) {
    const throng_action action = draw_action(d, state > 0 && state + 1 == states);
    add_text(&d->yaml, "      s%u: {do: %s, ", state, tg_action_names[action]);
    if (one_in(d, 4)) {
        add_goal(d, "goal", 0, false);
    }
    if (any_of(tg_action_flags(action), ACTION_CLIMBS)) {
        add_text(&d->yaml, "layer: %s, ", one_in(d, 2) ? "scent" : "heat");
    }
    if (d->behaves && !one_in(d, 4)) {
        add_state_behaviour(d, state);
    } else {
        add_pace_and_target(d);
    }
    if (one_in(d, 8)) {
        add_value(d, "mass", 0, 0.1, 30, TG_MAX_MASS);
    }
    add_text(&d->yaml, "%s", one_in(d, 6) ? "signal: other, " : "");
    add_transitions(d, from_to(d, 0, 3), states);
    add_text(&d->yaml, "},\n");
}

static void add_states(draft *d) {
    const uint32_t states = from_to(d, 1, 5);
    if (one_in(d, 4)) {
        add_text(&d->yaml, "initial: s%u, ", below(&d->random, states));
    }
    add_transitions(d, one_in(d, 3) ? from_to(d, 1, 2) : 0, states);
    add_text(&d->yaml, ",\n    states: {\n");
    for (uint32_t state = 0; state < states; state++) {
        add_state(d, state, states);
    }
    add_text(&d->yaml, "    }");
}

static void add_motion(draft *d, bool building) {
    add_value(d, "radius", 0.01, 0.15, 0.9, building ? TG_MAX_RADIUS : TG_MAX_MOVING_RADIUS);
    if (building) {
        add_text(&d->yaml, "speed: 0, ");
        return;
    }
    const double speed = add_value(d, "speed", 0.001, 1, 12, TG_MAX_STEP * d->rate);
    const bool flies = one_in(d, d->dims == 3 ? 2 : d->has_costs ? 3 : 6);
    if (flies) {
        add_value(d, "min_speed", 0.001, speed / 10, speed, speed);
    }
    if (one_in(d, 4) != flies) {
        add_value(d, "acceleration", 0.001, 2, 40, 1000000);
    }
    if (one_in(d, 4)) {
        add_value(d, "mass", 0, 0.1, 30, TG_MAX_MASS);
    }
    if (one_in(d, 5)) {
        add_value(d, "headway", 0, 0.2, 1.5, 10);
    }
}

static void add_senses(draft *d) {
    if (!d->open || one_in(d, 6)) {
        add_value(d, "sight", 0, 2, 12, TG_MAX_SIGHT);
    }
    if (one_in(d, 3)) {
        add_value(d, "fov", 0, 10, 350, 360);
    }
    if (d->behaves && one_in(d, 2)) {
        add_text(&d->yaml, "\n    weapon: {");
        add_weapon_behaviour(d);
        add_text(&d->yaml, "}, ");
    } else if (!one_in(d, 4)) {
        add_text(&d->yaml, "\n    weapon: {");
        add_value(d, "damage", 0, 0.1, 2, TG_MAX_HEALTH);
        add_value(d, "range", 0, 0.5, 6, TG_MAX_SIGHT);
        add_value(d, "cooldown", 0, 0.1, 1, TG_MAX_SECONDS);
        add_value(d, "self_damage", 0, 0, 0.1, TG_MAX_HEALTH);
        add_text(&d->yaml, "}, ");
    }
    if (one_in(d, 3)) {
        add_text(&d->yaml, "\n    flock: {");
        add_value(d, "range", 0.001, 1, 6, TG_MAX_SIGHT);
        add_value(d, "separation", 0, 0.5, 3, 100);
        add_value(d, "cohesion", 0, 0.5, 3, 100);
        add_value(d, "alignment", 0, 0.5, 3, 100);
        add_text(&d->yaml, "}, ");
    }
}

void add_kinds(draft *d) {
    add_text(&d->yaml, "kinds:\n");
    for (uint32_t kind = 0; kind < d->kinds; kind++) {
        add_text(&d->yaml, "  k%u: {", kind);
        add_motion(d, kind % 3 == 2 && one_in(d, 3));
        add_value(d, "health", 0.001, 1, 5, TG_MAX_HEALTH);
        add_text(&d->yaml, "obstacle: %d, ", one_in(d, 6));
        add_text(&d->yaml, "fragile: %d, ", one_in(d, 6));
        add_senses(d);
        if (one_in(d, 4)) {
            add_costs(d);
        }
        if (d->behaves) {
            add_kind_behaviour(d, kind);
        }
        add_text(&d->yaml, "\n    ");
        add_states(d);
        add_text(&d->yaml, "}\n");
    }
}
