/* Bodies are thrown into the area at random. Where that runs out of room they stand on the widest
 * lattice that holds them all, and those that even the tightest does not hold are thrown on top. */
#include "sim/spawn/placing.h"

#include "base/random.h"
#include "base/sort.h"
#include "base/text.h"
#include "world/shape.h"

enum {
    MOST_PAD = 64 * TG_ONE,
    FEW_SITES = 1000000, /* a lattice of fewer is always tried */
    LEAST_VOLLEY = 16384,
    THROWS_AT_BODIES = 64,
    THROWS_AT_WALLS = 4096
};

typedef struct placer {
    const tg_spawner *spawner;
    const tg_navmap *map;     /* NULL in a 3D world */
    const uint8_t *clearance; /* likewise */
    tg_box area;              /* of centres, both ends included */
    uint32_t region;          /* 0 for any */
    tg_fixed radius;
    tg_fixed pad; /* what a fragile body needs around it, to stop in */
    const tg_bodies *others;
    tg_random random;
    tg_point *points;
    uint32_t count, placed;
} placer;

static bool clears_walls(const placer *p, tg_point at) {
    if (!p->map) {
        return tg_sky_fits(p->spawner->navigator->maps.sky, at, p->radius + p->pad);
    }
    const tg_fixed pad = p->pad;
    const size_t cell = tg_world_index(p->spawner->model->world, at.x >> 16, at.y >> 16);
    const int32_t clearance = p->clearance[cell];
    const bool fits = (clearance - 1) * TG_ONE > 2 * p->radius + pad ||
                      (clearance &&
                       tg_navmap_line_is_clear(p->map, (tg_point){at.x - pad, at.y, 0},
                                               (tg_point){at.x + pad, at.y, 0}) &&
                       (!pad || tg_navmap_line_is_clear(p->map, (tg_point){at.x, at.y - pad, 0},
                                                        (tg_point){at.x, at.y + pad, 0})));
    return fits && (!p->region || tg_navmap_region(p->map, at) == p->region);
}

static tg_fixed between(tg_random *random, tg_fixed low, tg_fixed high) {
    return low + (tg_fixed)tg_random_below(random, (uint32_t)(high - low) + 1);
}

static tg_point any_point(placer *p) {
    tg_point at;
    at.x = between(&p->random, p->area.low.x, p->area.high.x);
    at.y = between(&p->random, p->area.low.y, p->area.high.y);
    at.z = between(&p->random, p->area.low.z, p->area.high.z);
    return at;
}

static bool throw_clear_of_walls(placer *p, tg_point *at) {
    for (int i = 0; i < THROWS_AT_WALLS; i++) {
        *at = any_point(p);
        if (clears_walls(p, *at)) {
            return true;
        }
    }
    return false;
}

static bool enter_others(const placer *p, tg_spatial_hash *hash, size_t more) {
    bool fine = tg_spatial_hash_start(hash, p->area, p->radius + p->pad, p->others->count + more);
    for (size_t i = 0; i < p->others->count && fine; i++) {
        fine = tg_spatial_hash_add(hash, p->others->items[i]);
    }
    return fine;
}

static bool land(placer *p, tg_spatial_hash *hash, tg_point at) {
    p->points[p->placed++] = at;
    return tg_spatial_hash_add(hash, (tg_circle){at, p->radius + p->pad});
}

/* One at a time, until this many stand or there seems to be no room. */
static bool throw_singly(placer *p, tg_spatial_hash *hash, uint32_t wanted) {
    tg_point at;
    for (int misses = 0;
         p->placed < wanted && misses < THROWS_AT_BODIES && throw_clear_of_walls(p, &at);
         misses++) {
        if (tg_spatial_hash_is_free(hash, at)) {
            misses = -1;
            if (!land(p, hash, at)) {
                return false;
            }
        }
    }
    return true;
}

/* One for each that is left, tried row by row, which is far kinder to the cache. */
static bool throw_volley(placer *p, tg_spatial_hash *hash, tg_keyed_list *volley) {
    const uint32_t count = p->count - p->placed;
    if (!TG_RESERVE(*volley, 2 * (size_t)count) || !volley->items) {
        return false;
    }
    for (volley->count = 0; volley->count < count; volley->count++) {
        const tg_point at = any_point(p);
        volley->items[volley->count] = (tg_keyed){(uint32_t)at.y, (uint32_t)at.x};
    }
    bool fine = tg_sort_keyed_on(p->spawner->mirror->threads, volley);
    for (uint32_t i = 0; i < count && fine; i++) {
        const tg_point at = {(tg_fixed)volley->items[i].value, (tg_fixed)volley->items[i].key, 0};
        fine = !clears_walls(p, at) || !tg_spatial_hash_is_free(hash, at) || land(p, hash, at);
    }
    return fine;
}

