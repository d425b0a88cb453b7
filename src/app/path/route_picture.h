/* The picture that `throng path --png` writes. */
#ifndef TG_APP_PATH_ROUTE_PICTURE_H
#define TG_APP_PATH_ROUTE_PICTURE_H

#include "app/path/queries.h"

/* Shows the world from above, what the planner looked at in its last query, and the route. `query`
 * is that query, or NULL if there was none. */
throng_status tg_route_picture_save(const throng_planner *planner, const tg_path_query *query,
                                    const char *path, throng_error *error);

#endif
