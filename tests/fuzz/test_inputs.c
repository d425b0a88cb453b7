#include "support/test.h"

#include "fuzz/targets.h"
#include "support/folder.h"

#define INPUTS TEST_SOURCE_DIR "/tests/fuzz/inputs/"

static void replay(const char *path) {
    char name[32] = "";
    assert_int_equal(sscanf(path + strlen(INPUTS), "%31[^/]", name), 1);
    fuzz_fn *run = fuzz_find_target(name);
    assert_non_null(run);
    const tg_bytes bytes = file_content(path);
    const char *broken = run(bytes.data, bytes.size);
    free(bytes.data);
    if (broken) {
        fail_msg("%s breaks the promise that %s", path, broken);
    }
}

TEST(what_fuzzing_found_stays_fixed) {
    for_each_file(INPUTS "*/*", replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_fuzzing_found_stays_fixed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
