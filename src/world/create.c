/* From a definition to a world. */
#include "base/error.h"
#include "base/text.h"
#include "world/generate.h"
#include "world/layer.h"
#include "world/map.h"
#include "world/shape.h"

enum {
    MAX_LINK_SECONDS = 3600,
    MAX_SHAPES = 1 << 22, /* of each sort */
    MAX_COVER = 1 << 30   /* cells under all walls, or all costs, counting each time over */
};

/* Returns from the caller when the call fails, and names the key. */
#define TRY_KEY(call, ...)                                                                         \
    do {                                                                                           \
        const throng_status outcome = (call);                                                      \
        if (outcome != THRONG_OK) {                                                                \
            tg_error_set_key(error, __VA_ARGS__);                                                  \
            return outcome;                                                                        \
        }                                                                                          \
    } while (0)

#define FAIL_KEY(key, ...)                                                                         \
    (tg_error_set(error, THRONG_ERROR_INPUT, __VA_ARGS__), tg_error_set_key(error, "%s", key),     \
     THRONG_ERROR_INPUT)

static throng_status check_def_size(uint32_t size, size_t ours, const char *type,
                                    throng_error *error) {
    if (size != ours) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "a throng_%s_def has a size of %u, where this library's is %zu; start it "
                       "from throng_default_%s()",
                       type, size, ours, type);
    }
    return THRONG_OK;
}

static throng_status check_list(const void *items, uint32_t count, uint32_t limit, const char *name,
                                throng_error *error) {
    if (count && !items) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "%s is NULL, but its count is %u", name, count);
    }
    if (count > limit) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "there are %u %s; the limit is %u", count, name,
                       limit);
    }
    return THRONG_OK;
}

static throng_status check_size(const throng_world_def *def, throng_error *error) {
    if (!def->width && !def->height && !def->depth) {
        return FAIL_KEY("world", "the world needs a map, or a size such as [64, 48]");
    }
    const uint32_t sides[] = {def->width, def->height, def->depth ? def->depth : 1};
    for (size_t i = 0; i < TG_COUNT_OF(sides); i++) {
        if (sides[i] < 1 || sides[i] > TG_MAX_WORLD_SIDE) {
            return FAIL_KEY("world.size", "the world has a side of %u cells; each must be 1 to %d",
                            sides[i], TG_MAX_WORLD_SIDE);
        }
    }
    if (def->depth && (def->cells || def->generate)) {
        return FAIL_KEY(def->cells ? "world.size" : "world.generate",
                        "%s needs a flat world; give a 3D world walls and circles",
                        def->cells ? "a grid of cells" : "a generator");
    }
    if (def->cells && def->generate) {
        return FAIL_KEY("world.generate", "the world has both cells and a generator; give one");
    }
    return THRONG_OK;
}

static throng_status load_map(const throng_world_def *def, throng_world **world,
                              throng_error *error) {
    if (def->width || def->height || def->depth || def->cells) {
        return FAIL_KEY("world.size", "the world has both a map and a size; give one");
    }
    if (def->generate) {
        return FAIL_KEY("world.generate", "a generator fills a world that has a size, not a map");
    }
    if (def->threshold > UINT8_MAX) {
        return FAIL_KEY("world.threshold", "threshold is %u; it must be 0 to 255", def->threshold);
    }
    TRY_KEY(tg_map_load(def, world, error), "world.map");
    return THRONG_OK;
}

static throng_status make_ground(const throng_world_def *def, throng_world **world,
                                 throng_error *error) {
    if (def->map) {
        return load_map(def, world, error);
    }
    TG_TRY(check_size(def, error));
    *world = tg_world_allocate((int32_t)def->width, (int32_t)def->height, (int32_t)def->depth);
    if (!*world) {
        return TG_FAIL_MEMORY(error, "the world");
    }
    for (size_t i = 0; def->cells && i < (size_t)def->width * def->height; i++) {
        (*world)->cells[i] = def->cells[i] ? TG_CELL_WALL : 0;
    }
    return def->generate ? tg_world_generate(*world, def, error) : THRONG_OK;
}

