#include "path/map/lattice.h"

/* ---- Where the body fits --------------------------------------------------------------------- */

/* A row of bits, with a set word on either side for what is outside the world. */
typedef struct bit_row {
    uint64_t words[TG_MAX_LINE_WORDS + 2];
    int32_t count;
} bit_row;

static void add_solid_row(const tg_navmap *map, bit_row *row, int32_t y) {
    y = tg_clamp(y, -1, map->world->height);
    for (int32_t i = 0; i < row->count; i++) {
        row->words[i + 1] |= tg_bitgrid_word(&map->obstacles.solid, i, y);
    }
}

/* Spreads every set bit one place to the right and, if asked, one to the left. */
static void spread(bit_row *row, bool left_too) {
    uint64_t before = UINT64_MAX;
    for (int32_t i = 1; i <= row->count; i++) {
        const uint64_t word = row->words[i];
        row->words[i] |= word << 1 | before >> 63;
        row->words[i] |= left_too ? word >> 1 | row->words[i + 1] << 63 : 0;
        before = word;
    }
}

/* Whether a body on a node overlaps the cells that lie so many beyond those which it stands on. */
static bool reaches(const tg_navmap *map, int32_t across, int32_t down) {
    const int64_t x = tg_max(across * TG_ONE - map->origin, 0);
    const int64_t y = tg_max(down * TG_ONE - map->origin, 0);
    return x * x + y * y < (int64_t)map->radius * map->radius;
}

/* Dilates the solid cells by the body's disc. Rows come in from the nearest, where the disc is
 * widest, to the furthest, so each is spread by just the steps that remain. */
static void find_closed_row(const tg_navmap *map, int32_t y, bit_row *row) {
    const int32_t on_corners = map->origin == 0;
    row->count = map->closed.words;
    memset(row->words, 0, ((size_t)row->count + 1) * sizeof(uint64_t));
    row->words[row->count + 1] = UINT64_MAX;
    int32_t across = tg_lattice_margin(map);
    while (across > 0 && !reaches(map, across, 0)) {
        across--;
    }
    for (int32_t down = 0; down == 0 || reaches(map, 0, down); down++) {
        add_solid_row(map, row, y + down);
        add_solid_row(map, row, y - down - on_corners);
        for (; across > 0 && !reaches(map, across, down + 1); across--) {
            spread(row, true);
        }
    }
    if (on_corners) {
        spread(row, false);
    }
}

static void refresh_row(tg_navmap *map, int32_t y) {
    bit_row row;
    find_closed_row(map, y, &row);
    for (int32_t i = 0; i < row.count; i++) {
        const uint64_t round = map->near_circles ? map->near_circles[y * row.count + i] : 0;
        uint64_t changed = tg_bitgrid_put(&map->closed, i, y, row.words[i + 1] | round);
        if (changed) {
            tg_regions_touch(map->regions, i, y);
        }
        uint8_t *open = &map->open[tg_world_index(map->world, i * TG_WORD_BITS, y)];
        for (; changed; changed &= changed - 1) {
            open[tg_lowest_bit(changed)] ^= 1;
        }
    }
}

/* Closes a little more than the body overlaps, so that every move between open nodes is clear:
 * half a side covers a circle that bulges between two, half a diagonal one that hides among four.
 */
static void close_near_circle(tg_navmap *map, tg_circle circle) {
    const int64_t reach = (int64_t)circle.radius + map->radius;
    const int64_t limit = reach * reach + (int64_t)TG_HALF * (reach > TG_HALF ? TG_HALF : TG_ONE);
    const tg_cells rows = tg_cells_around(map->world, circle.centre, reach + TG_ONE);
    for (int32_t y = rows.y0; y < rows.y1; y++) {
        const int64_t down = (int64_t)y * TG_ONE + map->origin - circle.centre.y;
        if (down * down > limit) {
            continue;
        }
        const int64_t half = (int64_t)tg_sqrt((uint64_t)(limit - down * down));
        const int64_t centre = (int64_t)circle.centre.x - map->origin;
        const int32_t first = tg_max((int32_t)((centre - half + TG_ONE - 1) >> TG_FIXED_BITS), 0);
        const int32_t last =
            tg_min((int32_t)((centre + half) >> TG_FIXED_BITS), map->world->width - 1);
        for (int32_t x = first & -TG_WORD_BITS; x <= last; x += TG_WORD_BITS) {
            map->near_circles[y * map->closed.words + x / TG_WORD_BITS] |=
                tg_bit_range(first - x, last - x);
        }
    }
}

static bool close_near_circles(tg_navmap *map) {
    const throng_world *world = map->world;
    if (!world->circles.count) {
        return true;
    }
    map->near_circles =
        tg_allocate((size_t)map->closed.words * (size_t)world->height, sizeof(uint64_t));
    for (size_t i = 0; map->near_circles && i < world->circles.count; i++) {
        close_near_circle(map, world->circles.items[i]);
    }
    return map->near_circles != NULL;
}

/* ---- Keeping up with the world --------------------------------------------------------------- */

static bool link_joins(const void *context, size_t link, uint32_t *nodes) {
    const tg_navmap *map = context;
    return tg_lattice_link(map, &map->world->links.items[link], nodes);
}

static bool update_regions(tg_navmap *map) {
    return tg_regions_update(map->regions, link_joins, map, map->world->links.count);
}

