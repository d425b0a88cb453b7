/* Following the way to the goal, and finding that it needs a new one. */
#ifndef RULES_MOVE_NAVIGATE_H
#define RULES_MOVE_NAVIGATE_H

#include "rules/move/brake.h"
#include "rules/move/field.h"
#include "rules/space/terrain.h"
#include "rules/space/walls.h"

#define LOOK_AHEAD (16 * CELL)

RULE int turning_room(Env env, SELF) {
    return HAS(FEATURE_INERTIA) && self.kind.acceleration > 0 ? self.kind.wall_margin / 4 : 0;
}

/* Now and then it makes sure that its way still holds. */
RULE bool looks_ahead(Env env, SELF) {
    return ((PARAM(tick) + self.agent.id) & PARAM(look_mask)) == 0;
}

/* Whether a short cut would meet dearer ground than the leg that it stands for, or go against a
 * one-way zone. */
RULE bool is_bad_cut(Env env, SELF, Line onward, Vec waypoint, Vec next) {
    int planned = max(cost_at(env, self.kind, waypoint), cost_at(env, self.kind, next));
    bool bad = false;
    for (int done = CELL / 2; done < min(onward.size, LOOK_AHEAD); done += CELL / 2) {
        Vec point = add(self.position, stretch(onward.direction, done));
        bad =
            bad || cost_at(env, self.kind, point) > planned ||
            (HAS(FEATURE_ONE_WAY) && along(one_way_at(env, point), onward.direction) < -UNIT / 16);
    }
    return bad;
}

RULE bool is_far_from(Env env, SELF, Vec offset) {
    return widest(offset) >
           4 * self.kind.radius + (looks_ahead(env, REF(self)) ? LOOK_AHEAD / 2 : 2 * CELL);
}

/* A waypoint is passed on reaching it, or from close by once the next is in view. The line is
 * traced along the side of the body that faces the corner. */
RULE bool has_passed(Env env, SELF, Vec waypoint, Vec next) {
    Vec offset = sub(waypoint, self.position);
    if (widest(offset) <= (self.kind.radius >> 2) + turning_room(env, REF(self))) {
        return true;
    }
    if (is_far_from(env, REF(self), offset)) {
        return false;
    }
    Line onward = measure(sub(next, self.position));
    if (DIMS == 2 && HAS(FEATURE_COSTS | FEATURE_ONE_WAY) &&
        is_bad_cut(env, REF(self), onward, waypoint, next)) {
        return false;
    }
    Vec right = right_of(onward.direction);
    int inset = self.kind.radius - (self.kind.radius >> 3);
    Vec side = add(self.position, stretch(right, along(offset, right) > 0 ? -inset : inset));
    return is_clear(env, wall_plane_of(self.kind), side,
                    stretch(onward.direction, min(onward.size, LOOK_AHEAD)));
}

/* No short cut is taken before one that is tight: it must be reached, or left behind. */
RULE bool may_pass(Env env, SELF, Waypoint waypoint, Vec next) {
    if (!any_of(waypoint.onward, WAYPOINT_TIGHT)) {
        return true;
    }
    Line line = measure(sub(position_of(waypoint), self.position));
    /* A crowd that slows it may keep it further off. One on a detour has been caught already. */
    bool slowed = widest(velocity_of(self.npc)) < self.step >> 1 && !detours(env, REF(self));
    int near = (2 * self.kind.radius + CELL / 2) >> (slowed ? 0 : 1);
    return line.size <= near + self.kind.wall_margin / 4 ||
           along(line.direction, direction_of(sub(next, position_of(waypoint)))) < -UNIT / 2;
}