/* So that a short list of huge rects cannot take hours to draw. */
static throng_status count_cover(const throng_world *world, throng_rect rect, uint64_t *cover,
                                 throng_error *error) {
    tg_box box;
    TG_TRY(tg_world_box(world, rect, &box, error));
    const tg_cells cells = tg_box_cells(box);
    *cover += world->depth ? 0 : (uint64_t)(cells.x1 - cells.x0) * (uint64_t)(cells.y1 - cells.y0);
    if (*cover > MAX_COVER) {
        return TG_FAIL(
            error, THRONG_ERROR_INPUT,
            "the rects up to this one cover over %d cells in all; merge those that overlap",
            MAX_COVER);
    }
    return THRONG_OK;
}

static throng_status add_walls(throng_world *world, const throng_world_def *def,
                               throng_error *error) {
    TRY_KEY(check_list(def->walls, def->wall_count, MAX_SHAPES, "walls", error), "world.walls");
    uint64_t cover = 0;
    for (uint32_t i = 0; i < def->wall_count; i++) {
        TRY_KEY(count_cover(world, def->walls[i], &cover, error), "world.walls.%u", i);
    }
    for (uint32_t i = 0; i < def->wall_count; i++) {
        TRY_KEY(throng_world_set_blocked(world, def->walls[i], true, error), "world.walls.%u", i);
    }
    return THRONG_OK;
}

static bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

static throng_status add_circle(throng_world *world, throng_circle circle, throng_error *error) {
    const double z = world->depth ? circle.z : 0;
    if (!is_within(circle.radius, 1.0 / TG_ONE, TG_MAX_WORLD_SIDE)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the circle's radius is %s; it must be above 0, and at most %d",
                       tg_number(circle.radius).text, TG_MAX_WORLD_SIDE);
    }
    if (!is_within(circle.x, -circle.radius, world->width + circle.radius) ||
        !is_within(circle.y, -circle.radius, world->height + circle.radius) ||
        !is_within(z, -circle.radius, world->depth + circle.radius)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "the circle is outside the world, which is %d by %d cells", world->width,
                       world->height);
    }
    const tg_circle made = {{tg_to_fixed(circle.x), tg_to_fixed(circle.y), tg_to_fixed(z)},
                            tg_to_fixed(circle.radius)};
    return TG_PUSH(world->circles, made) ? THRONG_OK : TG_FAIL_MEMORY(error, "circles");
}

static throng_status add_circles(throng_world *world, const throng_world_def *def,
                                 throng_error *error) {
    TRY_KEY(check_list(def->circles, def->circle_count, MAX_SHAPES, "circles", error),
            "world.circles");
    for (uint32_t i = 0; i < def->circle_count; i++) {
        TRY_KEY(add_circle(world, def->circles[i], error), "world.circles.%u", i);
    }
    return THRONG_OK;
}

/* Where zones overlap, the highest cost counts. */
static throng_status add_cost(throng_world *world, tg_box box, double cost, throng_error *error) {
    uint8_t units;
    TG_TRY(tg_cost_units(cost, (uint32_t)world->depth, &units, error));
    if (units == TG_COST_ONE) {
        return THRONG_OK;
    }
    if (!world->costs) {
        const size_t area = tg_world_index(world, 0, world->height);
        world->costs = tg_resize(NULL, area);
        if (!world->costs) {
            return TG_FAIL_MEMORY(error, "costs");
        }
        memset(world->costs, TG_COST_ONE, area);
    }
    const tg_cells cells = tg_box_cells(box);
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        uint8_t *row = &world->costs[tg_world_index(world, 0, y)];
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            row[x] = row[x] > units ? row[x] : units;
        }
    }
    return THRONG_OK;
}

