#include "dialect.glsl"

WRITES(body, 0)
WRITES(damage, 1)
WRITES_WORDS(reports, 2)

#include "rules/settle.h"

#define PASS settle_pass
#define COUNT PARAM(slot_count)
#include "compute.glsl"
