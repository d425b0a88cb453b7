/* The figures of the overlay. Those that cost time to take are taken now and then. */
#ifndef TG_APP_VIEW_STATS_H
#define TG_APP_VIEW_STATS_H

#include "app/output/look.h"
#include "base/memory.h"
#include "throng_internal.h"

/* Says when to repeat some work: four times a second, or less to keep it under 5% of the time. */
typedef struct tg_throttle {
    double next;
} tg_throttle;

static inline void tg_throttle_note(tg_throttle *throttle, double start, double end) {
    const double rest = 19 * (end - start);
    throttle->next = end + (rest > 0.25 ? rest : 0.25);
}

/* A line of the census: a group, or one of the states that follow it. */
typedef struct tg_census_line {
    const char *name; /* in the simulation's definition */
    bool is_group;
    tg_colour colour;
    uint32_t count;
} tg_census_line;

/* Zero is empty; release it with tg_free(stats.census.items). */
typedef struct tg_overlay_stats {
    double fps;
    double ticks_per_second;
    tg_pass_times passes;
    double draw_ms;
    bool times_drawing; /* in the next frame */
    TG_ARRAY(tg_census_line) census;
    uint32_t present;
    uint32_t counted_at; /* the tick */
    tg_throttle counting, timing;
    struct {
        double seconds;
        uint32_t frames, ticks;
    } lately;
} tg_overlay_stats;

void tg_overlay_stats_frame(tg_overlay_stats *stats, double seconds, uint32_t ticks);

/* Takes the census. */
throng_status tg_overlay_stats_count(tg_overlay_stats *stats, throng_sim *sim,
                                     const tg_group_looks *looks, throng_error *error);

#endif
