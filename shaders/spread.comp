#include "dialect.glsl"

WRITES(layers, 0)

#include "rules/behaviour/spread.h"

#define NAME spread
#include "compute.glsl"
