/* An OpenGL 4.3 context that shows no window: from EGL, or on Windows from a hidden one. */
#ifndef TG_APP_PLATFORM_HEADLESS_H
#define TG_APP_PLATFORM_HEADLESS_H

#include "throng.h"

/* Zero is closed. */
typedef struct tg_headless {
    void *display, *context;
    throng_gl_loader loader;
} tg_headless;

/* Makes a context current, with no default framebuffer. `device` is the number of an EGL device, or
 * part of its name; one that there is not is THRONG_ERROR_INPUT. With NULL it tries hardware,
 * unless LIBGL_ALWAYS_SOFTWARE is set, then software, and then the surfaceless platform. Windows
 * chooses the device itself. */
throng_status tg_headless_open(tg_headless *headless, const char *device, throng_error *error);
void tg_headless_close(tg_headless *headless);

/* What is current on a thread, be it ours, another's or nothing. */
typedef struct tg_gl_binding {
    void *display, *context, *draw, *read;
} tg_gl_binding;

/* For a guest in a process, which lends its context to a thread for one call, and then puts back
 * what it found there. The context must be current on no other thread. */
tg_gl_binding tg_gl_binding_now(void);
bool tg_headless_bind(const tg_headless *headless);
void tg_gl_binding_restore(tg_gl_binding binding);

#endif
