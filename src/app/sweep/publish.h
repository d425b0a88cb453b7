/* The files that a sweep makes from its stored results. Each is replaced whole, or not at all. */
#ifndef TG_APP_SWEEP_PUBLISH_H
#define TG_APP_SWEEP_PUBLISH_H

#include "app/sweep/table.h"

/* results.csv, summary.csv and report.html. `words` are those of the command line. */
throng_status tg_publish_results(const tg_table *table, char *const *words, throng_error *error);

/* An SVG file for each plot of the columns that --plot names. */
throng_status tg_publish_plots(const tg_table *table, throng_error *error);

#endif
