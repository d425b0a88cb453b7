/* Shows the squad, where its orders lead, and what the drag in hand would do. */
#include "app/output/geometry.h"
#include "app/view/orders.h"
#include "app/view/selection.h"

enum {
    MOST_SHOWN = 10000, /* NPCs */
    MOST_STOPS = 16,    /* of each */
    FEW = 20            /* NPCs, whose lines can be told apart */
};

static throng_status add_stops(tg_viewer *viewer, const throng_npc *npc, double radius,
                               uint8_t line_alpha, throng_error *error) {
    throng_vec stops[MOST_STOPS];
    size_t count = 0;
    TG_TRY(throng_sim_orders(viewer->session.sim, npc->id, stops, MOST_STOPS, &count, error));
    for (size_t i = 0; i < count && i < MOST_STOPS; i++) {
        tg_shapes_line(&viewer->renderer.under, i ? stops[i - 1] : tg_shown_position(viewer, npc),
                       stops[i], 1, tg_with_alpha(TG_COLOUR_ORDER, line_alpha));
        tg_shapes_circle(&viewer->renderer.under, stops[i], radius, 1, TG_COLOUR_ORDER);
    }
    return THRONG_OK;
}

static throng_status add_squad(tg_viewer *viewer, throng_error *error) {
    TG_TRY(tg_squad_call(viewer, false, error));
    const size_t count = viewer->orders.bodies.count;
    for (size_t i = 0; i < count && i < MOST_SHOWN; i++) {
        const throng_npc *npc = &viewer->orders.bodies.items[i];
        const double radius = tg_kind_of_group(viewer->session.def, npc->group)->radius;
        tg_shapes_circle(&viewer->renderer.over, tg_shown_position(viewer, npc), 1.3 * radius, 1,
                         TG_COLOUR_TEXT);
        TG_TRY(add_stops(viewer, npc, radius, count > FEW ? 30 : 140, error));
    }
    return THRONG_OK;
}

/* A formation that would be refused has no slots to show. */
static throng_status add_slots(tg_viewer *viewer, const throng_order_def *order,
                               throng_error *error) {
    const size_t count = viewer->orders.called.count;
    if (!TG_RESERVE(viewer->orders.slots, count + 1)) {
        return TG_FAIL_MEMORY(error, "drawing a formation");
    }
    throng_vec *slots = viewer->orders.slots.items;
    const throng_status status = throng_sim_formation_slots(
        viewer->session.sim, viewer->orders.called.items, count, order, slots, error);
    const double radius = order->formation->spacing / 4;
    const double angle = tg_radians(order->facing);
    for (size_t i = 0; status == THRONG_OK && i < count; i++) {
        const throng_vec nose = {slots[i].x + 2 * radius * cos(angle),
                                 slots[i].y + 2 * radius * sin(angle), slots[i].z};
        tg_shapes_circle(&viewer->renderer.over, slots[i], radius, 1, TG_COLOUR_ROUTE);
        tg_shapes_line(&viewer->renderer.over, slots[i], nose, 1, TG_COLOUR_ROUTE);
    }
    return status == THRONG_ERROR_INPUT ? THRONG_OK : status;
}

static throng_status add_front(tg_viewer *viewer, throng_error *error) {
    const tg_pointer *pointer = &viewer->pointer;
    throng_formation_def formation;
    TG_TRY(tg_squad_call(viewer, false, error));
    const throng_order_def order = tg_order_of_drag(viewer, pointer, &formation);
    tg_shapes_line(&viewer->renderer.over, tg_camera_point(&viewer->camera, pointer->pressed_at),
                   tg_camera_point(&viewer->camera, pointer->at), 1, TG_COLOUR_TEXT);
    return viewer->orders.called.count <= MOST_SHOWN ? add_slots(viewer, &order, error) : THRONG_OK;
}

static void add_box(tg_viewer *viewer) {
    const tg_pixel a = viewer->pointer.pressed_at;
    const tg_pixel b = viewer->pointer.at;
    tg_ui_rect(&viewer->ui, (tg_pixel){fmin(a.x, b.x), fmin(a.y, b.y)},
               (tg_pixel){fabs(a.x - b.x), fabs(a.y - b.y)}, tg_with_alpha(TG_COLOUR_TEXT, 40));
}

throng_status tg_viewer_add_orders(tg_viewer *viewer, throng_error *error) {
    const tg_button dragging =
        viewer->orders.on && viewer->pointer.dragged ? viewer->pointer.held : TG_BUTTON_NONE;
    const throng_npc *selected = &viewer->selection.inspection.npc;
    if (viewer->orders.squad.count) {
        TG_TRY(add_squad(viewer, error));
    } else if (viewer->selection.active) {
        const double radius = tg_kind_of_group(viewer->session.def, selected->group)->radius;
        TG_TRY(add_stops(viewer, selected, radius, 140, error));
    }
    if (dragging == TG_BUTTON_LEFT) {
        add_box(viewer);
    }
    return dragging == TG_BUTTON_RIGHT ? add_front(viewer, error) : THRONG_OK;
}
