/* What `throng path` is asked: one pair of points, or the rows of a .scen file. */
#ifndef TG_APP_PATH_QUERIES_H
#define TG_APP_PATH_QUERIES_H

#include "base/memory.h"
#include "throng.h"

typedef struct tg_path_query {
    size_t row;
    throng_vec from, to;
} tg_path_query;

/* Zero is empty; release it with tg_free(queries.items), even after a failure. */
typedef TG_ARRAY(tg_path_query) tg_path_queries;

/* From the texts of --from and --to. A point off the map is an error. */
throng_status tg_queries_of_points(const throng_world *world, const char *from, const char *to,
                                   tg_path_queries *queries, throng_error *error);

/* `only_row` is negative for all of them. Warns of rows that do not suit the world, and refuses a
 * file that is clearly for another. */
throng_status tg_queries_of_scen(const throng_world *world, const char *path, int64_t only_row,
                                 tg_path_queries *queries, throng_error *error);

#endif
