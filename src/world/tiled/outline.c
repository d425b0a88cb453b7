/* Object layers: every object becomes an outline in cells. */
#include "base/assert.h"
#include "world/tiled/object.h"

enum {
    CIRCLE_POINTS = 72,
    QUADRANT_POINTS = CIRCLE_POINTS / 4,
    MAX_OUTLINE = CIRCLE_POINTS + 4 /* of a capsule, whose straight sides add points */
};

/* In pixels from the object's position. */
typedef struct object_outline {
    tg_tiled_vector points[MAX_OUTLINE];
    size_t count;
} object_outline;

/* Cosine and sine by their series, since those of libm differ between systems. Right angles are
 * exact. */
static tg_tiled_vector direction(double degrees) {
    const int64_t quarters = tg_round(degrees / 90);
    const double angle = (degrees - 90 * (double)quarters) * (3.14159265358979323846 / 180);
    tg_tiled_vector sum = {0, 0};
    tg_tiled_vector term = {1, 0};
    for (int n = 1; n <= 18; n++) {
        sum = (tg_tiled_vector){sum.x + term.x, sum.y + term.y};
        term = (tg_tiled_vector){-term.y * angle / n, term.x * angle / n};
    }
    for (int64_t i = 0; i < (quarters % 4 + 4) % 4; i++) {
        sum = (tg_tiled_vector){-sum.y, sum.x};
    }
    return sum;
}

static void add_point(object_outline *outline, double x, double y) {
    TG_ASSERT(outline->count < MAX_OUTLINE);
    outline->points[outline->count++] = (tg_tiled_vector){x, y};
}

static void trace_rectangle(object_outline *outline, tg_tiled_vector corner, tg_tiled_vector size) {
    add_point(outline, corner.x, corner.y);
    add_point(outline, corner.x + size.x, corner.y);
    add_point(outline, corner.x + size.x, corner.y + size.y);
    add_point(outline, corner.x, corner.y + size.y);
}

static void trace_ellipse(object_outline *outline, tg_tiled_vector size) {
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        const tg_tiled_vector way = direction(360.0 * i / CIRCLE_POINTS);
        add_point(outline, size.x * (1 + way.x) / 2, size.y * (1 + way.y) / 2);
    }
}

static void trace_capsule(object_outline *outline, tg_tiled_vector size) {
    const double radius = fmin(fabs(size.x), fabs(size.y)) / 2;
    const tg_tiled_vector reach = {fabs(size.x) / 2 - radius, fabs(size.y) / 2 - radius};
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        const double x = size.x / 2 + (quadrant == 0 || quadrant == 3 ? reach.x : -reach.x);
        const double y = size.y / 2 + (quadrant < 2 ? reach.y : -reach.y);
        for (int i = 0; i <= QUADRANT_POINTS; i++) {
            const tg_tiled_vector way = direction(90.0 * quadrant + 90.0 * i / QUADRANT_POINTS);
            add_point(outline, x + radius * way.x, y + radius * way.y);
        }
    }
}

/* An isometric tile stands on the diamond at the foot of its image, and the rest is its height. */
static void trace_diamond(object_outline *outline, tg_tiled_vector corner, tg_tiled_vector size,
                          double depth) {
    const double foot = corner.y + size.y;
    add_point(outline, corner.x + size.x / 2, foot - depth);
    add_point(outline, corner.x + size.x, foot - depth / 2);
    add_point(outline, corner.x + size.x / 2, foot);
    add_point(outline, corner.x, foot - depth / 2);
}

static throng_status fail_without_size(const tg_tiled_map *map, const tg_element *element,
                                       const tg_tiled_object *object) {
    if (object->tile.missing_file) {
        return TG_FAIL_ELEMENT(
            map->document, element,
            "this object has the size of its tile, but the tileset %s is missing",
            object->tile.missing_file);
    }
    return TG_FAIL_ELEMENT(map->document, element,
                           "this object needs the size of tile %u, which no tileset gives; save "
                           "the map and its tilesets again in Tiled",
                           object->gid & TG_TILED_GID_MASK);
}

