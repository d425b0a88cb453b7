#include "dialect.glsl"

WRITES(bins, 0)

#include "rules/space/bin_clear.h"

#define NAME bin_clear
#include "compute.glsl"
