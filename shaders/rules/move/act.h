/* What each action wants: a direction and a pace, and a shot. */
#ifndef RULES_MOVE_ACT_H
#define RULES_MOVE_ACT_H

#include "rules/move/boids.h"
#include "rules/move/flee.h"
#include "rules/move/weapon.h"

/* Where it last saw an enemy. The way there is renewed each time that moves to another cell, and a
 * detour half a second later. Gives how far that was, in cells. */
RULE int remember(Env env, SELF, Vec enemy) {
    Vec before = vec(self.npc.seen_x, self.npc.seen_y, self.npc.seen_z);
    int moved = widest(sub(shrink(enemy, 16), shrink(before, 16)));
    if (moved > 0 && detours(env, REF(self))) {
        self.npc.renew_tick = min(self.npc.renew_tick, PARAM(tick) + (PARAM(tick_rate) >> 1));
    } else if (moved > 0 && self.goal.type == GOAL_LAST_SEEN) {
        self.npc.flags &= ~NPC_ARRIVED;
        self.npc.renew_tick = 0;
    }
    self.npc.flags |= NPC_HAS_SEEN;
    self.npc.seen_x = enemy.x;
    self.npc.seen_y = enemy.y;
    self.npc.seen_z = z_of(enemy);
    return moved;
}

/* An order to go after one is met while that is in range, and holds again once it is out of view.
 */
RULE void mind_target(Env env, SELF, Senses senses) {
    bool sees = senses.enemy_body >= 0 &&
                load_social_traits(env, max(senses.enemy_body, 0)).slot == self.npc.quarry;
    if (sees && senses.enemy_distance <= self.kind.weapon_range) {
        self.npc.leg &= ~BID_ORDERED;
    } else if (!sees && !any_of(self.npc.flags, NPC_ARRIVED) &&
               any_of(self.state.does, ACTION_FIRES)) {
        self.npc.leg |= BID_ORDERED;
    }
}

RULE bool sees_target(Env env, SELF, Senses senses, Place place) {
    return senses.enemy_body >= 0 && is_target(env, self.agent, self.state.target, place);
}

RULE void meet_enemy(Env env, SELF, int slot) {
    Senses senses = FETCHED(senses, load_senses(env, slot));
    Place place = FETCHED(enemy, load_place(env, max(senses.enemy_body, 0)));
    if (has_bid(self.npc, BID_AFTER) && self.npc.quarry >= 0 && self.state.goal == 0) {
        mind_target(env, REF(self), senses);
    }
    if (!FETCHED(sees_target, sees_target(env, REF(self), senses, place))) {
        if (chases_by_detour(env, REF(self))) {
            chase_unseen(env, REF(self));
        }
        return;
    }
    int moved = remember(env, REF(self), position_of(place)); /* NOLINT(*.DeadStores): with FAST */
    int does = self.state.does;
    if (!any_of(does, ACTION_NEEDS_ENEMY)) {
        return;
    }
    SocialTraits traits = FETCHED(enemy_traits, load_social_traits(env, senses.enemy_body));
    Enemy enemy;
    enemy.position = position_of(place);
    enemy.velocity = unpack(traits.velocity);
    enemy.toward = direction_of(sub(enemy.position, self.position));
    enemy.distance = senses.enemy_distance;
    if (any_of(does, ACTION_FLEES) && !FAST) {
        flee(env, REF(self), enemy, moved > 2);
    } else if (any_of(does, ACTION_CHASES)) {
        chase(env, REF(self), enemy);
    }
    if (any_of(does, ACTION_FIRES) &&
        enemy.distance <= weapon_reach(env, self.kind.weapon_range, self.kind.radius,
                                       along(velocity_of(self.npc), enemy.toward),
                                       receding_speed(env, REF(self), enemy))) {
        fire(env, REF(self));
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
    int epoch = INT((UINT(PARAM(tick)) + UINT(self.agent.id) * 7U) >> period);
    return scale(random_direction(draw(env, self.agent.id, epoch, DRAW_WANDER)), UNIT / 3);
}

RULE void take_wish(Env env, SELF, int slot) {
    Wish wish = as_wish(READ(worked, slot));
    self.state.pace = wish.pace;
    self.kind.weapon_range = wish.weapon_range;
    self.direction = direction_of(unpack(wish.direction));
    self.pace = wish.direction != 0 ? times(self.step, wish.pace) : 0;
}

RULE void act(Env env, SELF, int slot) {
    int does = self.state.does;
    bool driven = any_of(self.npc.flags, NPC_DRIVEN);
    if (HAS(FEATURE_EFFECTS) && any_of(does, ACTION_COMPUTED)) {
        take_wish(env, REF(self), slot);
    }
    if (HAS(FEATURE_SIGHT)) {
        meet_enemy(env, REF(self), slot);
    }
    if (driven) {
        Line drive = measure(target_of(self.npc));
        self.direction = drive.direction;
        self.pace = min(drive.size, self.step);
        return;
    }
    bool detouring = chases_by_detour(env, REF(self));
    if (detouring || seeks_goal(self.state, self.kind, self.goal.type)) {
        navigate(env, REF(self));
        /* A detour is no way to its goal: it neither arrives nor is stuck. */
        self.remaining = detouring ? NEVER : self.remaining;
    }
    if (!HAS(FEATURE_ROAM | FEATURE_FLOCK | FEATURE_INERTIA)) {
        return;
    }
    bool wanders = any_of(does, ACTION_WANDERS) ||
                   (any_of(does, ACTION_PATROLS) && self.goal.type == GOAL_NONE);
    bool cruises = wanders || any_of(does, ACTION_CRUISES);
    bool circles = self.kind.min_step > 0 && self.pace == 0;
    Vec heading = direction_of(unpack(self.npc.heading));
    Vec force = zero();
    if (HAS(FEATURE_FLOCK) && self.kind.flock_range > 0 && (cruises || circles || self.pace > 0)) {
        force = flock_force(env, REF(self), heading);
    }
    if (cruises || circles) {
        roam(env, REF(self), heading, wanders ? add(force, whim(env, REF(self))) : force);
        self.pace = cruises ? self.pace : self.kind.min_step;
    } else if (HAS(FEATURE_FLOCK) && self.kind.flock_range > 0 && self.pace > 0) {
        /* The flock bends its way but never turns it back, and lets go near the goal. */
        Vec bend = at_most(scale(force, UNIT / 2), UNIT - UNIT / 4);
        bend = scale(bend, share(self.remaining, 2 * self.kind.flock_range));
        self.direction = direction_of(add(self.direction, bend));
    }
}

#endif
