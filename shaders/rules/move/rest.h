/* Telling that a move would change nothing, so that it may be left out. */
#ifndef RULES_MOVE_REST_H
#define RULES_MOVE_REST_H

#include "rules/move/fast_path.h"

#define RESTLESS_FLAGS                                                                             \
    (NPC_DRIVEN | NPC_TRACKED | NPC_LOOSE | NPC_INSISTS | NPC_DISPLACED | NPC_DETOURS | NPC_MISLAID)

/* After look_up. */
RULE bool wants_nothing(Env env, SELF) {
    bool may_arrive =
        self.goal.type == GOAL_POINT || seeks_goal(self.state, self.kind, self.goal.type);
    return has_fast_wishes(env, REF(self)) &&
           (any_of(self.npc.flags, NPC_ARRIVED) || !may_arrive) && self.goal.type != GOAL_ZONES &&
           !any_of(self.npc.leg, BID_ORDERED) && !any_of(self.npc.flags, RESTLESS_FLAGS) &&
           !any_of(self.kind.flags, KIND_TRACKED);
}

/* Whether its fields already say that it stands. */
RULE bool shows_standing(Env env, SELF) {
    Npc npc = self.npc;
    bool is_calm = npc.intent == 0 && (npc.manner & SPREAD_ROUNDING) == 0 &&
                   npc.rank == standing_of(REF(self), NEVER);
    return self.agent.entered_tick != PARAM(tick) && rule_in(self.agent.state) == 0 &&
           own_goal(REF(self)) == current_goal(npc) && npc.best_remaining == -1 &&
           npc.progress_tick == NEVER && (is_calm || !has_body(self.state) || self.kind.step == 0);
}

/* Whether it stood still in the last tick, and has no cause of its own to do anything else. */
RULE bool is_idle(Env env, SELF, int slot) {
    if ((self.npc.vx | self.npc.vy | self.npc.vz | self.npc.wish) != 0 ||
        load_senses(env, slot).enemy_body >= 0) {
        return false;
    }
    look_up(env, REF(self));
    int radius = footprint(self.kind);
    return wants_nothing(env, REF(self)) && shows_standing(env, REF(self)) &&
           away_from_walls(env, wall_plane_of(self.kind), position_of(self.npc), self.room, radius)
                   .size >= radius - wall_grace(radius);
}

/* Whether a neighbour stands too, and clear of one that is idle. */
RULE bool lets_rest(SELF, Place place, ContactTraits other) {
    int touch = self.kind.radius + radius_of(place);
    int berth =
        any_of(self.kind.flags | flags_of(place), KIND_SOLID | KIND_FRAGILE) ? touch >> 2 : 0;
    int coarse = max(top_bit(touch) - 11, 0);
    Vec offset = shrink(sub(position_of(place), position_of(self.npc)), coarse);
    return any_of(flags_of(place), BODY_STANDS) && rank_in(other.standing) == NEVER &&
           !is_within(offset, (touch + berth) >> coarse);
}

RULE bool is_left_in_peace(Env env, SELF, int slot) {
    self.position = position_of(self.npc);
    self.plight = 0;
    int own_body = find_own_body(env, REF(self), slot);
    int disturbed = self.plight;
    int work = CONTACT_WORK;
    int index = 0;
    do {
        Scan scan = start_scan(env, REF(self), index, own_body, work);
        FOR_BODIES_IN(scan, disturbed |= lets_rest(REF(self), OF_BODY) ? 0 : 1);
        work = scan.work;
    } while (++index < PARAM(contact_grids));
    return disturbed == 0;
}

RULE bool is_asleep(Env env, int slot) {
    BEGIN_SELF(load_self(env, slot));
    if (!fits_in_lane(env, REF(self)) || !is_idle(env, REF(self), slot)) {
        return !takes_part(self.npc);
    }
    return self.kind.step == 0 || !has_body(self.state) || is_left_in_peace(env, REF(self), slot);
}

#endif
