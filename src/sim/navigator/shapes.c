#include "sim/model/model.h"
#include "sim/navigator/slots.h"

enum {
    RING_GAIN = 6, /* each circle has room for so many more than the one inside it */
    TURN = 411775  /* two pi, in 16.16 */
};

/* The width of a rank, counted from the front. */
static uint32_t rank_width(const tg_formation *formation, uint32_t rank, uint32_t count) {
    if (formation->shape == THRONG_SHAPE_WEDGE) {
        return formation->columns && formation->columns <= rank ? formation->columns : rank + 1;
    }
    /* Twice as wide as deep. */
    const uint32_t ranks = ((uint32_t)tg_sqrt(2 * (uint64_t)count) + 1) / 2;
    return formation->columns ? formation->columns : (count + ranks - 1) / ranks;
}

/* A last rank that is short stands in the middle, on the columns of the others if those are files.
 */
static void lay_ranks(const tg_formation *formation, tg_point *offsets, uint32_t count) {
    int64_t ranks = 0;
    for (uint64_t laid = 0; laid < count; ranks++) {
        laid += rank_width(formation, (uint32_t)ranks, count);
    }
    for (uint32_t rank = 0, laid = 0; laid < count; rank++) {
        const uint32_t full = rank_width(formation, rank, count);
        const uint32_t width = full < count - laid ? full : count - laid;
        const int64_t first =
            rank ? 2 * (int64_t)((full - width) / 2) - (full - 1) : 1 - (int64_t)width;
        for (uint32_t i = 0; i < width; i++) {
            offsets[laid++] =
                tg_formation_offset(formation, (ranks - 1 - 2 * (int64_t)rank) * TG_HALF,
                                    (first + 2 * (int64_t)i) * TG_HALF);
        }
    }
}

/* Of a circle on which so many stand a spacing apart. */
static int64_t ring_radius(uint32_t count) {
    const int64_t by_arcs = (int64_t)count * TG_ONE * TG_ONE / TURN;
    return count < 2 ? 0
                     : (count > 64 ? by_arcs
                                   : (int64_t)TG_HALF * UNIT / tg_direction_at(180.0 / count).y);
}

static void lay_rings(const tg_formation *formation, tg_point *offsets, uint32_t count) {
    uint32_t room = formation->columns && formation->columns < count ? formation->columns : count;
    int64_t radius = ring_radius(room);
    for (uint32_t laid = 0; laid < count; room += RING_GAIN, radius += TG_ONE) {
        const uint32_t here = room < count - laid ? room : count - laid;
        for (uint32_t i = 0; i < here; i++) {
            const tg_point way = tg_direction_at(360.0 * i / here);
            offsets[laid++] =
                tg_formation_offset(formation, radius * way.x / UNIT, radius * way.y / UNIT);
        }
    }
}

void tg_slots_shape(const tg_formation *formation, tg_point *offsets, uint32_t count) {
    (formation->shape == THRONG_SHAPE_RING ? lay_rings : lay_ranks)(formation, offsets, count);
}
