/* The orders of each NPC. It holds the present one, and the host those that wait. */
#ifndef TG_SIM_NAVIGATOR_ORDERS_H
#define TG_SIM_NAVIGATOR_ORDERS_H

#include "sim/navigator/maps.h"
#include "state/backend.h"

typedef struct tg_request tg_request;

enum {
    TG_MOST_QUEUED = 255
};

/* One NPC's share of an order. */
typedef struct tg_order {
    int32_t goal;   /* 0 to take orders back */
    tg_point point; /* if that is GOAL_ORDERED; or in x, the id of its target */
    uint32_t size;  /* how many were given it */
    int32_t facing; /* the bits of BID_FACING */
    uint32_t march; /* 1 + an index, or 0 */
} tg_order;

/* Only those have one who have had orders queued, or have been in a formation. */
typedef struct tg_agenda {
    uint32_t march; /* that it is in now, as in an order */
    int32_t since;  /* the first tick of its present order */
    TG_ARRAY(tg_order) queue;
} tg_agenda;

void tg_agenda_walk(tg_walk *walk, tg_agenda **owner);

/* Makes it if need be; NULL without memory. */
tg_agenda *tg_agenda_of(tg_navigator *nav, uint32_t slot);

/* In place of its orders or, with `queue`, after them. */
throng_status tg_orders_give(tg_navigator *nav, uint32_t slot, tg_order order, bool queue);

/* Starts the first that waits, of which there must be one. */
throng_status tg_orders_go_on(tg_navigator *nav, uint32_t slot);

/* Takes in what a request says of orders. One that has begun a new order then wants a way. */
throng_status tg_orders_note(tg_navigator *nav, tg_request *request);

throng_status tg_orders_amend(tg_navigator *nav, uint32_t slot, AmendCommand amend);

/* On the host alone, for one that has gone or become another. */
void tg_orders_forget(tg_navigator *nav, uint32_t slot);

/* The bits of BID_FACING that are nearest to a direction. */
int32_t tg_facing_bits(const tg_navigator *nav, tg_point direction);

#endif
