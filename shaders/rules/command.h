/* The command pass: applies what the CPU has sent. Commands come sorted by slot. */
#ifndef RULES_COMMAND_H
#define RULES_COMMAND_H

#include "store.h"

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

RULE Npc spawned(Env env, Kind kind, Quad head, Quad tail) {
    Npc found;
    Quad q;
    NPC_QUADS(CLEAR_NPC_QUAD)
    NPC_DEPTH_QUAD(CLEAR_NPC_QUAD)
    found.health = kind.health;
    found.flags = tail.w;
    found.heading = head.w;
    found.shot_tick = -1;
    found.goals = head.z >> 8;
    found.rank = NEVER;
    found.best_remaining = -1;
    found.progress_tick = PARAM(tick) - 1;
    found.quarry = -1;
    int step = kind.min_step == 0 && kind.flock_range > 0 ? kind.step : kind.min_step;
    return moving_at(found, point_of(tail), stretch(direction_of(unpack(head.w)), step));
}

RULE Npc served(Npc npc, Quad head, Quad tail) {
    if ((npc.flags & NPC_SERIAL_MASK) >> NPC_SERIAL_SHIFT != (head.y & 255)) {
        return npc;
    }
    npc.flags = with_mode(npc.flags & ~NPC_ASKED, head.y >> 8);
    npc.cursor = head.z;
    npc.quarry = head.w;
    npc.renew_tick = tail.w;
    npc.best_remaining = -1;
    return aimed_at(npc, point_of(tail));
}

RULE Npc obey(Env env, Npc npc, Kind kind, Quad head, Quad tail) {
    int type = head.x >> 24;
    if (type == COMMAND_SERVE) {
        npc = served(npc, head, tail);
    } else if (type == COMMAND_PLACE) {
        npc = moving_at(npc, point_of(tail), zero());
        npc.flags = without_way(npc.flags);
    } else if (type == COMMAND_ORDER) {
        npc.flags = without_way(npc.flags);
        npc.goals = head.y << 16;
        npc.progress_tick = PARAM(tick) - 1;
    } else if (type == COMMAND_DRIVE) {
        npc = aimed_at(npc, point_of(tail));
        npc.flags = with_flag(without_way(npc.flags), NPC_DRIVEN, head.y != 0);
    } else if (type == COMMAND_DAMAGE && npc.health > 0) {
        npc.health -= clamp(head.y, npc.health - kind.health, npc.health);
    } else if (type == COMMAND_REMOVE) {
        npc.flags = (npc.flags & ~NPC_PRESENT) | NPC_REMOVED;
    } else if (type == COMMAND_TRACK) {
        npc.flags |= NPC_TRACKED;
    }
    return npc;
}

/* The first command of each slot carries out all of that slot's. */
RULE void command_pass(Env env, int index) {
    int slot = READ(commands, 2 * index).x & SLOT_MASK;
    if (index > 0 && (READ(commands, 2 * index - 2).x & SLOT_MASK) == slot) {
        return;
    }
    Npc old = load_npc(env, slot);
    Npc npc = old;
    int group = read_agent(env, slot).w;
    for (int i = index; i < PARAM(command_count); i++) {
        Quad head = READ(commands, 2 * i);
        Quad tail = READ(commands, 2 * i + 1);
        if ((head.x & SLOT_MASK) != slot) {
            break;
        }
        if (head.x >> 24 == COMMAND_SPAWN) {
            group = head.z & 255;
            Kind kind = load_kind(env, group);
            npc = spawned(env, kind, head, tail);
            write_agent(env, slot, quad(kind.initial_row + 1, PARAM(tick) - 1, head.y, group));
        } else if (any_of(npc.flags, NPC_PRESENT)) {
            npc = obey(env, npc, load_kind(env, group), head, tail);
        }
    }
    store_npc(env, slot, npc, old);
}

#endif
