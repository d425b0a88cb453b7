/* Draws the NPCs, straight from the buffer that the simulation lends. */
#ifndef TG_APP_VIEW_DRAW_CROWD_H
#define TG_APP_VIEW_DRAW_CROWD_H

#include "app/output/look.h"
#include "app/view/draw/camera.h"
#include "app/view/draw/instances.h"
#include "app/view/draw/target.h"

/* Zero is empty. */
typedef struct tg_crowd {
    throng_sim *sim;
    throng_backend backend;
    tg_group_looks *looks;
    double smallest_radius, largest_radius, longest_shot;
    bool has_wrecks, has_lobs;
    GLuint look_texture, sprite_texture;
    tg_target sums;    /* of the dots */
    tg_instances made; /* for the CPU back end */
    GLuint uploaded;
    GLuint instances;
    size_t count;
    bool colour_by_state;
    const char *variable; /* that colours them instead; may be NULL */
    double least, most;   /* of its scale */
} tg_crowd;

/* Free it even after a failure. */
throng_status tg_crowd_create(tg_crowd *crowd, const tg_graphics *graphics, throng_sim *sim,
                              throng_backend backend, throng_error *error);
void tg_crowd_free(tg_crowd *crowd, const tg_graphics *graphics);

/* Takes the NPCs as they stand now. Only the CPU back end needs the `shots`. */
throng_status tg_crowd_fetch(tg_crowd *crowd, const tg_graphics *graphics, const tg_shots *shots,
                             throng_error *error);

/* For a flat world. It draws into `picture`, which is bound. */
throng_status tg_crowd_draw_flat(tg_crowd *crowd, tg_graphics *graphics,
                                 const tg_projection *projection, const tg_target *picture,
                                 throng_error *error);

/* For a 3D world. */
void tg_crowd_draw_shadows(const tg_crowd *crowd, tg_graphics *graphics);
void tg_crowd_draw_solids(const tg_crowd *crowd, tg_graphics *graphics);

void tg_crowd_draw_shots(const tg_crowd *crowd, tg_graphics *graphics, double pixels_per_cell);

#endif
