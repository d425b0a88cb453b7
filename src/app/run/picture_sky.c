/* A 3D world in parallel projection, painted from back to front. Walls are glass, so that nothing
 * is hidden, and shadows on the floor show height. */
#include "app/output/geometry.h"
#include "app/run/picture.h"
#include "base/error.h"

enum {
    SIDE = 1500, /* pixels */
    MARGIN = 40,
    GRID_LINES = 10
};

/* Unit vectors, seen from the side of high x, y and z. */
static const throng_vec RIGHT = {0.9063, -0.4226, 0};
static const throng_vec DOWN = {0.2113, 0.4532, -0.8660};
static const throng_vec TOWARD = {0.3660, 0.7849, 0.5};

typedef struct painter {
    tg_bitmap *bitmap;
    throng_vec origin; /* where the world's origin is on the bitmap */
} painter;

/* A box, or else a ball. */
typedef struct solid {
    throng_vec centre;
    double radius;
    tg_colour colour;
    const tg_box *box;
} solid;

static double dot(throng_vec a, throng_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static throng_vec project(const painter *paint, throng_vec point) {
    return (throng_vec){paint->origin.x + dot(point, RIGHT), paint->origin.y + dot(point, DOWN), 0};
}

static void draw_line(const painter *paint, throng_vec from, throng_vec to, tg_colour colour) {
    tg_bitmap_line(paint->bitmap, project(paint, from), project(paint, to), 1, colour);
}

static void draw_edges(const painter *paint, tg_box box, tg_colour colour) {
    for (uint32_t corner = 0; corner < TG_BOX_CORNERS; corner++) {
        for (uint32_t axis = 1; axis < TG_BOX_CORNERS; axis <<= 1) {
            if (!(corner & axis)) {
                draw_line(paint, tg_box_corner(box, corner), tg_box_corner(box, corner | axis),
                          colour);
            }
        }
    }
}

static void draw_face(const painter *paint, tg_box box, const uint32_t *corners, tg_colour colour) {
    throng_vec points[4];
    for (size_t i = 0; i < TG_COUNT_OF(points); i++) {
        points[i] = project(paint, tg_box_corner(box, corners[i]));
    }
    tg_bitmap_polygon(paint->bitmap, points, TG_COUNT_OF(points), colour);
}

static void draw_box(const painter *paint, tg_box box) {
    static const uint32_t FACES[3][4] = {{1, 3, 7, 5}, {2, 3, 7, 6}, {4, 5, 7, 6}};
    for (uint32_t i = 0; i < 3; i++) {
        const tg_colour lit = tg_colour_mix(TG_COLOUR_WALL, TG_COLOUR_TEXT, 0.12 * i);
        draw_face(paint, box, FACES[i], tg_with_alpha(lit, 130));
    }
    draw_edges(paint, box, tg_with_alpha(TG_COLOUR_TEXT, 60));
}

static void draw_floor(const painter *paint, const tg_picture_subject *subject) {
    static const uint32_t FLOOR[4] = {0, 1, 3, 2};
    const throng_vec size = throng_world_size(subject->world);
    const double step = fmax(size.x, size.y) / GRID_LINES;
    const tg_colour faint = tg_with_alpha(TG_COLOUR_WALL, 90);
    draw_face(paint, tg_world_bounds(subject->world), FLOOR, TG_COLOUR_FLOOR);
    for (int i = 1; i < GRID_LINES; i++) {
        const double x = fmin(i * step, size.x);
        const double y = fmin(i * step, size.y);
        draw_line(paint, (throng_vec){x, 0, 0}, (throng_vec){x, size.y, 0}, faint);
        draw_line(paint, (throng_vec){0, y, 0}, (throng_vec){size.x, y, 0}, faint);
    }
    for (size_t i = 0; i < subject->npc_count; i++) {
        const throng_npc *npc = &subject->npcs[i];
        const throng_vec under = {npc->position.x, npc->position.y, 0};
        tg_bitmap_disc(paint->bitmap, project(paint, under), subject->radii[npc->group],
                       0x00000070U);
    }
}

static size_t list_solids(const tg_picture_subject *subject, solid *solids) {
    const throng_world *world = subject->world;
    size_t count = 0;
    for (size_t i = 0; i < world->boxes.count; i++) {
        const tg_box *box = &world->boxes.items[i];
        const tg_point middle = {(box->low.x + box->high.x) / 2, (box->low.y + box->high.y) / 2,
                                 (box->low.z + box->high.z) / 2};
        solids[count++] = (solid){tg_vec_of_point(middle), .box = box};
    }
    for (size_t i = 0; i < world->circles.count; i++) {
        const tg_circle circle = world->circles.items[i];
        solids[count++] = (solid){tg_vec_of_point(circle.centre), tg_from_fixed(circle.radius),
                                  tg_with_alpha(TG_COLOUR_CIRCLE, 200), NULL};
    }
    for (size_t i = 0; i < subject->npc_count; i++) {
        const throng_npc *npc = &subject->npcs[i];
        const tg_look look = subject->looks[npc->group].states[npc->state];
        solids[count++] = (solid){npc->position, subject->radii[npc->group],
                                  tg_colour_mix(look.body, look.accent, 0.2), NULL};
    }
    return count;
}

static int farther_first(const void *a, const void *b) {
    const double first = dot(((const solid *)a)->centre, TOWARD);
    const double second = dot(((const solid *)b)->centre, TOWARD);
    return (first > second) - (first < second);
}

static throng_status draw_solids(const painter *paint, const tg_picture_subject *subject,
                                 throng_error *error) {
    const throng_world *world = subject->world;
    solid *solids =
        tg_allocate(world->boxes.count + world->circles.count + subject->npc_count, sizeof *solids);
    if (!solids) {
        return TG_FAIL_MEMORY(error, "a picture");
    }
    const size_t count = list_solids(subject, solids);
    qsort(solids, count, sizeof *solids, farther_first);
    for (const solid *item = solids; item < solids + count; item++) {
        if (item->box) {
            draw_box(paint, *item->box);
        } else {
            const throng_vec at = project(paint, item->centre);
            const double rim = 0.7 / paint->bitmap->scale;
            tg_bitmap_disc(paint->bitmap, at, item->radius + rim, 0x00000060U);
            tg_bitmap_disc(paint->bitmap, at, item->radius, item->colour);
        }
    }
    tg_free(solids);
    return THRONG_OK;
}

throng_status tg_picture_of_sky(tg_bitmap *bitmap, const tg_picture_subject *subject,
                                throng_error *error) {
    const throng_vec size = throng_world_size(subject->world);
    const throng_vec low = {size.y * RIGHT.y, size.z * DOWN.z, 0};
    const double width = size.x * RIGHT.x - low.x;
    const double height = size.x * DOWN.x + size.y * DOWN.y - low.y;
    const double scale = SIDE / fmax(width, height);
    TG_TRY(tg_bitmap_create(bitmap, (int32_t)(width * scale) + 2 * MARGIN,
                            (int32_t)(height * scale) + 2 * MARGIN, TG_COLOUR_OUTSIDE, error));
    bitmap->scale = scale;
    const painter paint = {bitmap, {MARGIN / scale - low.x, MARGIN / scale - low.y, 0}};
    draw_floor(&paint, subject);
    draw_edges(&paint, tg_world_bounds(subject->world), TG_COLOUR_WALL);
    for (size_t i = 0; i < subject->world->zones.count; i++) {
        draw_edges(&paint, subject->world->zones.items[i], tg_with_alpha(TG_COLOUR_ZONE, 160));
    }
    return draw_solids(&paint, subject, error);
}
