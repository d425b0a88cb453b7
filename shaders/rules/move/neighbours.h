/* Meeting every body that is near enough to matter in this tick. */
#ifndef RULES_MOVE_NEIGHBOURS_H
#define RULES_MOVE_NEIGHBOURS_H

#include "rules/move/contact.h"
#include "rules/move/flight.h"
#include "rules/space/scan.h"

#define CONTACT_WORK 2048 /* bins and bodies that one NPC may read */

GLOBAL_LIST(MOST_LISTED)

RULE Vec passing_velocity(SELF, ContactTraits other) {
    return sub(unpack(pack(velocity_of(self.npc))), unpack(other.velocity));
}

/* Whether two bodies touched at any moment of the step that brought them here. */
RULE bool have_touched(SELF, Vec offset, int touch, ContactTraits other) {
    Line back = measure(passing_velocity(REF(self), other));
    int nearest = clamp(-along(offset, back.direction), 0, back.size);
    return measure(add(offset, stretch(back.direction, nearest))).size < touch - (touch >> 10);
}

/* Its lengths are as rough as those of a scan, so that one square serves both. */
STRUCT(Flyer) {
    Vec position, velocity;
    int coarse, reach;
    int headway; /* between centres */
    int step;
};

RULE Flyer flyer_of(SELF, Scan scan) {
    Flyer me;
    me.position = scan.centre;
    me.velocity = velocity_of(self.npc);
    me.coarse = scan.coarse;
    me.reach = scan.rough_reach;
    int headway = self.kind.radius + (self.kind.radius >> 1) + self.kind.margin + scan.grid.radius;
    me.headway = headway >> scan.coarse;
    me.step = self.kind.step;
    return me;
}

/* Most of a flock is beyond its headway, and keeps pace with it. */
RULE bool is_far_and_slow(Flyer me, Place place, ContactTraits other) {
    Vec offset = shrink(sub(position_of(place), me.position), me.coarse);
    return dodges_too(place) && square_up_to(offset, me.reach) >= me.headway * me.headway &&
           widest(sub(me.velocity, unpack(other.velocity))) < me.step / 2;
}

RULE bool may_have_crashed(Env env, SELF, Line line, int touch, ContactTraits other) {
    return is_fragile(env, REF(self)) &&
           line.size < touch + 2 * widest(passing_velocity(REF(self), other));
}

RULE void meet(Env env, SELF, int margin, Place place, ContactTraits other) {
    Vec offset = sub(position_of(place), self.position);
    int touch = self.kind.radius + radius_of(place);
    Line line = measure(offset);
    if (may_have_crashed(env, REF(self), line, touch, other)) {
        bool has_moved = (self.npc.distance_low | self.npc.distance_high) != 0;
        note_if(CRASHED, has_moved ? have_touched(REF(self), offset, touch, other)
                                   : line.size < touch - (touch >> 10));
    }
    if (line.size >= touch + margin) {
        return;
    }
    if (line.size == 0) {
        /* On one point, the two part along a line that their ids choose. */
        Vec parting =
            random_direction(stir(min(self.agent.id, other.id), max(self.agent.id, other.id)));
        line.direction = self.agent.id < other.id ? parting : sub(zero(), parting);
    }
    if (flies(env, REF(self))) {
        keep_clear(REF(self), line, place, other, true);
    } else {
        jostle(env, REF(self), line, place, other);
    }
}

/* The same for one that flies, in far fewer steps. It gives false and does nothing unless the other
 * is a mate on a like course, as most are. */
RULE bool meet_mate(Env env, SELF, int margin, Place place, ContactTraits other) {
    Vec offset = sub(position_of(place), self.position);
    int touch = self.kind.radius + radius_of(place);
    Line line = measure(offset);
    if (may_have_crashed(env, REF(self), line, touch, other) || line.size == 0) {
        return false;
    }
    return line.size >= touch + margin || keep_clear(REF(self), line, place, other, false);
}

/* Gives -1 if it has none. One whose own bin is too full to read is buried. */
RULE int find_own_body(Env env, SELF, int slot) {
    Ticket ticket = load_ticket(env, slot);
    Bin own_bin = load_bin(env, max(ticket.bin, 0));
    note_if(BURIED,
            ticket.bin >= 0 && own_bin.count > MOST_IN_CONTACT_BIN && !is_fragile(env, REF(self)));
    return body_in_slot(env, slot);
}

/* The widest gap that matters. One that flies looks as far as it takes to dodge, and treats a
 * larger body as a wall. It looks no further than three bins. */
RULE int margin_in(Env env, SELF, int index, Grid grid) {
    int look = index > self.kind.contact_grid ? self.kind.wall_margin : self.kind.wall_margin / 2;
    look = min(look, 3 * divide(64, grid.scale) * ((1 << grid.shift) >> 3));
    int margin = max(flies(env, REF(self)) ? look : 0, self.kind.margin);
    return max(margin, is_fragile(env, REF(self)) ? self.kind.step + grid.step : 0);
}

RULE Scan start_scan(Env env, SELF, int index, int own_body, int work) {
    Grid grid = load_contact_grid(env, index);
    int reach = self.kind.radius + margin_in(env, REF(self), index, grid);
    Scan scan = scan_around(env, index, grid, self.position, reach, work);
    scan.own_body = own_body;
    scan.is_short = DIMS == 2 && !MAY_HAVE(FEATURE_UNORDERED);
    scan.most = is_fragile(env, REF(self)) ? CONTACT_WORK / 2 : scan.most;
    return scan;
}

/* Gives the work that is left. A loose body finds no room in or beside a bin that is too full. */
RULE int end_scan(SELF, Scan scan) {
    note_if(BURIED, scan.passed_over != 0 && any_of(self.npc.flags, NPC_LOOSE));
    return scan.work;
}

#define OF_BODY load_place(env, body), load_contact_traits(env, body)
#define MATTERS (!flies(env, REF(self)) || !is_far_and_slow(flyer_of(REF(self), scan), OF_BODY))
#define MEETS_MATE (flies(env, REF(self)) && meet_mate(env, REF(self), margin, OF_BODY))
#define MEET_BODY meet(env, REF(self), margin, OF_BODY)

RULE void meet_neighbours(Env env, SELF, int slot) {
    int own_body = find_own_body(env, REF(self), slot);
    int work = CONTACT_WORK;
    int index = 0;
    do {
        Scan scan = start_scan(env, REF(self), index, own_body, work);
        int margin = margin_in(env, REF(self), index, scan.grid);
        if (HAS(FEATURE_INERTIA)) {
            FOR_LISTED_BODIES(scan, MATTERS, MEETS_MATE, MEET_BODY);
        } else {
            FOR_BODIES_IN(scan, MEET_BODY);
        }
        work = end_scan(REF(self), scan);
    } while (++index < PARAM(contact_grids));
}

#endif
