#include "dialect.glsl"

STORES(WRITES_STORE)
WRITES_WORDS(extras, 7)

#include "rules/behaviour/drift.h"

#include "compute.glsl"
