#include "path/flight/sky_index.h"

enum {
    LEAF_SOLIDS = 4
};

/* ---- Building ---- */

static tg_extent bounds_of(const tg_solid *solids, uint32_t count) {
    tg_extent all = tg_extent_grow(solids[0].core, solids[0].rounding);
    for (uint32_t i = 1; i < count; i++) {
        const tg_extent one = tg_extent_grow(solids[i].core, solids[i].rounding);
        for (int axis = 0; axis < 3; axis++) {
            all.low.on[axis] = tg_lesser(all.low.on[axis], one.low.on[axis]);
            all.high.on[axis] = tg_greater(all.high.on[axis], one.high.on[axis]);
        }
    }
    return all;
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

/* Only solids that are alike tie, so ids do not depend on the C library's sort. */
static int compare_along(const tg_solid *a, const tg_solid *b, int axis) {
    int order = compare(a->core.low.on[axis] + a->core.high.on[axis],
                        b->core.low.on[axis] + b->core.high.on[axis]);
    for (int i = 0; i < 3 && !order; i++) {
        order = compare(a->core.low.on[i], b->core.low.on[i]);
        order = order ? order : compare(a->core.high.on[i], b->core.high.on[i]);
    }
    return order ? order : compare(a->rounding, b->rounding);
}

static int by_x(const void *a, const void *b) {
    return compare_along(a, b, 0);
}

static int by_y(const void *a, const void *b) {
    return compare_along(a, b, 1);
}

static int by_z(const void *a, const void *b) {
    return compare_along(a, b, 2);
}

static void build(tg_sky *sky, size_t node, tg_solid *solids, uint32_t count) {
    sky->bounds[node] = bounds_of(solids, count);
    if (count <= LEAF_SOLIDS) {
        return;
    }
    const tg_vec3 size = tg_vec3_between(sky->bounds[node].low, sky->bounds[node].high);
    const bool x_is_longest = size.on[0] >= tg_greater(size.on[1], size.on[2]);
    qsort(solids, count, sizeof *solids,
          x_is_longest               ? by_x
          : size.on[1] >= size.on[2] ? by_y
                                     : by_z);
    build(sky, 2 * node, solids, count / 2);
    build(sky, 2 * node + 1, solids + count / 2, count - count / 2);
}

tg_sky *tg_sky_create(const throng_world *world) {
    tg_sky *sky = tg_allocate(1, sizeof *sky);
    if (!sky) {
        return NULL;
    }
    const size_t count = world->boxes.count + world->circles.count;
    sky->whole.high = (tg_vec3){{world->width, world->height, world->depth}};
    sky->solids = tg_allocate(count, sizeof *sky->solids);
    sky->bounds = tg_allocate(count + 2, sizeof *sky->bounds);
    if (!sky->solids || !sky->bounds) {
        tg_sky_destroy(sky);
        return NULL;
    }
    for (size_t i = 0; i < world->boxes.count; i++) {
        const tg_box box = world->boxes.items[i];
        sky->solids[sky->count++] = (tg_solid){{tg_vec3_of(box.low), tg_vec3_of(box.high)}, 0};
    }
    for (size_t i = 0; i < world->circles.count; i++) {
        const tg_circle sphere = world->circles.items[i];
        const tg_vec3 centre = tg_vec3_of(sphere.centre);
        sky->solids[sky->count++] = (tg_solid){{centre, centre}, tg_from_fixed(sphere.radius)};
    }
    if (count) {
        build(sky, 1, sky->solids, sky->count);
    }
    return sky;
}

void tg_sky_destroy(tg_sky *sky) {
    if (sky) {
        tg_free(sky->solids);
        tg_free(sky->bounds);
        tg_free(sky);
    }
}

/* ---- Searching ---- */

/* A node of the tree, with the part of a view that lies in it. */
typedef struct branch {
    size_t node;
    uint32_t first, count;
    size_t listed_first, listed_count; /* in the view's ids, or ids themselves for a view of all */
} branch;

static branch root_of(const tg_sky_view *view) {
    return (branch){1, 0, view->sky->count, 0, view->all ? view->sky->count : view->count};
}

static uint32_t listed_id(const tg_sky_view *view, const branch *at, size_t index) {
    TG_ASSERT(index < at->listed_count);
    return view->all ? (uint32_t)(at->listed_first + index) : view->ids[at->listed_first + index];
}

static void halve(const tg_sky_view *view, const branch *at, branch halves[2]) {
    const uint32_t half = at->count / 2;
    size_t before = view->all ? half : 0;
    for (size_t end = view->all ? half : at->listed_count; before < end;) {
        const size_t middle = (before + end) / 2;
        if (listed_id(view, at, middle) < at->first + half) {
            before = middle + 1;
        } else {
            end = middle;
        }
    }
    halves[0] = (branch){2 * at->node, at->first, half, at->listed_first, before};
    halves[1] = (branch){2 * at->node + 1, at->first + half, at->count - half,
                         at->listed_first + before, at->listed_count - before};
}

static double segment_gap(const tg_solid *solid, tg_vec3 a, tg_vec3 b) {
    return tg_solid_gap(solid, tg_extent_approach(&solid->core, a, b));
}

static double gap_in(const tg_sky_view *view, const branch *at, tg_vec3 a, tg_vec3 b, double most) {
    if (at->listed_count <= LEAF_SOLIDS) {
        for (size_t i = 0; i < at->listed_count && most > 0; i++) {
            most = tg_lesser(most, segment_gap(&view->sky->solids[listed_id(view, at, i)], a, b));
        }
        return tg_greater(most, 0);
    }
    const tg_solid bounds = {view->sky->bounds[at->node], 0};
    if (segment_gap(&bounds, a, b) >= most) {
        return most;
    }
    branch halves[2];
    halve(view, at, halves);
    return gap_in(view, &halves[1], a, b, gap_in(view, &halves[0], a, b, most));
}

double tg_sky_gap(const tg_sky_view *view, tg_vec3 a, tg_vec3 b, double most) {
    const branch root = root_of(view);
    return gap_in(view, &root, a, b, most);
}

double tg_sky_border_gap(const tg_sky *sky, tg_vec3 point) {
    double gap = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        gap = tg_lesser(gap, tg_lesser(point.on[axis], sky->whole.high.on[axis] - point.on[axis]));
    }
    return gap;
}

