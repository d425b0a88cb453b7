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
    SWEPT_PER_NODE = 64 /* nodes that a sweep looks at for the price of one expansion */
};

/* From here on, a million cells out, values count only steps, so that none can overflow. */
#define HORIZON 0xf8000000U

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

static size_t word_index(const tg_field *field, int32_t x, int32_t y) {
    return (size_t)y * (size_t)field->width + (size_t)x;
}

static inline estimate estimate_node(const tg_field *field, int32_t x, int32_t y) {
    const ptrdiff_t slot = tg_field_slot(field, x, y);
    const uint8_t ground = field->ground[slot];
    if (ground >= TG_GROUND_SOLID) {
        return (estimate){.value = ground == TG_GROUND_SOLID ? TG_FIELD_UNREACHED : 0};
    }
    const uint8_t depth = source_depth(ground);
    const uint32_t left = value_if_at(field, slot - 1, depth);
    const uint32_t right = value_if_at(field, slot + 1, depth);
    const uint32_t up = value_if_at(field, slot - tg_field_stride(field), depth);
    const uint32_t down = value_if_at(field, slot + tg_field_stride(field), depth);
    const uint32_t cost = field->costs ? field->costs[word_index(field, x, y)] : TG_COST_ONE;
    estimate result = {0, least(left, right), least(up, down), left <= right ? -1 : 1,
                       up <= down ? -1 : 1};
    const uint32_t toll = field->tolls.nodes ? field->tolls.nodes[slot] : 0;
    result.value = solve(result.along_x, result.along_y, cost * (TG_TOLL_ONE + toll));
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
static uint32_t downhill(const tg_field *field, ptrdiff_t slot, const estimate *e) {
    uint32_t x = e->value - least(e->along_x, e->value);
    uint32_t y = e->value - least(e->along_y, e->value);
    const ptrdiff_t diagonal = slot + e->step_x + e->step_y * tg_field_stride(field);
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
static uint32_t tolls_paid(const tg_field *field, ptrdiff_t slot, const estimate *e) {
    const uint32_t *paid = &field->tolls.paid[slot];
    const uint64_t toll = field->tolls.nodes[slot];
    const uint64_t x = e->value - least(e->along_x, e->value);
    const uint64_t y = e->value - least(e->along_y, e->value);
    const uint64_t sum = x * paid[e->step_x] + y * paid[e->step_y * tg_field_stride(field)] +
                         (toll ? (x * x + y * y) * toll / (TG_TOLL_ONE + toll) : 0);
    const uint32_t most = e->value - least(e->value, 1U << TG_FIELD_VALUE_BITS);
    return sum ? least((uint32_t)(sum / (x + y)), most) : 0;
}

static uint32_t make_word(const tg_field *field, ptrdiff_t slot, const estimate *e) {
    if (!e->value) {
        return 0;
    }
    const uint32_t length = e->value - (field->tolls.paid ? field->tolls.paid[slot] : 0);
    const uint32_t distance = e->value < HORIZON ? length >> TG_FIELD_VALUE_BITS : TG_FIELD_FAR;
    return distance << TG_FIELD_ANGLE_BITS | downhill(field, slot, e);
}

static void publish(tg_field *field, size_t index, uint32_t word) {
    if (field->words[index] != word) {
        field->words[index] = word;
        field->failed |= !TG_PUSH(field->changes, (uint32_t)index);
    }
}

/* Queues a node for the time when its old value or its new one is due, whichever comes first. */
static inline void schedule(tg_field *field, int32_t x, int32_t y) {
    const uint32_t due =
        least(field->values[tg_field_slot(field, x, y)], estimate_node(field, x, y).value);
    if (due != TG_FIELD_UNREACHED) {
        field->failed |= !tg_field_queue_add(&field->queue, due >> RANK_BITS, tg_node_at(x, y));
    }
}

static inline void schedule_if_above(tg_field *field, int32_t x, int32_t y, uint32_t value) {
    const ptrdiff_t slot = tg_field_slot(field, x, y);
    if (field->values[slot] > value && field->ground[slot] != TG_GROUND_SOLID) {
        schedule(field, x, y);
    }
}

/* Those that have a value may have to turn. The others are yet to be given a direction. */
static void schedule_diagonals(tg_field *field, int32_t x, int32_t y, uint32_t value) {
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t corner_x = x - 1 + corner % 2 * 2;
        const int32_t corner_y = y - 1 + corner / 2 * 2;
        if (field->values[tg_field_slot(field, corner_x, corner_y)] != TG_FIELD_UNREACHED) {
            schedule_if_above(field, corner_x, corner_y, value);
        }
    }
}

static void meet_crowd(tg_field *field, uint32_t value) {
    if (value != TG_FIELD_UNREACHED && value >> RANK_BITS > field->tolls.last_rank) {
        field->tolls.last_rank = value >> RANK_BITS;
    }
}

void tg_field_note_toll(tg_field *field, int32_t x, int32_t y) {
    meet_crowd(field, field->values[tg_field_slot(field, x, y)]);
    schedule(field, x, y);
}

/* Returns false for a node that was queued for a time which no longer holds. */
static bool expand(tg_field *field, int32_t x, int32_t y) {
    const ptrdiff_t slot = tg_field_slot(field, x, y);
    const uint32_t old = field->values[slot];
    if (old >> RANK_BITS < field->queue.rank) {
        return false;
    }
    const estimate e = estimate_node(field, x, y);
    const uint32_t due = least(old, e.value);
    if (due >> RANK_BITS != field->queue.rank || due == TG_FIELD_UNREACHED) {
        return false;
    }
    if (e.value > old) {
        /* The neighbours that it now leans on may lean on it, so it starts from nothing. */
        field->values[slot] = TG_FIELD_UNREACHED;
        field->sweep_row = tg_min(field->sweep_row, y);
        field->sweep_end = tg_max(field->sweep_end, y + 1);
        schedule(field, x, y);
    } else {
        field->values[slot] = e.value;
        if (field->tolls.nodes) {
            field->tolls.paid[slot] = tolls_paid(field, slot, &e);
            meet_crowd(field, field->tolls.nodes[slot] ? e.value : 0);
        }
        publish(field, word_index(field, x, y), make_word(field, slot, &e));
    }
    if (e.value != old) {
        schedule_if_above(field, x - 1, y, due);
        schedule_if_above(field, x + 1, y, due);
        schedule_if_above(field, x, y - 1, due);
        schedule_if_above(field, x, y + 1, due);
        schedule_diagonals(field, x, y, due);
    }
    return e.value != old;
}

static uint64_t march(tg_field *field, uint64_t budget) {
    uint64_t spent = 0;
    while (spent < budget && !field->failed && !tg_field_queue_is_empty(&field->queue)) {
        const uint32_t node = tg_field_queue_take(&field->queue);
        spent += expand(field, tg_node_x(node), tg_node_y(node));
    }
    return spent;
}

/* Once the wave has passed, what it did not reach is cut off. */
static uint64_t sweep_row(tg_field *field) {
    const size_t changed_before = field->changes.count;
    const int32_t y = field->sweep_row++;
    const uint32_t *values = &field->values[tg_field_slot(field, 0, y)];
    for (int32_t x = 0; x < field->width; x++) {
        if (values[x] == TG_FIELD_UNREACHED) {
            publish(field, word_index(field, x, y), TG_FIELD_NO_WAY);
        }
    }
    return field->changes.count - changed_before + (uint64_t)field->width / SWEPT_PER_NODE;
}

static void restart(tg_field *field) {
    memset(field->values, 0xff, tg_field_slot_count(field) * sizeof *field->values);
    field->sweep_row = 0;
    field->sweep_end = field->height;
    for (int32_t y = 0; y < field->height; y++) {
        const uint8_t *row = &field->ground[tg_field_slot(field, 0, y)];
        const uint8_t *end = row + field->width;
        for (const uint8_t *at = row; (at = memchr(at, TG_GROUND_GOAL, (size_t)(end - at))); at++) {
            schedule(field, (int32_t)(at - row), y);
        }
    }
}

/* The diagonal neighbours keep their values, but may have to turn. */
static void schedule_around(tg_field *field, uint32_t node) {
    const int32_t x0 = tg_node_x(node);
    const int32_t y0 = tg_node_y(node);
    for (int32_t y = tg_max(y0 - 1, 0); y < tg_min(y0 + 2, field->height); y++) {
        for (int32_t x = tg_max(x0 - 1, 0); x < tg_min(x0 + 2, field->width); x++) {
            schedule(field, x, y);
        }
    }
}

static void begin_wave(tg_field *field) {
    field->failed |= !tg_field_queue_rewind(&field->queue);
    if (field->sweep_row >= field->sweep_end) {
        field->sweep_row = field->height;
        field->sweep_end = 0;
    }
}

static void take_in_changes(tg_field *field) {
    tg_field_survey survey = {0};
    field->failed |= !tg_field_survey_ground(field, &survey);
    field->urgent = !field->failed && (survey.restart || survey.changed.count);
    if (field->urgent) {
        begin_wave(field);
        if (survey.restart) {
            field->queue.far.count = 0;
            restart(field);
        }
        for (size_t i = 0; !survey.restart && i < survey.changed.count; i++) {
            schedule_around(field, survey.changed.items[i]);
        }
    }
    free(survey.changed.items);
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
    if (field->tolls.tiles_left) {
        return tg_field_weigh_tiles(field);
    }
    return tg_field_queue_is_empty(&field->queue) ? sweep_row(field) : march(field, budget);
}

bool tg_field_advance(tg_field *field, uint64_t budget, uint64_t *expanded) {
    if (!tg_field_is_busy(field)) {
        free(field->changes.items);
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
    field->costs = world->costs;
    field->width = world->width;
    field->height = world->height;
    const size_t nodes = word_index(field, 0, field->height);
    const size_t slots = tg_field_slot_count(field);
    field->words = tg_allocate(nodes, sizeof *field->words);
    field->values = tg_allocate(slots, sizeof *field->values);
    field->ground = tg_allocate(slots, sizeof *field->ground);
    field->is_covered = tg_allocate(nodes, sizeof *field->is_covered);
    if (!field->words || !field->values || !field->ground || !field->is_covered ||
        !tg_field_set_goals(field, goals, goal_count)) {
        tg_field_destroy(field);
        return NULL;
    }
    memset(field->words, 0xff, nodes * sizeof *field->words);
    memset(field->values, 0xff, slots * sizeof *field->values);
    memset(field->ground, TG_GROUND_SOLID, slots);
    return field;
}

void tg_field_walk(tg_walk *walk, tg_field **owner) {
    if (!TG_WALK_OPEN(walk, *owner, 1)) {
        return;
    }
    tg_field *field = *owner;
    const size_t nodes = word_index(field, 0, field->height);
    const size_t slots = tg_field_slot_count(field);
    for (size_t i = 0; i < TG_FIELD_BUCKETS; i++) {
        TG_WALK_ARRAY(walk, field->queue.buckets[i]);
    }
    TG_WALK_ARRAY(walk, field->queue.far);
    TG_WALK_ITEMS(walk, field->words, nodes);
    TG_WALK_ITEMS(walk, field->values, slots);
    TG_WALK_ITEMS(walk, field->ground, slots);
    TG_WALK_ARRAY(walk, field->goals);
    TG_WALK_ARRAY(walk, field->cover);
    TG_WALK_ITEMS(walk, field->is_covered, nodes);
    TG_WALK_ARRAY(walk, field->changes);
    TG_WALK_ITEMS(walk, field->tolls.nodes, slots);
    TG_WALK_ITEMS(walk, field->tolls.paid, slots);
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

const uint32_t *tg_field_words(const tg_field *field) {
    return field->words;
}

const uint32_t *tg_field_changes(const tg_field *field, size_t *count) {
    *count = field->changes.count;
    return field->changes.items;
}
