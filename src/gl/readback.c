/* The CPU reads only parcels: buffers that the GPU has filled and sealed. One of slots holds a
 * head, and then each store's share. */
#include "base/error.h"
#include "gl/device.h"

enum {
    LEAST_REPORT_QUADS = 4096 /* in a transfer */
};

_Static_assert(sizeof(tg_gl_head) == sizeof(Quad), "a head is a quad");

/* The agent texture is copied by whole rows, or by part of one. */
static size_t padded(size_t slots) {
    return slots > AGENT_WIDTH ? (size_t)tg_agent_rows(slots) * AGENT_WIDTH : slots;
}

/* Where a store starts in a parcel of so many slots. Past the last store, the parcel's size. */
static size_t start_of(tg_slice slice, size_t store, size_t slots) {
    size_t start = 1;
    for (size_t i = 0; i < store; i++) {
        start += tg_store_quads(slice.stores[i], padded(slots));
    }
    return start;
}

static void copy_agents(tg_device *device, tg_slice slice, GLuint buffer, size_t start) {
    const GladGLContext *gl = &device->gl;
    TG_ASSERT(slice.count == 1 || slice.first % AGENT_WIDTH == 0);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, device->framebuffers[device->front]);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer */
    void *offset = (void *)tg_gl_bytes(start);
    gl->ReadPixels((GLint)(slice.first % AGENT_WIDTH), (GLint)(slice.first / AGENT_WIDTH),
                   tg_min((GLsizei)slice.count, AGENT_WIDTH), tg_agent_rows(slice.count),
                   GL_RGBA_INTEGER, GL_INT, offset);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

static throng_status pack(tg_device *device, tg_gl_parcel *parcel, tg_slice slice,
                          throng_error *error) {
    const GladGLContext *gl = &device->gl;
    const size_t quads = start_of(slice, slice.store_count, slice.count);
    tg_gl_unmap(device);
    if (quads > parcel->buffer.quads) {
        /* A crowd that grows a little in every tick must not need a new one each time. */
        const size_t roomy = parcel->buffer.quads + parcel->buffer.quads / 4;
        TG_TRY(tg_gl_make_room(device, &parcel->buffer, quads > roomy ? quads : roomy,
                               GL_STREAM_READ, error));
    }
    parcel->slots = slice.count;
    for (size_t i = 0; i < slice.store_count; i++) {
        const tg_slot_store store = slice.stores[i];
        const size_t start = start_of(slice, i, slice.count);
        if (!tg_store_quads(store, slice.count)) {
            continue;
        }
        if (store.buffer == TG_BUFFER_agent) {
            copy_agents(device, slice, parcel->buffer.name, start);
            continue;
        }
        gl->BindBuffer(GL_COPY_READ_BUFFER, device->buffers[store.buffer].name);
        gl->BindBuffer(GL_COPY_WRITE_BUFFER, parcel->buffer.name);
        gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER,
                              tg_gl_bytes(tg_store_start(store, slice.first)), tg_gl_bytes(start),
                              tg_gl_bytes(tg_store_quads(store, slice.count)));
    }
    return tg_gl_seal(device, parcel, error);
}

throng_status tg_gl_keep(tg_backend *backend, int copy, tg_slice slice, throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    TG_ASSERT(slice.first == 0);
    return pack(device, &device->copies[copy], slice, error);
}

/* So that reading one column after another copies nothing again. */
static bool is_staged(const tg_device *device, tg_slice slice) {
    bool same = slice.store_count == device->staged_count && slice.first == 0 && slice.count > 1 &&
                slice.count == device->staging.slots;
    for (size_t i = 0; same && i < slice.store_count; i++) {
        const tg_slot_store held = device->staged[i];
        same = held.buffer == slice.stores[i].buffer && held.stride == slice.stores[i].stride &&
               held.shared == slice.stores[i].shared;
    }
    return same;
}

static throng_status stage(tg_device *device, tg_slice slice, throng_error *error) {
    if (!is_staged(device, slice)) {
        device->staged_count = 0;
        TG_TRY(pack(device, &device->staging, slice, error));
        memcpy(device->staged, slice.stores, slice.store_count * sizeof *slice.stores);
        device->staged_count = slice.first == 0 ? slice.store_count : 0;
    }
    return THRONG_OK;
}

