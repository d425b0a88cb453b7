/* Fast marching, made incremental in the way of Lifelong Planning A*. A node's value is the
 * first-order solution of the eikonal equation from its four neighbours. That rule is monotone, and
 * gives more than each value that it uses, so there is one field that satisfies it everywhere:
 * a repair ends on the same bits as a fresh build, in whatever order nodes are taken. */
#include "path/field/state.h"

enum {
    /* A rank is a 64th of a cell, so the dearest ground spans fewer ranks than there are buckets.
     * Nodes of one rank barely depend on each other, so few are taken twice. */
    RANK_BITS = 6,
    QUARTER_TURN = 1 << (TG_FIELD_ANGLE_BITS - 2),
    /* How far behind the last crowd a wave must be, in ranks, before the next may set out. */
    WAKE = 32 << (TG_FIELD_VALUE_BITS + 4 - RANK_BITS),
    /* What the work on a page costs, in expansions. */
    SWEEPING = 16,
    CLEARING = 4,
    SURVEYING = 56,
    FRESH_MEMORY = 128, /* for one beyond the first few, which the allocator has at hand */
    FIRST_PAGES = 16
};

/* From here on, a million cells out, values count only steps, so that none can overflow. */
#define HORIZON 0xf8000000U

typedef struct place {
    int32_t x, y;
    ptrdiff_t slot;
} place;

/* What a node's neighbours say of it. */
typedef struct estimate {
    uint32_t value;
    uint32_t along_x, along_y; /* the lesser neighbour on each axis */
    int32_t step_x, step_y;    /* toward those */
} estimate;

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* The depth of the neighbours that a node with this ground may use. */
static uint8_t source_depth(uint8_t ground) {
    const uint8_t depth = ground & TG_GROUND_DEPTH;
    return (uint8_t)(depth - (depth != 0));
}

static uint32_t value_if_at(const tg_field *field, ptrdiff_t slot, uint8_t depth) {
    const uint32_t unusable = (field->ground[slot] & TG_GROUND_DEPTH) != depth;
    return field->values[slot] | (0U - unusable);
}

static inline uint32_t solve(uint32_t a, uint32_t b, uint32_t step) {
    const uint32_t low = least(a, b);
    if (low >= HORIZON) {
        return low + (low != TG_FIELD_UNREACHED);
    }
    const int64_t gap = least((a ^ b ^ low) - low, step);
    const uint32_t root = (uint32_t)sqrt((double)(2 * (int64_t)step * step - gap * gap));
    return least(low + ((uint32_t)gap + root + 1) / 2, HORIZON);
}

/* The slot of a neighbour, which is mostly on the same page. */
TG_ALWAYS_INLINE ptrdiff_t slot_beside(const tg_field *field, place at, int32_t x, int32_t y) {
    const int32_t crossed = (at.x ^ (at.x + x)) | (at.y ^ (at.y + y));
    return crossed & TG_FIELD_TILE ? tg_field_slot(field, at.x + x, at.y + y)
                                   : at.slot + x + (ptrdiff_t)y * TG_FIELD_TILE;
}

TG_ALWAYS_INLINE place place_beside(const tg_field *field, place at, int32_t x, int32_t y) {
    return (place){at.x + x, at.y + y, slot_beside(field, at, x, y)};
}

static place place_of(const tg_field *field, int32_t x, int32_t y) {
    return (place){x, y, tg_field_slot(field, x, y)};
}

/* A bit for each straight step that one-way cells bar. One who is led out of a wall may take any.
 */
static uint32_t barred_steps(const tg_field *field, place at) {
    const uint32_t inside = (uint32_t)(at.x + 1 < field->width) << TG_EAST |
                            (uint32_t)(at.y + 1 < field->height) << TG_SOUTH |
                            (uint32_t)(at.x > 0) << TG_WEST | (uint32_t)(at.y > 0) << TG_NORTH;
    return ~tg_lattice_with_the_way(field->map, tg_node_at(at.x, at.y), inside, false);
}

