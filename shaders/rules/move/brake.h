/* How one with an `acceleration` slows for the corners of its way. */
#ifndef RULES_MOVE_BRAKE_H
#define RULES_MOVE_BRAKE_H

#include "rules/move/self.h"

#define CORNERS_AHEAD 12
#define MOST_BRAKING_ROOM (1023 * CELL) /* as braking_speed reads it */

/* One that flies keeps its speed up instead, and its way leaves it room to turn. */
RULE bool must_brake(Env env, SELF) {
    return HAS(FEATURE_INERTIA) && self.kind.acceleration > 0 && !flies(env, REF(self));
}

/* The speed at which a corner can be taken, as the room that braking from it needs. At that speed
 * it swings out by under a radius, and has turned within the next leg. */
RULE int room_in_corner(SELF, Vec direction, Line onward) {
    int chord = max(measure(sub(onward.direction, direction)).size, UNIT / 128);
    int versine = max(times(chord, chord) >> 1, 1);
    int to_keep_close = divide(self.kind.radius, versine);
    int to_finish = divide(onward.size, chord);
    return min(min(to_keep_close, to_finish), MOST_BRAKING_ROOM / UNIT) * UNIT;
}

/* The room that it has to brake in, for the corners from `corner` on: those of its route, and then
 * those of its patrol. `line` leads to the first. */
RULE int room_to_corners(Env env, SELF, Vec corner, Line line, int goal_type) {
    bool on_route = HAS(FEATURE_ROUTES) && mode_of(self.npc.flags) == MODE_ROUTE;
    bool patrols = goal_type == GOAL_ROUTE && self.goal.count > 1;
    int cursor = self.npc.cursor;
    int leg = leg_of(self.npc);
    Vec direction = line.direction;
    int far = line.size;
    int room = MOST_BRAKING_ROOM;
    for (int i = 0; i < CORNERS_AHEAD && far < room && (on_route || patrols); i++) {
        Vec next = target_of(self.npc);
        if (on_route) {
            on_route = !any_of(as_waypoint(READ_POOL(cursor)).onward, WAYPOINT_LAST);
            cursor += on_route ? 1 : 0;
            next = on_route ? point_of(READ_POOL(cursor)) : next;
        } else {
            leg = leg + 1 < self.goal.count ? leg + 1 : 0;
            next = point_of(READ(tables, self.goal.first + leg));
        }
        Line onward = measure(sub(next, corner));
        if (onward.size > 0) {
            room = min(room, far + room_in_corner(REF(self), direction, onward));
            direction = onward.direction;
        }
        far += min(onward.size, MOST_BRAKING_ROOM);
        corner = next;
    }
    /* It runs into a zone, and at a quarry. */
    bool runs_on = !on_route && (goal_type == GOAL_ZONES || self.npc.quarry >= 0);
    return runs_on ? room : min(room, far);
}

#endif
