#include "path/grid/frontier.h"

enum {
    USE_WORDS = TG_BUCKETS / TG_WORD_BITS
};

static bool fit_nodes(tg_frontier *frontier, tg_cells nodes, bool with_parents) {
    const size_t stride = (size_t)(nodes.x1 - nodes.x0) + 1;
    const size_t node_count = stride * ((size_t)(nodes.y1 - nodes.y0) + 3) + 2;
    if (!frontier->marks || node_count > frontier->node_count) {
        tg_free(frontier->marks);
        tg_free(frontier->parents);
        frontier->parents = NULL;
        frontier->marks = tg_allocate(node_count, sizeof(uint64_t));
        frontier->node_count = node_count;
    }
    if (with_parents && !frontier->parents) {
        frontier->parents = tg_allocate(frontier->node_count, sizeof(tg_node));
    }
    frontier->stride = stride;
    frontier->nodes = nodes;
    frontier->origin = (1 - nodes.y0) * (ptrdiff_t)stride + 1 - nodes.x0;
    return frontier->marks && (!with_parents || frontier->parents);
}

static void number_search(tg_frontier *frontier) {
    uint64_t number = (frontier->free_mark >> TG_MARK_SEARCH_SHIFT) + 1;
    if (number >> (TG_WORD_BITS - TG_MARK_SEARCH_SHIFT)) {
        /* Pages that no search has written stay untouched, and so take no memory. */
        for (size_t i = 0; i < frontier->node_count; i++) {
            if (frontier->marks[i]) {
                frontier->marks[i] = 0;
            }
        }
        number = 1;
    }
    frontier->free_mark = ((number + 1) << TG_MARK_SEARCH_SHIFT) - (1U << TG_MARK_COST_SHIFT);
}

static void empty_queue(tg_frontier *frontier) {
    for (size_t word = 0; word < USE_WORDS; word++) {
        for (uint64_t *used = &frontier->in_use[word]; *used; *used &= *used - 1) {
            frontier->heads[word * TG_WORD_BITS + (size_t)tg_lowest_bit(*used)] = 0;
        }
    }
    frontier->entries.count = 1; /* entry 0 stands for none */
    frontier->spare = 0;
    frontier->later.count = 0;
    frontier->out_of_memory = false;
}

bool tg_frontier_begin(tg_frontier *frontier, tg_cells nodes, int64_t key, bool with_parents) {
    if (!fit_nodes(frontier, nodes, with_parents)) {
        return false;
    }
    number_search(frontier);
    empty_queue(frontier);
    frontier->bucket = key >> TG_BUCKET_SHIFT;
    frontier->best = INT64_MAX;
    frontier->best_parent = TG_FROM_START;
    return true;
}

size_t tg_frontier_memory(const tg_frontier *frontier) {
    const size_t per_node = sizeof(uint64_t) + (frontier->parents ? sizeof(tg_node) : 0);
    return sizeof *frontier + frontier->node_count * per_node +
           frontier->entries.capacity * sizeof(tg_bucket_entry) +
           frontier->later.capacity * sizeof(tg_heap_entry);
}

static bool add_spare_entries(tg_frontier *frontier) {
    enum {
        BATCH = 16
    };
    if (!TG_RESERVE(frontier->entries, frontier->entries.count + BATCH)) {
        return false;
    }
    for (int i = 0; i < BATCH; i++) {
        frontier->entries.items[frontier->entries.count].next = frontier->spare;
        frontier->spare = (uint32_t)frontier->entries.count++;
    }
    return true;
}

void tg_frontier_push_slowly(tg_frontier *frontier, tg_node node, int64_t bucket) {
    if (bucket - frontier->bucket >= TG_BUCKETS) {
        frontier->out_of_memory |=
            !tg_heap_push(&frontier->later, (tg_heap_entry){bucket, 0, node});
    } else if (frontier->spare || add_spare_entries(frontier)) {
        tg_frontier_link(frontier, node, bucket > frontier->bucket ? bucket : frontier->bucket);
    } else {
        frontier->out_of_memory = true;
    }
}

/* Moves on to the next bucket of the ring that is in use. False if none is. */
static bool next_bucket(tg_frontier *frontier) {
    const size_t slot = (size_t)frontier->bucket % TG_BUCKETS;
    size_t word = slot / TG_WORD_BITS;
    frontier->in_use[word] &= ~((uint64_t)1 << slot % TG_WORD_BITS);
    uint64_t used = frontier->in_use[word] & UINT64_MAX << slot % TG_WORD_BITS;
    for (size_t tried = 0; !used; tried++) {
        if (tried == USE_WORDS) {
            return false;
        }
        word = (word + 1) % USE_WORDS;
        used = frontier->in_use[word];
    }
    const size_t next = word * TG_WORD_BITS + (size_t)tg_lowest_bit(used);
    frontier->bucket += (int64_t)((next - slot) % TG_BUCKETS);
    return true;
}

bool tg_frontier_advance(tg_frontier *frontier) {
    tg_heap *later = &frontier->later;
    if (!next_bucket(frontier)) {
        if (!later->count) {
            return false;
        }
        frontier->bucket = later->items[0].key;
    }
    while (later->count && later->items[0].key - frontier->bucket < TG_BUCKETS) {
        const tg_heap_entry entry = tg_heap_pop(later);
        tg_frontier_push_slowly(frontier, entry.node, entry.key);
    }
    return !frontier->out_of_memory;
}
