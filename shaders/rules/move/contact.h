/* How an NPC that can stop at will moves among the bodies beside it, in every tick.
 *
 * It closes only so much of the gap to each, so it slows smoothly and never overlaps. That alone
 * would jam, so one of every pair of friends gives way: the much lighter, or else the one with
 * farther to go. It backs off only as the other comes on, and borrows the other's rank to clear its
 * own retreat. Those who stand rank last. */
#ifndef RULES_MOVE_CONTACT_H
#define RULES_MOVE_CONTACT_H

#include "rules/move/bounds.h"
#include "rules/move/heap.h"
#include "rules/move/post.h"

#define MUCH_HEAVIER (MASS_DOUBLING + MASS_DOUBLING / 2)
#define HEAVY_RANK_LEAD (64 * CELL) /* what one gains that makes way for a much heavier one */

/* What it knows of one neighbour. */
STRUCT(Encounter) {
    Line line;
    Vec intent;
    int touch;
    int comfort; /* the gap that one who yields likes to keep */
    int gap;     /* to where the two would be pressed as far as they may */
    int receding;
    int heavier; /* than the other, in steps of mass */
    int give;    /* the share of a push that it heeds */
};

/* Backs off as fast as the other would come on, and more while it is still in its way. */
RULE void give_way(Env env, SELF, Encounter it, ContactTraits other) {
    Line line = it.line;
    int coming = min(-along(it.intent, line.direction), it.touch >> 2);
    int retreat = min(2 * coming - times(it.gap, PARAM(firmness)), coming + (coming >> 2));
    /* One that gets on well needs less room made for it. */
    retreat =
        times(retreat, UNIT - (share(widest(unpack(other.velocity)), widest(it.intent)) >> 1));
    /* Two that are wedged abreast are in each other's way too. */
    bool wedged = self.held_up && it.gap < it.touch >> 2 &&
                  along(it.intent, self.direction) < -self.step / 2 &&
                  along(self.direction, line.direction) > -UNIT / 2;
    retreat = wedged ? max(retreat, self.step >> 2) : retreat;
    if (retreat > 0 && (coming > min(self.step, it.touch) >> 4 || wedged)) {
        retreat = times(min(retreat, self.step), it.give);
        /* It steps out of the other's path as well, to the side that it is on. */
        Vec right = right_of(line.direction);
        int side = retreat >> 2;
        self.push = sub(add(self.push, stretch(right, along(it.intent, right) > 0 ? -side : side)),
                        stretch(line.direction, retreat));
        /* One that stands and is pinned to a wall goes on ahead of the other. */
        bool pinned = self.pace == 0 && is_against_wall(REF(self)) && it.gap < it.touch >> 4;
        self.push = add(self.push, scale(it.intent, pinned ? it.give >> 1 : 0));
        self.plight |= SHOVED;
        /* A rank that is lent loses at each hand, so that it does not go round in a ring. One that
         * is only pushed on its own way needs none. */
        if (self.pace == 0 || wedged || along(self.direction, line.direction) > 0) {
            int lent = min(rank_in(other.standing), NEVER - 64 * CELL) + (it.touch >> 2);
            int lead =
                it.heavier <= -MUCH_HEAVIER ? max(self.own_rank - HEAVY_RANK_LEAD, 0) : NEVER;
            self.rank = min(self.rank, min(lent, lead));
        }
    }
}

/* How much of the gap it may close. The two shares add up to the gap, and the larger goes to the
 * one that showed more haste toward the other. */
RULE int share_of_gap(Env env, SELF, Encounter it) {
    int part =
        clamp((it.gap + along(add(self.shown, it.intent), it.line.direction)) >> 1, 0, it.gap);
    /* In a long tick it counts a little on the other to keep going. */
    int trust =
        min(times(it.receding, max(2 * PARAM(firmness) - UNIT, 0)), times(it.touch, UNIT / 24));
    return min(part + trust, times(it.gap, PARAM(firmness) + (PARAM(firmness) >> 1)));
}

/* In radii. A slow queue stands loosely, and so has the slack to undo an arch at a door. Two who
 * meet along a wall keep apart, lest they wedge. */
RULE int extra_room(Env env, SELF, Encounter it, ContactTraits other) {
    bool queues =
        !keeps_headway(env, REF(self)) && stream_in(other.standing) == stream_in(self.npc.rank);
    int slowed = UNIT - share(widest(unpack(other.velocity)), times(self.step, UNIT * 3 / 8));
    bool meets =
        self.wall.size < 2 * self.kind.radius && along(it.intent, self.direction) < -self.pace / 2;
    int room = meets ? UNIT / 3 : times(slowed, queues ? UNIT * 5 / 8 : 0);
    return self.pace > 0 ? room : 0;
}

/* One that yields stops short of the other. */
RULE int polite_limit(Env env, Encounter it) {
    int spare = it.gap - it.comfort;
    return max(times(spare, PARAM(firmness)) + it.receding + (it.receding >> 2), 0);
}

/* It steps aside for one that comes up much faster from behind. */
RULE void let_pass(SELF, Encounter it) {
    int coming = -along(it.intent, it.line.direction);
    int surplus = along(it.intent, self.direction) - self.pace - (self.pace >> 2);
    Vec right = right_of(self.direction);
    int side = coming > 0 && !self.held_up ? times(clamp(surplus, 0, self.step >> 1), it.give) : 0;
    self.push = add(self.push, stretch(right, along(it.line.direction, right) > 0 ? -side : side));
}

