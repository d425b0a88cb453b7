/* How an NPC that cannot stop at will keeps clear of everything.
 *
 * It closes on nothing faster than it could brake from. The bounds are on its change of velocity,
 * which never exceeds its acceleration. */
#ifndef RULES_FLIGHT_H
#define RULES_FLIGHT_H

#include "bounds.h"
#include "walls.h"

/* Negative, for moving apart, where the gap is. */
RULE int safe_closing(SELF, int gap) {
    return gap < 0 ? gap / 8 : min(braking_speed(self.kind.acceleration, gap), gap / 4);
}

/* Turns its wish along a surface that it is heading into, the more the nearer that is. */
RULE void glance_off(SELF, Vec toward, int gap, int margin) {
    int into = along(self.direction, toward);
    if (into > 0) {
        Vec across = sub(self.direction, stretch(toward, into));
        across = widest(across) < UNIT / 32 ? right_of(toward) : direction_of(across);
        int effort = times(into, UNIT - share(gap, margin));
        self.swerve = add(self.swerve, stretch(sub(across, toward), effort));
    }
}

RULE void keep_clear(SELF, Line line, Quad place, Quad other) {
    int touch = self.kind.radius + radius_of(place);
    int gap = line.size - touch - (self.kind.radius >> 1);
    Vec relative = sub(unpack(pack(velocity_of(self.npc))), unpack(other.x));
    int slack = safe_closing(REF(self), gap) - along(relative, line.direction);
    bool shared_task = (place.w & (KIND_FLIES | KIND_SOLID)) == KIND_FLIES;
    add_bound(REF(self), line.direction, shared_task ? slack / 2 : slack);
    if (!shared_task || along(unpack(other.x), self.direction) < 0) {
        glance_off(REF(self), line.direction, gap, self.kind.margin);
    }
    bool near = gap < 2 * touch;
    self.touching += near ? 1 : 0;
    self.beside_fellow = self.beside_fellow ||
                         (near && any_of(place.w, BODY_SETTLED) && other.y == goal_tag(self.npc));
}

RULE void keep_off_wall(SELF, Line wall) {
    int gap = wall.size - self.kind.radius - (self.kind.radius >> 1);
    if (wall.size < self.kind.radius + self.kind.wall_margin) {
        Vec toward = sub(zero(), wall.direction);
        add_bound(REF(self), toward,
                  safe_closing(REF(self), gap) - along(velocity_of(self.npc), toward));
        glance_off(REF(self), toward, gap, self.kind.wall_margin / 2);
    }
}

RULE void keep_off_walls(Env env, SELF) {
    for (int side = 0; side < 2 * DIMS; side++) {
        keep_off_wall(REF(self), away_from_side(env, self.position, side));
    }
    if (DIMS == 2) {
        keep_off_wall(REF(self), self.wall);
    }
    if (HAS(FEATURE_SHAPES)) {
        Quad list = shapes_near(env, self.position);
        for (int i = 0; i < list.y; i++) {
            keep_off_wall(REF(self), away_from_shape(env, list.x + 2 * i, self.position));
        }
    }
}

/* Where it is too slow, it turns the change toward its own course, as far as it must. */
RULE Vec airborne(SELF, Vec before, Vec change) {
    Line after = measure(add(before, change));
    if (after.size >= self.kind.min_step) {
        return change;
    }
    Vec course = after.size == 0 ? direction_of(unpack(self.npc.heading)) : after.direction;
    return sub(stretch(course, self.kind.min_step), before);
}

RULE Vec fly(Env env, SELF) {
    keep_off_walls(env, REF(self));
    Vec before = velocity_of(self.npc);
    int most = self.kind.acceleration;
    Vec direction = direction_of(add(self.direction, at_most(self.swerve, 2 * UNIT)));
    Vec wish = stretch(direction, max(self.pace, self.kind.min_step));
    self.npc.intent = pack(wish);
    Vec change = at_most(sub(wish, before), most);
    for (int attempt = 0; attempt < 3; attempt++) {
        change = within_bounds(REF(self), airborne(REF(self), before, change), 4);
        change = at_most(sub(at_most(add(before, change), self.step), before), most);
    }
    return add(before, at_most(airborne(REF(self), before, change), most));
}

#endif
