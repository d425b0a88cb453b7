#include "dialect.glsl"

WRITES(tickets, 0)
WRITES_WORDS(bins, 1)

#include "rules/bin_count.h"

#define PASS bin_count_pass
#define COUNT PARAM(slot_count)
#include "compute.glsl"
