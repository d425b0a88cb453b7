/* A flow field: for the nodes of some tiles of a navmap, how far the nearest goal is, and which way
 * it lies. It weighs terrain costs and crowds, follows one-way cells, is built a budget at a time,
 * and is repaired on a change. */
#ifndef TG_PATH_FIELD_FIELD_H
#define TG_PATH_FIELD_FIELD_H

#include "path/common/words.h"
#include "path/field/density.h"
#include "path/map/navmap.h"

/* A node is one word: distance << TG_FIELD_ANGLE_BITS | angle. The angle is in 256ths of a turn,
 * from +x toward +y. The distance is in sixteenths of a cell, weighed by cost: 0 in a goal, and at
 * most TG_FIELD_FAR. A node that is not open, but is in no wall, leads to an open one near it. */
enum {
    TG_FIELD_ANGLE_BITS = 8,
    TG_FIELD_UNITS = 16,
    TG_FIELD_FAR = 0xfffffe,
    TG_FIELD_TILE_BITS = 5,
    TG_FIELD_TILE = 1 << TG_FIELD_TILE_BITS, /* nodes along a side */
    TG_FIELD_PAGE = TG_FIELD_TILE * TG_FIELD_TILE,
    TG_WEIGHT_ONE = 16, /* the usual weight of crowds */
    TG_MOST_FIELD_WEIGHT = 16 * TG_WEIGHT_ONE
};
#define TG_FIELD_NO_WAY 0xffffffffU /* cut off, or not reached yet */

typedef struct tg_field tg_field;

/* The goals are the open nodes in the boxes. A box with none, such as a point, or a zone beside a
 * wall, has the open nodes next to it. It covers no tile yet. NULL without memory. The map must
 * outlive the field. */
tg_field *tg_field_create(const tg_navmap *map, const tg_box *goals, size_t goal_count);
void tg_field_destroy(tg_field *field);
void tg_field_walk(tg_walk *walk, tg_field **owner);

static inline int32_t tg_field_tiles_along(int32_t nodes) {
    return (nodes + TG_FIELD_TILE - 1) / TG_FIELD_TILE;
}

/* Has later advances take in the tiles that hold these nodes. Its ways keep to the tiles that it
 * covers. False without memory. */
bool tg_field_cover(tg_field *field, tg_cells nodes);
bool tg_field_covers(const tg_field *field, int32_t x, int32_t y);
bool tg_field_covers_all(const tg_field *field);
size_t tg_field_tile_count(const tg_field *field);

/* Replaces the goals. Nodes lead to the old ones until the new wave, which spreads from the new
 * goals, has reached them. Costs little if the goal nodes stay the same. False without memory. */
bool tg_field_set_goals(tg_field *field, const tg_box *goals, size_t goal_count);

/* Works on until about `budget` nodes are spent, which it adds to `expanded`. The map must be in
 * step. A build or repair runs to its end before the next changes of the world or the goals are
 * taken in, so that frequent changes cannot starve far nodes. While a repair is under way a node
 * keeps its old word until the new one is known. False without memory, after which the field can
 * only be destroyed. */
bool tg_field_advance(tg_field *field, uint64_t budget, uint64_t *expanded);

/* Whether the last advance left no work for changes of the world or the goals. */
bool tg_field_is_settled(const tg_field *field);

/* Lets it take tolls from a density, which must outlive it. Tolls choose the way, but are no part
 * of the distance in a word: that is the length of the way chosen, and so changes only with it. */
void tg_field_weigh_crowds(tg_field *field, const tg_density *density, int32_t weight);

/* Has later advances bring the tolls up to date, once the last wave has passed the crowds. Such
 * work leaves the field settled, and any other change interrupts it. */
void tg_field_reweigh(tg_field *field);
bool tg_field_is_weighing(const tg_field *field);

/* What crowds add to the way from a node, in the units of a word's distance. */
uint32_t tg_field_toll_ahead(const tg_field *field, int32_t x, int32_t y);

uint32_t tg_field_word(const tg_field *field, int32_t x, int32_t y);

/* Each tile that it has taken in has a page of words, by rows. Pages are only ever added. */
uint32_t tg_field_page_count(const tg_field *field);
tg_cells tg_field_page_nodes(const tg_field *field, uint32_t page);
const uint32_t *tg_field_words(const tg_field *field);

/* The indices, among those of all pages, of the words that the last advance changed. One may come
 * twice. */
const uint32_t *tg_field_changes(const tg_field *field, size_t *count);

/* Appends the whole state to `words`. False without memory. */
bool tg_field_save(const tg_field *field, tg_words *words);

/* Makes a field that goes on exactly as the saved one would, given a map of the same radius on a
 * world with the same cells. It reports no changes: read all its words. Gives THRONG_ERROR_INPUT
 * for words that are not a field of such a map, or THRONG_ERROR_MEMORY. One that weighed crowds
 * must be given its density again. */
throng_status tg_field_load(const tg_navmap *map, const uint32_t *words, size_t count,
                            tg_field **field);

#endif
