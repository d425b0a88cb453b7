/* Nothing is on the CPU's fast path until it says so. */
#include "support/test.h"

#define DIMS 2
#define FEATURES ALL_FEATURES
#include "cpu/dialect.h"
#include "rules/move/fast_path.h"

enum {
    NEW_FEATURE = INT32_MIN
};

_Static_assert(!(ALL_FEATURES & NEW_FEATURE), "no feature has that bit");

static Self walker(void) {
    return (Self){.npc = {.flags = with_mode(NPC_PRESENT, MODE_DIRECT), .quarry = -1},
                  .kind = {.radius = CELL / 4, .step = CELL / 8, .wall_margin = CELL / 4},
                  .state.does = ACTION_TRAVELS | ACTION_FAST,
                  .goal.flags = GOAL_HAS_POINTS | GOAL_FAST,
                  .room = 30 * CELL};
}

TEST(a_walker_on_open_ground_is_fast_whatever_other_groups_use) {
    const tg_env env = {.params.features = FAST_FEATURES | GROUP_FEATURES};
    Self me = walker();
    assert_true(fits_in_lane(&env, &me) && is_fast(&env, &me));
}

TEST(a_new_feature_leaves_the_vector_code) {
    tg_env env = {.params.features = NEW_FEATURE};
    Self me = walker();
    assert_false(fits_in_lane(&env, &me) || is_fast(&env, &me));
    env.params.features = 0;
    me.kind.features = NEW_FEATURE;
    assert_false(fits_in_lane(&env, &me) || is_fast(&env, &me));
}

TEST(a_new_action_goal_or_mode_is_not_fast) {
    const tg_env env = {0};
    Self all[] = {walker(), walker(), walker(), walker()};
    all[0].state.does = ACTION_TRAVELS;
    all[1].goal.flags = GOAL_HAS_POINTS;
    all[2].npc.flags = with_mode(NPC_PRESENT, MODE_LINK);
    all[3].npc.leg = BID_MORE;
    for (size_t i = 0; i < TG_COUNT_OF(all); i++) {
        assert_false(is_fast(&env, &all[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_on_open_ground_is_fast_whatever_other_groups_use),
        cmocka_unit_test(a_new_feature_leaves_the_vector_code),
        cmocka_unit_test(a_new_action_goal_or_mode_is_not_fast)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
