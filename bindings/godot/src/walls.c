/* The tiles of a TileMapLayer or a GridMap, as rects of whole cells. */
#include <math.h>

#include "node.h"

/* The tiles of either, as boxes in a grid. */
typedef struct tile_grid {
    const gd_value *node;
    const space *units;
    float size[3];     /* of a tile */
    float basis[3][3]; /* by rows, from the node's own space to the global one */
    float position[3];
    int physics_layers;
} tile_grid;

static const gd_value *transform_of(request *call, const gd_value *node) {
    const bool is_in_tree = gd_number(GD_ASK(call->pool, node, "is_inside_tree")) != 0;
    return GD_ASK(call->pool, node, is_in_tree ? "get_global_transform" : "get_transform");
}

static throng_status open_tile_map(request *call, tile_grid *grid) {
    enum {
        TILE_SHAPE_SQUARE = 0
    };
    gd_pool *pool = call->pool;
    const gd_value *set = GD_ASK(pool, grid->node, "get_tile_set");
    if (!gd_is_a(pool, set, "TileSet")) {
        return FAIL(call, "the TileMapLayer of `walls` has no TileSet");
    }
    if (gd_number(GD_ASK(pool, set, "get_tile_shape")) != TILE_SHAPE_SQUARE) {
        return FAIL(call, "the TileSet of `walls` must have square tiles");
    }
    const int32_t *size = gd_native(GD_ASK(pool, set, "get_tile_size"));
    const float(*columns)[2] = (const float(*)[2])gd_native(transform_of(call, grid->node));
    for (size_t axis = 0; axis < 2; axis++) {
        grid->size[axis] = (float)size[axis];
        grid->basis[axis][0] = columns[0][axis];
        grid->basis[axis][1] = columns[1][axis];
        grid->position[axis] = columns[2][axis];
    }
    grid->physics_layers = (int)gd_number(GD_ASK(pool, set, "get_physics_layers_count"));
    return THRONG_OK;
}

static void open_grid_map(request *call, tile_grid *grid) {
    const float *transform = gd_native(transform_of(call, grid->node));
    memcpy(grid->size, gd_native(GD_ASK(call->pool, grid->node, "get_cell_size")),
           sizeof grid->size);
    memcpy(grid->basis, transform, sizeof grid->basis);
    memcpy(grid->position, transform + 9, sizeof grid->position);
}

static bool is_solid(gd_pool *pool, const tile_grid *grid, const gd_value *tile) {
    if (grid->physics_layers == 0) {
        return true;
    }
    const gd_value *data = GD_CALL(pool, grid->node, "get_cell_tile_data", tile);
    for (int layer = 0; layer < grid->physics_layers && gd_is_a(pool, data, "TileData"); layer++) {
        if (gd_number(GD_CALL(pool, data, "get_collision_polygons_count", gd_int(pool, layer))) >
            0) {
            return true;
        }
    }
    return false;
}

/* The cells under the bounds of a tile, however its node is moved, scaled or turned. */
static throng_rect cells_of(const tile_grid *grid, const int32_t *tile) {
    const size_t axes = grid->units->is_3d ? 3 : 2;
    float corner[3] = {0};
    float size[3] = {0};
    for (size_t row = 0; row < axes; row++) {
        corner[row] = grid->position[row];
        for (size_t axis = 0; axis < axes; axis++) {
            const float edge = grid->basis[row][axis] * grid->size[axis];
            corner[row] += edge * (float)tile[axis] + fminf(edge, 0);
            size[row] += fabsf(edge);
        }
    }
    const throng_vec from = vec_in(grid->units, corner, AS_POINT);
    const throng_vec span = vec_in(grid->units, size, AS_VELOCITY);
    return cover((throng_rect){from.x, from.y, from.z, span.x, span.y, span.z});
}

static throng_status open_grid(request *call, const gd_value *path, tile_grid *grid) {
    gd_pool *pool = call->pool;
    const char *wanted = grid->units->is_3d ? "GridMap" : "TileMapLayer";
    grid->node = GD_CALL(pool, node_object(call), "get_node_or_null", path);
    if (!gd_is_a(pool, grid->node, wanted)) {
        return FAIL(call, "`space` is %s, so `walls` must name a %s, and there is none at '%s'",
                    grid->units->is_3d ? "3D" : "2D", wanted, gd_text(pool, path));
    }
    if (!grid->units->is_3d) {
        return open_tile_map(call, grid);
    }
    open_grid_map(call, grid);
    return THRONG_OK;
}

/* That of a map is known only once it has been read. */
static throng_status find_size(request *call, const throng_world_def *def, throng_vec *size) {
    *size = (throng_vec){def->width, def->height, def->depth};
    if (def->map) {
        throng_world *world = NULL;
        TRY(throng_world_create(def, &world, call->error));
        *size = throng_world_size(world);
        throng_world_destroy(world);
    }
    return THRONG_OK;
}

/* A flat world counts as one cell high, which leaves out floors and roofs. */
static bool is_inside(throng_rect cells, throng_vec size, bool is_3d) {
    return cells.x < size.x && cells.x + cells.w > 0 && cells.y < size.y && cells.y + cells.h > 0 &&
           (!is_3d || (cells.z < fmax(size.z, 1) && cells.z + cells.d > 0));
}

throng_status add_walls(request *call, const space *units, throng_world_def *world) {
    const gd_value *path = get_property(call, PROPERTY_WALLS);
    if (!*gd_text(call->pool, path)) {
        return THRONG_OK;
    }
    if (world->depth && !units->is_3d) {
        return FAIL(call, "the scenario's world is 3D, so `walls` needs `space` to be 3D too");
    }
    tile_grid grid = {.units = units};
    throng_vec size;
    TRY(open_grid(call, path, &grid));
    TRY(find_size(call, world, &size));
    const gd_value *tiles = GD_ASK(call->pool, grid.node, "get_used_cells");
    const size_t count = gd_size(tiles);
    throng_rect *walls = gd_scratch(call->pool, world->wall_count + count, sizeof *walls);
    for (uint32_t i = 0; i < world->wall_count; i++) {
        walls[i] = world->walls[i];
    }
    for (size_t i = 0; i < count; i++) {
        gd_pool pool = {0};
        const gd_value *tile = gd_at(&pool, tiles, i);
        const throng_rect cells = cells_of(&grid, gd_native(tile));
        if (is_inside(cells, size, units->is_3d) && is_solid(&pool, &grid, tile)) {
            walls[world->wall_count++] = cells;
        }
        gd_drain(&pool);
    }
    world->walls = walls;
    return THRONG_OK;
}
