/* The colours that pictures and the viewer share. */
#ifndef TG_APP_OUTPUT_PALETTE_H
#define TG_APP_OUTPUT_PALETTE_H

#include <stdint.h>

/* 0xRRGGBBAA. */
typedef uint32_t tg_colour;

#define TG_COLOUR_OUTSIDE 0x0b0e13ffU
#define TG_COLOUR_FLOOR 0x1a2029ffU
#define TG_COLOUR_WALL 0x465264ffU
#define TG_COLOUR_CIRCLE 0x4c6b5effU
#define TG_COLOUR_ZONE 0x59d9a8ffU
#define TG_COLOUR_COSTLY 0x6b5433ffU
#define TG_COLOUR_NEVER 0x1c4f8cffU
#define TG_COLOUR_GATE 0xd1a032ffU
#define TG_COLOUR_ONE_WAY 0x7fd4e6ffU
#define TG_COLOUR_LINK 0xd98cffffU
#define TG_COLOUR_ORDER 0x9dffb0ffU
#define TG_COLOUR_WRECK 0x77716cffU
#define TG_COLOUR_ROUTE 0xffd75effU
#define TG_COLOUR_TEXT 0xe6ebf2ffU

static inline tg_colour tg_with_alpha(tg_colour colour, uint8_t alpha) {
    return (colour & ~0xffU) | alpha;
}

typedef struct tg_rgba {
    float rgba[4]; /* 0 to 1 */
} tg_rgba;

static inline tg_rgba tg_colour_rgba(tg_colour colour) {
    return (tg_rgba){{(float)(colour >> 24) / 255, (float)(colour >> 16 & 0xff) / 255,
                      (float)(colour >> 8 & 0xff) / 255, (float)(colour & 0xff) / 255}};
}

/* `share` of the way from one colour to the other. */
tg_colour tg_colour_mix(tg_colour from, tg_colour to, double share);

/* Distinct colours, which repeat after ten. The first two are red and blue. */
tg_colour tg_colour_of_index(uint32_t index);

#endif
