#include "app/sweep/report.h"

#include "app/sweep/markup.h"
#include "app/sweep/plot.h"
#include "base/text.h"

enum {
    MOST_COLUMNS = 24,
    MOST_PAGES = 4, /* of one plot */
    MOST_ROWS = 2000
};

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n<title>Throng sweep</title>\n"
    "<style>\n"
    "body { font: 15px/1.5 sans-serif; color: #222; background: #fff; max-width: 1160px;\n"
    "       margin: 2em auto; padding: 0 1em }\n"
    "pre { background: #f4f4f4; padding: .7em; white-space: pre-wrap; overflow-wrap: anywhere }\n"
    "svg { max-width: 100%; height: auto; margin: 0 1em 1em 0; vertical-align: top }\n"
    "div { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2em .8em; border-bottom: 1px solid #ddd; text-align: left }\n"
    "div td { white-space: nowrap }\n"
    "</style>\n</head>\n<body>\n<h1>Throng sweep</h1>\n";

typedef struct page {
    FILE *file;
    const tg_table *table;
    const tg_column *columns[MOST_COLUMNS]; /* those that it plots and lists */
    size_t column_count;
} page;

static void choose(page *p, const tg_column *column) {
    for (size_t i = 0; i < p->column_count; i++) {
        if (p->columns[i] == column) {
            return;
        }
    }
    if (column && !column->is_text && p->column_count < MOST_COLUMNS) {
        p->columns[p->column_count++] = column;
    }
}

static bool varies(const tg_table *table, const tg_column *column) {
    const char *first = NULL;
    for (size_t run = 0; run < table->plan->run_count; run++) {
        const char *cell = tg_table_cell(table, run, column);
        if (cell && first && strcmp(cell, first) != 0) {
            return true;
        }
        first = first ? first : cell;
    }
    return false;
}

