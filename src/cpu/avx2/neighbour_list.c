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

RULE tg_walker list_for(Env env, SELF, int slot, int *near, int first) {
    self.position = position_of(self.npc);
    prefetch_for_stages(env, slot, self.position);
    const int own_body = find_own_body(env, REF(self), slot);
    int *end = near + first;
    int work = self.kind.step > 0 && has_body(self.state) ? CONTACT_WORK : 0;
    for (int index = 0; index < PARAM(contact_grids) && work > 0; index++) {
        Scan scan = start_scan(env, REF(self), index, own_body, work);
        end = list_near(env, &scan, end);
        work = end_scan(REF(self), scan);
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

__attribute__((flatten)) int tg_list_neighbours(const tg_env *shared, int first, int end,
                                                tg_neighbour_list *list) {
    const tg_env own = *shared;
    Env env = &own;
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
            walkers[count] = list_for(env, &me, slot, list->near, listed);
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