static bool throw_apart(placer *p) {
    tg_spatial_hash hash;
    tg_keyed_list volley = {0};
    const uint32_t first = p->count < LEAST_VOLLEY ? p->count : LEAST_VOLLEY;
    bool fine = enter_others(p, &hash, p->count) && throw_singly(p, &hash, first);
    for (bool pays = p->map && p->placed == first;
         fine && pays && p->count - p->placed > LEAST_VOLLEY;) {
        const uint32_t before = p->placed;
        fine = throw_volley(p, &hash, &volley);
        pays = p->placed - before > (p->count - before) / 16;
    }
    fine = fine && throw_singly(p, &hash, p->count);
    tg_free(volley.items);
    tg_spatial_hash_free(&hash);
    return fine;
}

/* Keeps a fair sample of the sites. */
static void offer_site(placer *p, tg_point site, uint32_t sites) {
    const uint32_t pick = tg_random_below(&p->random, sites);
    if (p->placed < p->count) {
        p->points[p->placed++] = site;
        p->points[p->placed - 1] = p->points[pick];
    }
    if (pick < p->count) {
        p->points[pick] = site;
    }
}

/* Rows of a honeycomb, in levels. */
static bool stand_on_lattice(placer *p, tg_fixed spacing) {
    const tg_fixed rise = (tg_fixed)(((int64_t)spacing * 887 + 1023) / 1024);
    tg_spatial_hash hash;
    const bool fine = enter_others(p, &hash, 0);
    uint32_t sites = 0;
    p->placed = 0;
    for (tg_fixed z = p->area.low.z; z <= p->area.high.z && fine; z += spacing) {
        tg_fixed shift = 0;
        for (tg_fixed y = p->area.low.y; y <= p->area.high.y; y += rise) {
            for (tg_point at = {p->area.low.x + shift, y, z}; at.x <= p->area.high.x;
                 at.x += spacing) {
                if (clears_walls(p, at) && tg_spatial_hash_is_free(&hash, at)) {
                    offer_site(p, at, ++sites);
                }
            }
            shift = spacing / 2 - shift;
        }
    }
    tg_spatial_hash_free(&hash);
    return fine;
}

/* Of the tightest lattice, roughly. */
static double sites_in(tg_box area, tg_fixed radius) {
    const double side = 2.0 * radius;
    return ((area.high.x - area.low.x) / side + 1) * ((area.high.y - area.low.y) / side + 1) *
           ((area.high.z - area.low.z) / side + 1);
}

static bool is_worth_a_lattice(const placer *p) {
    return sites_in(p->area, p->radius) < 64.0 * ((double)p->others->count + p->count) + FEW_SITES;
}

static bool pack(placer *p) {
    for (bool last = false; p->placed < p->count && !last; p->pad /= 2) {
        last = p->pad < p->radius / 32;
        p->pad = last ? 0 : p->pad;
        const uint32_t thrown = p->placed;
        if (is_worth_a_lattice(p) && !stand_on_lattice(p, 2 * (p->radius + p->pad) + 2)) {
            return false;
        }
        /* A lattice can miss a narrow place altogether. */
        p->placed = p->placed ? p->placed : thrown;
    }
    return true;
}

/* False if no body fits anywhere. */
static bool heap_up(placer *p) {
    const tg_box nodes = {p->area.low, {p->area.high.x + 1, p->area.high.y + 1, TG_ONE}};
    for (bool lucky = true; p->placed < p->count; p->placed++) {
        tg_point *at = &p->points[p->placed];
        lucky = lucky && throw_clear_of_walls(p, at);
        if (lucky || (p->map && tg_navmap_nearest(p->map, any_point(p), nodes, p->region, at))) {
            continue;
        }
        if (!p->placed) {
            return false;
        }
        *at = p->points[tg_random_below(&p->random, p->placed)];
    }
    return true;
}

