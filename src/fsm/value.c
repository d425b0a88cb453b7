/* Reading a value: numbers and names, joined by signs, brackets and functions. */
#include "fsm/compiler.h"

enum {
    MOST_NESTING = 32
};

typedef struct reader {
    tg_compiler *c;
    tg_cursor cursor;
    int32_t nesting;
} reader;

#define REFUSE(r, ...) TG_REFUSE_AT((r)->c, (r)->cursor, __VA_ARGS__)

throng_status tg_fault_at(const tg_compiler *c, tg_cursor cursor, throng_status status) {
    if (status == THRONG_ERROR_INPUT) {
        c->fsm->fault = (tg_fault){TG_FAULT_IN_VALUE, (size_t)(cursor.at - cursor.text)};
    }
    return status;
}

static bool accept(reader *r, char sign) {
    const bool found = *r->cursor.at == sign;
    r->cursor.at = tg_skip_spaces(r->cursor.at + found);
    return found;
}

static throng_status read_sum(reader *r, const tg_term **term);

static throng_status close_bracket(reader *r, tg_cursor opened) {
    if (accept(r, ')')) {
        return THRONG_OK;
    }
    return *r->cursor.at
               ? REFUSE(r, "expected a sign or ')', but found '%.40s'", r->cursor.at)
               : TG_REFUSE_AT(r->c, opened, "the bracket of '%.40s' is never closed", opened.at);
}

/* random(a, b) is a + (b - a) u, and normal(a, b) is a + b n. */
static const tg_term *drawn(tg_compiler *c, int32_t source, const tg_term *a, const tg_term *b) {
    const tg_term *width = source == FROM_UNIFORM ? tg_term_join(c, OP_SUBTRACT, b, a) : b;
    const tg_term *draw = tg_term_leaf(c, source, c->draws++, 0);
    return tg_term_join(c, OP_ADD, a, tg_term_join(c, OP_MULTIPLY, width, draw));
}

typedef struct function {
    const char *name, *usage;
    int32_t least, most; /* arguments */
    int32_t operation, source;
} function;

static const function functions[] = {{"min", "min(a, b)", 2, MOST_OPERANDS, OP_MIN, 0},
                                     {"max", "max(a, b)", 2, MOST_OPERANDS, OP_MAX, 0},
                                     {"abs", "abs(a)", 1, 1, OP_ABS, 0},
                                     {"random", "random(low, high)", 2, 2, 0, FROM_UNIFORM},
                                     {"normal", "normal(mean, deviation)", 2, 2, 0, FROM_NORMAL}};

const char *tg_function_name(size_t index) {
    return index < TG_COUNT_OF(functions) ? functions[index].name : NULL;
}

static const function *find_function(const char *text) {
    for (size_t i = 0; i < TG_COUNT_OF(functions); i++) {
        const size_t length = strlen(functions[i].name);
        if (tg_word_length(text) == length && !strncmp(text, functions[i].name, length)) {
            return &functions[i];
        }
    }
    return NULL;
}

static throng_status read_call(reader *r, const function *called, const tg_term **term) {
    const tg_cursor start = r->cursor;
    r->cursor.at = tg_skip_spaces(start.at + strlen(called->name));
    int32_t count = 0;
    for (bool more = accept(r, '(') && *r->cursor.at != ')'; more; more = accept(r, ',')) {
        const tg_term *next;
        TG_TRY(read_sum(r, &next));
        if (count++ == 0) {
            *term = next;
        } else {
            *term = called->source ? drawn(r->c, called->source, *term, next)
                                   : tg_term_join(r->c, called->operation, *term, next);
        }
    }
    TG_TRY(count ? close_bracket(r, start) : THRONG_OK);
    if (count < called->least || count > called->most) {
        return TG_REFUSE_AT(r->c, start, "%s has %d value%s here; write %s", called->name, count,
                            count == 1 ? "" : "s", called->usage);
    }
    if (called->operation == OP_ABS) {
        *term = tg_term_join(r->c, OP_ABS, *term, tg_term_constant(r->c, 0));
    }
    return THRONG_OK;
}

