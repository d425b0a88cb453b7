/* Nobody is off the map, in a wall or too fast: see "Walls" in docs/crowds.md. */
#include "sim/geometry.h"
#include "sim/observer.h"
#include "sim/spawn/placing.h"

static const double UNIT_LENGTH = 1.0 / TG_ONE;

/* A building needs only its centre to be clear. */
static double footprint_of(const throng_kind_def *kind) {
    return kind->speed > 0 ? kind->radius : 1.0 / 256;
}

static double gap_to_shut_ground(const throng_sim *sim, const sample *npc, double reach) {
    const throng_vec at = npc->position;
    double gap = INFINITY;
    const bool any = tg_terrain_of(&sim->mirror.terrains, tg_walker_of(npc->group))->costs;
    for (int y = (int)floor(at.y - reach - 1); any && y <= at.y + reach + 1; y++) {
        for (int x = (int)floor(at.x - reach - 1); x <= at.x + reach + 1; x++) {
            if (throng_sim_cost(sim, npc->group, x, y) == THRONG_NEVER) {
                gap = fmin(gap, hypot(at.x - fmin(fmax(at.x, x), x + 1),
                                      at.y - fmin(fmax(at.y, y), y + 1)));
            }
        }
    }
    return gap;
}

/* Past the 1/512 of a cell by which a body may sink in. */
double depth_in_walls(const throng_sim *sim, const sample *npc) {
    const double footprint = footprint_of(npc->kind);
    return footprint - fmin(1.0 / 512, footprint / 8) -
           fmin(gap_to_walls(sim->model.world, npc->position, footprint),
                gap_to_shut_ground(sim, npc, footprint));
}

/* The rules measure to one part in 8,192, here across a circle of up to 12 cells, and tell the
 * nearest cell to 1/1024 of one. */
static double doubt_of(const sample *npc) {
    return (footprint_of(npc->kind) + 12) / 8192;
}

static bool is_in_wall(const sample *npc) {
    return npc->depth > doubt_of(npc);
}

/* Shapes can seem nearer than they are, and cells cannot. */
static bool may_be_in_wall(const observer *o, const sample *npc) {
    const throng_world *world = o->sim->model.world;
    const double far = footprint_of(npc->kind) + (world->circles.count ? 12 : 0);
    return npc->depth > -(far / 4096 + 2 * UNIT_LENGTH);
}

/* Routes keep a fragile body a quarter of its radius off, and places are sought on a lattice. */
static bool surely_has_room(const observer *o, const sample *npc) {
    return !tg_terrain_of(&o->sim->mirror.terrains, tg_walker_of(npc->group))->clearance &&
           has_room(o->sim->model.world,
                    npc->kind->radius * (npc->kind->fragile ? 1.25 : 1) + 0.75);
}

/* The host hears of a change of group, and so of size, two ticks later. */
static bool is_known_to_host(const observer *o, const sample *npc) {
    return tg_info_of(&o->sim->mirror, npc->slot)->group == npc->group;
}

static bool is_on_map(const observer *o, const sample *npc) {
    const throng_vec size = throng_world_size(o->sim->model.world);
    const throng_vec at = npc->position;
    return at.x >= 0 && at.x < size.x && at.y >= 0 && at.y < size.y && at.z >= 0 &&
           (at.z < size.z || at.z == 0);
}

static const char *blame(const observer *o, size_t id, const char *what) {
    const sample *old = &o->before.npcs.items[id];
    const sample *npc = &o->now.npcs.items[id];
    return fault_of("NPC %zu of g%u %s: from (%.5f, %.5f, %.5f) and %.5f deep, to (%.5f, %.5f, "
                    "%.5f) and %.5f deep",
                    id, npc->group, what, old->position.x, old->position.y, old->position.z,
                    old->depth, npc->position.x, npc->position.y, npc->position.z, npc->depth);
}

static void find_moved_groups(observer *o, bool moved[TG_MAX_GROUPS]) {
    const throng_sim_def *def = o->sim->model.def;
    for (uint32_t i = 0; i < def->event_count; i++) {
        const uint32_t fired = o->sim->progress[i].fired;
        if (def->events[i].type == THRONG_EVENT_MOVE && fired != o->fired.items[i]) {
            moved[tg_def_find_group(def, def->events[i].name)] = true;
        }
        o->fired.items[i] = fired;
    }
}

