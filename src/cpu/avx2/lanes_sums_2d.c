#include "cpu/avx2/vectorised.h"

#define DIMS 2
#define FEATURES FEATURE_FRAGILE
#include "cpu/rules.h"
#if defined(TG_LANES)
#include "cpu/avx2/lanes_sums.h"
#endif
