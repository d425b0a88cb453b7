/* What the Python package calls beside throng.h: parts of the program, and loops that would be slow
 * in Python. Not installed, and free to change. declare.py reads this, so keep it plain. */
#ifndef THRONG_PY_BRIDGE_H
#define THRONG_PY_BRIDGE_H

#include "throng.h"

/* ---- A context with no window ---------------------------------------------------------------- */
/* It is current only between `enter` and `leave`, which puts back what was. So any thread may use
 * it, and the contexts of other simulations and libraries are left alone. NULL is the CPU's. */

typedef struct throng_py_context throng_py_context;

/* Points the options at the new context. `device` is as for --device, or NULL. */
THRONG_API throng_status throng_py_context_open(const char *device, throng_options *options,
                                                throng_py_context **context, throng_error *error);
THRONG_API throng_status throng_py_context_enter(throng_py_context *context, throng_error *error);
THRONG_API void throng_py_context_leave(throng_py_context *context);
THRONG_API void throng_py_context_close(throng_py_context *context);

/* ---- As the program does --------------------------------------------------------------------- */

/* A scenario file, a bare map or "builtin:NAME". */
THRONG_API throng_status throng_py_scenario_load(const char *path, const char *const *overrides,
                                                 size_t override_count, throng_scenario **scenario,
                                                 throng_error *error);

typedef struct throng_py_summary throng_py_summary;

typedef struct throng_py_field {
    const char *const *path; /* `depth` keys, from the outermost */
    size_t depth;
    const char *text; /* NULL for a number */
    double number;    /* NaN for none */
} throng_py_field;

/* Destroy it even after a failure. Its texts last until the next call on the simulation. */
THRONG_API throng_status throng_py_summary_create(throng_sim *sim, throng_backend backend,
                                                  double setup_ms, double ms_per_tick,
                                                  throng_py_summary **summary, throng_error *error);
/* False past the last. */
THRONG_API bool throng_py_summary_field(const throng_py_summary *summary, size_t index,
                                        throng_py_field *field);
THRONG_API void throng_py_summary_destroy(throng_py_summary *summary);

/* RGB by rows. Give the pixels to throng_bytes_free, even after a failure. */
THRONG_API throng_status throng_py_draw(throng_sim *sim, uint8_t **pixels, int32_t *width,
                                        int32_t *height, throng_error *error);
THRONG_API throng_status throng_py_save_png(const char *path, const uint8_t *pixels, int32_t width,
                                            int32_t height, throng_error *error);

/* ---- Loops ----------------------------------------------------------------------------------- */

/* Steps `ticks` times, but stops early once `seconds` have passed, or with `heed_end` once the
 * simulation has ended. */
THRONG_API throng_status throng_py_advance(throng_sim *sim, uint32_t ticks, bool heed_end,
                                           double seconds, throng_error *error);

/* The commands of these names for many NPCs, each with its own value. A stale id refuses all. */
THRONG_API throng_status throng_py_place(throng_sim *sim, const uint32_t *ids, size_t count,
                                         const throng_vec *positions, throng_error *error);
THRONG_API throng_status throng_py_drive(throng_sim *sim, const uint32_t *ids, size_t count,
                                         const throng_vec *velocities, throng_error *error);
THRONG_API throng_status throng_py_damage(throng_sim *sim, const uint32_t *ids, size_t count,
                                          const double *amounts, throng_error *error);

/* These fill width * height cells, by rows. */
THRONG_API void throng_py_walls(const throng_world *world, bool *cells);
THRONG_API void throng_py_costs(const throng_sim *sim, uint32_t group, double *cells);

#endif
