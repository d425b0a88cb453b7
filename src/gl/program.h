/* Building a pass's program from the embedded shaders. */
#ifndef TG_GL_PROGRAM_H
#define TG_GL_PROGRAM_H

#include <glad/gl.h>

#include "state/backend.h"

/* `name` is that of a .comp file, or else of a .vert and a .frag. An error quotes the driver's log,
 * and the line of the assembled source that it first names. */
throng_status tg_program_build(const GladGLContext *gl, const char *name, int32_t dims,
                               const tg_feature_range *features, GLuint *program,
                               throng_error *error);

#endif
