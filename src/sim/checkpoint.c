/* Checkpoints. Whatever is not named here is copied: every member of a simulation, every block
 * that its parts walk, and every buffer of the back end. */
#include "sim/sim.h"
#include "world/rewind.h"

enum {
    MOST_SPARES = 8
};

/* Some quads from the start of a buffer, or of a copy of it. */
typedef struct saved_buffer {
    int copy;
    tg_buffer buffer;
    size_t first, count; /* among the checkpoint's quads */
} saved_buffer;

struct throng_checkpoint {
    throng_sim *sim; /* NULL once that is destroyed */
    throng_checkpoint *next;
    uint32_t tick;

    /* Shared with the simulation and other checkpoints; the last to have them frees them. */
    const throng_sim_def *def; /* NULL in a spare checkpoint */
    tg_arena arena;
    tg_fsm fsm;

    tg_blocks blocks;
    tg_saved_walls walls[TG_STAMPINGS];
    TG_ARRAY(saved_buffer) buffers;
    TG_ARRAY(Quad) quads;
};

static void walk_sim(tg_walk *walk, void *root) {
    throng_sim *sim = root;
    tg_walk_fixed(walk, sim, sizeof *sim);
    tg_walk_fixed(walk, sim->progress, sim->model.def->event_count * sizeof *sim->progress);
    tg_model_walk(walk, &sim->model);
    tg_mirror_walk(walk, &sim->mirror);
    tg_navigator_walk(walk, &sim->navigator);
    tg_inbox_walk(walk, &sim->inbox);
    TG_WALK_ARRAY(walk, sim->flying);
}

/* What a restore leaves as it is: caches, and what is known of the host and the back end. */
static void keep_present(throng_sim *sim, const throng_sim *before) {
    sim->checkpoints = before->checkpoints;
    sim->timed = before->timed;
    sim->summaries = before->summaries;
    sim->navigator.maps = before->navigator.maps;
    sim->mirror.expects_commands = before->mirror.expects_commands;
    sim->mirror.edition = before->mirror.edition + 1;
    sim->mirror.lending = TG_LENDS_NONE;
    tg_frames_follow_restore(&sim->frames, &before->frames);
}

/* The rest are written before they are read, are zero between ticks, or are the mirror's to send.
 */
static bool lasts(tg_buffer buffer) {
    return buffer != TG_BUFFER_tickets && buffer != TG_BUFFER_bins && buffer != TG_BUFFER_places &&
           buffer != TG_BUFFER_traits && buffer != TG_BUFFER_commands && buffer != TG_BUFFER_pool &&
           buffer != TG_BUFFER_worked && buffer != TG_BUFFER_hits && buffer != TG_BUFFER_quotas &&
           buffer != TG_BUFFER_room;
}

/* NULL for one that the simulation lacks. */
static throng_world *world_at(const throng_sim *sim, int stamping) {
    return stamping == TG_STAMP_NONE ? sim->model.world
                                     : sim->navigator.maps.stamped[stamping].world;
}

static throng_status save_slice(throng_checkpoint *checkpoint, int copy, tg_slice slice,
                                throng_error *error) {
    tg_backend *backend = checkpoint->sim->mirror.backend;
    const Quad *viewed[TG_BUFFER_COUNT];
    size_t total = checkpoint->quads.count;
    for (size_t i = 0; i < slice.store_count; i++) {
        total += tg_store_quads(slice.stores[i], slice.count);
    }
    if (!TG_RESERVE(checkpoint->quads, total) ||
        !TG_RESERVE(checkpoint->buffers, checkpoint->buffers.count + slice.store_count)) {
        return TG_FAIL_MEMORY(error, "the checkpoint");
    }
    TG_TRY(backend->calls->view(backend, copy, slice, viewed, error));
    for (size_t i = 0; i < slice.store_count; i++) {
        const saved_buffer saved = {copy, slice.stores[i].buffer, checkpoint->quads.count,
                                    tg_store_quads(slice.stores[i], slice.count)};
        if (saved.count) {
            memcpy(checkpoint->quads.items + saved.first, viewed[i], saved.count * sizeof(Quad));
        }
        checkpoint->quads.count += saved.count;
        checkpoint->buffers.items[checkpoint->buffers.count++] = saved;
    }
    return THRONG_OK;
}

static bool has_delayed_frame(const throng_sim *sim, int copy) {
    return sim->frames.kept[copy].edition != 0;
}

