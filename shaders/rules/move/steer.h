/* The steer pass: a few times a second, a walker looks some seconds ahead and takes the cheapest
 * veer. */
#ifndef RULES_MOVE_STEER_H
#define RULES_MOVE_STEER_H

#include "rules/core/store.h"
#include "rules/move/foresee.h"
#include "rules/space/sight.h"

#define STEER_RUN_BITS 5 /* runs of ids, which are often neighbours, steer in the same tick */

/* Going aside costs, as does a change of mind. The left costs a little more, so that two who meet
 * head on agree. `rightward` is what a slope of one to the right gains. */
RULE int cheapest_veer(Outlook me, Forecast forecast, int rightward, int least, int most) {
    int best = 0;
    int best_cost = NEVER;
    UNROLLED
    for (int i = 0; i < VEERS; i++) {
        int veer = i - MOST_VEER;
        int slope = slope_of(veer);
        int detour = times(slope, slope) + times(abs(slope), veer < 0 ? UNIT / 4 : UNIT / 6);
        int cost = (forecast.costs[i] >> (COST_BITS - 14)) + detour + (abs(slope - me.slope) >> 3) -
                   ((slope * rightward) >> 1);
        bool better = cost < best_cost && veer >= least && veer <= most;
        best = better ? veer : best;
        best_cost = better ? cost : best_cost;
    }
    return best;
}

/* Whether the side of its body would clear the walls for a while. */
RULE bool has_room(Env env, int plane, Outlook me, int veer) {
    Vec way = stretch(veered(me.direction, veer), min(times(me.reach, UNIT / 5), 16 * CELL));
    return is_clear(env, plane, me.position,
                    add(way, stretch(me.right, veer < 0 ? -me.radius : me.radius)));
}

RULE Npc steered(Env env, Npc npc, Kind kind, Outlook me, Forecast forecast) {
    /* Against a stream it keeps right, and word of the stream passes back three walkers deep. */
    int traffic = forecast.oncoming > 1 ? 3 : max(forecast.traffic - 1, 0);
    int rightward = max(clamp(forecast.oncoming - 1, 0, 8), forecast.traffic);
    int least = rightward > 0 ? 0 : -MOST_VEER;
    int most = MOST_VEER;
    int veer;
    bool fits;
    do {
        veer = cheapest_veer(me, forecast, rightward, least, most);
        fits = veer == 0 || (veer > 0 && veer <= 2 && rightward > 0) ||
               has_room(env, wall_plane_of(kind), me, veer);
        least = !fits && veer < 0 ? veer + 1 : least;
        most = !fits && veer > 0 ? veer - 1 : most;
    } while (!fits);
    npc.manner = with_veer(npc.manner, clamp(veer, least, most));
    npc.rank = with_traffic(npc.rank, traffic);
    return npc;
}

/* Two flocks that meet are to merge, which veering round each other would undo. */
RULE bool steers(Env env, Npc npc, Kind kind, State state) {
    bool cruises_in_flock =
        HAS(FEATURE_FLOCK) && kind.flock_range > 0 && any_of(state.does, ACTION_CRUISES);
    return any_of(npc.flags, NPC_PRESENT) && npc.wish != 0 && !cruises_in_flock &&
           !any_of(npc.flags, NPC_DRIVEN | NPC_LOOSE) && !any_of(npc.manner, MANNER_SLIPS);
}

RULE Npc unsteered(Npc npc) {
    npc.manner = with_veer(npc.manner, 0);
    npc.rank = with_traffic(npc.rank, 0);
    return npc;
}

RULE void steer(Env env, int slot) {
    Npc old = load_npc(env, slot);
    Npc npc = unsteered(old);
    Agent agent = read_agent(env, slot);
    Kind kind = load_kind(env, agent.group);
    if (steers(env, old, kind, load_state(env, row_of(agent)))) {
        Outlook me = outlook_of(old, kind);
        npc = steered(env, old, kind, me, SEARCH(foresee_all)(env, me));
    }
    store_npc(env, slot, npc, old);
}

RULE bool is_due_to_steer(Env env, int id) {
    return ((PARAM(tick) + (id >> STEER_RUN_BITS)) & PARAM(look_mask)) == 0;
}

/* On a GPU, shaders/steer.comp shares the slots out instead. */
RULE void steer_pass(Env env, int index) {
    int end = min((index + 1) * STEER_SLOTS, PARAM(slot_count));
    for (int slot = index * STEER_SLOTS; slot < end; slot++) {
        if (is_due_to_steer(env, read_agent(env, slot).id)) {
            steer(env, slot);
        }
    }
}

#endif
