/* What is drawn in the world to explain it: routes, flow fields, links, one-way ground, marks and
 * the names of zones. */
#include "app/output/geometry.h"
#include "app/output/ground.h"
#include "app/view/selection.h"
#include "throng_internal.h"

enum {
    MOST_LEGS = 20000
};

static const double ARROW_PIXELS = 18; /* at least, between the arrows of a field */
static const double MARK_PIXELS = 7;

static throng_status add_routes(tg_viewer *viewer, throng_error *error) {
    if (!TG_RESERVE(viewer->route_ends, (size_t)2 * MOST_LEGS)) {
        return TG_FAIL_MEMORY(error, "drawing routes");
    }
    const throng_vec *ends = viewer->route_ends.items;
    const size_t legs = tg_debug_routes(viewer->session.sim, viewer->route_ends.items, MOST_LEGS);
    const tg_colour colour = tg_with_alpha(TG_COLOUR_ROUTE, legs > MOST_LEGS / 20 ? 50 : 140);
    for (size_t i = 0; i < legs && i < MOST_LEGS; i++) {
        tg_shapes_line(&viewer->renderer.under, ends[2 * i], ends[2 * i + 1], 1, colour);
    }
    return THRONG_OK;
}

static void add_arrow(tg_shapes *shapes, throng_vec at, double length, uint32_t word) {
    const uint32_t directions = 1U << TG_FIELD_ANGLE_BITS;
    const double angle = 2 * TG_PI * (word % directions) / directions;
    const double cells = (double)(word >> TG_FIELD_ANGLE_BITS) / TG_FIELD_UNITS;
    const tg_colour colour =
        tg_with_alpha(tg_colour_mix(TG_COLOUR_ZONE, 0x8f8cffffU, cells / (cells + 60)), 190);
    const double x = cos(angle) * length / 2;
    const double y = sin(angle) * length / 2;
    const throng_vec tip = {at.x + x, at.y + y, 0};
    if (cells == 0) {
        tg_shapes_circle(shapes, at, length / 6, 1, colour);
        return;
    }
    tg_shapes_line(shapes, (throng_vec){at.x - x, at.y - y, 0}, tip, 1, colour);
    for (int side = -1; side <= 1; side += 2) {
        const throng_vec barb = {at.x + 0.3 * x + 0.45 * side * y, at.y + 0.3 * y - 0.45 * side * x,
                                 0};
        tg_shapes_line(shapes, barb, tip, 1, colour);
    }
}

static double cells_per_arrow(const tg_viewer *viewer) {
    return ARROW_PIXELS * viewer->ui_scale * viewer->camera.span / viewer->camera.height;
}

static tg_cells cells_in_view(const tg_viewer *viewer) {
    const tg_camera *camera = &viewer->camera;
    const throng_vec low = tg_camera_point(camera, (tg_pixel){0, 0});
    const throng_vec high = tg_camera_point(camera, (tg_pixel){camera->width, camera->height});
    return tg_world_clip(
        throng_sim_world(viewer->session.sim),
        (tg_cells){(int32_t)low.x, (int32_t)low.y, (int32_t)high.x, (int32_t)high.y}, 1);
}

static void add_line(void *shapes, throng_vec from, throng_vec to, tg_colour colour) {
    tg_shapes_line(shapes, from, to, 1.5, colour);
}

static void add_field(tg_viewer *viewer, const tg_field *field) {
    const throng_world *world = throng_sim_world(viewer->session.sim);
    const int32_t stride = (int32_t)ceil(cells_per_arrow(viewer));
    const tg_cells cells = cells_in_view(viewer);
    for (int32_t y = cells.y0 / stride * stride + stride / 2; y < cells.y1; y += stride) {
        for (int32_t x = cells.x0 / stride * stride + stride / 2; x < cells.x1; x += stride) {
            const size_t cell = tg_world_index(world, x, y);
            const uint32_t word = tg_field_word(field, x, y);
            if (word != TG_FIELD_NO_WAY && world->cells[cell] == 0) {
                add_arrow(&viewer->renderer.under, (throng_vec){x + 0.5, y + 0.5, 0}, 0.7 * stride,
                          word);
            }
        }
    }
}

