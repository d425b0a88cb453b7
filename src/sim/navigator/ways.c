#include "base/random.h"
#include "sim/navigator/navigator.h"

static void walk_list(tg_walk *walk, tg_way_list *list) {
    if (!TG_WALK_OPEN_ARRAY(walk, *list)) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        TG_WALK_OPEN(walk, list->items[i], 1);
        tg_walk_link(walk, &list->items[i]->next);
        TG_WALK_ARRAY(walk, list->items[i]->pages);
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

uint64_t tg_way_key_hash(const tg_way_key *key) {
    return tg_mix64(tg_mix64((uint64_t)(uint32_t)key->point.x << 32 | (uint32_t)key->point.y) ^
                    ((uint64_t)(uint32_t)key->goal << 32 | (uint32_t)key->block));
}

/* The link that points to the way with this key, or the one that ends its chain. */
static tg_way **link_to(const tg_ways *ways, const tg_way_key *key) {
    tg_way **link = &ways->buckets[tg_way_key_hash(key) & (ways->bucket_count - 1)];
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
        tg_free(old.buckets);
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
        tg_free(way);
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
    for (size_t i = 0; i < way->pages.count; i++) {
        tg_pool_give_back(&nav->mirror->pool, way->pages.items[i], TG_FIELD_PAGE / 4);
    }
    tg_free(way->pages.items);
    tg_field_destroy(way->field);
    tg_free(way);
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

void tg_ways_unshare(tg_navigator *nav, tg_way *way) {
    unshare(&nav->ways, way);
}
