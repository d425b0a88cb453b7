/* What the parts of the compiler share. */
#ifndef TG_FSM_COMPILER_H
#define TG_FSM_COMPILER_H

#include "base/text.h"
#include "def/names.h"
#include "fsm/fsm.h"
#include "rules/schema/features.h"

/* A value as a tree. Its leaves have the operation OP_LOAD. */
typedef struct tg_term {
    int32_t operation, source, argument;
    double number; /* a constant, or the unit that an integer counts in */
    const struct tg_term *left, *right;
    int32_t operands; /* in all */
    int32_t depth;    /* of the stack that it needs */
} tg_term;

/* Where a value stands decides which names it may use. */
typedef enum tg_setting {
    TG_IN_STATE,
    TG_IN_WEAPON,
    TG_IN_START,
    TG_IN_FILTER /* of a sense, and so about an NPC of any kind */
} tg_setting;

/* What some values need of the sense pass: a row's `tests`, and a Behaviour's `sensing`. */
typedef struct tg_needs {
    int32_t tests, sensing;
} tg_needs;

typedef struct tg_comparison {
    const tg_term *term;
    const char *words;
    bool drawn;
} tg_comparison;

typedef struct tg_compiler {
    const throng_sim_def *def;
    tg_fsm *fsm;
    tg_program *program; /* the FSM's */
    throng_error *error;
    tg_arena scratch;
    bool full; /* memory ran out, and what has been made since is wrong */

    const throng_kind_def *kind;
    tg_setting setting;
    tg_needs needs; /* of the values that have been read since it was cleared */
    int32_t draws;
    TG_ARRAY(tg_comparison) comparisons;    /* of this kind, or filter */
    const tg_term *(*starts)[MOST_COLUMNS]; /* of each kind's variables */
    int32_t hits[TG_MAX_VARIABLES];         /* which of a slot's `hits` adds to each, or 0 */
    TG_ARRAY(Quad) code;
} tg_compiler;

#define TG_FAIL_COMPILING(c) TG_FAIL_MEMORY((c)->error, "the state machines")

static inline uint32_t tg_kind_index(const tg_compiler *c, const throng_kind_def *kind) {
    return (uint32_t)(kind - c->def->kinds);
}

/* Names a member of the definition as the cause of a failure. */
static inline throng_status tg_blame(const tg_compiler *c, throng_status status,
                                     const void *member) {
    return tg_def_blame(c->def, member, status, c->error);
}

/* term.c. What is constant is worked out at once. */
const tg_term *tg_term_leaf(tg_compiler *c, int32_t source, int32_t argument, double number);
const tg_term *tg_term_join(tg_compiler *c, int32_t operation, const tg_term *left,
                            const tg_term *right);

static inline const tg_term *tg_term_constant(tg_compiler *c, double number) {
    return tg_term_leaf(c, FROM_CONSTANT, 0, number);
}

static inline bool tg_term_is_constant(const tg_term *term) {
    return term->operation == OP_LOAD && term->source == FROM_CONSTANT;
}

/* value.c: a place in a text that is being read. */
typedef struct tg_cursor {
    const char *text, *at;
} tg_cursor;

/* Marks the place of a fault, and passes its status on. */
throng_status tg_fault_at(const tg_compiler *c, tg_cursor cursor, throng_status status);

#define TG_REFUSE_AT(c, cursor, ...)                                                               \
    (tg_error_set((c)->error, THRONG_ERROR_INPUT, __VA_ARGS__),                                    \
     (void)tg_fault_at(c, cursor, THRONG_ERROR_INPUT), THRONG_ERROR_INPUT)

/* value.c: reads as far as a value goes. */
throng_status tg_value_read(tg_compiler *c, tg_cursor *cursor, const tg_term **term);
throng_status tg_value_check_length(const tg_compiler *c, tg_cursor start, const tg_term *term);

/* value.c: NULL past the last. */
const char *tg_function_name(size_t index);

/* value.c: a whole text, or with none the number. An error gets the key of `text`. */
throng_status tg_value_of(tg_compiler *c, const char *const *text, double number,
                          const tg_term **term);

/* operand.c: reads a name such as "health" or "var.cargo". */
throng_status tg_operand_read(tg_compiler *c, tg_cursor *cursor, const tg_term **term);

/* operand.c: whether a text starts with such a name, or a function's; and offering them all. */
bool tg_operand_starts(const char *text);
void tg_operands_offer(tg_suggestion *suggestion);

/* operand.c: the length of the word that a text starts with. */
size_t tg_word_length(const char *text);

/* emit.c: each gives an offset in the code. With no quads, the room is zero. */
int32_t tg_emit(tg_compiler *c, const void *quads, size_t count);
int32_t tg_emit_comparisons(tg_compiler *c, const tg_term *const *terms, uint32_t count);

/* A list of effects that is being made. Zero is empty. */
typedef struct tg_effects {
    int32_t first, last;
    int32_t work; /* its instructions */
    bool flies;   /* its values must carry what they read of the NPC */
    int32_t carried_count;
    const tg_term *carried[MOST_CARRIED];
} tg_effects;

void tg_emit_effect(tg_compiler *c, tg_effects *list, int32_t target, int32_t index,
                    const tg_term *term);

/* effects.c */
throng_status tg_compile_transition(tg_compiler *c, const throng_transition_def *transition,
                                    tg_fsm_rule *rule);
throng_status tg_compile_hits(tg_compiler *c, const throng_effect_def *effects, uint32_t count,
                              tg_effects *list);

/* effects.c: the rates and the speed of a state. Constant rates of variables go in `steps`. */
throng_status tg_compile_rates(tg_compiler *c, const throng_state_def *state, tg_wide *steps,
                               int32_t *effects);

/* weapons.c: fills in each row of the present kind. */
throng_status tg_compile_weapons(tg_compiler *c);

/* behaviour.c: these come before the rows of all kinds, after those of each, and after all. */
throng_status tg_begin_behaviour(tg_compiler *c);
throng_status tg_compile_behaviour(tg_compiler *c);
throng_status tg_end_behaviour(tg_compiler *c);

/* senses.c and layers.c */
throng_status tg_compile_senses(tg_compiler *c);
void tg_compile_layers(tg_compiler *c);

#endif
