#include "app/sweep/markup.h"

#include "base/text.h"

void tg_markup_clipped(FILE *file, const char *text, size_t most) {
    static const char SPECIAL[] = "&<>\"'";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (size_t count = 0; *text && count < most; count++) {
        const size_t length = tg_utf8_length(text);
        const char *special = strchr(SPECIAL, *text);
        if (special) {
            (void)fputs(ENTITIES[special - SPECIAL], file);
        } else if (length == 0 || ((unsigned char)*text < ' ' && !strchr("\t\n", *text))) {
            (void)fputs("&#xFFFD;", file);
        } else {
            (void)fwrite(text, 1, length, file);
        }
        text += length ? length : 1;
    }
    (void)fputs(*text ? "&#x2026;" : "", file);
}

void tg_markup_element(FILE *file, const char *tag, const char *text) {
    (void)fprintf(file, "<%s>", tag);
    tg_markup_text(file, text);
    (void)fprintf(file, "</%s>", tag);
}
