#include "app/output/palette.h"

#include "base/memory.h"

static const tg_colour SERIES[] = {0xff6252ffU, 0x47a8ffffU, 0x62d66fffU, 0xffd24affU, 0xb98affffU,
                                   0xff9d42ffU, 0x45dcd6ffU, 0xff86c8ffU, 0xe8ecf2ffU, 0xb5d84affU};

tg_colour tg_colour_mix(tg_colour from, tg_colour to, double share) {
    tg_colour mixed = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        const double a = from >> shift & 0xff;
        const double b = to >> shift & 0xff;
        mixed |= (tg_colour)(a + (b - a) * share + 0.5) << shift;
    }
    return mixed;
}

tg_colour tg_colour_of_index(uint32_t index) {
    return SERIES[index % TG_COUNT_OF(SERIES)];
}
