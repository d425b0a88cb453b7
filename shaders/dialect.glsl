// The GLSL half of the language that the rules are written in; src/cpu/dialect.h is the C half.
// The back end first defines the NAME of the shader, DIMS, the FEATURES that may be used, the
// CERTAIN_FEATURES that are, and TAILORED as 0 or 1.
#define TG_GLSL
#include "rules/schema/schema.h"

#define ON_GPU true
#define VOID
#define FLOAT(value) float(value)
#define FLOAT_ROOT sqrt
#define UNROLLED
#define Env int
// A global, since a driver is slow to compile the copying of so large a parameter for each call.
#define GLOBAL_SELF Self self;
#define BEGIN_SELF(value) self = value
// A list of each invocation's own. A local array would take a register for each item.
#define GLOBAL_LIST(room) shared int listed[(room) * GROUP_SIZE];
#define BEGIN_LIST(room)
#define LISTED(index) listed[(index) * GROUP_SIZE + int(gl_LocalInvocationIndex)]
#define SELF int unused
#define REF(variable) 0
#define HAS(feature)                                                                               \
    ((CERTAIN_FEATURES & (feature)) != 0 ||                                                        \
     (MAY_HAVE(feature) && (PARAM(features) & (feature)) != 0))

#if DIMS == 3
#define Vec ivec3
#define z_of(v) (v).z
#define vec(x, y, z) ivec3(x, y, z)
#else
#define Vec ivec2
#define z_of(v) 0
#define vec(x, y, z) ivec2(x, y)
#endif

// GLSL leaves its own undefined where low > high.
#define clamp(value, low, high) min(max(value, low), high)

#define add(a, b) ((a) + (b))
#define sub(a, b) ((a) - (b))
#define top_bit findMSB

// Of a compute shader, whose groups may be in several rows.
#define INVOCATION                                                                                 \
    int((gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * uint(GROUP_SIZE) +            \
        gl_LocalInvocationID.x)

int word_of(Quad q, int index) {
    return index < 2 ? (index == 0 ? q.x : q.y) : (index == 2 ? q.z : q.w);
}

uint high_product(uint a, uint b) {
    uint high, low;
    umulExtended(a, b, high, low);
    return high;
}

#include "rules/core/narrow.h"
#include "rules/core/wide.h"

// One of the two values of a quad, by the lowest bit of its index.
Wide value_in(Quad q, int index) {
    return (index & 1) != 0 ? wide(q.z, q.w) : wide(q.x, q.y);
}

#include "known.glsl"

layout(std140, binding = 0) uniform Params{PARAMS(DECLARE_PARAM)} params;
#define PARAM(name) KNOWN(params, name, params.name)

// Buffers are read as textures, which every stage may do, and written as storage.
#define DECLARE_BUFFER(name, unit) layout(binding = unit) uniform isamplerBuffer name##_texture;
BUFFERS(DECLARE_BUFFER)
#define READ(name, index) texelFetch(name##_texture, index)
#define READ_VALUE(name, index) value_in(READ(name, (index) >> 1), index)
#define READ_POOL(index) READ(pool, clamp(index, 0, PARAM(last_in_pool)))

// A pass declares what it writes. The back end binds each buffer by the name of its block.
#define WRITES(name, index)                                                                        \
    layout(std430, binding = index) writeonly buffer name##_block {                                \
        ivec4 name##_quads[];                                                                      \
    };
#define WRITES_WORDS(name, index)                                                                  \
    layout(std430, binding = index) buffer name##_block {                                          \
        int name##_words[];                                                                        \
    };
#define APPENDS(name, index)                                                                       \
    layout(std430, binding = index) buffer name##_block {                                          \
        ivec4 name##_quads[];                                                                      \
    };
#define WRITES_STORE(store, QUADS, index) WRITES(store, index)
#define WRITE(name, index, value) name##_quads[index] = value
#define WRITE_WORD(name, index, value) name##_words[index] = value
#define READ_WORD(name, index) name##_words[index]
#define ATOMIC_ADD(name, index, value) atomicAdd(name##_words[index], value)
#define COUNT_UP(name, part, count) atomicAdd(name##_quads[0].part, count)
#define ATOMIC_MAX(name, index, value) atomicMax(name##_words[index], value)
#define ATOMIC_CLAIM(name, index, value) atomicCompSwap(name##_words[index], 0, value)

// As images, which have no levels for a software driver to look up.
#if defined(WRITES_AGENTS)
#define AGENT_ACCESS
#else
#define AGENT_ACCESS readonly
#endif
layout(binding = 0, rgba32i) AGENT_ACCESS uniform iimage2D agent_texture;
layout(binding = 1, r8ui) readonly uniform uimage2DArray world_texture;
layout(binding = FSM_UNIT) uniform usampler2D fsm_texture;

ivec2 texel_of(int slot) {
    return ivec2(slot & (AGENT_WIDTH - 1), slot >> AGENT_WIDTH_BITS);
}

Agent read_agent(Env env, int slot) {
    return as_agent(imageLoad(agent_texture, texel_of(slot)));
}

#if defined(WRITES_AGENTS)
void write_agent(Env env, int slot, Agent agent) {
    imageStore(agent_texture, texel_of(slot), agent_quad(agent));
}
#endif

int read_world(Env env, int x, int y, int plane) {
    return int(imageLoad(world_texture, ivec3(x, y, plane)).x);
}

int read_fsm(Env env, int column, int row) {
    return int(texelFetch(fsm_texture, ivec2(column, row), 0).x);
}
