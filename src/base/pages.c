#define _DEFAULT_SOURCE
#include "base/pages.h"

#if defined(__linux__)
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LEAST_LARGE_BLOCK = 4 << 20 /* two large pages, so that one fits whatever its address */
};

/* Its first page is included, since realloc can remap a block only while all of it is alike. */
void tg_prefer_large_pages(void *block, size_t size) {
    if (block && size >= LEAST_LARGE_BLOCK) {
        const size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise((char *)block - lead, lead + size, MADV_HUGEPAGE);
    }
}
#else
void tg_prefer_large_pages(void *block, size_t size) {
    (void)block;
    (void)size;
}
#endif
