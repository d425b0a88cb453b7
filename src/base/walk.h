/* Each part of a simulation has a walk, which names the heap blocks that it owns. That one list
 * frees them, copies them aside and puts them back, so a block that is left out shows as a leak.
 *
 * A block may come back at another address. So a walk names a block before it looks inside, and
 * names each pointer into a block once. */
#ifndef TG_BASE_WALK_H
#define TG_BASE_WALK_H

#include <stdint.h>

#include "base/memory.h"
#include "base/threads.h"

typedef struct tg_saved_block {
    void *address;  /* that it had */
    void *restored; /* that it gets */
    size_t used, room;
    size_t offset; /* of its bytes in the copy */
    bool fixed;
} tg_saved_block;

/* A copy of all that a walk names. Zero is empty. */
typedef struct tg_blocks {
    TG_ARRAY(tg_saved_block) list;
    TG_ARRAY(uint8_t) bytes;
    TG_ARRAY(uint32_t) table; /* by address: 1 + a place in the list */
    TG_ARRAY(void *) surplus; /* of the present, for a restore to free */
} tg_blocks;

typedef enum tg_walk_job {
    TG_WALK_FREE,
    TG_WALK_LIST,
    TG_WALK_MATCH,
    TG_WALK_RELINK
} tg_walk_job;

typedef struct tg_walk {
    tg_walk_job job;
    tg_blocks *blocks;
    bool full;
} tg_walk;

/* The walk that frees. It leaves the pointers as they are. */
#define TG_FREEING (&(tg_walk){TG_WALK_FREE, NULL, false})

/* `owner` is the address of a pointer of any type, whose block has `room` bytes. The first `used`
 * of them matter. Unless the pointer is NULL this gives true: name what the block holds, and then
 * close it. */
bool tg_walk_open(tg_walk *walk, void *owner, size_t used, size_t room);
void tg_walk_close(const tg_walk *walk, void *block);

/* Both, for a block that holds no others. */
void tg_walk_block(tg_walk *walk, void *owner, size_t used, size_t room);

/* The address of a pointer to the start of a block that something else owns. */
void tg_walk_link(const tg_walk *walk, void *pointer);

/* Bytes that stay where they are, and that the walk does not free. */
void tg_walk_fixed(tg_walk *walk, void *bytes, size_t size);

/* NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers */
#define TG_WALK_OPEN(walk, pointer, count)                                                         \
    tg_walk_open(walk, &(pointer), (count) * sizeof *(pointer), (count) * sizeof *(pointer))
#define TG_WALK_ITEMS(walk, pointer, count)                                                        \
    tg_walk_block(walk, &(pointer), (count) * sizeof *(pointer), (count) * sizeof *(pointer))
#define TG_WALK_OPEN_ARRAY(walk, array)                                                            \
    tg_walk_open(walk, &(array).items, (array).count * sizeof *(array).items,                      \
                 (array).capacity * sizeof *(array).items)
#define TG_WALK_ARRAY(walk, array)                                                                 \
    tg_walk_block(walk, &(array).items, (array).count * sizeof *(array).items,                     \
                  (array).capacity * sizeof *(array).items)
/* NOLINTEND(bugprone-sizeof-expression) */

/* Walks something that stays where it is. */
typedef void tg_walk_fn(tg_walk *walk, void *root);

/* Replaces the copy, in its own memory if that is enough. False without memory. */
bool tg_blocks_save(tg_blocks *blocks, tg_walk_fn *walk, void *root, tg_thread_pool *threads);

/* Makes the root as it was. False without memory, and then nothing has changed. */
bool tg_blocks_restore(tg_blocks *blocks, tg_walk_fn *walk, void *root, tg_thread_pool *threads);
void tg_blocks_free(tg_blocks *blocks);

#endif
