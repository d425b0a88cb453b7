#include "def/places.h"

#include "base/text.h"
#include "def/names.h"

static const char axis_names[] = "xyz";

static int axis_count(const tg_checker *checker) {
    return checker->def->world->depth ? 3 : 2;
}

static int32_t side(const tg_checker *checker, int axis) {
    const throng_world *world = checker->world;
    if (!world) {
        return TG_MAX_WORLD_SIDE;
    }
    const int32_t sides[] = {world->width, world->height, world->depth};
    return sides[axis];
}

throng_status tg_check_point(const tg_checker *checker, throng_vec point, const tg_key *key) {
    const double at[] = {point.x, point.y, point.z};
    for (int axis = 0; axis < 3 && axis < axis_count(checker); axis++) {
        /* Rounding to fixed point must not carry it onto the far edge. */
        if (!(at[axis] >= 0 && at[axis] < side(checker, axis) - 0.5 / TG_ONE)) {
            return TG_FAIL_AT(checker->error, key,
                              "this point is outside the world: its %c is %s, and must be at least "
                              "0 and under %d",
                              axis_names[axis], tg_number(at[axis]).text, side(checker, axis));
        }
    }
    return THRONG_OK;
}

throng_status tg_check_points(const tg_checker *checker, const throng_vec *points, uint32_t count,
                              const tg_key *key) {
    const tg_checker quiet = {checker->def, checker->world, NULL};
    for (uint32_t i = 0; i < count; i++) {
        if (tg_check_point(&quiet, points[i], key) != THRONG_OK) {
            const tg_key item = tg_key_index(key, i);
            return tg_check_point(checker, points[i], &item);
        }
    }
    return THRONG_OK;
}

static throng_status check_rect(const tg_checker *checker, throng_rect rect, bool whole,
                                const tg_key *key) {
    const double starts[] = {rect.x, rect.y, rect.z};
    const double sizes[] = {rect.w, rect.h, rect.d};
    for (int axis = 0; axis < axis_count(checker); axis++) {
        const double start = starts[axis];
        const double end = start + sizes[axis];
        if (!(sizes[axis] >= 1.0 / TG_ONE)) {
            return TG_FAIL_AT(checker->error, key,
                              "this rect's size along %c is %s; it must be more than 0",
                              axis_names[axis], tg_number(sizes[axis]).text);
        }
        if (!(start >= 0 && end < side(checker, axis) + 0.25 / TG_ONE)) {
            return TG_FAIL_AT(checker->error, key,
                              "this rect reaches outside the world: its %c runs from %s to %s, and "
                              "must stay within 0 to %d",
                              axis_names[axis], tg_number(start).text, tg_number(end).text,
                              side(checker, axis));
        }
        if (whole && (start != (int32_t)start || end != (int32_t)end)) {
            return TG_FAIL_AT(checker->error, key,
                              "this rect's %c runs from %s to %s; it must cover whole cells",
                              axis_names[axis], tg_number(start).text, tg_number(end).text);
        }
    }
    return THRONG_OK;
}

throng_status tg_check_cells(const tg_checker *checker, throng_rect cells, const tg_key *key) {
    return check_rect(checker, cells, true, key);
}

throng_status tg_check_spawn(const tg_checker *checker, const throng_place *place,
                             const tg_key *key) {
    switch (place->type) {
    case THRONG_PLACE_NONE:
        return THRONG_OK;
    case THRONG_PLACE_POINT:
        return tg_check_point(checker, place->point, key);
    case THRONG_PLACE_POINTS:
        if (place->count == 0) {
            return TG_FAIL_AT(checker->error, key, "the list of points is empty; give one or more");
        }
        return tg_check_points(checker, place->points, place->count, key);
    case THRONG_PLACE_RECT:
        return check_rect(checker, place->rect, false, key);
    case THRONG_PLACE_NAME:
        return tg_check_named(checker->def, place->name, TG_SPAWN_NAMES, "a zone or 'anywhere'",
                              key, checker->error);
    default:
        return TG_FAIL_AT(checker->error, key,
                          "this must be a rect, one zone, a point, a list of points or 'anywhere'");
    }
}

static throng_status check_zones(const tg_checker *checker, const throng_place *place,
                                 const tg_key *key) {
    if (place->count == 0) {
        return TG_FAIL_AT(checker->error, key, "the list of zones is empty; give one or more");
    }
    for (uint32_t i = 0; i < place->count; i++) {
        const tg_key item = tg_key_index(key, i);
        TG_TRY(tg_check_named(checker->def, place->names[i], TG_ZONES, "a zone", &item,
                              checker->error));
    }
    if (place->count > TG_MAX_GOAL_ZONES) {
        return TG_FAIL_AT(checker->error, key, "a goal lists %u zones; the most is %d",
                          (unsigned)place->count, TG_MAX_GOAL_ZONES);
    }
    return THRONG_OK;
}

throng_status tg_check_goal(const tg_checker *checker, const throng_place *place,
                            const tg_key *key) {
    switch (place->type) {
    case THRONG_PLACE_NONE:
        return THRONG_OK;
    case THRONG_PLACE_POINT:
    case THRONG_PLACE_POINTS:
        return tg_check_spawn(checker, place, key);
    case THRONG_PLACE_RANDOM:
        return tg_check_named(checker->def, place->name, TG_ZONES, "a zone", key, checker->error);
    case THRONG_PLACE_NAME:
        return tg_check_named(checker->def, place->name, TG_GOAL_NAMES,
                              "a zone, a group, 'random', 'home' or 'last_seen'", key,
                              checker->error);
    case THRONG_PLACE_NAMES:
        return check_zones(checker, place, key);
    default:
        return TG_FAIL_AT(checker->error, key,
                          "a goal is a point, a zone, a list of either, a group, 'random', 'home' "
                          "or 'last_seen'; name a rect under world.zones");
    }
}

throng_status tg_check_shared_goal(const tg_checker *checker, const throng_place *place,
                                   size_t count, const throng_formation_def *formation,
                                   const tg_key *key) {
    TG_TRY(tg_check_goal(checker, place, key));
    if (place->type == THRONG_PLACE_POINTS && place->count < count) {
        return TG_FAIL_AT(checker->error, key,
                          "this has %u points for %zu NPCs; give one for each. Points that are to "
                          "be walked in turn are a `route`, or orders with `queue`",
                          (unsigned)place->count, count);
    }
    const bool is_zone =
        place->type == THRONG_PLACE_NAME && tg_def_find_zone(checker->def, place->name) >= 0;
    if (formation && place->type != THRONG_PLACE_POINT && !is_zone) {
        return TG_FAIL_AT(checker->error, key, "a formation needs a point or one zone to stand at");
    }
    return THRONG_OK;
}
