#include "sim/spawn/spatial_hash.h"

enum {
    MOST_CELLS = 4096 /* for one body */
};

bool tg_spatial_hash_start(tg_spatial_hash *hash, tg_box area, tg_fixed radius, size_t expected) {
    *hash = (tg_spatial_hash){.area = area, .radius = radius, .mask = 255};
    while (1 << hash->shift < 6 * radius) {
        hash->shift++;
    }
    while (hash->mask < 2 * expected) {
        hash->mask = 2 * hash->mask + 1;
    }
    hash->heads = tg_allocate((size_t)hash->mask + 1, sizeof *hash->heads);
    return hash->heads != NULL;
}

void tg_spatial_hash_free(tg_spatial_hash *hash) {
    tg_free(hash->heads);
    tg_free(hash->links.items);
    tg_free(hash->giants.items);
}

static uint32_t *head_of(const tg_spatial_hash *hash, int32_t x, int32_t y, int32_t z) {
    return &hash->heads[((uint32_t)x + (uint32_t)y * 0x9e3779b1U + (uint32_t)z * 0x85ebca6bU) &
                        hash->mask];
}

bool tg_spatial_hash_add(tg_spatial_hash *hash, tg_circle body) {
    const tg_fixed reach = body.radius + hash->radius;
    const tg_point at = body.centre;
    const tg_box area = hash->area;
    const tg_point low = {tg_max(at.x - reach, area.low.x) >> hash->shift,
                          tg_max(at.y - reach, area.low.y) >> hash->shift,
                          tg_max(at.z - reach, area.low.z) >> hash->shift};
    const tg_point high = {tg_min(at.x + reach, area.high.x) >> hash->shift,
                           tg_min(at.y + reach, area.high.y) >> hash->shift,
                           tg_min(at.z + reach, area.high.z) >> hash->shift};
    if (low.x > high.x || low.y > high.y || low.z > high.z) {
        return true;
    }
    if ((int64_t)(high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1) > MOST_CELLS) {
        return TG_PUSH(hash->giants, body);
    }
    for (int32_t z = low.z; z <= high.z; z++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t x = low.x; x <= high.x; x++) {
                uint32_t *head = head_of(hash, x, y, z);
                const tg_hash_link link = {body, *head};
                if (!TG_PUSH(hash->links, link)) {
                    return false;
                }
                *head = (uint32_t)hash->links.count;
            }
        }
    }
    return true;
}

static bool touches(const tg_spatial_hash *hash, tg_circle body, tg_point centre) {
    const int64_t reach = body.radius + hash->radius;
    return tg_distance_squared(body.centre, centre) < reach * reach;
}

bool tg_spatial_hash_is_free(const tg_spatial_hash *hash, tg_point centre) {
    uint32_t link =
        *head_of(hash, centre.x >> hash->shift, centre.y >> hash->shift, centre.z >> hash->shift);
    for (; link; link = hash->links.items[link - 1].next) {
        if (touches(hash, hash->links.items[link - 1].body, centre)) {
            return false;
        }
    }
    for (size_t i = 0; i < hash->giants.count; i++) {
        if (touches(hash, hash->giants.items[i], centre)) {
            return false;
        }
    }
    return true;
}
