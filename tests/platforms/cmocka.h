/* What our tests use of cmocka, for the cross build for Windows: no distribution that it draws on
 * has cmocka built for that. A failure ends the program. */
#ifndef TEST_PLATFORMS_CMOCKA_H
#define TEST_PLATFORMS_CMOCKA_H

#include <math.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    int (*setup_func)(void **state);
    int (*teardown_func)(void **state);
};

/* One of each in a program. The compiler's own jump does not unwind, as Windows' longjmp would. */
__attribute__((selectany)) void *cmocka_skipping[5] = {0};
__attribute__((selectany)) const char *cmocka_filter = "*";

#define test_malloc malloc
#define test_calloc calloc
#define test_free free
#define print_message(...) ((void)printf(__VA_ARGS__))
#define fail_msg(...) (print_message(__VA_ARGS__), cmocka_check(0, "", __FILE__, __LINE__))
#define fail() cmocka_check(0, "fail()", __FILE__, __LINE__)

static inline void cmocka_check(int holds, const char *claim, const char *file, int line) {
    if (!holds) {
        print_message("\n%s:%d: FAILED %s\n", file, line, claim);
        exit(EXIT_FAILURE);
    }
}

static inline int cmocka_within(uint64_t value, uint64_t least, uint64_t most) {
    if (value < least || value > most) {
        print_message("%llu is not from %llu to %llu", value, least, most);
    }
    return value >= least && value <= most;
}

static inline int cmocka_same(uint64_t a, uint64_t b) {
    return cmocka_within(a, b, b);
}

static inline int cmocka_same_text(const char *a, const char *b) {
    if (strcmp(a, b) != 0) {
        print_message("\"%s\" is not \"%s\"", a, b);
    }
    return strcmp(a, b) == 0;
}

#define assert_true(claim) cmocka_check(!!(claim), #claim, __FILE__, __LINE__)
#define assert_false(claim) assert_true(!(claim))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) assert_true(cmocka_same((uint64_t)(a), (uint64_t)(b)))
#define assert_int_not_equal(a, b) assert_true((uint64_t)(a) != (uint64_t)(b))
#define assert_in_range(value, least, most)                                                        \
    assert_true(cmocka_within((uint64_t)(value), (uint64_t)(least), (uint64_t)(most)))
#define assert_float_equal(a, b, within)                                                           \
    assert_true(fabsf((float)(a) - (float)(b)) <= (float)(within))
#define assert_string_equal(a, b) assert_true(cmocka_same_text(a, b))
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)

#define cmocka_unit_test_setup_teardown(test, setup, teardown)                                     \
    { #test, test, setup, teardown }
#define cmocka_unit_test_setup(test, setup)                                                        \
    { #test, test, setup, NULL }
#define cmocka_unit_test(test)                                                                     \
    { #test, test, NULL, NULL }
#define cmocka_set_test_filter(name) ((void)(cmocka_filter = (name)))
#define cmocka_run_group_tests_name(name, tests, setup, teardown)                                  \
    cmocka_run_group_tests(tests, setup, teardown)
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    cmocka_run_all(tests, sizeof(tests) / sizeof *(tests), setup, teardown)

__attribute__((noinline, unused)) static void skip(void) {
    __builtin_longjmp(cmocka_skipping, 1);
}

__attribute__((noinline, unused)) static int cmocka_run_one(const struct CMUnitTest *test,
                                                            void **state) {
    if (__builtin_setjmp(cmocka_skipping)) {
        return 0;
    }
    assert_true(!test->setup_func || test->setup_func(state) == 0);
    test->test_func(state);
    assert_true(!test->teardown_func || test->teardown_func(state) == 0);
    return 1;
}

static inline int cmocka_run_all(const struct CMUnitTest *tests, size_t count,
                                 int (*setup)(void **), int (*teardown)(void **)) {
    void *state = NULL;
    assert_true(!setup || setup(&state) == 0);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(cmocka_filter, "*") == 0 || strcmp(cmocka_filter, tests[i].name) == 0) {
            print_message("[ RUN      ] %s\n", tests[i].name);
            (void)fflush(stdout);
            print_message("[ %8s ] %s\n", cmocka_run_one(&tests[i], &state) ? "OK" : "SKIPPED",
                          tests[i].name);
        }
    }
    return teardown ? teardown(&state) : 0;
}

#endif
