/* Borrowing the host's context: all the state that the back end changes or depends on. */
#ifndef TG_GL_HOST_H
#define TG_GL_HOST_H

#include <glad/gl.h>

#include "state/backend.h"

/* As shaders/dialect.glsl binds them. The agent and world textures are read as images, and written
 * through a unit that no shader samples. */
enum {
    TG_UNIT_FSM = FSM_UNIT,
    TG_UNIT_BUFFERS, /* the first of those */
    TG_UNIT_UPLOAD = TG_UNIT_BUFFERS + TG_BUFFER_agent,
    TG_UNITS,
    TG_IMAGE_AGENT = 0,
    TG_IMAGE_WORLD = 1,
    TG_IMAGES = 2
};

/* What OpenGL 4.3 grants. A driver may give more, and then would hide that a shader needs it. */
enum {
    TG_GRANTED_UNITS = 96,
    TG_GRANTED_UNITS_A_SHADER = 16,
    TG_STORAGE_BINDINGS = 8
};

typedef struct tg_host_range {
    GLint buffer;
    GLint64 start, size;
} tg_host_range;

typedef struct tg_host_state {
    GLint program, program_deleted, vertex_array, draw_framebuffer, read_framebuffer,
        active_texture;
    GLint textures[TG_UNITS], samplers[TG_UNITS];
    GLint array_texture; /* of TG_UNIT_UPLOAD, which has two */
    GLint images[TG_IMAGES][6];
    GLint buffers[7];
    tg_host_range uniforms, storage[TG_STORAGE_BINDINGS];
    GLint pixel_store[16];
    GLint polygon_mode[2];
    GLfloat viewport[4];
    GLboolean switches[28], scissors, blends, colour_mask[4], captures;
} tg_host_state;

typedef struct tg_host {
    bool saves;           /* or else `state` is always that of a new context */
    bool compatibility;   /* the profile */
    bool diverts_drawing; /* to a display list, or a selection or feedback buffer */
    tg_host_state state;
} tg_host;

void tg_host_init(const GladGLContext *gl, tg_host *host, bool saves);

/* Saves the state, and turns off all that could change a draw or a transfer. */
void tg_host_borrow(const GladGLContext *gl, tg_host *host);
void tg_host_give_back(const GladGLContext *gl, const tg_host *host);

#endif
