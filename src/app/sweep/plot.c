#include "app/sweep/plot.h"

#include <math.h>

#include "app/sweep/markup.h"
#include "app/sweep/plot_scale.h"
#include "base/assert.h"
#include "base/text.h"

enum {
    WIDTH = 560,
    LEFT = 84,
    RIGHT = WIDTH - 36,
    TOP = 16,
    BOTTOM = 280, /* of the lines */
    UNDER = 48,   /* room for the marks and title of the horizontal axis */
    LEGEND_ROW = 18,
    BAR_ROW = 38,
    LINES_ON_A_PAGE = 8,
    BARS_ON_A_PAGE = 16,
    LONGEST_LABEL = 66
};

/* Chosen to stay apart under the common kinds of colour blindness. */
static const char *const COLOURS[LINES_ON_A_PAGE] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                     "#e69f00", "#56b4e9", "#332288", "#555555"};

typedef struct drawing {
    FILE *file;
    const tg_plot *plot;
    size_t first, count; /* the lines or bars of this page */
    tg_plot_scale across, up;
    double bottom;
} drawing;

const char *tg_column_title(const char *name) {
    static const char *const TITLES[][2] = {
        {"ms_per_tick", "Time per tick (ms)"},
        {"setup_ms", "Set-up time (ms)"},
        {"fps_mean", "Mean FPS"},
        {"fps_min", "Lowest FPS"},
        {"npcs", "NPCs"},
        {"map_size", "Map size (cells)"},
    };
    for (size_t i = 0; i < TG_COUNT_OF(TITLES); i++) {
        if (strcmp(name, TITLES[i][0]) == 0) {
            return TITLES[i][1];
        }
    }
    return name;
}

static size_t series_count(const tg_plot *plot) {
    return plot->table->plan->case_count / (plot->over ? plot->over->count : 1);
}

static size_t page_size(const tg_plot *plot) {
    return plot->over ? LINES_ON_A_PAGE : BARS_ON_A_PAGE;
}

static const tg_axis *next_numeric_axis(const tg_plan *plan, const tg_axis *last) {
    for (const tg_axis *axis = last ? last + 1 : plan->axes.items;
         axis < plan->axes.items + plan->axes.count; axis++) {
        if (axis->count > 1 && tg_axis_is_numeric(axis)) {
            return axis;
        }
    }
    return NULL;
}

bool tg_plot_next(tg_plot *plot) {
    if (++plot->page < plot->page_count) {
        return true;
    }
    const bool is_first = plot->page_count == 0;
    plot->over = next_numeric_axis(plot->table->plan, plot->over);
    plot->page = 0;
    plot->page_count = (series_count(plot) + page_size(plot) - 1) / page_size(plot);
    return is_first || plot->over;
}

/* The case of one line or bar, at one value of the plot's axis. */
static size_t case_at(const tg_plot *plot, size_t series, size_t value) {
    const tg_axis *axis = plot->over;
    return axis ? (series / axis->stride * axis->count + value) * axis->stride +
                      series % axis->stride
                : series;
}

static tg_spread spread_at(const tg_plot *plot, size_t series, size_t value) {
    return tg_table_spread(plot->table, case_at(plot, series, value), plot->column);
}

static double number_on(const tg_axis *axis, size_t value) {
    double number = 0;
    (void)tg_parse_number(axis->values[value], &number);
    return number;
}

static double margin_of(tg_spread spread) {
    return spread.count > 1 ? spread.margin : 0;
}

/* The means alone decide whether it is logarithmic, since an interval may reach below 0. */
static tg_plot_scale scale_of_results(const drawing *d) {
    const tg_axis *axis = d->plot->over;
    double least = NAN;
    double most = NAN;
    double low = NAN;
    double high = NAN;
    for (size_t series = d->first; series < d->first + d->count; series++) {
        for (size_t value = 0; value < (axis ? axis->count : 1); value++) {
            const tg_spread spread = spread_at(d->plot, series, value);
            least = fmin(least, spread.mean);
            most = fmax(most, spread.mean);
            low = fmin(low, spread.mean - margin_of(spread));
            high = fmax(high, spread.mean + margin_of(spread));
        }
    }
    const bool is_log = tg_plot_scale_over(least, most, axis != NULL, true).is_log;
    return tg_plot_scale_over(is_log ? fmax(low, least / 10) : low, high, is_log, true);
}

