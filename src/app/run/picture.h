/* The picture that --png writes. It needs no OpenGL. */
#ifndef TG_APP_RUN_PICTURE_H
#define TG_APP_RUN_PICTURE_H

#include "app/output/bitmap.h"
#include "app/output/look.h"

/* Shows a flat world from above, and a 3D one at a slant. Free the bitmap even after a failure. */
throng_status tg_picture_draw(throng_sim *sim, tg_bitmap *bitmap, throng_error *error);
throng_status tg_picture_save(throng_sim *sim, const char *path, throng_error *error);

/* What is to be drawn. */
typedef struct tg_picture_subject {
    const throng_sim_def *def;
    const throng_world *world;
    const throng_npc *npcs;
    size_t npc_count;
    const tg_group_looks *looks;
    const double *radii; /* of each group */
} tg_picture_subject;

/* Makes the bitmap of a 3D world. Free it even after a failure. */
throng_status tg_picture_of_sky(tg_bitmap *bitmap, const tg_picture_subject *subject,
                                throng_error *error);

#endif
