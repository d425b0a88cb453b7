/* A search may cross mixed regions, at a charge. Those on its way are then split, and it runs again
 * with a higher charge, until its way is all free or there is none. So round solids are cut finely
 * only where it matters. */
#include "path/flight/detour.h"

#define NONE UINT32_MAX

enum {
    HALVINGS = 3, /* of a mixed region on the way */
    MOST_CHARGE = 1 << 12,
    MOST_REGIONS = 1 << 20,
    PATIENCE = 2 /* nodes expanded for each region, before all are made finer */
};

typedef struct detour_search {
    tg_detour *detour;
    const tg_flight *flight;
    tg_detour_limits limits;
    double reach;  /* how far an end may be from its region */
    double charge; /* for each cell of a mixed region's size */
    uint64_t expanded;
    uint32_t last; /* the region from which the best way so far leaves for the goal */
    double best;   /* its cost */
} detour_search;

static const tg_air_region *region_of(const detour_search *s, uint32_t index) {
    TG_ASSERT(index < s->detour->air.regions.count);
    return &s->detour->air.regions.items[index];
}

static bool find_regions(const detour_search *s, tg_extent box) {
    tg_detour *detour = s->detour;
    if (!tg_airspace_find(&detour->air, box) ||
        !TG_RESERVE(detour->nodes, detour->air.regions.count)) {
        return false;
    }
    while (detour->nodes.count < detour->air.regions.count) {
        detour->nodes.items[detour->nodes.count++] = (tg_detour_node){.length = INFINITY};
    }
    return true;
}

static double penalty_of(const detour_search *s, const tg_air_region *region) {
    const double size = region->box.high.on[region->axis] - region->box.low.on[region->axis];
    return region->type == TG_AIR_MIXED ? s->charge * size : 0;
}

static bool relax(const detour_search *s, uint32_t index, tg_detour_node offer) {
    tg_detour_node *node = &s->detour->nodes.items[index];
    const double rest = tg_vec3_distance(offer.entry, s->flight->goal);
    offer.penalty += penalty_of(s, region_of(s, index));
    const double total = offer.length + offer.penalty + rest;
    /* Entries differ, so the way on from them counts too. */
    if (offer.length + rest > s->limits.longest ||
        total >= node->length + node->penalty + tg_vec3_distance(node->entry, s->flight->goal)) {
        return true;
    }
    TG_ASSERT(offer.length >= 0 && offer.penalty >= 0);
    *node = offer;
    /* Of equals, the one nearest the goal comes first. */
    return tg_heap_push(&s->detour->open, (tg_heap_entry){tg_round(total * TG_ONE),
                                                          (uint32_t)tg_to_fixed(rest), index});
}

/* Whether an end can be joined to a region, as far as is known, and where. */
static bool can_link(const detour_search *s, uint32_t index, tg_vec3 end, tg_vec3 *link) {
    const tg_air_region *region = region_of(s, index);
    *link = tg_vec3_snap(tg_extent_clamp(&region->box, end));
    return tg_vec3_distance(*link, end) <= s->reach &&
           (region->type == TG_AIR_MIXED ||
            tg_flight_allows(s->flight, end, *link, s->detour->air.open));
}

static bool seed(const detour_search *s) {
    const tg_vec3 start = s->flight->start;
    bool ok = find_regions(s, tg_extent_around(start, s->reach));
    for (size_t i = 0; ok && i < s->detour->air.found.count; i++) {
        const uint32_t index = s->detour->air.found.items[i];
        tg_vec3 link;
        if (can_link(s, index, start, &link)) {
            ok = relax(s, index,
                       (tg_detour_node){link, tg_vec3_distance(start, link), 0, NONE, false});
        }
    }
    return ok;
}

/* Where a way from a point to the goal would cross from one region to another that it touches. */
static tg_vec3 crossing(const tg_extent *here, const tg_extent *next, tg_vec3 from, tg_vec3 goal) {
    const tg_extent shared = {tg_extent_clamp(here, next->low), tg_extent_clamp(here, next->high)};
    return tg_vec3_snap(tg_extent_clamp(&shared, tg_extent_approach(&shared, from, goal)));
}

