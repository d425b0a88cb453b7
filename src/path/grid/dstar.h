/* D* Lite (Koenig and Likhachev, 2002): a search back from the goal that is repaired, not repeated,
 * when the start moves, cells change or the goal moves.
 *
 * Nodes leave the queue in a total order of their true keys, and rhs follows from g and the map.
 * So every result follows from the g values and a tg_dstar_memo, and only those need saving. */
#ifndef TG_PATH_GRID_DSTAR_H
#define TG_PATH_GRID_DSTAR_H

#include "base/walk.h"
#include "path/common/words.h"
#include "path/grid/planners.h"

enum {
    TG_PAGE_SHIFT = 4,
    TG_PAGE_SIDE = 1 << TG_PAGE_SHIFT,
    TG_PAGE_NODES = TG_PAGE_SIDE * TG_PAGE_SIDE
};

#define TG_DSTAR_FAR (INT64_C(1) << 62) /* the value of a node with no known way */
/* A search starts again before its base drifts past this. */
#define TG_DSTAR_MOST_BASE (INT64_C(1) << 56)

typedef struct tg_dstar_node {
    int64_t g;   /* its cost to the goal, plus the base, as last settled */
    int64_t rhs; /* the same, going by its neighbours' g */
} tg_dstar_node;

/* Memory is taken a square of nodes at a time, where the search goes. */
typedef struct tg_dstar_page {
    tg_node first;
    tg_dstar_node nodes[TG_PAGE_NODES];
} tg_dstar_page;

typedef struct tg_dstar_memo {
    int32_t width, height; /* of the world; 0 while there is no search to repair */
    tg_fixed radius;
    tg_node goal;
    tg_node anchor; /* the first node of the last route from which it ran directly to the goal */
    int64_t base;   /* the goal's rhs */
    uint32_t most_pages; /* past this it starts again, so that a long chase leaves no trail */
} tg_dstar_memo;

/* Zero is empty. */
typedef struct tg_dstar {
    tg_dstar_memo memo;
    tg_dstar_page **directory; /* for each square of the world, by rows */
    size_t directory_size;
    int32_t across;
    TG_ARRAY(tg_dstar_page *) pages;
    size_t pages_used;

    bool is_derived;   /* whether rhs and the queue are in step with g and `revision` */
    uint64_t revision; /* of the world */
    const tg_navmap *map;
    throng_heuristic heuristic;
    tg_node start;
    int64_t km;
    tg_heap queue; /* has an entry at or below the key of each node whose g and rhs differ */
    size_t queue_limit;
    bool out_of_memory;
} tg_dstar;

bool tg_dstar_find(tg_dstar *dstar, const tg_node_query *query, tg_route *route);

/* Forgets every node, and takes on a memo. False without memory. */
bool tg_dstar_reset(tg_dstar *dstar, tg_dstar_memo memo);
void tg_dstar_walk(tg_walk *walk, tg_dstar *dstar);
size_t tg_dstar_memory(const tg_dstar *dstar);

/* Takes a page for a node that has none. NULL without memory. */
tg_dstar_node *tg_dstar_add(tg_dstar *dstar, tg_node node);

/* Those in which some node has a value. */
uint32_t tg_dstar_count_pages(const tg_dstar *dstar);

/* Gives up the pages in which no node has a value. The queue must then be made anew. */
void tg_dstar_drop_blank_pages(tg_dstar *dstar);

bool tg_dstar_save(const tg_dstar *dstar, tg_words *words);
throng_status tg_dstar_load(tg_dstar *dstar, const throng_world *world, const uint32_t *words,
                            size_t count, throng_error *error);

static inline tg_dstar_page **tg_dstar_slot(const tg_dstar *dstar, tg_node node) {
    const int32_t square =
        (tg_node_y(node) >> TG_PAGE_SHIFT) * dstar->across + (tg_node_x(node) >> TG_PAGE_SHIFT);
    TG_ASSERT((size_t)square < dstar->directory_size);
    return &dstar->directory[square];
}

/* NULL for a node that has no page. */
static inline tg_dstar_node *tg_dstar_at(const tg_dstar *dstar, tg_node node) {
    tg_dstar_page *page = *tg_dstar_slot(dstar, node);
    const int32_t index =
        tg_node_y(node) % TG_PAGE_SIDE * TG_PAGE_SIDE + tg_node_x(node) % TG_PAGE_SIDE;
    return page ? &page->nodes[index] : NULL;
}

static inline int64_t tg_dstar_g(const tg_dstar *dstar, tg_node node) {
    const tg_dstar_node *values = tg_dstar_at(dstar, node);
    return values ? values->g : TG_DSTAR_FAR;
}

static inline tg_node tg_page_node(const tg_dstar_page *page, int32_t index) {
    return page->first + tg_node_at(index % TG_PAGE_SIDE, index / TG_PAGE_SIDE);
}

#endif
