#include "sim/driver.h"

#include "glad/gl.h"
#include "support/gl.h"
#include "support/heap.h"

static const char *claimed_version;
static int64_t claimed_bytes;
static GladGLContext real;

static const GLubyte *GLAD_API_PTR get_string(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)claimed_version : real.GetString(name);
}

/* The loader copies each extension's name, and does without one that it has no memory for. */
static const GLubyte *GLAD_API_PTR get_extension(GLenum name, GLuint index) {
    heap_spare_next();
    return real.GetStringi(name, index);
}

static void GLAD_API_PTR get_long(GLenum name, GLint64 *value) {
    real.GetInteger64v(name, value);
    *value = name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE ? claimed_bytes : *value;
}

static throng_gl_function load(const char *name) {
    if (strcmp(name, "glGetString") == 0) {
        return (throng_gl_function)get_string;
    }
    if (strcmp(name, "glGetStringi") == 0) {
        return (throng_gl_function)get_extension;
    }
    return strcmp(name, "glGetInteger64v") == 0 ? (throng_gl_function)get_long
                                                : test_gl_loader()(name);
}

throng_options lesser_driver(const char *version, int64_t buffer_bytes) {
    throng_options options = test_gl_options();
    (void)tg_gladLoadGLContext(&real, options.gl_loader);
    claimed_version = version;
    claimed_bytes = buffer_bytes;
    options.gl_loader = load;
    return options;
}
