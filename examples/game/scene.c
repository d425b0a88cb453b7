/* Draws the field: the ground, the units, their orders, and what a drag would do. */
#include "game.h"

enum {
    MOST_SHOWN = 16 /* orders of one unit */
};

static const uint32_t ROCK = 0x4a4f52ff, WATER = 0x24507aff, WOOD = 0x9a6a34ff, GOLD = 0xc9a22fff;
static const uint32_t FRIENDLY = 0x9dffb0ff, HOSTILE = 0xff7060ff, ARROW = 0xfff6d8ff;

static uint32_t faded(uint32_t colour, uint32_t alpha) {
    return (colour & ~0xffU) | alpha;
}

static void draw_ground(const game *g) {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const throng_rect cell = {x, y, .w = 1, .h = 1};
            if (throng_world_is_blocked(throng_sim_world(g->sim), x, y)) {
                draw_rect(cell, ROCK);
            } else if (throng_sim_cost(g->sim, NORTH, x, y) == THRONG_NEVER) {
                draw_rect(cell,
                          throng_sim_cost(g->sim, PIKEMEN, x, y) == THRONG_NEVER ? WATER : WOOD);
            }
        }
    }
    const throng_sim_def *def = throng_sim_get_def(g->sim);
    for (uint32_t i = 0; i < def->world->zone_count; i++) {
        const throng_zone_def *zone = &def->world->zones[i];
        if (strcmp(zone->name, "mine") == 0) {
            draw_rect(zone->rect, faded(GOLD, 0x90));
            draw_text(zone->rect.x, zone->rect.y - 1, 1, GOLD, "gold");
        }
    }
}

/* The frame is a little older than the picture, so each is put where it will have got to. */
static void draw_selection(const game *g) {
    const double ahead = (double)FRAME_DELAY / throng_sim_get_def(g->sim)->tick_rate - g->lag;
    for (uint32_t i = 0; i < g->now.selected_count; i++) {
        throng_npc npc;
        throng_vec stops[MOST_SHOWN];
        size_t count = 0;
        check(throng_frame_npc(g->frame, g->now.selected[i], &npc, &error));
        check(throng_sim_orders(g->sim, npc.id, stops, MOST_SHOWN, &count, &error));
        const throng_vec at = {npc.position.x + npc.velocity.x * ahead,
                               npc.position.y + npc.velocity.y * ahead, 0};
        draw_ring(at, kind_of(g, (group)npc.group)->radius + 0.2, FRIENDLY);
        for (size_t k = 0; k < count && k < MOST_SHOWN; k++) {
            draw_line(k ? stops[k - 1] : at, stops[k], 0.07, faded(FRIENDLY, 0x18));
            draw_ring(stops[k], 0.2, faded(FRIENDLY, 0x90));
        }
    }
}

static void draw_arrows(const game *g) {
    const double length = 0.7;
    const throng_shot *shots = NULL;
    size_t count = 0;
    check(throng_sim_shots(g->sim, THRONG_DELAYED, &shots, &count, &error));
    for (const throng_shot *shot = shots; shot < shots + count; shot++) {
        const double angle = atan2(shot->to.y - shot->from.y, shot->to.x - shot->from.x);
        const throng_vec tip = shot->position;
        draw_line((throng_vec){tip.x - length * cos(angle), tip.y - length * sin(angle), 0}, tip,
                  0.08, ARROW);
    }
}

static void preview_formation(const game *g) {
    static throng_vec slots[MOST_SELECTED];
    const double nose = 0.6;
    const uint32_t colour = g->tool == ATTACK_MOVE ? HOSTILE : FRIENDLY;
    throng_formation_def formation;
    const throng_order_def order = dragged_order(g, &formation);
    check(throng_sim_formation_slots(g->sim, g->now.selected, g->now.selected_count, &order, slots,
                                     &error));
    for (const throng_vec *slot = slots; slot < slots + g->now.selected_count; slot++) {
        const throng_vec tip = {slot->x + nose * cos(order.facing / DEGREES),
                                slot->y + nose * sin(order.facing / DEGREES), 0};
        draw_ring(*slot, 0.3, colour);
        draw_line(*slot, tip, 0.1, colour);
    }
}

static void preview_wall(const game *g) {
    const uint32_t colours[] = {
        [NO_PIECE] = HOSTILE, [WALL_PIECE] = GROUP_COLOURS[WALLS], [GATE_PIECE] = WOOD};
    const blueprint plan = dragged_wall(g);
    for (int i = 0; i < plan.count; i++) {
        draw_rect(
            (throng_rect){plan.centres[i].x - 0.45, plan.centres[i].y - 0.45, .w = 0.9, .h = 0.9},
            faded(colours[plan.pieces[i]], 0xb0));
    }
    char price[32];
    (void)snprintf(price, sizeof price, "%d gold", plan.price);
    draw_text(floor(g->pointer.x) + 2, floor(g->pointer.y), 1, GOLD, price);
}

static void draw_tool(const game *g) {
    if (g->tool >= BUILD_WALL) {
        preview_wall(g);
    } else if (g->dragging && g->tool == SELECT && g->button == GLFW_MOUSE_BUTTON_LEFT) {
        draw_rect(dragged_box(g), faded(FRIENDLY, 0x30));
    } else if (g->dragging && drags_a_front(g)) {
        preview_formation(g);
    } else if (g->tool == ATTACK_MOVE) {
        draw_ring(g->pointer, 0.8, HOSTILE);
    }
}

void draw_scene(const game *g) {
    draw_ground(g);
    draw_selection(g);
    draw_units(g);
    draw_arrows(g);
    draw_tool(g);
}
