#include "dialect.glsl"

WRITES(globals, 0)

#include "rules/behaviour/total.h"

#include "compute.glsl"
