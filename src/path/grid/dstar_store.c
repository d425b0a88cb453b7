/* The memory of a D* Lite search, and its saved form. */
#include "base/error.h"
#include "path/grid/dstar.h"

bool tg_dstar_reset(tg_dstar *dstar, tg_dstar_memo memo) {
    for (size_t i = 0; i < dstar->pages_used; i++) {
        *tg_dstar_slot(dstar, dstar->pages.items[i]->first) = NULL;
    }
    dstar->pages_used = 0;
    dstar->memo.width = 0;
    dstar->is_derived = false;
    dstar->out_of_memory = false;
    dstar->across = (memo.width + TG_PAGE_SIDE - 1) / TG_PAGE_SIDE;
    const size_t size =
        (size_t)dstar->across * (size_t)((memo.height + TG_PAGE_SIDE - 1) / TG_PAGE_SIDE);
    if (size > dstar->directory_size) {
        tg_dstar_page **directory = tg_allocate(size, sizeof(tg_dstar_page *));
        if (!directory) {
            return false;
        }
        tg_free(dstar->directory);
        dstar->directory = directory;
        dstar->directory_size = size;
    }
    dstar->memo = memo;
    return true;
}

static bool have_spare_page(tg_dstar *dstar) {
    if (dstar->pages_used < dstar->pages.count) {
        return true;
    }
    tg_dstar_page *page = tg_resize(NULL, sizeof *page);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!page || !TG_PUSH(dstar->pages, page)) {
        tg_free(page);
        return false;
    }
    return true;
}

tg_dstar_node *tg_dstar_add(tg_dstar *dstar, tg_node node) {
    if (!have_spare_page(dstar)) {
        dstar->out_of_memory = true;
        return NULL;
    }
    tg_dstar_page *page = dstar->pages.items[dstar->pages_used++];
    page->first = node & ~tg_node_at(TG_PAGE_SIDE - 1, TG_PAGE_SIDE - 1);
    for (size_t i = 0; i < TG_PAGE_NODES; i++) {
        page->nodes[i] = (tg_dstar_node){TG_DSTAR_FAR, TG_DSTAR_FAR};
    }
    *tg_dstar_slot(dstar, node) = page;
    return tg_dstar_at(dstar, node);
}

static bool is_blank(const tg_dstar_page *page) {
    for (size_t i = 0; i < TG_PAGE_NODES; i++) {
        if (page->nodes[i].g != TG_DSTAR_FAR || page->nodes[i].rhs != TG_DSTAR_FAR) {
            return false;
        }
    }
    return true;
}

uint32_t tg_dstar_count_pages(const tg_dstar *dstar) {
    uint32_t count = 0;
    for (size_t i = 0; i < dstar->pages_used; i++) {
        count += !is_blank(dstar->pages.items[i]);
    }
    return count;
}

void tg_dstar_drop_blank_pages(tg_dstar *dstar) {
    tg_dstar_page **pages = dstar->pages.items;
    for (size_t i = dstar->pages_used; i-- > 0;) {
        tg_dstar_page *page = pages[i];
        if (is_blank(page)) {
            *tg_dstar_slot(dstar, page->first) = NULL;
            pages[i] = pages[--dstar->pages_used];
            pages[dstar->pages_used] = page;
        }
    }
}

void tg_dstar_walk(tg_walk *walk, tg_dstar *dstar) {
    if (TG_WALK_OPEN_ARRAY(walk, dstar->pages)) {
        for (size_t i = 0; i < dstar->pages.count; i++) {
            tg_walk_block(walk, &dstar->pages.items[i],
                          i < dstar->pages_used ? sizeof(tg_dstar_page) : 0, sizeof(tg_dstar_page));
        }
        tg_walk_close(walk, dstar->pages.items);
    }
    if (TG_WALK_OPEN(walk, dstar->directory, dstar->directory_size)) {
        for (size_t i = 0; i < dstar->directory_size; i++) {
            tg_walk_link(walk, &dstar->directory[i]);
        }
        tg_walk_close(walk, dstar->directory);
    }
    TG_WALK_ARRAY(walk, dstar->queue);
}

size_t tg_dstar_memory(const tg_dstar *dstar) {
    return (dstar->directory_size + dstar->pages.capacity) * sizeof(tg_dstar_page *) +
           dstar->pages.count * sizeof(tg_dstar_page) +
           dstar->queue.capacity * sizeof(tg_heap_entry);
}

