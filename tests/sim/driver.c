#include "sim/driver.h"

#include "base/memory.h"
#include "glad/gl.h"
#include "support/gl.h"
#include "support/heap.h"

driver_state driver;
static const char *claimed_version;
static int64_t claimed_bytes;
static GladGLContext real;

static const GLubyte *GLAD_API_PTR GetString(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)claimed_version : real.GetString(name);
}

/* The loader copies each extension's name, and does without one that it has no memory for. */
static const GLubyte *GLAD_API_PTR GetStringi(GLenum name, GLuint index) {
    heap_spare_next();
    return real.GetStringi(name, index);
}

static void GLAD_API_PTR GetInteger64v(GLenum name, GLint64 *value) {
    real.GetInteger64v(name, value);
    *value = name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE && claimed_bytes ? claimed_bytes : *value;
}

static GLenum GLAD_API_PTR GetGraphicsResetStatusARB(void) {
    driver.queries++;
    return driver.fault == DRIVER_REPORTS_RESET ? GL_UNKNOWN_CONTEXT_RESET_ARB : GL_NO_ERROR;
}

static void lose_memory(void) {
    enum {
        MOST_NAMES = 4096
    };
    for (GLuint name = 1; name < MOST_NAMES; name++) {
        if (real.IsBuffer(name)) {
            real.BindBuffer(GL_ARRAY_BUFFER, name);
            real.ClearBufferData(GL_ARRAY_BUFFER, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, NULL);
        }
    }
    real.BindBuffer(GL_ARRAY_BUFFER, 0);
}

static void GLAD_API_PTR DispatchCompute(GLuint x, GLuint y, GLuint z) {
    if (driver.fault == DRIVER_LOSES_MEMORY) {
        driver.fault = DRIVER_WORKS;
        lose_memory();
    } else if (driver.fault != DRIVER_SKIPS_WORK) {
        real.DispatchCompute(x, y, z);
    }
}

static GLenum GLAD_API_PTR ClientWaitSync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    if (driver.fault == DRIVER_FAILS_FENCES || driver.fault == DRIVER_HANGS) {
        return driver.fault == DRIVER_HANGS ? GL_TIMEOUT_EXPIRED : GL_WAIT_FAILED;
    }
    return real.ClientWaitSync(fence, flags, timeout);
}

/* Wholly wrong, or only just, which is harder to notice. */
static uint32_t spoiled(uint32_t word) {
    const uint32_t bits = tg_random_below(&driver.random, UINT32_MAX);
    const uint32_t ways[] = {
        bits, word ^ 1U << bits % 32, word + bits % 5 - 2, bits % 300, UINT32_MAX, 1U << 31};
    return ways[tg_random_below(&driver.random, TG_COUNT_OF(ways))];
}

/* The shaders never see the garbage, since it is in a copy, whose size ASan knows. */
static uint32_t *garbled;

static void garble(size_t words) {
    enum {
        SEAL = 1
    };
    while (words > 4 && !garbled[words - 1]) {
        words--;
    }
    words = garbled[0] && 4 + 4 * (size_t)garbled[0] < words ? 4 + 4 * (size_t)garbled[0] : words;
    for (uint32_t i = 0; i < driver.garbage; i++) {
        const uint32_t at = tg_random_below(&driver.random, (uint32_t)words);
        garbled[at] = at == SEAL ? garbled[at] : spoiled(garbled[at]);
    }
}

static void *GLAD_API_PTR MapBufferRange(GLenum target, GLintptr first, GLsizeiptr size,
                                         GLbitfield access) {
    driver.transfers++;
    if (driver.fault == DRIVER_FAILS_MAPS) {
        return NULL;
    }
    void *mapped = real.MapBufferRange(target, first, size, access);
    if (!driver.garbage) {
        return mapped;
    }
    garbled = memcpy(tg_allocate((size_t)size, 1), mapped, (size_t)size);
    garble((size_t)size / sizeof *garbled);
    return garbled;
}

static GLboolean GLAD_API_PTR UnmapBuffer(GLenum target) {
    free(garbled);
    garbled = NULL;
    return real.UnmapBuffer(target);
}

