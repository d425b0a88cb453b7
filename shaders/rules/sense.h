/* The sense pass: counts who is within sight, and finds the nearest enemy that can be seen. */
#ifndef RULES_SENSE_H
#define RULES_SENSE_H

#include "sight.h"

/* Bins and bodies that one NPC may read. When fewer are left than a bin holds, its representative
 * stands for it. At twice this, the search ends. */
#define SENSE_WORK 1024
/* The same for the second search, whose work is mostly the cells of lines of sight. */
#define PEER_WORK 3072
#define MOST_IN_SOCIAL_BIN 256

STRUCT(Watcher) {
    Vec position, heading;
    int id, group, team, sight, cone, target;
};

STRUCT(Sighting) {
    int range, id, body;
    int enemies, allies, work;
};

RULE bool is_nearer(int range, int id, Sighting best) {
    return range < best.range || (range == best.range && id < best.id);
}

/* Adds one bin. With `peer`, walls count and bodies do not. A line is traced for every enemy nearer
 * than the best before this bin, so that the work does not depend on their order. */
RULE Sighting watch_bin(Env env, Watcher me, Run run, bool hostile, bool allied, bool peer,
                        Sighting best) {
    Sighting before = best;
    best.work += 1 + run.count;
    for (int body = run.first; body < run.first + run.count; body++) {
        Quad place = READ(places, body);
        Vec offset = sub(point_of(place), me.position);
        if (widest(offset) > me.sight + radius_of(place)) {
            continue;
        }
        Line line = measure(offset);
        int range = max(line.size - radius_of(place), 0);
        int id = READ(traits, body).w;
        int group = place.w & 255;
        int weight = range > me.sight ? 0 : run.weight - (id == me.id ? 1 : 0);
        bool enemy = hostile && (me.target < 0 || group == me.target);
        best.enemies += enemy && !peer ? weight : 0;
        best.allies += allied && !peer && (me.team >= 0 || group == me.group) ? weight : 0;
        bool seen = enemy && weight > 0 && id != me.id && is_nearer(range, id, before) &&
                    (range == 0 || along(line.direction, me.heading) >= me.cone);
        if (peer && seen) {
            int work = trace(env, me.position, stretch(line.direction, range));
            best.work += abs(work);
            seen = work > 0;
        }
        if (seen && is_nearer(range, id, best)) {
            best.range = range;
            best.id = id;
            best.body = body;
        }
    }
    return best;
}

RULE Sighting watch(Env env, Watcher me, int own_layer, bool counts_allies, bool peer,
                    Sighting best) {
    int target_layer = me.target < 0 ? -1 : load_kind(env, me.target).social_layer;
    int budget = peer ? PEER_WORK : SENSE_WORK;
    int end = budget + SENSE_WORK;
    int body_work = peer ? 4 + 3 * (me.sight >> 17) + (HAS(FEATURE_SHAPES) ? 16 : 0) : 1;
    best.range = NEVER;
    best.body = -1;
    best.work = 0;
    for (int index = PARAM(contact_layers); index < PARAM(layer_count); index++) {
        Layer layer = load_layer(env, index);
        bool rivals = me.team >= 0 && layer.team >= 0 && layer.team != me.team;
        bool hostile = me.target < 0 ? rivals : index == target_layer;
        bool allied = counts_allies && (me.team < 0 ? index == own_layer : layer.team == me.team);
        if (!hostile && !allied) {
            continue;
        }
        Span span = span_around(env, layer, me.position, me.sight + layer.radius);
        for (Vec bin = span.low; is_in_span(span, bin) && best.work < end;
             bin = next_bin(span, bin)) {
            int most = min(divide(max(budget - best.work, 0), body_work), MOST_IN_SOCIAL_BIN);
            Run run = run_of(find_bin(env, index, layer, bin), most);
            best = watch_bin(env, me, run, hostile, allied, peer, best);
        }
    }
    return best;
}

RULE void sense_pass(Env env, int slot) {
    Npc npc = load_npc(env, slot);
    Quad agent = read_agent(env, slot);
    Kind kind = load_kind(env, agent.w);
    State state = load_state(env, row_of(agent));
    Sighting best;
    best.range = NEVER;
    best.id = 0;
    best.body = -1;
    best.enemies = 0;
    best.allies = 0;
    best.work = 0;
    if (any_of(npc.flags, NPC_PRESENT) && kind.sight > 0 &&
        (state.action < DO_DIE || state.condition_count > 0)) {
        Watcher me;
        me.position = position_of(npc);
        me.heading = direction_of(unpack(npc.heading));
        me.id = agent.z;
        me.group = agent.w;
        me.team = kind.team;
        me.sight = kind.sight;
        me.cone = kind.cone;
        me.target = state.target;
        best = watch(env, me, kind.social_layer, state.counts_allies != 0, false, best);
        /* The nearest is usually in plain view, and then no other line is traced. */
        if (best.body >= 0) {
            Vec toward = direction_of(sub(point_of(READ(places, best.body)), me.position));
            if (!is_clear(env, me.position, stretch(toward, best.range))) {
                best = watch(env, me, kind.social_layer, false, true, best);
            }
        }
    }
    WRITE(sensed, slot, quad(best.range, best.body, best.enemies, best.allies));
}

#endif
