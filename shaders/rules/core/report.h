/* Telling the CPU what happened. */
#ifndef RULES_CORE_REPORT_H
#define RULES_CORE_REPORT_H

#include "rules/core/load.h"

/* A driver may allow less room than the worst tick needs. The count then tells the back end. */
RULE int reserve_report(Env env, int quads) {
    return 1 + min(COUNT_UP(reports, quads), PARAM(report_room) - quads);
}

RULE void report_event(Env env, int slot, Agent agent, int events, int victim, int covered) {
    int to = row_of(agent) - load_state(env, row_of(agent)).first_row;
    Event event;
    event.address = address_of(slot, REPORT_EVENT);
    event.what = event_what(events, previous_in(agent.state), to, rule_in(agent.state));
    event.victim = victim;
    event.covered = covered;
    int at = reserve_report(env, 1);
    WRITE(reports, at, event_quad(event));
}

#define WRITE_REQUEST_QUAD(a, b, c, d)                                                             \
    WRITE(reports, at++, quad(request.a, request.b, request.c, request.d));

RULE void report_request(Env env, Request request) {
    int at = reserve_report(env, Request_quads);
    REQUEST_QUADS(WRITE_REQUEST_QUAD)
}

#endif
