/* How an NPC that can stop at will gets through a crowd.
 *
 * Each of two bodies may close half the gap between them, so they do not overlap. That alone would
 * jam, so one of every pair gives way: the one with farther to go. It backs off as the other comes
 * on, and borrows the other's rank to clear its own retreat. Those who stand rank last. */
#ifndef RULES_CROWD_H
#define RULES_CROWD_H

#include "bounds.h"
#include "walls.h"

/* Steers round one that is ahead and not going its way, by the right unless the left is clear. */
RULE void swerve_past(SELF, Line line, int touch, Vec intent) {
    Vec right = right_of(self.direction);
    int aside = times(line.size, along(line.direction, right));
    int closing = self.pace - along(intent, self.direction);
    if (along(line.direction, self.direction) > 0 && abs(aside) < touch + (touch >> 2) &&
        closing > 0) {
        int near = UNIT - share(line.size - touch, self.kind.margin);
        int effort = times(min(closing, 2 * self.pace), near) >> 1;
        self.swerve = add(self.swerve, stretch(right, aside > touch / 3 ? -effort : effort));
    }
}

/* Gives how far it may move toward one that it yields to. */
RULE int give_way(SELF, Line line, int comfort, Vec intent, Quad traits_of_other) {
    int coming = clamp(-along(intent, line.direction), 0, comfort >> 2);
    int room = ((line.size - comfort) >> 1) - coming;
    if (room < 0) {
        int retreat = min(-room, self.step);
        self.push = sub(self.push, stretch(line.direction, retreat));
        if (coming > self.step >> 4) {
            /* It steps out of the other's path as well, to the side that it is on. */
            Vec right = right_of(line.direction);
            int side = min(retreat, coming) >> 1;
            self.push = add(self.push, stretch(right, along(intent, right) > 0 ? -side : side));
            self.rank = min(self.rank, min(traits_of_other.z, NEVER - 1) + 1);
        }
    }
    return max(room + max(along(unpack(traits_of_other.x), line.direction), 0), 0);
}

/* How much of the gap it may close. The two shares add up to the gap, and the larger goes to the one
 * that showed more haste toward the other. */
RULE int share_of_gap(SELF, Line line, int gap, Vec intent) {
    return clamp((gap + along(add(self.shown, intent), line.direction)) >> 1, 0, gap);
}

/* Whether the two pass through each other, since one of them is loose. */
RULE bool slips_past(SELF, Line line, int touch, Quad place, Quad other) {
    bool loose = any_of(self.npc.flags, NPC_LOOSE);
    bool other_loose = any_of(place.w, BODY_LOOSE);
    bool deep = line.size < (loose ? touch - (touch >> 3) : touch >> 1);
    if (deep && (loose == other_loose ? other.w < self.agent.z : loose)) {
        self.buried = true;
        self.push = sub(self.push, stretch(line.direction, self.step));
    }
    return loose || other_loose || deep;
}

