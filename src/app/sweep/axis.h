/* One thing that a sweep varies, and its values. */
#ifndef TG_APP_SWEEP_AXIS_H
#define TG_APP_SWEEP_AXIS_H

#include "app/cli/command.h"

typedef enum tg_axis_role {
    TG_AXIS_SCENARIO,
    TG_AXIS_NPCS,
    TG_AXIS_MAP_SIZE,
    TG_AXIS_BACKEND,
    TG_AXIS_THREADS,
    TG_AXIS_KEY /* of the scenario */
} tg_axis_role;

typedef struct tg_axis {
    tg_axis_role role;
    const char *name; /* its column */
    const char **values;
    size_t count;
    size_t stride; /* cases from one of its values to the next */
} tg_axis;

/* Splits "A,B,C" on the commas outside brackets and quotes, and checks the values of every role but
 * TG_AXIS_KEY. The name gives the role. */
throng_status tg_axis_parse(tg_axis *axis, const char *name, const char *list, tg_arena *arena,
                            throng_error *error);

/* Which of its values a case has. */
static inline size_t tg_axis_index(const tg_axis *axis, size_t case_index) {
    return case_index / axis->stride % axis->count;
}

/* Whether every value is a number. */
bool tg_axis_is_numeric(const tg_axis *axis);

/* Each reads a value of that role, and tells whether it is one. */
bool tg_read_npcs(const char *text, uint32_t *count);
bool tg_read_map_size(const char *text, uint32_t sides[3]); /* 0 for a side that is left out */
bool tg_read_backend(const char *text, int *backend);
bool tg_read_threads(const char *text, uint32_t *threads);

#endif
