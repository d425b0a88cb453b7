/* The move pass: acts on the state that the decision chose, and reports. */
#ifndef RULES_MOVE_MOVE_H
#define RULES_MOVE_MOVE_H

#include "rules/core/report.h"
#include "rules/core/store.h"
#include "rules/move/act.h"
#include "rules/move/arrive.h"
#include "rules/move/neighbours.h"
#include "rules/move/walk.h"

RULE void clear_reports(SELF) {
    self.events = rule_in(self.agent.state) != 0 ? EVENT_STATE : 0;
    self.requests = 0;
}

RULE void forget_neighbours(Env env, SELF) {
    self.rank = self.own_rank;
    self.gathers = false;
    self.push = zero();
    self.swerve = zero();
    self.pressure = zero();
    self.touching = 0;
    self.strain = 0;
    self.headway_pace = NEVER;
    self.in_alley = false;
    self.plight = 0;
    clear_bounds(REF(self), flies(env, REF(self)) ? self.kind.acceleration : self.step);
}

#define step_at_cost(kind, cost) times((kind).step, divide(COST_ONE *UNIT, cost))

RULE void prepare(Env env, SELF) {
    clear_reports(REF(self));
    self.position = position_of(self.npc);
    self.velocity = zero();
    self.shown = shows_settled(self.npc) ? zero() : unpack(self.npc.intent);
    self.step = self.kind.step;
    if (DIMS == 2 && HAS(FEATURE_COSTS)) {
        int cost = FETCHED(cost, cost_at(env, self.kind, self.position));
        self.step = step_at_cost(self.kind, cost);
    }
    self.direction = zero();
    self.facing = zero();
    self.pace = 0;
    self.remaining = NEVER;
    self.returns = false;
    self.in_zones = false;
    self.npc.wish = 0;
}

/* In a crowd it turns with a lag, and mostly toward where it wants to go. */
RULE void turn_to_face(Env env, SELF) {
    Vec velocity = self.velocity;
    Vec meant = add(scale(velocity, self.touching > 0 ? UNIT / 2 : UNIT),
                    stretch(self.direction, self.pace));
    Vec facing = flies(env, REF(self)) ? velocity : meant;
    facing = self.pace > 0 || self.kind.min_step > 0 ? facing : self.facing;
    if (widest(facing) > 0) {
        facing = direction_of(facing);
        if (self.touching > 0 && !flies(env, REF(self))) {
            Vec before = unpack(self.npc.heading);
            Vec right = right_of(before);
            Vec aside = scale(right, along(right, facing) < 0 ? -UNIT : UNIT);
            facing = along(before, facing) < 0 ? aside : facing;
            facing = direction_of(add(before, scale(sub(facing, before), PARAM(agility))));
        }
        self.npc.heading = pack(facing);
    }
}

/* One that is held up keeps the rank of its best progress, so that the order in a jam is steady. */
RULE int rank_of(Env env, SELF, int slot) {
    int far = self.held_up ? self.npc.best_remaining : self.remaining;
    if (HAS(FEATURE_SIGHT) && any_of(self.state.does, ACTION_CHASES) && far == NEVER) {
        Senses senses = FETCHED(senses, load_senses(env, slot));
        far = senses.enemy_distance;
    }
    int rank = min(far, RETURNING_RANK - CELL);
    rank = any_of(self.npc.flags, NPC_INSISTS) ? rank >> 16 : rank;
    rank = self.returns ? RETURNING_RANK : rank;
    return self.pace == 0 ? NEVER : (any_of(self.kind.flags, KIND_SOLID) ? 0 : rank);
}

/* All else that every move needs to read. */
RULE void look_up(Env env, SELF) {
    self.goal = load_goal(env, own_goal(REF(self)));
    self.goal_point = point_of(READ(tables, self.goal.type == GOAL_POINT ? self.goal.first : 0));
    self.room = known_room(env, wall_plane_of(self.kind), position_of(self.npc));
}

