#include "world/scen.h"

#include <math.h>
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"

/* A row is a bucket, a map's name and these. The name may hold anything, so they are counted from
 * the end. */
static const char *const COLUMNS[] = {"width",  "height", "start x", "start y",
                                      "goal x", "goal y", "length"};

enum {
    NUMBERS = TG_COUNT_OF(COLUMNS),
    FIELDS = NUMBERS + 2,
    MOST_WHOLE = 1000000000
};

#define LAYOUT "bucket, map, width, height, start x, start y, goal x, goal y, length"

typedef struct scen_parser {
    const char *path;
    char *line;
    size_t line_number;
    throng_error *error;
} scen_parser;

#define FAIL_AT(in, at, format, ...)                                                               \
    TG_FAIL((in)->error, THRONG_ERROR_INPUT, "%s:%zu:%zu: " format, (in)->path, (in)->line_number, \
            (size_t)((at) - (in)->line) + 1, __VA_ARGS__)

/* The last words of a line, ended in place. */
typedef struct row_fields {
    size_t count;            /* in the whole line */
    char *last[NUMBERS + 1]; /* the end of the name, and the numbers */
} row_fields;

static size_t count_of(const char *text, char wanted) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == wanted;
    }
    return count;
}

/* A spreadsheet may have put semicolons or commas between the fields, and quotes around them. Where
 * commas do not part the fields, one in the length is a decimal point. */
static const char *separators_of(const char *line) {
    return count_of(line, ',') >= FIELDS - 1 ? " \t\";," : " \t\";";
}

static row_fields split(char *line, const char *separators) {
    row_fields found = {0};
    for (char *at = line + strspn(line, separators); *at; at += strspn(at, separators)) {
        memmove(found.last, found.last + 1, NUMBERS * sizeof *found.last);
        found.last[NUMBERS] = at;
        found.count++;
        at += strcspn(at, separators);
        if (*at) {
            *at++ = '\0';
        }
    }
    return found;
}

static throng_status read_whole(const scen_parser *in, const row_fields *row, size_t column,
                                int32_t *whole) {
    const char *word = row->last[column + 1];
    double value = 0;
    if (!tg_parse_number(word, &value) || value != floor(value) || fabs(value) > MOST_WHOLE) {
        return FAIL_AT(in, word, "the %s is '%.40s'; it must be a whole number of cells",
                       COLUMNS[column], word);
    }
    *whole = (int32_t)value;
    return THRONG_OK;
}

static throng_status read_length(const scen_parser *in, char *word, double *length) {
    char *comma = strchr(word, ',');
    if (comma) {
        *comma = '.';
    }
    if (tg_parse_number(word, length)) {
        return THRONG_OK;
    }
    if (comma) {
        *comma = ',';
    }
    return FAIL_AT(in, word, "the length is '%.40s'; it must be a number, and end the row", word);
}

static throng_status read_row(const scen_parser *in, const row_fields *found, tg_scen_row *row) {
    double number = 0;
    if (found->count < FIELDS) {
        return FAIL_AT(in, in->line, "this row has %zu of the %d fields: " LAYOUT, found->count,
                       FIELDS);
    }
    if (found->count > FIELDS && tg_parse_number(found->last[0], &number)) {
        return FAIL_AT(in, found->last[NUMBERS], "this row has more than the %d fields: " LAYOUT,
                       FIELDS);
    }
    int32_t *const wholes[] = {&row->width,  &row->height, &row->from_x,
                               &row->from_y, &row->to_x,   &row->to_y};
    for (size_t i = 0; i < TG_COUNT_OF(wholes); i++) {
        TG_TRY(read_whole(in, found, i, wholes[i]));
    }
    row->line = in->line_number;
    return read_length(in, found->last[NUMBERS], &row->length);
}

static bool is_version(const char *start) {
    char word[sizeof "version"];
    (void)snprintf(word, sizeof word, "%s", start);
    return tg_same_ignoring_case(word, "version");
}

static throng_status read_version(const scen_parser *in, const char *start) {
    const char *number = start + strlen("version");
    number += strspn(number, " \t\";,");
    double version = 0;
    if (!tg_scan_number(number, &version) || version != 1) {
        return FAIL_AT(in, number, "%s", "only 'version 1' of the .scen format can be read");
    }
    return THRONG_OK;
}

/* The line with the version may be left out, and may come again where files were joined. */
static throng_status read_line(const scen_parser *in, tg_scen *scen, bool *is_known) {
    const char *start = in->line + strspn(in->line, " \t\";,");
    if (!*start || *start == '#') {
        return THRONG_OK;
    }
    const bool is_first = !*is_known;
    *is_known = true;
    if (is_version(start)) {
        return read_version(in, start);
    }
    if (is_first && !tg_is_digit(*start)) {
        return FAIL_AT(in, start, "%s",
                       "this is no .scen file; expected 'version 1', and then rows of: " LAYOUT);
    }
    const row_fields found = split(in->line, separators_of(in->line));
    tg_scen_row row;
    TG_TRY(read_row(in, &found, &row));
    return TG_PUSH(*scen, row) ? THRONG_OK : TG_FAIL_MEMORY(in->error, in->path);
}

throng_status tg_scen_parse(char *text, const char *path, tg_scen *scen, throng_error *error) {
    scen_parser in = {.path = path, .error = error};
    bool is_known = false;
    for (in.line = tg_text_next_line(&text); in.line; in.line = tg_text_next_line(&text)) {
        in.line_number++;
        TG_TRY(read_line(&in, scen, &is_known));
    }
    return is_known ? THRONG_OK
                    : TG_FAIL(error, THRONG_ERROR_INPUT, "%s:1:1: the file is empty", path);
}

throng_status tg_scen_read(const char *path, tg_scen *scen, throng_error *error) {
    char *text = NULL;
    TG_TRY(tg_text_read(path, TG_SCEN_LIMIT, &text, error));
    const throng_status status = tg_scen_parse(text, path, scen, error);
    tg_free(text);
    return status;
}
