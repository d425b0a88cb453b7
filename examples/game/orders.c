/* Selects units, and gives them orders. */
#include "game.h"

static const double REACH = 0.6;      /* cells by which a click may miss */
static const double LEAST_DRAG = 1.5; /* cells; anything shorter is a click */
static const double SPACING = 1.1;    /* cells between those in a formation */

throng_rect dragged_box(const game *g) {
    const throng_vec a = g->drag_start;
    const throng_vec b = g->pointer;
    return (throng_rect){.x = fmin(a.x, b.x) - REACH,
                         .y = fmin(a.y, b.y) - REACH,
                         .w = fabs(a.x - b.x) + 2 * REACH,
                         .h = fabs(a.y - b.y) + 2 * REACH};
}

static bool is_inside(throng_vec at, throng_rect box) {
    return at.x >= box.x && at.y >= box.y && at.x < box.x + box.w && at.y < box.y + box.h;
}

void select_units(game *g, throng_rect box, uint32_t arms, bool add) {
    const throng_npc *npcs = NULL;
    size_t count = 0;
    check(throng_frame_npcs(g->frame, &npcs, &count, &error));
    g->now.selected_count = add ? g->now.selected_count : 0;
    for (size_t i = 0; i < count && g->now.selected_count < MOST_SELECTED; i++) {
        if (arms >> npcs[i].group & 1 && npcs[i].health > 0 && is_inside(npcs[i].position, box)) {
            deselect(g, npcs[i].id);
            g->now.selected[g->now.selected_count++] = npcs[i].id;
        }
    }
}

void deselect(game *g, uint32_t id) {
    for (uint32_t i = 0; i < g->now.selected_count; i++) {
        if (g->now.selected[i] == id) {
            g->now.selected[i] = g->now.selected[--g->now.selected_count];
        }
    }
}

static double drag_length(const game *g) {
    return hypot(g->pointer.x - g->drag_start.x, g->pointer.y - g->drag_start.y);
}

bool drags_a_front(const game *g) {
    return drag_length(g) >= LEAST_DRAG;
}

/* A drag runs from the formation's left hand to its right. A click leaves its width and facing to
 * Throng. */
throng_order_def dragged_order(const game *g, throng_formation_def *formation) {
    const throng_vec a = g->drag_start;
    const throng_vec b = g->pointer;
    *formation = throng_default_formation();
    formation->shape = g->shape;
    formation->spacing = SPACING;
    throng_order_def order = throng_default_order();
    order.formation = formation;
    order.goal = (throng_place){THRONG_PLACE_POINT, .point = {(a.x + b.x) / 2, (a.y + b.y) / 2, 0}};
    if (drags_a_front(g)) {
        const double front = drag_length(g) * (g->shape == THRONG_SHAPE_RING ? 180 / DEGREES : 1);
        formation->columns = (uint32_t)fmin(front / SPACING + 1, g->now.selected_count);
        order.has_facing = true;
        order.facing = atan2(a.x - b.x, b.y - a.y) * DEGREES;
    }
    return order;
}

static uint32_t enemy_at(const game *g, throng_vec at) {
    const throng_circle around = {at.x, at.y, 0, kind_of(g, OGRES)->radius + REACH};
    const throng_npc *npcs = NULL;
    size_t count = 0;
    check(throng_frame_near(g->frame, around, &npcs, &count, &error));
    uint32_t nearest = THRONG_NOBODY;
    double least = REACH;
    for (size_t i = 0; i < count; i++) {
        const double miss = hypot(npcs[i].position.x - at.x, npcs[i].position.y - at.y) -
                            kind_of(g, (group)npcs[i].group)->radius;
        if (npcs[i].group >= FIRST_ENEMY && npcs[i].health > 0 && miss < least) {
            nearest = npcs[i].id;
            least = miss;
        }
    }
    return nearest;
}

/* The soldiers' states in keep.yaml read this. */
static void set_bold(game *g, bool bold) {
    static double values[MOST_SELECTED];
    for (uint32_t i = 0; i < g->now.selected_count; i++) {
        values[i] = bold;
    }
    check(throng_sim_set_variable(g->sim, "bold", g->now.selected, g->now.selected_count, values,
                                  &error));
}

void give_order(game *g, bool queue) {
    throng_formation_def formation;
    throng_order_def order = throng_default_order();
    order.target = drags_a_front(g) ? THRONG_NOBODY : enemy_at(g, g->pointer);
    if (order.target == THRONG_NOBODY) {
        order = dragged_order(g, &formation);
    }
    order.queue = queue;
    const throng_status status =
        throng_sim_give_order(g->sim, g->now.selected, g->now.selected_count, &order, &error);
    if (status != THRONG_ERROR_FULL) { /* A full queue takes no more. */
        check(status);
        set_bold(g, g->tool == ATTACK_MOVE || order.target != THRONG_NOBODY);
    }
}

/* Sends each to where it is. Taking their orders back would send them home. */
void halt(game *g) {
    static throng_vec places[MOST_SELECTED];
    for (uint32_t i = 0; i < g->now.selected_count; i++) {
        throng_npc npc;
        check(throng_frame_npc(g->frame, g->now.selected[i], &npc, &error));
        places[i] = npc.position;
    }
    const throng_place goal = {THRONG_PLACE_POINTS, g->now.selected_count, .points = places};
    if (goal.count) {
        check(throng_sim_order(g->sim, g->now.selected, goal.count, &goal, &error));
    }
}
