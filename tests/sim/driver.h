/* The real OpenGL driver, made to look like a lesser one. */
#ifndef TEST_SIM_DRIVER_H
#define TEST_SIM_DRIVER_H

#include "throng.h"

/* Options for a driver whose storage buffers hold this many bytes. `version`
 * must last; NULL stands for no current context. Each call changes what earlier ones gave. */
throng_options lesser_driver(const char *version, int64_t buffer_bytes);

#endif
