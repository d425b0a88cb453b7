/* Compiles every pass once. Define DIMS, FEATURES, and PASSES as the name of their table.
 * STAGED asks for the move pass of staged.h, where the build has lanes. */
#include "cpu/dialect.h"

#include "cpu/prefetch.h"
#include "rules/bin_allot.h"
#include "rules/bin_count.h"
#include "rules/bin_fill.h"
#include "rules/command.h"
#include "rules/move.h"
#include "rules/sense.h"
#include "rules/settle.h"

/* A decision reads only its own texel, so it needs no second texture here. */
RULE void decide_pass(Env env, int slot) {
    write_agent(env, slot, decide(env, slot));
}

RULE void count_ahead_pass(Env env, int slot) {
    prefetch_for_count(env, slot);
    bin_count_pass(env, slot);
}

RULE void allot_ahead_pass(Env env, int turn) {
    prefetch_for_allot(env, turn);
    bin_allot_pass(env, turn);
}

RULE void fill_ahead_pass(Env env, int slot) {
    prefetch_for_fill(env, slot);
    bin_fill_pass(env, slot);
}

/* With all inlined, and an environment that no store can alias, the rules live in registers. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(TG_SANITIZE)
#define FLATTEN __attribute__((flatten, noinline))
#else
#define FLATTEN
#endif

#define LOOP(name)                                                                                 \
    FLATTEN static void name##_loop(const tg_env *shared, int first, int end) {                    \
        const tg_env env = *shared;                                                                \
        for (int index = first; index < end; index++) {                                            \
            name##_pass(&env, index);                                                              \
        }                                                                                          \
    }

LOOP(command)
LOOP(count_ahead)
LOOP(allot_ahead)
LOOP(fill_ahead)
LOOP(sense)
LOOP(decide)
LOOP(move)
LOOP(settle)

#if defined(STAGED) && defined(TG_LANES)
#include "cpu/staged.h"

FLATTEN static void staged_move_loop(const tg_env *shared, int first, int end) {
    move_in_stages(shared, first, end, move_loop);
}
#define MOVE_LOOP staged_move_loop
#else
#define MOVE_LOOP move_loop
#endif

const tg_passes PASSES = {command_loop, count_ahead_loop, allot_ahead_loop, fill_ahead_loop,
                          sense_loop,   decide_loop,      MOVE_LOOP,        settle_loop};
