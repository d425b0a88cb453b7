/* Giving out slots. Places and slots are halved alike, again and again, across the longer side of
 * the slots. That orders both as a k-d tree does. Then near pairs swap wherever that is shorter. */
#include "sim/navigator/slots.h"

enum {
    ROUNDS = 6,
    SWAP_WORK = 60000, /* pairs that a round tries, if that is more than the least for each */
    LEAST_PARTNERS = 6,
    MENDING_ROUNDS = 3,
    MENDING_WORK = 500000
};

typedef struct match_item {
    tg_point at;
    uint32_t index;
} match_item;

/* Ties on one axis go by the other, and then by index, so that the order is total. */
static bool precedes(match_item a, match_item b, bool by_y) {
    const int64_t along = by_y ? (int64_t)a.at.y - b.at.y : (int64_t)a.at.x - b.at.x;
    const int64_t across = by_y ? (int64_t)a.at.x - b.at.x : (int64_t)a.at.y - b.at.y;
    return along ? along < 0 : (across ? across < 0 : a.index < b.index);
}

static void swap_items(match_item *a, match_item *b) {
    const match_item kept = *a;
    *a = *b;
    *b = kept;
}

/* Puts the lower half first. The pivots are scattered, since the items often come sorted. */
static void halve(match_item *items, uint32_t count, bool by_y) {
    uint32_t seed = count;
    for (uint32_t low = 0, high = count; high - low > 1;) {
        seed = seed * 1664525 + 1013904223;
        swap_items(&items[low + (seed >> 8) % (high - low)], &items[high - 1]);
        uint32_t split = low;
        for (uint32_t i = low; i + 1 < high; i++) {
            if (precedes(items[i], items[high - 1], by_y)) {
                swap_items(&items[i], &items[split++]);
            }
        }
        swap_items(&items[split], &items[high - 1]);
        low = split <= count / 2 ? split + 1 : low;
        high = split > count / 2 ? split : (split == count / 2 ? low : high);
    }
}

static bool is_taller(const match_item *items, uint32_t count) {
    tg_box box = {items->at, items->at};
    for (uint32_t i = 1; i < count; i++) {
        box.low = (tg_point){tg_min(box.low.x, items[i].at.x), tg_min(box.low.y, items[i].at.y), 0};
        box.high =
            (tg_point){tg_max(box.high.x, items[i].at.x), tg_max(box.high.y, items[i].at.y), 0};
    }
    return (int64_t)box.high.y - box.low.y > (int64_t)box.high.x - box.low.x;
}

static void order_alike(match_item *places, match_item *slots, uint32_t count) {
    if (count < 2) {
        return;
    }
    const bool by_y = is_taller(slots, count);
    halve(places, count, by_y);
    halve(slots, count, by_y);
    order_alike(places, slots, count / 2);
    order_alike(places + count / 2, slots + count / 2, count - count / 2);
}

/* Half of what two save by changing slots, which is above 0 just where they would pass each other.
 */
static int64_t swap_gain(tg_point a, tg_point slot_of_a, tg_point b, tg_point slot_of_b) {
    return ((int64_t)a.x - b.x) * ((int64_t)slot_of_b.x - slot_of_a.x) +
           ((int64_t)a.y - b.y) * ((int64_t)slot_of_b.y - slot_of_a.y);
}

static bool untangle(const match_item *places, match_item *slots, uint32_t count) {
    const uint32_t partners = (uint32_t)tg_max(SWAP_WORK / (int32_t)count, LEAST_PARTNERS);
    bool swapped = false;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count && b - a <= partners; b++) {
            if (swap_gain(places[a].at, slots[a].at, places[b].at, slots[b].at) > 0) {
                swap_items(&slots[a], &slots[b]);
                swapped = true;
            }
        }
    }
    return swapped;
}

bool tg_slots_match(const tg_point *places, const tg_point *slots, uint32_t count,
                    uint32_t *taken) {
    match_item *from = tg_allocate(2 * (size_t)count, sizeof *from);
    if (!from) {
        return false;
    }
    match_item *to = from + count;
    for (uint32_t i = 0; i < count; i++) {
        from[i] = (match_item){places[i], i};
        to[i] = (match_item){slots[i], i};
    }
    order_alike(from, to, count);
    for (int round = 0; count && round < ROUNDS && untangle(from, to, count);) {
        round++;
    }
    for (uint32_t i = 0; i < count; i++) {
        taken[from[i].index] = to[i].index;
    }
    tg_free(from);
    return true;
}

void tg_slots_mend(const tg_point *places, const tg_point *slots, uint32_t count, uint32_t *taken,
                   tg_fixed far, uint32_t first) {
    uint64_t work = 0;
    for (uint64_t i = 0; count && i < (uint64_t)MENDING_ROUNDS * count && work < MENDING_WORK;
         i++) {
        const uint32_t a = (uint32_t)((first + i) % count);
        if (tg_distance_squared(places[a], slots[taken[a]]) <= (int64_t)far * far) {
            continue;
        }
        uint32_t best = a;
        int64_t most = 0;
        for (uint32_t b = 0; b < count; b++) {
            const int64_t gain = swap_gain(places[a], slots[taken[a]], places[b], slots[taken[b]]);
            best = gain > most ? b : best;
            most = gain > most ? gain : most;
        }
        const uint32_t kept = taken[a];
        taken[a] = taken[best];
        taken[best] = kept;
        work += count;
    }
}
