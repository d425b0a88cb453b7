/* The planner of 3D worlds. A leader carries a small grid with it, flies straight while that window
 * is clear, and searches only while it touches an obstacle. It remembers the obstacles it has met,
 * so no wall or pocket traps it. docs/flight-planner.md describes the method. */
#ifndef TG_PATH_FLIGHT_WINDOW_H
#define TG_PATH_FLIGHT_WINDOW_H

#include "base/walk.h"
#include "path/common/words.h"
#include "path/flight/sky.h"

enum {
    TG_WINDOW_POINTS = 4
};

/* The working memory of one thread, for any number of leaders. It never shows in a result. */
typedef struct tg_window tg_window;

/* What one leader remembers. Zero is empty, and owns nothing until an obstacle is met. It may be
 * moved, and handed to a follower that steps up. */
typedef struct tg_window_memory {
    tg_words known;           /* the obstacles it has met, in rising order */
    TG_ARRAY(tg_point) route; /* from the start of the present leg; empty in straight flight */
    tg_point goal;            /* that the route was made for */
    bool stale;               /* plan again at the next touch */
    bool cut_off;             /* no way leads to the goal from the route's only point */
} tg_window_memory;

typedef struct tg_window_query {
    tg_point position;
    tg_point goal; /* may move between calls; in an obstacle, it means the nearest free place */
    tg_fixed radius;
    tg_fixed room; /* to keep beyond the radius where there is any, such as the flock's radius */
    tg_fixed cell; /* the side of a cell of the window; above 0 */
    uint32_t size; /* cells along a side of the window; 3 to 64 */
} tg_window_query;

typedef struct tg_window_plan {
    throng_path_status status;         /* OK, or UNREACHABLE with no points */
    uint32_t count;                    /* of points */
    tg_point points[TG_WINDOW_POINTS]; /* to fly straight to, in order */
    bool ends;                         /* the last of them is the goal */
    uint64_t expanded;                 /* nodes; 0 if there was no search */
} tg_window_plan;

/* NULL without memory. The sky must outlive it. */
tg_window *tg_window_create(const tg_sky *sky);
void tg_window_destroy(tg_window *window);

/* The points avoid only the obstacles met so far, so call again before the leader has flown half
 * the window's side. It need not have kept to the last plan. False without memory. */
bool tg_window_steer(tg_window *window, tg_window_memory *memory, const tg_window_query *query,
                     tg_window_plan *plan);

/* A cell with which a window of this size sees far enough to turn in time. Speed and acceleration
 * (0 for no limit) are by the second. */
tg_fixed tg_window_suited_cell(uint32_t size, double radius, double speed, double acceleration);

/* Frees a memory, and leaves it empty. */
void tg_window_forget(tg_window_memory *memory);
void tg_window_memory_walk(tg_walk *walk, tg_window_memory *memory);

/* Appends a memory to `words`. False without memory. */
bool tg_window_save(const tg_window_memory *memory, tg_words *words);

/* Reads one into an empty memory, and leaves the reader after it. Gives THRONG_ERROR_INPUT for
 * words that are not a memory of this sky, or THRONG_ERROR_MEMORY; the memory then stays empty. */
throng_status tg_window_load(const tg_sky *sky, tg_word_reader *reader, tg_window_memory *memory);

#endif
