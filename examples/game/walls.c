/* Walls are NPCs, so that they can be broken. A gate is ground that the enemy cannot enter. */
#include <stdlib.h>

#include "game.h"

static const uint32_t ENEMIES[] = {NORTH, SOUTH, OGRES};
static const double ELBOW_ROOM = 3; /* cells from an enemy or the keep, where nothing is built */

static void set_gate(game *g, throng_rect cells, bool shut) {
    check(throng_sim_set_cost(g->sim, cells, shut ? THRONG_NEVER : 0, ENEMIES,
                              sizeof ENEMIES / sizeof *ENEMIES, &error));
}

static bool is_free(const game *g, throng_vec at) {
    const int x = (int)at.x;
    const int y = (int)at.y;
    const throng_npc *npcs = NULL;
    size_t count = 0;
    check(throng_frame_near(g->frame, (throng_circle){at.x, at.y, 0, ELBOW_ROOM}, &npcs, &count,
                            &error));
    for (size_t i = 0; i < count; i++) {
        if (npcs[i].group == KEEP || (npcs[i].group >= FIRST_ENEMY && npcs[i].health > 0)) {
            return false;
        }
    }
    return !g->now.built[y][x] && !throng_world_is_blocked(throng_sim_world(g->sim), x, y) &&
           throng_sim_cost(g->sim, NORTH, x, y) != THRONG_NEVER;
}

/* In the middle, if there is room for it and its posts. */
static void add_gate(blueprint *plan) {
    const int first = (plan->count - GATE_CELLS) / 2;
    bool fits = first >= 1;
    for (int i = first - 1; fits && i <= first + GATE_CELLS; i++) {
        fits = plan->pieces[i] == WALL_PIECE;
    }
    for (int i = first; fits && i < first + GATE_CELLS; i++) {
        plan->pieces[i] = GATE_PIECE;
    }
}

/* It runs along the axis that the drag is nearer to. */
blueprint dragged_wall(const game *g) {
    const throng_vec start = g->dragging ? g->drag_start : g->pointer;
    const int across = (int)g->pointer.x - (int)start.x;
    const int down = (int)g->pointer.y - (int)start.y;
    const bool upright = abs(down) > abs(across);
    const int length = upright ? down : across;
    blueprint plan = {.count = abs(length) + 1};
    for (int i = 0; i < plan.count; i++) {
        const int along = length < 0 ? -i : i;
        plan.centres[i] = (throng_vec){floor(start.x) + 0.5 + (upright ? 0 : along),
                                       floor(start.y) + 0.5 + (upright ? along : 0), 0};
        if (plan.price + CELL_PRICE <= gold(g) && is_free(g, plan.centres[i])) {
            plan.pieces[i] = WALL_PIECE;
            plan.price += CELL_PRICE;
        }
    }
    if (g->tool == BUILD_GATE && g->now.gate_count < MOST_GATES) {
        add_gate(&plan);
    }
    return plan;
}

static void hang_gate(game *g, const throng_vec *centres, uint32_t post, uint32_t other_post) {
    const throng_vec a = centres[0];
    const throng_vec b = centres[GATE_CELLS - 1];
    const throng_rect cells = {.x = floor(fmin(a.x, b.x)),
                               .y = floor(fmin(a.y, b.y)),
                               .w = fabs(a.x - b.x) + 1,
                               .h = fabs(a.y - b.y) + 1};
    g->now.gates[g->now.gate_count++] = (gate){cells, {post, other_post}};
    set_gate(g, cells, true);
}

void build_wall(game *g) {
    const blueprint plan = dragged_wall(g);
    uint32_t last = 0;
    for (int i = 0; i < plan.count; i++) {
        if (plan.pieces[i] != WALL_PIECE) {
            continue;
        }
        const throng_place place = {THRONG_PLACE_POINT, .point = plan.centres[i]};
        const uint32_t before = last;
        check(throng_sim_spawn(g->sim, WALLS, 1, &place, &last, &error));
        g->now.built[(int)place.point.y][(int)place.point.x] = true;
        if (i > 0 && plan.pieces[i - 1] == GATE_PIECE) {
            hang_gate(g, &plan.centres[i - GATE_CELLS], before, last);
        }
    }
    g->now.spent += plan.price;
}

void lose_wall(game *g, uint32_t id, throng_vec at) {
    g->now.built[(int)at.y][(int)at.x] = false;
    for (gate *each = g->now.gates; each < g->now.gates + g->now.gate_count; each++) {
        if (each->posts[0] == id || each->posts[1] == id) {
            set_gate(g, each->cells, false);
            *each = g->now.gates[--g->now.gate_count];
        }
    }
}
