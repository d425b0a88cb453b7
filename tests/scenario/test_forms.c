/* Scenarios as people write and save them. */
#include "support/test.h"

#include <locale.h>

#include "scenario/loading.h"
#include "support/folder.h"
#include "support/resave.h"

static void check_resaved(const char *path) {
    const throng_sim_def *clean = load_file(path, NULL);
    const tg_bytes text = file_content(path);
    for (int form = 0; form < RESAVE_FORMS; form++) {
        const tg_bytes saved = resave((const char *)text.data, form);
        assert_same_def(load_bytes(saved.data, saved.size, NULL), clean);
        free(saved.data);
    }
    free(text.data);
}

TEST(a_file_may_be_saved_in_any_way) {
    for_each_file(SCENARIO_FILES "*.yaml", check_resaved);
}

TEST(names_may_be_in_any_script) {
    static const char text[] =
        "world: {size: [9, 9], zones: {قاعدة: [0, 0, 2, 2]}}\n"
        "kinds: {戦車: {states: {ждать: {transitions: [{when: in_zone قاعدة, to: 🐜}]}, 🐜: }}}\n"
        "groups: {'=1+1, \"x\"': {kind: 戦車, team: no, goal: قاعدة}, 1984: {kind: 戦車}}\n";
    for (int form = 0; form < RESAVE_FORMS; form++) {
        const tg_bytes saved = resave(text, form);
        const throng_sim_def *def = load_bytes(saved.data, saved.size, NULL);
        assert_string_equal(def->kinds->states[1].name, "🐜");
        assert_string_equal(def->groups[0].name, "=1+1, \"x\"");
        assert_string_equal(def->groups[0].team, "no");
        assert_string_equal(def->groups[0].goal.name, "قاعدة");
        assert_string_equal(def->groups[1].name, "1984");
        free(saved.data);
    }
}

static void assert_same_text(const char *text, const char *clean) {
    assert_same_def(load_text(text, NULL), load_text(clean, NULL));
}

TEST(values_may_be_spelled_in_many_ways) {
    static const char clean[] = WORLD "ticks: 1000\nkinds: {k: {speed: 0.5, fragile: true}}\n"
                                      "groups: {g: {kind: k, spawn: [1, 2, 3, 4], planner: jps}}";
    assert_same_text("{\"world\": {\"size\": [\"20\", '10']}, \"ticks\": \"1000\",\n"
                     "\t\"kinds\": {\"k\": {\"speed\": \" 0.5 \", \"fragile\": \"true\"}},\n"
                     "\t\"groups\": {\"g\": {\"kind\": \"k\", \"spawn\": [\"1\", \"2\", 3, 4],\n"
                     "\t\"planner\": \"jps\", \"team\": null}}}",
                     clean);
    assert_same_text("%YAML 1.1\n---\nworld: {size: [20.0,1e1]}\nticks: 1_000\nseed: ~\n"
                     "kinds: {k: {speed: +.5, fragile: Yes}}\nevents:\n"
                     "groups: {g: {kind: !!str k, spawn: [1,2,3,4], planner: JPS}}\n...\n---\n",
                     clean);
}

TEST(text_from_a_web_page_may_have_no_break_spaces) {
    assert_same_text("world:\u00A0\n\u00A0\u00A0size:\u00A0[20,\u00A010]\n", WORLD);
}

TEST(anchors_and_merges_are_written_out) {
    assert_same_text("templates:\n"
                     "  - &fast {speed: 9, sight: 9}\n"
                     "  - &big {radius: &two 2, speed: 1}\n" WORLD
                     "kinds: {a: *fast, b: {sight: *two, <<: [*fast, *big]}}",
                     WORLD "kinds: {a: {speed: 9, sight: 9}, b: {radius: 2, speed: 9, sight: 2}}");
    /* The first state is the initial one, so a merge keeps the order. */
    assert_same_text(WORLD
                     "kinds: {a: {states: &s {z: , y: }}, b: {states: {<<: *s, z: {do: die}}}}",
                     WORLD "kinds: {a: {states: {z: , y: }}, b: {states: {z: {do: die}, y: }}}");
}

TEST(the_locale_changes_nothing) {
    const throng_sim_def *clean = load_file(SCENARIO_FILES "every_key.yaml", NULL);
    enter_foreign_locale();
    assert_same_def(load_file(SCENARIO_FILES "every_key.yaml", NULL), clean);
    (void)load_text(WORLD "kinds: {k: {states: {s: {do: IDLE}}}}", NULL);
    assert_refused(WORLD "kinds: {k: {fov: 360.5}}", "fov is 360.5;");
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_may_be_saved_in_any_way),
        cmocka_unit_test(names_may_be_in_any_script),
        cmocka_unit_test(values_may_be_spelled_in_many_ways),
        cmocka_unit_test(text_from_a_web_page_may_have_no_break_spaces),
        cmocka_unit_test(anchors_and_merges_are_written_out),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