/* One that has arrived where it is bound, and that it may stop beside. */
RULE bool is_fellow(SELF, Place place, ContactTraits other) {
    bool joins = self.remaining != NEVER || (self.returns && spread_in(self.npc.manner) > 0);
    return joins && any_of(self.goal.flags, GOAL_GATHERS) &&
           any_of(flags_of(place), BODY_SETTLED) && other.intent == goal_tag(self.npc);
}

/* Its pace is the room to the one ahead in its lane, over its headway. */
RULE void keep_headway(SELF, Encounter it) {
    int aside = times(it.line.size, along(it.line.direction, right_of(self.direction)));
    bool ahead = along(it.line.direction, self.direction) > 0 &&
                 abs(aside) < times(it.touch, UNIT * 11 / 10) &&
                 along(it.intent, self.direction) > 0;
    int pace =
        times(max(it.line.size - times(it.touch, UNIT * 7 / 20), 0), self.kind.headway_share);
    self.headway_pace = ahead ? min(self.headway_pace, pace) : self.headway_pace;
}

/* What the rules of jams and posts want to know of one that it touches. */
RULE void note_touching(SELF, Encounter it, Place place, ContactTraits other, bool passable) {
    bool stands = any_of(flags_of(place), BODY_STANDS);
    bool against = !any_of(flags_of(place), BODY_GIVES_WAY) && along(it.intent, self.direction) < 0;
    bool bars = stands ? !any_of(self.goal.flags, GOAL_HUNTS) : against;
    self.touching++;
    bool opposes = passable && bars && along(it.line.direction, self.direction) > 0;
    note_if(OPPOSED, opposes);
    note_if(BY_STRANGER,
            opposes && (stands || stream_in(other.standing) != stream_in(self.npc.rank)));
    note_if(PASSED_BY, !stands && rank_in(other.standing) < RETURNING_RANK);
    note_if(POST_TAKEN, rank_in(other.standing) == NEVER &&
                            widest(sub(position_of(place), post_of(self.npc))) < it.touch >> 1);
}

RULE void jostle(Env env, SELF, Line line, Place place, ContactTraits other) {
    Encounter it;
    it.line = line;
    it.touch = self.kind.radius + radius_of(place);
    int both = self.kind.flags | flags_of(place);
    bool soft = !any_of(both, KIND_SOLID | KIND_FRAGILE);
    bool enemy = min(self.kind.team, team_of(place)) >= 0 && self.kind.team != team_of(place);
    bool slips = soft && !enemy &&
                 (any_of(self.npc.manner, MANNER_SLIPS) || any_of(flags_of(place), BODY_SLIPS));
    if (soft && !slips && slips_past(REF(self), line, it.touch, other)) {
        return;
    }
    /* Soft bodies may press a little into each other. */
    int least =
        any_of(both, KIND_SOLID) ? it.touch + (it.touch >> 6) : it.touch - 3 * (it.touch >> 5);
    least = any_of(both, KIND_FRAGILE) ? it.touch + (it.touch >> 3) : least;
    it.gap = max(line.size - least, 0);
    it.intent = any_of(flags_of(place), BODY_SETTLED) ? zero() : unpack(other.intent);
    it.receding = max(along(unpack(other.velocity), line.direction), 0);
    it.heavier = mass_of(self.kind, self.state) - mass_in(other.standing);
    it.give = clamp(UNIT - it.heavier * (UNIT / (4 * MASS_DOUBLING)), UNIT / 16, UNIT);
    bool fellow = is_fellow(REF(self), place, other);
    if (it.gap < (fellow ? it.touch >> 2 : it.touch >> 1)) {
        note_touching(REF(self), it, place, other, soft && !enemy);
        note_if(BESIDE_FELLOW, fellow);
    }
    if (slips) {
        note_if(OVERLAPPED, line.size < least);
        return;
    }
    int rank = rank_in(self.npc.rank);
    bool outranked = rank_in(other.standing) < rank ||
                     (rank_in(other.standing) == rank && other.id < self.agent.id);
    bool both_stand = rank_in(other.standing) == NEVER && rank == NEVER;
    bool by_mass =
        abs(it.heavier) >= MUCH_HEAVIER && max(rank, rank_in(other.standing)) < RETURNING_RANK;
    bool yields = !enemy && (fellow || any_of(flags_of(place), KIND_SOLID) ||
                             (by_mass ? it.heavier < 0 : outranked));
    if (keeps_headway(env, REF(self)) && outranked) {
        keep_headway(REF(self), it);
    }
    bool pushable = !any_of(self.kind.flags, KIND_SOLID) &&
                    !(enemy && self.pace == 0 && rank_in(other.standing) < NEVER);
    int extra = fellow ? 0 : extra_room(env, REF(self), it, other);
    it.comfort = times(min(self.kind.radius, radius_of(place)), UNIT / 6 + extra);
    int limit = share_of_gap(env, REF(self), it);
    if (yields && !both_stand) {
        limit = min(limit, polite_limit(env, it));
    }
    if (pushable) {
        if (yields && !both_stand) {
            give_way(env, REF(self), it, other);
            int lack = extra > 0 ? max(it.comfort - it.gap, 0) : 0;
            self.push = sub(self.push, stretch(line.direction, times(2 * lack, PARAM(firmness))));
        } else if (!enemy && self.pace > 0) {
            let_pass(REF(self), it);
        }
        int overlap = max(least + (both_stand ? it.touch >> 4 : 0) - line.size, 0);
        self.push = sub(self.push, stretch(line.direction,
                                           times(times(overlap, it.give), PARAM(firmness)) >> 1));
    }
    /* Bounds have some slack, which would let one creep ever deeper into another. */
    bool sunk = line.size < least - (it.touch >> 5) && pushable;
    add_bound(REF(self), line.direction, sunk ? -(self.step >> 3) : limit);
}

#endif
