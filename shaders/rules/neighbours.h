/* Meeting every body that is near enough to matter in this tick. */
#ifndef RULES_NEIGHBOURS_H
#define RULES_NEIGHBOURS_H

#include "crowd.h"
#include "flight.h"

#define CONTACT_WORK 2048 /* bins and bodies that one NPC may read */
#define MOST_IN_CONTACT_BIN 64
#define MARKS 31 /* bits of a word */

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

/* A walk over the bins of a span. The bodies of four bins at a time are numbered in one run. */
STRUCT(Scan) {
    Span span;
    Vec bin;
    int most, work;
    bool passed_over; /* some bin was too full to read */
    Quad ends;        /* where each bin's numbers end */
    Quad shifts;      /* from those to its bodies */
};

RULE Scan take_bin(Env env, int index, Layer layer, Scan scan) {
    bool wanted = scan.work > 0 && is_in_span(scan.span, scan.bin);
    Quad found = find_bin(env, index, layer, wanted ? scan.bin : scan.span.low);
    int count = wanted && found.y <= min(scan.most, scan.work) ? found.y : 0;
    scan.passed_over = scan.passed_over || (wanted && found.y > scan.most);
    scan.shifts = quad(scan.shifts.y, scan.shifts.z, scan.shifts.w, found.z - scan.ends.w);
    scan.ends = quad(scan.ends.y, scan.ends.z, scan.ends.w, scan.ends.w + count);
    scan.work -= wanted ? 1 + count : 0;
    scan.bin = next_bin(scan.span, scan.bin);
    return scan;
}

RULE int body_numbered(Scan scan, int number) {
    int early = number < scan.ends.x ? scan.shifts.x : scan.shifts.y;
    int late = number < scan.ends.z ? scan.shifts.z : scan.shifts.w;
    return number + (number < scan.ends.y ? early : late);
}

/* A bit for each of some bodies from the one numbered `first`, set if it may be within reach. */
RULE int mark_near(Env env, Scan scan, int first, Vec position, int reach, int own_body) {
    int coarse = max(top_bit(reach) - 12, 0);
    int rough_reach = (reach >> coarse) + 2;
    int count = min(scan.ends.w - first, MARKS);
    int marks = 0;
    int i = 0;
    do {
        int body = body_numbered(scan, first + i);
        Vec offset = sub(point_of(READ(places, body)), position);
        bool near = is_within(shrink(offset, coarse), rough_reach);
        marks |= ((near ? 1 : 0) & (body != own_body ? 1 : 0)) << i;
    } while (++i < count);
    return marks;
}

/* Marks those in reach first, and meets them after: the first loop then has no branch to guess, and
 * the second keeps every lane of a GPU at work. */
RULE void meet_run(Env env, SELF, Scan scan, int reach, int margin, int own_body) {
    int first = 0;
    do {
        int marks = mark_near(env, scan, first, self.position, reach, own_body);
        if (marks != 0) {
            do {
                int body = body_numbered(scan, first + top_bit(marks));
                Quad place = READ(places, body);
                marks ^= 1 << top_bit(marks);
                meet(env, REF(self), sub(point_of(place), self.position), margin, place,
                     READ(traits, body));
            } while (marks != 0);
        }
        first += MARKS;
    } while (first < scan.ends.w);
}

/* Gives the work that is left. */
RULE int meet_layer(Env env, SELF, int index, int own_body, int work) {
    bool fragile = HAS(FEATURE_FRAGILE) && any_of(self.kind.flags, KIND_FRAGILE);

    Layer layer = load_layer(env, index);
    /* One that flies looks as far as it takes to dodge, and treats a larger body as a wall. It
     * looks no further than three bins. */
    int look = index > self.kind.contact_layer ? self.kind.wall_margin : self.kind.wall_margin / 2;
    look = min(look, 3 * divide(64, layer.scale) * ((1 << layer.shift) >> 3));
    int margin = max(flies(env, REF(self)) ? look : 0, self.kind.margin);
    margin = max(margin, fragile ? self.kind.step + layer.step : 0);
    int reach = self.kind.radius + layer.radius + margin;
    Scan scan;
    scan.span = span_around(env, layer, self.position, reach);
    scan.bin = scan.span.low;
    scan.most = fragile ? CONTACT_WORK / 2 : MOST_IN_CONTACT_BIN;
    scan.work = work;
    scan.passed_over = false;
    do {
        scan.ends = quad(0, 0, 0, 0);
        scan.shifts = scan.ends;
        scan = take_bin(env, index, layer, take_bin(env, index, layer, scan));
        scan = take_bin(env, index, layer, take_bin(env, index, layer, scan));
        if (scan.ends.w > 0) {
            meet_run(env, REF(self), scan, reach, margin, own_body);
        }
    } while (scan.work > 0 && is_in_span(scan.span, scan.bin));
    /* A loose body finds no room in or beside a bin that is too full. */
    self.buried = self.buried || (scan.passed_over && any_of(self.npc.flags, NPC_LOOSE));
    return scan.work;
}

RULE void meet_neighbours(Env env, SELF, int slot) {
    Quad ticket = READ(tickets, slot);
    Quad own_bin = READ(bins, max(ticket.x, 0));
    int own_body = ticket.x < 0 ? -1 : own_bin.z + ticket.y;
    self.buried =
        ticket.x >= 0 && own_bin.y > MOST_IN_CONTACT_BIN && !any_of(self.kind.flags, KIND_FRAGILE);
    int work = CONTACT_WORK;
    int index = 0;
    do {
        work = meet_layer(env, REF(self), index, own_body, work);
    } while (++index < PARAM(contact_layers));
}

#endif
