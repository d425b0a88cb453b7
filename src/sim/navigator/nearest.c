#include "sim/navigator/nearest.h"

#include "base/random.h"

enum {
    LEAF = 8
};

static tg_fixed part(tg_point point, int axis) {
    return axis == 0 ? point.x : (axis == 1 ? point.y : point.z);
}

/* Quickselect: puts the median along an axis in the middle. */
static void split(tg_spot *spots, ptrdiff_t count, int axis) {
    tg_random random = {0};
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        const tg_fixed pivot =
            part(spots[low + tg_random_below(&random, (uint32_t)(high - low))].at, axis);
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            if (part(spots[left].at, axis) < pivot) {
                left++;
            } else if (part(spots[right].at, axis) > pivot) {
                right--;
            } else {
                const tg_spot held = spots[left];
                spots[left++] = spots[right];
                spots[right--] = held;
            }
        }
        low = count / 2 > right ? left : low;
        high = count / 2 < left ? right : high;
    }
}

static void arrange(tg_spot *spots, size_t count, int axis, int dims) {
    if (count > LEAF) {
        split(spots, (ptrdiff_t)count, axis);
        arrange(spots, count / 2, (axis + 1) % dims, dims);
        arrange(spots + count / 2 + 1, count - count / 2 - 1, (axis + 1) % dims, dims);
    }
}

typedef struct hunt {
    int dims;
    tg_point to;
    tg_spot_filter *takes;
    const void *context;
    const tg_spot *best;
    int64_t least;
} hunt;

static void consider(hunt *h, const tg_spot *spot) {
    const int64_t far = tg_distance_squared(spot->at, h->to);
    if ((!h->best || far < h->least || (far == h->least && spot->id < h->best->id)) &&
        h->takes(spot, h->context)) {
        h->best = spot;
        h->least = far;
    }
}

/* `gaps` are how far the point is outside the spots' box, along each axis. */
static void descend(hunt *h, const tg_spot *spots, size_t count, int axis, tg_point gaps) {
    if (h->best && tg_distance_squared(gaps, (tg_point){0}) > h->least) {
        return;
    }
    if (count <= LEAF) {
        for (size_t i = 0; i < count; i++) {
            consider(h, &spots[i]);
        }
        return;
    }
    const size_t half = count / 2;
    const tg_fixed beyond = part(h->to, axis) - part(spots[half].at, axis);
    const tg_spot *sides[] = {spots, spots + half + 1};
    const size_t counts[] = {half, count - half - 1};
    const int next = (axis + 1) % h->dims;
    consider(h, &spots[half]);
    descend(h, sides[beyond > 0], counts[beyond > 0], next, gaps);
    gaps = (tg_point){axis == 0 ? beyond : gaps.x, axis == 1 ? beyond : gaps.y,
                      axis == 2 ? beyond : gaps.z};
    descend(h, sides[beyond <= 0], counts[beyond <= 0], next, gaps);
}

const tg_spot *tg_nearest_find(tg_nearest *nearest, int dims, tg_point to, tg_spot_filter *takes,
                               const void *context) {
    if (!nearest->arranged) {
        arrange(nearest->spots.items, nearest->spots.count, 0, dims);
        nearest->arranged = true;
    }
    hunt h = {dims, to, takes, context, NULL, 0};
    descend(&h, nearest->spots.items, nearest->spots.count, 0, (tg_point){0});
    return h.best;
}
