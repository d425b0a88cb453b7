/* The nearest of a set of NPCs, by a k-d tree. Ties go to the lowest id, so the answer does not
 * depend on the tree's shape. */
#ifndef TG_SIM_NAVIGATOR_NEAREST_H
#define TG_SIM_NAVIGATOR_NEAREST_H

#include "base/fixed.h"
#include "base/memory.h"

typedef struct tg_spot {
    tg_point at;
    uint32_t id, slot;
} tg_spot;

/* Zero is empty; release it with tg_free(nearest.spots.items). */
typedef struct tg_nearest {
    TG_ARRAY(tg_spot) spots;
    bool arranged; /* clear this on any change of the spots */
} tg_nearest;

typedef bool tg_spot_filter(const tg_spot *spot, const void *context);

/* NULL if the filter takes none. */
const tg_spot *tg_nearest_find(tg_nearest *nearest, int dims, tg_point to, tg_spot_filter *takes,
                               const void *context);

#endif
