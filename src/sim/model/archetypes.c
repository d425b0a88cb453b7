#include "cpu/rules.h"
#include "path/map/navmap.h"
#include "sim/model/model.h"

enum {
    MOST_FLAT_WALL_REACH = 24 * TG_ONE, /* as rules/space/walls.h reads cells */
    MOST_WALKER_WALL_MARGIN = 4 * TG_ONE,
    MOST_BRAKING_DISTANCE = 128 * TG_ONE,
    MOST_FORESIGHT_RADII = 64,
    CROWD = 1000 /* more than this many report their places less often */
};

/* Of its own walking. Two who meet head on then have over 1.2 s, even if they last looked 0.4 s
 * ago. */
static const double FORESIGHT_SECONDS = 3.3;

/* A series, since libm's sines differ between machines. */
tg_point tg_direction_at(double degrees) {
    const double circles = degrees / 360 - (double)tg_round(degrees / 360);
    const double angle = circles * 6.283185307179586;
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

/* From a series of products, since libm's logarithms differ between machines. */
int32_t tg_mass_steps(double mass) {
    const double step = 1.0905077326652577; /* 2 to the power of 1 / MASS_DOUBLING */
    int32_t steps = 1;
    for (double reached = 1.0 / 4096 * 1.044; reached < mass && steps < 255; steps++) {
        reached *= step;
    }
    return steps;
}

/* Teams are numbered in the order in which groups name them. */
static int32_t number_team(const tg_model *model, uint32_t group) {
    const char *team = model->def->groups[group].team;
    int32_t teams = 0;
    for (uint32_t other = 0; team && other < group; other++) {
        const int32_t number = model->archetypes[other].words.team;
        if (number >= 0 && !strcmp(model->def->groups[other].team, team)) {
            return number;
        }
        teams = tg_max(teams, number + 1);
    }
    TG_ASSERT(!team || teams < TG_MAX_TEAMS);
    return team ? teams : -1;
}

static bool roams(const throng_kind_def *kind, const throng_group_def *group) {
    bool found = false;
    for (uint32_t i = 0; i < kind->state_count; i++) {
        found |= tg_state_does(&kind->states[i], ACTION_CRUISES | ACTION_FLEES) ||
                 (tg_state_does(&kind->states[i], ACTION_PATROLS) && !group->route_count);
    }
    return found;
}

static void set_motion(Kind *words, const throng_kind_def *kind, double rate) {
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
    words->mass = tg_mass_steps(kind->mass > 0 ? kind->mass : kind->radius * kind->radius / 0.09);
    words->headway_share =
        kind->headway > 0 ? tg_min(in_units(1 / kind->headway / rate, UNIT), UNIT) : 0;
    words->foresight = tg_min(in_units(FORESIGHT_SECONDS * kind->speed, TG_ONE),
                              MOST_FORESIGHT_RADII * words->radius);
    words->flags |= kind->fragile ? KIND_FRAGILE : 0;
}

/* How far past its edge it heeds bodies, and walls. */
static void set_margins(const tg_model *model, tg_archetype *archetype) {
    Kind *words = &archetype->words;
    const int32_t radius = words->radius;
    const int32_t step = words->step;
    const int64_t stopping = words->acceleration ? (int64_t)step * step / words->acceleration : 0;
    const int32_t braking =
        (int32_t)(stopping < MOST_BRAKING_DISTANCE ? stopping : MOST_BRAKING_DISTANCE);
    const int32_t comfort = tg_min(2 * radius, radius / 2 + 3 * TG_HALF);
    const int32_t half_second =
        tg_to_fixed(archetype->kind->speed < 16 ? archetype->kind->speed / 2 : 8);
    const double seconds = tg_greater(0.2, archetype->kind->headway);
    const int32_t heeded =
        tg_max(tg_min(radius, comfort), in_units(seconds * archetype->kind->speed, TG_ONE));
    words->margin = tg_max(words->flags & KIND_FLIES ? comfort : heeded, 2 * step);
    words->wall_margin = tg_max(step + step / 8, braking);
    if (archetype->roams) {
        words->wall_margin = tg_max(words->wall_margin, tg_max(2 * radius, half_second));
    }
    if (words->flags & KIND_FLIES) {
        words->margin = tg_max(words->margin, braking / 2 + 2 * step);
        words->wall_margin = tg_max(words->wall_margin, 2 * braking + radius + 4 * step);
    } else {
        words->wall_margin = tg_min(words->wall_margin, MOST_WALKER_WALL_MARGIN);
    }
    words->margin = tg_min(words->margin, (model->dims == 2 ? 40 : 24) * radius);
    if (model->dims == 2 && step > 0) {
        words->wall_margin = tg_min(words->wall_margin, MOST_FLAT_WALL_REACH - radius);
    }
    words->wall_margin = step > 0 ? words->wall_margin : 0;
}

static void set_senses(Kind *words, const throng_kind_def *kind, double rate) {
    words->health = in_units(kind->health, TG_HEALTH_ONE);
    words->sight = in_units(kind->sight, TG_ONE);
    words->cone = kind->fov >= 360 ? ALL_ROUND : tg_direction_at(kind->fov / 2).x;
    words->weapon_damage = in_units(kind->weapon_damage, TG_HEALTH_ONE);
    words->self_damage = in_units(kind->weapon_self_damage, TG_HEALTH_ONE);
    words->weapon_range = in_units(kind->weapon_range, TG_ONE);
    /* There is at most one shot in a tick. */
    const int64_t subticks = tg_round(kind->weapon_cooldown * rate * SUBTICKS);
    words->cooldown = (int32_t)(subticks / SUBTICKS);
    words->cooldown_subticks = words->cooldown ? (int32_t)(subticks % SUBTICKS) : 0;
    words->flock_range = in_units(kind->flock_range, TG_ONE);
    words->separation = in_units(kind->flock_separation, 256);
    words->cohesion = in_units(kind->flock_cohesion, 256);
    words->alignment = in_units(kind->flock_alignment, 256);
}

/* The strike pass fires all of a kind's weapons, or none. */
static void set_behaviour(const tg_model *model, int32_t kind, tg_archetype *archetype) {
    const tg_fsm_row *rows = &model->fsm.rows[model->fsm.first_rows[kind]];
    for (uint32_t i = 0; i < archetype->kind->state_count; i++) {
        if (rows[i].behaviour.weapon) {
            archetype->words.weapon_damage = archetype->words.self_damage = 0;
        }
    }
    archetype->reach = archetype->words.sight;
    for (uint32_t i = 0; i < archetype->kind->sense_count; i++) {
        archetype->reach =
            tg_max(archetype->reach, in_units(archetype->kind->senses[i].range, TG_ONE));
    }
}

static int32_t mark_of_kind(const Kind *kind) {
    int32_t shift = 0;
    while (kind->radius >> shift > MOST_MARKED) {
        shift++;
    }
    return mark_of(kind->radius, shift, kind->team);
}

static int32_t features_of(const tg_archetype *archetype, const throng_group_def *group) {
    const Kind *kind = &archetype->words;
    return (archetype->reach ? FEATURE_SIGHT : 0) | (kind->flock_range ? FEATURE_FLOCK : 0) |
           (kind->weapon_damage || kind->self_damage ? FEATURE_HARM : 0) |
           (kind->acceleration ? FEATURE_INERTIA : 0) | (archetype->roams ? FEATURE_ROAM : 0) |
           (kind->flags & KIND_FRAGILE ? FEATURE_FRAGILE | FEATURE_HARM : 0) |
           (group->leaders ? FEATURE_QUARRY : 0) | (kind->headway_share ? FEATURE_HEADWAY : 0) |
           (group->formation || group->if_cut_off ? FEATURE_ORDERS : 0);
}

throng_status tg_archetype_compile(tg_model *model, uint32_t group, tg_archetype *archetype,
                                   throng_error *error) {
    const throng_group_def *def = &model->def->groups[group];
    const int32_t kind = tg_def_find_kind(model->def, def->kind);
    const int32_t rate = (int32_t)model->def->tick_rate;
    Kind *words = &archetype->words;
    *archetype = (tg_archetype){.kind = &model->def->kinds[kind]};
    archetype->roams = roams(archetype->kind, def);
    set_motion(words, archetype->kind, rate);
    set_margins(model, archetype);
    set_senses(words, archetype->kind, rate);
    set_behaviour(model, kind, archetype);
    words->home_heading =
        def->has_facing ? tg_rules_for(model->dims)->pack(tg_direction_at(def->facing)) : 0;
    words->features = features_of(archetype, def);
    words->team = number_team(model, group);
    words->mark = mark_of_kind(words);
    words->first_row = (int32_t)model->fsm.first_rows[kind];
    words->initial_row = words->first_row + (int32_t)model->fsm.initial[kind];
    while (2 * (words->track_mask + 1) <= rate / (def->count > CROWD && !def->leaders ? 2 : 7)) {
        words->track_mask = 2 * words->track_mask + 1;
    }
    /* A body may sink a hair into a wall (rules/space/walls.h), and a fragile one must stay well
     * off. */
    archetype->plan_radius =
        words->radius +
        (archetype->kind->fragile ? words->radius / 4 : -tg_min(128, words->radius / 8));
    words->flags |= tg_navmap_origin_for(archetype->plan_radius) == 0 ? KIND_CORNER_NODES : 0;
    for (uint32_t i = 0; i < archetype->kind->state_count; i++) {
        if (tg_state_does(&archetype->kind->states[i], ACTION_CHASES)) {
            TG_TRY(tg_goal_of_type(model, GOAL_LAST_SEEN, &words->last_seen_goal, error));
        }
    }
    TG_TRY(def->formation ? tg_goal_of_type(model, GOAL_OWN_POINT, &words->goal, error)
                          : tg_goal_of_place(model, &def->goal, &words->goal, error));
    return tg_goal_of_route(model, def->route, def->route_count, &words->route, error);
}
