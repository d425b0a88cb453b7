#include "dialect.glsl"

WRITES(tickets, 0)
WRITES_WORDS(bins, 1)

#include "rules/space/bin_count.h"

#include "compute.glsl"
