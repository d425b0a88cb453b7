#include "base/random.h"
#include "sim/navigator/navigator.h"

static void walk_list(tg_walk *walk, tg_way_list *list) {
    if (!TG_WALK_OPEN_ARRAY(walk, *list)) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        TG_WALK_OPEN(walk, list->items[i], 1);
        tg_walk_link(walk, &list->items[i]->next);
        tg_field_walk(walk, &list->items[i]->field);
        tg_walk_close(walk, list->items[i]);
    }
    tg_walk_close(walk, list->items);
}

void tg_ways_walk(tg_walk *walk, tg_ways *ways) {
    walk_list(walk, &ways->routes);
    walk_list(walk, &ways->fields);
    if (TG_WALK_OPEN(walk, ways->buckets, ways->bucket_count)) {
        for (size_t i = 0; i < ways->bucket_count; i++) {
            tg_walk_link(walk, &ways->buckets[i]);
        }
        tg_walk_close(walk, ways->buckets);
    }
}

/* The link that points to the way with this key, or the one that ends its chain. */
static tg_way **link_to(const tg_ways *ways, const tg_way_key *key) {
    const uint64_t hash =
        tg_mix64(tg_mix64((uint64_t)(uint32_t)key->point.x << 32 | (uint32_t)key->point.y) ^
                 ((uint64_t)(uint32_t)key->goal << 32 | (uint32_t)key->block));
    tg_way **link = &ways->buckets[hash & (ways->bucket_count - 1)];
    while (*link && memcmp(&(*link)->key, key, sizeof *key) != 0) {
        link = &(*link)->next;
    }
    return link;
}

tg_way *tg_ways_find(const tg_ways *ways, const tg_way_key *key) {
    return ways->buckets ? *link_to(ways, key) : NULL;
}

static void unshare(tg_ways *ways, tg_way *way) {
    if (way && way->shared) {
        *link_to(ways, &way->key) = way->next;
        way->next = NULL;
        way->shared = false;
    }
}

static void share(tg_ways *ways, tg_way *way) {
    way->shared = true;
    way->next = NULL;
    *link_to(ways, &way->key) = way;
}

/* NOLINTBEGIN(bugprone-sizeof-expression): the items are pointers */
static throng_status make_room(tg_ways *ways, tg_way_list *list) {
    if (ways->routes.count + ways->fields.count >= ways->bucket_count) {
        const tg_ways old = *ways;
        const size_t count = old.bucket_count ? 2 * old.bucket_count : 64;
        tg_way **buckets = tg_allocate(count, sizeof *buckets);
        if (!buckets) {
            return THRONG_ERROR_MEMORY;
        }
        ways->buckets = buckets;
        ways->bucket_count = count;
        for (size_t i = 0; i < old.bucket_count; i++) {
            for (tg_way *way = old.buckets[i], *next; way; way = next) {
                next = way->next;
                share(ways, way);
            }
        }
        free(old.buckets);
    }
    return tg_allocated(TG_RESERVE(*list, list->count + 1));
}
/* NOLINTEND(bugprone-sizeof-expression) */

tg_way *tg_ways_add(tg_navigator *nav, const tg_way_key *key, size_t quads, bool shared) {
    tg_ways *ways = &nav->ways;
    tg_way_list *list = tg_way_is_field(key) ? &ways->fields : &ways->routes;
    tg_way *way = make_room(ways, list) == THRONG_OK ? tg_allocate(1, sizeof *way) : NULL;
    const int32_t at = way ? tg_pool_take(&nav->mirror->pool, quads) : -1;
    if (at < 0) {
        free(way);
        return NULL;
    }
    *way =
        (tg_way){.key = *key, .at = at, .quads = (uint32_t)quads, .index = (uint32_t)list->count};
    list->items[list->count++] = way;
    if (shared) {
        unshare(ways, tg_ways_find(ways, key));
        share(ways, way);
    }
    nav->mirror->params.features |= tg_way_is_field(key) ? FEATURE_FIELDS : FEATURE_ROUTES;
    return way;
}

void tg_ways_remove(tg_navigator *nav, tg_way *way) {
    TG_ASSERT(way->users == 0);
    tg_ways *ways = &nav->ways;
    if (tg_way_is_field(&way->key)) {
        ways->fields.count--;
        for (uint32_t i = way->index; i < ways->fields.count; i++) {
            ways->fields.items[i] = ways->fields.items[i + 1];
            ways->fields.items[i]->index = i;
        }
    } else {
        ways->routes.items[way->index] = ways->routes.items[--ways->routes.count];
        ways->routes.items[way->index]->index = way->index;
    }
    unshare(ways, way);
    tg_pool_give_back(&nav->mirror->pool, way->at, way->quads);
    tg_field_destroy(way->field);
    free(way);
}

