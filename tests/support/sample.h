/* A small definition that uses every sort of member, for tests to change. */
#ifndef TEST_SUPPORT_SAMPLE_H
#define TEST_SUPPORT_SAMPLE_H

#include "throng.h"

/* It points into itself, so it must not be moved. */
typedef struct sample {
    throng_sim_def sim;
    throng_world_def world;
    throng_rect wall;
    throng_circle circle;
    throng_zone_def zones[2];
    throng_layer_def layer;
    uint8_t pixels[4];
    throng_kind_def kinds[2];   /* tank, and rock, which has no states */
    throng_state_def states[3]; /* patrol, attack, dead */
    throng_transition_def patrol[2], attack[2];
    throng_group_def groups[2]; /* red, blue */
    throng_vec route[2];
    const char *goals[2];
    throng_event_def events[3]; /* block, signal, spawn */
} sample;

void sample_make(sample *s);

throng_transition_def sample_transition(const char *when, const char *to);

/* Fails the test unless the status is an input error at `key`, whose message holds `words`. */
void assert_refused_at(throng_status status, const throng_error *error, const char *key,
                       const char *words);

#endif
