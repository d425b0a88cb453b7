/* The working memory that A*, JPS and Theta* share: what is known of each node, and a queue.
 *
 * The queue sorts only into buckets a sixteenth of a cell wide, the last in coming first out. A
 * search stays exact by expanding a node again if it is improved, which is rare, and by emptying
 * the bucket in which it finds the goal. A node is queued anew, not moved, when it is improved. */
#ifndef TG_PATH_GRID_FRONTIER_H
#define TG_PATH_GRID_FRONTIER_H

#include "base/walk.h"
#include "path/common/heap.h"
#include "path/common/words.h"
#include "path/map/lattice.h"

enum {
    TG_BUCKET_SHIFT = TG_FIXED_BITS - 4,
    TG_BUCKETS = 2048
};

/* A mark holds, from the top, the number of its search, its cost negated, and these. Of two marks
 * the greater is then the better, whichever searches they are from, and nothing needs clearing. */
enum {
    TG_MARK_DIRECTION = 7, /* of the step that arrived */
    TG_MARK_EXPANDED = 8,
    TG_MARK_COST_SHIFT = 4,
    TG_MARK_SEARCH_SHIFT = 51
};

#define TG_FROM_START UINT32_MAX /* as a parent */

typedef struct tg_bucket_entry {
    tg_node node;
    uint32_t next; /* 0 at the end of a list */
} tg_bucket_entry;

/* Zero is empty. */
typedef struct tg_frontier {
    uint64_t *marks;  /* for each node, by rows, and for each corner's eight neighbours */
    tg_node *parents; /* likewise, for the planners that ask for them */
    size_t stride, node_count;
    tg_cells nodes;      /* those of the present search; so few may stay in the cache */
    ptrdiff_t origin;    /* the index that node (0, 0) would have */
    uint64_t free_mark;  /* that of a node which the present search reached at no cost */
    int64_t best;        /* the cost of its best route so far, or INT64_MAX */
    tg_node best_parent; /* and for Theta*, the last bend of that */

    int64_t bucket; /* the one being emptied */
    uint32_t heads[TG_BUCKETS];
    uint64_t in_use[TG_BUCKETS / TG_WORD_BITS]; /* may include the one being emptied */
    TG_ARRAY(tg_bucket_entry) entries;
    uint32_t spare; /* a list of entries */
    tg_heap later;  /* what lies beyond the ring of buckets */
    bool out_of_memory;
} tg_frontier;

/* Forgets the last search. `key` is the least that will be queued. False without memory. */
bool tg_frontier_begin(tg_frontier *frontier, tg_cells nodes, int64_t key, bool with_parents);
void tg_frontier_walk(tg_walk *walk, tg_frontier *frontier);
size_t tg_frontier_memory(const tg_frontier *frontier);

/* Both are false without memory. What is loaded goes on as what was saved would. */
bool tg_frontier_save(const tg_frontier *frontier, bool with_parents, tg_words *words);
bool tg_frontier_load(tg_frontier *frontier, const throng_world *world, bool of_corners,
                      tg_word_reader *reader);

/* The slow halves of tg_frontier_push and tg_frontier_pop. */
void tg_frontier_push_slowly(tg_frontier *frontier, tg_node node, int64_t bucket);
bool tg_frontier_advance(tg_frontier *frontier);

TG_ALWAYS_INLINE bool tg_node_is_within(tg_cells nodes, tg_node node) {
    return tg_node_x(node) >= nodes.x0 && tg_node_x(node) < nodes.x1 &&
           tg_node_y(node) >= nodes.y0 && tg_node_y(node) < nodes.y1;
}

static inline size_t tg_frontier_index(const tg_frontier *frontier, tg_node node) {
    const size_t index = (size_t)(frontier->origin + tg_node_y(node) * (ptrdiff_t)frontier->stride +
                                  tg_node_x(node));
    TG_ASSERT(index < frontier->node_count);
    return index;
}

