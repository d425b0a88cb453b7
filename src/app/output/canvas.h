/* Pictures drawn on the CPU, with smooth edges. */
#ifndef TG_APP_OUTPUT_CANVAS_H
#define TG_APP_OUTPUT_CANVAS_H

#include "app/output/palette.h"
#include "throng.h"

/* Places and radii are in world units, whose z is ignored. Line widths are in pixels. */
typedef struct tg_canvas {
    int32_t width, height;
    double scale;    /* pixels to a world unit */
    uint8_t *pixels; /* RGB, by rows from the top */
} tg_canvas;

/* A blank canvas with a scale of 1. Release it with tg_canvas_free, even after a failure. */
throng_status tg_canvas_create(tg_canvas *canvas, int32_t width, int32_t height,
                               tg_colour background, throng_error *error);

/* A canvas of about 1,024 to 2,048 pixels that shows a world from above: its walls, circles, zones
 * and costs. */
throng_status tg_canvas_of_world(tg_canvas *canvas, const throng_world *world, throng_error *error);
void tg_canvas_free(tg_canvas *canvas);

void tg_canvas_rect(tg_canvas *canvas, throng_rect rect, tg_colour colour);
void tg_canvas_line(tg_canvas *canvas, throng_vec from, throng_vec to, double width,
                    tg_colour colour);

/* Never smaller than a pixel. */
void tg_canvas_disc(tg_canvas *canvas, throng_vec centre, double radius, tg_colour colour);

/* Fills a convex polygon. */
void tg_canvas_polygon(tg_canvas *canvas, const throng_vec *corners, size_t count,
                       tg_colour colour);

/* Writes a PNG. A failure leaves an existing file as it was. */
throng_status tg_canvas_save(const tg_canvas *canvas, const char *path, throng_error *error);

#endif
