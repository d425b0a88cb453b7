#include "support/test.h"

#include <zlib.h>

#include "support/folder.h"
#include "support/heap.h"
#include "support/sample.h"
#include "support/scratch.h"
#include "world/maps.h"
#include "world/world.h"

TEST(a_pixel_darker_than_the_threshold_is_a_wall) {
    throng_world_def def = throng_default_world();
    def.map = scratch_text("ramp.pgm", "P2 5 1 255 0 127 128 205 255");
    assert_picture(map_create(&def), "##...", "by default");
    def.threshold = 206;
    assert_picture(map_create(&def), "####.", "at 206");
    def.threshold = 0;
    assert_picture(map_create(&def), ".....", "at 0");
    def.threshold = 256;
    throng_world *world = NULL;
    throng_error error;
    assert_refused_at(throng_world_create(&def, &world, &error), &error, "world.threshold",
                      "0 to 255");
}

TEST(binary_pixels_may_look_like_blanks_and_comments) {
    assert_text_is_map("P5 3 1 40\n\n #", "#..");
    assert_text_is_map("P5\r\n2 1\r\n255\r\n\xFF\n", ".#");
}

TEST(a_damaged_pgm_is_refused) {
    assert_text_refused("P2 2 1 15 3 16", "over its maxval");
    assert_text_refused("P2 1 1 0 0", "maxval");
    assert_text_refused("P2 1 1 65536 0", "maxval");
    assert_text_refused("P2 2 1 255 1 x", "no number");
    assert_text_refused("P2 2 1 255 1 2 3", "more pixels");
    assert_text_refused("P2 0 1 255 ", "0 by 1");
}

/* Overwrites bytes of a file, and expects a refusal that allocates nothing for pixels. */
static void assert_patch_refused(const char *path, size_t at, const char *patch, size_t size,
                                 const char *words) {
    const tg_bytes bytes = file_content(path);
    memcpy(bytes.data + at, patch, size);
    if (strstr(path, ".png")) {
        const uLong sum = crc32(0, bytes.data + 12, 17);
        for (int i = 0; i < 4; i++) {
            bytes.data[29 + i] = (uint8_t)(sum >> (24 - 8 * i));
        }
    }
    (void)heap_take_total();
    assert_map_refused(bytes.data, bytes.size, words);
    assert_in_range(heap_take_total(), 0, 1 << 14);
    free(bytes.data);
}

#define ASSERT_PATCH_REFUSED(name, at, patch, words)                                               \
    assert_patch_refused(ROOM_FILES "image/" name, at, patch, sizeof(patch) - 1, words)

TEST(a_header_is_not_trusted) {
    ASSERT_PATCH_REFUSED("grey.png", 16, "\0\1\0\0\0\1\0\0", "65536 by 65536 pixels");
    ASSERT_PATCH_REFUSED("grey.png", 16, "\0\0\x20\0\0\0\x20\0", "cut off");
    ASSERT_PATCH_REFUSED("rgb.bmp", 18, "\0\0\1\0\0\0\1\0", "65536 by 65536 pixels");
    ASSERT_PATCH_REFUSED("rgb.bmp", 18, "\0\x20\0\0\0\x20\0\0", "cut off");
    ASSERT_PATCH_REFUSED("grey.jpg", 94, "\xFF\xFF\xFF\xFF", "65535 by 65535 pixels");
    ASSERT_PATCH_REFUSED("grey.jpg", 94, "\x20\0\x20\0", "cut off");
    (void)heap_take_total();
    assert_text_refused("P5 8192 8192 255\nabc", "cut off");
    assert_in_range(heap_take_total(), 0, 1 << 14);
}

TEST(damage_is_named) {
    ASSERT_PATCH_REFUSED("grey.png", 50, "??", "checksum");
    ASSERT_PATCH_REFUSED("palette.bmp", 30, "\5", "wraps another format");
    ASSERT_PATCH_REFUSED("runs-8.bmp", 62, "\xFF", "more pixels");
    ASSERT_PATCH_REFUSED("runs-8.bmp", 63, "\2", "not in its palette");
    ASSERT_PATCH_REFUSED("palette.bmp", 64, "\x09", "not in its palette");
}

static void assert_layer(throng_layer_def layer, const char *expected) {
    throng_world_def def = throng_default_world();
    def.width = 4;
    def.height = 2;
    def.layers = &layer;
    def.layer_count = 1;
    throng_world *world = map_create(&def);
    assert_memory_equal(world->layers, expected, 8);
    throng_world_destroy(world);
}

TEST(a_layer_is_stretched_over_the_world) {
    throng_layer_def layer = throng_default_layer();
    layer.file = scratch_text("wide.pgm", "P2 2 1 5 1 5");
    assert_layer(layer, "\x33\x33\xFF\xFF\x33\x33\xFF\xFF");
    /* Transparent is 0. These are the room's columns 1, 4, 6 and 9, of its rows 1 and 5. */
    layer.file = ROOM_FILES "image/rgba.png";
    assert_layer(layer, "\0\0\0\0\0\0\0\0");
    layer.file = NULL;
    layer.pixels = (const uint8_t *)"abcdefghijkl";
    layer.width = 12;
    layer.height = 1;
    assert_layer(layer, "behkbehk");
}

TEST(a_layer_that_is_no_image_is_blamed) {
    throng_layer_def layer = throng_default_layer();
    layer.name = "heat";
    layer.file = scratch_text("heat.txt", "warm");
    throng_world_def def = throng_default_world();
    def.width = def.height = def.layer_count = 1;
    def.layers = &layer;
    throng_world *world = NULL;
    throng_error error;
    assert_refused_at(throng_world_create(&def, &world, &error), &error, "world.layers.heat",
                      "heat.txt: this is not a known image");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pixel_darker_than_the_threshold_is_a_wall),
        cmocka_unit_test(binary_pixels_may_look_like_blanks_and_comments),
        cmocka_unit_test(a_damaged_pgm_is_refused),
        cmocka_unit_test(a_header_is_not_trusted),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(a_layer_is_stretched_over_the_world),
        cmocka_unit_test(a_layer_that_is_no_image_is_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
