/* Values as trees. */
#include "fsm/compiler.h"

/* Constants may pass the range of values on the way, as in "x / 5e6", but stay finite. */
static const double MOST_CONSTANT = 1e15;

static const tg_term *keep(tg_compiler *c, tg_term term) {
    static const tg_term zero = {.operands = 1};
    tg_term *kept = tg_arena_allocate(&c->scratch, 1, sizeof *kept);
    c->full |= !kept;
    if (!kept) {
        return &zero;
    }
    *kept = term;
    return kept;
}

const tg_term *tg_term_leaf(tg_compiler *c, int32_t source, int32_t argument, double number) {
    number = tg_greater(-MOST_CONSTANT, tg_lesser(number, MOST_CONSTANT));
    return keep(c, (tg_term){OP_LOAD, source, argument, number, .operands = 1});
}

static double fold(int32_t operation, double left, double right) {
    switch (operation) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return right != 0 ? left / right : ((left > 0) - (left < 0)) * THRONG_MOST_VALUE;
    case OP_MIN:
        return tg_lesser(left, right);
    case OP_MAX:
        return tg_greater(left, right);
    default:
        return fabs(left);
    }
}

/* The deeper side goes first, so only two equal sides need more of the stack. A leaf needs none. */
const tg_term *tg_term_join(tg_compiler *c, int32_t operation, const tg_term *left,
                            const tg_term *right) {
    if (operation < OP_LESS && tg_term_is_constant(left) && tg_term_is_constant(right)) {
        return tg_term_constant(c, fold(operation, left->number, right->number));
    }
    if (operation == OP_DIVIDE && tg_term_is_constant(right) && fabs(right->number) > 0.5) {
        return tg_term_join(c, OP_MULTIPLY, left, tg_term_constant(c, 1 / right->number));
    }
    const int32_t depth = tg_max(left->depth, right->depth) + (left->depth == right->depth);
    return keep(c, (tg_term){operation, .left = left, .right = right, .depth = depth,
                             .operands = tg_min(left->operands + right->operands, INT16_MAX)});
}
