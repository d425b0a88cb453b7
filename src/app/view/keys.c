/* What the keys do. */
#include "app/view/orders.h"
#include "app/view/selection.h"

enum {
    LARGEST_BRUSH = 9
};

static const double SLOWEST = 1.0 / 64;
static const double FASTEST = 64;
static const double ARROW_SHARE = 0.06; /* of the picture's height */
static const double PAGE_ZOOM = 1.5;

static const char CHARACTERS[] = " .[]+=-_0123456789acfghlopqrstvw";

bool tg_viewer_knows_key(uint32_t key) {
    return key > 0 && key < 0x80 && strchr(CHARACTERS, (int)key);
}

void tg_viewer_list_keys(const tg_viewer *viewer, tg_panel *panel) {
    enum {
        FLAT = 1,
        SKY = 2,
        PAINT = 4,
        ORDERS = 8,
        ALL = FLAT | SKY | PAINT
    };
    static const struct {
        const char *action, *keys;
        int modes;
    } HELP[] = {{"pause, step", "space .", ALL | ORDERS},
                {"slower, faster", "[ ]", ALL | ORDERS},
                {"halve, double NPCs", "- +", ALL},
                {"pan, zoom, fit", "drag wheel 0", FLAT},
                {"orbit, zoom, fit", "drag wheel 0", SKY},
                {"inspect, follow", "click L", FLAT | SKY},
                {"goal, orders", "right click G", FLAT | SKY},
                {"pan", "middle drag", ORDERS},
                {"select", "click, drag", ORDERS},
                {"select its group", "A", ORDERS},
                {"go, go after", "right click", ORDERS},
                {"form up", "right drag", ORDERS},
                {"add, queue", "shift", ORDERS},
                {"shape, take back", "S O", ORDERS},
                {"stop giving orders", "G", ORDERS},
                {"paint walls", "W", FLAT},
                {"paint, erase", "left, right", PAINT},
                {"brush size", "1-9", PAINT},
                {"stop painting", "W", PAINT},
                {"routes, field", "R F", FLAT | PAINT},
                {"routes", "R", SKY},
                {"textures, colours", "T C V", ALL},
                {"restart, picture", "enter P", ALL},
                {"hide this, quit", "H Q", ALL | ORDERS}};
    const int plain = viewer->camera.world.z > 0 ? SKY : FLAT;
    const int mode = viewer->brush > 0 ? PAINT : viewer->orders.on ? ORDERS : plain;
    for (size_t i = 0; i < TG_COUNT_OF(HELP); i++) {
        if (HELP[i].modes & mode) {
            tg_panel_row(panel, 0, HELP[i].action, TG_COLOUR_FAINT, HELP[i].keys);
        }
    }
}

static throng_status multiply(tg_viewer *viewer, double factor, throng_error *error) {
    tg_session_source source = viewer->source;
    if (source.start.resume) {
        tg_viewer_say(viewer, "a snapshot's count cannot change; open its scenario instead");
        return THRONG_OK;
    }
    source.multiple *= factor;
    TG_TRY(tg_viewer_restart(viewer, source, error));
    if (viewer->problem.status == THRONG_OK) {
        tg_viewer_say(viewer, "restarted with %u NPCs", viewer->stats.present);
    }
    return THRONG_OK;
}

static void change_speed(tg_viewer *viewer, double factor) {
    viewer->speed = fmax(SLOWEST, fmin(viewer->speed * factor, FASTEST));
}

static void next_field(tg_viewer *viewer) {
    if (tg_debug_field(viewer->session.sim, viewer->shown_field)) {
        viewer->shown_field++;
        return;
    }
    if (viewer->shown_field == 0) {
        tg_viewer_say(viewer, "no flow field is in use");
    }
    viewer->shown_field = 0;
}

static void set_ordering(tg_viewer *viewer, bool on) {
    viewer->orders.on = on;
    viewer->orders.squad.count = 0;
    viewer->brush = 0;
}

static void next_shape(tg_viewer *viewer) {
    throng_shape *shape = &viewer->orders.shape;
    *shape = *shape == THRONG_SHAPE_RING ? THRONG_SHAPE_BLOCK : *shape + 1;
    tg_viewer_say(viewer, "the next formation is a %s", tg_shape_names[*shape]);
}

