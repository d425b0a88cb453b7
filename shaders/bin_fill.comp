#include "dialect.glsl"

WRITES(places, 0)
WRITES(traits, 1)
WRITES_WORDS(bins, 2)

#include "rules/bin_fill.h"

#define PASS bin_fill_pass
#define COUNT PARAM(slot_count)
#include "compute.glsl"
