/* `throng view` in a real window, with real key and mouse events. */
#include "support/test.h"

#include "support/summary.h"
#include "view/desk.h"

/* With no overlay, a world of 40 x 20 is in the middle of this window, at 9.7 pixels a cell. */
#define BARE "--size 400x200 --keys h "
#define ON_CPU "--backend cpu "

enum {
    MANY = 1 << 30
};

static double x_of(double cells) {
    return 200 + (cells - 20) * 9.7;
}

static double y_of(double cells) {
    return 100 + (cells - 10) * 9.7;
}

static void click(double x, double y, int button) {
    user("mousemove %.0f %.0f click %d", x_of(x), y_of(y), button);
}

static void drag(double x, double y, double to_x, double to_y, int button) {
    user("mousemove %.0f %.0f mousedown %d mousemove %.0f %.0f mouseup %d", x_of(x), y_of(y),
         button, x_of(to_x), y_of(to_y), button);
}

static void step(int ticks) {
    user("key --delay 1 --repeat %d period", ticks);
}

TEST(it_steps_pauses_and_changes_speed) {
    view_start(BARE "melee.yaml");
    step(3);
    await_title("paused at tick 3 ");
    user("key bracketright bracketright space");
    await_title("speed x4 ");
    user("key bracketleft");
    await_title("speed x2 ");
    user("key space");
    await_title("paused");
    const char *json = view_quit();
    assert_summary(json, "backend", "gl");
    assert_same_hash(json, shell_ok("throng run melee.yaml " ON_CPU "--json --ticks %s",
                                    summary_text(json, "ticks").text));
}

TEST(it_pans_zooms_fits_and_resizes) {
    view_start(BARE ON_CPU "walk.yaml");
    const blot first = await_place(HUE_RED, x_of(5), y_of(10));
    await_place(HUE_BLUE, x_of(30), y_of(4));
    drag(20, 10, 25, 13, 1);
    await_place(HUE_RED, x_of(10), y_of(13));
    user("mousemove %.0f %.0f click --repeat 3 --delay 1 4", x_of(10), y_of(13));
    await_count(HUE_RED, 3 * first.count, 6 * first.count);
    await_place(HUE_RED, x_of(10), y_of(13));
    user("key 0");
    await_place(HUE_RED, x_of(5), y_of(10));
    user("key Left Left");
    await_place(HUE_RED, x_of(5) + 24, y_of(10));
    user("key 0 windowsize $window 800 400");
    await_place(HUE_BLUE, 2 * x_of(30), 2 * y_of(4));
    user("mousemove %.0f %.0f click 1", 2 * x_of(30), 2 * y_of(4));
    await_words("NPC 1: post of blue");
    view_quit();
}

TEST(a_click_tells_why_an_npc_did_what_it_did) {
    view_start(BARE "duel.yaml");
    step(2);
    click(10, 10, 1);
    await_words("NPC 0: gun of red\nstate: fire");
    await_words("  no  enemies == 0\n");
    await_words("tick 1: watch -> fire, when enemy_distance < 9 (rule 1 of watch)");
    view_quit();
}

TEST(a_right_click_sets_the_goal) {
    view_start(BARE "walk.yaml");
    click(5, 10, 1);
    click(20, 16, 3);
    await_words("sent 1 NPC to (20.0, 16.0)");
    user("key Escape");
    step(40);
    await_title("tick 40 ");
    await_place(HUE_RED, x_of(20), y_of(16));
    assert_summary(view_quit(), "groups.red.arrived", "1");
}

TEST(a_painted_wall_stops_an_npc_until_it_is_erased) {
    view_start(BARE "walk.yaml --set 'groups.red.goal=[35,10]'");
    const blot edge = await_count(HUE_SLATE, 0, MANY);
    user("key w 3");
    drag(20.5, 0.5, 20.5, 19.5, 1);
    const blot wall = await_count(HUE_SLATE, edge.count + 4500, edge.count + 6500);
    step(40);
    await_title("tick 40 ");
    assert_true(await_count(HUE_RED, 1, MANY).x < x_of(19));
    drag(20.5, 7.5, 20.5, 12.5, 3);
    await_count(HUE_SLATE, 0, wall.count - 1500);
    step(60);
    await_place(HUE_RED, x_of(35), y_of(10));
    view_quit();
}

TEST(the_count_doubles_and_halves) {
    view_start(BARE ON_CPU "melee.yaml");
    user("key plus plus");
    await_words("restarted with 160 NPCs");
    user("key minus");
    await_words("restarted with 80 NPCs");
    assert_summary(view_quit(), "groups.blue.count", "40");
}

TEST(saving_the_file_reloads_it_and_an_error_leaves_the_run_alone) {
    shell_ok("cp walk.yaml edited.yaml");
    view_start(BARE ON_CPU "edited.yaml");
    step(5);
    const blot walker = await_place(HUE_RED, x_of(5), y_of(10));
    shell_ok("sed s/speed/sped/ walk.yaml >edited.yaml");
    await_words("edited.yaml:5:");
    await_count(HUE_RED, walker.count + 5000, MANY); /* the error's panel */
    step(1);
    await_title("tick 6 ");
    shell_ok("sed 's/5, 10/12, 15/' walk.yaml >new; mv new edited.yaml");
    await_words("reloaded edited.yaml");
    await_title("tick 0 ");
    await_place(HUE_RED, x_of(12), y_of(15));
    view_quit();
}

