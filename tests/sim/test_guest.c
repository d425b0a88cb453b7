/* The GL back end is a guest in the host's context. */
#include "sim/busy.h"

#define EGL_NO_X11
#include <EGL/egl.h>

#include "glad/gl.h"
#include "sim/driver.h"
#include "support/gl.h"
#include "support/scratch.h"

enum {
    UNITS = 25,
    BINDINGS = 8,
    MOST_VALUES = 2048
};

/* Of later versions, and of the compatibility profile. */
enum {
    GL_ZERO_TO_ONE = 0x935F,
    GL_POLYGON_STIPPLE = 0x0B42,
    GL_ALPHA_TEST = 0x0BC0,
    GL_FOG = 0x0B60,
    GL_MAP_COLOR = 0x0D10,
    GL_RED_SCALE = 0x0D14,
    GL_ALPHA_BIAS = 0x0D1D,
    GL_COMPILE = 0x1300,
    GL_RENDER = 0x1C00,
    GL_SELECT = 0x1C02
};
#define FUNCTION(name, ...) ((void(GLAD_API_PTR *)(__VA_ARGS__))test_gl_loader()(#name))

static GladGLContext gl;

/* Takes the place of the current one. */
static void open_context(EGLint profile) {
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                             4,
                             EGL_CONTEXT_MINOR_VERSION,
                             3,
                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                             profile,
                             EGL_NONE};
    const throng_gl_loader loader = test_gl_loader();
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext old = eglGetCurrentContext();
    EGLContext context = eglCreateContext(display, NULL, EGL_NO_CONTEXT, wanted);
    assert_non_null(context);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    assert_true(eglDestroyContext(display, old) && tg_gladLoadGLContext(&gl, loader));
}

static int open_core_context(void **cmocka_state) {
    (void)cmocka_state;
    open_context(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    return 0;
}

static const GLenum SWITCHES[] = {GL_BLEND,
                                  GL_SCISSOR_TEST,
                                  GL_RASTERIZER_DISCARD,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_STENCIL_TEST,
                                  GL_COLOR_LOGIC_OP,
                                  GL_SAMPLE_MASK,
                                  GL_SAMPLE_COVERAGE,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE,
                                  GL_SAMPLE_ALPHA_TO_ONE,
                                  GL_SAMPLE_SHADING,
                                  GL_MULTISAMPLE,
                                  GL_DITHER,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                  GL_FRAMEBUFFER_SRGB,
                                  GL_POLYGON_SMOOTH,
                                  GL_DEPTH_CLAMP,
                                  GL_PRIMITIVE_RESTART,
                                  GL_CLIP_DISTANCE0,
                                  GL_CLIP_DISTANCE5};

static const GLenum PIXEL_STORE[] = {
    GL_PACK_ALIGNMENT,    GL_UNPACK_ALIGNMENT,   GL_PACK_SWAP_BYTES,  GL_UNPACK_SWAP_BYTES,
    GL_PACK_ROW_LENGTH,   GL_UNPACK_ROW_LENGTH,  GL_PACK_SKIP_ROWS,   GL_UNPACK_SKIP_ROWS,
    GL_PACK_SKIP_PIXELS,  GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_IMAGES, GL_UNPACK_SKIP_IMAGES,
    GL_PACK_IMAGE_HEIGHT, GL_UNPACK_IMAGE_HEIGHT};

/* A target, and the query of what is bound to it. */
static const GLenum BUFFERS[][2] = {
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING},
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER}};
static const GLenum TEXTURES[][2] = {{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                                     {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                                     {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER}};

static void bind_a_program(void) {
    const char *source = "#version 430\nvoid main() { gl_Position = vec4(0); }";
    gl.UseProgram(gl.CreateShaderProgramv(GL_VERTEX_SHADER, 1, &source));
}

static void dirty_bindings(void) {
    GLuint name;
    gl.GenVertexArrays(1, &name);
    gl.BindVertexArray(name);
    for (size_t i = 0; i < TG_COUNT_OF(BUFFERS); i++) {
        for (GLuint index = 0; index <= (i < 2 ? BINDINGS : 0); index++) {
            gl.GenBuffers(1, &name);
            gl.BindBuffer(BUFFERS[i][0], name);
            gl.BufferData(BUFFERS[i][0], 1024, NULL, GL_STATIC_DRAW);
            if (i < 2 && index < BINDINGS) {
                gl.BindBufferRange(BUFFERS[i][0], index, name, 256, 64);
            }
        }
    }
    for (GLuint unit = 0; unit < UNITS; unit++) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        for (size_t i = 0; i < TG_COUNT_OF(TEXTURES); i++) {
            gl.GenTextures(1, &name);
            gl.BindTexture(TEXTURES[i][0], name);
            if (unit < BINDINGS && TEXTURES[i][0] == GL_TEXTURE_2D) {
                gl.TexStorage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 4, 4);
                gl.BindImageTexture(unit, name, 1, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
            }
        }
        gl.GenSamplers(1, &name);
        gl.BindSampler(unit, name);
    }
    gl.ActiveTexture(GL_TEXTURE7);
    gl.GenFramebuffers(1, &name);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, name);
    gl.GenFramebuffers(1, &name);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, name);
    bind_a_program();
}

