/* After the move: whether an NPC is getting on, and whether it is there. */
#ifndef RULES_MOVE_ARRIVE_H
#define RULES_MOVE_ARRIVE_H

#include "rules/move/link.h"
#include "rules/move/navigate.h"

RULE void note_progress(Env env, SELF) {
    bool first = self.npc.best_remaining < 0;
    bool gained = !first && self.remaining < self.npc.best_remaining - self.kind.radius;
    bool pursuing =
        self.npc.quarry >= 0 && along(velocity_of(self.npc), self.direction) > self.step / 2;
    if (self.remaining == NEVER) {
        /* One that is going nowhere is not stuck, and need not be written in every tick. */
        self.npc.best_remaining = -1;
        self.npc.progress_tick = NEVER;
    } else if (gained || pursuing || self.npc.progress_tick == NEVER) {
        self.npc.best_remaining = self.remaining;
        self.npc.progress_tick = PARAM(tick);
    } else if (first) {
        self.npc.best_remaining = self.remaining;
    } else if (self.remaining < NEVER - 1) {
        /* Ground that it has lost, by a shove or to a longer way, counts when it is won again. */
        self.npc.best_remaining =
            max(self.npc.best_remaining, self.remaining - 4 * self.kind.radius);
    }
}

/* The tolerance widens with the neighbours that touch it, and the time that they hold it up. */
RULE bool passes_patrol_point(Env env, SELF, int far) {
    int stalled = min(stalled_ticks(env, REF(self)), 8 * PARAM(tick_rate));
    int radii = 1 + 2 * min(self.touching, 4) + divide(8 * stalled, PARAM(tick_rate));
    if (far > radii * self.kind.radius + turning_room(env, REF(self))) {
        return false;
    }
    if (self.goal.count > 1) {
        /* It sets off for the next point at once, while the CPU finds the way there. */
        self.npc.leg += leg_of(self.npc) + 1 < self.goal.count ? 1 : -leg_of(self.npc);
        start_afresh(env, REF(self));
        ask(REF(self));
        self.npc.flags = with_mode(self.npc.flags, MODE_DIRECT);
        set_target(REF(self), point_of(READ(tables, self.goal.first + leg_of(self.npc))));
    }
    return true;
}

/* A crowd packs round its point, so one may stop beside those who are there only within its spread.
 * That widens while it goes round in vain, since others may take up some of the room. */
RULE bool may_gather(Env env, SELF) {
    int far = measure(sub(target_of(self.npc), self.position)).size;
    int overdue = clamp(stalled_ticks(env, REF(self)) - 2 * PARAM(tick_rate), 0, 1 << 14);
    int beyond = far - max(spread_in(self.npc.manner), 4 * self.kind.radius);
    return beyond >> 6 <= overdue * (self.step >> 9) || self.returns;
}

/* It stops once it has slid into a hollow, or has looked for one long enough. */
RULE bool comes_to_rest(Env env, SELF) {
    bool wedged = widest(velocity_of(self.npc)) < self.pace >> 2;
    bool weary = stalled_ticks(env, REF(self)) > 2 * PARAM(tick_rate);
    return self.gathers && (wedged || weary) && now_and_then(env, REF(self), 2, DRAW_GIVE_UP);
}

RULE bool is_in_zones(Env env, SELF) {
    bool inside = false;
    int at = self.goal.first;
    do {
        Vec above = sub(self.position, point_of(READ(tables, at)));
        Vec below = sub(sub(point_of(READ(tables, at + 1)), vec(1, 1, 1)), self.position);
        int least = min(z_of(above), z_of(below));
        inside = inside || (above.x | above.y | below.x | below.y | least) >= 0;
        at += 2;
    } while (at < self.goal.first + 2 * self.goal.count);
    return inside;
}

/* How near its point is near enough, for one that others hold up. Another may be standing on a
 * place that was meant for one. */
RULE int jostled_reach(Env env, SELF) {
    bool weary = stalled_ticks(env, REF(self)) > 4 * PARAM(tick_rate);
    return any_of(self.goal.flags, GOAL_EXACT) ? (weary ? 4 * self.kind.radius : 0)
                                               : self.kind.radius;
}

