/* Meeting every body that is near enough to matter in this tick. */
#ifndef RULES_NEIGHBOURS_H
#define RULES_NEIGHBOURS_H

#include "crowd.h"
#include "flight.h"

#define CONTACT_WORK 2048 /* bins and bodies that one NPC may read */
#define MOST_IN_CONTACT_BIN 64
#define LISTED 16

RULE bool flies(Env env, SELF) {
    return HAS(FEATURE_INERTIA) && any_of(self.kind.flags, KIND_FLIES);
}

/* Whether two bodies touched at any moment of the step that brought them here. */
RULE bool have_touched(SELF, Vec offset, int touch, Quad other) {
    Line back = measure(sub(unpack(pack(velocity_of(self.npc))), unpack(other.x)));
    int nearest = clamp(-along(offset, back.direction), 0, back.size);
    return measure(add(offset, stretch(back.direction, nearest))).size < touch - (touch >> 10);
}

/* Most of a flock is beyond its headway, and keeps pace with it. */
RULE bool is_far_and_slow(Env env, SELF, Vec offset, int touch, Quad place, Quad other) {
    int reach = touch + (self.kind.radius >> 1) + self.kind.margin;
    int coarse = max(top_bit(reach) - 12, 0);
    return flies(env, REF(self)) && (place.w & (KIND_FLIES | KIND_SOLID)) == KIND_FLIES &&
           !is_within(shrink(offset, coarse), reach >> coarse) &&
           widest(sub(velocity_of(self.npc), unpack(other.x))) < self.kind.step / 2;
}

RULE void meet(Env env, SELF, Vec offset, int margin, Quad place, Quad other) {
    int touch = self.kind.radius + radius_of(place);
    if (HAS(FEATURE_INERTIA) && is_far_and_slow(env, REF(self), offset, touch, place, other)) {
        return;
    }
    if (HAS(FEATURE_FRAGILE) && any_of(self.kind.flags, KIND_FRAGILE) &&
        widest(offset) < touch + self.kind.step + widest(unpack(other.x)) * 2) {
        bool has_moved = (self.npc.distance_low | self.npc.distance_high) != 0;
        self.crashed = self.crashed || (has_moved ? have_touched(REF(self), offset, touch, other)
                                                  : measure(offset).size < touch - (touch >> 10));
    }
    Line line = measure(offset);
    if (line.size >= touch + margin) {
        return;
    }
    if (line.size == 0) {
        /* On one point, the two part along a line that their ids choose. */
        Vec parting =
            random_direction(stir(min(self.agent.z, other.w), max(self.agent.z, other.w)));
        line.direction = self.agent.z < other.w ? parting : sub(zero(), parting);
    }
    if (flies(env, REF(self))) {
        keep_clear(REF(self), line, place, other);
    } else {
        jostle(REF(self), line, place, other);
    }
}

/* Lists those in reach first, and meets them after: the first loop then has no branch to guess, and
 * the second keeps every lane of a GPU at work. Gives the work that is left. */
RULE int meet_layer(Env env, SELF, int index, int own_body, int work) {
    bool fragile = HAS(FEATURE_FRAGILE) && any_of(self.kind.flags, KIND_FRAGILE);
    int most = fragile ? CONTACT_WORK / 2 : MOST_IN_CONTACT_BIN;
    Layer layer = load_layer(env, index);
    /* One that flies looks as far as it takes to dodge, and treats a larger body as a wall. It
     * looks no further than three bins. */
    int look = index > self.kind.contact_layer ? self.kind.wall_margin : self.kind.wall_margin / 2;
    look = min(look, 3 * divide(64, layer.scale) * ((1 << layer.shift) >> 3));
    int margin = max(flies(env, REF(self)) ? look : 0, self.kind.margin);
    margin = max(margin, fragile ? self.kind.step + layer.step : 0);
    int reach = self.kind.radius + layer.radius + margin;
    int coarse = max(top_bit(reach) - 12, 0);
    Span span = span_around(env, layer, self.position, reach);
    Vec bin = span.low;
    int body = 0;
    int end = 0;
    int near[2 * LISTED];
    for (bool more = work > 0; more;) {
        int count = 0;
        while (more && count <= LISTED) {
            if (body == end) {
                Quad found = find_bin(env, index, layer, bin);
                bin = next_bin(span, bin);
                /* A loose body finds no room in or beside a bin that is too full. */
                self.buried = self.buried || (found.y > most && any_of(self.npc.flags, NPC_LOOSE));
                body = found.z;
                end = body + (found.y > min(most, work) ? 0 : found.y);
                work -= 1 + end - body;
            }
            for (int stop = min(end, body + LISTED); body < stop; body++) {
                Vec offset = sub(point_of(READ(places, body)), self.position);
                near[count] = body;
                count += (is_within(shrink(offset, coarse), (reach >> coarse) + 2) ? 1 : 0) &
                         (body != own_body ? 1 : 0);
            }
            more = body < end || (work > 0 && is_in_span(span, bin));
        }
        for (int i = 0; i < count; i++) {
            Quad place = READ(places, near[i]);
            meet(env, REF(self), sub(point_of(place), self.position), margin, place,
                 READ(traits, near[i]));
        }
    }
    return work;
}

RULE void meet_neighbours(Env env, SELF, int slot) {
    Quad ticket = READ(tickets, slot);
    Quad own_bin = READ(bins, max(ticket.x, 0));
    int own_body = ticket.x < 0 ? -1 : own_bin.z + ticket.y;
    self.buried =
        ticket.x >= 0 && own_bin.y > MOST_IN_CONTACT_BIN && !any_of(self.kind.flags, KIND_FRAGILE);
    int work = CONTACT_WORK;
    for (int index = 0; index < PARAM(contact_layers); index++) {
        work = meet_layer(env, REF(self), index, own_body, work);
    }
}

#endif
