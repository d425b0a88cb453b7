/* What the tests of the scenario loader share. Text is read as the file "s.yaml". */
#ifndef TEST_SCENARIO_LOADING_H
#define TEST_SCENARIO_LOADING_H

#include "throng.h"

#define SCENARIO_FILES TEST_SOURCE_DIR "/tests/scenario/files/"
#define WORLD "world: {size: [20, 10]}\n"

/* A list of overrides. */
#define SET(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each fails the test on an error. `overrides` ends with NULL, or is NULL. The definition lasts
 * until the program exits. */
const throng_sim_def *load_bytes(const void *bytes, size_t size, const char *const *overrides);
const throng_sim_def *load_text(const char *text, const char *const *overrides);
const throng_sim_def *load_file(const char *path, const char *const *overrides);

/* Loading the text, or else making its world, is an input error whose message holds `words`. */
void assert_refused_with(const char *text, const char *const *overrides, const char *words);
void assert_refused(const char *text, const char *words);

/* In every member that a snapshot keeps, and in every cell of their worlds. */
void assert_same_def(const throng_sim_def *a, const throng_sim_def *b);

#endif
