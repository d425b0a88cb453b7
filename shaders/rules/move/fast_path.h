/* Most NPCs stand, walk on along their way, or close on an enemy. Such a move has no loop, and what
 * it reads can be fetched first, so rules that are built with FAST give the same in vector lanes.
 *
 * Nothing is on this path until it says so: an action, a goal, a mode or a feature by its flag in
 * rules/schema, and a stage by its row in move.h. */
#ifndef RULES_MOVE_FAST_PATH_H
#define RULES_MOVE_FAST_PATH_H

#include "rules/move/move.h"

RULE int features_used(Env env, SELF) {
    return self.kind.features | (PARAM(features) & ~GROUP_FEATURES);
}

/* Whether it may be moved together with others at all. */
RULE bool fits_in_lane(Env env, SELF) {
    return stays(REF(self)) && !any_of(features_used(env, REF(self)), ~LANE_FEATURES);
}

RULE bool has_fast_wishes(Env env, SELF) {
    int idle_bits = BID_ORDERED | (any_of(self.npc.flags, NPC_ARRIVED) ? BID_FACING : 0);
    return !any_of(features_used(env, REF(self)), ~FAST_FEATURES) &&
           any_of(self.state.does, ACTION_FAST) && any_of(self.goal.flags, GOAL_FAST) &&
           is_among(mode_of(self.npc.flags), FAST_MODES) && self.npc.quarry == -1 &&
           !any_of(self.npc.leg, BID_ALL & ~idle_bits);
}

/* All that FETCHED stands for. */
RULE void fetch_way(Env env, SELF) {
    int mode = mode_of(self.npc.flags);
    Vec node = nearest_node(position_of(self.npc), node_origin(self.kind));
    if (HAS(FEATURE_FIELDS) && mode == MODE_FIELD) {
        self.fetched.way.x = field_word(env, self.npc.cursor, node);
    } else if (HAS(FEATURE_ROUTES) && mode == MODE_ROUTE) {
        self.fetched.way = READ_POOL(self.npc.cursor);
    }
}

RULE void fetch_enemy(Env env, SELF, int slot) {
    Senses senses = load_senses(env, slot);
    self.fetched.senses = senses;
    self.fetched.enemy = load_place(env, max(senses.enemy_body, 0));
    self.fetched.enemy_traits = load_social_traits(env, max(senses.enemy_body, 0));
    self.fetched.sees_target = sees_target(env, REF(self), senses, self.fetched.enemy);
}

/* Whether following its way takes one node or one waypoint, and traces no line. */
RULE bool has_fast_way(Env env, SELF) {
    int mode = mode_of(self.npc.flags);
    int word = self.fetched.way.x;
    int step = step_at_cost(self.kind, max(self.fetched.cost, 1));
    bool in_field = word != FIELD_NO_WAY && field_sixteenths(word) > 0 && step < CELL / 2;
    bool on_leg =
        is_far_from(env, REF(self), sub(point_of(self.fetched.way), position_of(self.npc)));
    bool traces = looks_ahead(env, REF(self)) && self.room <= LOOK_AHEAD &&
                  is_among(mode, MODES_ON_LINES) &&
                  (any_of(self.state.does, ACTION_TRAVELS) || any_of(self.npc.flags, NPC_DETOURS));
    return !traces && (mode != MODE_FIELD || in_field) && (mode != MODE_ROUTE || on_leg);
}

/* After look_up, and the fetches. */
RULE bool is_fast(Env env, SELF) {
    return has_fast_wishes(env, REF(self)) && has_fast_way(env, REF(self));
}

#endif
