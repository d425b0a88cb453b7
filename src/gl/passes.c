#include "base/error.h"
#include "gl/device.h"
#include "gl/program.h"

enum {
    MOST_GROUPS = 65535,
    QUADS_AN_INSTANCE = sizeof(throng_instance) / sizeof(Quad)
};

/* What a pass writes is next read as a texture or as storage, or is cleared, copied or read back.
 */
#define BUFFER_READERS                                                                             \
    (GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT)
#define IMAGE_READERS                                                                              \
    (GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT |                             \
     GL_TEXTURE_UPDATE_BARRIER_BIT)

#define NAME_SHADER(name, stage, needs, work, count) #name,
static const char *const shader_names[TG_SHADER_COUNT] = {ALL_PASSES(NAME_SHADER) "instances",
                                                          "wake", "hash", "seal"};

static GLbitfield readers_after(int shader) {
    return BUFFER_READERS |
           (shader == TG_PASS_command || shader == TG_PASS_become ? IMAGE_READERS : 0U) |
           (shader == TG_SHADER_WAKE ? GL_COMMAND_BARRIER_BIT : 0U) |
           (shader == TG_SHADER_INSTANCES ? GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT : 0U);
}

#define NAME_BLOCK(name, unit) #name "_block",
static const char *const block_names[TG_WRITES_COUNT] = {BUFFERS(NAME_BLOCK) "agent_block",
                                                         "reports_block", "instances_block",
                                                         "hash_block", "seal_block"};

static void find_writes(const GladGLContext *gl, tg_gl_program *program) {
    memset(program->writes, TG_WRITES_NOTHING, sizeof program->writes);
    for (int buffer = 0; buffer < TG_WRITES_COUNT; buffer++) {
        const GLuint block = gl->GetProgramResourceIndex(program->name, GL_SHADER_STORAGE_BLOCK,
                                                         block_names[buffer]);
        if (block != GL_INVALID_INDEX) {
            const GLenum property = GL_BUFFER_BINDING;
            GLint binding = 0;
            gl->GetProgramResourceiv(program->name, GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1,
                                     NULL, &binding);
            program->writes[binding] = buffer;
        }
    }
}

static GLuint written_buffer(const tg_device *device, int buffer) {
    switch (buffer) {
    case TG_WRITES_INSTANCES:
        return device->instances.name;
    case TG_WRITES_HASH:
        return device->hash_buffer.name;
    case TG_WRITES_SEAL:
        return device->seal_buffer.name;
    default:
        return tg_gl_buffer_of(device, (tg_buffer)buffer, (uint32_t)device->params.tick)->name;
    }
}

static tg_feature_range features_for(const tg_device *device, int shader) {
    const tg_feature_range *all = &device->base.features;
    const int32_t heeded = shader == TG_SHADER_HASH ? FEATURE_VARIABLES : 0;
    return shader == TG_SHADER_HASH || shader == TG_SHADER_SEAL
               ? (tg_feature_range){.certain = all->certain & heeded,
                                    .possible = all->possible & heeded}
               : *all;
}

/* Unless that is done, for the features that the back end expects. */
static throng_status compile(tg_device *device, int shader, throng_error *error) {
    const GladGLContext *gl = &device->gl;
    tg_gl_program *program = &device->programs[shader];
    const tg_feature_range features = features_for(device, shader);
    if (program->name && !memcmp(&program->features, &features, sizeof features)) {
        return THRONG_OK;
    }
    gl->DeleteProgram(program->name);
    const throng_status status = tg_program_build(gl, shader_names[shader], device->def.dims,
                                                  &features, &program->name, error);
    if (status != THRONG_OK) {
        TG_TRY(tg_gl_check_reset(device, error));
        return status;
    }
    program->features = features;
    find_writes(gl, program);
    return THRONG_OK;
}

