/* The names that a value may use. */
#include <stdio.h>

#include "fsm/compiler.h"

/* What follows a word that ends in a dot. */
typedef enum name_family {
    NO_FAMILY,
    VARIABLES,
    ALL_VARIABLES, /* of any kind */
    GLOBALS,
    LAYERS,
    SENSES
} name_family;

typedef enum unit {
    ONES,
    THOUSANDTHS,
    TICKS,
    LENGTHS
} unit;

typedef struct operand {
    const char *word; /* with ".NAME" if it has a family */
    int32_t source, argument;
    unit unit;
    name_family family;
    int32_t tests; /* what it needs of the sense pass */
} operand;

enum {
    COUNTS = CONDITION_SEES_ENEMIES | CONDITION_COUNTS_ENEMIES
};

static const operand operands[] = {
    {"var.NAME", FROM_COLUMN, .family = VARIABLES},
    {"global.NAME", FROM_GLOBAL, .family = GLOBALS},
    {"layer.NAME", FROM_IMAGE, .family = LAYERS},
    {"count.NAME", FROM_COUNT, .family = SENSES, .tests = COUNTS},
    {"distance.NAME", FROM_DISTANCE, .unit = LENGTHS, SENSES, CONDITION_SEES_ENEMIES},
    {"health", FROM_HEALTH, .unit = THOUSANDTHS},
    {"time", FROM_TIME, .unit = TICKS},
    {"time_in_state", FROM_TIME_IN_STATE, .unit = TICKS},
    {"enemy_distance", FROM_DISTANCE, .unit = LENGTHS, .tests = CONDITION_SEES_ENEMIES},
    {"enemies", FROM_COUNT, .tests = COUNTS},
    {"allies", FROM_ALLIES, .tests = CONDITION_COUNTS_ALLIES},
    {"x", FROM_POSITION, 0, .unit = LENGTHS},
    {"y", FROM_POSITION, 1, .unit = LENGTHS},
    {"z", FROM_POSITION, 2, .unit = LENGTHS},
    {"other.health", FROM_OTHER_HEALTH, .unit = THOUSANDTHS},
    {"other.var.NAME", FROM_OTHER_VARIABLE, .family = ALL_VARIABLES}};

size_t tg_word_length(const char *text) {
    size_t length = 0;
    for (int c; (c = tg_lower((unsigned char)text[length])) != 0; length++) {
        const bool ends = !(c >= 'a' && c <= 'z') && !tg_is_digit(c) && c != '_' && c < 0x80;
        if (ends || tg_is_no_break_space(text + length)) {
            break;
        }
    }
    return length;
}

/* The length of a name, if the text starts with the whole of it; or else 0. */
static size_t match(const char *text, const char *name) {
    const size_t length = strlen(name);
    return !strncmp(text, name, length) && !tg_word_length(text + length) ? length : 0;
}

static size_t prefix_length(const operand *row) {
    return strlen(row->word) - (row->family ? strlen("NAME") : 0);
}

static const operand *find_operand(const char *text) {
    for (const operand *row = operands; row < operands + TG_COUNT_OF(operands); row++) {
        if (row->family ? !strncmp(text, row->word, prefix_length(row))
                        : match(text, row->word) > 0) {
            return row;
        }
    }
    return NULL;
}

bool tg_operand_starts(const char *text) {
    bool found = find_operand(text) != NULL;
    for (size_t i = 0; tg_function_name(i); i++) {
        found |= match(text, tg_function_name(i)) > 0;
    }
    return found;
}

void tg_operands_offer(tg_suggestion *suggestion) {
    for (size_t i = 0; i < TG_COUNT_OF(operands); i++) {
        tg_suggestion_offer(suggestion, operands[i].word);
    }
    for (size_t i = 0; tg_function_name(i); i++) {
        tg_suggestion_offer(suggestion, tg_function_name(i));
    }
}

/* NULL past the last. */
static const char *name_in(const tg_compiler *c, name_family among, uint32_t i) {
    const throng_sim_def *def = c->def;
    switch (among) {
    case VARIABLES:
        return i < c->kind->variable_count ? c->kind->variables[i].name : NULL;
    case ALL_VARIABLES:
        return i < c->program->variable_count ? c->program->variables[i] : NULL;
    case GLOBALS:
        return i < def->global_count ? def->globals[i].name : NULL;
    case LAYERS:
        return i < def->world->layer_count ? def->world->layers[i].name : NULL;
    default:
        return i < c->kind->sense_count ? c->kind->senses[i].name : NULL;
    }
}

/* Names may hold signs and spaces, so the longest that is defined wins. One may be in quotes. */
static throng_status read_member(const tg_compiler *c, name_family among, tg_cursor *cursor,
                                 int32_t *index) {
    static const char *const nouns[] = {"", "variable", "variable", "global", "layer", "sense"};
    const bool quoted = *cursor->at == '"' || *cursor->at == '\'';
    const char *start = cursor->at + quoted;
    size_t longest = 0;
    for (uint32_t i = 0; name_in(c, among, i); i++) {
        const size_t length = match(start, name_in(c, among, i));
        if (length > longest && (!quoted || start[length] == *cursor->at)) {
            longest = length;
            *index = (int32_t)i;
        }
    }
    if (longest) {
        cursor->at = start + longest + quoted;
        return THRONG_OK;
    }
    char typed[TG_MAX_NAME + 1];
    (void)snprintf(typed, sizeof typed, "%.*s",
                   (int)(quoted ? strcspn(start, "\"'") : tg_word_length(start)), start);
    tg_suggestion suggestion = {.name = typed};
    for (uint32_t i = 0; name_in(c, among, i); i++) {
        tg_suggestion_offer(&suggestion, name_in(c, among, i));
    }
    return among == VARIABLES || among == SENSES
               ? TG_REFUSE_AT(c, *cursor, "kind '%s' has no %s '%s'; %s", c->kind->name,
                              nouns[among], typed, tg_suggestion_text(&suggestion))
               : TG_REFUSE_AT(c, *cursor, "unknown %s '%s'; %s", nouns[among], typed,
                              tg_suggestion_text(&suggestion));
}

