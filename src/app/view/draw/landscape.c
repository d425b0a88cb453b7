#include "app/view/draw/landscape.h"

#include "app/output/ground.h"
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
static bool copy_walls(tg_landscape *landscape, tg_cells cells) {
    const throng_world *world = landscape->world;
    bool changed = false;
    cells = tg_world_clip(world, cells, 0);
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            const size_t i = tg_world_index(world, x, y);
            const uint8_t wall = world->cells[i] & TG_CELL_WALL ? UINT8_MAX : 0;
            changed = changed || wall != landscape->walls[i];
            landscape->walls[i] = wall;
        }
    }
    return changed;
}

bool tg_landscape_follow_walls(tg_landscape *landscape, const tg_graphics *graphics) {
    if (!landscape->walls) {
        return false;
    }
    const throng_world *world = landscape->world;
    TG_ASSERT(landscape->revision <= world->revision);
    bool changed = !landscape->wall_texture;
    if (changed) {
        (void)copy_walls(landscape, tg_world_all(world));
        landscape->revision = world->revision;
    }
    for (tg_cells cells; tg_world_next_change(world, &landscape->revision, &cells);) {
        changed = copy_walls(landscape, cells) || changed;
    }
    if (changed) {
        upload(graphics, &landscape->wall_texture, GL_LINEAR_MIPMAP_NEAREST, world,
               landscape->walls);
        graphics->gl.GenerateMipmap(GL_TEXTURE_2D);
    }
    return changed;
}

throng_status tg_landscape_follow_costs(tg_landscape *landscape, const tg_graphics *graphics,
                                        bool *changed, throng_error *error) {
    const uint64_t version = tg_ground_version(landscape->sim, landscape->group);
    uint8_t *costs = NULL;
    *changed = version != landscape->cost_version;
    TG_TRY(*changed ? tg_ground_costs(landscape->sim, landscape->group, &costs, error) : THRONG_OK);
    if (costs) {
        upload(graphics, &landscape->cost_texture, GL_NEAREST, landscape->world, costs);
        tg_free(costs);
    }
    landscape->cost_version = version;
    return THRONG_OK;
}

throng_status tg_landscape_create(tg_landscape *landscape, const tg_graphics *graphics,
                                  throng_sim *sim, throng_error *error) {
    const throng_world *world = throng_sim_world(sim);
    *landscape = (tg_landscape){.sim = sim, .world = world, .group = THRONG_NOBODY};
    TG_TRY(tg_levels_create(&landscape->levels, sim, error));
    if (!world->cells) {
        return THRONG_OK;
    }
    landscape->walls = tg_allocate((size_t)world->width, (size_t)world->height);
    if (!landscape->walls) {
        return TG_FAIL_MEMORY(error, "drawing the world");
    }
    for (uint32_t i = 0; i < world->layer_count && !landscape->layer_texture; i++) {
        if (!tg_layer_lives(&throng_sim_get_def(sim)->world->layers[i])) {
            upload(graphics, &landscape->layer_texture, GL_LINEAR, world,
                   world->layers + i * tg_world_index(world, 0, world->height));
        }
    }
    return THRONG_OK;
}

void tg_landscape_free(tg_landscape *landscape, const tg_graphics *graphics) {
    if (landscape->walls) {
        const GLuint textures[] = {landscape->wall_texture, landscape->cost_texture,
                                   landscape->layer_texture};
        graphics->gl.DeleteTextures(TG_COUNT_OF(textures), textures);
        tg_free(landscape->walls);
    }
    tg_levels_free(&landscape->levels, graphics);
    *landscape = (tg_landscape){0};
}

void tg_landscape_draw_ground(const tg_landscape *landscape, tg_graphics *graphics,
                              double pixels_per_cell) {
    tg_graphics_use(graphics, TG_PROGRAM_GROUND);
    tg_set_vec2(graphics, "size", landscape->world->width, landscape->world->height);
    tg_set_float(graphics, "grid", pow(10, fmax(ceil(log10(GRID_PIXELS / pixels_per_cell)), 0)));
    tg_set_texture(graphics, "walls", 0, GL_TEXTURE_2D, landscape->wall_texture);
    tg_set_texture(graphics, "costs", 1, GL_TEXTURE_2D, landscape->cost_texture);
    tg_set_texture(graphics, "layer", 2, GL_TEXTURE_2D, landscape->layer_texture);
    tg_set_texture(graphics, "levels", 3, GL_TEXTURE_2D, landscape->levels.texture);
    tg_set_int(graphics, "has_levels", landscape->levels.texture != 0);
    tg_set_int(graphics, "has_walls", landscape->wall_texture != 0);
    tg_set_int(graphics, "has_costs", landscape->cost_version != 0);
    tg_set_int(graphics, "has_layer", landscape->layer_texture != 0);
    tg_set_colour(graphics, "floor_colour", TG_COLOUR_FLOOR);
    tg_set_colour(graphics, "wall_colour", TG_COLOUR_WALL);
    tg_set_colour(graphics, "costly_colour", TG_COLOUR_COSTLY);
    tg_set_colour(graphics, "never_colour", TG_COLOUR_NEVER);
    tg_set_colour(graphics, "gate_colour", TG_COLOUR_GATE);
    tg_set_colour(graphics, "layer_colour", TG_COLOUR_ZONE);
    graphics->gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void tg_landscape_draw_boxes(const tg_landscape *landscape, tg_graphics *graphics) {
    const size_t count = landscape->world->boxes.count;
    if (count > 0) {
        tg_graphics_use(graphics, TG_PROGRAM_BOX);
        tg_set_colour(graphics, "wall_colour", TG_COLOUR_WALL);
        tg_graphics_stream(graphics, landscape->world->boxes.items, count, &BOX_LAYOUT);
        graphics->gl.DrawArraysInstanced(GL_TRIANGLES, 0, BOX_VERTICES, (GLsizei)count);
    }
}