TG_ALWAYS_INLINE estimate estimate_node(const tg_field *field, place at) {
    const uint8_t ground = field->ground[at.slot];
    if (ground >= TG_GROUND_SOLID) {
        return (estimate){.value = ground == TG_GROUND_SOLID ? TG_FIELD_UNREACHED : 0};
    }
    const uint8_t depth = source_depth(ground);
    uint32_t sides[] = {[TG_EAST] = value_if_at(field, slot_beside(field, at, 1, 0), depth),
                        [TG_SOUTH] = value_if_at(field, slot_beside(field, at, 0, 1), depth),
                        [TG_WEST] = value_if_at(field, slot_beside(field, at, -1, 0), depth),
                        [TG_NORTH] = value_if_at(field, slot_beside(field, at, 0, -1), depth)};
    if (field->is_one_way && !ground) {
        const uint32_t barred = barred_steps(field, at);
        for (int32_t side = 0; side < TG_FIRST_DIAGONAL; side++) {
            sides[side] |= 0U - (barred >> side & 1);
        }
    }
    estimate result = {
        0, least(sides[TG_WEST], sides[TG_EAST]), least(sides[TG_NORTH], sides[TG_SOUTH]),
        sides[TG_WEST] <= sides[TG_EAST] ? -1 : 1, sides[TG_NORTH] <= sides[TG_SOUTH] ? -1 : 1};
    const uint32_t toll = field->tolls.in_tile ? field->tolls.nodes[at.slot] : 0;
    result.value =
        solve(result.along_x, result.along_y, field->costs[at.slot] * (TG_TOLL_ONE + toll));
    return result;
}

/* The arc tangent of y / x for x, y under 2^22; within a quarter of a degree. */
static uint32_t angle_in_quadrant(uint32_t x, uint32_t y) {
    const uint32_t slope = (least(x, y) << 10) / (x > y ? x : y + !y);
    const uint32_t angle = (slope * (32 * 1024 + (1024 - slope) * 89 / 8) + (1 << 19)) >> 20;
    return x > y ? angle : QUARTER_TURN - angle;
}

/* Down the slope, between the two neighbours that gave the value. Where the ways round an obstacle
 * meet, that would point at its corner, or into a nook that points back, so one way is chosen. */
static uint32_t downhill(const tg_field *field, place at, const estimate *e) {
    const ptrdiff_t slot = at.slot;
    uint32_t x = e->value - least(e->along_x, e->value);
    uint32_t y = e->value - least(e->along_y, e->value);
    const ptrdiff_t diagonal = slot_beside(field, at, e->step_x, e->step_y);
    const bool on_ridge = !field->ground[slot] && field->values[diagonal] >= e->along_x &&
                          field->values[diagonal] >= e->along_y;
    if (on_ridge ||
        (field->ground[diagonal] & TG_GROUND_DEPTH) > source_depth(field->ground[slot])) {
        x = x >= y;
        y = !x;
    }
    uint32_t angle = angle_in_quadrant(x, y);
    angle = e->step_x < 0 ? 2 * QUARTER_TURN - angle : angle;
    return (e->step_y < 0 ? 0U - angle : angle) % (4 * QUARTER_TURN);
}

/* Tolls add up along the way as values do, from the same two neighbours. */
static uint32_t tolls_paid(const tg_field *field, place at, const estimate *e) {
    const uint32_t *paid = field->tolls.paid;
    const uint64_t toll = field->tolls.nodes[at.slot];
    const uint64_t x = e->value - least(e->along_x, e->value);
    const uint64_t y = e->value - least(e->along_y, e->value);
    const uint64_t sum = x * paid[slot_beside(field, at, e->step_x, 0)] +
                         y * paid[slot_beside(field, at, 0, e->step_y)] +
                         (toll ? (x * x + y * y) * toll / (TG_TOLL_ONE + toll) : 0);
    const uint32_t most = e->value - least(e->value, 1U << TG_FIELD_VALUE_BITS);
    return sum ? least((uint32_t)(sum / (x + y)), most) : 0;
}

