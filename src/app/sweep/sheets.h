/* A sweep's results as CSV, as JSON and for a terminal. Check the stream for errors afterwards. */
#ifndef TG_APP_SWEEP_SHEETS_H
#define TG_APP_SWEEP_SHEETS_H

#include "app/sweep/table.h"

/* A row for each run that has ended. */
void tg_sheet_results(FILE *file, const tg_table *table);

/* Each has a row for each case, with medians and spreads. */
void tg_sheet_summary(FILE *file, const tg_table *table);
void tg_sheet_json(FILE *file, const tg_table *table);
void tg_sheet_text(FILE *file, const tg_table *table);

#endif
