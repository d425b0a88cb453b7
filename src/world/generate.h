/* Mazes, rooms and scattered walls, from a seed. */
#ifndef TG_WORLD_GENERATE_H
#define TG_WORLD_GENERATE_H

#include "world/world.h"

/* Fills an empty flat world as `def->generate` asks, checking the generator's own settings. */
throng_status tg_world_generate(throng_world *world, const throng_world_def *def,
                                throng_error *error);

#endif
