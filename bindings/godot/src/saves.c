/* Snapshots, checkpoints, and behaviour that is changed while it runs. */
#include "node.h"

static throng_status save_bytes(request *call) {
    void *bytes = NULL;
    size_t size = 0;
    TRY(throng_sim_save_bytes(call->sim, &bytes, &size, call->error));
    gd_value *array = gd_packed(call->pool, GD(PACKED_BYTE_ARRAY), size);
    memcpy(gd_items_to_write(array), bytes, size);
    throng_bytes_free(bytes);
    call->result = array;
    return THRONG_OK;
}

static throng_status to_slot(request *call, throng_checkpoint ***slot) {
    const double index = gd_number(call->arguments[0]);
    if (index < 0 || index >= CHECKPOINT_SLOTS) {
        return FAIL(call, "`slot` must be from 0 to %d, and is %.0f", CHECKPOINT_SLOTS - 1, index);
    }
    *slot = &call->node->checkpoints[(size_t)index];
    return THRONG_OK;
}

static throng_status checkpoint(request *call) {
    throng_checkpoint **slot = NULL;
    throng_checkpoint *made = NULL;
    TRY(to_slot(call, &slot));
    TRY(throng_sim_checkpoint(call->sim, &made, call->error));
    throng_checkpoint_destroy(*slot);
    *slot = made;
    return THRONG_OK;
}

static throng_status restore(request *call) {
    throng_checkpoint **slot = NULL;
    TRY(to_slot(call, &slot));
    if (!*slot) {
        return FAIL(call, "slot %.0f has no checkpoint", gd_number(call->arguments[0]));
    }
    TRY(throng_sim_restore(call->sim, *slot, call->error));
    call->node->timeline++;
    call->node->has_ended = throng_sim_ended(call->sim);
    outdate_meshes(call->node, true);
    return THRONG_OK;
}

static throng_status reload_states(request *call) {
    throng_scenario *scenario = NULL;
    TRY(parse_scenario(call, &scenario));
    const throng_sim_def *def = throng_scenario_def(scenario);
    const throng_status status =
        throng_sim_replace_states(call->sim, def->kinds, def->kind_count, call->error);
    if (status == THRONG_OK) {
        outdate_meshes(call->node, false);
    } else {
        throng_scenario_locate(scenario, call->error);
    }
    throng_scenario_destroy(scenario);
    return status;
}

const method_row SAVE_METHODS[] = {
    {"save_bytes() -> PackedByteArray", save_bytes,
     "The whole simulation, its world included, for [method load_bytes]."},
    {"checkpoint(slot: int) -> Error", checkpoint,
     "Keeps a copy of the simulation in memory, in a slot from 0 to 255, until it stops. It is "
     "much faster than [method save_bytes], and suits rollback."},
    {"restore(slot: int) -> Error", restore,
     "Goes on from a [method checkpoint], bit for bit. Every checkpoint stays good."},
    {"reload_states() -> Error", reload_states,
     "Takes the states and transitions of every kind from the [member scenario] as it is now, "
     "without starting again. An NPC stays in the state of the same name."},
    {0}};
