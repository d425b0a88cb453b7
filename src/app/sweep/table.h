/* The stored results as a table, with a row for each run, and their spread over each case. */
#ifndef TG_APP_SWEEP_TABLE_H
#define TG_APP_SWEEP_TABLE_H

#include "app/sweep/store.h"

/* The one field of a run that failed. */
#define TG_ERROR_FIELD "error"

typedef struct tg_column {
    const char *field; /* as the runs name it */
    const char *name;  /* the same, with "result." in front where an axis has that name */
    bool is_text;
    bool repeats_axis; /* it says only what the axis of that name does */
} tg_column;

typedef struct tg_table {
    const tg_plan *plan;
    const tg_result *results;
    TG_ARRAY(tg_column) columns; /* every field of the runs that succeeded */
    const char **cells;
    double *scratch;
    size_t ended, failed;
    tg_arena arena;
} tg_table;

/* The store must outlive the table. Free it even after a failure. */
throng_status tg_table_make(tg_table *table, const tg_store *store, throng_error *error);
void tg_table_free(tg_table *table);

/* Each gives NULL if there is none. */
const tg_column *tg_table_find(const tg_table *table, const char *name);
const char *tg_table_cell(const tg_table *table, size_t run, const tg_column *column);
const char *tg_table_error(const tg_table *table, size_t run);

typedef struct tg_spread {
    size_t count; /* of runs that have a number; with none, the rest is NaN */
    double median, low, high;
    double mean;
    double margin; /* half of the mean's 95% confidence interval; NaN for one run */
} tg_spread;

/* Over the runs of one case. `column` may be NULL. */
tg_spread tg_table_spread(const tg_table *table, size_t case_index, const tg_column *column);

typedef struct tg_run_counts {
    size_t succeeded, failed;
} tg_run_counts;

tg_run_counts tg_table_count_runs(const tg_table *table, size_t case_index);

/* To three digits or the units, for people: "0.0123", "4,567". "-" for NaN. */
typedef struct tg_figure {
    char text[128];
} tg_figure;

tg_figure tg_figure_of(double value);

/* "median (low to high)", or the one figure that all three come to. */
tg_figure tg_figure_of_spread(tg_spread spread);

/* "mean ± margin", or the mean where there is no margin. */
tg_figure tg_figure_of_mean(tg_spread spread);

#endif
