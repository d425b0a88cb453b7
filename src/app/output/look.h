/* How an NPC is drawn, in pictures and in the viewer alike. */
#ifndef TG_APP_OUTPUT_LOOK_H
#define TG_APP_OUTPUT_LOOK_H

#include "app/output/palette.h"
#include "throng.h"

/* In the order of textures/sprites.png, and of shaders/view/npc.glsl. */
typedef enum tg_sprite {
    TG_SPRITE_WALKER,
    TG_SPRITE_TANK,
    TG_SPRITE_FLYER,
    TG_SPRITE_BUILDING,
    TG_SPRITE_BALL,
    TG_SPRITE_WRECK,
    TG_SPRITE_TURRET, /* drawn over a tank */
    TG_SPRITE_COUNT
} tg_sprite;

typedef struct tg_look {
    tg_sprite sprite;
    tg_colour body;   /* of its team, or of its group if it has none */
    tg_colour accent; /* of its state */
    bool lobs;        /* its shots fly */
} tg_look;

/* These search the definition: call them for each group and state, not for each NPC. */
const throng_kind_def *tg_kind_of_group(const throng_sim_def *def, uint32_t group);
tg_colour tg_colour_of_group(const throng_sim_def *def, uint32_t group);

/* The weapon in force in a state, but for its values and effects. */
throng_weapon_def tg_weapon_in(const throng_kind_def *kind, uint32_t state);

enum {
    TG_LOOK_STATES = 256
};

typedef struct tg_group_looks {
    tg_look states[TG_LOOK_STATES];
} tg_group_looks;

/* One element for each group, for tg_free(); NULL without memory. */
tg_group_looks *tg_looks_create(const throng_sim_def *def);

#endif
