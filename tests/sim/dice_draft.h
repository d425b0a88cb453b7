/* A random scenario as it is being written. No call in its parts has two draws among its arguments:
 * compilers order those differently. */
#ifndef TEST_SIM_DICE_DRAFT_H
#define TEST_SIM_DICE_DRAFT_H

#include "def/members.h"
#include "sim/dice.h"

typedef struct draft {
    tg_random random;
    text yaml;
    terrain terrain;
    bool shares_shaders;
    bool open;         /* wide ground, where most only stand or walk */
    const bool *tight; /* for each group: it found no room, and so spawns on points */

    bool behaves;            /* it uses the behaviour language */
    bool extreme, has_costs; /* the latter stands for one-way zones and links too */
    uint32_t dims, size[3], rate;
    uint32_t kinds, groups, teams, npcs;
    uint32_t counts[TG_MAX_GROUPS];
} draft;

enum {
    ZONES = 3
};

static inline uint32_t from_to(draft *d, uint32_t least, uint32_t most) {
    return least + below(&d->random, most - least + 1);
}

static inline bool one_in(draft *d, uint32_t odds) {
    return below(&d->random, odds) == 0;
}

#define ONE_OF(d, choices) ((choices)[below(&(d)->random, TG_COUNT_OF(choices))])

/* An index into names that end with NULL, so that a new choice is drawn as soon as it exists. */
uint32_t draw_choice(draft *d, const char *const *names);

/* A usual value or, now and then in an extreme scenario, one at or toward an end of its range. */
double add_value(draft *d, const char *key, double least, double low, double high, double most);

/* Without its closing bracket, which `end` may be. */
void add_point(draft *d, const char *end);
void add_points(draft *d, uint32_t count);
void add_rect(draft *d, uint32_t longest);
void add_goal(draft *d, const char *key, uint32_t npcs, bool may_form);

/* A map of zones to costs, with its key, if the world may have any. */
void add_costs(draft *d);

/* dice_behaviour.c: each adds keys to the map of a kind, weapon, state or transition. */
void add_kind_behaviour(draft *d, uint32_t kind);
void add_weapon_behaviour(draft *d);
void add_state_behaviour(draft *d, uint32_t state);
void add_effects(draft *d);
void add_comparison(draft *d);
void add_living_layers(draft *d);

void add_world(draft *d);
void add_kinds(draft *d);
void add_groups(draft *d);
void add_events(draft *d);

#endif
