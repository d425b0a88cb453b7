/* Telling the CPU what happened. */
#ifndef RULES_CORE_REPORT_H
#define RULES_CORE_REPORT_H

#include "rules/core/load.h"

/* A driver may allow less room than the worst tick needs. The count then tells the back end. */
RULE int reserve_report(Env env, int quads) {
    return 1 + min(COUNT_UP(reports, x, quads), PARAM(report_room) - quads);
}

/* A report of one in this state, at a point. */
RULE Event event_at(Env env, int address, Agent agent, int events, Vec point) {
    int to = row_of(agent) - load_state(env, row_of(agent)).first_row;
    Vec place = clamp_into(shrink(point, 8), zero(), vec(PLACE_MASK, PLACE_MASK, PLACE_MASK));
    Event event;
    event.address = address;
    event.what = event_what(events, previous_in(agent.state), to, rule_in(agent.state));
    event.place_0 = place.x | ((z_of(place) & 1023) << PLACE_BITS);
    event.place_1 = place.y | shift_left(z_of(place) >> 10, PLACE_BITS);
    return event;
}

RULE void report_event(Env env, Event event) {
    int at = reserve_report(env, 1);
    WRITE(reports, at, event_quad(event));
}

/* With a second quad, if `quads` is 2. */
RULE void report_more(Env env, Event event, int quads, Quad more) {
    int at = reserve_report(env, quads);
    WRITE(reports, at, event_quad(event));
    if (quads > 1) {
        WRITE(reports, at + 1, more);
    }
}

#define WRITE_REQUEST_QUAD(a, b, c, d)                                                             \
    WRITE(reports, at++, quad(request.a, request.b, request.c, request.d));

RULE void report_request(Env env, Request request) {
    int at = reserve_report(env, Request_quads);
    REQUEST_QUADS(WRITE_REQUEST_QUAD)
}

#endif
