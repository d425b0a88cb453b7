#include "node.h"

#define AT_START " It is read by [method start]."

const property_row PROPERTIES[PROPERTY_COUNT] = {
    [PROPERTY_SCENARIO] = {"scenario", GD(STRING), HINT_FILE_PATH, "*.yaml,*.yml,*.json", 0,
                           "The scenario file. To export it and the maps that it names, add them "
                           "to the preset's filter for files that are not resources." AT_START},
    [PROPERTY_OVERRIDES] = {"overrides", GD(PACKED_STRING_ARRAY), HINT_NONE, "", 0,
                            "Changes to the scenario, each such as "
                            "[code]groups.horde.count=5000[/code]." AT_START},
    [PROPERTY_WALLS] = {"walls", GD(NODE_PATH), HINT_NODE_TYPES, "TileMapLayer,GridMap", 0,
                        "A [TileMapLayer] or a [GridMap] whose tiles are added to the scenario's "
                        "walls. If a [TileSet] has physics layers, only tiles with a collision "
                        "polygon count. In a flat world, only the level of a [GridMap] that stands "
                        "on the ground counts." AT_START},
    [PROPERTY_SPACE] = {"space", GD(INT), HINT_ENUM, "2D,3D", 0,
                        "0 for 2D, and 1 for 3D, where a flat world lies in the plane of X and "
                        "Z." AT_START},
    [PROPERTY_CELL_SIZE] = {"cell_size", GD(FLOAT), HINT_RANGE, "0.001,256,0.001,or_greater", 16,
                            "The side of one of the scenario's cells: pixels in 2D, and metres in "
                            "3D." AT_START},
    [PROPERTY_ORIGIN] = {"origin", GD(VECTOR3), HINT_NONE, "", 0,
                         "The global position of the corner of cell (0, 0). In 2D, Z is "
                         "ignored." AT_START},
    [PROPERTY_THREADS] = {"threads", GD(INT), HINT_RANGE, "0,64,1,or_greater", 0,
                          "How many threads share a tick; 0 for one on each core. It changes no "
                          "result." AT_START},
    [PROPERTY_AUTOSTART] = {"autostart", GD(BOOL), HINT_NONE, "", 1,
                            "Whether to [method start] just before the node is ready, if it has a "
                            "[member scenario]."},
    [PROPERTY_PAUSED] = {"paused", GD(BOOL), HINT_NONE, "", 0,
                         "While this is set, frames take no ticks and fill no meshes. "
                         "[method step] and [method advance] still do."},
    [PROPERTY_SPEED_SCALE] = {"speed_scale", GD(FLOAT), HINT_RANGE, "0,8,0.01,or_greater", 1,
                              "Simulated seconds in each second of the game."},
    [PROPERTY_MAX_TICKS_PER_FRAME] = {"max_ticks_per_frame", GD(INT), HINT_RANGE,
                                      "1,16,1,or_greater", 4,
                                      "The most ticks that one [method advance] takes. Past that "
                                      "the simulation slows, so that the game does not stall."},
    [PROPERTY_CUSTOM_DATA] =
        {"custom_data", GD(PACKED_STRING_ARRAY), HINT_NONE, "", 0,
         "Up to four fields of [method get_values], which shaders read as "
         "[code]INSTANCE_CUSTOM[/code]. With none, they are [code]state[/code] "
         "and [code]health[/code]." AT_START},
    [PROPERTY_ROTATE_MESHES] = {"rotate_meshes", GD(BOOL), HINT_NONE, "", 1,
                                "Whether instances turn to their headings: +X in 2D, and "
                                "[constant Vector3.MODEL_FRONT] in 3D."}};

void reset_properties(request *call) {
    for (size_t i = 0; i < PROPERTY_COUNT; i++) {
        const property_row *row = &PROPERTIES[i];
        gd_assign(&call->node->properties[i],
                  row->start != 0
                      ? gd_convert(call->pool, gd_float(call->pool, row->start), row->type)
                      : gd_empty(call->pool, row->type));
    }
}

/* A Variant shares its packed array with its copies, which a script could then change. */
static const gd_value *own_copy(gd_pool *pool, const gd_value *value) {
    return gd_from(pool, gd_type_of(value), gd_native(value));
}

void set_property(request *call, property_index index, const gd_value *value) {
    gd_assign(&call->node->properties[index], own_copy(call->pool, value));
    GD_ASK(call->pool, node_object(call), "update_configuration_warnings");
}

const gd_value *get_property(const request *call, property_index index) {
    return own_copy(call->pool, &call->node->properties[index]);
}

double property_number(const request *call, property_index index) {
    return gd_number(&call->node->properties[index]);
}

throng_status read_options(request *call, throng_options *options) {
    *options = throng_default_options();
    return to_whole(call, get_property(call, PROPERTY_THREADS), "threads", &options->threads);
}
