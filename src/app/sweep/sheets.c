#include "app/sweep/sheets.h"

#include <math.h>

#include "app/output/csv.h"
#include "app/output/json.h"
#include "base/text.h"
#include "throng_internal.h"

static const char *const STATISTICS[] = {"median", "min", "max", "mean", "ci_low", "ci_high"};

static double statistic(tg_spread spread, size_t index) {
    return (const double[]){spread.median,
                            spread.low,
                            spread.high,
                            spread.mean,
                            spread.mean - spread.margin,
                            spread.mean + spread.margin}[index];
}

static bool is_measure(const tg_column *column) {
    return !column->is_text && !column->repeats_axis;
}

static void write_axis_names(FILE *file, const tg_plan *plan) {
    for (size_t i = 0; i < plan->axes.count; i++) {
        tg_csv_text(file, plan->axes.items[i].name);
        (void)fputc(',', file);
    }
}

static void write_axis_values(FILE *file, const tg_plan *plan, size_t case_index) {
    for (size_t i = 0; i < plan->axes.count; i++) {
        const tg_axis *axis = &plan->axes.items[i];
        const char *value = axis->values[tg_axis_index(axis, case_index)];
        double number = 0;
        if (axis->role != TG_AXIS_SCENARIO && tg_parse_number(value, &number)) {
            (void)fputs(value, file);
        } else {
            tg_csv_text(file, value);
        }
        (void)fputc(',', file);
    }
}

static void write_run(FILE *file, const tg_table *table, size_t run) {
    const tg_plan *plan = table->plan;
    const tg_case *its_case = &plan->cases[run / plan->repeats];
    const char *error = tg_table_error(table, run);
    write_axis_values(file, plan, run / plan->repeats);
    if (!tg_plan_axis(plan, "seed")) {
        if (its_case->loads) {
            (void)fprintf(file, "%u", its_case->seed + (uint32_t)(run % plan->repeats));
        }
        (void)fputc(',', file);
    }
    (void)fputs(error ? "failed," : "ok,", file);
    for (size_t i = 0; i < table->columns.count; i++) {
        const tg_column *column = &table->columns.items[i];
        const char *cell = tg_table_cell(table, run, column);
        if (column->repeats_axis) {
            continue;
        }
        if (cell && column->is_text) {
            tg_csv_text(file, cell);
        } else if (cell) {
            (void)fputs(cell, file);
        }
        (void)fputc(',', file);
    }
    tg_csv_text(file, error ? error : "");
    (void)fputc('\n', file);
}

void tg_sheet_results(FILE *file, const tg_table *table) {
    write_axis_names(file, table->plan);
    (void)fputs(tg_plan_axis(table->plan, "seed") ? "status," : "seed,status,", file);
    for (size_t i = 0; i < table->columns.count; i++) {
        if (!table->columns.items[i].repeats_axis) {
            tg_csv_text(file, table->columns.items[i].name);
            (void)fputc(',', file);
        }
    }
    (void)fputs(TG_ERROR_FIELD "\n", file);
    for (size_t run = 0; run < table->plan->run_count; run++) {
        if (table->results[run].ended) {
            write_run(file, table, run);
        }
    }
}

static void write_case(FILE *file, const tg_table *table, size_t case_index) {
    const tg_run_counts counts = tg_table_count_runs(table, case_index);
    write_axis_values(file, table->plan, case_index);
    (void)fprintf(file, "%zu,%zu", counts.succeeded + counts.failed, counts.failed);
    for (size_t i = 0; i < table->columns.count; i++) {
        const tg_column *column = &table->columns.items[i];
        const tg_spread spread = tg_table_spread(table, case_index, column);
        for (size_t s = 0; is_measure(column) && s < TG_COUNT_OF(STATISTICS); s++) {
            (void)fputc(',', file);
            if (!isnan(statistic(spread, s))) {
                (void)fprintf(file, "%.15g", statistic(spread, s));
            }
        }
    }
    (void)fputc('\n', file);
}