static throng_status save_buffers(throng_checkpoint *checkpoint, throng_error *error) {
    static const tg_slot_store agents = {TG_BUFFER_agent, 1, false};
    const throng_sim *sim = checkpoint->sim;
    const tg_backend *backend = sim->mirror.backend;
    checkpoint->buffers.count = checkpoint->quads.count = 0;
    for (int copy = 0; copy < TG_COPIES; copy++) {
        if (has_delayed_frame(sim, copy)) {
            const uint32_t slots = sim->frames.kept[copy].slot_count;
            TG_TRY(save_slice(checkpoint, copy, tg_rows_slice(sim->mirror.rows, 0, slots), error));
        }
    }
    tg_slot_store whole[TG_BUFFER_agent];
    size_t count = 0;
    for (int buffer = 0; buffer < TG_BUFFER_agent; buffer++) {
        const size_t size = backend->calls->size(backend, (tg_buffer)buffer);
        whole[count] = (tg_slot_store){(tg_buffer)buffer, size, true};
        count += lasts((tg_buffer)buffer) && size;
    }
    TG_TRY(save_slice(checkpoint, TG_LIVE, (tg_slice){whole, count, 0, 1}, error));
    return save_slice(checkpoint, TG_LIVE, (tg_slice){&agents, 1, 0, sim->mirror.roster.used},
                      error);
}

static throng_status save(throng_checkpoint *checkpoint, throng_error *error) {
    throng_sim *sim = checkpoint->sim;
    TG_TRY(tg_mirror_flush(&sim->mirror, error));
    TG_TRY(tg_inbox_fetch_pending(&sim->inbox, error));
    TG_TRY(save_buffers(checkpoint, error));
    bool saved = tg_blocks_save(&checkpoint->blocks, walk_sim, sim, sim->threads);
    for (int i = 0; i < TG_STAMPINGS && saved; i++) {
        saved = !world_at(sim, i) || tg_walls_save(&checkpoint->walls[i], world_at(sim, i));
    }
    if (!saved) {
        return TG_FAIL_MEMORY(error, "the checkpoint");
    }
    checkpoint->tick = sim->mirror.tick;
    checkpoint->def = sim->model.def;
    checkpoint->arena = sim->model.arena;
    checkpoint->fsm = sim->model.fsm;
    return THRONG_OK;
}

throng_status throng_sim_checkpoint(throng_sim *sim, throng_checkpoint **checkpoint,
                                    throng_error *error) {
    TG_REQUIRE(checkpoint);
    *checkpoint = NULL;
    TG_REQUIRE(sim);
    TG_TRY(tg_sim_enter(sim, error));
    throng_checkpoint *spare = sim->checkpoints;
    while (spare && spare->def) {
        spare = spare->next;
    }
    if (!spare) {
        spare = tg_allocate(1, sizeof *spare);
        if (!spare) {
            return TG_FAIL_MEMORY(error, "the checkpoint");
        }
        spare->sim = sim;
        spare->next = sim->checkpoints;
        sim->checkpoints = spare;
    }
    TG_TRY(tg_sim_leave(sim, save(spare, error)));
    *checkpoint = spare;
    return THRONG_OK;
}

static void write_buffers(const throng_checkpoint *checkpoint, int copy) {
    tg_backend *backend = checkpoint->sim->mirror.backend;
    for (size_t i = 0; i < checkpoint->buffers.count; i++) {
        const saved_buffer saved = checkpoint->buffers.items[i];
        if (saved.copy == copy && saved.count) {
            backend->calls->write(backend, saved.buffer, 0, saved.count,
                                  checkpoint->quads.items + saved.first);
        }
    }
}

/* Buffers never shrink, so what has been added to them since is made zero again. */
static void clear_growth(const throng_checkpoint *checkpoint, uint32_t slots_before) {
    static const Quad empty[AGENT_WIDTH];
    const tg_mirror *mirror = &checkpoint->sim->mirror;
    tg_backend *backend = mirror->backend;
    size_t sizes[TG_BUFFER_COUNT] = {0};
    for (size_t i = 0; i < checkpoint->buffers.count; i++) {
        sizes[checkpoint->buffers.items[i].buffer] = checkpoint->buffers.items[i].count;
    }
    for (int buffer = 0; buffer < TG_BUFFER_agent; buffer++) {
        const size_t size = backend->calls->size(backend, (tg_buffer)buffer);
        if (lasts((tg_buffer)buffer) && size > sizes[buffer]) {
            backend->calls->clear(backend, (tg_buffer)buffer, 0, size);
        }
    }
    for (uint32_t slot = mirror->roster.used; slot < slots_before; slot += AGENT_WIDTH) {
        const uint32_t left = slots_before - slot;
        backend->calls->write(backend, TG_BUFFER_agent, slot,
                              left < AGENT_WIDTH ? left : AGENT_WIDTH, empty);
    }
}

