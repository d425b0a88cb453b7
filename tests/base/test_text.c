#include "support/test.h"

#include <locale.h>
#include <math.h>

#include "base/error.h"
#include "base/random.h"
#include "base/text.h"
#include "support/resave.h"

TEST(every_form_of_a_text_has_the_same_lines) {
    static const char *const lines[] = {"a: é", "  戦車 танк", "🐜"};
    for (int form = 0; form < RESAVE_FORMS; form++) {
        const tg_bytes saved = resave("a: é\n  戦車 танк\n🐜", form);
        char *text = NULL;
        assert_int_equal(tg_text_decode(saved.data, saved.size, "f", &text, NULL), THRONG_OK);
        size_t count = 0;
        for (char *cursor = text; *cursor;) {
            const char *line = tg_text_next_line(&cursor);
            if (*line) {
                assert_string_equal(line, lines[count++ % 3]);
            }
        }
        assert_int_equal(count, 3);
        free(text);
        free(saved.data);
    }
}

TEST(what_is_not_text_is_refused) {
    char *text = NULL;
    throng_error error;
    assert_int_equal(tg_text_decode("ab\0c", 4, "f", &text, &error), THRONG_ERROR_INPUT);
    assert_non_null(strstr(error.message, "zero byte"));
    assert_int_equal(tg_text_decode("\xFF\xFEx\0y", 5, "f", &text, &error), THRONG_ERROR_INPUT);
    assert_string_equal(error.message, "f: this UTF-16 text is cut off");
    assert_null(text);
}

TEST(every_character_is_valid_utf8_and_nothing_else_is) {
    for (uint32_t code = 1; code < 0x120000; code++) {
        char bytes[5] = "";
        const size_t length = tg_utf8_encode(code, bytes);
        const bool is_character = code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
        assert_int_equal(tg_utf8_length(bytes), is_character ? length : 0);
    }
    static const char *const bad[] = {"\x80", "\xC0\x80", "\xE6\x88", "\xE9t", "\xF8\x90\x80\x80"};
    for (size_t i = 0; i < TG_COUNT_OF(bad); i++) {
        assert_int_equal(tg_utf8_length(bad[i]), 0);
    }
}

TEST(a_message_holds_no_broken_character_and_no_escape) {
    throng_error error;
    tg_error_set(&error, THRONG_ERROR_INPUT, "'%.5s' %s", "戦車", "\x1B[2J\n");
    assert_string_equal(error.message, "'戦?\?' ?[2J\n");
}

TEST(a_decimal_is_the_nearest_double) {
    tg_random random = {1};
    for (int i = 0; i < 20000; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "%s%u.%07ue%d", i % 2 ? "-" : "",
                       tg_random_below(&random, 100000000), tg_random_below(&random, 10000000),
                       (int)tg_random_below(&random, 20) - 10);
        double value = 0;
        assert_true(tg_parse_number(text, &value));
        assert_true(value == strtod(text, NULL));
    }
}

TEST(what_is_no_finite_decimal_is_refused) {
    static const char *const bad[] = {"",     ".",   "-",   "1,5",   "1 000", "1e",
                                      "0x10", "inf", "nan", "1e999", "1.2.3", "--1"};
    for (size_t i = 0; i < TG_COUNT_OF(bad); i++) {
        double value = 0;
        assert_false(tg_parse_number(bad[i], &value));
    }
}

TEST(numbers_are_written_briefly) {
    assert_string_equal(tg_number(0.1).text, "0.1");
    assert_string_equal(tg_number(-1200).text, "-1200");
    assert_string_equal(tg_format_number(2.0 / 3, 3).text, "0.667");
    assert_string_equal(tg_format_number(-0.0001, 2).text, "0");
    assert_string_equal(tg_number(2.5e300).text, "2.5e300");
    assert_string_equal(tg_number(-INFINITY).text, "-inf");
    assert_string_equal(tg_number(NAN).text, "nan");
}

static void assert_suggests(const char *typed, const char *expected) {
    tg_suggestion suggestion = {.name = typed};
    tg_suggestion_offer(&suggestion, "min_speed");
    tg_suggestion_offer(&suggestion, "speed");
    tg_suggestion_offer(&suggestion, "sight");
    assert_string_equal(tg_suggestion_text(&suggestion), expected);
}

TEST(the_nearest_name_is_suggested) {
    assert_suggests("sped", "did you mean 'speed'?");
    assert_suggests("SPEED", "did you mean 'speed'?");
    assert_suggests("sihgt", "did you mean 'sight'?");
    assert_suggests("min-speed", "did you mean 'min_speed'?");
    assert_suggests("colour", "expected one of: min_speed, speed, sight");
}

TEST(the_locale_changes_nothing) {
    enter_foreign_locale();
    double value = 0;
    assert_true(tg_parse_number("1.5", &value) && value == 1.5);
    assert_false(tg_parse_number("1,5", &value));
    assert_string_equal(tg_number(1.5).text, "1.5");
    assert_true(tg_same_ignoring_case("COLLISION", "collision"));
    assert_non_null(setlocale(LC_ALL, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_a_text_has_the_same_lines),
        cmocka_unit_test(what_is_not_text_is_refused),
        cmocka_unit_test(every_character_is_valid_utf8_and_nothing_else_is),
        cmocka_unit_test(a_message_holds_no_broken_character_and_no_escape),
        cmocka_unit_test(a_decimal_is_the_nearest_double),
        cmocka_unit_test(what_is_no_finite_decimal_is_refused),
        cmocka_unit_test(numbers_are_written_briefly),
        cmocka_unit_test(the_nearest_name_is_suggested),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
