/* The rescue pass, for ticks in which walls were built: moves a body that one was put on, and that
 * no push frees, to the nearest room that it could have walked to. */
#ifndef RULES_MOVE_RESCUE_H
#define RULES_MOVE_RESCUE_H

#include "rules/core/store.h"
#include "rules/space/terrain.h"
#include "rules/space/walls.h"

#define RESCUE_CELLS 8
#define RESCUE_ROWS (2 * RESCUE_CELLS + 1)
#define RESCUE_ROUNDS 4

/* Cells around a body, a bit for each. */
STRUCT(CellRows) {
    int bits[RESCUE_ROWS];
};

/* The cells at which a body that is so many cells wide had room in the last step. */
RULE CellRows room_before(Env env, Kind kind, Vec low, int wide) {
    CellRows room;
    for (int y = 0; y < RESCUE_ROWS; y++) {
        room.bits[y] = -1;
    }
    for (int y = 0; y < RESCUE_ROWS + wide - 1; y++) {
        int open = 0;
        for (int x = 0; x < RESCUE_ROWS + wide - 1; x++) {
            Vec cell = vec(low.x + x - (wide >> 1), low.y + y - (wide >> 1), 0);
            bool was_open = ground_at(env, PLANE_CLEARANCE, cell.x, cell.y) != 0 &&
                            cost_in(env, kind.cost_plane, cell) != COST_NEVER;
            open |= was_open ? 1 << x : 0;
        }
        for (int i = 1; i < wide; i++) {
            open &= open >> 1;
        }
        for (int row = max(y - wide + 1, 0); row <= min(y, RESCUE_ROWS - 1); row++) {
            room.bits[row] &= open;
        }
    }
    return room;
}

/* The cells that a body could have walked to in the last step, by a flood that sweeps down and up
 * the rows. One that is an even number of cells wide stands on their low corners. */
RULE CellRows walkable_before(Env env, Kind kind, Vec point, Vec low) {
    int radius = kind.radius;
    int wide = min((2 * (radius - wall_grace(radius)) + CELL - 1) >> 16, RESCUE_CELLS);
    int shift = (wide & 1) == 0 ? CELL / 2 : 0;
    Vec start = sub(shrink(add(point, vec(shift, shift, 0)), 16), low);
    CellRows room = room_before(env, kind, low, wide);
    CellRows reached;
    for (int y = 0; y < RESCUE_ROWS; y++) {
        reached.bits[y] = y == start.y ? 1 << start.x : 0;
    }
    int last = 0;
    for (int i = 0; i < 2 * RESCUE_ROUNDS * RESCUE_ROWS; i++) {
        int phase = INT(UINT(i) % UINT(2 * RESCUE_ROWS));
        int y = min(phase, 2 * RESCUE_ROWS - 1 - phase);
        int row = reached.bits[y] | (last & room.bits[y]);
        for (int before = 0; row != before;) {
            before = row;
            row |= ((row << 1) | (row >> 1)) & room.bits[y];
        }
        reached.bits[y] = row;
        last = row;
    }
    return reached;
}

/* The nearest place, a few cells around, where a body is sure to fit, and that no wall older than
 * this tick parts it from; the point itself if none. */
RULE Vec nearby_room(Env env, Kind kind, Vec point) {
    Vec home = shrink(point, 16);
    Span span;
    span.low = sub(home, vec(RESCUE_CELLS, RESCUE_CELLS, 0));
    span.high = add(home, vec(RESCUE_CELLS, RESCUE_CELLS, 0));
    CellRows walkable = walkable_before(env, kind, point, span.low);
    int least = RESCUE_CELLS * CELL;
    Vec best = point;
    for (Vec cell = span.low; is_in_span(span, cell); cell = next_bin(span, cell)) {
        int clearance = clearance_at(env, wall_plane_of(kind), cell.x, cell.y);
        int play = min(clearance * CELL - CELL / 2 - kind.radius, CELL / 2 - 1);
        Vec centre = vec(cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2, 0);
        Vec place =
            clamp_into(point, sub(centre, vec(play, play, 0)), add(centre, vec(play, play, 0)));
        int far = measure(sub(place, point)).size;
        bool reached = any_of(walkable.bits[cell.y - span.low.y], 1 << (cell.x - span.low.x));
        /* A cell that a circle touches has a clearance of 1 too. */
        if (reached && play >= 0 && far < least && (clearance > 1 || !HAS(FEATURE_SHAPES))) {
            least = far;
            best = place;
        }
    }
    return best;
}

RULE bool is_under_new_wall(Env env, Vec point, int radius) {
    Span span;
    span.low = shrink(sub(point, vec(radius, radius, 0)), 16);
    span.high = shrink(add(point, vec(radius, radius, 0)), 16);
    int ground = 0;
    for (Vec cell = span.low; is_in_span(span, cell); cell = next_bin(span, cell)) {
        ground |= ground_at(env, PLANE_CLEARANCE, cell.x, cell.y);
    }
    return any_of(ground, NEW_WALL);
}

RULE void free_from_new_wall(Env env, int slot) {
    Npc old = load_npc(env, slot);
    Agent agent = read_agent(env, slot);
    Kind kind = load_kind(env, agent.group);
    if (any_of(old.flags, NPC_PRESENT) &&
        is_under_new_wall(env, position_of(old), footprint(kind)) &&
        sweep(env, wall_plane_of(kind), position_of(old), 0, zero(), footprint(kind), NEVER)
            .trapped) {
        Npc npc = old;
        Vec place = nearby_room(env, kind, position_of(old));
        npc.x = place.x;
        npc.y = place.y;
        npc.flags |= any_of(kind.flags, KIND_TRACKED) ? NPC_MISLAID : 0;
        store_npc(env, slot, npc, old);
    }
}

RULE void rescue_pass(Env env, int slot) {
    if (DIMS == 2) {
        free_from_new_wall(env, slot);
    }
}

#endif
