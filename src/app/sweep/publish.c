#include "app/sweep/publish.h"

#include "app/sweep/plot.h"
#include "app/sweep/report.h"
#include "app/sweep/sheets.h"
#include "base/file.h"
#include "base/text.h"

static throng_status open_file(tg_output *output, const tg_table *table, const char *name,
                               throng_error *error) {
    tg_arena arena = {0};
    const char *path = tg_path_in(&arena, table->plan->settings->out, name);
    const throng_status status =
        path ? tg_output_open(output, path, error) : TG_FAIL_MEMORY(error, name);
    tg_arena_free(&arena);
    return status;
}

throng_status tg_publish_results(const tg_table *table, char *const *words, throng_error *error) {
    tg_output output;
    TG_TRY(open_file(&output, table, "results.csv", error));
    tg_sheet_results(output.stream, table);
    TG_TRY(tg_output_commit(&output, error));
    TG_TRY(open_file(&output, table, "summary.csv", error));
    tg_sheet_summary(output.stream, table);
    TG_TRY(tg_output_commit(&output, error));
    TG_TRY(open_file(&output, table, "report.html", error));
    tg_report_write(output.stream, table, words);
    return tg_output_commit(&output, error);
}

static throng_status publish_plot(const tg_plot *plot, throng_error *error) {
    char page[24] = "";
    char name[256];
    if (plot->page > 0) {
        (void)snprintf(page, sizeof page, "-%zu", plot->page + 1);
    }
    (void)snprintf(name, sizeof name, "%.110s%s%.110s%s.svg", plot->column->name,
                   plot->over ? "-by-" : "", plot->over ? plot->over->name : "", page);
    for (char *c = name; (c = strpbrk(c, "/\\:*?\"<>|\n")) != NULL;) {
        *c = '_';
    }
    tg_output output;
    TG_TRY(open_file(&output, plot->table, name, error));
    tg_plot_write(output.stream, plot, true);
    return tg_output_commit(&output, error);
}

static throng_status refuse_column(const tg_table *table, const char *name, throng_error *error) {
    tg_suggestion suggestion = {.name = name};
    for (size_t i = 0; i < table->columns.count; i++) {
        if (!table->columns.items[i].is_text) {
            tg_suggestion_offer(&suggestion, table->columns.items[i].name);
        }
    }
    return TG_FAIL(error, THRONG_ERROR_INPUT,
                   "throng: the runs are saved, but --plot finds no column of numbers '%s'; %s",
                   name, tg_suggestion_text(&suggestion));
}

throng_status tg_publish_plots(const tg_table *table, throng_error *error) {
    const tg_texts *names = &table->plan->settings->plots;
    for (size_t i = 0; i < names->count; i++) {
        tg_plot plot = {table, .column = tg_table_find(table, names->items[i])};
        if (!plot.column || plot.column->is_text) {
            return refuse_column(table, names->items[i], error);
        }
        while (tg_plot_next(&plot)) {
            TG_TRY(publish_plot(&plot, error));
        }
    }
    return THRONG_OK;
}
