#include "world/ray.h"

#include "base/assert.h"

enum {
    LEAF_TARGETS = 4,
    KEY_BITS = 30,
    MOST_DEPTH = 64 /* a level takes a bit of the keys, or else halves the targets */
};

static uint32_t z_key(tg_point at, int32_t dims, int32_t shift) {
    const uint32_t along[] = {(uint32_t)at.x >> shift, (uint32_t)at.y >> shift,
                              (uint32_t)at.z >> shift};
    uint32_t key = 0;
    for (int32_t axis = 0; axis < dims; axis++) {
        uint32_t bits = along[axis];
        if (dims == 2) {
            bits = (bits | bits << 8) & 0x00ff00ffU;
            bits = (bits | bits << 4) & 0x0f0f0f0fU;
            bits = (bits | bits << 2) & 0x33333333U;
            bits = (bits | bits << 1) & 0x55555555U;
        } else {
            bits = (bits | bits << 16) & 0x030000ffU;
            bits = (bits | bits << 8) & 0x0300f00fU;
            bits = (bits | bits << 4) & 0x030c30c3U;
            bits = (bits | bits << 2) & 0x09249249U;
        }
        key |= bits << axis;
    }
    return key;
}

static tg_box joined(tg_box a, tg_box b) {
    return (tg_box){
        {tg_min(a.low.x, b.low.x), tg_min(a.low.y, b.low.y), tg_min(a.low.z, b.low.z)},
        {tg_max(a.high.x, b.high.x), tg_max(a.high.y, b.high.y), tg_max(a.high.z, b.high.z)}};
}

static tg_point middle_of(tg_box box) {
    return (tg_point){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2,
                      (box.low.z + box.high.z) / 2};
}

static void key_targets(tg_ray_tree *tree) {
    const tg_point first = middle_of(tree->targets.items[0].box);
    tg_box span = {first, first};
    for (size_t i = 0; i < tree->targets.count; i++) {
        const tg_point at = middle_of(tree->targets.items[i].box);
        span = joined(span, (tg_box){at, at});
    }
    const int32_t dims = span.high.z > span.low.z ? 3 : 2;
    const int32_t widest = tg_max(tg_max(span.high.x - span.low.x, span.high.y - span.low.y),
                                  span.high.z - span.low.z);
    int32_t shift = 0;
    while (widest >> shift >> (KEY_BITS / dims)) {
        shift++;
    }
    for (uint32_t i = 0; i < tree->targets.count; i++) {
        const tg_point at = middle_of(tree->targets.items[i].box);
        const tg_point offset = {at.x - span.low.x, at.y - span.low.y, at.z - span.low.z};
        tree->order.items[i] = (tg_keyed){z_key(offset, dims, shift), i};
    }
    tree->order.count = tree->targets.count;
}

