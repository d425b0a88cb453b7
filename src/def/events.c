#include "def/events.h"

#define NAME_OF(name, word, flags) [THRONG_EVENT_##name] = (word),
const char *const tg_event_names[] = {TG_EVENT_TYPES(NAME_OF) NULL};

/* A switch, so that a type with no row does not compile. */
bool tg_event_has(throng_event_type type, unsigned flag) {
#define TEST_FLAG(name, word, flags)                                                               \
    case THRONG_EVENT_##name:                                                                      \
        return ((flags)&flag) != 0;
    /* NOLINTNEXTLINE(bugprone-branch-clone): types may have the same flags */
    switch (type) { TG_EVENT_TYPES(TEST_FLAG) }
    return false;
}

throng_order_def tg_event_order(const throng_event_def *event) {
    throng_order_def order = throng_default_order();
    order.goal = event->to;
    order.queue = event->queue;
    order.has_facing = event->has_facing;
    order.facing = event->facing;
    order.formation = event->formation;
    return order;
}
