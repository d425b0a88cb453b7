#include "fsm/condition.h"

#include <stdio.h>

enum {
    MAX_WORD = 256,
    MAX_LAYER_VALUE = 255
};

/* Opposites differ in the lowest bit. */
typedef enum comparison {
    AT_MOST,
    MORE,
    LESS,
    AT_LEAST,
    EQUAL,
    UNEQUAL,
    COMPARISON_COUNT
} comparison;

static const char *const signs[] = {"<=", ">", "<", ">=", "==", "!="};

#define DESCRIBE_SOURCE(name, word, flags, value)                                                  \
    {((flags)&CONDITION_OF_LAYER) != 0 ? #word "." : #word, flags},
static const struct {
    const char *subject; /* what a condition starts with */
    int32_t flags;
} sources[] = {CONDITIONS(DESCRIBE_SOURCE)};

int32_t tg_source_flags(tg_source source) {
    return source == TG_SOURCE_VALUES ? 0 : sources[source].flags;
}

typedef struct parser {
    tg_compiler *c;
    const char *text, *at;
    tg_test *test;
    char name[MAX_WORD]; /* of the layer, zone or signal */
    throng_error *error;
} parser;

#define REFUSE(p, ...) TG_FAIL((p)->error, THRONG_ERROR_INPUT, __VA_ARGS__)

static bool is(const parser *p, int32_t flags) {
    return (sources[p->test->condition.source].flags & flags) != 0;
}

/* Steps over a word, unless it is only the start of a longer one. */
static bool accept(parser *p, const char *word) {
    const size_t length = strlen(word);
    if (strncmp(p->at, word, length) != 0) {
        return false;
    }
    const char next = p->at[length];
    if (word[length - 1] != '.' && !tg_is_space(next) && !strchr("<>=!,(", next)) {
        return false;
    }
    p->at = tg_skip_spaces(p->at + length);
    return true;
}

/* A name runs up to any of `stops`, or is in quotes. */
static throng_status read_name(parser *p, const char *stops) {
    const char *start = p->at;
    const char *close = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : NULL;
    size_t length = close ? (size_t)(close - ++start) : strcspn(start, stops);
    p->at = tg_skip_spaces(close ? close + 1 : start + length);
    while (!close && length > 0 && tg_is_space(start[length - 1])) {
        length--;
    }
    if (length >= sizeof p->name) {
        return REFUSE(p, "a name in this condition is too long; the most is %d bytes",
                      MAX_WORD - 1);
    }
    memcpy(p->name, start, length);
    p->name[length] = '\0';
    return THRONG_OK;
}

static throng_status find_in_world(parser *p, bool is_zone) {
    const throng_world_def *world = p->c->def->world;
    tg_suggestion suggestion = {.name = p->name};
    const uint32_t count = is_zone ? world->zone_count : world->layer_count;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = is_zone ? world->zones[i].name : world->layers[i].name;
        if (strcmp(name, p->name) == 0) {
            p->test->condition.argument = i;
            return THRONG_OK;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        tg_suggestion_offer(&suggestion, is_zone ? world->zones[i].name : world->layers[i].name);
    }
    return REFUSE(p, "unknown %s '%s'; %s", is_zone ? "zone" : "layer", p->name,
                  tg_suggestion_text(&suggestion));
}

/* Puts the condition in words: its subject and name, then a sign and a number if it has them. */
static throng_status describe(parser *p, const char *sign, const char *number) {
    const tg_source source = p->test->condition.source;
    const bool spaced = is(p, CONDITION_OF_ZONE | CONDITION_OF_SIGNAL);
    char words[2 * MAX_WORD];
    (void)snprintf(words, sizeof words, "%s%s%s%s%s%s%s", sources[source].subject,
                   spaced ? " " : "", p->name, *sign ? " " : "", sign, *number ? " " : "", number);
    p->test->words = tg_arena_text(&p->c->fsm->arena, words, strlen(words));
    return p->test->words ? THRONG_OK : TG_FAIL_MEMORY(p->error, "the state machines");
}

static bool read_sign(parser *p, comparison *sign) {
    size_t longest = 0;
    for (int i = 0; i < COMPARISON_COUNT; i++) {
        const size_t length = strlen(signs[i]);
        if (length > longest && strncmp(p->at, signs[i], length) == 0) {
            longest = length;
            *sign = (comparison)i;
        }
    }
    p->at = tg_skip_spaces(p->at + longest);
    return longest > 0;
}

/* The greatest stored values that are less than, and at most, a number. */
typedef struct edges {
    int64_t less, at_most;
} edges;

static edges find_edges(const parser *p, double number) {
    double scale = is(p, CONDITION_THOUSANDTHS) ? TG_HEALTH_ONE : 1;
    scale = is(p, CONDITION_TICKS) ? p->c->def->tick_rate : scale;
    scale = is(p, CONDITION_LENGTH) ? TG_ONE : scale;
    if (number < 0) {
        return (edges){-1, -1};
    }
    if (number * scale > INT32_MAX - 1) {
        /* With no enemy the distance is infinite, and so more than any number. */
        const int64_t most = INT32_MAX - is(p, CONDITION_LENGTH);
        return (edges){most, most};
    }
    /* Dividing back, unlike multiplying, gives the very double that the decimal would: 0.07 seconds
     * are 7 ticks of 100. A length is rounded as every other length is. */
    const int64_t nearest = tg_round(number * scale);
    const double stored = is(p, CONDITION_LENGTH) ? number : (double)nearest / scale;
    return (edges){nearest - (stored >= number), nearest - (stored > number)};
}

/* Reads the rest of a test that compares a stored integer with a number, if that is what it is. */
static bool read_range(parser *p, comparison *sign, double *number) {
    if (is(p, CONDITION_OF_LAYER) &&
        (read_name(p, "<>=!,") != THRONG_OK || find_in_world(p, false) != THRONG_OK ||
         tg_living_plane(p->c->def->world, p->test->condition.argument) >= 0)) {
        return false;
    }
    const char *end = read_sign(p, sign) ? tg_scan_number(p->at, number) : NULL;
    if (!end || (end[0] == ',' && tg_is_digit(end[1]))) {
        return false;
    }
    p->at = tg_skip_spaces(end);
    return !*p->at || *p->at == ',';
}

/* The decision itself tests a range. Any other comparison takes a pass of its own. */
static throng_status set_range(parser *p, comparison sign, double number) {
    tg_condition *condition = &p->test->condition;
    const int32_t most = is(p, CONDITION_OF_LAYER) ? MAX_LAYER_VALUE : INT32_MAX;
    const edges edge = find_edges(p, number);

    /* A test and its opposite must come to one range, so that is the one that starts at 0, or else
     * the one that does not reach the greatest value. */
    comparison kept = (comparison)(sign & ~1U);
    int64_t low = kept == EQUAL ? edge.less + 1 : 0;
    int64_t high = kept == LESS ? edge.less : edge.at_most;
    if (low > most) {
        low = 1;
        high = 0;
    } else if (high >= most) {
        high = low - 1;
        low = 0;
        kept = (comparison)(kept ^ 1U);
    }
    condition->low = (int32_t)low;
    condition->high = (int32_t)high;
    p->test->negated ^= kept != sign;
    return describe(p, signs[kept], tg_number(number).text);
}

static double power(double base, uint32_t exponent) {
    double result = 1;
    for (; exponent; exponent >>= 1) {
        result *= exponent & 1 ? base : 1;
        base *= base;
    }
    return result;
}

/* How many of the 2^31 draws must fire in a tick, for one to fire within a second with the given
 * probability. It bisects, as pow() differs between C libraries. */
static int64_t firing_draws(double probability, uint32_t tick_rate) {
    const int64_t draws = (int64_t)INT32_MAX + 1;
    if (probability == 0 || probability == 1) {
        return (int64_t)probability * draws;
    }
    int64_t too_few = 0;
    int64_t enough = draws - 1;
    while (enough - too_few > 1) {
        const int64_t middle = (too_few + enough) / 2;
        if (power(1 - (double)middle / (double)draws, tick_rate) <= 1 - probability) {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    return enough;
}

static throng_status read_value(parser *p, const tg_term **term) {
    tg_cursor cursor = {p->text, p->at};
    TG_TRY(tg_value_read(p->c, &cursor, term));
    p->at = cursor.at;
    return THRONG_OK;
}

throng_status tg_test_compare(tg_compiler *c, tg_comparison wanted, tg_test *test) {
    uint32_t index = wanted.drawn ? (uint32_t)c->comparisons.count : 0;
    while (index < c->comparisons.count &&
           strcmp(c->comparisons.items[index].words, wanted.words) != 0) {
        index++;
    }
    test->condition = (tg_condition){TG_SOURCE_VALUES, index, 1, 1};
    test->words = wanted.words = tg_arena_text(&c->fsm->arena, wanted.words, strlen(wanted.words));
    return test->words && (index < c->comparisons.count || TG_PUSH(c->comparisons, wanted))
               ? THRONG_OK
               : TG_FAIL_COMPILING(c);
}

/* The text from `start` up to the cursor, in the compiler's scratch. */
static char *text_since(const parser *p, const char *start) {
    size_t length = (size_t)(p->at - start);
    while (length > 0 && tg_is_space(start[length - 1])) {
        length--;
    }
    return tg_arena_text(&p->c->scratch, start, length);
}

static throng_status compare(parser *p, const char *start, const tg_term *term, const char *words,
                             bool drawn) {
    TG_TRY(tg_value_check_length(p->c, (tg_cursor){p->text, start}, term));
    return words ? tg_test_compare(p->c, (tg_comparison){term, words, drawn}, p->test)
                 : TG_FAIL_COMPILING(p->c);
}

static throng_status compare_values(parser *p) {
    static const int32_t operations[] = {
        [AT_MOST] = OP_AT_MOST, [LESS] = OP_LESS, [EQUAL] = OP_EQUAL};
    const char *start = p->at;
    const int32_t draws = p->c->draws;
    const tg_term *sides[2];
    TG_TRY(read_value(p, &sides[0]));
    const char *left = text_since(p, start);
    comparison sign = EQUAL;
    if (!read_sign(p, &sign)) {
        return TG_REFUSE_AT(p->c, ((tg_cursor){p->text, p->at}),
                            "expected one of < <= > >= == != and a value after '%.100s'",
                            left ? left : "");
    }
    const char *middle = p->at;
    TG_TRY(read_value(p, &sides[1]));
    const char *right = text_since(p, middle);
    const comparison kept = (comparison)(sign & ~1U);
    const size_t size = (size_t)(p->at - start) + sizeof " <= ";
    char *words = left && right ? tg_arena_allocate(&p->c->scratch, size, 1) : NULL;
    if (words) {
        (void)snprintf(words, size, "%s %s %s", left, signs[kept], right);
    }
    p->test->negated ^= kept != sign;
    return compare(p, start, tg_term_join(p->c, operations[kept], sides[0], sides[1]), words,
                   p->c->draws != draws);
}

static throng_status read_chance(parser *p, const char *start) {
    const tg_term *term;
    TG_TRY(read_value(p, &term));
    if (!tg_term_is_constant(term)) {
        const tg_term *luck = tg_term_leaf(p->c, FROM_LUCK, p->c->draws++, 0);
        return compare(p, start, tg_term_join(p->c, OP_BELOW, luck, term), text_since(p, start),
                       true);
    }
    const double probability = term->number;
    if (probability < 0 || probability > 1) {
        return REFUSE(p, "chance is %s; it must be from 0 to 1", tg_number(probability).text);
    }
    const int32_t high = (int32_t)(firing_draws(probability, p->c->def->tick_rate) - 1);
    p->test->condition.high = high == INT32_MAX ? -1 : high;
    p->test->negated ^= high == INT32_MAX;
    return describe(p, "", tg_number(probability).text);
}

static throng_status read_fact(parser *p) {
    tg_condition *condition = &p->test->condition;
    condition->low = condition->high = 1;
    if (is(p, CONDITION_OF_ZONE | CONDITION_OF_SIGNAL)) {
        TG_TRY(read_name(p, ","));
        if (!p->name[0]) {
            return REFUSE(p, "expected a name after '%s'", sources[condition->source].subject);
        }
        TG_TRY(is(p, CONDITION_OF_ZONE)
                   ? find_in_world(p, true)
                   : tg_fsm_add_signal(p->c->fsm, p->name, &condition->argument, p->error));
    }
    return describe(p, "", "");
}

static throng_status refuse_subject(parser *p) {
    TG_TRY(read_name(p, " \t\n<>=!,"));
    tg_suggestion suggestion = {.name = p->name};
    for (size_t i = 0; i < TG_SOURCE_COUNT; i++) {
        if (!(sources[i].flags & CONDITION_COMPARED)) {
            tg_suggestion_offer(&suggestion, sources[i].subject);
        }
    }
    tg_suggestion_offer(&suggestion, "always");
    tg_operands_offer(&suggestion);
    return p->name[0]
               ? REFUSE(p, "unknown condition '%s'; %s", p->name, tg_suggestion_text(&suggestion))
               : REFUSE(p, "a condition is missing; expected one such as 'health <= 0', "
                           "'arrived' or 'always'");
}

/* A name that lacks its "var." or the like counts, so that it gets the better message. */
static bool starts_value(parser *p) {
    const size_t length = tg_word_length(p->at);
    (void)snprintf(p->name, sizeof p->name, "%.*s", (int)length, p->at);
    return (*p->at && strchr("0123456789.+-(", *p->at)) || p->at[length] == '.' ||
           tg_operand_starts(p->at) || tg_program_find_variable(p->c->program, p->name) >= 0 ||
           tg_def_find_global(p->c->def, p->name) >= 0;
}

static throng_status read_test(parser *p) {
    while (accept(p, "not")) {
        p->test->negated ^= true;
    }
    const char *start = p->at;
    if (accept(p, "always")) {
        p->test->condition.high = -1;
        p->test->negated ^= true;
        return THRONG_OK;
    }
    size_t source = 0;
    while (source < TG_SOURCE_COUNT && !accept(p, sources[source].subject)) {
        source++;
    }
    if (source < TG_SOURCE_COUNT) {
        comparison sign = EQUAL;
        double number = 0;
        p->test->condition.source = (tg_source)source;
        p->c->program->features |= is(p, CONDITION_OF_ORDERS) ? FEATURE_ORDERS : 0;
        if (!is(p, CONDITION_COMPARED)) {
            return is(p, CONDITION_DRAWN) ? read_chance(p, start) : read_fact(p);
        }
        if (read_range(p, &sign, &number)) {
            return set_range(p, sign, number);
        }
    }
    p->at = start;
    return starts_value(p) ? compare_values(p) : refuse_subject(p);
}

throng_status tg_test_parse(tg_compiler *c, tg_cursor *cursor, tg_test *test) {
    parser p = {c, cursor->text, tg_skip_spaces(cursor->at), test, .error = c->error};
    *test = (tg_test){0};
    TG_TRY(read_test(&p));
    if (*p.at && *p.at != ',') {
        return REFUSE(&p,
                      "unexpected '%.40s' after a condition; list those that must all hold, as in "
                      "[health < 2, arrived], and give alternatives a transition each",
                      p.at);
    }
    cursor->at = *p.at ? p.at + 1 : NULL;
    return THRONG_OK;
}
