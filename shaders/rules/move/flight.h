/* How an NPC that cannot stop at will keeps clear of everything.
 *
 * Its wish is eased first, so that it slides along walls and keeps a headway to its neighbours.
 * That leaves a flock the room to brake in. Then come bounds on its change of velocity, under which
 * it closes on nothing faster than it could brake from. Walls have the last word. */
#ifndef RULES_MOVE_FLIGHT_H
#define RULES_MOVE_FLIGHT_H

#include "rules/move/bounds.h"
#include "rules/space/walls.h"

/* Negative, for moving apart, where the gap is. */
RULE int safe_closing(SELF, int gap) {
    return gap < 0 ? gap / 8 : min(braking_speed(self.kind.acceleration, gap), gap / 4);
}

/* Turns its wish along a surface that it is heading into, the more the nearer that is. */
RULE void glance_off(SELF, Vec toward, int gap) {
    int into = along(self.direction, toward);
    if (into > 0) {
        Vec across = sub(self.direction, stretch(toward, into));
        across = widest(across) < UNIT / 32 ? right_of(toward) : direction_of(across);
        int effort = times(into, UNIT - share(gap, self.kind.wall_margin));
        self.swerve = add(self.swerve, stretch(sub(across, toward), effort));
    }
}

/* Notes that its wish closes on something too fast. The worst of these count the most. */
RULE void ease_off(SELF, Vec toward, int excess) {
    int strain = share(excess, 2 * self.kind.step);
    self.push = sub(self.push, stretch(toward, times(strain, strain)));
    self.strain += strain;
}

RULE void shy_from(SELF, Vec toward, int gap, int headway) {
    int close = UNIT - share(gap, headway);
    self.pressure = sub(self.pressure, stretch(toward, times(self.kind.step, times(close, close))));
}

RULE int wished_closing(SELF, Vec toward) {
    return times(max(self.pace, self.kind.min_step), along(self.direction, toward));
}

/* Steps off a collision course with one that comes on too fast to brake for. */
RULE void sidestep(SELF, Line line, int berth, Vec relative) {
    Line course = measure(relative);
    int ahead = times(line.size, along(line.direction, course.direction));
    Line miss = measure(sub(stretch(line.direction, line.size), stretch(course.direction, ahead)));
    if (miss.size < berth) {
        Vec toward =
            miss.size < berth >> 5 ? sub(zero(), right_of(course.direction)) : miss.direction;
        int needed = times(course.size, share(berth - miss.size, max(ahead, 1)));
        add_bound(REF(self), toward, -min(needed, self.kind.acceleration));
    }
}

#define dodges_too(place) ((flags_of(place) & (KIND_FLIES | KIND_SOLID)) == KIND_FLIES)

/* Unless it `may_turn` away, it gives false and does nothing where it would have to. */
RULE bool keep_clear(SELF, Line line, Place place, ContactTraits other, bool may_turn) {
    int touch = self.kind.radius + radius_of(place);
    int gap = line.size - touch - (self.kind.radius >> 1);
    Vec velocity = unpack(pack(velocity_of(self.npc)));
    int own = along(velocity, line.direction);
    int fleeing = along(unpack(other.velocity), line.direction);
    int slack = safe_closing(REF(self), gap) - own + fleeing;
    bool dodges = dodges_too(place);
    bool rushing = slack < -2 * self.kind.acceleration && own - fleeing > self.kind.step / 2;
    bool glances = !dodges || along(unpack(other.velocity), self.direction) < 0;
    if (!may_turn && (rushing || glances)) {
        return false;
    }
    if (may_turn && rushing) {
        sidestep(REF(self), line, touch + touch / 2, sub(velocity, unpack(other.velocity)));
    }
    if (dodges && (rushing || gap >= self.kind.margin)) {
        return true;
    }
    bool shared_task = dodges && (slack > 0 || own + fleeing <= 0);
    add_bound(REF(self), line.direction, shared_task ? slack / 2 : slack);
    int headway = self.kind.margin / 2;
    int ease = times(self.kind.step / 2, share(gap - headway, self.kind.margin));
    ease_off(REF(self), line.direction, wished_closing(REF(self), line.direction) - fleeing - ease);
    shy_from(REF(self), line.direction, gap, dodges ? headway : self.kind.wall_margin / 3);
    if (may_turn && glances) {
        glance_off(REF(self), line.direction, gap);
    }
    bool near = gap < max(2 * touch, headway + (headway >> 2));
    self.touching += near ? 1 : 0;
    note_if(BESIDE_FELLOW,
            near && any_of(flags_of(place), BODY_SETTLED) && other.intent == goal_tag(self.npc));
    return true;
}

RULE void keep_off_wall(SELF, Line wall, bool steers) {
    int gap = wall.size - self.kind.radius - (self.kind.radius >> 1);
    Vec toward = sub(zero(), wall.direction);
    if (wall.size >= self.kind.radius + self.kind.wall_margin) {
        return;
    }
    if (steers) {
        glance_off(REF(self), toward, gap);
        shy_from(REF(self), toward, gap, self.kind.wall_margin / 2);
    } else {
        add_bound(REF(self), toward,
                  safe_closing(REF(self), gap) - along(velocity_of(self.npc), toward));
    }
}

RULE void keep_off_walls(Env env, SELF, bool steers) {
    if (self.wall.size >= self.kind.radius + self.kind.wall_margin) {
        return;
    }
    for (int side = 0; side < 2 * DIMS; side++) {
        keep_off_wall(REF(self), away_from_side(env, self.position, side), steers);
    }
    if (DIMS == 2) {
        keep_off_wall(REF(self), self.wall, steers);
    }
    if (HAS(FEATURE_SHAPES)) {
        ShapeList list = shapes_near(env, self.position);
        for (int i = 0; i < list.count; i++) {
            keep_off_wall(REF(self), away_from_shape(shape_in(env, list, i), self.position),
                          steers);
        }
    }
}

RULE void take_swerve(SELF) {
    self.direction = direction_of(add(self.direction, at_most(self.swerve, 2 * UNIT)));
    self.swerve = zero();
}

/* Before it meets its neighbours. A goal that lies short of a wall is not turned away from. */
RULE void look_ahead(Env env, SELF) {
    if (self.remaining > self.wall.size) {
        keep_off_walls(env, REF(self), true);
        take_swerve(REF(self));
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
    Vec before = velocity_of(self.npc);
    int most = self.kind.acceleration;
    take_swerve(REF(self));
    Vec wish = stretch(self.direction, max(self.pace, self.kind.min_step));
    self.npc.intent = pack(wish);
    Line eased = measure(self.push);
    wish = add(wish,
               stretch(eased.direction, times(2 * self.kind.step, share(eased.size, self.strain))));
    wish = add(wish, at_most(self.pressure, 2 * self.kind.step));

    Vec change = at_most(sub(wish, before), most);
    int attempt = 0;
    do {
        if (attempt == 3) {
            clear_bounds(REF(self), most);
        }
        if (attempt == 0 || attempt == 3) {
            keep_off_walls(env, REF(self), false);
        }
        change = within_bounds(REF(self), airborne(REF(self), before, change), 4);
        change = at_most(sub(at_most(add(before, change), self.step), before), most);
    } while (++attempt < 4);
    /* Rounding would add up from tick to tick, where the acceleration is too small to undo it. */
    return at_most(add(before, at_most(airborne(REF(self), before, change), most)), self.kind.step);
}

#endif
