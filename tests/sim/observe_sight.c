/* What the sense pass found, against brute force. It ran on the moment `before`. */
#include "sim/geometry.h"
#include "sim/observer.h"
#include "sim/quads.h"

enum {
    WATCHERS_A_TICK = 32,
    /* Within these the search is exact: see "Bins" in docs/architecture.md. */
    EXACT_BODIES = 1024,
    EXACT_CELLS = 2048
};

/* One NPC's view. Each pair is what it surely finds, and what it may. */
typedef struct view {
    const observer *o;
    const sample *me;
    const throng_state_def *state;
    const throng_sense_def *sense; /* that it targets, or NULL */
    double sight;                  /* for its targets */
    uint32_t enemies[2], allies[2];
    uint32_t bodies; /* that a search could read */
    double nearest;  /* that it surely sees */
    bool hidden;     /* a wall may hide one */
} view;

/* A length closer than this to a limit may fall on either side of it. */
static double doubt_at(double range) {
    return 0.01 + range / 2000;
}

static bool has_body_in(const throng_state_def *state) {
    return !tg_state_does(state, ACTION_BODILESS);
}

static bool is_living(const sample *npc) {
    return npc->present && !npc->on_link && npc->health > 0 &&
           has_body_in(&npc->kind->states[npc->state]);
}

static const throng_group_def *group_of_sample(const view *v, const sample *npc) {
    return &v->o->sim->model.def->groups[npc->group];
}

static bool is_ally(const view *v, const sample *other) {
    const char *own = group_of_sample(v, v->me)->team;
    const char *team = group_of_sample(v, other)->team;
    return own ? team && !strcmp(own, team) : other->group == v->me->group;
}

static bool is_enemy(const view *v, const sample *other) {
    const char *own = group_of_sample(v, v->me)->team;
    const throng_group_def *group = group_of_sample(v, other);
    const throng_sense_def *sense = v->sense;
    if (sense &&
        ((sense->state && strcmp(sense->state, other->kind->states[other->state].name) != 0) ||
         (sense->when && other->health >= 2))) {
        return false;
    }
    const char *who = sense ? sense->who : v->state->target;
    if (!who || !strcmp(who, "enemies")) {
        return own && group->team && strcmp(own, group->team) != 0;
    }
    return !strcmp(who, "allies") ? is_ally(v, other)
                                  : !strcmp(who, "anyone") || !strcmp(who, group->name);
}

static double range_to(const view *v, const sample *other) {
    return distance_between(v->me->position, other->position) - other->kind->radius;
}

/* A `sign` of 1 asks whether it surely is, and -1 whether it may be. */
static bool is_in_cone(const view *v, const sample *other, double sign) {
    const throng_vec way = offset_between(v->me->position, other->position);
    const double doubt = sign * doubt_at(other->kind->radius);
    if (v->me->kind->fov == 360 || range_to(v, other) <= -doubt) {
        return true;
    }
    const throng_vec heading = v->me->heading;
    const double cosine = dot(way, heading) / sqrt(dot(way, way) * dot(heading, heading));
    return cosine >= cos(v->me->kind->fov * 3.141592653589793 / 360) + sign * 0.002;
}

static bool is_in_the_open(const view *v, const sample *other, double sign) {
    const double range = fmax(range_to(v, other), 0);
    const throng_vec edge =
        point_along(v->me->position, other->position, range / (range + other->kind->radius));
    return !is_cut(v->o->sim->model.world, v->me->position, edge, sign * doubt_at(range));
}

static void take_in(view *v, const sample *other) {
    const double range = range_to(v, other);
    const double doubt = doubt_at(range + other->kind->radius);
    const bool within[] = {range <= v->sight - doubt, range <= v->sight + doubt};
    v->bodies++;
    for (int i = 0; i < 2; i++) {
        v->allies[i] += range <= v->me->kind->sight + (i ? doubt : -doubt) &&
                        v->me->kind->sight > 0 && is_ally(v, other);
    }
    if (!within[1]) {
        return;
    }
    const bool enemy = is_enemy(v, other);
    for (int i = 0; i < 2; i++) {
        v->enemies[i] += within[i] && enemy;
    }
    if (enemy && range < v->nearest + 2 * doubt && is_in_cone(v, other, -1)) {
        const bool open = is_in_the_open(v, other, 1);
        v->hidden |= !open;
        v->nearest =
            open && within[0] && is_in_cone(v, other, 1) ? fmin(range, v->nearest) : v->nearest;
    }
}

