#include "dialect.glsl"

WRITES(body, 0)
WRITES(course, 1)
WRITES(record, 2)
#if DIMS == 3
WRITES(depth, 3)
#endif
WRITES_WORDS(damage, 4)
WRITES_WORDS(reports, 5)

#include "rules/move.h"

#define PASS move_pass
#define COUNT PARAM(slot_count)
#include "compute.glsl"
