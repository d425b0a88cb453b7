#include "base/sort.h"

#include <string.h>

enum {
    LEAST_SHARED = 8192, /* fewer items are sorted sooner than threads wake */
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

typedef struct shared_sort {
    tg_keyed *from, *to;
    int shift;
    struct {
        uint32_t varying;
        bool sorted;
    } found[TG_MOST_SHARES];
    uint32_t (*places)[DIGITS]; /* for each share: its counts, and then where its items go */
} shared_sort;

static void look_over(void *context, tg_share share) {
    shared_sort *sort = context;
    const tg_keyed *items = sort->from;
    uint32_t varying = 0;
    bool sorted = true;
    for (size_t i = share.first ? share.first : 1; i < share.end; i++) {
        varying |= items[i].key ^ items[0].key;
        sorted &= items[i - 1].key <= items[i].key;
    }
    sort->found[share.index].varying = varying;
    sort->found[share.index].sorted = sorted;
}

static void count_digits(void *context, tg_share share) {
    const shared_sort sort = *(const shared_sort *)context;
    uint32_t counts[DIGITS] = {0};
    for (size_t i = share.first; i < share.end; i++) {
        counts[(sort.from[i].key >> sort.shift) % DIGITS]++;
    }
    memcpy(sort.places[share.index], counts, sizeof counts);
}

static void move_by_digit(void *context, tg_share share) {
    const shared_sort sort = *(const shared_sort *)context;
    uint32_t places[DIGITS];
    memcpy(places, sort.places[share.index], sizeof places);
    for (size_t i = share.first; i < share.end; i++) {
        sort.to[places[(sort.from[i].key >> sort.shift) % DIGITS]++] = sort.from[i];
    }
}

static void copy_across(void *context, tg_share share) {
    const shared_sort *sort = context;
    memcpy(sort->to + share.first, sort->from + share.first,
           (share.end - share.first) * sizeof *sort->to);
}

static void share_a_digit(tg_thread_pool *threads, shared_sort *sort, size_t count) {
    const uint32_t shares = tg_share_count(count);
    tg_thread_pool_split(threads, count_digits, sort, count);
    for (uint32_t digit = 0, place = 0; digit < DIGITS; digit++) {
        for (uint32_t i = 0; i < shares; i++) {
            const uint32_t own = sort->places[i][digit];
            sort->places[i][digit] = place;
            place += own;
        }
    }
    tg_thread_pool_split(threads, move_by_digit, sort, count);
    tg_keyed *done = sort->to;
    sort->to = sort->from;
    sort->from = done;
}

/* The list's spare room holds a copy of it, and then the table of places. */
bool tg_sort_keyed_on(tg_thread_pool *threads, tg_keyed_list *list) {
    const size_t count = list->count;
    if (count < LEAST_SHARED) {
        return tg_sort_keyed(list);
    }
    shared_sort sort = {.from = list->items};
    uint32_t varying = 0;
    bool sorted = true;
    tg_thread_pool_split(threads, look_over, &sort, count);
    for (uint32_t i = 0; i < tg_share_count(count); i++) {
        varying |= sort.found[i].varying;
        sorted &= sort.found[i].sorted;
    }
    if (sorted ||
        !TG_RESERVE(*list, 2 * count + TG_MOST_SHARES * sizeof *sort.places / sizeof(tg_keyed))) {
        return sorted;
    }
    sort.from = list->items;
    sort.to = sort.from + count;
    sort.places = (void *)(sort.to + count);
    for (sort.shift = 0; sort.shift < 32; sort.shift += DIGIT_BITS) {
        if ((varying >> sort.shift) % DIGITS) {
            share_a_digit(threads, &sort, count);
        }
    }
    if (sort.from != list->items) {
        tg_thread_pool_split(threads, copy_across, &sort, count);
    }
    return true;
}
