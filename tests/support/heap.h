/* Watches, and can fail, the calls that our own code makes to malloc, calloc and realloc. */
#ifndef TEST_SUPPORT_HEAP_H
#define TEST_SUPPORT_HEAP_H

#include "throng.h"

/* The bytes asked for since the last call. */
size_t heap_take_total(void);

/* The next allocation is not one of those that are failed. */
void heap_spare_next(void);

/* Work that frees whatever it makes. */
typedef throng_status heap_work_fn(const void *subject, throng_error *error);

/* Repeats the work, failing each of its allocations in turn. Each such run must be a memory error,
 * and the last, with no failure, must succeed. LeakSanitizer sees what is left behind. */
void assert_survives_failed_allocations(heap_work_fn *work, const void *subject);

#endif