RULE Self load_self(Env env, int slot) {
    Self me;
    me.npc = load_npc(env, slot);
    me.agent = read_agent(env, slot);
    me.kind = load_kind(env, me.agent.group);
    me.state = load_state(env, row_of(me.agent));
    return me;
}

RULE bool takes_part(Npc npc) {
    return any_of(npc.flags, NPC_PRESENT | NPC_REMOVED);
}

RULE bool stays(SELF) {
    return (self.npc.flags & (NPC_PRESENT | NPC_REMOVED)) == NPC_PRESENT &&
           !any_of(self.state.does, ACTION_LEAVES);
}

RULE void depart(SELF) {
    clear_reports(REF(self));
    self.events |= any_of(self.npc.flags, NPC_REMOVED) ? EVENT_REMOVED : EVENT_LEFT;
    /* The settle pass, which reports deaths, comes too late for it. */
    self.events |= self.npc.health == 0 && !any_of(self.npc.flags, NPC_DEAD) ? EVENT_DIED : 0;
    self.npc.flags = 0;
}

RULE int wall_reach(SELF) {
    return footprint(self.kind) + self.kind.wall_margin;
}

RULE void find_wall(Env env, SELF, Vec position) {
    self.wall =
        away_from_walls(env, wall_plane_of(self.kind), position, self.room, wall_reach(REF(self)));
}

/* Finds what it wants. */
RULE void set_out(Env env, SELF, int slot) {
    prepare(env, REF(self));
    if (is_on_link(self.npc)) {
        ride_link(env, REF(self));
    } else {
        choose_goal(env, REF(self));
    }
    drop_lost_quarry(env, REF(self));
    if (!FAST) {
        find_wall(env, REF(self), self.position);
    }
    int radius = footprint(self.kind);
    self.walled_in = self.wall.size < radius - wall_grace(radius) && !is_on_link(self.npc);
    self.acts = !self.walled_in && has_body(self.state) && !is_on_link(self.npc);
    self.travels = self.acts && (self.kind.step > 0 || is_fragile(env, REF(self)));
    if (self.acts) {
        act(env, REF(self), slot);
        head_for_post(REF(self));
    }
    self.held_up = self.npc.best_remaining >= 0 && stalled_ticks(env, REF(self)) > PARAM(tick_rate);
    self.own_rank = rank_of(env, REF(self), slot);
}

/* Those who are bound for one place are one stream. */
RULE int standing_of(SELF, int rank) {
    int place = (self.npc.target_x ^ (self.npc.target_y * 2)) >> 16;
    int stream = current_goal(self.npc) + (any_of(self.goal.flags, GOAL_COMMON) ? 0 : place);
    return standing_word(rank, stream, traffic_in(self.npc.rank), mass_of(self.kind, self.state));
}

RULE void choose_velocity(Env env, SELF) {
    self.gathers = finds_itself(BESIDE_FELLOW) && may_gather(env, REF(self));
    Vec velocity = flies(env, REF(self)) ? fly(env, REF(self)) : walk(env, REF(self));
    int rank = finds_itself(BESIDE_FELLOW) && self.gathers ? NEVER - CELL : self.rank;
    self.npc.rank = standing_of(REF(self), rank);
    self.velocity = finds_itself(CRASHED) ? zero() : velocity;
}

/* Takes the place that a body in a wall was pushed to. With none, it asks the host for room. */
RULE void break_free(Env env, SELF, Vec place) {
    if (widest(sub(place, self.position)) == 0 &&
        ((PARAM(tick) + self.agent.id) & (PARAM(look_mask) >> 1)) == 0) {
        self.requests |= REQUEST_RESCUE;
    }
    self.requests |= any_of(self.kind.flags, KIND_TRACKED) ? REQUEST_TRACK : 0;
    self.position = place;
}

RULE bool is_step_clear(SELF) {
    bool clear = self.wall.size > self.kind.radius + self.kind.step || widest(self.velocity) == 0;
    return clear && !self.walled_in;
}

