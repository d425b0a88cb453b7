/* Reading NPCs back. */
#include "node.h"

/* Those of the group that an argument names, or all. */
static throng_status give_ids(request *call, const throng_npc *npcs, size_t count,
                              size_t argument) {
    uint32_t group = THRONG_NOBODY;
    if (*text_at(call, argument)) {
        TRY(to_group(call, text_at(call, argument), &group));
    }
    gd_value *array = gd_packed(call->pool, GD(PACKED_INT32_ARRAY), count);
    uint32_t *ids = gd_items_to_write(array);
    int64_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (group == THRONG_NOBODY || npcs[i].group == group) {
            ids[kept++] = npcs[i].id;
        }
    }
    GD_CALL(call->pool, array, "resize", gd_int(call->pool, kept));
    call->result = array;
    return THRONG_OK;
}

static throng_status get_ids(request *call) {
    const throng_npc *npcs = NULL;
    size_t count = 0;
    TRY(throng_sim_read_npcs(call->sim, &npcs, &count, call->error));
    return give_ids(call, npcs, count, 0);
}

static throng_status get_ids_near(request *call) {
    throng_frame *frame = NULL;
    throng_circle circle;
    const throng_npc *npcs = NULL;
    size_t count = 0;
    TRY(to_circle(call, call->arguments[0], call->arguments[1], &circle));
    TRY(frame_now(call, &frame));
    TRY(throng_frame_near(frame, circle, &npcs, &count, call->error));
    return give_ids(call, npcs, count, 2);
}

/* `x` is the first of three fields that follow each other. */
static throng_status give_vectors(request *call, throng_field x, measure as) {
    const id_list list = ids_at(call, 0);
    throng_vec *vecs = gd_scratch(call->pool, list.count + 1, sizeof *vecs);
    const throng_column columns[] = {{x, THRONG_DOUBLE, NULL, &vecs->x, sizeof *vecs},
                                     {x + 1, THRONG_DOUBLE, NULL, &vecs->y, sizeof *vecs},
                                     {x + 2, THRONG_DOUBLE, NULL, &vecs->z, sizeof *vecs}};
    throng_frame *frame = NULL;
    TRY(frame_now(call, &frame));
    TRY(throng_frame_columns(frame, list.ids, list.count, columns, GD_COUNT_OF(columns),
                             call->error));
    call->result = from_vecs(call, vecs, list.count, as);
    return THRONG_OK;
}

static throng_status get_positions(request *call) {
    return give_vectors(call, THRONG_FIELD_X, AS_POINT);
}

static throng_status get_velocities(request *call) {
    return give_vectors(call, THRONG_FIELD_VX, AS_VELOCITY);
}

static throng_status get_values(request *call) {
    const id_list list = ids_at(call, 0);
    gd_value *values = gd_packed(call->pool, GD(PACKED_FLOAT64_ARRAY), list.count);
    throng_frame *frame = NULL;
    throng_column column;
    TRY(to_column(call, text_at(call, 1), &column));
    column.type = THRONG_DOUBLE;
    column.first = gd_items_to_write(values);
    call->result = values;
    TRY(frame_now(call, &frame));
    return throng_frame_columns(frame, list.ids, list.count, &column, 1, call->error);
}

static throng_status find_npc(request *call, throng_npc *npc) {
    uint32_t id;
    throng_frame *frame = NULL;
    TRY(to_whole(call, call->arguments[0], "id", &id));
    TRY(frame_now(call, &frame));
    return throng_frame_npc(frame, id, npc, call->error);
}

static throng_status has_npc(request *call) {
    throng_npc npc;
    call->result = gd_bool(call->pool, find_npc(call, &npc) == THRONG_OK);
    return THRONG_OK;
}

