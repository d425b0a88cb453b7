/* The layers of a world. */
#ifndef TG_WORLD_LAYER_H
#define TG_WORLD_LAYER_H

#include "world/world.h"

enum {
    TG_MAX_LAYERS = 64
};

/* Stretches the layer's file or pixels over plane `index`: a cell takes the pixel under its centre.
 * A failure leaves the plane as it was, and has no key. */
throng_status tg_world_fill_layer(throng_world *world, uint32_t index,
                                  const throng_layer_def *layer, throng_error *error);

#endif
