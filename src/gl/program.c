#include "gl/program.h"

#include <stdio.h>

#include "base/embedded.h"
#include "base/error.h"
#include "base/memory.h"
#include "gl/host.h"

extern const tg_embedded_file tg_shader_files[];

typedef struct source {
    TG_ARRAY(char) text;
    TG_ARRAY(ptrdiff_t) included; /* among the embedded files */
} source;

static bool append(source *whole, const char *text, size_t length) {
    if (!TG_RESERVE(whole->text, whole->text.count + length + 1)) {
        return false;
    }
    memcpy(whole->text.items + whole->text.count, text, length);
    whole->text.count += length;
    whole->text.items[whole->text.count] = '\0';
    return true;
}

static const tg_embedded_file *find_file(const char *name, int length, const char *extension) {
    char path[256];
    (void)snprintf(path, sizeof path, "%.*s%s", length, name, extension);
    return tg_embedded_find(tg_shader_files, path);
}

/* GLSL has no #include. Each file goes in once. */
static bool expand(source *whole, const tg_embedded_file *file) {
    static const char directive[] = "#include \"";
    for (size_t i = 0; i < whole->included.count; i++) {
        if (whole->included.items[i] == file - tg_shader_files) {
            return true;
        }
    }
    if (!TG_PUSH(whole->included, file - tg_shader_files)) {
        return false;
    }
    const char *rest = file->content;
    for (const char *found; (found = strstr(rest, directive));) {
        const char *name = found + strlen(directive);
        const size_t length = strcspn(name, "\"");
        const tg_embedded_file *other = find_file(name, (int)length, "");
        TG_ASSERT(other);
        if (!other || !append(whole, rest, (size_t)(found - rest)) || !expand(whole, other)) {
            return false;
        }
        rest = name + length + 1;
    }
    return append(whole, rest, strlen(rest));
}

/* Drivers start a message with "0:LINE" or "0(LINE)". */
static const char *line_named_by(const char *log, const char *text) {
    const char *place = strchr(log, '0');
    long line = place && place[1] ? strtol(place + 2, NULL, 10) : 0;
    for (const char *end; line > 1 && (end = strchr(text, '\n')); line--) {
        text = end + 1;
    }
    return text;
}

static throng_status attach(const GladGLContext *gl, GLuint program, GLenum stage,
                            const tg_embedded_file *file, const char *preamble,
                            throng_error *error) {
    source whole = {0};
    const bool assembled = append(&whole, preamble, strlen(preamble)) && expand(&whole, file);
    tg_free(whole.included.items);
    if (!assembled) {
        tg_free(whole.text.items);
        return TG_FAIL_MEMORY(error, "a shader");
    }
    const char *text = whole.text.items;
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, &text, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        char log[640] = "";
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        const char *line = line_named_by(log, text);
        tg_error_set(error, THRONG_ERROR_GL, "the driver did not compile %s, at \"%.*s\": %s",
                     file->name, (int)strcspn(line, "\n"), line, log);
    }
    gl->DeleteShader(shader);
    tg_free(whole.text.items);
    return compiled ? THRONG_OK : THRONG_ERROR_GL;
}

static int count_samplers(const GladGLContext *gl, GLuint program) {
    const GLenum property = GL_TYPE;
    GLint uniforms = 0;
    int count = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLuint i = 0; i < (GLuint)uniforms; i++) {
        GLint type = 0;
        gl->GetProgramResourceiv(program, GL_UNIFORM, i, 1, &property, 1, NULL, &type);
        count += type == GL_INT_SAMPLER_BUFFER || type == GL_UNSIGNED_INT_SAMPLER_2D;
    }
    return count;
}

/* A driver keeps all that it has parsed of a shader for as long as that is attached. */
static void detach_all(const GladGLContext *gl, GLuint program) {
    GLuint shaders[2];
    GLsizei count = 0;
    gl->GetAttachedShaders(program, TG_COUNT_OF(shaders), &count, shaders);
    for (GLsizei i = 0; i < count; i++) {
        gl->DetachShader(program, shaders[i]);
    }
}

static throng_status link_stages(const GladGLContext *gl, GLuint program, const char *name,
                                 const char *preamble, throng_error *error) {
    static const struct {
        GLenum type;
        const char *extension;
    } stages[] = {
        {GL_COMPUTE_SHADER, ".comp"}, {GL_VERTEX_SHADER, ".vert"}, {GL_FRAGMENT_SHADER, ".frag"}};
    for (size_t i = 0; i < TG_COUNT_OF(stages); i++) {
        const tg_embedded_file *file = find_file(name, (int)strlen(name), stages[i].extension);
        if (file) {
            TG_TRY(attach(gl, program, stages[i].type, file, preamble, error));
        }
    }
    gl->LinkProgram(program);
    detach_all(gl, program);
    GLint linked = 0;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[768] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        return TG_FAIL(error, THRONG_ERROR_GL, "the driver did not link the %s pass: %s", name,
                       log);
    }
    return count_samplers(gl, program) <= TG_GRANTED_UNITS_A_SHADER
               ? THRONG_OK
               : TG_FAIL(error, THRONG_ERROR_GL,
                         "the %s pass reads more than the %d buffers that OpenGL grants", name,
                         TG_GRANTED_UNITS_A_SHADER);
}

/* As a list, in the order of the record's fields. */
static char *define_words(char *at, const char *name, const void *record, size_t size) {
    at += sprintf(at, "#define %s", name);
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)record + i, sizeof word);
        at += sprintf(at, "%c 0x%x", i ? ',' : ' ', (unsigned)word);
    }
    return at + sprintf(at, "\n");
}

#define DEFINE_KNOWN(name, Type)                                                                   \
    at = define_words(at, #name "_ZEROS", &features->known.zeros.name, sizeof(Type));              \
    at = define_words(at, #name "_ONES", &features->known.ones.name, sizeof(Type));

throng_status tg_program_build(const GladGLContext *gl, const char *name, int32_t dims,
                               const tg_feature_range *features, GLuint *program,
                               throng_error *error) {
    char preamble[1024 + 3 * sizeof(tg_known)]; /* a word takes up to 12 characters */
    char *at =
        preamble + sprintf(preamble,
                           "#version 430 core\n#define NAME %s\n#define DIMS %d\n"
                           "#define FEATURES %d\n#define CERTAIN_FEATURES %d\n"
                           "#define TAILORED %d\n",
                           name, dims, features->possible, features->certain, features->tailored);
    if (features->tailored) {
        TG_KNOWN_RECORDS(DEFINE_KNOWN)
    }
    *program = gl->CreateProgram();
    const throng_status status = link_stages(gl, *program, name, preamble, error);
    if (status != THRONG_OK) {
        gl->DeleteProgram(*program);
        *program = 0;
    }
    return status;
}
