/* The saved form of a search that is paused: the nodes that it has reached, and its queue. */
#include "path/grid/frontier.h"

enum {
    NODE_WORDS = 4,
    ENTRY_WORDS = 4,
    MOST_COST_BITS = 45 /* so that what is loaded can still be added to */
};

void tg_frontier_walk(tg_walk *walk, tg_frontier *frontier) {
    TG_WALK_ITEMS(walk, frontier->marks, frontier->node_count);
    TG_WALK_ITEMS(walk, frontier->parents, frontier->node_count);
    TG_WALK_ARRAY(walk, frontier->entries);
    TG_WALK_ARRAY(walk, frontier->later);
}

static bool put_long(tg_words *words, uint64_t value) {
    return TG_PUSH(*words, (uint32_t)value) && TG_PUSH(*words, (uint32_t)(value >> 32));
}

static uint64_t get_long(tg_word_reader *reader, int bits) {
    const uint64_t low = tg_words_read(reader);
    return low | (uint64_t)tg_words_read_up_to(reader, (1U << (bits - 32)) - 1) << 32;
}

static bool save_nodes(const tg_frontier *frontier, bool with_parents, tg_words *words) {
    const size_t counted = words->count;
    bool fits = TG_PUSH(*words, 0);
    for (size_t i = 0; fits && i < frontier->node_count; i++) {
        const uint64_t mark = frontier->marks[i];
        if (tg_mark_is_current(frontier, mark)) {
            words->items[counted]++;
            fits = TG_PUSH(*words, (uint32_t)i) &&
                   put_long(words, (uint64_t)tg_mark_cost(frontier, mark) << TG_MARK_COST_SHIFT |
                                       mark % (1U << TG_MARK_COST_SHIFT)) &&
                   TG_PUSH(*words, with_parents ? frontier->parents[i] : 0);
        }
    }
    return fits;
}

static bool save_queue(const tg_frontier *frontier, tg_words *words) {
    const size_t counted = words->count;
    bool fits = TG_PUSH(*words, 0);
    for (uint32_t ahead = 0; ahead < TG_BUCKETS; ahead++) {
        for (uint32_t entry = frontier->heads[(size_t)(frontier->bucket + ahead) % TG_BUCKETS];
             fits && entry; entry = frontier->entries.items[entry].next) {
            words->items[counted]++;
            fits = TG_PUSH(*words, ahead) && TG_PUSH(*words, frontier->entries.items[entry].node);
        }
    }
    fits = fits && TG_PUSH(*words, (uint32_t)frontier->later.count);
    for (size_t i = 0; fits && i < frontier->later.count; i++) {
        const tg_heap_entry entry = frontier->later.items[i];
        fits = put_long(words, (uint64_t)entry.key) && TG_PUSH(*words, entry.tie) &&
               TG_PUSH(*words, entry.node);
    }
    return fits;
}

bool tg_frontier_save(const tg_frontier *frontier, bool with_parents, tg_words *words) {
    const bool has_best = frontier->best != INT64_MAX;
    return put_long(words, (uint64_t)frontier->bucket) && TG_PUSH(*words, has_best) &&
           put_long(words, has_best ? (uint64_t)frontier->best : 0) &&
           TG_PUSH(*words, frontier->best_parent) && save_nodes(frontier, with_parents, words) &&
           save_queue(frontier, words);
}

/* `extra` is 1 where corners are searched, of which there is one more on each axis. */
static bool is_node(const throng_world *world, int32_t extra, tg_node node) {
    return tg_node_x(node) < world->width + extra && tg_node_y(node) < world->height + extra;
}

static bool is_reached(const tg_frontier *frontier, const throng_world *world, int32_t extra,
                       tg_node node) {
    return is_node(world, extra, node) && tg_frontier_has_reached(frontier, node);
}

static void load_nodes(tg_frontier *frontier, const throng_world *world, int32_t extra,
                       tg_word_reader *reader) {
    const uint32_t count = tg_words_read_count(reader, NODE_WORDS);
    tg_word_reader again = *reader;
    for (uint32_t i = 0; i < count; i++) {
        const size_t index = tg_words_read_up_to(reader, frontier->node_count - 1);
        const uint64_t mark = get_long(reader, MOST_COST_BITS + TG_MARK_COST_SHIFT);
        frontier->marks[index] = tg_mark_of(frontier, (int64_t)(mark >> TG_MARK_COST_SHIFT)) |
                                 mark % (1U << TG_MARK_COST_SHIFT);
        frontier->parents[index] = tg_words_read(reader);
    }
    for (uint32_t word = 1; extra && word <= count * NODE_WORDS; word++) {
        const tg_node parent = tg_words_read(&again);
        reader->bad |= word % NODE_WORDS == 0 && parent != TG_FROM_START &&
                       !is_reached(frontier, world, extra, parent);
    }
}

/* The last into a bucket is the first out, so they go in backward. */
static void load_queue(tg_frontier *frontier, const throng_world *world, int32_t extra,
                       tg_word_reader *reader) {
    const size_t count = tg_words_read_count(reader, 2);
    reader->bad |= 2 * count > reader->left;
    for (size_t i = count; !reader->bad && i-- > 0;) {
        const tg_node node = reader->next[2 * i + 1];
        reader->bad |= !is_reached(frontier, world, extra, node);
        tg_frontier_push_slowly(frontier, node,
                                frontier->bucket + reader->next[2 * i] % TG_BUCKETS);
    }
    for (size_t i = 0; i < 2 * count; i++) {
        tg_words_read(reader);
    }
    for (uint32_t left = tg_words_read_count(reader, ENTRY_WORDS); left; left--) {
        tg_heap_entry entry;
        entry.key = (int64_t)get_long(reader, MOST_COST_BITS);
        entry.tie = tg_words_read(reader);
        entry.node = tg_words_read(reader);
        reader->bad |= !is_reached(frontier, world, extra, entry.node);
        frontier->out_of_memory |= !tg_heap_push(&frontier->later, entry);
    }
}

bool tg_frontier_load(tg_frontier *frontier, const throng_world *world, bool of_corners,
                      tg_word_reader *reader) {
    const int64_t bucket = (int64_t)get_long(reader, MOST_COST_BITS - TG_BUCKET_SHIFT);
    if (!tg_frontier_begin(frontier, tg_world_all(world), bucket << TG_BUCKET_SHIFT, true)) {
        return false;
    }
    const bool has_best = tg_words_read_up_to(reader, 1);
    const int64_t best = (int64_t)get_long(reader, MOST_COST_BITS);
    frontier->best = has_best ? best : INT64_MAX;
    frontier->best_parent = tg_words_read(reader);
    load_nodes(frontier, world, of_corners, reader);
    load_queue(frontier, world, of_corners, reader);
    reader->bad |= frontier->best_parent != TG_FROM_START &&
                   !is_reached(frontier, world, of_corners, frontier->best_parent);
    return !frontier->out_of_memory;
}
