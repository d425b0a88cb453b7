#include "base/sort.h"

#include <string.h>

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS
};

static void sort_by_digit(const tg_keyed *from, tg_keyed *to, size_t count, int shift) {
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[1 + (from[i].key >> shift) % DIGITS]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
    }
}

bool tg_sort_keyed(tg_keyed_list *list) {
    const size_t count = list->count;
    uint32_t varying = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying |= list->items[i].key ^ list->items[0].key;
        sorted &= list->items[i - 1].key <= list->items[i].key;
    }
    if (sorted) {
        return true;
    }
    if (!TG_RESERVE(*list, 2 * count)) {
        return false;
    }
    tg_keyed *from = list->items;
    tg_keyed *to = from + count;
    for (int shift = 0; shift < 32; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS) {
            sort_by_digit(from, to, count, shift);
            tg_keyed *done = to;
            to = from;
            from = done;
        }
    }
    memmove(list->items, from, count * sizeof *from);
    return true;
}