void tg_ways_assign(tg_navigator *nav, tg_way **held, tg_way *way) {
    tg_way *old = *held;
    *held = way;
    if (way) {
        way->users++;
    }
    TG_ASSERT(!old || old->users > 0);
    if (old && --old->users == 0 && !old->field) {
        tg_ways_remove(nav, old);
    }
}

Waypoint tg_waypoint(const tg_navigator *nav, const tg_way *way, int32_t index) {
    TG_ASSERT(!way->field && index >= 0 && (uint32_t)index < way->quads);
    return tg_pool_waypoint(&nav->mirror->pool, way->at + index);
}

tg_way *tg_ways_add_route(tg_navigator *nav, const tg_way_key *key, const tg_point *points,
                          size_t count, tg_point target, bool shared) {
    const int32_t most = MOST_REMAINING;
    tg_way *way = tg_ways_add(nav, key, count, shared);
    if (!way) {
        return NULL;
    }
    way->target = target;
    int64_t length = 0;
    for (size_t i = count; i-- > 0;) {
        const bool last = i + 1 == count;
        length += tg_distance(points[i], last ? target : points[i + 1]);
        const int32_t beyond = (int32_t)(length < most ? length : most) & WAYPOINT_LENGTH;
        const bool tight =
            key->map.stamping && tg_maps_is_by_obstacle(nav, points[i], key->map.radius);
        nav->mirror->pool.quads.items[(size_t)way->at + i] = tg_quad_of(
            points[i], beyond | (last ? WAYPOINT_LAST : 0) | (tight ? WAYPOINT_TIGHT : 0));
    }
    return way;
}

static tg_point nearest_in(tg_box box, tg_point point) {
    return (tg_point){tg_clamp(point.x, box.low.x, box.high.x),
                      tg_clamp(point.y, box.low.y, box.high.y), point.z};
}

/* How many of a route's waypoints come before the last leg that is cut. */
static throng_status count_cut(tg_navigator *nav, const tg_way *way, tg_box box, int32_t *count) {
    const tg_fixed reach = way->key.map.radius;
    tg_point to = way->target;
    for (int32_t i = (int32_t)way->quads; i > 0; i--) {
        const tg_point from = TG_POINT_OF(tg_waypoint(nav, way, i - 1));
        if (tg_max(from.x, to.x) + reach >= box.low.x &&
            tg_min(from.x, to.x) - reach <= box.high.x &&
            tg_max(from.y, to.y) + reach >= box.low.y &&
            tg_min(from.y, to.y) - reach <= box.high.y) {
            const tg_navmap *map = tg_map_of(nav, way->key.map);
            TG_TRY(tg_allocated(map));
            if (!tg_navmap_line_is_clear(map, from, to)) {
                *count = tg_min(i + 1, (int32_t)way->quads);
                return THRONG_OK;
            }
        }
        to = from;
    }
    return THRONG_OK;
}

/* How many come before the last one from which a way through the box could be much shorter. */
static int32_t count_outdone(const tg_navigator *nav, const tg_way *way, tg_box box) {
    const int64_t onward = tg_distance(nearest_in(box, way->target), way->target);
    for (int32_t i = (int32_t)way->quads; i > 0; i--) {
        const tg_point from = TG_POINT_OF(tg_waypoint(nav, way, i - 1));
        const int64_t least = onward + tg_distance(from, nearest_in(box, from));
        if (least + least / 8 + TG_ONE < (tg_waypoint(nav, way, i - 1).onward & WAYPOINT_LENGTH)) {
            return tg_min(i + 1, (int32_t)way->quads);
        }
    }
    return 0;
}

throng_status tg_ways_break(tg_navigator *nav, tg_cells cells, bool blocked) {
    tg_ways *ways = &nav->ways;
    const tg_box box = {{cells.x0 * TG_ONE, cells.y0 * TG_ONE, 0},
                        {cells.x1 * TG_ONE, cells.y1 * TG_ONE, 0}};
    for (size_t i = 0; i < ways->routes.count; i++) {
        tg_way *way = ways->routes.items[i];
        int32_t count = blocked ? 0 : count_outdone(nav, way, box);
        if (blocked) {
            TG_TRY(count_cut(nav, way, box, &count));
        }
        for (int32_t point = 0; point < count; point++) {
            Waypoint waypoint = tg_waypoint(nav, way, point);
            waypoint.onward |= WAYPOINT_BROKEN;
            nav->mirror->pool.quads.items[way->at + point] = waypoint_quad(waypoint);
        }
        if (count) {
            tg_pool_touch(&nav->mirror->pool, (size_t)way->at, (size_t)count);
            unshare(ways, way);
        }
    }
    return THRONG_OK;
}
