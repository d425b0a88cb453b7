/* Draws a world: its floor, walls, costs, first fixed layer and living layers. */
#ifndef TG_APP_VIEW_DRAW_TERRAIN_H
#define TG_APP_VIEW_DRAW_TERRAIN_H

#include "app/view/draw/levels.h"

/* Zero is empty. */
typedef struct tg_terrain {
    const throng_world *world;
    uint8_t *walls;    /* as they are in the texture */
    uint64_t revision; /* of the world, when they were */
    GLuint wall_texture, cost_texture, layer_texture;
    tg_levels levels;
} tg_terrain;

/* Free it even after a failure. */
throng_status tg_terrain_create(tg_terrain *terrain, const tg_graphics *graphics, throng_sim *sim,
                                throng_error *error);
void tg_terrain_free(tg_terrain *terrain, const tg_graphics *graphics);

/* Catches up with the world's walls, and says whether any changed. Call it before drawing. */
bool tg_terrain_follow_walls(tg_terrain *terrain, const tg_graphics *graphics);

/* `pixels_per_cell` spaces the lines of the grid. */
void tg_terrain_draw_ground(const tg_terrain *terrain, tg_graphics *graphics,
                            double pixels_per_cell);

/* The walls of a 3D world. */
void tg_terrain_draw_boxes(const tg_terrain *terrain, tg_graphics *graphics);

#endif