RULE void jostle(SELF, Line line, Quad place, Quad other) {
    int touch = self.kind.radius + radius_of(place);
    int both = self.kind.flags | place.w;
    if (!any_of(both, KIND_SOLID | KIND_FRAGILE) && slips_past(REF(self), line, touch, place, other)) {
        return;
    }
    int least = any_of(both, KIND_SOLID) ? touch + (touch >> 6) : touch - (touch >> 4);
    least = any_of(both, KIND_FRAGILE) ? touch + (touch >> 3) : least;
    bool settled = any_of(place.w, BODY_SETTLED);
    bool fellow = settled && other.y == goal_tag(self.npc) && self.remaining != NEVER &&
                  self.goal.x != GOAL_ZONES && self.goal.x != GOAL_ROUTE &&
                  self.goal.x < GOAL_GROUP;
    Vec intent = settled ? zero() : unpack(other.y);
    bool touches = line.size < least + (touch >> 2);
    self.touching += touches ? 1 : 0;
    self.beside_fellow = self.beside_fellow || (fellow && touches);
    if (self.pace > 0 && !fellow) {
        swerve_past(REF(self), line, touch, intent);
    }
    int limit = share_of_gap(REF(self), line, max(line.size - least, 0), intent);
    bool outranked = other.z < self.npc.rank || (other.z == self.npc.rank && other.w < self.agent.z);
    bool both_stand = other.z == NEVER && self.npc.rank == NEVER;
    if (any_of(self.kind.flags, KIND_SOLID)) {
        /* It only stops. */
    } else if (both_stand || !(outranked || fellow || any_of(place.w, KIND_SOLID))) {
        int overlap = least + (both_stand ? touch >> 4 : 0) - line.size;
        self.push = sub(self.push, stretch(line.direction, max(overlap, 0) >> 1));
    } else {
        int comfort =
            any_of(place.w, KIND_SOLID) && widest(intent) == 0 ? least : least + (touch >> 3);
        limit = min(limit, give_way(REF(self), line, comfort, intent, other));
    }
    add_bound(REF(self), line.direction, limit);
}

/* A loose body keeps a direction and a speed of its own until it finds room, so a heap spreads. */
RULE Vec scatter(Env env, SELF) {
    int hash = draw(env, self.agent.z, 0, DRAW_SCATTER);
    int fresh = stir(hash, PARAM(tick));
    Vec aimless = add(random_direction(fresh), shrink(random_direction(fresh >> 8), 5));
    Vec direction = any_of(self.npc.flags, NPC_LOOSE) ? velocity_of(self.npc) : self.push;
    direction = widest(direction) > self.step >> 3 ? direction : aimless;
    if (self.wall.size < self.kind.radius + self.step && along(direction, self.wall.direction) <= 0) {
        direction = add(self.wall.direction, aimless);
    }
    return stretch(direction_of(direction), times(self.step, UNIT - ((hash >> 16) & (UNIT / 2 - 1))));
}

RULE Vec walk(Env env, SELF) {
    bool loose = self.buried && !any_of(self.kind.flags, KIND_SOLID);
    Vec escape = loose ? scatter(env, REF(self)) : zero();
    self.npc.flags = with_flag(self.npc.flags, NPC_LOOSE, loose);
    if (loose) {
        self.npc.intent = 0;
        self.beside_fellow = false;
        return shortened_to_bounds(REF(self), within_bounds(REF(self), escape, 3));
    }
    Vec wish = stretch(self.direction, self.pace);
    if (widest(self.swerve) > 0) {
        wish = at_most(add(wish, at_most(self.swerve, self.pace)), self.pace);
    }
    if (HAS(FEATURE_INERTIA) && self.kind.acceleration > 0) {
        Vec before = velocity_of(self.npc);
        wish = at_most(add(before, at_most(sub(wish, before), self.kind.acceleration)), self.step);
    }
    if (self.wall.size < self.kind.radius + self.kind.wall_margin) {
        int berth = any_of(self.kind.flags, KIND_FRAGILE) ? self.kind.radius >> 3 : -WALL_GRACE / 2;
        add_bound(REF(self), sub(zero(), self.wall.direction),
                  max(self.wall.size - self.kind.radius - berth, 0));
    }
    Vec velocity = within_bounds(REF(self), wish, 3);
    Vec intent = self.beside_fellow ? zero() : wish;
    if (widest(self.push) > 0) {
        Vec push = at_most(self.push, self.step);
        velocity = at_most(add(velocity, push), self.step);
        intent = self.rank < min(self.remaining, NEVER) ? velocity : intent;
        velocity = within_bounds(REF(self), velocity, 3);
    }
    self.npc.intent = pack(intent);
    velocity = shortened_to_bounds(REF(self), velocity);
    /* One that stands ignores what is left of a push, and so comes to rest. */
    return self.pace == 0 && widest(velocity) <= self.step >> 7 ? zero() : velocity;
}

#endif
