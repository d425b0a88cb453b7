#include "app/output/ground.h"

#include "base/error.h"
#include "base/random.h"

uint64_t tg_ground_version(const throng_sim *sim, uint32_t group) {
    uint64_t version = tg_debug_terrain(sim, group);
    for (uint32_t other = 0; other < throng_sim_get_def(sim)->group_count; other++) {
        const uint64_t terrain = tg_debug_terrain(sim, other);
        version = terrain ? tg_mix64(version + 1) ^ terrain : version;
    }
    return version;
}

static bool has_new_terrain(const throng_sim *sim, uint32_t group) {
    const uint64_t terrain = tg_debug_terrain(sim, group);
    for (uint32_t earlier = 0; earlier < group; earlier++) {
        if (tg_debug_terrain(sim, earlier) == terrain) {
            return false;
        }
    }
    return terrain != 0;
}

static void mark_gates(const throng_sim *sim, uint32_t shut_out, uint8_t *cell) {
    const throng_world *world = throng_sim_world(sim);
    for (int32_t y = 0; y < world->height; y++) {
        for (int32_t x = 0; x < world->width; x++, cell++) {
            if (*cell != TG_COST_NEVER && throng_sim_cost(sim, shut_out, x, y) == THRONG_NEVER) {
                *cell = TG_SHOWN_GATE;
            }
        }
    }
}

throng_status tg_ground_costs(const throng_sim *sim, uint32_t group, uint8_t **costs,
                              throng_error *error) {
    const throng_world *world = throng_sim_world(sim);
    *costs = NULL;
    if (!tg_ground_version(sim, group)) {
        return THRONG_OK;
    }
    uint8_t *cell = *costs = tg_allocate((size_t)world->width, (size_t)world->height);
    if (!cell) {
        return TG_FAIL_MEMORY(error, "drawing costs");
    }
    for (int32_t y = 0; y < world->height; y++) {
        for (int32_t x = 0; x < world->width; x++) {
            const double cost = throng_sim_cost(sim, group, x, y);
            *cell++ = cost == THRONG_NEVER ? TG_COST_NEVER : (uint8_t)(cost * TG_COST_ONE);
        }
    }
    for (uint32_t other = 0; other < throng_sim_get_def(sim)->group_count; other++) {
        if (has_new_terrain(sim, other) &&
            tg_debug_terrain(sim, other) != tg_debug_terrain(sim, group)) {
            mark_gates(sim, other, *costs);
        }
    }
    return THRONG_OK;
}
