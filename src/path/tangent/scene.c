#include "path/tangent/scene.h"

/* Walls are this thick even to a point, which so never slips between two that touch. */
#define WALL_SKIN 1e-6

enum {
    /* Faces are cut up because an obstacle hides only what lies beyond its far end. */
    LONGEST_FACE = 4
};

static bool is_blocked(const throng_world *world, int32_t x, int32_t y) {
    return tg_world_cell(world, x, y) != 0;
}

/* Which side of a unit edge is blocked: 1, -1, or 0 for both or neither. The edge runs from
 * (x, y) by (dx, dy). */
static int face_side(const throng_world *world, int32_t x, int32_t y, int32_t dx, int32_t dy) {
    return is_blocked(world, x, y) - is_blocked(world, x - dy, y - dx);
}

/* Adds the piece of face that starts at a corner of cells, if one does. */
static bool add_face(tg_scene *scene, int32_t x, int32_t y, int32_t dx, int32_t dy, double skin) {
    const throng_world *world = scene->world;
    const int side = face_side(world, x, y, dx, dy);
    const int32_t room = LONGEST_FACE - (x * dx + y * dy) % LONGEST_FACE;
    if (!side || (room < LONGEST_FACE && side == face_side(world, x - dx, y - dy, dx, dy))) {
        return true;
    }
    int32_t length = 1;
    while (length < room && side == face_side(world, x + dx * length, y + dy * length, dx, dy)) {
        length++;
    }
    const tg_obstacle face = {{x, y}, {x + dx * length, y + dy * length}, skin, .is_face = true};
    return TG_PUSH(scene->obstacles, face);
}

/* `blocked` has a bit for each of the four cells around (x, y): up left, down left, up right and
 * down right. */
static bool add_outline(tg_scene *scene, int32_t x, int32_t y, unsigned blocked) {
    const double skin = tg_greater(tg_from_fixed(scene->radius), WALL_SKIN);
    const tg_obstacle corner = {{x, y},
                                {x, y},
                                skin,
                                .facing_x = (int8_t)(blocked & 3 ? 1 : -1),
                                .facing_y = (int8_t)(blocked & 5 ? 1 : -1)};
    const bool is_convex = !(blocked & (blocked - 1));
    return add_face(scene, x, y, 1, 0, skin) && add_face(scene, x, y, 0, 1, skin) &&
           (!is_convex || TG_PUSH(scene->obstacles, corner));
}

