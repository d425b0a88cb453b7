/* The affect pass: carries out an NPC's transition and rates, and the hits that it has taken. No
 * value sees any of that before the next tick. */
#ifndef RULES_BEHAVIOUR_AFFECT_H
#define RULES_BEHAVIOUR_AFFECT_H

#include "rules/behaviour/climb.h"
#include "rules/behaviour/share.h"
#include "rules/core/report.h"
#include "rules/core/store.h"
#include "rules/value/thrown.h"

/* What its effects have made of it, but for its columns. */
STRUCT(Outcome) {
    Wide health;
    bool heals; /* some effect was on its health */
    int pace;
};

/* `rated` is for the effects of a state, which do not raise the dead. */
RULE Outcome with_effect(Outcome outcome, int target, Wide value, bool rated, int health) {
    if (target == SET_HEALTH || (target == ADD_TO_HEALTH && (!rated || health > 0))) {
        outcome.health = target == SET_HEALTH ? value : saturated(plus(outcome.health, value));
        outcome.heals = true;
    } else if (target == SET_PACE) {
        outcome.pace = low_of(in_units(kept_within(value, whole(0), whole(1)), UNIT));
    }
    return outcome;
}

RULE void set_health(Env env, int slot, Agent agent, Wide value, int most) {
    Npc old = load_npc(env, slot);
    Npc npc = old;
    value = kept_within(value, whole(0), health_value(most));
    npc.health = health_units(value);
    WRITE_WORD(extras, HEALTH_REST(slot),
               npc.health > 0 ? low_of(minus(value, health_value(npc.health))) : 0);
    if (npc.health > 0 && any_of(npc.flags, NPC_DEAD)) {
        npc.flags &= ~NPC_DEAD;
        report_event(env,
                     event_at(env, address_of(slot, REPORT_REVIVED), agent, 0, position_of(npc)));
    }
    store_body(env, slot, npc, old);
}

/* `hit` is which of the slot's quads of `hits` adds to it, or 0. */
RULE Wide next_value(Env env, int slot, Wide value, Wide step, int hit) {
    if (HAS(FEATURE_STRIKES) && hit != 0) {
        value = with_tally(value, as_tally(READ(hits, slot * PARAM(hit_stride) + hit)));
    }
    return plus(value, step);
}

/* Gives a quad of its variables their rates and hits, and keeps them to their bounds. */
RULE void store_pair(Env env, int slot, int pairs, int index, Quad values, bool rated, bool hit) {
    int at = pairs + index * PAIR_QUADS;
    Quad steps = rated ? CODE(at + PAIR_STEPS) : quad(0, 0, 0, 0);
    Quad least = CODE(at + PAIR_LEAST);
    Quad most = CODE(at + PAIR_MOST);
    Quad hits = HAS(FEATURE_STRIKES) && hit ? CODE(at + PAIR_HITS) : quad(0, 0, 0, 0);
    Wide first = kept_within(next_value(env, slot, first_of(values), first_of(steps), hits.x),
                             first_of(least), first_of(most));
    Wide second = kept_within(next_value(env, slot, second_of(values), second_of(steps), hits.y),
                              second_of(least), second_of(most));
    WRITE(variables, slot * PARAM(variable_stride) + index, pair_of(first, second));
}

/* For one that has no effects in this tick. */
RULE void apply_rates(Env env, int slot, Behaviour behaviour, bool hit) {
    int index = 0;
    do {
        Quad values = READ(variables, slot * PARAM(variable_stride) + index);
        store_pair(env, slot, behaviour.pairs, index, values, true, hit);
    } while (++index < behaviour.pair_count);
}

/* Those of its transition, and then those of its state. One that becomes another gets the columns
 * of its new kind here, but no rates, and joins its new group at the end of the tick. Gives its
 * pace. */