const char *check_motion_by_host(observer *o, const drawn_command *given) {
    const bool same_walls = o->before.revision == o->now.revision;
    bool moved[TG_MAX_GROUPS] = {0};
    find_moved_groups(o, moved);
    for (size_t id = 0; id < o->now.npcs.count; id++) {
        const sample *old = &o->before.npcs.items[id];
        const sample *npc = &o->now.npcs.items[id];
        if (!npc->present) {
            continue;
        }
        const bool placed = is_call(given, "place") && given->ids[0] == id;
        const bool put =
            !old->present || placed || moved[tg_info_of(&o->sim->mirror, npc->slot)->group];
        const bool jumped = distance_between(old->position, npc->position) > 0;
        const bool in_area = !old->present && !given && !moved[npc->group] &&
                             !o->sim->model.fsm.program.spawns &&
                             !tg_place_is_exact(&o->sim->model.def->groups[npc->group].spawn);
        history *past = &o->histories.items[id];
        past->ticks_in_wall = put || !same_walls ? 0 : past->ticks_in_wall;
        if (!is_on_map(o, npc)) {
            return blame(o, id, "is put off the map");
        }
        if (jumped && !put && (given || !past->awaits_rescue)) {
            return blame(o, id, "is moved by the host for no cause");
        }
        if (is_in_wall(npc) && ((in_area && same_walls) ||
                                (placed && is_known_to_host(o, npc) && surely_has_room(o, npc)))) {
            return blame(o, id, "is put in a wall");
        }
        past->awaits_rescue = may_be_in_wall(o, npc) || (past->awaits_rescue && !jumped);
        o->evidence->rescues += jumped && !put;
    }
    return NULL;
}

/* Away from walls, along which it may slide. */
static bool goes_against_the_way(const observer *o, const sample *old, const sample *npc) {
    const throng_world *world = o->sim->model.world;
    const double covered = distance_between(old->position, npc->position);
    const int way = world->one_way ? world->one_way[tg_world_index(world, (int32_t)old->position.x,
                                                                   (int32_t)old->position.y)]
                                   : 0;
    const double angle = 2 * 3.141592653589793 * (way - 1) / TG_HEADINGS;
    const double gained = (npc->position.x - old->position.x) * cos(angle) +
                          (npc->position.y - old->position.y) * sin(angle);
    return way && old->depth < -covered - 0.01 && gained < -0.01 * covered - 8 * UNIT_LENGTH;
}

const char *check_motion_by_passes(observer *o) {
    const uint32_t rate = o->sim->model.def->tick_rate;
    /* It asks for room four times a second, and the answer may queue behind searches. */
    const uint32_t most_ticks_in_wall = rate / 4 + 30;
    const double thrown = uses(o, FEATURE_PUSH) ? (double)MOST_THROWN / CELL : 0;
    for (size_t id = 0; id < o->now.npcs.count; id++) {
        const sample *old = &o->before.npcs.items[id];
        const sample *npc = &o->now.npcs.items[id];
        if (!npc->present) {
            continue;
        }
        const double most = 1.001 * (old->kind->speed / rate + thrown) + 3 * UNIT_LENGTH;
        const bool same_body = old->group == npc->group;
        const double covered = distance_between(old->position, npc->position);
        history *past = &o->histories.items[id];
        past->ticks_in_wall =
            is_in_wall(npc) && same_body && !npc->on_link ? past->ticks_in_wall + 1 : 0;
        past->awaits_rescue =
            may_be_in_wall(o, npc) || (past->awaits_rescue && (covered == 0 || !same_body));
        if (!is_on_map(o, npc)) {
            return blame(o, id, "leaves the map");
        }
        if (old->on_link) {
            past->awaits_rescue |= may_be_in_wall(o, old);
            continue;
        }
        if (goes_against_the_way(o, old, npc)) {
            return blame(o, id, "goes the wrong way");
        }
        if (is_in_wall(npc) && old->depth <= 0 && same_body) {
            return blame(o, id, "goes into a wall");
        }
        if ((covered > most && !may_be_in_wall(o, old)) ||
            distance_between(npc->velocity, (throng_vec){0}) > most) {
            return blame(o, id, "is too fast");
        }
        if (past->ticks_in_wall == most_ticks_in_wall && surely_has_room(o, npc)) {
            return blame(o, id, "stays in a wall");
        }
        o->evidence->steps_by_walls += covered > 0 && npc->depth > -1.0 / 512;
    }
    return NULL;
}
