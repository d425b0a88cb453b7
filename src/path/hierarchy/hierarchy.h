/* A hierarchy of regions and portals over a navmap, which knows roughly how far any node is from
 * any goal without a search. It weighs costs, and follows one-way cells and links.
 *
 * It is a function of the map alone: a repair ends on the same bits as a fresh build. So snapshots
 * need not hold it, and no budget may count the work of keeping it in step. */
#ifndef TG_PATH_HIERARCHY_HIERARCHY_H
#define TG_PATH_HIERARCHY_HIERARCHY_H

#include "base/threads.h"
#include "path/map/lattice.h"

enum {
    TG_MOST_AIMS = 8
};

typedef struct tg_hierarchy tg_hierarchy;

/* A link costs as much as the way that `speed`, in cells a second, covers in its time. NULL without
 * memory. The map must outlive it. */
tg_hierarchy *tg_hierarchy_create(const tg_navmap *map, tg_fixed speed);
void tg_hierarchy_destroy(tg_hierarchy *hierarchy);

/* Builds it, or redoes the regions that hold a change. The map must be in step, and `threads` may
 * be NULL. False without memory; it may then be tried again. */
bool tg_hierarchy_sync(tg_hierarchy *hierarchy, tg_thread_pool *threads);

const tg_navmap *tg_hierarchy_map(const tg_hierarchy *hierarchy);
tg_fixed tg_hierarchy_speed(const tg_hierarchy *hierarchy);

/* The side of its smallest regions, in nodes. Portals are about so far apart. */
int32_t tg_hierarchy_side(const tg_hierarchy *hierarchy);

/* Whether the leaves that hold these nodes all have the same ground, and no one-way cell. */
bool tg_hierarchy_is_even(const tg_hierarchy *hierarchy, tg_cells nodes);

/* How many of its regions, of all sizes, the last sync that found a change made anew. */
uint32_t tg_hierarchy_redone(const tg_hierarchy *hierarchy);

/* What the way over a link costs, in cells of 16.16. */
static inline int64_t tg_link_cost(const tg_link *link, tg_fixed speed) {
    return (int64_t)link->seconds * speed >> TG_FIXED_BITS;
}

/* ---- Asking it ------------------------------------------------------------------------------- */

/* The working memory of one thread. It serves any hierarchy, and shows in no result. */
typedef struct tg_guide tg_guide;

/* A place on the coarse way: its start, a portal, or its end. */
typedef struct tg_stage {
    tg_node node;
    int64_t left; /* the cost from here, in cells of 16.16; -1 for no way */
    int32_t link; /* the end of a link that it steps on here, or -1 */
    int32_t aim;  /* which of the aims this is, or -1 */
    int32_t leaf, door;
} tg_stage;

/* NULL without memory. */
tg_guide *tg_guide_create(void);
void tg_guide_destroy(tg_guide *guide);

/* Ways then lead to the nearest of these open nodes, for as long as the hierarchy does not change.
 * It keeps what it knows if they are the same as before. All three are false without memory. */
bool tg_guide_aim(tg_guide *guide, const tg_hierarchy *hierarchy, const tg_node *aims,
                  uint32_t count);

/* Sets out from an open node. */
bool tg_guide_start(tg_guide *guide, tg_node from, tg_stage *stage);

/* Moves on from a stage that has a way, and is not an aim. */
bool tg_guide_next(tg_guide *guide, tg_stage *stage);

/* What aiming at a node, or starting from one, costs when nothing is known, in the nodes of a
 * search.
 */
uint64_t tg_guide_price(const tg_hierarchy *hierarchy, tg_node node);

#endif
