/* Ticks, and the time between them. */
#include <inttypes.h>
#include <math.h>

#include "node.h"

static throng_status announce(request *call) {
    TRY(emit_reports(call));
    if (call->sim) {
        emit(call, "stepped", gd_int(call->pool, throng_sim_tick(call->sim)));
    }
    if (call->sim && throng_sim_ended(call->sim) && !call->node->has_ended) {
        call->node->has_ended = true;
        emit(call, "ended", NULL);
    }
    return THRONG_OK;
}

static throng_status step(request *call) {
    if (call->node->is_stepping) {
        return FAIL(call, "a signal's handler cannot take a tick; use call_deferred()");
    }
    TRY(throng_sim_step(call->sim, call->error));
    outdate_meshes(call->node, false);
    call->node->is_stepping = true;
    const throng_status status = announce(call);
    if (call->node) {
        call->node->is_stepping = false;
    }
    return status;
}

throng_status advance_by(request *call, double seconds) {
    if (!(seconds >= 0 && isfinite(seconds))) {
        return FAIL(call, "the time to advance by must be 0 or more, and is %g", seconds);
    }
    const double most = fmax(1, property_number(call, PROPERTY_MAX_TICKS_PER_FRAME));
    const double owed = call->node->owed + seconds * throng_sim_get_def(call->sim)->tick_rate;
    const uint32_t ticks = (uint32_t)fmin(fmin(owed, most), UINT32_MAX);
    call->node->owed = isfinite(owed) ? owed - floor(owed) : 0;
    for (uint32_t i = 0; i < ticks && call->sim && !call->node->has_ended; i++) {
        TRY(step(call));
    }
    return call->sim ? fill_meshes(call, call->node->has_ended ? 1 : call->node->owed) : THRONG_OK;
}

static throng_status advance(request *call) {
    return advance_by(call, gd_number(call->arguments[0]));
}

static throng_status get_tick(request *call) {
    call->result = gd_int(call->pool, throng_sim_tick(call->sim));
    return THRONG_OK;
}

static throng_status get_tick_rate(request *call) {
    call->result = gd_int(call->pool, throng_sim_get_def(call->sim)->tick_rate);
    return THRONG_OK;
}

static throng_status has_ended(request *call) {
    call->result = gd_bool(call->pool, throng_sim_ended(call->sim));
    return THRONG_OK;
}

static throng_status get_hash(request *call) {
    uint64_t hash = 0;
    TRY(throng_sim_hash(call->sim, &hash, call->error));
    call->result = gd_string(call->pool, gd_format(call->pool, "%016" PRIx64, hash));
    return THRONG_OK;
}

const method_row CLOCK_METHODS[] = {
    {"step() -> Error", step,
     "Takes one tick, and emits its signals. It fills no mesh: see [method update_meshes]."},
    {"advance(seconds: float) -> Error", advance,
     "Takes the ticks that are due after this much simulated time, and fills the meshes. The node "
     "calls it in each frame, unless it is [member paused]."},
    {"get_tick() -> int", get_tick, "The number of ticks taken."},
    {"get_tick_rate() -> int", get_tick_rate, "Ticks in a second, as the scenario gives them."},
    {"has_ended() -> bool", has_ended,
     "Whether the signal that the scenario's [code]until[/code] names has been raised."},
    {"get_hash() -> String", get_hash,
     "A hash of the whole state, as [code]throng run[/code] prints it. Players in lockstep compare "
     "it to detect a desync."},
    {0}};
