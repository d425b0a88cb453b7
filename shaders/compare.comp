#include "dialect.glsl"

WRITES(worked, 0)

#include "rules/behaviour/compare.h"

#define NAME compare
#include "compute.glsl"
