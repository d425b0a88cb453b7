/* Finding the bodies that stand in a box now. */
#ifndef TG_SIM_SPAWN_SURVEY_H
#define TG_SIM_SPAWN_SURVEY_H

#include "sim/mirror/mirror.h"
#include "sim/spawn/spatial_hash.h"

/* Lists those whose centres are in the box, both ends included, but for the group `without`. It
 * waits for the GPU. Free the list on failure too. */
throng_status tg_survey_bodies(tg_mirror *mirror, tg_box box, int32_t without, tg_bodies *bodies,
                               throng_error *error);

#endif
