/* .scen files as editors and spreadsheets save them. */
#include "support/test.h"

#include "support/heap.h"
#include "support/resave.h"
#include "support/scratch.h"
#include "world/scen.h"

#define CLEAN "version 1\n0\tmaps/a room.map\t11\t7\t1\t2\t9\t5\t10.5\n"

static void assert_is_the_row(const char *path) {
    tg_scen scen = {0};
    throng_error error = {0};
    if (tg_scen_read(path, &scen, &error) != THRONG_OK) {
        fail_msg("%s", error.message);
    }
    assert_int_equal(scen.count, 1);
    for (size_t i = 0; i < scen.count; i++) {
        const tg_scen_row *row = &scen.items[i];
        assert_true(row->width == 11 && row->height == 7 && row->length == 10.5);
        assert_true(row->from_x == 1 && row->from_y == 2 && row->to_x == 9 && row->to_y == 5);
    }
    free(scen.items);
}

static throng_status read_and_free(const void *path, throng_error *error) {
    tg_scen scen = {0};
    const throng_status status = tg_scen_read(path, &scen, error);
    free(scen.items);
    return status;
}

TEST(a_file_may_be_saved_in_any_way) {
    for (int form = 0; form < RESAVE_FORMS; form++) {
        const tg_bytes saved = resave(CLEAN, form);
        assert_is_the_row(scratch_write("q", saved.data, saved.size));
        free(saved.data);
    }
}

TEST(a_spreadsheet_may_have_written_it) {
    static const char *const texts[] = {
        "version 1,,,,,,,,\n0,room.map,11,7,1,2,9,5,10.5\n,,,,,,,,\n",
        "Version;1\n\"0\";\"room.map\";11;7;1;2;9;5;10,5\n",
        "# no version\n0 room.map 11.0 7 1 2 9 5 1.05E+01"};
    for (size_t i = 0; i < TG_COUNT_OF(texts); i++) {
        assert_is_the_row(scratch_text("q", texts[i]));
    }
}

TEST(a_fault_is_located) {
    static const struct {
        const char *text, *words;
    } cases[] = {{"", "q:1:1: the file is empty"},
                 {"type octile\n", "q:1:1: this is no .scen file"},
                 {"version 2\n", "q:1:9: only 'version 1'"},
                 {CLEAN "0 m 11 7 1 2 9 5\n", "q:3:1: this row has 8 of the 9 fields"},
                 {"0 m 11 7 1 2 9 5 10 5\n", "q:1:21: this row has more than the 9 fields"},
                 {"0 m 11 7 1.5 2 9 5 10\n", "q:1:10: the start x is '1.5'"},
                 {"0 m 11 7 1 2 9 5 #DIV/0!\n", "q:1:18: the length is '#DIV/0!'"}};
    for (size_t i = 0; i < TG_COUNT_OF(cases); i++) {
        throng_error error = {0};
        assert_int_equal(read_and_free(scratch_text("q", cases[i].text), &error),
                         THRONG_ERROR_INPUT);
        if (!strstr(error.message, cases[i].words)) {
            fail_msg("'%s' lacks '%s'", error.message, cases[i].words);
        }
    }
}

TEST(a_failed_allocation_is_an_error) {
    assert_survives_failed_allocations(read_and_free, scratch_text("q", CLEAN));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_may_be_saved_in_any_way),
        cmocka_unit_test(a_spreadsheet_may_have_written_it),
        cmocka_unit_test(a_fault_is_located),
        cmocka_unit_test(a_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
