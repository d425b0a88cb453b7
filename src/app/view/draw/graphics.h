/* The viewer's OpenGL: its programs, and the few calls that all its drawing shares. */
#ifndef TG_APP_VIEW_DRAW_GRAPHICS_H
#define TG_APP_VIEW_DRAW_GRAPHICS_H

#include <glad/gl.h>

#include "app/output/palette.h"
#include "base/error.h"
#include "base/memory.h"

/* One for each file of shaders/view that has a main(). */
typedef enum tg_view_program {
    TG_PROGRAM_GROUND,
    TG_PROGRAM_BOX,
    TG_PROGRAM_SHAPE,
    TG_PROGRAM_UI,
    TG_PROGRAM_DENSITY,
    TG_PROGRAM_NPC_DOT,
    TG_PROGRAM_NPC_SPRITE,
    TG_PROGRAM_NPC_SHOT,
    TG_PROGRAM_NPC_SHADOW,
    TG_PROGRAM_NPC_SOLID,
    TG_PROGRAM_COUNT
} tg_view_program;

/* Zero is closed. */
typedef struct tg_graphics {
    GladGLContext gl;
    GLuint programs[TG_PROGRAM_COUNT];
    GLuint program; /* in use */
    GLuint vertex_array;
    GLuint stream; /* a buffer for vertices that are drawn once */
} tg_graphics;

/* Needs a current OpenGL 3.3 context. Close it even after a failure. */
throng_status tg_graphics_open(tg_graphics *graphics, throng_gl_loader loader, throng_error *error);
void tg_graphics_close(tg_graphics *graphics);

/* Fails if any call since the last check did. */
throng_status tg_graphics_check(const tg_graphics *graphics, throng_error *error);

/* Picks a program, with no vertex attributes. The tg_set_* calls fill its uniforms. */
void tg_graphics_use(tg_graphics *graphics, tg_view_program program);
void tg_set_int(const tg_graphics *graphics, const char *name, int value);
void tg_set_float(const tg_graphics *graphics, const char *name, double value);
void tg_set_vec2(const tg_graphics *graphics, const char *name, double x, double y);
void tg_set_colour(const tg_graphics *graphics, const char *name, tg_colour colour);
void tg_set_texture(const tg_graphics *graphics, const char *name, GLuint unit, GLenum target,
                    GLuint texture);

enum {
    TG_MAX_ATTRIBUTES = 5
};

typedef struct tg_vertex_layout {
    size_t stride;
    struct {
        GLint size; /* 0 past the last */
        GLenum type;
        size_t offset;
    } attributes[TG_MAX_ATTRIBUTES];
} tg_vertex_layout;

/* Feeds the program from a buffer, with an element for each instance or for each vertex. */
void tg_graphics_feed(const tg_graphics *graphics, GLuint buffer, const tg_vertex_layout *layout,
                      bool instanced);

/* Feeds it `count` instances from memory. */
void tg_graphics_stream(const tg_graphics *graphics, const void *instances, size_t count,
                        const tg_vertex_layout *layout);

/* Binds a texture to fill it, and makes it first if it is 0. `filter` is for minifying. */
void tg_graphics_texture(const tg_graphics *graphics, GLenum target, GLuint *texture, GLint filter);

#endif
