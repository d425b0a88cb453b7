/* What a simulation uses. A pass skips the rest, which changes no result. */
#ifndef RULES_SCHEMA_FEATURES_H
#define RULES_SCHEMA_FEATURES_H

#include "rules/schema/language.h"

/* A feature with no flags is always right, and takes every NPC off the CPU's vector code. */
#define OF_GROUP 1     /* it concerns only the groups whose Kind has it */
#define IN_LANES 2     /* no stage of rules/move/move.h that is in VECTORS or BY_HAND tests it */
#define ON_FAST_PATH 4 /* FAST rules have it, or is_fast rules out every NPC who needs it */
#define SETTLED 8      /* the definition alone says whether it is used */
#define LASTING 16     /* once it is used, it always is */

/* F(name, bit, flags) */
/* clang-format off */
#define FEATURE_LIST(F)                                                                            \
    BEHAVIOUR_FEATURE_LIST(F)                                                                      \
    F(SIGHT, 0, OF_GROUP | IN_LANES | ON_FAST_PATH | SETTLED)                                      \
    F(FLOCK, 1, OF_GROUP | IN_LANES | SETTLED)                                                     \
    F(HARM, 2, IN_LANES | ON_FAST_PATH | LASTING)                                                  \
    F(SHAPES, 3, IN_LANES | ON_FAST_PATH)                                                          \
    F(COSTS, 4, IN_LANES | ON_FAST_PATH | LASTING)                                                 \
    F(INERTIA, 5, OF_GROUP | SETTLED)                                                              \
    F(FRAGILE, 6, OF_GROUP | SETTLED)                                                              \
    F(QUARRY, 7, IN_LANES | ON_FAST_PATH | LASTING)                                                \
    F(ROAM, 8, IN_LANES | ON_FAST_PATH | LASTING)                                                  \
    F(HASHED, 9, IN_LANES | ON_FAST_PATH)                                                          \
    F(ROUTES, 10, IN_LANES | ON_FAST_PATH | LASTING)                                               \
    F(FIELDS, 11, IN_LANES | ON_FAST_PATH | LASTING)                                               \
    F(ZONES, 12, IN_LANES | ON_FAST_PATH | SETTLED)                                               \
    F(HEADWAY, 13, OF_GROUP | SETTLED)                                                             \
    F(ORDERS, 14, IN_LANES | ON_FAST_PATH | LASTING)                                               \
    F(LINKS, 15, IN_LANES | ON_FAST_PATH | SETTLED)                                                \
    F(ONE_WAY, 29, IN_LANES | ON_FAST_PATH | SETTLED)                                              \
    F(UNORDERED, 30, IN_LANES | ON_FAST_PATH)

/* Those of the behaviour language, which has passes of its own. */
#define APART (IN_LANES | ON_FAST_PATH | SETTLED)
#define BEHAVIOUR_FEATURE_LIST(F)                                                                  \
    F(VARIABLES, 16, APART) F(GLOBALS, 17, APART) F(LAYERS, 18, APART)                             \
    F(COMPARISONS, 19, APART) F(EFFECTS, 20, APART)                                                \
    F(FACTS, 21, APART) /* an operand that is no constant, column or draw */                       \
    F(DRAWS, 22, APART) F(DIVISION, 23, APART)                                                     \
    F(SENSES, 24, APART) F(LIMITS, 25, APART) F(BECOME, 26, APART) F(STRIKES, 27, APART)           \
    F(PUSH, 28, IN_LANES | ON_FAST_PATH | LASTING)

#define DECLARE_FEATURE(name, bit, flags) CONSTANT(FEATURE_##name, 1 << (bit))
#define ANY_FEATURE(name, bit, flags) | (1 << (bit))
#define GROUP_FEATURE(name, bit, flags) | (any_of(flags, OF_GROUP) ? 1 << (bit) : 0)
#define LANE_FEATURE(name, bit, flags) | (any_of(flags, IN_LANES) ? 1 << (bit) : 0)
#define FAST_FEATURE(name, bit, flags) | (any_of(flags, ON_FAST_PATH) ? 1 << (bit) : 0)
#define SETTLED_FEATURE(name, bit, flags) | (any_of(flags, SETTLED) ? 1 << (bit) : 0)
#define LASTING_FEATURE(name, bit, flags) | (any_of(flags, SETTLED | LASTING) ? 1 << (bit) : 0)
FEATURE_LIST(DECLARE_FEATURE)
CONSTANT(ALL_FEATURES, 0 FEATURE_LIST(ANY_FEATURE))
CONSTANT(BEHAVIOUR_FEATURES, 0 BEHAVIOUR_FEATURE_LIST(ANY_FEATURE))
CONSTANT(GROUP_FEATURES, 0 FEATURE_LIST(GROUP_FEATURE))
CONSTANT(LANE_FEATURES, 0 FEATURE_LIST(LANE_FEATURE))
CONSTANT(FAST_FEATURES, 0 FEATURE_LIST(FAST_FEATURE))
CONSTANT(SETTLED_FEATURES, 0 FEATURE_LIST(SETTLED_FEATURE))
CONSTANT(LASTING_FEATURES, 0 FEATURE_LIST(LASTING_FEATURE))
/* clang-format on */

/* Those that say how the table of bins is laid out. A growing crowd loses them. */
#define TABLE_FEATURES (FEATURE_HASHED | FEATURE_UNORDERED)

/* What FAST rules need to be built with, for a simulation that uses any of them. */
#define FAST_WAY_FEATURES (FEATURE_ROUTES | FEATURE_FIELDS | FEATURE_ZONES | FEATURE_COSTS)
#define FAST_FIGHT_FEATURES FEATURE_SIGHT

#endif
