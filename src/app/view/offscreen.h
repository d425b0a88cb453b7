/* The viewer's drawing with no window, for measuring frame rates. */
#ifndef TG_APP_VIEW_OFFSCREEN_H
#define TG_APP_VIEW_OFFSCREEN_H

#include "throng.h"

typedef struct tg_offscreen tg_offscreen;

/* Prepares to draw all of a simulation at the viewer's default size. `loader` is that of a current
 * context, which the CPU back end needs too. The simulation must outlive the result. In a program
 * built without the viewer, this fails and says so. */
throng_status tg_offscreen_create(throng_sim *sim, throng_backend backend, throng_gl_loader loader,
                                  tg_offscreen **offscreen, throng_error *error);
void tg_offscreen_destroy(tg_offscreen *offscreen);

/* Draws the present tick, and waits until the frame is done. */
throng_status tg_offscreen_draw(tg_offscreen *offscreen, throng_error *error);

#endif
