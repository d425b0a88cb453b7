#include "sweep/sheet.h"

#include <stdio.h>

#include "base/text.h"

enum {
    MOST_CELLS = 4096
};

typedef struct sheet {
    char text[1 << 16];
    const char *cells[MOST_CELLS];
    size_t columns, rows;
} sheet;

int write_ants(void **cmocka_state) {
    (void)cmocka_state;
    write_text("ants.yaml", "ticks: 30\n"
                            "world: {size: [20, 10], walls: [[10, 0, 1, 6]]}\n"
                            "kinds: {ant: {speed: 4, states: {walk: {do: goto}}}}\n"
                            "groups:\n"
                            "  red: {kind: ant, count: 6, spawn: [1, 1, 6, 8], goal: [18, 2]}\n"
                            "  blue: {kind: ant, count: 3, spawn: [13, 1, 6, 8], goal: [2, 2]}\n");
    return 0;
}

static void read_sheet(const char *path, sheet *s) {
    const char *in = read_text(path);
    assert_true(strlen(in) < sizeof s->text);
    s->columns = 0;
    size_t count = 0;
    for (char *out = s->text; *in; in++) {
        assert_true(count < MOST_CELLS);
        s->cells[count++] = out;
        for (bool quoted = false; *in && (quoted || (*in != ',' && *in != '\n')); in++) {
            if (*in == '"' && !(quoted && in[1] == '"')) {
                quoted = !quoted;
            } else {
                in += *in == '"';
                *out++ = *in;
            }
        }
        *out++ = '\0';
        assert_true(*in);
        s->columns = *in == '\n' && !s->columns ? count : s->columns;
        assert_int_equal(*in == '\n', s->columns && count % s->columns == 0);
    }
    s->rows = s->columns ? count / s->columns - 1 : 0;
}

size_t sheet_rows(const char *path) {
    static sheet s;
    read_sheet(path, &s);
    return s.rows;
}

sheet_text sheet_cell(const char *path, size_t row, const char *column) {
    static sheet s;
    read_sheet(path, &s);
    assert_true(row < s.rows);
    sheet_text cell = {""};
    size_t found = 0;
    for (size_t i = 0; i < s.columns; i++) {
        if (strcmp(s.cells[i], column) == 0) {
            (void)snprintf(cell.text, sizeof cell.text, "%s", s.cells[(row + 1) * s.columns + i]);
            found++;
        }
    }
    if (found != 1) {
        fail_msg("%s has %zu columns named %s", path, found, column);
    }
    return cell;
}

double sheet_number(const char *path, size_t row, const char *column) {
    double value = 0;
    assert_true(tg_parse_number(sheet_cell(path, row, column).text, &value));
    return value;
}

void assert_column(const char *path, const char *column, const char *expected) {
    char cells[8192] = "";
    for (size_t row = 0; row < sheet_rows(path); row++) {
        const size_t used = strlen(cells);
        (void)snprintf(cells + used, sizeof cells - used, "%s%s", row ? "|" : "",
                       sheet_cell(path, row, column).text);
    }
    assert_string_equal(cells, expected);
}

void assert_same_results(const char *path, const char *other) {
    static sheet a;
    static sheet b;
    read_sheet(path, &a);
    read_sheet(other, &b);
    assert_int_equal(a.rows, b.rows);
    assert_int_equal(a.columns, b.columns);
    for (size_t row = 0; row <= a.rows; row++) {
        for (size_t i = 0; i < a.columns; i++) {
            if (strcmp(a.cells[i], "setup_ms") != 0 && strcmp(a.cells[i], "ms_per_tick") != 0) {
                assert_string_equal(a.cells[row * a.columns + i], b.cells[row * a.columns + i]);
            }
        }
    }
}

void assert_row_is_run(const char *path, size_t row, const char *arguments) {
    const sheet_text hash = sheet_cell(path, row, "hash");
    assert_int_equal(strlen(hash.text), 16);
    assert_contains(shell_ok("throng run --backend cpu --json %s", arguments), hash.text);
}