static throng_status read_number(reader *r, const tg_term **term) {
    double number = 0;
    const char *end = tg_scan_number(r->cursor.at, &number);
    if (!end) {
        return *r->cursor.at
                   ? REFUSE(r, "expected a number or a name, but found '%.40s'", r->cursor.at)
                   : REFUSE(r, "expected a number or a name at the end of '%.100s'",
                            r->cursor.text);
    }
    /* Between a function's brackets a comma parts its values. */
    if (end[0] == ',' && tg_is_digit(end[1]) && r->nesting <= 1) {
        return REFUSE(r, "'%.40s' has a decimal comma; write a point", r->cursor.at);
    }
    *term = tg_term_constant(r->c, number);
    r->cursor.at = end;
    return THRONG_OK;
}

/* Word processors put an en dash, or Unicode's minus sign, in place of a hyphen. */
static throng_status refuse_dash(const reader *r) {
    const bool dash =
        !strncmp(r->cursor.at, "\xE2\x80\x93", 3) || !strncmp(r->cursor.at, "\xE2\x88\x92", 3);
    return dash ? REFUSE(r, "'%.3s' is a typeset dash; write a plain -", r->cursor.at) : THRONG_OK;
}

static throng_status read_factor(reader *r, const tg_term **term) {
    TG_TRY(refuse_dash(r));
    bool negated = false;
    while (*r->cursor.at == '-' || *r->cursor.at == '+') {
        negated ^= *r->cursor.at == '-';
        (void)accept(r, *r->cursor.at);
    }
    const tg_cursor start = r->cursor;
    const function *called = find_function(start.at);
    if (called) {
        TG_TRY(read_call(r, called, term));
    } else if (accept(r, '(')) {
        TG_TRY(read_sum(r, term));
        TG_TRY(close_bracket(r, start));
    } else if (tg_word_length(start.at) && !tg_is_digit(*start.at)) {
        TG_TRY(tg_operand_read(r->c, &r->cursor, term));
    } else {
        TG_TRY(read_number(r, term));
    }
    r->cursor.at = tg_skip_spaces(r->cursor.at);
    *term = negated ? tg_term_join(r->c, OP_SUBTRACT, tg_term_constant(r->c, 0), *term) : *term;
    return refuse_dash(r);
}

typedef throng_status read_fn(reader *r, const tg_term **term);

/* `signs` stand for an operation and for the one after it. */
static throng_status read_chain(reader *r, read_fn *read_link, const char *signs, int32_t operation,
                                const tg_term **term) {
    TG_TRY(read_link(r, term));
    for (char sign; (sign = *r->cursor.at) == signs[0] || sign == signs[1];) {
        const tg_term *next;
        (void)accept(r, sign);
        TG_TRY(read_link(r, &next));
        *term = tg_term_join(r->c, operation + (sign == signs[1]), *term, next);
    }
    return THRONG_OK;
}

static throng_status read_product(reader *r, const tg_term **term) {
    return read_chain(r, read_factor, "*/", OP_MULTIPLY, term);
}

static throng_status read_sum(reader *r, const tg_term **term) {
    if (r->nesting++ > MOST_NESTING) {
        return REFUSE(r, "brackets are nested too deeply here; the most is %d", MOST_NESTING);
    }
    TG_TRY(read_chain(r, read_product, "+-", OP_ADD, term));
    r->nesting--;
    return THRONG_OK;
}

throng_status tg_value_check_length(const tg_compiler *c, tg_cursor start, const tg_term *term) {
    return term->operands <= MOST_OPERANDS
               ? THRONG_OK
               : TG_REFUSE_AT(c, start,
                              "'%.40s...' is too long; the most is %d numbers and names, so keep "
                              "a part of it in a variable",
                              start.at, MOST_OPERANDS);
}

throng_status tg_value_read(tg_compiler *c, tg_cursor *cursor, const tg_term **term) {
    cursor->at = tg_skip_spaces(cursor->at);
    reader r = {c, *cursor, 0};
    TG_TRY(read_sum(&r, term));
    TG_TRY(tg_value_check_length(c, *cursor, *term));
    *cursor = r.cursor;
    return THRONG_OK;
}

static throng_status read_whole(tg_compiler *c, const char *text, const tg_term **term) {
    tg_cursor cursor = {text, text};
    TG_TRY(tg_value_read(c, &cursor, term));
    return *cursor.at
               ? TG_REFUSE_AT(c, cursor, "expected one of + - * /, but found '%.40s'", cursor.at)
               : THRONG_OK;
}

throng_status tg_value_of(tg_compiler *c, const char *const *text, double number,
                          const tg_term **term) {
    *term = tg_term_constant(c, number);
    return *text ? tg_blame(c, read_whole(c, *text, term), (const void *)text) : THRONG_OK;
}
