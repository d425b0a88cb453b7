/* All memory, from the host's allocator or else from malloc; growing arrays; and an arena for
 * things that are freed together. */
#ifndef TG_BASE_MEMORY_H
#define TG_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define TG_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* These give NULL only on failure, even for no bytes. Only the first zeroes its memory. */
void *tg_allocate(size_t count, size_t item_size);
void *tg_resize(void *block, size_t size); /* as realloc */
char *tg_copy_text(const char *text);
void tg_free(void *block);

/* Returns to the system what malloc holds free, in the whole process, where the C library can. */
void tg_trim_heap(void);

/* Asks for large pages, of which far fewer fault when a fresh block is written from end to end. */
void tg_expect_to_fill(void *block, size_t size);

/* A growing array. Zero is empty; release it with tg_free(array.items). */
#define TG_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* `items` is the address of a pointer to any type. New room is not zeroed. */
bool tg_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* Both yield false, and leave the array as it was, when memory runs out. */
#define TG_RESERVE(array, needed)                                                                  \
    ((needed) <= (array).capacity ||                                                               \
     tg_grow(&(array).items, &(array).capacity, needed, sizeof *(array).items))
#define TG_PUSH(array, item)                                                                       \
    (TG_RESERVE(array, (array).count + 1) ? ((array).items[(array).count++] = (item), true) : false)

/* Zero is empty. */
typedef struct tg_arena {
    struct tg_arena_block *last;
} tg_arena;

/* Zeroed memory that lasts until the arena is freed; NULL on failure. */
void *tg_arena_allocate(tg_arena *arena, size_t count, size_t item_size);
char *tg_arena_text(tg_arena *arena, const char *text, size_t length);
void tg_arena_free(tg_arena *arena);

#endif
