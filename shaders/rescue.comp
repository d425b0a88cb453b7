#include "dialect.glsl"

STORES(WRITES_STORE)

#include "rules/move/rescue.h"

#include "compute.glsl"
