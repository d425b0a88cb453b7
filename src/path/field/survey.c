/* The ground under a flow field: which nodes are open, how deep the others lie, and the goals. */
#include "path/field/state.h"

enum {
    UNSEEN = TG_GROUND_SOLID - 1,
    DEEPEST = UNSEEN - 1
};

/* Depths in a part of the lattice, with a solid border. */
typedef struct patch {
    tg_cells cells;
    ptrdiff_t stride;
    TG_ARRAY(uint8_t) depths;
    tg_words front;
} patch;

typedef struct surveyor {
    tg_field *field;
    const throng_world *world;
    const uint8_t *open;
    patch patch;
    tg_field_survey *survey; /* NULL for a new page */
} surveyor;

static uint8_t *depth_at(const patch *p, int32_t x, int32_t y) {
    TG_ASSERT(x >= p->cells.x0 && x < p->cells.x1 && y >= p->cells.y0 && y < p->cells.y1);
    return &p->depths.items[(y - p->cells.y0 + 1) * p->stride + x - p->cells.x0 + 1];
}

/* Starts a patch in which walls are solid, and the rest unseen or, if open, 0. */
static bool lay_patch(surveyor *s, tg_cells cells) {
    patch *p = &s->patch;
    p->cells = cells;
    p->stride = (ptrdiff_t)cells.x1 - cells.x0 + 2;
    const size_t size = (size_t)(p->stride * (cells.y1 - cells.y0 + 2));
    if (!TG_RESERVE(p->depths, size) || !p->depths.items) {
        return false;
    }
    s->field->nodes_surveyed += size;
    memset(p->depths.items, TG_GROUND_SOLID, size);
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        const uint8_t *open = &s->open[tg_world_index(s->world, cells.x0, y)];
        const uint8_t *bits = &s->world->cells[tg_world_index(s->world, cells.x0, y)];
        uint8_t *row = depth_at(p, cells.x0, y);
        for (int32_t i = 0; i < cells.x1 - cells.x0; i++) {
            const uint8_t closed = bits[i] & TG_CELL_WALL ? TG_GROUND_SOLID : UNSEEN;
            row[i] = open[i] ? 0 : closed;
        }
    }
    return true;
}

static bool deepen(patch *p, ptrdiff_t at, int32_t depth) {
    p->depths.items[at] = (uint8_t)depth;
    return TG_PUSH(p->front, (uint32_t)at);
}

/* Gives unseen nodes their number of steps from a node of depth 0, up to `limit`. */
static bool flood(patch *p, int32_t limit) {
    const uint8_t *depths = p->depths.items;
    const ptrdiff_t steps[] = {-1, 1, -p->stride, p->stride};
    const uint8_t *end = depths + p->stride * (p->cells.y1 - p->cells.y0 + 1);
    bool ok = true;
    p->front.count = 0;
    for (const uint8_t *at = depths; ok && (at = memchr(at, UNSEEN, (size_t)(end - at))); at++) {
        if (!at[-1] || !at[1] || !at[-p->stride] || !at[p->stride]) {
            ok = deepen(p, at - depths, 1);
        }
    }
    for (size_t i = 0; ok && i < p->front.count; i++) {
        const ptrdiff_t at = p->front.items[i];
        for (size_t side = 0; ok && side < TG_COUNT_OF(steps) && depths[at] < limit; side++) {
            if (depths[at + steps[side]] == UNSEEN) {
                ok = deepen(p, at + steps[side], depths[at] + 1);
            }
        }
    }
    return ok;
}

static bool set_ground(surveyor *s, int32_t x, int32_t y, uint8_t now, uint8_t cost) {
    const ptrdiff_t slot = tg_field_slot(s->field, x, y);
    const uint8_t difference = now ^ s->field->ground[slot];
    const bool same = !difference && cost == s->field->costs[slot];
    s->field->ground[slot] = now;
    s->field->costs[slot] = cost;
    s->survey->restart |= s->field->goals_moved && (difference & TG_GROUND_GOAL);
    return same || s->survey->restart || TG_PUSH(s->survey->changed, tg_node_at(x, y));
}

/* Of one tile. */
static bool adopt_row(surveyor *s, int32_t x0, int32_t y, int32_t width) {
    const size_t first = tg_world_index(s->world, x0, y);
    uint8_t *found = depth_at(&s->patch, x0, y);
    const uint8_t *is_covered = &s->field->is_covered[first];
    for (int32_t i = 0; i < width; i++) {
        const uint8_t if_open = is_covered[i] ? TG_GROUND_GOAL : 0;
        const uint8_t if_closed = found[i] == UNSEEN ? (uint8_t)TG_GROUND_SOLID : found[i];
        found[i] = found[i] ? if_closed : if_open;
    }
    uint8_t even[TG_FIELD_TILE];
    memset(even, TG_COST_ONE, sizeof even);
    const uint8_t *costs = s->world->costs ? &s->world->costs[first] : even;
    const ptrdiff_t slot = tg_field_slot(s->field, x0, y);
    if (!s->survey) {
        memcpy(&s->field->ground[slot], found, (size_t)width);
        memcpy(&s->field->costs[slot], costs, (size_t)width);
        return true;
    }
    const bool same = memcmp(found, &s->field->ground[slot], (size_t)width) == 0 &&
                      memcmp(costs, &s->field->costs[slot], (size_t)width) == 0;
    bool ok = true;
    for (int32_t i = 0; ok && !same && i < width; i++) {
        ok = set_ground(s, x0 + i, y, found[i], costs[i]);
    }
    return ok;
}

