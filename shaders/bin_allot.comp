#include "dialect.glsl"

WRITES_WORDS(bins, 0)

#include "rules/bin_allot.h"

#define PASS bin_allot_pass
#define COUNT (PARAM(bin_count) / BINS_A_TURN)
#include "compute.glsl"
