/* Sorting by a 32-bit key, in linear time. */
#ifndef TG_BASE_SORT_H
#define TG_BASE_SORT_H

#include <stdint.h>

#include "base/memory.h"
#include "base/threads.h"

typedef struct tg_keyed {
    uint32_t key, value;
} tg_keyed;

/* Zero is empty; release it with tg_free(list.items). */
typedef TG_ARRAY(tg_keyed) tg_keyed_list;

/* Keeps the order of equal keys. False without memory, and the list is then as it was. */
bool tg_sort_keyed(tg_keyed_list *list);

/* The same, on all threads. */
bool tg_sort_keyed_on(tg_thread_pool *threads, tg_keyed_list *list);

#endif
