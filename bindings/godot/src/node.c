/* The node's life in the scene tree, and the starting and stopping of its simulation. */
#include <stdlib.h>

#include "node.h"

enum {
    NOTIFICATION_POSTINITIALIZE = 0,
    NOTIFICATION_CHILD_ORDER_CHANGED = 24,
    NOTIFICATION_INTERNAL_PROCESS = 25,
    NOTIFICATION_POST_ENTER_TREE = 27,
    NOTIFICATION_APPLICATION_FOCUS_IN = 2016,
    NOTIFICATION_EDITOR_POST_SAVE = 9002
};

gd_value *node_object(const request *call) {
    return gd_object(call->pool, call->node->object);
}

static void release_sim(request *call) {
    sim_node *node = call->node;
    release_meshes(call);
    for (size_t i = 0; i < CHECKPOINT_SLOTS; i++) {
        throng_checkpoint_destroy(node->checkpoints[i]);
        node->checkpoints[i] = NULL;
    }
    throng_sim_destroy(node->sim);
    call->sim = node->sim = NULL;
    node->timeline++;
}

static void set_processing(request *call, bool is_on) {
    GD_CALL(call->pool, node_object(call), "set_process_internal", gd_bool(call->pool, is_on));
}

static throng_status stop(request *call) {
    release_sim(call);
    set_processing(call, false);
    return THRONG_OK;
}

/* Puts a simulation in place of any other. It owns that even if it fails. */
static throng_status adopt(request *call, throng_sim *sim, const space *units) {
    sim_node *node = call->node;
    release_sim(call);
    call->sim = node->sim = sim;
    node->space = *units;
    node->owed = 0;
    node->has_ended = throng_sim_ended(sim);
    const throng_status status = create_meshes(call);
    if (status != THRONG_OK) {
        release_sim(call);
    }
    set_processing(call, status == THRONG_OK);
    return status;
}

static throng_status start(request *call) {
    space units;
    throng_sim *sim = NULL;
    TRY(read_space(call, &units));
    TRY(create_sim(call, &units, &sim));
    return adopt(call, sim, &units);
}

static throng_status load_bytes(request *call) {
    space units;
    throng_options options;
    throng_sim *sim = NULL;
    const size_t size = gd_size(call->arguments[0]);
    TRY(read_space(call, &units));
    TRY(read_options(call, &options));
    TRY(throng_sim_load_bytes(size ? gd_items(call->arguments[0]) : "", size, &options, &sim,
                              call->error));
    return adopt(call, sim, &units);
}

static throng_status is_running(request *call) {
    call->result = gd_bool(call->pool, call->sim != NULL);
    return THRONG_OK;
}

static throng_status get_error(request *call) {
    call->result = gd_string(call->pool, call->node->last_error.message);
    return THRONG_OK;
}

static throng_status check(request *call) {
    call->result = find_warnings(call);
    return THRONG_OK;
}

const method_row NODE_METHODS[] = {
    {"start() -> Error", start,
     "Starts the [member scenario] from its first tick. If that cannot be read, any simulation "
     "that was running goes on."},
    {"stop()", stop, "Frees the simulation, and empties its meshes."},
    {"is_running() -> bool", is_running, "Whether there is a simulation, paused or not."},
    {"load_bytes(bytes: PackedByteArray) -> Error", load_bytes,
     "Starts from a snapshot, of [method save_bytes] or of the command line. It needs no "
     "[member scenario]."},
    {"get_error() -> String", get_error, "The cause of the latest failure."},
    {"check() -> PackedStringArray", check,
     "What is wrong with the scenario, its files, the walls or the children, as the editor shows "
     "it beside the node. It starts nothing."},
    {0}};

static bool is_in_editor(gd_pool *pool) {
    return gd_number(GD_ASK(pool, gd_singleton(pool, "Engine"), "is_editor_hint")) != 0;
}