RULE bool is_at_goal(Env env, SELF) {
    int mode = mode_of(self.npc.flags);
    if (HAS(FEATURE_ZONES) && self.goal.type == GOAL_ZONES) {
        return self.in_zones;
    }
    if (has_bid(self.npc, BID_INTERIM) || seeks_link(self.npc) || is_on_link(self.npc)) {
        return false;
    }
    if (hunts(env, REF(self))) {
        int body = mode == MODE_FOLLOW ? -1 : quarry_body(env, REF(self));
        Place place = load_place(env, max(body, 0));
        int apart = measure(sub(position_of(place), self.position)).size;
        return body >= 0 && apart <= self.kind.radius + radius_of(place) + CELL;
    }
    if (self.remaining == NEVER) {
        /* It stays arrived while it is only pushed about. */
        bool on_point = widest(sub(self.goal_point, self.position)) <
                        (self.goal.type == GOAL_POINT ? CELL / 32 : 0);
        return on_point || (any_of(self.npc.flags, NPC_ARRIVED) &&
                            (self.pace == 0 || self.returns) && self.goal.type != GOAL_ROUTE);
    }
    if (!is_among(mode, MODES_TO_GOAL)) {
        return false;
    }
    int far = measure(sub(target_of(self.npc), self.position)).size;
    if (!FAST && self.goal.type == GOAL_ROUTE) {
        return mode != MODE_ROUTE && passes_patrol_point(env, REF(self), far);
    }
    bool cannot_stop = HAS(FEATURE_INERTIA) && self.kind.min_step > 0;
    int jostled = self.held_up && self.touching > 0 ? jostled_reach(env, REF(self)) : 0;
    return far <=
               CELL / 32 + (cannot_stop ? self.kind.radius + self.kind.wall_margin / 2 : jostled) ||
           (finds_itself(BESIDE_FELLOW) && (cannot_stop || comes_to_rest(env, REF(self))));
}

/* With more orders to come, one is done a little early, so that the next way comes with no halt. */
RULE bool is_nearly_there(Env env, SELF) {
    int early = (ANSWER_TICKS + 1) * self.pace + turning_room(env, REF(self));
    /* At a sharp turn, those who meet the front of their crowd coming back turn with it. */
    int spread = min(spread_in(self.npc.manner), MOST_REMAINING / 4);
    int crowded =
        self.touching > 0 ? 2 * self.kind.radius + (finds_itself(OPPOSED) ? 2 * spread : 0) : 0;
    return is_among(mode_of(self.npc.flags), MODES_TO_GOAL) && self.npc.quarry == -1 &&
           !any_of(self.npc.leg, BID_INTERIM) && self.goal.type != GOAL_ZONES &&
           self.remaining <= spread + early + crowded;
}

/* Gives whether it has arrived, which it has not while other orders wait. */
RULE bool mind_orders(Env env, SELF, bool there) {
    bool on_order = self.state.goal == 0 && !detours(env, REF(self));
    bool more = on_order && has_bid(self.npc, BID_MORE);
    bool done =
        on_order &&
        (there || (more && !any_of(self.npc.leg, BID_AFTER) && is_nearly_there(env, REF(self))));
    if (done && !more && has_bid(self.npc, BID_FACES) && !any_of(self.npc.flags, NPC_ARRIVED)) {
        self.npc.heading = pack(direction_at((self.npc.leg >> BID_FACING_SHIFT) & 255));
    }
    self.npc.leg &= done ? ~BID_ORDERED : -1;
    bool lost =
        has_bid(self.npc, BID_AFTER) && self.npc.quarry == -1 && looks_ahead(env, REF(self));
    bool ready = has_bid(self.npc, BID_MORE) && !any_of(self.npc.leg, BID_ORDERED | BID_AFTER);
    self.requests |= (lost || ready) && !is_on_link(self.npc) ? REQUEST_NEXT : 0;
    if (has_bid(self.npc, BID_CUT_OFF) && self.remaining == NEVER && looks_ahead(env, REF(self)) &&
        self.acts &&
        (PARAM(tick) - PARAM(changed_tick) <= PARAM(look_mask) ||
         any_of(self.goal.flags, GOAL_HUNTS))) {
        ask(REF(self)); /* or a state that waits for a way would never hear of one */
    }
    return there && (!more || any_of(self.npc.leg, BID_AFTER));
}

/* After the move. */
RULE void arrive(Env env, SELF) {
    bool was_there = any_of(self.npc.flags, NPC_ARRIVED);
    note_progress(env, REF(self));
    bool there = mind_orders(env, REF(self), is_at_goal(env, REF(self)));
    if (there && !was_there) {
        bool again = any_of(self.npc.flags, NPC_EVER_ARRIVED);
        self.events |= again ? EVENT_ARRIVED : EVENT_ARRIVED | EVENT_FIRST_ARRIVAL;
        self.npc.flags |= NPC_EVER_ARRIVED;
        if (self.goal.type == GOAL_HOME && self.kind.home_heading != 0) {
            self.npc.heading = self.kind.home_heading;
        }
    }
    self.npc.flags = with_flag(self.npc.flags, NPC_ARRIVED, there);
    if (seeks_link(self.npc)) {
        step_on_link(env, REF(self));
    }
}

#endif
