#include "sim/elbow_room.h"

enum {
    MOST_CELLS = 4096 /* for one body */
};

bool tg_elbow_room_start(tg_elbow_room *room, tg_box area, tg_fixed radius, size_t expected) {
    *room = (tg_elbow_room){.area = area, .radius = radius, .mask = 255};
    while (1 << room->shift < 6 * radius) {
        room->shift++;
    }
    while (room->mask < 2 * expected) {
        room->mask = 2 * room->mask + 1;
    }
    room->heads = tg_allocate((size_t)room->mask + 1, sizeof *room->heads);
    return room->heads != NULL;
}

void tg_elbow_room_free(tg_elbow_room *room) {
    free(room->heads);
    free(room->links.items);
    free(room->giants.items);
}

static uint32_t *head_of(const tg_elbow_room *room, int32_t x, int32_t y, int32_t z) {
    return &room->heads[((uint32_t)x + (uint32_t)y * 0x9e3779b1U + (uint32_t)z * 0x85ebca6bU) &
                        room->mask];
}

bool tg_elbow_room_add(tg_elbow_room *room, tg_circle body) {
    const tg_fixed reach = body.radius + room->radius;
    const tg_point at = body.centre;
    const tg_box area = room->area;
    const tg_point low = {tg_max(at.x - reach, area.low.x) >> room->shift,
                          tg_max(at.y - reach, area.low.y) >> room->shift,
                          tg_max(at.z - reach, area.low.z) >> room->shift};
    const tg_point high = {tg_min(at.x + reach, area.high.x) >> room->shift,
                           tg_min(at.y + reach, area.high.y) >> room->shift,
                           tg_min(at.z + reach, area.high.z) >> room->shift};
    if (low.x > high.x || low.y > high.y || low.z > high.z) {
        return true;
    }
    if ((int64_t)(high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1) > MOST_CELLS) {
        return TG_PUSH(room->giants, body);
    }
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                uint32_t *head = head_of(room, x, y, z);
                const tg_elbow_link link = {body, *head};
                if (!TG_PUSH(room->links, link)) {
                    return false;
                }
                *head = (uint32_t)room->links.count;
            }
        }
    }
    return true;
}

static bool touches(const tg_elbow_room *room, tg_circle body, tg_point centre) {
    const int64_t reach = body.radius + room->radius;
    return tg_distance_squared(body.centre, centre) < reach * reach;
}

bool tg_elbow_room_is_free(const tg_elbow_room *room, tg_point centre) {
    uint32_t link =
        *head_of(room, centre.x >> room->shift, centre.y >> room->shift, centre.z >> room->shift);
    for (; link; link = room->links.items[link - 1].next) {
        if (touches(room, room->links.items[link - 1].body, centre)) {
            return false;
        }
    }
    for (size_t i = 0; i < room->giants.count; i++) {
        if (touches(room, room->giants.items[i], centre)) {
            return false;
        }
    }
    return true;
}
