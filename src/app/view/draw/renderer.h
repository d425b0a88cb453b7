/* Draws a simulation into a picture. It knows nothing of windows. */
#ifndef TG_APP_VIEW_DRAW_RENDERER_H
#define TG_APP_VIEW_DRAW_RENDERER_H

#include "app/view/draw/crowd.h"
#include "app/view/draw/landscape.h"
#include "app/view/draw/shapes.h"

enum {
    TG_VIEW_WIDTH = 1280, /* unless another is asked for */
    TG_VIEW_HEIGHT = 720
};

/* Zero is closed. */
typedef struct tg_renderer {
    tg_graphics graphics;
    tg_target picture;
    struct {
        tg_target target;
        tg_projection projection;
        double ui_scale;
    } backdrop; /* the ground, and how it was last seen */
    GLuint view_buffer;
    tg_landscape landscape;
    tg_crowd crowd;
    tg_shapes scenery;
    tg_shapes under, over; /* the caller's, for the next picture: below the NPCs, and above all */
} tg_renderer;

/* Close it even after a failure. */
throng_status tg_renderer_open(tg_renderer *renderer, throng_gl_loader loader, throng_error *error);
void tg_renderer_close(tg_renderer *renderer);

/* Shows a simulation, which must last until the next such call or the last picture. */
throng_status tg_renderer_load(tg_renderer *renderer, throng_sim *sim, throng_backend backend,
                               throng_error *error);

/* Draws the NPCs of the last tg_crowd_fetch where they were `lag` seconds before it. The picture
 * stays bound. */
throng_status tg_renderer_draw(tg_renderer *renderer, const tg_camera *camera, double lag,
                               double ui_scale, throng_error *error);

#endif
