/* The step of an NPC that can stop at will: its wish, within what its neighbours and the walls ask.
 */
#ifndef RULES_MOVE_WALK_H
#define RULES_MOVE_WALK_H

#include "rules/move/bounds.h"
#include "rules/move/heap.h"
#include "rules/move/jams.h"
#include "rules/move/post.h"
#include "rules/move/veer.h"

RULE bool has_inertia(Env env, SELF) {
    return HAS(FEATURE_INERTIA) && self.kind.acceleration > 0;
}

RULE Vec wished_step(Env env, SELF) {
    if (is_giving_way(REF(self)) && self.held_up && self.touching > 3 &&
        widest(velocity_of(self.npc)) < self.step / 2 && finds_itself(OPPOSED)) {
        /* In a standoff all who give way step to the right, and so the two streams part. */
        return stretch(right_of(self.direction), self.pace / 2);
    }
    Vec direction = veered(self.direction, veer_in(self.npc.manner));
    if (finds_itself(BESIDE_FELLOW) && !self.gathers) {
        /* It walks round those who are there, until it finds a place nearer the middle. */
        Vec right = right_of(self.direction);
        int aside = along(velocity_of(self.npc), right) < 0 ? -UNIT * 6 / 7 : UNIT * 6 / 7;
        direction = add(scale(self.direction, UNIT / 2), scale(right, aside));
    }
    /* It nears a crowded goal by halves, and there takes no step longer than its radius. */
    int longest = max(self.kind.radius, finds_itself(BESIDE_FELLOW) ? 0 : self.remaining >> 1);
    if (self.touching > 0 && self.held_up) {
        /* It gathers speed by little, since long lunges from a stand wedge it at a door. */
        longest = min(longest, (self.kind.radius >> 3) + widest(velocity_of(self.npc)));
    }
    Vec wish = stretch(direction, finds_itself(BOUNDED) ? min(self.pace, longest) : self.pace);
    if (has_inertia(env, REF(self))) {
        Vec before = velocity_of(self.npc);
        wish = at_most(add(before, at_most(sub(wish, before), self.kind.acceleration)), self.step);
    }
    return wish;
}

/* Among others its velocity follows what is asked of it with a short lag, and so cannot shake. */
RULE Vec eased(Env env, SELF, Vec velocity) {
    Vec before = velocity_of(self.npc);
    bool lags = self.touching > 0 && !has_inertia(env, REF(self));
    int heed =
        min(keeps_headway(env, REF(self)) ? PARAM(firmness) >> 1 : 2 * PARAM(firmness), UNIT);
    return lags ? add(before, scale(sub(velocity, before), heed)) : velocity;
}

RULE Vec walk(Env env, SELF) {
    bool loose = is_loose(env, REF(self));
    Vec wish = loose ? scatter(env, REF(self)) : wished_step(env, REF(self));
    /* One that gives way in an alley backs out, for stepping aside would only wedge it. It then
     * opposes the next in its file, which does the same. */
    bool backs = self.in_alley && !loose && finds_itself(OPPOSED);
    wish = backs ? stretch(self.direction, -self.pace) : wish;
    self.npc.flags = with_flag(self.npc.flags, NPC_LOOSE, loose);
    self.plight &= loose ? ~BESIDE_FELLOW : -1;
    if (self.wall.size < self.kind.radius + self.kind.wall_margin) {
        int berth = is_fragile(env, REF(self)) ? self.kind.radius >> 3 : -WALL_GRACE / 2;
        add_bound(REF(self), sub(zero(), self.wall.direction),
                  max(self.wall.size - self.kind.radius - berth, 0));
    }
    Vec intent = (finds_itself(BESIDE_FELLOW) && self.gathers) || loose ? zero() : wish;
    if (HAS(FEATURE_HEADWAY) && self.headway_pace < self.pace && !backs && !loose) {
        wish = at_most(wish, self.headway_pace);
        intent = finds_itself(BESIDE_FELLOW) ? intent : shrink(add(intent, wish), 1);
    }
    Vec velocity = within_bounds(REF(self), wish, 3);
    if (finds_itself(BOUNDED) && !loose) {
        /* It makes up along a body some of the speed that it lost against it. */
        velocity = at_most(add(velocity, scale(velocity, UNIT / 2)), measure(wish).size);
    }
    bool gives_way = is_giving_way(REF(self)) && !loose;
    if ((finds_itself(BOUNDED) || widest(self.push) > 0) && !loose) {
        edge_out(env, REF(self));
        velocity = at_most(add(velocity, at_most(self.push, self.step)), self.step);
        /* A shove fades as it passes among those who stand. */
        intent = gives_way && !backs ? shrink(add(velocity, self.pace > 0 ? velocity : zero()), 1)
                                     : intent;
        velocity = within_bounds(REF(self), eased(env, REF(self), velocity), 3);
    }
    if (finds_itself(BOUNDED)) {
        /* A bound that it has broken already throws it back, which may add to its speed. */
        velocity = shortened_to_bounds(REF(self), at_most(velocity, self.step));
    }
    if (self.touching > 0 && along(velocity, direction_of(velocity_of(self.npc))) < 0) {
        /* It stops before it turns back. */
        velocity = zero();
    }
    self.npc.intent = pack(intent);
    self.npc.wish = pack(stretch(self.direction, self.pace));
    self.npc.manner = with_flag(self.npc.manner, MANNER_GIVES_WAY, gives_way && !backs);
    weigh_insisting(env, REF(self));
    count_strife(env, REF(self));
    weigh_slipping(env, REF(self));
    mind_post(env, REF(self), velocity);
    /* One that stands ignores what is left of a push, and so comes to rest. */
    return self.pace == 0 && widest(velocity) <= self.step >> 7 ? zero() : velocity;
}

#endif
