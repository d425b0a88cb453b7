/* Lists the bodies that rules/move/neighbours.h would meet. */
#define DIMS 2
#define FEATURES FEATURE_HASHED
#include "cpu/avx2/neighbour_list.h"
#if defined(TG_LANES)
#include "cpu/dialect.h"

#include "cpu/avx2/near.h"
#include "cpu/prefetch.h"
#include "rules/move/fast_path.h"

enum {
    SORTED_COUNTS = 32 /* those with more neighbours are not told apart */
};

_Static_assert(TG_NEAR_ROOM >= 2 * CONTACT_WORK, "a list has room for any walker's neighbours");

/* As span_around does, for both corners at once. */
RULE Span span_of(Env env, const Scan *scan) {
    const Vec size = world_size(env);
    const __m128i reach = _mm_sign_epi32(_mm_set1_epi32(scan->reach), _mm_setr_epi32(-1, -1, 1, 1));
    const __m128i centre =
        _mm_broadcastq_epi64(_mm_setr_epi32(scan->centre.x, scan->centre.y, 0, 0));
    const __m128i corners =
        _mm_min_epi32(_mm_max_epi32(_mm_add_epi32(centre, reach), _mm_setzero_si128()),
                      _mm_setr_epi32(size.x, size.y, size.x, size.y));
    const __m128i bins = _mm_srav_epi32(
        _mm_mullo_epi32(_mm_srai_epi32(corners, 3), _mm_set1_epi32(scan->grid.scale)),
        _mm_set1_epi32(scan->grid.shift));
    return (Span){{_mm_extract_epi32(bins, 0), _mm_extract_epi32(bins, 1)},
                  {_mm_extract_epi32(bins, 2), _mm_extract_epi32(bins, 3)}};
}

/* Most of a Scan is the same for the next walker. */
typedef struct kept_scan {
    int group;
    Scan scan;
} kept_scan;

__attribute__((noinline)) static void keep_scan(Env env, int slot, int index, kept_scan *kept) {
    Self me = load_self(env, slot);
    me.position = position_of(me.npc);
    *kept = (kept_scan){me.agent.group, start_scan(env, &me, index, -1, 0)};
}

RULE tg_walker list_for(Env env, SELF, int slot, kept_scan *kept, int *near, int first) {
    prefetch_for_stages(env, slot, position_of(self.npc));
    const int own_body = find_own_body(env, REF(self), slot);
    Scan *scan = &kept->scan;
    int *end = near + first;
    int work = self.kind.step > 0 && has_body(self.state) ? CONTACT_WORK : 0;
    for (int index = 0; index < PARAM(contact_grids) && work > 0; index++) {
        if (kept->group != self.agent.group || scan->index != index) {
            keep_scan(env, slot, index, kept);
        }
        scan->centre = position_of(self.npc);
        scan->span = span_of(env, scan);
        scan->own_body = own_body;
        scan->work = work;
        scan->passed_over = false;
        end = list_near(env, scan, end);
        work = end_scan(REF(self), *scan);
    }
    return (tg_walker){slot, first, (int)(end - near) - first, self.buried};
}

RULE void sort_by_count(const tg_walker *walkers, int count, tg_walker *sorted) {
    int starts[SORTED_COUNTS + 1] = {0};
    for (int i = 0; i < count; i++) {
        starts[min(walkers[i].count, SORTED_COUNTS - 1) + 1]++;
    }
    for (int i = 1; i < SORTED_COUNTS; i++) {
        starts[i] += starts[i - 1];
    }
    for (int i = 0; i < count; i++) {
        sorted[starts[min(walkers[i].count, SORTED_COUNTS - 1)]++] = walkers[i];
    }
}

__attribute__((flatten)) int tg_list_neighbours(const tg_env *restrict env, int first, int end,
                                                tg_neighbour_list *list) {
    kept_scan kept = {.group = -1};
    tg_walker walkers[TG_LIST_SLOTS];
    int count = 0;
    int listed = 0;
    int slot = first;
    list->other_count = 0;
    end = min(end, first + TG_LIST_SLOTS);
    for (; slot < end && listed + CONTACT_WORK + BODIES_A_TEST <= TG_NEAR_ROOM; slot++) {
        Self me = load_self(env, slot);
        prefetch_for_scan(env, slot);
        if (fits_in_lane(env, &me)) {
            walkers[count] = list_for(env, &me, slot, &kept, list->near, listed);
            listed += walkers[count++].count;
        } else if (takes_part(me.npc)) {
            list->others[list->other_count++] = slot;
        }
    }
    sort_by_count(walkers, count, list->walkers);
    list->walker_count = count;
    return slot;
}
#endif
