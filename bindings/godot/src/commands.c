/* Commands to NPCs. */
#include "node.h"

static throng_status spawn(request *call) {
    uint32_t group;
    uint32_t count;
    uint32_t first;
    throng_place where;
    TRY(to_group(call, text_at(call, 0), &group));
    TRY(to_whole(call, call->arguments[1], "count", &count));
    TRY(to_place(call, call->arguments[2], &where));
    TRY(throng_sim_spawn(call->sim, group, count, where.type == THRONG_PLACE_NONE ? NULL : &where,
                         &first, call->error));
    gd_value *spawned = gd_packed(call->pool, GD(PACKED_INT32_ARRAY), count);
    uint32_t *ids = gd_items_to_write(spawned);
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = first + i;
    }
    call->result = spawned;
    return THRONG_OK;
}

static throng_status remove_npcs(request *call) {
    const id_list list = ids_at(call, 0);
    return throng_sim_remove(call->sim, list.ids, list.count, call->error);
}

static throng_status to_shape(request *call, const char *name, throng_shape *shape) {
    static const char *const SHAPES[] = {[THRONG_SHAPE_BLOCK] = "block",
                                         [THRONG_SHAPE_WEDGE] = "wedge",
                                         [THRONG_SHAPE_RING] = "ring"};
    for (size_t i = 0; i < GD_COUNT_OF(SHAPES); i++) {
        if (strcmp(name, SHAPES[i]) == 0) {
            *shape = (throng_shape)i;
            return THRONG_OK;
        }
    }
    return FAIL(call, "there is no formation '%s'; use block, wedge or ring", name);
}

static throng_status to_order(request *call, const gd_value *goal, const gd_value *dictionary,
                              throng_order_def *order) {
    enum {
        QUEUE,
        FACING,
        SHAPE,
        COLUMNS,
        SPACING
    };
    option options[] = {[QUEUE] = {"queue", GD(BOOL), NULL},
                        [FACING] = {"facing", GD(FLOAT), NULL},
                        [SHAPE] = {"formation", GD(STRING), NULL},
                        [COLUMNS] = {"columns", GD(INT), NULL},
                        [SPACING] = {"spacing", GD(FLOAT), NULL}};
    *order = throng_default_order();
    TRY(to_place(call, goal, &order->goal));
    TRY(to_options(call, dictionary, options, GD_COUNT_OF(options)));
    order->queue = options[QUEUE].value && gd_number(options[QUEUE].value) != 0;
    order->has_facing = options[FACING].value != NULL;
    order->facing = order->has_facing ? gd_number(options[FACING].value) : 0;
    if (!options[SHAPE].value && !options[COLUMNS].value && !options[SPACING].value) {
        return THRONG_OK;
    }
    throng_formation_def *formation = gd_scratch(call->pool, 1, sizeof *formation);
    *formation = throng_default_formation();
    order->formation = formation;
    if (options[SPACING].value) {
        formation->spacing = gd_number(options[SPACING].value) / call->node->space.cell;
    }
    if (options[COLUMNS].value) {
        TRY(to_whole(call, options[COLUMNS].value, "columns", &formation->columns));
    }
    return options[SHAPE].value
               ? to_shape(call, gd_text(call->pool, options[SHAPE].value), &formation->shape)
               : THRONG_OK;
}

static throng_status order(request *call) {
    const id_list list = ids_at(call, 0);
    throng_order_def def;
    TRY(to_order(call, call->arguments[1], call->arguments[2], &def));
    return throng_sim_give_order(call->sim, list.ids, list.count, &def, call->error);
}

static throng_status get_formation_slots(request *call) {
    const id_list list = ids_at(call, 0);
    throng_order_def def;
    throng_vec *slots = gd_scratch(call->pool, list.count, sizeof *slots);
    TRY(to_order(call, call->arguments[1], call->arguments[2], &def));
    TRY(throng_sim_formation_slots(call->sim, list.ids, list.count, &def, slots, call->error));
    call->result = from_vecs(call, slots, list.count, AS_POINT);
    return THRONG_OK;
}

static throng_status chase(request *call) {
    const id_list list = ids_at(call, 0);
    throng_order_def def = throng_default_order();
    def.queue = gd_number(call->arguments[2]) != 0;
    TRY(to_whole(call, call->arguments[1], "target", &def.target));
    return throng_sim_give_order(call->sim, list.ids, list.count, &def, call->error);
}

static throng_status place(request *call) {
    uint32_t id;
    throng_vec point;
    TRY(to_whole(call, call->arguments[0], "id", &id));
    TRY(to_vec(call, call->arguments[1], AS_POINT, &point));
    return throng_sim_place(call->sim, id, point, call->error);
}

