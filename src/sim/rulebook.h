/* The definition in the units of the rules, and the tables that the passes read it from. */
#ifndef TG_SIM_RULEBOOK_H
#define TG_SIM_RULEBOOK_H

#include "state/backend.h"

typedef struct tg_kind_words {
    KIND_QUADS(DECLARE_QUAD)
} tg_kind_words;

typedef struct tg_state_words {
    STATE_QUADS(DECLARE_QUAD)
} tg_state_words;

typedef struct tg_layer_words {
    LAYER_QUADS(DECLARE_QUAD)
} tg_layer_words;

/* A group, with its kind. */
typedef struct tg_breed {
    tg_kind_words words;
    const throng_kind_def *kind;
    tg_fixed plan_radius; /* the clearance of its routes */
    bool roams;           /* in some state it steers by no goal */
} tg_breed;

/* Zero is empty. */
typedef struct tg_rulebook {
    tg_breed *breeds;
    tg_state_words *states; /* for each row of the FSM texture */
    TG_ARRAY(tg_layer_words) layers;
    bool stale; /* the back end's tables are behind */
} tg_rulebook;

void tg_rulebook_free(tg_rulebook *rulebook);

/* Compiles the definition and its FSM. */
throng_status tg_rulebook_compile(throng_sim *sim, throng_error *error);

/* Sends the tables, if they are stale. */
throng_status tg_rulebook_send(throng_sim *sim, throng_error *error);

/* breeds.c: one group, but for its layers. */
throng_status tg_breed_compile(throng_sim *sim, uint32_t group, tg_breed *breed,
                               throng_error *error);

/* breeds.c: the level direction at an angle in degrees, in UNIT. It is the same on every machine.
 */
tg_point tg_direction_at(double degrees);

/* layers.c: sorts the groups into layers of bins. False without memory. */
bool tg_layers_choose(throng_sim *sim);

/* layers.c: lays out the table of bins for the slots that there are, and makes room for it. */
throng_status tg_layers_lay_out(throng_sim *sim, throng_error *error);

#endif