/* A ring around a body, which stays large enough to find. */
static void add_mark(tg_viewer *viewer, const tg_projection *projection, throng_vec at,
                     double radius, tg_colour colour) {
    tg_pixel unused;
    const double scale = tg_project(projection, at, &unused);
    if (scale > 0) {
        radius = fmax(radius, MARK_PIXELS * viewer->ui_scale / scale);
        tg_shapes_circle(&viewer->renderer.over, at, radius, 2, colour);
    }
}

/* How far it sees, and the edges of its cone. */
static void add_sight(tg_shapes *shapes, const throng_kind_def *kind, throng_vec at,
                      double heading) {
    const tg_colour colour = tg_with_alpha(TG_COLOUR_TEXT, 90);
    tg_shapes_circle(shapes, at, kind->sight, 1, colour);
    for (int side = -1; kind->fov < 360 && side <= 1; side += 2) {
        const double angle = tg_radians(heading + side * kind->fov / 2);
        const throng_vec end = {at.x + kind->sight * cos(angle), at.y + kind->sight * sin(angle),
                                at.z};
        tg_shapes_line(shapes, at, end, 1, colour);
    }
}

static void add_selection(tg_viewer *viewer, const tg_projection *projection) {
    const tg_inspection *inspection = &viewer->selection.inspection;
    const throng_kind_def *kind = tg_kind_of_group(viewer->session.def, inspection->npc.group);
    const throng_vec at = tg_shown_position(viewer, &inspection->npc);
    tg_shapes *shapes = &viewer->renderer.over;
    for (uint32_t i = 0; i < inspection->route_count; i++) {
        tg_shapes_line(shapes, i > 0 ? inspection->route[i - 1] : at, inspection->route[i], 1.5,
                       TG_COLOUR_ROUTE);
    }
    if (kind->sight > 0) {
        add_sight(shapes, kind, at, inspection->npc.heading);
    }
    add_mark(viewer, projection, at, 1.7 * kind->radius, TG_COLOUR_TEXT);
}

static void add_brush(tg_viewer *viewer) {
    const tg_cells cells = tg_viewer_brush(viewer, viewer->pointer.at);
    if (cells.x0 < cells.x1 && cells.y0 < cells.y1) {
        const tg_box box = {{cells.x0 * TG_ONE, cells.y0 * TG_ONE, 0},
                            {cells.x1 * TG_ONE, cells.y1 * TG_ONE, 0}};
        tg_shapes_box(&viewer->renderer.over, box, true, 1.5, TG_COLOUR_TEXT);
    }
}

static void name_zones(tg_viewer *viewer, const tg_projection *projection) {
    const throng_world *world = throng_sim_world(viewer->session.sim);
    const double inset = viewer->ui.font.advance / 2;
    for (size_t i = 0; i < world->zones.count; i++) {
        throng_vec corner = tg_box_corner(world->zones.items[i], 4);
        corner.z = world->depth > 0 ? corner.z : 0;
        tg_pixel at;
        if (tg_project(projection, corner, &at) > 0 && fabs(at.x) < projection->width &&
            fabs(at.y) < projection->height) {
            (void)tg_ui_text(&viewer->ui, (tg_pixel){at.x + inset, at.y + inset},
                             viewer->session.def->world->zones[i].name, SIZE_MAX, TG_COLOUR_ZONE);
        }
    }
}

throng_status tg_viewer_add_guides(tg_viewer *viewer, throng_error *error) {
    const tg_projection projection = tg_camera_projection(&viewer->camera);
    const tg_field *field = viewer->shown_field > 0
                                ? tg_debug_field(viewer->session.sim, viewer->shown_field - 1)
                                : NULL;
    if (viewer->camera.world.z == 0) {
        tg_ground_draw_ways(throng_sim_world(viewer->session.sim), cells_in_view(viewer),
                            &(tg_pen){add_line, &viewer->renderer.under, cells_per_arrow(viewer)});
    }
    if (field) {
        add_field(viewer, field);
    }
    if (viewer->selection.active) {
        add_selection(viewer, &projection);
    }
    if (viewer->has_goal) {
        add_mark(viewer, &projection, viewer->goal, 0, TG_COLOUR_ROUTE);
    }
    if (viewer->brush > 0) {
        add_brush(viewer);
    }
    if (!viewer->overlay_hidden) {
        name_zones(viewer, &projection);
    }
    return viewer->shows_routes ? add_routes(viewer, error) : THRONG_OK;
}
