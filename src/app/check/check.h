/* The parts of `throng check`. */
#ifndef TG_APP_CHECK_CHECK_H
#define TG_APP_CHECK_CHECK_H

#include <stdio.h>

#include "app/cli/input.h"
#include "throng_internal.h"

/* An input that has passed every check, and what is known about it. */
typedef struct tg_checked {
    tg_input input;
    throng_world *world;
    tg_fsm fsm;
    uint64_t blocked;  /* cells */
    tg_texts warnings; /* each starts with FILE:LINE:COLUMN */
    tg_arena arena;
} tg_checked;

throng_status tg_count_blocked(const throng_world *world, uint64_t *blocked, throng_error *error);

/* Adds a warning for each thing that is allowed, but is likely a mistake. */
throng_status tg_find_warnings(tg_checked *checked, throng_error *error);

/* The NPCs at the start. */
uint64_t tg_count_npcs(const throng_sim_def *def);
uint32_t tg_count_events(const throng_sim_def *def, throng_event_type type);

void tg_describe_text(const tg_checked *checked, FILE *file);
void tg_describe_json(const tg_checked *checked, FILE *file);

/* A graph for Graphviz, of the kinds from `first` up to, but not including, `end`. */
void tg_write_dot(const tg_checked *checked, uint32_t first, uint32_t end, FILE *file);

/* The lookup table as a PNG. Each next state has a colour, which is dim where no rule fires. */
throng_status tg_save_fsm_picture(const tg_checked *checked, const char *path, throng_error *error);

#endif