static tg_plot_scale scale_of_axis(const tg_axis *axis) {
    double low = NAN;
    double high = NAN;
    for (size_t value = 0; value < axis->count; value++) {
        low = fmin(low, number_on(axis, value));
        high = fmax(high, number_on(axis, value));
    }
    return tg_plot_scale_over(low, high, true, false);
}

static double x_of(const drawing *d, double value) {
    return LEFT + (RIGHT - LEFT) * tg_plot_scale_place(&d->across, value);
}

static double y_of(const drawing *d, double value) {
    return d->bottom - (d->bottom - TOP) * tg_plot_scale_place(&d->up, value);
}

static void draw_segment(const drawing *d, double x1, double y1, double x2, double y2,
                         const char *colour) {
    (void)fprintf(d->file, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\"/>\n", x1, y1, x2, y2,
                  colour);
}

static void draw_text(const drawing *d, double x, double y, const char *anchor, const char *text) {
    (void)fprintf(d->file, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y, anchor);
    tg_markup_clipped(d->file, text, LONGEST_LABEL);
    (void)fputs("</text>\n", d->file);
}

/* Marks such as 1000.5 need more digits than a figure has. */
static void draw_mark(const drawing *d, double x, double y, const char *anchor, double mark) {
    draw_text(d, x, y, anchor,
              mark == floor(mark) ? tg_figure_of(mark).text : tg_number(mark).text);
}

static void draw_title(const drawing *d, const char *name, const tg_plot_scale *scale,
                       bool upright) {
    if (upright) {
        (void)fprintf(d->file, "<text transform=\"translate(16 %d) rotate(-90)\"",
                      (TOP + BOTTOM) / 2);
    } else {
        (void)fprintf(d->file, "<text x=\"%d\" y=\"%.1f\"", (LEFT + RIGHT) / 2, d->bottom + 38);
    }
    (void)fputs(" text-anchor=\"middle\" font-weight=\"bold\">", d->file);
    tg_markup_clipped(d->file, tg_column_title(name), upright ? 36 : LONGEST_LABEL);
    (void)fputs(scale->is_log ? ", log scale</text>\n" : "</text>\n", d->file);
}

static void draw_across(const drawing *d, const char *name) {
    for (size_t i = 0; i < d->across.mark_count; i++) {
        const double x = x_of(d, d->across.marks[i]);
        draw_segment(d, x, TOP, x, d->bottom, i ? "#e6e6e6" : "#888");
        draw_mark(d, x, d->bottom + 17, "middle", d->across.marks[i]);
    }
    draw_title(d, name, &d->across, false);
}

static void draw_up(const drawing *d) {
    for (size_t i = 0; i < d->up.mark_count; i++) {
        const double y = y_of(d, d->up.marks[i]);
        draw_segment(d, LEFT, y, RIGHT, y, i ? "#e6e6e6" : "#888");
        draw_mark(d, LEFT - 7, y + 4, "end", d->up.marks[i]);
    }
    draw_title(d, d->plot->column->name, &d->up, true);
}

/* The axis's values may be given in any order. Start from its count, which also ends the walk. */
static size_t next_larger(const tg_axis *axis, size_t last) {
    const double least = last < axis->count ? number_on(axis, last) : -INFINITY;
    double best = INFINITY;
    size_t next = axis->count;
    for (size_t i = 0; i < axis->count; i++) {
        const double number = number_on(axis, i);
        if (number > least && number < best) {
            best = number;
            next = i;
        }
    }
    return next;
}

static void draw_point(const drawing *d, size_t series, size_t value, const char *colour) {
    const tg_spread spread = spread_at(d->plot, series, value);
    const double x = x_of(d, number_on(d->plot->over, value));
    if (spread.count == 0) {
        return;
    }
    draw_segment(d, x, y_of(d, fmax(spread.mean - margin_of(spread), d->up.marks[0])), x,
                 y_of(d, spread.mean + margin_of(spread)), colour);
    (void)fprintf(d->file, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"%s\"><title>", x,
                  y_of(d, spread.mean), colour);
    const size_t case_index = case_at(d->plot, series, value);
    tg_markup_text(d->file, tg_plan_label(d->plot->table->plan, case_index, NULL).text);
    (void)fprintf(d->file, ": %s</title></circle>\n", tg_figure_of_mean(spread).text);
}

