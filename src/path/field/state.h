/* What the files of the flow field share. */
#ifndef TG_PATH_FIELD_STATE_H
#define TG_PATH_FIELD_STATE_H

#include "base/assert.h"
#include "path/field/field.h"
#include "path/field/queue.h"
#include "path/map/lattice.h"

/* The ground of a node is its depth: 0 where it is open, and otherwise the steps to an open node
 * through no wall. A node takes its value only from open or shallower neighbours, so a body that is
 * pressed into an obstacle is led out by the nearest side, never through it. */
enum {
    TG_GROUND_DEPTH = 0x7f,
    TG_GROUND_SOLID = 0x7f, /* a wall, or too deep */
    TG_GROUND_GOAL = 0x80
};

#define TG_FIELD_UNREACHED 0xffffffffU

/* Values count 4096ths of a cell. With fewer, a wider fan of directions snaps to the axes. */
enum {
    TG_FIELD_VALUE_BITS = 8,                /* more than a word has */
    TG_TOLL_ONE = 1 << TG_FIELD_VALUE_BITS, /* doubles a node's cost */
    TG_MOST_TOLL = 60 * TG_TOLL_ONE         /* so that the dearest step is under 2^22 */
};

/* The arrays are NULL until a crowd is first weighed. */
typedef struct tg_field_tolls {
    const tg_density *density;
    int32_t weight;
    uint16_t *nodes;     /* by slot */
    uint32_t *paid;      /* by slot: the part of its value that is tolls */
    uint8_t *in_tile;    /* whether a tile of the density has any */
    uint32_t tile_count; /* of those that have */
    uint32_t tiles_left; /* to weigh, before the wave sets out */
    uint32_t last_rank;  /* at which this wave meets a crowd, as far as is known */
    bool wanted;
} tg_field_tolls;

/* Index its arrays by tg_field_slot. Their first page is solid, and stands for every tile that has
 * none, and for a border round the map. So every node has four neighbours. */
struct tg_field {
    const tg_navmap *map;
    int32_t width, height;
    bool is_one_way; /* anywhere */
    uint32_t *words;
    uint32_t *values;        /* distances, much finer than in the words */
    uint8_t *ground, *costs; /* as last surveyed */
    size_t slot_room;

    uint32_t *directory; /* by tg_field_tile_at: the first slot of each tile */
    bool *is_wanted;     /* likewise */
    int32_t stride;      /* of those two */
    tg_words tiles;      /* the first node of each that is wanted, in the order of their pages */
    uint32_t page_count;
    uint32_t next_page, end_page; /* those to make ready before the wave sets out */

    TG_ARRAY(tg_box) goals;
    bool goals_moved; /* since the last survey */
    bool settled;
    tg_field_queue queue;
    int32_t sweep_page,
        sweep_end; /* the pages where a node that was cut off may still have a word */
    bool urgent;   /* the work in hand is for a change of the world or the goals */
    tg_field_tolls tolls;
    tg_words cover; /* the nodes that are goals if they are open */

    /* The rest is not saved. */
    uint64_t revision;       /* of the world, at the last survey */
    bool surveyed;           /* false if all the ground must be looked at again */
    uint8_t *is_covered;     /* the cover, as a byte for each node, by rows */
    bool had_buried_goals;   /* boxes with no open node, whose cover depends on the map */
    uint64_t nodes_surveyed; /* looked at by all surveys: the work that no budget bounds */
    tg_words changes;
    bool failed;
};

static inline int32_t tg_field_tile_at(const tg_field *field, int32_t x, int32_t y) {
    TG_ASSERT(x >= -1 && x <= field->width && y >= -1 && y <= field->height);
    return ((y >> TG_FIELD_TILE_BITS) + 1) * field->stride + (x >> TG_FIELD_TILE_BITS) + 1;
}

static inline ptrdiff_t tg_field_slot(const tg_field *field, int32_t x, int32_t y) {
    return (ptrdiff_t)field->directory[tg_field_tile_at(field, x, y)] +
           ((y & (TG_FIELD_TILE - 1)) << TG_FIELD_TILE_BITS | (x & (TG_FIELD_TILE - 1)));
}

static inline bool tg_field_has_page(const tg_field *field, int32_t x, int32_t y) {
    return field->directory[tg_field_tile_at(field, x, y)] != 0;
}

static inline size_t tg_field_slot_count(const tg_field *field) {
    return ((size_t)field->page_count + 1) * TG_FIELD_PAGE;
}

static inline bool tg_field_is_busy(const tg_field *field) {
    return !tg_field_queue_is_empty(&field->queue) || field->sweep_page < field->sweep_end ||
           field->next_page < field->end_page || field->tolls.tiles_left;
}

/* pages.c. The page that is added is solid. All are false without memory. */
bool tg_field_begin_pages(tg_field *field);
bool tg_field_add_page(tg_field *field);
bool tg_field_make_tolls(tg_field *field);
void tg_field_walk_pages(tg_walk *walk, tg_field *field);

/* Brings the tolls of the next few tiles up to date, and gives what that cost, in nodes. */
uint64_t tg_field_weigh_tiles(tg_field *field);

/* Queues a node whose toll has changed. */
void tg_field_note_toll(tg_field *field, int32_t x, int32_t y);

/* Brings the cover in step with the map and the goals. `affected` must be empty, and gets at least
 * the nodes that have entered or left it. False without memory. */
bool tg_field_cover_goals(tg_field *field, tg_words *affected);

/* What a survey found. Zero is empty. */
typedef struct tg_field_survey {
    bool restart;     /* its goals have left, so a repair would save nothing */
    tg_words changed; /* otherwise the nodes whose ground changed, by rows */
} tg_field_survey;

/* Brings the ground in step with the map and the goals. What it finds depends only on those and on
 * the old ground, not on the world's log. False without memory. */
bool tg_field_survey_ground(tg_field *field, tg_field_survey *survey);

/* Reads the ground of a page that has just been added. False without memory. */
bool tg_field_survey_page(tg_field *field, uint32_t page);

#endif
