/* Which goal an NPC is bound for, and asking the host the way there. */
#ifndef RULES_MOVE_GOAL_H
#define RULES_MOVE_GOAL_H

#include "rules/move/self.h"
#include "rules/space/grid.h"

RULE void set_target(SELF, Vec target) {
    self.npc.target_x = target.x;
    self.npc.target_y = target.y;
    self.npc.target_z = z_of(target);
}

RULE void ask(SELF) {
    if (!any_of(self.npc.flags, NPC_ASKED)) {
        self.npc.flags |= NPC_ASKED;
        self.requests |= REQUEST_WAY;
    }
}

RULE void start_afresh(Env env, SELF) {
    self.npc.flags = without_way(self.npc.flags);
    self.npc.leg &= ~BID_OF_WAY;
    self.npc.quarry = -1;
    self.npc.best_remaining = -1;
    self.npc.progress_tick = PARAM(tick);
}

RULE int own_goal(SELF) {
    return goal_in_force(self.state, self.kind.goal, self.kind.route, ordered_goal(self.npc));
}

/* One that chases or flees leaves the straight line by a detour, which takes the place of its way.
 * A chaser's leads to where it last saw its enemy. That of one who flees is a bearing, in its
 * target. */
RULE bool detours(Env env, SELF) {
    return DIMS == 2 && HAS(FEATURE_SIGHT) && any_of(self.npc.flags, NPC_DETOURS);
}

RULE bool may_detour(Env env, SELF) {
    return DIMS == 2 && !flies(env, REF(self)) && !any_of(self.npc.flags, NPC_DRIVEN);
}

RULE bool chases_by_detour(Env env, SELF) {
    return detours(env, REF(self)) && any_of(self.state.does, ACTION_CHASES);
}

RULE int detour_goal(SELF) {
    return any_of(self.state.does, ACTION_CHASES) ? self.kind.last_seen_goal : 0;
}

RULE void set_detour(Env env, SELF, bool wanted) {
    if (wanted != detours(env, REF(self))) {
        int arrived = self.npc.flags & NPC_ARRIVED;
        int goal = wanted ? detour_goal(REF(self)) : own_goal(REF(self));
        int target = has_bid(self.npc, BID_AFTER) ? max(self.npc.quarry, -1) : -1;
        start_afresh(env, REF(self));
        self.npc.quarry = target;
        self.npc.flags |= arrived | (wanted ? NPC_DETOURS : 0);
        self.npc.goals = goals_word(goal, ordered_goal(self.npc));
    }
}

/* The type of goal that its way leads to. */
RULE int bound_for(Env env, SELF) {
    int detour = any_of(self.state.does, ACTION_CHASES) ? GOAL_LAST_SEEN : GOAL_NONE;
    return detours(env, REF(self)) ? detour : self.goal.type;
}

RULE void choose_goal(Env env, SELF) {
    int goal = own_goal(REF(self));
    bool redrawn = any_of(self.goal.flags, GOAL_DRAWN) && self.state.goal != 0 &&
                   self.agent.entered_tick == PARAM(tick);
    bool changed = goal != current_goal(self.npc) || redrawn;
    if (detours(env, REF(self))) {
        changed = !any_of(self.state.does, ACTION_CHASES | ACTION_FLEES) ||
                  detour_goal(REF(self)) != current_goal(self.npc);
    }
    if (changed) {
        self.npc.goals = goals_word(goal, ordered_goal(self.npc));
        start_afresh(env, REF(self));
    }
}

RULE bool hunts(Env env, SELF) {
    return HAS(FEATURE_QUARRY) && any_of(self.goal.flags, GOAL_HUNTS);
}

/* The body of its quarry or leader while that lives; else -1. */
RULE int quarry_body(Env env, SELF) {
    if (!HAS(FEATURE_QUARRY) || self.npc.quarry < 0) {
        return -1;
    }
    int body = body_in_slot(env, self.npc.quarry);
    return body >= 0 && any_of(flags_of(load_place(env, body)), BODY_LIVING) ? body : -1;
}

/* In every tick, whatever it does, since the slot may soon be another's. */
RULE void drop_lost_quarry(Env env, SELF) {
    if (HAS(FEATURE_QUARRY) && self.npc.quarry >= 0 && quarry_body(env, REF(self)) < 0) {
        self.npc.quarry = -1;
        self.npc.renew_tick = 0;
        self.requests |= has_bid(self.npc, BID_AFTER) ? REQUEST_NEXT : 0;
    }
}

/* From its position to the nearest point that is inside a zone of its goal. */
RULE Vec offset_to_zones(Env env, SELF) {
    Vec best = vec(MOST_REMAINING / 2, 0, 0);
    for (int at = self.goal.first; at < self.goal.first + 2 * self.goal.count; at += 2) {
        Vec high = sub(point_of(READ(tables, at + 1)), vec(1, 1, 1));
        Vec offset =
            sub(clamp_into(self.position, point_of(READ(tables, at)), high), self.position);
        best = widest(offset) < widest(best) ? offset : best;
    }
    return best;
}

/* Where it heads in this tick. */
STRUCT(Aim) {
    Vec point;
    int beyond; /* the way from there to the goal; negative for nowhere to go */
    bool stops; /* it means to stand there */
};

RULE Aim aim_at(Vec point, int beyond, bool stops) {
    Aim aim;
    aim.point = point;
    aim.beyond = beyond;
    aim.stops = stops;
    return aim;
}

#endif
