/* Pictures drawn on the CPU, with smooth edges. */
#ifndef TG_APP_OUTPUT_BITMAP_H
#define TG_APP_OUTPUT_BITMAP_H

#include "app/output/palette.h"
#include "throng.h"

/* Places and radii are in world units, whose z is ignored. Line widths are in pixels. */
typedef struct tg_bitmap {
    int32_t width, height;
    double scale;    /* pixels to a world unit */
    uint8_t *pixels; /* RGB, by rows from the top */
} tg_bitmap;

/* A blank bitmap with a scale of 1. Release it with tg_bitmap_free, even after a failure. */
throng_status tg_bitmap_create(tg_bitmap *bitmap, int32_t width, int32_t height,
                               tg_colour background, throng_error *error);

/* A bitmap of about 1,024 to 2,048 pixels that shows a world from above: its walls, circles, zones,
 * links and one-way ground. `costs` are the world's, or from tg_ground_costs, and may be NULL. */
throng_status tg_bitmap_of_world(tg_bitmap *bitmap, const throng_world *world, const uint8_t *costs,
                                 throng_error *error);
void tg_bitmap_free(tg_bitmap *bitmap);

void tg_bitmap_rect(tg_bitmap *bitmap, throng_rect rect, tg_colour colour);
void tg_bitmap_line(tg_bitmap *bitmap, throng_vec from, throng_vec to, double width,
                    tg_colour colour);

/* Never smaller than a pixel. */
void tg_bitmap_disc(tg_bitmap *bitmap, throng_vec centre, double radius, tg_colour colour);

/* Fills a convex polygon. */
void tg_bitmap_polygon(tg_bitmap *bitmap, const throng_vec *corners, size_t count,
                       tg_colour colour);

/* Writes a PNG. A failure leaves an existing file as it was. */
throng_status tg_bitmap_save(const tg_bitmap *bitmap, const char *path, throng_error *error);

#endif
