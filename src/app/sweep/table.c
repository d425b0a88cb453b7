#include "app/sweep/table.h"

#include <math.h>

#include "base/assert.h"
#include "base/text.h"

static const char *after(const char *text) {
    return text + strlen(text) + 1;
}

static bool succeeded(const tg_result *result) {
    return result->ended && result->status == THRONG_OK;
}

/* Runs mostly have their fields in one order, so the search starts where the next one should be.
 * Gives the count of columns if there is none. */
static size_t index_of_field(const tg_table *table, const char *field, size_t likely) {
    for (size_t i = 0; i < table->columns.count; i++) {
        const size_t index = (likely + i) % table->columns.count;
        if (strcmp(table->columns.items[index].field, field) == 0) {
            return index;
        }
    }
    return table->columns.count;
}

/* Adds the columns that are new, and fills the run's cells once there are any. */
static bool enter_run(tg_table *table, size_t run) {
    const tg_result *result = &table->results[run];
    size_t index = 0;
    for (const char *field = result->fields; field < result->fields + result->size;
         field = after(after(field))) {
        const char *value = after(field);
        index = index_of_field(table, field, index + 1);
        if (index == table->columns.count &&
            !TG_PUSH(table->columns, ((tg_column){.field = field, .name = field}))) {
            return false;
        }
        table->columns.items[index].is_text |= *value == TG_TEXT_MARK;
        if (table->cells && *value) {
            table->cells[run * table->columns.count + index] = value + (*value == TG_TEXT_MARK);
        }
    }
    return true;
}

static bool enter_runs(tg_table *table) {
    for (size_t run = 0; run < table->plan->run_count; run++) {
        if (succeeded(&table->results[run]) && !enter_run(table, run)) {
            return false;
        }
    }
    return true;
}

static bool are_equal(const char *a, const char *b) {
    double first = 0;
    double second = 0;
    return strcmp(a, b) == 0 ||
           (tg_parse_number(a, &first) && tg_parse_number(b, &second) && first == second);
}

/* As when groups.red.count is varied, and waves add to the count that the summary has. */
static bool part_from_axis(tg_table *table, tg_column *column) {
    const tg_plan *plan = table->plan;
    const tg_axis *axis = tg_plan_axis(plan, column->field);
    if (!axis) {
        return true;
    }
    column->repeats_axis = true;
    for (size_t run = 0; run < plan->run_count && column->repeats_axis; run++) {
        const char *cell = tg_table_cell(table, run, column);
        const char *value = axis->values[tg_axis_index(axis, run / plan->repeats)];
        column->repeats_axis = !cell || are_equal(cell, value);
    }
    const size_t size = sizeof "result." + strlen(column->field);
    char *name = tg_arena_allocate(&table->arena, size, 1);
    if (name) {
        (void)snprintf(name, size, "result.%s", column->field);
        column->name = name;
    }
    return name != NULL;
}

static bool fill(tg_table *table) {
    const tg_plan *plan = table->plan;
    if (!enter_runs(table)) {
        return false;
    }
    table->cells = tg_arena_allocate(&table->arena, plan->run_count * table->columns.count + 1,
                                     sizeof *table->cells);
    table->scratch = tg_arena_allocate(&table->arena, plan->repeats, sizeof *table->scratch);
    bool filled = table->cells && table->scratch && enter_runs(table);
    for (size_t i = 0; filled && i < table->columns.count; i++) {
        filled = part_from_axis(table, &table->columns.items[i]);
    }
    return filled;
}

throng_status tg_table_make(tg_table *table, const tg_store *store, throng_error *error) {
    *table = (tg_table){.plan = store->plan, .results = store->results};
    for (size_t i = 0; i < store->plan->case_count; i++) {
        const tg_run_counts counts = tg_table_count_runs(table, i);
        table->ended += counts.succeeded + counts.failed;
        table->failed += counts.failed;
    }
    return fill(table) ? THRONG_OK : TG_FAIL_MEMORY(error, "the sweep's results");
}

void tg_table_free(tg_table *table) {
    tg_free(table->columns.items);
    tg_arena_free(&table->arena);
    *table = (tg_table){0};
}

const tg_column *tg_table_find(const tg_table *table, const char *name) {
    for (size_t i = 0; i < table->columns.count; i++) {
        const tg_column *column = &table->columns.items[i];
        if (strcmp(column->name, name) == 0 || strcmp(column->field, name) == 0) {
            return column;
        }
    }
    return NULL;
}

