/* The rules, compiled as C. */
#ifndef TG_CPU_PASSES_H
#define TG_CPU_PASSES_H

#include "state/backend.h"

/* Every buffer has these past its end, so that a vector may be read from any quad. */
enum {
    TG_SPARE_QUADS = 8
};

/* What a pass reads and writes. */
typedef struct tg_env {
    tg_params params;
    tg_quad *buffers[TG_BUFFER_COUNT];

    const uint8_t *const *planes;
    const uint16_t *fsm;
    uint32_t fsm_columns;
} tg_env;

/* Runs a pass for the indices from `first` up to, but not including, `end`. */
typedef void tg_pass_fn(const tg_env *env, int first, int end);

typedef struct tg_passes {
    tg_pass_fn *command, *bin_count, *bin_allot, *bin_fill, *sense, *decide, *move, *settle;
} tg_passes;

extern const tg_passes tg_flat_passes, tg_deep_passes;

/* Built only with TG_AVX2. */
extern const tg_passes tg_flat_avx2_passes, tg_deep_avx2_passes, tg_walking_avx2_passes;

/* All that a crowd needs which only walks. The last of those passes has room for no other. */
#define TG_WALKING_FEATURES (FEATURE_ROUTES | FEATURE_FIELDS | FEATURE_ZONES | FEATURE_HARM)

#endif
