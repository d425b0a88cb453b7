/* The sense pass: what each NPC sees of its enemies and its allies. */
#ifndef RULES_DECIDE_SENSE_H
#define RULES_DECIDE_SENSE_H

#include "rules/decide/glance.h"

RULE Watcher watcher_of(Env env, Npc npc, Agent agent, Sense sense) {
    Watcher me;
    me.position = position_of(npc);
    me.heading = direction_of(unpack(npc.heading));
    me.id = agent.id;
    me.sight = sense.range;
    me.cone = load_kind(env, agent.group).cone;
    return me;
}

/* `tests` says what it counts. */
RULE Senses look_around(Env env, Npc npc, Agent agent, Sense sense, int tests) {
    Kind kind = load_kind(env, agent.group);
    Watcher me = watcher_of(env, npc, agent, sense);
    Search enemies = search_for(env, agent.group, sense);
    enemies.counts = any_of(tests, CONDITION_COUNTS_ENEMIES);
    Sighting best = SEARCH(watch_through_walls)(env, me, enemies);
    Senses senses;
    senses.enemies = enemies.counts ? best.count : min(best.count, 1);
    senses.allies = 0;
    if (any_of(tests, CONDITION_COUNTS_ALLIES) && kind.sight > 0) {
        Watcher ally = me;
        ally.sight = kind.sight;
        Search allies = search_for(env, agent.group, as_sense(quad(WHO_ALLIES, 0, 0, 0)));
        senses.allies = SEARCH(watch_through_walls)(env, ally, allies).count;
    }
    /* The nearest is usually in full view, and then no other line is traced. */
    if (best.body >= 0) {
        Vec toward = direction_of(sub(position_of(load_place(env, best.body)), me.position));
        if (!is_clear(env, PLANE_CLEARANCE, me.position, stretch(toward, best.range))) {
            enemies.counts = false;
            best = watch(env, me, enemies, true);
        }
    }
    senses.enemy_distance = best.range;
    senses.enemy_body = best.body;
    return senses;
}

/* The target of its order comes before any who are nearer, if it is sought and in view. */
RULE Senses prefer_target(Env env, Npc npc, Agent agent, Sense sense, Senses senses) {
    int body = social_body_in_slot(env, npc.quarry);
    if (body < 0 || body == senses.enemy_body) {
        return senses;
    }
    Place place = load_place(env, body);
    Search search = search_for(env, agent.group, sense);
    int team = load_kind(env, group_of(place)).team;
    bool of_teams =
        search.group >= 0 || any_of(search.teams, team < 0 ? PARAM(teamless) : shift_left(1, team));
    Grid all_ranges = load_social_grid(env, max(search.chain, 0));
    all_ranges.least_range = -1;
    all_ranges.most_range = NEVER;
    Sighting seen = watch_body(env, watcher_of(env, npc, agent, sense), search, true, all_ranges,
                               body, 1, nothing_seen(), nothing_seen());
    if (of_teams && seen.body >= 0) {
        senses.enemy_distance = seen.range;
        senses.enemy_body = body;
    }
    return senses;
}

/* The first invocations are for each slot's targets, and the rest for its senses. */
RULE void sense_pass(Env env, int index) {
    int number = HAS(FEATURE_SENSES) ? divide(index, PARAM(slot_count)) : 0;
    int slot = index - number * PARAM(slot_count);
    Npc npc = load_npc(env, slot);
    Agent agent = read_agent(env, slot);
    State state = load_state(env, row_of(agent));
    Sense sense = sense_of(env, agent.group, row_of(agent), number - 1);
    bool wanted = has_body(state) || state.condition_count > 0 || state.tests != 0;
    int tests = state.tests;
    if (HAS(FEATURE_SENSES) && number > 0) {
        int sensing = load_behaviour(env, row_of(agent)).sensing >> (number - 1);
        wanted = any_of(sensing, 1);
        tests = any_of(sensing, 1 << MOST_SENSES) ? CONDITION_COUNTS_ENEMIES : 0;
    }
    Quad senses = quad(NEVER, -1, 0, 0);
    if (any_of(npc.flags, NPC_PRESENT) && sense.range > 0 && wanted && !is_on_link(npc)) {
        Senses seen = look_around(env, npc, agent, sense, tests);
        if (has_bid(npc, BID_AFTER) && number == 0 && npc.quarry >= 0 && state.goal == 0 &&
            seen.enemies > 0) {
            seen = prefer_target(env, npc, agent, sense, seen);
        }
        senses = senses_quad(seen);
    }
    WRITE(sensed, number * PARAM(slot_room) + slot, senses);
}

#endif
