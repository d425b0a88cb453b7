/* The command pass: applies what the CPU has sent. Commands come sorted by slot. */
#ifndef RULES_APPLY_COMMAND_H
#define RULES_APPLY_COMMAND_H

#include "rules/apply/variables.h"
#include "rules/core/store.h"
#include "rules/value/thrown.h"

/* clang-format off */
#define FROM_COMMANDS(a, b, c, d) q = READ(commands, at++); SPREAD(a, b, c, d)
LOADER(load_command, Command, COMMAND_QUADS, FROM_COMMANDS, 0)
LOADER(load_spawn, SpawnCommand, SPAWN_QUADS, FROM_COMMANDS, 0)
LOADER(load_serve, ServeCommand, SERVE_QUADS, FROM_COMMANDS, 0)
LOADER(load_order, OrderCommand, ORDER_QUADS, FROM_COMMANDS, 0)
LOADER(load_amend, AmendCommand, AMEND_QUADS, FROM_COMMANDS, 0)
LOADER(load_rescue, RescueCommand, RESCUE_QUADS, FROM_COMMANDS, 0)
LOADER(load_variable_command, VariableCommand, VARIABLE_QUADS, FROM_COMMANDS, 0)
LOADER(load_blast, BlastCommand, BLAST_QUADS, FROM_COMMANDS, 0)
/* clang-format on */

RULE Npc moving_at(Npc npc, Vec position, Vec velocity) {
    npc.x = position.x;
    npc.y = position.y;
    npc.z = z_of(position);
    npc.vx = velocity.x;
    npc.vy = velocity.y;
    npc.vz = z_of(velocity);
    return npc;
}

RULE Npc aimed_at(Npc npc, Vec target) {
    npc.target_x = target.x;
    npc.target_y = target.y;
    npc.target_z = z_of(target);
    return npc;
}

RULE Npc spawned(Env env, Kind kind, SpawnCommand spawn) {
    Npc found;
    Quad q;
    ALL_STORES(CLEAR_STORE)
    found.health = kind.health;
    found.flags = NPC_PRESENT | (spawn.asked_goal != 0 ? NPC_ASKED : 0);
    found.heading = spawn.heading;
    found.shot_tick = -1;
    found.goals = goals_word(spawn.asked_goal, 0);
    found.rank = standing_word(NEVER, 0, 0, kind.mass);
    found.best_remaining = -1;
    found.progress_tick = PARAM(tick) - 1;
    found.quarry = -1;
    int step = kind.min_step == 0 && kind.flock_range > 0 ? kind.step : kind.min_step;
    return moving_at(found, position_of(spawn), stretch(direction_of(unpack(spawn.heading)), step));
}

RULE bool takes_orders(Env env, Npc npc, State state) {
    return is_biddable(npc, state, load_goal(env, current_goal(npc)).type);
}

RULE Npc served(Env env, Npc npc, Kind kind, State state, ServeCommand serve) {
    if (serial_of(npc.flags) != serial_of(serve.flags)) {
        return npc;
    }
    npc.flags = with_mode(npc.flags & ~NPC_ASKED, mode_of(serve.flags));
    int spread = min((serve.flags & SERVE_SPREAD_MASK) * (kind.radius >> 5), MOST_REMAINING >> 5)
                 << 4;
    npc.manner = with_spread(npc.manner, spread + SPREAD_ROUNDING);
    npc.cursor = serve.cursor;
    npc.quarry = any_of(npc.leg, BID_AFTER) && serve.quarry == -1 && any_of(npc.flags, NPC_DETOURS)
                     ? npc.quarry
                     : serve.quarry;
    /* An order that has come since is not in this answer. */
    bool outdated = has_bid(npc, BID_INTERIM) && !any_of(serve.flags, SERVE_BIDDABLE) &&
                    takes_orders(env, npc, state);
    npc.leg = (npc.leg & ~BID_OF_WAY) |
              (outdated ? BID_INTERIM : (serve.flags >> SERVE_BID_SHIFT) & BID_OF_WAY);
    npc.renew_tick = outdated ? 0 : serve.renew_tick;
    /* One who keeps its place in a march is not held up. */
    bool in_step = mode_of(serve.flags) == MODE_VIA && any_of(npc.leg, BID_INTERIM) &&
                   (serve.cursor & MARCH_PACE_MASK) != 0;
    npc.progress_tick = in_step ? NEVER : npc.progress_tick;
    npc.best_remaining = -1;
    return aimed_at(npc, position_of(serve));
}

