#include "dialect.glsl"

WRITES_WORDS(bins, 0)
WRITES_WORDS(quotas, 1)

#include "rules/space/bin_allot.h"

#define NAME bin_allot
#include "compute.glsl"
