/* Using a simulation that came from a fuzzed snapshot. */
#ifndef TEST_FUZZ_STEP_ON_H
#define TEST_FUZZ_STEP_ON_H

#include "throng.h"

/* Steps it a few times and reads it back. Gives NULL, or the promise that it broke. */
const char *step_on(throng_sim *sim);

#endif
