/* Lists the bodies that rules/move/neighbours.h would meet. */
#define DIMS 2
#define FEATURES LANE_FEATURES
#include "cpu/rules.h"
#if defined(TG_LANES)
#include "cpu/dialect.h"

#include "cpu/avx2/neighbour_list.h"
#include "cpu/avx2/rows.h"
#include "rules/move/rest.h"

enum {
    SORTED_COUNTS = 32,              /* those with more neighbours are not told apart */
    QUICK_BODIES = CONTACT_WORK / 4, /* which leaves the rest of the work for bins */
    QUICK_SIDES = 4                  /* of a bin, that a reach may be for the bins to be so few */
};

_Static_assert(TG_NEAR_ROOM >= 2 * CONTACT_WORK, "a list has room for any walker's neighbours");

/* What fetch_way and fetch_enemy will read. */
HINT void prefetch_for_wishes(Env env, SELF, int slot) {
    if (HAS(FEATURE_FIELDS) && mode_of(self.npc.flags) == MODE_FIELD) {
        const Vec node = nearest_node(position_of(self.npc), node_origin(self.kind));
        PREFETCH(READ_POOL(field_word_at(env, self.npc.cursor, node) >> 2));
    }
    if (HAS(FEATURE_SIGHT)) {
        const int enemy = max(load_senses(env, slot).enemy_body, 0);
        PREFETCH(READ(places, enemy));
        PREFETCH(READ(traits, enemy));
    }
}

__attribute__((flatten)) void tg_list_entrants(const tg_env *restrict env, slot_order *order,
                                               tg_neighbour_list *restrict list) {
    slot_order left = *order;
    tg_entrant *entrant = list->entrants;
    int *other = list->others;
    for (int turn = 0; turn < TG_LIST_SLOTS && has_slots_left(left); turn++) {
        prefetch_npc(env, slot_to_come(env, left));
        const int body = left.body < left.body_end ? left.body : -1;
        const int slot = next_slot(env, &left);
        if (slot < 0) {
            continue;
        }
        BEGIN_SELF(load_self(env, slot));
        if (fits_in_lane(env, REF(self))) {
            prefetch_for_wishes(env, REF(self), slot);
            const bool meets = self.kind.step > 0 && has_body(self.state);
            *entrant++ = (tg_entrant){slot, body, meets ? self.kind.radius + self.kind.margin : 0,
                                      (self.npc.vx | self.npc.vy | self.npc.wish) == 0,
                                      position_of(self.npc)};
        } else if (takes_part(self.npc)) {
            *other++ = slot;
        }
    }
    list->entrant_count = (int)(entrant - list->entrants);
    list->other_count = (int)(other - list->others);
    list->listed_count = 0;
    *order = left;
}

/* For any table of bins, and any crowd. */
__attribute__((noinline, flatten)) static tg_walker list_by_rule(Env env, int slot, int *near,
                                                                 int first) {
    prefetch_for_scan(env, slot);
    BEGIN_SELF(load_self(env, slot));
    self.position = position_of(self.npc);
    self.plight = 0;
    const int own_body = find_own_body(env, REF(self), slot);
    int *end = near + first;
    int work = CONTACT_WORK;
    for (int index = 0; index < PARAM(contact_grids); index++) {
        Scan scan = start_scan(env, REF(self), index, own_body, work);
        end = list_near(env, &scan, end);
        work = end_scan(REF(self), scan);
    }
    return (tg_walker){slot, first, (int)(end - near) - first, self.plight};
}

/* The longest reach whose bins, in all grids, cannot use up the work that QUICK_BODIES leaves. */
RULE int quick_reach(Env env) {
    const int across = root(divide(CONTACT_WORK - QUICK_BODIES, max(PARAM(contact_grids), 1)));
    int reach = NEVER;
    for (int index = 0; index < PARAM(contact_grids); index++) {
        const Grid grid = load_contact_grid(env, index);
        reach = min(reach, min((across - 3) / 2, QUICK_SIDES) * grid.side - grid.radius);
    }
    return reach;
}

RULE tg_walker list_for(Env env, const tg_entrant *entrant, int most_reach, int *near, int first) {
    int *end = near + first;
    int work = QUICK_BODIES;
    if (entrant->reach == 0) {
        return (tg_walker){entrant->slot, first, 0, 0};
    }
    if (entrant->body < 0 || entrant->reach > most_reach) {
        return list_by_rule(env, entrant->slot, near, first);
    }
    int index = 0;
    do {
        end = list_rows(env, index, entrant->position,
                        entrant->reach + load_contact_grid(env, index).radius, entrant->body, &work,
                        end);
        if (!end) {
            return list_by_rule(env, entrant->slot, near, first);
        }
    } while (++index < PARAM(contact_grids));
    return (tg_walker){entrant->slot, first, (int)(end - near) - first, 0};
}

__attribute__((noinline, flatten)) static bool rests(Env env, int slot, const int *near,
                                                     int count) {
    BEGIN_SELF(load_self(env, slot));
    if (!is_idle(env, REF(self), slot)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!lets_rest(REF(self), load_place(env, near[i]), load_contact_traits(env, near[i]))) {
            return false;
        }
    }
    return true;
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

__attribute__((flatten)) void tg_list_neighbours(const tg_env *restrict env,
                                                 tg_neighbour_list *list) {
    const int most_reach = quick_reach(env);
    const tg_entrant *entrant = list->entrants + list->listed_count;
    const tg_entrant *end = list->entrants + list->entrant_count;
    tg_walker walkers[TG_LIST_SLOTS];
    int count = 0;
    for (int listed = 0; entrant < end && listed + CONTACT_WORK + BODIES_A_TEST <= TG_NEAR_ROOM;
         entrant++) {
        prefetch_ground(env, entrant->position);
        const tg_walker walker = list_for(env, entrant, most_reach, list->near, listed);
        if (!entrant->stood || walker.plight ||
            !rests(env, walker.slot, list->near + listed, walker.count)) {
            walkers[count++] = walker;
            listed += walker.count;
        }
    }
    sort_by_count(walkers, count, list->walkers);
    list->walker_count = count;
    list->listed_count = (int)(entrant - list->entrants);
}
#endif