static void GLAD_API_PTR ReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                                    GLenum type, void *pixels) {
    GLint buffer;
    real.GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &buffer);
    driver.transfers += !buffer;
    real.ReadPixels(x, y, width, height, format, type, pixels);
}

static void GLAD_API_PTR ClearBufferSubData(GLenum target, GLenum texel, GLintptr first,
                                            GLsizeiptr size, GLenum format, GLenum type,
                                            const void *value) {
    driver.narrow_clears += texel != GL_RGBA32I;
    real.ClearBufferSubData(target, texel, first, size, format, type, value);
}

/* C(what it counts as, return, its type, name, parameters, arguments) */
/* clang-format off */
#define COUNTED(C)                                                                                 \
    C(compilations, , void, CompileShader, (GLuint a), (a))                                        \
    C(listed_dispatches, , void, DispatchComputeIndirect, (GLintptr a), (a))                       \
    C(transfers, , void, GetBufferSubData, (GLenum a, GLintptr b, GLsizeiptr c, void *d), (a, b, c, d)) \
    C(queries, , void, GetIntegerv, (GLenum a, GLint *b), (a, b))                                  \
    C(queries, , void, GetBooleanv, (GLenum a, GLboolean *b), (a, b))                              \
    C(queries, , void, GetIntegeri_v, (GLenum a, GLuint b, GLint *c), (a, b, c))                   \
    C(queries, , void, GetInteger64i_v, (GLenum a, GLuint b, GLint64 *c), (a, b, c))               \
    C(queries, , void, GetBooleani_v, (GLenum a, GLuint b, GLboolean *c), (a, b, c))               \
    C(queries, , void, GetFloati_v, (GLenum a, GLuint b, GLfloat *c), (a, b, c))                   \
    C(queries, , void, GetProgramiv, (GLuint a, GLenum b, GLint *c), (a, b, c))                    \
    C(queries, , void, GetBufferParameteri64v, (GLenum a, GLenum b, GLint64 *c), (a, b, c))        \
    C(queries, , void, GetTexLevelParameteriv, (GLenum a, GLint b, GLenum c, GLint *d), (a, b, c, d)) \
    C(queries, return, GLenum, GetError, (void), ())                                               \
    C(queries, return, GLboolean, IsEnabled, (GLenum a), (a))                                      \
    C(queries, return, GLboolean, IsEnabledi, (GLenum a, GLuint b), (a, b))
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE_COUNTED(counter, result, type, name, parameters, arguments)                         \
    static type GLAD_API_PTR name parameters { driver.counter++; result real.name arguments; }
/* NOLINTEND(bugprone-macro-parentheses) */
COUNTED(DEFINE_COUNTED)
#define WRAPPED(name) {"gl" #name, (throng_gl_function)(name)},
#define LIST_COUNTED(counter, result, type, name, parameters, arguments) WRAPPED(name)

static const struct {
    const char *name;
    throng_gl_function function;
} wrapped[] = {
    WRAPPED(GetString) WRAPPED(GetStringi) WRAPPED(GetInteger64v) WRAPPED(GetGraphicsResetStatusARB)
    WRAPPED(DispatchCompute) WRAPPED(ClientWaitSync) WRAPPED(MapBufferRange) WRAPPED(UnmapBuffer)
    WRAPPED(ReadPixels) WRAPPED(ClearBufferSubData) COUNTED(LIST_COUNTED)};
/* clang-format on */

static throng_gl_function load(const char *name) {
    for (size_t i = 0; i < TG_COUNT_OF(wrapped); i++) {
        if (strcmp(name, wrapped[i].name) == 0) {
            return wrapped[i].function;
        }
    }
    return test_gl_loader()(name);
}

throng_options lesser_driver(const char *version, int64_t buffer_bytes) {
    throng_options options = test_gl_options();
    (void)tg_gladLoadGLContext(&real, options.gl_loader);
    driver = (driver_state){0};
    claimed_version = version;
    claimed_bytes = buffer_bytes;
    options.gl_loader = load;
    return options;
}

throng_options watched_driver(void) {
    return lesser_driver("4.3", 0);
}
