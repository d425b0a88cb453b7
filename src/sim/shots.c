/* Shots in flight. The host holds them, so that they cost nothing until they land. */
#include "sim/sim.h"

enum {
    /* A tick has room for so many hits of splashes, and a few more for each NPC. */
    SPLASH_HITS = 1 << 20,
    HITS_AN_NPC = 4,
    SHOTS_A_WRITE = 256
};

/* So that a buffer seldom grows. */
static size_t roomy(size_t count) {
    size_t room = 64;
    while (room < count) {
        room *= 2;
    }
    return room;
}

static bool lands_now(const throng_sim *sim, const tg_flying_shot *flying) {
    return flying->shot.lands <= sim->mirror.params.tick;
}

static throng_status take_due_shots(throng_sim *sim, throng_error *error) {
    const tg_tick_reports *due = tg_inbox_due(&sim->inbox);
    for (size_t i = 0; due && i < due->shots.count; i++) {
        if (!TG_PUSH(sim->flying, due->shots.items[i])) {
            return TG_FAIL_MEMORY(error, "shots");
        }
    }
    return THRONG_OK;
}

static void send_landings(throng_sim *sim) {
    tg_backend *backend = sim->mirror.backend;
    Quad batch[SHOTS_A_WRITE * FLYING_SHOT_QUADS];
    size_t kept = 0;
    size_t sent = 0;
    size_t held = 0;
    for (size_t i = 0; i < sim->flying.count; i++) {
        const tg_flying_shot *flying = &sim->flying.items[i];
        if (lands_now(sim, flying)) {
            memcpy(batch + held, flying->quads, sizeof flying->quads);
            held += FLYING_SHOT_QUADS;
        } else {
            sim->flying.items[kept++] = *flying;
        }
        if (held == TG_COUNT_OF(batch) || (held && i + 1 == sim->flying.count)) {
            backend->calls->write(backend, TG_BUFFER_commands, sent, held, batch);
            sent += held;
            held = 0;
        }
    }
    sim->flying.count = kept;
}

static size_t most_hits(const throng_sim *sim, size_t npcs, size_t landings) {
    const uint64_t all = (uint64_t)(npcs + landings) * npcs;
    const size_t granted = SPLASH_HITS + HITS_AN_NPC * npcs;
    return npcs + landings +
           (sim->model.fsm.program.splashes ? (size_t)(all < granted ? all : granted) : 0);
}

throng_status tg_sim_land_shots(throng_sim *sim, throng_error *error) {
    tg_mirror *mirror = &sim->mirror;
    tg_backend *backend = mirror->backend;
    if (!(mirror->params.features & FEATURE_STRIKES)) {
        return THRONG_OK;
    }
    TG_TRY(take_due_shots(sim, error));
    size_t landings = 0;
    for (size_t i = 0; i < sim->flying.count; i++) {
        landings += lands_now(sim, &sim->flying.items[i]);
    }
    const size_t slots = mirror->roster.capacity;
    const size_t hit_quads = Hit_quads * most_hits(sim, slots, roomy(landings)) + 1;
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_commands, roomy(landings) * FLYING_SHOT_QUADS,
                                   error));
    TG_TRY(backend->calls->reserve(backend, TG_BUFFER_reports,
                                   tg_report_quads(mirror, slots) + hit_quads, error));
    send_landings(sim);
    mirror->params.landing_count = (int32_t)landings;
    mirror->params.hit_room = (int32_t)most_hits(sim, mirror->roster.present, landings);
    return THRONG_OK;
}

static bool list_shots(throng_sim *sim, const tg_flying_shots *shots) {
    for (size_t i = 0; i < shots->count; i++) {
        const Shot shot = shots->items[i].shot;
        const throng_vec from = tg_vec_of((tg_point){shot.from_x, shot.from_y, shot.from_z});
        const throng_vec to = tg_vec_of(TG_POINT_OF(shot));
        const double flown = ((double)sim->mirror.tick - shot.fired) / (shot.lands - shot.fired);
        const throng_vec position = {from.x + flown * (to.x - from.x),
                                     from.y + flown * (to.y - from.y),
                                     from.z + flown * (to.z - from.z)};
        const throng_shot listed = {(uint32_t)shot.id,
                                    (uint32_t)shot.group,
                                    (uint32_t)shot.state,
                                    (uint32_t)shot.fired,
                                    (uint32_t)shot.lands,
                                    from,
                                    to,
                                    position};
        if (!TG_PUSH(sim->inbox.shots, listed)) {
            return false;
        }
    }
    return true;
}

throng_status throng_sim_shots(throng_sim *sim, throng_timing timing, const throng_shot **shots,
                               size_t *count, throng_error *error) {
    TG_REQUIRE(sim);
    TG_REQUIRE(shots);
    TG_REQUIRE(count);
    TG_TRY(tg_sim_enter(sim, error));
    const uint32_t tick = sim->mirror.tick;
    if (timing == THRONG_NOW) {
        TG_TRY(tg_sim_leave(sim, tg_inbox_fetch_pending(&sim->inbox, error)));
    }
    sim->inbox.shots.count = 0;
    bool listed = list_shots(sim, &sim->flying);
    for (uint32_t age = TG_DELAY; timing == THRONG_NOW && age-- > 0;) {
        listed = listed && (age >= tick ||
                            list_shots(sim, &sim->inbox.received[(tick - age) % TG_COPIES].shots));
    }
    *shots = sim->inbox.shots.items;
    *count = sim->inbox.shots.count;
    return listed ? THRONG_OK : TG_FAIL_MEMORY(error, "shots");
}
