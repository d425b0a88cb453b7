/* Running from an enemy. Where walls spoil the way straight from it, the NPC tries out some other
 * bearings, and holds the best as a detour. */
#ifndef RULES_MOVE_FLEE_H
#define RULES_MOVE_FLEE_H

#include "rules/move/chase.h"

#define ESCAPE_BEARINGS 8
#define ESCAPE_WORK 640                   /* cells and shapes that are read for one bearing */
#define LEAST_PROBE_RADIUS (2 * CELL / 5) /* so that a small body too is tried in long strides */

/* How far a bearing is tried out. */
RULE int escape_horizon(SELF) {
    return 16 * CELL + 8 * self.kind.radius;
}

/* Where a body that holds a bearing goes, if it touches this wall; nowhere if it meets that square
 * on. */
RULE Vec slide(Vec bearing, Line wall, int radius) {
    int into = min(along(bearing, wall.direction), 0);
    Line onward = measure(sub(bearing, stretch(wall.direction, into)));
    Vec sliding = onward.size > UNIT / 4 ? onward.direction : zero();
    return wall.size < radius + (radius >> 3) ? sliding : bearing;
}

/* The worth of a bearing: the least lead that it keeps over an enemy with `haste` of its speed,
 * plus half of how far from that enemy it ends. A run that is stopped waits out the horizon. */
RULE int try_bearing(Env env, SELF, Vec bearing, Vec enemy, int haste) {
    int radius = max(self.kind.radius, LEAST_PROBE_RADIUS);
    int horizon = escape_horizon(REF(self));
    int across = 2 + (radius >> 15);
    Vec point = self.position;
    int apart = measure(sub(enemy, point)).size;
    int lead = apart;
    int done = 0;
    int furthest = -CELL;
    int setbacks = 0;
    int work = 0;
    do {
        int room = known_room(env, wall_plane_of(self.kind), point);
        Line wall =
            away_from_walls(env, wall_plane_of(self.kind), point, room, radius + (radius >> 3));
        bool fits = wall.size >= radius - (radius >> 3);
        int gained = along(sub(point, self.position), bearing);
        setbacks = fits && gained > furthest ? 0 : setbacks + (wall.size > 0 ? 1 : 4);
        if (fits) {
            furthest = max(furthest, gained + (radius >> 4));
            apart = measure(sub(enemy, point)).size;
            lead = min(lead, apart - times(min(done, horizon), haste));
            int stride = max(min(room - radius, apart >> 2), min(radius - (radius >> 2), CELL));
            stride = clamp(horizon - done, 1, stride);
            point = add(point, stretch(slide(bearing, wall, radius), stride));
            done += stride;
        } else {
            point = add(point, stretch(wall.direction, radius - wall.size));
        }
        work += across * across + (HAS(FEATURE_SHAPES) ? shapes_near(env, point).count : 0);
    } while (done <= horizon && setbacks < 4 && work < ESCAPE_WORK);
    int waited = setbacks < 4 ? min(done, horizon) : horizon;
    return min(lead, apart - times(waited, haste)) + (apart >> 1);
}

/* Tries the way straight from the enemy, then the bearing that it holds, which is favoured, and
 * then a fan that is laid at another angle each time, so that narrow ways out are found too. */
RULE void choose_escape(Env env, SELF, Enemy enemy, Vec away) {
    int horizon = escape_horizon(REF(self));
    int haste = max(share(measure(enemy.velocity).size, self.pace), UNIT / 4);
    int apart = measure(sub(enemy.position, self.position)).size;
    int good_enough = apart + ((apart + horizon) >> 1) - (horizon >> 3);
    int angle = draw(env, self.agent.id, PARAM(tick), DRAW_WANDER) & 255;
    Vec held = detours(env, REF(self)) ? direction_of(target_of(self.npc)) : away;
    Vec chosen = away;
    int best = -NEVER;
    bool free = false;
    int tried = 0;
    do {
        Vec fanned = direction_at(angle + tried * (256 / ESCAPE_BEARINGS));
        Vec bearing = tried == 0 ? away : (tried == 1 ? held : fanned);
        int worth = try_bearing(env, REF(self), bearing, enemy.position, haste);
        free = tried == 0 && worth >= good_enough;
        worth += tried == 1 ? horizon >> 6 : 0;
        chosen = worth > best ? bearing : chosen;
        best = max(best, worth);
    } while (++tried < 2 + ESCAPE_BEARINGS && !free);
    set_detour(env, REF(self), !free);
    if (!free) {
        set_target(REF(self), chosen);
    }
}

/* How hard the nearest wall steers one that roams: from nothing at its margin, to a UNIT. */
RULE Vec wall_force(SELF) {
    int near = UNIT - share(self.wall.size - self.kind.radius, self.kind.wall_margin);
    return scale(self.wall.direction, near);
}

/* `startled` is for an enemy that is not where it saw one last. */
RULE void flee(Env env, SELF, Enemy enemy, bool startled) {
    Vec away = widest(enemy.toward) == 0 ? direction_of(unpack(self.npc.heading))
                                         : sub(zero(), enemy.toward);
    self.pace = times(self.step, self.state.pace);
    bool chooses = looks_ahead(env, REF(self)) || (startled && detours(env, REF(self)));
    if (HAS(FEATURE_ROAM) && may_detour(env, REF(self)) && chooses && self.pace > 0) {
        choose_escape(env, REF(self), enemy, away);
    }
    self.direction = direction_of(add(away, wall_force(REF(self))));
    if (HAS(FEATURE_ROAM) && detours(env, REF(self))) {
        self.direction = slide(direction_of(target_of(self.npc)), self.wall, self.kind.radius);
        self.pace = widest(self.direction) > 0 ? self.pace : 0;
    }
}

#endif