RULE Aim follow_route(Env env, SELF) {
    Waypoint waypoint = as_waypoint(FETCHED(way, READ_POOL(self.npc.cursor)));
    if (any_of(waypoint.onward, WAYPOINT_BROKEN)) {
        ask(REF(self));
    }
    Aim aim = aim_at(position_of(waypoint), waypoint.onward & WAYPOINT_LENGTH, false);
    if (FAST) {
        return aim;
    }
    bool last = any_of(waypoint.onward, WAYPOINT_LAST);
    Waypoint next =
        as_waypoint(last ? quad(self.npc.target_x, self.npc.target_y, self.npc.target_z, 0)
                         : READ_POOL(self.npc.cursor + 1));
    if (!may_pass(env, REF(self), waypoint, position_of(next)) ||
        !has_passed(env, REF(self), position_of(waypoint), position_of(next))) {
        return aim;
    }
    self.npc.cursor++;
    self.npc.flags = with_mode(self.npc.flags, last ? MODE_DIRECT : MODE_ROUTE);
    return aim_at(position_of(next), next.onward & WAYPOINT_LENGTH, last);
}

/* Within the flock's radius it takes its leader's course, so that the flock is not crushed. From
 * outside that, and near walls, it heads for the leader as well. */
RULE Aim follow_leader(Env env, SELF, int body) {
    Place place = load_place(env, body);
    int beyond = clamp(self.npc.cursor, 0, MOST_REMAINING);
    if (!any_of(self.kind.flags, KIND_FLIES)) {
        return aim_at(position_of(place), beyond, false);
    }
    ContactTraits leader = load_contact_traits(env, body);
    Vec course = direction_of(
        unpack(any_of(flags_of(place), BODY_SETTLED) ? leader.velocity : leader.intent));
    int radius = (self.npc.cursor & FLOCK_RADIUS_MASK) * CELL;
    radius =
        times(radius, share(self.wall.size - self.kind.wall_margin / 2, self.kind.wall_margin / 2));
    Line apart = measure(sub(sub(position_of(place), stretch(course, radius / 2)), self.position));
    int pull = share(apart.size - radius, 2 * self.kind.wall_margin);
    Vec heading = add(course, stretch(apart.direction, pull - (pull >> 2)));
    Aim aim =
        aim_at(add(self.position, stretch(heading, apart.size + 2 * self.step)), beyond, false);
    self.state.pace = times(self.state.pace, min(measure(heading).size, UNIT));
    return aim;
}

RULE Aim choose_aim(Env env, SELF, int quarry) {
    int mode = mode_of(self.npc.flags);
    if (is_among(mode, MODES_IN_POOL)) {
        if (HAS(FEATURE_ROUTES) && mode == MODE_ROUTE) {
            return follow_route(env, REF(self));
        }
        if (DIMS == 2 && HAS(FEATURE_FIELDS) && mode != MODE_ROUTE) {
            return follow_field(env, REF(self));
        }
    }
    if (quarry >= 0 && mode == MODE_FOLLOW) {
        return follow_leader(env, REF(self), quarry);
    }
    if (mode == MODE_VIA) {
        if (has_bid(self.npc, BID_INTERIM) && (self.npc.cursor & MARCH_PACE_MASK) != 0) {
            self.state.pace =
                min(self.state.pace, (self.npc.cursor & MARCH_PACE_MASK) * (UNIT >> 10));
        }
        return aim_at(target_of(self.npc), clamp(self.npc.cursor, 0, MOST_REMAINING), false);
    }
    bool strays =
        has_bid(self.npc, BID_INTERIM) || (has_bid(self.npc, BID_AFTER) && detours(env, REF(self)));
    if (quarry >= 0 && mode == MODE_DIRECT && !strays) {
        return aim_at(position_of(load_place(env, quarry)), 0, false);
    }
    return aim_at(target_of(self.npc), mode == MODE_DIRECT ? 0 : -1,
                  bound_for(env, REF(self)) != GOAL_ROUTE);
}