throng_status tg_gl_view(tg_backend *backend, int copy, tg_slice slice, const Quad **quads,
                         throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    tg_gl_parcel *parcel = copy == TG_LIVE ? &device->staging : &device->copies[copy];
    if (copy == TG_LIVE) {
        TG_TRY(stage(device, slice, error));
        slice.first = 0;
    }
    TG_ASSERT(slice.first + slice.count <= parcel->slots);
    const Quad *mapped;
    TG_TRY(tg_gl_unseal(device, parcel, start_of(slice, slice.store_count, parcel->slots), &mapped,
                        error));
    for (size_t i = 0; i < slice.store_count; i++) {
        quads[i] = mapped + start_of(slice, i, parcel->slots) +
                   tg_store_start(slice.stores[i], slice.first);
    }
    return THRONG_OK;
}

/* The pass's buffer holds a quad for the sum, and then the counts of variables. */
throng_status tg_gl_hash(tg_backend *backend, const tg_params *params, const int32_t *variables,
                         uint64_t *sum, throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    const GladGLContext *gl = &device->gl;
    Quad start[1 + TG_HASH_GROUPS / 4] = {0};
    memcpy(start + 1, variables, TG_HASH_GROUPS * sizeof *variables);
    tg_gl_unmap(device);
    TG_TRY(tg_gl_make_room(device, &device->staging.buffer, 2, GL_STREAM_READ, error));
    TG_TRY(
        tg_gl_make_room(device, &device->hash_buffer, TG_COUNT_OF(start), GL_DYNAMIC_COPY, error));
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, device->hash_buffer.name);
    gl->BufferSubData(GL_COPY_WRITE_BUFFER, 0, sizeof start, start);
    tg_gl_send_params(device, params);
    const int32_t groups = params->slot_count / (GROUP_SIZE * SLOTS_A_HASH) + 1;
    TG_TRY(tg_gl_compute(device, TG_SHADER_HASH, groups * GROUP_SIZE, error));
    gl->BindBuffer(GL_COPY_READ_BUFFER, device->hash_buffer.name);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, device->staging.buffer.name);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, sizeof(Quad), sizeof(Quad));
    const Quad *mapped;
    TG_TRY(tg_gl_seal(device, &device->staging, error));
    TG_TRY(tg_gl_unseal(device, &device->staging, 2, &mapped, error));
    *sum = (uint64_t)(uint32_t)mapped[1].y << 32 | (uint32_t)mapped[1].x;
    return THRONG_OK;
}

throng_status tg_gl_end_tick(tg_backend *backend, uint32_t tick, throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    TG_TRY(tg_gl_seal(device, &device->reports[tick % TG_DELAY], error));
    device->gl.Flush();
    return THRONG_OK;
}

static throng_status refuse_length(tg_device *device, uint32_t tick, throng_error *error) {
    if (device->reports[0].buffer.quads < device->most_quads) {
        return tg_backend_fail(&device->base, "it gave more reports than NPCs can make", error);
    }
    return TG_FAIL(error, THRONG_ERROR_GL,
                   "the NPCs had more to report in tick %u than a buffer of %s holds; use fewer "
                   "NPCs, or the CPU back end",
                   tick, device->base.renderer);
}

/* Their length is guessed from the last, so that one transfer is nearly always enough. */
throng_status tg_gl_reports(tg_backend *backend, uint32_t tick, const Quad **quads, size_t *count,
                            throng_error *error) {
    tg_device *device = tg_device_claim(backend);
    const tg_gl_parcel *parcel = &device->reports[tick % TG_DELAY];
    const size_t room = parcel->buffer.quads;
    const size_t guess = 2 * device->inbox.count + LEAST_REPORT_QUADS;
    const Quad *mapped;
    TG_TRY(tg_gl_unseal(device, parcel, guess < room ? guess : room, &mapped, error));
    tg_gl_head head;
    memcpy(&head, mapped, sizeof head);
    *count = head.report_quads;
    tg_gl_heed_count(device, head);
    if (*count >= room) {
        return refuse_length(device, tick, error);
    }
    if (*count >= guess) {
        TG_TRY(tg_gl_unseal(device, parcel, 1 + *count, &mapped, error));
    }
    if (!TG_RESERVE(device->inbox, *count + 1)) {
        return TG_FAIL_MEMORY(error, "reports");
    }
    memcpy(device->inbox.items, mapped + 1, *count * sizeof *mapped);
    tg_gl_unmap(device);
    device->inbox.count = *count;
    *quads = device->inbox.items;
    return THRONG_OK;
}
