#include "base/memory.h"

#include <stdint.h>
#include <string.h>

struct tg_arena_block {
    struct tg_arena_block *previous;
    uint64_t content[];
};

void *tg_allocate(size_t count, size_t item_size) {
    return calloc(count ? count : 1, item_size ? item_size : 1);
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
    block = realloc(block, room * item_size);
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
    struct tg_arena_block *block = calloc(1, sizeof *block + count * item_size);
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
        free(arena->last);
        arena->last = previous;
    }
}
