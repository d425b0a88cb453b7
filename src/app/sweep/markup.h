/* Text inside HTML and SVG. */
#ifndef TG_APP_SWEEP_MARKUP_H
#define TG_APP_SWEEP_MARKUP_H

#include <stdint.h>
#include <stdio.h>

/* Escapes the text, and replaces what is not a character. Past `most` characters it ends with an
 * ellipsis. */
void tg_markup_clipped(FILE *file, const char *text, size_t most);

static inline void tg_markup_text(FILE *file, const char *text) {
    tg_markup_clipped(file, text, SIZE_MAX);
}

/* A whole element, with no attributes. */
void tg_markup_element(FILE *file, const char *tag, const char *text);

#endif
