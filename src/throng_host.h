/* Rays and checkpoints. */
#ifndef THRONG_HOST_H
#define THRONG_HOST_H

#include "throng.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Rays ------------------------------------------------------------------------------------ */

typedef struct throng_ray {
    throng_vec from, to;
} throng_ray;

/* What stops a ray. */
typedef struct throng_cast_def {
    uint32_t size;
    bool walls;  /* cells, circles and boxes as they are now, and the edge of the world */
    bool bodies; /* but none that the ray starts inside, so a shooter may cast from its centre */
    bool wrecks; /* count as bodies */
    const uint32_t *groups; /* only the bodies of these; NULL for all */
    uint32_t group_count;
} throng_cast_def;

static inline throng_cast_def throng_default_cast(void) {
    THRONG_DEFAULT_DEF(throng_cast_def, def);
    def.walls = def.bodies = true;
    return def;
}

typedef enum throng_ray_hit_type {
    THRONG_RAY_CLEAR = 0,
    THRONG_RAY_WALL = 1,
    THRONG_RAY_NPC = 2
} throng_ray_hit_type;

/* The first thing on a ray. In a tie that is a wall, or else the lowest id. */
typedef struct throng_ray_hit {
    throng_ray_hit_type type;
    uint32_t id;       /* of the NPC */
    double distance;   /* from the ray's start to `point` */
    throng_vec point;  /* the ray's end, if it is clear */
    throng_vec normal; /* of length 1; zero if the ray is clear, or starts in a wall */
} throng_ray_hit;

/* Fills in a hit for each ray, the same on every back end. `def` may be NULL. The first cast at a
 * frame's bodies reads them all, as throng_frame_npcs does. From then on a ray costs only what it
 * passes. */
THRONG_API throng_status throng_frame_cast(throng_frame *frame, const throng_cast_def *def,
                                           const throng_ray *rays, size_t count,
                                           throng_ray_hit *hits, throng_error *error);

/* ---- Checkpoints ----------------------------------------------------------------------------- */

/* A simulation as it once was, in memory, for rolling that same simulation back. Hold as many as
 * you like. A call on one counts as a use of its simulation, but needs no GL context. */
typedef struct throng_checkpoint throng_checkpoint;

/* Copies the simulation, with the commands given so far. It waits for the GPU. */
THRONG_API throng_status throng_sim_checkpoint(throng_sim *sim, throng_checkpoint **checkpoint,
                                               throng_error *error);

/* Goes on from a checkpoint bit for bit: ids, reports yet to be given and delayed frames are all as
 * they were then. It ends what a step does, and the definition if states have been replaced in
 * between. Every checkpoint stays good, this one and later ones too. */
THRONG_API throng_status throng_sim_restore(throng_sim *sim, throng_checkpoint *checkpoint,
                                            throng_error *error);
THRONG_API uint32_t throng_checkpoint_tick(const throng_checkpoint *checkpoint);

/* Before or after its simulation is destroyed. That keeps the memory of up to eight for the next
 * ones, so a ring of checkpoints soon stops allocating. */
THRONG_API void throng_checkpoint_destroy(throng_checkpoint *checkpoint);

#ifdef __cplusplus
}
#endif

#endif
