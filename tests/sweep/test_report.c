/* report.html, and the plots. */
#include "sweep/sheet.h"

#include <expat.h>
#include <math.h>

#include "base/text.h"

static void assert_well_formed(const char *path) {
    const char *text = read_text(path);
    XML_Parser parser = XML_ParserCreate(NULL);
    const enum XML_Status status = XML_Parse(parser, text, (int)strlen(text), XML_TRUE);
    XML_ParserFree(parser);
    assert_int_equal(status, XML_STATUS_OK);
}

static size_t count_of(const char *text, const char *words) {
    size_t count = 0;
    for (; (text = strstr(text, words)) != NULL; text++) {
        count++;
    }
    return count;
}

static double next_number(const char **text, const char *before) {
    double value = 0;
    assert_contains(*text, before);
    *text = tg_scan_number(strstr(*text, before) + strlen(before), &value);
    assert_non_null(*text);
    return value;
}

TEST(the_report_stands_alone) {
    shell_ok(SWEEP "--npcs 3,300 --map-size 20,40 --set 'seed= 3' --repeat 2 --out page");
    const char *html = read_text("page/report.html");
    assert_contains(html, SWEEP "--npcs 3,300 --map-size 20,40 --set 'seed= 3' --repeat 2");
    assert_contains(html, sheet_cell("page/results.csv", 0, "renderer").text);
    assert_contains(html, ">Time per tick (ms)");
    assert_contains(html, ">NPCs, log scale</text>");
    assert_contains(html, ">Map size (cells)</text>");
    assert_contains(html, ">map_size=40</text>");
    assert_contains(html, ">groups.red.mean_distance");
    const char *const absent[] = {"http", "src=", "href=", "<script", "nan", "inf"};
    for (size_t i = 0; i < sizeof absent / sizeof absent[0]; i++) {
        assert_int_equal(count_of(html, absent[i]), 0);
    }
}

TEST(points_lie_where_their_values_are) {
    shell_ok(SWEEP "--vary groups.red.count=7,1,3 --plot npcs --ticks 0 --out points");
    const char *svg = read_text("points/npcs-by-groups.red.count.svg");
    double x[3];
    double y[3];
    for (size_t i = 0; i < 3; i++) {
        x[i] = next_number(&svg, "<circle cx=\"");
        y[i] = next_number(&svg, "cy=\"");
    }
    assert_true(x[0] > x[1] && y[0] < y[1]);
    assert_true(fabs((x[2] - x[1]) / (x[0] - x[1]) - 1.0 / 3) < 0.01);
    assert_true(fabs((y[2] - y[1]) / (y[0] - y[1]) - 1.0 / 3) < 0.01);
}

TEST(many_lines_go_on_several_plots) {
    shell_ok(SWEEP "--npcs 1,2 --vary seed=1,2,3,4,5,6,7,8,9 --plot ticks --ticks 0 --out many");
    assert_int_equal(count_of(read_text("many/ticks-by-npcs.svg"), "<circle"), 16);
    assert_int_equal(count_of(read_text("many/ticks-by-npcs-2.svg"), "<circle"), 2);
    assert_int_equal(count_of(read_text("many/ticks-by-seed.svg"), "<circle"), 18);
    assert_well_formed("many/ticks-by-seed.svg");
}

TEST(words_get_bars_and_missing_results_get_none) {
    shell_ok(SWEEP "--vary groups.red.planner=astar,theta,nonsense --plot groups.red.expanded "
                   "--plot groups.red.mean_travel_s --out bars");
    const char *svg = read_text("bars/groups.red.expanded.svg");
    assert_contains(svg, ">groups.red.planner=theta</text>");
    assert_int_equal(count_of(svg, "</title></rect>"), 2);
    assert_int_equal(count_of(read_text("bars/report.html"), "nan"), 0);
    assert_fails(shell(SWEEP "--plot ms_per_tik --out bars"), 2, "did you mean 'ms_per_tick'");
}

TEST(names_stay_text) {
    shell_ok("sed 's|blue:|\"<b>\\\\\"é\\\\\" \\\\\\\\ \\&</b>\":|' ants.yaml >'=1+1.yaml'; "
             "throng sweep =1+1.yaml --backend cpu --vary 'groups.red.team==A1,\"<i>,\"' "
             "--plot 'groups.<b>\"é\" \\ &</b>.count' --out names");
    shell_ok("cp names/results.csv first.csv; cp names/*.svg plot.svg; throng sweep =1+1.yaml "
             "--backend cpu --vary 'groups.red.team==A1,\"<i>,\"' --out names --plot npcs; "
             "cmp first.csv names/results.csv");
    assert_column("first.csv", "scenario", "'=1+1.yaml|'=1+1.yaml");
    assert_column("first.csv", "groups.red.team", "'=A1|\"<i>,\"");
    assert_column("first.csv", "groups.<b>\"é\" \\ &</b>.count", "3|3");
    assert_well_formed("plot.svg");
    assert_contains(read_text("plot.svg"), "&lt;b&gt;&quot;é&quot; \\ &amp;");
    assert_int_equal(count_of(read_text("names/report.html"), "<i>"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_stands_alone),
        cmocka_unit_test(points_lie_where_their_values_are),
        cmocka_unit_test(many_lines_go_on_several_plots),
        cmocka_unit_test(words_get_bars_and_missing_results_get_none),
        cmocka_unit_test(names_stay_text),
    };
    return cmocka_run_group_tests(tests, write_ants, NULL);
}
