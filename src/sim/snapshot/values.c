/* What the behaviour language holds: variables, throws and cooldowns, globals, living layers and
 * shots in flight. */
#include "sim/snapshot/parts.h"

static Quad move_quad(tg_archive *archive, Quad words) {
    words.x = (int32_t)tg_archive_word(archive, (uint32_t)words.x);
    words.y = (int32_t)tg_archive_word(archive, (uint32_t)words.y);
    words.z = (int32_t)tg_archive_word(archive, (uint32_t)words.z);
    words.w = (int32_t)tg_archive_word(archive, (uint32_t)words.w);
    return words;
}

static bool is_value(tg_wide value) {
    return value >= tg_to_wide(-THRONG_MOST_VALUE) && value <= tg_to_wide(THRONG_MOST_VALUE);
}

static tg_wide move_value(tg_archive *archive, tg_wide value) {
    value = (tg_wide)tg_archive_long(archive, (uint64_t)value);
    tg_archive_require(archive, is_value(value));
    return value;
}

static bool are_values(const Quad *quads, size_t count) {
    bool sound = true;
    for (size_t i = 0; i < 2 * count; i++) {
        sound &= is_value(tg_wide_at(quads, i));
    }
    return sound;
}

static bool are_extras(const Quad *quads, size_t count) {
    (void)count;
    const Quad thrown = quads[THROWN(0) / 4];
    const uint32_t most = 2 * MOST_THROWN;
    return (uint32_t)quads->y <= (uint32_t)TG_MAX_SECONDS * TG_MAX_TICK_RATE &&
           (uint32_t)quads->z < SUBTICKS && (uint32_t)thrown.x + most <= 2 * most &&
           (uint32_t)thrown.y + most <= 2 * most && (uint32_t)thrown.z + most <= 2 * most;
}

/* NULL on failure. */
static const Quad *view(tg_snapshot *snapshot, tg_slot_store store, size_t slots) {
    tg_backend *backend = snapshot->sim->mirror.backend;
    const Quad *quads = NULL;
    tg_snapshot_try(snapshot,
                    backend->calls->view(backend, TG_LIVE, (tg_slice){&store, 1, 0, slots}, &quads,
                                         snapshot->error));
    return snapshot->status == THRONG_OK ? quads : NULL;
}

/* In order of id, which is the order of the slots that they are loaded into. */
static void move_store(tg_snapshot *snapshot, tg_slot_store store,
                       bool (*is_sound)(const Quad *quads, size_t count)) {
    tg_archive *archive = &snapshot->archive;
    const tg_mirror *mirror = &snapshot->sim->mirror;
    const size_t count = mirror->roster.used * store.stride;
    if (!count || !tg_snapshot_is_sound(snapshot)) {
        return;
    }
    if (!archive->loading) {
        const Quad *quads = view(snapshot, store, mirror->roster.used);
        for (size_t i = 0; quads && i < mirror->roster.ids.count; i++) {
            const uint32_t slot = mirror->roster.ids.items[i].value;
            for (size_t part = 0; slot != TG_NO_SLOT && part < store.stride; part++) {
                move_quad(archive, quads[slot * store.stride + part]);
            }
        }
        return;
    }
    Quad *quads = tg_allocate(count, sizeof *quads);
    archive->full |= !quads;
    for (size_t i = 0; quads && i < count; i++) {
        quads[i] = move_quad(archive, quads[i]);
    }
    for (size_t i = 0; quads && i < count; i += store.stride) {
        tg_archive_require(archive, is_sound(quads + i, store.stride));
    }
    if (tg_archive_is_sound(archive)) {
        mirror->backend->calls->write(mirror->backend, store.buffer, 0, count, quads);
    }
    tg_free(quads);
}