TEST(the_overlay_hides_and_a_key_saves_the_picture) {
    view_start("--size 800x400 " ON_CPU "walk.yaml");
    assert_true(await_count(HUE_YELLOW, 20, MANY).x < 240); /* the scenario's name */
    user("key h");
    await_count(HUE_YELLOW, 0, 0);
    user("key p");
    await_words("saved throng-1.png");
    const blot saved = png_find("throng-1.png", HUE_BLUE);
    assert_int_equal(await_place(HUE_BLUE, saved.x, saved.y).count, saved.count);
    view_quit();
}

TEST(a_sky_is_orbited_and_an_aircraft_followed) {
    view_start("--size 600x400 --keys h " ON_CPU "sky.yaml");
    const blot balloon = await_count(HUE_BLUE, 50, MANY);
    user("mousemove 300 200 mousedown 1 mousemove 420 240 mouseup 1");
    await_move(HUE_BLUE, balloon);
    user("key 0");
    await_place(HUE_BLUE, balloon.x, balloon.y);
    const blot aircraft = await_count(HUE_RED, 5, MANY);
    user("mousemove %.0f %.0f click 1 key l", aircraft.x, aircraft.y);
    await_words("NPC 0: aircraft of red");
    const blot followed = await_move(HUE_RED, aircraft);
    const blot passed = await_count(HUE_BLUE, 50, MANY);
    step(20);
    await_title("tick 20 ");
    await_move(HUE_BLUE, passed);
    const blot later = await_count(HUE_RED, 5, MANY);
    assert_close(followed.x, 300, 8);
    assert_close(later.x, 300, 8);
    assert_close(later.y, 200, 8);
    view_quit();
}

TEST(it_quits_after_its_frames) {
    assert_contains(shell_ok("throng view walk.yaml --size 200x100 --frames 3"), "npcs      2");
    assert_fails(shell("env -u DISPLAY throng view walk.yaml"), 3, "cannot open a window");
}

TEST(a_display_with_only_opengl_3_shows_the_cpu_back_end) {
    const char *old = "MESA_GL_VERSION_OVERRIDE=3.3 LIBGL_ALWAYS_SOFTWARE=1 "
                      "__GLX_VENDOR_LIBRARY_NAME=mesa throng view walk.yaml --frames 1 " BARE;
    assert_fails(shell("%s --png old.png", old), 0, "using the cpu back end");
    assert_close(png_find("old.png", HUE_BLUE).x, x_of(30), 2);
    assert_fails(shell("%s --backend gl", old), 3, "no OpenGL 4.3");
}

#define FOUR "--set 'groups.red.spawn=[[4,4],[4,8],[4,12],[4,16]]' "

TEST(a_squad_is_boxed_formed_up_and_saved_with_its_queue) {
    view_start(BARE ON_CPU FOUR "walk.yaml --save ordered.snap");
    user("key g");
    drag(1, 1, 8, 14, 1);
    await_words("selected 3 NPCs");
    user("keydown shift");
    click(4, 16, 1);
    user("keyup shift key s");
    await_words("selected 4 NPCs");
    drag(14, 6, 14, 14, 3);
    await_words("sent 4 NPCs to a wedge at (14.0, 10.0), facing 0");
    const blot mark = await_place(HUE_YELLOW, x_of(14), y_of(10));
    user("key s s keydown shift mousemove %.0f %.0f mousedown 3 mousemove %.0f %.0f", x_of(30),
         y_of(15), x_of(20), y_of(15));
    assert_true(await_count(HUE_YELLOW, mark.count + 40, MANY).x > x_of(16)); /* the slots */
    user("mouseup 3 keyup shift");
    await_words("will then send 4 NPCs to a block at (25.");
    await_words("facing 90");
    view_quit();
    shell_ok("throng run --resume ordered.snap --ticks 100 --png formed.png " ON_CPU);
    const blot formed = png_find("formed.png", HUE_RED);
    assert_close(formed.x / 26, 25, 0.3); /* pixels to a cell */
    assert_close(formed.y / 26, 15, 0.3);
}

TEST(an_npc_is_sent_after_another_and_called_back) {
    view_start(BARE ON_CPU "walk.yaml");
    click(5, 10, 1);
    user("key a");
    click(30, 4, 3);
    await_words("sent 1 NPC after NPC 1");
    step(5);
    click(5, 18, 1);
    await_words("selected 0 NPCs");
    const blot going = await_move(HUE_RED, (blot){1, x_of(5), y_of(10)});
    user("mousemove %.0f %.0f click 1 key o", going.x, going.y);
    await_words("ordered to (30.0, 4.0)");
    await_words("took back the orders of 1 NPC");
    step(30);
    await_title("tick 35 ");
    assert_true(await_count(HUE_RED, 1, MANY).x < x_of(15));
    view_quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_steps_pauses_and_changes_speed),
        cmocka_unit_test(it_pans_zooms_fits_and_resizes),
        cmocka_unit_test(a_click_tells_why_an_npc_did_what_it_did),
        cmocka_unit_test(a_right_click_sets_the_goal),
        cmocka_unit_test(a_painted_wall_stops_an_npc_until_it_is_erased),
        cmocka_unit_test(the_count_doubles_and_halves),
        cmocka_unit_test(saving_the_file_reloads_it_and_an_error_leaves_the_run_alone),
        cmocka_unit_test(the_overlay_hides_and_a_key_saves_the_picture),
        cmocka_unit_test(a_sky_is_orbited_and_an_aircraft_followed),
        cmocka_unit_test(it_quits_after_its_frames),
        cmocka_unit_test(a_display_with_only_opengl_3_shows_the_cpu_back_end),
        cmocka_unit_test(a_squad_is_boxed_formed_up_and_saved_with_its_queue),
        cmocka_unit_test(an_npc_is_sent_after_another_and_called_back),
    };
    return cmocka_run_group_tests(tests, desk_open, desk_close);
}
