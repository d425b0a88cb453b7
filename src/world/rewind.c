#include "world/rewind.h"

bool tg_walls_save(tg_saved_walls *saved, const throng_world *world) {
    if (saved->filled && saved->revision == world->revision) {
        return true;
    }
    const size_t size = world->depth ? world->boxes.count * sizeof(tg_box)
                                     : tg_world_index(world, 0, world->height);
    if (!TG_RESERVE(saved->bytes, size)) {
        return false;
    }
    if (size) {
        memcpy(saved->bytes.items, world->depth ? (void *)world->boxes.items : world->cells, size);
    }
    saved->bytes.count = size;
    saved->revision = world->revision;
    saved->filled = true;
    return true;
}

static bool rewind_boxes(const tg_saved_walls *saved, throng_world *world) {
    const size_t count = saved->bytes.count / sizeof(tg_box);
    if (!TG_RESERVE(world->boxes, count)) {
        return false;
    }
    if (count) {
        memcpy(world->boxes.items, saved->bytes.items, saved->bytes.count);
    }
    world->boxes.count = count;
    tg_world_log(world, (tg_cells){0, 0, world->width, world->height});
    return true;
}

/* Each run of rows that differ is one change. */
static void rewind_cells(const tg_saved_walls *saved, throng_world *world) {
    const size_t width = (size_t)world->width;
    tg_cells run = {0};
    for (int32_t y = 0; y <= world->height; y++) {
        const uint8_t *before = saved->bytes.items + (size_t)y * width;
        uint8_t *now = world->cells + (size_t)y * width;
        if (y < world->height && memcmp(before, now, width) != 0) {
            run = run.x1 ? run : (tg_cells){world->width, y, 0, y};
            for (int32_t x = 0; x < world->width; x++) {
                run.x0 = before[x] != now[x] ? tg_min(run.x0, x) : run.x0;
                run.x1 = before[x] != now[x] ? tg_max(run.x1, x + 1) : run.x1;
            }
            run.y1 = y + 1;
            memcpy(now, before, width);
        } else if (run.x1) {
            tg_world_log(world, run);
            run = (tg_cells){0};
        }
    }
}

bool tg_walls_rewind(tg_saved_walls *saved, throng_world *world) {
    if (saved->revision == world->revision) {
        return true;
    }
    if (!world->depth) {
        rewind_cells(saved, world);
    } else if (!rewind_boxes(saved, world)) {
        return false;
    }
    saved->revision = world->revision;
    return true;
}
