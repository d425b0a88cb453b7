#define WRITES_BODY_ALONE
#include "dialect.glsl"

WRITES(body, 0)
WRITES_WORDS(extras, 1)
WRITES_WORDS(globals, 2)
WRITES_WORDS(layers, 3)
WRITES_WORDS(hits, 4)
WRITES_WORDS(damage, 5)
APPENDS(reports, 6)

#include "rules/behaviour/strike.h"

#include "compute.glsl"
