#include "dialect.glsl"

WRITES(sensed, 0)

#include "rules/decide/sense.h"

#include "compute.glsl"
