/* The world as the passes read it: the planes of the world texture, and the grid of shapes. */
#ifndef TG_SIM_MIRROR_GROUND_H
#define TG_SIM_MIRROR_GROUND_H

#include "state/backend.h"

typedef struct tg_mirror tg_mirror;

/* Zero is empty. */
typedef struct tg_ground {
    uint8_t *clearance; /* NULL in a 3D world */
    uint8_t *touched;   /* the cells that a circle reaches into; NULL with no circles */
    uint32_t *built;    /* the tick for which each cell was last blocked, or 0; NULL if none was */
    TG_ARRAY(tg_cells) new_walls; /* these hold all that were blocked for the coming step */
    int32_t shapes_at;
    size_t shape_quads;
    uint64_t hash; /* of the walls and layers */
} tg_ground;

void tg_ground_walk(tg_walk *walk, tg_ground *ground, const throng_world *world);

/* Fills in the size of the world texture. */
void tg_ground_measure(const throng_world *world, tg_backend_def *def);
throng_status tg_ground_build(tg_mirror *mirror, throng_error *error);

/* Sends every plane again, whole. */
void tg_ground_send(tg_mirror *mirror);

/* The rect has been checked. `changed` is left empty if the walls were so already. */
throng_status tg_ground_set_blocked(tg_mirror *mirror, throng_rect cells, bool blocked,
                                    tg_cells *changed, throng_error *error);

/* Notes that a cell was blocked for this tick, as a snapshot says. False without memory. */
bool tg_ground_recall_wall(tg_mirror *mirror, size_t cell, uint32_t tick);

/* New walls are marked NEW_WALL just before the passes of a step, and unmarked just after. */
void tg_ground_mark_new_walls(tg_mirror *mirror, bool marked);

void tg_ground_set_layer(tg_mirror *mirror, uint32_t layer, tg_cells cells, const uint8_t *values);

/* clearance.c: works out and sends the part of a plane that a change of these cells may alter. With
 * `costs`, the cells that are never entered count as walls. */
void tg_clearance_refresh(tg_mirror *mirror, int32_t plane, uint8_t *clearance,
                          const uint8_t *costs, tg_cells changed);

/* shapes.c: puts the circles, and the boxes of a 3D world, in the pool. */
throng_status tg_shapes_build(tg_mirror *mirror, throng_error *error);

#endif
