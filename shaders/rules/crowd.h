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
    int coming = max(-along(intent, line.direction), 0);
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

RULE void jostle(SELF, Line line, Quad place, Quad other) {
    int touch = self.kind.radius + radius_of(place);
    int both = self.kind.flags | place.w;
    int least = any_of(both, KIND_SOLID) ? touch + (touch >> 6) : touch - (touch >> 3);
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
    int limit = max(line.size - least, 0) >> 1;
    if (any_of(self.kind.flags, KIND_SOLID)) {
        add_bound(REF(self), line.direction, limit);
        return;
    }
    bool outranked =
        other.z < self.npc.rank || (other.z == self.npc.rank && other.w < self.agent.z);
    bool both_stand = other.z == NEVER && self.npc.rank == NEVER;
    if (line.size < least - (touch >> 5) && !any_of(place.w, KIND_SOLID)) {
        /* They overlap, as after a spawn on one point. Bounds would only lock them there. */
        self.push =
            sub(self.push, stretch(line.direction, min((touch - line.size) >> 1, 2 * CELL)));
        self.depth = max(self.depth, UNIT - share(line.size, touch));
        return;
    }
    if (both_stand) {
        int overlap = least + (touch >> 4) - line.size;
        self.push = sub(self.push, stretch(line.direction, max(overlap, 0) >> 1));
    } else if (outranked || fellow || any_of(place.w, KIND_SOLID)) {
        int comfort =
            any_of(place.w, KIND_SOLID) && widest(intent) == 0 ? least : least + (touch >> 3);
        limit = min(limit, give_way(REF(self), line, comfort, intent, other));
    }
    add_bound(REF(self), line.direction, limit);
}

/* In a bin too full to read, each takes a direction and a speed of its own, so the heap spreads. */
RULE Vec scatter(Env env, SELF) {
    int hash = draw(env, self.agent.z, 0, DRAW_SCATTER);
    Vec direction =
        direction_of(add(random_direction(hash), shrink(random_direction(hash >> 8), 5)));
    Vec before = direction_of(velocity_of(self.npc));
    direction = widest(before) == 0 ? direction : before;
    if (self.wall.size < self.kind.radius + self.step) {
        direction = direction_of(add(self.wall.direction, random_direction(hash + PARAM(tick))));
    }
    return stretch(direction, times(self.step, root(((hash >> 16) & (UNIT - 1)) * UNIT)));
}

RULE Vec walk(Env env, SELF) {
    if (self.crammed && !any_of(self.kind.flags, KIND_SOLID)) {
        self.npc.intent = 0;
        return scatter(env, REF(self));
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
        if (self.depth > 0) {
            /* With momentum, pressure crosses a heap as a wave instead of seeping through it. */
            push = add(push, scale(velocity_of(self.npc), UNIT - UNIT / 8));
        }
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
