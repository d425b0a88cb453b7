/* Lines, rings and balls in the world, gathered and then drawn at once. */
#ifndef TG_APP_VIEW_DRAW_SHAPES_H
#define TG_APP_VIEW_DRAW_SHAPES_H

#include "app/view/draw/graphics.h"
#include "base/fixed.h"

/* All that is within `radius` cells of a segment, or its outline. */
typedef struct tg_shape {
    float from[3], radius;
    float to[3], stroke; /* in pixels, before the interface's scale; 0 to fill */
    tg_colour colour;
} tg_shape;

/* Zero is empty; release it with tg_free(shapes.list.items). */
typedef struct tg_shapes {
    TG_ARRAY(tg_shape) list;
    bool out_of_memory;
} tg_shapes;

void tg_shapes_line(tg_shapes *shapes, throng_vec from, throng_vec to, double stroke,
                    tg_colour colour);
void tg_shapes_circle(tg_shapes *shapes, throng_vec centre, double radius, double stroke,
                      tg_colour colour);

/* The edges of a box, or of its floor if it is `flat`. */
void tg_shapes_box(tg_shapes *shapes, tg_box box, bool flat, double stroke, tg_colour colour);

/* Draws them, and empties the list. */
throng_status tg_shapes_draw(tg_shapes *shapes, tg_graphics *graphics, throng_error *error);

#endif
