/* Hands libFuzzer the target that the variable FUZZ_TARGET names. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    fuzz_fn *run = fuzz_find_target(name ? name : "");
    if (!run) {
        (void)fputs("FUZZ_TARGET must name one of tests/fuzz/targets.c\n", stderr);
        exit(2);
    }
    const char *broken = run(bytes, size);
    if (broken) {
        (void)fprintf(stderr, "broken promise: %s\n", broken);
        abort();
    }
    return 0;
}
