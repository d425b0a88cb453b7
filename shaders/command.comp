#define AGENT_ACCESS
#include "dialect.glsl"

WRITES(body, 0)
WRITES(course, 1)
WRITES(record, 2)
#if DIMS == 3
WRITES(depth, 3)
#endif

void write_agent(Env env, int slot, Quad agent) {
    imageStore(agent_texture, texel_of(slot), agent);
}

#include "rules/command.h"

#define PASS command_pass
#define COUNT PARAM(command_count)
#include "compute.glsl"
