/* What each action wants: a direction and a pace, and a shot. */
#ifndef RULES_ACT_H
#define RULES_ACT_H

#include "boids.h"
#include "decide.h"
#include "navigate.h"

RULE void deal(Env env, int slot, int amount) {
    uint before = UINT(ATOMIC_ADD(damage, 4 * slot, amount));
    if (before + UINT(amount) < before) {
        ATOMIC_MAX(damage, 4 * slot + 1, 1);
    }
}

RULE void fire(Env env, SELF, int slot, int body, int range) {
    bool armed = (self.kind.weapon_damage | self.kind.self_damage) != 0 && self.npc.health > 0;
    bool ready = self.npc.shot_tick < 0 || PARAM(tick) - self.npc.shot_tick >= self.kind.cooldown;
    if (HAS(FEATURE_HARM) && armed && ready && range <= self.kind.weapon_range) {
        Quad victim = READ(traits, body);
        deal(env, victim.z, self.kind.weapon_damage);
        deal(env, slot, self.kind.self_damage);
        self.npc.shot_tick = PARAM(tick);
        self.events |= EVENT_HIT;
        self.victim = victim.w;
    }
}

/* Where it last saw an enemy. The way there is renewed each time that moves to another cell. */
RULE void remember(SELF, Vec enemy) {
    Vec before = vec(self.npc.seen_x, self.npc.seen_y, self.npc.seen_z);
    if (self.goal.x == GOAL_LAST_SEEN && widest(sub(shrink(enemy, 16), shrink(before, 16))) > 0) {
        self.npc.flags &= ~NPC_ARRIVED;
        self.npc.renew_tick = 0;
    }
    self.npc.flags |= NPC_HAS_SEEN;
    self.npc.seen_x = enemy.x;
    self.npc.seen_y = enemy.y;
    self.npc.seen_z = z_of(enemy);
}

/* How hard the nearest wall steers one that roams: from nothing at its margin, to a UNIT. */
RULE Vec wall_force(SELF) {
    int near = UNIT - share(self.wall.size - self.kind.radius, self.kind.wall_margin);
    return scale(self.wall.direction, near);
}

RULE void meet_enemy(Env env, SELF, int slot) {
    Quad senses = sensed_by(env, slot);
    Quad place = READ(places, max(senses.y, 0));
    /* It sensed before it decided, so a state with a new target may have no use for this one. */
    if (senses.y < 0 || (self.state.target >= 0 && (place.w & 255) != self.state.target)) {
        return;
    }
    remember(REF(self), point_of(place));
    int action = self.state.action;
    Vec toward = direction_of(sub(point_of(place), self.position));
    int pace = times(self.step, self.state.pace);
    if (action == DO_FLEE) {
        Vec away = widest(toward) == 0 ? unpack(self.npc.heading) : sub(zero(), toward);
        self.direction = direction_of(add(away, wall_force(REF(self))));
        self.pace = pace;
    } else if (action == DO_CHASE || action == DO_ATTACK) {
        int range = action == DO_ATTACK ? self.kind.weapon_range : 0;
        int stop = range > self.kind.radius ? self.kind.radius : 0;
        self.direction = toward;
        self.facing = toward;
        self.pace = senses.x > range ? min(pace, senses.x - stop) : 0;
    }
    if (action == DO_ATTACK) {
        fire(env, REF(self), slot, senses.y, senses.x);
    }
}

/* Turns its heading by a force. One straight against it turns it to the right. */
RULE void roam(Env env, SELF, Vec heading, Vec force) {
    Vec wall = wall_force(REF(self));
    int against = max(-along(wall, heading), 0);
    Vec right = right_of(heading);
    Vec aside = stretch(right, along(wall, right) < -UNIT / 16 ? -against : against);
    Vec turn = add(force, weighted(add(wall, aside), 512));
    self.direction = direction_of(add(heading, scale(turn, PARAM(agility))));
    self.pace = times(self.step, self.state.pace);
}

RULE Vec whim(Env env, SELF) {
    int period = top_bit(PARAM(tick_rate)) + 1;
    int epoch = INT((UINT(PARAM(tick)) + UINT(self.agent.z) * 7U) >> period);
    return scale(random_direction(draw(env, self.agent.z, epoch, DRAW_WANDER)), UNIT / 3);
}

RULE void act(Env env, SELF, int slot) {
    int action = self.state.action;
    bool driven = any_of(self.npc.flags, NPC_DRIVEN);
    if (HAS(FEATURE_SIGHT)) {
        meet_enemy(env, REF(self), slot);
    }
    if (driven) {
        Line drive = measure(target_of(self.npc));
        self.direction = drive.direction;
        self.pace = min(drive.size, self.step);
        return;
    }
    bool has_goal = self.goal.x != GOAL_NONE;
    if (has_goal && (action == DO_GOTO || action == DO_PATROL) && self.kind.step > 0) {
        navigate(env, REF(self));
    }
    if (!HAS(FEATURE_ROAM | FEATURE_FLOCK | FEATURE_INERTIA)) {
        return;
    }
    bool wanders = action == DO_WANDER || (action == DO_PATROL && !has_goal);
    bool circles = self.kind.min_step > 0 && self.pace == 0;
    Vec heading = direction_of(unpack(self.npc.heading));
    Vec force = zero();
    if (HAS(FEATURE_FLOCK) && self.kind.flock_range > 0 &&
        (wanders || circles || action == DO_FLOCK || self.pace > 0)) {
        force = flock_force(env, REF(self), heading);
    }
    if (wanders || circles || action == DO_FLOCK) {
        roam(env, REF(self), heading, wanders ? add(force, whim(env, REF(self))) : force);
        self.pace = wanders || action == DO_FLOCK ? self.pace : self.kind.min_step;
    } else if (HAS(FEATURE_FLOCK) && self.kind.flock_range > 0 && self.pace > 0) {
        /* The flock bends its way but never turns it back, and lets go near the goal. */
        Vec bend = at_most(scale(force, UNIT / 2), UNIT - UNIT / 4);
        bend = scale(bend, share(self.remaining, 2 * self.kind.flock_range));
        self.direction = direction_of(add(self.direction, bend));
    }
}

#endif
