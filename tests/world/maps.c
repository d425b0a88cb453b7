#include "world/maps.h"

#include "support/test.h"
#include "world/map.h"

throng_world *map_create(const throng_world_def *def) {
    throng_world *world = NULL;
    throng_error error;
    if (throng_world_create(def, &world, &error) != THRONG_OK) {
        fail_msg("%s", error.message);
    }
    return world;
}

throng_world *map_load(const char *path) {
    throng_world_def def = throng_default_world();
    def.map = path;
    return map_create(&def);
}

static throng_status parse(const void *bytes, size_t size, throng_world **world,
                           throng_error *error) {
    throng_world_def def = throng_default_world();
    def.map = "m";
    /* With nothing after it, so that AddressSanitizer sees a read past the end. */
    uint8_t *exact = tg_allocate(size, 1);
    const throng_status status = tg_map_parse(memcpy(exact, bytes, size), size, &def, world, error);
    free(exact);
    return status;
}

throng_world *map_parse(const void *bytes, size_t size) {
    throng_world *world = NULL;
    throng_error error;
    if (parse(bytes, size, &world, &error) != THRONG_OK) {
        fail_msg("%s", error.message);
    }
    return world;
}

size_t map_count_walls(const throng_world *world) {
    size_t count = 0;
    for (int32_t y = 0; y < world->height; y++) {
        for (int32_t x = 0; x < world->width; x++) {
            count += throng_world_is_blocked(world, x, y);
        }
    }
    return count;
}

void assert_picture(throng_world *world, const char *picture, const char *what) {
    char drawn[256] = "";
    assert_true((size_t)(world->width + 1) * (size_t)world->height < sizeof drawn);
    char *at = drawn;
    for (int32_t y = 0; y < world->height; y++) {
        for (int32_t x = 0; x < world->width; x++) {
            *at++ = throng_world_is_blocked(world, x, y) ? '#' : '.';
        }
        *at++ = y + 1 < world->height ? '/' : '\0';
    }
    throng_world_destroy(world);
    if (strcmp(drawn, picture) != 0) {
        fail_msg("%s\n     is %s\n    not %s", what, drawn, picture);
    }
}

void assert_text_is_map(const char *text, const char *picture) {
    assert_picture(map_parse(text, strlen(text)), picture, text);
}

void assert_map_refused(const void *bytes, size_t size, const char *words) {
    throng_world *world = NULL;
    throng_error error = {0};
    const throng_status status = parse(bytes, size, &world, &error);
    if (status != THRONG_ERROR_INPUT || world || strncmp(error.message, "m:", 2) != 0 ||
        !strstr(error.message, words)) {
        fail_msg("wanted '%s' of %zu bytes, but got status %d, '%s'", words, size, status,
                 error.message);
    }
}

void assert_text_refused(const char *text, const char *words) {
    assert_map_refused(text, strlen(text), words);
}
