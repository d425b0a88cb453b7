#include "base/error.h"
#include "gl/device.h"

#define NAME_BUFFER(name, unit) #name,
static const char *const buffer_names[] = {BUFFERS(NAME_BUFFER)};

/* By whole quads: a driver that clears on the CPU, as Intel's does, copies one texel at a time. */
static void clear(tg_device *device, GLuint buffer, size_t first, size_t count) {
    device->staged_count = 0;
    device->gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    device->gl.ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_RGBA32I, tg_gl_bytes(first),
                                  tg_gl_bytes(count), GL_RGBA_INTEGER, GL_INT, NULL);
}

void tg_gl_clear_start(tg_backend *backend, tg_buffer buffer, uint32_t tick, size_t quads) {
    tg_device *device = tg_device_claim(backend);
    TG_ASSERT(quads <= tg_gl_buffer_of(device, buffer, tick)->quads);
    clear(device, tg_gl_buffer_of(device, buffer, tick)->name, 0, quads);
}

/* It asks for the size instead of glGetError, which would take the host's errors away. */
throng_status tg_gl_make_room(tg_device *device, tg_gl_buffer *buffer, size_t quads, GLenum usage,
                              throng_error *error) {
    const GladGLContext *gl = &device->gl;
    if (quads <= buffer->quads) {
        return THRONG_OK;
    }
    if (!buffer->name) {
        gl->GenBuffers(1, &buffer->name);
    }
    GLint64 size = 0;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, tg_gl_bytes(quads), NULL, usage);
    gl->GetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
    buffer->quads = size == tg_gl_bytes(quads) ? quads : 0;
    if (!buffer->quads) {
        TG_TRY(tg_gl_check_reset(device, error));
        return TG_FAIL_MEMORY(error, "a buffer of the GPU");
    }
    return THRONG_OK;
}

/* What it held stays. The rest is zero, but in a buffer for the CPU to read only one quad is. */
static throng_status grow(tg_device *device, tg_gl_buffer *buffer, size_t quads, GLenum usage,
                          throng_error *error) {
    const GladGLContext *gl = &device->gl;
    if (quads <= buffer->quads) {
        return THRONG_OK;
    }
    tg_gl_buffer made = {0};
    const throng_status status = tg_gl_make_room(device, &made, quads, usage, error);
    if (status != THRONG_OK) {
        gl->DeleteBuffers(1, &made.name);
        return status;
    }
    clear(device, made.name, buffer->quads, usage == GL_DYNAMIC_READ ? 1 : quads - buffer->quads);
    if (buffer->quads) {
        gl->BindBuffer(GL_COPY_READ_BUFFER, buffer->name);
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                              tg_gl_bytes(buffer->quads));
        gl->DeleteBuffers(1, &buffer->name);
    }
    *buffer = made;
    return THRONG_OK;
}

throng_status tg_gl_reserve(tg_backend *backend, tg_buffer buffer, size_t quads,
                            throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    if (buffer == TG_BUFFER_agent) {
        return tg_gl_grow_agents(device, quads, error);
    }
    if (buffer == TG_BUFFER_reports) {
        quads = quads < device->most_quads ? quads : device->most_quads;
        TG_TRY(grow(device, &device->reports[0].buffer, quads, GL_DYNAMIC_READ, error));
        return grow(device, &device->reports[1].buffer, quads, GL_DYNAMIC_READ, error);
    }
    if (quads <= device->buffers[buffer].quads) {
        return THRONG_OK;
    }
    if (quads > device->most_quads) {
        return TG_FAIL(error, THRONG_ERROR_GL,
                       "the %s buffer needs %zu MiB, and %s allows %zu; use fewer NPCs, a smaller "
                       "world or the CPU back end",
                       buffer_names[buffer], (quads >> 16) + 1, backend->renderer,
                       device->most_quads >> 16);
    }
    quads = tg_gl_uneven(quads, device->most_quads);
    TG_TRY(grow(device, &device->buffers[buffer], quads, GL_DYNAMIC_COPY, error));
    device->gl.ActiveTexture(GL_TEXTURE0 + TG_UNIT_BUFFERS + buffer);
    device->gl.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32I, device->buffers[buffer].name);
    return THRONG_OK;
}

void tg_gl_write(tg_backend *backend, tg_buffer buffer, size_t first, size_t count,
                 const Quad *quads) {
    tg_device *device = tg_device_claim(backend);
    device->staged_count = 0;
    if (buffer == TG_BUFFER_agent) {
        tg_gl_write_agents(device, first, count, quads);
        return;
    }
    device->gl.BindBuffer(GL_COPY_WRITE_BUFFER, device->buffers[buffer].name);
    device->gl.BufferSubData(GL_COPY_WRITE_BUFFER, tg_gl_bytes(first), tg_gl_bytes(count), quads);
}
