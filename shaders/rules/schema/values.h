/* Values, and the programs that work them out.
 *
 * A value is 64 bits, of which FRACTION_BITS follow the point. In a quad its low word comes first.
 */
#ifndef RULES_SCHEMA_VALUES_H
#define RULES_SCHEMA_VALUES_H

#include "rules/schema/language.h"

#define FRACTION_BITS 41
#define FINE_BITS 62 /* of a constant factor under 2, which so loses nothing on a large value */
#define VALUE_ONE (1 << (FRACTION_BITS - 32)) /* the high word of 1 */
#define MOST_VALUE (2000000 * VALUE_ONE)      /* and of the greatest: two such still add up */
#define TOLERANCE_BITS 17                     /* values that differ by less, 6e-8, are equal */

/* clang-format off */

/* A program is a run of instructions for a machine with an accumulator and a stack of four. Each
 * takes an operand from its source, and combines the accumulator with that. */
QUAD_RECORD(Instruction, instruction, low, high, code, argument)
#define instruction_code(operation, source) ((operation) | ((source) << 8))
#define operation_in(code) byte_of(code, 0)
#define source_in(code) byte_of(code, 1)
#define CODE_SWAPPED (1 << 16) /* the operand is on the left */
#define CODE_FINE (1 << 17)    /* its constant has FINE_BITS */
#define CODE_LAST (1 << 18)
#define CODE_CARRIED_SHIFT 24  /* 1 + where a shot in flight holds this operand, or 0 */
#define MOST_OPERANDS 63       /* any more could need a deeper stack */

#define OP_LOAD 0 /* pushes the accumulator first */
#define OP_ADD 1
#define OP_SUBTRACT 2
#define OP_MULTIPLY 3
#define OP_DIVIDE 4
#define OP_MIN 5
#define OP_MAX 6
#define OP_ABS 7
/* Each of these shifts its answer into the program's bits. */
#define OP_LESS 8
#define OP_AT_MOST 9
#define OP_EQUAL 10
#define OP_BELOW 11 /* less, with no tolerance */

#define FROM_CONSTANT 0
#define FROM_STACK 1
#define FROM_COLUMN 2         /* of its own variables */
#define FROM_VARIABLE 3       /* by its number in the scenario; 0 for a kind that lacks it */
#define FROM_OTHER_VARIABLE 4 /* likewise */
#define FROM_GLOBAL 5
#define FROM_LAYER 6          /* a living one, by its plane */
/* Draws. Each argument is a draw of its own. */
#define FROM_UNIFORM 7
#define FROM_NORMAL 8
#define FROM_LUCK 9           /* below p in some tick of a second with the probability p */
/* Integers of 0 or more, each counting in the instruction's constant, which has FINE_BITS. */
#define FROM_HEALTH 10
#define FROM_OTHER_HEALTH 11
#define FROM_TIME_IN_STATE 12
#define FROM_TIME 13
#define FROM_POSITION 14      /* along an axis */
#define FROM_DISTANCE 15      /* these three of 1 + a sense, or of 0 for its enemies */
#define FROM_COUNT 16
#define FROM_ALLIES 17
#define FROM_IMAGE 18         /* a layer that does not live */
#define FROM_OCCUPANCY 19     /* of a quota */

/* A sum of values that cannot overflow, and so is the same in any order. */
QUAD_RECORD(Tally, tally, low, middle, high, spare)

/* clang-format on */

#endif
