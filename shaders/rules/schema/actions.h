/* What a state can `do`. The rules know an action only by its flags. */
#ifndef RULES_SCHEMA_ACTIONS_H
#define RULES_SCHEMA_ACTIONS_H

#define ACTION_TRAVELS 1    /* to its goal */
#define ACTION_PATROLS 2    /* that goal is the group's route; with none, it wanders */
#define ACTION_CRUISES 4    /* along its heading, as its flock and the walls bend that */
#define ACTION_WANDERS 8    /* and as its whim does */
#define ACTION_CHASES 16    /* the nearest enemy */
#define ACTION_FIRES 32     /* at that enemy, and stops within range */
#define ACTION_FLEES 64     /* from that enemy */
#define ACTION_BODILESS 128 /* it does nothing, and is neither met nor seen */
#define ACTION_LEAVES 256
#define ACTION_FAST 512      /* it may take the fast path: see rules/move/fast_path.h */
#define ACTION_CLIMBS 1024   /* the state's layer */
#define ACTION_DESCENDS 2048 /* it climbs downward */
#define ACTION_COMPUTED 4096 /* of a state: the affect pass gives it a Wish */

#define ACTION_NEEDS_ENEMY (ACTION_CHASES | ACTION_FIRES | ACTION_FLEES)

/* A(its name in throng_action, its name in a scenario, flags) */
/* clang-format off */
#define ACTIONS(A)                                                                                 \
    A(IDLE, idle, ACTION_FAST)                                                                     \
    A(GOTO, goto, ACTION_TRAVELS | ACTION_FAST)                                                    \
    A(PATROL, patrol, ACTION_TRAVELS | ACTION_PATROLS)                                             \
    A(WANDER, wander, ACTION_CRUISES | ACTION_WANDERS)                                             \
    A(FLOCK, flock, ACTION_CRUISES)                                                                \
    A(CHASE, chase, ACTION_CHASES | ACTION_FAST)                                                   \
    A(FLEE, flee, ACTION_FLEES)                                                                    \
    A(ATTACK, attack, ACTION_CHASES | ACTION_FIRES | ACTION_FAST)                                  \
    A(DIE, die, ACTION_BODILESS | ACTION_FAST)                                                     \
    A(LEAVE, leave, ACTION_BODILESS | ACTION_LEAVES) \
    A(CLIMB, climb, ACTION_CLIMBS) \
    A(DESCEND, descend, ACTION_CLIMBS | ACTION_DESCENDS)
/* clang-format on */

#define has_body(state) (((state).does & ACTION_BODILESS) == 0)

#endif
