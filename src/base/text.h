/* Text as people save it, and numbers and names in it. Nothing here depends on the locale. */
#ifndef TG_BASE_TEXT_H
#define TG_BASE_TEXT_H

#include "throng.h"

/* Turns the bytes of a file into UTF-8 with "\n" between lines, for tg_free(). They may be UTF-8 or
 * UTF-16, with or without a byte-order mark, and lines may end in LF, CRLF or CR. The text holds no
 * zero byte before its end, and is not checked to be valid UTF-8. `path` is for messages. */
throng_status tg_text_decode(const void *bytes, size_t size, const char *path, char **text,
                             throng_error *error);

/* Reads a file of at most `limit` bytes, and decodes it. */
throng_status tg_text_read(const char *path, size_t limit, char **text, throng_error *error);

/* Cuts the next line out of decoded text, drops its trailing spaces and tabs, and moves the cursor
 * past it. NULL at the end. */
char *tg_text_next_line(char **cursor);

/* Writes one to four bytes, and gives their count. */
size_t tg_utf8_encode(uint32_t code_point, char *out);

/* The bytes in the character that the text starts with, or 0 if it is not valid UTF-8. */
size_t tg_utf8_length(const char *text);

/* The characters in at most so many bytes of a text. */
static inline size_t tg_utf8_count(const char *text, size_t bytes) {
    size_t count = 0;
    for (size_t i = 0; i < bytes && text[i]; i++) {
        count += (text[i] & 0xC0) != 0x80;
    }
    return count;
}

bool tg_is_utf8(const char *text);

/* The code point of a UTF-16 unit. One over 0xFFFF has used `next` too; half a pair is U+FFFD. */
uint32_t tg_utf16_join(uint32_t unit, uint32_t next);

/* Of ASCII letters. */
bool tg_same_ignoring_case(const char *a, const char *b);

static inline int tg_lower(int c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline bool tg_is_digit(int c) {
    return c >= '0' && c <= '9';
}

static inline bool tg_is_space(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool tg_is_no_break_space(const char *text) {
    return text[0] == '\xC2' && text[1] == '\xA0';
}

static inline const char *tg_skip_spaces(const char *text) {
    while (tg_is_space(*text) || tg_is_no_break_space(text)) {
        text += tg_is_space(*text) ? 1 : 2;
    }
    return text;
}

/* Reads a finite decimal, such as "-12", ".5" or "1e6", at the very start of the text, and gives
 * where it ends, or NULL. The same text gives the same double everywhere: the nearest one, for up
 * to 15 digits and powers of ten up to 22. */
const char *tg_scan_number(const char *text, double *value);

/* Whether the whole text, spaces around it aside, is such a number. */
bool tg_parse_number(const char *text, double *value);

/* Pass `tg_number(x).text` straight to a printf: it lasts until the end of that statement. */
typedef struct tg_number_text {
    char text[40];
} tg_number_text;

/* Rounded to at most `decimals` (0 to 9) places, with no trailing zeros and no "-0". What is not
 * finite is "inf", "-inf" or "nan". */
tg_number_text tg_format_number(double value, int decimals);

/* For messages, in place of %g. */
static inline tg_number_text tg_number(double value) {
    return tg_format_number(value, 9);
}

/* Finds what a mistyped name was meant to be. Start from `{.name = typed}`, offer each known name,
 * and then read `best` or call tg_suggestion_text. */
typedef struct tg_suggestion {
    const char *name;
    const char *best; /* NULL while nothing offered is near */
    size_t distance;
    size_t count;
    char known[400];
    char text[440];
} tg_suggestion;

void tg_suggestion_offer(tg_suggestion *suggestion, const char *known);

/* The end of a message: "did you mean 'speed'?", or "expected one of: a, b, c", or "none is
 * defined". It lasts as long as the suggestion. */
const char *tg_suggestion_text(tg_suggestion *suggestion);

#endif