static bool is_outcome(const tg_column *column) {
    static const char *const ENDS[] = {".dead",          ".arrived",  ".stuck",  ".mean_travel_s",
                                       ".mean_distance", ".expanded", ".present"};
    const char *end = strrchr(column->field, '.');
    if (!strncmp(column->field, "globals.", strlen("globals.")) ||
        (strstr(column->field, ".vars.") && !strcmp(end, ".mean"))) {
        return true;
    }
    for (size_t i = 0; end && !strstr(column->field, ".states.") && i < TG_COUNT_OF(ENDS); i++) {
        if (strcmp(end, ENDS[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void choose_columns(page *p) {
    static const char *const TIMINGS[] = {"ms_per_tick", "fps_mean", "fps_min", "setup_ms"};
    const tg_table *table = p->table;
    const tg_texts *asked = &table->plan->settings->plots;
    for (size_t i = 0; i < asked->count; i++) {
        choose(p, tg_table_find(table, asked->items[i]));
    }
    for (size_t i = 0; i < TG_COUNT_OF(TIMINGS); i++) {
        choose(p, tg_table_find(table, TIMINGS[i]));
    }
    for (size_t i = 0; asked->count == 0 && i < table->columns.count; i++) {
        const tg_column *column = &table->columns.items[i];
        if (is_outcome(column) && varies(table, column)) {
            choose(p, column);
        }
    }
}

/* Quoted as a shell needs it. */
static void write_word(FILE *file, const char *word) {
    bool is_plain = *word != '\0';
    for (const char *c = word; *c; c++) {
        is_plain &= tg_is_digit(*c) || (tg_lower(*c) >= 'a' && tg_lower(*c) <= 'z') ||
                    strchr("-_.,/:=+@%", *c) != NULL;
    }
    (void)fputs(is_plain ? " " : " '", file);
    while (*word) {
        char character[5] = "";
        const size_t length = tg_utf8_length(word) ? tg_utf8_length(word) : 1;
        memcpy(character, word, length);
        tg_markup_text(file, *word == '\'' ? "'\\''" : character);
        word += length;
    }
    (void)fputs(is_plain ? "" : "'", file);
}

/* Every value that a column of text has, since the ranks' machines may differ. */
static void write_fact(const page *p, const char *title, const char *name) {
    const tg_column *column = tg_table_find(p->table, name);
    const char *seen[MOST_COLUMNS];
    size_t count = 0;
    if (!column) {
        return;
    }
    (void)fprintf(p->file, "<tr><th>%s</th><td>", title);
    for (size_t run = 0; run < p->table->plan->run_count && count < TG_COUNT_OF(seen); run++) {
        const char *cell = tg_table_cell(p->table, run, column);
        for (size_t i = 0; cell && i < count; i++) {
            cell = strcmp(cell, seen[i]) == 0 ? NULL : cell;
        }
        if (cell) {
            (void)fputs(count ? "<br>" : "", p->file);
            tg_markup_text(p->file, cell);
            seen[count++] = cell;
        }
    }
    (void)fputs("</td></tr>\n", p->file);
}

static void write_facts(const page *p, char *const *words) {
    const tg_plan *plan = p->table->plan;
    (void)fputs("<pre>throng", p->file);
    for (words++; *words; words++) {
        write_word(p->file, *words);
    }
    (void)fputs("</pre>\n<table>\n", p->file);
    write_fact(p, "Renderer", "renderer");
    write_fact(p, "Back end", "backend");
    write_fact(p, "Drawn by", "drawn_by");
    write_fact(p, "Version", "version");
    (void)fprintf(p->file,
                  "<tr><th>Runs</th><td>%zu of %zu have ended, and %zu failed</td></tr>\n"
                  "<tr><th>Seeds for each case</th><td>%zu%s</td></tr>\n"
                  "<tr><th>Warm-up</th><td>%lld ticks, or half of a shorter run</td></tr>\n"
                  "<tr><th>Timed</th><td>%s</td></tr>\n</table>\n",
                  p->table->ended, plan->run_count, p->table->failed, plan->repeats,
                  plan->repeats > 1 ? "; shown is the mean, with its 95% confidence interval" : "",
                  (long long)plan->settings->warmup,
                  plan->settings->render ? "simulation and drawing, a frame a tick"
                                         : "simulation, with no drawing");
}

static void write_plots(const page *p) {
    bool left_out = false;
    (void)fputs(p->column_count ? "<h2>Plots</h2>\n" : "", p->file);
    for (size_t i = 0; i < p->column_count; i++) {
        for (tg_plot plot = {p->table, .column = p->columns[i]}; tg_plot_next(&plot);) {
            left_out |= plot.page >= MOST_PAGES;
            if (plot.page < MOST_PAGES) {
                tg_plot_write(p->file, &plot, false);
            }
        }
    }
    if (left_out) {
        (void)fputs("<p>Only the first cases are plotted; --plot COLUMN draws all.</p>\n", p->file);
    }
}

/* The scenario is left out where it is one and the same, unless it is all there is. */
static size_t first_listed_axis(const tg_plan *plan) {
    return plan->axes.count > 1 && plan->axes.items[0].count == 1;
}

static void write_case(const page *p, size_t case_index) {
    const tg_plan *plan = p->table->plan;
    (void)fputs("<tr>", p->file);
    for (size_t i = first_listed_axis(plan); i < plan->axes.count; i++) {
        const tg_axis *axis = &plan->axes.items[i];
        tg_markup_element(p->file, "td", axis->values[tg_axis_index(axis, case_index)]);
    }
    (void)fprintf(p->file, "<td>%zu</td>", tg_table_count_runs(p->table, case_index).succeeded);
    for (size_t i = 0; i < p->column_count; i++) {
        const tg_spread spread = tg_table_spread(p->table, case_index, p->columns[i]);
        tg_markup_element(p->file, "td", tg_figure_of_mean(spread).text);
    }
    (void)fputs("</tr>\n", p->file);
}

static void end_table(const page *p, size_t rows, const char *whole) {
    (void)fputs("</table>\n", p->file);
    if (rows > MOST_ROWS) {
        (void)fprintf(p->file, "<p>%s has the other %zu.</p>\n", whole, rows - MOST_ROWS);
    }
}

static void write_cases(const page *p) {
    const tg_plan *plan = p->table->plan;
    (void)fputs("<h2>Cases</h2>\n<div><table>\n<tr>", p->file);
    for (size_t i = first_listed_axis(plan); i < plan->axes.count; i++) {
        tg_markup_element(p->file, "th", tg_column_title(plan->axes.items[i].name));
    }
    tg_markup_element(p->file, "th", "Good runs");
    for (size_t i = 0; i < p->column_count; i++) {
        tg_markup_element(p->file, "th", tg_column_title(p->columns[i]->name));
    }
    (void)fputs("</tr>\n", p->file);
    for (size_t i = 0; i < plan->case_count && i < MOST_ROWS; i++) {
        write_case(p, i);
    }
    end_table(p, plan->case_count, "summary.csv");
    (void)fputs("</div>\n", p->file);
}

static void write_failures(const page *p) {
    const tg_plan *plan = p->table->plan;
    (void)fputs("<h2>Failed runs</h2>\n<table>\n<tr><th>Case</th><th>Cause</th></tr>\n", p->file);
    for (size_t run = 0, rows = 0; run < plan->run_count && rows < MOST_ROWS; run++) {
        if (tg_table_error(p->table, run)) {
            (void)fputs("<tr>", p->file);
            tg_markup_element(p->file, "td", tg_plan_label(plan, run / plan->repeats, NULL).text);
            tg_markup_element(p->file, "td", tg_table_error(p->table, run));
            (void)fputs("</tr>\n", p->file);
            rows++;
        }
    }
    end_table(p, p->table->failed, "results.csv");
}

void tg_report_write(FILE *file, const tg_table *table, char *const *words) {
    page p = {file, .table = table};
    choose_columns(&p);
    (void)fputs(HEAD, file);
    write_facts(&p, words);
    write_plots(&p);
    write_cases(&p);
    if (table->failed) {
        write_failures(&p);
    }
    (void)fputs("</body>\n</html>\n", file);
}
