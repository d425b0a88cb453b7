#include "base/random.h"
#include "sim/mirror/mirror.h"
#include "world/layer.h"
#include "world/shape.h"

_Static_assert(2 + TG_MAX_LAYERS + 2 * TG_WALKERS <= MOST_PLANES, "every terrain has its planes");
_Static_assert(TG_COST_ONE == COST_ONE && TG_COST_NEVER == COST_NEVER,
               "the rules read these costs");

static size_t area_of(const throng_world *world) {
    return tg_world_index(world, 0, world->height);
}

static uint32_t walker_count(const tg_mirror *mirror) {
    return mirror->model->def->group_count + 1;
}

void tg_terrains_walk(tg_walk *walk, tg_terrains *terrains, const throng_world *world) {
    TG_WALK_ARRAY(walk, terrains->defined);
    TG_WALK_ARRAY(walk, terrains->painted);
    for (int i = 0; i < TG_WALKERS; i++) {
        TG_WALK_ITEMS(walk, terrains->of[i].costs, area_of(world));
        TG_WALK_ITEMS(walk, terrains->of[i].clearance, area_of(world));
    }
}

/* ---- Who shares a terrain -------------------------------------------------------------------- */

enum {
    HAS_COSTS = 1,
    HAS_NEVER = 2
};

/* Parts those for whom some paint differs, and notes what each one needs. */
static void part_walkers(const tg_paints *paints, uint32_t count, uint8_t *like, uint8_t *needs) {
    for (size_t i = 0; i < paints->count; i++) {
        const tg_paint *paint = &paints->items[i];
        uint16_t firsts[TG_WALKERS][2] = {{0}};
        for (uint32_t walker = 0; walker < count; walker++) {
            const bool has = tg_set_has(&paint->walkers, walker);
            uint16_t *first = &firsts[like[walker]][has];
            *first = *first ? *first : (uint16_t)(walker + 1);
            like[walker] = (uint8_t)(*first - 1);
            needs[walker] |= has ? HAS_COSTS | (paint->cost == TG_COST_NEVER ? HAS_NEVER : 0) : 0;
        }
    }
}

/* Allocates or frees a plane. Sets `changed` if it did, and gives false without memory. */
static bool fit_plane(uint8_t **plane, bool wanted, size_t area, bool *changed) {
    if (wanted != (*plane != NULL)) {
        tg_free(*plane);
        *plane = wanted ? tg_allocate(area, 1) : NULL;
        *changed = true;
    }
    return !wanted || *plane;
}

/* Sets `changed` if any terrain has come or gone. */
static throng_status lay_out(tg_mirror *mirror, bool *changed, throng_error *error) {
    tg_terrains *terrains = &mirror->terrains;
    const throng_world *world = mirror->model->world;
    uint8_t needs[TG_WALKERS] = {0};
    memset(terrains->like, 0, sizeof terrains->like);
    part_walkers(&terrains->defined, walker_count(mirror), terrains->like, needs);
    part_walkers(&terrains->painted, walker_count(mirror), terrains->like, needs);
    int32_t planes =
        mirror->params.first_layer_plane + (int32_t)world->layer_count + (world->one_way != NULL);
    for (uint32_t walker = 0; walker < walker_count(mirror); walker++) {
        tg_terrain_planes *terrain = &terrains->of[walker];
        const int need = terrains->like[walker] == walker ? needs[walker] : 0;
        if (!fit_plane(&terrain->costs, need & HAS_COSTS, area_of(world), changed) ||
            !fit_plane(&terrain->clearance, need & HAS_NEVER, area_of(world), changed)) {
            return TG_FAIL_MEMORY(error, "costs");
        }
        terrain->plane = terrain->costs ? planes : 0;
        planes += (terrain->costs != NULL) + (terrain->clearance != NULL);
        mirror->params.features |= need ? FEATURE_COSTS | FEATURE_ROUTES | FEATURE_FIELDS : 0;
    }
    mirror->model->stale = true;
    return mirror->backend->calls->reserve_planes(mirror->backend, planes, error);
}

/* ---- Their cells ----------------------------------------------------------------------------- */

/* Within some cells; with `under`, only where there is no paint yet. */
static void apply(const throng_world *world, uint8_t *costs, tg_cells within, const tg_paint *paint,
                  bool under) {
    for (int32_t y = tg_max(within.y0, paint->cells.y0); y < tg_min(within.y1, paint->cells.y1);
         y++) {
        uint8_t *row = &costs[tg_world_index(world, 0, y)];
        for (int32_t x = tg_max(within.x0, paint->cells.x0); x < tg_min(within.x1, paint->cells.x1);
             x++) {
            row[x] = under && row[x] ? row[x] : (uint8_t)paint->cost;
        }
    }
}

static void apply_all(const throng_world *world, uint8_t *costs, tg_cells within,
                      const tg_paints *paints, uint32_t walker, bool under) {
    for (size_t i = 0; i < paints->count; i++) {
        if (tg_set_has(&paints->items[i].walkers, walker)) {
            apply(world, costs, within, &paints->items[i], under);
        }
    }
}

static void repaint(tg_mirror *mirror, uint32_t walker, tg_cells cells) {
    const throng_world *world = mirror->model->world;
    const tg_terrains *terrains = &mirror->terrains;
    const tg_terrain_planes *terrain = &terrains->of[walker];
    apply(world, terrain->costs, cells, &(tg_paint){.cells = cells}, false);
    apply_all(world, terrain->costs, cells, &terrains->painted, walker, false);
    apply_all(world, terrain->costs, cells, &terrains->defined, walker, true);
    apply(world, terrain->costs, cells, &(tg_paint){.cells = cells, .cost = TG_COST_ONE}, true);
    mirror->backend->calls->write_world(mirror->backend, terrain->plane, cells, terrain->costs);
}

