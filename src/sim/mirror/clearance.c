/* The planes that say how far each cell is from the nearest that a body cannot enter. */
#include "sim/mirror/mirror.h"

static int32_t room_at(const tg_mirror *mirror, const uint8_t *clearance, int32_t x, int32_t y) {
    if (!tg_world_contains(mirror->model->world, x, y)) {
        return 0;
    }
    const size_t i = tg_world_index(mirror->model->world, x, y);
    return mirror->ground.touched && mirror->ground.touched[i] ? 0 : clearance[i];
}

/* One of the two sweeps of a chessboard distance transform: forward for 1, backward for -1. */
static void sweep(const tg_mirror *mirror, uint8_t *clearance, tg_cells cells, int32_t way) {
    for (int32_t y = way > 0 ? cells.y0 : cells.y1 - 1; y >= cells.y0 && y < cells.y1; y += way) {
        int32_t x = way > 0 ? cells.x0 : cells.x1 - 1;
        int32_t behind = room_at(mirror, clearance, x - way, y - way);
        int32_t level = room_at(mirror, clearance, x, y - way);
        for (; x >= cells.x0 && x < cells.x1; x += way) {
            const int32_t ahead = room_at(mirror, clearance, x + way, y - way);
            const int32_t least = tg_min(tg_min(behind, level),
                                         tg_min(ahead, room_at(mirror, clearance, x - way, y)));
            uint8_t *own = &clearance[tg_world_index(mirror->model->world, x, y)];
            *own = (uint8_t)tg_min(*own, least + 1);
            behind = level;
            level = ahead;
        }
    }
}

void tg_clearance_refresh(tg_mirror *mirror, int32_t plane, uint8_t *clearance,
                          const uint8_t *costs, tg_cells changed) {
    const throng_world *world = mirror->model->world;
    const uint8_t *touched = mirror->ground.touched;
    const tg_cells cells = tg_world_clip(world, changed, MAX_CLEARANCE);
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (size_t i = tg_world_index(world, cells.x0, y); i < tg_world_index(world, cells.x1, y);
             i++) {
            const uint8_t most = touched && touched[i] ? 1 : MAX_CLEARANCE;
            clearance[i] = world->cells[i] || (costs && costs[i] == TG_COST_NEVER) ? 0 : most;
        }
    }
    sweep(mirror, clearance, cells, 1);
    sweep(mirror, clearance, cells, -1);
    mirror->backend->calls->write_world(mirror->backend, plane, cells, clearance);
}
