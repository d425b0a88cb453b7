/* Telling the CPU what happened. */
#ifndef RULES_REPORT_H
#define RULES_REPORT_H

#include "records.h"

/* A driver may allow less room than the worst tick needs. The count then tells the back end. */
RULE int reserve_report(Env env, int quads) {
    return 1 + min(ATOMIC_ADD(reports, 0, quads), PARAM(report_room) - quads);
}

RULE void write_report(Env env, int at, Quad words) {
    WRITE_WORD(reports, 4 * at, words.x);
    WRITE_WORD(reports, 4 * at + 1, words.y);
    WRITE_WORD(reports, 4 * at + 2, words.z);
    WRITE_WORD(reports, 4 * at + 3, words.w);
}

RULE void report_event(Env env, int slot, Quad agent, int events, int other, int covered) {
    int to = row_of(agent) - load_state(env, row_of(agent)).first_row;
    int what = events | (((agent.x >> 24) & 255) << 8) | (to << 16) | shift_left(agent.x >> 16, 24);
    write_report(env, reserve_report(env, 1), quad(slot, what, other, covered));
}

#endif
