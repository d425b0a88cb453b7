/* The goals that are drawn at random. */
#include "base/random.h"
#include "sim/navigator/trip.h"

enum {
    MOST_DRAWS = 64
};

static tg_point draw_anywhere(const tg_navigator *nav, const tg_trip *trip, tg_random random) {
    const throng_world *world = nav->model->world;
    const uint32_t region = trip->map ? tg_region_entered(trip->map, trip->start) : 0;
    const tg_fixed origin = trip->map ? tg_navmap_origin(trip->map) : TG_HALF;
    tg_point at = {0};
    for (int i = 0; i < MOST_DRAWS; i++) {
        at.x = (tg_fixed)tg_random_below(&random, (uint32_t)world->width) * TG_ONE + origin;
        at.y = (tg_fixed)tg_random_below(&random, (uint32_t)world->height) * TG_ONE + origin;
        at.z = trip->map
                   ? 0
                   : (tg_fixed)tg_random_below(&random, (uint32_t)world->depth) * TG_ONE + origin;
        if (trip->map ? tg_navmap_region(trip->map, at) == region
                      : tg_sky_fits(nav->maps.sky, at, 2 * trip->archetype->words.radius)) {
            return at;
        }
    }
    /* Its region is small, so it lies close by. */
    const tg_fixed side = tg_max(world->width, world->height) / 8 + 1;
    at = (tg_point){
        trip->from.x + ((tg_fixed)tg_random_below(&random, 2 * (uint32_t)side) - side) * TG_ONE / 4,
        trip->from.y + ((tg_fixed)tg_random_below(&random, 2 * (uint32_t)side) - side) * TG_ONE / 4,
        0};
    return trip->map && tg_navmap_nearest(trip->map, at, tg_model_bounds(nav->model), region, &at)
               ? at
               : trip->from;
}

static tg_fixed draw_between(tg_random *random, tg_fixed low, tg_fixed high, tg_fixed radius) {
    radius = tg_min(radius, (high - low - 1) / 2);
    return low + radius + (tg_fixed)tg_random_below(random, (uint32_t)(high - low - 2 * radius));
}

/* With no luck it takes the last that it drew, or the nearest to that which it can reach. */
static tg_point draw_in_zone(const tg_navigator *nav, const tg_trip *trip, tg_random *random) {
    const tg_box zone = tg_goal_zone(&nav->model->goals, trip->goal, 0);
    const tg_fixed radius = trip->archetype->words.radius;
    const uint32_t region = trip->map ? tg_region_entered(trip->map, trip->start) : 0;
    tg_point at = {0};
    for (int i = 0; i < MOST_DRAWS; i++) {
        at.x = draw_between(random, zone.low.x, zone.high.x, radius);
        at.y = draw_between(random, zone.low.y, zone.high.y, radius);
        at.z = trip->map ? 0 : draw_between(random, zone.low.z, zone.high.z, radius);
        if (trip->map ? tg_navmap_line_is_clear(trip->map, at, at) &&
                            tg_region_entered(trip->map, at) == region
                      : tg_sky_fits(nav->maps.sky, at, 2 * radius)) {
            return at;
        }
    }
    tg_point near;
    return region && tg_navmap_nearest(trip->map, at, zone, region, &near) ? near : at;
}

static tg_point draw_goal(const tg_navigator *nav, const tg_trip *trip, int32_t draw) {
    tg_random random = {tg_mix64((uint64_t)trip->info->id << 32 | (uint32_t)draw) +
                        nav->model->def->seed};
    return trip->goal.type == GOAL_RANDOM ? draw_anywhere(nav, trip, random)
                                          : draw_in_zone(nav, trip, &random);
}

tg_point tg_random_goal(const tg_navigator *nav, const tg_trip *trip) {
    const int32_t draw = trip->waiting.request.draw;
    tg_npc_info *info = trip->info;
    if (info->random_draw != draw) {
        /* An order draws afresh, where the group's goal is drawn once. */
        const bool ordered = draw < 0 && info->order_size;
        info->random_goal = draw_goal(nav, trip, ordered ? -nav->mirror->params.tick : draw);
        info->random_draw = draw;
    }
    return info->random_goal;
}