void tg_sheet_summary(FILE *file, const tg_table *table) {
    write_axis_names(file, table->plan);
    (void)fputs("runs,failed", file);
    for (size_t i = 0; i < table->columns.count; i++) {
        const tg_column *column = &table->columns.items[i];
        for (size_t s = 0; is_measure(column) && s < TG_COUNT_OF(STATISTICS); s++) {
            char name[5 * TG_MAX_NAME];
            (void)snprintf(name, sizeof name, "%s.%s", column->name, STATISTICS[s]);
            (void)fputc(',', file);
            tg_csv_text(file, name);
        }
    }
    (void)fputc('\n', file);
    for (size_t i = 0; i < table->plan->case_count; i++) {
        write_case(file, table, i);
    }
}

static void write_json_case(tg_json *json, const tg_table *table, size_t case_index) {
    const tg_run_counts counts = tg_table_count_runs(table, case_index);
    tg_json_object(json, NULL);
    for (size_t i = 0; i < table->plan->axes.count; i++) {
        const tg_axis *axis = &table->plan->axes.items[i];
        const char *value = axis->values[tg_axis_index(axis, case_index)];
        double number = 0;
        if (axis->role != TG_AXIS_SCENARIO && tg_parse_number(value, &number)) {
            tg_json_number(json, axis->name, number);
        } else {
            tg_json_text(json, axis->name, value);
        }
    }
    tg_json_whole(json, "runs", counts.succeeded + counts.failed);
    tg_json_whole(json, "failed", counts.failed);
    for (size_t i = 0; i < table->columns.count; i++) {
        const tg_column *column = &table->columns.items[i];
        if (is_measure(column)) {
            const tg_spread spread = tg_table_spread(table, case_index, column);
            tg_json_object(json, column->name);
            for (size_t s = 0; s < TG_COUNT_OF(STATISTICS); s++) {
                tg_json_number(json, STATISTICS[s], statistic(spread, s));
            }
            tg_json_close(json);
        }
    }
    tg_json_close(json);
}

void tg_sheet_json(FILE *file, const tg_table *table) {
    tg_json json = {.file = file};
    tg_json_object(&json, NULL);
    tg_json_text(&json, "out", table->plan->settings->out);
    tg_json_whole(&json, "runs", table->ended);
    tg_json_whole(&json, "failed", table->failed);
    tg_json_array(&json, "cases");
    for (size_t i = 0; i < table->plan->case_count; i++) {
        write_json_case(&json, table, i);
    }
    tg_json_close(&json);
    tg_json_close(&json);
}

static int characters_in(const char *text) {
    int count = 0;
    for (; *text; text++) {
        count += (*text & 0xC0) != 0x80;
    }
    return count;
}

enum {
    TEXT_COLUMNS = 4
};

/* With no file, it only widens the columns to fit. */
static void write_text_row(FILE *file, const char *const *cells, size_t count, int *widths) {
    for (size_t i = 0; i < count; i++) {
        const int width = characters_in(cells[i]);
        widths[i] = width > widths[i] ? width : widths[i];
        if (file) {
            (void)fprintf(file, "%s%*s%s", cells[i], i + 1 < count ? widths[i] - width + 2 : 0, "",
                          i + 1 < count ? "" : "\n");
        }
    }
}

static void write_text_rows(FILE *file, const tg_table *table, int *widths) {
    static const char *const HEADS[TEXT_COLUMNS] = {"case", "ms_per_tick", "fps_mean", "fps_min"};
    const size_t count = table->plan->settings->render ? TEXT_COLUMNS : 2;
    write_text_row(file, HEADS, count, widths);
    for (size_t i = 0; i < table->plan->case_count; i++) {
        const tg_label label = tg_plan_label(table->plan, i, NULL);
        const bool failed = tg_table_count_runs(table, i).succeeded == 0;
        const char *cells[TEXT_COLUMNS] = {label.text, "failed"};
        tg_figure figures[TEXT_COLUMNS];
        for (size_t c = 1; c < count && !failed; c++) {
            figures[c] =
                tg_figure_of_spread(tg_table_spread(table, i, tg_table_find(table, HEADS[c])));
            cells[c] = figures[c].text;
        }
        write_text_row(file, cells, failed ? 2 : count, widths);
    }
}

void tg_sheet_text(FILE *file, const tg_table *table) {
    int widths[TEXT_COLUMNS] = {0};
    write_text_rows(NULL, table, widths);
    write_text_rows(file, table, widths);
}
