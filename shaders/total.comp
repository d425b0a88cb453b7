#include "dialect.glsl"

WRITES(globals, 0)

#include "rules/behaviour/total.h"

#define NAME total
#include "compute.glsl"
