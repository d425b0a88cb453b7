/* Stairs, ladders and portals. One who is on a link has no body. It is put at the far end a little
 * early, so that it has its next way when it steps off. */
#ifndef RULES_MOVE_LINK_H
#define RULES_MOVE_LINK_H

#include "rules/move/goal.h"
#include "rules/space/walls.h"

#define ANSWER_TICKS 2 /* from a request to its answer */

/* After the move. It comes out as far off the middle as it went in, if there is room for that. */
RULE void step_on_link(Env env, SELF) {
    Vec offset = sub(self.position, target_of(self.npc));
    int reach = 2 * self.kind.radius + (HAS(FEATURE_INERTIA) ? self.kind.min_step : 0);
    if (self.remaining < NEVER - 1 && measure(offset).size <= reach) {
        LinkEnd end = as_link_end(READ(tables, PARAM(links_at) + (link_of(self.npc) ^ 1)));
        bool roomy =
            known_room(env, wall_plane_of(self.kind), position_of(end)) > reach + self.kind.radius;
        start_afresh(env, REF(self));
        self.npc.flags = with_mode(self.npc.flags, MODE_LINK);
        self.npc.renew_tick = PARAM(tick) + max(end.ticks - ANSWER_TICKS, 1);
        set_target(REF(self), roomy ? add(position_of(end), offset) : position_of(end));
    }
}

RULE void ride_link(Env env, SELF) {
    if (PARAM(tick) >= self.npc.renew_tick) {
        self.position = target_of(self.npc);
        self.npc.renew_tick = NEVER;
        self.npc.goals = goals_word(own_goal(REF(self)), ordered_goal(self.npc));
        self.npc.flags |= NPC_MISLAID;
        if (seeks_goal(self.state, self.kind, self.goal.type) && self.goal.type != GOAL_LAST_SEEN) {
            ask(REF(self));
        } else {
            start_afresh(env, REF(self));
        }
    }
}

#endif