/* A copy is filled from the live buffers, so the delayed frames pass through those. */
static throng_status restore_back_end(const throng_checkpoint *checkpoint, const throng_sim *before,
                                      throng_error *error) {
    throng_sim *sim = checkpoint->sim;
    tg_mirror *mirror = &sim->mirror;
    for (int copy = 0; copy < TG_COPIES; copy++) {
        if (has_delayed_frame(sim, copy)) {
            write_buffers(checkpoint, copy);
            TG_TRY(tg_rows_keep(mirror->rows, copy, sim->frames.kept[copy].slot_count, error));
        }
    }
    clear_growth(checkpoint, before->mirror.roster.used);
    write_buffers(checkpoint, TG_LIVE);
    tg_ground_send(mirror);
    if (mirror->pool.quads.count) {
        tg_pool_touch(&mirror->pool, 0, mirror->pool.quads.count);
    }
    if (sim->model.def != before->model.def) {
        const tg_fsm *fsm = &sim->model.fsm;
        sim->model.stale = true; /* so that what shaders know of the tables is checked */
        TG_TRY(mirror->backend->calls->write_fsm(mirror->backend, fsm->table, fsm->column_count,
                                                 fsm->row_count, error));
    }
    return THRONG_OK;
}

static throng_status restore_walls(throng_checkpoint *checkpoint, const throng_sim *before,
                                   throng_error *error) {
    throng_sim *sim = checkpoint->sim;
    const uint64_t revision = sim->model.world->revision;
    for (int i = 0; i < TG_STAMPINGS; i++) {
        if (world_at(sim, i) && !tg_walls_rewind(&checkpoint->walls[i], world_at(sim, i))) {
            return TG_FAIL_MEMORY(error, "walls");
        }
    }
    return tg_navigator_follow_restore(&sim->navigator, sim->model.world->revision != revision,
                                       sim->mirror.terrains.hash != before->mirror.terrains.hash,
                                       error);
}

throng_status throng_sim_restore(throng_sim *sim, throng_checkpoint *checkpoint,
                                 throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(checkpoint);
    TG_TRY(tg_sim_enter(sim, error));
    if (checkpoint->sim != sim) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the checkpoint is of another simulation; to copy one, save and load it");
    }
    const throng_sim before = *sim;
    if (!tg_blocks_restore(&checkpoint->blocks, walk_sim, sim, sim->threads)) {
        return TG_FAIL_MEMORY(error, "restoring the checkpoint");
    }
    keep_present(sim, &before);
    throng_status status = restore_walls(checkpoint, &before, error);
    if (status == THRONG_OK) {
        status = restore_back_end(checkpoint, &before, error);
    }
    tg_sim_drop_def(sim, before.model.def, before.model.arena, before.model.fsm);
    return tg_sim_leave(sim, tg_or_fail(&sim->mirror, status));
}

uint32_t throng_checkpoint_tick(const throng_checkpoint *checkpoint) {
    return checkpoint ? checkpoint->tick : 0;
}

void tg_sim_drop_def(const throng_sim *sim, const throng_sim_def *def, tg_arena arena, tg_fsm fsm) {
    bool held = def == sim->model.def;
    for (const throng_checkpoint *other = sim->checkpoints; other && def && !held;
         other = other->next) {
        held = other->def == def;
    }
    if (!held) {
        tg_fsm_free(&fsm);
        tg_arena_free(&arena);
    }
}

static void make_spare(throng_checkpoint *checkpoint) {
    const throng_sim_def *def = checkpoint->def;
    checkpoint->def = NULL;
    if (def) {
        tg_sim_drop_def(checkpoint->sim, def, checkpoint->arena, checkpoint->fsm);
    }
}

static void free_contents(throng_checkpoint *checkpoint) {
    tg_blocks_free(&checkpoint->blocks);
    for (int i = 0; i < TG_STAMPINGS; i++) {
        tg_free(checkpoint->walls[i].bytes.items);
    }
    tg_free(checkpoint->buffers.items);
    tg_free(checkpoint->quads.items);
    *checkpoint = (throng_checkpoint){.tick = checkpoint->tick};
}

void throng_checkpoint_destroy(throng_checkpoint *checkpoint) {
    if (!checkpoint || !checkpoint->sim) {
        tg_free(checkpoint);
        return;
    }
    make_spare(checkpoint);
    uint32_t spares = 0;
    for (throng_checkpoint **link = &checkpoint->sim->checkpoints; *link; link = &(*link)->next) {
        throng_checkpoint *other = *link;
        if (!other->def && ++spares > MOST_SPARES) {
            *link = other->next;
            free_contents(other);
            tg_free(other);
            return;
        }
    }
}

void tg_checkpoints_abandon(throng_sim *sim) {
    while (sim->checkpoints) {
        throng_checkpoint *checkpoint = sim->checkpoints;
        const bool held = checkpoint->def != NULL;
        make_spare(checkpoint);
        sim->checkpoints = checkpoint->next;
        free_contents(checkpoint);
        if (!held) {
            tg_free(checkpoint);
        }
    }
}
