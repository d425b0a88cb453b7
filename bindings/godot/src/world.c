/* What all NPCs share: walls, costs, layers, globals and signals. */
#include <math.h>

#include "node.h"

static throng_status get_bounds(request *call) {
    const throng_vec size = throng_world_size(throng_sim_world(call->sim));
    call->result = from_rect(call, (throng_rect){0, 0, 0, size.x, size.y, size.z},
                             call->node->space.is_3d ? GD(AABB) : GD(RECT2));
    return THRONG_OK;
}

/* Of an area, or of the zone that it names. */
static throng_status to_cells(request *call, const gd_value *area, throng_rect *cells) {
    if (!gd_convert(call->pool, area, GD(STRING))) {
        TRY(to_rect(call, area, cells));
        *cells = cover(*cells);
        return THRONG_OK;
    }
    const char *name = gd_text(call->pool, area);
    const throng_world_def *world = throng_sim_get_def(call->sim)->world;
    for (uint32_t i = 0; i < world->zone_count; i++) {
        if (strcmp(world->zones[i].name, name) == 0) {
            *cells = cover(world->zones[i].rect);
            return THRONG_OK;
        }
    }
    return FAIL(call, "there is no zone '%s'", name);
}

static throng_status set_blocked(request *call) {
    throng_rect cells;
    TRY(to_cells(call, call->arguments[0], &cells));
    return throng_sim_set_blocked(call->sim, cells, gd_number(call->arguments[1]) != 0,
                                  call->error);
}

/* Any point that is far outside the world, or not a number, is in a cell outside it. */
static int32_t cell_at(double coordinate) {
    return coordinate >= 0 && coordinate < INT32_MAX ? (int32_t)coordinate : -1;
}

static throng_status is_blocked(request *call) {
    throng_vec point;
    TRY(to_vec(call, call->arguments[0], AS_POINT, &point));
    call->result = gd_bool(call->pool, throng_world_is_blocked(throng_sim_world(call->sim),
                                                               cell_at(point.x), cell_at(point.y)));
    return THRONG_OK;
}

static throng_status set_cost(request *call) {
    throng_rect cells;
    const uint32_t *groups = NULL;
    const double cost = gd_number(call->arguments[1]);
    TRY(to_cells(call, call->arguments[0], &cells));
    TRY(to_groups(call, call->arguments[2], &groups));
    return throng_sim_set_cost(call->sim, cells, cost == INFINITY ? THRONG_NEVER : cost, groups,
                               gd_size(call->arguments[2]), call->error);
}

static throng_status get_cost(request *call) {
    throng_vec point;
    uint32_t group = THRONG_NOBODY;
    TRY(to_vec(call, call->arguments[0], AS_POINT, &point));
    if (*text_at(call, 1)) {
        TRY(to_group(call, text_at(call, 1), &group));
    }
    const double cost = throng_sim_cost(call->sim, group, cell_at(point.x), cell_at(point.y));
    call->result = gd_float(call->pool, cost == THRONG_NEVER ? INFINITY : cost);
    return THRONG_OK;
}

/* Checked here, since an array of this size is made before the library sees it. */
static throng_status to_layer_cells(request *call, throng_rect *cells, size_t *count) {
    const int32_t *rect = gd_native(call->arguments[1]);
    const throng_vec size = throng_world_size(throng_sim_world(call->sim));
    *cells = (throng_rect){.x = rect[0], .y = rect[1], .w = rect[2], .h = rect[3]};
    if (cells->w < 0 || cells->h < 0 || cells->w > size.x || cells->h > size.y) {
        return FAIL(call, "`cells` is %g by %g, and the world is %g by %g", cells->w, cells->h,
                    size.x, size.y);
    }
    *count = (size_t)(cells->w * cells->h);
    return THRONG_OK;
}

static throng_status read_layer(request *call) {
    throng_rect cells;
    size_t count;
    TRY(to_layer_cells(call, &cells, &count));
    gd_value *values = gd_packed(call->pool, GD(PACKED_FLOAT64_ARRAY), count);
    call->result = values;
    return throng_sim_read_layer(call->sim, text_at(call, 0), cells, gd_items_to_write(values),
                                 call->error);
}

static throng_status write_layer(request *call) {
    throng_rect cells;
    size_t count;
    TRY(to_layer_cells(call, &cells, &count));
    TRY(check_length(call, "values", gd_size(call->arguments[2]), count));
    return throng_sim_write_layer(call->sim, text_at(call, 0), cells, gd_items(call->arguments[2]),
                                  call->error);
}

static throng_status set_layer(request *call) {
    throng_rect cells;
    size_t count;
    TRY(to_layer_cells(call, &cells, &count));
    TRY(check_length(call, "values", gd_size(call->arguments[2]), count));
    return throng_sim_set_layer(call->sim, text_at(call, 0), cells, gd_items(call->arguments[2]),
                                call->error);
}

static throng_status set_global(request *call) {
    return throng_sim_set_global(call->sim, text_at(call, 0), gd_number(call->arguments[1]),
                                 call->error);
}

static throng_status get_global(request *call) {
    throng_frame *frame = NULL;
    double value = 0;
    TRY(frame_now(call, &frame));
    TRY(throng_frame_global(frame, text_at(call, 0), &value, call->error));
    call->result = gd_float(call->pool, value);
    return THRONG_OK;
}

static throng_status set_raised(request *call) {
    return throng_sim_set_signal(call->sim, text_at(call, 0), gd_number(call->arguments[1]) != 0,
                                 call->error);
}

static throng_status is_raised(request *call) {
    call->result = gd_bool(call->pool, throng_sim_signal(call->sim, text_at(call, 0)));
    return THRONG_OK;
}

const method_row WORLD_METHODS[] = {
    {"get_bounds() -> Variant", get_bounds, "The area of the world. All outside it is wall."},
    {"set_blocked(area: Variant, blocked: bool) -> Error", set_blocked,
     "Blocks or opens the cells under an area, or under the zone of that name, in a flat world."},
    {"is_blocked(point: Variant) -> bool", is_blocked,
     "Whether a point of a flat world is in a wall."},
    {"set_cost(area: Variant, cost: float, groups: PackedStringArray?) -> Error", set_cost,
     "Makes an area, or the zone of that name, from 1 to 15 times slower for these groups, or for "
     "all. [constant @GDScript.INF] shuts it like a gate, and 0 gives it back to the scenario."},
    {"get_cost(point: Variant, group: String?) -> float", get_cost,
     "What the cell at a point now costs a group, as in [method set_cost]."},
    {"read_layer(name: String, cells: Rect2i) -> PackedFloat64Array", read_layer,
     "Cells of a layer, by rows."},
    {"write_layer(name: String, cells: Rect2i, values: PackedFloat64Array) -> Error", write_layer,
     "Rewrites cells of a living layer, by rows."},
    {"set_layer(name: String, cells: Rect2i, values: PackedByteArray) -> Error", set_layer,
     "Rewrites cells of any layer from bytes, such as those of an [Image] in "
     "[constant Image.FORMAT_L8]."},
    {"set_global(name: String, value: float) -> Error", set_global,
     "Sets one of the scenario's globals."},
    {"get_global(name: String) -> float", get_global, "One of the scenario's globals."},
    {"set_raised(name: String, raised: bool) -> Error", set_raised,
     "Raises or clears one of the scenario's signals, which its conditions read."},
    {"is_raised(name: String) -> bool", is_raised,
     "Whether one of the scenario's signals is raised."},
    {0}};