static void move_globals(tg_snapshot *snapshot) {
    tg_mirror *mirror = &snapshot->sim->mirror;
    const uint32_t count = mirror->model->def->global_count;
    const tg_slot_store store = {TG_BUFFER_globals, GLOBAL_QUADS, false};
    const Quad *quads = count && !snapshot->archive.loading ? view(snapshot, store, count) : NULL;
    for (uint32_t i = 0; i < count && tg_snapshot_is_sound(snapshot); i++) {
        const tg_wide value = move_value(
            &snapshot->archive, quads ? tg_wide_at(quads + (size_t)i * GLOBAL_QUADS, 0) : 0);
        if (snapshot->archive.loading) {
            tg_global_write(mirror, i, value);
        }
    }
}

static tg_wide load_cell(size_t index, void *archive) {
    (void)index;
    return move_value(archive, 0);
}

static void move_layers(tg_snapshot *snapshot) {
    tg_mirror *mirror = &snapshot->sim->mirror;
    const throng_world *world = mirror->model->world;
    for (uint32_t layer = 0; layer < world->layer_count && tg_snapshot_is_sound(snapshot);
         layer++) {
        const int32_t plane = tg_living_plane(mirror->model->def->world, layer);
        const Quad *cells = NULL;
        if (plane >= 0 && snapshot->archive.loading) {
            tg_layer_write(mirror, layer, (tg_cells){0, 0, world->width, world->height}, load_cell,
                           &snapshot->archive);
        } else if (plane >= 0) {
            tg_snapshot_try(
                snapshot, tg_layer_view(mirror, plane, 0, world->height, &cells, snapshot->error));
        }
        for (size_t i = 0; cells && i < tg_world_index(world, 0, world->height); i++) {
            move_value(&snapshot->archive, tg_wide_at(cells + i, 0));
        }
    }
}

static void move_shots(tg_snapshot *snapshot, tg_flying_shots *shots) {
    tg_archive *archive = &snapshot->archive;
    const uint32_t count = tg_archive_count(archive, shots->count, (size_t)4 * FLYING_SHOT_QUADS);
    archive->full |= !TG_RESERVE(*shots, count);
    for (uint32_t i = 0; i < count && tg_archive_is_sound(archive); i++) {
        tg_flying_shot flying = archive->loading ? (tg_flying_shot){0} : shots->items[i];
        for (size_t part = 0; part < FLYING_SHOT_QUADS; part++) {
            flying.quads[part] = move_quad(archive, flying.quads[part]);
        }
        tg_archive_require(archive, tg_is_possible_shot(&snapshot->sim->mirror, flying.shot) &&
                                        are_values(flying.quads + Shot_quads, MOST_CARRIED / 2));
        shots->items[i] = flying;
        shots->count += archive->loading;
    }
}

void tg_part_values(tg_snapshot *snapshot) {
    throng_sim *sim = snapshot->sim;
    tg_mirror *mirror = &sim->mirror;
    const bool has_extras = mirror->params.features & (FEATURE_EFFECTS | FEATURE_PUSH);
    const bool saved_extras = tg_archive_flag(&snapshot->archive, has_extras);
    const bool pushes = tg_archive_flag(&snapshot->archive, mirror->params.features & FEATURE_PUSH);
    mirror->params.features |= pushes || (saved_extras && !has_extras) ? FEATURE_PUSH : 0;
    tg_snapshot_try(snapshot, tg_roster_fit_buffers(mirror, snapshot->error));
    move_store(snapshot, (tg_slot_store){TG_BUFFER_variables, mirror->rows->variable_stride, false},
               are_values);
    move_store(snapshot, (tg_slot_store){TG_BUFFER_extras, saved_extras ? EXTRAS_QUADS : 0, false},
               are_extras);
    move_globals(snapshot);
    move_layers(snapshot);
    move_shots(snapshot, &sim->flying);
    for (uint32_t age = 0; age < TG_DELAY && age < mirror->tick; age++) {
        move_shots(snapshot, &sim->inbox.received[(mirror->tick - age) % TG_COPIES].shots);
    }
}