/* It breaks where a case has no result. */
static void draw_line(const drawing *d, size_t series) {
    const tg_axis *axis = d->plot->over;
    const char *colour = COLOURS[series - d->first];
    (void)fprintf(d->file, "<path fill=\"none\" stroke-width=\"2\" stroke=\"%s\" d=\"", colour);
    bool joined = false;
    for (size_t i = next_larger(axis, axis->count); i < axis->count; i = next_larger(axis, i)) {
        const tg_spread spread = spread_at(d->plot, series, i);
        if (spread.count) {
            (void)fprintf(d->file, "%c%.1f %.1f", joined ? 'L' : 'M', x_of(d, number_on(axis, i)),
                          y_of(d, spread.mean));
        }
        joined = spread.count > 0;
    }
    (void)fputs("\"/>\n", d->file);
    for (size_t i = 0; i < axis->count; i++) {
        draw_point(d, series, i, colour);
    }
    const double y = d->bottom + UNDER + LEGEND_ROW * (double)(series - d->first);
    (void)fprintf(d->file, "<rect x=\"%d\" y=\"%.1f\" width=\"16\" height=\"4\" fill=\"%s\"/>\n",
                  LEFT, y + 6, colour);
    draw_text(d, LEFT + 22, y + 12, "start",
              tg_plan_label(d->plot->table->plan, case_at(d->plot, series, 0), axis).text);
}

static void draw_bar(const drawing *d, size_t series) {
    const tg_spread spread = spread_at(d->plot, series, 0);
    const double y = TOP + BAR_ROW * (double)(series - d->first);
    draw_text(d, LEFT + 4, y + 12, "start", tg_plan_label(d->plot->table->plan, series, NULL).text);
    draw_text(d, LEFT - 7, y + 28, "end", tg_figure_of(spread.mean).text);
    if (spread.count) {
        const double zero = x_of(d, 0);
        const double end = x_of(d, spread.mean);
        (void)fprintf(d->file,
                      "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"14\" fill=\"%s\">"
                      "<title>%s</title></rect>\n",
                      fmin(zero, end), y + 17, fabs(end - zero), COLOURS[5],
                      tg_figure_of_mean(spread).text);
        draw_segment(d, x_of(d, spread.mean - margin_of(spread)), y + 24,
                     x_of(d, spread.mean + margin_of(spread)), y + 24, "#222");
    }
}

void tg_plot_write(FILE *file, const tg_plot *plot, bool stands_alone) {
    drawing d = {file, plot, .first = plot->page * page_size(plot)};
    d.count = plot->page + 1 < plot->page_count ? page_size(plot) : series_count(plot) - d.first;
    TG_ASSERT(d.count > 0 && d.count <= page_size(plot));
    d.bottom = plot->over ? BOTTOM : TOP + BAR_ROW * (double)d.count;
    d.up = scale_of_results(&d);
    d.across = plot->over ? scale_of_axis(plot->over) : d.up;
    const double height = d.bottom + UNDER + 6 + (plot->over ? LEGEND_ROW * (double)d.count : 0);
    (void)fprintf(file,
                  "<svg%s width=\"%d\" height=\"%.0f\" viewBox=\"0 0 %d %.0f\" role=\"img\" "
                  "font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n",
                  stands_alone ? " xmlns=\"http://www.w3.org/2000/svg\"" : "", WIDTH, height, WIDTH,
                  height);
    tg_markup_element(file, "title", tg_column_title(plot->column->name));
    (void)fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", file);
    draw_across(&d, plot->over ? plot->over->name : plot->column->name);
    if (plot->over) {
        draw_up(&d);
    }
    for (size_t series = d.first; series < d.first + d.count; series++) {
        (plot->over ? draw_line : draw_bar)(&d, series);
    }
    (void)fputs("</svg>\n", file);
}
