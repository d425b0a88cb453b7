/* Scenarios in which every sort of plan is under way at once. */
#ifndef TEST_SIM_BUSY_H
#define TEST_SIM_BUSY_H

#include "sim/rig.h"

/* Routes, fields, D* Lite, leaders, moving obstacles, a fight, waves, and a gate that opens and
 * shuts. */
extern const char BUSY_TOWN[];

/* Leaders with the window planner, their flocks, waves, and a wall that comes and goes. */
extern const char BUSY_SKY[];

/* Gives one of every command to either. */
void give_every_command(throng_sim *sim);

#endif
