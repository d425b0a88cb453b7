#define WRITES_BODY_ALONE
#include "dialect.glsl"

WRITES(body, 0)
WRITES_WORDS(extras, 1)
WRITES_WORDS(globals, 2)
WRITES_WORDS(layers, 3)
WRITES(hits, 4)
WRITES(variables, 5)
WRITES(worked, 6)
APPENDS(reports, 7)

#include "rules/behaviour/affect.h"

#include "compute.glsl"
