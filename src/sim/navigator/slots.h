/* The slots of a formation: their shape, fitting them among walls, and giving them out. */
#ifndef TG_SIM_NAVIGATOR_SLOTS_H
#define TG_SIM_NAVIGATOR_SLOTS_H

#include "path/map/navmap.h"

typedef struct tg_formation {
    throng_shape shape;
    uint32_t columns; /* 0 to suit the count */
    tg_fixed spacing;
    tg_point centre;
    tg_point facing; /* a cell long */
} tg_formation;

/* shapes.c: the offsets of so many slots from the centre, the front ones first. */
void tg_slots_shape(const tg_formation *formation, tg_point *offsets, uint32_t count);

/* fitting.c: the slots at those offsets. Those that are in a wall, or behind one, move to free
 * ground beside the others. With no map they only keep within the bounds. False without memory. */
bool tg_slots_fit(const tg_formation *formation, const tg_navmap *map, tg_box bounds,
                  const tg_point *offsets, tg_point *slots, uint32_t count);

/* matching.c: gives each of `places` one of `slots`, by its index in `taken`, so that the squares
 * of the distances add up to little. Tracks then do not meet, and moving all the slots alike
 * changes nothing. False without memory. */
bool tg_slots_match(const tg_point *places, const tg_point *slots, uint32_t count, uint32_t *taken);

/* matching.c: betters `taken`, for those who are over `far` from their slots: each changes places
 * with the one who shortens that most, as far as a bound on work allows. It starts at `first`. */
void tg_slots_mend(const tg_point *places, const tg_point *slots, uint32_t count, uint32_t *taken,
                   tg_fixed far, uint32_t first);

static inline tg_point tg_point_add(tg_point a, tg_point b) {
    return (tg_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline tg_point tg_point_sub(tg_point a, tg_point b) {
    return (tg_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* So far ahead and so far to the right, in spacings of 16.16. It is kept within the side of
 * any world. */
static inline tg_point tg_formation_offset(const tg_formation *formation, int64_t ahead,
                                           int64_t right) {
    const int64_t most = (int64_t)TG_MAX_WORLD_SIDE * TG_ONE;
    const int64_t a = ahead * formation->spacing / TG_ONE;
    const int64_t r = right * formation->spacing / TG_ONE;
    const int64_t x = (a / 256 * formation->facing.x - r / 256 * formation->facing.y) / 256;
    const int64_t y = (a / 256 * formation->facing.y + r / 256 * formation->facing.x) / 256;
    return (tg_point){(tg_fixed)(x < -most ? -most : (x > most ? most : x)),
                      (tg_fixed)(y < -most ? -most : (y > most ? most : y)), 0};
}

#endif
