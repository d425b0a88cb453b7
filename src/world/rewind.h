/* Taking a world's walls back to what they were. Its log goes on, so planners follow as they do any
 * other change. */
#ifndef TG_WORLD_REWIND_H
#define TG_WORLD_REWIND_H

#include "world/world.h"

/* Of one world, for all its life. Zero is empty. */
typedef struct tg_saved_walls {
    bool filled;
    uint64_t revision;       /* one at which the world had these */
    TG_ARRAY(uint8_t) bytes; /* its cells, or its boxes */
} tg_saved_walls;

/* It costs nothing if they are the same as it holds. False without memory. */
bool tg_walls_save(tg_saved_walls *saved, const throng_world *world);

/* False without memory. */
bool tg_walls_rewind(tg_saved_walls *saved, throng_world *world);

#endif
