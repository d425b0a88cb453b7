#include "dialect.glsl"

WRITES(bins, 0)

#include "rules/space/bin_clear.h"

#include "compute.glsl"
