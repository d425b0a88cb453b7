// Lists the slots whose moves may change something, for src/gl/sleep.c. Unless `lists_awake`, it
// only counts those of a sample. The list starts with three counts of groups, and one of slots.
#include "dialect.glsl"

WRITES_WORDS(room, 5)
APPENDS(reports, 7)

// The rules of a move name these, though not on this path.
STORES(WRITES_STORE)
WRITES_WORDS(damage, 6)

#include "rules/move/rest.h"

layout(local_size_x = GROUP_SIZE) in;

shared int group_count, group_first;

void take_room(int count) {
    group_first = COUNT_UP(reports, z, count);
    ATOMIC_MAX(room, 0, (group_first + count + GROUP_SIZE - 1) / GROUP_SIZE);
    ATOMIC_MAX(room, 1, 1);
    ATOMIC_MAX(room, 2, 1);
    ATOMIC_MAX(room, 3, group_first + count);
}

// A group lists its slots together, so that neighbours are still moved together.
void main() {
    bool lists = PARAM(lists_awake) != 0;
    int stride = lists ? 1 : 1 + PARAM(slot_count) / GROUP_SIZE;
    int slot = INVOCATION * stride;
    bool leads = gl_LocalInvocationIndex == 0u;
    if (leads) {
        group_count = 0;
    }
    barrier();
    int place = slot < PARAM(slot_count) && !is_asleep(0, slot) ? atomicAdd(group_count, 1) : -1;
    barrier();
    if (leads) {
        take_room(group_count);
    }
    barrier();
    if (place >= 0 && lists) {
        WRITE_WORD(room, 4 + group_first + place, slot);
    }
    if (INVOCATION == 0) {
        COUNT_UP(reports, w, (PARAM(slot_count) + stride - 1) / stride);
    }
}
