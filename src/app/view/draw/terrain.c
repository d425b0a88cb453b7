#include "app/view/draw/terrain.h"

#include "base/assert.h"
#include "throng_internal.h"

enum {
    GRID_PIXELS = 24, /* at least, between lines */
    BOX_VERTICES = 18
};

static const tg_vertex_layout BOX_LAYOUT = {
    sizeof(tg_box), {{3, GL_INT, offsetof(tg_box, low)}, {3, GL_INT, offsetof(tg_box, high)}}};

static void upload(const tg_graphics *graphics, GLuint *texture, GLint filter,
                   const throng_world *world, const uint8_t *cells) {
    tg_graphics_texture(graphics, GL_TEXTURE_2D, texture, filter);
    graphics->gl.TexImage2D(GL_TEXTURE_2D, 0, GL_R8, world->width, world->height, 0, GL_RED,
                            GL_UNSIGNED_BYTE, cells);
}

/* Gives whether any wall changed: most changes are only obstacles that moved. */
static bool copy_walls(tg_terrain *terrain, tg_cells cells) {
    const throng_world *world = terrain->world;
    bool changed = false;
    cells = tg_world_clip(world, cells, 0);
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            const size_t i = tg_world_index(world, x, y);
            const uint8_t wall = world->cells[i] & TG_CELL_WALL ? UINT8_MAX : 0;
            changed = changed || wall != terrain->walls[i];
            terrain->walls[i] = wall;
        }
    }
    return changed;
}

bool tg_terrain_follow_walls(tg_terrain *terrain, const tg_graphics *graphics) {
    if (!terrain->walls) {
        return false;
    }
    const throng_world *world = terrain->world;
    TG_ASSERT(terrain->revision <= world->revision);
    bool changed = !terrain->wall_texture;
    if (changed || world->revision - terrain->revision > TG_WORLD_LOG) {
        changed = copy_walls(terrain, (tg_cells){0, 0, world->width, world->height}) || changed;
        terrain->revision = world->revision;
    }
    for (; terrain->revision < world->revision; terrain->revision++) {
        changed = copy_walls(terrain, world->log[terrain->revision % TG_WORLD_LOG]) || changed;
    }
    if (changed) {
        upload(graphics, &terrain->wall_texture, GL_LINEAR_MIPMAP_NEAREST, world, terrain->walls);
        graphics->gl.GenerateMipmap(GL_TEXTURE_2D);
    }
    return changed;
}

throng_status tg_terrain_create(tg_terrain *terrain, const tg_graphics *graphics, throng_sim *sim,
                                throng_error *error) {
    const throng_world *world = throng_sim_world(sim);
    *terrain = (tg_terrain){.world = world};
    TG_TRY(tg_levels_create(&terrain->levels, sim, error));
    if (!world->cells) {
        return THRONG_OK;
    }
    terrain->walls = tg_allocate((size_t)world->width, (size_t)world->height);
    if (!terrain->walls) {
        return TG_FAIL_MEMORY(error, "drawing the world");
    }
    if (world->costs) {
        upload(graphics, &terrain->cost_texture, GL_NEAREST, world, world->costs);
    }
    for (uint32_t i = 0; i < world->layer_count && !terrain->layer_texture; i++) {
        if (!tg_layer_lives(&throng_sim_get_def(sim)->world->layers[i])) {
            upload(graphics, &terrain->layer_texture, GL_LINEAR, world,
                   world->layers + i * tg_world_index(world, 0, world->height));
        }
    }
    return THRONG_OK;
}

void tg_terrain_free(tg_terrain *terrain, const tg_graphics *graphics) {
    if (terrain->walls) {
        const GLuint textures[] = {terrain->wall_texture, terrain->cost_texture,
                                   terrain->layer_texture};
        graphics->gl.DeleteTextures(TG_COUNT_OF(textures), textures);
        free(terrain->walls);
    }
    tg_levels_free(&terrain->levels, graphics);
    *terrain = (tg_terrain){0};
}

void tg_terrain_draw_ground(const tg_terrain *terrain, tg_graphics *graphics,
                            double pixels_per_cell) {
    tg_graphics_use(graphics, TG_PROGRAM_GROUND);
    tg_set_vec2(graphics, "size", terrain->world->width, terrain->world->height);
    tg_set_float(graphics, "grid", pow(10, fmax(ceil(log10(GRID_PIXELS / pixels_per_cell)), 0)));
    tg_set_texture(graphics, "walls", 0, GL_TEXTURE_2D, terrain->wall_texture);
    tg_set_texture(graphics, "costs", 1, GL_TEXTURE_2D, terrain->cost_texture);
    tg_set_texture(graphics, "layer", 2, GL_TEXTURE_2D, terrain->layer_texture);
    tg_set_texture(graphics, "levels", 3, GL_TEXTURE_2D, terrain->levels.texture);
    tg_set_int(graphics, "has_levels", terrain->levels.texture != 0);
    tg_set_int(graphics, "has_walls", terrain->wall_texture != 0);
    tg_set_int(graphics, "has_costs", terrain->cost_texture != 0);
    tg_set_int(graphics, "has_layer", terrain->layer_texture != 0);
    tg_set_colour(graphics, "floor_colour", TG_COLOUR_FLOOR);
    tg_set_colour(graphics, "wall_colour", TG_COLOUR_WALL);
    tg_set_colour(graphics, "costly_colour", TG_COLOUR_COSTLY);
    tg_set_colour(graphics, "layer_colour", TG_COLOUR_ZONE);
    graphics->gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void tg_terrain_draw_boxes(const tg_terrain *terrain, tg_graphics *graphics) {
    const size_t count = terrain->world->boxes.count;
    if (count > 0) {
        tg_graphics_use(graphics, TG_PROGRAM_BOX);
        tg_set_colour(graphics, "wall_colour", TG_COLOUR_WALL);
        tg_graphics_stream(graphics, terrain->world->boxes.items, count, &BOX_LAYOUT);
        graphics->gl.DrawArraysInstanced(GL_TRIANGLES, 0, BOX_VERTICES, (GLsizei)count);
    }
}