static bool take_changes(tg_navmap *map, const tg_cells *log, uint64_t first, uint64_t end) {
    TG_ASSERT(end - first <= TG_WORLD_LOG);
    bool stale[TG_MAX_WORLD_SIDE];
    memset(stale, 0, (size_t)map->world->height);
    for (uint64_t change = first; change < end; change++) {
        const tg_cells cells = log[change % TG_WORLD_LOG];
        const tg_cells nodes = tg_world_clip(map->world, cells, tg_lattice_margin(map));
        tg_obstacles_read(&map->obstacles, cells);
        memset(stale + nodes.y0, true, (size_t)(nodes.y1 - nodes.y0));
    }
    tg_obstacles_total(&map->obstacles);
    for (int32_t y = 0; y < map->world->height; y++) {
        if (stale[y]) {
            refresh_row(map, y);
        }
    }
    map->revision = map->world->revision;
    if (map->world->links.count) {
        tg_regions_touch(map->regions, 0, 0); /* a link may shut though no node does */
    }
    return update_regions(map);
}

static bool take_whole_world(tg_navmap *map) {
    const tg_cells all = {0, 0, map->world->width, map->world->height};
    return take_changes(map, &all, 0, 1);
}

bool tg_navmap_sync(tg_navmap *map) {
    const throng_world *world = map->world;
    TG_ASSERT(map->revision <= world->revision);
    if (tg_lattice_is_in_step(map)) {
        return update_regions(map);
    }
    if (world->revision - map->revision > TG_WORLD_LOG) {
        return take_whole_world(map);
    }
    return take_changes(map, world->log, map->revision, world->revision);
}

static uint8_t moves_among(uint32_t around) {
    uint32_t moves = 0;
    for (int32_t direction = 0; direction < TG_DIRECTIONS; direction++) {
        const int32_t x = tg_step_x[direction];
        const int32_t y = tg_step_y[direction];
        const bool barred = tg_around_is_closed(around, 0, 0) ||
                            tg_around_is_closed(around, x, y) ||
                            tg_around_is_closed(around, x, 0) || tg_around_is_closed(around, 0, y);
        moves |= (uint32_t)!barred << direction;
    }
    return (uint8_t)moves;
}

static uint8_t moves_after(uint32_t moves, int32_t arrival) {
    if (arrival >= TG_FIRST_DIAGONAL) {
        return (uint8_t)(moves & (1U << arrival | 1U << arrival % 4 | 1U << (arrival + 1) % 4));
    }
    /* It turns to a side only where a corner kept it from cutting across a step earlier. */
    uint32_t wanted = 1U << arrival;
    if (!(moves >> (TG_FIRST_DIAGONAL + (arrival + 1) % 4) & 1)) {
        wanted |= 1U << (arrival + 1) % 4 | 1U << (TG_FIRST_DIAGONAL + arrival);
    }
    if (!(moves >> (TG_FIRST_DIAGONAL + (arrival + 2) % 4) & 1)) {
        wanted |= 1U << (arrival + 3) % 4 | 1U << (TG_FIRST_DIAGONAL + (arrival + 3) % 4);
    }
    return (uint8_t)(moves & wanted);
}

static void tabulate_moves(tg_navmap *map) {
    for (uint32_t around = 0; around < TG_AROUNDS; around++) {
        map->moves[around] = moves_among(around);
        for (int32_t arrival = 0; arrival < TG_DIRECTIONS; arrival++) {
            map->onward[arrival][around] = moves_after(map->moves[around], arrival);
        }
    }
}

static bool fill_map(tg_navmap *map) {
    const throng_world *world = map->world;
    const size_t nodes = tg_world_index(world, 0, world->height);
    tabulate_moves(map);
    tg_lattice_tabulate_one_way(map);
    map->open = tg_resize(NULL, nodes);
    if (!map->open || !tg_obstacles_init(&map->obstacles, world, map->radius) ||
        !tg_bitgrid_init(&map->closed, world->width, world->height)) {
        return false;
    }
    memset(map->open, 1, nodes);
    map->regions = tg_regions_create(&map->closed, world->height);
    return map->regions && close_near_circles(map) && take_whole_world(map);
}

tg_navmap *tg_navmap_create(const throng_world *world, tg_fixed radius) {
    tg_navmap *map = tg_allocate(1, sizeof *map);
    if (!map) {
        return NULL;
    }
    map->world = world;
    map->radius = radius;
    map->origin = tg_navmap_origin_for(radius);
    if (!fill_map(map)) {
        tg_navmap_destroy(map);
        return NULL;
    }
    return map;
}

void tg_navmap_destroy(tg_navmap *map) {
    if (!map) {
        return;
    }
    tg_regions_destroy(map->regions);
    tg_bitgrid_free(&map->closed);
    tg_obstacles_free(&map->obstacles);
    tg_free(map->open);
    tg_free(map->near_circles);
    tg_free(map);
}

/* ---- Questions ------------------------------------------------------------------------------- */

const throng_world *tg_navmap_world(const tg_navmap *map) {
    return map->world;
}

tg_fixed tg_navmap_radius(const tg_navmap *map) {
    return map->radius;
}

tg_fixed tg_navmap_origin(const tg_navmap *map) {
    return map->origin;
}

const uint8_t *tg_navmap_open_nodes(const tg_navmap *map) {
    return map->open;
}

uint32_t tg_navmap_region(const tg_navmap *map, tg_point point) {
    const int32_t x = tg_lattice_line(map, point.x);
    const int32_t y = tg_lattice_line(map, point.y);
    return tg_lattice_is_open(map, x, y) ? tg_regions_at(map->regions, x, y) : 0;
}

uint32_t tg_navmap_largest_region(const tg_navmap *map) {
    return tg_regions_largest(map->regions);
}

bool tg_navmap_line_is_clear(const tg_navmap *map, tg_point from, tg_point to) {
    return tg_sight_is_clear(&map->obstacles, from, to);
}