RULE int apply_effects(Env env, int slot, Agent agent, Transition taken, bool hit) {
    Behaviour behaviour = load_behaviour(env, row_of(agent));
    Subject me = subject_of(slot, agent, load_npc(env, slot));
    Wide columns[MOST_COLUMNS];
    for (int index = 0; index < 2 * PARAM(variable_stride); index++) {
        columns[index] = load_column(env, slot, index);
    }
    int rest = READ_WORD(extras, HEALTH_REST(slot));
    Outcome outcome;
    outcome.health = plus(health_value(me.health), wide(rest, rest >> 31));
    outcome.heals = false;
    outcome.pace = load_state(env, row_of(agent)).pace;
    bool becomes = HAS(FEATURE_BECOME) && taken.group >= 0;
    int rates = becomes ? 0 : behaviour.effects;
    bool rated = taken.effects == 0;
    int at = rated ? rates : taken.effects;
    int left_at = as_finding(READ(worked, slot)).entered_tick;
    do {
        Effect effect = as_effect(CODE(at));
        me.entered_tick = rated ? agent.entered_tick : left_at;
        Wide value = run_program(env, me, effect.program).value;
        if (effect.target == SET_COLUMN || effect.target == ADD_TO_COLUMN) {
            Wide before = effect.target == SET_COLUMN ? whole(0) : columns[effect.index];
            columns[effect.index] = saturated(plus(before, value));
        }
        outcome = with_effect(outcome, effect.target, value, rated, me.health);
        add_to_shared(env, effect, me.position, value);
        at = effect.next != 0 || rated ? effect.next : rates;
        rated = rated || effect.next == 0;
    } while (at != 0);
    if (outcome.heals) {
        set_health(env, slot, agent, outcome.health,
                   load_kind(env, becomes ? taken.group : agent.group).health);
    }
    behaviour = load_behaviour(env, becomes ? taken.row : row_of(agent));
    for (int index = 0; index < behaviour.pair_count; index++) {
        int first = 2 * index;
        store_pair(env, slot, behaviour.pairs, index, pair_of(columns[first], columns[first + 1]),
                   !becomes, hit);
    }
    return outcome.pace;
}

RULE Wish wish_of(Env env, int slot, Agent agent, int pace) {
    Behaviour behaviour = load_behaviour(env, row_of(agent));
    int does = load_state(env, row_of(agent)).does;
    Wish wish = as_wish(quad(pace, 0, load_kind(env, agent.group).weapon_range, 0));
    if (HAS(FEATURE_STRIKES) && behaviour.weapon != 0) {
        wish.weapon_range = load_weapon(env, behaviour.weapon).range;
    }
    if (any_of(does, ACTION_CLIMBS)) {
        wish.direction =
            pack(way_up(env, wall_plane_of(load_kind(env, agent.group)), behaviour,
                        position_of(load_npc(env, slot)), any_of(does, ACTION_DESCENDS)));
    }
    return wish;
}

RULE void affect_pass(Env env, int slot) {
    Agent agent = read_agent(env, slot);
    if (agent.state == 0) {
        return;
    }
    Behaviour behaviour = load_behaviour(env, row_of(agent));
    State state = load_state(env, row_of(agent));
    Impact impact =
        as_impact(HAS(FEATURE_STRIKES) ? READ(hits, slot * PARAM(hit_stride)) : quad(0, 0, 0, 0));
    Transition taken;
    taken.effects = 0;
    taken.group = -1;
    taken.row = -1;
    if (HAS(FEATURE_EFFECTS) && rule_in(agent.state) != 0) {
        taken = transition_of(env, previous_row(env, agent), rule_in(agent.state));
        /* One that is leaving becomes nothing. */
        taken.effects = taken.group >= 0 && any_of(state.does, ACTION_LEAVES) ? 0 : taken.effects;
        taken.group = taken.effects == 0 ? -1 : taken.group;
    }
    int pace = state.pace;
    if (HAS(FEATURE_EFFECTS) && (taken.effects | behaviour.effects) != 0) {
        pace = apply_effects(env, slot, agent, taken, impact.landed != 0);
    } else if (behaviour.pair_count > 0) {
        apply_rates(env, slot, behaviour, impact.landed != 0);
    }
    if (HAS(FEATURE_STRIKES) && impact.landed != 0) {
        throw_by(env, slot, position_of(impact));
        for (int index = 0; index < PARAM(hit_stride); index++) {
            WRITE(hits, slot * PARAM(hit_stride) + index, quad(0, 0, 0, 0));
        }
    }
    if (HAS(FEATURE_EFFECTS) && any_of(state.does, ACTION_COMPUTED)) {
        WRITE(worked, slot, wish_quad(wish_of(env, slot, agent, pace)));
    }
}

#endif
