/* report.html: one page that needs no other file. */
#ifndef TG_APP_SWEEP_REPORT_H
#define TG_APP_SWEEP_REPORT_H

#include "app/sweep/table.h"

/* `words` are those of the command line, and end with NULL. Check the stream for errors
 * afterwards. */
void tg_report_write(FILE *file, const tg_table *table, char *const *words);

#endif