static throng_status drive(request *call) {
    uint32_t id;
    throng_vec velocity;
    const bool is_driven = gd_type_of(call->arguments[1]) != GD(NIL);
    TRY(to_whole(call, call->arguments[0], "id", &id));
    if (is_driven) {
        TRY(to_vec(call, call->arguments[1], AS_VELOCITY, &velocity));
    }
    return throng_sim_drive(call->sim, id, is_driven ? &velocity : NULL, call->error);
}

static throng_status damage(request *call) {
    uint32_t id;
    TRY(to_whole(call, call->arguments[0], "id", &id));
    return throng_sim_damage(call->sim, id, gd_number(call->arguments[1]), call->error);
}

static throng_status blast(request *call) {
    throng_circle circle;
    TRY(to_circle(call, call->arguments[0], call->arguments[1], &circle));
    return throng_sim_blast(call->sim, circle, gd_number(call->arguments[2]),
                            gd_number(call->arguments[3]) / call->node->space.cell, call->error);
}

static throng_status push(request *call) {
    const id_list list = ids_at(call, 0);
    const throng_vec *velocities = NULL;
    TRY(to_vecs(call, call->arguments[1], AS_VELOCITY, &velocities));
    TRY(check_length(call, "velocities", gd_size(call->arguments[1]), list.count));
    return throng_sim_push(call->sim, list.ids, list.count, velocities, call->error);
}

static throng_status set_state(request *call) {
    const id_list list = ids_at(call, 0);
    return throng_sim_set_state(call->sim, list.ids, list.count, text_at(call, 1), call->error);
}

static throng_status set_variable(request *call) {
    const id_list list = ids_at(call, 0);
    TRY(check_length(call, "values", gd_size(call->arguments[2]), list.count));
    return throng_sim_set_variable(call->sim, text_at(call, 1), list.ids, list.count,
                                   gd_items(call->arguments[2]), call->error);
}

const method_row COMMAND_METHODS[] = {
    {"spawn(group: String, count: int, where: Variant?) -> PackedInt32Array", spawn,
     "Adds NPCs, and gives their ids. [param where] is a point, an array of points, an area, the "
     "name of a zone, or [code]null[/code] for the group's own spawn."},
    {"remove(ids: PackedInt32Array) -> Error", remove_npcs, "Removes NPCs."},
    {"order(ids: PackedInt32Array, goal: Variant, options: Dictionary?) -> Error", order,
     "Sends NPCs to a point, to a point each, to a zone or a group by name, to the nearest of an "
     "array of zones, or to [code]{random = \"zone\"}[/code]. [code]null[/code] takes their orders "
     "back. They go in states that do [code]goto[/code] or [code]patrol[/code].\n"
     "The options are [code]queue[/code], to keep their earlier orders; [code]facing[/code], their "
     "heading at the end; and [code]formation[/code] (\"block\", \"wedge\" or \"ring\"), with its "
     "[code]columns[/code] and [code]spacing[/code]."},
    {"get_formation_slots(ids: PackedInt32Array, goal: Variant, options: Dictionary) -> Variant",
     get_formation_slots,
     "The points that [method order] would give a formation, for a preview. The options must have "
     "a [code]facing[/code]."},
    {"chase(ids: PackedInt32Array, target: int, queue: bool?) -> Error", chase,
     "Orders NPCs to go after another, and to fire at it whenever it is in view."},
    {"place(id: int, point: Variant) -> Error", place,
     "Puts an NPC at a point, or at the nearest free place to it."},
    {"drive(id: int, velocity: Variant) -> Error", drive,
     "Hands a body to the player: it keeps to this velocity, up to its kind's speed, until the "
     "next call. Walls and other bodies still stop it. [code]null[/code] hands it back."},
    {"damage(id: int, amount: float) -> Error", damage,
     "Takes health from an NPC. A negative amount heals the living."},
    {"blast(center: Variant, radius: float, damage: float, push: float?) -> Error", blast,
     "Damages every NPC whose body reaches into the circle, and throws them outward at the speed "
     "[param push]."},
    {"push(ids: PackedInt32Array, velocities: Variant) -> Error", push,
     "Throws each NPC at its own velocity, which soon fades."},
    {"set_state(ids: PackedInt32Array, state: String) -> Error", set_state,
     "Puts NPCs in the state of this name. It emits no signal."},
    {"set_variable(ids: PackedInt32Array, name: String, values: PackedFloat64Array) -> Error",
     set_variable, "Gives each NPC its own of [param values], within the variable's bounds."},
    {0}};