/* Where the highest bit that differs among these keys turns to 1. */
static uint32_t split_of(const tg_keyed *order, uint32_t first, uint32_t end) {
    const uint32_t lowest = order[first].key;
    const uint32_t highest = order[end - 1].key;
    if (lowest == highest) {
        return first + (end - first) / 2;
    }
    for (end--; end - first > 1;) {
        const uint32_t middle = first + (end - first) / 2;
        if ((order[middle].key ^ lowest) < (order[middle].key ^ highest)) {
            first = middle;
        } else {
            end = middle;
        }
    }
    return end;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most MOST_DEPTH deep */
static bool add_nodes(tg_ray_tree *tree, uint32_t first, uint32_t end) {
    const tg_keyed *order = tree->order.items;
    const size_t own = tree->nodes.count;
    tg_ray_node node = {tree->targets.items[order[first].value].box, first, end - first};
    if (node.count <= LEAF_TARGETS) {
        for (uint32_t i = first + 1; i < end; i++) {
            node.box = joined(node.box, tree->targets.items[order[i].value].box);
        }
        return TG_PUSH(tree->nodes, node);
    }
    const uint32_t split = split_of(order, first, end);
    if (!TG_PUSH(tree->nodes, node) || !add_nodes(tree, first, split)) {
        return false;
    }
    const uint32_t second = (uint32_t)tree->nodes.count;
    if (!add_nodes(tree, split, end)) {
        return false;
    }
    tg_ray_node *nodes = tree->nodes.items;
    nodes[own] = (tg_ray_node){joined(nodes[own + 1].box, nodes[second].box), second, 0};
    return true;
}

bool tg_ray_tree_build(tg_ray_tree *tree) {
    tree->nodes.count = 0;
    if (!tree->targets.count) {
        return true;
    }
    if (!TG_RESERVE(tree->order, tree->targets.count)) {
        return false;
    }
    key_targets(tree);
    return tg_sort_keyed(&tree->order) && add_nodes(tree, 0, (uint32_t)tree->targets.count);
}

void tg_ray_tree_free(tg_ray_tree *tree) {
    tg_free(tree->targets.items);
    tg_free(tree->order.items);
    tg_free(tree->nodes.items);
}

/* The stretch of a ray's line that is in a box, and the axes of the faces at its ends. */
typedef struct ray_span {
    double in, out;
    int in_axis, out_axis;
} ray_span;

static ray_span through_box(const tg_ray *ray, tg_box box, tg_fixed margin) {
    const tg_fixed low[] = {box.low.x, box.low.y, box.low.z};
    const tg_fixed high[] = {box.high.x, box.high.y, box.high.z};
    ray_span found = {-INFINITY, INFINITY, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const double below = tg_from_fixed(low[axis] - margin) - ray->from[axis];
        const double above = tg_from_fixed(high[axis] + margin) - ray->from[axis];
        if (ray->way[axis] == 0) {
            found.out = below > 0 || above < 0 ? -INFINITY : found.out;
            continue;
        }
        const double in = (ray->way[axis] > 0 ? below : above) / ray->way[axis];
        const double out = (ray->way[axis] > 0 ? above : below) / ray->way[axis];
        found.in_axis = in > found.in ? axis : found.in_axis;
        found.out_axis = out < found.out ? axis : found.out_axis;
        found.in = tg_greater(found.in, in);
        found.out = tg_lesser(found.out, out);
    }
    return found;
}

static tg_ray_hit hit_on_face(const tg_ray *ray, double t, int axis) {
    tg_ray_hit hit = {.found = true, .t = t};
    hit.normal[axis] = ray->way[axis] > 0 ? -1 : 1;
    return hit;
}

static tg_ray_hit hit_on_box(const tg_ray *ray, tg_box box, bool *inside) {
    const ray_span within = through_box(ray, box, 0);
    *inside = within.in < 0;
    if (within.in > within.out || within.out <= 0) {
        return TG_NO_HIT;
    }
    return *inside ? (tg_ray_hit){.found = true} : hit_on_face(ray, within.in, within.in_axis);
}

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* By the point nearest the centre, which keeps its digits when the ball is small and far. */
static tg_ray_hit hit_on_ball(const tg_ray *ray, const tg_ray_target *ball, bool *inside) {
    const tg_point centre = middle_of(ball->box);
    const double radius = tg_from_fixed(ball->radius);
    const double start[] = {ray->from[0] - tg_from_fixed(centre.x),
                            ray->from[1] - tg_from_fixed(centre.y),
                            ray->from[2] - tg_from_fixed(centre.z)};
    *inside = dot(start, start) < radius * radius;
    const double square = dot(ray->way, ray->way);
    if (*inside || square == 0 || dot(start, ray->way) >= 0) {
        return *inside ? (tg_ray_hit){.found = true} : TG_NO_HIT;
    }
    const double nearest = -dot(start, ray->way) / square;
    const double aside[] = {start[0] + nearest * ray->way[0], start[1] + nearest * ray->way[1],
                            start[2] + nearest * ray->way[2]};
    const double depth = radius * radius - dot(aside, aside);
    if (depth < 0) {
        return TG_NO_HIT;
    }
    tg_ray_hit hit = {.found = true, .t = tg_greater(nearest - sqrt(depth / square), 0)};
    for (int axis = 0; axis < 3; axis++) {
        hit.normal[axis] = (start[axis] + hit.t * ray->way[axis]) / radius;
    }
    return hit;
}

static void cast_at_leaf(const tg_ray_tree *tree, const tg_ray_node *leaf, const tg_ray *ray,
                         tg_ray_filter *stops, const void *context, tg_ray_hit *hit) {
    for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++) {
        const tg_ray_target *target = &tree->targets.items[tree->order.items[i].value];
        bool inside;
        tg_ray_hit met = target->radius ? hit_on_ball(ray, target, &inside)
                                        : hit_on_box(ray, target->box, &inside);
        met.name = target->name;
        const bool wins =
            met.t < hit->t || (met.t == hit->t && (!hit->found || met.name < hit->name));
        if (met.found && wins && (!stops || stops(target->name, inside, context))) {
            *hit = met;
        }
    }
}

