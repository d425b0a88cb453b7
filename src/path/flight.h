/* One flight to be planned, as the parts of the window planner share it, and the shaping of a way.
 */
#ifndef TG_PATH_FLIGHT_H
#define TG_PATH_FLIGHT_H

#include "path/sky_index.h"

/* A polyline from start to goal. Empty for none. */
typedef TG_ARRAY(tg_vec3) tg_way;

/* A clearance runs from the aircraft's centre to the nearest known solid or side of the world. */
typedef struct tg_flight {
    tg_sky_view known;
    tg_vec3 start, goal;
    double radius, cell;
    double least;  /* the clearance that every way keeps, but for its ends */
    double wanted; /* and the one that it keeps where it can */
    double start_clearance, goal_clearance; /* up to the wanted one */
} tg_flight;

/* The least clearance along a segment, or `most` if that is less. */
double tg_flight_clearance(const tg_flight *flight, tg_vec3 a, tg_vec3 b, double most);

/* Whether the aircraft fits along a leg, which also keeps about this clearance, or that of its
 * tighter end. */
bool tg_flight_allows(const tg_flight *flight, tg_vec3 a, tg_vec3 b, double clearance);

/* Whether a way keeps most of this clearance, but where a tight start or goal forbids it. */
bool tg_way_is_roomy(const tg_flight *flight, const tg_way *way, double clearance);

double tg_way_length(const tg_way *way);
void tg_way_reverse(tg_way *way);

/* Shortens a way, as far as this clearance allows. */
void tg_way_tighten(const tg_flight *flight, tg_way *way, double clearance);

/* Moves a way out to the wanted clearance, or to the middle of a narrower gap. `spare` is working
 * memory. False without memory. */
bool tg_way_widen(const tg_flight *flight, tg_way *way, tg_way *spare);

#endif
