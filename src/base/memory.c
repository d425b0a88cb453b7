#define _DEFAULT_SOURCE
#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#if defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>
#endif

#include "base/error.h"
#include "base/threads.h"

/* The library's only global state. */
static struct {
    throng_resize_fn resize; /* NULL for the C library's */
    void *user;
    int32_t blocks; /* that are yet to be freed */
} heap;

struct tg_arena_block {
    struct tg_arena_block *previous;
    uint64_t content[];
};

throng_status throng_set_allocator(throng_resize_fn resize, void *user, throng_error *error) {
    if (TG_ATOMIC_READ(&heap.blocks) != 0) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the allocator cannot change while the library holds memory; set it first, "
                       "or destroy every object");
    }
    heap.resize = resize;
    heap.user = user;
    return THRONG_OK;
}

static void *counted(void *block) {
    TG_ATOMIC_ADD(&heap.blocks, block != NULL);
    return block;
}

void *tg_resize(void *block, size_t size) {
    size = size ? size : 1;
    void *resized = heap.resize ? heap.resize(heap.user, block, size)
                    : block     ? realloc(block, size)
                                : malloc(size);
    return block ? resized : counted(resized);
}

void *tg_allocate(size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / item_size) {
        return NULL;
    }
    const size_t size = count * item_size;
    if (!heap.resize) {
        return counted(calloc(size ? size : 1, 1)); /* whose pages cost nothing until touched */
    }
    void *block = tg_resize(NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void tg_free(void *block) {
    if (!block) {
        return;
    }
    TG_ATOMIC_ADD(&heap.blocks, -1);
    if (heap.resize) {
        (void)heap.resize(heap.user, block, 0);
    } else {
        free(block);
    }
}

void tg_trim_heap(void) {
#if defined(__GLIBC__)
    (void)malloc_trim(0);
#endif
}

void tg_expect_to_fill(void *block, size_t size) {
#if defined(__GLIBC__)
    const size_t page = 2 << 20;
    const size_t before = -(uintptr_t)block % page;
    if (size >= before + page && !heap.resize) {
        (void)madvise((char *)block + before, (size - before) / page * page, MADV_HUGEPAGE);
    }
#else
    (void)block;
    (void)size;
#endif
}

char *tg_copy_text(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = tg_resize(NULL, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool tg_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t room = *capacity + *capacity / 2 + 16;
    if (room < needed) {
        room = needed;
    }
    if (room > SIZE_MAX / item_size) {
        return false;
    }
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = tg_resize(block, room * item_size);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = room;
    return true;
}

void *tg_arena_allocate(tg_arena *arena, size_t count, size_t item_size) {
    if (item_size && count > (SIZE_MAX - sizeof(struct tg_arena_block)) / item_size) {
        return NULL;
    }
    struct tg_arena_block *block = tg_allocate(1, sizeof *block + count * item_size);
    if (!block) {
        return NULL;
    }
    block->previous = arena->last;
    arena->last = block;
    return block->content;
}

char *tg_arena_text(tg_arena *arena, const char *text, size_t length) {
    char *copy = tg_arena_allocate(arena, length + 1, 1);
    if (copy) {
        memcpy(copy, text, length);
    }
    return copy;
}

void tg_arena_free(tg_arena *arena) {
    while (arena->last) {
        struct tg_arena_block *previous = arena->last->previous;
        tg_free(arena->last);
        arena->last = previous;
    }
}
