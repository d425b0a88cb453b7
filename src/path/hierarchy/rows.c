/* The loops over rows of costs, in which the hierarchy spends its time. Plain x86-64 has no minimum
 * of vectors, so there they are also built for AVX2. The results are the same. */
#include "path/hierarchy/state.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define WIDE __attribute__((target("avx2")))
#define HAS_WIDE __builtin_cpu_supports("avx2")
#else
#define WIDE
#define HAS_WIDE false
#endif

TG_ALWAYS_INLINE size_t lanes_from(size_t first) {
    return first / TG_ROW_LANES * TG_ROW_LANES;
}

TG_ALWAYS_INLINE void lower(int32_t *restrict costs, const int32_t *restrict row, int32_t added,
                            size_t first, size_t end) {
    const size_t start = lanes_from(first);
    const size_t count = lanes_from(end - start);
    for (size_t i = 0; i < count; i++) {
        costs[start + i] = tg_min(costs[start + i], row[start + i] + added);
    }
}

TG_ALWAYS_INLINE void eliminate(int32_t *matrix, size_t count, size_t stride, size_t inner,
                                bool directed) {
    for (size_t i = 1; i < count; i++) {
        int32_t *own = matrix + i * stride;
        for (size_t pivot = 0; pivot < inner && pivot < i; pivot++) {
            const int32_t *row = matrix + pivot * stride;
            const int32_t via = directed ? own[pivot] : row[i];
            if (via < TG_COARSE_FAR) {
                lower(own, row, via, directed ? pivot : i, stride);
            }
        }
    }
}

/* Lets each row lead on through the inner portals after it, so that no row of a fall has to wait
 * for another. */
TG_ALWAYS_INLINE void close_rows(int32_t *rows, size_t stride, size_t inner) {
    for (size_t i = inner; i-- > 0;) {
        int32_t *row = rows + i * stride;
        for (size_t via = inner - 1; via > i; via--) {
            if (row[via] < TG_COARSE_FAR) {
                lower(row, rows + via * stride, row[via], via + 1, stride);
            }
        }
    }
}

TG_ALWAYS_INLINE void rise(const tg_region *region, int32_t *costs) {
    const size_t stride = region->stride;
    const size_t inner = region->inner;
    const int32_t *row =
        region->from_later.count ? region->from_later.items : region->to_later.items;
    for (size_t i = 0; i < inner; i++, row += stride) {
        if (costs[i] < TG_COARSE_FAR) {
            lower(costs, row, costs[i], i + 1, stride);
        }
    }
}

TG_ALWAYS_INLINE void fall(const tg_region *region, const int32_t *costs, size_t first,
                           int32_t *restrict finals) {
    const size_t stride = region->stride;
    const int32_t *row = region->to_later.items;
    for (size_t i = 0, inner = region->inner; i < inner; i++, row += stride) {
        const size_t start = lanes_from(first > i ? first : i + 1);
        const size_t count = lanes_from(stride - start);
        int32_t least = costs[i];
        for (size_t k = 0; k < count; k++) {
            least = tg_min(least, row[start + k] + costs[start + k]);
        }
        finals[i] = least;
    }
}

WIDE static void close_wide(int32_t *rows, size_t stride, size_t inner) {
    close_rows(rows, stride, inner);
}

WIDE static void eliminate_wide(int32_t *matrix, size_t count, size_t stride, size_t inner,
                                bool directed) {
    eliminate(matrix, count, stride, inner, directed);
}

WIDE static void rise_wide(const tg_region *region, int32_t *costs) {
    rise(region, costs);
}

WIDE static void fall_wide(const tg_region *region, const int32_t *costs, size_t first,
                           int32_t *finals) {
    fall(region, costs, first, finals);
}

void tg_rows_eliminate(int32_t *matrix, uint32_t count, uint32_t stride, uint32_t inner,
                       bool directed) {
    if (HAS_WIDE) {
        eliminate_wide(matrix, count, stride, inner, directed);
    } else {
        eliminate(matrix, count, stride, inner, directed);
    }
}

void tg_rows_rise(const tg_region *region, int32_t *costs) {
    if (HAS_WIDE) {
        rise_wide(region, costs);
    } else {
        rise(region, costs);
    }
}

void tg_rows_close(tg_region *region) {
    if (HAS_WIDE) {
        close_wide(region->to_later.items, region->stride, region->inner);
    } else {
        close_rows(region->to_later.items, region->stride, region->inner);
    }
}

void tg_rows_fall(const tg_region *region, const int32_t *costs, size_t first, int32_t *finals) {
    if (HAS_WIDE) {
        fall_wide(region, costs, first, finals);
    } else {
        fall(region, costs, first, finals);
    }
}
