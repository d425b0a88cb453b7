#include "dialect.glsl"

WRITES(worked, 0)
WRITES_WORDS(quotas, 1)

#include "rules/behaviour/mark.h"

#include "compute.glsl"
