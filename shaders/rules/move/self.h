/* What the rules of the move pass know of the NPC that they are moving. */
#ifndef RULES_MOVE_SELF_H
#define RULES_MOVE_SELF_H

#include "rules/core/load.h"

#define SECTORS 8

/* With FAST, the rules leave out all that is_fast rules out. See fast_path.h. */
#if !defined(FAST)
#define FAST false
#endif

/* Rules that are FAST read no memory. What they need is fetched for them first. */
#define FETCHED(field, expression) (FAST ? self.fetched.field : (expression))

STRUCT(Fetched) {
    int cost;
    Quad way; /* its waypoint, or first the node of its field */
    Senses senses;
    bool sees_target;
    Place enemy;
    SocialTraits enemy_traits;
};

STRUCT(Self) {
    Npc npc;
    Kind kind;
    State state;
    Agent agent;
    Goal goal;
    Fetched fetched;
    Vec goal_point;         /* of a GOAL_POINT */
    int room;               /* nothing is nearer than this to where it stood */
    Vec position, velocity; /* the velocity is this tick's, and so zero until it is chosen */
    Line wall;              /* from the nearest wall to it */
    int step;               /* the most that it may cover in this tick */
    int events, requests;
    bool walled_in, acts, travels, in_zones;

    Vec shown; /* the intent that its neighbours see */

    /* What it wants. */
    Vec direction, facing;
    int pace;
    bool returns;  /* to its post */
    int remaining; /* the way to its goal; NEVER unless it is going there */

    /* What its neighbours and the walls ask of it. */
    int bounds[SECTORS];
    int bound_shift, bound_range;
    Vec push, swerve, pressure;
    int rank, own_rank; /* the lower goes first; it may borrow a lower one than its own */
    int touching;
    int strain;
    int headway_pace; /* the most that keeps its distance to those ahead */

    int plight;
    bool held_up, in_alley;
    bool gathers; /* it is near enough to its goal to stop beside a fellow */
};
GLOBAL_SELF

/* `plight`. A truth value of its own would take each some scalar registers in every loop. */
#define BOUNDED 1
#define BESIDE_FELLOW 2
#define BURIED 4
#define CRASHED 8
#define SHOVED 16 /* this and the next two are for one who stands */
#define PASSED_BY 32
#define POST_TAKEN 64
#define OPPOSED 128 /* and the rest for one in a jam */
#define BY_STRANGER 256
#define OVERLAPPED 512
#define finds_itself(flag) any_of(self.plight, flag)
#define note_if(flag, condition) (self.plight |= (condition) ? (flag) : 0)

RULE int stalled_ticks(Env env, SELF) {
    return max(PARAM(tick) - self.npc.progress_tick, 0);
}

/* Whether a moment has come that does so about once in so many tenths of a second. Such moments end
 * every standoff, since no two NPCs share them for ever. */
RULE bool now_and_then(Env env, SELF, int tenths, int purpose) {
    return ((draw(env, self.agent.id, PARAM(tick), purpose) & 0xfff) *
            (tenths * PARAM(tick_rate))) < 0x1000 * 10;
}

RULE bool is_against_wall(SELF) {
    return self.wall.size < self.kind.radius + (self.step >> 2);
}

RULE bool flies(Env env, SELF) {
    return HAS(FEATURE_INERTIA) && any_of(self.kind.flags, KIND_FLIES);
}

RULE bool keeps_headway(Env env, SELF) {
    return HAS(FEATURE_HEADWAY) && self.kind.headway_share > 0;
}

RULE bool is_fragile(Env env, SELF) {
    return HAS(FEATURE_FRAGILE) && any_of(self.kind.flags, KIND_FRAGILE);
}

#endif
