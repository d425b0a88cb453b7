/* Starting, stepping and reading simulations. Each call fails the test unless it succeeds. */
#ifndef TEST_SIM_RIG_H
#define TEST_SIM_RIG_H

#include "support/test.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/random.h"
#include "support/summary.h"

/* Of the last call that was given it. */
extern throng_error why;

#define OK(call) check_status(call, THRONG_OK, "", #call)
#define REFUSED(call, status, words) check_status(call, status, words, #call)
void check_status(throng_status got, throng_status wanted, const char *words, const char *call);

/* Zero is empty; free `items`. */
typedef TG_ARRAY(char) text;
void add_text(text *whole, const char *format, ...) TG_PRINTF(2);

throng_options cpu_options(uint32_t threads);
throng_options waiving(throng_options options, uint32_t waivers);

/* Runs the tests with the CPU as the present back end, and again with OpenGL. */
#define run_on_both_back_ends(tests)                                                               \
    (cmocka_run_group_tests_name("cpu", tests, use_cpu, NULL) +                                    \
     cmocka_run_group_tests_name("gl", tests, use_gl, NULL))
int use_cpu(void **cmocka_state);
int use_gl(void **cmocka_state);
throng_options present_options(void);

/* As a host would start it. */
throng_sim *start_lean(const char *yaml, throng_options options);

/* A GL simulation has shaders for the features that it uses, and each set of those takes seconds
 * to compile. These turn on all that they can, so that tests share a few sets. */
throng_sim *start_with(const char *yaml, throng_options options);
throng_sim *start(const char *yaml); /* on the present back end */
throng_sim *resume(const char *path, throng_options options);

/* With shaders of its own, as if its crowd were large. */
throng_sim *start_tailored(const char *yaml, throng_options options);

void step(throng_sim *sim, uint32_t ticks);
uint64_t hash_of(throng_sim *sim);
size_t npc_count(throng_sim *sim);
throng_frame *frame_of(throng_sim *sim, throng_timing timing);
throng_npc npc_of(throng_sim *sim, uint32_t id);
const char *state_of(throng_sim *sim, uint32_t id);
throng_group_summary summary_of(throng_sim *sim, uint32_t group);

double distance_between(throng_vec a, throng_vec b);
double distance_to(throng_sim *sim, uint32_t id, double x, double y);
throng_place point_at(double x, double y);
throng_place place_named(const char *name);

/* Steps until an NPC is in a state, for at most this many ticks. Gives the tick that it came to. */
uint32_t step_until(throng_sim *sim, uint32_t id, const char *state, uint32_t most);

bool are_alike(throng_npc a, throng_npc b);

/* How two simulations differ in their NPCs, world, hash or summaries, until the next call; NULL if
 * they do not. */
const char *difference_of(throng_sim *first, throng_sim *second);
void assert_same(throng_sim *first, throng_sim *second);

/* Takes the reports of both. */
bool have_same_reports(throng_sim *first, throng_sim *second, throng_timing timing);

/* Steps both, and fails the test at the first tick after which they or their reports differ. */
void step_alike(throng_sim *first, throng_sim *second, uint32_t ticks);

#endif
