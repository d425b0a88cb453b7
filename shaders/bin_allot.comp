// A work group takes room for all its batches at once, so that their bodies are in order.
#include "dialect.glsl"

WRITES_WORDS(bins, 0)
WRITES_WORDS(room, 1)

#include "rules/space/bin_allot.h"

layout(local_size_x = GROUP_SIZE) in;

shared int totals[GROUP_SIZE]; // of each batch, and then of those before it
shared int group_first;

void main() {
    int own = int(gl_LocalInvocationIndex);
    bool exists = INVOCATION < BIN_BATCHES;
    Batch batch;
    batch.total = 0;
    if (exists) {
        batch = count_batch(0, INVOCATION);
    }
    totals[own] = batch.total;
    barrier();
    if (own == 0) {
        int total = 0;
        for (int i = 0; i < GROUP_SIZE; i++) {
            int count = totals[i];
            totals[i] = total;
            total += count;
        }
        group_first = take_room(0, total);
    }
    barrier();
    if (exists) {
        allot_batch(0, batch, group_first + totals[own]);
    }
}
