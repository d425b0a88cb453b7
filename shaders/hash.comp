// Adds up the hashes of all who are present, as tg_row_hashes and tg_mix_variables make them.
#include "dialect.glsl"

#include "rules/core/load.h"

layout(local_size_x = GROUP_SIZE) in;

layout(std430, binding = 0) buffer hash_block {
    uvec4 total;           // its low and its high word
    int variable_counts[]; // of each group
};

// Numbers of 64 bits have their low word in x.
uvec2 wrapped_sum(uvec2 a, uvec2 b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + (low < a.x ? 1u : 0u));
}

uvec2 wrapped_product(uvec2 a, uint high, uint low) {
    return uvec2(a.x * low, high_product(a.x, low) + a.x * high + a.y * low);
}

uvec2 folded(uvec2 a, int bits) {
    return a ^ uvec2((a.x >> bits) | (a.y << (32 - bits)), a.y >> bits);
}

uvec2 mix64(uvec2 a) {
    a = wrapped_product(folded(a, 30), 0xbf58476du, 0x1ce4e5b9u);
    return folded(wrapped_product(folded(a, 27), 0x94d049bbu, 0x133111ebu), 31);
}

uvec2 with_pair(uvec2 hash, int first, int second) {
    return folded(wrapped_product(hash ^ uvec2(second, first), 0x9e3779b9u, 0x7f4a7c15u), 29);
}

#define HASH_QUAD(from, a, b, c, d) hash = with_pair(with_pair(hash, from.a, from.b), from.c, from.d);
#define HASH_AGENT(a, b, c, d) HASH_QUAD(agent, a, b, c, d)
#define HASH_NPC_QUAD(store, a, b, c, d) HASH_QUAD(npc, a, b, c, d)
#define HASH_STORE(store, QUADS, binding) QUADS(HASH_NPC_QUAD)

uvec2 hash_of(int slot) {
    Npc npc = load_npc(0, slot);
    Agent agent = read_agent(0, slot);
    npc.cursor = is_among(mode_of(npc.flags), MODES_AFTER_LEADER) ? npc.cursor : 0;
    npc.quarry = npc.quarry < -1 ? npc.quarry : (npc.quarry >= 0 ? 1 : 0);
    uvec2 hash = uvec2(0u);
    AGENT_QUAD(HASH_AGENT)
    ALL_STORES(HASH_STORE)
    hash = mix64(hash);
    if (HAS(FEATURE_VARIABLES)) {
        int count = variable_counts[agent.group & 255];
        for (int column = 0; column < count; column++) {
            Wide value = READ_VALUE(variables, 2 * slot * PARAM(variable_stride) + column);
            hash = mix64(wrapped_sum(hash, uvec2(value.low, value.high)));
        }
    }
    return any_of(npc.flags, NPC_PRESENT) ? hash : uvec2(0u);
}

// An invocation takes many slots, so that few additions are atomic.
void main() {
    int own = int(gl_LocalInvocationIndex);
    int slot = (INVOCATION - own) * SLOTS_A_HASH + own;
    int end = min(slot + GROUP_SIZE * SLOTS_A_HASH, PARAM(slot_count));
    if (slot >= end) {
        return;
    }
    uvec2 sum = uvec2(0u);
    do {
        sum = wrapped_sum(sum, hash_of(slot));
        slot += GROUP_SIZE;
    } while (slot < end);
    uint before = atomicAdd(total.x, sum.x);
    atomicAdd(total.y, sum.y + (before + sum.x < before ? 1u : 0u));
}