typedef struct traversal {
    const tg_sky_view *view;
    const tg_extent *region;
    double reach;
    tg_solid_fn visit;
    void *user;
} traversal;

static bool visit_in(const traversal *t, const branch *at) {
    const tg_sky *sky = t->view->sky;
    if (at->listed_count <= LEAF_SOLIDS) {
        for (size_t i = 0; i < at->listed_count; i++) {
            const uint32_t id = listed_id(t->view, at, i);
            if (tg_solid_least_gap(&sky->solids[id], t->region) <= t->reach &&
                !t->visit(t->user, id)) {
                return false;
            }
        }
        return true;
    }
    const tg_solid bounds = {sky->bounds[at->node], 0};
    if (tg_solid_least_gap(&bounds, t->region) > t->reach) {
        return true;
    }
    branch halves[2];
    halve(t->view, at, halves);
    return visit_in(t, &halves[0]) && visit_in(t, &halves[1]);
}

bool tg_sky_visit(const tg_sky_view *view, const tg_extent *region, double reach, tg_solid_fn visit,
                  void *user) {
    const traversal t = {view, region, reach, visit, user};
    const branch root = root_of(view);
    return visit_in(&t, &root);
}

bool tg_sky_is_clear(const tg_sky *sky, tg_point from, tg_point to, tg_fixed radius) {
    const tg_sky_view all = tg_sky_all(sky);
    const tg_vec3 a = tg_vec3_of(from);
    const tg_vec3 b = tg_vec3_of(to);
    const double needed = tg_from_fixed(tg_max(radius, 1));
    return tg_sky_border_gap(sky, a) >= needed && tg_sky_border_gap(sky, b) >= needed &&
           tg_sky_gap(&all, a, b, needed) >= needed;
}

bool tg_sky_fits(const tg_sky *sky, tg_point at, tg_fixed radius) {
    return tg_sky_is_clear(sky, at, at, radius);
}
