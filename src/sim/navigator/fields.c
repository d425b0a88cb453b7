#include "sim/navigator/trip.h"

enum {
    MOST_WORDS = 20 << 20, /* in all of them */
    NODES_A_WORD = 16,     /* what a field costs for the size of its map, whatever it covers */
    IDLE_SECONDS = 10
};

typedef TG_ARRAY(tg_box) box_list;

static size_t node_count(const tg_navigator *nav) {
    return tg_world_index(nav->model->world, 0, nav->model->world->height);
}

static size_t words_in_use(const tg_navigator *nav) {
    size_t words = 0;
    for (size_t i = 0; i < nav->ways.fields.count; i++) {
        const tg_field *field = nav->ways.fields.items[i]->field;
        words += tg_field_covers_all(field)
                     ? node_count(nav)
                     : tg_field_tile_count(field) * TG_FIELD_PAGE + node_count(nav) / NODES_A_WORD;
    }
    return words;
}

bool tg_fields_have_room(const tg_navigator *nav, bool insisted, bool whole) {
    const size_t count = nav->ways.fields.count;
    return (insisted && !count) ||
           (count < TG_MOST_FIELDS &&
            words_in_use(nav) + node_count(nav) / (whole ? 1 : NODES_A_WORD) <= MOST_WORDS);
}

bool tg_fields_may_grow(const tg_navigator *nav) {
    return words_in_use(nav) < MOST_WORDS;
}

static tg_box box_around(tg_point centre, tg_fixed reach) {
    return (tg_box){{centre.x - reach, centre.y - reach, 0},
                    {centre.x + reach + 1, centre.y + reach + 1, TG_ONE}};
}

static int compare_boxes(const void *first, const void *second) {
    const tg_point a = ((const tg_box *)first)->low;
    const tg_point b = ((const tg_box *)second)->low;
    return a.y != b.y ? (a.y > b.y) - (a.y < b.y) : (a.x > b.x) - (a.x < b.x);
}

static throng_status list_members(tg_navigator *nav, const tg_way_key *key, uint32_t group,
                                  box_list *boxes) {
    const Kind *kind = &tg_archetype_of(nav->model, group)->words;
    const tg_fixed reach = kind->flags & KIND_SOLID ? kind->radius + key->map.radius + TG_HALF : 0;
    const tg_nearest *members = tg_tracked_members(nav, group);
    for (size_t i = 0; members && i < members->spots.count; i++) {
        const tg_spot *spot = &members->spots.items[i];
        if (tg_is_quarry(nav, spot->slot, spot->id) &&
            !TG_PUSH(*boxes, box_around(spot->at, reach))) {
            return THRONG_ERROR_MEMORY;
        }
    }
    if (boxes->count) {
        qsort(boxes->items, boxes->count, sizeof *boxes->items, compare_boxes);
    }
    return tg_allocated(members != NULL);
}

static throng_status list_goals(tg_navigator *nav, const tg_way_key *key, box_list *boxes) {
    const tg_goal goal = tg_goal_at(nav->model, key->goal);
    if (goal.type == GOAL_GROUP) {
        return list_members(nav, key, (uint32_t)goal.group, boxes);
    }
    if (goal.type != GOAL_ZONES) {
        return tg_allocated(TG_PUSH(*boxes, box_around(key->point, 0)));
    }
    for (int32_t zone = 0; zone < goal.count; zone++) {
        TG_TRY(tg_allocated(TG_PUSH(*boxes, tg_goal_zone(&nav->model->goals, goal, zone))));
    }
    return THRONG_OK;
}

static void put_word(tg_pool *pool, int32_t at, size_t index, uint32_t word) {
    memcpy((char *)(pool->quads.items + at) + index * sizeof word, &word, sizeof word);
    tg_pool_touch(pool, (size_t)at + index / 4, 1);
}

