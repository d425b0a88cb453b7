/* The strike pass: fires the weapons that have values, effects, flight, splash or push, and lands
 * the shots that the host sends back at the end of their flight. */
#ifndef RULES_BEHAVIOUR_STRIKE_H
#define RULES_BEHAVIOUR_STRIKE_H

#include "rules/behaviour/share.h"
#include "rules/core/report.h"
#include "rules/core/store.h"
#include "rules/decide/search.h"
#include "rules/move/chase.h"
#include "rules/move/weapon.h"

/* The host hears of a shot only after so many ticks. A shorter flight is none. */
#define LEAST_FLIGHT 2

/* clang-format off */
#define FROM_LANDINGS(a, b, c, d) q = READ(commands, at++); SPREAD(a, b, c, d)
LOADER_AT(load_shot, Shot, SHOT_QUADS, FROM_LANDINGS, index)
/* clang-format on */

/* A shot at the end of its way. */
STRUCT(Blow) {
    Subject by;
    Agent agent;
    Weapon weapon;
    Vec from, to;
    int body; /* that it is sure to hit, or -1 */
};

RULE void hit_with(Env env, Effect effect, int slot, Wide value) {
    if (effect.target == DEAL_DAMAGE || effect.target == ADD_TO_HEALTH) {
        bool heals = is_negative(value) == (effect.target == DEAL_DAMAGE);
        deal(env, heals ? HEALING_SUM(slot) : DAMAGE_SUM(slot), health_units(magnitude(value)));
    } else if (effect.target == ADD_TO_HIT) {
        ADD_TO_TALLY(hits, slot * PARAM(hit_stride) + effect.index, value)
    }
}

RULE void report_hit(Env env, Agent agent, Vec place, int victim) {
    if (any_of(PARAM(muted_events), EVENT_HIT)) {
        return;
    }
    int room = PARAM(hit_room) - COUNT_UP(reports, z, 1);
    int address = room > 0 ? address_of(agent.group, REPORT_HIT) : address_of(0, REPORT_OVERFLOW);
    if (room >= 0) {
        report_more(env, event_at(env, address, agent, EVENT_HIT, place), room > 0 ? Hit_quads : 1,
                    quad(victim, agent.id, 0, 0));
    }
}

RULE void hit_body(Env env, Blow blow, int body) {
    Vec place = position_of(load_place(env, body));
    SocialTraits victim = load_social_traits(env, body);
    Subject me = blow.by;
    me.other = victim.slot;
    me.key = stir(me.key, victim.id);
    int at = blow.weapon.hitting;
    do {
        Effect effect = as_effect(CODE(at));
        Wide value = run_program(env, me, effect.program).value;
        hit_with(env, effect, victim.slot, value);
        add_to_shared(env, effect, place, value);
        at = effect.next;
    } while (at != 0);
    int impact = 4 * victim.slot * PARAM(hit_stride);
    if (blow.weapon.push > 0) {
        Vec outward = blow.weapon.splash > 0 ? sub(place, blow.to) : zero();
        outward = widest(outward) > 0 ? outward : sub(blow.to, blow.from);
        Vec push = stretch(direction_of(outward), blow.weapon.push);
        ATOMIC_ADD(hits, impact, push.x);
        ATOMIC_ADD(hits, impact + 1, push.y);
        ATOMIC_ADD(hits, impact + 2, z_of(push));
    }
    ATOMIC_MAX(hits, impact + 3, 1);
    report_hit(env, blow.agent, place, victim.id);
}

/* How a search around the end of a shot stands. */
STRUCT(Blast) {
    int work;            /* that is left */
    int range, id, body; /* of the nearest */
};

/* A bin is taken whole or not at all, so that the order of its bodies does not matter. */
RULE Blast strike_bin(Env env, Blow blow, Search search, Grid grid, Bin bin, Blast blast) {
    int body = bin.first;
    blast.work--;
    if (bin.count == 0 || bin.count > divide(max(blast.work, 0), blow.weapon.work)) {
        return blast;
    }
    do {
        Place place = load_place(env, body);
        SocialTraits traits = load_social_traits(env, body);
        int apart = measure(sub(position_of(place), blow.to)).size;
        int range = max(apart - radius_of(place), 0);
        bool struck = range <= min(blow.weapon.splash, grid.most_range) &&
                      range > grid.least_range && traits.id != blow.agent.id &&
                      is_sought(env, search, place, traits);
        blast.work -= struck ? blow.weapon.work : 1;
        if (struck && blow.weapon.splash > 0) {
            hit_body(env, blow, body);
        } else if (struck &&
                   (apart < blast.range || (apart == blast.range && traits.id < blast.id))) {
            blast.range = apart;
            blast.id = traits.id;
            blast.body = body;
        }
    } while (++body < bin.first + bin.count);
    return blast;
}

