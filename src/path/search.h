/* One front for every planner that finds a route between two points of a flat world. */
#ifndef TG_PATH_SEARCH_H
#define TG_PATH_SEARCH_H

#include "base/walk.h"
#include "path/common/words.h"
#include "path/hierarchy/hierarchy.h"
#include "path/map/query.h"
#include "path/tangent/dp.h"

/* The working memory of one thread. It serves any planner and any map of one world, and takes
 * memory for a planner when that is first used. A route never depends on what it served before,
 * except that D* Lite repairs its last search of the same radius: give each NPC its own. */
typedef struct tg_search tg_search;

/* NULL without memory. */
tg_search *tg_search_create(void);
void tg_search_destroy(tg_search *search);

/* Of one that has served only the grid planners. */
void tg_search_walk(tg_walk *walk, tg_search **owner);

/* The map must be in step with its world. An end that is in a wall, or more than a hair inside a
 * circle, is blocked; one that is merely too near for the body moves to a node close by. Only A*
 * and D* Lite weigh the world's costs and follow one-way cells, and none takes a link. False
 * without memory. */
bool tg_search_find(tg_search *search, const tg_navmap *map, const tg_query *query,
                    tg_route *route);

/* The same, but any planner except dp pauses after `budget` nodes, and leaves the route unfinished.
 * Resuming with the same query goes on from there, or begins if nothing is paused. If the map has
 * changed meanwhile, only D* Lite's answer is sure: another's may be cut, or wrongly be none. */
bool tg_search_begin(tg_search *search, const tg_navmap *map, const tg_query *query,
                     uint64_t budget, tg_route *route);
bool tg_search_resume(tg_search *search, const tg_navmap *map, const tg_query *query,
                      uint64_t budget, tg_route *route);

/* The same between two open nodes, with a grid planner. */
bool tg_search_nodes(tg_search *search, throng_planner_type planner, const tg_node_query *query,
                     tg_route *route);

/* Its memory for hierarchies; NULL without any. */
tg_guide *tg_search_guide(tg_search *search);

/* The bytes that its grid planners hold. This follows all that it has served, and is not saved, so
 * no result may depend on it. */
size_t tg_search_memory(const tg_search *search);

/* Sets a byte for each node, by rows, that the last search expanded; for D* Lite, those that it
 * holds a cost for. */
void tg_search_mark_expanded(const tg_search *search, const tg_navmap *map, uint8_t *nodes);

/* The solver that answered the last query, for its states; NULL unless that was dp. */
const tg_dp *tg_search_dp(const tg_search *search);

/* Appends D* Lite's state, which may be no words at all. A search and its loaded copy go on
 * writing the same words. False without memory. */
bool tg_search_save(const tg_search *search, tg_words *words);

/* Replaces D* Lite's state. On a world whose cells are as they were at the save, whatever its
 * revision, the search then gives the routes and counts that the saved one would have, even if that
 * was behind its world. After a failure it has no state. */
throng_status tg_search_load(tg_search *search, const throng_world *world, const uint32_t *words,
                             size_t count, throng_error *error);

/* The same for any other planner that is paused. Both are false without memory. */
bool tg_search_save_paused(const tg_search *search, tg_words *words);
bool tg_search_load_paused(tg_search *search, const throng_world *world, tg_word_reader *reader);

#endif