static throng_status copy_new_pages(tg_navigator *nav, tg_way *way) {
    tg_pool *pool = &nav->mirror->pool;
    const size_t across = (size_t)tg_field_tiles_along(nav->model->world->width);
    TG_TRY(tg_allocated(TG_RESERVE(way->pages, tg_field_page_count(way->field))));
    while (way->pages.count < tg_field_page_count(way->field)) {
        const int32_t at = tg_pool_take(pool, TG_FIELD_PAGE / 4);
        TG_TRY(tg_allocated(at >= 0));
        const tg_cells nodes = tg_field_page_nodes(way->field, (uint32_t)way->pages.count);
        memcpy(pool->quads.items + at,
               tg_field_words(way->field) + way->pages.count * TG_FIELD_PAGE,
               TG_FIELD_PAGE * sizeof(uint32_t));
        put_word(pool, way->at,
                 (size_t)nodes.y0 / TG_FIELD_TILE * across + (size_t)nodes.x0 / TG_FIELD_TILE,
                 (uint32_t)at);
        way->pages.items[way->pages.count++] = at;
    }
    return THRONG_OK;
}

tg_way *tg_fields_adopt(tg_navigator *nav, const tg_way_key *key, tg_field *field) {
    _Static_assert(FIELD_TILE_BITS == TG_FIELD_TILE_BITS, "the rules read the pages as they are");
    const throng_world *world = nav->model->world;
    const size_t tiles =
        (size_t)tg_field_tiles_along(world->width) * (size_t)tg_field_tiles_along(world->height);
    tg_way *way = field ? tg_ways_add(nav, key, tiles / 4 + 1, true) : NULL;
    if (!way) {
        tg_field_destroy(field);
        return NULL;
    }
    way->field = field;
    if (key->congestion) {
        tg_field_weigh_crowds(field, &nav->density, key->congestion);
    }
    way->used_tick = nav->mirror->tick;
    memset(nav->mirror->pool.quads.items + way->at, 0xff, way->quads * sizeof(Quad));
    return copy_new_pages(nav, way) == THRONG_OK ? way : NULL;
}

static throng_status copy_changes(tg_navigator *nav, tg_way *way) {
    size_t count;
    const uint32_t *changes = tg_field_changes(way->field, &count);
    const uint32_t *words = tg_field_words(way->field);
    TG_TRY(copy_new_pages(nav, way));
    for (size_t i = 0; i < count; i++) {
        put_word(&nav->mirror->pool, way->pages.items[changes[i] / TG_FIELD_PAGE],
                 changes[i] % TG_FIELD_PAGE, words[changes[i]]);
    }
    return THRONG_OK;
}

tg_way *tg_fields_add(tg_navigator *nav, const tg_way_key *key, uint32_t group, bool whole,
                      uint64_t budget) {
    box_list boxes = {0};
    const tg_navmap *map = tg_map_of(nav, key->map);
    tg_field *field = map && list_goals(nav, key, &boxes) == THRONG_OK
                          ? tg_field_create(map, boxes.items, boxes.count)
                          : NULL;
    tg_free(boxes.items);
    uint64_t expanded = 0;
    if (field && !((!whole || tg_field_cover(field, tg_world_all(nav->model->world))) &&
                   tg_field_advance(field, budget, &expanded))) {
        tg_field_destroy(field);
        return NULL;
    }
    tg_way *way = tg_fields_adopt(nav, key, field);
    if (way) {
        way->group = group;
        nav->mirror->roster.totals[group].plans++;
        nav->mirror->roster.totals[group].expanded += expanded;
        nav->credit -= (int64_t)expanded;
    }
    return way;
}

typedef struct advance {
    tg_way **fields;
    uint64_t share, crowd_share;
    bool busy[TG_MOST_FIELDS];
    uint64_t expanded[TG_MOST_FIELDS];
    throng_status statuses[TG_MOST_FIELDS];
} advance;

static void advance_one(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    advance *work = context;
    const bool weighs = !work->busy[item] && work->fields[item]->key.congestion;
    work->statuses[item] = tg_allocated(tg_field_advance(work->fields[item]->field,
                                                         weighs ? work->crowd_share : work->share,
                                                         &work->expanded[item]));
}

