/* One who stands and is shoved walks back to its post once the way is quiet.
 *
 * The post is where it stood, or the goal that it has arrived at. Of a crowd that shares a point,
 * it is anywhere within that crowd's `spread`. */
#ifndef RULES_MOVE_POST_H
#define RULES_MOVE_POST_H

#include "rules/move/self.h"

#define RETURNING_RANK (NEVER - 32 * CELL) /* after all who walk, and before those who stand */

#define post_of(npc) vec((npc).post_x, (npc).post_y, (npc).post_z)

RULE int post_slack(SELF) {
    bool in_crowd = any_of(self.npc.flags, NPC_ARRIVED) && spread_in(self.npc.manner) > 0;
    return in_crowd ? spread_in(self.npc.manner) + (spread_in(self.npc.manner) >> 3)
                    : self.kind.radius >> 1;
}

/* It wants nothing, and watches no enemy. */
RULE bool is_at_ease(SELF) {
    return self.pace == 0 && self.remaining == NEVER && widest(self.facing) == 0 &&
           !any_of(self.npc.flags, NPC_DRIVEN);
}

/* After it has acted. */
RULE void head_for_post(SELF) {
    if (!any_of(self.npc.flags, NPC_DISPLACED)) {
        return;
    }
    Line line = measure(sub(post_of(self.npc), self.position));
    bool quiet = !any_of(self.npc.manner, MANNER_PASSED_BY);
    bool there = quiet && line.size <= post_slack(REF(self));
    bool displaced = is_at_ease(REF(self)) && !there;
    self.npc.flags = with_flag(self.npc.flags, NPC_DISPLACED, displaced);
    self.returns = displaced && quiet;
    if (self.returns) {
        self.direction = line.direction;
        self.pace = min(min(self.step - (self.step >> 2), self.kind.radius), line.size);
    }
}

/* After it has met its neighbours. It gives up a post that it cannot get back to. */
RULE void mind_post(Env env, SELF, Vec velocity) {
    if (finds_itself(SHOVED) && is_at_ease(REF(self)) && !any_of(self.npc.flags, NPC_DISPLACED)) {
        bool at_target =
            is_settled(self.npc.flags) && any_of(self.goal.flags, GOAL_GATHERS | GOAL_EXACT);
        Vec post = at_target ? target_of(self.npc) : self.position;
        self.npc.post_x = post.x;
        self.npc.post_y = post.y;
        self.npc.post_z = z_of(post);
        self.npc.flags |= NPC_DISPLACED;
    }
    bool barred = along(velocity, self.direction) < self.pace >> 2;
    int patience = finds_itself(POST_TAKEN) || finds_itself(BESIDE_FELLOW) ? 10 : 100;
    bool gives_up = self.returns && !finds_itself(PASSED_BY) && barred &&
                    now_and_then(env, REF(self), patience, DRAW_GIVE_UP);
    self.npc.manner = with_flag(self.npc.manner, MANNER_PASSED_BY,
                                finds_itself(PASSED_BY) && (self.pace == 0 || self.returns));
    self.npc.flags &= gives_up ? ~NPC_DISPLACED : -1;
}

#endif
