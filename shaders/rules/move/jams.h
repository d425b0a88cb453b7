/* What ends a jam that giving way does not.
 *
 * A file that gives way in an alley backs out of it. One that should give way but is cornered goes
 * first for a while. As a last resort, one that others have long barred slips through them. */
#ifndef RULES_MOVE_JAMS_H
#define RULES_MOVE_JAMS_H

#include "rules/move/self.h"
#include "rules/space/walls.h"

#define CORNERED_SECONDS 3
#define ALLEY_SECONDS 20 /* a file that backs out is often at a stand, and must keep its order */
#define SLIP_SECONDS 25
#define QUEUE_SECONDS 120 /* the same, in a queue, or in a file that backs out */

/* It has borrowed the rank of one that it backs away from. */
RULE bool is_giving_way(SELF) {
    return self.rank < self.own_rank;
}

RULE bool is_wall_beside(Env env, SELF, int aside) {
    Vec cell = shrink(add(self.position, stretch(right_of(self.direction), aside)), 16);
    return clearance_at(env, wall_plane_of(self.kind), cell.x, cell.y) == 0;
}

/* Whether there is no room on either side for another to pass. */
RULE bool is_in_alley(Env env, SELF) {
    int across = 3 * self.kind.radius;
    return (is_wall_beside(env, REF(self), across) ||
            along(self.wall.direction, right_of(self.direction)) < -UNIT / 2) &&
           (is_wall_beside(env, REF(self), -across) ||
            along(self.wall.direction, right_of(self.direction)) > UNIT / 2);
}

/* Only one that gives way needs to know. */
RULE bool may_be_in_alley(Env env, SELF) {
    return DIMS == 2 && self.travels && !flies(env, REF(self)) && is_giving_way(REF(self)) &&
           self.pace > 0 && self.room < 3 * self.kind.radius + 2 * CELL;
}

/* One that is to give way, but is cornered, goes first instead until it is clear or held up again.
 * Each change comes at a random moment, so no standoff repeats for ever. */
RULE void weigh_insisting(Env env, SELF) {
    int stalled = stalled_ticks(env, REF(self));
    int patience = self.in_alley ? ALLEY_SECONDS : CORNERED_SECONDS;
    bool cornered = stalled > patience * PARAM(tick_rate) && is_giving_way(REF(self)) &&
                    self.pace > 0 && widest(velocity_of(self.npc)) < self.step >> 2 &&
                    is_against_wall(REF(self)) && self.touching < 3;
    bool done = self.touching == 0 || self.pace == 0 || stalled > PARAM(tick_rate);
    bool changes = any_of(self.npc.flags, NPC_INSISTS) ? done : cornered;
    if (changes &&
        (draw(env, self.agent.id, PARAM(tick), DRAW_INSIST) & (4 * PARAM(look_mask) + 3)) == 0) {
        self.npc.flags ^= NPC_INSISTS;
        self.npc.best_remaining = -1;
    }
}

/* One that two oncoming bodies carry off between them edges out, trying one side and then the
 * other. */
RULE void edge_out(Env env, SELF) {
    int backward = -along(velocity_of(self.npc), self.direction);
    if (is_giving_way(REF(self)) && backward > self.step / 2 &&
        stalled_ticks(env, REF(self)) > PARAM(tick_rate)) {
        bool left = ((PARAM(tick) >> (top_bit(PARAM(tick_rate)) + 2)) & 1) != 0;
        self.push =
            add(self.push, stretch(right_of(self.direction), left ? -self.step : self.step));
    }
}

/* Two that shove each other to and fro seem to make progress. So every 4 to 8 s each also counts
 * whether it is opposed, until it is alone. */
RULE void count_strife(Env env, SELF) {
    bool counts = finds_itself(BY_STRANGER) && (PARAM(tick) & (16 * PARAM(look_mask) + 15)) == 0;
    int strife = min(strife_in(self.npc.manner) + (counts ? 1 : 0), MOST_STRIFE);
    self.npc.manner = with_strife(self.npc.manner, self.touching > 0 ? strife : 0);
}

/* It slips until it is clear of all others. */
RULE void weigh_slipping(Env env, SELF) {
    bool slips = any_of(self.npc.manner, MANNER_SLIPS);
    bool backs_out = self.in_alley && widest(velocity_of(self.npc)) > self.step >> 3;
    int patience = finds_itself(BY_STRANGER) && !backs_out ? SLIP_SECONDS : QUEUE_SECONDS;
    bool overdue = stalled_ticks(env, REF(self)) > patience * PARAM(tick_rate) ||
                   strife_in(self.npc.manner) == MOST_STRIFE;
    bool starts = !slips && finds_itself(OPPOSED) && self.pace > 0 && overdue &&
                  now_and_then(env, REF(self), 20, DRAW_SLIP);
    bool goes_on = slips && (finds_itself(OVERLAPPED) || (finds_itself(OPPOSED) && self.held_up));
    self.events |= starts ? EVENT_SLIPPED : 0;
    self.npc.manner = with_flag(self.npc.manner, MANNER_SLIPS, starts || goes_on);
}

#endif