/* Brings a field's map and goals up to date. */
static throng_status prepare(tg_navigator *nav, tg_way *way, bool *busy) {
    const tg_goal goal = tg_goal_at(nav->model, way->key.goal);
    const bool moved = goal.type == GOAL_GROUP && nav->trackers[goal.group].moved;
    *busy = moved || nav->mirror->params.changed_tick == nav->mirror->params.tick ||
            !tg_field_is_settled(way->field);
    TG_TRY(tg_allocated(tg_map_of(nav, way->key.map)));
    if (!moved) {
        return THRONG_OK;
    }
    box_list boxes = {0};
    throng_status status = list_goals(nav, &way->key, &boxes);
    if (status == THRONG_OK) {
        status = tg_allocated(tg_field_set_goals(way->field, boxes.items, boxes.count));
    }
    tg_free(boxes.items);
    return status;
}

throng_status tg_fields_advance(tg_navigator *nav, uint64_t budget, uint64_t crowd_budget) {
    tg_way_list *fields = &nav->ways.fields;
    for (size_t i = fields->count; i-- > 0;) {
        tg_way *way = fields->items[i];
        way->used_tick = way->users ? nav->mirror->tick : way->used_tick;
        if (nav->mirror->tick - way->used_tick > IDLE_SECONDS * nav->model->def->tick_rate) {
            tg_ways_remove(nav, way);
        }
    }
    TG_ASSERT(fields->count <= TG_MOST_FIELDS);
    advance work;
    uint64_t busy_count = 0;
    uint64_t weighing_count = 0;
    for (size_t i = 0; i < fields->count; i++) {
        TG_TRY(prepare(nav, fields->items[i], &work.busy[i]));
        work.expanded[i] = 0;
        busy_count += work.busy[i];
        weighing_count += !work.busy[i] && tg_field_is_weighing(fields->items[i]->field);
    }
    for (uint32_t group = 0; group < nav->model->def->group_count; group++) {
        nav->trackers[group].moved = false;
    }
    if (!busy_count && !weighing_count) {
        return THRONG_OK;
    }
    work.fields = fields->items;
    work.share = budget / (busy_count + !busy_count) + 1;
    work.crowd_share = crowd_budget / (weighing_count + !weighing_count) + 1;
    tg_thread_pool_run(nav->threads, advance_one, &work, (uint32_t)fields->count);
    for (size_t i = 0; i < fields->count; i++) {
        TG_TRY(work.statuses[i]);
        TG_TRY(copy_changes(nav, fields->items[i]));
        nav->mirror->roster.totals[fields->items[i]->group].expanded += work.expanded[i];
    }
    return THRONG_OK;
}

/* On one axis, which has so many. */
static int32_t nearest_node(const tg_way *way, tg_fixed at, int32_t count) {
    const tg_fixed shift = TG_HALF - tg_navmap_origin_for(way->key.map.radius);
    return tg_clamp((at + shift) >> TG_FIXED_BITS, 0, count - 1);
}

bool tg_fields_meet_crowd(const tg_navigator *nav, const tg_way *way, tg_point from) {
    const throng_world *world = nav->model->world;
    return tg_field_toll_ahead(way->field, nearest_node(way, from.x, world->width),
                               nearest_node(way, from.y, world->height)) >= TG_FIELD_UNITS;
}

uint32_t tg_fields_word(const tg_navigator *nav, const tg_way *way, tg_point at) {
    const throng_world *world = nav->model->world;
    return tg_field_word(way->field, nearest_node(way, at.x, world->width),
                         nearest_node(way, at.y, world->height));
}

int32_t tg_fields_distance(const tg_navigator *nav, const tg_way *way, tg_point from) {
    const uint32_t word = tg_fields_word(nav, way, from);
    return word == TG_FIELD_NO_WAY ? -1
                                   : tg_min((int32_t)(word >> TG_FIELD_ANGLE_BITS),
                                            MOST_REMAINING / TG_ONE * TG_FIELD_UNITS) *
                                         (TG_ONE / TG_FIELD_UNITS);
}
