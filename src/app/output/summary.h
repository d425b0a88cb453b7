/* The summary of a run, as a flat list of named values. */
#ifndef TG_APP_OUTPUT_SUMMARY_H
#define TG_APP_OUTPUT_SUMMARY_H

#include <stdio.h>

#include "base/memory.h"
#include "throng.h"

enum {
    TG_SUMMARY_DEPTH = 5
};

typedef struct tg_summary_field {
    const char *path[TG_SUMMARY_DEPTH]; /* as in "groups", "red", "states", "dead"; then NULL */
    const char *text;                   /* NULL for a number */
    double number;                      /* NaN for none */
} tg_summary_field;

/* What the simulation does not know about its run. */
typedef struct tg_run_facts {
    throng_backend backend;
    double setup_ms, ms_per_tick;
} tg_run_facts;

/* Every run of one definition has the same fields, in the same order. Its texts point into the
 * simulation and into the summary, which therefore must not be moved. */
typedef struct tg_summary {
    TG_ARRAY(tg_summary_field) fields;
    char hash[17];
} tg_summary;

/* Free the summary even after a failure. */
throng_status tg_summary_collect(tg_summary *summary, throng_sim *sim, tg_run_facts facts,
                                 throng_error *error);
void tg_summary_free(tg_summary *summary);

/* As nested objects, on one line. */
void tg_summary_write_json(const tg_summary *summary, FILE *file);

/* Prints the summary on standard output, for people or as JSON. */
throng_status tg_summary_print(throng_sim *sim, tg_run_facts facts, bool json, throng_error *error);

throng_status tg_global_now(throng_sim *sim, const char *name, double *value, throng_error *error);

typedef struct tg_census {
    uint32_t spawned, present;
} tg_census;

throng_status tg_census_take(throng_sim *sim, tg_census *census, throng_error *error);

#endif
