#include "support/resave.h"

#include <locale.h>
#include <stdio.h>

#include "support/system.h"
#include "support/test.h"

#define MARK "\xEF\xBB\xBF"

static const struct {
    const char *start, *line_end, *encoding;
} forms[RESAVE_FORMS] = {
    {"", "\n", "UTF-8"},        {"", "\r\n", "UTF-8"},      {"", "\r", "UTF-8"},
    {MARK, "\r\n", "UTF-8"},    {"\n \n", "\n\n", "UTF-8"}, {"", "  \t\n", "UTF-8"},
    {"", " \r\n\t\n", "UTF-8"}, {MARK, "\r\n", "UTF-16LE"}, {MARK, "\n", "UTF-16BE"},
    {"", "\r\n", "UTF-16LE"},   {"", "\n", "UTF-16BE"}};

static void put_unit(tg_bytes *out, uint32_t unit, bool big_endian) {
    out->data[out->size + big_endian] = (uint8_t)unit;
    out->data[out->size + !big_endian] = (uint8_t)(unit >> 8);
    out->size += 2;
}

static void put_utf16(tg_bytes *out, const uint8_t *utf8, bool big_endian) {
    while (*utf8) {
        const int more = (*utf8 >= 0xC0) + (*utf8 >= 0xE0) + (*utf8 >= 0xF0);
        uint32_t point = *utf8++ & (0x7FU >> more);
        for (int i = 0; i < more; i++) {
            point = point << 6 | (*utf8++ & 0x3FU);
        }
        if (point > 0xFFFF) {
            put_unit(out, 0xD800 | (point - 0x10000) >> 10, big_endian);
            point = 0xDC00 | (point & 0x3FF);
        }
        put_unit(out, point, big_endian);
    }
}

tg_bytes resave(const char *text, int form) {
    const size_t room = 8 * strlen(text) + 8;
    char *lines = malloc(room);
    tg_bytes saved = {malloc(2 * room), 0};
    assert_true(lines && saved.data);
    int used = snprintf(lines, room, "%s", forms[form].start);
    for (; *text; text++) {
        used += snprintf(lines + used, room - (size_t)used, "%s",
                         *text == '\n' ? forms[form].line_end : (char[]){*text, '\0'});
    }
    if (strcmp(forms[form].encoding, "UTF-8") == 0) {
        saved.size = (size_t)used;
        memcpy(saved.data, lines, saved.size);
    } else {
        put_utf16(&saved, (const uint8_t *)lines, strcmp(forms[form].encoding, "UTF-16BE") == 0);
    }
    free(lines);
    return saved;
}

void enter_foreign_locale(void) {
    if (!system_enter_turkish()) {
        print_message("skipped: there is no Turkish locale\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
}
