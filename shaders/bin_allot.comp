// A work group takes room for all its batches at once, so that their bodies are in order.
#include "dialect.glsl"

WRITES_WORDS(bins, 0)
WRITES_WORDS(quotas, 1)

#include "rules/space/bin_allot.h"

layout(local_size_x = GROUP_SIZE) in;

shared int firsts[GROUP_SIZE + 1]; // within the group's room, and last, where that starts

void main() {
    int own = int(gl_LocalInvocationIndex);
    int number = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * GROUP_SIZE + own;
    Batch batch = count_batch(0, min(number, BIN_BATCHES - 1));
    bool exists = number < BIN_BATCHES;
    firsts[own] = exists ? batch.total : 0;
    barrier();
    if (own == 0) {
        int total = 0;
        for (int i = 0; i < GROUP_SIZE; i++) {
            int count = firsts[i];
            firsts[i] = total;
            total += count;
        }
        firsts[GROUP_SIZE] = take_room(0, total);
    }
    barrier();
    if (exists) {
        allot_batch(0, batch, firsts[GROUP_SIZE] + firsts[own]);
    }
}
