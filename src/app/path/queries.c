#include "app/path/queries.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "throng_internal.h"

static throng_status add(tg_path_queries *queries, tg_path_query query, throng_error *error) {
    return TG_PUSH(*queries, query) ? THRONG_OK : TG_FAIL_MEMORY(error, "the queries");
}

/* Whether the text is just `count` numbers, with commas between them. */
static bool scan_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text = tg_scan_number(tg_skip_spaces(text), &numbers[i]);
        if (!text || *(text = tg_skip_spaces(text)) != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        text++;
    }
    return true;
}

static throng_status read_point(const throng_world *world, const char *option, const char *text,
                                throng_vec *point, throng_error *error) {
    const int32_t sides[] = {world->width, world->height, world->depth};
    const size_t count = world->depth ? 3 : 2;
    double numbers[3] = {0};
    if (!scan_numbers(text, numbers, count)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s takes %s, not '%s'", option,
                       world->depth ? "X,Y,Z in a 3D world, such as 4,7.5,2" : "X,Y, such as 4,7.5",
                       text);
    }
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] < 0 || numbers[i] >= sides[i]) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "throng: %s %s is off the map; %c must be at least 0 and under %d",
                           option, text, "xyz"[i], sides[i]);
        }
    }
    *point = (throng_vec){numbers[0], numbers[1], numbers[2]};
    return THRONG_OK;
}

throng_status tg_queries_of_points(const throng_world *world, const char *from, const char *to,
                                   tg_path_queries *queries, throng_error *error) {
    tg_path_query query = {0};
    TG_TRY(read_point(world, "--from", from, &query.from, error));
    TG_TRY(read_point(world, "--to", to, &query.to, error));
    return add(queries, query, error);
}

/* Outside the map is wall, so a stray end is merely blocked. */
static throng_status check_rows(const throng_world *world, const char *path, const tg_scen *scen,
                                throng_error *error) {
    const tg_scen_row *other_size = NULL;
    const tg_scen_row *stray = NULL;
    for (size_t i = 0; i < scen->count; i++) {
        const tg_scen_row *row = &scen->items[i];
        const bool same_size = row->width == world->width && row->height == world->height;
        const bool on_map = tg_world_contains(world, row->from_x, row->from_y) &&
                            tg_world_contains(world, row->to_x, row->to_y);
        if (!same_size && !on_map) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "%s:%zu:1: this row is for a map of %d x %d cells, and is off this one "
                           "of %d x %d; give the map that the file was written for",
                           path, row->line, row->width, row->height, world->width, world->height);
        }
        other_size = other_size || same_size ? other_size : row;
        stray = stray || on_map ? stray : row;
    }
    if (other_size) {
        (void)fprintf(stderr,
                      "%s:%zu:1: warning: this row is for a map of %d x %d cells, but this one "
                      "has %d x %d\n",
                      path, other_size->line, other_size->width, other_size->height, world->width,
                      world->height);
    }
    if (stray) {
        (void)fprintf(stderr,
                      "%s:%zu:1: warning: an end of this row is off the map; such rows are "
                      "blocked\n",
                      path, stray->line);
    }
    return THRONG_OK;
}

static throng_status add_rows(const tg_scen *scen, const char *path, int64_t only_row,
                              tg_path_queries *queries, throng_error *error) {
    if (only_row >= (int64_t)scen->count) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "%s: there is no row %" PRId64 "; it has %zu, which count from 0", path,
                       only_row, scen->count);
    }
    for (size_t i = 0; i < scen->count; i++) {
        const tg_scen_row *row = &scen->items[i];
        const tg_path_query query = {
            i, {row->from_x + 0.5, row->from_y + 0.5, 0}, {row->to_x + 0.5, row->to_y + 0.5, 0}};
        if (only_row < 0 || (size_t)only_row == i) {
            TG_TRY(add(queries, query, error));
        }
    }
    return THRONG_OK;
}

throng_status tg_queries_of_scen(const throng_world *world, const char *path, int64_t only_row,
                                 tg_path_queries *queries, throng_error *error) {
    if (world->depth) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: --scen needs a flat world; in a 3D one give --from and --to");
    }
    tg_scen scen = {0};
    throng_status status = tg_scen_read(path, &scen, error);
    if (status == THRONG_OK) {
        status = check_rows(world, path, &scen, error);
    }
    if (status == THRONG_OK) {
        status = add_rows(&scen, path, only_row, queries, error);
    }
    tg_free(scen.items);
    return status;
}