/* The nearest bins first. */
RULE Blast strike_grid(Env env, Blow blow, Search search, int index, Grid grid, Blast blast) {
    Span span =
        span_around(env, grid, blow.to, min(blow.weapon.splash, grid.most_range) + grid.radius);
    Vec centre = bin_at(env, grid, blow.to);
    int rings = max(widest(sub(span.high, centre)), widest(sub(span.low, centre)));
    int ring = 0;
    int teams = search.teams & grid.teams;
    Vec bin = centre;
    Span part = span_to_ring(span, centre, ring);
    do {
        if (widest(sub(bin, centre)) == ring) {
            int team = teams < 0 ? 31 : top_bit(teams);
            teams ^= shift_left(1, team);
            Grid own = grid;
            own.first_bin += team * grid.bins;
            blast =
                strike_bin(env, blow, search, grid, find_bin(env, index + team, own, bin), blast);
        } else {
            bin.x = centre.x + ring - 1;
            teams = 0;
        }
        if (teams == 0) {
            teams = search.teams & grid.teams;
            bin = next_bin(part, bin);
        }
        if (!is_in_span(part, bin)) {
            part = span_to_ring(span, centre, ++ring);
            bin = part.low;
        }
    } while (ring <= rings && blast.work > 0);
    return blast;
}

/* With splash it hits all its targets within that. Without, it hits the nearest that is there. */
RULE void land(Env env, Blow blow) {
    Search search =
        search_for(env, blow.agent.group, sense_of(env, blow.agent.group, blow.by.row, -1));
    Blast blast;
    blast.work = STRIKE_WORK;
    blast.range = NEVER;
    blast.id = 0;
    blast.body = blow.weapon.splash > 0 ? -1 : blow.body;
    int index = search.chain;
    if (index >= 0 && blast.body < 0) {
        do {
            Grid grid = load_social_grid(env, index);
            if ((search.teams & grid.teams) != 0 && blow.weapon.splash > grid.least_range) {
                blast = strike_grid(env, blow, search, index, grid, blast);
            }
            index = grid.next;
        } while (index >= 0);
    }
    if (blast.body >= 0) {
        hit_body(env, blow, blast.body);
    }
}

RULE bool is_in_reach(Env env, Npc npc, Blow blow, int distance) {
    Kind kind = load_kind(env, blow.agent.group);
    Vec toward = direction_of(sub(blow.to, blow.from));
    int receding = max(along(unpack(load_social_traits(env, blow.body).velocity), toward), 0);
    return distance <= weapon_reach(env, blow.weapon.range, kind.radius,
                                    along(velocity_of(npc), toward),
                                    any_of(kind.flags, KIND_FLIES) ? 0 : receding);
}

#define WRITE_SHOT_QUAD(a, b, c, d) WRITE(reports, at++, quad(shot.a, shot.b, shot.c, shot.d));

/* Gives the quad of the reports at which the values that it carries go. */
RULE int launch(Env env, Blow blow, int ticks) {
    Shot shot;
    shot.address = address_of(0, REPORT_SHOT);
    shot.id = blow.agent.id;
    shot.group = blow.agent.group;
    shot.state = blow.by.row - load_kind(env, blow.agent.group).first_row;
    shot.x = blow.to.x;
    shot.y = blow.to.y;
    shot.z = z_of(blow.to);
    shot.from_x = blow.from.x;
    shot.from_y = blow.from.y;
    shot.from_z = z_of(blow.from);
    shot.fired = PARAM(tick);
    shot.lands = PARAM(tick) + ticks;
    int at = reserve_report(env, FLYING_SHOT_QUADS);
    SHOT_QUADS(WRITE_SHOT_QUAD)
    for (int i = 0; i < MOST_CARRIED / 2; i++) {
        WRITE(reports, at + i, quad(0, 0, 0, 0));
    }
    return at;
}

