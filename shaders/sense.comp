#include "dialect.glsl"

WRITES(sensed, 0)

#include "rules/sense.h"

#define PASS sense_pass
#define COUNT PARAM(slot_count)
#include "compute.glsl"
