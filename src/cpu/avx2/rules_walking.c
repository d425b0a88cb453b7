/* The rules for crowds that only walk, which then keep far more in registers. */
#define DIMS 2
#define FEATURES TG_WALKING_FEATURES
#define WIDE
#define RULES tg_avx2_rules_walking
#include "cpu/rules.h"
#if defined(TG_AVX2)
#include "cpu/instance.h"
#endif
