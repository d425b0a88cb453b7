#include "dialect.glsl"

STORES(WRITES_STORE)
WRITES(damage, 6)
APPENDS(reports, 7)

#include "rules/apply/settle.h"

#include "compute.glsl"