static void inset(tg_fixed *low, tg_fixed *high, tg_fixed by) {
    by = tg_min(by, (*high - *low) / 2);
    *low += by;
    *high = tg_max(*high - tg_max(by, 1), *low);
}

static throng_status choose_area(placer *p, const throng_place *place, throng_error *error) {
    const tg_spawner *spawner = p->spawner;
    const tg_named named = tg_def_find_place(
        spawner->model->def, place->type == THRONG_PLACE_NAME ? place->name : "anywhere");
    p->area = tg_model_bounds(spawner->model);
    if (place->type == THRONG_PLACE_RECT) {
        TG_TRY(tg_world_box(spawner->model->world, place->rect, &p->area, error));
    } else if (place->type == THRONG_PLACE_NAME && named.type == TG_NAMED_ZONE) {
        p->area = spawner->model->world->zones.items[named.index];
    } else if (p->map) {
        p->region = tg_navmap_largest_region(p->map);
    }
    inset(&p->area.low.x, &p->area.high.x, p->radius);
    inset(&p->area.low.y, &p->area.high.y, p->radius);
    inset(&p->area.low.z, &p->area.high.z, p->radius);
    if (spawner->model->dims == 2) {
        p->area.low.z = p->area.high.z = 0;
    }
    return THRONG_OK;
}

static tg_fixed pad_of(const Kind *kind) {
    const int64_t speed = kind->flock_range && !kind->min_step ? kind->step : kind->min_step;
    const int64_t stopping = kind->acceleration ? speed * speed / kind->acceleration / 2 : 0;
    return kind->flags & KIND_FRAGILE
               ? kind->radius / 4 + (tg_fixed)(stopping < MOST_PAD ? stopping : MOST_PAD)
               : 0;
}

/* Whether a large area gets a lattice depends on how many others there are in all. */
tg_box tg_reach_of_place(const tg_spawner *spawner, uint32_t group, const throng_place *place) {
    const tg_model *model = spawner->model;
    const Kind *kind = &tg_archetype_of(model, group)->words;
    placer p = {.spawner = spawner, .radius = kind->radius};
    if (choose_area(&p, place, NULL) != THRONG_OK || sites_in(p.area, p.radius) >= FEW_SITES) {
        return tg_model_bounds(model);
    }
    tg_fixed widest = 0;
    for (uint32_t other = 0; other < model->def->group_count; other++) {
        widest = tg_max(widest, tg_archetype_of(model, other)->words.radius);
    }
    const tg_fixed reach = widest + kind->radius + pad_of(kind);
    return (tg_box){{p.area.low.x - reach, p.area.low.y - reach, p.area.low.z - reach},
                    {p.area.high.x + reach, p.area.high.y + reach, p.area.high.z + reach}};
}

throng_status tg_choose_places(tg_spawner *spawner, uint32_t group, const throng_place *place,
                               const tg_bodies *others, tg_point *points, uint32_t count,
                               throng_error *error) {
    if (tg_place_is_exact(place) || !count) {
        for (uint32_t i = 0; i < count; i++) {
            points[i] = tg_model_point(spawner->model, place->type == THRONG_PLACE_POINT
                                                           ? place->point
                                                           : place->points[i % place->count]);
        }
        return THRONG_OK;
    }
    const tg_archetype *archetype = tg_archetype_of(spawner->model, group);
    placer p = {.spawner = spawner,
                .radius = archetype->words.radius,
                .pad = pad_of(&archetype->words),
                .others = others,
                .random = {tg_mix64((uint64_t)spawner->model->def->seed << 32 | spawner->placings)},
                .points = points,
                .count = count};
    const tg_terrain_planes *terrain =
        tg_terrain_of(&spawner->mirror->terrains, tg_walker_of(group));
    p.clearance = terrain->clearance ? terrain->clearance : spawner->mirror->ground.clearance;
    if (spawner->model->dims == 2 &&
        !(p.map = tg_map_with(spawner->navigator, group, TG_STAMP_NONE))) {
        return TG_FAIL_MEMORY(error, "a map");
    }
    TG_TRY(choose_area(&p, place, error));
    if (!throw_apart(&p) || !pack(&p)) {
        return TG_FAIL_MEMORY(error, "placing NPCs");
    }
    if (!heap_up(&p)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a body of radius %s fits nowhere in this place; give one that is clear of "
                       "walls, or a smaller radius",
                       tg_number(archetype->kind->radius).text);
    }
    spawner->placings++;
    return THRONG_OK;
}