static uint32_t make_word(const tg_field *field, place at, const estimate *e) {
    if (!e->value) {
        return 0;
    }
    const uint32_t length = e->value - (field->tolls.in_tile ? field->tolls.paid[at.slot] : 0);
    const uint32_t distance = e->value < HORIZON ? length >> TG_FIELD_VALUE_BITS : TG_FIELD_FAR;
    return distance << TG_FIELD_ANGLE_BITS | downhill(field, at, e);
}

static void publish(tg_field *field, ptrdiff_t slot, uint32_t word) {
    if (field->words[slot] != word) {
        field->words[slot] = word;
        field->failed |= !TG_PUSH(field->changes, (uint32_t)(slot - TG_FIELD_PAGE));
    }
}

/* Queues a node for the time when its old value or its new one is due, whichever comes first. */
static inline void schedule(tg_field *field, place at) {
    const uint32_t due = least(field->values[at.slot], estimate_node(field, at).value);
    if (due != TG_FIELD_UNREACHED) {
        field->failed |=
            !tg_field_queue_add(&field->queue, due >> RANK_BITS, tg_node_at(at.x, at.y));
    }
}

TG_ALWAYS_INLINE void schedule_if_above(tg_field *field, place at, uint32_t value) {
    if (field->values[at.slot] > value && field->ground[at.slot] != TG_GROUND_SOLID) {
        schedule(field, at);
    }
}

/* Those that have a value may have to turn. The others are yet to be given a direction. */
static void schedule_diagonals(tg_field *field, place at, uint32_t value) {
    for (int32_t i = 0; i < 4; i++) {
        const place corner = place_beside(field, at, i % 2 * 2 - 1, i / 2 * 2 - 1);
        if (field->values[corner.slot] != TG_FIELD_UNREACHED) {
            schedule_if_above(field, corner, value);
        }
    }
}

static void meet_crowd(tg_field *field, uint32_t value) {
    if (value != TG_FIELD_UNREACHED && value >> RANK_BITS > field->tolls.last_rank) {
        field->tolls.last_rank = value >> RANK_BITS;
    }
}

void tg_field_note_toll(tg_field *field, int32_t x, int32_t y) {
    const place at = place_of(field, x, y);
    meet_crowd(field, field->values[at.slot]);
    schedule(field, at);
}

static void sweep_later(tg_field *field, int32_t page) {
    field->sweep_page = tg_min(field->sweep_page, page);
    field->sweep_end = tg_max(field->sweep_end, page + 1);
}

/* Returns false for a node that was queued for a time which no longer holds. */
static bool expand(tg_field *field, place at) {
    const ptrdiff_t slot = at.slot;
    const uint32_t old = field->values[slot];
    if (old >> RANK_BITS < field->queue.rank) {
        return false;
    }
    const estimate e = estimate_node(field, at);
    const uint32_t due = least(old, e.value);
    if (due >> RANK_BITS != field->queue.rank || due == TG_FIELD_UNREACHED) {
        return false;
    }
    if (e.value > old) {
        /* The neighbours that it now leans on may lean on it, so it starts from nothing. */
        field->values[slot] = TG_FIELD_UNREACHED;
        sweep_later(field, (int32_t)(slot / TG_FIELD_PAGE) - 1);
        schedule(field, at);
    } else {
        field->values[slot] = e.value;
        if (field->tolls.in_tile) {
            field->tolls.paid[slot] = tolls_paid(field, at, &e);
            meet_crowd(field, field->tolls.nodes[slot] ? e.value : 0);
        }
        publish(field, slot, make_word(field, at, &e));
    }
    if (e.value != old) {
        schedule_if_above(field, place_beside(field, at, -1, 0), due);
        schedule_if_above(field, place_beside(field, at, 1, 0), due);
        schedule_if_above(field, place_beside(field, at, 0, -1), due);
        schedule_if_above(field, place_beside(field, at, 0, 1), due);
        schedule_diagonals(field, at, due);
    }
    return e.value != old;
}

