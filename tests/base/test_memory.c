#include "support/test.h"

#include "base/memory.h"

TEST(an_array_keeps_its_items_as_it_grows) {
    TG_ARRAY(size_t) array = {0};
    for (size_t i = 0; i < 1000; i++) {
        assert_true(TG_PUSH(array, i * i));
    }
    assert_false(TG_RESERVE(array, SIZE_MAX / 2));
    for (size_t i = 0; i < array.count; i++) {
        assert_int_equal(array.items[i], i * i);
    }
    assert_int_equal(array.count, 1000);
    free(array.items);
}

TEST(an_arena_refuses_a_size_that_overflows) {
    tg_arena arena = {0};
    assert_string_equal(tg_arena_text(&arena, "throng", 3), "thr");
    assert_null(tg_arena_allocate(&arena, SIZE_MAX / 2, 4));
    tg_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_items_as_it_grows),
        cmocka_unit_test(an_arena_refuses_a_size_that_overflows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
