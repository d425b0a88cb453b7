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

RULE Npc served(Npc npc, Kind kind, ServeCommand serve) {
    if (serial_of(npc.flags) != serial_of(serve.flags)) {
        return npc;
    }
    npc.flags = with_mode(npc.flags & ~NPC_ASKED, mode_of(serve.flags));
    int spread = min((serve.flags & SERVE_SPREAD_MASK) * (kind.radius >> 5), MOST_REMAINING >> 5)
                 << 4;
    npc.manner = with_spread(npc.manner, spread + SPREAD_ROUNDING);
    npc.cursor = serve.cursor;
    npc.quarry = serve.quarry;
    npc.renew_tick = serve.renew_tick;
    npc.best_remaining = -1;
    return aimed_at(npc, position_of(serve));
}

RULE Npc put_at(Npc npc, Vec position) {
    npc.flags = without_way(npc.flags);
    return moving_at(npc, position, zero());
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

RULE Npc obey(Env env, int slot, Npc npc, Kind kind, int index) {
    Command command = load_command(env, index);
    int type = type_in(command.address);
    if (type == COMMAND_SERVE) {
        npc = served(npc, kind, load_serve(env, index));
    } else if (type == COMMAND_PLACE) {
        npc = put_at(npc, position_of(command));
    } else if (type == COMMAND_RESCUE) {
        npc = rescued(npc, load_rescue(env, index));
    } else if (type == COMMAND_ORDER) {
        npc.flags = without_way(npc.flags);
        npc.goals = goals_word(0, command.value);
        npc.progress_tick = PARAM(tick) - 1;
    } else if (type == COMMAND_DRIVE) {
        npc = aimed_at(npc, position_of(command));
        npc.flags = with_flag(without_way(npc.flags), NPC_DRIVEN, command.value != 0);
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
            npc = obey(env, slot, npc, kind, i);
        }
    }
    store_npc(env, slot, npc, old);
}

#endif
