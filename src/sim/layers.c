/* Bodies of like size share a layer of contact bins, so that a large one coarsens no other's. Those
 * of one team and kind share a layer of social bins, for sight and flocking. */
#include "sim/sim.h"

enum {
    LEAST_DENSE_BINS = 16384,
    /* Clearing this many for each body takes about as long as looking its neighbours up by key. */
    DENSE_BINS_A_BODY = 24,
    MOST_SPARE_BINS = 1 << 21
};

/* Gives a layer the smallest side that bin_at can divide by, and that is at least this. */
static void set_side(tg_layer_words *layer, int32_t side) {
    for (layer->shift = 8;; layer->shift++) {
        for (layer->scale = 15; layer->scale >= 8; layer->scale--) {
            if (((int64_t)8 << layer->shift) >= (int64_t)side * layer->scale) {
                return;
            }
        }
    }
}

/* A side of twice the reach has an NPC read two bins an axis. It stays small enough that a packed
 * crowd does not fill a bin. */
static int32_t contact_side(const throng_sim *sim, int32_t index, int32_t least_radius) {
    const tg_layer_words *layer = &sim->rulebook.layers.items[index];
    int32_t reach = 0;
    int32_t headway = 0;
    int32_t fragile_reach = 0;
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        const tg_kind_words *kind = &tg_sim_breed(sim, group)->words;
        if (kind->contact_layer == index) {
            const int32_t look = kind->flags & KIND_FLIES ? kind->wall_margin / 2 : 0;
            reach = tg_max(reach, kind->radius + layer->radius + tg_max(kind->margin, look));
            headway = tg_max(headway, kind->radius + layer->radius + kind->margin);
        }
        if (kind->flags & KIND_FRAGILE) {
            fragile_reach = tg_max(fragile_reach, kind->step + layer->step);
        }
    }
    const int32_t side = sim->dims == 2 ? tg_min(2 * reach, 9 * least_radius)
                                        : tg_min(2 * reach, tg_max(headway, 5 * least_radius));
    return tg_max(side, tg_max(reach / (sim->dims == 2 ? 4 : 3), fragile_reach / 2));
}

static bool choose_contact_layers(throng_sim *sim) {
    tg_rulebook *book = &sim->rulebook;
    for (int32_t largest = 0;;) {
        int32_t least = NEVER;
        for (uint32_t group = 0; group < sim->def->group_count; group++) {
            const int32_t radius = book->breeds[group].words.radius;
            least = radius > largest ? tg_min(least, radius) : least;
        }
        if (least == NEVER) {
            return true;
        }
        largest = least * 5 / 2;
        const int32_t index = (int32_t)book->layers.count;
        tg_layer_words layer = {.team = -1};
        for (uint32_t group = 0; group < sim->def->group_count; group++) {
            tg_kind_words *kind = &book->breeds[group].words;
            if (kind->radius >= least && kind->radius <= largest) {
                kind->contact_layer = index;
                layer.radius = tg_max(layer.radius, kind->radius);
                layer.step = tg_max(layer.step, kind->step);
            }
        }
        if (!TG_PUSH(book->layers, layer)) {
            return false;
        }
        set_side(&book->layers.items[index], contact_side(sim, index, least));
    }
}

static bool may_see(const throng_sim *sim, uint32_t watcher, uint32_t group) {
    const tg_breed *breed = tg_sim_breed(sim, watcher);
    const int32_t own = breed->words.team;
    const int32_t other = tg_sim_breed(sim, group)->words.team;
    bool found = false;
    for (uint32_t i = 0; i < breed->kind->state_count && breed->words.sight > 0; i++) {
        const tg_state_words *state = &sim->rulebook.states[breed->words.first_row + (int32_t)i];
        found |= state->target < 0 ? own >= 0 && other >= 0 && own != other
                                   : state->target == (int32_t)group;
        found |= state->counts_allies && (own < 0 ? watcher == group : own == other);
    }
    return found;
}

static bool are_alike(const tg_breed *a, const tg_breed *b) {
    return a->kind == b->kind && a->words.team == b->words.team;
}

