/* Compiles the states of every kind into one lookup table: a row for each state, and a column for
 * each combination of that state's conditions. */
#ifndef TG_FSM_FSM_H
#define TG_FSM_FSM_H

#include "base/memory.h"
#include "fsm/program.h"
#include "rules/schema/conditions.h"
#include "rules/schema/tables.h"

enum {
    TG_MAX_STATES = 255,      /* of a kind */
    TG_MAX_ROWS = 4096,       /* states of all kinds together */
    TG_MAX_CONDITIONS = 12,   /* distinct ones in a state, with its kind's transitions */
    TG_MAX_TRANSITIONS = 255, /* likewise */
    TG_MAX_SIGNALS = 128,
    TG_HEALTH_ONE = 1000 /* health is in thousandths */
};

#define TG_NAME_SOURCE(name, word, flags, value) TG_SOURCE_##name,
typedef enum tg_source {
    CONDITIONS(TG_NAME_SOURCE) TG_SOURCE_COUNT,
    TG_SOURCE_VALUES = TG_SOURCE_COUNT /* a comparison of the compare pass, which is 0 or 1 */
} tg_source;

/* Its CONDITION_ flags. */
int32_t tg_source_flags(tg_source source);

/* Holds when low <= value <= high. A test and its opposite are one condition, and a test that
 * always or never holds is none. */
typedef struct tg_condition {
    tg_source source;
    uint32_t argument; /* a layer, a zone, a signal, a draw or a comparison */
    int32_t low, high;
} tg_condition;

static inline Quad tg_condition_quad(tg_condition c) {
    return condition_quad((Condition){(int32_t)c.source, (int32_t)c.argument, c.low, c.high});
}

typedef struct tg_fsm_row {
    uint32_t condition_count;
    uint32_t plain_count;                       /* of those, which come before the comparisons */
    tg_condition conditions[TG_MAX_CONDITIONS]; /* condition i is bit i of the column */
    int32_t tests;                              /* the CONDITION_ flags of them all */
    int32_t signal;                             /* raised on entry; -1 for none */
    bool computed;                              /* as ACTION_COMPUTED */
    Behaviour behaviour;
} tg_fsm_row;

/* A transition. It holds in the columns where (column & mask) == bits, unless it is impossible. */
typedef struct tg_fsm_rule {
    const char *when;
    uint32_t mask, bits;
    uint32_t room;         /* the bit of those that says that the next state is not full, or 0 */
    uint32_t to;           /* a state of the kind, or of the one that it becomes */
    int32_t become, spawn; /* groups, or -1 */
    int32_t effects;       /* in the code */
    bool stays;            /* it has no `to` */
    bool impossible;
} tg_fsm_rule;

/* What a row was compiled from. */
typedef struct tg_fsm_origin {
    const char *conditions[TG_MAX_CONDITIONS]; /* in words, such as "health <= 0" */
    uint32_t rule_count;
    tg_fsm_rule *rules; /* rule n is rules[n - 1] */
} tg_fsm_origin;

/* Where an error lies in the text at its key. */
typedef struct tg_fault {
    enum {
        TG_FAULT_IN_KEY,
        TG_FAULT_IN_NAME,
        TG_FAULT_IN_VALUE
    } in;
    size_t offset;
} tg_fault;

typedef struct tg_fsm {
    uint32_t row_count;
    uint32_t column_count; /* 2 to the power of the most conditions in any row */
    tg_fsm_row *rows;
    tg_fsm_origin *origins; /* of each row */
    uint32_t *first_rows;   /* of each kind; its states follow in order */
    uint32_t *initial;      /* the first state of each kind */

    /* By rows. The low byte is the next state, within the kind. The high byte is the rule that
     * fired, counted from 1 through the kind's transitions and then the state's, or 0 for none.
     * A state's own transition to itself enters it again. A kind's transition to the state that
     * the NPC is in already is rule 0, and hides the later ones. */
    uint16_t *table;

    uint32_t signal_count; /* every name in a condition, state, event or `until` */
    const char **signals;
    tg_program program;
    tg_fault fault;
    tg_arena arena;
} tg_fsm;

/* The definition is one that tg_def_copy made and tg_def_check passed; the result does not point
 * into it. Errors name their key. Free it on failure too. */
throng_status tg_fsm_compile(const throng_sim_def *def, tg_fsm *fsm, throng_error *error);
void tg_fsm_free(tg_fsm *fsm);

/* -1 for an unknown name. */
int32_t tg_fsm_find_signal(const tg_fsm *fsm, const char *name);

/* For traces: the `when` of a rule, counted from 1, and a condition in words that are true when its
 * bit is set. Both belong to `fsm`, and are "" for one that the row does not have. */
const char *tg_fsm_rule_text(const tg_fsm *fsm, uint32_t row, uint32_t rule);
const char *tg_fsm_condition_text(const tg_fsm *fsm, uint32_t row, uint32_t condition);

#endif
