/* The move pass: acts on the state that the decision chose, and reports. */
#ifndef RULES_MOVE_H
#define RULES_MOVE_H

#include "act.h"
#include "neighbours.h"
#include "report.h"
#include "store.h"

RULE void prepare(Env env, SELF) {
    self.position = position_of(self.npc);
    self.shown = is_settled(self.npc.flags) ? zero() : unpack(self.npc.intent);
    self.step = self.kind.step;
    if (DIMS == 2 && HAS(FEATURE_COSTS)) {
        self.step = times(self.step, divide(16 * UNIT, cost_at(env, self.position)));
    }
    self.direction = zero();
    self.facing = zero();
    self.pace = 0;
    self.remaining = NEVER;
    self.push = zero();
    self.swerve = zero();
    self.touching = 0;
    self.strain = 0;
    self.delay = 0;
    self.pressure = zero();

    self.beside_fellow = false;
    self.buried = false;
    self.crashed = false;
    clear_bounds(REF(self), flies(env, REF(self)) ? self.kind.acceleration : self.step);
}

/* Frees a body that a wall was put on. False while it must wait for the CPU to find it room. */
RULE bool free_from_walls(Env env, SELF) {
    /* A building stays unless its very centre is buried. */
    int radius = self.kind.step > 0 ? self.kind.radius : 2 * WALL_GRACE;
    self.wall = away_from_walls(env, self.position, radius + self.kind.wall_margin);
    if (self.wall.size >= radius - wall_grace(radius)) {
        return true;
    }
    Sweep eased = sweep(env, self.position, zero(), radius);
    Vec place = eased.trapped ? nearby_room(env, self.position, self.kind.radius) : eased.position;
    if (widest(sub(place, self.position)) == 0 &&
        ((PARAM(tick) + self.agent.z) & (PARAM(look_mask) >> 1)) == 0) {
        self.requests |= REQUEST_RESCUE;
    }
    self.requests |= any_of(self.kind.flags, KIND_TRACKED) ? REQUEST_TRACK : 0;
    self.position = place;
    return false;
}

RULE void turn_to_face(Env env, SELF, Vec velocity) {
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

RULE Vec travel(Env env, SELF, int slot) {
    self.held_up = self.npc.best_remaining >= 0 && stalled_ticks(env, REF(self)) > PARAM(tick_rate);
    self.own_rank = rank_of(REF(self));
    self.rank = self.own_rank;
    if (self.kind.step == 0 && !any_of(self.kind.flags, KIND_FRAGILE)) {
        return zero();
    }
    if (flies(env, REF(self))) {
        look_ahead(env, REF(self));
    }
    meet_neighbours(env, REF(self), slot);
    Vec velocity = flies(env, REF(self)) ? fly(env, REF(self)) : walk(env, REF(self));
    self.npc.rank = self.beside_fellow ? NEVER - CELL : self.rank;
    if (self.crashed || widest(velocity) == 0) {
        return zero();
    }
    Vec from = self.position;
    if (self.wall.size > self.kind.radius + self.step) {
        self.position = add(from, velocity);
        return velocity;
    }
    Sweep swept = sweep(env, from, velocity, self.kind.radius);
    self.crashed = swept.touched && any_of(self.kind.flags, KIND_FRAGILE);
    self.position = swept.position;
    return sub(self.position, from);
}

RULE void keep_motion(SELF, Vec velocity) {
    uint before = UINT(self.npc.distance_low);
    uint after = before + UINT(measure(velocity).size);
    self.npc.distance_low = INT(after);
    self.npc.distance_high += after < before ? 1 : 0;
    self.npc.x = self.position.x;
    self.npc.y = self.position.y;
    self.npc.z = z_of(self.position);
    self.npc.vx = velocity.x;
    self.npc.vy = velocity.y;
    self.npc.vz = z_of(velocity);
}

RULE void live(Env env, SELF, int slot) {
    prepare(env, REF(self));
    choose_goal(env, REF(self));
    drop_lost_quarry(env, REF(self));
    Vec velocity = zero();
    if (free_from_walls(env, REF(self)) && self.state.action < DO_DIE) {
        act(env, REF(self), slot);
        velocity = travel(env, REF(self), slot);
        turn_to_face(env, REF(self), velocity);
    }
    keep_motion(REF(self), velocity);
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

RULE void move_pass(Env env, int slot) {
    Npc old = load_npc(env, slot);
    if (!any_of(old.flags, NPC_PRESENT | NPC_REMOVED)) {
        return;
    }
    Self me;
    me.npc = old;
    me.agent = read_agent(env, slot);
    me.kind = load_kind(env, me.agent.w);
    me.state = load_state(env, row_of(me.agent));
    me.goal = quad(GOAL_NONE, 0, 0, 0);
    me.events = any_of(me.agent.x, 255 << 16) ? EVENT_STATE : 0;
    me.requests = 0;
    me.victim = 0;
    if (any_of(old.flags, NPC_REMOVED) || me.state.action == DO_LEAVE) {
        me.events |= any_of(old.flags, NPC_REMOVED) ? EVENT_REMOVED : EVENT_LEFT;
        me.npc.flags = 0;
    } else {
        live(env, REF(me), slot);
    }
    store_npc(env, slot, me.npc, old);
    if (me.events != 0) {
        int covered = shift_left(me.npc.distance_high, 24) | INT(UINT(me.npc.distance_low) >> 8);
        report_event(env, slot, me.agent, me.events, me.victim, covered);
    }
    if (me.requests != 0) {
        send_request(env, REF(me), slot);
    }
}

#endif