static throng_status add_zones(throng_world *world, const throng_world_def *def,
                               throng_error *error) {
    TRY_KEY(check_list(def->zones, def->zone_count, MAX_SHAPES, "zones", error), "world.zones");
    uint64_t cover = 0;
    for (uint32_t i = 0; i < def->zone_count; i++) {
        const throng_zone_def *zone = &def->zones[i];
        TRY_KEY(check_def_size(zone->size, sizeof *zone, "zone", error), "world.zones");
        const char *name = zone->name ? zone->name : "";
        tg_box box;
        TRY_KEY(tg_world_box(world, zone->rect, &box, error), "world.zones.%s", name);
        if (zone->cost != 1) {
            TRY_KEY(count_cover(world, zone->rect, &cover, error), "world.costs.%s", name);
        }
        TRY_KEY(add_cost(world, box, zone->cost, error), "world.costs.%s", name);
        if (!TG_PUSH(world->zones, box)) {
            return TG_FAIL_MEMORY(error, "zones");
        }
    }
    return THRONG_OK;
}

static throng_status add_one_way(throng_world *world, const throng_world_def *def,
                                 const throng_one_way_def *way, uint64_t *cover,
                                 throng_error *error) {
    tg_suggestion suggestion = {.name = way->zone ? way->zone : ""};
    uint32_t zone = 0;
    for (; zone < def->zone_count &&
           !(def->zones[zone].name && strcmp(def->zones[zone].name, suggestion.name) == 0);
         zone++) {
        tg_suggestion_offer(&suggestion, def->zones[zone].name);
    }
    if (zone == def->zone_count) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "unknown zone '%.100s'; %s", suggestion.name,
                       tg_suggestion_text(&suggestion));
    }
    if (!is_within(way->heading, -360, 360)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "the heading is %s; it must be from -360 to 360",
                       tg_number(way->heading).text);
    }
    TG_TRY(count_cover(world, def->zones[zone].rect, cover, error));
    const int heading = (int)(tg_round(way->heading / 360 * TG_HEADINGS) & (TG_HEADINGS - 1));
    const tg_cells cells = tg_box_cells(world->zones.items[zone]);
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        memset(world->one_way + tg_world_index(world, cells.x0, y), 1 + heading,
               (size_t)(cells.x1 - cells.x0));
    }
    return THRONG_OK;
}

static throng_status add_one_ways(throng_world *world, const throng_world_def *def,
                                  throng_error *error) {
    TRY_KEY(check_list(def->one_way, def->one_way_count, MAX_SHAPES, "one_way", error),
            "world.one_way");
    if (!def->one_way_count) {
        return THRONG_OK;
    }
    if (world->depth) {
        return FAIL_KEY("world.one_way", "one-way zones need a flat world");
    }
    world->one_way = tg_allocate((size_t)world->width, (size_t)world->height);
    if (!world->one_way) {
        return TG_FAIL_MEMORY(error, "one-way zones");
    }
    uint64_t cover = 0;
    for (uint32_t i = 0; i < def->one_way_count; i++) {
        const throng_one_way_def *way = &def->one_way[i];
        TRY_KEY(check_def_size(way->size, sizeof *way, "one_way", error), "world.one_way");
        TRY_KEY(add_one_way(world, def, way, &cover, error), "world.one_way.%s",
                way->zone ? way->zone : "");
    }
    return THRONG_OK;
}

static throng_status place_link_end(const throng_world *world, throng_vec at, tg_point *end,
                                    throng_error *error) {
    const double edge = 1.0 / TG_ONE;
    if (!is_within(at.x, 0, world->width - edge) || !is_within(at.y, 0, world->height - edge)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "this point is outside the world, which is %d by %d cells", world->width,
                       world->height);
    }
    *end = (tg_point){tg_to_fixed(at.x), tg_to_fixed(at.y), 0};
    return THRONG_OK;
}

