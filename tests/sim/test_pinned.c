/* The hashes that every machine, compiler and back end must reach. A change of the rules or the
 * planners changes them, in a commit that says why and raises TG_RULES_VERSION. */
#include "sim/busy.h"

static void assert_reaches(const char *yaml, uint64_t hash) {
    throng_sim *sim = start(yaml);
    step(sim, 200);
    assert_int_equal(hash_of(sim), hash);
    throng_sim_destroy(sim);
}

TEST(a_flat_world_reaches_its_hash) {
    assert_reaches(BUSY_TOWN, 0x2120336d284c2c5dU);
}

TEST(a_sky_reaches_its_hash) {
    assert_reaches(BUSY_SKY, 0x11d1ebc6a264ae13U);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_flat_world_reaches_its_hash),
                                       cmocka_unit_test(a_sky_reaches_its_hash)};
    return run_on_both_back_ends(tests);
}
