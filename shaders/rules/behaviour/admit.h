/* The admit pass: gives the room in each quota to those who have been longest in their states, and
 * among equals to the lowest ids.
 *
 * It selects by radix. Each substep settles those whom the last byte of their keys has told from
 * the rest, and counts the next byte of the others. */
#ifndef RULES_BEHAVIOUR_ADMIT_H
#define RULES_BEHAVIOUR_ADMIT_H

#include "rules/core/load.h"

RULE int key_byte(Env env, Agent agent, int index) {
    int from_end = bytes_of(PARAM(tick)) - 1 - index;
    int word = from_end >= 0 ? agent.entered_tick : agent.id;
    return byte_of(word, from_end >= 0 ? from_end : max(from_end + bytes_of(PARAM(last_id)), 0));
}

/* The sum of the first so many of the sixteen words from a quad on. */
RULE int sum_of_first(Env env, int at, int count) {
    int sum = 0;
    UNROLLED
    for (int i = 0; i < 4; i++) {
        Quad words = READ(quotas, at + i);
        int left = count - 4 * i;
        sum += (left > 0 ? words.x : 0) + (left > 1 ? words.y : 0) + (left > 2 ? words.z : 0) +
               (left > 3 ? words.w : 0);
    }
    return sum;
}

RULE void admit_pass(Env env, int slot) {
    Finding found = as_finding(READ(worked, slot));
    if (!any_of(found.holding, CONTESTING)) {
        return;
    }
    Agent agent = read_agent(env, slot);
    Transition wanted = transition_of(env, row_of(agent), (found.holding >> CONTESTED_SHIFT) & 255);
    int next = QUOTA_QUADS * wanted.quota + 1 + PARAM(substep) * HISTOGRAM_QUADS;
    if (PARAM(substep) > 0) {
        int last = next - HISTOGRAM_QUADS;
        int byte = key_byte(env, agent, PARAM(substep) - 1);
        int equal = word_of(READ(quotas, last + 4 + (byte >> 2)), byte & 3);
        found.room -= sum_of_first(env, last, byte >> 4) +
                      sum_of_first(env, last + 4 + 4 * (byte >> 4), byte & 15);
        found.holding ^= found.room <= 0 ? CONTESTING | wanted.room : 0;
        found.holding ^= found.room >= equal ? CONTESTING | ADMITTED : 0;
        WRITE(worked, slot, finding_quad(found));
    }
    if (any_of(found.holding, CONTESTING)) {
        int byte = key_byte(env, agent, PARAM(substep));
        ATOMIC_ADD(quotas, 4 * next + (byte >> 4), 1);
        ATOMIC_ADD(quotas, 4 * next + 16 + byte, 1);
    }
}

#endif
