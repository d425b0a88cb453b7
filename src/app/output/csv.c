#include "app/output/csv.h"

#include <stdbool.h>
#include <string.h>

#include "app/output/sink.h"
#include "base/fixed.h"
#include "base/memory.h"

static bool is_formula(const char *text) {
    text += strspn(text, " ");
    return *text && strchr("=+-@\t\r", *text);
}

/* A word that starts with a digit is quoted too, for readers that take quotes to mean text. */
static bool needs_quotes(const char *text) {
    return is_formula(text) || strpbrk(text, ",;\"' \t\r\n") || strspn(text, ".0123456789") > 0;
}

static void put_text(tg_sink *sink, const char *text) {
    if (!needs_quotes(text)) {
        tg_say(sink, "%s", text);
        return;
    }
    tg_say(sink, "\"%s", is_formula(text) ? "'" : "");
    for (const char *quote; (quote = strchr(text, '"')) != NULL; text = quote + 1) {
        tg_say(sink, "%.*s\"\"", (int)(quote - text), text);
    }
    tg_say(sink, "%s\"", text);
}

void tg_csv_text(FILE *file, const char *text) {
    put_text(&(tg_sink){.file = file}, text);
}

char *tg_csv_cell(const char *text) {
    const size_t room = 2 * strlen(text) + sizeof "\"'\"";
    char *cell = tg_resize(NULL, room);
    if (cell) {
        put_text(&(tg_sink){.text = cell, .room = room}, text);
    }
    return cell;
}

char *tg_csv_put_whole(char *at, uint64_t value) {
    char *end = at + 1;
    for (uint64_t rest = value / 10; rest > 0; rest /= 10) {
        end++;
    }
    for (char *digit = end; digit > at; value /= 10) {
        *--digit = (char)('0' + value % 10);
    }
    return end;
}

char *tg_csv_put_number(char *at, double value) {
    enum {
        SCALE = 100000
    };
    const int64_t scaled = tg_round(value * SCALE);
    const uint64_t size = (uint64_t)(scaled < 0 ? -scaled : scaled);
    if (scaled < 0) {
        *at++ = '-';
    }
    at = tg_csv_put_whole(at, size / SCALE);
    uint32_t fraction = (uint32_t)(size % SCALE);
    if (fraction > 0) {
        *at++ = '.';
    }
    for (; fraction > 0; fraction = fraction * 10 % SCALE) {
        *at++ = (char)('0' + fraction * 10 / SCALE);
    }
    return at;
}
