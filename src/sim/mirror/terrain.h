/* What the ground costs each group: as the definition has it, and as it has been painted since.
 * Walkers to whom all of that is the same share a terrain, which bears the number of the first. */
#ifndef TG_SIM_MIRROR_TERRAIN_H
#define TG_SIM_MIRROR_TERRAIN_H

#include "def/costs.h"
#include "state/backend.h"

typedef struct tg_mirror tg_mirror;

typedef struct tg_paint {
    tg_cells cells;
    uint32_t cost; /* as a cell holds it; 0 for that of the definition */
    tg_group_set walkers;
} tg_paint;

typedef TG_ARRAY(tg_paint) tg_paints;

typedef struct tg_terrain_planes {
    uint8_t *costs;     /* NULL if no paint is for it */
    uint8_t *clearance; /* NULL unless one is TG_COST_NEVER */
    int32_t plane;      /* of its costs, which that of its clearance follows */
} tg_terrain_planes;

/* All the rest follows from the two lists. Zero is empty. */
typedef struct tg_terrains {
    tg_paints defined; /* the dearest first */
    tg_paints painted; /* the latest last */
    uint64_t hash;     /* of those */
    uint8_t like[TG_WALKERS];
    tg_terrain_planes of[TG_WALKERS];
} tg_terrains;

void tg_terrains_walk(tg_walk *walk, tg_terrains *terrains, const throng_world *world);

/* Makes those of the definition, and sends all of the ground. */
throng_status tg_terrains_build(tg_mirror *mirror, throng_error *error);
void tg_terrains_send(tg_mirror *mirror);
void tg_terrains_follow_walls(tg_mirror *mirror, tg_cells changed);

/* Adds a paint that has been checked. */
throng_status tg_terrains_paint(tg_mirror *mirror, tg_paint paint, throng_error *error);

/* Follows a change of `painted` that is all within these cells. */
throng_status tg_terrains_refresh(tg_mirror *mirror, tg_cells changed, throng_error *error);

static inline const tg_terrain_planes *tg_terrain_of(const tg_terrains *terrains, uint32_t walker) {
    return &terrains->of[terrains->like[walker]];
}

#endif