static void toggle_brush(tg_viewer *viewer) {
    if (viewer->camera.world.z > 0) {
        tg_viewer_say(viewer, "walls can be painted only in a flat world");
    } else {
        const bool paints = viewer->brush == 0;
        set_ordering(viewer, false);
        viewer->brush = paints;
    }
}

/* Undoes the latest kind of choice that is in force. */
static void back_out(tg_viewer *viewer) {
    if (viewer->problem.status != THRONG_OK) {
        viewer->problem.status = THRONG_OK;
    } else if (viewer->texture_view.shown) {
        viewer->texture_view.shown = false;
    } else if (viewer->brush > 0 || viewer->orders.on) {
        set_ordering(viewer, false);
    } else {
        viewer->selection.active = viewer->selection.followed = false;
    }
}

static void move_camera(tg_viewer *viewer, uint32_t key) {
    tg_camera *camera = &viewer->camera;
    const double stride = ARROW_SHARE * camera->height;
    const tg_pixel by = {stride * ((key == TG_KEY_LEFT) - (key == TG_KEY_RIGHT)),
                         stride * ((key == TG_KEY_UP) - (key == TG_KEY_DOWN))};
    viewer->camera_moved = true;
    if (key == TG_KEY_PAGE_UP || key == TG_KEY_PAGE_DOWN) {
        tg_camera_zoom(camera, key == TG_KEY_PAGE_UP ? PAGE_ZOOM : 1 / PAGE_ZOOM,
                       (tg_pixel){camera->width / 2.0, camera->height / 2.0});
    } else if (camera->world.z > 0) {
        tg_camera_orbit(camera, by);
    } else {
        viewer->selection.followed = false;
        tg_camera_pan(camera, by);
    }
}

/* The keys that change only what is shown. */
static void change_view(tg_viewer *viewer, uint32_t key) {
    switch (key) {
    case '0':
        viewer->camera_moved = viewer->selection.followed = false;
        break;
    case 'c':
        viewer->colour_by_state = !viewer->colour_by_state;
        break;
    case 'f':
        next_field(viewer);
        break;
    case 'g':
        set_ordering(viewer, !viewer->orders.on);
        break;
    case 'h':
        viewer->overlay_hidden = !viewer->overlay_hidden;
        break;
    case 'r':
        viewer->shows_routes = !viewer->shows_routes;
        break;
    case 's':
        next_shape(viewer);
        break;
    case 't':
        tg_texture_view_next(&viewer->texture_view);
        break;
    case 'v':
        tg_viewer_next_variable(viewer);
        break;
    case 'w':
        toggle_brush(viewer);
        break;
    case TG_KEY_ESCAPE:
        back_out(viewer);
        break;
    case TG_KEY_LEFT:
    case TG_KEY_RIGHT:
    case TG_KEY_UP:
    case TG_KEY_DOWN:
    case TG_KEY_PAGE_UP:
    case TG_KEY_PAGE_DOWN:
        move_camera(viewer, key);
        break;
    default:
        if (viewer->brush > 0 && key - '1' < LARGEST_BRUSH) {
            viewer->brush = key - '0';
        }
    }
}

throng_status tg_viewer_key(tg_viewer *viewer, uint32_t key, throng_error *error) {
    switch (key) {
    case ' ':
        viewer->paused = !viewer->paused;
        return THRONG_OK;
    case '.':
        viewer->paused = true;
        return tg_viewer_step(viewer, error);
    case '[':
    case ']':
        change_speed(viewer, key == ']' ? 2 : 0.5);
        return THRONG_OK;
    case '+':
    case '=':
        return multiply(viewer, 2, error);
    case '-':
    case '_':
        return multiply(viewer, 0.5, error);
    case TG_KEY_ENTER:
        return tg_viewer_restart(viewer, viewer->source, error);
    case 'a':
        return tg_squad_take_group(viewer, error);
    case 'l':
        if (!viewer->selection.followed) {
            return tg_selection_follow(viewer, error);
        }
        viewer->selection.followed = false;
        return THRONG_OK;
    case 'o':
        return tg_order_to(viewer, NULL, true, error);
    case 'p':
        viewer->wants_screenshot = true;
        return THRONG_OK;
    case 'q':
        viewer->quitting = true;
        return THRONG_OK;
    default:
        change_view(viewer, key);
        return THRONG_OK;
    }
}
