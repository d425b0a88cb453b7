/* An OpenGL 4.3 context that needs no window and no display. */
#ifndef TG_APP_CONTEXT_HEADLESS_H
#define TG_APP_CONTEXT_HEADLESS_H

#include "throng.h"

/* Zero is closed. */
typedef struct tg_headless {
    void *display, *context;
    throng_gl_loader loader;
} tg_headless;

/* Tries each EGL device, hardware first, and then the surfaceless platform. Makes the context
 * current. It has no default framebuffer. */
throng_status tg_headless_open(tg_headless *headless, throng_error *error);
void tg_headless_close(tg_headless *headless);

#endif