static throng_status check_link_time(double time, throng_error *error) {
    return is_within(time, 0, MAX_LINK_SECONDS)
               ? THRONG_OK
               : TG_FAIL(error, THRONG_ERROR_INPUT, "time is %s; it must be from 0 to %d",
                         tg_number(time).text, MAX_LINK_SECONDS);
}

static throng_status add_links(throng_world *world, const throng_world_def *def,
                               throng_error *error) {
    TRY_KEY(check_list(def->links, def->link_count, TG_MAX_LINKS, "links", error), "world.links");
    if (def->link_count && world->depth) {
        return FAIL_KEY("world.links", "links need a flat world");
    }
    for (uint32_t i = 0; i < def->link_count; i++) {
        const throng_link_def *link = &def->links[i];
        TRY_KEY(check_def_size(link->size, sizeof *link, "link", error), "world.links");
        TRY_KEY(check_link_time(link->time, error), "world.links.%u.time", i);
        tg_link made = {.seconds = tg_to_fixed(link->time), .one_way = link->one_way};
        TRY_KEY(place_link_end(world, link->from, &made.ends[0], error), "world.links.%u.from", i);
        TRY_KEY(place_link_end(world, link->to, &made.ends[1], error), "world.links.%u.to", i);
        if (!TG_PUSH(world->links, made)) {
            return TG_FAIL_MEMORY(error, "links");
        }
    }
    return THRONG_OK;
}

static throng_status add_layers(throng_world *world, const throng_world_def *def,
                                throng_error *error) {
    TRY_KEY(check_list(def->layers, def->layer_count, TG_MAX_LAYERS, "layers", error),
            "world.layers");
    if (!def->layer_count) {
        return THRONG_OK;
    }
    world->layers = tg_allocate(def->layer_count, tg_world_index(world, 0, world->height));
    if (!world->layers) {
        return TG_FAIL_MEMORY(error, "layers");
    }
    world->layer_count = def->layer_count;
    /* The layers of release 0.1.0 end before `start`. */
    const size_t released = offsetof(throng_layer_def, start);
    const size_t size = def->layers->size == released ? released : sizeof *def->layers;
    for (uint32_t i = 0; i < def->layer_count; i++) {
        throng_layer_def layer = throng_default_layer();
        memcpy(&layer, (const char *)def->layers + i * size, size);
        TRY_KEY(check_def_size(layer.size, size, "layer", error), "world.layers");
        TRY_KEY(tg_world_fill_layer(world, i, &layer, error), "world.layers.%s",
                layer.name ? layer.name : "");
    }
    return THRONG_OK;
}

static throng_status build(const throng_world_def *given, throng_world **world,
                           throng_error *error) {
    if (!given) {
        return FAIL_KEY("world", "there is no world; it needs a map, or a size such as [64, 48]");
    }
    /* The worlds of release 0.1.0 end before `one_way`. */
    const size_t released = offsetof(throng_world_def, one_way);
    const size_t size = given->size == released ? released : sizeof *given;
    TRY_KEY(check_def_size(given->size, size, "world", error), "world");
    throng_world_def whole = throng_default_world();
    const throng_world_def *def = memcpy(&whole, given, size);
    TG_TRY(make_ground(def, world, error));
    TG_TRY(add_walls(*world, def, error));
    TG_TRY(add_circles(*world, def, error));
    TG_TRY(add_zones(*world, def, error));
    TG_TRY(add_one_ways(*world, def, error));
    TG_TRY(add_links(*world, def, error));
    TG_TRY(add_layers(*world, def, error));
    (*world)->revision = 0; /* Nobody has seen it any other way. */
    return THRONG_OK;
}

throng_status throng_world_create(const throng_world_def *def, throng_world **world,
                                  throng_error *error) {
    TG_REQUIRE(world);
    *world = NULL;
    const throng_status status = build(def, world, error);
    if (status != THRONG_OK) {
        throng_world_destroy(*world);
        *world = NULL;
    }
    return status;
}
