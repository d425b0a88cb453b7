/* The same rules, for processors with AVX2 and BMI2; CMake sets the flags. */
#define DIMS 2
#define FEATURES FEATURE_ALL
#define STAGED
#define PASSES tg_flat_avx2_passes
#include "cpu/passes.h"
#if defined(TG_AVX2)
#include "cpu/instance.h"
#endif
