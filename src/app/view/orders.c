#include "app/view/orders.h"

#include "app/output/explain.h"
#include "app/output/geometry.h"
#include "app/view/selection.h"

static const double SPACING_RADII = 3; /* of the largest body, between slots */

static void announce(tg_viewer *viewer, const throng_order_def *order) {
    const size_t count = viewer->orders.called.count;
    const char *plural = count == 1 ? "" : "s";
    const char *verb = order->queue ? "will then send" : "sent";
    const tg_point_text point = tg_explain_point(viewer->session.def, order->goal.point);
    if (order->target != THRONG_NOBODY) {
        tg_viewer_say(viewer, "%s %zu NPC%s after NPC %u", verb, count, plural, order->target);
    } else if (order->formation) {
        tg_viewer_say(viewer, "%s %zu NPC%s to a %s at %s, facing %ld", verb, count, plural,
                      tg_shape_names[order->formation->shape], point.text, lround(order->facing));
    } else if (order->goal.type != THRONG_PLACE_NONE) {
        tg_viewer_say(viewer, "%s %zu NPC%s to %s", verb, count, plural, point.text);
    } else {
        tg_viewer_say(viewer, "took back the orders of %zu NPC%s", count, plural);
    }
}

/* An order that is refused is told of, and the run goes on. */
static throng_status give(tg_viewer *viewer, const throng_order_def *order, throng_error *error) {
    const throng_status status =
        throng_sim_give_order(viewer->session.sim, viewer->orders.called.items,
                              viewer->orders.called.count, order, error);
    if (status == THRONG_ERROR_INPUT || status == THRONG_ERROR_FULL) {
        tg_viewer_say(viewer, "%.200s", error->message);
        return THRONG_OK;
    }
    TG_TRY(status);
    viewer->has_goal = order->goal.type != THRONG_PLACE_NONE;
    viewer->goal = order->goal.point;
    announce(viewer, order);
    return THRONG_OK;
}

throng_status tg_order_to(tg_viewer *viewer, const throng_vec *goal, bool whole_group,
                          throng_error *error) {
    throng_order_def order = throng_default_order();
    if (goal) {
        order.goal = (throng_place){THRONG_PLACE_POINT, .point = *goal};
    }
    TG_TRY(tg_squad_call(viewer, whole_group, error));
    return give(viewer, &order, error);
}

/* Buildings take no slot. */
static double largest_radius(const tg_viewer *viewer) {
    bool present[TG_MAX_GROUPS] = {false};
    for (size_t i = 0; i < viewer->orders.bodies.count; i++) {
        present[viewer->orders.bodies.items[i].group] = true;
    }
    double largest = 0;
    for (uint32_t group = 0; group < viewer->session.def->group_count; group++) {
        const throng_kind_def *kind = tg_kind_of_group(viewer->session.def, group);
        largest = present[group] && kind->speed > 0 ? fmax(largest, kind->radius) : largest;
    }
    return largest > 0 ? largest : throng_default_kind().radius;
}

throng_order_def tg_order_of_drag(const tg_viewer *viewer, const tg_pointer *pointer,
                                  throng_formation_def *formation) {
    const throng_vec a = tg_camera_point(&viewer->camera, pointer->pressed_at);
    const throng_vec b = tg_camera_point(&viewer->camera, pointer->at);
    const bool is_ring = viewer->orders.shape == THRONG_SHAPE_RING;
    const double front = hypot(b.x - a.x, b.y - a.y) * (is_ring ? TG_PI : 1);
    *formation = throng_default_formation();
    formation->shape = viewer->orders.shape;
    formation->spacing = SPACING_RADII * largest_radius(viewer);
    formation->columns =
        (uint32_t)fmin(front / formation->spacing + 1, (double)viewer->orders.called.count);
    throng_order_def order = throng_default_order();
    order.goal = (throng_place){THRONG_PLACE_POINT,
                                .point = {(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2}};
    order.formation = formation;
    order.has_facing = true;
    order.facing = atan2(a.x - b.x, b.y - a.y) * (180 / TG_PI);
    return order;
}

static bool is_called(const tg_viewer *viewer, uint32_t id) {
    for (size_t i = 0; i < viewer->orders.called.count; i++) {
        if (viewer->orders.called.items[i] == id) {
            return true;
        }
    }
    return false;
}

throng_status tg_order_by_pointer(tg_viewer *viewer, const tg_pointer *pointer,
                                  throng_error *error) {
    const throng_npc *under = NULL;
    throng_formation_def formation;
    throng_order_def order = throng_default_order();
    TG_TRY(tg_squad_call(viewer, false, error));
    TG_TRY(tg_npc_at(viewer, pointer->at, &under, error));
    if (pointer->dragged) {
        order = tg_order_of_drag(viewer, pointer, &formation);
    } else if (under && under->health > 0 && !is_called(viewer, under->id)) {
        order.target = under->id;
    } else {
        order.goal = (throng_place){THRONG_PLACE_POINT,
                                    .point = tg_camera_point(&viewer->camera, pointer->at)};
    }
    order.queue = pointer->shift;
    return give(viewer, &order, error);
}
