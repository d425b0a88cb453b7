/* Casting rays at boxes, balls and the cells of a flat world. It is all in doubles, by operations
 * that IEEE 754 fixes, so the answers are the same on every machine. */
#ifndef TG_WORLD_RAY_H
#define TG_WORLD_RAY_H

#include "base/sort.h"
#include "world/world.h"

/* The points from + t * way, for t from 0 to 1. In a flat world the third of each is 0. */
typedef struct tg_ray {
    double from[3], way[3];
} tg_ray;

/* The nearest thing met so far. Until one is found, `t` is how far to look. */
typedef struct tg_ray_hit {
    bool found;
    double t;
    double normal[3]; /* 0 for a ray that starts inside */
    uint32_t name;
} tg_ray_hit;

#define TG_NO_HIT ((tg_ray_hit){.t = 1})

/* A box or, if it has a radius, the ball that fills that box. */
typedef struct tg_ray_target {
    tg_box box;
    tg_fixed radius;
    uint32_t name; /* of two that are as near, the lower is met */
} tg_ray_target;

/* A leaf has `count` targets from `first` on. Any other has its children next, and at `first`. */
typedef struct tg_ray_node {
    tg_box box;
    uint32_t first, count;
} tg_ray_node;

/* A hierarchy of bounding boxes. Zero is empty. */
typedef struct tg_ray_tree {
    TG_ARRAY(tg_ray_target) targets;
    tg_keyed_list order; /* of the targets, along a Z curve */
    TG_ARRAY(tg_ray_node) nodes;
} tg_ray_tree;

static inline tg_ray_target tg_ray_ball(tg_circle ball, uint32_t name) {
    const tg_point at = ball.centre;
    const tg_fixed r = tg_max(ball.radius, 1);
    return (tg_ray_target){
        {{at.x - r, at.y - r, at.z - r}, {at.x + r, at.y + r, at.z + r}}, r, name};
}

/* Follows any change of the targets, at a cost that follows their number. False without memory. */
bool tg_ray_tree_build(tg_ray_tree *tree);
void tg_ray_tree_free(tg_ray_tree *tree);

/* Whether a target is in the way. `inside` says that the ray starts in it. */
typedef bool tg_ray_filter(uint32_t name, bool inside, const void *context);

/* `stops` may be NULL, for all. */
void tg_ray_tree_cast(const tg_ray_tree *tree, const tg_ray *ray, tg_ray_filter *stops,
                      const void *context, tg_ray_hit *hit);

/* Makes the tree of a world's circles and boxes. False without memory. */
bool tg_ray_tree_of_shapes(tg_ray_tree *tree, const throng_world *world);

/* Casts at those, at its wall cells, and at its edges. */
void tg_world_cast(const throng_world *world, const tg_ray_tree *shapes, const tg_ray *ray,
                   tg_ray_hit *hit);

#endif
