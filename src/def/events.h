/* The types of event, and what each takes. */
#ifndef TG_DEF_EVENTS_H
#define TG_DEF_EVENTS_H

#include "throng.h"

enum {
    TG_EVENT_ON_CELLS = 1 << 0,  /* its subject is its `rect` */
    TG_EVENT_ON_SIGNAL = 1 << 1, /* or its `name` */
    TG_EVENT_ON_GROUP = 1 << 2,
    TG_EVENT_TAKES_COUNT = 1 << 3,
    TG_EVENT_NEEDS_TO = 1 << 4,
    TG_EVENT_ORDERS = 1 << 5, /* its subject is its `groups` */
    TG_EVENT_ON_COSTS = 1 << 6
};

/* E(its name in throng_event_type, its key in a scenario, its flags) */
#define TG_EVENT_TYPES(E)                                                                          \
    E(BLOCK, "block", TG_EVENT_ON_CELLS)                                                           \
    E(OPEN, "open", TG_EVENT_ON_CELLS)                                                             \
    E(SIGNAL, "signal", TG_EVENT_ON_SIGNAL)                                                        \
    E(CLEAR, "clear", TG_EVENT_ON_SIGNAL)                                                          \
    E(SPAWN, "spawn", TG_EVENT_ON_GROUP | TG_EVENT_TAKES_COUNT)                                    \
    E(MOVE, "move", TG_EVENT_ON_GROUP | TG_EVENT_NEEDS_TO)                                         \
    E(ORDER, "order", TG_EVENT_ORDERS | TG_EVENT_NEEDS_TO)                                         \
    E(COSTS, "costs", TG_EVENT_ON_COSTS)

/* Indexed by throng_event_type, and ending with NULL. */
extern const char *const tg_event_names[];

bool tg_event_has(throng_event_type type, unsigned flag);

/* What an `order` event gives. It points into the event. */
throng_order_def tg_event_order(const throng_event_def *event);

#endif