static uint64_t march(tg_field *field, uint64_t budget) {
    uint64_t spent = 0;
    while (spent < budget && !field->failed && !tg_field_queue_is_empty(&field->queue)) {
        const uint32_t node = tg_field_queue_take(&field->queue);
        spent += expand(field, place_of(field, tg_node_x(node), tg_node_y(node)));
    }
    return spent;
}

/* Once the wave has passed, what it did not reach is cut off. */
static uint64_t sweep_page(tg_field *field) {
    const size_t changed_before = field->changes.count;
    const ptrdiff_t first = (ptrdiff_t)++field->sweep_page * TG_FIELD_PAGE;
    for (ptrdiff_t slot = first; slot < first + TG_FIELD_PAGE; slot++) {
        if (field->values[slot] == TG_FIELD_UNREACHED) {
            publish(field, slot, TG_FIELD_NO_WAY);
        }
    }
    return (field->changes.count - changed_before) / 4 + SWEEPING;
}

static void schedule_goals(tg_field *field, tg_cells nodes) {
    const uint8_t *ground = &field->ground[tg_field_slot(field, nodes.x0, nodes.y0)];
    const uint8_t *end = ground + TG_FIELD_PAGE;
    for (const uint8_t *at = ground; (at = memchr(at, TG_GROUND_GOAL, (size_t)(end - at))); at++) {
        const int32_t index = (int32_t)(at - ground);
        schedule(field, place_of(field, nodes.x0 + index % TG_FIELD_TILE,
                                 nodes.y0 + index / TG_FIELD_TILE));
    }
}

/* Where the values of its neighbours may flow in. */
static void schedule_rim(tg_field *field, tg_cells nodes) {
    for (int32_t y = nodes.y0; y < nodes.y1; y++) {
        const bool whole = y == nodes.y0 || y + 1 == nodes.y1;
        for (int32_t x = nodes.x0; x < nodes.x1; x += whole ? 1 : TG_FIELD_TILE - 1) {
            schedule(field, place_of(field, x, y));
        }
    }
}

/* Adds a page, or takes the values off one for a wave from new goals. */
static uint64_t make_page_ready(tg_field *field) {
    const uint32_t page = field->next_page++;
    const tg_cells nodes = tg_field_page_nodes(field, page);
    const bool is_new = page == field->page_count;
    if (is_new) {
        field->failed |= !tg_field_add_page(field) || !tg_field_survey_page(field, page);
        schedule_rim(field, nodes);
    } else {
        memset(&field->values[tg_field_slot(field, nodes.x0, nodes.y0)], 0xff,
               TG_FIELD_PAGE * sizeof *field->values);
        sweep_later(field, (int32_t)page);
    }
    schedule_goals(field, nodes);
    return is_new ? SURVEYING + (page < FIRST_PAGES ? 0U : FRESH_MEMORY) : CLEARING;
}

/* The diagonal neighbours keep their values, but may have to turn. */
static void schedule_around(tg_field *field, uint32_t node) {
    const int32_t x0 = tg_node_x(node);
    const int32_t y0 = tg_node_y(node);
    for (int32_t y = tg_max(y0 - 1, 0); y < tg_min(y0 + 2, field->height); y++) {
        for (int32_t x = tg_max(x0 - 1, 0); x < tg_min(x0 + 2, field->width); x++) {
            schedule(field, place_of(field, x, y));
        }
    }
}

static void begin_wave(tg_field *field) {
    field->failed |= !tg_field_queue_rewind(&field->queue);
    if (field->sweep_page >= field->sweep_end) {
        field->sweep_page = (int32_t)field->tiles.count;
        field->sweep_end = 0;
    }
}

