/* What users of release 0.1.0 have still works with today's program. See first_release/README.md.
 */
#include "support/shell.h"
#include "support/test.h"

#define KEPT "'" TEST_SOURCE_DIR "/tests/promises/first_release'"
#define SWEEP                                                                                      \
    "throng sweep every_key.yaml --backend cpu --ticks 20 --vary kinds.tank.speed=2,3 --out sweep"

TEST(its_snapshot_has_the_npcs_that_it_saved) {
    shell_ok("throng run --resume " KEPT
             "/every_key.throng --backend cpu --ticks 101 --dump now.csv");
    assert_string_equal(shell_ok("grep ^100, now.csv | cut -d, -f1-12"),
                        shell_ok("grep ^100, " KEPT "/every_key.csv"));
}

TEST(its_sweep_folder_goes_on_and_keeps_its_runs) {
    shell_ok("cp -r " KEPT "/every_key.yaml " KEPT "/sweep .");
    assert_fails(shell(SWEEP " --repeat 3"), 0, "already holds 4 of the 6 runs");
    assert_string_equal(shell_ok("grep -cF 0.1.0 sweep/results.csv"), "4\n");
    assert_string_equal(shell_ok("grep -cF " THRONG_VERSION " sweep/results.csv"), "2\n");
    assert_string_equal(
        shell_ok("head -qn1 " KEPT "/sweep/results.csv | tr , '\\n' >then;"
                 "head -qn1 sweep/results.csv | tr , '\\n' | grep -vxFf - then || true"),
        "");
}

TEST(its_flags_are_all_there) {
    assert_string_equal(shell_ok("while read -r command flags; do throng $command --help >help;"
                                 " grep -q 'left out of this build' help && continue;"
                                 " for flag in $flags; do grep -qe \"^  $flag\\b\" help ||"
                                 " echo $command $flag; done; done <" KEPT "/flags.txt"),
                        "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_snapshot_has_the_npcs_that_it_saved),
        cmocka_unit_test(its_sweep_folder_goes_on_and_keeps_its_runs),
        cmocka_unit_test(its_flags_are_all_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
