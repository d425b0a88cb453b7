/* One column of a sweep's results, drawn as SVG. */
#ifndef TG_APP_SWEEP_PLOT_H
#define TG_APP_SWEEP_PLOT_H

#include "app/sweep/table.h"

/* Lines over a numeric axis, one for each combination of the other axes; or, with no such axis, a
 * bar for each case. Too many for one picture go on several pages. */
typedef struct tg_plot {
    const tg_table *table;
    const tg_column *column;
    const tg_axis *over; /* NULL for bars */
    size_t page, page_count;
} tg_plot;

/* Steps through the plots of a column. Start from {table, column}. */
bool tg_plot_next(tg_plot *plot);

/* For a page of HTML, or as a file of its own. */
void tg_plot_write(FILE *file, const tg_plot *plot, bool stands_alone);

/* What a column holds, with its unit; its own name where that says as much. */
const char *tg_column_title(const char *name);

#endif
