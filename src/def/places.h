/* Checking the points, rects and places of a definition, or of a command to a running simulation.
 */
#ifndef TG_DEF_PLACES_H
#define TG_DEF_PLACES_H

#include "def/members.h"

enum {
    TG_MAX_GOAL_ZONES = 1024 /* an NPC tests each in every tick */
};

typedef struct tg_checker {
    const throng_sim_def *def;
    const throng_world *world; /* NULL while its size is unknown */
    throng_error *error;
} tg_checker;

throng_status tg_check_point(const tg_checker *checker, throng_vec point, const tg_key *key);
throng_status tg_check_points(const tg_checker *checker, const throng_vec *points, uint32_t count,
                              const tg_key *key);
throng_status tg_check_cells(const tg_checker *checker, throng_rect cells, const tg_key *key);
throng_status tg_check_spawn(const tg_checker *checker, const throng_place *place,
                             const tg_key *key);
throng_status tg_check_goal(const tg_checker *checker, const throng_place *place,
                            const tg_key *key);

/* The goal of so many NPCs, who may have a formation. */
throng_status tg_check_shared_goal(const tg_checker *checker, const throng_place *place,
                                   size_t count, const throng_formation_def *formation,
                                   const tg_key *key);

#endif
