#include "app/sweep/scale.h"

#include <math.h>

#include "base/error.h"
#include "base/fixed.h"

/* The sides before and after. A flat world's depth is 0 in both. */
typedef struct stretch {
    double from[3], to[3];
} stretch;

static double along(const stretch *s, int axis, double value) {
    return s->from[axis] > 0 ? value * s->to[axis] / s->from[axis] : value;
}

static void scale_point(const stretch *s, throng_vec *point) {
    double *parts[] = {&point->x, &point->y, &point->z};
    for (int axis = 0; axis < 3 && s->from[axis] > 0; axis++) {
        *parts[axis] = fmin(along(s, axis, *parts[axis]), s->to[axis] - 1.0 / TG_ONE);
    }
}

static void scale_points(const stretch *s, const throng_vec *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        scale_point(s, (throng_vec *)&points[i]);
    }
}

/* Whole cells stay whole, and at least one thick. Edges that met still meet. */
static void scale_span(const stretch *s, int axis, double *start, double *size) {
    double low = along(s, axis, *start);
    double high = along(s, axis, *start + *size);
    if (*start == floor(*start) && *size == floor(*size)) {
        low = *start < s->from[axis] ? fmin(round(low), s->to[axis] - 1) : round(low);
        high = fmax(round(high), fmax(low, 0) + 1);
    }
    *start = low;
    *size = high - low;
}

static void scale_rect(const stretch *s, throng_rect *rect) {
    scale_span(s, 0, &rect->x, &rect->w);
    scale_span(s, 1, &rect->y, &rect->h);
    if (s->from[2] > 0) {
        scale_span(s, 2, &rect->z, &rect->d);
    }
}

static void scale_circle(const stretch *s, throng_circle *circle) {
    const double radius = fmin(along(s, 0, circle->radius), along(s, 1, circle->radius));
    *circle =
        (throng_circle){along(s, 0, circle->x), along(s, 1, circle->y), along(s, 2, circle->z),
                        s->from[2] > 0 ? fmin(radius, along(s, 2, circle->radius)) : radius};
}

static void scale_place(const stretch *s, const throng_place *fixed) {
    throng_place *place = (throng_place *)fixed;
    if (place->type == THRONG_PLACE_POINT) {
        scale_point(s, &place->point);
    } else if (place->type == THRONG_PLACE_POINTS) {
        scale_points(s, place->points, place->count);
    } else if (place->type == THRONG_PLACE_RECT) {
        scale_rect(s, &place->rect);
    }
}

static void scale_world(const stretch *s, throng_world_def *world) {
    world->width = (uint32_t)s->to[0];
    world->height = (uint32_t)s->to[1];
    world->depth = (uint32_t)s->to[2];
    for (uint32_t i = 0; i < world->wall_count; i++) {
        scale_rect(s, (throng_rect *)&world->walls[i]);
    }
    for (uint32_t i = 0; i < world->circle_count; i++) {
        scale_circle(s, (throng_circle *)&world->circles[i]);
    }
    for (uint32_t i = 0; i < world->zone_count; i++) {
        scale_rect(s, (throng_rect *)&world->zones[i].rect);
    }
    for (uint32_t i = 0; i < world->link_count; i++) {
        scale_point(s, (throng_vec *)&world->links[i].from);
        scale_point(s, (throng_vec *)&world->links[i].to);
    }
}

static void scale_places(const stretch *s, throng_sim_def *def) {
    for (uint32_t i = 0; i < def->kind_count; i++) {
        for (uint32_t j = 0; j < def->kinds[i].state_count; j++) {
            scale_place(s, &def->kinds[i].states[j].goal);
        }
    }
    for (uint32_t i = 0; i < def->group_count; i++) {
        scale_place(s, &def->groups[i].spawn);
        scale_place(s, &def->groups[i].goal);
        scale_points(s, def->groups[i].route, def->groups[i].route_count);
    }
    for (uint32_t i = 0; i < def->event_count; i++) {
        throng_event_def *event = (throng_event_def *)&def->events[i];
        if (event->type == THRONG_EVENT_BLOCK || event->type == THRONG_EVENT_OPEN) {
            scale_rect(s, &event->rect);
        }
        scale_place(s, &event->to);
    }
}

static throng_status choose_sides(stretch *s, const uint32_t sides[3], throng_error *error) {
    if (sides[2] && s->from[2] == 0) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "this world is flat, so --map-size takes one side or two, not three");
    }
    const double factor = sides[0] / fmax(s->from[0], fmax(s->from[1], s->from[2]));
    for (int axis = 0; axis < 3 && s->from[axis] > 0; axis++) {
        const double given = sides[axis] ? sides[axis] : s->from[axis];
        s->to[axis] = sides[1] ? given : fmax(1, round(s->from[axis] * factor));
    }
    return THRONG_OK;
}

/* Each new cell is what lies under its centre. */
static throng_status resample(const stretch *s, const throng_world *map, throng_world_def *world,
                              tg_arena *arena, throng_error *error) {
    const int32_t width = (int32_t)s->to[0];
    const int32_t height = (int32_t)s->to[1];
    uint8_t *cell = tg_arena_allocate(arena, (size_t)width, (size_t)height);
    if (!cell) {
        return TG_FAIL_MEMORY(error, "the scaled map");
    }
    world->cells = cell;
    world->map = world->collision = NULL;
    for (int32_t y = 0; y < height; y++) {
        const int32_t under = (2 * y + 1) * (int32_t)s->from[1] / (2 * height);
        for (int32_t x = 0; x < width; x++) {
            *cell++ = throng_world_is_blocked(map, (2 * x + 1) * (int32_t)s->from[0] / (2 * width),
                                              under);
        }
    }
    return THRONG_OK;
}

static throng_status scale_cells(stretch *s, const uint32_t sides[3], throng_world_def *world,
                                 tg_arena *arena, throng_error *error) {
    throng_world_def bare = *world;
    bare.wall_count = bare.circle_count = bare.zone_count = bare.layer_count = 0;
    bare.one_way_count = bare.link_count = 0;
    throng_world *map = NULL;
    TG_TRY(throng_world_create(&bare, &map, error));
    const throng_vec size = throng_world_size(map);
    *s = (stretch){.from = {size.x, size.y}};
    throng_status status = choose_sides(s, sides, error);
    if (status == THRONG_OK) {
        status = resample(s, map, world, arena, error);
    }
    throng_world_destroy(map);
    return status;
}

throng_status tg_scale_map(throng_sim_def *def, const uint32_t sides[3], tg_arena *arena,
                           throng_error *error) {
    throng_world_def *world = (throng_world_def *)def->world;
    stretch s = {.from = {world->width, world->height, world->depth}};
    TG_TRY(world->map || world->cells ? scale_cells(&s, sides, world, arena, error)
                                      : choose_sides(&s, sides, error));
    scale_world(&s, world);
    scale_places(&s, def);
    return THRONG_OK;
}
