#include "dialect.glsl"

WRITES_WORDS(bins, 0)

#include "rules/bin_allot.h"

#define PASS bin_allot_pass
#define COUNT ALLOT_TURNS(PARAM(bin_count), PARAM(slot_count), PARAM(features))
#include "compute.glsl"
