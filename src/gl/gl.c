#include "gl/gl.h"

#include <stdio.h>

#include "base/error.h"
#include "gl/device.h"

tg_device *tg_device_claim(tg_backend *backend) {
    tg_device *device = (tg_device *)backend;
    const GladGLContext *gl = &device->gl;
    if (device->borrowed) {
        return device;
    }
    device->borrowed = true;
    tg_host_borrow(gl, &device->host);
    for (GLuint buffer = 0; buffer < TG_BUFFER_agent; buffer++) {
        gl->ActiveTexture(GL_TEXTURE0 + TG_UNIT_BUFFERS + buffer);
        gl->BindTexture(GL_TEXTURE_BUFFER, device->views[buffer]);
    }
    gl->ActiveTexture(GL_TEXTURE0 + TG_UNIT_UPLOAD);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, device->world);
    gl->ActiveTexture(GL_TEXTURE0 + TG_UNIT_FSM);
    gl->BindTexture(GL_TEXTURE_2D, device->fsm);
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, device->params_buffer);
    return device;
}

static void release(tg_backend *backend) {
    tg_device *device = (tg_device *)backend;
    if (device->borrowed) {
        tg_gl_unmap(device);
        tg_host_give_back(&device->gl, &device->host);
        device->borrowed = false;
    }
}

static void delete_buffers(const GladGLContext *gl, const tg_gl_buffer *buffers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gl->DeleteBuffers(1, &buffers[i].name);
    }
}

static void delete_parcels(const GladGLContext *gl, const tg_gl_parcel *parcels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        gl->DeleteBuffers(1, &parcels[i].buffer.name);
        gl->DeleteSync(parcels[i].fence);
    }
}

static void destroy(tg_backend *backend) {
    tg_device *device = (tg_device *)backend;
    const GladGLContext *gl = &device->gl;
    release(backend);
    delete_buffers(gl, device->buffers, TG_COUNT_OF(device->buffers));
    delete_buffers(gl, &device->instances, 1);
    delete_buffers(gl, &device->hash_buffer, 1);
    delete_buffers(gl, &device->seal_buffer, 1);
    delete_parcels(gl, &device->staging, 1);
    delete_parcels(gl, device->copies, TG_COUNT_OF(device->copies));
    delete_parcels(gl, device->reports, TG_COUNT_OF(device->reports));
    for (int shader = 0; shader < TG_SHADER_COUNT; shader++) {
        gl->DeleteProgram(device->programs[shader].name);
    }
    gl->DeleteBuffers(1, &device->params_buffer);
    gl->DeleteVertexArrays(1, &device->vertex_array);
    gl->DeleteFramebuffers(2, device->framebuffers);
    gl->DeleteTextures(2, device->agents);
    gl->DeleteTextures(TG_BUFFER_agent, device->views);
    gl->DeleteTextures(1, &device->world);
    gl->DeleteTextures(1, &device->fsm);
    tg_free(device->inbox.items);
    tg_free(device);
}

static size_t size_of(const tg_backend *backend, tg_buffer buffer) {
    return ((const tg_device *)backend)->buffers[buffer].quads;
}

static const tg_backend_calls calls = {.destroy = destroy,
                                       .release = release,
                                       .reserve = tg_gl_reserve,
                                       .size = size_of,
                                       .write = tg_gl_write,
                                       .view = tg_gl_view,
                                       .keep = tg_gl_keep,
                                       .reserve_planes = tg_gl_reserve_planes,
                                       .write_world = tg_gl_write_world,
                                       .write_fsm = tg_gl_write_fsm,
                                       .clear = tg_gl_clear_start,
                                       .run = tg_gl_run,
                                       .end_tick = tg_gl_end_tick,
                                       .reports = tg_gl_reports,
                                       .wait = tg_gl_wait,
                                       .hash = tg_gl_hash,
                                       .instances = tg_gl_instances};

static throng_status load_functions(tg_device *device, throng_error *error) {
    if (!device->def.gl_loader) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the GL back end needs options.gl_loader, such as glfwGetProcAddress");
    }
    const int version = tg_gladLoadGLContext(&device->gl, device->def.gl_loader);
    if (!version && device->gl.GetString && device->gl.GetString(GL_VERSION) &&
        device->gl.VERSION_4_3) {
        return TG_FAIL_MEMORY(error, "the list of OpenGL's extensions");
    }
    if (!version) {
        return TG_FAIL(error, THRONG_ERROR_GL, "no OpenGL context is current on this thread");
    }
    (void)snprintf(device->base.renderer, sizeof device->base.renderer, "%s",
                   (const char *)device->gl.GetString(GL_RENDERER));
    if (!device->gl.VERSION_4_3) {
        return TG_FAIL(
            error, THRONG_ERROR_GL, "the context of %s is OpenGL %d.%d; the GL back end needs 4.3",
            device->base.renderer, GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    return THRONG_OK;
}

static throng_status set_up(tg_device *device, throng_error *error) {
    const GladGLContext *gl = &device->gl;
    TG_TRY(tg_gl_check_reset(device, error));
    tg_host_init(gl, &device->host, device->def.saves_gl_state);
    GLint texels = 0;
    GLint64 bytes = 0;
    gl->GetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    gl->GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &device->most_texels);
    bytes /= (GLint64)sizeof(Quad);
    device->most_quads = (size_t)(bytes < texels ? bytes : texels);
    gl->GenTextures(TG_BUFFER_agent, device->views);
    gl->GenFramebuffers(2, device->framebuffers);
    gl->GenVertexArrays(1, &device->vertex_array);
    gl->GenBuffers(1, &device->params_buffer);
    tg_device_claim(&device->base);
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof(tg_params) + sizeof(Quad), NULL, GL_DYNAMIC_DRAW);
    for (int buffer = 0; buffer < TG_BUFFER_COUNT; buffer++) {
        TG_TRY(tg_gl_reserve(&device->base, (tg_buffer)buffer, 1, error));
    }
    TG_TRY(tg_gl_make_seal(device, error));
    return tg_gl_make_world(device, error);
}

throng_status tg_gl_create(const tg_backend_def *def, tg_backend **backend, throng_error *error) {
    tg_device *device = tg_allocate(1, sizeof *device);
    if (!device) {
        return TG_FAIL_MEMORY(error, "the back end");
    }
    device->base.calls = &calls;
    device->base.fallible = true;
    device->base.ordered_bins_a_slot = 6;
    device->def = *def;
    throng_status status = load_functions(device, error);
    if (status != THRONG_OK) {
        tg_free(device);
        return status;
    }
    status = set_up(device, error);
    if (status != THRONG_OK) {
        destroy(&device->base);
        return status;
    }
    *backend = &device->base;
    return THRONG_OK;
}