static throng_status get_npc(request *call) {
    gd_pool *pool = call->pool;
    throng_npc npc;
    TRY(find_npc(call, &npc));
    gd_value *fields = gd_empty(pool, GD(DICTIONARY));
    gd_put(pool, fields, "group",
           gd_string(pool, throng_sim_get_def(call->sim)->groups[npc.group].name));
    gd_put(pool, fields, "state",
           gd_string(pool, kind_of(call->sim, npc.group)->states[npc.state].name));
    gd_put(pool, fields, "position", from_vec(call, npc.position, AS_POINT));
    gd_put(pool, fields, "velocity", from_vec(call, npc.velocity, AS_VELOCITY));
    gd_put(pool, fields, "health", gd_float(pool, npc.health));
    gd_put(pool, fields, "heading", gd_float(pool, npc.heading));
    gd_put(pool, fields, "arrived", gd_bool(pool, npc.arrived));
    gd_put(pool, fields, "ordered", gd_bool(pool, npc.ordered));
    gd_put(pool, fields, "cut_off", gd_bool(pool, npc.cut_off));
    gd_put(pool, fields, "on_link", gd_bool(pool, npc.on_link));
    call->result = fields;
    return THRONG_OK;
}

static throng_status get_drawn_position(request *call) {
    throng_npc npc;
    TRY(find_npc(call, &npc));
    const double back = (1 - call->node->weight) / throng_sim_get_def(call->sim)->tick_rate;
    const throng_vec drawn = {npc.position.x - npc.velocity.x * back,
                              npc.position.y - npc.velocity.y * back,
                              npc.position.z - npc.velocity.z * back};
    call->result = from_vec(call, drawn, AS_POINT);
    return THRONG_OK;
}

static throng_status get_orders(request *call) {
    uint32_t id;
    size_t count = 0;
    TRY(to_whole(call, call->arguments[0], "id", &id));
    TRY(throng_sim_orders(call->sim, id, NULL, 0, &count, call->error));
    throng_vec *points = gd_scratch(call->pool, count, sizeof *points);
    TRY(throng_sim_orders(call->sim, id, points, count, &count, call->error));
    call->result = from_vecs(call, points, count, AS_POINT);
    return THRONG_OK;
}

const method_row NPC_METHODS[] = {
    {"get_ids(group: String?) -> PackedInt32Array", get_ids,
     "The ids of a group, or of all NPCs, in order. Wrecks are among them."},
    {"get_ids_near(center: Variant, radius: float, group: String?) -> PackedInt32Array",
     get_ids_near, "Those of [method get_ids] whose centres are within a circle."},
    {"get_positions(ids: PackedInt32Array) -> Variant", get_positions,
     "Where NPCs are at the last tick, as a packed array of vectors."},
    {"get_velocities(ids: PackedInt32Array) -> Variant", get_velocities,
     "The velocities of NPCs in the last tick, as a packed array of vectors."},
    {"get_values(ids: PackedInt32Array, field: String) -> PackedFloat64Array", get_values,
     "One field of many NPCs: [code]id[/code], [code]group[/code], [code]state[/code], "
     "[code]health[/code], [code]heading[/code], [code]arrived[/code], [code]ordered[/code], "
     "[code]cut_off[/code], [code]on_link[/code], or [code]var.NAME[/code], which is NaN where the "
     "kind lacks it. Groups and states are indices into [method get_group_names] and "
     "[method get_state_names]."},
    {"has_npc(id: int) -> bool", has_npc, "Whether an NPC is present."},
    {"get_npc(id: int) -> Dictionary", get_npc,
     "One NPC: its [code]group[/code] and [code]state[/code] by name, and its "
     "[code]position[/code], [code]velocity[/code], [code]health[/code], [code]heading[/code], "
     "[code]arrived[/code], [code]ordered[/code], [code]cut_off[/code] and [code]on_link[/code]."},
    {"get_drawn_position(id: int) -> Variant", get_drawn_position,
     "Where an NPC is drawn in this frame, between two ticks. Put a camera or a node there."},
    {"get_orders(id: int) -> Variant", get_orders,
     "The points that an NPC's orders lead to, from the present one on."},
    {0}};
