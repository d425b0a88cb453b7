/* The stages of a move, with a walker in each lane. */
#include "cpu/avx2/vectorised.h"

#define DIMS 2
#define FEATURES (FAST_WAY_FEATURES | FAST_FIGHT_FEATURES)
#define FAST true
#include "cpu/rules.h"
#if defined(TG_LANES)
#include "cpu/dialect.h"

#include "cpu/avx2/lanes.h"
#include "rules/move/fast_path.h"
#include "rules/space/bin_fill.h"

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
    self.plight &= ~BURIED;
    self.npc.flags &= ~NPC_LOOSE;
    walk_in_lane(env, REF(self));
}

RULE void walk_alone(Env env, SELF) {
    forget_neighbours(env, REF(self));
    self.wall.size = self.kind.radius + self.kind.wall_margin;
    walk_with_room(env, REF(self));
}

RULE void classify(Env env, SELF, tg_lanes *lanes, int lane) {
    lanes->fast[lane] = is_fast(env, REF(self));
    self.wall = line_of(zero(), wall_reach(REF(self)));
}

RULE void put_quad(lane_words *words, int lane, Quad value) {
    words[0][lane] = value.x;
    words[1][lane] = value.y;
    words[2][lane] = value.z;
    words[3][lane] = value.w;
}

RULE void show(SELF, tg_lanes *lanes, int lane) {
    put_quad(lanes->neighbours.place, lane, contact_place(0, self.npc, self.kind));
    put_quad(lanes->neighbours.other, lane, contact_traits(self.npc, self.agent));
}

RULE void look_out(SELF, tg_lanes *lanes, int lane) {
    const outlook_words outlook = {outlook_of(self.npc, self.kind)};
    UNROLLED
    for (int word = 0; word < OUTLOOK_WORDS; word++) {
        lanes->outlooks[word][lane] = outlook.words[word];
    }
}

/* A constant for `with` lets the compiler drop the features that are not in it. */
#define IN_LANES_WITH(name, with, stage)                                                           \
    IN_LANE(name##_once, stage)                                                                    \
    void name(const tg_env *env, tg_lanes *lanes) {                                                \
        tg_env own = {.params = env->params};                                                      \
        own.params.features = (with);                                                              \
        FOR_EACH_LANE {                                                                            \
            name##_once(&own, lanes, lane, 0);                                                     \
        }                                                                                          \
    }
#define IN_ALL_LANES(name, stage) IN_LANES_WITH(name, 0, stage)

#define DEFINE_ONE_BY_ONE(name, wanted, call)
#define DEFINE_BY_HAND(name, wanted, call)
#define DEFINE_VECTORS(name, wanted, call)                                                         \
    IN_ALL_LANES(                                                                                  \
        tg_lanes_##name, if (wanted) { call; })
#define DEFINE_LEVEL(name, with, wanted, call)                                                     \
    static tg_lanes_fn name;                                                                       \
    IN_LANES_WITH(                                                                                 \
        name, with, if (lanes->fast[lane] & (wanted)) { call; })
#define DEFINE_VECTORS_IF_FAST(name, wanted, call)                                                 \
    DEFINE_LEVEL(name##_straight, 0, wanted, call)                                                 \
    DEFINE_LEVEL(name##_on_ways, FAST_WAY_FEATURES, wanted, call)                                  \
    DEFINE_LEVEL(name##_in_fights, FEATURES, wanted, call)                                         \
    tg_lanes_fn *const tg_lanes_##name[] = {name##_straight, name##_on_ways, name##_in_fights};
#define DEFINE_STAGE(name, how, wanted, call) DEFINE_##how(name, wanted, call)
MOVE_STAGES(DEFINE_STAGE)

IN_LANES_WITH(tg_lanes_classify, env->params.features, classify(env, REF(self), lanes, lane))
IN_ALL_LANES(tg_lanes_show, show(REF(self), lanes, lane))
IN_ALL_LANES(tg_lanes_look_out, look_out(REF(self), lanes, lane))
IN_ALL_LANES(tg_lanes_meet, meet_in_lane(env, REF(self), lanes, lane))
IN_ALL_LANES(tg_lanes_walk, walk_in_lane(env, REF(self)))
IN_ALL_LANES(tg_lanes_walk_with_room, walk_with_room(env, REF(self)))
IN_ALL_LANES(tg_lanes_walk_alone, walk_alone(env, REF(self)))
#endif