const char *tg_table_cell(const tg_table *table, size_t run, const tg_column *column) {
    TG_ASSERT(run < table->plan->run_count);
    return column
               ? table->cells[run * table->columns.count + (size_t)(column - table->columns.items)]
               : NULL;
}

const char *tg_table_error(const tg_table *table, size_t run) {
    const tg_result *result = &table->results[run];
    if (!result->ended || succeeded(result)) {
        return NULL;
    }
    return result->size ? after(result->fields) : "";
}

static int compare_numbers(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The 97.5th percentile of Student's t. Past the table it is Fisher's expansion about the normal
 * distribution, which is right to five digits there. */
static double student_t(size_t freedom) {
    static const double FIRST[] = {12.706205, 4.302653, 3.182446, 2.776445, 2.570582,
                                   2.446912,  2.364624, 2.306004, 2.262157, 2.228139};
    if (freedom <= TG_COUNT_OF(FIRST)) {
        return FIRST[freedom - 1];
    }
    const double n = (double)freedom;
    return 1.959964 + (2.372271 + (2.822499 + (2.555850 + 1.589534 / n) / n) / n) / n;
}

/* About the first value, so that equal ones have exactly their own mean, and no margin. */
static void add_mean(tg_spread *spread, const double *values) {
    const double count = (double)spread->count;
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < spread->count; i++) {
        sum += values[i] - values[0];
    }
    spread->mean = values[0] + sum / count;
    for (size_t i = 0; i < spread->count; i++) {
        squares += (values[i] - spread->mean) * (values[i] - spread->mean);
    }
    spread->margin = spread->count > 1
                         ? student_t(spread->count - 1) * sqrt(squares / (count - 1) / count)
                         : NAN;
}

tg_spread tg_table_spread(const tg_table *table, size_t case_index, const tg_column *column) {
    double *values = table->scratch;
    size_t count = 0;
    for (size_t i = 0; column && !column->is_text && i < table->plan->repeats; i++) {
        const char *cell = tg_table_cell(table, case_index * table->plan->repeats + i, column);
        count += cell && tg_parse_number(cell, &values[count]);
    }
    if (count == 0) {
        return (tg_spread){0, NAN, NAN, NAN, NAN, NAN};
    }
    qsort(values, count, sizeof *values, compare_numbers);
    tg_spread spread = {count,     (values[(count - 1) / 2] + values[count / 2]) / 2,
                        values[0], values[count - 1],
                        0,         0};
    add_mean(&spread, values);
    return spread;
}

tg_run_counts tg_table_count_runs(const tg_table *table, size_t case_index) {
    tg_run_counts counts = {0};
    for (size_t i = 0; i < table->plan->repeats; i++) {
        const tg_result *result = &table->results[case_index * table->plan->repeats + i];
        counts.succeeded += succeeded(result);
        counts.failed += result->ended && !succeeded(result);
    }
    return counts;
}

tg_figure tg_figure_of(double value) {
    if (!isfinite(value)) {
        return (tg_figure){"-"};
    }
    const double decimals = value == 0 ? 0 : fmin(fmax(2 - floor(log10(fabs(value))), 0), 9);
    const tg_number_text digits = tg_format_number(value, (int)decimals);
    const size_t whole = strspn(digits.text, "-0123456789");
    tg_figure figure = {""};
    char *out = figure.text;
    for (size_t i = 0; digits.text[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0 && digits.text[i - 1] != '-') {
            *out++ = ',';
        }
        *out++ = digits.text[i];
    }
    return figure;
}

tg_figure tg_figure_of_spread(tg_spread spread) {
    const tg_figure low = tg_figure_of(spread.low);
    const tg_figure high = tg_figure_of(spread.high);
    tg_figure figure = low;
    if (strcmp(low.text, high.text) != 0) {
        (void)snprintf(figure.text, sizeof figure.text, "%.40s (%.40s to %.40s)",
                       tg_figure_of(spread.median).text, low.text, high.text);
    }
    return figure;
}

tg_figure tg_figure_of_mean(tg_spread spread) {
    tg_figure figure = tg_figure_of(spread.mean);
    if (spread.margin > 0) {
        (void)snprintf(figure.text, sizeof figure.text, "%.60s ± %.60s",
                       tg_figure_of(spread.mean).text, tg_figure_of(spread.margin).text);
    }
    return figure;
}
