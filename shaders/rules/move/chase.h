/* Closing on an enemy: straight at it, or by a detour round what is in the way. */
#ifndef RULES_MOVE_CHASE_H
#define RULES_MOVE_CHASE_H

#include "rules/move/navigate.h"

#define LUNGES_A_SECOND 10

/* The nearest enemy in view. */
STRUCT(Enemy) {
    Vec position, velocity;
    Vec toward;
    int distance; /* to its edge */
};

RULE int receding_speed(Env env, SELF, Enemy enemy) {
    return flies(env, REF(self)) ? 0 : max(along(enemy.velocity, enemy.toward), 0);
}

/* Contact keeps a pursuer back from a running enemy by about what both cover in a tenth of a
 * second, so a short weapon reaches that much further. */
RULE int weapon_reach(Env env, int range, int radius, int closing, int receding) {
    int shared_speed = clamp(closing, 0, receding);
    int lunge = shared_speed * divide(PARAM(tick_rate) + LUNGES_A_SECOND - 1, LUNGES_A_SECOND);
    return max(range, min(range, 2 * radius) + lunge);
}

/* It matches the enemy's speed away from it, and closes on a place just within range. */
RULE int chasing_pace(Env env, SELF, Enemy enemy, int range) {
    int contact = range > self.kind.radius ? self.kind.radius : 0;
    int station = range - (min(range - contact, self.kind.radius) >> 2);
    int gap = enemy.distance - (flies(env, REF(self)) ? contact : station);
    int closing = abs(gap);
    if (must_brake(env, REF(self))) {
        closing = min(closing, braking_speed(self.kind.acceleration, closing));
    }
    closing = enemy.distance > range ? closing : (gap < 0 ? -closing : 0);
    return clamp(receding_speed(env, REF(self), enemy) + closing, 0,
                 times(self.step, self.state.pace));
}

/* It cannot tell a building from a crowd, and leaves that to the host. */
RULE bool is_held(Env env, SELF, Enemy enemy) {
    Vec velocity = velocity_of(self.npc);
    int speed = detours(env, REF(self)) ? widest(velocity) : along(velocity, enemy.toward);
    bool by_wall = self.wall.size < self.kind.radius + self.kind.wall_margin;
    return speed < self.pace >> 2 && (by_wall || PARAM(has_obstacles) != 0);
}

/* With the enemy in view. The last leg is walked only while it leads to where that still is. */
RULE bool is_detour_done(SELF, Enemy enemy) {
    int mode = mode_of(self.npc.flags);
    int ahead = along(sub(target_of(self.npc), self.position), enemy.toward);
    bool misleads = self.npc.renew_tick != NEVER || ahead < self.kind.radius;
    return is_among(mode, (1 << MODE_WAIT) | (misleads ? 1 << MODE_DIRECT : 0));
}

RULE void chase(Env env, SELF, Enemy enemy) {
    int range = any_of(self.state.does, ACTION_FIRES) ? self.kind.weapon_range : 0;
    self.direction = enemy.toward;
    self.facing = enemy.toward;
    self.pace = chasing_pace(env, REF(self), enemy, range);
    if (!may_detour(env, REF(self))) {
        return;
    }
    bool in_range = enemy.distance <= range;
    bool checks = ((PARAM(tick) + self.agent.id) & (4 * PARAM(look_mask) + 3)) == 0;
    if (detours(env, REF(self)) && (in_range || is_detour_done(REF(self), enemy))) {
        set_detour(env, REF(self), false);
    } else if (checks && !in_range && self.pace > 0 && is_held(env, REF(self), enemy)) {
        set_detour(env, REF(self), true);
        ask(REF(self));
    }
}

/* A detour goes on while the enemy is out of view, as far as where that was seen. */
RULE void chase_unseen(Env env, SELF) {
    int mode = mode_of(self.npc.flags);
    bool there = widest(sub(target_of(self.npc), self.position)) < 2 * self.kind.radius;
    if (mode == MODE_WAIT || (mode == MODE_DIRECT && there)) {
        set_detour(env, REF(self), false);
    }
}

#endif