static inline uint64_t tg_mark_of(const tg_frontier *frontier, int64_t cost) {
    TG_ASSERT(cost >= 0 && cost >> (TG_MARK_SEARCH_SHIFT - TG_MARK_COST_SHIFT) == 0);
    return frontier->free_mark - ((uint64_t)cost << TG_MARK_COST_SHIFT);
}

/* Greater than the cost of any route if the mark is from an earlier search. */
static inline int64_t tg_mark_cost(const tg_frontier *frontier, uint64_t mark) {
    return (int64_t)((frontier->free_mark >> TG_MARK_COST_SHIFT) - (mark >> TG_MARK_COST_SHIFT));
}

static inline bool tg_mark_is_current(const tg_frontier *frontier, uint64_t mark) {
    return (mark ^ frontier->free_mark) >> TG_MARK_SEARCH_SHIFT == 0;
}

static inline bool tg_frontier_has_reached(const tg_frontier *frontier, tg_node node) {
    return tg_mark_is_current(frontier, frontier->marks[tg_frontier_index(frontier, node)]);
}

/* Whether a node of the lattice can come before another on a route. One that a damaged snapshot
 * names may not. */
static inline bool tg_frontier_precedes(const tg_frontier *frontier, tg_node before,
                                        tg_node after) {
    return tg_node_is_within(frontier->nodes, before) &&
           frontier->marks[tg_frontier_index(frontier, before)] >> TG_MARK_COST_SHIFT >
               frontier->marks[tg_frontier_index(frontier, after)] >> TG_MARK_COST_SHIFT;
}

static inline bool tg_mark_is_expanded(const tg_frontier *frontier, uint64_t mark) {
    return (mark & TG_MARK_EXPANDED) && tg_mark_is_current(frontier, mark);
}

TG_ALWAYS_INLINE void tg_frontier_link(tg_frontier *frontier, tg_node node, int64_t bucket) {
    const size_t slot = (size_t)bucket % TG_BUCKETS;
    const uint32_t entry = frontier->spare;
    TG_ASSERT(entry && bucket >= frontier->bucket && bucket - frontier->bucket < TG_BUCKETS);
    frontier->spare = frontier->entries.items[entry].next;
    frontier->entries.items[entry] = (tg_bucket_entry){node, frontier->heads[slot]};
    frontier->heads[slot] = entry;
    frontier->in_use[slot / TG_WORD_BITS] |= (uint64_t)1 << slot % TG_WORD_BITS;
}

/* A key below the bucket being emptied joins that one. Sets `out_of_memory` on failure. */
TG_ALWAYS_INLINE void tg_frontier_push(tg_frontier *frontier, tg_node node, int64_t key) {
    const int64_t bucket = key >> TG_BUCKET_SHIFT;
    if ((uint64_t)(bucket - frontier->bucket) < TG_BUCKETS && frontier->spare) {
        tg_frontier_link(frontier, node, bucket);
    } else {
        tg_frontier_push_slowly(frontier, node, bucket);
    }
}

/* False once nothing that is queued can have a key below `bound`. */
TG_ALWAYS_INLINE bool tg_frontier_pop(tg_frontier *frontier, int64_t bound, tg_node *node) {
    if (!frontier->heads[(size_t)frontier->bucket % TG_BUCKETS] &&
        (!tg_frontier_advance(frontier) || frontier->bucket << TG_BUCKET_SHIFT >= bound)) {
        return false;
    }
    uint32_t *head = &frontier->heads[(size_t)frontier->bucket % TG_BUCKETS];
    const uint32_t entry = *head;
    TG_ASSERT(entry && entry < frontier->entries.count);
    *node = frontier->entries.items[entry].node;
    *head = frontier->entries.items[entry].next;
    frontier->entries.items[entry].next = frontier->spare;
    frontier->spare = entry;
    return true;
}

#endif