/* 0 if nobody looks for groups like this one. */
static int32_t social_side(const throng_sim *sim, const tg_breed *breed) {
    const int32_t radius = breed->words.radius;
    int32_t most = breed->words.flock_range;
    int32_t least = most ? most : NEVER;
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        for (uint32_t watcher = 0;
             watcher < sim->def->group_count && are_alike(breed, tg_sim_breed(sim, group));
             watcher++) {
            if (may_see(sim, watcher, group)) {
                const int32_t reach = tg_sim_breed(sim, watcher)->words.sight + radius;
                least = tg_min(least, reach);
                most = tg_max(most, reach);
            }
        }
    }
    return most ? tg_max(tg_min(least, 16 * radius), most / (sim->dims == 2 ? 8 : 3)) : 0;
}

static bool choose_social_layers(throng_sim *sim) {
    tg_rulebook *book = &sim->rulebook;
    for (uint32_t group = 0; group < sim->def->group_count; group++) {
        tg_breed *breed = &book->breeds[group];
        const tg_breed *first = book->breeds;
        while (!are_alike(first, breed)) {
            first++;
        }
        const int32_t side = first == breed ? social_side(sim, breed) : 0;
        breed->words.social_layer = first == breed ? -1 : first->words.social_layer;
        if (side) {
            tg_layer_words layer = {.radius = breed->words.radius, .team = breed->words.team};
            set_side(&layer, side);
            breed->words.social_layer = (int32_t)book->layers.count;
            if (!TG_PUSH(book->layers, layer)) {
                return false;
            }
        }
    }
    return true;
}

bool tg_layers_choose(throng_sim *sim) {
    tg_params *params = &sim->params;
    sim->rulebook.layers.count = 0;
    if (!choose_contact_layers(sim)) {
        return false;
    }
    params->contact_layers = (int32_t)sim->rulebook.layers.count;
    if (!choose_social_layers(sim)) {
        return false;
    }
    params->layer_count = (int32_t)sim->rulebook.layers.count;
    int32_t layer_bits = 0;
    while (1 << layer_bits < params->layer_count) {
        layer_bits++;
    }
    params->key_bits = (31 - layer_bits) / sim->dims;
    return true;
}

static int32_t bins_along(const tg_layer_words *layer, int32_t cells) {
    return (cells * (TG_ONE / 8) * layer->scale >> layer->shift) + 1;
}

/* The size of a dense table; over `most` if it is larger, or would tell apart what keys do not. */
static size_t lay_out_densely(throng_sim *sim, size_t most) {
    size_t total = 0;
    for (size_t i = 0; i < sim->rulebook.layers.count && total <= most; i++) {
        tg_layer_words *layer = &sim->rulebook.layers.items[i];
        const int32_t levels = bins_along(layer, sim->world->depth);
        layer->first_bin = (int32_t)total;
        layer->columns = bins_along(layer, sim->world->width);
        layer->rows = bins_along(layer, sim->world->height);
        const uint64_t bins = (uint64_t)layer->columns * (uint64_t)layer->rows * (uint64_t)levels;
        const bool wraps =
            tg_max(tg_max(layer->columns, layer->rows), levels) > 1 << sim->params.key_bits;
        total += wraps || bins > most ? most + 1 : (size_t)bins;
    }
    return total;
}

throng_status tg_layers_lay_out(throng_sim *sim, throng_error *error) {
    tg_params *params = &sim->params;
    tg_backend *backend = sim->backend;
    const size_t bodies =
        (size_t)sim->roster.capacity * (params->layer_count > params->contact_layers ? 2 : 1);
    const size_t worth = DENSE_BINS_A_BODY * bodies + LEAST_DENSE_BINS;
    const size_t most = worth < MOST_SPARE_BINS + bodies ? worth : MOST_SPARE_BINS + bodies;
    size_t bins = (lay_out_densely(sim, most) / BINS_A_TURN + 1) * BINS_A_TURN;
    params->features &= ~FEATURE_HASHED;
    if (bins > most) {
        params->features |= FEATURE_HASHED;
        for (bins = BINS_A_TURN; bins < 2 * bodies;) {
            bins *= 2;
        }
    }
    params->bin_count = (int32_t)bins;
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_bins, bins + 1, error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_places, bodies, error));
    return backend->calls->reserve(backend, TG_BUFFER_traits, bodies, error);
}
