#include "dialect.glsl"

WRITES(worked, 0)

#include "rules/behaviour/compare.h"

#include "compute.glsl"
