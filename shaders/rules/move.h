/* The move pass: acts on the state that the decision chose, and reports.
 *
 * It is in stages, which src/cpu/staged.h also runs for several NPCs at a time. */
#ifndef RULES_MOVE_H
#define RULES_MOVE_H

#include "act.h"
#include "neighbours.h"
#include "report.h"
#include "store.h"

RULE void clear_reports(SELF) {
    self.events = any_of(self.agent.x, 255 << 16) ? EVENT_STATE : 0;
    self.requests = 0;
    self.victim = 0;
}

RULE void forget_neighbours(Env env, SELF) {
    self.push = zero();
    self.swerve = zero();
    self.pressure = zero();
    self.touching = 0;
    self.strain = 0;
    self.delay = 0;
    self.in_alley = false;
    self.beside_fellow = false;
    self.buried = false;
    self.crashed = false;
    clear_bounds(REF(self), flies(env, REF(self)) ? self.kind.acceleration : self.step);
}

RULE void prepare(Env env, SELF) {
    clear_reports(REF(self));
    self.position = position_of(self.npc);
    self.velocity = zero();
    self.shown = is_settled(self.npc.flags) ? zero() : unpack(self.npc.intent);
    self.step = self.kind.step;
    if (DIMS == 2 && HAS(FEATURE_COSTS)) {
        self.step = times(self.step, divide(16 * UNIT, cost_at(env, self.position)));
    }
    self.direction = zero();
    self.facing = zero();
    self.pace = 0;
    self.remaining = NEVER;
    forget_neighbours(env, REF(self));
}

/* How much room it needs. A building stays unless its very centre is buried. */
RULE int footprint(SELF) {
    return self.kind.step > 0 ? self.kind.radius : 2 * WALL_GRACE;
}

RULE void turn_to_face(Env env, SELF) {
    Vec velocity = self.velocity;
    Vec facing =
        flies(env, REF(self)) ? velocity : add(velocity, stretch(self.direction, self.pace));
    facing = self.pace > 0 || self.kind.min_step > 0 ? facing : self.facing;
    if (widest(facing) > 0) {
        self.npc.heading = pack(direction_of(facing));
    }
}

/* One that is held up keeps the rank of its best progress, so that the order in a jam is steady. */
RULE int rank_of(SELF) {
    int rank = min(self.held_up ? self.npc.best_remaining : self.remaining, NEVER - CELL);
    rank = any_of(self.npc.flags, NPC_INSISTS) ? rank >> 16 : rank;
    return self.pace == 0 ? NEVER : (any_of(self.kind.flags, KIND_SOLID) ? 0 : rank);
}

/* All else that every turn needs to read. */
RULE void look_up(Env env, SELF) {
    self.goal = load_goal(env, goal_in_force(REF(self)));
    self.goal_point = point_of(READ(tables, self.goal.x == GOAL_POINT ? self.goal.y : 0));
    self.room = known_room(env, position_of(self.npc));
}

RULE Self load_self(Env env, int slot) {
    Self me;
    me.npc = load_npc(env, slot);
    me.agent = read_agent(env, slot);
    me.kind = load_kind(env, me.agent.w);
    me.state = load_state(env, row_of(me.agent));
    return me;
}

RULE bool has_turn(Npc npc) {
    return any_of(npc.flags, NPC_PRESENT | NPC_REMOVED);
}

RULE bool stays(SELF) {
    return (self.npc.flags & (NPC_PRESENT | NPC_REMOVED)) == NPC_PRESENT &&
           self.state.action != DO_LEAVE;
}

RULE void depart(SELF) {
    clear_reports(REF(self));
    self.events |= any_of(self.npc.flags, NPC_REMOVED) ? EVENT_REMOVED : EVENT_LEFT;
    self.npc.flags = 0;
}

/* Finds what it wants. */
RULE void set_out(Env env, SELF, int slot) {
    prepare(env, REF(self));
    choose_goal(env, REF(self));
    drop_lost_quarry(env, REF(self));
    int radius = footprint(REF(self));
    int reach = radius + self.kind.wall_margin;
    self.wall =
        PLAIN ? line_of(zero(), reach) : away_from_walls(env, self.position, self.room, reach);
    self.walled_in = self.wall.size < radius - wall_grace(radius);
    self.acts = !self.walled_in && self.state.action < DO_DIE;
    self.travels = self.acts && (self.kind.step > 0 || is_fragile(env, REF(self)));
    if (self.acts) {
        act(env, REF(self), slot);
    }
    self.held_up = self.npc.best_remaining >= 0 && stalled_ticks(env, REF(self)) > PARAM(tick_rate);
    self.own_rank = rank_of(REF(self));
    self.rank = self.own_rank;
}

