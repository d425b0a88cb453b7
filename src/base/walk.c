#include "base/walk.h"

#include "base/assert.h"
#include "base/random.h"

enum {
    SHARE = 1 << 18 /* bytes that are worth handing to another thread */
};

/* Under the sanitizer every block moves, so that a pointer which a walk leaves out is a fault. */
#if defined(TG_SANITIZE)
static const bool reuses_blocks = false;
#else
static const bool reuses_blocks = true;
#endif

static void *pointer_at(const void *place) {
    void *pointer;
    memcpy(&pointer, place, sizeof pointer);
    return pointer;
}

/* The entry of the table that has this address, or the empty one where it would go. */
static uint32_t *entry_of(const tg_blocks *blocks, const void *address) {
    for (size_t at = (size_t)tg_mix64((uintptr_t)address);; at++) {
        uint32_t *entry = &blocks->table.items[at & (blocks->table.count - 1)];
        if (!*entry || blocks->list.items[*entry - 1].address == address) {
            return entry;
        }
    }
}

static tg_saved_block *find(const tg_blocks *blocks, const void *address) {
    const uint32_t entry = *entry_of(blocks, address);
    return entry ? &blocks->list.items[entry - 1] : NULL;
}

static void list_block(tg_walk *walk, tg_saved_block block) {
    block.offset = walk->blocks->bytes.count;
    walk->blocks->bytes.count += block.used;
    walk->full |= !TG_PUSH(walk->blocks->list, block);
}

/* A block of the present serves again, whatever it now holds, if it is at the same address. */
static void match_block(tg_walk *walk, void *block, size_t room) {
    tg_saved_block *saved = find(walk->blocks, block);
    if (reuses_blocks && saved && saved->room <= room) {
        saved->restored = block;
    } else {
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        walk->full |= !TG_PUSH(walk->blocks->surplus, block);
    }
}

void tg_walk_link(const tg_walk *walk, void *pointer) {
    if (walk->job == TG_WALK_RELINK && pointer_at(pointer)) {
        const tg_saved_block *saved = find(walk->blocks, pointer_at(pointer));
        TG_ASSERT(saved);
        memcpy(pointer, &saved->restored, sizeof saved->restored);
    }
}

bool tg_walk_open(tg_walk *walk, void *owner, size_t used, size_t room) {
    void *block = pointer_at(owner);
    if (!block) {
        return false;
    }
    if (walk->job == TG_WALK_LIST) {
        TG_ASSERT(used <= room);
        list_block(walk, (tg_saved_block){.address = block, .used = used, .room = room});
    } else if (walk->job == TG_WALK_MATCH) {
        match_block(walk, block, room);
    }
    tg_walk_link(walk, owner);
    return true;
}

void tg_walk_close(const tg_walk *walk, void *block) {
    if (walk->job == TG_WALK_FREE) {
        tg_free(block);
    }
}

void tg_walk_block(tg_walk *walk, void *owner, size_t used, size_t room) {
    if (tg_walk_open(walk, owner, used, room)) {
        tg_walk_close(walk, pointer_at(owner));
    }
}

void tg_walk_fixed(tg_walk *walk, void *bytes, size_t size) {
    if (walk->job == TG_WALK_LIST && bytes) {
        list_block(walk, (tg_saved_block){.address = bytes, .used = size, .fixed = true});
    }
}

typedef struct copying {
    const tg_blocks *blocks;
    bool restores;
} copying;

