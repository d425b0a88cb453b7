#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

/* Messages quote files, cut to a length, so they may hold half a character or a terminal's escape.
 */
static void make_printable(char *text) {
    while (*text) {
        const size_t length = tg_utf8_length(text);
        if (!length || ((uint8_t)*text < ' ' && *text != '\n' && *text != '\t')) {
            *text = '?';
        }
        text += length ? length : 1;
    }
}

void tg_error_set(throng_error *error, throng_status status, const char *format, ...) {
    if (!error) {
        return;
    }
    /* The arguments may point into the old message. */
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);
    memcpy(error->message, message, strlen(message) + 1);
    error->status = status;
    error->key[0] = '\0';
}

void tg_error_set_key(throng_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->key, sizeof error->key, format, arguments);
    va_end(arguments);
    make_printable(error->key);
}
