/* Random scenarios and random commands, from a seed. */
#ifndef TEST_SIM_DICE_H
#define TEST_SIM_DICE_H

#include "sim/rig.h"

/* Each has shaders of its own. */
typedef enum terrain {
    TERRAIN_WALLS,
    TERRAIN_ROUGH, /* walls, circles and costs */
    TERRAIN_SKY,
    TERRAIN_COUNT
} terrain;

enum {
    GL_SEEDS = 12, /* those below this have all that their terrain may, and so share its shaders */
    CPU_SEEDS = 60,
    MOST_IDS = 20,
    MOST_LISTED = 4
};

uint32_t below(tg_random *random, uint32_t limit);
double between(tg_random *random, double low, double high);

/* Its terrain is the seed's remainder by TERRAIN_COUNT. It has at least the groups g0 to g3 and the
 * zones z0 to z2. The files that it names last until the next is drawn. For free(). */
char *random_scenario(uint32_t seed);

/* One in which many NPCs are on the fast path of rules/move/fast_path.h. */
char *random_open_scenario(uint32_t seed);

/* More than any one command uses. */
typedef struct drawn_command {
    const char *call; /* its name, after "throng_sim_" */
    uint32_t type, group, choice;
    uint32_t ids[MOST_IDS], id_count;
    throng_vec points[MOST_LISTED];
    const char *zones[MOST_LISTED];
    throng_rect cells;
    double amount;
    bool accepted;
} drawn_command;

/* Gives the same command to simulations of such a scenario. It may be one that is refused, and then
 * all must refuse it. */
drawn_command give_random_command(tg_random *random, throng_sim *const *sims, size_t count);

/* Checks the seeds from 0 up to `count`, or those that THRONG_SEEDS=FIRST:END names. A check gives
 * NULL, or what went wrong. Each seed that fails is printed with its scenario. */
typedef const char *seed_check_fn(uint32_t seed, const char *yaml);
void check_scenarios(uint32_t count, char *draw(uint32_t seed), seed_check_fn *check);
#define check_random_scenarios(count, check) check_scenarios(count, random_scenario, check)

/* For a check to give. It lasts until the next call. */
const char *fault_of(const char *format, ...) TG_PRINTF(1);

/* Steps two simulations side by side with random commands, and compares them as they go.
 * Gives NULL, or how they differ. */
const char *race(tg_random *random, throng_sim *first, throng_sim *second, uint32_t ticks);

#endif
