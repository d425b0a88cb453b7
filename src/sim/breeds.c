#include "sim/sim.h"

enum {
    MOST_FLAT_WALL_REACH = 24 * TG_ONE, /* as rules/walls.h reads cells */
    MOST_WALKER_WALL_MARGIN = 4 * TG_ONE,
    MOST_BRAKING_DISTANCE = 128 * TG_ONE,
    CROWD = 1000 /* more than this many report their places less often */
};

/* A series, since libm's sines differ between machines. */
tg_point tg_direction_at(double degrees) {
    const double turns = degrees / 360 - (double)tg_round(degrees / 360);
    const double angle = turns * 6.283185307179586;
    double sums[2] = {0, 0};
    double term = 1;
    for (int n = 0; n < 24; n++) {
        sums[n % 2] += n % 4 < 2 ? term : -term;
        term = term * angle / (n + 1);
    }
    return (tg_point){(int32_t)tg_round(sums[0] * UNIT), (int32_t)tg_round(sums[1] * UNIT), 0};
}

/* What is above zero stays so. */
static int32_t in_units(double value, double units) {
    const double scaled = value * units;
    return value > 0 ? tg_max((int32_t)tg_round(scaled < INT32_MAX ? scaled : INT32_MAX), 1) : 0;
}

static int32_t team_of(const throng_sim_def *def, uint32_t group) {
    const char *team = def->groups[group].team;
    for (uint32_t first = 0; team && first <= group; first++) {
        if (def->groups[first].team && !strcmp(def->groups[first].team, team)) {
            return (int32_t)first;
        }
    }
    return -1;
}

static bool roams(const throng_kind_def *kind, const throng_group_def *group) {
    bool found = false;
    for (uint32_t i = 0; i < kind->state_count; i++) {
        const throng_action action = kind->states[i].action;
        found |= action == THRONG_DO_WANDER || action == THRONG_DO_FLOCK ||
                 action == THRONG_DO_FLEE || (action == THRONG_DO_PATROL && !group->route_count);
    }
    return found;
}

static void set_motion(tg_kind_words *words, const throng_kind_def *kind, double rate) {
    words->radius = tg_to_fixed(kind->radius);
    words->step = in_units(kind->speed / rate, TG_ONE);
    words->min_step = in_units(kind->min_speed / rate, TG_ONE);
    words->acceleration =
        tg_min(in_units(kind->acceleration / rate / rate, TG_ONE), 2 * words->step);
    if (words->min_step > 0 || (kind->fragile && words->acceleration > 0)) {
        words->flags |= KIND_FLIES;
        words->acceleration = words->acceleration ? words->acceleration : 2 * words->step;
    }
    words->flags |= kind->obstacle || words->step == 0 ? KIND_SOLID : 0;
    words->flags |= kind->fragile ? KIND_FRAGILE : 0;
}

/* How far past its edge it heeds bodies, and walls. */
static void set_margins(const throng_sim *sim, tg_breed *breed) {
    tg_kind_words *words = &breed->words;
    const int32_t radius = words->radius;
    const int32_t step = words->step;
    const int64_t stopping = words->acceleration ? (int64_t)step * step / words->acceleration : 0;
    const int32_t braking =
        (int32_t)(stopping < MOST_BRAKING_DISTANCE ? stopping : MOST_BRAKING_DISTANCE);
    const int32_t comfort = tg_min(2 * radius, radius / 2 + 3 * TG_HALF);
    const int32_t half_second = tg_to_fixed(breed->kind->speed < 16 ? breed->kind->speed / 2 : 8);
    words->margin = tg_max(comfort, 2 * step);
    words->wall_margin = tg_max(step + step / 8, braking);
    if (breed->roams) {
        words->wall_margin = tg_max(words->wall_margin, tg_max(2 * radius, half_second));
    }
    if (words->flags & KIND_FLIES) {
        words->margin = tg_max(words->margin, braking / 2 + 2 * step);
        words->wall_margin = tg_max(words->wall_margin, 2 * braking + radius + 4 * step);
    } else {
        words->wall_margin = tg_min(words->wall_margin, MOST_WALKER_WALL_MARGIN);
    }
    words->margin = tg_min(words->margin, (sim->dims == 2 ? 40 : 24) * radius);
    if (sim->dims == 2 && step > 0) {
        words->wall_margin = tg_min(words->wall_margin, MOST_FLAT_WALL_REACH - radius);
    }
    words->wall_margin = step > 0 ? words->wall_margin : 0;
}

static void set_senses(tg_kind_words *words, const throng_kind_def *kind, double rate) {
    words->health = in_units(kind->health, TG_HEALTH_ONE);
    words->sight = in_units(kind->sight, TG_ONE);
    words->cone = kind->fov >= 360 ? -2 * UNIT : tg_direction_at(kind->fov / 2).x;
    words->weapon_damage = in_units(kind->weapon_damage, TG_HEALTH_ONE);
    words->self_damage = in_units(kind->weapon_self_damage, TG_HEALTH_ONE);
    words->weapon_range = in_units(kind->weapon_range, TG_ONE);
    words->cooldown = in_units(kind->weapon_cooldown, rate);
    words->flock_range = in_units(kind->flock_range, TG_ONE);
    words->separation = in_units(kind->flock_separation, 256);
    words->cohesion = in_units(kind->flock_cohesion, 256);
    words->alignment = in_units(kind->flock_alignment, 256);
}

throng_status tg_breed_compile(throng_sim *sim, uint32_t group, tg_breed *breed,
                               throng_error *error) {
    const throng_group_def *def = &sim->def->groups[group];
    const int32_t kind = tg_def_find_kind(sim->def, def->kind);
    const int32_t rate = (int32_t)sim->def->tick_rate;
    tg_kind_words *words = &breed->words;
    *breed = (tg_breed){.kind = &sim->def->kinds[kind]};
    breed->roams = roams(breed->kind, def);
    set_motion(words, breed->kind, rate);
    set_margins(sim, breed);
    set_senses(words, breed->kind, rate);
    words->home_heading = def->has_facing ? tg_pack(tg_direction_at(def->facing), sim->dims) : 0;
    words->team = team_of(sim->def, group);
    words->first_row = (int32_t)sim->fsm.first_rows[kind];
    words->initial_row = words->first_row + (int32_t)sim->fsm.initial[kind];
    while (2 * (words->track_mask + 1) <= rate / (def->count > CROWD && !def->leaders ? 2 : 7)) {
        words->track_mask = 2 * words->track_mask + 1;
    }
    /* A body may sink a hair into a wall (rules/walls.h), and a fragile one must stay well off. */
    breed->plan_radius = words->radius + (breed->kind->fragile ? words->radius / 4
                                                               : -tg_min(128, words->radius / 8));
    words->flags |= tg_navmap_origin_for(breed->plan_radius) == 0 ? KIND_CORNER_NODES : 0;
    TG_TRY(tg_goal_of_place(sim, &def->goal, &words->goal, error));
    return tg_goal_of_route(sim, def->route, def->route_count, &words->route, error);
}