/* Starts its cooldown. Gives whether the shot lands in this tick. */
RULE bool let_fly(Env env, Blow blow) {
    int step = max(blow.weapon.step, 1);
    int way = blow.weapon.step > 0 ? measure(sub(blow.to, blow.from)).size : 0;
    int ticks = divide(way + (step >> 1), step);
    int carried = 0;
    if (ticks >= LEAST_FLIGHT) {
        carried = launch(env, blow, ticks);
    }
    int at = blow.weapon.firing;
    Wide last = whole(0);
    do {
        Effect effect = as_effect(CODE(at));
        Wide value = run_program(env, blow.by, effect.program).value;
        if (effect.target == SET_COOLDOWN) {
            Wide subticks =
                in_units(kept_within(value, whole(0), whole(1000000)), PARAM(tick_rate) * SUBTICKS);
            int cooldown = low_of(shifted_down(subticks, top_bit(SUBTICKS)));
            WRITE_WORD(extras, COOLDOWN_TICKS(blow.by.slot), cooldown);
            WRITE_WORD(extras, COOLDOWN_SUBTICKS(blow.by.slot),
                       cooldown > 0 ? low_of(subticks) & (SUBTICKS - 1) : 0);
        } else if (carried != 0) {
            Quad pair = any_of(effect.index, 1) ? pair_of(last, value) : pair_of(value, whole(0));
            WRITE(reports, carried + (effect.index >> 1), pair);
            last = value;
        }
        at = effect.next;
    } while (at != 0);
    return carried == 0;
}

/* Gives the blow of the NPC in a slot, whose `body` is -1 unless that lands in this tick. */
RULE Blow take_aim(Env env, int slot) {
    Npc old = load_npc(env, slot);
    Senses senses = load_senses(env, slot);
    Place place = load_place(env, max(senses.enemy_body, 0));
    Blow blow;
    blow.agent = read_agent(env, slot);
    blow.by = subject_of(slot, blow.agent, old);
    int weapon = load_behaviour(env, blow.by.row).weapon;
    blow.weapon = load_weapon(env, weapon);
    blow.from = position_of(old);
    blow.to = position_of(place);
    blow.body = senses.enemy_body;
    blow.by.other = blow.body >= 0 ? load_social_traits(env, max(blow.body, 0)).slot : slot;
    int lag = lag_of_shot(env, old.flags, old.shot_tick, READ_WORD(extras, COOLDOWN_TICKS(slot)),
                          READ_WORD(extras, COOLDOWN_SUBTICKS(slot)));
    bool fires = weapon != 0 && blow.body >= 0 && old.health > 0 && lag >= 0 &&
                 is_target(env, blow.agent, load_state(env, blow.by.row).target, place) &&
                 is_in_reach(env, old, blow, senses.enemy_distance);
    if (fires) {
        Npc npc = old;
        npc.flags = with_shot_lag(npc.flags, lag);
        npc.shot_tick = PARAM(tick);
        store_body(env, slot, npc, old);
        deal(env, DAMAGE_SUM(slot), blow.weapon.self_damage);
        fires = let_fly(env, blow);
    }
    blow.body = fires ? blow.body : -1;
    return blow;
}

RULE Blow come_down(Env env, int at) {
    Shot shot = load_shot(env, at);
    int row = load_kind(env, shot.group).first_row + shot.state;
    Blow blow;
    blow.agent = as_agent(quad(state_word(row, 0, shot.state), 0, shot.id, shot.group));
    blow.by = subject_of(0, blow.agent, load_npc(env, 0));
    blow.by.key = stir(shot.id, shot.fired);
    blow.by.carried = at + Shot_quads;
    blow.weapon = load_weapon(env, load_behaviour(env, row).weapon);
    blow.from = vec(shot.from_x, shot.from_y, shot.from_z);
    blow.to = position_of(shot);
    blow.body = -1;
    return blow;
}

/* The first invocations are for the slots, and the rest for the shots that land. */
RULE void strike_pass(Env env, int index) {
    bool flown = index >= PARAM(slot_count);
    Blow blow;
    if (flown) {
        blow = come_down(env, (index - PARAM(slot_count)) * FLYING_SHOT_QUADS);
    } else {
        blow = take_aim(env, index);
    }
    if (flown || blow.body >= 0) {
        land(env, blow);
    }
}

#endif
