#include "app/sweep/axis.h"

#include <math.h>

#include "app/cli/engine.h"
#include "base/text.h"
#include "throng_internal.h"

static const struct {
    const char *name, *wanted;
} ROLES[] = {
    [TG_AXIS_NPCS] = {"npcs", "whole numbers from 0 to 16777216"},
    [TG_AXIS_MAP_SIZE] = {"map_size", "sizes such as 256 or 320x180, with sides from 1 to 8192"},
    [TG_AXIS_BACKEND] = {"backend", "gl or cpu"},
    [TG_AXIS_THREADS] = {"threads", "whole numbers from 1 to 256"},
};

/* Gives where the number ends, or NULL. */
static const char *scan_whole(const char *text, uint32_t low, uint32_t high, uint32_t *whole) {
    double value = 0;
    const char *end = tg_scan_number(text, &value);
    if (!end || value < low || value > high || value != floor(value)) {
        return NULL;
    }
    *whole = (uint32_t)value;
    return end;
}

bool tg_read_npcs(const char *text, uint32_t *count) {
    const char *end = scan_whole(text, 0, TG_MAX_NPCS, count);
    return end && !*end;
}

bool tg_read_threads(const char *text, uint32_t *threads) {
    const char *end = scan_whole(text, 1, 256, threads);
    return end && !*end;
}

bool tg_read_map_size(const char *text, uint32_t sides[3]) {
    sides[0] = sides[1] = sides[2] = 0;
    for (int axis = 0; axis < 3; axis++) {
        const char *end = scan_whole(text, 1, TG_MAX_WORLD_SIDE, &sides[axis]);
        if (!end || tg_lower(*end) != 'x') {
            return end && !*end;
        }
        text = end + 1;
    }
    return false;
}

bool tg_read_backend(const char *text, int *backend) {
    for (int i = 0; tg_backend_names[i]; i++) {
        if (strcmp(text, tg_backend_names[i]) == 0) {
            *backend = i;
            return true;
        }
    }
    return false;
}

static bool suits(tg_axis_role role, const char *value) {
    uint32_t numbers[3];
    int backend = 0;
    switch (role) {
    case TG_AXIS_NPCS:
        return tg_read_npcs(value, numbers);
    case TG_AXIS_MAP_SIZE:
        return tg_read_map_size(value, numbers);
    case TG_AXIS_BACKEND:
        return tg_read_backend(value, &backend);
    case TG_AXIS_THREADS:
        return tg_read_threads(value, numbers);
    default:
        return true;
    }
}

/* Gives the closing quote, or NULL. */
static const char *end_of_quoted(const char *text) {
    const char quote = *text;
    for (text++; *text; text++) {
        const bool escapes = quote == '"' ? *text == '\\' : *text == quote && text[1] == quote;
        if (escapes && text[1]) {
            text++;
        } else if (*text == quote) {
            return text;
        }
    }
    return NULL;
}

/* NULL if a bracket or a quote is unmatched. As in YAML, a quote inside a word opens nothing. */
static const char *end_of_value(const char *text) {
    int depth = 0;
    for (char last = ','; *text && (depth > 0 || *text != ','); text++) {
        if ((*text == '"' || *text == '\'') && strchr(",[{:", last)) {
            text = end_of_quoted(text);
        }
        if (!text) {
            return NULL;
        }
        depth += (strchr("[{(", *text) != NULL) - (strchr("]})", *text) != NULL);
        if (!tg_is_space(*text)) {
            last = *text;
        }
    }
    return depth == 0 ? text : NULL;
}

static throng_status check_value(const tg_axis *axis, const char *value, throng_error *error) {
    if (!*value) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: one of the values of %s is empty; give them as A,B,C", axis->name);
    }
    if (axis->count && value[0] == '0' && strlen(value) == 3 && strspn(value, "0123456789") == 3) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "throng: commas part the values of %s, so write %s%s with none", axis->name,
                       axis->values[axis->count - 1], value);
    }
    if (!suits(axis->role, value)) {
        return TG_FAIL(error, THRONG_ERROR_INPUT, "throng: %s takes %s, not '%s'", axis->name,
                       ROLES[axis->role].wanted, value);
    }
    for (size_t i = 0; i < axis->count; i++) {
        if (strcmp(axis->values[i], value) == 0) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "throng: %s has the value %s twice; give it once, and use --repeat",
                           axis->name, value);
        }
    }
    return THRONG_OK;
}

static tg_axis_role role_of(const char *name) {
    tg_axis_role role = TG_AXIS_NPCS;
    while (role < TG_AXIS_KEY && strcmp(ROLES[role].name, name) != 0) {
        role++;
    }
    return role;
}

throng_status tg_axis_parse(tg_axis *axis, const char *name, const char *list, tg_arena *arena,
                            throng_error *error) {
    *axis = (tg_axis){role_of(name), name,
                      .values = tg_arena_allocate(arena, strlen(list) + 1, sizeof(char *))};
    for (const char *at = list, *end = list; at == list || *end; at = end + 1) {
        at = tg_skip_spaces(at);
        end = end_of_value(at);
        if (!end) {
            return TG_FAIL(error, THRONG_ERROR_INPUT,
                           "throng: a bracket or quote is unmatched in the values of %s: %s", name,
                           at);
        }
        size_t length = (size_t)(end - at);
        while (length && tg_is_space(at[length - 1])) {
            length--;
        }
        const char *value = tg_arena_text(arena, at, length);
        if (!value || !axis->values) {
            return TG_FAIL_MEMORY(error, "the sweep");
        }
        TG_TRY(check_value(axis, value, error));
        axis->values[axis->count++] = value;
    }
    return THRONG_OK;
}

bool tg_axis_is_numeric(const tg_axis *axis) {
    double value = 0;
    for (size_t i = 0; i < axis->count; i++) {
        if (!tg_parse_number(axis->values[i], &value)) {
            return false;
        }
    }
    return axis->role != TG_AXIS_SCENARIO;
}
