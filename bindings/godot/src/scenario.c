/* From the node's properties to a simulation, or to the warnings that the editor shows. */
#include "node.h"

throng_status parse_scenario(request *call, throng_scenario **scenario) {
    const char *path = gd_text(call->pool, get_property(call, PROPERTY_SCENARIO));
    if (!*path) {
        return FAIL(call, "`scenario` is empty; choose a scenario file");
    }
    const gd_value *overrides = get_property(call, PROPERTY_OVERRIDES);
    const gd_value *bytes = NULL;
    TRY(read_file(call, path, &bytes));
    return throng_scenario_parse(gd_items(bytes), gd_size(bytes), path,
                                 gd_texts(call->pool, overrides), gd_size(overrides), scenario,
                                 call->error);
}

/* Names files as the project does, and gives the line of the scenario. */
static void explain(request *call, const throng_scenario *scenario, const char *folder) {
    gd_pool *pool = call->pool;
    throng_scenario_locate(scenario, call->error);
    if (folder) {
        const throng_status status = call->error->status;
        describe_error(call,
                       gd_text(pool, GD_CALL(pool, gd_string(pool, call->error->message), "replace",
                                             gd_string(pool, folder), gd_string(pool, "res://"))));
        call->error->status = status;
    }
}

typedef throng_status def_user(request *call, const throng_sim_def *def, void *context);

/* Gives `use` the scenario's definition, with the walls of the scene and files that it can open. */
static throng_status with_def(request *call, const space *units, def_user *use, void *context) {
    throng_scenario *scenario = NULL;
    TRY(parse_scenario(call, &scenario));
    throng_sim_def def = *throng_scenario_def(scenario);
    throng_world_def world = *def.world;
    def.world = &world;
    const char *folder = NULL;
    throng_status status = unpack_files(call, &world, &folder);
    if (status == THRONG_OK) {
        status = add_walls(call, units, &world);
    }
    if (status == THRONG_OK) {
        status = use(call, &def, context);
    }
    if (status != THRONG_OK) {
        explain(call, scenario, folder);
    }
    throng_scenario_destroy(scenario);
    return status;
}

static throng_status create(request *call, const throng_sim_def *def, void *sim) {
    throng_options options;
    TRY(read_options(call, &options));
    return throng_sim_create(def, &options, sim, call->error);
}

throng_status create_sim(request *call, const space *units, throng_sim **sim) {
    return with_def(call, units, create, sim);
}

/* The editor asks often, so this spawns no NPC. */
static throng_status check(request *call, const throng_sim_def *def, void *context) {
    (void)context;
    throng_world *world = NULL;
    TRY(throng_world_create(def->world, &world, call->error));
    throng_world_destroy(world);
    return check_meshes(call, def);
}

gd_value *find_warnings(request *call) {
    gd_value *warnings = gd_empty(call->pool, GD(PACKED_STRING_ARRAY));
    space units;
    if (read_space(call, &units) != THRONG_OK || with_def(call, &units, check, NULL) != THRONG_OK) {
        GD_CALL(call->pool, warnings, "append", gd_string(call->pool, call->error->message));
    }
    return warnings;
}