/* The saved form is nothing, or the memo and then each node that has a g, page by page. */
enum {
    WORD_WIDTH,
    WORD_HEIGHT,
    WORD_RADIUS,
    WORD_GOAL,
    WORD_ANCHOR,
    WORD_MOST_PAGES,
    WORD_BASE, /* and the next */
    MEMO_WORDS = WORD_BASE + 2,
    NODE_WORDS = 3
};

static bool put_value(tg_words *words, int64_t value) {
    return TG_PUSH(*words, (uint32_t)value) && TG_PUSH(*words, (uint32_t)((uint64_t)value >> 32));
}

/* False for a value that is further than `most` from 0. */
static bool get_value(const uint32_t *words, int64_t most, int64_t *value) {
    const uint64_t raised = (words[0] | (uint64_t)words[1] << 32) + (uint64_t)most;
    *value = (int64_t)(raised & INT64_MAX) - most;
    return raised <= 2 * (uint64_t)most;
}

static bool put_page(tg_words *words, const tg_dstar_page *page) {
    for (int32_t i = 0; i < TG_PAGE_NODES; i++) {
        if (page->nodes[i].g != TG_DSTAR_FAR &&
            !(TG_PUSH(*words, tg_page_node(page, i)) && put_value(words, page->nodes[i].g))) {
            return false;
        }
    }
    return true;
}

bool tg_dstar_save(const tg_dstar *dstar, tg_words *words) {
    const tg_dstar_memo *memo = &dstar->memo;
    if (!memo->width) {
        return true;
    }
    bool fits = TG_PUSH(*words, (uint32_t)memo->width) && TG_PUSH(*words, (uint32_t)memo->height) &&
                TG_PUSH(*words, (uint32_t)memo->radius) && TG_PUSH(*words, memo->goal) &&
                TG_PUSH(*words, memo->anchor) && TG_PUSH(*words, memo->most_pages) &&
                put_value(words, memo->base);
    for (size_t i = 0; fits && i < dstar->directory_size; i++) {
        fits = !dstar->directory[i] || put_page(words, dstar->directory[i]);
    }
    return fits;
}

static bool is_in_world(const throng_world *world, tg_node node) {
    return tg_world_contains(world, tg_node_x(node), tg_node_y(node));
}

static bool get_memo(const throng_world *world, const uint32_t *words, size_t count,
                     tg_dstar_memo *memo) {
    if (count < MEMO_WORDS || (count - MEMO_WORDS) % NODE_WORDS != 0 ||
        words[WORD_WIDTH] != (uint32_t)world->width ||
        words[WORD_HEIGHT] != (uint32_t)world->height || words[WORD_RADIUS] > INT32_MAX) {
        return false;
    }
    *memo = (tg_dstar_memo){world->width,          world->height,      (tg_fixed)words[WORD_RADIUS],
                            words[WORD_GOAL],      words[WORD_ANCHOR], 0,
                            words[WORD_MOST_PAGES]};
    return is_in_world(world, memo->goal) && is_in_world(world, memo->anchor) &&
           get_value(words + WORD_BASE, TG_DSTAR_MOST_BASE, &memo->base);
}

/* Any g in range is safe: one that the map does not bear out is repaired like any other. */
static bool get_node(tg_dstar *dstar, const throng_world *world, const uint32_t *words) {
    if (!is_in_world(world, words[0])) {
        return false;
    }
    tg_dstar_node *values = tg_dstar_at(dstar, words[0]);
    values = values ? values : tg_dstar_add(dstar, words[0]);
    return values && get_value(words + 1, 4 * TG_DSTAR_MOST_BASE, &values->g);
}

throng_status tg_dstar_load(tg_dstar *dstar, const throng_world *world, const uint32_t *words,
                            size_t count, throng_error *error) {
    tg_dstar_memo memo = {0};
    bool sound = count == 0 || get_memo(world, words, count, &memo);
    const bool has_room = tg_dstar_reset(dstar, memo);
    for (size_t i = MEMO_WORDS; sound && has_room && i < count; i += NODE_WORDS) {
        sound = get_node(dstar, world, words + i);
    }
    if (sound && has_room) {
        return THRONG_OK;
    }
    dstar->memo.width = 0;
    return !has_room || dstar->out_of_memory
               ? TG_FAIL_MEMORY(error, "a D* Lite search")
               : TG_FAIL(error, THRONG_ERROR_INPUT,
                         "a saved D* Lite search is damaged, or is of another world");
}
