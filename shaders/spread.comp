#include "dialect.glsl"

WRITES(layers, 0)

#include "rules/behaviour/spread.h"

#include "compute.glsl"
