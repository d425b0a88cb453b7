/* What the zones of a definition cost each group, and which planners can weigh that. */
#ifndef TG_DEF_COSTS_H
#define TG_DEF_COSTS_H

#include "def/def.h"

/* A walker is one of the groups, from 1, or else the one who has no costs of its own. */
enum {
    TG_ANY_WALKER = 0,
    TG_WALKERS = TG_MAX_GROUPS + 1
};

static inline uint32_t tg_walker_of(uint32_t group) {
    return group == THRONG_NOBODY ? TG_ANY_WALKER : group + 1;
}

/* A bit for each walker. Zero is empty. */
typedef struct tg_group_set {
    uint32_t words[TG_WALKERS / 32];
} tg_group_set;

static inline bool tg_set_has(const tg_group_set *set, uint32_t walker) {
    return set->words[walker / 32] >> walker % 32 & 1;
}

static inline void tg_set_add(tg_group_set *set, uint32_t walker) {
    set->words[walker / 32] |= 1U << walker % 32;
}

tg_group_set tg_all_walkers(const throng_sim_def *def);

/* Those that an event lists, or else all. */
tg_group_set tg_groups_of_event(const throng_sim_def *def, const throng_event_def *event);

/* A group's own cost wins over its kind's, and that over the world's. */
double tg_zone_cost(const throng_sim_def *def, uint32_t zone, uint32_t walker);

/* These give no key. The first: that a group's planner honours the ground that it is given. */
throng_status tg_check_ground_suits(const throng_sim_def *def, const throng_group_def *group,
                                    throng_error *error);

/* That the costs of these groups may be changed. */
throng_status tg_check_weigh_costs(const throng_sim_def *def, const tg_group_set *groups,
                                   throng_error *error);

#endif
