#include "support/test.h"

#include "world/maps.h"
#include "world/world.h"

#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"

TEST(the_header_may_be_typed_loosely) {
    assert_text_is_map("WIDTH\t3\n  Height  2\nMAP\n.@.\nT..", ".#./#..");
}

TEST(a_fault_is_located) {
    assert_text_refused(HEADER "...\n.x.\n", "m:6:2: 'x' is not a cell; . G S are free");
    assert_text_refused(HEADER "...\n\n..\n", "m:7:3: this row has 2 cells, but the header gives");
    assert_text_refused(HEADER "....\n...\n", "m:5:4: this row has 4 cells");
    assert_text_refused(HEADER "...\n", "ends after 1 rows, but the header gives a height of 2");
    assert_text_refused(HEADER "...\n...\n...\n", "m:7:1: there are more rows");
    assert_text_refused("height 2\nheight 3\n", "m:2:1: the header gives its height twice");
    assert_text_refused("height 1,024\n", "m:1:8: height needs a number");
    assert_text_refused("height 1\nmap\n.\n", "m:2:1: the header gives no width");
    assert_text_refused("height 1.5\nwidth 1\nmap\n.\n", "must be a whole number");
}

TEST(the_largest_map_is_read) {
    const size_t side = TG_MAX_WORLD_SIDE;
    static const char header[] = "type octile\nheight 8192\nwidth 8192\nmap\n";
    const size_t size = strlen(header) + (side + 1) * side;
    char *text = malloc(size);
    memset(text, '.', size);
    memcpy(text, header, sizeof header - 1);
    for (size_t y = 0; y < side; y++) {
        text[size - 1 - y * (side + 1)] = '\n';
    }
    text[size - 2] = '@';
    throng_world *world = map_parse(text, size);
    assert_true(world->width == 8192 && world->height == 8192);
    assert_true(throng_world_is_blocked(world, 8191, 8191));
    assert_false(throng_world_is_blocked(world, 8190, 8191));
    throng_world_destroy(world);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_may_be_typed_loosely),
        cmocka_unit_test(a_fault_is_located),
        cmocka_unit_test(the_largest_map_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
