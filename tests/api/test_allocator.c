/* A host's allocator. */
#include <stdatomic.h>
#include <stdlib.h>

#include "api/calls.h"
#include "support/heap.h"

enum {
    HEAD = 16, /* so that a block which went to malloc's free, or came from malloc, would crash */
    LITTER = 0xA5,
    TICKS = 20
};

static const char YAML[] =
    "{world: {size: [80, 80], walls: [[40, 0, 1, 60]]},"
    " kinds: {ant: {speed: 5, vars: {age: 2}, rates: {var.age: 1}, states: {go: {do: goto}}}},"
    " groups: {ants: {kind: ant, count: 900, goal: random},"
    "          file: {kind: ant, count: 200, goal: [70, 5], planner: field}}}";

typedef struct ledger {
    atomic_long held, calls;
    bool refuses;
} ledger;

/* It takes its memory from aligned_alloc, which support/heap.c does not watch. */
static void *resize(void *user, void *block, size_t size) {
    ledger *books = user;
    books->calls++;
    if (size > 0 && books->refuses) {
        return NULL;
    }
    char *old = block ? (char *)block - HEAD : NULL;
    char *fresh = size > 0 ? aligned_alloc(HEAD, (size / HEAD + 2) * HEAD) : NULL;
    if (fresh) {
        const size_t had = old ? *(size_t *)old : 0;
        *(size_t *)fresh = size;
        memset(fresh + HEAD, LITTER, size);
        memcpy(fresh + HEAD, old ? block : "", had < size ? had : size);
    }
    books->held += (fresh != NULL) - (old != NULL);
    free(old);
    return fresh ? fresh + HEAD : NULL;
}

/* Reads a scenario, runs it, and goes on from a checkpoint and a snapshot. */
static uint64_t hash_of_a_run(void) {
    throng_scenario *scenario;
    throng_sim *sim;
    throng_checkpoint *mark;
    void *bytes;
    size_t size;
    uint64_t hash;
    throng_options options = throng_default_options();
    options.backend = THRONG_BACKEND_CPU;
    options.threads = 2;
    OK(throng_scenario_parse(YAML, sizeof YAML - 1, NULL, NULL, 0, &scenario, &why));
    OK(throng_sim_create(throng_scenario_def(scenario), &options, &sim, &why));
    throng_scenario_destroy(scenario);
    for (int tick = 0; tick < TICKS; tick++) {
        OK(throng_sim_checkpoint(sim, &mark, &why));
        OK(throng_sim_restore(sim, mark, &why));
        throng_checkpoint_destroy(mark);
        OK(throng_sim_step(sim, &why));
    }
    OK(throng_sim_save_bytes(sim, &bytes, &size, &why));
    throng_sim_destroy(sim);
    OK(throng_sim_load_bytes(bytes, size, &options, &sim, &why));
    throng_bytes_free(bytes);
    OK(throng_sim_step(sim, &why));
    OK(throng_sim_hash(sim, &hash, &why));
    throng_sim_destroy(sim);
    return hash;
}

static throng_status make_world(const char *map, throng_world **world) {
    throng_world_def def = throng_default_world();
    def.map = map;
    return throng_world_create(&def, world, &why);
}

TEST(all_memory_comes_from_the_host_and_goes_back) {
    const uint64_t expected = hash_of_a_run();
    ledger books = {0};
    throng_world *world;
    OK(throng_set_allocator(resize, &books, &why));
    (void)heap_take_total();
    assert_int_equal(hash_of_a_run(), expected);
    OK(make_world(TEST_SOURCE_DIR "/tests/world/maps/image/rgb.png", &world));
    throng_world_destroy(world);
    OK(make_world(TEST_SOURCE_DIR "/tests/world/maps/tmx/zlib.tmx", &world));
    throng_world_destroy(world);
    assert_int_equal(heap_take_total(), 0);
    assert_true(books.calls > 100);
    assert_int_equal(books.held, 0);
    OK(throng_set_allocator(NULL, NULL, &why));
}

TEST(a_refusal_is_a_memory_error) {
    ledger books = {.refuses = true};
    throng_scenario *scenario;
    OK(throng_set_allocator(resize, &books, &why));
    REFUSED(throng_scenario_parse(YAML, sizeof YAML - 1, NULL, NULL, 0, &scenario, &why),
            THRONG_ERROR_MEMORY, "out of memory");
    OK(throng_set_allocator(NULL, NULL, &why));
}

TEST(the_allocator_stays_while_an_object_exists) {
    ledger books = {0};
    throng_scenario *scenario;
    OK(throng_scenario_parse(YAML, sizeof YAML - 1, NULL, NULL, 0, &scenario, &why));
    REFUSED(throng_set_allocator(resize, &books, &why), THRONG_ERROR_INPUT, "holds memory");
    throng_scenario_destroy(scenario);
    assert_int_equal(books.calls, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_memory_comes_from_the_host_and_goes_back),
        cmocka_unit_test(a_refusal_is_a_memory_error),
        cmocka_unit_test(the_allocator_stays_while_an_object_exists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
