// A group first lists those of its slots who are due, so that every lane has one to steer however
// ids lie among slots.
#include "dialect.glsl"

STORES(WRITES_STORE)

#include "rules/move/steer.h"

layout(local_size_x = GROUP_SIZE) in;

shared int due[GROUP_SIZE * MOST_STEER_SLOTS];
shared int due_count;

void main() {
    int own = int(gl_LocalInvocationIndex);
    if (own == 0) {
        due_count = 0;
    }
    barrier();
    int slot = (INVOCATION - own) * STEER_SLOTS + own;
    int end = slot + STEER_SLOTS * GROUP_SIZE;
    do {
        int id = read_agent(0, min(slot, PARAM(slot_count) - 1)).id;
        if (is_due_to_steer(0, id) && slot < PARAM(slot_count)) {
            due[atomicAdd(due_count, 1)] = slot;
        }
        slot += GROUP_SIZE;
    } while (slot < end);
    barrier();
    if (own < due_count) {
        do {
            steer(0, due[own]);
            own += GROUP_SIZE;
        } while (own < due_count);
    }
}