RULE void take_velocity(SELF, Vec velocity) {
    self.npc.rank = self.beside_fellow ? NEVER - CELL : self.rank;
    self.velocity = self.crashed ? zero() : velocity;
}

/* Frees a body that a wall was put on, or else asks the CPU to find it room. */
RULE void break_free(Env env, SELF, Sweep eased) {
    Vec place = eased.trapped ? nearby_room(env, self.position, self.kind.radius) : eased.position;
    if (widest(sub(place, self.position)) == 0 &&
        ((PARAM(tick) + self.agent.z) & (PARAM(look_mask) >> 1)) == 0) {
        self.requests |= REQUEST_RESCUE;
    }
    self.requests |= any_of(self.kind.flags, KIND_TRACKED) ? REQUEST_TRACK : 0;
    self.position = place;
}

/* Takes the step, as far as the walls allow. */
RULE void advance(Env env, SELF) {
    bool clear = self.wall.size > self.kind.radius + self.step || widest(self.velocity) == 0;
    if (PLAIN || (clear && !self.walled_in)) {
        self.position = add(self.position, self.velocity);
        return;
    }
    Sweep swept = sweep(env, self.position, self.room, self.velocity,
                        self.walled_in ? footprint(REF(self)) : self.kind.radius);
    if (self.walled_in) {
        break_free(env, REF(self), swept);
    } else {
        self.crashed = swept.touched && is_fragile(env, REF(self));
        self.velocity = sub(swept.position, self.position);
        self.position = swept.position;
    }
}

RULE void keep_motion(Env env, SELF) {
    if (self.acts) {
        turn_to_face(env, REF(self));
    }
    uint before = UINT(self.npc.distance_low);
    uint after = before + UINT(measure(self.velocity).size);
    self.npc.distance_low = INT(after);
    self.npc.distance_high += after < before ? 1 : 0;
    self.npc.x = self.position.x;
    self.npc.y = self.position.y;
    self.npc.z = z_of(self.position);
    self.npc.vx = self.velocity.x;
    self.npc.vy = self.velocity.y;
    self.npc.vz = z_of(self.velocity);
}

RULE void take_stock(Env env, SELF) {
    arrive(env, REF(self));
    self.npc.health = self.crashed ? 0 : self.npc.health;
    bool tracked = any_of(self.kind.flags, KIND_TRACKED) || any_of(self.npc.flags, NPC_TRACKED);
    if (tracked && self.kind.step > 0 && self.state.action < DO_DIE &&
        (PARAM(tick) & self.kind.track_mask) == 0) {
        self.requests |= REQUEST_TRACK;
    }
}

RULE void send_request(Env env, SELF, int slot) {
    Npc npc = self.npc;
    Quad details = self.goal.x == GOAL_LAST_SEEN
                       ? quad(npc.seen_x, npc.seen_y, npc.seen_z, 0)
                       : quad(mode_of(npc.flags) == MODE_ROUTE ? npc.cursor : -1, npc.leg,
                              self.state.goal != 0 ? self.agent.y : -1, 0);
    int what = self.requests | ((npc.flags & NPC_SERIAL_MASK) >> (NPC_SERIAL_SHIFT - 8)) |
               ((npc.goals & 0xffff) << 16);
    int at = reserve_report(env, 2);
    write_report(env, at, quad(slot | IS_REQUEST, what, details.x, details.y));
    write_report(env, at + 1, quad(npc.x, npc.y, npc.z, details.z));
}

RULE void send_reports(Env env, SELF, int slot) {
    if (self.events != 0) {
        int covered =
            shift_left(self.npc.distance_high, 24) | INT(UINT(self.npc.distance_low) >> 8);
        report_event(env, slot, self.agent, self.events, self.victim, covered);
    }
    if (self.requests != 0) {
        send_request(env, REF(self), slot);
    }
}

RULE void travel(Env env, SELF, int slot) {
    if (flies(env, REF(self))) {
        look_ahead(env, REF(self));
    }
    meet_neighbours(env, REF(self), slot);
    if (!flies(env, REF(self))) {
        survey_walls(env, REF(self));
    }
    Vec velocity = flies(env, REF(self)) ? fly(env, REF(self)) : walk(env, REF(self));
    take_velocity(REF(self), velocity);
}

RULE void move_pass(Env env, int slot) {
    BEGIN_SELF(load_self(env, slot));
    Npc old = self.npc;
    if (!has_turn(old)) {
        return;
    }
    look_up(env, REF(self));
    if (stays(REF(self))) {
        set_out(env, REF(self), slot);
        if (self.travels) {
            travel(env, REF(self), slot);
        }
        advance(env, REF(self));
        keep_motion(env, REF(self));
        take_stock(env, REF(self));
    } else {
        depart(REF(self));
    }
    store_npc(env, slot, self.npc, old);
    send_reports(env, REF(self), slot);
}

#endif
