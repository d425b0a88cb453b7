#include "gl/host.h"

#include "base/memory.h"

/* Of the compatibility profile. */
enum {
    GL_LIST_INDEX = 0x0B33,
    GL_POLYGON_STIPPLE = 0x0B42,
    GL_ALPHA_TEST = 0x0BC0,
    GL_RENDER_MODE = 0x0C40,
    GL_RENDER = 0x1C00
};

typedef struct binding {
    GLenum target, query;
} binding;

static const binding buffer_bindings[] = {
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING}};

/* The first two are alignments. */
static const GLenum pixel_store[] = {
    GL_PACK_ALIGNMENT,   GL_UNPACK_ALIGNMENT,   GL_PACK_SWAP_BYTES,   GL_UNPACK_SWAP_BYTES,
    GL_PACK_LSB_FIRST,   GL_UNPACK_LSB_FIRST,   GL_PACK_ROW_LENGTH,   GL_UNPACK_ROW_LENGTH,
    GL_PACK_SKIP_ROWS,   GL_UNPACK_SKIP_ROWS,   GL_PACK_SKIP_PIXELS,  GL_UNPACK_SKIP_PIXELS,
    GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES, GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT};

/* The standard says that many of these do nothing to a single-sampled integer target with no depth,
 * but drivers differ. The triangle covers the viewport under any clip control and depth range, and
 * pixel transfer, pixel maps and clamping pass integers by. */
static const GLenum switches[] = {
    GL_DITHER,
    GL_MULTISAMPLE, /* on in a new context */
    GL_RASTERIZER_DISCARD,
    GL_CULL_FACE,
    GL_COLOR_LOGIC_OP,
    GL_POLYGON_SMOOTH,
    GL_POLYGON_OFFSET_FILL,
    GL_PRIMITIVE_RESTART,
    GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_DEPTH_TEST,
    GL_DEPTH_CLAMP,
    GL_STENCIL_TEST,
    GL_FRAMEBUFFER_SRGB,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
    GL_SAMPLE_SHADING,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
    GL_ALPHA_TEST,
    GL_POLYGON_STIPPLE /* not in the core profile */
};
_Static_assert(TG_COUNT_OF(switches) == sizeof((tg_host_state *)0)->switches, "each has room");

static size_t switch_count(const tg_host *host) {
    return TG_COUNT_OF(switches) - (host->compatibility ? 0 : 2);
}

static const GLenum image_queries[] = {GL_IMAGE_BINDING_NAME,    GL_IMAGE_BINDING_LEVEL,
                                       GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
                                       GL_IMAGE_BINDING_ACCESS,  GL_IMAGE_BINDING_FORMAT};

#define ASSERT_UNIT(name, unit)                                                                    \
    _Static_assert((unit) == TG_UNIT_BUFFERS + TG_BUFFER_##name, "the units of BUFFERS count up");
BUFFERS(ASSERT_UNIT)
_Static_assert(TG_UNITS - TG_GRANTED_UNITS <= 0, "there are too many buffers");

static binding texture_binding(GLuint unit) {
    return unit == TG_UNIT_FSM || unit == TG_UNIT_UPLOAD
               ? (binding){GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D}
               : (binding){GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER};
}

/* The queries of a range's start and size follow that of its buffer. */
static void save_range(const GladGLContext *gl, GLenum query, GLuint index, tg_host_range *range) {
    gl->GetIntegeri_v(query, index, &range->buffer);
    gl->GetInteger64i_v(query + 1, index, &range->start);
    gl->GetInteger64i_v(query + 2, index, &range->size);
}

static void restore_range(const GladGLContext *gl, GLenum target, GLuint index,
                          tg_host_range range) {
    if (range.buffer && range.size) {
        gl->BindBufferRange(target, index, (GLuint)range.buffer, (GLintptr)range.start,
                            (GLsizeiptr)range.size);
    } else {
        gl->BindBufferBase(target, index, (GLuint)range.buffer);
    }
}

static void save_bindings(const GladGLContext *gl, tg_host_state *state) {
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    state->program_deleted = GL_FALSE;
    if (state->program) {
        gl->GetProgramiv((GLuint)state->program, GL_DELETE_STATUS, &state->program_deleted);
    }
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    for (GLuint unit = 0; unit < TG_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(texture_binding(unit).query, &state->textures[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
    gl->ActiveTexture(GL_TEXTURE0 + TG_UNIT_UPLOAD);
    gl->GetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &state->array_texture);
    for (GLuint unit = 0; unit < TG_IMAGES; unit++) {
        for (size_t i = 0; i < TG_COUNT_OF(image_queries); i++) {
            gl->GetIntegeri_v(image_queries[i], unit, &state->images[unit][i]);
        }
    }
    for (size_t i = 0; i < TG_COUNT_OF(buffer_bindings); i++) {
        gl->GetIntegerv(buffer_bindings[i].query, &state->buffers[i]);
    }
    save_range(gl, GL_UNIFORM_BUFFER_BINDING, 0, &state->uniforms);
    for (GLuint i = 0; i < TG_STORAGE_BINDINGS; i++) {
        save_range(gl, GL_SHADER_STORAGE_BUFFER_BINDING, i, &state->storage[i]);
    }
}

static void restore_bindings(const GladGLContext *gl, const tg_host_state *state) {
    /* One that the host deleted while it was in use went when ours took its place. */
    gl->UseProgram(state->program_deleted ? 0 : (GLuint)state->program);
    gl->BindVertexArray((GLuint)state->vertex_array);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->draw_framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)state->read_framebuffer);
    for (GLuint unit = 0; unit < TG_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(texture_binding(unit).target, (GLuint)state->textures[unit]);
        if (state->samplers[unit]) {
            gl->BindSampler(unit, (GLuint)state->samplers[unit]);
        }
    }
    gl->ActiveTexture(GL_TEXTURE0 + TG_UNIT_UPLOAD);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, (GLuint)state->array_texture);
    gl->ActiveTexture((GLenum)state->active_texture);
    for (GLuint unit = 0; unit < TG_IMAGES; unit++) {
        const GLint *image = state->images[unit];
        gl->BindImageTexture(unit, (GLuint)image[0], image[1], (GLboolean)image[2], image[3],
                             (GLenum)image[4], (GLenum)image[5]);
    }
    restore_range(gl, GL_UNIFORM_BUFFER, 0, state->uniforms);
    for (GLuint i = 0; i < TG_STORAGE_BINDINGS; i++) {
        restore_range(gl, GL_SHADER_STORAGE_BUFFER, i, state->storage[i]);
    }
    for (size_t i = 0; i < TG_COUNT_OF(buffer_bindings); i++) {
        gl->BindBuffer(buffer_bindings[i].target, (GLuint)state->buffers[i]);
    }
}