/* The likeliest slip is a name with no "var." or the like before it. */
static throng_status refuse_name(const tg_compiler *c, tg_cursor cursor) {
    char typed[TG_MAX_NAME + 1];
    size_t length = tg_word_length(cursor.at);
    (void)snprintf(typed, sizeof typed, "%.*s", (int)length, cursor.at);
    for (const operand *row = operands; row->family; row++) {
        for (uint32_t i = 0; name_in(c, row->family, i); i++) {
            if (!strcmp(typed, name_in(c, row->family, i))) {
                return TG_REFUSE_AT(c, cursor, "unknown name '%s'; did you mean '%.*s%s'?", typed,
                                    (int)prefix_length(row), row->word, typed);
            }
        }
    }
    const bool dotted = cursor.at[length] == '.';
    char pattern[TG_MAX_NAME + 1];
    (void)snprintf(pattern, sizeof pattern, "%.*s%s", (int)length, cursor.at,
                   dotted ? ".NAME" : "");
    tg_suggestion suggestion = {.name = pattern};
    tg_operands_offer(&suggestion);
    length += dotted ? 1 + tg_word_length(cursor.at + length + 1) : 0;
    return TG_REFUSE_AT(c, cursor, "expected a number or a name, but '%.*s' is unknown; %s",
                        (int)(length < TG_MAX_NAME ? length : TG_MAX_NAME), cursor.at,
                        tg_suggestion_text(&suggestion));
}

static throng_status check_setting(const tg_compiler *c, const operand *row, tg_cursor cursor) {
    const bool of_other = row->source == FROM_OTHER_HEALTH || row->source == FROM_OTHER_VARIABLE;
    if (of_other && c->setting != TG_IN_WEAPON) {
        return TG_REFUSE_AT(c, cursor, "only a weapon has an `other`%s",
                            c->setting == TG_IN_FILTER
                                ? "; a sense's `when` tests the other already, so leave it out"
                                : ": the one who is hit");
    }
    if (row->tests && (c->setting == TG_IN_START || c->setting == TG_IN_FILTER)) {
        return TG_REFUSE_AT(c, cursor, "%s cannot use '%s', since nothing has been sensed yet",
                            c->setting == TG_IN_START ? "a starting value" : "a sense", row->word);
    }
    return THRONG_OK;
}

/* A starting value that names an earlier variable works that one's out again, with its draws. */
static throng_status own_variable(tg_compiler *c, tg_cursor cursor, int32_t column,
                                  const tg_term **term) {
    const char *name = c->kind->variables[column].name;
    c->program->variable_used[tg_program_find_variable(c->program, name)] = true;
    *term = c->setting == TG_IN_START ? c->starts[tg_kind_index(c, c->kind)][column]
                                      : tg_term_leaf(c, FROM_COLUMN, column, 0);
    return *term ? THRONG_OK
                 : TG_REFUSE_AT(c, cursor,
                                "'%s' has not started yet; a starting value may use only "
                                "the variables before its own",
                                name);
}

throng_status tg_operand_read(tg_compiler *c, tg_cursor *cursor, const tg_term **term) {
    const tg_cursor start = *cursor;
    const operand *row = find_operand(start.at);
    if (!row) {
        return refuse_name(c, start);
    }
    TG_TRY(check_setting(c, row, start));
    operand found = *row;
    if (found.family == VARIABLES && c->setting == TG_IN_FILTER) {
        found.family = ALL_VARIABLES;
        found.source = FROM_VARIABLE;
    }
    cursor->at += prefix_length(row);
    TG_TRY(found.family ? read_member(c, found.family, cursor, &found.argument) : THRONG_OK);
    if (found.family == VARIABLES) {
        return own_variable(c, start, found.argument, term);
    }
    if (found.family == ALL_VARIABLES || found.family == GLOBALS) {
        (found.family == GLOBALS ? c->program->global_used
                                 : c->program->variable_used)[found.argument] = true;
    } else if (found.family == LAYERS) {
        const int32_t plane = tg_living_plane(c->def->world, (uint32_t)found.argument);
        found.source = plane < 0 ? FROM_IMAGE : FROM_LAYER;
        found.argument = plane < 0 ? found.argument : plane;
    } else if (found.family == SENSES) {
        c->needs.sensing |= (1 | (found.source == FROM_COUNT) << MOST_SENSES) << found.argument++;
    } else {
        c->needs.tests |= found.tests;
    }
    const double in_one[] = {1, TG_HEALTH_ONE, c->def->tick_rate, TG_ONE};
    *term = tg_term_leaf(c, found.source, found.argument, 1 / in_one[found.unit]);
    return THRONG_OK;
}
