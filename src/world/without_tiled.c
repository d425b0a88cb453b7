/* Takes the place of tiled/ in a build without expat and zlib. */
#include "base/error.h"
#include "world/map.h"

throng_status tg_map_parse_tiled(const char *text, const throng_world_def *def,
                                 throng_world **world, throng_error *error) {
    (void)text, (void)world;
    return TG_FAIL(error, THRONG_ERROR_INPUT,
                   "%s: this library was built without its reader of Tiled maps; give the world as "
                   "cells, or build it with -DTHRONG_TILED=ON",
                   def->map);
}
