/* Filling in a throng_error. */
#ifndef TG_BASE_ERROR_H
#define TG_BASE_ERROR_H

#include "throng.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define TG_PRINTF(format_index)                                                                    \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define TG_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define TG_PRINTF(format_index)
#endif

/* Returns from the caller when the call fails. */
#define TG_TRY(call)                                                                               \
    do {                                                                                           \
        const throng_status tried = (call);                                                        \
        if (tried != THRONG_OK) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* Describes a failure, with no key. `error` may be NULL. */
void tg_error_set(throng_error *error, throng_status status, const char *format, ...) TG_PRINTF(3);

/* Names the scenario key that a described failure is about. */
void tg_error_set_key(throng_error *error, const char *format, ...) TG_PRINTF(2);

/* Describes a failure and yields its status. A macro, so that analysers see which status. */
#define TG_FAIL(error, status, ...)                                                                \
    (tg_error_set(error, status, __VA_ARGS__), (throng_status)(status))
/* Returns from a public function that was given NULL for this parameter. */
#define TG_REQUIRE(pointer)                                                                        \
    TG_TRY((pointer) ? THRONG_OK                                                                   \
                     : TG_FAIL(error, THRONG_ERROR_INPUT, "%s was given NULL for `%s`", __func__,  \
                               #pointer))

#define TG_FAIL_MEMORY(error, what)                                                                \
    TG_FAIL(error, THRONG_ERROR_MEMORY, "out of memory for %s", what)

#endif
