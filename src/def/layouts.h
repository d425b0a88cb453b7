/* A definition as a program that was built with an earlier header reads it. That program steps
 * through arrays, and copies structs, by the sizes that they had then. */
#ifndef TG_DEF_LAYOUTS_H
#define TG_DEF_LAYOUTS_H

#include "def/def.h"

/* What tg_def_copy makes. */
typedef struct tg_def_layouts {
    throng_sim_def present;
    const throng_sim_def *first; /* of release 0.1.0 */
} tg_def_layouts;

/* A definition that uses what that release lacked stays as it is, so that it loses nothing when it
 * is passed on to throng_sim_create. False without memory. */
bool tg_def_lay_out(tg_def_layouts *layouts, tg_arena *arena);

/* Of a definition that tg_def_copy made, as it was then. */
static inline const throng_sim_def *tg_def_in_first_layout(const throng_sim_def *def) {
    return ((const tg_def_layouts *)def)->first;
}

#endif
