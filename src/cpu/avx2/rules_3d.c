/* The same rules, for processors with AVX2 and BMI2; CMake sets the flags. */
#define DIMS 3
#define FEATURES ALL_FEATURES
#define WIDE
#define RULES tg_avx2_rules_3d
#include "cpu/rules.h"
#if defined(TG_AVX2)
#include "cpu/instance.h"
#endif
