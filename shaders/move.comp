#include "dialect.glsl"

STORES(WRITES_STORE)
WRITES_WORDS(damage, 6)
APPENDS(reports, 7)

#include "rules/move/move.h"

#define NAME move
#include "compute.glsl"
