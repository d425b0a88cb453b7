#define WRITES_AGENTS
#include "dialect.glsl"

STORES(WRITES_STORE)
WRITES_WORDS(variables, 6)
WRITES_WORDS(extras, 7)

#include "rules/apply/command.h"

#include "compute.glsl"
