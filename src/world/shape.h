/* Checking the rects that people give against a world. Errors here have no key. */
#ifndef TG_WORLD_SHAPE_H
#define TG_WORLD_SHAPE_H

#include "world/world.h"

/* The part of a rect that lies in the world. One with no such part is an error. In a flat world the
 * box has a z from 0 to 1 cell, so that it holds the points of that world. */
throng_status tg_world_box(const throng_world *world, throng_rect rect, tg_box *box,
                           throng_error *error);

/* The same for a wall, which must be of whole cells. */
throng_status tg_world_wall_box(const throng_world *world, throng_rect rect, tg_box *box,
                                throng_error *error);

/* The cells whose centres are in the box. */
static inline tg_cells tg_box_cells(tg_box box) {
    return (tg_cells){
        (box.low.x + TG_HALF - 1) >> TG_FIXED_BITS, (box.low.y + TG_HALF - 1) >> TG_FIXED_BITS,
        (box.high.x + TG_HALF - 1) >> TG_FIXED_BITS, (box.high.y + TG_HALF - 1) >> TG_FIXED_BITS};
}

#endif
