/* Loops over lanes, which the compiler turns into vector instructions. */
#if defined(__GNUC__) && !defined(__clang__)
/* These passes leave behind truth values of one byte, which GCC's vectoriser then gives up on.
 * Releases before 12 forget the command line here, so its options stand again. */
#pragma GCC optimize("no-tree-pre", "no-thread-jumps", "no-tree-vrp", "no-tree-dominator-opts")
#pragma GCC optimize("no-tree-loop-distribute-patterns", "wrapv", "no-math-errno")
#pragma GCC optimize("no-trapping-math")
#endif

#define DIMS 2
#define FEATURES 0
#define FAST true
#define TG_IN_LANES
#include "cpu/rules.h"
#if defined(TG_LANES)
#include "cpu/dialect.h"

#include "cpu/avx2/lanes.h"
#include "rules/move/fast_path.h"

RULE Quad quad_in_lane(lane_words *words, int lane) {
    return quad(words[0][lane], words[1][lane], words[2][lane], words[3][lane]);
}

RULE void meet_in_lane(Env env, SELF, tg_lanes *lanes, int lane) {
    const Place place = as_place(quad_in_lane(lanes->neighbours.place, lane));
    const ContactTraits other = as_contact_traits(quad_in_lane(lanes->neighbours.other, lane));
    if (lanes->neighbours.meets[lane] & self.travels) {
        meet(env, REF(self), self.kind.margin, place, other);
    }
}

RULE void walk_in_lane(Env env, SELF) {
    if (self.travels) {
        choose_velocity(env, REF(self));
    }
}

/* This and the next tell the compiler what the caller knows, so that it drops the rest. */
RULE void walk_with_room(Env env, SELF) {
    self.buried = false;
    self.npc.flags &= ~NPC_LOOSE;
    walk_in_lane(env, REF(self));
}

RULE void walk_alone(Env env, SELF) {
    forget_neighbours(env, REF(self));
    self.wall.size = self.kind.radius + self.kind.wall_margin;
    walk_with_room(env, REF(self));
}

#define IN_ALL_LANES(name, stage)                                                                  \
    IN_LANE(name##_once, stage)                                                                    \
    void name(const tg_env *env, tg_lanes *lanes) {                                                \
        const tg_env own = {.params = env->params};                                                \
        _Pragma("omp simd") for (int lane = 0; lane < LANES; lane++) {                             \
            name##_once(&own, lanes, lane, 0);                                                     \
        }                                                                                          \
    }

#define DEFINE_ONE_BY_ONE(name, wanted, call)
#define DEFINE_SLOW_ONLY(name, wanted, call)
#define DEFINE_BY_HAND(name, wanted, call)
#define DEFINE_VECTORS(name, wanted, call)                                                         \
    IN_ALL_LANES(                                                                                  \
        tg_lanes_##name, if (wanted) { call; })
#define DEFINE_VECTORS_IF_FAST(name, wanted, call)                                                 \
    DEFINE_VECTORS(name, lanes->fast[lane] & (wanted), call)
#define DEFINE_STAGE(name, how, wanted, call) DEFINE_##how(name, wanted, call)
MOVE_STAGES(DEFINE_STAGE)

IN_ALL_LANES(tg_lanes_classify, lanes->fast[lane] = is_fast(env, REF(self)))
IN_ALL_LANES(tg_lanes_meet, meet_in_lane(env, REF(self), lanes, lane))
IN_ALL_LANES(tg_lanes_walk, walk_in_lane(env, REF(self)))
IN_ALL_LANES(tg_lanes_walk_with_room, walk_with_room(env, REF(self)))
IN_ALL_LANES(tg_lanes_walk_alone, walk_alone(env, REF(self)))

RULE void foresee_in_lane(const Outlook *me, tg_lane_forecasts *lanes, int lane) {
    const Place place = as_place(quad_in_lane(lanes->bodies.place, lane));
    const ContactTraits other = as_contact_traits(quad_in_lane(lanes->bodies.other, lane));
    const Forecast one = foresee(*me, clear_forecast(), place, other);
    const int kept = -lanes->bodies.meets[lane];
    UNROLLED
    for (int i = 0; i < VEERS; i++) {
        lanes->costs[i][lane] += one.costs[i] & kept;
    }
    lanes->oncoming[lane] += one.oncoming & kept;
    lanes->traffic[lane] = max(lanes->traffic[lane], one.traffic & kept);
}

void tg_lanes_foresee(const Outlook *outlook, tg_lane_forecasts *lanes) {
    const Outlook me = *outlook;
#pragma omp simd
    for (int lane = 0; lane < LANES; lane++) {
        foresee_in_lane(&me, lanes, lane);
    }
}
#endif