/* Any of this would spoil a pass, or an upload, that did not set it aside. */
static void dirty_the_state(void) {
    dirty_bindings();
    for (size_t i = 0; i < TG_COUNT_OF(SWITCHES); i++) {
        gl.Enable(SWITCHES[i]);
    }
    for (size_t i = 0; i < TG_COUNT_OF(PIXEL_STORE); i++) {
        gl.PixelStorei(PIXEL_STORE[i], 8);
    }
    gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    gl.BlendFunc(GL_ZERO, GL_ONE);
    gl.LogicOp(GL_INVERT);
    gl.Scissor(5, 5, 1, 1);
    gl.Viewport(3, 4, 5, 6);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    gl.DepthFunc(GL_NEVER);
    gl.StencilFunc(GL_NEVER, 1, 1);
    gl.SampleMaski(0, 0);
    gl.SampleCoverage(0, GL_FALSE);
    gl.DepthRange(1, 1);
    gl.ClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
    gl.ViewportIndexedf(1, 9, 8, 7, 6);
    FUNCTION(glClipControl, GLenum, GLenum)(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
}

typedef struct gl_state {
    size_t count;
    GLenum queries[MOST_VALUES];
    GLint values[MOST_VALUES][4];
} gl_state;

static GLint *room_for(gl_state *state, GLenum query) {
    state->queries[state->count] = query;
    return state->values[state->count++];
}

static void note(gl_state *state, GLenum query) {
    gl.GetIntegerv(query, room_for(state, query));
}

static void read_the_state(gl_state *state) {
    static const GLenum single[] = {GL_CURRENT_PROGRAM,
                                    GL_PROGRAM_PIPELINE_BINDING,
                                    GL_TRANSFORM_FEEDBACK_PAUSED,
                                    GL_VERTEX_ARRAY_BINDING,
                                    GL_DRAW_FRAMEBUFFER_BINDING,
                                    GL_READ_FRAMEBUFFER_BINDING,
                                    GL_ACTIVE_TEXTURE,
                                    GL_POLYGON_MODE,
                                    GL_BLEND_SRC_RGB,
                                    GL_LOGIC_OP_MODE,
                                    GL_CULL_FACE_MODE,
                                    GL_DEPTH_FUNC,
                                    GL_DRAW_BUFFER0,
                                    GL_READ_BUFFER};
    static const GLenum indexed[] = {GL_UNIFORM_BUFFER_BINDING,
                                     GL_UNIFORM_BUFFER_START,
                                     GL_UNIFORM_BUFFER_SIZE,
                                     GL_SHADER_STORAGE_BUFFER_BINDING,
                                     GL_SHADER_STORAGE_BUFFER_START,
                                     GL_SHADER_STORAGE_BUFFER_SIZE,
                                     GL_IMAGE_BINDING_NAME,
                                     GL_IMAGE_BINDING_LEVEL,
                                     GL_IMAGE_BINDING_ACCESS,
                                     GL_IMAGE_BINDING_FORMAT,
                                     GL_VIEWPORT,
                                     GL_SCISSOR_BOX,
                                     GL_COLOR_WRITEMASK};
    GLint active;
    gl.GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    memset(state, 0, sizeof *state);
    for (size_t i = 0; i < TG_COUNT_OF(single); i++) {
        note(state, single[i]);
    }
    for (size_t i = 0; i < TG_COUNT_OF(SWITCHES); i++) {
        *room_for(state, SWITCHES[i]) = gl.IsEnabled(SWITCHES[i]);
    }
    for (size_t i = 0; i < TG_COUNT_OF(PIXEL_STORE); i++) {
        note(state, PIXEL_STORE[i]);
    }
    for (size_t i = 0; i < TG_COUNT_OF(BUFFERS); i++) {
        note(state, BUFFERS[i][1]);
    }
    for (GLuint i = 0; i < BINDINGS * TG_COUNT_OF(indexed); i++) {
        gl.GetIntegeri_v(indexed[i / BINDINGS], i % BINDINGS,
                         room_for(state, indexed[i / BINDINGS]));
    }
    for (GLuint unit = 0; unit < UNITS; unit++) {
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        note(state, GL_SAMPLER_BINDING);
        for (size_t i = 0; i < TG_COUNT_OF(TEXTURES); i++) {
            note(state, TEXTURES[i][1]);
        }
    }
    gl.ActiveTexture((GLenum)active);
}

static gl_state hosts;

#define KEEPS_STATE(call) ((void)(call), assert_state_kept(#call))

static void assert_state_kept(const char *call) {
    static gl_state now;
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
    read_the_state(&now);
    for (size_t i = 0; i < now.count; i++) {
        if (memcmp(now.values[i], hosts.values[i], sizeof *now.values) != 0) {
            fail_msg("%s changed 0x%x from %d to %d", call, now.queries[i], hosts.values[i][0],
                     now.values[i][0]);
        }
    }
}

static void read_in_every_way(throng_sim *sim) {
    const throng_report *reports;
    const throng_npc *npcs;
    throng_npc npc;
    throng_frame *frame = NULL;
    uint32_t buffer;
    size_t count;
    for (int timing = THRONG_NOW; timing <= THRONG_DELAYED; timing++) {
        KEEPS_STATE(OK(throng_sim_reports(sim, (throng_timing)timing, &reports, &count, &why)));
        KEEPS_STATE(OK(throng_sim_frame(sim, (throng_timing)timing, &frame, &why)));
        KEEPS_STATE(throng_frame_hash(frame));
        KEEPS_STATE(OK(throng_frame_npc(frame, 1, &npc, &why)));
        KEEPS_STATE(
            OK(throng_frame_near(frame, (throng_circle){.radius = 9}, &npcs, &count, &why)));
    }
    KEEPS_STATE(summary_of(sim, 0));
    KEEPS_STATE(OK(throng_sim_gl_instances(sim, &buffer, &count, &why)));
    KEEPS_STATE(OK(throng_sim_wait(sim, &why)));
}

static void command_in_every_way(throng_sim *sim) {
    const throng_place group = place_named("rovers");
    const throng_rect cells = {.x = 2, .y = 26, .w = 3, .h = 2};
    const uint32_t id = 1;
    KEEPS_STATE(OK(throng_sim_spawn(sim, 0, 80, NULL, NULL, &why)));
    KEEPS_STATE(OK(throng_sim_order(sim, &id, 1, &group, &why)));
    KEEPS_STATE(OK(throng_sim_order_chase(sim, &id, 1, 2, &why)));
    KEEPS_STATE(OK(throng_sim_damage(sim, id, 0.5, &why)));
    KEEPS_STATE(OK(throng_sim_set_blocked(sim, cells, true, &why)));
    KEEPS_STATE(OK(throng_sim_set_layer(sim, "heat", cells, (uint8_t[]){1, 2, 3, 4, 5, 6}, &why)));
    KEEPS_STATE(give_every_command(sim));
}

TEST(a_dirty_state_is_left_as_it_was_and_changes_no_result) {
    throng_options options = test_gl_options();
    const char *path = scratch_path("guest.throng");
    options.delayed_reads = true;
    dirty_the_state();
    read_the_state(&hosts);
    throng_sim *cpu = start_with(BUSY_TOWN, cpu_options(1));
    throng_sim *guest = NULL;
    KEEPS_STATE(guest = start_with(BUSY_TOWN, options));
    for (int round = 0; round < 2; round++) {
        KEEPS_STATE(step(guest, 30));
        read_in_every_way(guest);
        command_in_every_way(guest);
        KEEPS_STATE(step(guest, 30));
        step(cpu, 30);
        command_in_every_way(cpu);
        step(cpu, 30);
        KEEPS_STATE(OK(throng_sim_save(guest, path, &why)));
        assert_same(guest, cpu);
        KEEPS_STATE(throng_sim_destroy(guest));
        KEEPS_STATE(guest = resume(path, options));
    }
    throng_sim_destroy(guest);
    throng_sim_destroy(cpu);
}

/* With reads and uploads, and with the crowd growing. */
static void assert_same_as_on_the_cpu(throng_sim *guest, void between_calls(void)) {
    throng_sim *cpu = start_with(BUSY_TOWN, cpu_options(1));
    for (int round = 0; round < 8; round++) {
        between_calls();
        step(guest, 5);
        between_calls();
        give_every_command(guest);
        step(cpu, 5);
        give_every_command(cpu);
    }
    between_calls();
    assert_same(guest, cpu);
    throng_sim_destroy(guest);
    throng_sim_destroy(cpu);
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
}

static void assert_host_state_kept(void) {
    assert_state_kept("a call");
}

/* llvmpipe ignores some of these where other drivers do not, so the test looks as well. */
static uint32_t draws;

static void GLAD_API_PTR draw_arrays(GLenum mode, GLint first, GLsizei count) {
    for (size_t i = 0; i < TG_COUNT_OF(SWITCHES); i++) {
        assert_false(gl.IsEnabled(SWITCHES[i]));
    }
    assert_false(gl.IsEnabled(GL_ALPHA_TEST) || gl.IsEnabled(GL_POLYGON_STIPPLE));
    draws++;
    gl.DrawArrays(mode, first, count);
}

static throng_gl_function load_watching_draws(const char *name) {
    return strcmp(name, "glDrawArrays") ? test_gl_loader()(name) : (throng_gl_function)draw_arrays;
}

TEST(nor_does_the_state_of_a_compatibility_context) {
    static const GLubyte no_pixels[128] = {0};
    throng_options options = test_gl_options();
    options.gl_loader = load_watching_draws;
    open_context(EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    FUNCTION(glPolygonStipple, const GLubyte *)(no_pixels);
    FUNCTION(glAlphaFunc, GLenum, GLfloat)(GL_NEVER, 1);
    FUNCTION(glPixelTransferf, GLenum, GLfloat)(GL_RED_SCALE, 0);
    FUNCTION(glPixelTransferf, GLenum, GLfloat)(GL_ALPHA_BIAS, 3);
    FUNCTION(glPixelTransferf, GLenum, GLfloat)(GL_MAP_COLOR, 1);
    FUNCTION(glPixelZoom, GLfloat, GLfloat)(2, -2);
    gl.Enable(GL_POLYGON_STIPPLE);
    gl.Enable(GL_ALPHA_TEST);
    gl.Enable(GL_FOG);
    dirty_the_state();
    gl.PolygonMode(GL_BACK, GL_LINE);
    read_the_state(&hosts);
    assert_same_as_on_the_cpu(start_with(BUSY_TOWN, options), assert_host_state_kept);
    assert_true(draws >= 40 && gl.IsEnabled(GL_POLYGON_STIPPLE) && gl.IsEnabled(GL_ALPHA_TEST));
}

static void assert_steps_are_refused(throng_sim *sim, const char *words) {
    throng_status status = THRONG_OK;
    for (int tick = 0; tick < 3 && status == THRONG_OK; tick++) {
        status = throng_sim_step(sim, &why);
    }
    REFUSED(status, THRONG_ERROR_GL, words);
    throng_sim_destroy(sim);
}

TEST(what_would_drop_the_passes_and_cannot_be_set_aside_is_an_error) {
    throng_sim *sim = start_with(BUSY_TOWN, test_gl_options());
    GLuint name;
    gl.GenQueries(1, &name);
    gl.BeginQuery(GL_SAMPLES_PASSED, name);
    gl.EndQuery(GL_SAMPLES_PASSED);
    gl.BeginConditionalRender(name, GL_QUERY_WAIT);
    assert_steps_are_refused(sim, "conditional rendering");
    gl.EndConditionalRender();

    open_context(EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    sim = start_with(BUSY_TOWN, test_gl_options());
    FUNCTION(glSelectBuffer, GLsizei, GLuint *)(1, &name);
    GLint(GLAD_API_PTR * set_mode)(GLenum) =
        (GLint(GLAD_API_PTR *)(GLenum))test_gl_loader()("glRenderMode");
    (void)set_mode(GL_SELECT);
    assert_steps_are_refused(sim, "selection");
    (void)set_mode(GL_RENDER);

    sim = start_with(BUSY_TOWN, test_gl_options());
    FUNCTION(glNewList, GLuint, GLenum)(1, GL_COMPILE);
    assert_steps_are_refused(sim, "display list");
    FUNCTION(glEndList, void)();
}

static GLuint capturing_program(void) {
    const char *source =
        "#version 430\nout float v;\nvoid main() { v = 1; gl_Position = vec4(0); }";
    const char *varying = "v";
    const GLuint shader = gl.CreateShader(GL_VERTEX_SHADER);
    const GLuint program = gl.CreateProgram();
    gl.ShaderSource(shader, 1, &source, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.TransformFeedbackVaryings(program, 1, &varying, GL_INTERLEAVED_ATTRIBS);
    gl.ProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
    gl.LinkProgram(program);
    return program;
}

TEST(a_pipeline_a_capture_and_a_query_go_on) {
    GLuint pipeline;
    GLuint buffer;
    GLuint query;
    GLuint captured = 1;
    gl.GenProgramPipelines(1, &pipeline);
    gl.UseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, capturing_program());
    gl.BindProgramPipeline(pipeline);
    gl.GenBuffers(1, &buffer);
    gl.BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl.BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 4096, NULL, GL_STATIC_DRAW);
    gl.GenQueries(1, &query);
    gl.BeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
    gl.BeginTransformFeedback(GL_TRIANGLES);
    read_the_state(&hosts);
    assert_same_as_on_the_cpu(start_with(BUSY_TOWN, test_gl_options()), assert_host_state_kept);
    gl.EndTransformFeedback();
    gl.EndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    gl.GetQueryObjectuiv(query, GL_QUERY_RESULT, &captured);
    assert_int_equal(captured, 0);
}

TEST(a_program_that_was_deleted_in_use_is_not_put_back) {
    const GLuint program = capturing_program();
    gl.UseProgram(program);
    gl.DeleteProgram(program);
    throng_sim_destroy(start_with(BUSY_TOWN, test_gl_options()));
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
}

TEST(with_its_state_waived_no_result_changes_and_the_state_is_new) {
    throng_options options = test_gl_options();
    options.waivers = THRONG_WAIVE_GL_STATE;
    read_the_state(&hosts);
    assert_same_as_on_the_cpu(start_with(BUSY_TOWN, options), dirty_the_state);
    open_context(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    assert_same_as_on_the_cpu(start_with(BUSY_TOWN, options), assert_host_state_kept);
}

TEST(the_lent_buffer_may_stay_bound_while_the_crowd_grows) {
    throng_sim *sim = start_with(BUSY_TOWN, test_gl_options());
    uint32_t buffer = 0;
    uint32_t grown = 0;
    size_t count = 0;
    GLuint vertex_array;
    GLint size = 0;
    OK(throng_sim_gl_instances(sim, &buffer, &count, &why));
    gl.GenVertexArrays(1, &vertex_array);
    gl.BindVertexArray(vertex_array);
    for (size_t i = 0; i < TG_COUNT_OF(BUFFERS); i++) {
        gl.BindBuffer(BUFFERS[i][0], buffer);
    }
    for (GLuint index = 0; index < BINDINGS; index++) {
        gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, index, buffer);
        gl.BindBufferRange(GL_UNIFORM_BUFFER, index, buffer, 0, 64);
    }
    read_the_state(&hosts);
    KEEPS_STATE(OK(throng_sim_spawn(
        sim, 0, 5000, &(throng_place){THRONG_PLACE_POINT, .point = {3, 3, 0}}, NULL, &why)));
    KEEPS_STATE(OK(throng_sim_gl_instances(sim, &grown, &count, &why)));
    gl.GetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
    assert_true(grown == buffer && (size_t)size >= count * sizeof(throng_instance));
    throng_sim_destroy(sim);
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
}

TEST(an_error_of_the_host_is_still_there_after_a_step) {
    throng_sim *sim = start_with(BUSY_TOWN, test_gl_options());
    gl.Enable(GL_TEXTURE_BUFFER);
    step(sim, 3);
    assert_int_equal(gl.GetError(), GL_INVALID_ENUM);
    throng_sim_destroy(sim);
}

TEST(several_simulations_share_a_context) {
    const char *const scenarios[] = {BUSY_TOWN, BUSY_SKY, BUSY_TOWN};
    throng_sim *sims[3];
    for (int i = 0; i < 3; i++) {
        sims[i] = start_with(scenarios[i], test_gl_options());
        step(sims[0], 7);
    }
    for (int tick = 0; tick < 120; tick++) {
        step(sims[tick % 3], 1);
    }
    for (int i = 0; i < 3; i++) {
        throng_sim *alone = start_with(scenarios[i], cpu_options(1));
        step(sims[i], 5);
        step(alone, throng_sim_tick(sims[i]));
        assert_same(sims[i], alone);
        throng_sim_destroy(sims[i]);
        throng_sim_destroy(alone);
    }
}

TEST(a_driver_that_is_too_old_or_too_small_is_named) {
    throng_sim *cpu = start_with(BUSY_TOWN, cpu_options(1));
    const throng_sim_def *def = throng_sim_get_def(cpu);
    throng_sim *sim = NULL;
    throng_options options = lesser_driver(NULL, 0);
    REFUSED(throng_sim_create(def, &options, &sim, &why), THRONG_ERROR_GL, "no OpenGL context");
    options = lesser_driver("4.1", 0);
    REFUSED(throng_sim_create(def, &options, &sim, &why), THRONG_ERROR_GL, "is OpenGL 4.1");
    sim = start_with(BUSY_TOWN, lesser_driver("4.3", 1 << 20));
    REFUSED(throng_sim_spawn(sim, 0, 40000, NULL, NULL, &why), THRONG_ERROR_GL, "use fewer NPCs");
    step(sim, 20);
    step(cpu, 20);
    assert_same(sim, cpu);
    throng_sim_destroy(sim);
    throng_sim_destroy(cpu);
}

static void assert_shows(const throng_instance *instance, throng_sim *sim) {
    const throng_npc npc = npc_of(sim, instance->id);
    const float *at = instance->position;
    const float *velocity = instance->velocity;
    assert_true(instance->group == npc.group && instance->state == npc.state);
    assert_close(distance_between(npc.position, (throng_vec){at[0], at[1], at[2]}), 0, 1e-4);
    assert_close(
        distance_between(npc.velocity, (throng_vec){velocity[0], velocity[1], velocity[2]}), 0,
        1e-4);
    assert_close(instance->health, npc.health, 1e-4);
    assert_close(remainder(instance->heading - npc.heading, 360), 0, 0.1);
}

/* For free(). */
static throng_instance *read_instances(throng_sim *sim, size_t *count) {
    uint32_t buffer = 0;
    OK(throng_sim_gl_instances(sim, &buffer, count, &why));
    throng_instance *instances = tg_allocate(*count, sizeof *instances);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl.GetBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(*count * sizeof *instances), instances);
    assert_int_equal(gl.GetError(), GL_NO_ERROR);
    return instances;
}

TEST(the_lent_buffer_shows_each_npc_once) {
    const char *const scenarios[] = {BUSY_TOWN, BUSY_SKY};
    for (size_t s = 0; s < TG_COUNT_OF(scenarios); s++) {
        throng_sim *sim = start_with(scenarios[s], test_gl_options());
        for (int round = 0; round < 4; round++) {
            size_t count = 0;
            size_t shown = 0;
            bool seen[200] = {false};
            throng_instance *instances = read_instances(sim, &count);
            for (size_t i = 0; i < count; i++) {
                if (instances[i].radius > 0) {
                    assert_shows(&instances[i], sim);
                    assert_true(instances[i].id < TG_COUNT_OF(seen) && !seen[instances[i].id]);
                    seen[instances[i].id] = true;
                    shown++;
                }
            }
            assert_int_equal(shown, npc_count(sim));
            free(instances);
            step(sim, 20);
            give_every_command(sim);
        }
        throng_sim_destroy(sim);
    }
}

TEST(the_lent_buffer_shows_aim_and_shots) {
    const char *yaml =
        "tick_rate: 10\n"
        "world: {size: [20, 20]}\n"
        "kinds: {gun: {radius: 0.75, sight: 9, weapon: {}, states: {fire: {do: attack}}},\n"
        "        post: {health: 9}}\n"
        "groups: {red: {kind: gun, team: red, spawn: [3, 4]},\n"
        "         blue: {kind: post, team: blue, spawn: [7, 8]}}\n";
    throng_sim *sim = start_with(yaml, test_gl_options());
    size_t count = 0;
    throng_instance *instances = read_instances(sim, &count);
    assert_true(count == 2 && instances[0].since_shot > 1e9);
    assert_memory_equal(instances[0].aim, instances[0].position, sizeof instances->aim);
    free(instances);
    step(sim, 4);
    instances = read_instances(sim, &count);
    const throng_instance gun = instances[instances[0].id != 0];
    assert_true(gun.radius == 0.75 && gun.aim[0] == 7 && gun.aim[1] == 8);
    assert_close(gun.since_shot, 0.3, 1e-6);
    free(instances);
    throng_sim_destroy(sim);

    uint32_t buffer;
    sim = start_with(yaml, cpu_options(1));
    REFUSED(throng_sim_gl_instances(sim, &buffer, &count, &why), THRONG_ERROR_INPUT, "GL back end");
    throng_sim_destroy(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_dirty_state_is_left_as_it_was_and_changes_no_result,
                               open_core_context),
        cmocka_unit_test_setup(nor_does_the_state_of_a_compatibility_context, open_core_context),
        cmocka_unit_test_setup(what_would_drop_the_passes_and_cannot_be_set_aside_is_an_error,
                               open_core_context),
        cmocka_unit_test_setup(a_pipeline_a_capture_and_a_query_go_on, open_core_context),
        cmocka_unit_test_setup(a_program_that_was_deleted_in_use_is_not_put_back,
                               open_core_context),
        cmocka_unit_test_setup(with_its_state_waived_no_result_changes_and_the_state_is_new,
                               open_core_context),
        cmocka_unit_test_setup(the_lent_buffer_may_stay_bound_while_the_crowd_grows,
                               open_core_context),
        cmocka_unit_test_setup(an_error_of_the_host_is_still_there_after_a_step, open_core_context),
        cmocka_unit_test_setup(several_simulations_share_a_context, open_core_context),
        cmocka_unit_test_setup(a_driver_that_is_too_old_or_too_small_is_named, open_core_context),
        cmocka_unit_test_setup(the_lent_buffer_shows_each_npc_once, open_core_context),
        cmocka_unit_test_setup(the_lent_buffer_shows_aim_and_shots, open_core_context)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
