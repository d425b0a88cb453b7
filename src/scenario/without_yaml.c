/* Takes the place of parse.c in a build without libyaml. */
#include "scenario/node.h"

/* NOLINTNEXTLINE(readability-non-const-parameter) */
throng_status tg_node_parse(char *text, const tg_node_origin *origin, tg_arena *arena,
                            const tg_node **root, throng_error *error) {
    (void)text, (void)arena, (void)root;
    return TG_FAIL(error, THRONG_ERROR_INPUT,
                   "%s: this library was built without its reader of YAML; give the definition as "
                   "structs, or build it with -DTHRONG_YAML=ON",
                   origin->path);
}
