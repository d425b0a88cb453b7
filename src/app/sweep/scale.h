/* A whole scenario with more NPCs, or on a larger map. Each changes a definition that tg_def_copy
 * made. */
#ifndef TG_APP_SWEEP_SCALE_H
#define TG_APP_SWEEP_SCALE_H

#include "base/memory.h"
#include "throng.h"

/* Shares the total among the groups in proportion, and leaves none empty if it can. Spawn events
 * and the capacity grow by the same factor, and the columns of formations by its square root. It
 * refuses to give a list of goals more NPCs than it has points. */
throng_status tg_scale_npcs(throng_sim_def *def, uint32_t total, throng_error *error);

/* Stretches the world and every place to `sides`. With only a first side, that is the longest, and
 * the shape stays; with no third, the depth stays. A generator fills the new size afresh. */
throng_status tg_scale_map(throng_sim_def *def, const uint32_t sides[3], tg_arena *arena,
                           throng_error *error);

#endif