static throng_status use(tg_device *device, int shader, throng_error *error) {
    const GladGLContext *gl = &device->gl;
    const tg_gl_program *program = &device->programs[shader];
    if (device->host.diverts_drawing) {
        return TG_FAIL(error, THRONG_ERROR_GL,
                       "the context would not draw; end its display list, or its selection or "
                       "feedback mode, before calling");
    }
    TG_TRY(compile(device, shader, error));
    device->staged_count = shader == TG_SHADER_SEAL ? device->staged_count : 0;
    gl->UseProgram(program->name);
    for (GLuint binding = 0; binding < TG_STORAGE_BINDINGS; binding++) {
        if (program->writes[binding] != TG_WRITES_NOTHING) {
            gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding,
                               written_buffer(device, program->writes[binding]));
        }
    }
    gl->BindImageTexture(TG_IMAGE_AGENT, device->agents[device->front], 0, GL_FALSE, 0,
                         GL_READ_WRITE, GL_RGBA32I);
    gl->BindImageTexture(TG_IMAGE_WORLD, device->world, 0, GL_TRUE, 0, GL_READ_ONLY, GL_R8UI);
    return THRONG_OK;
}

throng_status tg_gl_compute(tg_device *device, int shader, int32_t count, throng_error *error) {
    TG_TRY(use(device, shader, error));
    const GLuint groups = ((GLuint)tg_max(count, 1) + GROUP_SIZE - 1) / GROUP_SIZE;
    const GLuint rows = groups / MOST_GROUPS + 1;
    device->gl.DispatchCompute((groups + rows - 1) / rows, rows, 1);
    device->gl.MemoryBarrier(readers_after(shader));
    return THRONG_OK;
}

throng_status tg_gl_compute_listed(tg_device *device, int shader, tg_buffer list,
                                   throng_error *error) {
    TG_TRY(use(device, shader, error));
    device->gl.BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, device->buffers[list].name);
    device->gl.DispatchComputeIndirect(0);
    device->gl.MemoryBarrier(readers_after(shader));
    return THRONG_OK;
}

/* Draws the next agent texture from the present one. */
static throng_status decide(tg_device *device, throng_error *error) {
    const GladGLContext *gl = &device->gl;
    const int32_t slots = tg_max(device->params.slot_count, 1);
    TG_TRY(use(device, TG_PASS_decide, error));
    device->front = !device->front;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, device->framebuffers[device->front]);
    gl->ViewportIndexedf(0, 0, 0, (GLfloat)tg_min(slots, AGENT_WIDTH),
                         (GLfloat)tg_agent_rows((size_t)slots));
    gl->BindVertexArray(device->vertex_array);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    /* The passes after it store to what it has fetched. */
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    return THRONG_OK;
}

void tg_gl_send_params(tg_device *device, const tg_params *params) {
    tg_params sent = *params;
    sent.report_room = (int32_t)device->reports[0].buffer.quads - 1;
    sent.lists_awake = device->lists_awake && sent.slot_count <= MOST_GROUPS * GROUP_SIZE;
    if (memcmp(&sent, &device->params, sizeof sent) != 0) {
        device->params = sent;
        device->gl.BindBuffer(GL_UNIFORM_BUFFER, device->params_buffer);
        device->gl.BufferSubData(GL_UNIFORM_BUFFER, 0, sizeof sent, &sent);
    }
}

throng_status tg_gl_run(tg_backend *backend, tg_pass pass, int32_t count, const tg_params *params,
                        throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    tg_gl_send_params(device, params);
    if (pass == TG_PASS_move) {
        return tg_gl_move(device, count, error);
    }
    return pass == TG_PASS_decide ? decide(device, error)
                                  : tg_gl_compute(device, (int)pass, count, error);
}

throng_status tg_gl_instances(tg_backend *backend, const tg_params *params, uint32_t *buffer,
                              throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    const size_t slots = params->slot_count ? (size_t)device->agent_rows * AGENT_WIDTH : 1;
    const size_t quads = slots * QUADS_AN_INSTANCE;
    if ((size_t)params->slot_count * QUADS_AN_INSTANCE > device->most_quads) {
        return TG_FAIL(error, THRONG_ERROR_GL, "%s has room to draw only %zu NPCs",
                       backend->renderer, device->most_quads / QUADS_AN_INSTANCE);
    }
    /* The host may have it bound anywhere, so its name must last. */
    TG_TRY(tg_gl_make_room(device, &device->instances,
                           quads < device->most_quads ? quads : device->most_quads, GL_DYNAMIC_COPY,
                           error));
    tg_gl_send_params(device, params);
    *buffer = device->instances.name;
    /* The host's last draw may still be reading it. */
    device->gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    return tg_gl_compute(device, TG_SHADER_INSTANCES, params->slot_count, error);
}
