// Fills the buffer that a renderer borrows. Nothing here returns to the simulation.
#include "dialect.glsl"

WRITES(instances, 0)

#include "rules/value/evaluate.h"

#define NOT_A_NUMBER 0x7fc00000

vec3 in_cells(Vec v) { return vec3(v.x, v.y, z_of(v)) / float(CELL); }

ivec4 bits_of(vec3 v, float last) { return floatBitsToInt(vec4(v, last)); }

// The four quads are a throng_instance.
void instances_pass(Env env, int slot) {
    Npc npc = load_npc(env, slot);
    Agent agent = read_agent(env, slot);
    Kind kind = load_kind(env, agent.group);
    float rate = float(PARAM(tick_rate));
    float radius = any_of(npc.flags, NPC_PRESENT) ? float(kind.radius) / float(CELL) : 0.0;
    vec2 facing = vec2(unpack(npc.heading).xy);
    float heading = facing == vec2(0.0) ? 0.0 : mod(degrees(atan(facing.y, facing.x)), 360.0);
    // Until its first step, a slot has no senses, or those of the NPC that had it before.
    Senses senses = load_senses(env, slot);
    bool aims = senses.enemy_body >= 0 && senses.enemies > 0 && any_of(npc.flags, NPC_HAS_SEEN);
    Vec aim = aims ? vec(npc.seen_x, npc.seen_y, npc.seen_z) : position_of(npc);
    float since_shot = npc.shot_tick < 0 ? 1e30 : float(PARAM(tick) - 1 - npc.shot_tick) / rate;
    int health = floatBitsToInt(float(npc.health) / 1000.0);
    if (HAS(FEATURE_VARIABLES) && PARAM(shown) != 0) {
        int column = column_for(env, row_of(agent), PARAM(shown) - 1);
        Wide value = load_column(env, slot, max(column, 0));
        Wide size = magnitude(value);
        float shown = (float(size.high) + float(uint(size.low)) / 4294967296.0) / float(VALUE_ONE);
        health = column < 0 ? NOT_A_NUMBER : floatBitsToInt(value.high < 0 ? -shown : shown);
    }
    WRITE(instances, 4 * slot, bits_of(in_cells(position_of(npc)), radius));
    WRITE(instances, 4 * slot + 1, bits_of(in_cells(velocity_of(npc)) * rate, heading));
    WRITE(instances, 4 * slot + 2, quad(agent.id, agent.group, row_of(agent) - kind.first_row, health));
    WRITE(instances, 4 * slot + 3, bits_of(in_cells(aim), since_shot));
}

int instances_invocations() { return PARAM(slot_count); }

#include "compute.glsl"
