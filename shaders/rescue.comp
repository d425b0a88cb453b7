#include "dialect.glsl"

STORES(WRITES_STORE)

#include "rules/move/rescue.h"

#define NAME rescue
#include "compute.glsl"