/* Takes the step, as far as the walls allow. Slow ground does not bound it, since one that cannot
 * stop keeps its speed there. */
RULE void step_along_walls(Env env, SELF) {
    int most = flies(env, REF(self)) ? self.kind.step : self.step;
    Sweep swept = sweep(env, wall_plane_of(self.kind), self.position, self.room, self.velocity,
                        self.walled_in ? footprint(self.kind) : self.kind.radius,
                        self.walled_in ? NEVER : most);
    if (self.walled_in) {
        break_free(env, REF(self), swept.position);
    } else {
        self.plight = with_flag(self.plight, CRASHED, swept.touched && is_fragile(env, REF(self)));
        self.velocity = sub(swept.position, self.position);
        self.position = swept.position;
    }
}

RULE void keep_motion(Env env, SELF) {
    /* One that steps back to its post keeps its watch. */
    if (self.acts && !self.returns) {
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
    self.npc.health = finds_itself(CRASHED) ? 0 : self.npc.health;
    bool tracked = any_of(self.kind.flags, KIND_TRACKED) || any_of(self.npc.flags, NPC_TRACKED);
    if (tracked && self.kind.step > 0 && has_body(self.state) &&
        (PARAM(tick) & self.kind.track_mask) == 0) {
        self.requests |= REQUEST_TRACK;
    }
    self.requests |= any_of(self.npc.flags, NPC_MISLAID) ? REQUEST_TRACK : 0;
    self.npc.flags &= ~NPC_MISLAID;
}

RULE void send_request(Env env, SELF, int slot) {
    Npc npc = self.npc;
    bool seen = bound_for(env, REF(self)) == GOAL_LAST_SEEN;
    Request request;
    request.address = address_of(slot, REPORT_REQUEST);
    request.what = request_what(
        self.requests | (is_biddable(npc, self.state, self.goal.type) ? REQUEST_BIDDABLE : 0),
        serial_of(npc.flags), current_goal(npc));
    request.x = npc.x;
    request.y = npc.y;
    request.z = npc.z;
    request.cursor = seen ? npc.seen_x : (mode_of(npc.flags) == MODE_ROUTE ? npc.cursor : -1);
    request.leg = seen ? npc.seen_y : leg_of(npc);
    request.draw = seen ? npc.seen_z : (self.state.goal != 0 ? self.agent.entered_tick : -1);
    report_request(env, request);
}

RULE void send_event(Env env, SELF, int slot) {
    bool detailed = any_of(self.events, EVENT_HIT | EVENT_LEFT | EVENT_REMOVED);
    int address = address_of(slot, detailed ? REPORT_DETAILED : REPORT_EVENT);
    Quad detail = quad(0, distance_covered(self.npc), 0, 0);
    if (HAS(FEATURE_SIGHT) && any_of(self.events, EVENT_HIT)) {
        int victim = load_senses(env, slot).enemy_body;
        Event hit = event_at(env, address, self.agent, 0, position_of(load_place(env, victim)));
        detail = quad(load_social_traits(env, victim).id, detail.y, hit.place_0, hit.place_1);
    }
    report_more(env, event_at(env, address, self.agent, self.events, position_of(self.npc)),
                detailed ? 2 : 1, detail);
}

RULE void send_reports(Env env, SELF, int slot) {
    if (HAS(FEATURE_SIGHT) && HAS(FEATURE_HARM) && any_of(self.events, EVENT_HIT)) {
        land_shot(env, REF(self), slot);
    }
    if ((self.events & ~PARAM(muted_events)) != 0) {
        send_event(env, REF(self), slot);
    }
    if (self.requests != 0) {
        send_request(env, REF(self), slot);
    }
}

/* The stages of a move, in order: STAGE(name, how, for whom, call).
 *
 * `how` is for src/cpu/avx2/staged.h, which moves eight NPCs together:
 *   ONE_BY_ONE       right for any stage
 *   VECTORS_IF_FAST  all at once for those on the fast path, and one by one for the rest
 *   VECTORS          all at once; it reads no buffer and no map
 *   BY_HAND          staged.h has code of its own for it */
/* clang-format off */
#define MOVE_STAGES(STAGE) EARLY_STAGES(STAGE) LATE_STAGES(STAGE)
#define EARLY_STAGES(STAGE)                                                                        \
    STAGE(set_out, VECTORS_IF_FAST, true, set_out(env, REF(self), slot))                           \
    STAGE(forget_neighbours, VECTORS, true, forget_neighbours(env, REF(self)))                     \
    STAGE(look_ahead, ONE_BY_ONE, self.travels && flies(env, REF(self)),                           \
          look_ahead(env, REF(self)))                                                              \
    STAGE(meet, BY_HAND, self.travels, SEARCH(meet_neighbours)(env, REF(self), slot))
#define LATE_STAGES(STAGE)                                                                         \
    STAGE(survey_walls, ONE_BY_ONE, may_be_in_alley(env, REF(self)),                               \
          self.in_alley = is_in_alley(env, REF(self)))                                             \
    STAGE(choose_velocity, BY_HAND, self.travels, choose_velocity(env, REF(self)))                 \
    STAGE(keep_to_way, ONE_BY_ONE, DIMS == 2 && HAS(FEATURE_ONE_WAY) && !self.walled_in,           \
          self.velocity = with_the_way(env, self.position, self.velocity))                         \
    STAGE(stride, VECTORS, is_step_clear(REF(self)),                                               \
          self.position = add(self.position, self.velocity))                                       \
    STAGE(sweep, ONE_BY_ONE, !is_step_clear(REF(self)), step_along_walls(env, REF(self)))          \
    STAGE(keep_motion, VECTORS, true, keep_motion(env, REF(self)))                                 \
    STAGE(find_zone, ONE_BY_ONE, HAS(FEATURE_ZONES) && self.goal.type == GOAL_ZONES,               \
          self.in_zones = is_in_zones(env, REF(self)))                                             \
    STAGE(take_stock, VECTORS_IF_FAST, true, take_stock(env, REF(self)))                           \
    STAGE(report_slowness, ONE_BY_ONE, is_due_to_tell_slowness(env, REF(self)),                    \
          report_slowness(REF(self)))
#define RUN_STAGE(name, how, wanted, call) if (wanted) { call; }

#define CARRY(field) self.npc.field ^= old.field ^ again.field;
#define CARRY_QUAD(store, a, b, c, d) CARRY(a) CARRY(b) CARRY(c) CARRY(d)
#define CARRY_STORE(store, QUADS, binding) QUADS(CARRY_QUAD)
/* clang-format on */

/* This changes nothing, but lets a GPU keep in registers only what the early stages use or change.
 * `substep` is 0 here, which a compiler cannot know. Gives `old`. */
RULE Npc read_again(Env env, SELF, int slot, Npc old) {
    Npc again = load_npc(env, slot + PARAM(substep));
    STORES(CARRY_STORE)
    self.agent = read_agent(env, slot + PARAM(substep));
    self.kind = load_kind(env, self.agent.group);
    self.state = load_state(env, row_of(self.agent));
    look_up(env, REF(self));
    return again;
}

RULE void move_pass(Env env, int slot) {
    BEGIN_SELF(load_self(env, slot));
    Npc old = self.npc;
    if (!takes_part(old)) {
        return;
    }
    look_up(env, REF(self));
    if (stays(REF(self))) {
        EARLY_STAGES(RUN_STAGE)
        old = ON_GPU ? read_again(env, REF(self), slot, old) : old;
        LATE_STAGES(RUN_STAGE)
    } else {
        depart(REF(self));
    }
    store_npc(env, slot, self.npc, old);
    send_reports(env, REF(self), slot);
}

#endif
