/* The rules for crowds that only walk, which then keep far more in registers. */
#define DIMS 2
#define FEATURES TG_WALKING_FEATURES
#define STAGED
#define PASSES tg_walking_avx2_passes
#include "cpu/passes.h"
#if defined(TG_AVX2)
#include "cpu/instance.h"
#endif