/* This comes before the ready of the node's own script, and after that of its children. */
static void enter_tree(request *call) {
    const bool is_due = !call->node->has_entered && !call->sim && !is_in_editor(call->pool) &&
                        property_number(call, PROPERTY_AUTOSTART) != 0 &&
                        *gd_text(call->pool, get_property(call, PROPERTY_SCENARIO));
    call->node->has_entered = true;
    if (is_due && start(call) != THRONG_OK) {
        report_error(call, "start");
    }
}

static void process(request *call) {
    if (!call->sim || property_number(call, PROPERTY_PAUSED) != 0) {
        return;
    }
    const double delta = gd_number(GD_ASK(call->pool, node_object(call), "get_process_delta_time"));
    if (advance_by(call, delta * property_number(call, PROPERTY_SPEED_SCALE)) != THRONG_OK) {
        report_error(call, "advance");
        /* Or else the same error would come in every frame. */
        if (call->node) {
            set_property(call, PROPERTY_PAUSED, gd_bool(call->pool, true));
        }
    }
}

static void notify(void *node, int32_t what, GDExtensionBool is_reversed) {
    (void)is_reversed;
    request call = NEW_REQUEST(node);
    if (what == NOTIFICATION_POST_ENTER_TREE) {
        enter_tree(&call);
    } else if (what == NOTIFICATION_INTERNAL_PROCESS) {
        process(&call);
    } else if (what == NOTIFICATION_CHILD_ORDER_CHANGED ||
               what == NOTIFICATION_APPLICATION_FOCUS_IN || what == NOTIFICATION_EDITOR_POST_SAVE) {
        /* The children may have changed; or the scenario, here or in another program. */
        GD_ASK(call.pool, node_object(&call), "update_configuration_warnings");
    }
    gd_drain(call.pool);
}

static GDExtensionObjectPtr create(void *class_data, GDExtensionBool should_notify) {
    (void)class_data;
    sim_node *node = gd_resize(NULL, 1, sizeof *node);
    *node = (sim_node){0};
    request call = NEW_REQUEST(node);
    gd_pool *pool = call.pool;
    node->object = godot.classdb_construct_object2(gd_native_name(pool, "Node"));
    reset_properties(&call);
    godot.object_set_instance(node->object, gd_native_name(pool, CLASS_NAME), node);
    /* Before scripts, so that a camera that follows an NPC is not a frame behind its mesh. */
    GD_CALL(pool, node_object(&call), "set_process_priority", gd_int(pool, -1));
    if (should_notify) {
        GD_CALL(pool, node_object(&call), "notification",
                gd_int(pool, NOTIFICATION_POSTINITIALIZE));
    }
    gd_drain(pool);
    return node->object;
}

static void destroy(void *class_data, void *node) {
    (void)class_data;
    request call = NEW_REQUEST(node);
    release_sim(&call);
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        gd_assign(&call.node->properties[i], NULL);
    }
    gd_drain(call.pool);
    free(node);
}

/* The one virtual method that it overrides. Any pointer but NULL says so. */
static void *find_virtual(void *class_data, GDExtensionConstStringNamePtr name, uint32_t hash) {
    (void)class_data;
    (void)hash;
    gd_pool pool = {0};
    const bool is_ours = strcmp(gd_text(&pool, gd_from(&pool, GD(STRING_NAME), name)),
                                "_get_configuration_warnings") == 0;
    gd_drain(&pool);
    return is_ours ? &godot : NULL;
}

static void call_virtual(void *node, GDExtensionConstStringNamePtr name, void *data,
                         const GDExtensionConstTypePtr *arguments, GDExtensionTypePtr result) {
    (void)name;
    (void)data;
    (void)arguments;
    request call = NEW_REQUEST(node);
    gd_assign_native(result, GD(PACKED_STRING_ARRAY), find_warnings(&call));
    gd_drain(call.pool);
}

GDExtensionClassCreationInfo5 node_callbacks(void) {
    return (GDExtensionClassCreationInfo5){.notification_func = notify,
                                           .create_instance_func = create,
                                           .free_instance_func = destroy,
                                           .get_virtual_call_data_func = find_virtual,
                                           .call_virtual_with_data_func = call_virtual};
}
