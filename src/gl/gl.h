/* The back end that runs the rules as shaders, in the host's OpenGL context. */
#ifndef TG_GL_GL_H
#define TG_GL_GL_H

#include "state/backend.h"

throng_status tg_gl_create(const tg_backend_def *def, tg_backend **backend, throng_error *error);

#endif