/* On the screen, where a tile is upright in any orientation. */
static throng_status trace_tile(const tg_tiled_map *map, const tg_element *element,
                                const tg_tiled_object *object, object_outline *outline) {
    const tg_tiled_tile *tile = &object->tile;
    const bool has_size = tile->size.x >= 1 && tile->size.y >= 1;
    if (!has_size && (object->size.x == 0 || object->size.y == 0 || tile->keeps_aspect ||
                      tile->offset.x != 0 || tile->offset.y != 0)) {
        return fail_without_size(map, element, object);
    }
    const tg_tiled_vector image = has_size ? tile->size : object->size;
    const tg_tiled_vector box = {object->size.x != 0 ? object->size.x : image.x,
                                 object->size.y != 0 ? object->size.y : image.y};
    tg_tiled_vector scale = {box.x / image.x, box.y / image.y};
    tg_tiled_vector size = box;
    if (tile->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
        size = (tg_tiled_vector){image.x * scale.x, image.y * scale.y};
    }
    tg_tiled_vector corner = {
        (box.x - size.x) / 2 - box.x * tile->anchor.x + tile->offset.x * scale.x,
        (box.y - size.y) / 2 - box.y * tile->anchor.y + tile->offset.y * scale.y};
    if (object->gid & TG_TILED_DIAGONAL_FLIP) {
        corner.x += (size.x - size.y + box.y - box.x) / 2;
        corner.y += (size.y - size.x + box.y - box.x) / 2;
        size = (tg_tiled_vector){size.y, size.x};
    }
    if (map->is_isometric) {
        const double share = fmin(1, fabs(image.x / image.y) * map->tile.y / map->tile.x);
        trace_diamond(outline, corner, size, size.y * share);
    } else {
        trace_rectangle(outline, corner, size);
    }
    return THRONG_OK;
}

/* Along both axes of an isometric map, a cell is as many pixels long as a tile is high. */
static tg_tiled_vector to_screen(const tg_tiled_map *map, tg_tiled_vector p) {
    return (tg_tiled_vector){(p.x - p.y) * map->tile.x / map->tile.y / 2, (p.x + p.y) / 2};
}

static tg_tiled_vector from_screen(const tg_tiled_map *map, tg_tiled_vector p) {
    const double across = p.x * map->tile.y / map->tile.x;
    return (tg_tiled_vector){p.y + across, p.y - across};
}

/* Objects rotate on the screen, about their position. `way` is the direction of the rotation. */
static tg_tiled_vector to_cells(const tg_tiled_map *map, const tg_tiled_object *object,
                                tg_tiled_vector way, tg_tiled_vector p) {
    if (map->is_isometric && (object->gid || way.y != 0)) {
        p = object->gid ? p : to_screen(map, p);
        p = from_screen(map,
                        (tg_tiled_vector){p.x * way.x - p.y * way.y, p.x * way.y + p.y * way.x});
        way = (tg_tiled_vector){1, 0};
    }
    const tg_tiled_vector at = object->position;
    const double cell_width = map->is_isometric ? map->tile.y : map->tile.x;
    return (tg_tiled_vector){(at.x + p.x * way.x - p.y * way.y) / cell_width + map->offset.x,
                             (at.y + p.x * way.y + p.y * way.x) / map->tile.y + map->offset.y};
}

static throng_status draw_points(tg_tiled_map *map, const tg_element *element,
                                 const tg_tiled_object *object, const tg_tiled_vector *points,
                                 size_t count, bool is_closed) {
    TG_TRY(tg_tiled_spend(map, element, count));
    tg_tiled_vector *cells = tg_allocate(count, sizeof *cells);
    if (!cells) {
        return TG_FAIL_DOCUMENT_MEMORY(map->document);
    }
    const tg_tiled_vector way = direction(object->rotation);
    for (size_t i = 0; i < count; i++) {
        cells[i] = to_cells(map, object, way, points[i]);
    }
    const throng_status status = tg_tiled_draw_outline(map, element, cells, count, is_closed);
    tg_free(cells);
    return status;
}

static throng_status draw_object(tg_tiled_map *map, const tg_element *element) {
    tg_tiled_object object;
    object_outline outline = {.count = 0};
    TG_TRY(tg_tiled_read_object(map, element, &object));
    if (object.gid) {
        TG_TRY(trace_tile(map, element, &object, &outline));
        return draw_points(map, element, &object, outline.points, outline.count, true);
    }
    switch (object.shape) {
    case TG_TILED_POLYGON:
    case TG_TILED_POLYLINE:
        return draw_points(map, element, &object, object.points, object.point_count,
                           object.shape == TG_TILED_POLYGON);
    case TG_TILED_RECTANGLE:
        trace_rectangle(&outline, (tg_tiled_vector){0, 0}, object.size);
        break;
    case TG_TILED_ELLIPSE:
        trace_ellipse(&outline, object.size);
        break;
    case TG_TILED_CAPSULE:
        trace_capsule(&outline, object.size);
        break;
    case TG_TILED_POINT:
        add_point(&outline, 0, 0);
        break;
    case TG_TILED_TEXT:
        break;
    }
    return draw_points(map, element, &object, outline.points, outline.count, true);
}

throng_status tg_tiled_draw_objects(tg_tiled_map *map, const tg_element *layer) {
    for (const tg_element *child = layer->first; child; child = child->next) {
        if (tg_element_is_item(child, "object")) {
            TG_TRY(draw_object(map, child));
        }
    }
    return THRONG_OK;
}
