/* OpenGL for tests. */
#ifndef TEST_SUPPORT_GL_H
#define TEST_SUPPORT_GL_H

#include "throng.h"

/* The loader of a headless OpenGL 4.3 context, which the first call makes, and which stays current
 * until the program ends. Without one the test fails. It skips only as skip_if_without_gl does. */
throng_gl_loader test_gl_loader(void);

/* Options for the GL back end, on that context. */
throng_options test_gl_options(void);

#endif