void tg_terrains_follow_walls(tg_mirror *mirror, tg_cells changed) {
    for (uint32_t walker = 0; walker < walker_count(mirror); walker++) {
        const tg_terrain_planes *terrain = &mirror->terrains.of[walker];
        if (terrain->clearance) {
            tg_clearance_refresh(mirror, terrain->plane + 1, terrain->clearance, terrain->costs,
                                 changed);
        }
    }
}

void tg_terrains_send(tg_mirror *mirror) {
    tg_backend *backend = mirror->backend;
    const tg_cells all = tg_world_all(mirror->model->world);
    for (uint32_t walker = 0; walker < walker_count(mirror); walker++) {
        const tg_terrain_planes *terrain = &mirror->terrains.of[walker];
        if (terrain->costs) {
            backend->calls->write_world(backend, terrain->plane, all, terrain->costs);
        }
        if (terrain->clearance) {
            backend->calls->write_world(backend, terrain->plane + 1, all, terrain->clearance);
        }
    }
}

static uint64_t hash_of(const tg_paints *paints) {
    uint64_t hash = 0;
    for (size_t i = 0; i < paints->count; i++) {
        uint32_t words[sizeof(tg_paint) / sizeof(uint32_t)];
        memcpy(words, &paints->items[i], sizeof words);
        for (size_t word = 0; word < TG_COUNT_OF(words); word++) {
            hash = tg_mix64(hash + 1 + words[word]);
        }
    }
    return hash;
}

throng_status tg_terrains_refresh(tg_mirror *mirror, tg_cells changed, throng_error *error) {
    tg_terrains *terrains = &mirror->terrains;
    bool anew = false;
    TG_TRY(lay_out(mirror, &anew, error));
    changed = anew ? tg_world_all(mirror->model->world) : changed;
    for (uint32_t walker = 0; walker < walker_count(mirror); walker++) {
        if (terrains->of[walker].costs) {
            repaint(mirror, walker, changed);
        }
    }
    tg_terrains_follow_walls(mirror, changed);
    if (anew) {
        tg_ground_send(mirror);
    }
    mirror->ground.hash -= terrains->hash;
    terrains->hash = hash_of(&terrains->painted);
    mirror->ground.hash += terrains->hash;
    return THRONG_OK;
}

/* ---- Paints ---------------------------------------------------------------------------------- */

static bool hides(const tg_paint *over, const tg_paint *under) {
    bool all = over->cells.x0 <= under->cells.x0 && over->cells.y0 <= under->cells.y0 &&
               over->cells.x1 >= under->cells.x1 && over->cells.y1 >= under->cells.y1;
    for (size_t i = 0; i < TG_COUNT_OF(over->walkers.words); i++) {
        all = all && !(under->walkers.words[i] & ~over->walkers.words[i]);
    }
    return all;
}

/* A gate that opens and shuts keeps one place in the list. */
throng_status tg_terrains_paint(tg_mirror *mirror, tg_paint paint, throng_error *error) {
    tg_paints *painted = &mirror->terrains.painted;
    if (!TG_RESERVE(*painted, painted->count + 1)) {
        return TG_FAIL_MEMORY(error, "costs");
    }
    size_t kept = 0;
    for (size_t i = 0; i < painted->count; i++) {
        if (!hides(&paint, &painted->items[i])) {
            painted->items[kept++] = painted->items[i];
        }
    }
    painted->items[kept] = paint;
    painted->count = kept + 1;
    return tg_terrains_refresh(mirror, paint.cells, error);
}

/* One paint for each cost that the zone has for some walker. False without memory. */
static bool define_zone(tg_mirror *mirror, uint32_t zone) {
    const tg_model *model = mirror->model;
    tg_paints *defined = &mirror->terrains.defined;
    const size_t first = defined->count;
    for (uint32_t walker = 0; walker < walker_count(mirror); walker++) {
        uint8_t cost = TG_COST_ONE;
        (void)tg_cost_units(tg_zone_cost(model->def, zone, walker), 0, &cost, NULL);
        if (cost == TG_COST_ONE) {
            continue;
        }
        size_t at = first;
        while (at < defined->count && defined->items[at].cost != cost) {
            at++;
        }
        const tg_paint paint = {.cells = tg_box_cells(model->world->zones.items[zone]),
                                .cost = cost};
        if (at == defined->count && !TG_PUSH(*defined, paint)) {
            return false;
        }
        tg_set_add(&defined->items[at].walkers, walker);
    }
    return true;
}

static int compare_paints(const void *first, const void *second) {
    return (int)((const tg_paint *)second)->cost - (int)((const tg_paint *)first)->cost;
}

throng_status tg_terrains_build(tg_mirror *mirror, throng_error *error) {
    tg_paints *defined = &mirror->terrains.defined;
    for (uint32_t zone = 0; zone < mirror->model->world->zones.count; zone++) {
        if (!define_zone(mirror, zone)) {
            return TG_FAIL_MEMORY(error, "costs");
        }
    }
    if (!defined->count) {
        tg_ground_send(mirror);
        return THRONG_OK;
    }
    qsort(defined->items, defined->count, sizeof *defined->items, compare_paints);
    return tg_terrains_refresh(mirror, tg_world_all(mirror->model->world), error);
}
