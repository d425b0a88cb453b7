#define WRITES_AGENTS
#include "dialect.glsl"

STORES(WRITES_STORE)
WRITES_WORDS(variables, 5)
WRITES_WORDS(extras, 6)
APPENDS(reports, 7)

#include "rules/behaviour/become.h"

#include "compute.glsl"