/* Whatever the budget, the one that it names is an enemy in view, at the range that it says. */
static bool may_see(const view *v, uint32_t id, double range) {
    const sample *other = id < v->o->before.npcs.count ? &v->o->before.npcs.items[id] : v->me;
    return other != v->me && is_living(other) && is_enemy(v, other) &&
           range <= v->sight + 1.0 / TG_ONE &&
           fabs(range - fmax(range_to(v, other), 0)) <= doubt_at(range + other->kind->radius) &&
           is_in_cone(v, other, -1) && is_in_the_open(v, other, -1);
}

static bool is_between(int32_t count, const uint32_t bounds[2]) {
    return count >= (int32_t)bounds[0] && count <= (int32_t)bounds[1];
}

static const char *check_view(const view *v, size_t id, int32_t tests) {
    const observer *o = v->o;
    const Senses senses = as_senses(read_quad(o->sim, TG_BUFFER_sensed, v->me->slot));
    const double range = senses.enemy_body < 0 ? INFINITY : tg_from_fixed(senses.enemy_distance);
    if (senses.enemy_body >= 0) {
        const int32_t enemy =
            as_social_traits(read_quad(o->sim, TG_BUFFER_traits, (size_t)senses.enemy_body)).id;
        if (!may_see(v, (uint32_t)enemy, range)) {
            return fault_of("NPC %zu of g%u sees NPC %d at %g, and cannot", id, v->me->group, enemy,
                            range);
        }
    }
    if (v->bodies > EXACT_BODIES / (uint32_t)o->sim->model.contact_grids) {
        return NULL;
    }
    if (((tests & CONDITION_COUNTS_ENEMIES) && !is_between(senses.enemies, v->enemies)) ||
        ((tests & CONDITION_COUNTS_ALLIES) && !is_between(senses.allies, v->allies))) {
        return fault_of(
            "NPC %zu of g%u counts %d enemies and %d allies among %u, and not %u and %u", id,
            v->me->group, senses.enemies, senses.allies, v->bodies, v->enemies[0], v->allies[0]);
    }
    o->evidence->counts += (tests & CONDITION_COUNTS_ENEMIES) && v->enemies[0];
    /* A line is reckoned at two cells for each of its length, and 20 for the body and shapes. */
    if (v->me->has_target || (v->hidden && v->enemies[1] * (20 + 2 * v->sight) > EXACT_CELLS)) {
        return NULL;
    }
    if (range > fmax(v->nearest, 0) + doubt_at(v->nearest + TG_MAX_RADIUS)) {
        return fault_of("NPC %zu of g%u sees an enemy at %g, and misses one at %g; %u of %u are "
                        "within sight, and a wall hides %s",
                        id, v->me->group, range, v->nearest, v->enemies[1], v->bodies,
                        v->hidden ? "some" : "none");
    }
    o->evidence->enemies_seen += v->nearest < INFINITY;
    o->evidence->enemies_hidden += v->hidden;
    return NULL;
}

static const char *check_watcher(const observer *o, size_t id) {
    const sample *npcs = o->before.npcs.items;
    const sample *me = &npcs[id];
    if (!me->present || me->on_link) {
        return NULL;
    }
    const State *compiled = tg_state_of(&o->sim->model, me->group, me->state);
    view v = {.o = o, .me = me, .state = &me->kind->states[me->state], .nearest = INFINITY};
    const int32_t sense = tg_kind_find_sense(me->kind, v.state->target);
    v.sense = sense < 0 ? NULL : &me->kind->senses[sense];
    v.sight = v.sense ? v.sense->range : me->kind->sight;
    const bool knows_filter = !v.sense || !v.sense->when || !strcmp(v.sense->when, "health < 2");
    if (v.sight == 0 || !knows_filter || (!has_body_in(v.state) && !compiled->condition_count)) {
        return NULL;
    }
    for (size_t other = 0; other < o->before.npcs.count; other++) {
        if (other != id && is_living(&npcs[other])) {
            take_in(&v, &npcs[other]);
        }
    }
    return check_view(&v, id, compiled->tests);
}

/* A crowd is covered over several ticks. */
const char *check_sight(observer *o) {
    const size_t stride = 1 + o->before.npcs.count / WATCHERS_A_TICK;
    const char *fault = NULL;
    for (size_t id = o->sim->mirror.tick % stride; id < o->before.npcs.count && !fault;
         id += stride) {
        fault = check_watcher(o, id);
    }
    return fault;
}
