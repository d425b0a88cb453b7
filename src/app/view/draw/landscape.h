/* Draws a world: its floor, walls, costs, first fixed layer and living layers. */
#ifndef TG_APP_VIEW_DRAW_LANDSCAPE_H
#define TG_APP_VIEW_DRAW_LANDSCAPE_H

#include "app/view/draw/levels.h"

/* Zero is empty. */
typedef struct tg_landscape {
    const throng_sim *sim;
    const throng_world *world;
    uint8_t *walls;        /* as they are in the texture */
    uint64_t revision;     /* of the world, when they were */
    uint32_t group;        /* whose costs to show, or THRONG_NOBODY */
    uint64_t cost_version; /* of those in the texture */
    GLuint wall_texture, cost_texture, layer_texture;
    tg_levels levels;
} tg_landscape;

/* Free it even after a failure. */
throng_status tg_landscape_create(tg_landscape *landscape, const tg_graphics *graphics,
                                  throng_sim *sim, throng_error *error);
void tg_landscape_free(tg_landscape *landscape, const tg_graphics *graphics);

/* Catches up with the world's walls, and says whether any changed. Call it before drawing. */
bool tg_landscape_follow_walls(tg_landscape *landscape, const tg_graphics *graphics);

/* The same with what the ground costs its group. */
throng_status tg_landscape_follow_costs(tg_landscape *landscape, const tg_graphics *graphics,
                                        bool *changed, throng_error *error);

/* `pixels_per_cell` spaces the lines of the grid. */
void tg_landscape_draw_ground(const tg_landscape *landscape, tg_graphics *graphics,
                              double pixels_per_cell);

/* The walls of a 3D world. */
void tg_landscape_draw_boxes(const tg_landscape *landscape, tg_graphics *graphics);

#endif
