/* The .scen format of the Moving AI benchmarks: a list of queries on one map. */
#ifndef TG_WORLD_SCEN_H
#define TG_WORLD_SCEN_H

#include "base/memory.h"
#include "throng.h"

#define TG_SCEN_LIMIT ((size_t)256 << 20) /* bytes */

typedef struct tg_scen_row {
    size_t line;           /* of the file, from 1 */
    int32_t width, height; /* of the map that it was written for */
    int32_t from_x, from_y, to_x, to_y;
    double length; /* the shortest, as listed */
} tg_scen_row;

/* Zero is empty; release it with tg_free(scen.items), even after a failure. */
typedef TG_ARRAY(tg_scen_row) tg_scen;

/* Cuts up decoded text. `path` is for messages. */
throng_status tg_scen_parse(char *text, const char *path, tg_scen *scen, throng_error *error);
throng_status tg_scen_read(const char *path, tg_scen *scen, throng_error *error);

#endif
