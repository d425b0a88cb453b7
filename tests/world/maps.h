/* What the tests of the map readers share. */
#ifndef TEST_WORLD_MAPS_H
#define TEST_WORLD_MAPS_H

#include "throng.h"

/* Every file in the folders here is the same room. */
#define ROOM_FILES TEST_SOURCE_DIR "/tests/world/maps/"

/* A picture is rows of '#' and '.', with '/' between. */
#define ROOM "###########/#....#....#/#.##.#...../#.........#/#....###..#/#.#.......#/####.######"

/* Each fails the test on an error. Bytes are read as the file "m". */
throng_world *map_create(const throng_world_def *def);
throng_world *map_load(const char *path);
throng_world *map_parse(const void *bytes, size_t size);

size_t map_count_walls(const throng_world *world);

/* Destroys the world. `what` names it on failure. */
void assert_picture(throng_world *world, const char *picture, const char *what);
void assert_text_is_map(const char *text, const char *picture);

/* The bytes are an input error, whose message names the file and holds `words`. */
void assert_map_refused(const void *bytes, size_t size, const char *words);
void assert_text_refused(const char *text, const char *words);

#endif
