/* What the mouse does. */
#include "app/view/orders.h"
#include "app/view/selection.h"

static const double CLICK_PIXELS = 4; /* a press that moves further is a drag */
static const double NOTCH_ZOOM = 1.25;

static tg_cells cells_around(const tg_viewer *viewer, throng_vec point) {
    const int32_t side = (int32_t)viewer->brush;
    const int32_t x = (int32_t)floor(point.x - (side - 1) / 2.0);
    const int32_t y = (int32_t)floor(point.y - (side - 1) / 2.0);
    return tg_world_clip(throng_sim_world(viewer->session.sim),
                         (tg_cells){x, y, x + side, y + side}, 0);
}

tg_cells tg_viewer_brush(const tg_viewer *viewer, tg_pixel at) {
    return cells_around(viewer, tg_camera_point(&viewer->camera, at));
}

static throng_status stamp(tg_viewer *viewer, tg_cells cells, throng_error *error) {
    if (cells.x0 >= cells.x1 || cells.y0 >= cells.y1) {
        return THRONG_OK;
    }
    const throng_rect rect = {
        .x = cells.x0, .y = cells.y0, .w = cells.x1 - cells.x0, .h = cells.y1 - cells.y0};
    viewer->texture_view.fresh = false;
    return throng_sim_set_blocked(viewer->session.sim, rect, viewer->pointer.held == TG_BUTTON_LEFT,
                                  error);
}

/* It moves along one axis at a time, so that a thin wall has no diagonal gaps. */
static throng_status paint(tg_viewer *viewer, tg_pixel from, tg_pixel to, throng_error *error) {
    const throng_vec start = tg_camera_point(&viewer->camera, from);
    const throng_vec end = tg_camera_point(&viewer->camera, to);
    const int32_t strides = 1 + (int32_t)(hypot(end.x - start.x, end.y - start.y) / viewer->brush);
    throng_vec at = start;
    for (int32_t i = 1; i <= strides; i++) {
        at.x = start.x + (end.x - start.x) * i / strides;
        TG_TRY(stamp(viewer, cells_around(viewer, at), error));
        at.y = start.y + (end.y - start.y) * i / strides;
        TG_TRY(stamp(viewer, cells_around(viewer, at), error));
    }
    return THRONG_OK;
}

static bool is_painting(const tg_viewer *viewer) {
    const tg_button held = viewer->pointer.held;
    return viewer->brush > 0 && (held == TG_BUTTON_LEFT || held == TG_BUTTON_RIGHT);
}

static bool is_commanding(const tg_viewer *viewer) {
    return viewer->orders.on && viewer->pointer.held != TG_BUTTON_MIDDLE;
}

static throng_status drag(tg_viewer *viewer, tg_pixel from, throng_error *error) {
    tg_pointer *pointer = &viewer->pointer;
    if (is_painting(viewer)) {
        return paint(viewer, from, pointer->at, error);
    }
    from = pointer->dragged ? from : pointer->pressed_at;
    const tg_pixel by = {pointer->at.x - from.x, pointer->at.y - from.y};
    if (!pointer->dragged && hypot(by.x, by.y) <= CLICK_PIXELS * viewer->ui_scale) {
        return THRONG_OK;
    }
    pointer->dragged = true;
    if (is_commanding(viewer)) {
        return THRONG_OK;
    }
    viewer->camera_moved = true;
    if (viewer->camera.world.z > 0 && pointer->held == TG_BUTTON_LEFT && !pointer->shift) {
        tg_camera_orbit(&viewer->camera, by);
    } else {
        viewer->selection.followed = false;
        tg_camera_pan(&viewer->camera, by);
    }
    return THRONG_OK;
}

static throng_status command(tg_viewer *viewer, const tg_pointer *pointer, throng_error *error) {
    if (pointer->held == TG_BUTTON_RIGHT) {
        return tg_order_by_pointer(viewer, pointer, error);
    }
    return pointer->dragged
               ? tg_squad_box(viewer, pointer->pressed_at, pointer->at, pointer->shift, error)
               : tg_squad_pick(viewer, pointer->at, pointer->shift, error);
}

static throng_status release(tg_viewer *viewer, throng_error *error) {
    const tg_pointer pointer = viewer->pointer;
    const bool commands = is_commanding(viewer);
    viewer->pointer.held = TG_BUTTON_NONE;
    if (commands) {
        return command(viewer, &pointer, error);
    }
    if (pointer.dragged || viewer->brush > 0 || pointer.held == TG_BUTTON_MIDDLE) {
        return THRONG_OK;
    }
    if (pointer.held == TG_BUTTON_LEFT) {
        return tg_select_at(viewer, pointer.at, error);
    }
    const throng_vec goal = tg_camera_point(&viewer->camera, pointer.at);
    return tg_order_to(viewer, &goal, pointer.shift, error);
}

throng_status tg_viewer_point(tg_viewer *viewer, const tg_ui_event *event, throng_error *error) {
    tg_pointer *pointer = &viewer->pointer;
    const tg_pixel before = pointer->at;
    const tg_pixel at = {event->at.x * viewer->camera.width, event->at.y * viewer->camera.height};
    pointer->at = at;
    switch (event->type) {
    case TG_UI_EVENT_PRESS:
        if (viewer->texture_view.shown) { /* which hides what it would act on */
            return THRONG_OK;
        }
        *pointer = (tg_pointer){at, at, event->button, event->shift, false};
        return is_painting(viewer) ? paint(viewer, at, at, error) : THRONG_OK;
    case TG_UI_EVENT_RELEASE:
        return event->button == pointer->held ? release(viewer, error) : THRONG_OK;
    case TG_UI_EVENT_SCROLL:
        viewer->camera_moved = true;
        tg_camera_zoom(&viewer->camera, pow(NOTCH_ZOOM, event->scroll), at);
        return THRONG_OK;
    default:
        return pointer->held != TG_BUTTON_NONE ? drag(viewer, before, error) : THRONG_OK;
    }
}
