/* Most NPCs stand, or walk a straight line over open ground. Such a move needs no feature and reads
 * no wall, so rules that are built with FAST give the same for far less.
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

/* After look_up. */
RULE bool is_fast(Env env, SELF) {
    int needed = max(footprint(self.kind) + self.kind.wall_margin, survey_reach(REF(self)));
    needed = max(needed, looks_ahead(env, REF(self)) ? LOOK_AHEAD + 1 : 0);
    bool stops_short = self.kind.wall_margin > self.kind.step || self.kind.step == 0;
    return has_fast_wishes(env, REF(self)) && stops_short && self.room >= needed;
}

#endif
