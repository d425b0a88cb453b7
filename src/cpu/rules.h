/* The rules, compiled as C. */
#ifndef TG_CPU_RULES_H
#define TG_CPU_RULES_H

#include "state/row.h"

/* Every buffer has these past its end, so that a vector may be read from any quad. */
enum {
    TG_SPARE_QUADS = 8
};

/* What a pass reads and writes. */
typedef struct tg_env {
    tg_params params;
    Quad *buffers[TG_BUFFER_COUNT];
    size_t sizes[TG_BUFFER_COUNT]; /* in quads, for assertions */

    const uint8_t *const *planes;
    const uint16_t *fsm;
    uint32_t fsm_columns;
    int by_the_rules; /* as its back end says */
} tg_env;

/* Runs a pass for the indices from `first` up to, but not including, `end`. */
typedef void tg_pass_fn(const tg_env *env, int first, int end);

typedef struct tg_rules {
    tg_pass_fn *passes[TG_PASS_COUNT];

    /* For the host, so that it keeps no copy of its own. */
    int32_t (*pack)(tg_point vector);
    tg_point (*unpack)(int32_t word);
    /* A bit for each condition of the row's state that holds. It reads the tables and the planes.
     */
    uint32_t (*conditions_holding)(const tg_env *env, const tg_row *row, Senses senses);
} tg_rules;

extern const tg_rules tg_rules_2d, tg_rules_3d;

static inline const tg_rules *tg_rules_for(int32_t dims) {
    return dims == 3 ? &tg_rules_3d : &tg_rules_2d;
}

/* Built only with TG_AVX2. */
extern const tg_rules tg_avx2_rules_2d, tg_avx2_rules_3d, tg_avx2_rules_walking;

/* All that a crowd needs which only walks. The last of those has room for no other. */
#define TG_WALKING_FEATURES                                                                        \
    (FEATURE_ROUTES | FEATURE_FIELDS | FEATURE_ZONES | FEATURE_HARM | FEATURE_ORDERS |             \
     FEATURE_VARIABLES | FEATURE_COMPARISONS | FEATURE_FACTS | FEATURE_DRAWS | FEATURE_DIVISION |  \
     FEATURE_UNORDERED)

#endif
