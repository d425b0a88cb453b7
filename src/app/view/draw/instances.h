/* What the GL back end lends in a buffer, made here for the CPU back end. */
#ifndef TG_APP_VIEW_DRAW_INSTANCES_H
#define TG_APP_VIEW_DRAW_INSTANCES_H

#include "base/memory.h"
#include "throng.h"

typedef struct tg_shot {
    uint32_t tick; /* 0 for none */
    uint32_t target;
} tg_shot;

/* The last of each NPC, by id. It may end before the last id. */
typedef TG_ARRAY(tg_shot) tg_shots;

typedef TG_ARRAY(throng_instance) tg_instances;

throng_status tg_instances_fill(tg_instances *instances, throng_sim *sim, const tg_shots *shots,
                                throng_error *error);

/* Puts a variable in place of the health of those that were just filled in. */
throng_status tg_instances_show(tg_instances *instances, throng_sim *sim, const char *variable,
                                throng_error *error);

#endif