RULE void check_way(Env env, SELF, Aim aim, Line line) {
    int mode = mode_of(self.npc.flags);
    int stalled = stalled_ticks(env, REF(self));
    /* One that is held up asks again at about 2, 4, 8... seconds. */
    int doubling = 1 << top_bit(max(stalled, 1));
    bool impatient = stalled > 2 * PARAM(tick_rate) && stalled - doubling <= PARAM(look_mask);
    bool cut_off = any_of(self.npc.leg, BID_CUT_OFF);
    if (!FAST && cut_off && PARAM(tick) - PARAM(changed_tick) <= PARAM(look_mask)) {
        ask(REF(self));
    } else if (mode == MODE_WAIT) {
        if (PARAM(changed_tick) > self.npc.renew_tick || any_of(self.goal.flags, GOAL_HUNTS)) {
            ask(REF(self));
        }
    } else if (is_among(mode, MODES_ON_LINES)) {
        if (impatient && !cut_off) {
            ask(REF(self));
        }
        if (!FAST && self.room <= LOOK_AHEAD &&
            !is_clear(env, wall_plane_of(self.kind), self.position,
                      stretch(line.direction, min(line.size, LOOK_AHEAD)))) {
            ask(REF(self));
        }
    } else if (HAS(FEATURE_FIELDS) && mode == MODE_FIELD) {
        /* Where obstacles have cut its field off, there may be a way to squeeze between them. */
        if (aim.beyond < 0 && (!cut_off || (impatient && PARAM(has_obstacles) != 0))) {
            ask(REF(self));
        }
    }
}

/* After the move. Now and then one that a crowd holds up tells the host, whose fields weigh that.
 */
RULE bool is_due_to_tell_slowness(Env env, SELF) {
    return DIMS == 2 && HAS(FEATURE_FIELDS) && PARAM(slowed_period) > 0 &&
           (UINT(PARAM(tick)) + UINT(self.agent.id)) % UINT(PARAM(slowed_period)) == UINT(0) &&
           is_among(mode_of(self.npc.flags), MODES_IN_POOL) && self.pace > 0;
}

RULE void report_slowness(SELF) {
    int lost = UNIT - share(along(self.velocity, self.direction), self.pace);
    self.requests |= times(MOST_SLOWED, lost) << SLOWED_SHIFT;
}

/* One who goes as near as it can stops there, or behind those who have. */
RULE bool is_as_near_as_can_be(Env env, SELF) {
    bool held = stalled_ticks(env, REF(self)) > PARAM(tick_rate);
    return HAS(FEATURE_ORDERS) && (self.npc.leg & BID_OF_WAY) == BID_OF_WAY && held &&
           self.remaining <= 2 * spread_in(self.npc.manner) + 4 * self.kind.radius;
}

RULE void navigate(Env env, SELF) {
    int mode = mode_of(self.npc.flags);
    int quarry = quarry_body(env, REF(self));
    bool due = !is_among(mode, MODES_WITHOUT_WAY) && PARAM(tick) >= self.npc.renew_tick;
    int type = bound_for(env, REF(self));
    if (type == GOAL_LAST_SEEN && !any_of(self.npc.flags, NPC_HAS_SEEN)) {
        return;
    }
    if (any_of(self.npc.flags, NPC_ARRIVED) && type != GOAL_ROUTE && !detours(env, REF(self))) {
        return;
    }
    if (mode == MODE_NONE || due) {
        ask(REF(self));
    }
    Aim aim = choose_aim(env, REF(self), quarry);
    Line line = measure(sub(aim.point, self.position));
    if (looks_ahead(env, REF(self))) {
        check_way(env, REF(self), aim, line);
    }
    self.remaining = NEVER - 1;
    if (aim.beyond < 0) {
        return;
    }
    self.remaining = aim.beyond + line.size;
    if (is_as_near_as_can_be(env, REF(self))) {
        return;
    }
    self.direction = line.direction;
    self.pace = times(self.step, self.state.pace);
    self.pace = mode == MODE_FIELD && !aim.stops ? self.pace : min(self.pace, line.size);
    if (HAS(FEATURE_INERTIA) && self.kind.acceleration > 0) {
        int room =
            aim.stops && type != GOAL_ZONES && !has_bid(self.npc, BID_MORE) ? line.size : NEVER;
        if (must_brake(env, REF(self)) && !aim.stops &&
            (mode == MODE_ROUTE || (mode == MODE_DIRECT && type == GOAL_ROUTE))) {
            room = room_to_corners(env, REF(self), aim.point, line, type);
        }
        self.pace =
            room < NEVER ? min(self.pace, braking_speed(self.kind.acceleration, room)) : self.pace;
    }
}

#endif