/* The last that starts at or before this byte of the copy. */
static size_t block_at(const tg_blocks *blocks, size_t offset) {
    size_t low = 0;
    for (size_t high = blocks->list.count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (blocks->list.items[middle].offset <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static void copy_share(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const copying *work = context;
    const tg_blocks *blocks = work->blocks;
    size_t at = (size_t)item * SHARE;
    const size_t end = blocks->bytes.count - at < SHARE ? blocks->bytes.count : at + SHARE;
    for (const tg_saved_block *block = &blocks->list.items[block_at(blocks, at)]; at < end;
         block++) {
        const size_t done = at - block->offset;
        const size_t size = block->used - done < end - at ? block->used - done : end - at;
        if (work->restores) {
            memcpy((uint8_t *)block->restored + done, blocks->bytes.items + at, size);
        } else {
            memcpy(blocks->bytes.items + at, (const uint8_t *)block->address + done, size);
        }
        at += size;
    }
}

static void copy_all(const tg_blocks *blocks, bool restores, tg_thread_pool *threads) {
    tg_thread_pool_run(threads, copy_share, &(copying){blocks, restores},
                       (uint32_t)((blocks->bytes.count + SHARE - 1) / SHARE));
}

bool tg_blocks_save(tg_blocks *blocks, tg_walk_fn *walk, void *root, tg_thread_pool *threads) {
    tg_walk listing = {TG_WALK_LIST, blocks, false};
    blocks->list.count = blocks->bytes.count = blocks->table.count = 0;
    walk(&listing, root);
    if (listing.full || !TG_RESERVE(blocks->bytes, blocks->bytes.count)) {
        return false;
    }
    copy_all(blocks, false, threads);
    return true;
}

/* Most copies are never restored, so the first restore makes it. */
static bool make_table(tg_blocks *blocks) {
    size_t size = 16;
    while (size < 2 * blocks->list.count) {
        size *= 2;
    }
    if (!TG_RESERVE(blocks->table, size)) {
        return false;
    }
    blocks->table.count = size;
    memset(blocks->table.items, 0, size * sizeof *blocks->table.items);
    for (uint32_t i = 0; i < blocks->list.count; i++) {
        if (!blocks->list.items[i].fixed) {
            uint32_t *entry = entry_of(blocks, blocks->list.items[i].address);
            TG_ASSERT(!*entry);
            *entry = i + 1;
        }
    }
    return true;
}

/* Gives new memory to all that have none, or to none of them. It is chained meanwhile. */
static bool allocate_missing(tg_blocks *blocks, bool *moved) {
    void *chain = NULL;
    for (size_t i = 0; i < blocks->list.count; i++) {
        tg_saved_block *block = &blocks->list.items[i];
        if (block->restored) {
            continue;
        }
        block->restored = tg_resize(NULL, block->room > sizeof chain ? block->room : sizeof chain);
        if (!block->restored) {
            for (void *next; chain; chain = next) {
                next = pointer_at(chain);
                tg_free(chain);
            }
            return false;
        }
        memcpy(block->restored, &chain, sizeof chain);
        chain = block->restored;
    }
    *moved = chain != NULL;
    return true;
}

bool tg_blocks_restore(tg_blocks *blocks, tg_walk_fn *walk, void *root, tg_thread_pool *threads) {
    if (!blocks->table.count && !make_table(blocks)) {
        return false;
    }
    for (size_t i = 0; i < blocks->list.count; i++) {
        tg_saved_block *block = &blocks->list.items[i];
        block->restored = block->fixed ? block->address : NULL;
    }
    tg_walk matching = {TG_WALK_MATCH, blocks, false};
    bool moved;
    blocks->surplus.count = 0;
    walk(&matching, root);
    if (matching.full || !allocate_missing(blocks, &moved)) {
        return false;
    }
    for (size_t i = 0; i < blocks->surplus.count; i++) {
        tg_free(blocks->surplus.items[i]);
    }
    copy_all(blocks, true, threads);
    if (moved) {
        walk(&(tg_walk){TG_WALK_RELINK, blocks, false}, root);
    }
    return true;
}

void tg_blocks_free(tg_blocks *blocks) {
    tg_free(blocks->list.items);
    tg_free(blocks->bytes.items);
    tg_free(blocks->table.items);
    tg_free(blocks->surplus.items);
}
