/* Most turns are plain: the NPC stands, or walks a straight line over open ground. Such a turn
 * needs no feature and reads no wall, so rules that are built with PLAIN give the same for far
 * less. */
#ifndef RULES_PLAIN_H
#define RULES_PLAIN_H

#include "move.h"

RULE bool has_plain_wishes(SELF) {
    int action = self.state.action;
    int mode = mode_of(self.npc.flags);
    int features = self.kind.sight | self.kind.flock_range | self.kind.acceleration |
                   (self.kind.flags & KIND_FRAGILE);
    return features == 0 && (action <= DO_GOTO || action == DO_DIE) && mode != MODE_ROUTE &&
           mode != MODE_FIELD && self.npc.quarry < 0 && self.goal.x != GOAL_ROUTE &&
           self.goal.x != GOAL_ZONES && self.goal.x < GOAL_GROUP;
}

/* After look_up. */
RULE bool is_plain(Env env, SELF) {
    int needed = max(footprint(REF(self)) + self.kind.wall_margin, survey_reach(REF(self)));
    needed = max(needed, looks_ahead(env, REF(self)) ? LOOK_AHEAD + 1 : 0);
    bool stops_short = self.kind.wall_margin > self.kind.step || self.kind.step == 0;
    return !any_of(PARAM(features), FEATURE_COSTS) && has_plain_wishes(REF(self)) && stops_short &&
           self.room >= needed;
}

#endif
