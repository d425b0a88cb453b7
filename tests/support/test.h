/* cmocka, with the headers that it needs first, and what every test may use. */
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"

/* Opens a test: TEST(walls_hold) { ... } */
#define TEST(name) static void name(void **cmocka_state __attribute__((unused)))

/* The path of a file in the folder of shared material, until the next call. Skips the test, and
 * says so, where that is absent. */
const char *shared_file(const char *name);

/* Skips the test if THRONG_WITHOUT_GL is set, as under an emulator that has no driver. */
void skip_if_without_gl(void);

#endif
