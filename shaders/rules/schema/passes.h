/* The passes of a tick, in their order. Each is the function NAME_pass of the rules, and the shader
 * NAME. */
#ifndef RULES_SCHEMA_PASSES_H
#define RULES_SCHEMA_PASSES_H

#include "rules/schema/behaviour.h"
#include "rules/schema/bins.h"
#include "rules/schema/features.h"

/* An invocation of the steer pass has so many slots that about one is due. */
#define MOST_STEER_SLOTS 8
#define STEER_SLOTS (1 + (PARAM(look_mask) & (MOST_STEER_SLOTS - 1)))
#define STEER_INVOCATIONS ((PARAM(slot_count) + STEER_SLOTS - 1) / STEER_SLOTS)

/* PASS(name, the stage that it is timed in, the features of which it needs any, LIGHT or HEAVY work
 * in each invocation, how many those are)
 * CLEAR(buffer, how many quads) */
/* clang-format off */
#define TICK_PASSES(PASS, CLEAR)                                                                   \
    CLEAR(room, 1)                                                                                 \
    PASS(bin_count, bin, 0, LIGHT, PARAM(slot_count))                                              \
    PASS(bin_allot, bin, 0, LIGHT, BIN_BATCHES)                                                    \
    PASS(bin_fill, bin, 0, LIGHT, PARAM(slot_count))                                               \
    CLEAR(quotas, any_of(PARAM(features), FEATURE_LIMITS) ? PARAM(quota_count) * QUOTA_QUADS : 0)  \
    PASS(mark, sense, FEATURE_SENSES | FEATURE_LIMITS, LIGHT, PARAM(slot_count))                   \
    PASS(sense, sense, FEATURE_SIGHT, HEAVY, PARAM(slot_count) * (1 + PARAM(sense_count)))         \
    PASS(compare, decide, FEATURE_COMPARISONS | FEATURE_EFFECTS, LIGHT, PARAM(slot_count))         \
    PASS(admit, decide, FEATURE_LIMITS, LIGHT, PARAM(slot_count))                                  \
    PASS(decide, decide, 0, LIGHT, PARAM(slot_count))                                              \
    CLEAR(reports, 1)                                                                              \
    PASS(strike, decide, FEATURE_STRIKES, HEAVY, PARAM(slot_count) + PARAM(landing_count))         \
    PASS(affect, decide, FEATURE_VARIABLES | FEATURE_EFFECTS, LIGHT, PARAM(slot_count))            \
    PASS(steer, move, 0, HEAVY, STEER_INVOCATIONS)                                                 \
    PASS(move, move, 0, HEAVY, PARAM(slot_count))                                                  \
    PASS(rescue, move, 0, LIGHT, PARAM(has_new_walls) * PARAM(slot_count))                         \
    PASS(drift, move, FEATURE_PUSH, LIGHT, PARAM(slot_count))                                      \
    PASS(settle, move, FEATURE_HARM, LIGHT, PARAM(slot_count))                                     \
    PASS(become, move, FEATURE_BECOME, LIGHT, PARAM(slot_count))                                   \
    PASS(total, move, FEATURE_GLOBALS, LIGHT, PARAM(global_count))                                 \
    PASS(spread, move, FEATURE_LAYERS, LIGHT, PARAM(living_cells))                                 \
    PASS(bin_clear, bin, FEATURE_UNORDERED, LIGHT, BINS_ARE_SPARSE ? TICKET_COUNT : 0)             \
    CLEAR(bins, BINS_ARE_SPARSE ? 0 : BIN_QUADS)

/* Commands are applied whenever the host has some, and always before those. */
#define ALL_PASSES(PASS)                                                                           \
    PASS(command, command, 0, LIGHT, PARAM(command_count)) TICK_PASSES(PASS, NO_CLEAR)
#define NO_CLEAR(buffer, quads)
/* clang-format on */

#define GROUP_SIZE 256  /* invocations of a compute pass */
#define SLOTS_A_HASH 16 /* that an invocation of shaders/hash.comp takes */

#endif
