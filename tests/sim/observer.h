/* Follows one simulation on the CPU, and holds it to what the manual promises. Each call gives
 * NULL, or the promise that was broken. */
#ifndef TEST_SIM_OBSERVER_H
#define TEST_SIM_OBSERVER_H

#include "sim/dice.h"
#include "sim/sim.h"

/* An NPC at one moment. */
typedef struct sample {
    bool present;
    uint32_t slot, group, state;
    throng_vec position, velocity, heading;
    double health;
    const throng_kind_def *kind;
    double depth; /* by which it is in a wall, or on ground that is shut to it; negative if clear */
    bool on_link, has_target;
} sample;

/* Every NPC that there has been, by id. */
typedef struct moment {
    TG_ARRAY(sample) npcs;
    uint64_t revision; /* of the world, with its costs */
} moment;

typedef struct history {
    uint32_t group;
    bool died; /* and has not been revived */
    bool left, removed;
    bool arrived;           /* in its present group */
    bool awaits_rescue;     /* it has not moved since it was in a wall */
    uint32_t ticks_in_wall; /* since it was put there, or the walls last changed */
} history;

/* How often a check had something to say, so that none passes by being idle. */
typedef struct evidence {
    uint64_t steps_by_walls, rescues, enemies_seen, enemies_hidden, counts, deaths, departures;
    uint64_t changes_of_group, revivals, strikes, full_states;
} evidence;

typedef struct observer {
    throng_sim *sim;
    evidence *evidence;
    moment before, now;
    TG_ARRAY(history) histories; /* by id */
    TG_ARRAY(uint32_t) fired;    /* how often each event has */
    struct {
        uint32_t dead, arrived, lost; /* the last to other groups */
    } reported[TG_MAX_GROUPS];
    uint64_t digest; /* of the reports so far */
} observer;

const char *observer_start(observer *o, throng_sim *sim, evidence *found);
void observer_free(observer *o);

/* Takes the step too. */
const char *observe_step(observer *o);
const char *observe_command(observer *o, const drawn_command *given);

/* Folds reports into a digest, but for their states, which replacing those renumbers. */
uint64_t digest_reports(uint64_t digest, const throng_report *reports, size_t count);

/* The checks compare `before` with `now`. The host acts in a command, or else, for NULL, in the
 * start of a step. The passes are the rest of the step. */

/* observe_motion.c */
double depth_in_walls(const throng_sim *sim, const sample *npc);
const char *check_motion_by_host(observer *o, const drawn_command *given);
const char *check_motion_by_passes(observer *o);

/* observe_sight.c */
const char *check_sight(observer *o);

/* observe_reports.c */
void note_removals(observer *o, const drawn_command *given);
const char *check_reports(observer *o);
const char *check_summaries(observer *o);

/* observe_values.c */
const char *check_values(observer *o);

static inline bool uses(const observer *o, int32_t features) {
    return (o->sim->mirror.params.features & features) != 0;
}

static inline bool is_call(const drawn_command *given, const char *call) {
    return given && given->accepted && !strcmp(given->call, call);
}

#endif
