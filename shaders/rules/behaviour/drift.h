/* The drift pass: moves those who have been thrown, on top of their own step. */
#ifndef RULES_BEHAVIOUR_DRIFT_H
#define RULES_BEHAVIOUR_DRIFT_H

#include "rules/core/store.h"
#include "rules/space/terrain.h"
#include "rules/space/walls.h"
#include "rules/value/thrown.h"

#define FADINGS_A_SECOND                                                                           \
    4                   /* so a throw carries it as far as its speed would in a quarter second     \
                         */
#define DRIFT_WORK 2048 /* bins and bodies that it reads in a grid */

/* Whether a body on this way would run into the one at a place. It may leave one that it touches.
 */
RULE bool runs_into(Vec from, Line way, int radius, Place place) {
    Vec offset = sub(position_of(place), from);
    int ahead = along(offset, way.direction);
    int gap = measure(sub(offset, stretch(way.direction, clamp(ahead, 0, way.size)))).size;
    return ahead > 0 && gap < radius + radius_of(place);
}

RULE bool meets_obstacle_in(Env env, int index, Vec from, Line way, int radius) {
    Grid grid = load_contact_grid(env, index);
    Span span = span_around(env, grid, add(from, stretch(way.direction, way.size >> 1)),
                            radius + grid.radius + (way.size >> 1));
    Vec bin = span.low;
    int work = DRIFT_WORK;
    bool meets = false;
    do {
        Bin found = find_bin(env, index, grid, bin);
        int count = found.count <= work ? found.count : 0;
        for (int body = found.first; body < found.first + count; body++) {
            Place place = load_place(env, body);
            meets = meets ||
                    (any_of(flags_of(place), KIND_SOLID) && runs_into(from, way, radius, place));
        }
        work -= 1 + count;
        bin = next_bin(span, bin);
    } while (work > 0 && is_in_span(span, bin));
    return meets;
}

RULE bool meets_obstacle(Env env, Vec from, Vec step, int radius) {
    bool meets = false;
    int index = 0;
    do {
        meets = meets || meets_obstacle_in(env, index, from, measure(step), radius);
    } while (++index < PARAM(contact_grids));
    return meets;
}

RULE Npc moved_by(Npc npc, Vec step) {
    uint before = UINT(npc.distance_low);
    uint after = before + UINT(measure(step).size);
    npc.distance_low = INT(after);
    npc.distance_high += after < before ? 1 : 0;
    npc.x += step.x;
    npc.y += step.y;
    npc.z += z_of(step);
    npc.vx += step.x;
    npc.vy += step.y;
    npc.vz += z_of(step);
    return npc;
}

RULE void drift_pass(Env env, int slot) {
    Vec thrown = load_thrown(env, slot);
    if (widest(thrown) == 0) {
        return;
    }
    Npc npc = load_npc(env, slot);
    Agent agent = read_agent(env, slot);
    Kind kind = load_kind(env, agent.group);
    Vec from = position_of(npc);
    Vec step = zero();
    thrown = DIMS == 2 && HAS(FEATURE_ONE_WAY) ? with_the_way(env, from, thrown) : thrown;
    if (any_of(npc.flags, NPC_PRESENT) && !any_of(kind.flags, KIND_SOLID) &&
        has_body(load_state(env, row_of(agent))) && !is_on_link(npc)) {
        step = sub(sweep(env, wall_plane_of(kind), from, known_room(env, wall_plane_of(kind), from),
                         thrown, kind.radius, measure(thrown).size)
                       .position,
                   from);
        step = meets_obstacle(env, from, step, kind.radius) ? zero() : step;
        store_npc(env, slot, moved_by(npc, step), npc);
    }
    Vec faded = scale(step, min(divide(FADINGS_A_SECOND * UNIT, PARAM(tick_rate)), UNIT));
    store_thrown(env, slot, widest(faded) == 0 ? zero() : at_most(sub(step, faded), MOST_THROWN));
}

#endif