static bool add_walls(tg_scene *scene) {
    const throng_world *world = scene->world;
    for (int32_t y = 0; y <= world->height; y++) {
        unsigned blocked = 15;
        for (int32_t x = 0; x <= world->width; x++) {
            blocked = blocked >> 2 | (unsigned)is_blocked(world, x, y - 1) << 2 |
                      (unsigned)is_blocked(world, x, y) << 3;
            if (blocked && blocked != 15 && !add_outline(scene, x, y, blocked)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_circles(tg_scene *scene) {
    for (size_t i = 0; i < scene->world->circles.count; i++) {
        const tg_circle *circle = &scene->world->circles.items[i];
        const tg_obstacle grown = {.low = tg_xy_of(circle->centre),
                                   .high = tg_xy_of(circle->centre),
                                   .radius =
                                       tg_from_fixed((int64_t)circle->radius + scene->radius)};
        if (grown.radius > 0 && !TG_PUSH(scene->obstacles, grown)) {
            return false;
        }
    }
    return true;
}

static int32_t bin_of(const tg_scene *scene, double position, int32_t count) {
    return (int32_t)tg_greater(0, tg_lesser(position / scene->bin_side, count - 1));
}

tg_cells tg_scene_bins(const tg_scene *scene, tg_xy low, tg_xy high, double margin) {
    return (tg_cells){bin_of(scene, low.x - margin, scene->columns),
                      bin_of(scene, low.y - margin, scene->rows),
                      bin_of(scene, high.x + margin, scene->columns) + 1,
                      bin_of(scene, high.y + margin, scene->rows) + 1};
}

/* About two obstacles to a bin, and no more than a few bins to an obstacle. */
static void size_bins(tg_scene *scene) {
    const double width = scene->world->width;
    const double height = scene->world->height;
    double area = 2 * width * height;
    for (size_t i = 0; i < scene->obstacles.count; i++) {
        const double side = 2 * scene->obstacles.items[i].radius;
        area += tg_lesser(side, width) * tg_lesser(side, height);
    }
    scene->bin_side = sqrt(area / tg_greater((double)scene->obstacles.count, 1));
    scene->columns = (int32_t)(width / scene->bin_side) + 1;
    scene->rows = (int32_t)(height / scene->bin_side) + 1;
}

/* Counts each obstacle in its bins, or places it there and counts it down again. */
static void visit_bins(tg_scene *scene, bool place) {
    for (uint32_t i = 0; i < scene->obstacles.count; i++) {
        const tg_obstacle *o = &scene->obstacles.items[i];
        const tg_cells bins = tg_scene_bins(scene, o->low, o->high, o->radius + WALL_SKIN);
        for (int32_t row = bins.y0; row < bins.y1; row++) {
            uint32_t *starts = &scene->bin_starts.items[(ptrdiff_t)row * scene->columns];
            for (int32_t column = bins.x0; column < bins.x1; column++) {
                if (place) {
                    scene->binned.items[--starts[column]] = i;
                } else {
                    starts[column]++;
                }
            }
        }
    }
}

static bool fill_bins(tg_scene *scene) {
    size_bins(scene);
    const size_t count = (size_t)scene->columns * (size_t)scene->rows + 1;
    if (!TG_RESERVE(scene->bin_starts, count)) {
        return false;
    }
    memset(scene->bin_starts.items, 0, count * sizeof(uint32_t));
    visit_bins(scene, false);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += scene->bin_starts.items[i];
        scene->bin_starts.items[i] = (uint32_t)total;
    }
    if (total >= UINT32_MAX || !TG_RESERVE(scene->binned, (size_t)total + 1)) {
        return false;
    }
    visit_bins(scene, true);
    return true;
}

bool tg_scene_build(tg_scene *scene, const throng_world *world, tg_fixed radius) {
    scene->world = world;
    scene->revision = world->revision;
    scene->radius = radius;
    scene->obstacles.count = 0;
    const bool ok =
        add_walls(scene) && add_circles(scene) && fill_bins(scene) && tg_scene_find_clusters(scene);
    scene->world = ok ? world : NULL;
    return ok;
}

void tg_scene_free(tg_scene *scene) {
    tg_free(scene->obstacles.items);
    tg_free(scene->bin_starts.items);
    tg_free(scene->binned.items);
    tg_free(scene->overlaps.items);
    tg_free(scene->sets.items);
}

static double square_to_line(tg_xy point, tg_xy from, tg_xy line) {
    const tg_xy offset = tg_xy_minus(point, from);
    const double along = tg_xy_dot(offset, line);
    const double share = along > 0 ? tg_lesser(along / tg_xy_square(line), 1) : 0;
    return tg_xy_square(tg_xy_step(offset, line, -share));
}

static bool straddles(tg_xy from, tg_xy line, tg_xy a, tg_xy b) {
    return tg_xy_cross(line, tg_xy_minus(a, from)) * tg_xy_cross(line, tg_xy_minus(b, from)) < 0;
}

static bool line_hits(const tg_obstacle *o, tg_xy from, tg_xy to) {
    const tg_xy line = tg_xy_minus(to, from);
    const double limit = (o->radius - TG_DP_TOUCH) * (o->radius - TG_DP_TOUCH);
    if (square_to_line(o->low, from, line) < limit) {
        return true;
    }
    const tg_xy core = tg_xy_minus(o->high, o->low);
    return o->is_face &&
           (square_to_line(o->high, from, line) < limit ||
            square_to_line(from, o->low, core) < limit ||
            square_to_line(to, o->low, core) < limit ||
            (straddles(from, line, o->low, o->high) && straddles(o->low, core, from, to)));
}

/* The columns of bins that a line, which does not rise, crosses in one row. */
static tg_cells crossed_bins(const tg_scene *scene, tg_xy top, tg_xy bottom, int32_t row) {
    double x0 = top.x;
    double x1 = bottom.x;
    if (bottom.y - top.y > WALL_SKIN) {
        const double slope = (bottom.x - top.x) / (bottom.y - top.y);
        x0 = top.x + slope * tg_greater(row * scene->bin_side - top.y, 0);
        x1 = top.x + slope * (tg_lesser((row + 1) * scene->bin_side, bottom.y) - top.y);
    }
    return (tg_cells){bin_of(scene, tg_lesser(x0, x1), scene->columns), row,
                      bin_of(scene, tg_greater(x0, x1), scene->columns) + 1, row + 1};
}

bool tg_scene_line_is_clear(const tg_scene *scene, tg_xy from, tg_xy to) {
    const tg_xy top = from.y < to.y ? from : to;
    const tg_xy bottom = from.y < to.y ? to : from;
    const int32_t last_row = bin_of(scene, bottom.y, scene->rows);
    for (int32_t row = bin_of(scene, top.y, scene->rows); row <= last_row; row++) {
        const tg_cells bins = crossed_bins(scene, top, bottom, row);
        for (int32_t column = bins.x0; column < bins.x1; column++) {
            const uint32_t *end = NULL;
            for (const uint32_t *i = tg_scene_bin(scene, column, row, &end); i < end; i++) {
                if (line_hits(&scene->obstacles.items[*i], from, to)) {
                    return false;
                }
            }
        }
    }
    return true;
}
