/* The cells of a CSV file. */
#ifndef TG_APP_OUTPUT_CSV_H
#define TG_APP_OUTPUT_CSV_H

#include <stdint.h>
#include <stdio.h>

/* Writes a name as one cell that stays text. A simple word stands as it is, and anything else is
 * quoted. What a spreadsheet would run as a formula gets an apostrophe in front. */
void tg_csv_text(FILE *file, const char *text);

/* The same cell, for tg_free(); NULL without memory. */
char *tg_csv_cell(const char *text);

enum {
    TG_CSV_NUMBER_SIZE = 28 /* the most characters that the next two write */
};

/* Many times faster than printf. Each returns the end of what it wrote, and adds no zero. */
char *tg_csv_put_whole(char *at, uint64_t value);

/* Rounds to five decimals, which tell every 1/65536 from the next, and drops trailing zeros. The
 * value must be under 10^13 in size. */
char *tg_csv_put_number(char *at, double value);

#endif
