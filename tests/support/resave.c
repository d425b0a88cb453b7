#define _POSIX_C_SOURCE 200809L

#include "support/resave.h"

#include <iconv.h>
#include <locale.h>

#include "support/test.h"

#define MARK "\xEF\xBB\xBF"

static const struct {
    const char *start, *line_end, *encoding;
} forms[RESAVE_FORMS] = {
    {"", "\n", "UTF-8"},        {"", "\r\n", "UTF-8"},      {"", "\r", "UTF-8"},
    {MARK, "\r\n", "UTF-8"},    {"\n \n", "\n\n", "UTF-8"}, {"", "  \t\n", "UTF-8"},
    {"", " \r\n\t\n", "UTF-8"}, {MARK, "\r\n", "UTF-16LE"}, {MARK, "\n", "UTF-16BE"},
    {"", "\r\n", "UTF-16LE"},   {"", "\n", "UTF-16BE"}};

tg_bytes resave(const char *text, int form) {
    const size_t room = 8 * strlen(text) + 8;
    char *lines = malloc(room);
    tg_bytes saved = {malloc(2 * room), 0};
    assert_true(lines && saved.data);
    char *end = stpcpy(lines, forms[form].start);
    for (; *text; text++) {
        end = stpcpy(end, *text == '\n' ? forms[form].line_end : (char[]){*text, '\0'});
    }
    iconv_t converter = iconv_open(forms[form].encoding, "UTF-8");
    char *in = lines;
    char *out = (char *)saved.data;
    size_t in_left = (size_t)(end - lines);
    size_t out_left = 2 * room;
    assert_int_equal(iconv(converter, &in, &in_left, &out, &out_left), 0);
    assert_int_equal(iconv_close(converter), 0);
    saved.size = 2 * room - out_left;
    free(lines);
    return saved;
}

void enter_foreign_locale(void) {
    assert_int_equal(setenv("LOCPATH", TEST_LOCALE_DIR, 1), 0);
    if (!setlocale(LC_NUMERIC, "tr_TR") || !setlocale(LC_CTYPE, "tr_TR")) {
        print_message("skipped: localedef could not make the locale tr_TR\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
}
