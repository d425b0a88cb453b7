#include "sim/navigator/anchor.h"

static tg_point part_way(tg_point from, tg_point to, int64_t part, int64_t whole) {
    return (tg_point){from.x + (tg_fixed)((to.x - from.x) * part / whole),
                      from.y + (tg_fixed)((to.y - from.y) * part / whole),
                      from.z + (tg_fixed)((to.z - from.z) * part / whole)};
}

/* Gives how many of the way's points lie behind that. */
static size_t walk_along(const tg_march *march, tg_fixed *far, tg_point *at) {
    tg_fixed left = *far;
    *at = march->anchor;
    for (size_t i = 0; i < march->way.points.count; i++) {
        const tg_point next = march->way.points.items[i];
        const tg_fixed leg = tg_distance(*at, next);
        if (leg > left) {
            *at = part_way(*at, next, left, leg);
            return i;
        }
        left -= leg;
        *at = next;
    }
    *far -= left;
    return march->way.points.count;
}

tg_point tg_march_ahead(const tg_march *march, tg_fixed *far) {
    tg_point at;
    (void)walk_along(march, far, &at);
    return at;
}

void tg_anchor_step(tg_march *march, tg_fixed far) {
    tg_stretch *way = &march->way;
    const size_t passed = walk_along(march, &far, &march->anchor);
    if (passed) {
        way->points.count -= passed;
        memmove(way->points.items, way->points.items + passed,
                way->points.count * sizeof *way->points.items);
    }
}

void tg_anchor_leave_members(tg_march *march, tg_point before) {
    for (size_t i = 0; i < march->members.count; i++) {
        tg_marcher *member = &march->members.items[i];
        member->at = member->located ? tg_point_sub(tg_point_add(member->at, before), march->anchor)
                                     : member->at;
    }
}

void tg_anchor_put(tg_march *march, tg_point at) {
    const tg_point before = march->anchor;
    march->anchor = at;
    march->way.points.count = 0;
    tg_anchor_leave_members(march, before);
}

void tg_anchor_skip_first_node(tg_march *march, const tg_navmap *map) {
    tg_point *points = march->way.points.items;
    for (size_t i = 0;
         map && i + 1 < march->way.points.count && tg_distance(march->anchor, points[i]) < TG_ONE &&
         tg_navmap_line_is_clear(map, march->anchor, points[i + 1]);
         i++) {
        points[i] = march->anchor;
    }
}

tg_point tg_anchor_middle(const tg_march *march, const tg_navmap *map, tg_fixed *spread) {
    int64_t sums[3] = {0};
    int64_t count = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const tg_marcher *member = &march->members.items[i];
        sums[0] += member->located ? member->at.x : 0;
        sums[1] += member->located ? member->at.y : 0;
        sums[2] += member->located ? member->at.z : 0;
        count += member->located;
    }
    count += !count;
    const tg_point mean = {(tg_fixed)(sums[0] / count), (tg_fixed)(sums[1] / count),
                           (tg_fixed)(sums[2] / count)};
    tg_point nearest = mean;
    tg_fixed least = NEVER;
    int64_t distances = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        const tg_marcher *member = &march->members.items[i];
        const tg_fixed far = member->located ? tg_distance(mean, member->at) : NEVER;
        nearest = far < least ? member->at : nearest;
        least = tg_min(least, far);
        distances += member->located ? far : 0;
    }
    *spread = (tg_fixed)(distances / count);
    return !map || tg_navmap_line_is_clear(map, mean, nearest) ? mean : nearest;
}

void tg_anchor_centre(tg_march *march, const tg_navmap *map) {
    int64_t x = 0;
    int64_t y = 0;
    for (size_t i = 0; i < march->members.count; i++) {
        x += march->members.items[i].offset.x;
        y += march->members.items[i].offset.y;
    }
    const int64_t count = tg_max((int32_t)march->members.count, 1);
    const tg_point at =
        tg_point_sub(march->anchor, (tg_point){(tg_fixed)(x / count), (tg_fixed)(y / count), 0});
    if (map && tg_navmap_line_is_clear(map, march->anchor, at)) {
        tg_anchor_put(march, at);
    }
}
