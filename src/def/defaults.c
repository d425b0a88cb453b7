/* What the header has inline, for languages that can call only what a library exports. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

/* clang-format off */
#define DEFAULTS(ROW) \
    ROW(zone) ROW(cost) ROW(one_way) ROW(link) ROW(layer) ROW(world) \
    ROW(global) ROW(variable) ROW(effect) ROW(sense) ROW(weapon) ROW(transition) \
    ROW(state) ROW(kind) ROW(formation) ROW(group) ROW(event) ROW(sim) \
    ROW(planner) ROW(options) ROW(order) ROW(cast)
/* clang-format on */

enum {
    MOST_BYTES = 4096 /* far more than any struct will have */
};

#define FILLER(name)                                                                               \
    static void fill_##name(void *def, size_t size) {                                              \
        const throng_##name##_def whole = throng_default_##name();                                 \
        memcpy(def, &whole, size);                                                                 \
    }
typedef throng_options throng_options_def;
DEFAULTS(FILLER)

typedef struct default_row {
    const char *name;
    size_t size;
    void (*fill)(void *def, size_t size);
} default_row;

#define TABLE_ROW(name) {#name, sizeof(throng_##name##_def), fill_##name},
static const default_row ROWS[] = {DEFAULTS(TABLE_ROW)};

static const default_row *find_row(const char *name) {
    for (size_t i = 0; name && i < TG_COUNT_OF(ROWS); i++) {
        if (strcmp(name, ROWS[i].name) == 0) {
            return &ROWS[i];
        }
    }
    return NULL;
}

static throng_status refuse_name(const char *name, throng_error *error) {
    tg_suggestion suggestion = {.name = name};
    for (size_t i = 0; i < TG_COUNT_OF(ROWS); i++) {
        tg_suggestion_offer(&suggestion, ROWS[i].name);
    }
    return TG_FAIL(error, THRONG_ERROR_INPUT,
                   "Throng " THRONG_VERSION " has no default '%.80s'; %s", name,
                   tg_suggestion_text(&suggestion));
}

throng_status throng_get_default(const char *name, void *def, size_t size, throng_error *error) {
    TG_REQUIRE(name);
    TG_REQUIRE(def);
    const default_row *row = find_row(name);
    if (!row) {
        return refuse_name(name, error);
    }
    const uint32_t stated = (uint32_t)size;
    if (size < 2 * sizeof stated || size > MOST_BYTES || size % sizeof stated) {
        return TG_FAIL(error, THRONG_ERROR_INPUT,
                       "no release's '%s' has a size of %zu bytes; this one's has %zu", name, size,
                       row->size);
    }
    memset(def, 0, size);
    row->fill(def, size < row->size ? size : row->size);
    memcpy(def, &stated, sizeof stated);
    return THRONG_OK;
}

size_t throng_get_default_size(const char *name) {
    const default_row *row = find_row(name);
    return row ? row->size : 0;
}

const char *throng_version(void) {
    return THRONG_VERSION;
}
