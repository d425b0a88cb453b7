/* The inside of the GL back end. */
#ifndef TG_GL_DEVICE_H
#define TG_GL_DEVICE_H

#include "gl/host.h"
#include "state/backend.h"

typedef struct tg_gl_buffer {
    GLuint name;
    size_t quads;
} tg_gl_buffer;

/* There is one for each tg_pass, and then these. */
enum {
    TG_SHADER_INSTANCES = TG_PASS_COUNT,
    TG_SHADER_WAKE,
    TG_SHADER_HASH,
    TG_SHADER_SEAL,
    TG_SHADER_COUNT
};

/* What a shader may write: a tg_buffer, or one of these. */
enum {
    TG_WRITES_NOTHING = -1,
    TG_WRITES_INSTANCES = TG_BUFFER_COUNT,
    TG_WRITES_HASH,
    TG_WRITES_SEAL,
    TG_WRITES_COUNT
};

typedef struct tg_gl_program {
    GLuint name;
    tg_feature_range features; /* that it was compiled for */
    int writes[TG_STORAGE_BINDINGS];
} tg_gl_program;

/* The first quad of a buffer that the CPU reads. */
typedef struct tg_gl_head {
    uint32_t report_quads, seal;
    uint32_t awake, examined; /* slots, by the wake pass */
} tg_gl_head;

/* Such a buffer, and what shows that the GPU has filled it. */
typedef struct tg_gl_parcel {
    tg_gl_buffer buffer;
    GLsync fence;
    uint32_t seal;
    size_t slots; /* that it holds, if it is a copy of stores */
} tg_gl_parcel;

typedef struct tg_device {
    tg_backend base;
    GladGLContext gl;
    tg_backend_def def;
    size_t most_quads; /* in one buffer */
    GLint most_texels; /* along a side */
    bool borrowed;
    tg_host host;

    tg_gl_buffer buffers[TG_BUFFER_agent];
    GLuint views[TG_BUFFER_agent]; /* each buffer as a texture */
    tg_gl_buffer instances, hash_buffer, seal_buffer;
    uint32_t seal; /* what that will hold, once the GPU has caught up */
    tg_gl_parcel staging, copies[TG_ALL_COPIES], reports[TG_DELAY];
    /* The stores that `staging` holds from slot 0 on; none once they may have changed. */
    tg_slot_store staged[TG_BUFFER_COUNT];
    size_t staged_count;
    GLuint mapped; /* the buffer of one of those, or 0 */
    TG_ARRAY(Quad) inbox;

    GLuint agents[2], framebuffers[2];
    int front; /* which of those was written last */
    GLsizei agent_rows;
    GLuint world, fsm;

    GLuint params_buffer, vertex_array;
    bool lists_awake;
    tg_params params; /* as they are in that buffer */
    tg_gl_program programs[TG_SHADER_COUNT];
} tg_device;

/* Takes the context from the host, unless that is done, and binds what the passes read. */
tg_device *tg_device_claim(tg_backend *backend);

static inline const tg_gl_buffer *tg_gl_buffer_of(const tg_device *device, tg_buffer buffer,
                                                  uint32_t tick) {
    TG_ASSERT(buffer != TG_BUFFER_agent);
    return buffer == TG_BUFFER_reports ? &device->reports[tick % TG_DELAY].buffer
                                       : &device->buffers[buffer];
}

static inline GLsizeiptr tg_gl_bytes(size_t quads) {
    return (GLsizeiptr)(quads * sizeof(Quad));
}

/* storage.c: buffers. This one drops what a buffer held, and keeps its name. */
throng_status tg_gl_make_room(tg_device *device, tg_gl_buffer *buffer, size_t quads, GLenum usage,
                              throng_error *error);
void tg_gl_clear_start(tg_backend *backend, tg_buffer buffer, uint32_t tick, size_t quads);
throng_status tg_gl_reserve(tg_backend *backend, tg_buffer buffer, size_t quads,
                            throng_error *error);
