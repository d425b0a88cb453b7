/* A binary heap of 64-bit keys. With the item in a key's low bits, no two tie. */
#ifndef TG_PATH_MINHEAP_H
#define TG_PATH_MINHEAP_H

#include <stdint.h>

#include "base/memory.h"

/* Zero is empty; release it with free(heap.items). The least key is items[0]. */
typedef TG_ARRAY(uint64_t) tg_minheap;

/* False without memory. */
static inline bool tg_minheap_push(tg_minheap *heap, uint64_t key) {
    if (!TG_RESERVE(*heap, heap->count + 1)) {
        return false;
    }
    size_t at = heap->count++;
    for (; at && heap->items[(at - 1) / 2] > key; at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = key;
    return true;
}

/* The heap must not be empty. */
static inline uint64_t tg_minheap_pop(tg_minheap *heap) {
    uint64_t *items = heap->items;
    const uint64_t least = items[0];
    const size_t count = --heap->count;
    const uint64_t last = items[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && items[child + 1] < items[child];
        if (items[child] >= last) {
            break;
        }
        items[at] = items[child];
    }
    items[at] = last;
    return least;
}

#endif
