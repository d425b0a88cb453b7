/* One entry point for each parser of ours. tools/fuzz runs them under libFuzzer, and test_inputs.c
 * replays what that has found. */
#ifndef TEST_FUZZ_TARGETS_H
#define TEST_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

/* Gives NULL, or the promise that the parser broke on these bytes. */
typedef const char *fuzz_fn(const uint8_t *bytes, size_t size);

/* NULL for an unknown name. */
fuzz_fn *fuzz_find_target(const char *name);

#endif
