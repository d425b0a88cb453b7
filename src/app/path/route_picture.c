#include "app/path/route_picture.h"

#include "app/output/bitmap.h"
#include "app/output/geometry.h"
#include "base/error.h"
#include "throng_internal.h"

#define COLOUR_EXPANDED 0x3f8cff78U
#define COLOUR_START 0x59d9a8ffU
#define COLOUR_GOAL 0xff5c5cffU

/* How far the nodes that a planner expands stand from the corners of their cells. */
static double node_offset(const throng_planner *planner) {
    const bool on_corners = tg_planner_has(planner->type, TG_JOINS_CORNERS);
    return tg_from_fixed(tg_navmap_origin(planner->map)) - (on_corners ? 0.5 : 0);
}

static void mark_field(const throng_planner *planner, uint8_t *nodes, size_t count) {
    const size_t width = (size_t)planner->world->width;
    for (size_t i = 0; i < count; i++) {
        nodes[i] = tg_field_word(planner->field, (int32_t)(i % width), (int32_t)(i / width)) !=
                   TG_FIELD_NO_WAY;
    }
}

static throng_status draw_expanded(tg_bitmap *bitmap, const throng_planner *planner,
                                   throng_error *error) {
    const throng_world *world = planner->world;
    const size_t count = tg_world_index(world, 0, world->height);
    uint8_t *nodes = tg_allocate(count, 1);
    if (!nodes) {
        return TG_FAIL_MEMORY(error, "the picture");
    }
    if (planner->field) {
        mark_field(planner, nodes, count);
    } else {
        tg_search_mark_expanded(planner->search, planner->map, nodes);
    }
    /* Jump points are few, and would be lost at the size of a cell. */
    const bool are_few = planner->type == THRONG_PLANNER_JPS;
    const double side = fmax(1, (are_few ? 5 : 1) / bitmap->scale);
    const double corner = node_offset(planner) - side / 2;
    const tg_colour colour = are_few ? tg_with_alpha(COLOUR_EXPANDED, 255) : COLOUR_EXPANDED;
    for (int32_t y = 0; y < world->height; y++) {
        for (int32_t x = 0; x < world->width; x++) {
            if (nodes[tg_world_index(world, x, y)]) {
                const throng_rect rect = {.x = x + corner, .y = y + corner, .w = side, .h = side};
                tg_bitmap_rect(bitmap, rect, colour);
            }
        }
    }
    tg_free(nodes);
    return THRONG_OK;
}

/* Each way past a cluster is a tangent and a dot, in the colour of its stage. */
static void draw_stages(tg_bitmap *bitmap, const tg_dp *dp, bool only_dots) {
    for (size_t i = 1; i < tg_dp_state_count(dp); i++) {
        const tg_dp_state state = tg_dp_get_state(dp, i);
        const tg_colour colour = tg_colour_of_index(state.stage);
        const throng_vec to = tg_vec_of_point(state.to);
        if (only_dots) {
            tg_bitmap_disc(bitmap, to, (state.on_route ? 4.5 : 2.5) / bitmap->scale, colour);
        } else {
            tg_bitmap_line(bitmap, tg_vec_of_point(state.from), to, 1, tg_with_alpha(colour, 170));
        }
    }
}

static void draw_route(tg_bitmap *bitmap, const throng_path *path, double width, tg_colour colour) {
    for (uint32_t i = 1; i < path->point_count; i++) {
        tg_bitmap_line(bitmap, path->points[i - 1], path->points[i], width, colour);
    }
}

static void draw_end(tg_bitmap *bitmap, throng_vec end, double radius, tg_colour colour) {
    tg_bitmap_disc(bitmap, end, radius, tg_with_alpha(colour, 90));
    tg_bitmap_disc(bitmap, end, 8 / bitmap->scale, TG_COLOUR_OUTSIDE);
    tg_bitmap_disc(bitmap, end, 6 / bitmap->scale, colour);
}

static throng_status draw_query(tg_bitmap *bitmap, const throng_planner *planner,
                                const tg_path_query *query, throng_error *error) {
    const throng_path *path = &planner->path;
    const bool searched = planner->search && path->expanded > 0;
    const tg_dp *dp = searched ? tg_search_dp(planner->search) : NULL;
    if (dp) {
        draw_stages(bitmap, dp, false);
    } else if (searched) {
        TG_TRY(draw_expanded(bitmap, planner, error));
    }
    draw_route(bitmap, path, 2.5, TG_COLOUR_ROUTE);
    if (dp) {
        draw_stages(bitmap, dp, true);
    }
    const uint32_t count = path->point_count;
    const double radius = tg_from_fixed(planner->radius);
    draw_end(bitmap, count ? path->points[0] : query->from, radius, COLOUR_START);
    draw_end(bitmap, count ? path->points[count - 1] : query->to, radius, COLOUR_GOAL);
    return THRONG_OK;
}

throng_status tg_route_picture_save(const throng_planner *planner, const tg_path_query *query,
                                    const char *path, throng_error *error) {
    tg_bitmap bitmap = {0};
    throng_status status =
        tg_bitmap_of_world(&bitmap, planner->world, planner->world->costs, error);
    if (status == THRONG_OK && query) {
        status = draw_query(&bitmap, planner, query, error);
    }
    if (status == THRONG_OK) {
        status = tg_bitmap_save(&bitmap, path, error);
    }
    tg_bitmap_free(&bitmap);
    return status;
}
