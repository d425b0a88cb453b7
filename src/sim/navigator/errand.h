/* What a search on foot is asked, and how far it has come. It knows nothing of its NPC, so it may
 * run on any thread, and outlast any change. */
#ifndef TG_SIM_NAVIGATOR_ERRAND_H
#define TG_SIM_NAVIGATOR_ERRAND_H

#include "path/stretch.h"
#include "sim/navigator/ways.h"

enum {
    TG_MOST_ENDS = TG_MOST_AIMS
};

typedef struct tg_errand {
    tg_way_key key;
    tg_point start;
    tg_point ends[TG_MOST_ENDS]; /* the nearest first */
    uint32_t end_count;
    uint32_t next;  /* the end that it is searching for; `end_count` once it is done */
    bool has_begun; /* that search */
    tg_route route; /* the best so far, if it has points */
    uint32_t best;  /* the end which that leads to */
    int64_t left;   /* what the way costs beyond a route that stops short; 0 if none does */
    tg_route other; /* working memory */
    uint64_t expanded, price; /* of the last run: its nodes, and what they come to in A*'s */
} tg_errand;

static inline bool tg_errand_is_done(const tg_errand *errand) {
    return errand->next == errand->end_count;
}

/* Searches on, until it is done or its price reaches the budget. `own` is an NPC's D* Lite search,
 * or NULL. Both are false without memory. */
bool tg_errand_run(tg_errand *errand, const tg_navmap *map, tg_search *search, tg_search *own,
                   uint64_t budget);

/* Does it at once, but only as far as the first stretch. */
bool tg_errand_run_coarsely(tg_errand *errand, const tg_hierarchy *hierarchy, tg_search *search);

void tg_errand_walk(tg_walk *walk, tg_errand *errand);

#endif
