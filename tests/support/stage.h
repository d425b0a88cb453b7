/* A scene played on the CPU under watch. In every tick, no living body may be in a wall, or
 * exceed its speed by more than rounding. A failure prints the scenario.
 *
 * THRONG_VARY="SEED TICK_RATE RADIUS SPEED" plays the same tests on other scenes: "3 10 0.5 2" has
 * seed 3, 10 ticks a second, bodies half as wide and all motion twice as fast. A rate of 0 keeps
 * the scene's own. Times and speeds here stay those of the scene as it is written. */
#ifndef TEST_SUPPORT_STAGE_H
#define TEST_SUPPORT_STAGE_H

#include "support/test.h"

#define EACH(item, array)                                                                          \
    for (__typeof__(&(array)[0]) item = (array);                                                   \
         (item) < (array) + sizeof(array) / sizeof *(array); (item)++)

typedef struct stage {
    throng_sim *sim;
    const throng_sim_def *def;
    const throng_kind_def *kinds[255]; /* by group */
    throng_npc *npcs;                  /* those present, in order of id */
    size_t count;
    double haste;       /* the SPEED of THRONG_VARY */
    double grace_until; /* before this time, bodies may be in walls, and jump */
    uint64_t samples, overlaps;
    char text[4096];
} stage;

/* The scenario is a format for printf. */
stage *stage_open(const char *yaml, ...) TG_PRINTF(1);
stage *stage_open_file(const char *path);
void stage_close(stage *s);

void stage_fail(const stage *s, const char *format, ...) __attribute__((noreturn)) TG_PRINTF(2);
void stage_check_range(const stage *s, double value, double least, double most, const char *name);

#define expect(s, condition) ((condition) ? (void)0 : stage_fail(s, "not so: %s", #condition))
#define expect_between(s, value, least, most) stage_check_range(s, value, least, most, #value)
#define expect_at_most(s, value, most) stage_check_range(s, value, -1e300, most, #value)
#define expect_at_least(s, value, least) stage_check_range(s, value, least, 1e300, #value)
#define expect_ok(s, call) expect(s, (call) == THRONG_OK)

double stage_time(const stage *s);
void stage_step(stage *s);
void stage_play_to(stage *s, double time);

/* Plays until every one of the group has arrived, which must be by `deadline`. Gives the time. */
double stage_play_to_arrival(stage *s, const char *group, double deadline);

/* Plays for so long, and gives the longest way that any NPC covered. */
double stage_motion(stage *s, double duration);

throng_group_summary stage_summary(const stage *s, const char *group);
const throng_kind_def *stage_kind(const stage *s, const throng_npc *npc);

/* NULL once it has left. */
const throng_npc *stage_find(const stage *s, uint32_t id);
throng_vec stage_position(const stage *s, uint32_t id);

/* The distance between two bodies, as a share of their summed radii. */
double stage_spacing(const stage *s, const throng_npc *a, const throng_npc *b);

/* The least spacing of any two of the living. */
double stage_tightest(const stage *s);

/* The percentage of the living, sampled twice a second so far, at a spacing under 0.8 from
 * another. Only crowds of up to 1,000 are sampled. */
double stage_overlap(const stage *s);

double stage_distance(throng_vec a, throng_vec b);

#endif