typedef struct visit {
    uint32_t node;
    double t; /* at which the ray enters its box; infinite if it does not */
} visit;

/* The margin keeps rounding from hiding a target that the ray grazes. */
static visit visit_of(const tg_ray_tree *tree, const tg_ray *ray, uint32_t node) {
    const ray_span within = through_box(ray, tree->nodes.items[node].box, 1);
    return (visit){node, within.in <= within.out && within.out >= 0 ? within.in : INFINITY};
}

void tg_ray_tree_cast(const tg_ray_tree *tree, const tg_ray *ray, tg_ray_filter *stops,
                      const void *context, tg_ray_hit *hit) {
    visit stack[MOST_DEPTH];
    size_t count = 0;
    if (tree->nodes.count) {
        stack[count++] = visit_of(tree, ray, 0);
    }
    while (count) {
        const visit next = stack[--count];
        const tg_ray_node *node = &tree->nodes.items[next.node];
        if (next.t > hit->t) {
            continue;
        }
        if (node->count) {
            cast_at_leaf(tree, node, ray, stops, context, hit);
            continue;
        }
        const visit first = visit_of(tree, ray, next.node + 1);
        const visit second = visit_of(tree, ray, node->first);
        TG_ASSERT(count + 2 <= MOST_DEPTH);
        stack[count++] = first.t <= second.t ? second : first;
        stack[count++] = first.t <= second.t ? first : second;
    }
}

bool tg_ray_tree_of_shapes(tg_ray_tree *tree, const throng_world *world) {
    if (!TG_RESERVE(tree->targets, world->circles.count + world->boxes.count)) {
        return false;
    }
    uint32_t count = 0;
    for (size_t i = 0; i < world->circles.count; i++, count++) {
        tree->targets.items[count] = tg_ray_ball(world->circles.items[i], count);
    }
    for (size_t i = 0; i < world->boxes.count; i++, count++) {
        tree->targets.items[count] = (tg_ray_target){world->boxes.items[i], 0, count};
    }
    tree->targets.count = count;
    return tg_ray_tree_build(tree);
}

/* Through a corner it takes one side first, so it never slips between two walls that meet there. */
static tg_ray_hit hit_on_cells(const throng_world *world, const tg_ray *ray, double most) {
    int32_t cell[2];
    int32_t step[2];
    double next[2];
    for (int axis = 0; axis < 2; axis++) {
        const double way = ray->way[axis];
        cell[axis] = (int32_t)(way < 0 ? ceil(ray->from[axis]) - 1 : floor(ray->from[axis]));
        step[axis] = way < 0 ? -1 : 1;
        next[axis] = way == 0 ? INFINITY : (cell[axis] + (way > 0) - ray->from[axis]) / way;
    }
    tg_ray_hit hit = {.found = true};
    while (!(tg_world_cell(world, cell[0], cell[1]) & TG_CELL_WALL)) {
        const int axis = next[1] < next[0];
        if (next[axis] > most) {
            return TG_NO_HIT;
        }
        hit = hit_on_face(ray, next[axis], axis);
        cell[axis] += step[axis];
        next[axis] = (cell[axis] + (step[axis] > 0) - ray->from[axis]) / ray->way[axis];
    }
    return hit;
}

static tg_ray_hit hit_on_edge(const throng_world *world, const tg_ray *ray) {
    const tg_box all = {{0},
                        {world->width * TG_ONE, world->height * TG_ONE, world->depth * TG_ONE}};
    const ray_span within = through_box(ray, all, 0);
    if (within.in > 0 || within.out < 0) {
        return (tg_ray_hit){.found = true};
    }
    return hit_on_face(ray, within.out, within.out_axis);
}

void tg_world_cast(const throng_world *world, const tg_ray_tree *shapes, const tg_ray *ray,
                   tg_ray_hit *hit) {
    tg_ray_tree_cast(shapes, ray, NULL, NULL, hit);
    tg_ray_hit wall = hit_on_edge(world, ray);
    if (world->cells && wall.t > 0) {
        wall = hit_on_cells(world, ray, hit->t);
    }
    *hit = wall.found && wall.t <= hit->t ? wall : *hit;
}