static bool expand(detour_search *s, uint32_t index) {
    const tg_vec3 goal = s->flight->goal;
    const tg_detour_node node = s->detour->nodes.items[index];
    const tg_extent box = region_of(s, index)->box;
    tg_vec3 link;
    if (can_link(s, index, goal, &link)) {
        const double cost = node.length + node.penalty + tg_vec3_distance(node.entry, link) +
                            tg_vec3_distance(link, goal);
        s->last = cost < s->best ? index : s->last;
        s->best = tg_lesser(cost, s->best);
    }
    bool ok = find_regions(s, box);
    for (size_t i = 0; ok && i < s->detour->air.found.count; i++) {
        const uint32_t next = s->detour->air.found.items[i];
        if (!s->detour->nodes.items[next].closed) {
            const tg_vec3 entry = crossing(&box, &region_of(s, next)->box, node.entry, goal);
            const double length = node.length + tg_vec3_distance(node.entry, entry);
            ok = relax(s, next, (tg_detour_node){entry, length, node.penalty, index, false});
        }
    }
    return ok;
}

static bool is_spent(const detour_search *s) {
    return s->expanded >= s->limits.budget || s->detour->air.regions.count >= MOST_REGIONS;
}

static bool run(detour_search *s) {
    tg_detour *detour = s->detour;
    detour->nodes.count = 0;
    detour->open.count = 0;
    s->last = NONE;
    s->best = INFINITY;
    bool ok = seed(s);
    while (ok && detour->open.count && !is_spent(s)) {
        const tg_heap_entry least = tg_heap_pop(&detour->open);
        if (tg_from_fixed(least.key + 1) >= s->best) {
            break;
        }
        if (!detour->nodes.items[least.node].closed) {
            detour->nodes.items[least.node].closed = true;
            s->expanded++;
            ok = expand(s, least.node);
        }
    }
    return ok;
}

/* Marks the mixed regions of the way for splitting. Returns whether there were any. */
static bool mark_for_splitting(const detour_search *s) {
    bool any = false;
    for (uint32_t at = s->last; at != NONE; at = s->detour->nodes.items[at].parent) {
        tg_air_region *region = &s->detour->air.regions.items[at];
        if (region->type == TG_AIR_MIXED) {
            region->owed = HALVINGS;
            any = true;
        }
    }
    return any;
}

static bool trace(const detour_search *s, tg_polyline *way) {
    const tg_vec3 goal = s->flight->goal;
    bool ok = TG_PUSH(*way, goal) &&
              TG_PUSH(*way, tg_vec3_snap(tg_extent_clamp(&region_of(s, s->last)->box, goal)));
    for (uint32_t at = s->last; ok && at != NONE; at = s->detour->nodes.items[at].parent) {
        ok = TG_PUSH(*way, s->detour->nodes.items[at].entry);
    }
    ok = ok && TG_PUSH(*way, s->flight->start);
    tg_polyline_reverse(way);
    return ok;
}

bool tg_detour_find(tg_detour *detour, const tg_flight *flight, tg_detour_limits limits,
                    tg_polyline *way, uint64_t *expanded) {
    detour_search s = {.detour = detour,
                       .flight = flight,
                       .limits = limits,
                       .reach = 2 * limits.sure,
                       .charge = 4};
    way->count = 0;
    bool ok = tg_airspace_reset(&detour->air, &flight->known, limits.clearance, limits.sure);
    uint64_t refined_at = 0;
    while (ok && !is_spent(&s)) {
        ok = run(&s);
        if (!ok || s.last == NONE) {
            break;
        }
        if (!mark_for_splitting(&s)) {
            ok = trace(&s, way);
            break;
        }
        s.charge = tg_lesser(4 * s.charge, MOST_CHARGE);
        if (s.expanded - refined_at > PATIENCE * detour->air.regions.count) {
            refined_at = s.expanded;
            detour->air.grain /= 2;
        }
    }
    *expanded += s.expanded;
    return ok;
}

void tg_detour_free(tg_detour *detour) {
    tg_airspace_free(&detour->air);
    tg_free(detour->nodes.items);
    tg_free(detour->open.items);
}
