/* What a simulation is made from: its definition and world, and those in the units of the rules. */
#ifndef TG_SIM_MODEL_MODEL_H
#define TG_SIM_MODEL_MODEL_H

#include "base/error.h"
#include "def/def.h"
#include "fsm/fsm.h"
#include "sim/model/goals.h"

enum {
    TG_MOST_SOCIALS = 4 /* near and far, by team and by kin */
};

/* A group, with its kind. */
typedef struct tg_archetype {
    Kind words;
    const throng_kind_def *kind;
    tg_fixed plan_radius;             /* the clearance of its routes */
    int32_t socials[TG_MOST_SOCIALS]; /* the grids that it has a social body in, and then -1 */
    tg_fixed reach;                   /* of its sight and its senses */
    int32_t social_team;              /* its team, or for one with none, a number after all those */
    bool roams;                       /* in some state it steers by no goal */
} tg_archetype;

struct tg_model {
    tg_arena arena; /* of the definition */
    throng_sim_def *def;
    throng_world *world;
    tg_fsm fsm;
    int32_t dims;

    tg_goals goals;
    tg_archetype *archetypes; /* for each group */
    State *states;            /* for each row of the FSM texture */
    TG_ARRAY(Grid) grids;
    int32_t contact_grids;                      /* the first so many of those */
    int32_t team_chain, most_socials, teamless; /* as the passes are told them */
    bool stale;                                 /* the back end's tables are behind */
};

/* Copies and checks a definition, and makes its world and FSM. Free it on failure too. */
throng_status tg_model_init(tg_model *model, const throng_sim_def *def, throng_error *error);
void tg_model_free(tg_model *model);

/* All but the definition and the FSM, which never change, and the world. */
void tg_model_walk(tg_walk *walk, tg_model *model);

/* Works out the rest, once any saved goals are in place, and again after a change of the FSM. */
throng_status tg_model_compile(tg_model *model, throng_error *error);

/* Marks the groups whose places the navigator must know, and gives the features in use. */
int32_t tg_model_features(tg_model *model);

/* Of the NPCs that there are at the start. */
uint32_t tg_first_count(const throng_sim_def *def);

/* archetypes.c: one group, but for its grids. */
throng_status tg_archetype_compile(tg_model *model, uint32_t group, tg_archetype *archetype,
                                   throng_error *error);

/* archetypes.c: the level direction at an angle in degrees, in UNIT, the same on every machine. */
tg_point tg_direction_at(double degrees);

/* archetypes.c: a mass as the rules compare it. */
int32_t tg_mass_steps(double mass);

/* grids.c: sorts the groups into grids of bins. */
throng_status tg_grids_choose(tg_model *model, throng_error *error);

/* grids.c: gives a grid the smallest side that bin_at can divide by, and that is at least this. */
void tg_grid_set_side(Grid *grid, int32_t side);

/* social_grids.c: adds those for sight and flocking. False without memory. */
bool tg_social_grids_choose(tg_model *model);

static inline const tg_archetype *tg_archetype_of(const tg_model *model, uint32_t group) {
    TG_ASSERT(group < model->def->group_count);
    return &model->archetypes[group];
}

/* `state` counts within the group's kind. */
static inline const State *tg_state_of(const tg_model *model, uint32_t group, uint32_t state) {
    TG_ASSERT(state < tg_archetype_of(model, group)->kind->state_count);
    return &model->states[(uint32_t)tg_archetype_of(model, group)->words.first_row + state];
}

static inline const tg_fsm_row *tg_row_of(const tg_model *model, uint32_t group, uint32_t state) {
    return &model->fsm.rows[tg_state_of(model, group, state) - model->states];
}

/* Of a variable in a group's kind; -1 if that lacks it. */
static inline int32_t tg_column_of(const tg_model *model, uint32_t group, int32_t variable) {
    return tg_program_column(&model->fsm.program, tg_row_of(model, group, 0)->behaviour.columns,
                             variable);
}

static inline tg_goal tg_goal_at(const tg_model *model, int32_t index) {
    TG_ASSERT(index >= 0 && (size_t)index < model->goals.list.count);
    return model->goals.list.items[index];
}

static inline tg_point tg_model_point(const tg_model *model, throng_vec point) {
    return (tg_point){tg_to_fixed(point.x), tg_to_fixed(point.y),
                      model->dims == 3 ? tg_to_fixed(point.z) : 0};
}

static inline tg_box tg_model_bounds(const tg_model *model) {
    const throng_world *world = model->world;
    return (tg_box){
        {0, 0, 0},
        {world->width * TG_ONE, world->height * TG_ONE, tg_max(world->depth, 1) * TG_ONE}};
}

static inline tg_point tg_box_middle(tg_box box, int32_t dims) {
    return (tg_point){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2,
                      dims == 3 ? (box.low.z + box.high.z) / 2 : 0};
}

/* Of anything that has an x, a y and a z. */
#define TG_POINT_OF(thing) ((tg_point){(thing).x, (thing).y, (thing).z})

static inline throng_vec tg_vec_of(tg_point point) {
    return (throng_vec){tg_from_fixed(point.x), tg_from_fixed(point.y), tg_from_fixed(point.z)};
}

static inline Quad tg_quad_of(tg_point point, int32_t last) {
    return quad(point.x, point.y, point.z, last);
}

static inline bool tg_same_point(tg_point a, tg_point b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

#endif
