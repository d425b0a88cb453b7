/* Shortest ways among circles and walls by brute force: every tangent, against every obstacle. */
#ifndef TEST_PATH_TANGENT_ORACLE_H
#define TEST_PATH_TANGENT_ORACLE_H

#include "world/world.h"

/* A radius a little below 0 lets the line run along a wall. */
bool oracle_line_is_clear(const throng_world *world, double radius, tg_point from, tg_point to);

/* Infinite where there is no way. */
double oracle_length(const throng_world *world, double radius, tg_point from, tg_point to);

#endif