RULE Npc without_any_way(Npc npc) {
    npc.flags = without_way(npc.flags);
    npc.leg &= ~BID_OF_WAY;
    npc.quarry = max(npc.quarry, -1);
    return npc;
}

RULE Npc put_at(Npc npc, Vec position) {
    return moving_at(without_any_way(npc), position, zero());
}

/* It asks for a new way, and keeps to the one that it is walking until that comes. */
RULE Npc with_old_way(Npc npc, bool walks) {
    int mode = mode_of(npc.flags);
    if (mode != MODE_LINK) {
        bool stands = !walks || any_of(npc.flags, NPC_ARRIVED) || mode == MODE_WAIT;
        npc.flags =
            with_mode(npc.flags & ~(NPC_ARRIVED | NPC_DISPLACED), stands ? MODE_NONE : mode);
        npc.leg = (npc.leg & ~BID_CUT_OFF) | BID_INTERIM;
        npc.renew_tick = 0;
    }
    return npc;
}

/* A request that is on its way stays good, since the host answers it for the newest order. */
RULE Npc ordered(Env env, Npc npc, State state, OrderCommand order) {
    npc.leg = (npc.leg & (LEG_MASK | BID_OF_WAY)) | order.bidding;
    if (state.goal != 0) {
        npc.goals = goals_word(current_goal(npc), order.goal);
        return npc;
    }
    bool afresh = order.goal == 0 || any_of(npc.flags, NPC_DRIVEN) ||
                  !takes_orders(env, npc, state) ||
                  load_goal(env, order.goal).type == GOAL_LAST_SEEN;
    bool walks = any_of(state.does, ACTION_TRAVELS);
    npc =
        afresh && mode_of(npc.flags) != MODE_LINK ? without_any_way(npc) : with_old_way(npc, walks);
    npc.goals = goals_word(order.goal, order.goal);
    npc.quarry = order.quarry;
    npc.best_remaining = -1;
    npc.progress_tick = PARAM(tick) - 1;
    return npc;
}

RULE Npc amended(Npc npc, State state, AmendCommand amend) {
    npc.leg = (npc.leg & ~amend.cleared) | (amend.raised & ~BID_INTERIM);
    npc.quarry =
        amend.quarry >= 0 && npc.quarry == -1 && state.goal == 0 ? amend.quarry : npc.quarry;
    npc.renew_tick = amend.renews != 0 && mode_of(npc.flags) != MODE_LINK ? 0 : npc.renew_tick;
    bool moves = any_of(amend.raised, BID_INTERIM) && state.goal == 0 &&
                 !any_of(npc.flags, NPC_DRIVEN | NPC_DETOURS);
    return moves ? with_old_way(npc, any_of(state.does, ACTION_TRAVELS)) : npc;
}

/* The answer comes ticks later, when it may have been freed or put elsewhere. */
RULE Npc rescued(Npc npc, RescueCommand rescue) {
    if (npc.x == rescue.from_x && npc.y == rescue.from_y && npc.z == rescue.from_z) {
        return put_at(npc, position_of(rescue));
    }
    npc.flags |= NPC_MISLAID;
    return npc;
}

/* The dead are past healing. */
RULE int health_after(int health, int damage, int most) {
    return health > 0 ? health - clamp(damage, health - most, health) : 0;
}

