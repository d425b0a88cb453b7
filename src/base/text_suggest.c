#include "base/text.h"

#include <stdio.h>

enum {
    LONGEST_COMPARED = 64
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t change = above[j - 1] + (tg_lower(a[i - 1]) != tg_lower(b[j - 1]));
            row[j] = smaller(change, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

static void add_to_list(tg_suggestion *suggestion, const char *known) {
    static const char more[] = ", ...";
    const size_t used = strlen(suggestion->known);
    const size_t room = sizeof suggestion->known - used;
    if (used >= strlen(more) && strcmp(suggestion->known + used - strlen(more), more) == 0) {
        return;
    }
    if (strlen(known) + 2 + sizeof more <= room) {
        (void)snprintf(suggestion->known + used, room, "%s%s", used ? ", " : "", known);
    } else {
        (void)snprintf(suggestion->known + used, room, "%s", more);
    }
}

void tg_suggestion_offer(tg_suggestion *suggestion, const char *known) {
    if (!known) {
        return;
    }
    suggestion->count++;
    add_to_list(suggestion, known);
    const char *name = suggestion->name ? suggestion->name : "";
    const size_t length = strlen(name);
    const size_t known_length = strlen(known);
    if (length > LONGEST_COMPARED || known_length > LONGEST_COMPARED) {
        return;
    }
    const size_t distance = edit_distance(name, length, known, known_length);
    const bool is_part = smaller(length, known_length) >= 3 &&
                         (strstr(known, name) != NULL || strstr(name, known) != NULL);
    const bool is_near = distance <= (length + 1) / 3 || is_part;
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}

const char *tg_suggestion_text(tg_suggestion *suggestion) {
    if (!suggestion->count) {
        return "none is defined";
    }
    if (suggestion->best) {
        (void)snprintf(suggestion->text, sizeof suggestion->text, "did you mean '%s'?",
                       suggestion->best);
    } else {
        (void)snprintf(suggestion->text, sizeof suggestion->text, "expected %s%s",
                       suggestion->count > 1 ? "one of: " : "", suggestion->known);
    }
    return suggestion->text;
}
