/* Compiles every pass once. Define DIMS, FEATURES, and RULES as the name of their table.
 * With WIDE they use the vector code of avx2/, where the build has lanes. */
#include "cpu/dialect.h"

#if defined(WIDE) && defined(TG_LANES)
#include "cpu/avx2/searches.h"
#undef SEARCH
#define SEARCH(name) name##_in_lanes
#endif

#include "cpu/prefetch.h"
#include "rules/apply/command.h"
#include "rules/apply/settle.h"
#include "rules/behaviour/admit.h"
#include "rules/behaviour/affect.h"
#include "rules/behaviour/become.h"
#include "rules/behaviour/compare.h"
#include "rules/behaviour/drift.h"
#include "rules/behaviour/mark.h"
#include "rules/behaviour/spread.h"
#include "rules/behaviour/strike.h"
#include "rules/behaviour/total.h"
#include "rules/decide/decide.h"
#include "rules/decide/sense.h"
#include "rules/move/move.h"
#include "rules/move/rescue.h"
#include "rules/move/rest.h"
#include "rules/move/steer.h"
#include "rules/space/bin_allot.h"
#include "rules/space/bin_clear.h"
#include "rules/space/bin_count.h"
#include "rules/space/bin_fill.h"

/* A decision reads only its own texel, so it needs no second texture here. */
RULE void decide_pass(Env env, int slot) {
    write_agent(env, slot, decide(env, slot));
}

RULE void move_if_awake(Env env, int slot) {
    if (env->by_the_rules || !is_asleep(env, slot)) {
        move_pass(env, slot);
    }
}
#define move_pass move_if_awake

/* With all inlined, and an environment that no store can alias, the rules live in registers. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(TG_SANITIZE)
#define FLATTEN __attribute__((flatten, noinline, unused))
#elif defined(__GNUC__)
#define FLATTEN __attribute__((unused))
#else
#define FLATTEN
#endif

#define DEFINE_LOOP(name, stage, needs, work, count)                                               \
    FLATTEN static void name##_loop(const tg_env *shared, int first, int end) {                    \
        const tg_env env = *shared;                                                                \
        for (int index = first; index < end && (!(needs) || (FEATURES & (needs))); index++) {      \
            prefetch_for_pass(&env, TG_PASS_##name, index);                                        \
            name##_pass(&env, index);                                                              \
        }                                                                                          \
    }
ALL_PASSES(DEFINE_LOOP)

#if defined(WIDE) && defined(TG_LANES) && DIMS == 2
#include "cpu/avx2/filling.h"
#include "cpu/avx2/staged.h"
#include "cpu/avx2/steering.h"

FLATTEN static void batched_fill_loop(const tg_env *shared, int first, int end) {
    const tg_env env = *shared;
    fill_in_batches(&env, first, end);
}
#define bin_fill_loop batched_fill_loop

FLATTEN static void ordered_steer_loop(const tg_env *shared, int first, int end) {
    const tg_env env = *shared;
    steer_in_order(&env, first, end);
}
#define steer_loop ordered_steer_loop

FLATTEN static void staged_move_loop(const tg_env *shared, int first, int end) {
    move_in_stages(shared, first, end, move_loop);
}
#define move_loop staged_move_loop
#endif

static int32_t pack_point(tg_point vector) {
    return pack(position_of(vector));
}

static tg_point unpack_point(int32_t word) {
    const Vec vector = unpack(word);
    return (tg_point){vector.x, vector.y, z_of(vector)};
}

static uint32_t conditions_holding(const tg_env *env, const tg_row *row, Senses senses) {
    return UINT(column_of(env, load_state(env, row_of(row->agent)), row->agent, row->npc, senses));
}

#define LIST_LOOP(name, stage, needs, work, count) name##_loop,
const tg_rules RULES = {{ALL_PASSES(LIST_LOOP)}, pack_point, unpack_point, conditions_holding};
