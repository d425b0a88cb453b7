/* Firing at an enemy. */
#ifndef RULES_MOVE_WEAPON_H
#define RULES_MOVE_WEAPON_H

#include "rules/move/self.h"

/* Adds to a sum of the `damage` buffer. */
RULE void deal(Env env, int sum, int amount) {
    uint before = UINT(ATOMIC_ADD(damage, sum, amount));
    if (before + UINT(amount) < before) {
        ATOMIC_MAX(damage, sum + 1, 1);
    }
}

/* It sensed before it decided, so a state with a new target may have no use for what it saw. */
RULE bool is_target(Env env, Agent agent, int target, Place place) {
    bool same_sense =
        !HAS(FEATURE_SENSES) || load_behaviour(env, row_of(agent)).target ==
                                    load_behaviour(env, previous_row(env, agent)).target;
    return same_sense && (target < 0 || group_of(place) == target);
}

/* A shot falls due between two ticks, and is fired in the later. The next cooldown counts from when
 * it was due, so that steady fire has the same rate at any tick rate. Gives the lag of a shot in
 * this tick, or -1 if none is due. */
RULE int lag_of_shot(Env env, int flags, int shot_tick, int cooldown, int subticks) {
    int lag = shot_lag_of(flags) - subticks;
    int overdue = PARAM(tick) - max(shot_tick, 0) - cooldown - (lag < 0 ? 1 : 0);
    return shot_tick < 0 || overdue > 0 ? 0 : (overdue == 0 ? lag & (SUBTICKS - 1) : -1);
}

/* A weapon that does more than this is the strike pass's. */
RULE void fire(Env env, SELF) {
    bool armed = (self.kind.weapon_damage | self.kind.self_damage) != 0 && self.npc.health > 0;
    int lag = lag_of_shot(env, self.npc.flags, self.npc.shot_tick, self.kind.cooldown,
                          self.kind.cooldown_subticks);
    if (armed && lag >= 0) {
        self.npc.flags = with_shot_lag(self.npc.flags, lag);
        self.npc.shot_tick = PARAM(tick);
        self.events |= EVENT_HIT;
    }
}

/* For one that has fired. */
RULE void land_shot(Env env, SELF, int slot) {
    int victim = load_social_traits(env, load_senses(env, slot).enemy_body).slot;
    deal(env, DAMAGE_SUM(victim), self.kind.weapon_damage);
    if (self.kind.self_damage != 0) {
        deal(env, DAMAGE_SUM(slot), self.kind.self_damage);
    }
}

#endif
