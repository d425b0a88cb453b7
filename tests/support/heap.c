#include "support/heap.h"

#include <errno.h>
#include <stdatomic.h>

#include "support/test.h"

static atomic_size_t total;
static atomic_long countdown; /* the allocation that takes it to 0 fails */

static bool grants(size_t size) {
    total += size;
    if (countdown > 0 && --countdown == 0) {
        errno = ENOMEM;
        return false;
    }
    return true;
}

/* The linker's --wrap chooses these names. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    return grants(size) ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return grants(count * size) ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return grants(size) ? __real_realloc(block, size) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

size_t heap_take_total(void) {
    return atomic_exchange(&total, 0);
}

void heap_spare_next(void) {
    countdown += countdown > 0;
}

void assert_survives_failed_allocations(heap_work_fn *work, const void *subject) {
    for (long failing = 1;; failing++) {
        throng_error error = {0};
        countdown = failing;
        const throng_status status = work(subject, &error);
        if (atomic_exchange(&countdown, 0) > 0) {
            assert_int_equal(status, THRONG_OK);
            assert_true(failing > 1);
            return;
        }
        if (status != THRONG_ERROR_MEMORY || !strstr(error.message, "out of memory")) {
            fail_msg("allocation %ld failed, and gave status %d: %s", failing, status,
                     error.message);
        }
    }
}
