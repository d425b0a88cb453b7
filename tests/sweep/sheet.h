/* Reading the CSV files of a sweep, and a small scenario to sweep. */
#ifndef TEST_SWEEP_SHEET_H
#define TEST_SWEEP_SHEET_H

#include "support/shell.h"
#include "support/test.h"

/* A sweep on the CPU of ants.yaml: 6 red and 3 blue ants cross a map of 20 by 10. */
#define SWEEP "throng sweep ants.yaml --backend cpu "

/* The set-up of a group of tests. */
int write_ants(void **cmocka_state);

typedef struct sheet_text {
    char text[1200];
} sheet_text;

/* Rows count from 0, after the header. Each fails the test if the file is not a whole table. */
size_t sheet_rows(const char *path);
sheet_text sheet_cell(const char *path, size_t row, const char *column);
double sheet_number(const char *path, size_t row, const char *column);

/* `expected` has the column's cells with '|' between them. */
void assert_column(const char *path, const char *column, const char *expected);

/* Every cell is the same, timings aside. */
void assert_same_results(const char *path, const char *other);

/* The row's hash is the one that `throng run` gives, with these arguments. */
void assert_row_is_run(const char *path, size_t row, const char *arguments);

#endif
