/* What pictures and the viewer show of the ground beside its walls: costs, gates, one-way zones and
 * links. */
#ifndef TG_APP_OUTPUT_GROUND_H
#define TG_APP_OUTPUT_GROUND_H

#include "app/output/palette.h"
#include "throng_internal.h"

enum {
    TG_SHOWN_GATE = TG_COST_NEVER - 1 /* open to the group that is shown, and shut to another */
};

/* It changes when tg_ground_costs would, and is 0 while no cell costs any group anything. */
uint64_t tg_ground_version(const throng_sim *sim, uint32_t group);

/* Gives what each cell of a flat world now costs a group, or THRONG_NOBODY, as a world's `costs`
 * would hold it, or else TG_SHOWN_GATE. It is for tg_free(), and NULL while the version is 0. */
throng_status tg_ground_costs(const throng_sim *sim, uint32_t group, uint8_t **costs,
                              throng_error *error);

typedef struct tg_pen {
    void (*line)(void *canvas, throng_vec from, throng_vec to, tg_colour colour);
    void *canvas;
    double cells_per_mark; /* the room that an arrow needs to be read */
} tg_pen;

/* Draws the links, and arrows over the one-way ground among these cells. */
void tg_ground_draw_ways(const throng_world *world, tg_cells cells, const tg_pen *pen);

#endif