void tg_gl_write(tg_backend *backend, tg_buffer buffer, size_t first, size_t count,
                 const Quad *quads);

/* seal.c: telling whether the GPU still works. Fences do not: after a reset they may all succeed.
 */
throng_status tg_gl_make_seal(tg_device *device, throng_error *error);

/* Has the GPU mark a parcel's head, once it has done all that came before. */
throng_status tg_gl_seal(tg_device *device, tg_gl_parcel *parcel, throng_error *error);

/* Waits for a sealed parcel, and maps its first quads until the next such call or tg_gl_unmap. */
throng_status tg_gl_unseal(tg_device *device, const tg_gl_parcel *parcel, size_t quads,
                           const Quad **mapped, throng_error *error);
void tg_gl_unmap(tg_device *device);
throng_status tg_gl_wait(tg_backend *backend, throng_error *error);

/* Fails if the context says that it has been reset, which only some can. */
throng_status tg_gl_check_reset(tg_device *device, throng_error *error);

/* readback.c: all that comes back to the CPU. */
throng_status tg_gl_view(tg_backend *backend, int copy, tg_slice slice, const Quad **quads,
                         throng_error *error);
throng_status tg_gl_keep(tg_backend *backend, int copy, tg_slice slice, throng_error *error);
throng_status tg_gl_hash(tg_backend *backend, const tg_params *params, const int32_t *variables,
                         uint64_t *sum, throng_error *error);
throng_status tg_gl_end_tick(tg_backend *backend, uint32_t tick, throng_error *error);
throng_status tg_gl_reports(tg_backend *backend, uint32_t tick, const Quad **quads, size_t *count,
                            throng_error *error);

/* textures.c: the world, agent and FSM textures. */
throng_status tg_gl_make_world(tg_device *device, throng_error *error);
throng_status tg_gl_grow_agents(tg_device *device, size_t slots, throng_error *error);
void tg_gl_write_agents(tg_device *device, size_t first, size_t count, const Quad *quads);
throng_status tg_gl_reserve_planes(tg_backend *backend, int32_t planes, throng_error *error);
void tg_gl_write_world(tg_backend *backend, int32_t plane, tg_cells cells, const uint8_t *texels);
throng_status tg_gl_write_fsm(tg_backend *backend, const uint16_t *table, uint32_t columns,
                              uint32_t rows, throng_error *error);

static inline GLsizei tg_agent_rows(size_t slots) {
    return (GLsizei)((slots + AGENT_WIDTH - 1) / AGENT_WIDTH);
}

/* passes.c: running the programs. */
void tg_gl_send_params(tg_device *device, const tg_params *params);
throng_status tg_gl_compute(tg_device *device, int shader, int32_t count, throng_error *error);
/* With as many groups as the first words of a buffer say. */
throng_status tg_gl_compute_listed(tg_device *device, int shader, tg_buffer list,
                                   throng_error *error);
throng_status tg_gl_run(tg_backend *backend, tg_pass pass, int32_t count, const tg_params *params,
                        throng_error *error);
throng_status tg_gl_instances(tg_backend *backend, const tg_params *params, uint32_t *buffer,
                              throng_error *error);

/* sleep.c: the move pass, and taking in what the head of some reports says of it. */
throng_status tg_gl_move(tg_device *device, int32_t count, throng_error *error);
void tg_gl_heed_count(tg_device *device, tg_gl_head head);

/* llvmpipe compiles a pass again, for seconds, when the size of a texture that it reads changes
 * class: to or from a power of two or, for a buffer, a second byte of 0, which it takes for a count
 * of levels. This gives a size that is neither, where there is room. */
static inline size_t tg_gl_uneven(size_t size, size_t most) {
    const size_t uneven = size | 3 | 256 / sizeof(Quad);
    return uneven <= most ? uneven : size;
}

#endif