static void take_in_changes(tg_field *field) {
    tg_field_survey survey = {0};
    field->failed |= !tg_field_survey_ground(field, &survey);
    field->urgent = !field->failed && (survey.restart || survey.changed.count ||
                                       field->page_count < field->tiles.count);
    if (field->urgent) {
        begin_wave(field);
        field->queue.far.count = survey.restart ? 0 : field->queue.far.count;
        field->next_page = survey.restart ? 0 : field->page_count;
        field->end_page = (uint32_t)field->tiles.count;
        for (size_t i = 0; !survey.restart && i < survey.changed.count; i++) {
            schedule_around(field, survey.changed.items[i]);
        }
    }
    tg_free(survey.changed.items);
}

/* What is left of the last wave stays in the queue, so the map's size does not set the pace. */
static void take_in_crowds(tg_field *field) {
    tg_field_tolls *tolls = &field->tolls;
    const bool passed =
        tg_field_queue_is_empty(&field->queue) || field->queue.rank > tolls->last_rank + WAKE;
    if (tolls->wanted && !tolls->tiles_left && (passed || field->urgent) &&
        tg_field_make_tolls(field)) {
        begin_wave(field);
        tolls->wanted = false;
        tolls->last_rank = 0;
        tolls->tiles_left = tg_tile_count(field->map->world);
    }
}

static uint64_t work(tg_field *field, uint64_t budget) {
    if (field->next_page < field->end_page) {
        return make_page_ready(field);
    }
    if (field->tolls.tiles_left) {
        return tg_field_weigh_tiles(field);
    }
    return tg_field_queue_is_empty(&field->queue) ? sweep_page(field) : march(field, budget);
}

bool tg_field_advance(tg_field *field, uint64_t budget, uint64_t *expanded) {
    if (!tg_field_is_busy(field)) {
        tg_free(field->changes.items);
        field->changes = (tg_words){0};
    }
    field->changes.count = 0;
    uint64_t spent = 0;
    while (!field->failed) {
        if (!field->urgent || !tg_field_is_busy(field)) {
            take_in_changes(field);
            take_in_crowds(field);
        }
        field->settled = !field->urgent || !tg_field_is_busy(field);
        if (!tg_field_is_busy(field) || field->failed || spent >= budget) {
            break;
        }
        spent += work(field, budget - spent);
    }
    *expanded += spent;
    return !field->failed;
}

tg_field *tg_field_create(const tg_navmap *map, const tg_box *goals, size_t goal_count) {
    tg_field *field = tg_allocate(1, sizeof *field);
    if (!field) {
        return NULL;
    }
    const throng_world *world = tg_navmap_world(map);
    field->map = map;
    field->is_one_way = world->one_way != NULL;
    field->width = world->width;
    field->height = world->height;
    field->is_covered = tg_allocate(tg_world_index(world, 0, world->height), 1);
    if (!field->is_covered || !tg_field_begin_pages(field) ||
        !tg_field_set_goals(field, goals, goal_count)) {
        tg_field_destroy(field);
        return NULL;
    }
    return field;
}

void tg_field_walk(tg_walk *walk, tg_field **owner) {
    if (!TG_WALK_OPEN(walk, *owner, 1)) {
        return;
    }
    tg_field *field = *owner;
    for (size_t i = 0; i < TG_FIELD_BUCKETS; i++) {
        TG_WALK_ARRAY(walk, field->queue.buckets[i]);
    }
    TG_WALK_ARRAY(walk, field->queue.far);
    tg_field_walk_pages(walk, field);
    TG_WALK_ARRAY(walk, field->goals);
    TG_WALK_ARRAY(walk, field->cover);
    TG_WALK_ITEMS(walk, field->is_covered, (size_t)field->width * (size_t)field->height);
    TG_WALK_ARRAY(walk, field->changes);
    TG_WALK_ITEMS(walk, field->tolls.in_tile,
                  tg_tiles_along(field->width) * tg_tiles_along(field->height));
    tg_walk_close(walk, field);
}

void tg_field_destroy(tg_field *field) {
    tg_field_walk(TG_FREEING, &field);
}

bool tg_field_is_settled(const tg_field *field) {
    return field->settled;
}

const uint32_t *tg_field_changes(const tg_field *field, size_t *count) {
    *count = field->changes.count;
    return field->changes.items;
}
