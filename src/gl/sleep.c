/* Where much of a large crowd is at rest, a pass lists the others, and only those are moved. That
 * changes no result, so it may follow what the GPU counted some ticks ago. */
#include "base/error.h"
#include "gl/device.h"

enum {
    TICKS_A_SAMPLE = 8,
    MOST_PERCENT_AWAKE = 50 /* since listing takes up to half as long as moving */
};

void tg_gl_heed_count(tg_device *device, tg_gl_head head) {
    if (head.examined > 0) {
        device->lists_awake =
            (uint64_t)head.awake * 100 < (uint64_t)head.examined * MOST_PERCENT_AWAKE;
    }
}

throng_status tg_gl_move(tg_device *device, int32_t count, throng_error *error) {
    const bool lists = device->params.lists_awake;
    if (lists) {
        TG_TRY(tg_gl_reserve(&device->base, TG_BUFFER_room,
                             2 + (size_t)device->params.slot_room / 4, error));
        tg_gl_clear_start(&device->base, TG_BUFFER_room, 0, 1);
    }
    /* A count of 0 is for compiling. */
    if (lists || (device->base.features.tailored &&
                  (count == 0 || device->params.tick % TICKS_A_SAMPLE == 1))) {
        TG_TRY(tg_gl_compute(device, TG_SHADER_WAKE, lists ? count : GROUP_SIZE, error));
    }
    return lists ? tg_gl_compute_listed(device, TG_PASS_move, TG_BUFFER_room, error)
                 : tg_gl_compute(device, TG_PASS_move, count, error);
}
