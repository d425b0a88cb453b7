/* Values as instructions. */
#include "fsm/compiler.h"

int32_t tg_emit(tg_compiler *c, const void *quads, size_t count) {
    const size_t at = c->code.count;
    c->full |= at + count > INT32_MAX / 4 || !TG_RESERVE(c->code, at + count);
    if (c->full || !count) {
        return (int32_t)at;
    }
    c->code.count += count;
    memset(c->code.items + at, 0, count * sizeof(Quad));
    if (quads) {
        memcpy(c->code.items + at, quads, count * sizeof(Quad));
    }
    return (int32_t)at;
}

static bool is_draw(int32_t source) {
    return source == FROM_UNIFORM || source == FROM_NORMAL || source == FROM_LUCK;
}

/* The one who fired a shot may be gone when it lands. */
static bool is_of_self(int32_t source) {
    return source != FROM_CONSTANT && !is_draw(source) && source != FROM_GLOBAL &&
           source != FROM_TIME && source != FROM_OTHER_HEALTH && source != FROM_OTHER_VARIABLE;
}

/* Gives 1 + where the shot holds a leaf, or 0. The count goes past the most, to tell of that. */
static int32_t carry(tg_effects *list, const tg_term *leaf) {
    if (!list || !list->flies || !is_of_self(leaf->source)) {
        return 0;
    }
    int32_t index = 0;
    while (index < tg_min(list->carried_count, MOST_CARRIED) &&
           (list->carried[index]->source != leaf->source ||
            list->carried[index]->argument != leaf->argument)) {
        index++;
    }
    if (index < MOST_CARRIED) {
        list->carried[index] = leaf;
    }
    list->carried_count = tg_max(list->carried_count, index + 1);
    return index + 1;
}

static void emit_instruction(tg_compiler *c, int32_t code, int32_t argument, tg_wide constant) {
    const int32_t source = source_in(code);
    c->program->features |= is_draw(source) ? FEATURE_DRAWS : 0;
    c->program->features |= source > FROM_COLUMN && !is_draw(source) ? FEATURE_FACTS : 0;
    c->program->features |= operation_in(code) == OP_DIVIDE ? FEATURE_DIVISION : 0;
    const Quad words = tg_wide_pair(constant, 0);
    const Quad instruction = instruction_quad((Instruction){words.x, words.y, code, argument});
    (void)tg_emit(c, &instruction, 1);
}

static void emit_leaf(tg_compiler *c, tg_effects *list, int32_t operation, const tg_term *leaf) {
    const bool fine = operation_in(operation) == OP_MULTIPLY && tg_term_is_constant(leaf) &&
                      fabs(leaf->number) < 2;
    const tg_wide constant = fine || !tg_term_is_constant(leaf)
                                 ? tg_round(leaf->number * (double)((tg_wide)1 << FINE_BITS))
                                 : tg_to_wide(leaf->number);
    emit_instruction(c,
                     instruction_code(operation, leaf->source) | (fine ? CODE_FINE : 0) |
                         carry(list, leaf) << CODE_CARRIED_SHIFT,
                     leaf->argument, constant);
}

/* Of two leaves, a constant comes second, where it may be fine. */
static void emit_term(tg_compiler *c, tg_effects *list, const tg_term *term) {
    if (term->operation == OP_LOAD) {
        emit_leaf(c, list, OP_LOAD, term);
        return;
    }
    const bool right_first = term->right->depth > term->left->depth ||
                             (tg_term_is_constant(term->left) && term->operation != OP_ABS);
    const tg_term *second = right_first ? term->left : term->right;
    emit_term(c, list, right_first ? term->right : term->left);
    if (second->operation == OP_LOAD) {
        emit_leaf(c, list, term->operation | (right_first ? CODE_SWAPPED : 0), second);
        return;
    }
    emit_term(c, list, second);
    emit_instruction(
        c, instruction_code(term->operation, FROM_STACK) | (right_first ? 0 : CODE_SWAPPED), 0, 0);
}

static void end_program(tg_compiler *c) {
    if (!c->full) {
        c->code.items[c->code.count - 1].z |= CODE_LAST;
    }
}

/* The machine shifts each answer in from below, so the first comes last. */
int32_t tg_emit_comparisons(tg_compiler *c, const tg_term *const *terms, uint32_t count) {
    const int32_t at = (int32_t)c->code.count;
    for (uint32_t i = count; i-- > 0;) {
        emit_term(c, NULL, terms[i]);
    }
    if (count) {
        end_program(c);
    }
    return count ? at : 0;
}

void tg_emit_effect(tg_compiler *c, tg_effects *list, int32_t target, int32_t index,
                    const tg_term *term) {
    const Quad effect = effect_quad((Effect){target, index, (int32_t)c->code.count + 1, 0});
    const int32_t at = tg_emit(c, &effect, 1);
    emit_term(c, list, term);
    end_program(c);
    if (list->last && !c->full) {
        c->code.items[list->last].w = at;
    }
    list->first = list->first ? list->first : at;
    list->last = at;
    list->work += (int32_t)c->code.count - at;
}
