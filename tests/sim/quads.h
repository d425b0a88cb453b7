/* Reading a back end's working buffers. */
#ifndef TEST_SIM_QUADS_H
#define TEST_SIM_QUADS_H

#include "sim/rig.h"
#include "sim/sim.h"

static inline Quad read_quad(throng_sim *sim, tg_buffer buffer, size_t index) {
    tg_backend *backend = sim->mirror.backend;
    const tg_slot_store store = {buffer, 1, false};
    const Quad *view = NULL;
    OK(backend->calls->view(backend, TG_LIVE, (tg_slice){&store, 1, index, 1}, &view, &why));
    const Quad found = view ? *view : (Quad){0};
    backend->calls->release(backend);
    return found;
}

#endif