RULE Npc obey(Env env, int slot, Npc npc, Kind kind, int row, int index) {
    Command command = load_command(env, index);
    int type = type_in(command.address);
    if (type == COMMAND_SERVE) {
        npc = served(env, npc, kind, load_state(env, row), load_serve(env, index));
    } else if (type == COMMAND_PLACE) {
        npc = put_at(npc, position_of(command));
    } else if (type == COMMAND_RESCUE) {
        npc = rescued(npc, load_rescue(env, index));
    } else if (type == COMMAND_ORDER) {
        npc = ordered(env, npc, load_state(env, row), load_order(env, index));
    } else if (type == COMMAND_AMEND) {
        npc = amended(npc, load_state(env, row), load_amend(env, index));
    } else if (type == COMMAND_DRIVE) {
        npc = aimed_at(without_any_way(npc), position_of(command));
        npc.flags = with_flag(npc.flags, NPC_DRIVEN, command.value != 0);
    } else if (type == COMMAND_DAMAGE) {
        npc.health = health_after(npc.health, command.value, kind.health);
    } else if (type == COMMAND_REMOVE) {
        npc.flags = (npc.flags & ~NPC_PRESENT) | NPC_REMOVED;
    } else if (type == COMMAND_TRACK) {
        npc.flags |= NPC_TRACKED;
    } else if (type == COMMAND_STATE) {
        /* So that a random goal is drawn again. */
        bool has_goal = load_state(env, command.value).goal != 0;
        npc.goals = has_goal ? goals_word(0, ordered_goal(npc)) : npc.goals;
    } else if (HAS(FEATURE_PUSH) && type == COMMAND_PUSH) {
        throw_by(env, slot, position_of(command));
    } else if (HAS(FEATURE_VARIABLES) && type == COMMAND_VARIABLE) {
        set_variable(env, slot, kind.first_row, load_variable_command(env, index));
    }
    return npc;
}

RULE Npc blasted(Env env, int slot, Npc npc, Kind kind) {
    BlastCommand blast = load_blast(env, 0);
    Line outward = measure(sub(position_of(npc), position_of(blast)));
    if (any_of(npc.flags, NPC_PRESENT) && outward.size - kind.radius <= blast.radius) {
        npc.health = health_after(npc.health, blast.damage, kind.health);
        if (HAS(FEATURE_PUSH)) {
            throw_by(env, slot, stretch(outward.direction, blast.push));
        }
    }
    return npc;
}

/* The first command of each slot carries out all of that slot's. */
RULE void command_pass(Env env, int index) {
    bool blasts = type_in(load_command(env, 0).address) == COMMAND_BLAST;
    int slot = blasts ? index : slot_in(load_command(env, index).address);
    if (!blasts && index > 0 && slot_in(load_command(env, index - 1).address) == slot) {
        return;
    }
    Npc old = load_npc(env, slot);
    Agent agent = read_agent(env, slot);
    Npc npc = blasts ? blasted(env, slot, old, load_kind(env, agent.group)) : old;
    for (int i = index; i < PARAM(command_count) && !blasts; i++) {
        SpawnCommand spawn = load_spawn(env, i);
        if (slot_in(spawn.address) != slot) {
            break;
        }
        bool spawns = type_in(spawn.address) == COMMAND_SPAWN;
        agent.id = spawns ? spawn.id : agent.id;
        agent.group = spawns ? spawn.group : agent.group;
        Kind kind = load_kind(env, agent.group);
        if (spawns || type_in(spawn.address) == COMMAND_STATE) {
            agent.state = state_word(spawns ? kind.initial_row : load_command(env, i).value, 0, 0);
            agent.entered_tick = PARAM(tick) - 1;
            write_agent(env, slot, agent);
        }
        if (spawns) {
            npc = spawned(env, kind, spawn);
            start_variables(env, slot, agent, npc);
        } else if (any_of(npc.flags, NPC_PRESENT)) {
            npc = obey(env, slot, npc, kind, row_of(agent), i);
        }
    }
    store_npc(env, slot, npc, old);
}

#endif
