/* Playing scenarios through the public interface, by names and seconds. Any failure fails the
 * test. */
#ifndef TEST_EXAMPLES_PLAY_H
#define TEST_EXAMPLES_PLAY_H

#include "support/test.h"

#define EXAMPLES TEST_SOURCE_DIR "/examples/"

/* Overrides, as `--set` takes them. */
#define SET(...) ((const char *const[]){__VA_ARGS__, NULL})

/* These run on the CPU. `overrides` is NULL or a SET. */
throng_sim *play_file(const char *path, const char *const *overrides);
throng_sim *play_text(const char *yaml, const char *const *overrides);

void step(throng_sim *sim);
double seconds(const throng_sim *sim);
void play_to(throng_sim *sim, double time);

/* Steps until the NPC is in that state, which must be before `deadline`. Gives the time. */
double play_to_state(throng_sim *sim, uint32_t id, const char *state, double deadline);

throng_npc npc_of(throng_sim *sim, uint32_t id);
const char *state_of(throng_sim *sim, uint32_t id);
throng_group_summary summary_of(throng_sim *sim, const char *group);
double variable_of(throng_sim *sim, uint32_t id, const char *name);
double global_of(throng_sim *sim, const char *name);

/* Over the whole of a flat world. */
double layer_total(throng_sim *sim, const char *name);
bool is_in_zone(const throng_sim *sim, throng_vec point, const char *zone);
double distance_between(throng_vec a, throng_vec b);

/* Fails the test unless `throng verify`, with these arguments, finds the back ends identical. */
void assert_verifies(const char *arguments);

#endif
