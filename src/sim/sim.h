/* A simulation: its parts, each of which sees only those before it. */
#ifndef TG_SIM_SIM_H
#define TG_SIM_SIM_H

#include "sim/readback/frame.h"
#include "sim/readback/summary.h"
#include "sim/spawn/spawn.h"
#include "throng_debug.h"

enum {
    TG_LAST_TICK = NEVER - (1 << 20)
};

/* How far one event of the definition has come. */
typedef struct tg_event_progress {
    uint32_t fired;
    uint32_t owed; /* NPCs that it has had no room for yet */
} tg_event_progress;

struct throng_sim {
    tg_thread_pool *threads;
    tg_model model;
    tg_mirror mirror;
    tg_navigator navigator;
    tg_spawner spawner;
    tg_inbox inbox;
    tg_frames frames;
    tg_summaries summaries;

    throng_checkpoint *checkpoints; /* a list: those that the host holds, and spare ones */
    tg_event_progress *progress;
    tg_flying_shots flying; /* by the tick of their firing, and then by id */
    bool timed;
    double stage_ms[TG_DEBUG_PASSES]; /* of the last step */
};

/* create.c: a simulation with its definition, world and back end, and nothing else yet. It is for
 * throng_sim_destroy on failure too. */
throng_status tg_sim_init(const throng_sim_def *def, const throng_options *options,
                          throng_sim **sim, throng_error *error);

/* create.c: compiles the definition, once any saved goals are in place. */
throng_status tg_sim_compile(throng_sim *sim, throng_error *error);

/* create.c: takes a simulation from tg_sim_init to its first tick. */
throng_status tg_sim_populate(throng_sim *sim, throng_error *error);

/* step.c: runs on no NPCs every pass that may be wanted, so that no step waits for a compiler, and
 * makes sure that the back end works. */
throng_status tg_sim_warm_up(throng_sim *sim, throng_error *error);

/* step.c: compiles the passes before there are any slots, as they will be wanted for so many. */
throng_status tg_sim_compile_early(throng_sim *sim, size_t slots, throng_error *error);

/* checkpoint.c: frees a definition that has been replaced, unless a checkpoint still has it. */
void tg_sim_drop_def(const throng_sim *sim, const throng_sim_def *def, tg_arena arena, tg_fsm fsm);

/* checkpoint.c: empties them all, before the simulation is destroyed. */
void tg_checkpoints_abandon(throng_sim *sim);

/* goals_in_use.c: comes before a command adds goals. Now and then it waits for the GPU. */
throng_status tg_sim_free_goals(throng_sim *sim, throng_error *error);

/* events.c: carries out the events that are due before the coming step. */
throng_status tg_sim_fire_events(throng_sim *sim, throng_error *error);

/* events.c: spawns the NPCs that the transitions of two ticks ago asked for. */
throng_status tg_sim_give_birth(throng_sim *sim, throng_error *error);

/* shots.c: sends the shots that land in the coming step, and makes room for its hits. It follows
 * the last command. */
throng_status tg_sim_land_shots(throng_sim *sim, throng_error *error);

/* commands.c: that a place, as a host made it, has what its type names. */
throng_status tg_sim_check_place(const throng_place *place, throng_error *error);

/* commands.c: that all these are present, and that there is room for a command to each. */
throng_status tg_sim_check_ids(throng_sim *sim, const uint32_t *ids, size_t count,
                               throng_error *error);
tg_command *tg_sim_add_command(throng_sim *sim, uint32_t id, int32_t type, tg_point vector);

/* commands.c: a velocity as a step, slowed so that no part is over `most` cells. */
throng_status tg_sim_step_of(const throng_sim *sim, throng_vec velocity, double most,
                             tg_point *step, throng_error *error);

/* commands.c: the rect has been checked. */
throng_status tg_sim_set_walls(throng_sim *sim, throng_rect cells, bool blocked,
                               throng_error *error);

/* commands.c: the groups can weigh costs. A cost of 0 is that of the definition. */
throng_status tg_sim_paint(throng_sim *sim, tg_box box, double cost, const tg_group_set *walkers,
                           throng_error *error);

/* orders.c: gives the order of an event to those of its groups who live. */
throng_status tg_sim_order_groups(throng_sim *sim, const throng_event_def *event,
                                  throng_error *error);

/* Every public call that may reach the back end starts and ends with these. */
static inline throng_status tg_sim_enter(const throng_sim *sim, throng_error *error) {
    return tg_mirror_enter(&sim->mirror, error);
}

static inline throng_status tg_sim_leave(throng_sim *sim, throng_status status) {
    return tg_mirror_leave(&sim->mirror, status);
}

static inline throng_status tg_sim_check_group(const throng_sim *sim, uint32_t group,
                                               throng_error *error) {
    const uint32_t count = sim->model.def->group_count;
    return group < count ? THRONG_OK
                         : TG_FAIL(error, THRONG_ERROR_INPUT,
                                   "there is no group %u; the definition has %u", group, count);
}

#endif
