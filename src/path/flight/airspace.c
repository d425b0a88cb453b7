#include "path/flight/airspace.h"

/* Takes the most central face of the solid's bounds, grown by the clearance, that is in the region,
 * if it is more central than `depth`. */
static void choose_face(const tg_airspace *air, const tg_solid *solid, tg_air_region *region,
                        double *depth) {
    const tg_extent grown = tg_extent_grow(solid->core, solid->rounding + air->open);
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2;
        const double cut = face % 2 ? grown.high.on[axis] : grown.low.on[axis];
        const double inside =
            tg_lesser(cut - region->box.low.on[axis], region->box.high.on[axis] - cut);
        if (inside > *depth) {
            *depth = inside;
            region->axis = axis;
            region->cut = cut;
        }
    }
}

/* Cuts across the axis along which the gap to the solid varies most, so that a region beside the
 * edge of a box stays long. */
static void choose_halving(const tg_airspace *air, const tg_solid *solid, tg_air_region *region) {
    const tg_extent offsets = tg_core_offsets(&solid->core, &region->box);
    const tg_vec3 spread = tg_vec3_between(offsets.low, offsets.high);
    int axis = spread.on[1] > spread.on[0];
    axis = spread.on[2] > spread.on[axis] ? 2 : axis;
    const double low = region->box.low.on[axis];
    const double high = region->box.high.on[axis];
    const double core_low = solid->core.low.on[axis];
    const double core_high = solid->core.high.on[axis];
    region->axis = axis;
    region->coarseness = spread.on[axis] / (solid->rounding + air->open);
    if (low < core_low && core_low < high) {
        region->cut = core_low;
    } else if (low < core_high && core_high < high) {
        region->cut = core_high;
    } else {
        region->cut = (low + high) / 2;
    }
}

static void classify(const tg_airspace *air, tg_air_region *region) {
    const tg_solid *closest = NULL; /* the one that comes closest to covering it */
    double greatest_gap = INFINITY;
    double depth = 0;
    for (uint32_t i = 0; i < region->solid_count; i++) {
        const tg_solid *solid = &air->sky->solids[air->solids.items[region->first_solid + i]];
        const double gap = tg_solid_greatest_gap(solid, &region->box);
        if (gap < greatest_gap) {
            greatest_gap = gap;
            closest = solid;
        }
        choose_face(air, solid, region, &depth);
    }
    region->coarseness = INFINITY;
    if (!closest) {
        region->type = TG_AIR_FREE;
    } else if (greatest_gap < air->open || (depth == 0 && greatest_gap < air->shut)) {
        region->type = TG_AIR_SHUT;
    } else {
        region->type = TG_AIR_MIXED;
        if (depth == 0) {
            choose_halving(air, closest, region);
        }
    }
}

/* Adds a region, with those of a run of listed solids that come too near it. */
static bool add_region(tg_airspace *air, tg_extent box, uint32_t first, uint32_t count, int owed) {
    tg_air_region region = {.box = box, .first_solid = (uint32_t)air->solids.count, .owed = owed};
    if (!TG_RESERVE(air->solids, air->solids.count + count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t id = air->solids.items[first + i];
        if (tg_solid_least_gap(&air->sky->solids[id], &box) < air->open) {
            air->solids.items[region.first_solid + region.solid_count++] = id;
        }
    }
    classify(air, &region);
    air->solids.count += region.type == TG_AIR_MIXED ? region.solid_count : 0;
    return TG_PUSH(air->regions, region);
}

static bool split(tg_airspace *air, uint32_t index) {
    const tg_air_region whole = air->regions.items[index];
    tg_extent halves[2] = {whole.box, whole.box};
    halves[0].high.on[whole.axis] = halves[1].low.on[whole.axis] = whole.cut;
    air->regions.items[index].type = TG_AIR_SPLIT;
    air->regions.items[index].halves = (uint32_t)air->regions.count;
    const int owed = tg_max(whole.owed - 1, 0);
    return add_region(air, halves[0], whole.first_solid, whole.solid_count, owed) &&
           add_region(air, halves[1], whole.first_solid, whole.solid_count, owed);
}

static bool find_in(tg_airspace *air, uint32_t index, const tg_extent *box) {
    const tg_air_region *region = &air->regions.items[index];
    if (region->type == TG_AIR_SHUT || !tg_extents_touch(&region->box, box)) {
        return true;
    }
    if (region->type == TG_AIR_MIXED && (region->owed || region->coarseness > air->grain)) {
        if (!split(air, index)) {
            return false;
        }
        region = &air->regions.items[index];
    }
    if (region->type != TG_AIR_SPLIT) {
        return TG_PUSH(air->found, index);
    }
    const uint32_t halves = region->halves;
    return find_in(air, halves, box) && find_in(air, halves + 1, box);
}

bool tg_airspace_find(tg_airspace *air, tg_extent box) {
    air->found.count = 0;
    return find_in(air, 0, &box);
}

static bool list_solid(void *user, uint32_t id) {
    tg_airspace *air = user;
    return TG_PUSH(air->solids, id);
}

bool tg_airspace_reset(tg_airspace *air, const tg_sky_view *known, double open, double shut) {
    TG_ASSERT(shut > open);
    air->sky = known->sky;
    /* On the grid of fixed point, a cut at this distance from a face is exact. */
    air->open = tg_from_fixed(tg_to_fixed(open));
    air->shut = shut;
    air->grain = 1;
    air->regions.count = 0;
    air->solids.count = 0;
    tg_extent box = air->sky->whole;
    for (int axis = 0; axis < 3; axis++) {
        box.low.on[axis] = tg_lesser(air->open, box.high.on[axis] / 2);
        box.high.on[axis] -= box.low.on[axis];
    }
    return tg_sky_visit(known, &box, air->open, list_solid, air) &&
           add_region(air, box, 0, (uint32_t)air->solids.count, 0);
}

void tg_airspace_free(tg_airspace *air) {
    tg_free(air->regions.items);
    tg_free(air->solids.items);
    tg_free(air->found.items);
}