/* Deep enough for a body that stands amid the cells that it occupies itself. */
static int32_t depth_limit(const surveyor *s) {
    return tg_min(3 * tg_lattice_margin(s->field->map) + 3, DEEPEST);
}

static bool survey_patch(surveyor *s, tg_cells cells) {
    bool ok = lay_patch(s, tg_world_clip(s->world, cells, depth_limit(s))) &&
              flood(&s->patch, depth_limit(s));
    for (int32_t y = cells.y0; ok && y < cells.y1; y++) {
        for (int32_t x = cells.x0, end; ok && x < cells.x1; x = end) {
            end = tg_min((x | (TG_FIELD_TILE - 1)) + 1, cells.x1);
            ok = !tg_field_has_page(s->field, x, y) || adopt_row(s, x, y, end - x);
        }
    }
    return ok;
}

static size_t area_of(tg_cells cells) {
    return (size_t)(cells.x1 - cells.x0) * (size_t)(cells.y1 - cells.y0);
}

/* A large area is taken a tile at a time, since few may have a page. */
static bool survey_cells(surveyor *s, tg_cells cells) {
    if (area_of(cells) <= TG_FIELD_PAGE) {
        return survey_patch(s, cells);
    }
    bool ok = true;
    for (int32_t y = cells.y0 & -TG_FIELD_TILE; y < cells.y1; y += TG_FIELD_TILE) {
        for (int32_t x = cells.x0 & -TG_FIELD_TILE; ok && x < cells.x1; x += TG_FIELD_TILE) {
            ok = !tg_field_has_page(s->field, x, y) ||
                 survey_patch(s, (tg_cells){tg_max(x, cells.x0), tg_max(y, cells.y0),
                                            tg_min(x + TG_FIELD_TILE, cells.x1),
                                            tg_min(y + TG_FIELD_TILE, cells.y1)});
        }
    }
    return ok;
}

/* The nodes whose depth one change of the world may have altered. */
static tg_cells changed_cells(const surveyor *s, uint64_t change) {
    const int32_t margin = tg_lattice_margin(s->field->map) + 1 + depth_limit(s);
    return tg_world_clip(s->world, s->world->log[change % TG_WORLD_LOG], margin);
}

static bool survey_changes(surveyor *s) {
    const tg_field *field = s->field;
    const throng_world *world = s->world;
    const tg_cells all = {0, 0, world->width, world->height};
    if (!field->surveyed || world->revision - field->revision > TG_WORLD_LOG) {
        return survey_cells(s, all);
    }
    size_t area = 0;
    for (uint64_t change = field->revision; change < world->revision; change++) {
        area += area_of(changed_cells(s, change));
    }
    if (area > area_of(all)) {
        return survey_cells(s, all);
    }
    bool ok = true;
    for (uint64_t change = field->revision; ok && change < world->revision; change++) {
        ok = survey_cells(s, changed_cells(s, change));
    }
    return ok;
}

static bool survey_goals(surveyor *s, const tg_words *nodes) {
    bool ok = true;
    s->field->nodes_surveyed += nodes->count;
    for (size_t i = 0; ok && i < nodes->count; i++) {
        const int32_t x = tg_node_x(nodes->items[i]);
        const int32_t y = tg_node_y(nodes->items[i]);
        const size_t index = tg_world_index(s->world, x, y);
        ok = !s->open[index] || !tg_field_has_page(s->field, x, y) ||
             set_ground(s, x, y, s->field->is_covered[index] ? TG_GROUND_GOAL : 0,
                        s->field->costs[tg_field_slot(s->field, x, y)]);
    }
    return ok;
}

static int compare_nodes(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

bool tg_field_survey_ground(tg_field *field, tg_field_survey *survey) {
    surveyor s = {.field = field,
                  .world = tg_navmap_world(field->map),
                  .open = tg_navmap_open_nodes(field->map),
                  .survey = survey};
    TG_ASSERT(tg_lattice_is_in_step(field->map));
    if (field->surveyed && !field->goals_moved && field->revision == s.world->revision) {
        return true;
    }
    tg_words affected = {0};
    const bool ok =
        tg_field_cover_goals(field, &affected) && survey_changes(&s) && survey_goals(&s, &affected);
    tg_free(affected.items);
    tg_free(s.patch.depths.items);
    tg_free(s.patch.front.items);
    if (!survey->restart && survey->changed.count) {
        qsort(survey->changed.items, survey->changed.count, sizeof(uint32_t), compare_nodes);
    }
    field->revision = s.world->revision;
    field->surveyed = true;
    field->goals_moved = false;
    return ok;
}

bool tg_field_survey_page(tg_field *field, uint32_t page) {
    surveyor s = {.field = field, .world = field->map->world, .open = field->map->open};
    const bool ok = survey_patch(&s, tg_field_page_nodes(field, page));
    tg_free(s.patch.depths.items);
    tg_free(s.patch.front.items);
    return ok;
}
