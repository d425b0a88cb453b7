#include "app/view/draw/shapes.h"

#include "app/output/geometry.h"

static const tg_vertex_layout LAYOUT = {sizeof(tg_shape),
                                        {{4, GL_FLOAT, offsetof(tg_shape, from)},
                                         {4, GL_FLOAT, offsetof(tg_shape, to)},
                                         {1, GL_UNSIGNED_INT, offsetof(tg_shape, colour)}}};

static void add(tg_shapes *shapes, throng_vec from, throng_vec to, double radius, double stroke,
                tg_colour colour) {
    const tg_shape shape = {{(float)from.x, (float)from.y, (float)from.z},
                            (float)radius,
                            {(float)to.x, (float)to.y, (float)to.z},
                            (float)stroke,
                            colour};
    if (!TG_PUSH(shapes->list, shape)) {
        shapes->out_of_memory = true;
    }
}

void tg_shapes_line(tg_shapes *shapes, throng_vec from, throng_vec to, double stroke,
                    tg_colour colour) {
    add(shapes, from, to, 0, stroke, colour);
}

void tg_shapes_circle(tg_shapes *shapes, throng_vec centre, double radius, double stroke,
                      tg_colour colour) {
    add(shapes, centre, centre, radius, stroke, colour);
}

void tg_shapes_box(tg_shapes *shapes, tg_box box, bool flat, double stroke, tg_colour colour) {
    const uint32_t corners = flat ? TG_BOX_CORNERS / 2 : TG_BOX_CORNERS;
    box.low.z = flat ? 0 : box.low.z;
    for (uint32_t corner = 0; corner < corners; corner++) {
        for (uint32_t axis = 1; axis < corners; axis <<= 1) {
            if (!(corner & axis)) {
                tg_shapes_line(shapes, tg_box_corner(box, corner),
                               tg_box_corner(box, corner | axis), stroke, colour);
            }
        }
    }
}

throng_status tg_shapes_draw(tg_shapes *shapes, tg_graphics *graphics, throng_error *error) {
    if (shapes->list.count > 0) {
        tg_graphics_use(graphics, TG_PROGRAM_SHAPE);
        tg_graphics_stream(graphics, shapes->list.items, shapes->list.count, &LAYOUT);
        graphics->gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)shapes->list.count);
        shapes->list.count = 0;
    }
    return shapes->out_of_memory ? TG_FAIL_MEMORY(error, "drawing") : THRONG_OK;
}