static void save(const GladGLContext *gl, tg_host *host) {
    tg_host_state *state = &host->state;
    GLboolean paused = GL_FALSE;
    gl->GetBooleanv(GL_TRANSFORM_FEEDBACK_ACTIVE, &state->captures);
    gl->GetBooleanv(GL_TRANSFORM_FEEDBACK_PAUSED, &paused);
    state->captures = state->captures && !paused;
    save_bindings(gl, state);
    for (size_t i = 0; i < TG_COUNT_OF(pixel_store); i++) {
        gl->GetIntegerv(pixel_store[i], &state->pixel_store[i]);
    }
    for (size_t i = 0; i < switch_count(host); i++) {
        state->switches[i] = gl->IsEnabled(switches[i]);
    }
    state->scissors = gl->IsEnabledi(GL_SCISSOR_TEST, 0);
    state->blends = gl->IsEnabledi(GL_BLEND, 0);
    gl->GetBooleani_v(GL_COLOR_WRITEMASK, 0, state->colour_mask);
    gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    gl->GetFloati_v(GL_VIEWPORT, 0, state->viewport);
    if (host->compatibility) {
        GLint list = 0;
        GLint mode = GL_RENDER;
        gl->GetIntegerv(GL_LIST_INDEX, &list);
        gl->GetIntegerv(GL_RENDER_MODE, &mode);
        host->diverts_drawing = list || mode != GL_RENDER;
    }
}

void tg_host_init(const GladGLContext *gl, tg_host *host, bool saves) {
    GLint profile = 0;
    gl->GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    *host = (tg_host){.saves = saves,
                      .compatibility = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT,
                      .state = {.active_texture = GL_TEXTURE0,
                                .pixel_store = {4, 4},
                                .polygon_mode = {GL_FILL, GL_FILL},
                                .switches = {GL_TRUE, GL_TRUE},
                                .colour_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}}};
    for (GLuint unit = 0; unit < TG_IMAGES; unit++) {
        const GLint unbound[] = {0, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R8};
        memcpy(host->state.images[unit], unbound, sizeof unbound);
    }
}

void tg_host_borrow(const GladGLContext *gl, tg_host *host) {
    if (host->saves) {
        save(gl, host);
    }
    if (host->state.captures) {
        gl->PauseTransformFeedback();
    }
    for (GLuint unit = 0; unit < TG_UNITS; unit++) {
        if (host->state.samplers[unit] || !host->saves) {
            gl->BindSampler(unit, 0);
        }
    }
    for (size_t i = 0; i < TG_COUNT_OF(buffer_bindings); i++) {
        gl->BindBuffer(buffer_bindings[i].target, 0);
    }
    for (size_t i = 0; i < TG_COUNT_OF(pixel_store); i++) {
        gl->PixelStorei(pixel_store[i], i < 2);
    }
    for (size_t i = 0; i < switch_count(host); i++) {
        gl->Disable(switches[i]);
    }
    gl->Disablei(GL_SCISSOR_TEST, 0);
    gl->Disablei(GL_BLEND, 0);
    gl->ColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void tg_host_give_back(const GladGLContext *gl, const tg_host *host) {
    const tg_host_state *state = &host->state;
    restore_bindings(gl, state);
    for (size_t i = 0; i < TG_COUNT_OF(pixel_store); i++) {
        gl->PixelStorei(pixel_store[i], state->pixel_store[i]);
    }
    for (size_t i = 0; i < switch_count(host); i++) {
        if (state->switches[i]) {
            gl->Enable(switches[i]);
        }
    }
    (state->scissors ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    (state->blends ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    const GLboolean *mask = state->colour_mask;
    gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    if (host->compatibility) {
        gl->PolygonMode(GL_BACK, (GLenum)state->polygon_mode[1]);
    }
    gl->ViewportIndexedfv(0, state->viewport);
    if (state->captures) {
        gl->ResumeTransformFeedback();
    }
}
