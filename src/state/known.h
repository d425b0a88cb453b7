/* What is known of the tables before a pass reads them, so that a shader compiler can leave out
 * the fetch and fold what follows. See shaders/known.glsl. */
#ifndef TG_STATE_KNOWN_H
#define TG_STATE_KNOWN_H

#include <stdint.h>

#include "rules/schema/schema.h"

#define TG_DECLARE_PARAM(name) int32_t name;
typedef struct tg_params {
    PARAMS(TG_DECLARE_PARAM)
} tg_params;

/* R(name, Type): a record that stands for all of its kind. */
#define TG_KNOWN_RECORDS(R)                                                                        \
    R(params, tg_params)                                                                           \
    R(kind, Kind) R(state, State) R(goal, Goal) R(contact_grid, Grid) R(social_grid, Grid)

#define TG_DECLARE_RECORD(name, Type) Type name;
typedef struct tg_records {
    TG_KNOWN_RECORDS(TG_DECLARE_RECORD)
} tg_records;

/* The bits that are 0 in every record, and those that are 1. With none, nothing is known. */
typedef struct tg_known {
    tg_records zeros, ones;
} tg_known;

#endif
