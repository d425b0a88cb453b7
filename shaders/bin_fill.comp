#include "dialect.glsl"

WRITES(places, 0)
WRITES(traits, 1)
WRITES_WORDS(bins, 2)

#include "rules/space/bin_fill.h"

#include "compute.glsl"
