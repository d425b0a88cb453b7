#include "support/summary.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/test.h"

static const char *past_string(const char *at) {
    for (at++; *at && *at != '"'; at++) {
        at += *at == '\\' && at[1];
    }
    return at + (*at != 0);
}

/* The value of a key of the object that starts at `at`, or NULL. */
static const char *find_key(const char *at, const char *key, size_t length) {
    int depth = 0;
    while (*at) {
        const char *next = *at == '"' ? past_string(at) : at + 1;
        if (depth == 1 && *at == '"' && *next == ':' && (size_t)(next - at) == length + 2 &&
            strncmp(at + 1, key, length) == 0) {
            return next + 2;
        }
        depth += (*at == '{') - (*at == '}');
        if (depth == 0) {
            break;
        }
        at = next;
    }
    return NULL;
}

summary_value summary_text(const char *json, const char *path) {
    summary_value value = {""};
    const char *at = json;
    for (const char *key = path; at && *key; key += *key == '.') {
        const size_t length = strcspn(key, ".");
        at = find_key(at, key, length);
        key += length;
    }
    if (!at) {
        fail_msg("expected the key %s in:\n%s", path, json);
        return value;
    }
    const bool quoted = *at == '"';
    const size_t length = quoted ? (size_t)(past_string(at) - at) - 2 : strcspn(at, ",}");
    (void)snprintf(value.text, sizeof value.text, "%.*s", (int)length, at + quoted);
    return value;
}

double summary_number(const char *json, const char *path) {
    const summary_value value = summary_text(json, path);
    char *end = NULL;
    const double number = strtod(value.text, &end);
    assert_true(end != value.text && *end == 0);
    return number;
}

void assert_summary(const char *json, const char *path, const char *expected) {
    if (strcmp(summary_text(json, path).text, expected) != 0) {
        fail_msg("expected %s to be %s in:\n%s", path, expected, json);
    }
}

void assert_same_hash(const char *json, const char *other) {
    const summary_value hash = summary_text(other, "hash");
    assert_int_equal(strlen(hash.text), 16);
    assert_summary(json, "hash", hash.text);
}

void check_close(double value, double expected, double slack, const char *name) {
    if (!(fabs(value - expected) <= slack)) {
        fail_msg("%s is %g, which is not within %g of %g", name, value, slack, expected);
    }
}
