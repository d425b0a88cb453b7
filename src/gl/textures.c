#include "base/error.h"
#include "gl/device.h"

/* Makes an integer texture, and leaves it bound to its unit. No planes means a 2D one. */
static throng_status make_texture(tg_device *device, GLuint unit, GLenum format, GLsizei width,
                                  GLsizei height, GLsizei planes, GLuint *texture,
                                  throng_error *error) {
    const GladGLContext *gl = &device->gl;
    const GLenum target = planes ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    if (width > device->most_texels || height > device->most_texels) {
        return TG_FAIL(error, THRONG_ERROR_GL,
                       "a texture of %d by %d is needed, and %s allows %d along a side", width,
                       height, device->base.renderer, device->most_texels);
    }
    width = (GLsizei)tg_gl_uneven((size_t)width, (size_t)device->most_texels);
    height = (GLsizei)tg_gl_uneven((size_t)height, (size_t)device->most_texels);
    gl->GenTextures(1, texture);
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(target, *texture);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (planes) {
        gl->TexStorage3D(target, 1, format, width, height, planes);
    } else {
        gl->TexStorage2D(target, 1, format, width, height);
    }
    GLint made = 0;
    gl->GetTexLevelParameteriv(target, 0, GL_TEXTURE_WIDTH, &made);
    if (made != width) {
        gl->DeleteTextures(1, texture);
        *texture = 0;
        TG_TRY(tg_gl_check_reset(device, error));
        return TG_FAIL_MEMORY(error, "a texture of the GPU");
    }
    return THRONG_OK;
}

throng_status tg_gl_make_world(tg_device *device, throng_error *error) {
    const tg_backend_def *def = &device->def;
    return make_texture(device, TG_UNIT_UPLOAD, GL_R8UI, def->width, def->height, def->planes,
                        &device->world, error);
}

throng_status tg_gl_reserve_planes(tg_backend *backend, int32_t planes, throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    if (planes <= device->def.planes) {
        return THRONG_OK;
    }
    device->gl.DeleteTextures(1, &device->world);
    device->def.planes = planes;
    return tg_gl_make_world(device, error);
}

void tg_gl_write_world(tg_backend *backend, int32_t plane, tg_cells cells, const uint8_t *texels) {
    tg_device *device = tg_device_claim(backend);
    const GladGLContext *gl = &device->gl;
    gl->ActiveTexture(GL_TEXTURE0 + TG_UNIT_UPLOAD);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, device->def.width);
    gl->TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, cells.x0, cells.y0, plane, cells.x1 - cells.x0,
                      cells.y1 - cells.y0, 1, GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                      texels + (size_t)cells.y0 * (size_t)device->def.width + cells.x0);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

throng_status tg_gl_write_fsm(tg_backend *backend, const uint16_t *table, uint32_t columns,
                              uint32_t rows, throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    if (!rows) {
        return THRONG_OK;
    }
    GLuint made;
    TG_TRY(make_texture(device, TG_UNIT_FSM, GL_R16UI, (GLsizei)columns, (GLsizei)rows, 0, &made,
                        error));
    device->gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)columns, (GLsizei)rows,
                             GL_RED_INTEGER, GL_UNSIGNED_SHORT, table);
    device->gl.DeleteTextures(1, &device->fsm);
    device->fsm = made;
    return THRONG_OK;
}

static void replace_agent_texture(tg_device *device, int side, GLuint texture) {
    const GladGLContext *gl = &device->gl;
    const GLint empty[4] = {0};
    gl->BindFramebuffer(GL_FRAMEBUFFER, device->framebuffers[side]);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    gl->ClearBufferiv(GL_COLOR, 0, empty);
    if (device->agent_rows) {
        gl->CopyImageSubData(device->agents[side], GL_TEXTURE_2D, 0, 0, 0, 0, texture,
                             GL_TEXTURE_2D, 0, 0, 0, 0, AGENT_WIDTH, device->agent_rows, 1);
        gl->DeleteTextures(1, &device->agents[side]);
    }
    device->agents[side] = texture;
}

throng_status tg_gl_grow_agents(tg_device *device, size_t slots, throng_error *error) {
    const GLsizei rows = tg_agent_rows(slots);
    if (rows <= device->agent_rows) {
        return THRONG_OK;
    }
    GLuint made[2] = {0};
    throng_status status = THRONG_OK;
    for (int side = 0; side < 2 && status == THRONG_OK; side++) {
        status = make_texture(device, TG_UNIT_UPLOAD, GL_RGBA32I, AGENT_WIDTH, rows, 0, &made[side],
                              error);
    }
    if (status != THRONG_OK) {
        device->gl.DeleteTextures(2, made);
        return status;
    }
    replace_agent_texture(device, 0, made[0]);
    replace_agent_texture(device, 1, made[1]);
    device->agent_rows = rows;
    return THRONG_OK;
}

/* How many of these slots are in the first one's row. */
static size_t run_in_row(size_t first, size_t count) {
    const size_t room = AGENT_WIDTH - first % AGENT_WIDTH;
    return count < room ? count : room;
}

void tg_gl_write_agents(tg_device *device, size_t first, size_t count, const Quad *quads) {
    const GladGLContext *gl = &device->gl;
    gl->ActiveTexture(GL_TEXTURE0 + TG_UNIT_UPLOAD);
    gl->BindTexture(GL_TEXTURE_2D, device->agents[device->front]);
    for (size_t run; (run = run_in_row(first, count)); first += run, count -= run, quads += run) {
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, (GLint)(first % AGENT_WIDTH),
                          (GLint)(first / AGENT_WIDTH), (GLsizei)run, 1, GL_RGBA_INTEGER, GL_INT,
                          quads);
    }
}
