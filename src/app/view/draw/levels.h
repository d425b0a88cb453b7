/* The first four living layers, as the channels of a texture. */
#ifndef TG_APP_VIEW_DRAW_LEVELS_H
#define TG_APP_VIEW_DRAW_LEVELS_H

#include "app/view/draw/graphics.h"

enum {
    TG_SHOWN_LAYERS = 4
};

/* Zero is empty. */
typedef struct tg_levels {
    throng_sim *sim;
    const throng_layer_def *layers[TG_SHOWN_LAYERS];
    uint32_t count;
    uint32_t due_tick; /* of the next reading */
    double *values;    /* of one layer */
    uint8_t *texels;
    GLuint texture;
} tg_levels;

/* Free it even after a failure. */
throng_status tg_levels_create(tg_levels *levels, throng_sim *sim, throng_error *error);
void tg_levels_free(tg_levels *levels, const tg_graphics *graphics);

/* Reads them back, and says whether it has. In a large world it skips ticks. */
throng_status tg_levels_update(tg_levels *levels, const tg_graphics *graphics, bool *changed,
                               throng_error *error);

#endif
