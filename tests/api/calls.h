/* What a public call must give. Pass it `&why`. */
#ifndef TEST_API_CALLS_H
#define TEST_API_CALLS_H

#include "support/shell.h"
#include "support/test.h"

static throng_error why;

#define OK(call) assert_int_equal(call, THRONG_OK)
#define REFUSED(call, status, words)                                                               \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_contains(why.message, words);                                                       \
    } while (0)

#endif
